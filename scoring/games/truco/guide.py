"""How Truco is played, in a few lines for someone at the table."""

from __future__ import annotations

from collections.abc import Iterator

from handscan.scoring.games.truco import brazil, signs
from handscan.scoring.games.truco.calls import spoken
from handscan.scoring.games.truco.rules import (
    BRAZILIAN_TARGET,
    RULE_SETS,
    BrazilianRules,
    Rules,
    worths,
)
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.play import Setup

N_ = Messages("guide")


def guide(setup: Setup) -> Iterator[Message]:
    rules = RULE_SETS[setup.rules]
    yield N_("Play any card. The strongest takes the trick, and two tricks take the hand.")
    yield N_("With a tied trick, the hand goes to whoever took the earliest of the others.")
    yield from _brazilian(rules) if isinstance(rules, BrazilianRules) else _strengths(rules)
    raises = zip(rules.raises, rules.stakes[1:], strict=True)
    yield N_(
        "A hand is worth {points}. The sides may raise in turn: {raises}.",
        points=rules.stakes[0],
        raises=listed(listed([spoken(call), points], " ") for call, points in raises),
    )
    yield N_("Accept a raise, raise again, or decline and lose the hand at its worth so far.")
    if not isinstance(rules, BrazilianRules):
        yield from _tantos(with_flor=not setup.options["no_flor"], rules=rules)
    if setup.players == 4 and not setup.options["no_senas"]:
        yield from signs.guide(rules)
    yield N_("The match is to {points} points.", points=setup.options["target"])


def _strengths(rules: Rules) -> Iterator[Message]:
    best = sorted(worths(None).values(), key=lambda worth: -worth.strength)[:4]
    yield N_(
        "From the strongest: {cards}, then 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.",
        cards=tuple(worth.card for worth in best),
    )
    if rules.takes("muestra"):
        yield N_(
            "Above them are the piezas: the 2, 4, 5, 11 and 10 of the muestra's suit. If the "
            "muestra is one of these, the 12 takes its place."
        )
        yield N_("A pieza goes with any suit, and they count 10, 9, 8, 7 and 7.")


def _tantos(rules: Rules, *, with_flor: bool) -> Iterator[Message]:
    yield N_(
        "Two cards of a suit make an envido of 20 plus their numbers; 10, 11 and 12 count 0. "
        "Otherwise it is your highest card. The mano takes ties."
    )
    yield N_(
        "Before your first card, bet on it: Envido adds 2, Real envido adds 3, and Falta envido "
        "is for what the leader lacks to win."
    )
    yield N_("Declined, it pays what was bet before the last call, or 1.")
    if with_flor:
        yield N_(
            "Three cards of a suit are a flor. Declare it before your first card: it pays 3 and "
            "cancels the envido."
        )
        yield N_(
            "A rival with a flor gives way for 4, or bets 6 with Contraflor, or the falta with "
            "Contraflor al resto."
        )
    if with_flor and rules.flor_cap:
        yield N_("A flor over {most} counts only its best two cards.", most=rules.flor_cap)


def _brazilian(rules: BrazilianRules) -> Iterator[Message]:
    if rules.takes("vira"):
        yield N_("The manilhas are the rank after the vira's: clubs, hearts, spades, diamonds.")
    else:
        yield N_("The manilhas are {cards}.", cards=brazil.manilhas(None))
    yield N_("They are strongest, in that order; then come 3, 2, A, K, J, Q, 7, 6, 5, 4.")
    yield N_("After the first trick, a card may be played face down, and loses to any other.")
    yield N_(
        "At {score} points, a side sees its own cards, and plays for {played} or gives up "
        "{plain}. Nobody may raise.",
        score=BRAZILIAN_TARGET - rules.stakes[0],
        played=rules.stakes[1],
        plain=rules.stakes[0],
    )
