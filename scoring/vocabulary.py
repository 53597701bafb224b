"""The words and signs that people use for ranks and suits, in lower case without accents."""

from __future__ import annotations

from handscan.scoring.cards import FRENCH_LETTERS, RANKS, SUITS, Family

JOKER_WORDS = ("jk", "joker", "comodin", "coringa", "curinga")
LINK_WORDS = ("de", "of")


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
