import pytest

from handscan.matches.store import Store
from tests.matches.databases import database_url  # noqa: F401


@pytest.fixture
def store(database_url):  # noqa: F811
    with Store(database_url) as opened:
        yield opened
