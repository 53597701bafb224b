"""The files that the manual's examples name, drawn with the project's own art."""

import re
import shutil
from functools import partial
from pathlib import Path

import cv2

from handscan.cli import run
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.notation import parse_cards
from handscan.synth.scenes import make_scene
from handscan.vision.weights import shipped
from tests import films
from tests.terminal.test_deck_command import HOME_MADE, SUITS, lay_out

HAND = "7e 6e 11o"


def picture(codes, family="spanish", **options):
    cards = parse_cards(codes, family)
    return make_scene(builtin_deck(family), 1, cards=cards, **options).image


def photo(codes, path, **options):
    cv2.imwrite(str(path), picture(codes, **options))


def blurred(path):
    cv2.imwrite(str(path), cv2.blur(picture(HAND), (25, 25)))


def labelled_photos(folder):
    """The last is labelled wrongly, so that `verify` has a miss to show."""
    folder.mkdir()
    for name, codes in (("a", HAND), ("b", "1o 4c 5b"), ("c", "3c 5e 12b")):
        photo(codes, folder / f"{name}.jpg")
    rows = f"file,cards\na.jpg,{HAND}\nb.jpg,1o 4c 5b\nc.jpg,3c 6e 12b\n"
    (folder / "labels.csv").write_text(rows, encoding="utf-8")


def generated(options, path):
    """The one image or film that `synth` makes with these options."""
    folder = path.with_suffix("")
    assert run(["synth", "-n", "1", "-o", str(folder), *options.split()]) == 0
    (made,) = folder.rglob(f"*{path.suffix}")
    made.rename(path)
    shutil.rmtree(folder)


def card_images(folder):
    folder.mkdir()
    for card, face in HOME_MADE.faces.items():
        face.save(folder / f"{card}.png")


MAKERS = {
    **dict.fromkeys(("hand.jpg", "hand.png", "photo.jpg"), partial(photo, HAND)),
    "table.jpg": partial(photo, "1o 4c 5b 12e"),
    "ours-1.jpg": partial(photo, "7o 7c 1e 3b 2c"),
    "ours-2.jpg": partial(photo, "2c 6o 4e 10b"),
    "theirs.jpg": partial(photo, "7b 5o 3c 12c"),
    "blurred.jpg": blurred,
    "melds.jpg": partial(generated, "--layout melds --cards 14 --size 2000x1500"),
    "docs": partial(shutil.copytree, Path(__file__).parents[2] / "docs"),
    "photos": labelled_photos,
    "clip.mp4": lambda path: films.saved(path, [picture(HAND, size=(960, 720))] * 15),
    "pile.mp4": lambda path: films.saved(path, films.heap("7o 3e 12c 1b").frames),
    "deal.mp4": partial(generated, "--film tricks --cards 4 --size 960x540"),
    "scans": card_images,
    "my-deck": card_images,
    "my-weights": partial(shutil.copytree, shipped().folder),
    **{
        f"{name}.jpg": partial(lay_out, cards=suit)
        for name, suit in zip(("oros", "copas", "espadas", "bastos"), SUITS, strict=True)
    },
}


def provide(example, store):
    """Put in the working folder the files that an example names. Each is made once, in `store`."""
    for name in MAKERS.keys() & re.findall(r"[\w.-]+", example):
        if not (store / name).exists():
            MAKERS[name](store / name)
        if not Path(name).exists():
            (shutil.copytree if (store / name).is_dir() else shutil.copy)(store / name, name)
