import io
import json
import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing

import pytest

from bench.corruptions import RELEASED, files_in, read
from device.app import App
from device.storage.backup import MANIFEST
from device.storage.database import Database
from device.storage.database_file import FILE_NAME
from device.storage.lock import sole_use_of
from device.storage.restoring import finish_restore, stage_restore
from device.system.piper import OWN_PYTHON


@pytest.fixture
def backup(player, data, umpire, tmp_path):
    """Made while a game is on."""
    player.room.change_setting("volume", 30)
    (data / "voices").mkdir()
    (data / "voices/é.onnx").write_bytes(b"a voice")
    player.start("give-and-take", ["Zoë", "Moon"], counters=50)
    player.press("right", "next")
    assert umpire("backup", tmp_path / "club.zip", "--data", data).out.endswith("with 1 game.\n")
    player.press("right", "next")
    player.close()
    return tmp_path / "club.zip"


def zipped(files, stated=1):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        listed = {name: zlib.crc32(content) for name, content in files.items()}
        archive.writestr(MANIFEST, json.dumps({"format": stated, "files": listed}))
    return packed.getvalue()


def test_a_club_moves_to_a_new_card(backup, data, umpire, switch_on):
    shutil.rmtree(data)
    assert umpire("restore", backup, "--data", data).out == f"Restored 1 game to {data}.\n"
    player = switch_on()
    assert (len(player.saved.steps), player.room.settings.now.volume, player.room.warnings) == (1, 30, [])
    assert (data / "voices/é.onnx").read_bytes() == b"a voice"


def test_what_a_restore_replaces_is_kept_as_a_data_folder(backup, data, umpire):
    before = files_in(data)
    for number in (1, 2):
        assert f"replaced-{number}" in umpire("restore", backup, "--data", data).out
    assert files_in(data / "replaced-1") == before
    assert (len(read(data)[1]), len(read(data / "replaced-1")[1])) == (3, 5)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "not a backup"),
        (lambda whole: whole[:-30], "not a backup"),
        (lambda whole: whole[:200] + b"rot" + whole[203:], "is damaged"),
        (lambda whole: zipped({}, stated=2), "later Umpire"),
        (lambda whole: zipped({FILE_NAME: b"no database" * 99}), "is damaged"),
        (lambda whole: zipped({"voices/piper/bin/python": b""}), "is damaged"),
        (lambda whole: zipped({"../outside": b""}), "is damaged"),
        (lambda whole: zipped({f"{FILE_NAME}-wal": b""}), "is damaged"),
    ],
)
def test_a_backup_that_is_damaged_or_is_none_changes_nothing(backup, data, umpire, tmp_path, spoil, cause):
    backup.write_bytes(spoil(backup.read_bytes()))
    before = files_in(tmp_path)
    for folder in (data, tmp_path / "new"):
        refused = umpire("restore", backup, "--data", folder)
        assert (refused.status, cause in refused.err) == (1, True)
    assert (files_in(tmp_path), (tmp_path / "new").exists()) == (before, False)


def test_piper_stays_with_the_machine(backup, data, umpire):
    (python := data / "voices" / OWN_PYTHON).parent.mkdir(parents=True)
    python.symlink_to("/usr/bin/python3")
    for command in ("backup", "restore"):
        assert umpire(command, backup, "--data", data).status == 0
    assert python.is_symlink()
    assert [name for name in zipfile.ZipFile(backup).namelist() if "voices" in name] == ["voices/é.onnx"]


def test_a_restore_waits_for_the_device_to_stop(backup, data, umpire):
    with sole_use_of(data):
        assert "another Umpire" in umpire("restore", backup, "--data", data).err


def test_a_backup_changes_nothing_and_keeps_the_first_releases_format(data, umpire, tmp_path):
    shutil.copytree(RELEASED, data)
    assert umpire("backup", tmp_path, "--data", data).status == 0
    assert files_in(data) == files_in(RELEASED)
    assert umpire("restore", tmp_path, "--data", tmp_path / "new").status == 0
    with closing(sqlite3.connect(tmp_path / "new" / FILE_NAME)) as restored:
        assert restored.execute("PRAGMA user_version").fetchone() == (1,)
    assert read(tmp_path / "new") == read(data)


