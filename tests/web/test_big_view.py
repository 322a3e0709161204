"""The TV, in a real browser."""

from contextlib import ExitStack

import pytest

from device.buttons.presses import Button

expect = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed").expect
CROWD = (
    "Margaret,Wilhelmina Featherstonehaugh,Ada,Ben,Émile,Zoë,Christopher,Jean-Baptiste,Dorothy,Elizabeth Anne,Fred,"
    "George,Harold,Iris,Joan,Kenneth,Lilian,Maureen,Norman,Olive,Patricia,Ronald,Sheila,Terence,Ursula,Vera,Walter,"
    "Yvonne,Arthur,Brenda,Cyril,Doris"
)
NAMES = CROWD.split(",")
READABLE = 24  # pixels at 1080 lines: capitals 1 cm tall on a 50-inch set


def test_the_tv_follows_table_1_played_at_the_device_and_then_from_a_tablet(served, open_page):
    def press(*buttons):
        for button in buttons:
            served.call(lambda button=button: served.app.press(Button(button)))

    for table, players in (1, ["Ada", "Ben"]), (2, ["Cy", "Di"]):
        served.start(table, "give-and-take", players, pack="written")
    tv, tablet = open_page(size="tv", role="watch"), open_page("#1")
    prompts, totals = tv.locator(".instruction"), tv.locator(".game").first.locator(".count")
    expect(prompts).to_have_text(["Ada, throw the die", "Cy, throw the die"])
    press("left", "next")
    expect(prompts.first).to_have_text("Ada, turn a card")
    press("right")
    expect(tv.locator(".game").first).to_contain_text("Ada, give 6 to Ben")
    press("next")
    expect(tablet.locator("h1")).to_have_text("Ben, throw the die")
    expect(totals).to_have_text(["1", "13"])
    tablet.tap("#fix")
    tv_while_in_a_menu = tv.locator("main").inner_text()
    assert not {"fixing?", "tap", "arrows"} & set(tv_while_in_a_menu.split())
    tablet.tap("#fix", "2", "TAKE")
    expect(prompts).to_have_text(["Ben, take 1 from Ada", "Cy, throw the die"])
    tablet.tap("#next")
    expect(prompts.first).to_have_text("Ben wins!")
    expect(tv.locator(".board li")).to_have_text(["Ben 1"])
    assert (tv.locator("button, a").count(), tv.serious_faults()) == (0, [])


def test_a_full_room_fits_on_the_tv_with_every_name_whole(served, open_page):
    def check():
        cut, smallest = tv.measured()
        assert (cut, smallest >= READABLE) == ([], True), smallest

    afternoons, people = served.app.room.afternoons, served.app.room.people
    served.start(1, "gather", NAMES[:4])
    tv = open_page(size="tv", role="watch")
    expect(tv.locator(".card")).to_have_count(16)
    check()
    for table in range(1, 5):
        served.start(table, "give-and-take", NAMES[8 * table - 8 : 8 * table])
        served.tap(table, "throw")
        expect(tv.locator(".name")).to_have_text(NAMES[: 8 * table])
        check()
    stickers = {name: 23 if name == "Ada" else 1 for name in NAMES[:23]}
    served.call(lambda: [afternoons.change_stickers(people.named(name), count) for name, count in stickers.items()])
    expect(tv.locator(".board li")).to_have_count(23)
    expect(tv.locator(".board li").first).to_have_text("Ada 23")
    check()
    served.organise("end", afternoon=1, sure=True)
    expect(tv.locator("h1")).to_have_text("Ada is the Champion Taker!")
    expect(tv.locator(".board li")).to_have_count(23)
    check()
    assert tv.serious_faults() == []
    served.tap(2, "next")
    tv.wait_for_selector(".after")
    tv.wait_for_timeout(500)
    expect(tv.locator(".after h2")).to_have_text(["Ada is the Champion Taker!"])
    expect(tv.locator(".name")).to_have_text(NAMES[:32])
    assert tv.measured()[0] == []


def test_players_come_before_watchers_and_a_screen_with_no_place_is_told_so(served, open_page):
    with ExitStack() as others:
        for _ in range(63):
            next(others.enter_context(served.stream("room")))
        last = open_page(role="watch")
        expect(last.locator(".instruction")).to_have_text("No game is being played")
        expect(open_page("#2").locator("h1")).to_have_text("What shall we play?")
        expect(last.locator("#alert")).to_contain_text("Too many screens")
        last.reload()
        expect(last.locator("#alert")).to_contain_text("Too many screens")
    expect(last.locator(".instruction")).to_have_text("No game is being played")
