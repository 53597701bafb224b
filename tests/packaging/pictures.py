"""Draws the pictures of the README and the guides: ``python -m tests.packaging.pictures``.

The app's picture is not drawn here, as it shows the live camera.
"""

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.synth.scenes import make_scene
from tests.packaging.example_files import HAND, picture
from tests.promises.driving import serving
from tests.web.pages import SMALL, shoot, tap

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = DOCS / "guides"


def save(path, pixels, width):
    height = round(pixels.shape[0] * width / pixels.shape[1])
    pixels = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(path), pixels, [cv2.IMWRITE_JPEG_QUALITY, 85])


def jpeg(codes, **options):
    return cv2.imencode(".jpg", picture(codes, tidy=True, **options))[1].tobytes()


def scenes():
    hand = picture(HAND, tidy=True, size=(1280, 720))
    save(DOCS / "hand.jpg", hand, 640)
    save(GUIDES / "score-a-hand.jpg", handscan.scan(hand).plot(), 720)

    french = builtin_deck("french")
    tables = (
        make_scene(french, seed, layout="melds", cards=17, size=(2100, 1400), tidy=True)
        for seed in range(20)
    )
    scans = (handscan.scan(table.image, game="buraco") for table in tables)
    save(GUIDES / "python.jpg", next(scan for scan in scans if scan.sure).plot(), 900)

    tiles = []
    for index, layout in enumerate(("flat", "table", "fan") * 2):
        deck = builtin_deck("spanish") if index < 3 else french
        scene = make_scene(deck, 7, index, layout=layout, size=(800, 600))
        for card in scene.cards:
            cv2.rectangle(scene.image, card.box[:2], card.box[2:], (0, 230, 255), 3)
        tiles.append(scene.image)
    save(GUIDES / "data-set.jpg", np.vstack([np.hstack(tiles[:3]), np.hstack(tiles[3:])]), 960)


def keeping_score(page, url):
    page.goto(f"{url}tally")
    tap(page, "Truco")
    yield
    tap(page, "Start")
    for entry in ("Us +3", "Them +2", "Us +4", "Them +3", "Us +1"):
        tap(page, entry)
        page.wait_for_timeout(800)  # or it would be taken for a double tap
    expect(page.locator(".score")).to_have_text(["8", "5"])
    yield
    page.goto(f"{url}tally")
    tap(page, "Escova")
    page.get_by_label("Rules").select_option("escoba")
    tap(page, "Start")
    tap(page, "Add a round")
    shoot(page, jpeg("7o 7c 1o 7e 3b 6o 12o 2c", layout="spread"))
    expect(page.locator("dialog .result")).to_contain_text("+")
    yield


def side_by_side(path, steps, *command):
    """A phone's screen at each pause of `steps`."""
    screens = []
    with serving(*command) as client, sync_playwright() as playwright:
        expect.set_options(timeout=240_000)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="en", has_touch=True, is_mobile=True, **SMALL)
        page.set_default_timeout(240_000)
        for _pause in steps(page, str(client.base_url)):
            print(f"{path.name}: screen {len(screens) + 1}", flush=True)
            page.wait_for_timeout(3000)  # for pictures and animations
            screens.append(Image.open(io.BytesIO(page.screenshot())))
    (width, height), gap = screens[0].size, 16
    sheet = Image.new("RGB", (len(screens) * (width + gap) - gap, height), "white")
    for number, screen in enumerate(screens):
        sheet.paste(screen, (number * (width + gap), 0))
    sheet.save(path, optimize=True)


def the_page():
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{Path(folder, 'matches.db')}"
        side_by_side(GUIDES / "keep-score.png", keeping_score, "serve", "--database", database)


PICTURES = {"scenes": scenes, "page": the_page}

if __name__ == "__main__":
    os.environ["LANGUAGE"] = "en"
    for name in sys.argv[1:] or PICTURES:
        PICTURES[name]()
