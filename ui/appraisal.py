"""What a tableau is worth, in the words that the window shows. Imports no Qt."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from handscan.api.scan import Scan, scan
from handscan.present.advice import advice_lines
from handscan.present.language import Catalogue, translate
from handscan.scoring.errors import Refusal
from handscan.scoring.game import InputKind
from handscan.ui.tableau import HAND, Slot, Tableau
from handscan.ui.wording import slot_name
from handscan.vision.reading import Reading

_ = Catalogue("viewer")


@dataclass(frozen=True)
class Appraisal:
    """`headline` is empty while there is nothing to say. Only a score can be `sure`.

    `may_lack_a_card` is true where no single card is marked, but a photo is doubted as a whole.
    """

    headline: str = ""
    lines: tuple[str, ...] = ()
    warning: str = ""
    sure: bool = False
    scan: Scan | None = None
    advice: tuple[str, ...] = ()
    may_lack_a_card: bool = False


def appraise(tableau: Tableau) -> Appraisal:
    """Score the cards as they stand. Nothing is recognised here."""
    if tableau.unread_pictures() or not (tableau.zone(HAND) or tableau.spots()):
        return Appraisal()
    readings = [shot.reading for _slot, _number, shot in tableau.shots()]
    doubts = sum(not spot.sure for spot in tableau.spots(listed=True))
    lacking = not doubts and any(it.cards and it.doubts_the_whole for it in readings)
    advice = advice_lines(each for reading in readings for each in reading.advice)
    return replace(_scored(tableau, doubts, lacking), advice=tuple(advice), may_lack_a_card=lacking)


def _scored(tableau: Tableau, doubts: int, lacking: bool) -> Appraisal:
    warning = _("Unsure: a card may be missing.") if lacking else ""
    if doubts:
        warning = _.plural(
            "Unsure: check the marked card.", "Unsure: check the {n} marked cards.", doubts
        )
    for slot, _number, shot in tableau.shots():
        if slot != HAND and shot.picture and not shot.marks and not shot.corrected:
            name = slot_name(tableau, slot)
            problem = _("no cards were found in a photo of “{name}”", name=name)
            return Appraisal(_("No score"), (sentence(problem),))
    hand = _readings(tableau, HAND)
    try:
        result = scan(
            hand[0] if len(hand) == 1 else hand or None,
            game=tableau.game.name,
            rules=tableau.rule_set.name,
            **_inputs(tableau),
        )
    except Refusal as refusal:
        return Appraisal(_("No score"), (sentence(translate(refusal.message)),), warning)
    if result.score is None:
        lines = (sentence(translate(result.problem)),) if result.problem else ()
        return Appraisal(_("No score"), lines, warning, scan=result)
    sure = result.sure and not doubts
    headline, *reasons = result.score.describe()
    if wanted := result.score.value.waits_for:
        how = _("Press “{button}” to add them.", button=slot_name(tableau, Slot(wanted)))
        return Appraisal(headline, (*reasons, how), warning, scan=result)
    if not sure:
        headline = _("{score}?", score=headline)
        warning = warning or _("Unsure: no cards were found in one of the photos.")
    return Appraisal(headline, tuple(reasons), warning, sure, result)


def sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith((".", "?")) else ".")


def _readings(tableau: Tableau, slot: Slot) -> list[Reading]:
    """A shot that the player has emptied no longer counts."""
    return [
        shot.reading
        for shot in tableau.zone(slot)
        if shot.marks or (shot.picture and not shot.corrected)
    ]


def _inputs(tableau: Tableau) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    for wanted in tableau.asked():
        zones = [_readings(tableau, slot) for slot in tableau.slots(wanted.name)]
        if not wanted.holds_cards:
            inputs[wanted.name] = tableau.option(wanted)
        elif wanted.repeated:
            inputs[wanted.name] = zones
        elif zones and (zones[0] or wanted.kind == InputKind.CARDS):
            inputs[wanted.name] = zones[0]
    return inputs
