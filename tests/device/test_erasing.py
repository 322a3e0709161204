"""After erasing, a search of every byte in the data folder finds nothing but the owner's own list."""

import errno
import logging
import random
import shutil
import tempfile
import zipfile
from pathlib import Path

import pytest

from device.data_folder import logging_to
from device.storage.folder import SNAPSHOT
from device.storage.memory import Stored
from tests.support.corruptions import files_in

NAME = "Winifred"
PROGRESS = Stored("progress", "", str)


def holding(data, text):
    return [path for path, content in files_in(data).items() if text.encode() in content]


@pytest.fixture
def club(data, switch_on, umpire):
    """The name is in each game, and in every kind of copy that a data folder can have."""
    shutil.copytree(Path(__file__).parent / "released/7ec01e2/data", data)
    (data / "names.txt").write_text(NAME)
    player, chance = switch_on(), random.Random(0)
    for game in ("gather", "shower", "give-and-take"):
        player.start(game, [NAME, "Moon"])
        for _ in range(2):
            player.play(player.saved.state.random_event(chance.randrange))
    player.start("give-and-take", ["Star", "Moon"])
    for _ in range(2):
        player.saved.hand_over(0, player.room.people.find(NAME))
        player.saved.undo()
    player.room.memory.set(PROGRESS.of(player.room.people.find(NAME).number), "counts to six")
    player.close()
    umpire("backup", data.parent, "--data", data)
    umpire("restore", data.parent, "--data", data)
    shutil.copy(data.parent / "umpire-backup.zip", data)
    umpire("export", data / "records", "--data", data)
    (data / SNAPSHOT).write_bytes((data / SNAPSHOT).read_bytes()[:-1])
    for name in ("names-original-1.txt", "umpire.log", "umpire.log.1"):
        (data / name).write_text(NAME)
    player = switch_on()
    assert {"damaged-1.sqlite", "replaced-1/umpire.sqlite", "spare/umpire.sqlite"} <= set(holding(data, NAME))
    return player


ERASINGS = pytest.mark.parametrize(
    "choices", [("Erase names and games", "Yes"), ("Names", NAME, "Remove", "Yes")], ids=["everything", "one name"]
)


@ERASINGS
def test_only_the_owners_list_is_left_and_the_screen_says_so(club, data, switch_on, choices):
    with logging_to(data):
        club.fix("Settings", *choices)
        logging.getLogger().warning("the log goes on")
    assert "Your own file names.txt is left as it is" in club.view.note
    assert (holding(data, NAME), holding(data, "counts to six")) == (["names.txt"], [])
    assert not any(map(zipfile.is_zipfile, data.iterdir()))
    assert holding(data, "the log goes on") == ["umpire.log"]
    room = switch_on().room
    assert (room.people.find(NAME), room.warnings) == (None, [])


@ERASINGS
def test_a_locked_card_is_not_said_to_be_erased(club, data, choices, monkeypatch):
    def refuse(**_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    club.fix("Settings", *choices)
    assert club.view.note.startswith("The names could not be erased: read-only file system")
    assert club.room.people.find(NAME)


@ERASINGS
def test_a_full_card_is_erased_once_it_has_room(club, data, choices, full_card):
    with full_card(room=0):
        club.fix("Settings", *choices)
    assert club.view.note.startswith("Not erased yet")
    club.close()
    assert holding(data, NAME) == ["names.txt"]


def test_nothing_from_a_list_goes_into_the_log(data, switch_on, caplog):
    data.mkdir()
    (data / "names.txt").write_text(f"{NAME}\n{'Ben 01234 567890 ' * 4}")
    assert (len(switch_on().room.warnings), caplog.text) == (1, "")
