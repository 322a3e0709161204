import base64
import csv
import importlib
import itertools
import re
import socket
from contextlib import suppress

import pytest

from device.flows.menus.phone_codes import open_codes, web_keys
from device.web import streams
from device.web.organiser import ACTIONS, Organiser
from device.web.page_files import FOLDER
from device.web.words import words
from rules import Card, Finish, Throw

pytest.importorskip("websockets", "15", reason="websockets 15 or later is not installed")
Served = importlib.import_module("tests.support.served").Served
PRIVATE = [
    "/results",
    "/history",
    "/results.csv",
    "/season.csv",
    "/certificate.pdf",
    "/kit.pdf",
    "/backup.zip",
    "/else",
]


def test_without_a_key_only_a_hint_is_served(served):
    paths, keys = ["/", "/events", "/picture", "/elsewhere", *PRIVATE], ("", "wrong", "é")
    [(status, page)] = {served.request(path, key=key) for path in paths for key in keys}
    assert (status, b"Show the phone code" in page) == (403, True)


def test_the_watching_key_can_only_watch(served):
    key = served.keys["watch"]
    refused = [served.request(path, {}, key=key) for path in ("/tap", "/organise", "/restore")]
    refused += [served.request(path, key=key) for path in PRIVATE]
    refused += [served.request("/events", key=key, feed=feed) for feed in ("1", "organiser")]
    assert {status for status, _ in refused} == {403}
    assert served.keys["play"].encode() not in served.request("/", key=key)[1]


def test_watchers_and_players_never_get_the_code_on_the_devices_screen(served):
    served.start(1, "gather")
    served.call(lambda: open_codes(served.app.console))
    assert served.keys["play"] not in str([served.feed("room"), served.feed("1")])


def test_other_origins_are_refused(served):
    assert served.request("/tap", {}, headers={"Origin": "http://elsewhere.example"})[0] == 403
    assert served.request("/results.csv", headers={"Sec-Fetch-Site": "cross-site"})[0] == 403


def test_new_keys_end_the_old_ones(served):
    old = served.keys["play"]
    with served.stream("2") as stream:
        next(stream)
        served.call(lambda: web_keys(served.app.room, renew=True))
        assert list(stream) == []
    assert served.request("/", key=old)[0] == 403


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b"\xff", 400),
        (b"[" * 9000, 400),
        (b" " * 300_000, 413),
        ({"table": 9}, 400),
        ({"table": 2, "action": []}, 400),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_malformed_or_large_request_is_refused(served, body, status):
    assert served.request("/tap", body)[0] == status


def test_only_the_pages_own_files_are_served(served):
    assert [served.request(f"/page/{name}")[0] for name in ("..%2Fserver.py", "index.html")] == [404, 404]


def test_the_pages_scripts_and_python_agree_on_its_words():
    scripts = "".join(file.read_text("utf-8") for file in FOLDER.iterdir())
    assert {*re.findall(r"\bwords\.(\w+)", scripts), "offline", "expired", "full"} == set(words())


def test_a_repeated_or_stale_tap_counts_once(served):
    served.call(lambda: served.app.room.change_setting("repeat_delay", 2))
    served.start(2, "give-and-take")
    served.tap(2, "option", 3)
    tap = {"table": 2, "action": "next", "revision": served.feed("2")["revision"]}
    assert [served.request("/tap", tap)[0] for _ in range(2)] == [204, 409]
    assert served.tap(2, "next") == 409
    assert served.call(lambda: len(served.app.room.tables[2].saved.steps)) == 1


def test_a_throw_cannot_be_confirmed_before_it_can_have_been_seen(served):
    served.call(lambda: served.app.room.change_setting("repeat_delay", 2))
    served.start(2, "give-and-take")
    assert [served.tap(2, "throw"), served.tap(2, "next")] == [204, 409]


def test_a_phone_and_the_device_share_a_table_but_not_the_devices_menus(served):
    served.start(1, "give-and-take")
    served.tap(1, "option", 0)
    served.tap(1, "next")
    assert served.call(lambda: served.app.console.view().instruction) == "Moon, throw the die"
    served.tap(1, "fix")
    assert not {"Settings", "Switch off"} & {option["label"] for option in served.feed("1")["view"]["options"]}


