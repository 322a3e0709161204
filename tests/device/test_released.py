"""Each folder in released/ has a data folder that a release made in play, and the records that it exported.

From 7ec01e2 on there is also its backup, and in facts.json what that release showed of the club.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.flows.menus.phone_codes import web_keys
from device.storage.folder import SNAPSHOT
from rules import Card, Throw

RELEASED = Path(__file__).parent / "released"


def texts_in(folder, pattern="*"):
    return {path.name: path.read_text("utf-8") for path in folder.glob(pattern)}


def names(people):
    return [person.name for person in people]


def counts(board):
    return {person.name: count for person, count in board.items()}


@pytest.fixture
def upgraded(data):
    shutil.copytree(RELEASED / "2136a76" / "data", data)


@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda release: release.name)
def test_the_same_records_are_exported_before_and_after_the_first_start(release, data, switch_on, umpire, tmp_path):
    shutil.copytree(release / "data", data)
    for out in ("before", "after"):
        assert umpire("export", tmp_path / out, "--data", data).status == 0
        assert texts_in(tmp_path / out) == texts_in(release / "records")
        assert switch_on().room.warnings == []


def facts_of(room):
    afternoons = room.afternoons
    return {
        "members": names(room.people.members),
        "pictures": {person.name: person.picture for person in room.people.members if person.picture},
        "results": [
            [game.number, game.day, game.table, game.game, names(game.players), names(game.winners)]
            for game in room.games.results()
        ],
        "afternoons": [[past.day, counts(past.board), sorted(names(past.present))] for past in afternoons.ended()],
        "board": counts(afternoons.board()),
        "here": names(afternoons.here()),
        "games_on": {str(number): table.saved.number for number, table in room.tables.items() if table.saved},
    }


@pytest.mark.parametrize("source", ["data", "backup.zip"])
@pytest.mark.parametrize("release", [path.parent for path in RELEASED.glob("*/facts.json")], ids=lambda path: path.name)
def test_a_club_opens_whole(release, source, data, switch_on, umpire, tmp_path):
    facts = json.loads((release / "facts.json").read_text("utf-8"))
    settings, keys = facts.pop("settings"), facts.pop("keys")
    if source == "data":
        shutil.copytree(release / source, data)
    else:
        assert umpire("restore", release / source, "--data", data).status == 0
    room = switch_on().room
    assert (facts_of(room), room.warnings) == (facts, [])
    assert {key: getattr(room.settings.now, key) for key in settings} == settings
    assert texts_in(data / "corrections/dice", "*.jsonl") == texts_in(release / "data/corrections/dice", "*.jsonl")
    assert umpire("export", tmp_path / "out", "--data", data).status == 0
    assert texts_in(tmp_path / "out") == texts_in(release / "records")
    assert (web_keys(room) == keys) == (source == "data")  # keys belong to the device


def test_a_sticker_that_7ec01e2_took_back_from_an_undone_win_swallows_no_later_one(data, switch_on):
    shutil.copytree(RELEASED / "7ec01e2/data", data)
    with closing(sqlite3.connect(data / SNAPSHOT)) as database, database:
        database.execute("INSERT INTO stickers SELECT 0, id, -1 FROM people WHERE name = 'Jo'")
    player = switch_on()
    player.start("give-and-take", ["Jo", "Tom"], counters=1)
    player.play(Throw(1), Card("take"))
    assert counts(player.room.afternoons.board())["Jo"] == 1


def test_names_become_people(upgraded, switch_on):
    room = switch_on().room
    assert names(room.people.members) == ["Jo", "Margaret", "O'Neil", "Zoë"]
    assert [(names(result.players), names(result.winners)) for result in room.games.results()] == [
        (["ada", "Ada"], ["ada"]),
        (["Zoë", "Margaret", "Jo"], ["Jo"]),
        (["O'Neil", "Margaret"], ["O'Neil"]),
        (["O'Neil", "Zoë"], ["O'Neil"]),
    ]
    [ended] = room.afternoons.ended()
    assert (ended.day, counts(ended.board)) == ("2026-12-18", {"O'Neil": 2, "Margaret": 1})
    assert counts(room.afternoons.board()) == {"Jo": 1, "Zoë": 1}
    assert [names(room.tables[n].next_players) for n in (1, 2)] == [["Zoë", "Moon"], ["Margaret", "Jo", "Sun", "Leaf"]]


def test_games_settings_and_calibration_carry_on(upgraded, switch_on):
    player = switch_on(camera=True)
    look = player.app.look
    assert (look.area.x, look.area.radius, look.diameter, len(look.known.shades)) == (0.48, 0.44, 30.1, 3)
    assert "scatter the 2 red that rolled out" in player.view.note
    assert (player.room.settings.now.volume, web_keys(player.room)["play"][:4]) == (30, "KFm7")
    player.fix("Other table", "Table 2")
    player.pick("Yes, carry on")
    player.press("right")
    assert player.view.instruction == "Sun, take 1 from Jo"  # the pack lies as that release shuffled it


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET header = '{' WHERE id = 2",
        "UPDATE games SET winners = x'ff' WHERE id = 2",
        "UPDATE memory SET value = '[1]' WHERE key != 'game at table 1'",
        "UPDATE memory SET value = x'ff' WHERE key = 'names'",
    ],
)
def test_a_damaged_row_does_not_keep_the_rest_from_being_carried_over(upgraded, data, switch_on, damage):
    with closing(sqlite3.connect(data / SNAPSHOT)) as database, database:
        database.execute(damage)
    player = switch_on()
    assert (player.saved.number, names(player.room.games.results()[-1].winners)) == (5, ["O'Neil"])
