import shutil

import pytest

from device.buttons.presses import Button
from device.flows.menus.phone_codes import web_keys

sync_api = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed")
axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="the browser extra is not installed")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
expect = sync_api.expect
expect.set_options(timeout=30_000)
NAME = "<img src=x>Zoë"


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser, served):
    served.call(lambda: served.app.room.change_setting("repeat_delay", 0))
    context = browser.new_context(viewport={"width": 820, "height": 1100})

    def opened(role, fragment=""):
        page = context.new_page()
        page.goto(f"{served.url(role)}{fragment}")
        return page

    yield opened
    context.close()


def tap(page, name):
    """Tap a button, and wait for the screen that it leads to."""
    button = page.locator(name) if name.startswith("#") else page.get_by_role("button", name=name, exact=True)
    handle = button.element_handle()
    handle.click()
    handle.wait_for_element_state("hidden")


def serious_faults(page):
    page.wait_for_selector("h1", state="attached")
    return [v["id"] for v in axe.Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")]


def test_a_tablet_and_the_device_play_at_once_and_share_a_sticker_board(served, open_page):
    organiser = open_page("play", "#organiser")
    organiser.get_by_label("Table 2").fill(f"{NAME}\nBen")
    organiser.locator("#seating-2-save").click()
    expect(organiser.locator("#seating-2-outcome")).to_have_text("Saved")
    tablet, tv = open_page("play"), open_page("watch")
    assert serious_faults(tablet) == []
    tablet.get_by_role("link", name="Table 2").click()
    for label in ("Give and Take", "Start", "Our own pack"):
        tap(tablet, label)
    served.start(1, "give-and-take", pack="written")
    for number, card in (("6", "TAKE"), ("1", "GIVE")):
        expect(tablet.locator("h1")).to_contain_text("throw the die")
        tap(tablet, number)
        served.call(lambda: [served.app.press(b) for b in (Button.LEFT, Button.NEXT)])
        tap(tablet, card)
        served.call(
            lambda card=card: [served.app.press(b) for b in [Button.RIGHT] * (1 + (card == "TAKE")) + [Button.NEXT]]
        )
        assert serious_faults(tablet) == []
        tap(tablet, "#next")
    expect(tablet.locator("h1")).to_have_text(f"{NAME} wins!")
    expect(tv.locator(".board li")).to_have_text(
        ["Star1", f"{NAME}1"][:: 1 if tv.locator(".board li").first.inner_text().startswith("Star") else -1]
    )
    assert (tv.locator("img").count(), tv.locator("button").count()) == (0, 0)
    assert serious_faults(tv) + serious_faults(organiser) == []


def test_a_tablet_plays_the_other_two_games_and_undoes(served, open_page):
    served.start(2, "gather")
    served.start(3, "shower")
    tablet = open_page("play", "#2")
    for label in ("6", "#next", "1", "#next", "4", "green"):
        tap(tablet, label)
    expect(tablet.locator("h1")).to_have_text("Star, put 4 on green")
    assert serious_faults(tablet) == []
    for label in ("#next", "#fix", "Undo Star's 4"):
        tap(tablet, label)
    expect(tablet.locator(".note")).to_contain_text("Star, put 4 back in the middle")
    tablet = open_page("play", "#3")
    tap(tablet, "#next")
    expect(tablet.locator("h1")).to_have_text("Go!")
    for label in ("#next", "Star", "More than three", "3", "1", "0", "No more chains"):
        tap(tablet, label)
    expect(tablet.locator(".total")).to_have_text(["9", "5"])


def test_a_page_catches_up_after_a_restart_and_says_when_its_code_has_expired(served, open_page):
    served.start(2, "give-and-take")
    tablet = open_page("play", "#2")
    expect(tablet.locator("h1")).to_have_text("Star, throw the die")
    served.stop()
    expect(tablet.locator("#alert")).to_have_text("Looking for Umpire…")
    served.switch_on()
    served.tap(2, "throw")
    served.tap(2, "next")
    expect(tablet.locator("h1")).to_have_text("Moon, throw the die")
    served.call(lambda: web_keys(served.app.room, renew=True))
    expect(tablet.locator("#alert")).to_contain_text("no longer works")
