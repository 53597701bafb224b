"""What the tests of tables share."""

from handscan.matches.played import start_game
from handscan.matches.table import KIND
from handscan.scoring.play import Setup, View, hint

SECRETS = [f"the-secret-of-seat-number-{seat}" for seat in range(8)]


def seeded_table(store, seed, game, rules=None, players=None, bots=(), **options):
    """The id of a table whose deals the test knows, which no request can bring about."""
    setup = Setup.of(game, rules, players, **options)
    return start_game(store, setup, seed, ["-"] * setup.players, bots, kind=KIND).id


class Player:
    """One secret at one table, over HTTP."""

    def __init__(self, client, table_id, number=0):
        self.client, self.path = client, f"/v1/tables/{table_id}"
        self.secret = SECRETS[number]
        self.headers = {"Seat-Secret": self.secret}

    def look(self):
        return self.client.get(self.path, headers=self.headers).raise_for_status().json()

    def post(self, action, **body):
        return self.client.post(f"{self.path}/{action}", json=body, headers=self.headers)

    def sit(self, name=None):
        self.post("seats", name=name).raise_for_status()
        return self

    def next_move(self):
        """The body of a request for the hinted move, or None if it is not this player's turn."""
        view = View.from_json(self.look()["view"])
        if not view.moves:
            return None
        return {"seat": view.seat, "step": view.step, "move": hint(view).to_json()}


def seated(client, table_id, count=2):
    return [Player(client, table_id, number).sit() for number in range(count)]


def mover_first(players):
    return sorted(players, key=lambda player: player.next_move() is None)


def play_out(players):
    """Make hinted moves until none is left. The app in this process moves computers at once."""
    moved = True
    while moved:
        moved = False
        for player in players:
            while move := player.next_move():
                moved = player.post("moves", **move).raise_for_status()
