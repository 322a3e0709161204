import io
import json
import os
import random
import shutil
import zipfile
import zlib
from pathlib import Path

import pytest

from device.app import App
from device.flows.menus.phone_codes import web_keys
from device.storage.backup import MANIFEST
from device.storage.database import Database
from device.storage.folder import SNAPSHOT, both
from device.storage.lock import sole_use_of
from device.storage.restoring import check_backup, finish_restore, stage_restore
from device.system.piper import OWN_PYTHON
from tests.support.corruptions import files_in, play_games, read

RELEASES = sorted((Path(__file__).parent / "released").iterdir())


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


def test_an_unpacked_backup_is_refused_with_a_cure_that_works(backup, umpire, tmp_path):
    folder, new = tmp_path / "Downloads" / "club", tmp_path / "new"
    shutil.unpack_archive(backup, folder, "zip")
    refused = umpire("restore", folder, "--data", new)
    assert f"{folder} is a backup that has been unpacked" in refused.err
    assert "Zip the folder again" in refused.err
    assert refused.status != 0
    assert not new.exists()
    zipped = shutil.make_archive(folder, "zip", folder.parent, folder.name)
    assert umpire("restore", zipped, "--data", new).out.startswith("Restored 1 game")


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
        (lambda whole: zipped({SNAPSHOT: b"no database" * 99}), "is damaged"),
        (lambda whole: zipped({"voices/piper/bin/python": b""}), "is damaged"),
        (lambda whole: zipped({"../outside": b""}), "is damaged"),
        (lambda whole: zipped({f"{SNAPSHOT}-wal": b""}), "is damaged"),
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


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_earlier_releases_folder_is_backed_up_again_and_again_and_is_not_changed(release, data, umpire, tmp_path):
    shutil.copytree(release / "data", data)
    assert [umpire("backup", tmp_path, "--data", data).status for _ in range(2)] == [0, 0]
    assert files_in(data) == files_in(release / "data")
    assert umpire("restore", tmp_path, "--data", tmp_path / "new").status == 0
    assert read(tmp_path / "new")["games"] == read(data)["games"]


def test_a_backup_that_was_unpacked_and_zipped_again_on_a_mac_is_restored(backup, data, umpire):
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(backup, "w") as archive:
        archive.mkdir("club")
        for name, content in files.items():
            archive.writestr(f"club/{name}".replace("é", "e\u0301"), content)
            archive.writestr(f"__MACOSX/club/._{Path(name).name}", b"attributes")
    shutil.rmtree(data)
    assert umpire("restore", backup, "--data", data).out.startswith("Restored 1 game")
    assert (data / "voices/é.onnx").read_bytes() == b"a voice"


def test_a_backup_has_no_keys_and_a_restore_revives_none(player, data, umpire, switch_on, tmp_path):
    revoked = web_keys(player.room)
    umpire("backup", tmp_path, "--data", data)
    keys = web_keys(player.room, renew=True)
    player.close()
    assert revoked["play"].encode() not in zipfile.ZipFile(tmp_path / "umpire-backup.zip").read(SNAPSHOT)
    for backup in (tmp_path, RELEASES[-1] / "backup.zip"):
        assert umpire("restore", backup, "--data", data).status == 0
        assert web_keys(switch_on().room) == keys


def test_too_little_room_is_told_in_whole_megabytes(backup, data, umpire, monkeypatch):
    usage = shutil.disk_usage(data)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert "needs 1 MB" in umpire("restore", backup, "--data", data).err


def test_a_backup_of_a_damaged_folder_is_a_sound_one(backup, data, umpire, tmp_path):
    whole = read(data)
    (data / SNAPSHOT).write_bytes(b"")
    assert "nothing is lost" in umpire("backup", backup, "--data", data).err
    assert umpire("restore", backup, "--data", tmp_path / "new").status == 0
    assert read(tmp_path / "new") == whole


def test_a_backup_replaces_no_part_of_the_data_folder(backup, data, umpire, tmp_path):
    assert umpire("backup", data / SNAPSHOT, "--data", data).status == 1
    assert "no data folder" in umpire("backup", backup, "--data", tmp_path / "missing").err


def test_the_running_device_restarts_with_a_staged_backup(backup, data, umpire, monkeypatch):
    resumed, step = [], App.step

    def restore_then_stop(app, wait=0):
        step(app, wait)
        resumed.append((app.table.saved.number, len(app.table.saved.steps)))
        if len(resumed) == 1:
            stage_restore(data, check_backup(data, io.BytesIO(backup.read_bytes())))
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


