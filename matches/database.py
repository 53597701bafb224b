"""Opening the database, SQLite or PostgreSQL, and bringing its tables up to date."""

from __future__ import annotations

import sqlite3
import threading
import time
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from handscan.datasets.home import data_home
from handscan.matches.errors import StoreError

VERSION_TABLE = "handscan_version"
WAIT_SECONDS = 30
"""How long a writer waits for another before it gives up."""

_MIGRATION_LOCK = 0x68616E64  # any number that every server agrees on
_URL_FORMS = "sqlite:///FILE or postgresql://USER@HOST/NAME"
_alembic_busy = threading.Lock()  # Alembic keeps its context in module globals


def open_database(url: str | None) -> sa.Engine:
    """An engine on up-to-date tables. Without a URL, the SQLite file among the user's data."""
    address = _default_address() if url is None else _parse(url)
    engine = _sqlite(address) if address.get_backend_name() == "sqlite" else _postgres(address)
    shown = address.set(query={}).render_as_string(hide_password=True)
    try:
        migrate(engine)
    except CommandError as error:
        engine.dispose()
        raise StoreError(f"{shown} was written by a newer handscan; please upgrade") from error
    except sa.exc.SQLAlchemyError as error:
        engine.dispose()
        raise StoreError(f"cannot open {shown}: {cause_of(error)}") from error
    return engine


def cause_of(error: sa.exc.SQLAlchemyError) -> str:
    """The driver's own first line, without the statement and its values."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]


def migrate(engine: sa.Engine) -> None:
    """Apply the missing migrations in one transaction; processes starting together take turns."""
    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    with _alembic_busy, engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes.update(connection=connection, version_table=VERSION_TABLE)
        command.upgrade(config, "head")


def _default_address() -> sa.URL:
    path = data_home() / "matches.db"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds the matches' addresses and the seats' secrets
    except OSError as error:
        raise StoreError(f"cannot create {path}: {error.strerror}") from error
    return sa.URL.create("sqlite", database=str(path))


def _parse(url: str) -> sa.URL:
    try:
        address = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError(f"the database must be given as {_URL_FORMS}") from None
    backend = address.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise StoreError(f"{backend} databases are not supported; use {_URL_FORMS}")
    if address.host or address.database in (None, "", ":memory:"):
        raise StoreError("an SQLite database needs a file: sqlite:///FILE, with three slashes")
    return sa.URL.create("sqlite", database=address.database)


def _sqlite(address: sa.URL) -> sa.Engine:
    engine = sa.create_engine(address, connect_args={"timeout": WAIT_SECONDS})

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _record: object) -> None:
        _write_ahead(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _write_ahead(connection: sqlite3.Connection) -> None:
    """Let readers work beside a writer. SQLite does not wait for the lock this needs."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def _postgres(address: sa.URL) -> sa.Engine:
    try:
        return sa.create_engine(
            address,
            pool_pre_ping=True,
            isolation_level="READ COMMITTED",  # a writer that waited must see what it waited for
            connect_args={} if "connect_timeout" in address.query else {"connect_timeout": 10},
        )
    except ImportError as error:
        raise StoreError("PostgreSQL needs: pip install 'handscan[postgres]'") from error
