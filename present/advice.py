"""What would help an unsure reading, in words."""

from __future__ import annotations

from collections.abc import Iterable

from handscan.present.language import translate
from handscan.scoring.messages import Messages
from handscan.vision.reading import Advice

N_ = Messages("scan")

SENTENCES = {
    Advice.MORE_LIGHT: N_("More light would help."),
    Advice.COME_CLOSER: N_("Come closer, so that the cards fill the photo."),
    Advice.HOLD_STILL: N_("Hold the camera still, and let it focus."),
    Advice.SPREAD_CARDS: N_("Spread the cards, so that more of each shows."),
    Advice.TWO_DECK: N_("A card shows twice. With two decks, choose a game that has them."),
    Advice.TEACH_DECK: N_("If this deck is often misread, teach it to handscan."),
    Advice.GIVE_CHANNELS: N_("Say whether the array is BGR or RGB, with channels."),
}
_TO_TYPE = {
    Advice.TWO_DECK: "--game buraco | --game none | --rules two-deck",
    Advice.TEACH_DECK: "handscan deck learn",
}


def advice_lines(advice: Iterable[Advice], *, commands: bool = False) -> list[str]:
    """Each piece once. With ``commands``, it ends with what to type."""
    lines = {each: translate(SENTENCES[each]) for each in advice}
    return [
        f"{line.removesuffix('.')}: {_TO_TYPE[each]}" if commands and each in _TO_TYPE else line
        for each, line in lines.items()
    ]
