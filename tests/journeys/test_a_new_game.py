"""Pig, the manual's worked example, is registered only here. It has points, and several throws a turn."""

import pytest

from device.flows.games.catalogue import CLASSES
from device.gallery.tours import show_throw
from docs.examples.pig.rules import Hold, Pig
from rules import GAMES, Illegal, Rest, Throw
from vision.evidence import Doubt


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(GAMES, Pig.NAME, Pig)
    monkeypatch.setitem(CLASSES, Pig.NAME, "docs.examples.pig.flow:PigFlow")


@pytest.fixture
def playing(player):
    player.start("pig", ["Star", "Moon"])
    return player


def go_on(player, *numbers):
    for number in numbers:
        show_throw(player, None, number)
        player.press("next")


def hold(player, number):
    show_throw(player, None, number)
    player.pick("Hold")


def standing(player):
    game = player.saved.state
    return game.scores, game.turn, game.at_stake


def test_a_game_from_the_menu_to_its_record_with_an_undo_and_a_restart(switch_on, umpire, data, tmp_path):
    player = switch_on()
    player.pick("Pig", "Target", "50", "Start")
    go_on(player, 6, 5)
    hold(player, 4)
    assert standing(player) == ((15, 0), 1, 0)

    go_on(player, 6, 3, 1)
    assert standing(player) == ((15, 0), 0, 0)
    player.fix("Undo")
    player.press("next")
    assert standing(player) == ((15, 0), 1, 9)

    show_throw(player, None, 2)
    player.point_at("Hold")
    player = switch_on()
    assert player.view.instruction == "Moon, hold and bank 11"
    player.press("next")
    assert standing(player) == ((15, 11), 0, 0)

    go_on(player, 6, 6, 6, 6, 6)
    show_throw(player, None, 5)
    assert player.view.instruction == "Star, hold and bank 35"
    player.press("next")
    assert player.view.celebrating

    assert umpire("export", tmp_path / "out", "--data", data).status == 0
    (replayed,) = umpire("replay", tmp_path / "out", "--json").answers
    assert (replayed["over"], replayed["winners"], replayed["scores"]) == (True, [0], [50, 11])


def test_throws_made_before_next_are_offered_in_order_and_a_cocked_one_is_replaced(playing):
    for doubt, number in ((None, 4), (Doubt.COCKED, 5), (None, 2), (None, 1), (None, 6)):
        show_throw(playing, doubt, number)
    stakes = []
    while not playing.view.can_throw:
        before = playing.saved.state
        playing.press("next")
        stakes += [playing.saved.state.at_stake] if playing.saved.state != before else []
    assert stakes == [4, 6, 0, 6]
    assert playing.view.instruction == "Moon, throw the die"


def test_a_choice_of_two_names_the_other(playing):
    show_throw(playing, None, 4)
    assert playing.view.note == "Or, with an arrow: Hold."


def test_points_can_be_raised_without_a_warning_and_undo_reads_them_out(playing):
    playing.fix("Points", "Moon", "12", "Done")
    hold(playing, 3)
    assert playing.saved.state.scores == (3, 12)
    playing.fix("Undo")
    assert "Star has 0 and Moon has 12" in playing.view.note


def test_resting_gives_up_the_turns_total_and_nobody_holds_before_throwing():
    game = Pig.start(["Star", "Moon", "Sun"]).play(Throw(5)).state.play(Rest(0)).state
    assert (game.scores, game.turn, game.at_stake) == ((0, 0, 0), 1, 0)
    with pytest.raises(Illegal, match="a throw is due"):
        game.play(Hold())
