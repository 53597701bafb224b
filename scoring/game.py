"""What a game declares, so that no front end needs a list of games or a branch for one."""

from __future__ import annotations

import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import Input, Use
from handscan.scoring.results import HandResult, Json, Result
from handscan.scoring.rule_sets import RuleSet

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from handscan.scoring.keeper import Keeper

    R = TypeVar("R", bound=RuleSet, default=Any)
else:  # before Python 3.13 only type checkers know of defaults
    R = typing.TypeVar("R", bound=RuleSet)

N_ = Messages("rules")

Question = Callable[[R, Fields], Result]


@dataclass(frozen=True)
class Scorer(Generic[R]):
    """How a game scores cards. `R` is its type of rule set."""

    evaluate: Callable[[R, Fields], HandResult]
    questions: Mapping[str, Question[R]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[R]):
    """A game's one declaration. Its parts are functions, so that it is imported when used."""

    name: str
    title: str
    value_name: Message
    """What the value of a hand is called: Envido, Captures."""
    rule_sets: tuple[R, ...]
    """The default comes first."""
    usual_in: Mapping[str, str] = field(default_factory=dict)
    """By language, the rule set that its speakers mean by the game, if not the default."""
    scorer: Callable[[], Scorer[R]]
    keeps_score: bool = True
    """Whether its folder has a ``keeper.py``, whose ``keeper(rules)`` gives the `Keeper`."""
    play: Callable[[], Any] | None = None
    """Gives its `play.parts.Play`. None for a game that is only scored."""

    @property
    def questions(self) -> Mapping[str, Question[R]]:
        """What a batch may ask, by name."""
        return MappingProxyType(self._scorer.questions)

    @property
    def follows(self) -> bool:
        """Whether it is a game of tricks whose play a camera can follow."""
        return self.rule_sets[0].scores_pile

    def evaluate(self, rules: R, fields: Fields) -> HandResult:
        """The value of the field ``hand``, given the rule set's inputs."""
        return self._scorer.evaluate(rules, fields)

    def keeper(self, rules: R) -> Keeper:
        if not self.keeps_score:
            raise Refusal(Cause.BAD_INPUT, N_("Choose a game to keep its score."))
        keeper: Keeper = import_module(f"{__package__}.games.{self.name}.keeper").keeper(rules)
        return keeper

    def options(self, use: Use) -> dict[str, Input]:
        """What any of its rule sets lets a table choose, by name."""
        declared = (one for rules in self.rule_sets for one in rules.options_for(use).values())
        return {one.name: one for one in declared if len(one.choices) != 1}

    def called(self, rules: R) -> Message:
        """What players call the game under this rule set: Truco, Scopa."""
        return listed([self.title]) if rules.title else rules.label

    def heading(self, rules: R) -> Message:
        """The game and its rule set: Truco (Argentine), Scopa."""
        if rules.title is None:
            return rules.label
        return Message("", "{game} ({rules})", (("game", self.title), ("rules", rules.title)))

    def rule_sets_in(self, language: str) -> list[R]:
        """As a screen offers them. It opens the game with the first, and calls it after that."""
        return sorted(self.rule_sets, key=lambda rules: rules.name != self.usual_in.get(language))

    @cached_property
    def _scorer(self) -> Scorer[R]:
        return self.scorer()

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "title": self.title,
            "rule_sets": [rules.to_json() for rules in self.rule_sets],
            "questions": list(self.questions),
        }
