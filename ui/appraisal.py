"""What a tableau is worth, in the words that the window shows. Imports no Qt."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from handscan.api.piles import Picture, Shot, layout_of
from handscan.api.scan import Scan, scan
from handscan.present.advice import advice_lines
from handscan.present.language import Catalogue, translate
from handscan.scoring.errors import Refusal
from handscan.scoring.options import InputKind
from handscan.scoring.results import Part
from handscan.ui.tableau import HAND, Slot, Spot, Tableau
from handscan.ui.wording import slot_name

_ = Catalogue("viewer")


class Meld(NamedTuple):
    spots: tuple[Spot, ...]
    label: str = ""
    sound: bool = True


@dataclass(frozen=True)
class Appraisal:
    """`headline` is empty while there is nothing to say. Only a score can be `sure`.

    `may_lack_a_card` is true where no single card is marked, but a photo is doubted as a whole.
    `tips` would help the photo, and `advice` is the game's: its headline, then its reasons.
    """

    headline: str = ""
    lines: tuple[str, ...] = ()
    warning: str = ""
    sure: bool = False
    scan: Scan | None = None
    tips: tuple[str, ...] = ()
    may_lack_a_card: bool = False
    advice: tuple[str, ...] = ()
    melds: tuple[Meld, ...] = ()


def appraise(tableau: Tableau) -> Appraisal:
    """Score the cards as they stand. Nothing is recognised here."""
    if tableau.unread_pictures() or not (tableau.zone(HAND) or tableau.spots()):
        return Appraisal()
    appraisal = _scored(tableau.without_advice())
    result = appraisal.scan
    readings = result.readings if result else [shot.reading for *_place, shot in tableau.shots()]
    marked = sum(not spot.sure for spot in tableau.spots(listed=True))
    lacking = not marked and any(read.cards and read.doubts_the_whole for read in readings)
    warnings = [translate(doubt.message) for doubt in result.doubts] if result else []
    if marked:
        check = _.plural(
            "Unsure: check the marked card.", "Unsure: check the {n} marked cards.", marked
        )
        warnings.insert(0, check)
    elif lacking:
        warnings.insert(0, _("Unsure: a card may be missing."))
    has_value = result is not None and result.value is not None
    if has_value and result and not result.sure:
        warnings = warnings or [_("Unsure: no cards were found in one of the photos.")]
    if has_value and warnings:
        appraisal = replace(appraisal, headline=_("{score}?", score=appraisal.headline))
    return replace(
        appraisal,
        warning=" ".join(map(sentence, warnings)),
        sure=has_value and not warnings,
        tips=tuple(advice_lines(each for read in readings for each in read.advice)),
        may_lack_a_card=lacking,
        advice=_advice(tableau) if has_value else (),
        melds=_melds(tableau, result.parts if result else ()),
    )


def scan_of(picture: Picture | None, tableau: Tableau, appraisal: Appraisal) -> Scan | None:
    """The appraisal's scan as it lies in one picture."""
    found = tableau.find(picture)
    if found is None or appraisal.scan is None:
        return None
    slot, _number, shot = found
    if slot == HAND and shot in (counted := _shots(tableau, HAND)):
        return appraisal.scan.of_photo(counted.index(shot))
    return replace(appraisal.scan, reading=shot.reading, parts=(), doubts=(), layout=None)


def _scored(tableau: Tableau) -> Appraisal:
    for slot, _number, shot in tableau.shots():
        if slot != HAND and shot.picture and not shot.marks and not shot.corrected:
            name = slot_name(tableau, slot)
            problem = _("no cards were found in a photo of “{name}”", name=name)
            return Appraisal(_("No score"), (sentence(problem),))
    try:
        result = _scan(tableau)
    except Refusal as refusal:
        return Appraisal(_("No score"), (sentence(translate(refusal.message)),))
    if result.score is None:
        lines = (sentence(translate(result.problem)),) if result.problem else ()
        return Appraisal(_("No score"), lines, scan=result)
    headline, *reasons = result.score.describe()
    if tableau.rule_set.lays_melds:
        reasons = reasons[-1:] + reasons[:-1]  # the total first: the panel shows each meld
    for wanted in tableau.asked():
        if wanted.name == result.waits_for and wanted.holds_cards:
            reasons.append(_("Press “{button}” to add them.", button=translate(wanted.label)))
    return Appraisal(headline, tuple(reasons), scan=result)


def _advice(tableau: Tableau) -> tuple[str, ...]:
    """It is asked apart from the value, which so stays in sight even if the calls are refused."""
    if tableau == tableau.without_advice():
        return ()
    try:
        result = _scan(tableau)
    except Refusal as refusal:
        return _("No advice"), sentence(translate(refusal.message))
    if result.problem:
        return _("No advice"), sentence(translate(result.problem))
    return tuple(map(translate, result.score.value.advised())) if result.score else ()


def _melds(tableau: Tableau, parts: tuple[Part, ...]) -> tuple[Meld, ...]:
    """As the game split the cards; or, where it refused them, as they lie."""
    if not tableau.rule_set.lays_melds:
        return ()
    spots = [spot for spot in tableau.spots(HAND) if spot.card]
    if not parts:
        groups = layout_of(tableau.zone(HAND), adding=True).groups
        return tuple(Meld(tuple(spots[card] for card in group)) for group in groups)
    return tuple(
        Meld(tuple(spots[card] for card in part.cards), translate(part.label), part.sound)
        for part in parts
    )


def _scan(tableau: Tableau) -> Scan:
    inputs: dict[str, Any] = {}
    for wanted in tableau.asked():
        zones = [_shots(tableau, slot) for slot in tableau.slots(wanted.name)]
        if not wanted.holds_cards:
            inputs[wanted.name] = tableau.option(wanted)
        elif wanted.repeated:
            inputs[wanted.name] = zones
        elif zones and (zones[0] or wanted.kind == InputKind.CARDS):
            inputs[wanted.name] = zones[0]
    hand = _shots(tableau, HAND) or None
    return scan(hand, game=tableau.game.name, rules=tableau.rule_set.name, **inputs)


def _shots(tableau: Tableau, slot: Slot) -> list[Shot]:
    """A shot that the player has emptied no longer counts."""
    return [
        shot for shot in tableau.zone(slot) if shot.marks or (shot.picture and not shot.corrected)
    ]


def sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith((".", "?")) else ".")
