"""A tablet or a phone at a table, in a real browser."""

import json
import random
import re
from contextlib import closing
from itertools import pairwise

import pytest

from device.flows.menus.phone_codes import web_keys
from device.sight.messages import CameraHealth
from device.virtual.drawing import PAINTS, cloth
from device.web.phones import Phones
from device.web.pictures import FRAME, touched
from rules import Heap, Recount, Throw
from vision.marbles.reading import Marble, MarbleReading, link
from vision.sightings import SeenMarbles, Snapshot

expect = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed").expect
NAME = "<img src=x>Zoë"
WORDS_FOR_BUTTONS = re.compile(r"NEXT|FIX|LEFT|RIGHT|[Aa]rrow|\b[Pp]ress|Left:|Right:")


def test_a_phone_sets_up_a_game_with_a_typed_name_and_has_every_letter_in_reach(served, open_page):
    phone = open_page(size="phone")
    assert phone.serious_faults() == []
    phone.get_by_role("link", name="Table 2").click()
    phone.tap("Give and Take", "Change the players", "2", "Spell")
    assert phone.measured()[0] == []
    phone.get_by_role("button", name="Z", exact=True).click()
    expect(phone.get_by_label("Type the name")).to_have_value("Z")
    assert phone.serious_faults() == []
    phone.get_by_label("Type the name").fill("\u3164\u200b")
    phone.keyboard.press("Enter")
    expect(phone.locator(".note")).to_contain_text("something in it that can be seen")
    phone.get_by_label("Type the name").fill(NAME)
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_contain_text(f"after {NAME}")
    assert phone.locator("img[src=x]").count() == 0


def test_an_option_shows_its_warning_before_it_is_tapped(served, open_page):
    phone = open_page("#2", "phone")
    phone.tap("Gather the Markers", "Markers")
    expect(phone.get_by_role("button", name="200")).to_contain_text("This can take hours")


def test_a_phone_on_its_side_shows_a_whole_turn(served, open_page):
    served.start(2, "gather")
    served.call(lambda: served.app.room.tables[2].flow.commit(Throw(6), Throw(1)))
    served.pick(2, "4", "green")
    phone = open_page("#2", "phone on its side")
    expect(phone.locator("h1")).to_have_text("Star, put 4 on green")
    cut, smallest = phone.measured()
    assert (cut, smallest >= 11) == ([], True)


def test_a_phone_plays_gather_shows_the_markers_and_undoes(served, open_page):
    served.start(2, "gather", ["Star", "Moon", "Sun", "Wilhelmina"])
    phone = open_page("#2", "phone")
    phone.tap("6", "#next", "1", "#next", "1", "#next", "1", "#next", "4", "green")
    expect(phone.locator("h1")).to_have_text("Star, put 4 on green")
    assert (phone.measured()[0], phone.serious_faults()) == ([], [])
    phone.tap("#next")
    expect(phone.locator(".seats [data-paint=green] .lies")).to_have_count(4)
    phone.wait_for_function("[...document.images].every((image) => image.naturalWidth > 0)")
    phone.tap("#fix", "Undo")
    expect(phone.locator(".seats [data-paint=green] .lies")).to_have_count(0)


def test_a_finger_picks_a_marble_on_the_photograph(served, open_page):
    table, colours = served.app.room.tables[2], ["red", "red", "blue"]
    marbles = [Marble(200 + 30 * place, 240, 15, colour, PAINTS[colour]) for place, colour in enumerate(colours)]
    reading = MarbleReading(tuple(marbles), frozenset(link(a, b) for a, b in pairwise(marbles)))
    served.call(lambda: table.see(CameraHealth("")))
    served.start(2, "shower")
    phone = open_page("#2", "phone")
    phone.tap("#next")
    expect(phone.locator("h1")).to_have_text("Go!")
    expect(phone.get_by_role("button", name="By hand")).to_have_count(1)
    served.call(lambda: table.see(SeenMarbles(reading, Snapshot(cloth()), 0, True, request=table.look().request)))
    photo = phone.get_by_alt_text("What the camera saw")
    phone.wait_for_function("() => document.querySelector('.photo img')?.naturalWidth")
    cut, smallest = phone.measured()
    assert (cut, smallest >= 11) == ([], True)
    shown, box = served.call(lambda: table.consoles[-1].view().feature), photo.bounding_box()
    blue = min(range(100), key=lambda share: abs((touched(shown, share / 100, 0.5) or [0])[0] - marbles[2].x))
    width = min(box["width"], box["height"] * FRAME.width / FRAME.height)
    photo.tap(position={"x": box["width"] / 2 + width * (blue / 100 - 0.5), "y": box["height"] / 2})
    expect(phone.get_by_role("button", name="purple")).to_be_visible()
    pointed_at = served.call(lambda: table.consoles[-1].view().feature.outlines)
    assert [outline.circles for outline in pointed_at] == [((260, 240, 15),)]
    assert (photo.bounding_box()["height"] > 150, phone.serious_faults()) == (True, [])


