import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from starlette.testclient import TestClient, WebSocketDenialResponse

from benchmark.sections._audit import RULE_SETS
from handscan.api.requests.declined import DeclinedError
from handscan.api.requests.room import PACE, Room
from handscan.api.requests.table_states import about
from handscan.matches.played import load_game
from handscan.matches.store import Store
from handscan.matches.table import AWAY_PATIENCE, IDLE_PATIENCE
from handscan.scoring.play import Match, Setup
from handscan.service.app import create_app
from handscan.service.safety.access import Access
from tests.service.tabling import SECRETS, Player, mover_first, play_out, seated, seeded_table

SEED = 314159265358979323846


def refusal(response):
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["error"]


def live(client, path, **options):
    return client.websocket_connect(f"ws://localhost{path}", **options)


@pytest.fixture
def table(client):
    return client.post("/v1/tables", json={"game": "escova"}).raise_for_status().json()["id"]


def test_no_card_shows_and_nobody_moves_until_every_seat_is_taken(client, table):
    first = Player(client, table).sit("  Ana ")
    state = first.look()
    assert state["seats"] == [{"name": "Ana", "player": "person"}, {"name": None, "player": None}]
    assert (state["seat"], state["view"]) == (0, None)
    early = first.post("moves", seat=0, step=0, move={"kind": "discard", "cards": ["7d"]})
    assert refusal(early) == (409, "not-begun")
    Player(client, table, 1).sit()
    assert [len(z["cards"]) for z in first.look()["view"]["zones"] if z["name"] == "hand"] == [3, 0]


def test_sitting_twice_takes_one_seat(client, table):
    state = Player(client, table).sit("Ana").sit("Ana").look()
    assert (state["seq"], state["seats"][1]["player"]) == (1, None)


def test_a_full_table_and_a_taken_name_are_refused(client, table):
    Player(client, table).sit("Ana")
    assert refusal(Player(client, table, 1).post("seats", name="ANA")) == (409, "name-taken")
    Player(client, table, 1).sit()
    assert refusal(Player(client, table, 2).post("seats")) == (409, "table-full")


@pytest.mark.parametrize(("name", "kept"), [("a\nb", "a b"), ("a\n", "a"), ("\x1f7d\x1f", "7d")])
def test_a_name_is_one_line(client, table, name, kept):
    assert Player(client, table).post("seats", name=name).json()["seats"][0]["name"] == kept


@pytest.mark.parametrize("name", ["a" * 41, "a\x1b[2J", "\x00", "\u200b", 7])
def test_a_name_is_short_text(client, table, name):
    assert refusal(Player(client, table).post("seats", name=name)) == (422, "bad-input")


@pytest.mark.parametrize(
    "body",
    [
        {"game": "truco", "players": 3},
        {"game": "truco", "options": {"level": "hard"}},
        {"game": "chess"},
        {"game": "escova", "players": 3},
        {"game": "escova", "bots": 2},
        {"game": "escova", "seed": 1},
        {"game": "escova", "options": {"game": "pife"}},
        {"game": "pife", "options": {"target": 5}},
    ],
)
def test_a_table_that_cannot_be_is_refused(client, store, body):
    assert refusal(client.post("/v1/tables", json=body)) == (422, "bad-input")
    assert store.matches("table") == []


def test_moving_for_another_seat_is_refused_and_changes_nothing(client, table):
    mover, other = mover_first(seated(client, table))
    move, before = mover.next_move(), mover.look()
    assert refusal(other.post("moves", **move)) == (403, "not-your-seat")
    assert refusal(Player(client, table, 5).post("moves", **move)) == (403, "not-your-seat")
    as_itself = move | {"seat": 1 - move["seat"]}
    assert refusal(other.post("moves", **as_itself)) == (422, "illegal-move")
    assert refusal(client.post(f"{mover.path}/moves", json=move)) == (422, "bad-input")
    assert refusal(other.post("computers", seat=move["seat"])) == (403, "not-your-seat")
    assert mover.look() == before


def test_a_move_sent_again_counts_once(client, table):
    mover, other = mover_first(seated(client, table))
    move = mover.next_move()
    assert [mover.post("moves", **move).json()["view"]["step"] for _ in range(2)] == [1, 1]
    assert refusal(other.post("moves", **move | {"seat": 1 - move["seat"]})) == (409, "stale-move")
    assert refusal(mover.post("moves", **move | {"step": 9})) == (409, "stale-move")
    changed = move | {"move": {"kind": "pass"}}
    assert refusal(mover.post("moves", **changed)) == (409, "stale-move")


