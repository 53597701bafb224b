"""Cinquillo: rows that grow from the fives."""

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.cinquillo import rules
from handscan.scoring.messages import Messages

N_ = Messages("rules")


def _scorer() -> Scorer[rules.Rules]:
    from handscan.scoring.games.cinquillo import questions

    return Scorer(questions.evaluate, questions.QUESTIONS)


def _play() -> object:
    from handscan.scoring.games.cinquillo import bot, guide, referee, words
    from handscan.scoring.play.parts import Play

    return Play(referee.Referee, bot.choose, words, bot.reason, guide=guide.guide)


GAME = Game(
    name="cinquillo",
    title="Cinquillo",
    value_name=N_("Plays"),
    rule_sets=tuple(rules.RULE_SETS.values()),
    scorer=_scorer,
    play=_play,
)
