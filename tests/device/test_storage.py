import os
import sqlite3
from contextlib import closing

import pytest

from device.problem import Problem
from device.storage import database
from device.storage.folder import JOURNAL, SNAPSHOT, both
from device.storage.lock import sole_use_of
from rules import Card, Throw
from tests.support.corruptions import files_in
from tests.support.power_cuts import kill_in_play, resumes_with

TWO = ["Star", "Moon"]


@pytest.mark.parametrize("seed", range(3))
def test_every_turn_shown_as_done_survives_a_kill(data, seed):
    assert resumes_with(data, kill_in_play(data, seed))


def test_a_turn_is_synced_in_both_journals_and_the_end_of_a_game_takes_no_snapshot(player, data, monkeypatch):
    player.start("give-and-take", TWO, counters=1)
    snapshot, synced = (data / SNAPSHOT).read_bytes(), []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file)))
    player.saved.play(Throw(1), Card("take"))
    assert [(file.st_ino, file.st_size) for file in synced] == [
        (path.stat().st_ino, path.stat().st_size) for path in both(data, JOURNAL)
    ]
    player.app.step()
    assert (player.saved.state.over, (data / SNAPSHOT).read_bytes()) == (True, snapshot)


def test_after_switching_off_any_sqlite_program_finds_all_the_games(player, data):
    player.start("give-and-take", TWO)
    player.close()
    with closing(sqlite3.connect(data / SNAPSHOT)) as other:
        assert other.execute("SELECT kind FROM games").fetchall() == [("give-and-take",)]


def test_play_goes_on_while_the_card_is_full_and_catches_up_afterwards(player, data, switch_on, full_card):
    player.start("give-and-take", TWO, counters=50, pack="written")
    with full_card(room=(data / JOURNAL).stat().st_size + 100):
        player.press(*["right", "next", "left", "next"] * 20)
        assert player.app.status.warning.startswith("Not saving")
    player.fix("Undo")
    assert (player.app.status.warning, len(player.saved.steps)) == ("", 19)
    again = switch_on()
    assert (again.saved.record, again.room.warnings) == (player.saved.record, [])


def test_nothing_that_is_not_saved_is_given_up_unasked(player, full_card):
    player.start("give-and-take", TWO)
    with full_card(room=5000):  # which is enough for the settings
        while not player.room.database.trouble:
            player.press("right", "next")
        player.room.change_setting("rotation", 180)
        player.fix("Switch off")
        assert (player.room.settings.now.rotation, player.room.restarting) == (180, False)
        assert player.view.note == "What is not saved will be lost"
        player.app.console.close_all()
    player.fix("Switch off")
    assert (player.view.note, player.room.warnings) == ("The game is kept", [])


def test_a_snapshot_that_fails_is_shown_and_the_journals_go_on(player, switch_on, full_card, monkeypatch):
    player.start("give-and-take", TWO)
    monkeypatch.setattr(database, "LONG_JOURNAL_BYTES", 100)
    with full_card(room=20_000):
        player = switch_on()
        player.press("right", "next")
        assert player.app.status.warning == "The memory card is nearly full, or is failing"
    player = switch_on()
    assert (len(player.saved.steps), player.room.warnings) == (1, [])


def test_a_data_folder_that_cannot_be_made_is_tried_again(data, switch_on):
    data.write_text("in the way")
    player = switch_on()
    player.start("give-and-take", TWO)
    player.press("right", "next")
    assert (len(player.saved.steps), player.app.status.warning[:10]) == (1, "Not saving")
    data.unlink()
    player.press("right", "next")
    assert len(switch_on().saved.steps) == 2


def test_damaged_files_are_set_aside_and_never_overwritten(data, switch_on):
    data.mkdir()
    for rubbish in (b"first" * 999, b"second" * 999):
        (data / SNAPSHOT).write_bytes(rubbish)
        player = switch_on()
        assert "were damaged" in player.app.status.warning
        player.close()
    assert [path.read_bytes()[:5] for path in sorted(data.glob("damaged-*"))] == [b"first", b"secon"]


def test_damage_in_mid_game_loses_nothing(player, data, switch_on):
    player.start("give-and-take", TWO, counters=50)
    for name in (SNAPSHOT, JOURNAL):
        player.press("right", "next")
        (data / name).write_bytes(b"\xff" * 100)
    player.press("right", "next")
    assert len(switch_on().saved.steps) == 3


def test_a_newer_schema_is_refused_untouched(data, switch_on, umpire, tmp_path):
    data.mkdir()
    with closing(sqlite3.connect(data / SNAPSHOT)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = files_in(data)
    player = switch_on()
    player.start("gather", TWO)
    assert "later Umpire" in player.app.status.warning
    assert "later Umpire" in umpire("export", tmp_path / "out", "--data", data).err
    assert files_in(data) == before


def test_order_does_not_depend_on_the_date(player, switch_on):
    for day, game in (("2031-01-01", "gather"), ("1970-01-01", "give-and-take")):
        player.room.today = lambda day=day: day
        player.start(game, TWO)
    assert switch_on().saved.state.NAME == "give-and-take"


def test_two_umpires_do_not_share_a_folder(data):
    with sole_use_of(data), pytest.raises(Problem, match="another Umpire"), sole_use_of(data):
        pass


def test_kept_pictures_stop_at_their_cap(player, data):
    player.room.change_setting("keep_pictures", True)
    player.room.change_setting("keep_megabytes", 1)
    for _ in range(20):
        player.room.pictures.keep("dice", player.table.picture, {"dice": [1]})
    assert 500_000 < sum(path.stat().st_size for path in data.rglob("*.jpg")) <= 1_000_000
