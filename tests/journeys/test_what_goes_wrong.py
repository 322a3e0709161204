"""Mishaps at the table, as the players meet them. tests/vision/test_watching.py has those that the watcher absorbs."""

import cv2
import numpy as np
import pytest

from device.buttons.presses import Button, Contact
from device.flows.menus import first_start
from device.flows.view import Die, Photo
from device.gallery.tours import show_throw
from device.sight.messages import CameraHealth, Doing, Landmarks
from device.virtual.drawing import DIE_PX, cloth
from rules import Recount
from vision.evidence import Doubt
from vision.landmarks import landmarks
from vision.sightings import Activity

FOUR = ["Star", "Moon", "Sun", "Heart"]


@pytest.fixture
def player(player):
    player.sees(CameraHealth(""))
    player.start("give-and-take", FOUR)
    return player


def numbers(player):
    return [step.events[0].number for step in player.saved.steps]


def test_next_repeats_the_prompt_and_never_skips_a_turn(player):
    player.press("next", "next")
    assert (player.heard[-3:], player.saved.steps) == (["Star, throw the die."] * 3, [])


def test_a_hand_that_stays_gets_one_hint(player):
    player.sees(Doing(Activity.HAND))
    player.wait(4)
    assert player.view.note == ""
    for _ in range(10):
        player.wait(1)
    player.sees(Doing(Activity.WAITING))
    assert ["hand" in speech for speech in player.heard[-2:]] == [False, True]


def test_a_die_that_left_the_view_gets_a_hint(player):
    player.wait(30)
    assert "roll again in the tray or use the arrows" in player.view.note


@pytest.mark.parametrize(("doubt", "words"), [(Doubt.COCKED, "not flat"), (Doubt.CUT, "in the tray")])
def test_each_kind_of_bad_throw_has_its_own_instruction_and_is_thrown_again(player, doubt, words):
    show_throw(player, doubt, 3)
    assert words in player.view.instruction
    show_throw(player, None, 6)
    player.press("next")
    assert numbers(player) == [6]


def test_a_throw_in_the_dark_gives_way_to_one_in_the_light(watched):
    watched.table.lens = lambda picture: picture // 11
    watched.start("give-and-take", FOUR)
    watched.throw()
    watched.table.lens = lambda picture: picture
    watched.wait(1)
    assert watched.view.instruction == f"Is it {watched.table.showing['number']}?"
    watched.throw()
    assert (watched.view.buttons.next, watched.view.tokens[0]) == ("Done", Die(watched.table.showing["number"]))


def test_a_throw_in_the_dark_says_so_and_next_takes_its_guess(watched):
    watched.table.lens = lambda picture: picture // 11
    watched.start("give-and-take", FOUR)
    watched.throw()
    watched.wait(1)
    assert "Too dark" in watched.view.instruction
    watched.press("next")
    assert numbers(watched) == [watched.table.showing["number"]]