def test_a_second_tap_on_throw_does_not_save_the_turn(served, open_page):
    """The delay is long so that a busy machine cannot outlast it. The server's own guard is tested elsewhere."""
    served.call(lambda: served.app.room.change_setting("repeat_delay", 2))
    served.start(2, "give-and-take")
    phone, taps = open_page("#2", "phone"), []
    phone.on("request", lambda request: "/tap" in request.url and taps.append(request.post_data_json["action"]))
    box = phone.locator("#throw").bounding_box()
    for _ in range(2):
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(phone.locator("#next")).to_have_text("Done")
        phone.wait_for_timeout(200)
    assert (taps, served.app.room.tables[2].saved.steps) == (["throw"], [])


def test_a_keyboard_plays_and_the_tablet_speaks_and_stays_awake(served, open_page):
    served.start(2, "give-and-take")
    spies = """window.said = []; speechSynthesis.speak = ({ text }) => text && said.push(text);
        navigator.wakeLock.request = async (kind) => (window.awake = kind);"""
    tablet = open_page("#2", before=spies)
    expect(tablet.locator("h1")).to_have_text("Star, throw the die")
    tablet.keyboard.press("ArrowRight")
    expect(tablet.get_by_alt_text("The die shows 1")).to_be_visible()
    tablet.keyboard.press("Enter")
    expect(tablet.get_by_role("status").first).to_contain_text("Moon, throw the die")
    tablet.get_by_role("button", name="3").press("Enter")
    expect(tablet.get_by_alt_text("The die shows 3")).to_be_visible()
    expect(tablet.get_by_role("button", name="3")).to_be_focused()
    said, awake = tablet.evaluate("[said, awake]")
    assert (len(said), said[0].startswith("Star, throw the die"), awake) == (4, True, "screen")


def test_an_ipad_speaks_after_its_first_tap(served, open_page):
    """WebKit on iOS drops every utterance until `speak` has once been called during a gesture."""
    served.start(2, "give-and-take")
    ios = """window.said = []; let isRestricted = true;
        speechSynthesis.speak = ({ text }) => {
            if (window.event?.type === "click" && window.event.isTrusted) isRestricted = false;
            if (!isRestricted && text) said.push(text);
        };"""
    tablet = open_page("#2", before=ios)
    expect(tablet.locator("h1")).to_have_text("Star, throw the die")
    assert tablet.evaluate("said") == []
    tablet.tap("3")
    assert len(tablet.evaluate("said")) == 1


def test_a_browser_that_cannot_read_the_scripts_is_told_so(served, browser):
    with closing(browser.new_page()) as tv:
        tv.goto(served.url("watch"))
        expect(tv.get_by_text("too old")).to_be_hidden()
        tv.route("**/given.js", lambda route: route.fulfill(content_type="text/javascript", body="a ???= 1"))
        tv.reload()
        expect(tv.get_by_text("too old")).to_be_visible()


def test_no_screen_that_taps_lead_to_speaks_of_buttons_that_a_tablet_lacks(served):
    room = served.app.room
    served.call(lambda: room.change_setting("repeat_delay", 0))
    phones, chance, texts = Phones(room), random.Random(1), set()

    def wander():
        for step in range(700):
            if step % 50 == 0:
                room.tables[2].put_game_away()
            feed = json.loads(phones.feeds(["2"])["2"])
            view = feed["view"]
            texts.update((view["instruction"], view["note"], feed["speech"]["text"]))
            texts.update(option["note"] for option in view["options"])
            action = chance.choices(["option", "next", "throw", "fix"], [8, 5, 1, 1])[0]
            index = min(chance.randrange(len(view["options"]) or 1) for _ in range(2))
            phones.tap({"table": 2, "revision": feed["revision"], "action": action, "index": index})

    served.call(wander)
    assert len(texts) > 200
    assert set(filter(WORDS_FOR_BUTTONS.search, texts)) == set()


