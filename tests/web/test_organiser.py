"""The organiser's pages, in a real browser."""

import pytest

from device.system import board
from tests.support.corruptions import read

pypdfium2 = pytest.importorskip("pypdfium2")
expect = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed").expect
MEMBERS = ["Ada", "Ben", "Cy", "Di", "Émile", "Flo", "Gus", "Hal"]
IN_2031 = "{ const Real = Date; Date = class extends Real { static now = () => new Real(2031, 2, 4, 14).valueOf(); }; }"


@pytest.fixture
def offline_pi(monkeypatch):
    monkeypatch.setattr(board, "has_the_right_time", lambda: False)


def names(people):
    return [person.name for person in people]


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).first.click()
    return download.value.path().read_bytes()


def paste(page, text):
    page.get_by_label("Type or paste names").fill(text)


def test_an_afternoon_from_the_first_tick_to_the_certificate(offline_pi, served, open_page, win):
    room = served.app.room
    served.organise("add", names=MEMBERS)
    win(4, "Ada", "Ben")  # before any browser has told the date
    served.call(lambda: [room.tables[4].put_game_away(), room.tables[4].seat([])])
    page, tablet = open_page("#organiser", before=IN_2031), open_page("#2")
    expect(page.get_by_role("dialog")).to_contain_text("Is today 4 March 2031?")
    page.organise("Yes, it is", outcome=None)
    expect(page.locator("h1")).to_have_text("4 March 2031")
    for name in MEMBERS[:6]:
        page.get_by_role("checkbox", name=name).check()
    expect(page.get_by_text("6 people are here")).to_be_visible()
    tablet.tap("Give and Take")
    expect(page.organise("Seat everyone")).to_contain_text("Everyone has a seat")
    first, second = (names(room.tables[number].next_players) for number in (1, 2))
    assert (len(first), sorted(first + second)) == (3, sorted(MEMBERS[:6]))
    expect(tablet.get_by_role("button", name="Start")).to_contain_text(second[0])
    tablet.tap("Start", "On the screen")
    expect(tablet.locator(".name")).to_have_text(second)

    page.get_by_role("checkbox", name="Gus").check()
    page.locator("#waiting").get_by_role("button", name="Gus").click()
    expect(page.organise("Table 2")).to_contain_text("Gus joins the next game at Table 2")
    page.get_by_role("checkbox", name=second[0]).click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{second[0]} is playing at Table 2")
    assert page.serious_faults() == []
    page.organise("Leaves now")
    expect(tablet.locator("h1")).to_have_text(f"{second[1]}, throw the die")
    expect(page.locator("#table-2 .chips li")).to_have_text([*second[1:], "Gus"])
    page.organise("Empty Table 1")
    expect(page.locator("#table-1 .chips")).to_have_text("Nobody")

    win(2, "Gus", "Ada")
    expect(page.locator(".stickers li", has_text="Gus")).to_contain_text("1")
    expect(page.organise("Give Gus a sticker")).to_contain_text("Gus has 2 stickers")
    assert page.serious_faults() == []
    page.organise("End the afternoon", outcome=None)
    page.organise("Yes, end it")
    expect(page.locator(".ended li")).to_have_text(["Gus 2", "Ada 1"])
    for screen in (page.locator(".ended h2"), tablet.locator("h1")):
        expect(screen).to_have_text("Gus is the Champion Taker!")
    assert served.app.view.instruction == "Gus is the Champion Taker!"
    certificate = pypdfium2.PdfDocument(downloaded(page, "Certificate"))[0].get_textpage().get_text_range()
    assert {"Gus", "4 March 2031"} <= set(certificate.splitlines())

    tablet.tap("Thank you", "#fix")
    expect(tablet.locator("h1")).to_have_text("What needs fixing?")
    expect(tablet.get_by_role("button", name="Undo")).to_have_count(0)
    assert served.organise("sticker", afternoon=1, person=1, was=0, by=1)["outcome"] == "refused"
    assert served.call(lambda: {result.day for result in room.games.results()}) == {"2031-03-04"}
    served.stop()
    served.switch_on()
    page.get_by_role("link", name="Results").click()
    expect(page.locator("summary")).to_have_text("Gus is the Champion Taker! 4 March 2031")


def test_results_on_a_phone_have_every_game_a_season_and_histories(offline_pi, served, open_page, win):
    for number, (day, winner, times) in enumerate([("2030-12-30", "Ben", 1), ("2031-01-06", "Ada", 31)], 1):
        served.organise("time", now=f"{day}T14:00", sure=True)
        win(2, winner, "Wilhelmina Featherstonehaugh", times=times)
        served.organise("end", afternoon=number, sure=True)
        served.stop()
        served.switch_on()
    served.organise("time", now="2031-01-06T16:00")
    phone = open_page("#results", "phone")
    expect(phone.locator("tbody tr")).to_have_text(["1Ada3111", "2Wilhelmina Featherstonehaugh001"])
    expect(phone.get_by_text("Showing 30 of 32 games")).to_be_visible()
    phone.tap("Show earlier games")
    expect(phone.locator(".played li")).to_have_count(32)
    assert (phone.evaluate("document.documentElement.scrollWidth"), phone.measured()[1] >= 13) == (390, True)
    assert phone.serious_faults() == []
    phone.get_by_label("Season").select_option(label="2030")
    expect(phone.locator("tbody tr").first).to_have_text("1Ben111")
    assert downloaded(phone, "This season as CSV").splitlines()[1] == b"1,Ben,1,1,1"
    phone.get_by_role("link", name="Ben").click()
    expect(phone.locator("dd")).to_have_text(["1", "1", "1"])
    expect(phone.locator(".played li")).to_contain_text(["30 December 2030"])
    assert len(downloaded(phone, "This history as CSV").splitlines()) == 3