def test_an_illegal_move_is_refused_with_its_reason(client, table):
    mover, other = mover_first(seated(client, table))
    (theirs,) = (
        z["cards"] for z in other.look()["view"]["zones"] if z["seat"] is not None and z["cards"]
    )
    move = mover.next_move() | {"move": {"kind": "discard", "cards": theirs[:1]}}
    reply = mover.post("moves", **move)
    assert refusal(reply) == (422, "illegal-move")
    assert f"{theirs[0]} is not in your hand" in reply.json()["message"]


def cards_in(text):
    text = text.replace("\\u001f", " ")  # the marks around a card in a sentence
    return set(re.findall(r"(?<![\w-])(?:\d{1,2}|[AJQK])[a-z](?![\w-])", text))


@pytest.mark.parametrize(
    ("game", "rules", "players", "options"),
    [
        ("escova", "escova", 2, {"target": 6}),
        ("cinquillo", "classic-40", 3, {}),
        ("pife", "single-deck", 2, {}),
        ("red7", "duel", 2, {}),
        ("red7", "advanced", 4, {}),
    ],
)
@pytest.mark.slow
def test_all_that_a_seat_is_sent_holds_no_hidden_card(client, store, game, rules, players, options):
    table = seeded_table(store, SEED, game, rules, players, range(1, players), **options)
    sent = []
    client.event_hooks["response"] = [
        lambda reply: (
            reply.request.headers.get("Seat-Secret") == SECRETS[0]
            and sent.append((0, reply.read().decode()))
        )
    ]
    with (
        live(client, f"/v1/tables/{table}/live", headers={"Seat-Secret": SECRETS[0]}) as api,
        live(client, f"/page/tables/{table}/live?secret={SECRETS[0]}") as page,
        live(client, f"/v1/tables/{table}/live") as spectator,
    ):
        play_out(seated(client, table, 1))
        for _ in range(len(store.events(table)) + 1):
            sent += [(0, api.receive_text()), (0, page.receive_text())]
            sent.append((None, spectator.receive_text()))

    # What each viewer may know, from the referee's own record of where the cards are.
    positions = [Match.deal(Setup.of(game, rules, players, **options), SEED)]
    for move in load_game(store, table, kind="table").match.moves:
        positions.append(positions[-1].play(move))
    pack = {str(card) for card in positions[0].setup.pack}
    hidden = {s: [set(map(str, p.hidden_from(s))) for p in positions] for s in (0, None)}
    checked = set()
    for seat, text in sent:
        assert str(SEED) not in text
        assert not re.search("seed|digest|secret", text)
        state = json.loads(text)
        if state["view"] is None:
            assert not cards_in(text)
            continue
        step, now = state["view"]["step"], state["view"]["round"]
        # The news may name a card that showed earlier, such as a discard that someone took.
        events = state["view"].pop("events")
        state.get("words", {}).pop("events", None)
        this_round = [event for event in events if event["round"] == now]
        past = list(zip(positions[: step + 1], hidden[seat], strict=False))
        seen_in_round = set().union(*(pack - h for p, h in past if p.state.round == now))
        seen_ever = set().union(*(pack - h for _, h in past))
        seen_ever |= {str(card) for move in positions[step].moves for card in move.cards}
        if ended := state.pop("ended", None):
            seen_before = set().union(*(pack - h for p, h in past if p.state.round == now - 1))
            last_move = set(map(str, positions[step].moves[-1].cards))
            assert cards_in(json.dumps(ended["view"]["zones"])) <= seen_before | last_move
        assert not cards_in(json.dumps(state)) & hidden[seat][step]
        assert cards_in(json.dumps(this_round)) <= seen_in_round
        assert cards_in(text) <= seen_ever
        assert cards_in(json.dumps(state["view"]["zones"])) == pack - hidden[seat][step]
        checked.add(step)
    assert checked == set(range(len(positions)))


def test_secrets_are_not_stored(client, store, table):
    seated(client, table)
    assert SECRETS[0] not in repr(store.events(table))


