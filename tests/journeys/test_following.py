"""People who play on without pressing, throw twice, wander off, or play hands-free and to the clock."""

import random
from dataclasses import replace
from functools import partial

import pytest

from device.flows.dice import set_up
from device.flows.games import give_and_take
from device.flows.games.gather import flow as gather_flow
from device.flows.view import Die
from device.gallery import tours
from device.gallery.tours import show_throw
from device.sight.messages import CameraHealth, DieRolledOut, Doing, SeenCard, SeenThrow
from rules import Card, Finish, Gather, GiveAndTake, Heap, Recount, Throw
from rules.simulation import likely_turns
from vision.evidence import Doubt
from vision.sightings import Activity, Wanted

FOUR = ["Star", "Moon", "Sun", "Heart"]
GIVE, TAKE = SeenCard(("give", "nothing", "take")), SeenCard(("take", "nothing", "give"))


@pytest.fixture
def player(player):
    player.sees(CameraHealth(""))
    return player


@pytest.fixture
def cards(player):
    player.start("give-and-take", FOUR, pack="written", counters=20)
    return player


@pytest.fixture
def dice(player):
    player.start("give-and-take", FOUR, counters=20)
    return player


@pytest.fixture
def gather(player):
    player.start("gather", FOUR)
    player.pick(*"6111")
    return player


def play(player, *things):
    for thing in things:
        if isinstance(thing, int):
            show_throw(player, None, thing)
        else:
            player.sees(thing)


def played(player):
    events = player.saved.record.events
    return [
        event.number if isinstance(event, Throw) else event.card for event in events if type(event) in (Throw, Card)
    ]


def numbers(player):
    return [thing for thing in played(player) if isinstance(thing, int)]


def with_a_choice(player):
    player.play(Recount((Heap(0, "blue", 5), Heap(1, "red", 9), Heap(2, "red", 8), Heap(None, None, 0))))


def test_turns_that_nobody_ended_wait_in_order_and_each_next_accepts_the_oldest(cards):
    play(cards, 1, GIVE, 2)
    assert cards.heard[-1] == "Press NEXT for Star first. 1 more throw is waiting."
    play(cards, TAKE, 3, TAKE, 4, GIVE)
    assert "3 more throws are waiting" in cards.view.note
    cards.press("next")
    assert cards.view.instruction == "Moon, take 2 from Star"
    cards.press("next", "next", "next")
    assert played(cards) == [1, "give", 2, "take", 3, "take", 4, "give"]
    assert (cards.view.instruction, cards.view.note) == ("Star, throw the die", "")


def test_a_throw_with_no_card_after_it_is_asked_about_and_one_press_accepts_it(dice):
    play(dice, 2, 5)
    dice.press("next")
    assert (dice.view.instruction, dice.view.options) == ("Moon, is this 5 yours?", ("Yes", "No"))
    play(dice, 1)
    dice.press("next", "next")
    assert numbers(dice) == [2, 5, 1]


def test_no_takes_an_arrow_and_next_and_leads_to_the_throw_behind_it(dice):
    play(dice, 2, 5)
    dice.press("next")
    play(dice, 1)
    dice.press("right", "next", "next")
    assert numbers(dice) == [2, 1]


def test_a_child_who_fiddles_with_the_die_costs_one_answer(dice):
    play(dice, 2, 5, 6, 6, 1, 3)
    dice.press("next")
    dice.pick("Forget all")
    assert (numbers(dice), dice.view.instruction, dice.view.note) == ([2], "Moon, throw the die", "")


def test_a_second_throw_before_the_card_leaves_the_first_standing(cards):
    play(cards, 2, 5, GIVE, 3, TAKE)
    assert cards.view.instruction == "Star, is this GIVE yours?"
    cards.pick("Yes", "No", "Yes")
    assert played(cards) == [2, "give", 3, "take"]


def test_a_card_that_was_missed_does_not_shift_the_later_ones(cards):
    play(cards, 2, 5, GIVE, 3, TAKE)
    cards.pick("No", "DO NOTHING")
    cards.press("next", "next")
    assert played(cards) == [2, "nothing", 5, "give", 3, "take"]


def test_a_die_that_is_passed_on_by_hand_is_no_turn(cards):
    play(cards, 2, GIVE)
    show_throw(cards, Doubt.HANDLED, 6)
    assert "waiting" not in cards.view.note
    play(cards, 3, TAKE)
    cards.press("next", "next")
    assert played(cards) == [2, "give", 3, "take"]


