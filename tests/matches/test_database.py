"""Opening a database, and its migrations."""

import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from handscan.matches import schema
from handscan.matches.database import VERSION_TABLE, open_database
from handscan.matches.errors import StoreError
from handscan.matches.store import Store
from handscan.matches.tallies import load_tally


def test_the_migrations_build_the_declared_tables(database_url):
    engine = open_database(database_url)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []
    engine.dispose()


def test_a_database_from_a_newer_version_is_left_alone(database_url):
    engine = open_database(database_url)
    with engine.begin() as connection:
        connection.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = '99'")
    engine.dispose()
    with pytest.raises(StoreError, match="newer handscan"):
        Store(database_url)


def test_the_default_is_a_private_file_among_the_users_data(handscan_home):
    with Store() as store:
        match = store.create("play", {})
    with Store(f"sqlite:///{handscan_home / 'matches.db'}") as store:
        assert store.match(match.id) == match
    if sys.platform != "win32":
        assert stat.S_IMODE((handscan_home / "matches.db").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("matches.db", "sqlite:///FILE"),
        ("sqlite://", "needs a file"),
        ("sqlite://matches.db", "three slashes"),
        ("mysql://", "mysql databases are not supported"),
        ("sqlite:///{folder}/no/such/folder.db", "unable to open"),
        ("sqlite:///{folder}/letter.txt", "not a database"),
    ],
)
def test_a_bad_database_is_named(tmp_path, url, cause):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Ana, " * 50)
    with pytest.raises(StoreError, match=cause):
        Store(url.format(folder=tmp_path))
    assert letter.read_text() == "Dear Ana, " * 50


def test_an_error_never_shows_the_password(tmp_path):
    pytest.importorskip("psycopg")
    with pytest.raises(StoreError, match="cannot open") as error:
        Store(f"postgresql://ana:hunter2@/cards?host={tmp_path}")
    assert "hunter2" not in str(error.value)


def test_a_database_of_version_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    with Store(f"sqlite:///{tmp_path / 'old.db'}") as store:
        tallies = [load_tally(store, match.id) for match in store.matches("tally")]
    assert {tally.settings.game: tally.scores for tally in tallies} == {
        "truco": (3, 4),
        "escova": (5, 5),
        "cinquillo": (8, 4, 0),
        "pife": (10, 8),
        "red7": (0, 1),
    }