def test_a_page_catches_up_after_a_restart_and_says_when_its_code_has_expired(served, open_page):
    served.start(2, "give-and-take")
    tablet = open_page("#2")
    expect(tablet.locator("h1")).to_have_text("Star, throw the die")
    served.stop()
    expect(tablet.locator("#alert")).to_have_text("Looking for Umpire…")
    served.switch_on()
    served.tap(2, "throw")
    served.tap(2, "next")
    expect(tablet.locator("h1")).to_have_text("Moon, throw the die")
    served.call(lambda: web_keys(served.app.room, renew=True))
    expect(tablet.locator("#alert")).to_contain_text("no longer works")
    tablet.set_viewport_size({"width": 390, "height": 720})
    tablet.reload()
    expect(tablet.locator("main")).to_contain_text("Show the phone code")
    cut, smallest = tablet.measured()
    assert (cut, smallest >= 20, tablet.serious_faults()) == ([], True, [])


def test_more_feeds_than_a_browser_has_connections_do_not_hold_up_a_tap(served, open_page):
    """The limit is on a browser's connections to a host, so following from one tab is as hard as from eight."""
    served.start(2, "give-and-take")
    tablet = open_page("#2")
    tablet.evaluate("""async () => {
        const { follow } = await import("/page/link.js");
        await Promise.all(Array.from({ length: 8 }, () => new Promise((heard) => follow("room", heard, () => {}))));
    }""")
    tablet.tap("#throw", "#next")
    expect(tablet.locator("h1")).to_have_text("Moon, throw the die")


def test_typed_and_double_letters_reach_the_name(served, open_page):
    phone = open_page("#2", "phone")
    phone.tap("Give and Take", "Change the players", "2", "Spell")
    served.call(lambda: served.app.room.change_setting("repeat_delay", 0.5))
    phone.get_by_label("Type the name").fill("Ja")
    for spelt in ("Jan", "Jann"):
        phone.get_by_role("button", name="N", exact=True).tap()
        expect(phone.get_by_label("Type the name")).to_have_value(spelt)
        phone.wait_for_timeout(150)
    phone.get_by_label("Type the name").fill("Janna")
    phone.locator(".grid button").last.tap()
    expect(phone.locator("h1")).to_contain_text("after Janna")


def test_a_childs_choices_are_whole_and_a_lesson_goes_back_a_page(served, open_page):
    served.start(2, "gather", ["Star", "Moon", "Sun", "Wilhelmina"])
    table = served.app.room.tables[2]
    cards = [Heap(seat, "yellow", 2) for seat in (0, 1, 3)]
    served.call(lambda: table.flow.commit(*map(Throw, (6, 1, 1, 1)), Recount((*cards, Heap(None, None, 0)))))
    for size in ("tablet", "phone"):
        page = open_page("#2", size)
        page.tap("3")
        colour = page.locator("button[data-paint=yellow]")
        assert colour.evaluate("button => getComputedStyle(button).backgroundColor") == "rgb(255, 218, 30)"
        page.tap("yellow")
        expect(page.locator("h1")).to_contain_text("From whom?")
        assert page.measured()[0] == []
        page.tap("#fix", "Throw again")
    page.tap("#fix", "More", "How to play", "#next", "Back a page")
    expect(page.locator("h1")).to_contain_text("Put 25 markers")
    expect(page.locator("header")).to_contain_text("1 / ")


def test_with_drawings_off_the_page_has_no_faces_no_pictures_in_lists_and_no_confetti(served, open_page, win):
    def portrait():
        return served.request("/picture", name=served.feed("2")["view"]["seats"][0]["picture"]["name"])[1]

    win(2, "Star", "Moon")
    tablet, with_face = open_page("#2"), portrait()
    expect(tablet.locator(".celebrating")).not_to_have_css("background-image", "none")
    served.organise("setting", key="drawings", value=False)
    expect(tablet.locator(".celebrating")).to_have_css("background-image", "none")
    expect(tablet.locator(".list img").first).to_be_hidden()
    assert portrait() != with_face
