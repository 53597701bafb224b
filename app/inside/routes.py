"""The service's routes as the page uses them, answered on the phone by the same functions."""

from __future__ import annotations

import json
from typing import Any

from handscan.app.inside import backup
from handscan.app.inside.store import UNWRITABLE, PhoneStore
from handscan.matches.errors import StoreError
from handscan.present.language import best_language, translate
from handscan.scoring.cards import Family
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.scoring.tally.replay import Action
from handscan.service import hand_answers, tally_answers
from handscan.service.declined import DeclinedError, for_store_error
from handscan.service.tables import answers as table_answers
from handscan.service.tables.room import Room

N_ = Messages("service")

SECRET = "the-person-who-holds-the-phone"
"""Every table has one person, so an imported game needs no secret from the phone it came from."""
_LISTED = 10


class Phone:
    """Texts go in and out as JSON, which is the quickest way between JavaScript and Python."""

    def __init__(self) -> None:
        self.load("[]")

    def load(self, records: str) -> None:
        """Take the stored matches, as pairs of id and record, in place of those in memory."""
        self._store = PhoneStore(json.loads(records))
        self._room = Room(self._store)

    def answer(self, question: str, picture: Any = None) -> str:
        """`question` has the `method`, `path`, `query`, `body` and idempotency `key`.

        The answer has the `status`, the `reply`, and the `changes` to save before it is passed on.
        """
        asked = json.loads(question)
        query = {name: value for name, value in asked["query"].items() if value is not None}
        language = best_language([query.pop("lang", "en")])
        route = [asked["method"], *asked["path"].strip("/").split("/")]
        try:
            body = asked.get("body") if picture is None else picture
            status, reply = 200, self._route(route, query, body, asked.get("key"), language)
        except (Refusal, StoreError, DeclinedError) as error:
            problem = _declined(error)
            status = problem.status
            reply = {"error": problem.cause, "detail": translate(problem.message, language)}
        return json.dumps({"status": status, "reply": reply, "changes": self._store.take_changes()})

    def unwritable(self, language: str) -> str:
        """The answer to give when the browser's storage fails."""
        reply = {"error": "database-unwritable", "detail": translate(UNWRITABLE, language)}
        return json.dumps({"status": 503, "reply": reply})

    def _route(self, route: list[str], query: Json, body: Any, key: str, language: str) -> Any:
        match route:
            case ["POST", "page", "score"]:
                family, cards = Family(body["family"]), body.get("cards")
                return hand_answers.score_in_words(
                    body["game"], body["rules"], family, cards, body["inputs"], language
                )
            case ["POST", "page", "pile"]:
                return hand_answers.list_pile(Family(body["family"]), body["shots"])
            case ["POST", "page", "read" | "watch" as action]:
                from handscan.app.inside import reading  # which needs the runtimes

                return reading.answer(action, body, query)
            case ["POST", "page", "tables", action]:
                seats = [seat | {"secret": SECRET} for seat in body.get("seats", ())]
                body |= {"secret": SECRET} | ({"seats": seats} if seats else {})
                return table_answers.answer(self._room, action, body, language)
            case ["POST", "v1", "tallies"]:
                return tally_answers.begin(self._store, body, language, key)
            case [method, "v1", "tallies", match_id, *rest]:
                return self._tally([method, *rest], match_id, query, body, key, language)
            case ["GET", "app", "matches"]:
                skip = int(query.get("skip", 0))
                return backup.listed(self._store, self._room, language, skip, _LISTED)
            case ["GET", "app", "export"]:
                return backup.exported(self._store)
            case ["POST", "app", "import"]:
                return backup.import_file(self._store, body["text"])
        raise _not_found()

    def _tally(
        self, route: list[str], match_id: str, query: Json, entry: Any, key: str, language: str
    ) -> Json:
        def write(action: Action, **what: Any) -> Json:
            how = {"key": key, "expect": query.get("expect"), "tag": query.get("tag")}
            return tally_answers.write(self._store, match_id, action, language, **how, **what)

        match route:
            case ["GET"]:
                return tally_answers.read(self._store, match_id, language)
            case ["POST", "entries"]:
                return write(Action.ADD, entry=entry)
            case ["PUT", "entries", line]:
                return write(Action.CORRECT, entry=entry, entry_id=int(line))
            case ["DELETE", "entries", line]:
                return write(Action.REMOVE, entry_id=int(line))
            case ["POST", "undo"]:
                return write(Action.UNDO, change=query.get("change"))
            case ["POST", "rematch"]:
                return tally_answers.rematch(self._store, match_id, language)
            case ["POST", "preview"]:
                replacing = query.get("replacing")
                return tally_answers.preview(self._store, match_id, entry, language, replacing)
        raise _not_found()


def _declined(error: Refusal | StoreError | DeclinedError) -> DeclinedError:
    if isinstance(error, Refusal):
        return DeclinedError(422, error.cause, error.message)
    return for_store_error(error) if isinstance(error, StoreError) else error


def _not_found() -> DeclinedError:
    return DeclinedError(404, "not-found", N_("there is nothing at this address"))