@pytest.mark.slow
def test_computers_play_their_seats_and_any_open_one_they_are_given(client):
    wanted = {"game": "cinquillo", "rules": "classic-40", "players": 3, "bots": 1}
    table = client.post("/v1/tables", json=wanted).json()["id"]
    assert refusal(Player(client, table).post("computers", seat=1)) == (403, "not-your-seat")
    person = Player(client, table).sit()
    assert refusal(person.post("computers", seat=3)) == (403, "not-your-seat")
    person.post("computers", seat=1).raise_for_status()
    play_out([person])
    assert [seat["player"] for seat in person.look()["seats"]] == ["person", "computer", "computer"]
    assert len(person.look()["view"]["winners"]) == 1


def test_a_player_hands_the_seat_to_the_computer_and_takes_it_back(client, table):
    mover, other = mover_first(seated(client, table))
    mover.post("computers", seat=mover.look()["seat"]).raise_for_status()
    assert other.next_move()["step"] == 1
    mover.sit()
    other.post("moves", **other.next_move()).raise_for_status()
    assert mover.next_move()["step"] == 2


def test_a_watcher_moves_for_a_computer_whose_server_died(client, store):
    table = seeded_table(store, 1, "escova", bots=[0])
    Room(store).sit(table, SECRETS[0], None)  # and nothing plays the computer's first move
    with live(client, f"/v1/tables/{table}/live?secret={SECRETS[0]}") as socket:
        assert [socket.receive_json()["view"]["turn"] for _ in range(2)] == [0, 1]


def test_everyone_who_asks_for_a_rematch_gets_the_same_table(client, store):
    players = seated(client, seeded_table(store, 1, "red7", "basic", 3, bots=[2]))
    assert refusal(players[0].post("rematch")) == (409, "not-over")
    play_out(players)
    first, second = (player.post("rematch").json() for player in players)
    assert first == second
    assert first["id"] == players[0].look()["rematch"] != players[0].look()["id"]
    assert [seat["player"] for seat in first["seats"]] == [None, None, "computer"]


@pytest.mark.slow
def test_a_rematch_keeps_the_pairs_whoever_comes_first(client, store):
    table = seeded_table(store, 1, "truco", "mineiro", 4)
    play_out(players := seated(client, table, 4))
    following = players[0].post("rematch").json()["id"]
    assert [Player(client, following, n).sit().look()["seat"] for n in (2, 3, 0, 1)] == [2, 3, 0, 1]


def test_seats_are_chosen_and_left_until_play_begins(client):
    table = client.post("/v1/tables", json={"game": "truco", "players": 4, "bots": 2}).json()["id"]
    host, friend = Player(client, table).sit(), Player(client, table, 1)
    assert refusal(friend.post("seats", seat=0)) == (409, "seat-taken")
    assert host.post("leave").json()["seat"] is None
    host.sit()
    seats = friend.post("seats", seat=2).json()["seats"]
    assert [seat["player"] for seat in seats] == ["person", "computer"] * 2
    assert refusal(friend.post("leave")) == refusal(friend.post("seats", seat=1)) == (409, "begun")


@pytest.mark.parametrize(("away", "patience"), [(True, AWAY_PATIENCE), (False, IDLE_PATIENCE)])
def test_the_others_seat_the_computer_for_one_who_is_away_or_idle(store, away, patience):
    room, table = Room(store), seeded_table(store, 1, "brisca")
    since = [room.sit(table, secret, None) for secret in SECRETS[:2]][-1].changed_at
    if away:
        room.mark_away(table, SECRETS[0], since)
    room.now = lambda: since + patience * 0.99
    with pytest.raises(DeclinedError, match="not yours"):
        room.seat_computer(table, SECRETS[1], 0)
    room.now = lambda: since + patience
    assert room.seat_computer(table, SECRETS[1], 0).computer_is_to_move
    assert not room.mark_here(table, SECRETS[0]).computer_is_to_move


def test_computers_play_slowly_for_a_person_who_looks_on(store):
    room, table = Room(store), seeded_table(store, 1, "brisca", bots=[1])
    room.sit(table, SECRETS[0], None)
    lent = room.seat_computer(table, SECRETS[0], 0, watched=True)
    room.now = lambda: lent.changed_at
    assert room.move_computer(lent) is None
    room.now = lambda: lent.changed_at + PACE
    assert room.move_computer(lent).movers == (0,)