def test_the_device_a_tablet_and_the_tv_all_show_a_throw_that_is_not_yet_confirmed(served):
    served.start(1, "give-and-take")
    served.tap(1, "option", 3)
    views = served.feed("1")["view"], served.feed("room")["tables"][0]["view"]
    assert [view["tokens"][0]["words"] for view in views] == ["The die shows 4"] * 2
    assert served.call(lambda: served.app.console.view().tokens[0].number) == 4


def test_keys_and_games_outlive_a_restart_and_old_taps_do_not(data):
    with Served(data) as before:
        before.start(2, "give-and-take")
        before.tap(2, "option", 0)
        before.tap(2, "next")
        last = before.feed("2")
    with Served(data) as after:
        heaps = [[seat["heap"] for seat in feed["view"]["seats"]] for feed in (last, after.feed("2"))]
        assert (after.keys, heaps[1]) == (before.keys, heaps[0])
        assert after.request("/tap", {"table": 2, "action": "throw", "revision": last["revision"]})[0] == 409


def deaf_client(served, feed):
    client = socket.socket()
    client.settimeout(30)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(served.address)
    handshake = "Host: x", "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"
    lines = f"GET /events?key={served.keys['play']}&feed={feed} HTTP/1.1", *handshake
    client.sendall("\r\n".join([*lines, f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}", "", ""]).encode())
    assert client.recv(12) == b"HTTP/1.1 101"
    return client


def test_a_client_that_never_reads_holds_nobody_up_and_is_dropped(served, monkeypatch):
    """The organiser's feed is padded to half a megabyte, so that the socket's buffers are full after a few."""
    counter = itertools.count()
    monkeypatch.setattr(Organiser, "feed", lambda _self: {"number": next(counter), "padding": "x" * 500_000})

    def send_many():
        for _ in range(40):
            served.call(lambda: None)
            served.request("/page/dom.js")  # the server has had its turn

    monkeypatch.setattr(streams, "SLOW_CLIENT_SECONDS", 60)
    with deaf_client(served, "organiser"):
        send_many()
        served.start(2, "give-and-take")
        assert [served.tap(2, "option", index) for index in range(3)] == [204] * 3
    monkeypatch.setattr(streams, "SLOW_CLIENT_SECONDS", 0.01)
    with deaf_client(served, "organiser") as deaf, suppress(ConnectionResetError):
        send_many()
        received = 0
        while chunk := deaf.recv(1 << 20):
            assert (received := received + len(chunk)) < 20 * 500_000


def test_names_stay_text_in_every_csv(served):
    served.start(2, "give-and-take", ["=1+1", 'Zoë, "Z"'])
    moves = Throw(1), Card("take"), Throw(1), Card("take"), Finish()
    served.call(lambda: [served.app.room.tables[2].flow.commit(move) for move in moves])
    served.organise("end", afternoon=1, sure=True)
    day = served.app.room.today()

    def first_row(name, **query):
        return list(csv.reader(served.request(f"/{name}.csv", **query)[1].decode("utf-8-sig").splitlines()))[1]

    assert first_row("results") == [day, "2", "Give and Take", *['\'=1+1 and Zoë, "Z"'] * 2]
    assert first_row("afternoons") == ["1", day, "'=1+1", "1", "1"]
    assert first_row("season", season=day[:4]) == ["1", "'=1+1", "1", "1", "1"]
    assert first_row("history", person="1") == [day, "'=1+1", "Afternoon", "", "1", "1"]


def test_no_request_of_the_organiser_fails_whatever_it_holds(served):
    served.organise("add", names=["Ada"])
    fields = "person", "table", "tables", "names", "name", "text", "now", "afternoon", "was", "by", "key", "value"
    for action, odd in itertools.product(ACTIONS, (None, 1, -1, 10**30, True, "\ud800", "0001-01-01", [[]], {})):
        for request in (dict.fromkeys(fields, odd), {**dict.fromkeys(fields, odd), "person": 1, "key": "volume"}):
            assert served.request("/organise", {"action": action, **request})[0] in (200, 400)


def test_the_organiser_changes_settings_but_cannot_consent_to_pictures(served):
    for key, value, outcome in ("volume", 30, "saved"), ("volume", "loud", "refused"), ("keep_pictures", 1, "refused"):
        assert served.organise("setting", key=key, value=value)["outcome"] == outcome
    assert (served.app.room.settings.now.volume, served.request("/kit.pdf")[1][:4]) == (30, b"%PDF")


def test_the_page_is_off_until_it_is_switched_on(player):
    from device.web.service import WebService

    assert WebService(player.app, None).addresses() is None
