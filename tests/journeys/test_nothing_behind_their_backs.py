"""What is on show changes only when somebody has asked for that."""

import random
from dataclasses import replace

import pytest

from device.buttons.presses import Button
from device.flows.console import Controls
from device.flows.menus.first_page import console_at
from device.flows.screens import TurnView
from device.flows.view import Die, Photo
from device.gallery.tours import EIGHT, show_throw
from device.sight.messages import CameraHealth, SeenCard
from device.storage.memory import Stored
from rules import Heap, Recount
from rules.give_and_take import CARDS
from vision.evidence import Doubt

FOUR = ["Star", "Moon", "Sun", "Heart"]
SPLIT = Recount((*(Heap(seat, colour, 2) for seat in range(4) for colour in ("red", "blue")), Heap(None, None, 0)))


def on_show(player):
    """All but what passes by itself: the news, and the close-up, since no picture is stored."""
    view = player.app.console.pages[0].view()
    if isinstance(view, TurnView):
        view = replace(view, tokens=tuple(token for token in view.tokens if not isinstance(token, Photo)))
    return replace(view, said="")


def something_happens(player, chance):
    doubt = chance.choice([None, None, None, Doubt.UNCLEAR, Doubt.COCKED, Doubt.HANDLED])
    match chance.choice(["throw", "card", "press", "press", "press", "fix"]):
        case "throw":
            dice = [chance.randint(1, 6) for _ in range(chance.choice([0, 1, 1, 1, 1, 1, 2]))]
            show_throw(player, doubt, *dice, colour=chance.choice([None, "red", "green", "green", "purple"]))
        case "card":
            player.sees(SeenCard(tuple(chance.sample(CARDS, 3)), chance.choice([None, None, Doubt.UNCLEAR])))
        case "press":
            player.press(chance.choice(["next", "next", "left", "right"]))
        case "fix":
            player.press("fix")
            offered = [o for o in player.view.options if o.startswith(("Change the", "Throw again", "It was", "Undo"))]
            player.pick(*chance.sample(offered, min(len(offered), 1)))
            player.app.console.close_all()
    while player.app.console.is_in_a_menu:  # the markers are picked one by one
        player.press("left", "next")
    player.app.step()


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("give-and-take", {"pack": "written", "counters": 50}),
        ("give-and-take", {"pack": "screen", "counters": 50, "minutes": 10}),
        ("gather", {"colour": "die"}),
        ("gather", {"colour": "screen"}),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_a_restart_at_any_point_of_any_turn_changes_nothing_on_show(switch_on, game, answers, seed):
    chance, player, instructions = random.Random(seed), switch_on(), set()
    player.room.change_setting("count_first", seed == 1)
    player.app.table.set_hands_free(seed == 1)
    player.start(game, FOUR, **answers)
    if game == "gather":
        player.pick(*"6111")
        player.play(SPLIT)
    for _ in range(25):
        player.sees(CameraHealth(""))
        something_happens(player, chance)
        if player.saved.state.over:
            break
        before, player = on_show(player), switch_on()
        player.sees(CameraHealth(""))
        assert on_show(player) == before
        instructions.add(before.instruction)
    assert len(instructions) > 5


@pytest.mark.parametrize("picks", [("1 from",), ("Choose one by one", "Heart's blue", "Sun's red", "Sun's blue")])
def test_a_split_take_outlasts_a_restart_and_another_game(player, switch_on, picks):
    player.start("gather", FOUR)
    player.pick(*"6111")
    player.play(SPLIT)
    show_throw(player, None, 3, colour="red" if len(picks) == 1 else "green")
    player.pick(*picks) if len(picks) > 1 else player.point_at(*picks)
    chosen = player.view.transfers
    again = switch_on()
    assert (again.view.chosen > 0, again.view.transfers) == (True, chosen)
    again.fix("Choose another game")
    again.start("give-and-take", FOUR)
    again.press("right", "next", "right")
    again.fix("Choose another game")
    again.pick("Carry on", "Gather")
    assert again.view.transfers == chosen


@pytest.mark.parametrize(
    ("counts", "steps"), [(("9", "5"), 1), (("6", "8"), 1), (("1", "13"), 2)], ids=["more", "fewer", "none before"]
)
def test_a_recount_in_mid_turn_starts_from_the_tiles_and_leaves_what_was_set(player, counts, steps):
    player.start("give-and-take", FOUR[:2], pack="written")
    show_throw(player, None, 1)
    player.sees(SeenCard(("take",)))
    player.fix("Counters")
    assert [row.value for row in player.view.choices.rows[:2]] == ["8", "6"]
    player.pick("Star", counts[0], "Moon", counts[1], "Done")
    assert player.heard[-1].startswith(f"Star has {counts[0]} and Moon has {counts[1]}")
    assert len(player.saved.steps) == steps
    player.press("next")
    assert player.saved.state.totals == tuple(map(int, counts))


