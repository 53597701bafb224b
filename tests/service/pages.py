"""What a player does on the pages."""

from handscan.scoring.cards import SUITS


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


def placed(outline):
    """The fields of a reading that put a card, with nothing on top of it, on the photo."""
    return {"outline": outline, "shown": {"lines": [[*outline, outline[0]]], "anchor": outline[0]}}