@pytest.mark.parametrize("source", ["damaged", "new", *RELEASES], ids=lambda source: Path(source).name)
def test_a_power_cut_in_mending_or_upgrading_loses_nothing(source, backup, data, monkeypatch):
    if source == "damaged":
        (data / SNAPSHOT).write_bytes(b"")
    else:
        shutil.rmtree(data)
        data.mkdir() if source == "new" else shutil.copytree(source / "data", data)
    whole = read(data)
    for cut in cut_at_each_renaming(lambda: Database(data), data, monkeypatch):
        loss = Database(cut).loss
        assert (read(cut), loss is None or (source == "damaged" and loss.is_nothing)) == (whole, True)


def mended_to_fewer_games(data, switch_on, earlier):
    shutil.rmtree(data)
    earlier.rename(data)


def mended_and_then_played_on_for_longer(data, switch_on, earlier):
    mended_to_fewer_games(data, switch_on, earlier)
    play_games(switch_on(seed=2), 5, random.Random(5))


def mended_and_then_erased(data, switch_on, earlier):
    mended_to_fewer_games(data, switch_on, earlier)
    switch_on().room.erase()


def a_new_card_with_as_many_games(data, switch_on, earlier):
    shutil.rmtree(data)
    play_games(switch_on(), 3, random.Random(6))


def all_ruined(data, switch_on, earlier):
    for path in both(data, SNAPSHOT):
        path.write_bytes(b"")


@pytest.mark.parametrize(
    "mishap",
    [
        mended_to_fewer_games,
        mended_and_then_played_on_for_longer,
        mended_and_then_erased,
        a_new_card_with_as_many_games,
        all_ruined,
    ],
)
def test_the_only_good_backup_is_not_replaced(player, data, umpire, switch_on, tmp_path, mishap):
    play_games(player, 1, random.Random(1))
    earlier = shutil.copytree(data, tmp_path / "earlier")
    play_games(player, 2, random.Random(2))
    umpire("backup", backup := tmp_path / "club.zip", "--data", data)
    good = backup.read_bytes()
    mishap(data, switch_on, earlier)
    call = umpire("backup", backup, "--data", data)
    assert (call.status, "restore it" in call.err, backup.read_bytes()) == (1, True, good)


def test_a_backup_with_an_afternoon_that_the_card_has_lost_is_not_replaced(player, data, umpire, tmp_path):
    player.room.afternoons.change_stickers(player.room.people.member_named("Ada"), 1)
    earlier = shutil.copytree(data, tmp_path / "earlier")
    player.room.afternoons.end("2030-03-04")
    umpire("backup", tmp_path / "club.zip", "--data", data)
    assert umpire("backup", tmp_path / "club.zip", "--data", earlier).status == 1


def test_a_backup_with_members_and_no_games_is_not_replaced_by_a_new_cards(player, data, umpire, tmp_path):
    player.room.people.member_named("Ada")
    umpire("backup", tmp_path, "--data", data)
    (tmp_path / "new").mkdir()
    assert "members: 1" in umpire("backup", tmp_path, "--data", tmp_path / "new").err


@pytest.mark.parametrize("content", [b"Ada,Smith", b""])
def test_a_file_that_is_no_backup_is_not_replaced(player, data, umpire, tmp_path, content):
    (members := tmp_path / "members.csv").write_bytes(content)
    assert (umpire("backup", members, "--data", data).status, members.read_bytes()) == (1, content)


def test_a_backup_is_replaced_after_anything_that_was_done_on_purpose(data, umpire, switch_on, tmp_path):
    shutil.copytree(RELEASES[-1] / "data", data)
    backup = shutil.copy(RELEASES[-1] / "backup.zip", tmp_path)
    room = switch_on().room
    for change in (
        lambda: room.remove_person(room.people.find("Tom")),
        lambda: room.correct_name(room.people.find("Jo"), "Joan"),
        room.tables[1].saved.undo,
        room.erase,
    ):
        change()
        assert umpire("backup", backup, "--data", data).status == 0


def test_a_restore_into_somebody_elses_folder_leaves_their_files_alone(backup, umpire, tmp_path):
    (papers := tmp_path / "papers").mkdir()
    (papers / "tax.txt").write_text("due")
    assert umpire("restore", backup, "--data", papers).status == 0
    assert ((papers / "tax.txt").read_text(), list(papers.glob("replaced-*"))) == ("due", [])


def test_settings_that_the_card_has_emptied_are_backed_up_from_their_copy(backup, data, umpire):
    (data / "settings.toml").write_bytes(b"")
    assert umpire("backup", backup, "--data", data).status == 0
    assert b"volume = 30" in zipfile.ZipFile(backup).read("settings.toml")