@pytest.mark.parametrize(
    ("action", "body", "refused"),
    [
        ("look", {"secret": "short"}, (422, "bad-input")),
        ("look", {"id": "gone"}, (404, "unknown-match")),
        ("look", {"after": "x"}, (422, "bad-input")),
        ("sit", {"name": "a\x1bb"}, (422, "bad-input")),
        ("sit", {"seat": 9}, (409, "seat-taken")),
        ("dance", {}, (404, "not-found")),
    ],
)
def test_the_pages_questions_are_checked(client, table, action, body, refused):
    body = {"id": table, "secret": SECRETS[0]} | body
    assert refusal(client.post(f"/page/tables/{action}", json=body)) == refused


@pytest.mark.parametrize(("game", "rules"), RULE_SETS)
def test_every_rule_set_has_its_rules_in_a_few_lines(store, game, rules):
    table = Room(store).find(seeded_table(store, 1, game, rules))
    english, spanish = (about(table, language)["guide"]["lines"] for language in ("en", "es"))
    assert len(english) >= 4 and not {*english} & {*spanish}


def test_two_servers_on_one_database_serve_one_table(database_url):
    with (
        Store(database_url) as one,
        Store(database_url) as two,
        TestClient(create_app(one, Access()), base_url="http://localhost") as left,
        TestClient(create_app(two, Access()), base_url="http://localhost") as right,
    ):
        table = seeded_table(one, 5, "red7", "basic", 4, bots=[3])
        hopefuls = [Player((left, right)[n % 2], table, n) for n in range(8)]
        with live(right, f"/v1/tables/{table}/live") as socket, ThreadPoolExecutor(8) as pool:
            statuses = list(pool.map(lambda player: player.post("seats").status_code, hopefuls))
            assert sorted(statuses) == [200] * 3 + [409] * 5
            winners = [p for p, status in zip(hopefuls, statuses, strict=True) if status == 200]
            play_out(
                [
                    Player((left, right)[n % 2], table, hopefuls.index(p))
                    for n, p in enumerate(winners)
                ]
            )
            pushed = [socket.receive_json() for _ in range(len(one.events(table)) + 1)]
        assert [state["seq"] for state in pushed] == list(range(len(pushed)))
        assert pushed[-1] == left.get(f"/v1/tables/{table}").json()
        assert pushed[-1]["view"]["winners"]


def test_only_tables_are_served_as_tables(client, store):
    for match_id in store.create("play", {}).id, "x" * 22, "nonsense":
        assert refusal(client.get(f"/v1/tables/{match_id}")) == (404, "unknown-match")
        with (
            pytest.raises(WebSocketDenialResponse) as denial,
            live(client, f"/v1/tables/{match_id}/live"),
        ):
            pass
        assert denial.value.status_code == 404


def test_a_damaged_or_later_log_is_named_as_such(client, store, table):
    store.append(table, "seat", {"seat": 7, "computer": True})
    for match_id in table, store.create("table", {"version": 2}).id:
        assert refusal(client.get(f"/v1/tables/{match_id}")) == (409, "unreadable-table")


def test_tables_are_behind_the_host_check_and_the_lan_secret(store, table):
    key = "k" * 32
    with TestClient(create_app(store, Access(secret=key)), base_url="http://localhost") as client:
        assert client.get(f"/v1/tables/{table}").status_code == 401
        for path in f"/v1/tables/{table}/live", f"/page/tables/{table}/live":
            for query, host, status in ("", "localhost", 401), (f"?key={key}", "other.test", 400):
                with (
                    pytest.raises(WebSocketDenialResponse) as denial,
                    live(client, path + query, headers={"Host": host}),
                ):
                    pass
                assert denial.value.status_code == status
            with live(client, f"{path}?key={key}") as socket:
                assert socket.receive_json()["id"] == table


def test_a_table_of_format_1_still_opens(client, store):
    sample = json.loads((Path(__file__).parent / "samples/table-v1.json").read_text())
    table = store.create("table", sample["settings"]).id
    for kind, data in sample["events"]:
        store.append(table, kind, data)
    state = Player(client, table).look()
    assert state["seats"] == [
        {"name": "North", "player": "person"},
        {"name": None, "player": "computer"},
    ]
    assert state["view"]["step"] == 4
    assert [z["cards"] for z in state["view"]["zones"] if z["name"] == "hand"] == sample["hands"]
