import csv
import socket

import pytest

from bench.served import Served
from device.flows.menus.phone_codes import open_codes, web_keys

PATHS = ["/", "/page/main.js", "/font.ttf", "/art", "/events", "/picture", "/results.csv", "/kit.pdf", "/elsewhere"]


def test_without_a_key_only_a_hint_is_served(served):
    for key in ("", "wrong", "é"):
        assert {served.request(path, key=key) for path in PATHS} == {
            (403, b"Scan the code on Umpire's screen. It is in FIX, Settings, Show the phone code.")
        }


def test_the_watching_key_can_only_watch(served):
    key = served.keys["watch"]
    refused = [
        served.request("/tap", {}, key=key),
        served.request("/organise", {}, key=key),
        served.request("/results.csv", key=key),
    ]
    refused += [served.request("/events", key=key, feed=feed) for feed in ("1", "organiser")]
    assert [status for status, _ in refused] == [403] * 5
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
        (b" " * 20_000, 413),
        ({"table": 9}, 400),
        ({"table": 2, "action": []}, 400),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_malformed_or_large_request_is_refused(served, body, status):
    assert served.request("/tap", body)[0] == status


def test_only_the_pages_own_files_are_served(served):
    assert served.request("/page/..%2Fserver.py")[0] == 404


def test_a_repeated_or_stale_tap_counts_once(served):
    served.start(2, "give-and-take")
    served.tap(2, "option", 3)
    tap = {"table": 2, "action": "next", "revision": served.feed("2")["revision"]}
    assert [served.request("/tap", tap)[0] for _ in range(2)] == [204, 409]
    assert served.tap(2, "next") == 409
    assert served.call(lambda: len(served.app.room.tables[2].saved.steps)) == 1


def test_a_phone_and_the_device_share_a_table_but_not_the_devices_menus(served):
    served.start(1, "give-and-take")
    served.tap(1, "throw")
    served.tap(1, "next")
    assert served.call(lambda: served.app.console.view().instruction) == "Moon, throw the die"
    served.tap(1, "fix")
    assert not {"Settings", "Switch off"} & set(served.feed("1")["view"]["options"])


def test_the_device_a_tablet_and_the_tv_all_show_a_throw_that_is_not_yet_confirmed(served):
    served.start(1, "give-and-take")
    served.tap(1, "option", 3)
    views = served.feed("1")["view"], served.feed("room")["tables"][0]
    assert [view["tokens"][0]["number"] for view in views] == [4, 4]
    assert served.call(lambda: served.app.console.view().tokens[0].number) == 4


def test_keys_and_games_outlive_a_restart_and_old_taps_do_not(data):
    with Served(data) as before:
        before.start(2, "give-and-take")
        before.tap(2, "throw")
        before.tap(2, "next")
        last = before.feed("2")
    with Served(data) as after:
        assert (after.keys, after.feed("2")["view"]["seats"]) == (before.keys, last["view"]["seats"])
        assert after.request("/tap", {"table": 2, "action": "throw", "revision": last["revision"]})[0] == 409


def test_a_client_that_never_reads_holds_nobody_up(served):
    served.start(2, "give-and-take")
    with socket.create_connection(served.address) as deaf:
        deaf.sendall(f"GET /events?key={served.keys['play']} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert [served.tap(2, "option", index % 6) for index in range(30)] == [204] * 30


def test_the_organiser_seats_people_and_names_stay_text_in_the_csv(served):
    assert served.request("/organise", {"action": "seating", "table": 2, "names": ["=1+1", "=1+1"]})[0] == 400
    assert served.request("/organise", {"action": "seating", "table": 2, "names": ["=1+1", 'Zoë, "Z"']})[0] == 204
    for label in ("Give and Take", "Start", "On the screen"):
        served.pick(2, label)
    served.tap(2, "fix")
    served.pick(2, "Finish now")
    served.pick(2, "Yes")
    header, row = csv.reader(served.request("/results.csv")[1].decode("utf-8-sig").splitlines())
    assert (header[3], row[3]) == ("Players", '\'=1+1 and Zoë, "Z"')


def test_the_organiser_changes_settings_but_cannot_consent_to_pictures(served):
    for key, value, status in ("volume", 30, 204), ("volume", "loud", 400), ("keep_pictures", True, 400):
        assert served.request("/organise", {"action": "setting", "key": key, "value": value})[0] == status
    assert (served.app.room.settings.now.volume, served.request("/kit.pdf")[1][:4]) == (30, b"%PDF")


def test_the_page_is_off_until_it_is_switched_on(player):
    from device.web.service import WebService

    assert WebService(player.app, None).addresses() is None
