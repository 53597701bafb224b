"""The steps of a plan. Each is kept in the run's folder, and is not made twice."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np

from handscan.scoring.games.truco.rules import RULE_SETS, BrazilianRules, Rules
from handscan.scoring.games.truco.strategy import ANY_SCORE, ladder_of
from handscan.scoring.games.truco.tantos import CHAINS
from training.truco import packing, scores, tantos
from training.truco.hands import deck_of
from training.truco.packing import Codes
from training.truco.plan import RESPONSE, STRATEGY, Plan, Tables
from training.truco.tricks import FIXED, REGRETS, SUMS, VISITS, Array, Table

_INHERITED = 0.25  # the weight of the table that a class starts from, against its own deals
_ROUGH_PASSES = 0.25  # of the passes, for the chances from which the classes are drawn
# The visits from which a key is trusted: in the table of any score, in a class, in the response.
_KNOWN, _KNOWN_IN_CLASS, _KNOWN_TO_RESPONSE = 8, 40, 150


class OtherPlanError(ValueError):
    """The folder holds the steps of another plan."""


class Run:
    def __init__(self, plan: Plan, folder: Path, tell: Callable[[str], object]) -> None:
        self._plan, self._folder, self._tell = plan, folder, tell
        folder.mkdir(parents=True, exist_ok=True)
        stated, kept = json.dumps(asdict(plan)), folder / "plan.json"
        if not kept.exists():
            kept.write_text(stated, encoding="utf-8")
        if kept.read_text(encoding="utf-8") != stated:
            raise OtherPlanError(f"{folder} holds a run of another plan; choose another folder")

    def finish(self) -> None:
        """Write the strategy, and then the best response to its first tables."""
        tables: dict[tuple[str, int, object], Codes] = {}
        classes: dict[str, Array] = {}
        rough: dict[str, Array] = {}
        for wanted in self._plan.tables:
            rules = RULE_SETS[wanted.rules]
            ladder, players = ladder_of(rules), wanted.players
            name = f"{ladder}-{players}"
            base = self._step(f"{name}-{ANY_SCORE}", partial(self._any_score, wanted))
            tables[ladder, players, ANY_SCORE] = _codes(base, _KNOWN)
            if ladder not in rough:
                making = partial(self._chances, rules, base["endings"], _ROUGH_PASSES)
                rough[ladder] = self._step(f"{ladder}-chances", making)["chances"]
            labels, payoffs = scores.classes(rules, rough[ladder], base["endings"], wanted.classes)
            classes[name], endings = labels, []
            for number, each in enumerate(payoffs):
                step = self._step(f"{name}-{number}", partial(self._class, wanted, base, each))
                tables[ladder, players, number] = _codes(step, _KNOWN_IN_CLASS)
                endings.append(step["endings"])
            if wanted is self._plan.tables[0]:
                making = partial(self._chances, rules, np.array(endings)[labels], 1)
                solved, first_payoffs = self._step("final-chances", making), payoffs
                rough[ladder] = solved["chances"]

        step = self._step("tantos", partial(self._tantos, solved["settled"]))
        policy = packing.rounded({chain: step[str(n)] for n, chain in enumerate(CHAINS)})
        reckless = packing.rounded(tantos.against_reckless(solved["settled"]))
        both = {"tantos": policy, "reckless": reckless}
        packing.write(self._folder / STRATEGY, tables, classes, rough, both)

        wanted = self._plan.tables[0]
        first = ladder_of(RULE_SETS[wanted.rules]), wanted.players
        for number, each in enumerate(first_payoffs):
            rival = _overlaid(tables[*first, ANY_SCORE], tables[*first, number])
            step = self._step(f"response-{number}", partial(self._response, wanted, rival, each))
            tables[*first, number] = _overlaid(rival, (step["keys"], step["codes"]))
        shares = {chain: (p / p.sum(0)).astype(np.float32) for chain, p in policy.items()}
        answer = packing.rounded(tantos.respond(shares, solved["settled"]))
        packing.write(self._folder / RESPONSE, tables, classes, rough, both | {"tantos": answer})

    def _step(self, name: str, make: Callable[[], dict[str, Array]]) -> dict[str, Array]:
        path = self._folder / f"{name}.npz"
        if not path.exists():
            self._tell(name)
            with path.with_suffix(".part").open("wb") as file:
                np.savez(file, allow_pickle=False, **make())
            path.with_suffix(".part").replace(path)
        with np.load(path) as kept:
            return dict(kept)

    def _any_score(self, wanted: Tables) -> dict[str, Array]:
        payoffs = scores.point_payoffs(RULE_SETS[wanted.rules])
        return self._solved(Table.empty(), wanted, payoffs, wanted.deals)

    def _class(self, wanted: Tables, base: dict[str, Array], payoffs: Array) -> dict[str, Array]:
        rows = base["rows"] * (_INHERITED * wanted.class_deals / wanted.deals)
        rows[:, VISITS] = 0
        return self._solved(Table(base["keys"], rows), wanted, payoffs, wanted.class_deals)

    def _solved(self, table: Table, wanted: Tables, payoffs: Array, deals: int) -> dict[str, Array]:
        game = wanted.players, deck_of(RULE_SETS[wanted.rules]), payoffs
        table.learn(*game, deals, respond=False)
        keys, rows = table.contents()
        return {"keys": keys, "rows": rows, "endings": table.endings(*game, self._plan.trial_deals)}

    def _chances(self, rules: Rules, endings: Array, share: float) -> dict[str, Array]:
        if isinstance(rules, BrazilianRules):
            return {"chances": scores.match_chances(rules, endings, ())[0]}
        passes = max(1, round(share * self._plan.tantos_passes))
        chances, settled = tantos.equilibrium_chances(endings, passes)
        return {"chances": chances, "settled": settled}

    def _tantos(self, settled: Array) -> dict[str, Array]:
        policy = tantos.solve(settled, max(1, self._plan.tantos_passes // 2))
        return {str(number): policy[chain] for number, chain in enumerate(CHAINS)}

    def _response(self, wanted: Tables, rival: Codes, payoffs: Array) -> dict[str, Array]:
        rows = np.zeros((len(rival[0]), VISITS + 1))
        rows[:, FIXED:VISITS] = rows[:, REGRETS:SUMS] = packing.decoded(rival[1])
        table, deck = Table(rival[0], rows), deck_of(RULE_SETS[wanted.rules])
        table.learn(wanted.players, deck, payoffs, self._plan.response_deals, respond=True)
        keys, rows = table.contents()
        regrets = rows[:, REGRETS:SUMS]
        known = (rows[:, VISITS] >= _KNOWN_TO_RESPONSE) & (regrets.max(1) > 0)
        keys, codes = packing.encoded(keys[known], np.eye(3)[regrets[known].argmax(1)])
        return {"keys": keys, "codes": codes}


def _codes(step: dict[str, Array], visits: int) -> Codes:
    """The average strategy; where its own play seldom leads, the latest one."""
    keys, rows = step["keys"], step["rows"]
    latest = np.maximum(rows[:, REGRETS:SUMS], 0)
    weights = rows[:, SUMS:FIXED] + latest / (latest.sum(1, keepdims=True) + 1e-9)
    known = (rows[:, VISITS] >= visits) & (weights.sum(1) > 0)
    return packing.encoded(keys[known], weights[known])


def _overlaid(under: Codes, over: Codes) -> Codes:
    keys, first = np.unique(np.concatenate([over[0], under[0]]), return_index=True)
    return keys, np.concatenate([over[1], under[1]])[first]
