"""Cards as people type them: ``7e``, ``E7``, ``sota de oros``, ``Q♦``, ``red 7``.

Text is first cut into spellings, each with its reading in every deck that has one. Choosing the
deck is a second step, so that one deck can be chosen for a hand and a table together.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from handscan.scoring.card_names import full_name
from handscan.scoring.cards import FAMILIES, Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages, listed
from handscan.scoring.spelling import Spelling, examples, fold, spell_text, spelling_of, suit_letter

N_ = Messages("rules")

MAX_CHARACTERS = 10_000
DECK_NAMES = {family: kind.name for family, kind in FAMILIES.items()}
_NAMED_READINGS = 10

CardsLike = str | Card | Iterable[Card | str]
"""Cards as a caller may give them: typed text, cards, or a mixture."""


def parse_cards(
    text: str, family: Family | str | None = None, *, language: str | None = None
) -> tuple[Card, ...]:
    """Read typed cards. Without `family`, exactly one deck must read them all.

    With the `language` of the person who typed them, a ``c`` that may mean copas is refused.

    >>> [str(card) for card in parse_cards("E7, sota de oros")]
    ['7e', '10o']

    Raises:
        Refusal: unknown-card, wrong-deck or ambiguous-card.
    """
    named = None if family is None else family_named(family)
    spellings = spell(text, named)
    if not spellings:
        return ()
    deck = named or only_family(spellings)
    cards = in_family(spellings, deck)
    if doubtful := maybe_copas(spellings, deck, language):
        raise clubs_or_copas(doubtful)
    return cards


def maybe_copas(
    spellings: Sequence[Spelling], family: Family, language: str | None
) -> list[Spelling]:
    """The French cards typed with a ``c`` that may stand for copas, which are hearts.

    In Spanish and Portuguese it may, unless an ``s``, ``h`` or ``d`` shows that codes are meant.
    """
    if family != Family.FRENCH or not (language or "").lower().startswith(("es", "pt")):
        return []
    letters = [(one, suit_letter(one)) for one in spellings]
    if any(letter in ("s", "h", "d") for _one, letter in letters):
        return []
    return [one for one, letter in letters if letter == "c"]


def clubs_or_copas(doubtful: Sequence[Spelling]) -> Refusal:
    shown = doubtful[:_NAMED_READINGS]
    clubs = in_family(shown, Family.FRENCH)
    hearts = tuple(Card(card.family, card.rank, "h") for card in clubs)
    message = N_(
        "{text} may be clubs, {clubs}, or hearts, {hearts}. Write the suit in full: "
        "{one_club}, or {one_heart}.",
        text=quoted(" ".join(one.text for one in shown)),
        clubs=clubs,
        hearts=hearts,
        one_club=full_name(clubs[0]),
        one_heart=full_name(hearts[0]),
    )
    return Refusal(Cause.AMBIGUOUS_CARD, message)


def family_named(name: object) -> Family:
    try:
        return Family(fold(name) if isinstance(name, str) else "")
    except ValueError:
        message = N_(
            "There is no deck {name}; choose from {choices}.",
            name=quoted(name),
            choices=listed(Family),
        )
        raise Refusal(Cause.BAD_INPUT, message) from None


def spell(cards: object, family: Family | None = None) -> list[Spelling]:
    """Cut text, or a collection of cards and texts, into one spelling for each card.

    `family` is the deck in use, if one is known, and chooses only the examples of a refusal.
    """
    spellings: list[Spelling] = []
    characters = 0
    for item in one_or_many(cards):
        characters += max(len(item), 1) if isinstance(item, str) else 1
        if characters > MAX_CHARACTERS:
            message = N_("Typed cards may have up to {limit} characters.", limit=MAX_CHARACTERS)
            raise Refusal(Cause.BAD_INPUT, message)
        if isinstance(item, Card):
            spellings.append(spelling_of(item))
        elif isinstance(item, str):
            spellings += spell_text(item, family)
        else:
            message = N_("Cards are given as text, and {value} is not.", value=quoted(item))
            raise Refusal(Cause.BAD_INPUT, message)
    return spellings


def one_or_many(value: object) -> Iterable[object]:
    """The items of a collection. Text and any other single value are one item."""
    if isinstance(value, (tuple, list)):  # the usual case, and much the quickest test
        return value
    if isinstance(value, (str, bytes, Mapping)) or not isinstance(value, Iterable):
        return (value,)
    return value


def only_family(spellings: Sequence[Spelling]) -> Family:
    """The one deck that reads every card. Never a guess."""
    if not spellings:
        raise Refusal(Cause.CARD_COUNT, N_("No cards were given."))
    families = [deck for deck in Family if all(deck in one.readings for one in spellings)]
    families = [f for f in families if all(one.points_to(f) for one in spellings)] or families
    if len(families) == 1:
        return families[0]
    shown = spellings[:_NAMED_READINGS]
    if families:
        readings = (
            N_("{cards} in {deck}", cards=in_family(shown, family), deck=DECK_NAMES[family])
            for family in families
        )
        message = N_(
            "{text} fits several decks: {readings}. Name the game or the deck.",
            text=quoted(" ".join(one.text for one in shown)),
            readings=listed(readings, "; "),
        )
        raise Refusal(Cause.AMBIGUOUS_CARD, message)
    # The deck that reads most cards is the likely one, so name a card that it cannot read.
    likely = max(Family, key=lambda family: sum(family in one.readings for one in spellings))
    stranger = next(one for one in spellings if likely not in one.readings)
    message = N_(
        "No single deck has all these cards: {text} is not in {deck}, as others are.",
        text=quoted(stranger.text),
        deck=DECK_NAMES[likely],
    )
    raise Refusal(Cause.WRONG_DECK, message)


def in_family(spellings: Iterable[Spelling], family: Family) -> tuple[Card, ...]:
    """Each spelling as that deck reads it."""
    cards = []
    for text, readings, _loosely in spellings:
        if family not in readings:
            message = N_(
                "{text} is a card of {other}, but {deck} is in use.",
                text=quoted(text),
                other=DECK_NAMES[next(iter(readings))],
                deck=DECK_NAMES[family],
            )
            raise Refusal(Cause.WRONG_DECK, listed((message, examples(family)), " "))
        cards.append(readings[family])
    return tuple(cards)
