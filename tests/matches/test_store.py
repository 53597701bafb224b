"""The log, on SQLite and on PostgreSQL."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from datetime import UTC

import pytest

from handscan.matches.errors import KeyReusedError, StaleLogError, UnknownMatchError
from handscan.matches.store import Store

AWKWARD = "Zoë '); DROP TABLE matches; -- \x00 \ud800 🃏"


def test_a_log_reads_back_as_written_after_reopening(database_url):
    with Store(database_url) as store:
        match = store.create("play", {"seed": 2**80, "names": (AWKWARD,)})
        written = [store.append(match.id, "move", {"n": n, "by": AWKWARD}) for n in range(3)]
    with Store(database_url) as store:
        assert store.match(match.id) == match
        assert match.settings == {"seed": 2**80, "names": [AWKWARD]}
        assert store.events(match.id) == written
        assert [event.seq for event in store.events(match.id, after=1)] == [2, 3]
        assert written[0].at.tzinfo == UTC


def test_matches_keep_apart_and_list_by_last_write(store):
    first, second = store.create("play", {}), store.create("play", {})
    store.create("tally", {})
    store.append(second.id, "move", {}, key="same")
    assert store.append(first.id, "move", {"other": 1}, key="same").seq == 1
    assert store.matches("play") == [first, second]


@pytest.mark.parametrize("match_id", ["A" * 22, "", "\x00", "a" * 5000, "' OR 1=1 --"])
def test_an_unknown_match_is_refused(store, match_id):
    for call in (store.match, store.events, lambda found: store.append(found, "move", {})):
        with pytest.raises(UnknownMatchError):
            call(match_id)


def test_a_retry_is_applied_once_even_after_the_log_moved_on(store):
    match = store.create("play", {"seed": 1}, key="new")
    assert store.create("play", {"seed": 1}, key="new") == match
    first = store.append(match.id, "move", {"cards": ("7e",)}, key=AWKWARD, expect=0)
    store.append(match.id, "move", {})
    assert store.append(match.id, "move", {"cards": ("7e",)}, key=AWKWARD, expect=0) == first
    assert len(store.events(match.id)) == 2


def test_a_key_cannot_serve_two_requests(store):
    match = store.create("play", {"seed": 1}, key="k")
    store.append(match.id, "move", {"n": 1}, key="k")
    with pytest.raises(KeyReusedError):
        store.create("play", {"seed": 2}, key="k")
    with pytest.raises(KeyReusedError):
        store.append(match.id, "move", {"n": 2}, key="k")


def test_a_refused_append_writes_nothing(store):
    match = store.create("play", {})
    store.append(match.id, "move", {"n": 1})
    with pytest.raises(StaleLogError) as stale:
        store.append(match.id, "move", {}, expect=0)
    assert stale.value.last == 1

    def refuse(events):
        raise ValueError([event.data["n"] for event in events])

    with pytest.raises(ValueError, match=r"\[1, 2\]"):
        store.append(match.id, "move", {"n": 2}, check=refuse)
    assert store.append(match.id, "move", {}, expect=1).seq == 2


def race(attempt, runners=8):
    with ThreadPoolExecutor(runners) as pool:
        return list(pool.map(attempt, range(runners)))


def test_of_racing_writers_that_expect_the_same_log_one_wins(store):
    match = store.create("play", {})

    def attempt(runner):
        try:
            return store.append(match.id, "move", {"by": runner}, expect=0)
        except StaleLogError:
            return None

    assert [event for event in race(attempt) if event] == store.events(match.id)
    assert len(store.events(match.id)) == 1


def test_racing_retries_are_applied_once(store):
    (match_id,) = set(race(lambda _: store.create("play", {}, key="k").id))
    assert set(race(lambda _: store.append(match_id, "move", {}, key="k").seq)) == {1}


WRITER = """
import sys
from handscan.matches.store import Store
print("ready", flush=True)
input()
store = Store(sys.argv[1])
match = store.create("play", {}, key="shared")
for n in range(40):
    store.append(match.id, "move", {"by": sys.argv[2], "n": n})
"""


@pytest.mark.slow
def test_processes_that_start_and_write_together_lose_nothing(database_url):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, database_url, name], **pipes)
        for name in "abc"
    ]
    for writer in writers:
        writer.stdout.readline()
    race(lambda n: writers[n].communicate(b"\n", timeout=120), 3)
    assert [writer.returncode for writer in writers] == [0, 0, 0]
    with Store(database_url) as store:
        (match,) = store.matches("play")
        events = store.events(match.id)
    assert [event.seq for event in events] == list(range(1, 121))
    for name in "abc":
        assert [e.data["n"] for e in events if e.data["by"] == name] == list(range(40))


def test_a_follower_hears_of_every_writer(store, database_url):
    match = store.create("play", {})
    for _ in range(2):
        store.append(match.id, "before", {})

    async def listen():
        async with asyncio.timeout(60), aclosing(store.follow(match.id, 1, idle=0.1)) as feed:
            assert [event.seq for event in await anext(feed)] == [2]
            assert await anext(feed) == []
            with Store(database_url) as other:
                theirs = other.append(match.id, "theirs", {})
            assert await anext(feed) == [theirs]
            ours = store.append(match.id, "ours", {})
            assert await anext(feed) == [ours]

    asyncio.run(listen())
