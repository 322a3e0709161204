import errno
import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.storage.folder import JOURNAL, SNAPSHOT, both
from tests.support import corruptions
from tests.support.corruptions import GAMES, PAGE, files_in, read

RELEASED = Path(__file__).parent / "released"
STORED = [str(path) for name in (SNAPSHOT, JOURNAL) for path in both(Path(), name)]
NOTHING_LOST = "The saved games were damaged, but nothing is lost"
MAY_BE_LOST = "The saved games were damaged: the latest changes may be lost"


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return corruptions.Trials(tmp_path_factory.mktemp("damage"))


@pytest.fixture
def club(trials, data):
    """What a club had when its plug was pulled. The last three games are only in the journals."""
    shutil.copytree(trials.folder, data)
    return read(data)


def edit(path, change):
    before = path.read_bytes()
    path.write_bytes(change(before))
    assert path.read_bytes() != before


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(statement).rowcount


def games(contents):
    return {key: lines for key, lines in contents.items() if isinstance(key, int)}


def another_throw(stored):
    return stored.replace(b"throw", b"THROW", 1)


def test_seeded_damage_to_any_one_file_loses_nothing(trials):
    outcomes = {trial(seed) for trial in trials.all().values() for seed in range(4)}
    assert {corruptions.MENDED, corruptions.REFUSED} <= outcomes


@pytest.mark.parametrize("name", STORED)
@pytest.mark.parametrize("damage", [another_throw, lambda stored: b"", None], ids=["changed", "emptied", "deleted"])
def test_export_mends_in_private_and_play_mends_the_folder(club, data, name, damage, umpire, switch_on, tmp_path):
    edit(data / name, damage) if damage else (data / name).unlink()
    before = files_in(data)
    exported = umpire("export", tmp_path / "out", "--data", data)
    assert (exported.status, NOTHING_LOST in exported.err, len(files_in(tmp_path / "out"))) == (0, True, GAMES)
    assert files_in(data) == before

    player = switch_on()
    assert (player.heard[0].count(NOTHING_LOST), len(player.saved.steps), read(data)) == (1, 8, club)
    assert [path.read_bytes() for path in data.glob("damaged-*")] == ([before[name]] if damage else [])
    assert switch_on().room.warnings == []


def test_a_file_that_a_worn_card_refuses_is_made_up_for(club, data, monkeypatch):
    def read_bytes(path):
        if path == data / SNAPSHOT:
            raise OSError(errno.EIO, "Input/output error")
        return whole_file(path)

    whole_file = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", read_bytes)
    assert read(data) == club


@pytest.mark.parametrize("names", list(itertools.product(STORED[:2], STORED[2:])))
def test_a_snapshot_and_a_journal_may_both_be_lost(club, data, names):
    for name in names:
        (data / name).write_bytes(b"")
    assert read(data) == club


def test_half_a_line_after_a_power_cut_is_no_damage_and_is_not_written_after(club, data, switch_on):
    for path in both(data, JOURNAL):
        edit(path, lambda stored: stored + stored.splitlines()[-1][:30])
    player = switch_on()
    player.pick("Yes, carry on")
    player.press("right", "next")
    assert (player.room.warnings, switch_on().room.warnings, len(switch_on().saved.steps)) == ([], [], 9)


def test_the_same_damage_to_both_journals_is_told_and_what_follows_it_is_not_guessed(club, data, switch_on):
    for path in both(data, JOURNAL):
        edit(path, another_throw)
    assert switch_on().room.warnings == [MAY_BE_LOST]
    assert games(read(data)) == {number: club[number] for number in range(1, GAMES - 2)} | {28: club[28][:1]}
    assert len(list(data.glob("damaged-*.journal"))) == 2


def test_with_both_snapshots_damaged_the_rows_that_can_be_read_are_kept(club, data, switch_on):
    for path in both(data, SNAPSHOT):
        edit(path, lambda stored: stored[:-PAGE])
    assert switch_on().room.warnings == [MAY_BE_LOST]
    assert all(games(read(data))[number] == club[number] for number in range(1, 11))


