"""A pile keeps its cards through further photos and counts, and its doubt through corrections."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHOTO, SMALL, Camera, found, pick, read_as, shoot, tap

pytestmark = pytest.mark.slow


def test_a_second_photo_adds_to_a_pile_and_an_odd_pile_is_unsure(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(server.url)
    tap(page, "Brisca")
    read_as(page, found("1o 3o 12o 2c 4c"), found("12o 1c"))
    shoot(page, PHOTO)
    expect(page.locator(".result.unsure h1")).to_contain_text("Not sure: 25 points")
    expect(page.get_by_text("Add a photo")).to_be_visible()
    shoot(page.locator(".cameras"), PHOTO)
    expect(page.locator(".result.sure h1")).to_contain_text("36 points")
    screenshot(page, "pile-two-photos")
    tap(page.locator(".shot").first, "Remove photo")
    expect(page.locator(".result.sure h1")).to_contain_text("15 points")


def test_the_camera_opened_again_adds_to_its_count_and_done_shows_progress(
    phone, server, screenshot
):
    page = phone(**SMALL)
    camera = Camera(page, {"reading": None, "in_view": []})
    page.goto(server.url)
    tap(page, "Brisca")
    for cards, count in (("1o 3o", 2), ("1c 3c", 4)):
        camera.replies.append({"reading": found(cards)})
        tap(page, "Live camera")
        expect(page.locator(".counted")).to_have_text(f"Cards: {count}")
        camera.held = []
        tap(page, "Done")
        expect(page.locator("dialog progress")).to_be_in_viewport()
        screenshot(page, "pile-finishing")
        camera.release()
        expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".result h1")).to_contain_text("42 points")


def test_a_correction_settles_the_count_only_where_the_game_fixes_it(phone, server):
    page = phone(**SMALL)
    page.goto(server.url)
    tap(page, "Pife")
    read_as(page, found("As 2s 3s 7h 8h 9h Jd Qd Kc?", "french"))
    shoot(page, PHOTO)
    tap(page, "Unsure: king of clubs")
    pick(page, "Kd")
    expect(page.locator(".result.unsure")).to_contain_text("A card may be missing")
    tap(page, "Add cards")
    pick(page, "4s")
    expect(page.locator(".result.sure")).to_be_visible()
    tap(page, "4 of spades")
    tap(page, "Remove this card")
    expect(page.locator(".result.unsure")).to_contain_text("A card may be missing")
