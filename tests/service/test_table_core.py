"""A table with no web framework, database or thread, as a browser runs it."""

import json
import subprocess
import sys

PROGRAM = """
import _thread, json, sys, threading
from datetime import UTC, datetime
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "pydantic", "sqlalchemy", "cv2"]))
sys.modules.update(dict.fromkeys(["asyncio", "numpy", "PIL"]))
threading.Thread.start = _thread.start_new_thread = None
from handscan.scoring.log import LogEntry, LogHead
from handscan.service.tables import words
from handscan.service.tables.answers import answer
from handscan.service.tables.room import Room

class Lists:
    heads, logs = {}, {}
    def create(self, kind, settings, *, key=None):
        head = LogHead(str(len(self.heads)), kind, settings, datetime.now(UTC))
        self.heads[head.id], self.logs[head.id] = head, []
        return head
    def match(self, match_id):
        return self.heads[match_id]
    def events(self, match_id):
        return self.logs[match_id]
    def append(self, match_id, kind, data, *, key=None, expect=None, check=None):
        log = self.logs[match_id]
        log.append(LogEntry(len(log) + 1, kind, json.loads(json.dumps(data)), datetime.now(UTC)))
        return log[-1]

room, seat = Room(Lists()), {"secret": "s" * 22}
def ask(action, **body):
    return json.loads(json.dumps(answer(room, action, seat | body, "es")))

seat |= ask("open", setup={"game": "truco", "players": 4, "options": {"target": 15}}, bots=3)
states = ask("sit", name="Ana")["states"]
while (view := states[-1]["view"])["turn"] is not None:
    move = view["moves"] and view["moves"][states[-1]["hint"]]
    action = "move" if move else "look"
    states += ask(action, seat=0, step=view["step"], move=move, after=states[-1]["seq"])["states"]
room = Room(Lists())
print(json.dumps([states, ask("list", seats=[seat]), ask("rematch")]))
"""


def test_a_match_is_played_against_computers_over_plain_lists():
    states, listed, rematch = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM]))
    assert [state["view"]["step"] for state in states] == list(range(len(states)))
    assert states[0]["words"]["status"] == "Tu turno, Ana."
    ends = [state["ended"]["view"]["round"] for state in states if state["ended"]]
    assert ends == list(range(1, states[-1]["view"]["round"]))
    assert (listed["shared"], listed["tables"][0]["over"]) == (False, True)
    assert rematch["states"][0]["view"]["step"] == 0
