"""Writes a strategy in the form that `handscan.scoring.games.truco.strategy` reads."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from handscan.scoring.games.truco.rules import RULE_SETS, BrazilianRules
from handscan.scoring.games.truco.strategy import FORMAT, PARTS, UNKNOWN
from handscan.scoring.games.truco.tantos import CHAINS, KINDS
from training.truco import hands
from training.truco.tantos import Policy
from training.truco.tricks import Array

Codes = tuple[Array, Array]
"""A table of tricks: its keys in order, and the byte of each."""

_TANTOS_PARTS = 50
_NOISE = 0.07  # a share of a sampled strategy under this is taken for none


def whole_parts(shares: Array, parts: int) -> Array:
    """Shares along the first axis, as whole numbers that add up to `parts`."""
    reached = np.rint(shares.cumsum(0) / shares.sum(0) * parts)
    whole: Array = np.diff(reached, axis=0, prepend=0).astype(np.uint8)
    return whole


def encoded(keys: Array, weights: Array) -> Codes:
    shares = weights / weights.sum(1, keepdims=True)
    first, second, _third = whole_parts(np.where(shares < _NOISE, 0, shares).T, PARTS)
    return keys, first * (PARTS + 1) + second


def decoded(codes: Array) -> Array:
    first, second = np.divmod(codes.astype(int), PARTS + 1)
    shares: Array = np.stack([first, second, PARTS - first - second], 1) / PARTS
    return shares


def rounded(policy: Policy) -> Policy:
    return {chain: whole_parts(shares, _TANTOS_PARTS) for chain, shares in policy.items()}


def write(
    path: Path,
    tables: Mapping[tuple[str, int, object], Codes],
    classes: Mapping[str, Array],
    chances: Mapping[str, Array],
    tantos: Mapping[str, Policy],
) -> None:
    """`tables` are by ladder, players and class, and `tantos`, by name, are `rounded`."""
    spanish = [name for name, rules in RULE_SETS.items() if not isinstance(rules, BrazilianRules)]
    index = {
        "format": FORMAT,
        "classes": {name: labels[1:, 1:].tolist() for name, labels in classes.items()},
        "chances": {ladder: each.round(4).tolist() for ladder, each in chances.items()},
        "kinds": hands.below(hands.counts(hands.SOLVED)["envido"])[list(KINDS)].round(5).tolist(),
        "below": {
            name: {what: hands.below(n).round(5).tolist() for what, n in hands.counts(name).items()}
            for name in spanish
        },
    }
    parts = {"index.json": json.dumps(index, separators=(",", ":")).encode()}
    for players in sorted({players for _ladder, players, _score in tables}):
        own = {name: table for name, table in tables.items() if name[1] == players}
        every = np.unique(np.concatenate([keys for keys, _codes in own.values()]))
        parts[f"keys-{players}"] = np.diff(every, prepend=0).astype("<u4").tobytes()
        for name, (keys, codes) in own.items():
            spread = np.full(len(every), UNKNOWN, np.uint8)
            spread[np.searchsorted(every, keys)] = codes
            parts["-".join(map(str, name))] = spread.tobytes()
    size = len(chances["spanish"])
    for kind, policy in tantos.items():
        weights = np.concatenate([policy[chain] for chain in CHAINS]).reshape(-1, size, size)
        for need in range(1, size):
            parts[f"{kind}-{need}"] = weights[:, need, 1:].T.tobytes()

    unfinished = path.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w") as packed:
        for part, data in parts.items():  # without dates, so that equal runs give equal files
            packed.writestr(zipfile.ZipInfo(part), data, zipfile.ZIP_DEFLATED, 9)
    unfinished.replace(path)
