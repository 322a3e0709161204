import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bench import corruptions
from bench.corruptions import PAGE, RELEASED, files_in, play_games, read
from device.storage.database import Database
from device.storage.database_file import FILE_NAME
from device.storage.snapshots import bring_up_to_date, snapshots_in

GAMES = corruptions.GAMES


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("damage")


@pytest.fixture(scope="module")
def trials(scratch):
    return corruptions.targets(scratch)


@pytest.fixture
def club(trials, scratch, data):
    """All but the last game, which is in play, are in a snapshot."""
    shutil.copytree(scratch / "quiet/folder", data)
    return data / FILE_NAME


def edit(path, change):
    before = path.read_bytes()
    path.write_bytes(change(before))
    assert path.read_bytes() != before


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(statement).rowcount


def games(contents):
    return {key: lines for key, lines in contents.items() if isinstance(key, int)}


def test_seeded_damage_to_every_file_is_survived_and_told(trials):
    outcomes = {trial(seed) for trial in trials.values() for seed in range(2)}
    outcomes |= {trials["umpire.sqlite"](seed) for seed in range(2, 12)}
    assert {corruptions.MENDED, corruptions.REPORTED, corruptions.REFUSED} <= outcomes


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored[:-PAGE],
        lambda stored: stored[: 3 * PAGE] + bytes(PAGE) + stored[4 * PAGE :],
        lambda stored: stored.replace(b'"throw"', b'"thr\xffw"', 1),
        lambda stored: b"",
    ],
    ids=["cut short", "a page of zeros", "a byte that is not UTF-8", "emptied"],
)
def test_export_mends_in_private_and_play_mends_the_folder(club, data, damage, umpire, switch_on, tmp_path):
    whole = games(read(data))
    edit(club, damage)
    before = files_in(data)
    exported = umpire("export", tmp_path / "out", "--data", data)
    assert "were damaged" in exported.err
    assert exported.status == ("nothing is lost" not in exported.err)
    assert len(list((tmp_path / "out").iterdir())) >= GAMES - 1
    assert files_in(data) == before

    (player := switch_on()).close()
    assert "were damaged" in player.room.warnings[0]
    assert (data / "damaged-1.sqlite").exists()
    assert all(games(read(data))[number] == whole[number] for number in range(1, GAMES))
    switch_on().close()
    assert switch_on().room.warnings == []


def test_damage_that_is_found_while_switching_off_is_told_at_the_next_start(club, data, switch_on):
    edit(club, lambda stored: stored.replace(b'"throw"', b'"THROW"', 1))
    Database(data).close()
    assert "were damaged" in switch_on().app.status.warning
    assert switch_on().app.status.warning == ""


def test_a_changed_throw_in_an_old_game_is_put_right_and_later_games_stay(club, data, switch_on):
    whole = read(data)
    sql(club, "UPDATE events SET line = json_set(line, '$.number', 7 - json_extract(line, '$.number')) WHERE id = 1")
    player = switch_on()
    while not player.app.status.warning:
        player.app.step(0.01)
    assert player.app.status.warning == "The saved games were damaged, but nothing is lost"
    player.press("right", "next")
    assert (read(data)[1], len(switch_on().saved.steps)) == (whole[1], 9)


def test_a_changed_throw_in_the_game_on_the_table_is_never_played_on(club, switch_on):
    last_throw = "SELECT max(id) - 1 FROM events"
    sql(club, f"UPDATE events SET line = json_set(line, '$.number', 2) WHERE id = ({last_throw})")
    player = switch_on()
    assert (player.app.table.saved, player.room.database.loss.games) == (None, (GAMES,))
    assert player.app.status.warning == "The saved games were damaged: 1 is lost or cut short"


def test_a_game_since_the_snapshot_keeps_the_turns_before_the_damage(club, switch_on):
    sql(club, "UPDATE events SET line = CAST(x'ff' AS TEXT) WHERE id = (SELECT max(id) FROM events)")
    player = switch_on()
    assert (player.saved.number, len(player.saved.steps)) == (GAMES, 6)
    assert "1 is lost or cut short" in player.app.status.warning


