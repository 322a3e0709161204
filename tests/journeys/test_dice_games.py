from collections import Counter

import pytest

from device.flows.view import Die, Paint, TurnedCard
from device.gallery.tours import show_throw
from device.sight.messages import SeenCard
from rules import Card, Heap, Recount, Throw
from vision.evidence import Doubt
from vision.sightings import Wanted

FOUR = ["Star", "Moon", "Sun", "Heart"]


def win(player):
    """Have whoever is to play win a two-player game of one counter each."""
    player.pick("1", "TAKE")


def test_undo_crosses_a_win_and_says_what_to_return(player):
    player.start("give-and-take", FOUR[:2], pack="written", counters=1)
    win(player)
    player.pick("Play again")
    assert player.view.instruction == "Moon, throw the die"
    player.fix("Undo Star's 1", "Yes")
    assert "Star, give 1 back to Moon" in player.heard[-1]
    assert (player.saved.state.over, player.room.games.numbers()) == (False, [1])


def test_an_afternoon_at_two_tables_ends_with_a_champion(player):
    player.pick("Give", "Counters", "1", "Start", "Our own")
    player.fix("Other table", "Table 2")
    player.pick("Give", "Start")
    win(player)
    player.fix("Other table", "Table 1")
    win(player)
    player.pick("Sticker board", "Add a winner", "Star")
    assert [(seat.name, seat.total) for seat in player.view.seats] == [("Star", 2), ("Leaf", 1)]
    player.pick("End the afternoon", "Yes")
    assert player.view.instruction == "Star is the Champion Taker!"
    player.press("next")
    player.fix("Sticker board")
    assert player.view.instruction == "No stickers yet"


@pytest.mark.parametrize(("table", "pack"), [(1, (12, 11, 3)), (2, (11, 12, 3))])
def test_each_table_has_its_own_half_of_the_pack_which_is_shuffled_when_it_runs_out(player, table, pack):
    player.app.console.move_to(table)
    player.start("give-and-take", FOUR, counters=50)
    player.press(*["right", "next"] * 52)
    cards = [event.card for event in player.saved.record.events if isinstance(event, Card)]
    assert Counter(cards[:26]) == Counter(cards[26:]) == dict(zip(("give", "take", "nothing"), pack, strict=True))
    assert cards[:26] != cards[26:]


def test_set_up_remembers_players_and_the_pack(player, switch_on):
    player.pick("Give", "Change the players", "3", "Moon", "Sun", "Bell", "Start", "The printed")
    player.fix("Choose another game")
    again = switch_on()
    again.pick("Give", "Start")
    assert (again.saved.state.players, again.app.look.cards.printed) == (("Moon", "Sun", "Bell"), True)


def test_a_game_left_for_another_can_be_carried_on(player):
    player.start("give-and-take", FOUR)
    player.press("right", "next")
    left = player.saved.state
    player.fix("Choose another game")
    player.pick("Carry on")
    assert player.saved.state == left


def test_a_printed_card_is_read_and_can_be_corrected(player):
    player.start("give-and-take", FOUR, pack="printed")
    show_throw(player, None, 3)
    assert player.view.instruction == "Star, turn a card"
    player.sees(SeenCard(("give",)))
    assert player.view.instruction == "Star, give 3 to Heart"
    player.fix("Change the throw")
    player.press("next", "right")
    assert player.view.tokens == (Die(3), TurnedCard("take"))


def test_finishing_and_switching_off_default_to_no(player):
    player.start("gather", FOUR)
    for question in ("Finish now", "Switch off"):
        player.fix(question)
        player.press("next")
        player.app.console.close_all()
    assert not player.saved.state.over
    assert not player.room.switching_off
    player.fix("Switch off", "Yes")
    assert player.room.switching_off


def test_results_are_remembered(player):
    player.start("give-and-take", FOUR[:2], pack="written", counters=1)
    win(player)
    player.pick("Choose another game", "Past results")
    assert player.view.choice.startswith("Star won")


@pytest.fixture
def placing(player):
    player.start("gather", FOUR, match=2)
    for number in "6111":
        player.pick(number)
    assert "Star starts. Star, throw both dice" in player.heard[-1]
    return player


