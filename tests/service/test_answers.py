"""What the routes do, with no web framework and no database."""

import json
import subprocess
import sys

PROGRAM = """
import json, sys
from datetime import UTC, datetime
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "pydantic", "sqlalchemy", "cv2"]))
from handscan.scoring.log import LogEntry, LogHead
from handscan.service import hand_answers, page_games, tally_answers
from handscan.web import words

class OneLog:
    log = []
    def create(self, kind, settings, *, key=None):
        self.head = LogHead("only", kind, settings, datetime.now(UTC))
        return self.head
    def match(self, match_id):
        return self.head
    def events(self, match_id):
        return self.log
    def append(self, match_id, kind, data, *, check, **others):
        log = [*self.log, LogEntry(len(self.log) + 1, kind, data, datetime.now(UTC))]
        check(log)
        self.log = log

store = OneLog()
tally_answers.begin(store, {"game": "truco", "names": ["Ana", "Beto"]}, "es")
tally = tally_answers.write(store, "only", "add", "es", entry={"side": 1, "falta": True})
hand = hand_answers.score_in_words("truco", "argentino", "spanish", ["7e", "6e", "1o"], {}, "es")
print(json.dumps([tally, hand, page_games.describe_games("es")]))
"""


def test_a_tally_is_kept_and_a_hand_scored_over_a_plain_list():
    tally, hand, games = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM]))
    assert tally["log"][0]["explanation"] == ["Beto +30: la falta"]
    assert (hand["headline"], games["games"][0]["name"]) == ("Envido 33", "truco")
