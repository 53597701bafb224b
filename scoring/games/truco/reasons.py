"""Why the computer player makes a move, in a line."""

from __future__ import annotations

from handscan.scoring.games.truco import spots
from handscan.scoring.games.truco.decisions import Decision, decisions
from handscan.scoring.games.truco.seen import Seen, seen_in
from handscan.scoring.games.truco.steps import step_for
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, View

N_ = Messages("truco")


def reason(view: View, move: Move) -> Message:
    seen = seen_in(view)
    if move.kind == "flor":
        return N_("A flor pays 3, and is lost unless it is declared now.")
    choice = str(move.cards[0]) if move.cards else move.kind
    *others, last = decisions(seen, shipped())
    decision = next((each for each in others if choice in each.mix), last)
    if move.cards:
        return for_card(seen, decision, seen.worths[move.cards[0]].strength)
    step = step_for(seen, decision, choice)
    return N_(
        "{why}: {odds} ({stakes}).", why=step.reason(), odds=step.odds(), stakes=step.stakes()
    )


def for_card(seen: Seen, decision: Decision, strength: int) -> Message:
    spot, top = seen.spot, seen.spot[spots.TOP]
    held = [seen.worths[card].strength for card in seen.hands[seen.seat]]
    if len(held) == 1:
        return N_("It is your last card.")
    partner_leads = spot[spots.LAID] and spot[spots.TAKER] % 2 == seen.side and not spot[spots.TIED]
    if partner_leads and strength == held[-1]:
        return N_("Your partner has the trick so far, so keep your better cards.")
    if spot[spots.LAID] and held[0] < top:
        return N_("No card of yours takes this trick, so keep your better cards.")
    if decision.ground == "search":
        return N_("No other card of yours does better, whatever the others hold.")
    if not spot[spots.LAID]:
        if strength < held[0]:
            return N_("It keeps your best card hidden for a later trick.")
        return N_("Your best card is the likeliest to take this trick.")
    if strength > top:
        return N_("It beats the best card of this trick so far.")
    if strength == top:
        return N_("It ties the best card of this trick.")
    return N_("It lets this trick go, and keeps your best card for the next.")