def test_names_are_shown_before_they_are_added_and_a_refusal_looks_like_one(served, open_page):
    page = open_page("#members")
    paste(page, "Zoë\nÉmile\nAda\nada\n\u3164")
    expect(page.locator(".preview bdi")).to_have_text(["Zoë", "Émile", "Ada", "ada", "\u3164"])
    expect(page.locator(".preview small")).to_contain_text(["Listed twice", "can be seen"])
    assert served.app.room.people.members == []
    good = page.organise("Add 3 people").evaluate("outcome => getComputedStyle(outcome).backgroundColor")
    expect(page.locator(".members bdi")).to_have_text(["Ada", "Émile", "Zoë"])
    sheet = {"name": "club.csv", "mimeType": "text/csv", "buffer": "Name;Wins\r\nRené;4\r\nBen;2\r\n".encode("cp1252")}
    page.get_by_label("saved spreadsheet").set_input_files(sheet)
    refusal = page.locator("#outcome .refused")
    expect(refusal).to_contain_text("line 2 is not in UTF-8; save the file as")
    assert refusal.evaluate("outcome => getComputedStyle(outcome).backgroundColor") != good
    sheet["buffer"] = sheet["buffer"].decode("cp1252").encode("utf-16")
    page.get_by_label("saved spreadsheet").set_input_files(sheet)
    expect(page.locator(".preview li")).to_have_text(["René", "Ben"])

    paste(page, "Our club\nLee,Flo,Diabetic\nRoy,Gus,")
    expect(page.get_by_text("no heading says which")).to_be_visible()
    expect(page.locator(".preview li")).to_have_count(0)
    page.get_by_label("Column 1").select_option(label="Surname")
    page.get_by_label("Column 2").select_option(label="Name, or first name")
    page.get_by_label("Begin at row 2").check()
    expect(page.locator(".preview li")).to_have_text(["Flo Lee", "Gus Roy"])
    assert page.serious_faults() == []

    paste(page, "\n".join(["Ada", *(f"Guest {number}" for number in range(198))]))
    expect(page.locator(".preview small")).to_contain_text(["If they are two people, add a surname", "only 200"])
    expect(page.organise("Add 197 people")).to_be_visible()
    expect(page.get_by_label("Type or paste names")).to_have_value("Guest 197")

    page.get_by_role("button", name="Change Ada").click()
    for name, said in ("zoë", "dialog .refused"), ("Adah", "#outcome .saved"):
        page.get_by_role("dialog").get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(said)).to_contain_text(name)


def test_two_browsers_and_a_full_card_lose_nothing_and_tell_the_truth(served, open_page, data, full_card):
    pages = [open_page("#members"), open_page("#members")]
    for page, name in zip(pages, ("Ada", "Ben"), strict=True):
        paste(page, name)
    for page in pages:
        expect(page.organise("Add 1 person")).to_be_visible()
    expect(pages[0].locator(".members bdi")).to_have_text(["Ada", "Ben"])
    correction = {"afternoon": 1, "person": 1, "was": 0, "by": 1}
    assert [served.organise("sticker", **correction)["outcome"] for _ in pages] == ["saved", "refused"]

    with full_card(room=0):
        paste(page, "Cy")
        expect(page.organise("Add 1 person", "unsaved")).to_contain_text("not saved")
        expect(page.locator("#alert")).to_contain_text("Not saving")
    expect(page.locator("#alert")).to_be_empty()
    assert len(read(data)["people"]) == 3


def test_typing_and_scrolling_are_undisturbed_by_a_game(served, open_page):
    served.organise("add", names=MEMBERS, here=True)
    served.start(1, "give-and-take", MEMBERS)
    page = open_page("#organiser", "phone")
    page.get_by_text("Somebody new").click()
    paste(page, "\n".join(f"Guest {letter}" for letter in "ABCDEFGHIJKL"))
    expect(page.locator(".preview li")).to_have_count(12)
    box = page.locator("textarea").element_handle()
    box.evaluate("box => { box.setSelectionRange(20, 24); box.scrollTop = 40; scrollTo(0, 250); }")
    how_it_stands = """box => [box === document.activeElement, box.selectionStart, box.selectionEnd, box.scrollTop,
        box.getBoundingClientRect().top, scrollY, document.documentElement.scrollHeight]"""
    before = box.evaluate(how_it_stands)
    for action in ("throw", "next"):
        shown = page.locator("#table-1 .live").inner_text()
        served.tap(1, action)
        expect(page.locator("#table-1 .live")).not_to_have_text(shown, use_inner_text=True)
        assert box.evaluate(how_it_stands) == before
    assert before[:4] == [True, 20, 24, 40]
