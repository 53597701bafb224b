"""The viewer's state, and everything that the player can do to it. Draws nothing."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from PyQt5.QtCore import QObject, pyqtSignal

from handscan.api.piles import Picture, Pile, Shot, chosen, joined, shot_of
from handscan.api.scan import Scanner, read
from handscan.api.watch import tracker_for
from handscan.datasets.learnt import list_decks
from handscan.present.language import Catalogue, current_language, translate
from handscan.present.scans import running_count
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Refusal
from handscan.scoring.options import PILES
from handscan.scoring.registry import GAMES, find_rules, rules_for_cards
from handscan.scoring.rule_sets import Prompt
from handscan.scoring.valuation import choose_a_game
from handscan.ui.camera import Feed
from handscan.ui.dealer import deal_tableau
from handscan.ui.settings import Settings
from handscan.ui.tableau import HAND, Slot, Spot, Tableau
from handscan.ui.wording import family_name
from handscan.ui.worker import Worker
from handscan.vision.load.photo import Source, load_photo, read_file
from handscan.vision.load.video_kinds import VIDEO_SUFFIXES
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading

_ = Catalogue("viewer")
T = TypeVar("T")

UNDO_STEPS = 20
_RELEASE_SECONDS = 3.0


class Session(QObject):
    changed = pyqtSignal()
    noticed = pyqtSignal(str, bool)
    """A message for the player, and whether it is an error. Empty text takes the last one down."""
    frame_shown = pyqtSignal(object)

    def __init__(self, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.worker = Worker(self)
        try:
            self.tableau = Tableau(*find_rules(settings.game, settings.rules or None))
        except Refusal:
            self.tableau = Tableau(*find_rules(family=Family.SPANISH))
        self.feed: Feed | None = None
        self.counting = False
        """Whether a video is taken as one pile that is dealt, and not as the cards in view."""
        self._counted: WeakSet[Picture] = WeakSet()
        self._shown: Picture | None = None
        self._history: deque[Tableau] = deque(maxlen=UNDO_STEPS)
        self._being_read: set[Picture] = set()
        self._latest_request = object()
        self._old_feeds: list[Feed] = []
        self._before_feed = self.tableau
        self._kept: Pile = ()
        """The earlier shots, to which the feed adds its own."""
        self._settle_deck()

    @property
    def shown(self) -> Picture | None:
        """The picture on show: the one last asked for, if it is still there, or else the first."""
        if self.tableau.find(self._shown):
            return self._shown
        return next((shot.picture for _p, _n, shot in self.tableau.shots() if shot.picture), None)

    @property
    def is_reading(self) -> bool:
        return any(picture in self._being_read for picture in self.tableau.unread_pictures())

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def shows_a_count(self) -> bool:
        """Whether the picture on show is one frame of a film, whose cards are the whole pile's."""
        return self.shown in self._counted

    @property
    def holds_a_pile(self) -> bool:
        """Whether the main cards are such that a further picture may well show more of them."""
        tableau, rules = self.tableau, self.tableau.rule_set
        held = 0 if tableau.dealt else len(tableau.spots(HAND, listed=True))
        always = self.counting or rules.scores_pile or rules.lays_melds
        return held > 0 and (always or (rules.takes(PILES.name) and held > rules.hand_size))

    def show(self, picture: Picture) -> None:
        self._shown = picture
        self.changed.emit()

    def change(self, tableau: Tableau) -> None:
        """Make a change that `undo` can take back."""
        self._history.append(self.tableau)
        self._set(tableau)

    def undo(self) -> None:
        self.stop_feed()
        if self._history:
            self._set(self._history.pop())

    def close(self) -> None:
        self.stop_feed()
        self.worker.close(finish_queue=True)  # a save may be waiting
        for feed in self._old_feeds:
            feed.join(_RELEASE_SECONDS)

    # Where pictures come from

    def deal(self) -> None:
        """Deal a hand as a picture, which waits to be read."""
        game, rule_set = self.tableau.game, self.tableau.rule_set
        family, deck = self.settings.family or None, self.settings.deck or None

        job = partial(deal_tableau, game, rule_set, family, deck)

        def done(tableau: Tableau) -> None:
            if (self.tableau.game, self.tableau.rule_set) != (game, rule_set):
                self.deal()
            else:
                self.change(replace(tableau, options=self.tableau.without_advice().options))

        self._request(job, done, lambda reason: _("Cannot deal: {reason}", reason=reason))

    def open(self, path: Path, *, adding: bool = False) -> None:
        """Take a photo or a video file as the hand; or, if `adding`, as more of it."""
        if path.suffix.lower() in VIDEO_SUFFIXES:
            self.watch(path, adding=adding)
        else:
            self.take(path, path.name, adding=adding)

    def take(self, source: Source, name: str, *, adding: bool = False) -> None:
        """Take a photo as `open` does, and read it."""

        def done(picture: Picture) -> None:
            kept = self.tableau.zone(HAND) if adding else ()
            self.change(self._for_a_new_hand().with_zone(HAND, (*kept, Shot(picture))))
            self._shown = picture
            self.read()

        self._request(partial(_load, source, name), done, partial(_cannot_open, name))

    def add_photo(self, slot: Slot, path: Path) -> None:
        """Add a photo to a zone, which may span several, and read it."""

        def done(picture: Picture) -> None:
            if slot not in self.tableau.slots():
                return
            self.stop_feed()
            kept = () if self.tableau.holds_one_card(slot) else self.tableau.zone(slot)
            self._shown = picture
            self.change(self.tableau.with_zone(slot, (*kept, Shot(picture))))
            self.read()

        self.worker.run(
            partial(_load, path, path.name),
            done,
            lambda reason: self.noticed.emit(_cannot_open(path.name, reason), True),
        )

    def watch(self, source: int | Path, *, adding: bool = False) -> None:
        """Read a camera or a video file live."""
        self._begin_request()
        self._watch(source, self.tableau.zone(HAND) if adding else ())

    def _watch_again(self, feed: Feed) -> None:
        self._begin_request()
        self._watch(feed.source, self._kept)

    def _watch(self, source: int | Path, kept: Pile) -> None:
        options, counting, self._kept = self._reading_options(), self.counting, kept
        feed = self.feed = Feed(source, lambda: tracker_for(Scanner(**options), counting), counting)
        self._before_feed = self.tableau
        feed.frame_shown.connect(partial(self._on_frame, feed))
        feed.voted.connect(partial(self._on_vote, feed))
        feed.ended.connect(partial(self._on_end, feed))
        self._set(self._for_a_new_hand().with_zone(HAND, kept))
        feed.start()

    def toggle_counting(self) -> None:
        """Count the cards that a video shows from now on, or go back to those in view."""
        self.counting = not self.counting
        if self.feed:
            self._watch_again(self.feed)
        elif self.counting:
            text = _("Press Camera or open a video, and show the cards one at a time.")
            self.noticed.emit(text, False)
        self.changed.emit()

    def count(self) -> str:
        """How many cards the hand has, in words."""
        return running_count(
            joined(self.tableau.zone(HAND), adding=self.tableau.rule_set.lays_melds)
        )

    def stop_feed(self) -> None:
        """Hold the last vote and its frame, to be corrected and saved like any photo."""
        feed, self.feed = self.feed, None
        if feed is None:
            return
        feed.stop()
        self._old_feeds.append(feed)
        before, now = self._before_feed, self.tableau
        if now.zone(HAND):
            self._history.append(before)
            self.changed.emit()
        else:
            self._set(before if before.dealt else now.with_zone(HAND, before.zone(HAND)))

    # Reading and correcting

    def read(self) -> None:
        """Read every picture that is not yet read."""
        for picture in self.tableau.unread_pictures():
            if picture not in self._being_read:
                self._being_read.add(picture)
                self.worker.run(
                    partial(self._reader(), picture.photo),
                    partial(self._on_reading, picture),
                    partial(self._on_failed_reading, picture),
                )
        self.changed.emit()

    def read_again(self, *, keep_corrections: bool) -> None:
        tableau = self.tableau
        for slot, number, shot in tableau.shots():
            kept = (keep_corrections and shot.corrected) or shot.picture in self._counted
            if shot.picture and shot.marks is not None and not kept:
                tableau = tableau.with_shot(slot, number, Shot(shot.picture))
        if tableau is not self.tableau:
            self.change(tableau)
        self.read()

    def correct(self, spot: Spot, cards: Sequence[Card]) -> None:
        """Name a card, or with no `cards` remove it."""
        self.stop_feed()
        for now in self.tableau.spots(spot.slot):  # a live outline has moved since it was shown
            if (now.shot, now.position, now.card) == (spot.shot, spot.position, spot.card):
                self.change(self.tableau.corrected(now, cards[0] if cards else None))

    def vouch(self) -> None:
        """Take the player's word that no card is missing."""
        self.stop_feed()
        self.change(self.tableau.vouched_for())

    def remove_zone(self, slot: Slot) -> None:
        self.stop_feed()
        self.change(self.tableau.without_zone(slot))

    def add_cards(
        self, slot: Slot, cards: Sequence[Card], at: tuple[float, float] | None = None
    ) -> None:
        """Add cards to a zone; `at` is where one lies in the picture on show."""
        self.stop_feed()
        tableau = self.tableau
        found = tableau.find(self.shown)
        marks = chosen(cards, found[2].outline_at(*at) if at and found else ())
        if tableau.holds_one_card(slot) and tableau.spots(slot):
            tableau = tableau.with_zone(slot, ())
        self.change(tableau.with_cards(slot, marks, self.shown))

    def regroup(self, melds: Iterable[Sequence[Spot]], added: Sequence[Card] = ()) -> None:
        """Take the player's word for the melds. The `added` cards go to the last of them."""
        self.stop_feed()
        tableau, groups = self.tableau, [list(meld) for meld in melds]
        if added:
            before = {(spot.shot, spot.position) for spot in tableau.spots(HAND)}
            tableau = tableau.with_cards(HAND, chosen(added), self.shown)
            spots = tableau.spots(HAND)
            groups[-1] += [spot for spot in spots if (spot.shot, spot.position) not in before]
        self.change(tableau.regrouped(groups))

    def prompt(self, prompt: Prompt) -> None:
        """Ask for advice on a call, or take the question back."""
        self.stop_feed()
        tableau = self.tableau
        asked = tableau.is_prompted(prompt)
        self.change(tableau.without_advice() if asked else tableau.prompted(prompt))

    # Choosing the game and the deck

    def choose_rules(self, game: str, rules: str | None = None) -> None:
        old = self.tableau
        held = None if old.dealt else old.family
        offered = GAMES[game].rule_sets_in(current_language())
        usual = next((each for each in offered if held in each.families), offered[0])
        new = Tableau(*find_rules(game, rules or usual.name))
        family = old.family or self.settings.family or old.rule_set.families[0]
        same_cards = new.game is old.game and family in new.rule_set.families
        if same_cards:
            new = replace(old, rule_set=new.rule_set)
        elif not old.dealt:
            new = new.with_zone(HAND, old.zone(HAND))
        self.change(new)
        lacking = any(not new.zone(slot) for slot in new.slots() if new.holds_one_card(slot))
        if old.dealt and (not same_cards or lacking):
            self.deal()
        elif self.feed:
            self._watch_again(self.feed)
        elif new.rule_set.copies != old.rule_set.copies and old.spots():
            self.read_again(keep_corrections=True)

    def choose_deck(self, family: Family | None, deck: str = "") -> None:
        """Read and deal with one family, or one learnt deck; None finds it from each photo."""
        self.settings.family, self.settings.deck = family or "", deck
        dealt = self.tableau.dealt
        if family:
            self.change(self._fitted_to(family))
        if dealt:
            self.deal()
        elif self.feed:
            self._watch_again(self.feed)
        else:
            self.read_again(keep_corrections=True)

    def deck_learnt(self, name: str) -> None:
        self._settle_deck()
        if self.tableau.spots() and not self.tableau.dealt:
            self.read_again(keep_corrections=True)
        self.noticed.emit(_("The deck {name} is saved, and is read from now on.", name=name), False)

    def _set(self, tableau: Tableau) -> None:
        self.tableau = tableau
        self.settings.game, self.settings.rules = tableau.game.name, tableau.rule_set.name
        if self.settings.family not in tableau.rule_set.families:
            self.settings.family = self.settings.deck = ""
        self.changed.emit()

    def _settle_deck(self) -> None:
        """Forget a remembered deck that is gone, or does not suit the game."""
        settings = self.settings
        known = {(deck.family, deck.name) for deck in list_decks()}
        if settings.deck and (settings.family, settings.deck) not in known:
            settings.family = settings.deck = ""
        self._set(self.tableau)

    def _for_a_new_hand(self) -> Tableau:
        """The tableau without the last hand's calls, or what the dealer turned up beside it."""
        tableau = self.tableau.without_advice()
        return replace(tableau, zones={}, dealt=False) if tableau.dealt else tableau

    def _fitted_to(self, family: Family) -> Tableau:
        """The tableau under rules that are played with this family."""
        old = self.tableau
        held = len(old.spots(HAND, listed=True)) or old.rule_set.hand_size
        game, rules = rules_for_cards(old.game, old.rule_set, family, held)
        if rules is old.rule_set:
            return old
        if game is not old.game and held > (rules.most_cards or held):
            game, rules = find_rules("none")
            notice = translate(choose_a_game(held))
        else:
            name = game.heading(rules) if game is old.game else game.called(rules)
            notice = _("{cards}: the game is now {game}.", cards=family_name(family), game=name)
        self.noticed.emit(notice, False)
        return Tableau(game, rules).with_zone(HAND, old.zone(HAND))

    def _reader(self) -> Callable[[Source], Reading]:
        return partial(read, **self._reading_options())

    def _reading_options(self) -> dict[str, Any]:
        return {
            "game": self.tableau.game.name,
            "rules": self.tableau.rule_set.name,
            "family": self.settings.family or None,
            "deck": self.settings.deck or None,
        }

    def _begin_request(self) -> object:
        self.stop_feed()
        self.noticed.emit("", False)
        self._latest_request = object()
        return self._latest_request

    def _request(
        self, job: Callable[[], T], done: Callable[[T], None], failure: Callable[[str], str]
    ) -> None:
        """Fetch a new hand, unless the player asks for another before it comes."""
        request = self._begin_request()

        def fetch() -> T | None:
            return job() if request is self._latest_request else None

        def deliver(result: T | None) -> None:
            if result is not None and request is self._latest_request:
                done(result)

        self.worker.run(fetch, deliver, lambda reason: self.noticed.emit(failure(reason), True))

    def _on_reading(self, picture: Picture, reading: Reading) -> None:
        self._being_read.discard(picture)
        found = self.tableau.find(picture)
        if found is None or found[2].marks is not None:
            return
        slot, number, _shot = found
        self.tableau = self.tableau.with_shot(slot, number, shot_of(reading, picture))
        follows = reading.family if slot == HAND and number == 0 else None
        fitted = self._fitted_to(follows) if follows else self.tableau
        if fitted.rule_set.copies > self.tableau.rule_set.copies and not reading.sure:
            self._set(fitted.with_shot(slot, number, Shot(picture)))  # a twin is now no fault
            self.read()
        else:
            self._set(fitted)

    def _on_failed_reading(self, picture: Picture, reason: str) -> None:
        self._being_read.discard(picture)
        self.noticed.emit(_("Cannot read {name}: {reason}", name=picture.name, reason=reason), True)
        self.changed.emit()

    def _on_frame(self, feed: Feed, frame: Pixels) -> None:
        if feed is self.feed:
            self.frame_shown.emit(frame)

    def _on_vote(self, feed: Feed, reading: Reading, frame: Pixels) -> None:
        if feed is not self.feed:
            return
        name = feed.source.stem if isinstance(feed.source, Path) else "camera"
        self._shown = Picture(load_photo(frame), f"{name}.png")
        if feed.counting:
            self._counted.add(self._shown)
        self.tableau = self.tableau.with_zone(HAND, (*self._kept, shot_of(reading, self._shown)))
        self._set(
            self._fitted_to(reading.family) if reading.sure and reading.family else self.tableau
        )

    def _on_end(self, feed: Feed, problem: str) -> None:
        if feed is self.feed:
            self.stop_feed()
            if problem:
                self.noticed.emit(problem, True)
            elif feed.counting:
                self.noticed.emit(_("Counted: {count}", count=self.count()), False)


def _load(source: Source, name: str) -> Picture:
    if isinstance(source, Path):
        source = read_file(source)
    return Picture(load_photo(source), name, source if isinstance(source, bytes) else None)


def _cannot_open(name: str, reason: str) -> str:
    return _("Cannot open {name}: {reason}", name=name, reason=reason)
