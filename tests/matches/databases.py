"""An empty database of each kind, for the tests of the store and of the service."""

import os
import secrets

import pytest
import sqlalchemy as sa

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
