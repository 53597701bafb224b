"""The questions that Truco answers, with their input checked."""

from __future__ import annotations

from dataclasses import replace

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, check_players
from handscan.scoring.games.truco import asking, bets, brazil
from handscan.scoring.games.truco.odds import Odds
from handscan.scoring.games.truco.rules import (
    BrazilianRules,
    Rules,
    TrickResult,
    Worth,
    hand_winner,
    trick_result,
    worths,
)
from handscan.scoring.games.truco.values import (
    Counsel,
    Points,
    Showdown,
    Tricks,
    TrucoValue,
    hand_value,
)
from handscan.scoring.messages import Messages
from handscan.scoring.notation import in_family, spell

N_ = Messages("rules")

_THE_MUESTRA = N_("The muestra")


def evaluate(rules: Rules, fields: Fields) -> TrucoValue:
    """With advice, if any of its inputs is given."""
    worth = _worth(rules, fields, in_play=True)
    if not any(map(fields.has, asking.NAMES)):
        return worth
    return replace(worth, advice=_advice(worth, fields))


def advice(rules: Rules, fields: Fields) -> Counsel:
    return _advice(_worth(rules, fields, in_play=True), fields)


def _advice(worth: TrucoValue, fields: Fields) -> Counsel:
    from handscan.scoring.games.truco.advice import advise  # which a plain score need not load

    turned = worth.vira if isinstance(worth, brazil.BrazilianValue) else worth.muestra
    return advise(worth, turned, fields)


def _worth(rules: Rules, fields: Fields, *, in_play: bool = False) -> TrucoValue:
    sizes = range(1, 4) if in_play and fields.has("played") else (3,)
    if isinstance(rules, BrazilianRules):
        vira = _vira(fields)
        return brazil.hand_value(_dealt(rules, fields, fields.hand(sizes), vira), rules, vira)
    hand, muestra = fields.hand(sizes), _muestra(fields)
    hand = _dealt(rules, fields, hand, muestra)
    return hand_value(hand, rules, muestra, with_flor=not fields.flag("no_flor", False))


def _dealt(
    rules: Rules, fields: Fields, hand: tuple[Card, ...], turned: Card | None
) -> tuple[Card, ...]:
    """The three cards of a hand, of which those that were played may have been left out."""
    if len(hand) == 3:
        return hand
    from handscan.scoring.games.truco.told import with_played

    return with_played(hand, rules, turned, fields)


def value(rules: Rules, fields: Fields) -> Points:
    return Points(_worth(rules, fields))


def odds(rules: Rules, fields: Fields) -> Odds:
    _check_has_envido(rules)
    found = _worth(rules, fields).odds
    if found is None:
        message = N_("Under {rules} a hand with flor has no envido.", rules=rules.cited)
        raise Refusal(Cause.BAD_INPUT, message)
    return found


def showdown(rules: Rules, fields: Fields) -> Showdown:
    _check_has_envido(rules)
    sources = fields.items("hands")
    check_players(rules, len(sources))
    flor = fields.choice("bet", ("envido", "flor")) == "flor"
    muestra = _muestra(fields)
    hands = [
        fields.take(source, (3,), N_("The hand of player {player}", player=player))
        for player, source in enumerate(sources, 1)
    ]
    with_flor = not fields.flag("no_flor", False)
    return Showdown(tuple(hand_value(h, rules, muestra, with_flor=with_flor) for h in hands), flor)


def tricks(rules: Rules, fields: Fields) -> Tricks:
    brazilian = isinstance(rules, BrazilianRules)
    table = brazil.worths(_vira(fields)) if brazilian else worths(_muestra(fields))
    covered = set()
    if brazilian and fields.has("face_down"):
        covered = set(in_family(spell(fields.value("face_down"), fields.family), fields.family))
    played: list[tuple[Worth, ...]] = []
    results: list[TrickResult] = []
    for number, source in enumerate(fields.items("tricks"), 1):
        if hand_winner(results) is not None:
            message = N_("Trick {number} comes after the hand was decided.", number=number)
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        sizes = (len(played[0]),) if played else rules.players
        cards = fields.take(source, sizes, N_("Trick {number}", number=number))
        down = covered.intersection(cards) if played else set()
        played.append(
            tuple(table[c]._replace(strength=0) if c in down else table[c] for c in cards)
        )
        covered -= down
        results.append(trick_result([card.strength for card in played[-1]]))
    if covered:
        message = N_(
            "{card} is not in the second or third trick, so it cannot be face down.",
            card=min(covered),
        )
        raise Refusal(Cause.ILLEGAL_MOVE, message)
    all_tied = brazilian and results == ["parda"] * 3
    return Tricks(tuple(played), tuple(results), "nobody" if all_tied else hand_winner(results))


def bet(rules: Rules, fields: Fields) -> bets.Bet:
    calls = fields.choices(
        "calls", brazil.CALLS if isinstance(rules, BrazilianRules) else bets.CALLS
    )
    answer = fields.choice("answer", ("quiero", "no-quiero")) if fields.has("answer") else None
    accepted = None if answer is None else answer == "quiero"
    scores, target = _standing(rules, fields)
    if isinstance(rules, BrazilianRules):
        return brazil.settle(calls, accepted, scores, rules)
    return bets.settle(calls, accepted, scores, target)


def stake(rules: Rules, fields: Fields) -> brazil.Stake:
    fields.value("scores")
    scores = _standing(rules, fields)[0]
    return brazil.stake(scores, rules) if isinstance(rules, BrazilianRules) else brazil.Stake(1)


def fold(rules: Rules, fields: Fields) -> bets.Fold:
    if isinstance(rules, BrazilianRules):
        if fields.flag("envido_open", False):
            _check_has_envido(rules)
        return bets.Fold(0, rules.stakes[fields.number("accepted", range(len(rules.stakes)))])
    accepted = fields.number("accepted", range(len(bets.TRUCO_CALLS) + 1))
    return bets.fold(accepted, fields.flag("envido_open"))


def _standing(rules: Rules, fields: Fields) -> tuple[tuple[int, ...], int]:
    """The two sides' scores, and the target."""
    target = int(fields.option(rules.options_for("tally")["target"]) or 0)
    scores = fields.numbers("scores", range(target)) if fields.has("scores") else (0, 0)
    if len(scores) != 2:
        message = N_("Give two scores, one for each side, not {count}.", count=len(scores))
        raise Refusal(Cause.BAD_INPUT, message)
    return scores, target


def _check_has_envido(rules: Rules) -> None:
    if isinstance(rules, BrazilianRules):
        message = N_("The rule set {rules} has no envido or flor.", rules=rules.cited)
        raise Refusal(Cause.BAD_INPUT, message)


def _vira(fields: Fields) -> Card | None:
    return fields.turned_up("vira", N_("The vira"))


def _muestra(fields: Fields) -> Card | None:
    return fields.turned_up("muestra", _THE_MUESTRA)


QUESTIONS = {ask.__name__: ask for ask in (value, odds, showdown, tricks, bet, stake, fold, advice)}