def test_a_doubtful_throw_that_a_card_followed_is_not_replaced_by_the_next_turn(cards):
    show_throw(cards, Doubt.HANDLED, 6)
    play(cards, GIVE, 3, TAKE)
    cards.press("next", "next")
    assert played(cards) == [6, "give", 3, "take"]


def test_a_die_that_rolls_out_of_view_is_thrown_again(dice):
    play(dice, DieRolledOut(), DieRolledOut())
    assert dice.heard[-2:] == ["It rolled away. Throw again."] * 2
    dice.press("next")
    play(dice, 4)
    dice.press("next")
    assert numbers(dice) == [4]


@pytest.mark.parametrize("is_hands_free", [False, True])
def test_the_next_player_hears_at_once_that_their_early_throw_rolled_away(cards, is_hands_free):
    cards.app.table.set_hands_free(is_hands_free)
    play(cards, 2, GIVE, DieRolledOut())
    assert cards.heard[-1].startswith("It rolled away. Throw again.")
    play(cards, 3, TAKE)
    cards.press("next", "next")
    assert played(cards) == [2, "give", 3, "take"]


def test_a_cocked_throw_that_was_played_all_the_same_keeps_its_place(cards):
    play(cards, 2, GIVE)
    show_throw(cards, Doubt.COCKED, 5)
    play(cards, TAKE, 3, GIVE)
    cards.press("next", "next", "next")
    assert played(cards) == [2, "give", 5, "take", 3, "give"]


def test_the_dice_and_the_cup_that_were_learnt_outlast_a_restart(dice, switch_on, monkeypatch):
    monkeypatch.setattr(tours, "SeenThrow", partial(SeenThrow, was_placed=True))
    for _ in range(2):
        show_throw(dice, Doubt.HANDLED, 4)
        dice.press("next")
    known = switch_on().app.look.known
    assert (known.uses_a_cup, known.size) == (True, 56)


def test_counting_aloud_waits_until_the_child_has_chosen(gather):
    gather.fix("Counting", "Star", "Count with me", "Done")
    gather.press("fix")
    with_a_choice(gather)
    show_throw(gather, None, 3, colour="red")
    gather.wait(20)
    assert gather.view.counted is None
    gather.press("next")
    gather.wait(20)
    assert gather.heard[-1] == "Now you have 3 on red."
    gather.press("next")
    assert gather.saved.state.totals[:2] == (8, 6)


def test_a_waiting_turn_with_a_choice_is_claimed_and_chosen_with_one_next(gather):
    with_a_choice(gather)
    show_throw(gather, None, 1, colour="red")
    gather.press("next")
    show_throw(gather, None, 1, colour="blue")
    gather.play(Recount((Heap(3, "red", 4),)))
    show_throw(gather, None, 2, colour="red")
    gather.press("next")
    assert gather.view.instruction == "Sun, is this 2 yours?"
    gather.pick("2 from Heart")
    assert gather.saved.state.totals[2:] == (10, 2)


def test_hands_free_the_next_throw_ends_a_turn_and_undo_keeps_that_throw(cards):
    cards.fix("Hands-free", "On")
    cards.press("fix")
    play(cards, 1, GIVE, 2, TAKE, 3)
    assert (played(cards), cards.view.instruction) == ([1, "give", 2, "take"], "Sun, turn a card")
    cards.undo()
    cards.pick("4", "TAKE")
    assert cards.view.instruction == "Sun, is this 3 yours?"


@pytest.mark.parametrize("why", ["doubt", "choice", "menu", "set down"])
def test_hands_free_waits_for_what_is_not_settled(gather, why):
    gather.app.table.set_hands_free(True)
    if why == "choice":
        with_a_choice(gather)
    steps = len(gather.saved.steps)
    show_throw(gather, Doubt.UNCLEAR if why == "doubt" else None, colour="red", sure_number=2)
    gather.press(*["fix"] * (why == "menu"))
    show_throw(gather, Doubt.HANDLED if why == "set down" else None, 3, colour="blue")
    assert len(gather.saved.steps) == steps


