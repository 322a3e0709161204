"""Tables with their own buttons, videos and records."""

import json
from pathlib import Path

import pytest

from device.buttons.presses import Button
from device.flows.view import Die
from device.gallery.tours import show_throw
from rules import Record

CLIP = Path(__file__).parents[1] / "samples" / "clips" / "busy-table.mp4"


@pytest.fixture
def second(player):
    """Presses the buttons of Table 2."""
    player.start("give-and-take", ["Star", "Moon"])
    player.room.tables[2].start("give-and-take", ["Ada", "Ben"], pack="written")
    buttons = player.app.add_buttons(player.room.tables[2])
    return lambda *names: [(player.app.press(Button(name), buttons), player.app.step()) for name in names]


def test_speech_for_several_tables_says_whom_it_is_for(player, second):
    second("right")
    assert (player.heard[-1], player.view.instruction) == ("Ada. Number: 1.", "Star, throw the die")


def test_a_table_without_a_screen_borrows_it_for_a_menu(player, second):
    second("fix")
    assert player.view.instruction == "What needs fixing?"
    assert "Switch off" not in player.view.options
    second("fix")
    assert player.view.instruction == "Star, throw the die"


def test_a_throw_counts_at_the_cameras_table_wherever_the_screen_is(player, second):
    player.fix("Other table", "Table 2")
    show_throw(player, None, 5)
    assert player.view.tokens[0] == Die(None)
    player.fix("Other table", "Table 1")
    assert player.view.tokens[0] == Die(5)


def test_each_table_plays_its_own_video_and_presses_into_its_own_record(umpire, tmp_path):
    (tmp_path / "by-hand").write_text("1 left\n2 next\n3 right\n4 next")
    flags = (
        ("--table", 3, "--players", "Cy,Di", "--presses", tmp_path / "by-hand", "--record", tmp_path / "3"),
        ("--table", 2, "--players", "Ada,Ben,Eve,Flo", "--record", tmp_path / "2"),
        ("--camera", CLIP, "--presses", CLIP.with_suffix(".presses")),
    )
    assert umpire("play", "--game", "give-and-take", "--headless", "--seed", 1, *sum(flags, ())).status == 0
    two, three = (Record.parse((tmp_path / name).read_text().splitlines()) for name in "23")
    throws = json.loads((CLIP.parent / "labels.jsonl").read_text())["throws"]
    assert [event.number for event in two.events[::2]] == [throw["dice"][0] for throw in throws]
    assert (three.start.players, [event.number for event in three.events[::2]]) == (("Cy", "Di"), [6, 1])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--table 5", "invalid choice"),
        ("--table 1 --players A,B", "go together"),
        ("--game gather --players A,B --pack written", "--pack is for"),
        ("--table 1 --camera usb --table 2 --camera USB", "same --camera"),
        ("--record a --table 2 --record ./a", "of its own"),
    ],
)
def test_flags_that_make_no_sense_together_are_a_wrong_call(umpire, flags, words):
    call = umpire("play", *flags.split())
    assert (call.status, words in call.err) == (2, True)
