"""How to play, the reasons for surprising moves, undo that puts the real table back, and the counting lesson."""

import pytest

from device.flows.screens import (
    PictureView,
)
from device.flows.view import Transfer
from device.gallery.tours import EIGHT, show_throw
from device.sight.messages import CameraHealth, Doing
from rules import Heap, Recount
from vision.sightings import Activity, Wanted

FOUR = ["Star", "Moon", "Sun", "Heart"]


@pytest.fixture
def gather(player):
    player.sees(CameraHealth(""))
    player.start("gather", FOUR, colour="spinner", match=2)
    player.pick(*"6111")
    return player


def lay_out(player, pile=0, **cards):
    heaps = [Heap(FOUR.index(name), colour, count) for name, held in cards.items() for colour, count in held.items()]
    player.play(Recount((*heaps, Heap(None, None, pile))))


@pytest.mark.parametrize(
    ("game", "first_words"),
    [("Gather", "Put 25 markers"), ("Give", "Give everyone 7 counters"), ("Meteor", "Share out the marbles")],
)
def test_how_to_play_is_pictured_and_spoken_in_under_a_minute_with_the_most_players(player, game, first_words):
    player.app.table.seat(player.room.people.each_named(EIGHT))
    player.pick(game, "How to play")
    speech = []
    while isinstance(player.view, PictureView):
        assert player.view.tokens
        speech.append(player.heard[-1])
        player.press("next")
    assert speech[0].startswith(first_words)
    assert any(f"Clockwise: {EIGHT[0]}, {EIGHT[1]}" in page for page in speech[:3])
    assert len(" ".join(speech).split()) < player.room.settings.now.speed
    assert player.view.choice == "Start"


def test_the_first_game_is_taught_as_it_was_set_up_and_the_second_is_not(player, switch_on):
    player.pick("Give", "Counters", "5", "Start", "Our own", stay_for_lesson=True)
    assert player.heard[-1].startswith("Give everyone 5 counters. You need a die. Shuffle the cards")
    player.press("fix")
    player.fix("Choose another game")
    again = switch_on()
    again.pick("Give", "Start", stay_for_lesson=True)
    assert again.view.instruction == "Star, throw the die"


def test_how_to_play_in_mid_turn_leads_back_to_that_turn(gather):
    show_throw(gather, None, 4, colour="red")
    gather.fix("How to play")
    gather.press("fix")
    assert gather.view.instruction == "Star, put 4 on red"


def test_a_tie_for_the_start_is_announced(player):
    player.start("gather", FOUR)
    player.pick(*"5251")
    assert "A tie! Star and Sun each threw 5, so they throw again. Star, throw" in player.heard[-1]
    player.pick("2")
    assert "tie" not in player.heard[-1]
    player.pick("2")
    assert "A tie! Star and Sun each threw 2" in player.heard[-1]


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"pile": 1}, "put 1 on green. Only 1 is left in the pile."),
        ({"pile": 3}, "put 3 on green."),
        ({"Moon": {"red": 5}}, "Put them on your green. Nobody has green, so take from any card."),
        ({"Star": {"green": 1}, "Moon": {"red": 5}}, "Nobody else has green, so take from any card."),
        ({"Moon": {"green": 1, "red": 5}}, "Put it on your green. The others have only 1 on green."),
        ({"Moon": {"green": 2, "red": 1}, "Sun": {"green": 2}}, "No card has 3, so take from several."),
        ({"Moon": {"green": 4}}, "take 3 from Moon's green. Put them on your green."),
    ],
)
def test_a_surprising_move_gives_its_reason_and_a_plain_one_gives_none(gather, table, said):
    lay_out(gather, **({"Star": {"yellow": 1}} | table))
    show_throw(gather, None, 3, colour="green")
    assert gather.heard[-1].endswith(said)


def test_paying_less_than_the_throw_gives_its_reason_and_undo_names_the_card(player):
    player.start("give-and-take", FOUR, pack="written", counters=2)
    player.pick("5", "TAKE")
    assert player.heard[-1].startswith("Star, take 2 from Heart. Heart has only 2. Heart is out.")
    player.fix("Undo Star's 5 and TAKE")
    assert player.heard[-1].startswith("Undone. The card was TAKE. Star, give 2 back to Heart.")


