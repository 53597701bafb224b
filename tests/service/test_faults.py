"""A server that is stopped, or whose storage fails, loses nothing and names the true cause."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from handscan.matches import played, tallies
from handscan.matches.errors import TooLongError
from handscan.matches.store import Store
from handscan.scoring.play import Setup
from handscan.scoring.registry import find_rules
from handscan.scoring.tally.settings import choose_settings
from tests.matches.databases import copied_alone

POINTS = {"side": 0, "points": 2}


def begin(client, entries=2, game="truco", entry=POINTS, names="AB"):
    made = client.post("/v1/tallies", json={"game": game, "names": list(names)}).json()
    for _entry in range(entries):
        client.post(f"/v1/tallies/{made['id']}/entries", json=entry).raise_for_status()
    return f"/v1/tallies/{made['id']}"


@pytest.fixture
def sql(handscan_home):
    def execute(statement, *values):
        with closing(sqlite3.connect(handscan_home / "matches.db")) as database, database:
            return database.execute(statement, values).fetchall()

    return execute


def cause(reply):
    return reply.status_code, reply.json()["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.slow
def test_after_a_signal_the_main_file_holds_every_match(start_server, handscan_home, name):
    server = start_server()
    with server.client() as client:
        tally = begin(client)
    server.process.send_signal(getattr(signal, name))
    assert server.process.wait(60) == -getattr(signal, name)
    assert [path.name for path in handscan_home.glob("matches.db*")] == ["matches.db"]
    with copied_alone(handscan_home / "matches.db") as backup:
        assert tallies.load_tally(backup, tally.rpartition("/")[2]).scores == (4, 0)


def test_a_copy_of_the_one_file_has_every_acknowledged_write(client, handscan_home):
    tally = begin(client, 0)
    for count in (1, 2, 3):
        client.post(f"{tally}/entries", json=POINTS).raise_for_status()
        with copied_alone(handscan_home / "matches.db") as backup:
            assert len(backup.events(tally.rpartition("/")[2])) == count


def test_the_write_ahead_log_of_a_crashed_older_release_is_taken_in(tmp_path):
    with Store(f"sqlite:///{tmp_path}/old.db") as store:
        match = store.create("play", {"written": "before"})
    with closing(sqlite3.connect(tmp_path / "old.db", isolation_level=None)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        old.execute("""UPDATE matches SET settings = '{"written": "last"}'""")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"old.db{suffix}", tmp_path / f"crashed.db{suffix}")
    with Store(f"sqlite:///{tmp_path}/crashed.db"), copied_alone(tmp_path / "crashed.db") as backup:
        assert backup.match(match.id).settings == {"written": "last"}


def test_writes_reach_the_disk_on_macos_too(store):
    with store._engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_full_disk_is_named(client, store):
    tally = begin(client)
    store._engine.dispose()
    sa.event.listen(store._engine, "connect", lambda db, _: db.execute("PRAGMA max_page_count = 1"))
    new = {"game": "truco", "names": ["A", "B"]}
    replies = (client.post("/v1/tallies", json=new) for _ in range(200))
    refused = next(reply for reply in replies if reply.is_error)
    assert cause(refused) == (503, "database-unwritable") and "full" in refused.json()["detail"]
    assert client.get(tally).json()["scores"] == [4, 0]


def test_a_corrupt_page_is_named(client, store, sql, handscan_home):
    tally = begin(client)
    ((page,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'match_events'")
    ((size,),) = sql("PRAGMA page_size")
    store.close()
    with (handscan_home / "matches.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert cause(client.get(tally)) == (503, "database-damaged")


@pytest.mark.parametrize(
    "data",
    [
        '{"entry": {"si',
        "[]",
        "5",
        '{"entry": null}',
        '{"entry": {"side": 0}}',
        '{"entry": {"side": 7, "points": 2}}',
        '{"entry": {"side": -1, "points": 2}}',
        '{"entry": {"side": 0, "points": "2"}}',
    ],
)
def test_a_corrupt_entry_is_named_and_can_be_corrected(client, sql, data):
    tally = begin(client)
    sql("UPDATE match_events SET data = ? WHERE seq = 1", data)
    reply = client.get(tally)
    assert cause(reply) == (409, "unreadable-tally") and "entry 1 " in reply.json()["detail"]
    assert client.put(f"{tally}/entries/1", json=POINTS).json()["scores"] == [4, 0]


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        ("UPDATE matches SET settings = '{'", (409, "unreadable-tally")),
        (
            "UPDATE matches SET settings = json_set(settings, '$.names', 3)",
            (409, "unreadable-tally"),
        ),
        ("UPDATE match_events SET kind = 'x'", (409, "unreadable-tally")),
        ("UPDATE match_events SET at = 'x'", (503, "database-damaged")),
        ("UPDATE match_events SET data = CAST(x'7bff' AS TEXT)", (503, "database-damaged")),
    ],
)
def test_other_damage_is_named(client, sql, damage, expected):
    tally = begin(client)
    sql(damage)
    assert cause(client.get(tally)) == expected


def test_a_tally_past_the_limit_opens_and_can_be_mended_and_finished(client, monkeypatch):
    tally = begin(client, 5, "cinquillo", {"side": 0}, "ABC")
    monkeypatch.setattr(tallies, "MOST_ENTRIES", 3)
    assert client.get(tally).json()["scores"] == [20, 0, 0]
    assert cause(client.post(f"{tally}/entries", json={"side": 1})) == (409, "too-long")
    assert client.put(f"{tally}/entries/2", json={"side": 1}).json()["scores"] == [16, 4, 0]
    monkeypatch.setattr(tallies, "MOST_CHANGES", 3)
    assert cause(client.delete(f"{tally}/entries/2")) == (409, "too-long")
    assert client.post(f"{tally}/undo").json()["scores"] == [20, 0, 0]
    ended = client.post(f"{tally}/entries", json={"side": 1, "ace": 2}).json()
    assert (ended["scores"], ended["winners"]) == ([20, 4, 12], [0])


def test_a_played_match_has_a_limit(store, monkeypatch):
    monkeypatch.setattr(played, "MOST_MOVES", 1)
    game = played.start_game(store, Setup.of("brisca"), 1, "AB")
    game = played.record_move(store, game, game.match.legal_moves()[0])
    with pytest.raises(TooLongError, match="up to 1 moves"):
        played.record_move(store, game, game.match.legal_moves()[0])


def test_a_round_of_cinquillo_is_scored_without_reading_the_earlier_ones():
    game, rules = find_rules("cinquillo")
    keeper = game.keeper(rules)
    entries = [None] * 4_999 + [{"side": 0, "ace": 1}]
    step = keeper.step(choose_settings("cinquillo", "ABC"), (8, 0, 0), entries)
    assert (step.scores, step.winners) == ((12, 10_000, 0), (1,))


def test_the_policy_names_the_pages_own_websockets_for_older_safari(client):
    def policy(host):
        return client.get("/", headers={"Host": host}).headers["content-security-policy"]

    assert "connect-src 'self' ws://localhost:81 wss://localhost:81" in policy("localhost:81")
    assert "connect-src" not in policy("localhost; script-src *")