@pytest.mark.parametrize("game", ["give-and-take", "shower"])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [(lambda picture: picture // 14, "Too dark"), (lambda picture: cv2.blur(picture, (25, 25)), "blurred")],
)
def test_a_view_that_cannot_be_trusted_is_said_until_it_is_mended(watched, game, spoil, words):
    tray = np.full_like(cloth(), 255)
    tray[20:-20, 20:-20] = 0
    watched.start(game, FOUR)
    watched.table.lens = lambda picture: spoil(picture | tray)
    watched.wait(4)
    assert words in watched.heard[-1]
    watched.table.lens = lambda picture: picture | tray
    watched.wait(3)
    assert words not in watched.view.note


def test_a_throw_that_cannot_be_read_is_said_and_the_next_one_counts(player):
    show_throw(player, Doubt.UNREAD)
    show_throw(player, Doubt.UNREAD)
    assert [speech[:21] for speech in player.heard[-2:]] == ["I could not read that"] * 2
    show_throw(player, None, 2)
    player.press("next")
    assert numbers(player) == [2]


@pytest.mark.parametrize("arrow", ["left", "right"])
def test_no_to_a_question_offers_the_runner_up_first(player, arrow):
    show_throw(player, Doubt.UNCLEAR, 1)
    player.press(arrow)
    assert player.view.tokens[0] == Die(6)


def test_only_a_reading_that_next_accepts_unchanged_is_learnt_from(watched):
    watched.start("give-and-take", FOUR)
    watched.throw()
    watched.press("left", "next")
    assert watched.app.look.known.makes == ()
    watched.throw()
    assert watched.app.look.known.makes == ()
    watched.press("next")
    assert [make.size for make in watched.app.look.known.makes] == [pytest.approx(DIE_PX, rel=0.15)]


def test_a_throw_made_while_the_fix_list_is_open_is_kept(player):
    player.press("fix")
    show_throw(player, None, 4)
    player.press("fix", "next")
    assert numbers(player) == [4]


def test_next_does_not_accept_a_throw_that_was_never_shown(player, monkeypatch):
    with monkeypatch.context() as paused:
        paused.setattr(player.app, "step", lambda: None)
        show_throw(player, None, 4)
    player.press("next")
    assert (numbers(player), player.view.tokens[0]) == ([], Die(4))


def test_a_throw_long_after_an_entry_by_hand_is_the_next_players(player):
    player.press("right")
    player.wait(5)
    show_throw(player, None, 5)
    player.press("next")
    assert player.view.instruction == "Moon, is this 5 yours?"


def test_two_dice_are_not_guessed_between(player):
    show_throw(player, None, 3, 4)
    player.press("next")
    assert (player.view.instruction, player.saved.steps) == ("Use just one number die", [])


def test_an_unsure_reading_shows_the_die_and_what_follows_and_takes_one_press(player):
    show_throw(player, Doubt.UNCLEAR, 5)
    assert (player.view.instruction, type(player.view.tokens[0])) == ("Is it 5?", Photo)
    assert player.view.note.startswith("If so: Star, ")
    player.press("next")
    assert numbers(player) == [5]


def test_the_camera_cannot_overwrite_a_correction(player):
    show_throw(player, Doubt.COCKED, 5)
    player.press("left")
    show_throw(player, None, 5)
    assert player.view.tokens[0] == Die(4)


def test_a_throw_entered_by_hand_is_not_counted_again_when_the_camera_sees_it(player):
    player.press("right")
    show_throw(player, None, 1)
    player.press("next")
    assert player.view.instruction == "Moon, throw the die"


def test_darkness_and_a_knocked_stand_are_said(player):
    tray = cv2.rectangle(cloth(), (120, 90), (840, 630), (40, 70, 120), 24)
    player.room.memory.set(first_start.LANDMARKS.at(1), landmarks(tray))
    player.sees(Landmarks(landmarks(np.roll(tray, (45, 60), (0, 1)))))
    assert "The camera has moved" in player.heard[-1]
    player.sees(Doing(Activity.DARK))
    assert "Too dark" in player.heard[-1]


def test_a_dead_camera_is_said_once_and_play_goes_on(player):
    player.sees(CameraHealth("check its cable"))
    player.sees(CameraHealth("it does not open"))
    player.press("right", "next")
    assert sum("camera has stopped" in speech for speech in player.heard) == 1
    assert (numbers(player), player.app.status.warning) == ([1], "No camera: it does not open")
    player.sees(CameraHealth(""))
    assert player.app.status.warning == ""


@pytest.mark.parametrize(("delay", "apart", "presses"), [(0.5, 0.2, 1), (0.5, 0.6, 5), (2.0, 1.0, 1)])
def test_a_tremor_counts_once(player, delay, apart, presses):
    player.room.change_setting("repeat_delay", delay)
    for _ in range(5):
        player.buttons.strike(Button.RIGHT)
        player.wait(apart)
    assert player.view.tokens[0] == Die(presses)


def test_a_stuck_button_counts_once_and_is_pointed_out(player):
    for _ in range(12):
        player.sees(Contact(Button.RIGHT, True, player.clock()))
        player.wait(1)
    assert (player.view.tokens[0], player.app.status.warning) == (Die(1), "The RIGHT button is stuck")


def test_the_real_table_wins_an_argument_and_that_can_be_undone(player):
    player.press("right")
    player.fix("Counters", "Moon", "9")
    assert "That makes 30, but the game began with 28" in player.view.note
    player.pick("Sun", "5", "Done")
    assert (player.saved.state.totals, type(player.saved.record.events[-1])) == ((7, 9, 5, 7), Recount)
    assert player.view.tokens[0] == Die(1)
    player.fix("Undo the recount")
    assert player.saved.state.totals == (7, 7, 7, 7)


def test_a_wrong_total_is_kept_only_after_a_yes(player):
    player.fix("Counters", "Moon", "9", "Done")
    player.press("next")
    assert player.saved.steps == []
    player.pick("Done", "Yes")
    assert player.saved.state.totals == (7, 9, 7, 7)


def test_people_rest_return_swap_and_join_without_a_restart(player):
    player.fix("Players", "Star", "Rests")
    assert player.view.instruction == "Moon, throw the die"
    player.fix("Players", "Star", "Is back")
    player.fix("Players", "Sun", "Gives the seat", "Spell", "J", "O", "Done")
    player.fix("Players", "Somebody new", "Leaf")
    player.fix("Players", "Heart", "Leaves after")
    player.fix("Finish now", "Yes")
    player.pick("Play again")
    assert player.saved.state.players == ("Star", "Moon", "Jo", "Leaf")


def test_a_pulled_plug_resumes_and_reads_out_the_counts(player, switch_on):
    player.press("left", "next", "right")
    again = switch_on()
    assert again.saved.state == player.saved.state
    assert again.heard[0].startswith(f"Welcome back. Star has {player.saved.state.totals[0]}, Moon has 7")
    assert again.view.tokens == player.view.tokens


def test_no_picture_is_stored_without_consent(player, data):
    for consent in (False, True):
        player.room.change_setting("keep_pictures", consent)
        show_throw(player, None, 5)
        player.press("left", "next")
        show_throw(player, None, 1)
        player.press("next")
        assert len(list(data.rglob("*.jpg"))) == consent
    assert '"dice": [4]' in (data / "corrections" / "dice" / "labels.jsonl").read_text()


def test_erasing_leaves_no_name_on_the_disk(player, data):
    player.start("gather", ["Wilhelmina", "Moon"])
    player.fix("Settings", "Erase")
    player.press("next")
    assert player.room.games.numbers() == [1, 2]
    player.pick("Erase", "Yes")
    assert player.view.instruction == "What shall we play?"
    assert not any(b"Wilhelmina" in path.read_bytes() for path in data.rglob("*") if path.is_file())
