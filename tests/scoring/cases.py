"""The case file, and short ways to ask a question in a test."""

import json
from pathlib import Path

from handscan.api.score import answer
from handscan.scoring.errors import Refusal

CASE_FILE = Path(__file__).with_name("rules_cases.json")
CASES = json.loads(CASE_FILE.read_text(encoding="utf-8"))
MORE_CASES = json.loads(CASE_FILE.with_name("more_cases.json").read_text(encoding="utf-8"))
_UNORDERED = {"cards", "captures", "take", "discards", "playable", "leftovers", "moves"}


def comparable(value, unordered=False):
    """Lists of cards, captures, leftovers and moves have no order."""
    if isinstance(value, dict):
        return {
            name: comparable(item, name in _UNORDERED or name.startswith("outs"))
            for name, item in sorted(value.items())
        }
    if isinstance(value, list) and unordered:
        return sorted((comparable(item, True) for item in value), key=json.dumps)
    return value


def agrees(case, got):
    expected = case["expected"]
    got = {name: got.get(name, "missing") for name in expected}
    return got == expected if case["game"] == "cards" else comparable(got) == comparable(expected)


def ask(game, rules, question, **fields):
    """The answer's own fields, or the cause of the refusal."""
    try:
        request = {"game": game, "rules": rules, "question": question, "input": fields}
        return answer(request).result.to_json()
    except Refusal as refusal:
        return refusal.cause
