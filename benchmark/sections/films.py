"""Films: counting a dealt pile, following a deal, and the speed of watching."""

from __future__ import annotations

import json
import math
import os
import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np

import handscan
from benchmark.counts import Counts
from benchmark.frame import Figure, Run, run_process
from benchmark.sections._reading import LEFT_OUT, SEED, counts, deck_of, surfaces
from handscan.api.follow import follow
from handscan.datasets.decks import Deck
from handscan.scoring.cards import Family
from handscan.scoring.results import Json
from handscan.synth.film_sets import deal_labels
from handscan.synth.film_tricks import TrickFilm
from handscan.synth.films import STYLES, Film
from handscan.synth.scenes import make_scene
from handscan.terminal.parallel import map_in_order
from handscan.terminal.verifying_deals import LabelledDeal
from handscan.vision.load.video import VideoFile
from handscan.vision.load.video_writing import video_writer
from handscan.vision.measure import Outcome
from handscan.vision.pixels import Pixels

SIZE, RATE = (1280, 720), 30
DEALS_SEED = 6473
"""Once a miss of this seed has guided a change, say so beside the figures or take another."""
DECODING = """
import cv2, sys
video = cv2.VideoCapture(sys.argv[1])
while video.read()[0]: pass
"""


def measure(run: Run) -> Iterator[Figure | Counts]:
    run.shared("decks")
    yield from speed(run)
    cards, films = run.count(20, quick=5), range(run.count(100, quick=6))
    outcomes = list(map_in_order(partial(counted, cards), films, os.cpu_count()))
    name = f"films of {cards} cards of left-out designs, half a second a card"
    yield counts(name, outcomes, exact=0.97, wrong_while_sure=0)
    for number, style in enumerate(STYLES):
        yield counts(f"of those, `{style}`", outcomes[number :: len(STYLES)])
    yield from deals(run)
    yield an_hour(run)


def film(cards: int, index: int) -> Film:
    design, style = LEFT_OUT[index % len(LEFT_OUT)], STYLES[index % len(STYLES)]
    backgrounds = surfaces(design, index)
    return Film(deck_of(design), SEED, index, style=style, cards=cards, backgrounds=backgrounds)


