"""The page's requests need no web framework, database or thread, as in a browser."""

import json
import subprocess
import sys

import pytest

PROGRAM = """
import _thread, json, sys, threading
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "pydantic", "sqlalchemy", "cv2"]))
sys.modules.update(dict.fromkeys(["asyncio", "numpy", "PIL", "handscan.service"]))
threading.Thread.start = _thread.start_new_thread = None
from handscan.app.inside.phone import Phone

phone = Phone()
def ask(path, method="POST", **body):
    question = {"method": method, "path": path, "query": {"lang": "es"}, "body": body}
    answer = json.loads(phone.answer(json.dumps(question)))
    assert answer["status"] == 200, answer
    return answer["reply"]
"""

TALLY = """
begun = ask("/v1/tallies", game="truco", names=["Ana", "Beto"])
tally = ask(f"/v1/tallies/{begun['id']}/entries", side=1, falta=True)
rules = {"game": "truco", "rules": "argentino", "family": "spanish"}
hand = ask("/page/score", **rules, cards=["7e", "6e", "1o"], inputs={})
print(json.dumps([tally, hand, ask("/page/games", "GET")]))
"""

TABLE = """
setup = {"game": "truco", "players": 4, "options": {"target": 15}}
seat = ask("/page/tables/open", setup=setup, bots=3)
states = ask("/page/tables/sit", **seat, name="Ana")["states"]
while (view := states[-1]["view"])["turn"] is not None:
    move = view["moves"] and view["moves"][states[-1]["hint"]]
    action, what = ("move", dict(seat=0, step=view["step"], move=move)) if move else ("look", {})
    states += ask(f"/page/tables/{action}", **seat, **what, after=states[-1]["seq"])["states"]
listed = ask("/page/tables/list", seats=[seat])
print(json.dumps([states, listed, ask("/page/tables/rematch", **seat)]))
"""


def printed_by(program):
    return json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM + program]))


def test_a_tally_is_kept_and_a_hand_scored():
    tally, hand, games = printed_by(TALLY)
    assert tally["log"][0]["explanation"] == ["Beto +30: la falta"]
    assert (hand["headline"], games["games"][0]["name"]) == ("Envido 33", "truco")


@pytest.mark.slow
def test_a_match_is_played_against_computers():
    states, listed, rematch = printed_by(TABLE)
    assert [state["view"]["step"] for state in states] == list(range(len(states)))
    assert states[0]["words"]["status"] == "Tu turno, Ana."
    ends = [state["ended"]["view"]["round"] for state in states if state["ended"]]
    assert ends == list(range(1, states[-1]["view"]["round"]))
    assert (listed["shared"], listed["tables"][0]["over"]) == (False, True)
    assert rematch["states"][0]["view"]["step"] == 0