def test_a_throw_that_comes_during_a_recount_is_played_on_the_new_counts(player):
    player.start("give-and-take", FOUR[:2], pack="written")
    player.fix("Counters", "Star", "9", "Moon", "5")
    show_throw(player, None, 1)
    player.sees(SeenCard(("take",)))
    player.pick("Done")
    player.press("next")
    assert player.saved.state.totals == (10, 4)


def test_a_turn_that_the_last_release_stored_comes_back(player, switch_on):
    player.start("give-and-take", FOUR)
    stored = {"game": 1, "steps": 0, "entries": {"number": [5, "unclear", False, False]}}
    player.room.memory.set(Stored("unconfirmed", None, dict).at(1), stored)
    assert switch_on().view.instruction == "Is it 5?"


def test_welcome_back_reads_out_what_the_tiles_show(player, switch_on):
    player.start("give-and-take", FOUR[:2], pack="written")
    show_throw(player, None, 1)
    player.sees(SeenCard(("take",)))
    assert switch_on().heard[0].startswith("Welcome back. Star has 8 and Moon has 6.")


@pytest.mark.parametrize(
    "change",
    [
        ("Players", "Sun", "Rests"),
        ("Players", "Star", "Rests"),
        ("Counters", "Sun", "20", "Done", "Yes"),
        ("Finish", "Yes"),
    ],
)
def test_undoing_a_correction_keeps_the_throw(player, change):
    player.start("give-and-take", FOUR)
    player.pick(*"1111")
    player.point_at("2")
    player.fix(*change)
    player.undo()
    assert (player.view.instruction[:5], player.view.tokens[0]) == ("Star,", Die(2))


def test_with_two_players_fix_and_next_rest_nobody(player):
    player.start("give-and-take", FOUR[:2])
    player.press("fix", "next", "next")
    player.fix("Players", "Moon", "Rests")
    player.press("next")
    assert player.saved.steps == []
    player.app.console.close_all()
    player.fix("Players", "Moon", "Rests", "Yes", "Play again")
    assert (player.saved.number, player.saved.state.players) == (2, ("Star", "Moon"))


@pytest.mark.parametrize("game", ["gather", "give-and-take", "shower"])
@pytest.mark.parametrize("players", [3, 4])
def test_with_more_players_no_number_of_nexts_after_fix_rests_anybody(player, game, players):
    player.start(game, FOUR[:players])
    player.press("fix", "next")
    assert (player.view.instruction, player.view.choice) == ("Who rests?", "Nobody")
    player.press(*["next"] * 4)
    assert player.saved.steps == []


def test_going_back_from_changing_the_players_unseats_nobody(player):
    player.app.table.seat(eight := player.room.people.each_named(EIGHT))
    player.pick("Give", "Change the players", "3")
    player.press("next", "fix")
    assert player.view.instruction == "Who sits first?"
    player.press("fix")
    assert player.app.table.next_players == eight


def test_going_back_from_changed_counts_asks(player):
    player.start("give-and-take", FOUR[:2])
    player.fix("Counters", "Star", "9", "Moon", "5")
    player.press("fix")
    assert player.view.instruction == "Keep these counts?"
    player.press("next")
    assert player.saved.state.totals == (9, 5)


@pytest.mark.parametrize(("keys", "name"), [(("Done",), "Ann"), (("A", "Done"), "Anna")])
def test_the_grid_carries_on_from_what_was_typed_on_a_tablet(player, keys, name):
    player.start("give-and-take", FOUR)
    tablet = console_at(player.room, player.app.table, Controls.TOUCH)
    tablet.press(Button.FIX)
    for label in ("Seat a newcomer", "Spell a new name"):
        tablet.pick(tablet.view().options.index(label))
    for key, typed in zip(keys, ("Ann", None), strict=False):
        tablet.pick(tablet.view().options.index(key), typed)
    assert player.app.table.next_players[-1].name == name


def test_every_game_that_was_put_aside_can_be_carried_on(player):
    for game in ("gather", "give-and-take"):
        player.start(game, FOUR)
        player.pick("3")
        player.fix("Choose another game")
    player.pick("Carry on", "Gather")
    assert player.saved.number == 1


def test_a_game_that_is_put_aside_in_its_first_turn_can_be_carried_on(player):
    player.start("give-and-take", FOUR)
    player.point_at("3")
    order = player.view.instruction
    player.fix("Choose another game")
    player.pick("Carry on")
    assert (player.saved.number, player.view.instruction) == (1, order)
