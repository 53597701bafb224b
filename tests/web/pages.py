"""What a player does on the pages."""

import json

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
    several = sheet.locator(".primary").count()
    first = sheet.locator(".deck [data-card]").first.get_attribute("data-card")
    suits = next(each for each in SUITS.values() if each[0] == first[-1])
    for code in codes.split():
        sheet.locator(".chips button").nth(suits.index(code[-1])).tap()
        sheet.locator(f"[data-card='{code}']").tap()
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