def test_hands_free_catches_up_after_a_doubt_and_gives_the_orders_that_nobody_heard(cards):
    cards.app.table.set_hands_free(True)
    play(cards, 1, replace(GIVE, doubt=Doubt.UNCLEAR), 2, TAKE, 3, GIVE)
    cards.press("next")
    assert played(cards) == [1, "give", 2, "take"]
    assert cards.heard[-1] == "Moon, take 2 from Star. Sun, give 3 to Moon."


def test_hands_free_says_each_piece_of_news_once(gather):
    gather.app.table.set_hands_free(True)
    gather.play(Recount((Heap(1, "blue", 11), Heap(2, "green", 11), Heap(None, None, 3))))
    for colour in ("red", "red", "green"):
        show_throw(gather, None, 3, colour=colour)
    assert ["The pile is empty" in said for said in gather.heard[-2:]] == [True, False]


@pytest.mark.parametrize("is_hands_free", [False, True])
def test_hands_free_does_not_pass_over_a_die_that_was_set_down_in_silence(dice, is_hands_free):
    dice.app.table.set_hands_free(is_hands_free)
    play(dice, 2)
    show_throw(dice, Doubt.HANDLED, 6)
    assert (dice.heard[-1] == "If that was a throw, press NEXT.") == is_hands_free
    dice.press("next")
    assert dice.view.instruction == "Moon, is this 6 yours?"


def test_hands_free_does_not_pass_over_half_a_throw_in_silence(gather):
    gather.app.table.set_hands_free(True)
    show_throw(gather, None, 3, colour="red")
    gather.sees(Doing(Activity.WAITING, Wanted.NUMBER))
    gather.wait(3)
    assert gather.heard[-1] == "If that was a throw, press NEXT."


def test_hands_free_says_who_starts_without_waiting_for_them_to_throw(player):
    player.start("gather", FOUR[:2])
    player.app.table.set_hands_free(True)
    play(player, 3, 5)
    assert player.heard[-1] == "Moon threw 5. Moon starts. Moon, throw both dice."


def test_colours_are_kept_although_nobody_has_pressed_since_the_throws_to_start(player):
    player.start("gather", FOUR[:3])
    for number in (3, 5, 2):
        assert player.app.look.wanted is Wanted.NUMBER
        play(player, number)
    assert player.app.look.wanted is Wanted.BOTH
    show_throw(player, None, 4, colour="red")
    show_throw(player, None, 1, colour="blue")
    player.press(*["next"] * 5)
    assert list(player.saved.record.events[-2:]) == [Throw(4, "red"), Throw(1, "blue")]


def test_hands_free_ends_a_timed_game(player):
    player.start("give-and-take", FOUR[:3], minutes=5, counters=30)
    player.app.table.set_hands_free(True)
    play(player, 1, 2)
    player.wait(310)
    play(player, 3)
    assert player.heard[-1].startswith("This is the last round. Sun")
    play(player, 4)
    assert (numbers(player), player.saved.state.over) == ([1, 2, 3], True)


def test_an_order_is_given_although_a_later_throw_came_before_it(gather):
    play(gather, 4, 3)
    gather.press("next")  # spin for me
    assert gather.heard[-1].startswith("Star, put 4 on")


def test_a_setting_under_more_shows_what_it_was_just_changed_to(dice):
    dice.fix("Hands-free", "On")
    assert dice.view.choice == "Hands-free: On"


def test_hands_free_is_set_for_each_table_and_is_off_until_then(player, switch_on):
    player.pick("Give", "Hands-free", "On")
    assert [table.is_hands_free for table in switch_on().room.tables.values()] == [True, False, False, False]


def test_fix_and_next_say_a_proposal_again_and_commit_nothing(cards):
    play(cards, 1, TAKE)
    cards.press("fix", "next")
    assert (cards.heard[-1], cards.saved.steps) == ("Star, take 1 from Heart.", [])


def test_reminders_come_by_name_less_and_less_often_and_then_stop(cards):
    play(cards, 1, TAKE)
    began, times = cards.clock(), []
    for _ in range(130):
        cards.heard.clear()
        cards.wait(15)
        times += [(round(cards.clock() - began), speech) for speech in cards.heard]
    assert {speech for _, speech in times} == {"Star, take 1 from Heart. When that is done, press NEXT."}
    assert [time for time, _ in times] == pytest.approx([30, 90, 210, 450, 930], abs=40)