@pytest.mark.parametrize("is_switched_off", [True, False])
def test_an_owners_repair_with_sqlite_stands(club, data, switch_on, is_switched_off):
    if is_switched_off:
        switch_on().close()
    sql(data / SNAPSHOT, "UPDATE people SET name = 'Adah' WHERE name = 'Ada'")
    room = switch_on().room
    assert (room.warnings, room.people.members[0].name, games(read(data))) == ([], "Adah", games(club))
    (data / SNAPSHOT).write_bytes(b"")
    assert switch_on().room.people.members[0].name == "Adah"


def test_a_sound_database_from_elsewhere_is_taken_and_the_former_one_is_set_aside(club, data, switch_on):
    spare = both(data, SNAPSHOT)[1].read_bytes()
    shutil.copy(RELEASED / "2136a76/data" / SNAPSHOT, data)
    room = switch_on().room
    assert (room.warnings, len(room.games.numbers())) == ([MAY_BE_LOST], 6)
    assert spare in files_in(data).values()


def test_with_no_spare_an_emptied_database_is_still_mentioned(data, switch_on, umpire, tmp_path):
    data.mkdir()
    (data / SNAPSHOT).touch()
    assert umpire("export", tmp_path / "out", "--data", data).status == 1
    assert "none could be kept" in switch_on().app.status.warning


@pytest.mark.parametrize(("release", "told"), [("2136a76", MAY_BE_LOST), ("7ec01e2", NOTHING_LOST)])
def test_an_earlier_releases_database_that_is_cut_short_gives_its_games(data, switch_on, release, told):
    shutil.copytree(RELEASED / release / "data", data)
    whole = games(read(data))
    edit(data / SNAPSHOT, lambda stored: stored[:-PAGE])
    assert (switch_on().room.warnings, games(read(data))) == ([told], whole)


def test_an_earlier_releases_write_ahead_log_is_read(data, switch_on, tmp_path):
    shutil.copytree(RELEASED / "2136a76/data", tmp_path / "live")
    with closing(sqlite3.connect(tmp_path / "live" / SNAPSHOT)) as database:
        with database:
            database.execute("UPDATE games SET day = '2020-02-02'")
        shutil.copytree(tmp_path / "live", data)
    assert {result.day for result in switch_on().room.games.results()} == {"2020-02-02"}
    assert list(data.glob("*-wal")) == []


@pytest.mark.parametrize("shades", ['{"red": [1, 2]}', '{"red": 5}', "[]", '{"red": [1, 2, "x"]}'])
def test_a_shade_of_the_wrong_shape_is_forgotten(data, switch_on, shades):
    shutil.copytree(RELEASED / "2136a76/data", data)
    sql(
        data / SNAPSHOT,
        f"""UPDATE memory SET value = '{{"diameter": 30, "shades": {shades}}}' WHERE key LIKE '%marbles'""",
    )
    assert switch_on(camera=True).app.look.known.shades == {}


def test_ruined_settings_are_put_back_and_an_edit_is_left_alone(player, data, switch_on, caplog):
    player.room.change_setting("volume", 30)
    edit(data / "settings.toml", lambda stored: bytes(len(stored)))
    room = switch_on().room
    assert (room.settings.now.volume, room.warnings) == (
        30,
        ["The settings were damaged, and are put back as they last were"],
    )
    edit(data / "settings.toml", lambda stored: stored.replace(b"volume = 30", b"volume = 70"))
    assert switch_on().room.settings.now.volume == 70
    assert "volume was 30" in caplog.text


def test_the_log_of_changed_settings_holds_no_cameras_password(player, data, switch_on, caplog):
    player.room.change_setting("camera", "rtsp://ada:secret@127.0.0.1/video")
    edit(data / "settings.toml", lambda stored: stored.replace(b"secret", b"another"))
    switch_on()
    assert ("camera was 'rtsp://..." in caplog.text, "secret" in caplog.text) == (True, False)
