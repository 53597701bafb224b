"""The words and signs that people use for ranks and suits, in lower case without accents."""

from __future__ import annotations

from handscan.scoring.cards import FRENCH_LETTERS, RANKS, SUITS, Family

JOKER_WORDS = ("jk", "joker", "comodin", "coringa", "curinga", "jolly")
LINK_WORDS = ("de", "of", "di")
AND_WORDS = ("y", "e", "and", "&")
ARTICLES = ("el", "la", "los", "las", "un", "una", "the", "a", "an", "o", "os", "um", "uma", "il")
NICKNAMES = {
    "siete bravo": "7e",
    "sete bravo": "7e",
    "siete bello": "7o",
    "sete belo": "7o",
    "settebello": "7o",
    "sette bello": "7o",
    "espadao": "1e",
    "bastiao": "1b",
}
"""Of Spanish cards."""


def _meanings(words: dict[str, str]) -> dict[str, str]:
    return {word: suit for suit, spellings in words.items() for word in spellings.split()}


def _ranks(words: dict[int, str]) -> dict[str, int]:
    return {word: rank for rank, spellings in words.items() for word in spellings.split()}


_FRENCH_SIGNS = _meanings({"s": "♠ ♤", "h": "♥ ♡", "d": "♦ ♢", "c": "♣ ♧"})

SHORT_RANKS = {
    Family.SPANISH: {str(rank): rank for rank in RANKS[Family.SPANISH]},
    Family.FRENCH: {str(rank): rank for rank in range(1, 11)}
    | {letter.lower(): rank for rank, letter in FRENCH_LETTERS.items()}
    | {"t": 10},
    Family.RED7: {str(rank): rank for rank in RANKS[Family.RED7]},
}

SHORT_SUITS = {family: {suit: suit for suit in SUITS[family]} for family in Family}
SHORT_SUITS[Family.FRENCH] |= _FRENCH_SIGNS

LONG_RANKS = {
    Family.SPANISH: SHORT_RANKS[Family.SPANISH]
    | _ranks({1: "as ancho", 2: "dos", 3: "tres", 4: "cuatro", 5: "cinco", 6: "seis"})
    | _ranks({7: "siete", 8: "ocho", 9: "nueve", 10: "sota", 11: "caballo", 12: "rey"}),
    Family.FRENCH: SHORT_RANKS[Family.FRENCH]
    | _ranks({1: "as ace", 11: "valete jota jack", 12: "dama reina queen", 13: "rei rey king"}),
    Family.RED7: SHORT_RANKS[Family.RED7],
}

LONG_SUITS = {
    Family.SPANISH: _meanings(
        {
            "o": "oro oros ouro ouros",
            "c": "copa copas",
            "e": "espada espadas",
            "b": "basto bastos pau paus",
        }
    ),
    Family.FRENCH: _FRENCH_SIGNS
    | _meanings(
        {
            "s": "spade spades espada espadas pica picas",
            "h": "heart hearts copa copas corazon corazones",
            "d": "diamond diamonds ouro ouros diamante diamantes",
            "c": "club clubs pau paus trebol treboles",
        }
    ),
    Family.RED7: _meanings(
        {
            "r": "red reds rojo rojos vermelho vermelhos",
            "o": "orange oranges naranja naranjas laranja laranjas",
            "y": "yellow yellows amarillo amarillos amarelo amarelos",
            "g": "green greens verde verdes",
            "b": "blue blues azul azules azuis",
            "i": "indigo indigos anil aniles anis",
            "v": "violet violets violeta violetas roxo roxos purple purples",
        }
    ),
}

# The words above tell decks apart. Those below are also understood, but never outvote them:
# "rei de espadas" is French unless the Spanish deck is in use.

_NUMBERS = _ranks(
    {1: "one uno un una um uma", 2: "two dos dois duas", 3: "three tres", 4: "four cuatro quatro"}
    | {5: "five cinco", 6: "six seis", 7: "seven siete sete", 8: "eight ocho oito"}
    | {9: "nine nueve nove", 10: "ten diez dez", 11: "eleven once onze", 12: "twelve doce doze"}
) | _ranks({2: "due", 3: "tre", 4: "quattro", 5: "cinque", 6: "sei", 7: "sette", 8: "otto"})

SPOKEN_RANKS = {
    family: {word: rank for word, rank in _NUMBERS.items() if str(rank) in SHORT_RANKS[family]}
    | LONG_RANKS[family]
    for family in Family
}
SPOKEN_RANKS[Family.SPANISH] |= _ranks({1: "ace", 10: "knave", 11: "knight cavalo", 12: "king rei"})
SPOKEN_RANKS[Family.SPANISH] |= _ranks({1: "asso", 10: "fante donna", 11: "cavallo", 12: "re"})
SPOKEN_RANKS[Family.FRENCH] |= _ranks(
    {1: "asso", 10: "dieci", 11: "fante", 12: "donna regina", 13: "re"}
)

SPOKEN_SUITS = {
    Family.SPANISH: LONG_SUITS[Family.SPANISH]
    | _meanings({"o": "coin coins", "c": "cup cups", "e": "sword swords", "b": "baton batons"})
    | _meanings({"o": "denari denaro danari ori", "c": "coppe coppa", "e": "spade spada"})
    | _meanings({"b": "bastoni bastone mazze"}),
    Family.FRENCH: LONG_SUITS[Family.FRENCH]
    | _meanings({"s": "picche", "h": "cuori", "d": "quadri", "c": "fiori"}),
    Family.RED7: LONG_SUITS[Family.RED7]
    | _meanings({"r": "roja rojas vermelha vermelhas", "y": "amarilla amarillas amarela amarelas"})
    | _meanings({"o": "anaranjado anaranjada", "v": "roxa roxas morado morada"}),
}
