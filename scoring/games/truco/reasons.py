"""Why the computer player makes a move, in a line."""

from __future__ import annotations

from handscan.scoring.games.truco import brazil, spots
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.seen import Seen, seen_in
from handscan.scoring.games.truco.steps import step_for
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, View

N_ = Messages("truco")


def reason(view: View, move: Move) -> Message:
    seen = seen_in(view)
    if move.kind == "play":
        return _for_card(seen, seen.worths[move.cards[0]].strength)
    if move.kind == "flor":
        return N_("A flor pays 3, and is lost unless it is declared now.")
    decision = next(each for each in decisions(seen, shipped()) if move.kind in each.mix)
    step = step_for(seen, decision, move.kind)
    odds, stakes = step.odds(), step.stakes()
    if move.kind == "no-quiero":
        return N_("A caller tends to hold more: {odds} ({stakes}).", odds=odds, stakes=stakes)
    if move.kind not in brazil.CALLS:
        return N_("Worth playing for: {odds} ({stakes}).", odds=odds, stakes=stakes)
    if step.is_bluff:
        return N_("A bluff: {odds} ({stakes}).", odds=odds, stakes=stakes)
    return N_("Worth a call: {odds} ({stakes}).", odds=odds, stakes=stakes)


def _for_card(seen: Seen, strength: int) -> Message:
    spot = seen.spot
    held = [seen.worths[card].strength for card in seen.hands[seen.seat]]
    if len(held) == 1:
        return N_("It is your last card.")
    if not spot[spots.LAID]:
        if strength < held[0]:
            return N_("It keeps your best card hidden for a later trick.")
        return N_("Your best card is the likeliest to take this trick.")
    if strength > spot[spots.TOP]:
        return N_("It beats the best card of this trick so far.")
    if spot[spots.TAKER] % 2 == seen.side and not spot[spots.TIED]:
        return N_("Your partner has the trick so far.")
    if strength == spot[spots.TOP]:
        return N_("It ties the best card of this trick.")
    if held[0] > spot[spots.TOP]:
        return N_("It lets this trick go, and keeps your best card for the next.")
    return N_("No card of yours takes this trick.")
