"""Opening the database, SQLite or PostgreSQL, and bringing its tables up to date."""

from __future__ import annotations

import json
import sqlite3
import threading
import time
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from handscan.datasets.home import data_home
from handscan.matches.errors import DamagedStoreError, StoreError, UnwritableStoreError
from handscan.scoring.messages import Message, Messages

N_ = Messages("service")

VERSION_TABLE = "handscan_version"
WAIT_SECONDS = 30
"""How long a writer waits for another before it gives up."""

_MIGRATION_LOCK = 0x68616E64  # any number that every server agrees on
_URL_FORMS = "sqlite:///FILE or postgresql://USER@HOST/NAME"
_alembic_busy = threading.Lock()  # Alembic keeps its context in module globals

# By SQLite's result code, or PostgreSQL's SQLSTATE.
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, "XX001", "XX002")
_FULL = N_("the database's disk is full; free some space, and try again")
_READ_ONLY = N_("the database may be read but not written")
_UNWRITABLE: dict[object, Message] = {
    sqlite3.SQLITE_FULL: _FULL,
    "53100": _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    "25006": _READ_ONLY,
    sqlite3.SQLITE_IOERR: N_("the database's disk is full or failing"),
}


def open_database(url: str | None) -> sa.Engine:
    """An engine on up-to-date tables. Without a URL, the SQLite file among the user's data."""
    address = _default_address() if url is None else _parse(url)
    engine = _sqlite(address) if address.get_backend_name() == "sqlite" else _postgres(address)
    shown = address.set(query={}).render_as_string(hide_password=True)
    try:
        migrate(engine)
    except CommandError as error:
        engine.dispose()
        raise StoreError(
            N_("{path} was written by a newer handscan; please upgrade", path=shown)
        ) from error
    except sa.exc.SQLAlchemyError as error:
        engine.dispose()
        known = known_fault(error)
        foreign = "not a database" in cause_of(error)  # likelier the wrong file than a broken one
        reason = known.message if known and not foreign else cause_of(error)
        raise StoreError(N_("cannot open {path}: {reason}", path=shown, reason=reason)) from error
    return engine


def known_fault(error: sa.exc.SQLAlchemyError) -> StoreError | None:
    """The error for a fault that trying again will not mend, if this is one."""
    driver = getattr(error, "orig", None)
    code = getattr(driver, "sqlite_errorcode", 0) & 0xFF or getattr(driver, "sqlstate", None)
    if code in _DAMAGED or cause_of(error).startswith("Could not decode to UTF-8"):
        return DamagedStoreError()
    return UnwritableStoreError(_UNWRITABLE[code]) if code in _UNWRITABLE else None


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
        raise StoreError(
            N_("cannot use {path}: {reason}", path=path, reason=error.strerror)
        ) from error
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
    engine = sa.create_engine(
        address, connect_args={"timeout": WAIT_SECONDS}, json_deserializer=_json_or_none
    )

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _record: object) -> None:
        _keep_in_one_file(connection)
        connection.execute("PRAGMA synchronous = EXTRA")  # a commit ends by deleting a file
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _json_or_none(text: str) -> object:
    """One damaged entry must not hide the others. Whoever reads the log says which it is."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _keep_in_one_file(connection: sqlite3.Connection) -> None:
    """Have each commit go into the main file, so that a copy of it alone is a backup.

    This also takes in the write-ahead log of a database that has one. SQLite does not wait for the
    lock that it then needs.
    """
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = DELETE")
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
