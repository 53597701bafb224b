"""What a player does on the pages."""

import io
import itertools
import json

from PIL import Image
from playwright.sync_api import expect

from handscan.scoring.cards import SUITS

SMALL = {"viewport": {"width": 360, "height": 640}}


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).tap()


def shoot(within, photo):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    within.locator("input[capture]").first.set_input_files(file)


def pick(page, codes):
    """Choose cards in the sheet that is open, and close it if it takes several."""
    sheet = page.locator("dialog:has(.deck)")
    deck = sheet.locator(".deck:not(.likely)")
    several = sheet.locator(".primary").count()
    sheet.locator(".chips button").first.dispatch_event("click")
    first = deck.locator("[data-card]").first.get_attribute("data-card")
    suits = next(each for each in SUITS.values() if each[0] == first[-1])
    for code in codes.split():
        sheet.locator(".chips button").nth(suits.index(code[-1])).tap()
        deck.locator(f"[data-card='{code}']").tap()
    if several:
        sheet.locator(".primary").tap()


def add(page, zone, codes):
    tap(page.get_by_role("region", name=zone, exact=True), "Add cards")
    pick(page, codes)


def double_tap(button):
    """Two taps at one spot, the second on whatever the first leaves there."""
    button.tap(trial=True)
    button.evaluate(
        """(button) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
          for (const _ of "12") {
            const target = document.elementFromPoint(at.clientX, at.clientY);
            target.dispatchEvent(new PointerEvent("pointerdown", at));
            target.dispatchEvent(new MouseEvent("click", at));
          }
        }"""
    )


def leave_in_storage(page, url, values):
    """Puts these texts in the browser's storage, as an earlier visit would have."""
    page.goto(f"{url}/healthz")
    texts = {name: json.dumps(value) for name, value in values.items()}
    page.evaluate("(texts) => Object.assign(localStorage, texts)", texts)


def expect_scores(page, *scores):
    expect(page.locator(".score")).to_have_text([str(score) for score in scores])


def found(text, family="spanish", **more):
    """What the server reads on a photo: ``7e`` is sure, ``7e?`` is not, and ``?`` is unread."""
    cards, unread = [], []
    for place, code in enumerate(text.split()):
        x = 40 + 240 * place
        mark = {"guesses": [], **placed([[x, 300], [x + 200, 300], [x + 200, 600], [x, 600]])}
        if code == "?":
            unread.append(mark)
        else:
            cards.append({"card": code.rstrip("?"), "sure": "?" not in code, **mark})
    whole = {"family": family, "sure": "?" not in text, "advice": []}
    return whole | {"cards": cards, "unread": unread} | more


def read_as(page, *readings):
    """Has the page's next photos read as these."""
    waiting = list(readings)
    page.route("**/page/read*", lambda it: it.fulfill(json=waiting.pop(0)), times=len(waiting))


def placed(outline):
    """The fields of a reading that put a card, with nothing on top of it, on the photo."""
    return {"outline": outline, "shown": {"lines": [[*outline, outline[0]]], "anchor": outline[0]}}


class Match:
    """A tally as another phone has it."""

    def __init__(self, http, url, settings):
        self._http = http
        self.id = http.post("/v1/tallies", json=settings).json()["id"]
        self.path, self.url = f"/v1/tallies/{self.id}", f"{url}/tally/{self.id}"

    def send(self, method, suffix="", **body):
        reply = self._http.request(method, self.path + suffix, json=body or None)
        return reply.raise_for_status().json()

    def add(self, **entry):
        return self.send("POST", "/entries", **entry)

    def open(self, page):
        page.goto(self.url)
        expect(page.locator(".link.live")).to_be_visible()
        return page


def blank_image(mode, size, kind):
    file = io.BytesIO()
    Image.new(mode, size, "gray").save(file, kind)
    return file.getvalue()


PHOTO = blank_image("RGB", (1280, 960), "JPEG")


def expect_sure(page, headline):
    expect(page.locator(".result.sure[aria-busy=false] h1")).to_have_text(headline)


def read_table(text, family="french", backs=0, **more):
    """A reading of groups, given as ``3h 4h 5h | Ks Kd``: each is a column of cards."""
    groups = [group.split() for group in text.split("|")]
    reading = found(text.replace("|", " "), family, **more)
    marks, count = reading["cards"], itertools.count()

    def outline(column, row):
        x, y = 60 + 240 * column, 60 + 60 * row
        return [[x, y], [x + 160, y], [x + 160, y + 230], [x, y + 230]]

    reading["groups"] = [[next(count) for _code in group] for group in groups]
    for column, indices in enumerate(reading["groups"]):
        for row, index in enumerate(indices):
            marks[index] |= placed(outline(column, row))
    return reading | {"backs": [{"outline": outline(column, 10)} for column in range(backs)]}


class Camera:
    """A phone's camera that films a blank. The back end says of each frame what `replies` holds."""

    def __init__(self, page, usual):
        self.replies, self.held = [], None
        self._usual = usual
        page.add_init_script(
            """navigator.mediaDevices.getUserMedia = async () => {
              const canvas = document.createElement("canvas");
              Object.assign(canvas, { width: 64, height: 48 });
              setInterval(() => canvas.getContext("2d").fillRect(0, 0, 64, 48), 200);
              return canvas.captureStream();
            };"""
        )
        page.route("**/page/watch*", self._answer)

    def _answer(self, route):
        if self.held is not None:
            self.held.append(route)
        else:
            route.fulfill(json=self._usual | (self.replies.pop(0) if self.replies else {}))

    def release(self):
        held, self.held = self.held, None
        for route in held:
            self._answer(route)