def test_a_fifth_colour_is_thrown_again_and_the_number_stands(placing):
    show_throw(placing, None, 4, colour="purple")
    assert (placing.view.instruction, placing.app.look.wanted) == ("Purple! Throw the colour die again", Wanted.COLOUR)
    show_throw(placing, None, colour="red")
    placing.press("next")
    assert placing.saved.record.events[-1] == Throw(4, "red")


def test_the_arrows_go_to_the_part_that_is_in_doubt(placing):
    show_throw(placing, Doubt.UNCLEAR, colour="red", sure_number=4)
    assert placing.view.instruction == "Is it red?"
    placing.press("right")
    assert placing.view.tokens[:2] == (Die(4), Paint("yellow"))


def test_each_doubt_is_asked_about_in_turn_and_a_new_spin_does_not_settle_the_number(placing):
    show_throw(placing, Doubt.UNCLEAR, 4, colour="red")
    placing.press("right", "left")
    assert placing.view.instruction == "Number: 2"
    placing.press("next")
    assert placing.view.instruction == "Is it red?"
    placing.fix("Throw again")
    show_throw(placing, Doubt.UNCLEAR, 4, colour="purple")
    show_throw(placing, None, colour="blue")
    assert placing.view.instruction == "Is it 4?"


def test_an_early_throw_can_be_claimed_before_the_card_is_turned(player):
    player.start("give-and-take", FOUR, pack="printed")
    show_throw(player, None, 3)
    player.sees(SeenCard(("give",)))
    show_throw(player, None, 5)
    player.press("next", "next")
    assert player.view.instruction == "Moon, turn a card"
    player.sees(SeenCard(("give",)))
    show_throw(player, None, 2)
    assert player.view.instruction == "Moon, give 5 to Star"


def test_a_game_that_outlasts_the_afternoon_counts_for_the_next(player):
    player.start("give-and-take", FOUR[:2], pack="written", counters=2)
    win(player)
    player.fix("Sticker board", "Add a winner", "Sun", "End the afternoon", "Yes", "Thank you", "Carry on")
    player.pick("1", "GIVE", "Sticker board")
    assert [(seat.name, seat.total) for seat in player.view.seats] == [("Star", 1)]


def test_a_child_may_count_the_spots_first(placing):
    placing.fix("Settings", "Count first", "On")
    placing.press("fix", "fix")
    show_throw(placing, None, 4, colour="red")
    assert placing.heard[-1] == "Star, how many dots?"
    placing.press("next")
    assert placing.heard[-1] == "4 dots. Star, put 4 on red."


def lay_out(player, **cards):
    heaps = [Heap(FOUR.index(name), colour, count) for name, held in cards.items() for colour, count in held.items()]
    player.play(Recount((*heaps, Heap(None, None, 0))))


def test_only_legal_takes_are_offered_splits_included(placing):
    lay_out(placing, Moon={"red": 2, "blue": 6}, Sun={"red": 2})
    show_throw(placing, None, 3, colour="red")
    assert placing.view.options == ("2 from Moon and 1 from Sun", "1 from Moon and 2 from Sun")
    placing.press("right", "next")
    assert placing.saved.state.totals == (3, 7, 0, 0)
    assert "Sun is out. Thanks for playing" in placing.heard[-1]


def test_a_split_with_very_many_ways_is_chosen_marker_by_marker(placing):
    lay_out(placing, **{name: {"red": 1, "blue": 1} for name in FOUR[1:]})
    show_throw(placing, None, 2, colour="green")
    placing.pick("Choose one by one", "Heart's blue", "Sun's red")
    placing.press("next")
    assert placing.saved.state.cards == ((0, 0, 0, 2), (0, 1, 1, 0), (0, 1, 0, 0), (0, 0, 1, 0))


def test_many_cards_that_each_hold_enough_are_all_listed(placing):
    lay_out(placing, **{name: {"red": 2, "blue": 2, "yellow": 2} for name in FOUR[1:]})
    show_throw(placing, None, 2, colour="green")
    assert [option[:6] for option in placing.view.options] == ["2 from"] * 9


def test_a_match_runs_to_the_agreed_score(placing):
    for note in ("First to 2 wins. Star has 1", "Star wins the match!", "First to 2 wins. Star has 1"):
        lay_out(placing, Star={"red": 25})
        assert placing.view.note == note
        placing.pick("Play again")
        assert placing.view.instruction == "Star, throw to see who starts"
