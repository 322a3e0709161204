import random
from dataclasses import replace

import pytest

from rules import Card, Finish, Gather, GiveAndTake, Heap, Illegal, MeteorShower, Recount, Rest, Shower, Take, Throw
from rules.shower import chain_winner
from rules.simulation import likely_turns

THREE = ["Star", "Moon", "Sun"]


def after(game, *events):
    for event in events:
        game = game.play(event).state
    return game


def taking(*cards):
    """Return a game in its taking phase, with Star to throw. Cards are yellow, blue, red, green."""
    return replace(Gather.start(THREE), cards=cards, pile=0, contenders=())


def test_those_tied_for_highest_throw_again_in_seat_order():
    tied = after(Gather.start(THREE), Throw(2), Throw(5), Throw(5))
    assert (tied.turn, after(tied, Throw(1)).turn) == (1, 2)
    assert after(tied, Throw(1), Throw(3), Throw(4, "red")).cards[2] == (0, 0, 4, 0)


def test_a_number_larger_than_the_pile_takes_what_is_left_and_nobody_is_out_for_having_none():
    game = after(Gather.start(THREE, {"markers": 7}), Throw(6), Throw(1), Throw(1), Throw(5, "red"), Throw(6, "blue"))
    assert (game.totals, game.pile, game.turn, game.out) == ((5, 2, 0), 0, 2, frozenset())


def test_a_card_that_holds_enough_must_give_all():
    game = after(taking((1, 0, 0, 0), (0, 0, 4, 0), (0, 0, 2, 0)), Throw(3, "red"))
    assert list(game.legal_takes()) == [Take((Heap(1, "red", 3),))]
    with pytest.raises(Illegal, match="one card"):
        game.play(Take((Heap(1, "red", 1), Heap(2, "red", 2))))


def test_other_colours_open_only_when_nobody_has_the_thrown_one():
    game = taking((1, 0, 0, 0), (2, 0, 1, 0), (0, 2, 0, 0))
    assert list(after(game, Throw(5, "red")).legal_takes()) == [Take((Heap(1, "red", 1),))]
    green = after(game, Throw(4, "green"))
    assert len(list(green.legal_takes())) == 3
    assert {after(green, take).cards[0] for take in green.legal_takes()} == {(1, 0, 0, 4)}


def test_holding_all_the_markers_wins_even_if_somebody_never_had_any():
    game = after(taking((1, 0, 0, 0), (0, 2, 0, 0), (0, 0, 0, 0)), Throw(2, "blue"), Take((Heap(1, "blue", 2),)))
    assert game.winners == (0,)


def test_finishing_with_nothing_held_has_no_winner():
    assert after(Gather.start(THREE), Finish()).winners == ()


def test_give_goes_to_the_previous_seat_and_nobody_pays_more_than_they_have():
    game = after(GiveAndTake.start(THREE, {"counters": 3}), Throw(6), Card("give"))
    assert (game.counters, game.out, game.turn) == ((0, 3, 6), {0}, 1)
    assert after(game, Throw(2), Card("take")).counters == (0, 5, 4)


def test_a_resting_player_is_skipped_and_keeps_their_counters():
    game = after(GiveAndTake.start(THREE), Rest(2), Throw(3), Card("take"), Throw(1), Card("nothing"))
    assert (game.counters, game.turn) == ((10, 4, 7), 0)


def test_a_recount_brings_back_somebody_who_was_out():
    game = after(GiveAndTake.start(THREE, {"counters": 1}), Throw(1), Card("give"), Recount((Heap(0, None, 1),)))
    assert game.playing == (0, 1, 2)


@pytest.mark.parametrize(
    ("chain", "winner"),
    [
        ("purple purple red", "red"),
        ("purple purple purple", None),
        ("red blue purple", None),
        ("red red", None),
        ("red red blue", "red"),
    ],
)
def test_who_takes_a_chain(chain, winner):
    assert chain_winner(chain.split(), ["red", "blue"]) == winner


def test_marbles_won_in_round_one_wait_for_round_three():
    game = after(MeteorShower.start(THREE), Shower((("red", "red", "blue"),)))
    assert game.rolls == (5, 5, 5)
    assert after(game, Shower((("blue",) * 3,))).rolls == (2, 3, 0)


def test_a_player_with_nothing_to_roll_can_still_win_a_chain():
    game = after(
        MeteorShower.start(THREE), Shower((("red",) * 3, ("blue",) * 3)), Shower(()), Shower((("yellow",) * 4,))
    )
    assert game.winners == (2,)


def test_the_likely_length_is_near_the_known_median():
    turns = likely_turns(Gather.start(THREE[:2]), random.Random(0).randrange, 201, 1000)
    assert 60 <= turns <= 95  # 75 over 4,000 games
