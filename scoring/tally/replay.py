"""A tally as its log leaves it. Corrections, removals and undos are events like any other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.keeper import Settings, Step
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Message, Messages
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Json

N_ = Messages("service")


class DamagedLogError(Exception):
    """Event `seq` of a log is not as any handscan wrote it."""

    def __init__(self, seq: int) -> None:
        super().__init__(seq)
        self.seq = seq


class Action(StrEnum):
    """The kinds of event. An entry's id is the sequence number of the event that added it."""

    ADD = "add"
    CORRECT = "correct"
    REMOVE = "remove"
    UNDO = "undo"


_CHANGES = (Action.CORRECT, Action.REMOVE)


@dataclass(frozen=True, slots=True)
class Line:
    """An entry as it now reads. One that a correction left after the end is not `counted`."""

    id: int
    entry: Json
    at: datetime
    corrected: bool
    counted: bool
    step: Step


@dataclass(frozen=True, slots=True)
class Tally:
    """`seq` is that of the log's last event. `stake` and `note` are the keeper's, until the end."""

    match: LogHead
    settings: Settings
    seq: int
    lines: tuple[Line, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    stake: int | None
    can_undo: bool
    note: Message | None = None


def tally_after(match: LogHead, settings: Settings, events: Sequence[LogEntry]) -> Tally:
    """The tally after `events`. Raises `Refusal` if they break a rule, or `DamagedLogError`."""
    game, rules = find_rules(settings.game, settings.rules)
    keeper = game.keeper(rules)
    actions = _not_undone(events)
    standing = Step((keeper.start,) * len(settings.names))
    counted: list[Json] = []
    lines = []
    for added, latest in _entries(actions):
        entry, over = latest.data.get("entry", {}), bool(standing.winners)
        try:
            sound = keeper.read(settings, Fields(entry, rules, settings.family)) == entry
        except Refusal:
            sound = False
        if not sound:
            raise DamagedLogError(added.seq)
        if over:
            step = standing._replace(explanation=())
        else:
            counted.append(entry)
            step = standing = keeper.step(settings, standing.scores, counted)
        lines.append(Line(added.seq, entry, added.at, latest is not added, not over, step))
    scores, winners = standing.scores, standing.winners
    stake = None if winners else keeper.stake(settings, scores, len(counted))
    note = None if winners else keeper.note(settings, scores)
    seq = events[-1].seq if events else 0
    return Tally(match, settings, seq, tuple(lines), scores, winners, stake, bool(actions), note)


def event_data(settings: Settings, entry: Json | None, entry_id: int | None) -> Json:
    """What is logged for an action on `entry_id`, with its `entry` checked."""
    data: Json = {} if entry_id is None else {"id": entry_id}
    if entry is not None:
        game, rules = find_rules(settings.game, settings.rules)
        fields = Fields(entry, rules, settings.family)
        data["entry"] = game.keeper(rules).read(settings, fields)
        fields.refuse_unread()
    return data


def written_line(tally: Tally, event: LogEntry) -> Line:
    """The line that `event`, the tally's last, added or corrected. It must count."""
    wanted = event.data.get("id", event.seq)
    line = next(line for line in tally.lines if line.id == wanted)
    if not line.counted:
        message = N_("the match is over; undo or correct an earlier entry to go on")
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    return line


def _not_undone(events: Sequence[LogEntry]) -> list[LogEntry]:
    actions: list[LogEntry] = []
    for event in events:
        if event.kind != Action.UNDO:
            actions.append(event)
        elif actions:
            actions.pop()
        else:
            raise Refusal(Cause.ILLEGAL_MOVE, N_("there is nothing to undo"))
    return actions


def _entries(actions: Sequence[LogEntry]) -> list[tuple[LogEntry, LogEntry]]:
    """For each entry that stands, the event that added it and the one that last set it."""
    entries: dict[int, tuple[LogEntry, LogEntry]] = {}
    for event in actions:
        if event.kind == Action.ADD:
            entries[event.seq] = (event, event)
        elif event.kind not in _CHANGES or not isinstance(target := event.data.get("id"), int):
            raise DamagedLogError(event.seq)
        elif target not in entries:
            raise Refusal(Cause.BAD_INPUT, N_("the log has no entry {id}", id=target))
        elif event.kind == Action.CORRECT:
            entries[target] = (entries[target][0], event)
        else:
            del entries[target]
    return list(entries.values())
