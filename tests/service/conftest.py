from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from benchmark.sections._server import Server
from handscan.matches.store import Store
from handscan.service.app import create_app
from handscan.service.safety.access import Access
from tests.matches.databases import database_url  # noqa: F401


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
def client(store):
    """The app in this process."""
    with TestClient(create_app(store, Access()), base_url="http://localhost") as opened:
        yield opened


@pytest.fixture
def start_server():
    """Starts ``handscan serve`` with the given arguments, and stops it after the test."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(Server(*arguments, **options))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, for the tests that do it no harm."""
    with Server(home=tmp_path_factory.mktemp("server")) as running:
        yield running