def test_a_new_day_opens_with_a_greeting(player, switch_on):
    player.room.today = lambda: "2026-01-01"
    player.start("give-and-take", ["Ada", "Ben"], pack="written", counters=1)
    player.pick("1", "TAKE")
    again = switch_on()
    assert again.heard[0].startswith("Hello, Ada and Ben!")
    again.pick("Yes, carry on")
    assert (again.view.instruction, again.view.choice) == ("What shall we play?", "Play again")


def test_a_device_that_was_left_on_greets_the_new_day_without_a_sound(gather):
    gather.fix("Finish now", "Yes")
    gather.heard.clear()
    gather.wait(4 * 3600)
    assert (gather.view.instruction, gather.view.note[:11], gather.heard) == ("What shall we play?", "Hello, Star", [])
    gather.press("right")
    assert gather.heard[-1].startswith("Gather the Markers")


def test_a_choice_is_put_first_and_what_was_taken_is_said_afterwards(gather):
    with_a_choice(gather)
    show_throw(gather, None, 3, colour="red")
    assert gather.heard[-1].startswith("3 red. From Moon, or from Sun?")
    gather.press("right", "next")
    assert gather.heard[-1].startswith("Star, you took 3 from Sun. Moon, throw")


def test_each_kind_of_reason_is_said_the_first_time_and_when_asked_for(gather):
    with_a_choice(gather)
    heard = []
    for _ in range(2):
        show_throw(gather, None, 1, colour="yellow" if heard else "green")
        heard.append(gather.heard[-1])
        gather.fix("Say it again")
        assert "so take from any card" in gather.heard[-1]
        gather.press("next")
    assert ["so take from any card" in speech for speech in heard] == [True, False]


@pytest.mark.parametrize("reported", [False, True])
def test_with_only_a_number_die_the_screens_spinner_is_offered_and_stays(gather, switch_on, reported):
    if reported:
        play(gather, 4)
    else:
        gather.sees(Doing(Activity.WAITING, Wanted.NUMBER))
        gather.wait(3)
    assert gather.view.buttons.next == "Spin for me"
    gather.press("next")
    if not reported:
        assert gather.app.look.wanted is Wanted.NUMBER
        play(gather, 4)
    assert gather.view.instruction.startswith("Star, put 4 on")
    gather.press("next")
    assert switch_on().view.instruction == "Moon, throw the die"


def test_a_table_that_has_used_a_colour_die_is_not_offered_the_spinner(gather):
    show_throw(gather, None, 4, colour="red")
    gather.press("next")
    play(gather, 2)
    assert gather.view.buttons.next == "Say again"


@pytest.mark.parametrize(("game", "before"), [("give-and-take", ""), ("gather", "1161")])
def test_a_timed_game_ends_when_everyone_has_had_as_many_turns(player, switch_on, game, before):
    player.start(game, FOUR, minutes=5, counters=50, markers=200, colour="screen")
    player.pick(*before)
    player.pick(*"11111")
    player.wait(130)
    player = switch_on()
    assert player.view.title.endswith("3 minutes left")
    player.wait(180)
    player.pick(*"11")
    assert (player.view.title.endswith("Last round"), player.saved.state.over) == (True, False)
    player.pick("1")
    assert (player.saved.record.events[-1], len(player.saved.steps)) == (Finish(), len(before) + 8)
    player.undo()
    assert (player.saved.state.over, player.view.tokens[0]) == (False, Die(None))


def test_the_likely_length_shows_where_the_game_is_chosen_and_follows_the_options(player):
    player.app.table.seat(player.room.people.each_named(FOUR[:3]))
    player.wait(0)
    assert player.view.note == "About 40 minutes"
    player.pick("Gather", "Markers")
    player.point_at("50")
    assert player.view.note == "This can take hours."
    player.press("next")
    player.pick("Time", "10 minutes")
    assert player.view.note == "Star, Moon and Sun. About 10 minutes."


@pytest.mark.parametrize(
    ("rules", "medians", "option", "pieces", "players"),
    [
        (Gather, gather_flow.MEDIAN_TURNS, "markers", 15, 3),
        (GiveAndTake, give_and_take.MEDIAN_TURNS, "counters", 10, 4),
    ],
)
def test_the_table_of_lengths_agrees_with_simulated_games(rules, medians, option, pieces, players):
    turns = likely_turns(rules.start(FOUR[:players], {option: pieces}), random.Random(0).randrange, 61, 500)
    assert set_up.turns_for(medians, pieces, players) == pytest.approx(turns, rel=0.25)
