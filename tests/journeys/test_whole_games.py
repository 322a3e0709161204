"""Each game from the first screen to its winner: mock pins, the virtual table, real readers and real drawing."""

import pytest

from rules import Throw
from tests.support.showers import play_shower


def play_out(player):
    """Play to the end, and return what was really thrown in each turn."""
    thrown = []
    while not player.saved.state.over:
        player.throw()
        while player.view.buttons.next != "Done":
            assert "again" in player.view.instruction, player.view.spoken
            player.throw()
        thrown.append(player.table.showing)
        player.press("next")
    return thrown


def throws_in(player):
    return [event for event in player.saved.record.events if isinstance(event, Throw)]


def test_give_and_take(watched):
    watched.pick(
        "Give and Take", "Change the players", "3", "Star", "Moon", "Sun", "Counters", "4", "Start", "On the screen"
    )
    watched.settle()
    thrown = play_out(watched)
    assert [throw.number for throw in throws_in(watched)] == [faces["number"] for faces in thrown]
    assert watched.view.celebrating
    assert sorted(seat.total for seat in watched.view.seats) == [0, 0, 12]


@pytest.mark.parametrize("colour_from", ["A colour die", "A spinner"])
def test_gather_the_markers(watched, colour_from):
    watched.pick("Gather", "Markers", "10", "Start", colour_from)
    watched.settle()
    thrown = play_out(watched)
    for throw, faces in zip(throws_in(watched), thrown, strict=True):
        assert throw.number == faces["number"]
        assert throw.colour in (None, faces.get("colour"))
    assert watched.view.instruction == f"{watched.saved.state.players[watched.saved.state.winners[0]]} wins!"


@pytest.mark.parametrize("seed", range(3))
def test_meteor_shower_ends_with_the_simulators_own_score(switch_on, seed):
    player = switch_on(camera=True, seed=seed)
    device, simulator = play_shower(player)
    assert device == simulator
    assert player.view.choice == "Count the marbles away"


@pytest.mark.parametrize(
    ("game", "answer"),
    [("Gather", "A colour die"), ("Gather", "The screen's"), ("Give", "Our own"), ("Give", "The printed")],
)
def test_dice_games_can_be_finished_with_no_camera(player, game, answer):
    player.pick(game, *(["Markers", "7"] if game == "Gather" else ["Counters", "2"]), "Start", answer)
    for turn in range(300):
        if player.saved.state.over:
            break
        player.press(*["right"] * (1 + turn * turn % 5), "next")
    assert player.view.celebrating


def test_meteor_shower_can_be_finished_with_no_camera(player):
    player.pick("Meteor", "Start")
    assert player.view.instruction == "Swallowed magnets can kill"
    player.press("next")
    for chain in (("More than three", "3", "0", "2"), ("More than three", "2", "0", "2")):
        player.press("next")
        player.wait(3)
        player.press("next")
        player.pick("Star", *chain)
        assert "Star takes all" in player.view.note
        player.pick("No more chains")
    assert (player.view.instruction, player.saved.state.totals) == ("Star wins!", (9, 0))
    player.pick("Count the marbles away", "All there", "Some are missing", "All there")
    assert player.view.instruction == "Please look for these: blue"
    player.pick("Found them")
    assert player.view.choice == "Play again"
