"""An empty database of each kind, for the tests of the store and of the service."""

import os
import secrets
import shutil

import pytest
import sqlalchemy as sa

from handscan.matches.store import Store
from tests.needs import missing


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'matches.db'}"
        return
    if not os.environ.get("HANDSCAN_TEST_POSTGRES"):
        missing("needs a PostgreSQL server's URL in HANDSCAN_TEST_POSTGRES")
    server = sa.make_url(os.environ["HANDSCAN_TEST_POSTGRES"])
    admin = sa.create_engine(
        server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    name = f"handscan_test_{secrets.token_hex(6)}"
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


def copied_alone(path):
    """The store that a backup of SQLite's main file, and of no other, would hold."""
    return Store(f"sqlite:///{shutil.copy(path, path.with_name('backup.db'))}")
