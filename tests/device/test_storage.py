import sqlite3
from contextlib import closing

import pytest

from bench.power_cuts import kill_in_play, resumes_with
from device.problem import Problem
from device.storage.database_file import FILE_NAME
from device.storage.lock import sole_use_of

TWO = ["Star", "Moon"]


@pytest.mark.parametrize("seed", range(3))
def test_every_turn_shown_as_done_survives_a_kill(data, seed):
    assert resumes_with(data, kill_in_play(data, seed))


def test_the_log_is_synced_in_full(player):
    database = player.room.database
    assert (database.rows("PRAGMA journal_mode"), database.rows("PRAGMA synchronous")) == ([("wal",)], [(2,)])


@pytest.mark.parametrize(
    ("failing", "mended"), [("query_only = 1", "query_only = 0"), ("max_page_count = 1", "max_page_count = 9999")]
)
def test_play_goes_on_while_the_disk_fails_and_catches_up_afterwards(player, switch_on, failing, mended):
    player.start("give-and-take", TWO, counters=50, pack="written")
    disk = player.room.database._disk
    disk.execute(f"PRAGMA {failing}")
    player.press(*["right", "next", "left", "next"] * 60)
    assert player.app.status.warning.startswith("Not saving")
    assert len(player.saved.steps) == 60
    disk.execute(f"PRAGMA {mended}")
    player.fix("Undo")
    assert player.app.status.warning == ""
    assert switch_on().saved.record == player.saved.record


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
        (data / FILE_NAME).write_bytes(rubbish)
        player = switch_on()
        assert "were damaged" in player.app.status.warning
        player.close()
    assert [path.read_bytes()[:5] for path in sorted(data.glob("damaged-*.sqlite"))] == [b"first", b"secon"]


def test_damage_in_mid_game_loses_nothing_of_that_game(player, data, switch_on):
    player.start("give-and-take", TWO, counters=50)
    player.press("right", "next")
    database = player.room.database
    database.scrub()
    with (data / FILE_NAME).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 40_000)
    database.rows("PRAGMA shrink_memory")
    player.press("right", "next", "right", "next")
    assert (data / "damaged-1.sqlite").exists()
    assert len(switch_on().saved.steps) == 3


def test_a_newer_schema_is_refused_untouched(data, switch_on, umpire, tmp_path):
    data.mkdir()
    with closing(sqlite3.connect(data / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = (data / FILE_NAME).read_bytes()
    player = switch_on()
    player.start("gather", TWO)
    assert "later Umpire" in player.app.status.warning
    assert "later Umpire" in umpire("export", tmp_path / "out", "--data", data).err
    assert (data / FILE_NAME).read_bytes() == before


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