def test_a_backup_of_a_damaged_folder_is_a_sound_one(backup, data, umpire, tmp_path):
    whole = read(data)
    (data / FILE_NAME).write_bytes(b"")
    assert "nothing is lost" in umpire("backup", backup, "--data", data).err
    assert umpire("restore", backup, "--data", tmp_path / "new").status == 0
    assert read(tmp_path / "new") == whole


def test_a_backup_replaces_no_part_of_the_data_folder(backup, data, umpire, tmp_path):
    assert umpire("backup", data / FILE_NAME, "--data", data).status == 1
    assert "no data folder" in umpire("backup", backup, "--data", tmp_path / "missing").err


def test_the_running_device_restarts_with_a_staged_backup(backup, data, umpire, monkeypatch):
    resumed, step = [], App.step

    def restore_then_stop(app, wait=0):
        step(app, wait)
        resumed.append((app.table.saved.number, len(app.table.saved.steps)))
        if len(resumed) == 1:
            stage_restore(data, io.BytesIO(backup.read_bytes()))
            app.room.restart()
        else:
            app.stop()

    monkeypatch.setattr(App, "step", restore_then_stop)
    assert umpire("--headless", "--camera", "none", "--game", "gather", "--players", "A,B", "--data", data).status == 0
    assert resumed == [(2, 0), (1, 1)]


def cut_at_each_renaming(work, data, monkeypatch):
    """Return a copy of the folder as it is at each moment when the work renames something."""
    moments = []

    def first_copying(rename):
        def renaming(source, target, **how):
            moments.append(shutil.copytree(data, data.with_name(f"cut-{len(moments)}")))
            rename(source, target, **how)

        return renaming

    with monkeypatch.context() as patch:
        for name in ("rename", "replace"):
            patch.setattr(os, name, first_copying(getattr(os, name)))
        work()
    assert len(moments) > 3
    return moments


def test_a_power_cut_in_a_restore_leaves_the_old_data_or_the_new_with_the_old_kept(backup, data, umpire, monkeypatch):
    old = read(data)
    for cut in cut_at_each_renaming(lambda: umpire("restore", backup, "--data", data), data, monkeypatch):
        kept = finish_restore(cut) or cut / "replaced-1"
        assert (read(cut), read(kept)) == (read(data), old) if kept.exists() else read(cut) == old
        assert (cut / "voices/é.onnx").exists()


def test_a_power_cut_in_mending_loses_nothing_that_was_salvaged(backup, data, switch_on, monkeypatch):
    earlier = shutil.copytree(data / "snapshots", data.with_name("earlier"))
    with closing(switch_on()) as player:
        player.press("right", "next")
    shutil.rmtree(data / "snapshots")
    earlier.rename(data / "snapshots")
    whole = read(data)
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        database.execute("UPDATE people SET name = 'Zoe' WHERE id = 1")
    for cut in cut_at_each_renaming(lambda: Database(data).close(), data, monkeypatch):
        assert read(cut) == whole


def test_a_good_backup_is_not_replaced_by_one_that_has_lost_its_games(backup, data, umpire):
    good = backup.read_bytes()
    shutil.rmtree(data / "snapshots")
    (data / FILE_NAME).write_bytes(b"")
    call = umpire("backup", backup, "--data", data)
    assert (call.status, "restore it" in call.err, backup.read_bytes()) == (1, True, good)


def test_a_restore_into_somebody_elses_folder_leaves_their_files_alone(backup, umpire, tmp_path):
    (papers := tmp_path / "papers").mkdir()
    (papers / "tax.txt").write_text("due")
    assert umpire("restore", backup, "--data", papers).status == 0
    assert ((papers / "tax.txt").read_text(), list(papers.glob("replaced-*"))) == ("due", [])


def test_settings_that_the_card_has_emptied_are_backed_up_from_their_copy(backup, data, umpire):
    (data / "settings.toml").write_bytes(b"")
    assert umpire("backup", backup, "--data", data).status == 0
    assert b"volume = 30" in zipfile.ZipFile(backup).read("settings.toml")


def test_a_loss_is_said_aloud(backup, data, switch_on):
    shutil.rmtree(data / "snapshots")
    (data / FILE_NAME).write_bytes(b"")
    assert switch_on().heard[0].startswith("The saved games were damaged")
