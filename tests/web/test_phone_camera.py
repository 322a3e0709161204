"""A phone as a table's camera: who may send what, and a whole game from Chromium's fake camera."""

import http.client
import json
import re
import shutil
import ssl
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from device.cameras import phone
from device.flows.console import Controls
from device.flows.menus.camera_choice import choose_camera
from device.flows.menus.first_page import console_at
from device.flows.menus.first_start import check_camera
from device.flows.table_camera import NO_CAMERA, PHONE
from device.gallery.tours import show_throw
from device.sight import camera_thread
from device.virtual.drawing import cloth
from device.web import filming
from device.web.certificate import FILE, tls_context
from device.web.phones import Phones
from device.web.privacy import served_view
from rules import Record
from vision.evidence import Doubt
from vision.pictures import as_jpeg

CLIP = Path(__file__).parents[1] / "samples" / "clips" / "busy-table.mp4"
JPEG = as_jpeg(np.full((48, 64, 3), 120, np.uint8))
TRACK = "document.querySelector('video').srcObject.getVideoTracks()[0]"
ANDROID = """window.asked = [];  // the fake camera has no controls of its own
    const offered = {exposureMode: ["continuous", "manual"], focusMode: ["manual", "single-shot", "continuous"]};
    MediaStreamTrack.prototype.getCapabilities = () => offered;
    MediaStreamTrack.prototype.applyConstraints = async ({ advanced }) => asked.push(advanced);"""


def let_in(served, table=2):
    """Choose a phone at the device, and return the address in the code that it shows."""

    def choose():
        served.app.console.move_to(table)
        choose_camera(served.app.console, served.app.room.camera_finder)
        served.app.console.pick(served.app.console.view().options.index("Use a phone"))

    served.call(choose)
    return served.call(lambda: served.app.console.view().feature.address)


def key_in(address):
    return parse_qs(urlsplit(address).query)["key"][0]


def send(served, key, jpeg=JPEG, **query):
    now = str(time.monotonic() * 1000)
    return served.request("/frame", jpeg, **{"key": key, "sender": "1", "taken": now, "sent": now, **query})[0]


def until(is_so, meanwhile=lambda: None):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.04)


def test_only_the_phone_that_was_let_in_may_send_pictures_and_it_may_do_little_else(served):
    key = key_in(let_in(served))
    assert [send(served, each) for each in (key, *served.keys.values(), "")] == [200, 403, 403, 403]
    refused = [served.request(path, key=key) for path in ("/results", "/backup.zip", "/report.zip")]
    refused += [served.request("/organise", {}, key=key), served.request("/events", feed="camera 2")]
    refused += [served.request("/events", key=key, feed=feed) for feed in ("1", "2", "organiser", "camera 1")]
    assert {status for status, _body in refused} == {403}
    assert key not in str([served.feed(name) for name in ("room", "2", "organiser")])
    served.call(lambda: served.app.room.camera_finder.choose(served.app.table, NO_CAMERA))
    assert send(served, key) == 403
    assert key_in(let_in(served)) != key


def test_frames_past_the_limits_are_refused(served, monkeypatch):
    key = key_in(let_in(served))
    too_wide = as_jpeg(np.zeros((8, filming.LONGEST_SIDE + 1, 3), np.uint8))
    bodies = (JPEG.ljust(filming.LARGEST_FRAME + 1), too_wide, b"GIF89a", JPEG[:20])
    assert [send(served, key, body) for body in bodies] == [413, 413, 400, 400]
    assert (send(served, key, taken="nan"), send(served, key), send(served, key, sender="2")) == (400, 200, 409)
    monkeypatch.setattr(filming, "MOST_FRAMES_A_SECOND", 0)
    assert [send(served, key, b"") for _ in range(filming.LARGEST_BURST + 1)][-1] == 429


