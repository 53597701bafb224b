"""Fits the judge's two models to the records."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from handscan.synth.arrays import Array, Rng
from handscan.vision.corners import labels
from handscan.vision.decide import naming
from handscan.vision.decide.evidence import Case, Facts, facts_of
from handscan.vision.decide.judge import Model
from handscan.vision.decide.whole import photo_facts
from training import truth
from training.judging.marking import cards_meant, is_exact
from training.judging.records import Record

Stated = dict[str, Any]
"""A model as the manifest states it."""

_ANY_COPIES = 99
"""The scenes are not dealt from a pack, so a card may come any number of times."""
_OVERLOOKED = 0.06
_MEMBERS, _BATCH = 3, 512


class _Recipe(NamedTuple):
    hidden: int
    steps: int
    jitter: float
    """Noise on each fact, in its standard deviations, which keeps the model smooth."""


_CARD, _PHOTO = _Recipe(48, 6000, 0.12), _Recipe(16, 2500, 0.25)


def fit_judge(records: Sequence[Record]) -> dict[str, Stated]:
    """Only a photo in doubt is looked at again, so a judge of first looks is fitted first."""
    cases = [(it.first, it.cards) for it in records]
    first = _fit_both(cases)
    card, photo = Model(first["card"]), Model(first["photo"])
    for record in records:
        decision = naming.decide(naming.rule(record.first, card), _ANY_COPIES)
        reading = decision.reading
        if reading.sure:
            reading = reading.judged(photo([photo_facts(record.first, decision, reading)]).item())
        if not reading.sure:
            cases.append((record.second, record.cards))
    return _fit_both(cases)


def _fit_both(cases: Sequence[tuple[Case, Array]]) -> dict[str, Stated]:
    facts, answers = [], []
    for case, cards in cases:
        meant = cards_meant(case, cards)
        for number, name, row in facts_of(case):
            named = truth.label(labels.PACKS[case.candidates[number].family][name])
            facts.append(row)
            # Whether a name is right is asked only of real cards.
            answers.append((1, named == meant[number]) if meant[number] else (0, np.nan))
    card = _fitted(facts, np.array(answers, np.float32), _CARD)
    model, facts, exact, rng = Model(card), [], [], np.random.default_rng(0)
    for case, cards in cases:
        decision = naming.decide(naming.rule(case, model), _ANY_COPIES)
        for each in (decision, *_overlooking(rng, decision)):
            if each.reading.cards:
                facts.append(photo_facts(case, each, each.reading))
                exact.append([is_exact(each.reading, cards)])
    return {"card": card, "photo": _fitted(facts, np.array(exact, np.float32), _PHOTO)}


def _overlooking(rng: Rng, decision: naming.Decision) -> list[naming.Decision]:
    """At times, the decision as if a card in plain view had not been seen at all.

    That is rare in generated scenes, so the judge would not learn what unexplained face means.
    """
    plain = [n for n, it in enumerate(decision.listed) if it.candidate.face.shown > 0.83]
    if not plain or rng.random() > _OVERLOOKED:
        return []
    lost, cards = rng.choice(plain), decision.reading.cards
    reading = replace(decision.reading, cards=cards[:lost] + cards[lost + 1 :])
    listed = decision.listed[:lost] + decision.listed[lost + 1 :]
    return [replace(decision, reading=reading, listed=listed)]


def _fitted(facts: Sequence[Facts], answers: Array, recipe: _Recipe) -> Stated:
    """The mean of a few networks of one hidden layer, as one wider one."""
    if not facts:
        raise SystemExit("the networks named no card in the judge's scenes; train them for longer")
    names = list(facts[0])
    table = np.array([[row[name] for name in names] for row in facts], np.float32)
    mean, spread = table.mean(0), table.std(0) + 1e-3
    given, wanted = torch.from_numpy((table - mean) / spread), torch.from_numpy(answers)
    members = [_trained(seed, given, wanted, recipe) for seed in range(_MEMBERS)]
    weights = np.hstack([it[0] for it in members]) / spread[:, None]
    layers = [(weights, np.hstack([it[1] for it in members]) - mean @ weights)]
    last = np.vstack([it[2] for it in members]) / len(members)
    layers.append((last, np.mean([it[3] for it in members], axis=0)))
    short = np.vectorize(lambda value: float(f"{value:.4g}"))
    stated = [{"weights": short(w).tolist(), "bias": short(b).tolist()} for w, b in layers]
    return {"facts": names, "layers": stated}


def _trained(seed: int, given: torch.Tensor, wanted: torch.Tensor, recipe: _Recipe) -> list[Array]:
    """Each layer's weights, inputs by outputs, then its bias."""
    torch.manual_seed(seed)
    network = nn.Sequential(
        nn.Linear(given.shape[1], recipe.hidden),
        nn.ReLU(),
        nn.Linear(recipe.hidden, wanted.shape[1]),
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    steps = min(recipe.steps, len(given))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps + 10)
    for _ in range(steps):
        rows = torch.randint(len(given), (_BATCH,))
        known = ~wanted[rows].isnan()
        some = given[rows]
        answer = network(some + recipe.jitter * torch.randn_like(some))[known]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(answer, wanted[rows][known]).backward()
        optimiser.step()
        schedule.step()
    return [parameter.detach().numpy().T for parameter in network.parameters()]
