"""A photo in; its cards and their value out.

What one plain photo does not need is imported where it is used: start-up is most of a scan's time.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from handscan.api.decks import DeckChoice, choose_deck, choose_rules, learnt_decks
from handscan.api.pictured import Channels, Original, channels_named
from handscan.api.scanned import OtherPhoto, Scan
from handscan.api.score import Score
from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.notation import CardsLike
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Seen
from handscan.scoring.valuation import choose_a_game, value_cards
from handscan.vision.load.formats import enough_memory
from handscan.vision.load.photo import PhotoCause, PhotoError, Source
from handscan.vision.load.video_kinds import is_video
from handscan.vision.reading import Advice, Reading
from handscan.vision.recognise import Recogniser, recognise
from handscan.vision.weights import shipped

if TYPE_CHECKING:
    from handscan.api.other_photos import Inputs
    from handscan.api.piles import Shot
    from handscan.scoring.games.brisca.values import DealPoints
    from handscan.scoring.games.buraco.values import BuracoPoints
    from handscan.scoring.games.chinchon.values import ChinchonValue
    from handscan.scoring.games.cinquillo.values import Plays
    from handscan.scoring.games.escova.piles import PilePoints
    from handscan.scoring.games.escova.values import Captures
    from handscan.scoring.games.pife.values import PifeValue
    from handscan.scoring.games.red7.values import Groups, Leaders, Moves
    from handscan.scoring.games.truco.values import TrucoValue
    from handscan.scoring.games.tute.values import TutePoints

__all__ = ["Scan", "Scanner", "read", "scan"]

N_ = Messages("scan")

Photos: TypeAlias = "Source | Reading | Sequence[Source | Reading | Shot] | None"
WeightsChoice: TypeAlias = str | os.PathLike[str] | None

_CALLERS_FAULTS = (Cause.BAD_INPUT, Cause.UNKNOWN_CARD, Cause.AMBIGUOUS_CARD)
_EVEN_CHANCE = 0.5


@overload
def scan(source: Photos, *, game: Literal["truco"], **options: Any) -> Scan[TrucoValue]: ...
@overload
def scan(source: Photos, *, game: Literal["cinquillo"], **options: Any) -> Scan[Plays]: ...
@overload
def scan(source: Photos, *, game: Literal["pife"], **options: Any) -> Scan[PifeValue]: ...
@overload
def scan(
    source: Photos, *, game: Literal["escova", "escoba"], **options: Any
) -> Scan[Captures | PilePoints]: ...
@overload
def scan(
    source: Photos, *, game: Literal["red7"], **options: Any
) -> Scan[Moves | Leaders | Groups]: ...
@overload
def scan(source: Photos, *, game: Literal["brisca"], **options: Any) -> Scan[DealPoints]: ...
@overload
def scan(source: Photos, *, game: Literal["buraco"], **options: Any) -> Scan[BuracoPoints]: ...
@overload
def scan(source: Photos, *, game: Literal["chinchon"], **options: Any) -> Scan[ChinchonValue]: ...
@overload
def scan(
    source: Photos, *, game: Literal["tute", "guinote"], **options: Any
) -> Scan[TutePoints]: ...
@overload
def scan(
    source: Photos,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: str | None = None,
    deck: DeckChoice = None,
    channels: Channels | None = None,
    weights: WeightsChoice = None,
    **inputs: Any,
) -> Scan: ...
def scan(
    source: Photos,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: str | None = None,
    deck: DeckChoice = None,
    channels: Channels | None = None,
    weights: WeightsChoice = None,
    **inputs: Any,
) -> Scan:
    """Name the cards in a photo and score them.

    `source` is a path, a file's bytes, an open file, an array or a Pillow image. A list of them is
    one pile over several photos. A `Reading`, such as a corrected one, is scored as it stands.

    Arrays are BGR, as OpenCV gives them, unless `channels` is ``"rgb"``. Red7's cards differ by
    colour alone, so they are unsure in an array until `channels` is given. `weights` is a folder
    that training wrote.

    `inputs` are those of `handscan.score`. One that holds cards also takes a photo (a `Path`,
    bytes, an array or a `Reading`), or a list of photos and typed cards. A `str` is never a path.

    Raises `PhotoError` for a photo that cannot be read and `Refusal` for bad options. Cards that
    make no hand of the game are no error: `Scan.problem` says why.
    """
    return Scanner(
        game=game,
        rules=rules,
        family=family,
        deck=deck,
        channels=channels,
        weights=weights,
        **inputs,
    ).scan(source)


def read(
    source: Source,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: str | None = None,
    deck: DeckChoice = None,
    channels: Channels | None = None,
    weights: WeightsChoice = None,
) -> Reading:
    """Name the cards in a photo without scoring them."""
    return Scanner(
        game=game, rules=rules, family=family, deck=deck, channels=channels, weights=weights
    ).read(source)


class Scanner:
    """The options of `scan`, checked and with their photos read once, for many main photos."""

    def __init__(
        self,
        *,
        game: str | None = None,
        rules: str | None = None,
        family: str | None = None,
        deck: DeckChoice = None,
        channels: Channels | None = None,
        weights: WeightsChoice = None,
        language: str | None = None,
        **inputs: Any,
    ) -> None:
        self.channels = channels_named(channels or "bgr")
        self._channels_given = channels is not None
        self._weights = None
        if weights is not None:
            from handscan.api.weights import open_weights

            self._weights = open_weights(Path(weights))
        self._game, self._rules, self._language = game, rules, language
        self._deck, self._family = choose_deck(deck, family)
        self.copies, self.adds_up = 1, False
        """Whether several photos show different cards, as those of melds do."""
        if game is not None or rules is not None:
            rule_set = choose_rules(game, rules, self._family)[1]
            self.copies, self.adds_up = rule_set.copies, rule_set.lays_melds
        self._inputs: Inputs | None = None
        if inputs:
            from handscan.api import other_photos

            self._inputs = other_photos.Inputs(inputs, self._other_photo)
        self.other_photos = tuple(self._inputs.photos if self._inputs else ())

    def read(self, source: Source) -> Reading:
        """What one photo shows, in pixels of the full upright image."""
        return self._read(Original.of(source, self.channels))[0]

    def of_array(self, reading: Reading) -> Reading:
        """The reading of an array, in doubt if its names hang on an order that was not given.

        Red and blue change places between BGR and RGB, and Red7 has cards of both.
        """
        if self._channels_given or reading.family != Family.RED7:
            return reading
        cards = tuple(
            replace(found, confidence=min(found.confidence, _EVEN_CHANCE))
            for found in reading.cards
        )
        return replace(reading, cards=cards).judged(
            min(reading.confidence, _EVEN_CHANCE),
            (Advice.GIVE_CHANNELS, *reading.advice),
            reading.judgement.complete if reading.judgement else None,
        )

    def count(self, video: Path) -> Reading:
        """Every card that a video shows, once."""
        from handscan.vision.load.video import VideoFile
        from handscan.vision.video.pile import PileCounter
        from handscan.vision.video.tones import reduced

        counter = PileCounter(self.recogniser(), self.copies)
        with enough_memory(), VideoFile(video) as frames:
            for frame, time, small in frames.with_each(reduced):
                counter.push(frame, time, small)
            return counter.finish() or counter.reading

    def recogniser(self) -> Recogniser:
        """What reads BGR pixels under these options, with the decks that are learnt by now."""
        decks = learnt_decks() if self._deck is None else [self._deck]
        return partial(
            recognise, family=self._family, decks=decks, copies=self.copies, weights=self._weights
        )

    def prepare(self) -> None:
        """Load the networks now, and not with the first photo."""
        weights = self._weights or shipped()
        _ = weights.finder, weights.reader, weights.face, weights.pinta

    def scan(self, source: Photos) -> Scan:
        result = self._unscored(source)
        reading, family = result.reading, self._family
        family = next(filter(None, (each.family for each in result.readings)), family)
        given = self._inputs.given if self._inputs else []
        faults = set(_CALLERS_FAULTS)
        if family or self._game or self._rules:
            choose = partial(find_rules, self._game, self._rules, given=given)
            game, rule_set = choose(family, held=len(reading.cards))
            if rule_set.lacking(given) and self._game and rule_set != choose(self._family)[1]:
                faults.remove(Cause.BAD_INPUT)  # the photo chose the rules that need more
            if self._inputs:
                self._inputs.check_typed(rule_set, family)
            result = replace(result, game=game.name, rules=rule_set.name)
        if source is not None and not reading.cards:
            nothing = N_("no card could be read") if reading.unread else N_("no cards were found")
            return replace(result, problem=nothing)
        cards = [found.card for found in reading.cards]
        guesses = [found.guesses for found in reading.cards]
        seen = Seen(result.groups, result.layout.photos if result.layout else (), guesses)
        try:
            scored = self._score(None if source is None else cards, family, seen)
        except Refusal as refusal:
            if refusal.cause in faults:
                raise
            if self._game or self._rules or given or not cards:
                return replace(result, problem=refusal.message)
            return replace(result, game=None, rules=None, problem=choose_a_game(len(cards)))
        if len(cards) == find_rules(scored.game, scored.rules)[1].most_cards:
            result = _counted_by_the_game(result)
        doubts = scored.value.doubts if result.readings else ()
        return replace(
            result,
            sure=all(each.sure for each in result.readings) and not doubts,
            game=scored.game,
            rules=scored.rules,
            score=scored,
            parts=scored.value.parts,
            doubts=doubts,
        )

    def score_typed(self, cards: CardsLike | None) -> Score:
        """The value of typed cards beside the inputs' photos. Raises `Refusal`, as `score` does."""
        return self._score(cards, next((photo.reading.family for photo in self.other_photos), None))

    def _read(self, original: Original) -> tuple[Reading, tuple[int, int]]:
        """The reading, and the size of the upright image."""
        if isinstance(original.source, Path) and is_video(original.source):
            message = N_("this is a video; read it with handscan.watch")
            raise PhotoError(PhotoCause.NOT_AN_IMAGE, message)
        with enough_memory():
            photo = original.load(coarse=True)
            reading = self.recogniser()(photo)
        return self.of_array(reading) if original.is_array else reading, photo.size

    def _unscored(self, source: Photos) -> Scan:
        # None is also what a camera gives when it fails, and then it must not pass for no hand.
        has_hand = source is not None or not (self._inputs and self._inputs.need_no_hand)
        reading = source if isinstance(source, Reading) else Reading(None)
        result: Scan = Scan(reading, False, None, None, None, None, has_hand=has_hand)
        result = replace(
            result, other_photos=self.other_photos, original=Original(None, self.channels)
        )
        if isinstance(source, list | tuple):
            from handscan.api.other_photos import over_photos

            result = over_photos(result, source, self._other_photo, self.adds_up)
        elif source is not None and not isinstance(source, Reading):
            original = Original.of(source, self.channels)  # type: ignore[arg-type]
            reading, size = self._read(original)
            result = replace(result, reading=reading, size=size, original=original)
        return replace(result, sure=all(each.sure for each in result.readings))

    def _score(
        self, cards: CardsLike | None, family: Family | None, seen: Seen | None = None
    ) -> Score:
        inputs = self._inputs
        valued = value_cards(
            cards,
            game=self._game,
            rules=self._rules,
            family=family,
            inputs=inputs.as_cards(family, self.adds_up, self._language) if inputs else None,
            language=self._language,
            seen=seen,
        )
        return Score(*valued)

    def _other_photo(self, name: str, index: int, source: Any) -> OtherPhoto:
        path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        original = Original(None, self.channels)
        try:
            if isinstance(source, Reading):
                reading = source
            elif path is not None and is_video(Path(path)):
                reading = self.count(Path(path))
            else:
                original = Original.of(source, self.channels)
                reading = self._read(original)[0]
        except PhotoError as error:
            message = N_("{path}: {cause}", path=path or name, cause=error.message)
            raise PhotoError(error.cause, message) from None
        return OtherPhoto(name, index, path, reading, original)


def _counted_by_the_game(scan: Scan) -> Scan:
    """A full hand lacks no card. That counts once it is corrected: a fitted confidence stands."""
    if scan.layout:
        from handscan.api.other_photos import with_no_card_missing

        return with_no_card_missing(scan)
    return replace(scan, reading=scan.reading.confirmed()) if scan.reading.corrected else scan
