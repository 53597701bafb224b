"""A tally as its log leaves it. Corrections, removals and undos are events like any other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from handscan.scoring.counting import by_side
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.keeper import Settings, Step
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.names import checked_names
from handscan.scoring.results import Json
from handscan.scoring.tally.entries import Entries

N_ = Messages("tally")

RECENT = 50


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
    REMATCH = "rematch"
    """Names the tally that follows this one. It counts nothing, and is never taken back."""
    RENAME = "rename"
    """Gives the sides new names. It too counts nothing, and is never taken back."""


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
class Change:
    """An entry, a correction or a removal, by its `change_name` and in words."""

    name: str
    text: Message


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
    undo: Change | None = None
    """What an undo would take back."""
    undone: Message | None = None
    """What the last event took back, if it is an undo."""
    recent: tuple[str, ...] = ()
    """The names of the last `RECENT` events."""
    rematch: str | None = None
    out: tuple[int, ...] = ()
    may_rejoin: tuple[int, ...] = ()


def tally_after(match: LogHead, settings: Settings, events: Sequence[LogEntry]) -> Tally:
    """The tally after `events`. Raises `Refusal` if they break a rule, or `DamagedLogError`."""
    settings = _renamed(settings, events)
    entries = Entries(settings)
    actions, undone = _not_undone(events)
    standing = Step((entries.keeper.start,) * len(settings.names))
    so_far: list[Json] = []
    lines = []
    for added, latest in _entries(actions):
        entry, over = latest.data.get("entry", {}), bool(standing.winners)
        if not entries.sound(entry):
            raise DamagedLogError(added.seq)
        so_far.append(entry)
        if over:
            step = standing._replace(explanation=entries.describe(so_far))
        else:
            step = standing = entries.step(standing.scores, so_far)
        lines.append(Line(added.seq, entry, added.at, latest is not added, not over, step))
    scores, winners = standing.scores, standing.winners
    return Tally(
        match,
        settings,
        events[-1].seq if events else 0,
        tuple(lines),
        scores,
        winners,
        stake=None if winners else entries.keeper.stake(settings, scores, len(lines)),
        can_undo=bool(actions),
        note=None if winners else entries.keeper.note(settings, scores),
        undo=Change(change_name(actions[-1]), _in_words(entries, actions)) if actions else None,
        undone=_in_words(entries, [*actions, undone]) if undone else None,
        recent=tuple(map(change_name, events[-RECENT:])),
        rematch=next((_rematch(event) for event in events if event.kind == Action.REMATCH), None),
        out=entries.keeper.out(settings, scores),
        may_rejoin=() if winners else entries.keeper.may_rejoin(settings, scores, so_far),
    )


def event_data(settings: Settings, entry: Json | None, entry_id: int | None) -> Json:
    """What is logged for an action on `entry_id`, with its `entry` checked."""
    data: Json = {} if entry_id is None else {"id": entry_id}
    return data if entry is None else data | {"entry": Entries(settings).read(entry)}


def rename_data(settings: Settings, names: Sequence[str]) -> Json:
    """What is logged when the sides take these names."""
    return {"names": by_side(settings, checked_names(names))}


def change_name(event: LogEntry) -> str:
    """The tag that its writer gave an event, or else its sequence number."""
    return str(event.data.get("tag", event.seq))


def standing_changes(events: Sequence[LogEntry]) -> list[str]:
    """The names of the changes that no undo took back, in order."""
    return [change_name(event) for event in _not_undone(events)[0]]


def written_line(tally: Tally, event: LogEntry) -> Line:
    """The line that `event`, the tally's last, added or corrected. It must count."""
    wanted = event.data.get("id", event.seq)
    line = next(line for line in tally.lines if line.id == wanted)
    if not line.counted:
        message = N_("the match is over; undo or correct an earlier entry to go on")
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    return line


def _not_undone(events: Sequence[LogEntry]) -> tuple[list[LogEntry], LogEntry | None]:
    """The changes that stand, and the one that the last event took back."""
    actions: list[LogEntry] = []
    undone = None
    for event in events:
        if event.kind == Action.UNDO and not actions:
            raise Refusal(Cause.ILLEGAL_MOVE, N_("there is nothing to undo"))
        undone = actions.pop() if event.kind == Action.UNDO else None
        if event.kind not in (Action.UNDO, Action.REMATCH, Action.RENAME):
            actions.append(event)
    return actions, undone


def _renamed(settings: Settings, events: Sequence[LogEntry]) -> Settings:
    for event in events:
        if event.kind == Action.RENAME:
            names = event.data.get("names")
            if not isinstance(names, list) or [*map(type, names)] != [str] * len(settings.names):
                raise DamagedLogError(event.seq)
            settings = replace(settings, names=tuple(names))
    return settings


def _rematch(event: LogEntry) -> str:
    if not isinstance(match_id := event.data.get("match"), str):
        raise DamagedLogError(event.seq)
    return match_id


def _in_words(entries: Entries, actions: Sequence[LogEntry]) -> Message:
    """The last of `actions`."""
    last = actions[-1]
    try:
        held = _entries(actions[:-1] if last.kind == Action.REMOVE else actions)
    except (DamagedLogError, Refusal):  # only one that was taken back can be
        held = []
    wanted = last.data.get("id", last.seq)
    ids = [added.seq for added, _latest in held]
    until = held[: ids.index(wanted) + 1] if wanted in ids else []
    so_far = [latest.data.get("entry", {}) for _added, latest in until]
    said = listed(entries.describe(so_far or [{}]), "; ")
    if last.kind == Action.CORRECT:
        return N_("the correction to “{entry}”", entry=said)
    return N_("the removal of “{entry}”", entry=said) if last.kind == Action.REMOVE else said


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