def test_damage_to_a_seal_alone_loses_nothing(club, data, switch_on):
    whole = read(data)
    sql(club, f"UPDATE seals SET sum = sum + 1 WHERE key = {GAMES}")
    assert "nothing is lost" in switch_on().app.status.warning
    assert games(read(data)) == games(whole)


def test_a_damaged_snapshot_is_made_up_for_by_older_ones(club, data):
    whole = read(data)
    club.unlink()
    edit(snapshots_in(data)[0], lambda stored: stored.replace(b'"throw"', b'"THROW"', 1))
    assert games(read(data)) == {number: whole[number] for number in range(1, GAMES)}


def test_a_lost_log_is_noticed(trials, scratch, data, switch_on):
    shutil.copytree(scratch / "club/folder", data)
    (data / f"{FILE_NAME}-wal").unlink()
    player = switch_on()
    assert "latest changes may be lost" in player.app.status.warning
    assert len(player.room.games.results()) == GAMES - 1


def test_a_sound_database_from_elsewhere_is_taken_as_it_is(club, switch_on):
    shutil.copy(RELEASED / FILE_NAME, club)
    player = switch_on()
    assert (player.room.warnings, len(player.room.games.numbers())) == ([], 6)


def test_with_no_snapshot_an_emptied_database_is_still_mentioned(data, switch_on, umpire, tmp_path):
    data.mkdir()
    (data / FILE_NAME).touch()
    assert umpire("export", tmp_path / "out", "--data", data).status == 1
    assert "none could be kept" in switch_on().app.status.warning


def test_the_first_releases_games_are_salvaged_without_seals(data, switch_on):
    shutil.copytree(RELEASED, data)
    whole = games(read(data))
    edit(data / FILE_NAME, lambda stored: stored[:-PAGE])
    assert "were damaged" in switch_on().app.status.warning
    assert games(read(data)) == whole


@pytest.mark.parametrize("shades", ['{"red": [1, 2]}', '{"red": 5}', "[]", '{"red": [1, 2, "x"]}'])
def test_a_shade_of_the_wrong_shape_is_forgotten(data, switch_on, shades):
    shutil.copytree(RELEASED, data)
    sql(
        data / FILE_NAME,
        f"""UPDATE memory SET value = '{{"diameter": 30, "shades": {shades}}}' WHERE key LIKE '%marbles'""",
    )
    assert switch_on(camera=True).app.look.shades == ()


def test_each_finished_game_brings_a_snapshot_and_three_are_kept(player, data):
    for count in range(1, 5):
        play_games(player, 1, random.Random(count))
        while not any(games_in(path) == count for path in snapshots_in(data)[:1]) or len(snapshots_in(data)) > 3:
            player.app.step(0.01)
    assert [games_in(path) for path in snapshots_in(data)] == [4, 3, 2]


def games_in(snapshot):
    with closing(sqlite3.connect(f"file:{snapshot}?immutable=1", uri=True)) as database:
        return database.execute("SELECT count(*) FROM games WHERE is_over").fetchone()[0]


def test_a_damaged_database_never_becomes_a_snapshot(club, data):
    before = files_in(data / "snapshots")
    edit(club, lambda stored: stored.replace(b'"throw"', b'"THROW"', 1))
    with pytest.raises(sqlite3.DatabaseError, match="not as it was written"):
        bring_up_to_date(data)
    assert files_in(data / "snapshots") == before


def holding(data, name):
    return [path for path, content in files_in(data).items() if name.encode() in content]


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_erased_names_leave_the_log_once_another_reader_has_gone(player, data, switch_on, is_cut_off):
    player.start("give-and-take", ["Winifred", "Moon"])
    bring_up_to_date(data)
    with closing(sqlite3.connect(data / FILE_NAME)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        player.room.erase()
        player.app.step()
        assert holding(data, "Winifred") == [f"{FILE_NAME}-wal"]
    player = switch_on() if is_cut_off else player
    while (data / ".scrub").exists():
        player.app.step(0.01)
    assert holding(data, "Winifred") == []


def test_erasing_everything_takes_what_was_set_aside_too(club, data, switch_on):
    edit(club, lambda stored: stored[:-PAGE])
    switch_on().room.erase()
    assert holding(data, "Margaret") == ["names.txt"]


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