def test_a_table_whose_phone_sleeps_says_so_plays_by_hand_and_takes_it_back(served, monkeypatch):
    monkeypatch.setattr(phone, "SILENT_SECONDS", 0.5)
    monkeypatch.setattr(camera_thread, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(camera_thread, "STEADY_FRAMES", 2)
    key, table = key_in(let_in(served)), served.app.room.tables[2]
    until(lambda: served.app.view.instruction == "Aim the camera at the tray", lambda: send(served, key))
    served.start(2, "give-and-take")
    until(lambda: "no phone is filming" in str(served.feed("2")["warnings"]))
    served.tap(2, "option", 3), served.tap(2, "next")
    assert served.call(lambda: len(table.saved.steps)) == 1
    until(lambda: table.camera.works, lambda: send(served, key))


def test_a_die_that_lands_while_the_link_stalls_is_read_when_the_pictures_come_again(watched):
    watched.start("give-and-take", ["Ada", "Ben"])
    watched.table.throw()
    while watched.table.busy:
        watched.table.frame()
    watched.clock.now += 3
    watched.wait(1)
    assert (watched.view.tokens[0].number, watched.view.buttons.next) == (watched.table.showing["number"], "Done")


def test_a_phones_pictures_are_neither_kept_nor_served_to_other_screens(player, data):
    def shows_a_picture(feed):
        return "What the camera saw" in Phones(player.room).feeds([feed])[feed]

    player.room.change_setting("keep_pictures", True)
    player.start("give-and-take", ["Ada", "Ben"])
    show_throw(player, Doubt.UNCLEAR, 4)
    assert [shows_a_picture(feed) for feed in ("1", "room")] == [True, True]
    player.app.table.camera.name = PHONE
    assert [shows_a_picture(feed) for feed in ("1", "room", "camera 1")] == [False, False, True]
    player.app.table.keep_picture("dice", cloth(), {})
    assert list(data.rglob("*.jpg")) == []


def test_a_live_picture_is_served_to_nobody(watched):
    watched.app.table.camera.name = PHONE
    check_camera(console := console_at(watched.room, watched.app.table, Controls.TOUCH))
    watched.wait(0.5)
    assert console.view().feature.live
    assert served_view(console, is_the_camera=True).feature is None


def test_the_certificate_is_private_outlives_a_restart_and_is_made_again_if_damaged(served, data):
    def certificate():
        trusting = ssl.create_default_context(cafile=data / FILE)
        trusting.check_hostname = False
        with closing(http.client.HTTPSConnection("127.0.0.1", secure_port, context=trusting)) as connection:
            connection.request("GET", f"/?key={key}")
            assert connection.getresponse().status == 200
        return (data / FILE).read_bytes()

    key = key_in(let_in(served))
    secure_port = int(re.search(rb"securePort&quot;: (\d+)", served.request("/", key=key)[1])[1])
    first = certificate()
    assert (data / FILE).stat().st_mode & 0o077 == 0
    tls_context(data)
    assert (data / FILE).read_bytes() == first
    (data / FILE).write_bytes(first[:300])
    tls_context(data)
    assert len((data / FILE).read_bytes()) > 300


def test_the_code_leads_to_pictures_of_the_browsers_warning_and_on_to_https(served, open_page):
    page = open_page(size="phone", before="Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.goto(address := let_in(served))
    assert page.locator(".sketch b").all_inner_texts() == ["Advanced", "Proceed to … (unsafe)", "Allow"]
    secure = page.get_by_role("link", name="Go on").get_attribute("href")
    assert (secure[:18], key_in(secure)) == ("https://127.0.0.1:", key_in(address))
    assert (page.measured()[0], page.serious_faults()) == ([], [])


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_a_game_that_a_phone_films_and_presses_for_gives_the_exact_record(browser, data, tmp_path):
    """This runs in real time. The last picture is held, since the fake camera would begin its file again."""
    film, record = tmp_path / "table.mjpeg", tmp_path / "game.jsonl"
    still = "fps=30,tpad=stop_mode=clone:stop_duration=6"
    subprocess.run(["ffmpeg", "-v", "error", "-i", CLIP, "-vf", still, "-q:v", "3", film], check=True)
    throws = json.loads((CLIP.parent / "labels.jsonl").read_text())["throws"]
    flags = ["--game", "give-and-take", "--players", "A,B,C,D", "--pack", "written", "--record", record, "--data", data]
    command = [sys.executable, "-m", "device", "--camera", "phone", "--web", "127.0.0.1:0", "--headless", *flags]
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", "--disable-gpu"]
    launch = {"executable_path": shutil.which("chromium"), "args": [*fake, f"--use-file-for-fake-video-capture={film}"]}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as umpire:
        try:
            address = next(line for line in umpire.stderr if line.startswith("Camera for Table 1")).split()[-1]
            with closing(browser.browser_type.launch(**launch)) as its_browser:
                page = its_browser.new_page(ignore_https_errors=True, viewport={"width": 390, "height": 720})
                page.add_init_script(ANDROID)
                page.goto(address)
                page.get_by_label("Buttons").check()
                for turn, _throw in enumerate(throws, 1):
                    page.locator("#next.go").click(delay=600)  # longer than the button delay
                    until(lambda turn=turn: record.exists() and record.read_text().count('"card":') == turn)
                assert page.evaluate("asked[0]") == [{"exposureMode": "manual"}, {"focusMode": "single-shot"}]
                page.evaluate(f"{TRACK}.stop()")  # as when another app takes the camera
                page.wait_for_function(f"() => {TRACK}.readyState === 'live'")
        finally:
            umpire.terminate()
    events = Record.parse(record.read_text().splitlines()).events
    played = [(throw.number, card.card) for throw, card in zip(events[::2], events[1::2], strict=True)]
    assert played == [(throw["dice"][0], throw["card"]) for throw in throws]
