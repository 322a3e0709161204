"""Settings, backups and the Wi-Fi on the organiser's page, in a real browser."""

import shutil
from contextlib import closing

import pytest

from device.clocks import SetClock
from device.storage.restoring import finish_restore
from device.system.wifi.service import Wifi
from device.system.wifi.state import Mode

expect = pytest.importorskip("playwright.sync_api", reason="the browser extra is not installed").expect


def test_a_full_cards_games_move_to_a_new_card_and_the_page_says_only_what_is_so(
    served, open_page, win, data, full_card
):
    def restore(content):
        file = {"name": "club.zip", "mimeType": "application/zip", "buffer": content}
        page.get_by_label("Restore a backup").first.set_input_files(file)
        page.get_by_role("dialog").get_by_role("button", name="Restore").click()

    with full_card(room=0):
        win(2, "Ada", "Ben")
        _status, backup = served.request("/backup.zip")
        served.stop()
    shutil.rmtree(data)
    served.switch_on()
    served.call(lambda: [served.app.room.change_setting(*each) for each in [("web", True), ("repeat_delay", 0)]])
    page = open_page("#settings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    assert download.value.suggested_filename.endswith(".umpire")
    win(2, "Cy", "Di")

    stalled = []
    page.route("**/restore?*", lambda upload: stalled.append(upload), times=1)  # noqa: PLW0108 - it takes no built-in
    restore(backup)
    served.stop()
    expect(page.locator("#alert")).to_have_text("Looking for Umpire…")
    page.set_viewport_size({"width": 390, "height": 400})
    page.evaluate("scrollTo(0, 9999)")
    expect(page.locator("#alert")).to_be_in_viewport()
    served.switch_on()
    expect(page.locator("#alert")).to_be_empty()
    expect(page.locator("#outcome")).to_contain_text("Checking the backup")
    stalled[0].abort()
    expect(page.locator("#outcome .refused")).to_contain_text("did not answer")
    page.route("**/organise?*", lambda request: request.abort(), times=1)
    page.get_by_label("Volume").select_option(index=0)
    expect(page.get_by_label("Volume").locator(":checked")).to_contain_text("80")

    restore(backup[:-100])
    expect(page.locator("#outcome .refused")).to_contain_text("backup")
    assert not served.app.room.restarting
    restore(backup)
    expect(page.locator("#outcome .working")).to_contain_text("the backup's 1 game")
    expect(page.locator("#alert")).to_have_text("Looking for Umpire…")
    served.stop()
    assert served.app.room.restarting
    finish_restore(data)  # as `umpire play` does when it starts again
    served.switch_on()
    expect(page.locator("#outcome .saved")).to_contain_text("The backup is restored")
    assert served.app.room.settings.now.web
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".played strong")).to_have_text(["Ada won"])


def test_the_organiser_joins_the_house_wifi_and_darkens_the_screens(served, open_page, network_manager):
    network_manager(networks={"Café Hall": "tea and cake"})
    page = open_page("#settings", "phone")
    page.get_by_label("Look").select_option(label="Dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_label("Look").select_option(label="Very large")
    expect(page.locator("html")).to_have_attribute("data-theme", "large")
    assert page.get_by_label("Look").evaluate("menu => parseFloat(getComputedStyle(menu).fontSize)") >= 23
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.get_by_text("Wi-Fi")).to_have_count(0)
    with closing(Wifi(SetClock())) as wifi:
        served.app.room.wifi = wifi
        expect(page.get_by_text("first switch on")).to_be_visible()
        wifi.set_mode(Mode.OWN)
        page.get_by_label("The network's name").fill("Café Hall")
        page.get_by_label("Its password").fill("tea")
        expect(page.organise("Join this network", "refused")).to_contain_text("8 to 63")
        assert page.serious_faults() == []
        page.get_by_label("Its password").fill("tea and cake")
        page.organise("Join this network", outcome=None)
        page.organise("Yes, join it", outcome=None)
        expect(page.get_by_text("I am on Café Hall")).to_be_visible()


def test_the_organiser_prints_only_the_plans_and_reads_the_doctors_report(served, open_page):
    page = open_page(
        "#settings", size="phone", before="Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    page.get_by_label("What for").select_option(label="Building the device")
    page.get_by_label("The stand's camera").select_option(label="Camera Module 2")
    with page.expect_download() as download:
        page.get_by_role("link", name="Printable kit, A4").click()
    plans = pytest.importorskip("pypdfium2").PdfDocument(download.value.path().read_bytes())
    assert (len(plans), plans[0].get_textpage().get_text_range().splitlines()[0]) == (3, "The stand: Camera Module 2")
    expect(page.get_by_text("choose Keep")).to_have_count(2)
    page.get_by_role("button", name="Check everything").click()
    expect(page.get_by_role("listitem").filter(has_text="storage")).to_contain_text("0 saved games")
    assert served.request("/report.zip")[1][:2] == b"PK"
