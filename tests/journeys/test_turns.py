"""The phases of a turn, and what the camera may say in each."""

from dataclasses import replace

import pytest

from device.flows.view import Die, Paint, Photo, TurnedCard
from device.gallery.tours import show_throw
from device.sight.messages import SeenCard
from device.virtual.drawing import Cube, cloth, photograph
from rules import Card, Heap, Recount, Throw
from vision.dice.reader import read_dice
from vision.evidence import Doubt
from vision.sightings import SeenThrow

FOUR = ["Star", "Moon", "Sun", "Heart"]
GIVE, TAKE = SeenCard(("give", "nothing", "take")), SeenCard(("take", "nothing", "give"))


@pytest.fixture
def gather(player):
    player.start("gather", FOUR)
    for number in "6111":
        player.pick(number)
    return player


@pytest.fixture
def cards(player):
    player.start("give-and-take", FOUR, pack="written")
    return player


def test_yes_to_a_doubt_leads_to_the_next_doubt_and_then_to_the_choice_of_opponent(gather):
    gather.play(Recount((Heap(1, "red", 9), Heap(2, "red", 9), Heap(None, None, 0))))
    show_throw(gather, Doubt.UNCLEAR, 4, colour="red")
    steps, asked = len(gather.saved.steps), set()
    for _ in range(2):
        asked.add(gather.view.instruction)
        gather.press("next")
    assert (asked, len(gather.saved.steps)) == ({"Is it 4?", "Is it red?"}, steps)
    gather.press("right", "next")
    assert gather.saved.state.totals == (4, 9, 5, 0)


def test_yes_to_the_only_doubt_ends_a_turn_that_has_no_choice(gather):
    show_throw(gather, Doubt.UNCLEAR, colour="red", sure_number=4)
    gather.press("next")
    assert gather.saved.record.events[-1] == Throw(4, "red")


def test_two_colour_dice_are_not_guessed_between(gather):
    picture = photograph(cloth(), [Cube(200, 300, 10, 4), Cube(480, 300, 30, "red"), Cube(700, 400, 50, "blue")])
    gather.sees(SeenThrow(0, read_dice(picture, with_colour=True), picture, picture))
    gather.press("next")
    assert (gather.view.instruction, gather.view.tokens[:2]) == ("Use just one colour die", (Die(4), Paint(None)))
    show_throw(gather, None, colour="green")
    gather.press("next")
    assert gather.saved.record.events[-1] == Throw(4, "green")


def test_a_card_in_doubt_is_asked_about_like_a_die(cards):
    show_throw(cards, None, 3)
    cards.sees(replace(GIVE, doubt=Doubt.UNCLEAR, close_up=cloth()))
    assert (cards.view.instruction, type(cards.view.tokens[0])) == ("Is it GIVE?", Photo)
    cards.press("right", "next")
    assert cards.saved.record.events == (Throw(3), Card("nothing"))


def test_the_card_may_come_before_the_die_and_before_the_last_turn_has_ended(cards):
    cards.sees(GIVE)
    show_throw(cards, None, 3)
    cards.sees(TAKE)
    cards.press("next")
    assert (cards.view.instruction, cards.view.note) == ("Moon, is this TAKE yours?", "Moon, throw the die")
    show_throw(cards, None, 2)
    cards.press("next")
    assert cards.saved.record.events == (Throw(3), Card("give"), Throw(2), Card("take"))


def test_a_card_does_not_take_the_arrows_from_a_number_that_is_being_changed(cards):
    cards.press("right")
    cards.sees(replace(GIVE, doubt=Doubt.UNCLEAR))
    cards.press("right", "next")
    assert (cards.view.instruction, cards.view.tokens) == ("Is it GIVE?", (Die(2), TurnedCard("give")))


def test_an_unconfirmed_throw_survives_a_restart_with_its_doubt(gather, switch_on):
    show_throw(gather, Doubt.UNCLEAR, colour="red", sure_number=4)
    again = switch_on()
    assert (again.view.instruction, again.view.tokens[:2]) == ("Is it red?", (Die(4), Paint("red")))


@pytest.mark.parametrize("then", [("next",), ("next", "Undo")])
def test_a_throw_that_was_confirmed_or_undone_does_not_come_back_after_a_restart(player, switch_on, then):
    player.start("give-and-take", FOUR)
    player.press("right", then[0])
    if then[1:]:
        player.fix(*then[1:])
    assert switch_on().view.tokens[0] == Die(None)