def test_undo_says_which_card_each_marker_goes_back_to(gather):
    show_throw(gather, None, 4, colour="red")
    gather.press("next")
    gather.fix("Undo Star's 4 and red")
    assert "Star, put 4 from your red back in the middle." in gather.heard[-1]
    lay_out(gather, Moon={"blue": 2}, Sun={"yellow": 1}, Heart={"red": 1})
    show_throw(gather, None, 2, colour="green")
    assert gather.view.transfers == (Transfer(1, 0, 2, "blue", "green"),)
    gather.press("next")
    gather.fix("Undo")
    assert "Star, put 2 from your green back on Moon's blue." in gather.heard[-1]


def test_undoing_a_recount_says_what_lay_on_each_card(gather):
    lay_out(gather, pile=20, Moon={"red": 2, "blue": 3})
    lay_out(gather, pile=19, Moon={"red": 3})
    gather.fix("Undo the recount")
    assert "Moon should have 3 blue and 2 red. The middle should have 20." in gather.heard[-1]


def test_each_child_has_their_own_kind_of_help(gather, switch_on):
    gather.fix("Counting", "Star", "Count with me", "Moon", "Ask me first", "Done")
    gather.press("fix")
    show_throw(gather, None, 3, colour="red")
    heard, counted = len(gather.heard) - 1, {}
    for _ in range(60):
        gather.wait(0.25)
        counted.setdefault(gather.view.counted, gather.clock())
    assert gather.heard[heard:] == ["Star, put 3 on red. Count with me.", "1", "2", "3", "Now you have 3 on red."]
    assert (list(counted), counted[3] - counted[2]) == ([0, 1, 2, 3], pytest.approx(1.5))
    gather.press("next")
    again = switch_on()
    show_throw(again, None, 5, colour="blue")
    assert (again.heard[-1], again.view.chosen, again.view.transfers) == ("Moon, how many dots?", None, ())
    again.press("next")
    assert again.heard[-1] == "5 dots. Moon, put 5 on blue."
    again.press("next")
    show_throw(again, None, 1, colour="blue")
    assert (again.heard[-1], again.view.counted) == ("Sun, put 1 on blue.", None)


def test_a_throw_entered_by_hand_is_counted_too_and_next_does_not_wait_for_the_count(gather):
    gather.fix("Counting", "Star", "Count with me", "Done")
    gather.press("fix")
    gather.pick("2", "blue")
    assert gather.heard[-1] == "Star, put 2 on blue. Count with me."
    gather.press("next")
    assert (gather.saved.state.totals, gather.view.counted) == ((2, 0, 0, 0), None)


def test_totals_are_spoken_on_request_and_the_match_score_stays_in_view(gather):
    lay_out(gather, pile=20, Moon={"red": 2, "blue": 3})
    gather.fix("Say the totals")
    assert gather.heard[-1].startswith("Star has 0, Moon has 5, Sun has 0 and Heart has 0. 20 are in the pile.")
    gather.fix("Finish now", "Yes")
    assert [seat.wins for seat in gather.view.seats] == [0, 1, 0, 0]
    gather.fix("Undo")
    assert [seat.wins for seat in gather.view.seats] == [0, 0, 0, 0]
    gather.fix("Finish now", "Yes", "Play again")
    assert [seat.wins for seat in gather.view.seats] == [0, 1, 0, 0]


@pytest.mark.parametrize(("thrown", "hint"), [(Wanted.COLOUR, "Now throw the die"), (Wanted.NUMBER, "Now spin")])
def test_half_a_throw_is_pointed_out_only_once_all_is_still_and_in_a_spinners_words(gather, thrown, hint):
    gather.press("next")
    for activity in (Activity.READING, Activity.WAITING):
        gather.wait(3)
        gather.sees(Doing(activity, thrown))
        assert gather.view.note == ""
    gather.wait(3)
    assert gather.view.note == hint


def test_the_virtual_spinner_brings_no_hint_before_or_during_a_throw(watched):
    watched.start("gather", FOUR[:2], colour="spinner")
    watched.pick(*"61")
    for _ in range(2):
        watched.wait(3)
        watched.throw()
        watched.press("next")
    assert len(watched.saved.steps) == 4
    assert [speech for speech in watched.heard if "Now " in speech] == []