def deal(index: int, seed: int = SEED, **options: Any) -> TrickFilm:
    """Both designs in turn, for two players and for four. One lacks a card, and borrows it."""
    design, other = LEFT_OUT[index % 2], LEFT_OUT[1 - index % 2]
    faces = {**deck_of(other).faces, **deck_of(design).faces}
    deck = Deck(design, Family.SPANISH, faces, deck_of(design).back)
    players, backgrounds = (2, 4)[index // 2 % 2], surfaces(design, index)
    return TrickFilm(deck, seed, index, players=players, backgrounds=backgrounds, **options)


def followed(cards: int, index: int) -> Json:
    """The trump is read from the film."""
    made = deal(index, DEALS_SEED, cards=cards)
    *_earlier, last = follow(made.frames(), game="brisca", players=made.players)
    return LabelledDeal.of(Path(), {"file_name": "", **deal_labels(made)}).outcome(last.deal)


def deals(run: Run) -> Iterator[Figure]:
    cards, films = run.count(40, quick=4), range(run.count(40, quick=2))
    outcomes = list(map_in_order(partial(followed, cards), films, os.cpu_count()))
    total = {name: sum(outcome[name] for outcome in outcomes) for name in outcomes[0]}
    name, tricks, count = f"deals of {cards} cards", total["tricks"], len(outcomes)
    right = total["tricks_right"]
    yield Figure(f"{name}: tricks right", right, "", tricks, "played", at_least=0.98 * tricks)
    yield Figure(f"{name}: points exact", total["exact"], "", count, "deals", at_least=0.85 * count)
    yield Figure(f"{name}: sure", total["sure"], "", count, "deals")
    yield Figure(f"{name}: wrong while sure", total["wrong_while_sure"], "", count, "deals", 0)


def counted(cards: int, index: int) -> Outcome:
    """The frames go straight to `watch`; only the films that are timed pass through a codec."""
    made = film(cards, index)
    (pile,) = handscan.watch(made.frames(), together=True)
    return Outcome(f"{made.style} {index}", made.cards, pile.reading)


def speed(run: Run) -> Iterator[Figure]:
    fan = make_scene(deck_of(LEFT_OUT[0]), SEED, layout="fan", cards=3, size=SIZE)
    frames = swaying(fan.image, run.count(600, quick=60))
    yield from watched(run, "swaying fan", frames, [str(it.card) for it in fan.cards])
    pile = film(run.count(40, quick=5), 0)
    yield from watched(run, "dealt pile", pile.frames(), list(map(str, pile.cards)), "--together")
    play = deal(0, cards=run.count(20, quick=2))
    flags = "--follow", "--game", "brisca"
    yield from watched(run, "deal of tricks", play.frames(), list(map(str, play.cards)), *flags)


def swaying(image: Pixels, count: int) -> Iterator[Pixels]:
    for number in range(count):
        sway = cv2.getRotationMatrix2D((640, 720), 2 * np.sin(number / 9), 1)
        yield cv2.warpAffine(image, sway, SIZE, borderMode=cv2.BORDER_REFLECT)


def watched(
    run: Run, name: str, frames: Iterable[Pixels], cards: list[str], *flags: str
) -> Iterator[Figure]:
    """The median run of the whole command; then the same film several times over, for memory."""
    count = saved(short := run.scratch / "short.mp4", frames, RATE)
    command = [sys.executable, "-m", "handscan", "--json", *flags]
    run_process([*command, short])  # fills the caches on disk
    pairs = [
        (run_process([*command, short]), run_process([sys.executable, "-c", DECODING, short]))
        for _ in range(run.count(7, quick=1))
    ]
    usage, plain = (
        sorted(side, key=lambda it: it.seconds)[len(side) // 2] for side in zip(*pairs, strict=True)
    )
    last = json.loads(usage.output.splitlines()[-1])
    name, rate = f"720p, {name}", count / usage.seconds
    yield Figure(
        f"{name}: frames", rate, "/s", count / plain.seconds, "decoding alone", at_least=90
    )
    yield Figure(
        f"{name}: frames",
        rate,
        "/s",
        each_alone(short, run.count(45, quick=5)),
        "`scan` on each frame",
    )
    read = [found["card"] for found in last.get("cards", ())]
    read += [card for trick in last.get("tricks", ()) for card in trick["cards"]]
    right = len({*read} & {*cards})
    yield Figure(f"{name}: cards read", right, "", len(cards), "shown")
    yield Figure(f"{name}: peak memory", usage.peak_mb, "MB", plain.peak_mb, "decoding alone", 300)
    times = run.count(4, quick=2)
    peak = run_process([*command, looped(short, times)]).peak_mb
    yield Figure(
        f"{name}, {times} times as long: peak memory", peak, "MB", usage.peak_mb, "once", 300
    )


def an_hour(run: Run) -> Figure:
    """One deal over and over, at a third of the usual frames."""
    made, once = deal(0, cards=run.count(40, quick=2), rate=RATE // 3), run.scratch / "deal.mp4"
    seconds = saved(once, made.frames(), made.rate) / made.rate
    times = math.ceil(run.count(3600, quick=10) / seconds)
    command = [sys.executable, "-m", "handscan", "--json", "--follow", "--game", "brisca"]
    usages = [run_process([*command, film]) for film in (once, looped(once, times))]
    if any(usage.status > 1 for usage in usages):
        raise RuntimeError("a deal was not followed to its end")
    short, long = (usage.peak_mb for usage in usages)
    name = f"720p, {times * seconds / 60:.0f} minutes of deals: peak memory"
    return Figure(name, long, "MB", short, "one deal", at_most=1.2 * short)


def saved(path: Path, frames: Iterable[Pixels], rate: float) -> int:
    """Returns the number of frames."""
    count = 0
    with video_writer(path, rate) as write:
        for frame in frames:
            write(frame)
            count += 1
    return count


def looped(path: Path, times: int) -> Path:
    """A file with the same film several times over, not encoded again."""
    with av.open(str(long := path.with_stem("looped")), "w") as target:
        for number in range(times):
            with av.open(str(path)) as source:
                film = source.streams.video[0]
                if not number:
                    copy = target.add_stream_from_template(film)
                for packet in source.demux(film):
                    if packet.dts is not None and packet.pts is not None:
                        shift = number * (film.duration or 0)
                        packet.stream = copy
                        packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                        target.mux(packet)
    return long


def each_alone(path: Path, count: int) -> float:
    """Frames a second where each is read from nothing, over a sample of them."""
    frames = [
        it for number, it in zip(range(7 * count), decoded(path), strict=False) if number % 7 == 0
    ]
    handscan.scan(frames[-1])
    start = time.perf_counter()
    for frame in frames:
        handscan.scan(frame)
    return len(frames) / (time.perf_counter() - start)


def decoded(path: Path) -> Iterator[Pixels]:
    with VideoFile(path) as video:
        yield from (frame for frame, _time in video)
