from dataclasses import replace
from itertools import pairwise

import pytest

from device.flows.games.shower import memory
from device.sight.messages import CameraHealth, Doing, SeenMarbles
from device.virtual.drawing import PAINTS, cloth
from rules import Shower
from vision.marbles.reading import Marble, MarbleReading, Rival, link
from vision.watching.showers import Snapshot
from vision.watching.view import Activity

COLOURS = {"r": "red", "b": "blue", "p": "purple"}
WHOLE = "rrb rp bb bbp rr ppp p p p p p"
BOTH = "Star takes 3. Moon takes 3"
CLOTH = Snapshot(cloth())


def reading_of(groups):
    """Each word is a row of touching marbles."""
    rows = [
        [Marble(100 + 30 * i + row, 40 + 50 * row, 15, COLOURS[c], PAINTS[COLOURS[c]]) for i, c in enumerate(word)]
        for row, word in enumerate(groups.split())
    ]
    links = frozenset(link(a, b) for row in rows for a, b in pairwise(row))
    return MarbleReading(tuple(marble for row in rows for marble in row), links)


def come_to_rest(player, reading):
    reading = reading_of(reading) if isinstance(reading, str) else reading
    player.sees(SeenMarbles(player.app.look.attempt, reading, CLOTH, player.clock()))


def count_down(player):
    player.press("next")
    for _ in range(6):
        player.wait(0.5)


def tap(player, x, y):
    player.app.console.touch_photo(x, y)
    player.wait(0)


@pytest.fixture
def rolling(player):
    player.sees(CameraHealth(""))
    player.start("shower", ["Star", "Moon"])
    assert player.view.instruction == "Everyone, get 5 ready"
    count_down(player)
    assert player.heard[-4:] == ["3", "2", "1", "Go!"]
    return player


def test_a_full_count_is_scored_at_once_and_grabbing_hands_change_nothing(rolling):
    attempt = rolling.app.look.attempt
    come_to_rest(rolling, WHOLE)
    rolling.sees(SeenMarbles(attempt, reading_of("p p"), CLOTH, 0))
    assert rolling.view.instruction == BOTH
    rolling.press("next")
    assert rolling.saved.state.totals == (8, 8)


def test_a_lull_is_waited_out_but_lost_marbles_do_not_stop_the_game(rolling):
    come_to_rest(rolling, "rrb ppppp ppppp")
    rolling.wait(4)
    assert rolling.view.instruction == "Star takes 3"
    come_to_rest(rolling, "rrb rrr bb ppppp ppppp")
    rolling.wait(2)
    assert rolling.view.instruction == "Go!"
    rolling.wait(2)
    assert rolling.view.note.endswith("2 rolled out: 2 blue.")
    rolling.press("next")
    assert "First scatter the 2 blue that rolled out" in rolling.view.note


def test_marbles_scattered_back_are_not_taken_for_the_next_roll(rolling):
    come_to_rest(rolling, "rr bb r ppppp ppppp")
    rolling.wait(4)
    rolling.press("next", "next")
    before_go = rolling.clock()
    rolling.wait(3)
    rolling.sees(SeenMarbles(rolling.app.look.attempt, reading_of("rr rr r bb bb b ppppp ppppp"), CLOTH, before_go))
    rolling.wait(20)
    assert rolling.view.instruction == "Go!"


def test_an_arm_in_view_is_waited_for(rolling):
    come_to_rest(rolling, "rrb rrr bb ppppp ppppp")
    rolling.sees(Doing(Activity.HAND))
    rolling.wait(5)
    assert rolling.view.instruction == "Go!"


def test_next_scores_at_once(rolling):
    rolling.press("next")
    assert rolling.app.look.at_once
    come_to_rest(rolling, "rrr")
    assert rolling.view.instruction == "Star takes 3"


def test_too_many_of_a_colour_is_never_silently_scored(rolling):
    come_to_rest(rolling, "rrrrrr bbbbb ppppp ppppp")
    assert (rolling.view.instruction, rolling.view.options) == ("I see 6 red, not 5", ("Correct it",))
    rolling.press("next", "next")
    rolling.pick("Not a marble")
    assert rolling.view.instruction == "Star takes 5. Moon takes 5"


def test_a_chain_that_was_never_picked_up_is_not_won_again_by_one_press(rolling):
    come_to_rest(rolling, "rrb rr r r r bb bb b ppppp ppppp")
    rolling.press("next")
    assert (rolling.saved.steps, "Look again" in rolling.view.options) == ([], True)


def test_a_recount_reaches_the_score_on_show(rolling):
    come_to_rest(rolling, "rrrrrr bbbbb ppppp ppppp")
    rolling.fix("Counters", "The middle", "1", "0", "10", "Done", "Yes")
    assert rolling.view.instruction == "Star takes 6. Moon takes 5"


def test_players_keep_their_colours_when_one_leaves(player):
    player.start("shower", ["Star", "Moon", "Sun"])
    player.fix("Players", "Star", "Rests")
    player.fix("Finish now", "Yes", "Play again")
    assert [(seat.name, seat.colour) for seat in player.view.seats] == [("Moon", "blue"), ("Sun", "yellow")]


def test_each_chain_is_shown_and_said_with_its_reason_and_two_ties_are_told_apart(rolling):
    come_to_rest(rolling, "rrrbbp rbp rbp b ppp pp pp")
    assert [(outline.label, outline.picture) for outline in rolling.view.feature.outlines] == [
        ("6", "star"), ("=", ""), ("=", ""), ("", ""),
    ]  # fmt: skip
    assert rolling.heard[-1].startswith("Star takes 6. Chain 1. Star has 3, Moon has 2. Star takes all 6. Chain 2.")
    rolling.press(*["right"] * 4)
    assert rolling.heard[-3:] == [
        "Chain 2. Star has 1, Moon has 1. A tie, so it stays.",
        "Chain 3. Star has 1, Moon has 1. A tie, so it stays.",
        "Chain 4. Nobody has a marble in it. It stays.",
    ]
    assert [len(outline.circles) for outline in rolling.view.feature.outlines] == [3]


def test_only_a_doubt_that_changes_who_gets_what_is_asked(rolling):
    reading = reading_of(WHOLE)
    come_to_rest(rolling, replace(reading, rivals=(Rival(0.5, gap=link(*reading.marbles[-2:])),)))
    assert rolling.view.spoken.startswith(BOTH)
    assert "check" not in rolling.view.spoken
    rolling.fix("Look again")
    come_to_rest(rolling, replace(reading, rivals=(Rival(0.5, gap=link(*reading.marbles[1:3])),)))
    assert (rolling.view.instruction, rolling.view.note) == ("Do these two touch?", f"If so: {BOTH}")
    assert [circle[:2] for circle in rolling.view.feature.outlines[0].circles] == [(130, 40), (160, 40)]
    rolling.pick("No")
    assert rolling.saved.state.totals == (5, 8)


def test_one_press_accepts_a_score_however_many_doubts_it_has(rolling):
    reading = reading_of(WHOLE)
    come_to_rest(rolling, replace(reading, rivals=tuple(Rival(0.5, gap=gap) for gap in reading.links)))
    assert rolling.view.instruction == "Do these two touch?"
    rolling.press("next")
    assert rolling.saved.state.totals == (8, 8)


def test_a_misread_colour_shows_in_the_count_and_is_put_right_in_three_presses(rolling):
    reading = reading_of(WHOLE)
    rolling.press("next")
    come_to_rest(rolling, reading.sure_of(reading.marbles[2].place, "red"))
    assert rolling.view.instruction == "I see 6 red, not 5"
    rolling.press("right", "next", "next", "next")
    assert rolling.view.instruction == BOTH
    rolling.press("next")
    assert rolling.saved.state.held[0] == (7, 1, 0)


@pytest.mark.parametrize(
    ("place", "labels", "score"),
    [
        ((100, 40), ["Blue"], "Moon takes 6"),
        ((100, 40), ["Not a marble"], "Moon takes 3"),
        ((162, 92), ["Purple"], "Star takes 6. Moon takes 3"),
        ((101, 90), ["Add one", "Purple"], "Star takes 6. Moon takes 3"),
        ((131, 90), ["Join or split", "These touch"], "Star takes 5. Moon takes 3"),
        ((160, 40), ["Join or split", "These are apart"], "Moon takes 3"),
        ((130, 40), ["Join or split", "It touches none"], "Moon takes 3"),
    ],
)
def test_a_reading_is_corrected_with_a_finger_on_the_picture(rolling, place, labels, score):
    rolling.press("next")
    come_to_rest(rolling, "rrb rp p bbp b")
    tap(rolling, *place)
    rolling.pick(*labels)
    assert rolling.view.instruction == score


@pytest.mark.parametrize(
    "path", [("left", "next", "right", "right", "right", "next"), ("right", "right", "fix", "next")]
)
def test_any_marble_is_reached_with_the_arrows(rolling, path):
    rolling.press("next")
    come_to_rest(rolling, "rrb rp bbp")
    rolling.press(*path)
    rolling.pick("Blue", "Red")
    assert rolling.view.instruction == "Star takes 3"


def test_the_next_round_knows_what_was_left_lying_and_what_is_no_marble(rolling):
    come_to_rest(rolling, f"{WHOLE} p")
    tap(rolling, 111, 590)
    rolling.pick("Not a marble")
    rolling.press("next")
    known = rolling.app.look.known
    assert ([mark.place for mark in known.marks], len(known.lying), sum(known.due.values())) == ([(111, 590)], 14, 24)


def test_the_last_picture_is_called_up_again_and_undo_brings_it_back_to_be_corrected(rolling):
    come_to_rest(rolling, WHOLE)
    scored = rolling.view.feature
    rolling.press("next", "left")
    assert (rolling.view.instruction, rolling.view.feature) == (BOTH, scored)
    rolling.press("next")
    rolling.fix("Undo")
    assert rolling.view.feature == scored
    assert "Star, put back 2 red and 1 blue. Moon, put back 2 blue and 1 purple." in rolling.heard[-1]
    tap(rolling, 160, 40)
    rolling.pick("Join or split", "These are apart")
    rolling.press("next")
    assert rolling.saved.state.totals == (5, 8)


def test_a_player_with_nothing_to_roll_is_told(player):
    player.start("shower", ["Star", "Moon", "Sun"])
    player.play(Shower((("red",) * 3, ("blue",) * 3)), Shower(()))
    assert player.view.instruction == "Star rolls 3, Moon rolls 3"
    assert "Sun has none to roll, but can still win a chain on the table" in player.heard[-1]


def test_chains_entered_by_hand_outlive_back_a_restart_and_undo(switch_on):
    player = switch_on()
    player.start("shower", ["Star", "Moon"])
    count_down(player)
    player.press("next", "next", "next")
    assert player.view.note.startswith("Star has 2, Moon has 1. Star takes all 3.")
    player.pick("Moon", "More than three", "3", "2", "1")
    player.press("fix")
    player = switch_on()
    player.press("next")
    player.pick("No more chains")
    assert player.saved.state.held == ((7, 1, 0), (2, 8, 1))
    player.fix("Undo")
    player.press("next")
    player.pick("Take back", "No more chains")
    assert player.saved.state.totals == (8, 5)


def test_set_up_learns_the_marbles_once_and_keeps_the_playing_area(switch_on):
    player = switch_on(camera=True)
    player.pick("Meteor", "Colours", "Black", "White", "Pink", "Area", "A circle")
    player.press("right", "next", "next", "right", "right", "next")
    player.pick("Area", "The whole view", "Start", "We will")
    for asked in ("Star, show only your 10 black", "Moon, show only your 10 white", "Scatter 10 pink, none touching"):
        player.settle()
        assert (player.view.instruction, player.view.note) == (asked, "I see 10.")
        player.wait(1.6)
    assert player.app.look.diameter == pytest.approx(30, abs=1.5)
    player.fix("Choose another game")
    player.pick("Meteor", "Area", "A circle")
    player.press("left", "next", "next", "next")
    again = switch_on(camera=True)
    again.pick("Meteor", "Start", "We will")
    assert (again.view.instruction, again.app.look.area.x) == ("Everyone, get 5 ready", 0.48)


def test_colours_are_called_too_alike_only_once_a_player_says_that_they_are_the_new_ones(player):
    player.sees(CameraHealth(""))
    player.pick("Meteor", "Start", "We will")
    come_to_rest(player, "r r")
    player.press("next")
    assert len(player.app.look.known.marks) == 2
    come_to_rest(player, "rr")
    assert player.heard[-1] == "I see 2. I still see this colour: red."
    player.press("next")
    assert player.view.instruction == "Red and blue look too alike in this light"
    player.pick("Show them again")
    come_to_rest(player, "b b")
    player.press("next")
    come_to_rest(player, "pp p")
    player.wait(5)
    assert player.view.note == "I see 3. There should be ten. Move the marked ones apart."
    assert not memory.knows(player.app.table, ["purple"])


def test_a_score_that_was_asked_for_before_any_marble_arrived_is_withdrawn(watched):
    watched.start("shower", ["Star", "Moon"])
    count_down(watched)
    watched.press("next")
    watched.settle()
    assert watched.view.instruction.startswith("Nobody takes any")
    watched.throw()
    watched.wait(4)
    assert len(watched.view.feature.dots) > 15


def test_a_shower_that_has_landed_is_read_again_after_a_restart(rolling, switch_on):
    come_to_rest(rolling, WHOLE)
    for _restart in range(2):
        again = switch_on()
        again.sees(CameraHealth(""))
        assert again.view.instruction == "Leave the marbles as they landed"
    come_to_rest(again, WHOLE)
    assert again.view.instruction == BOTH


def test_undo_names_the_round_and_asks_for_no_new_roll_when_its_picture_is_gone(rolling, switch_on):
    come_to_rest(rolling, WHOLE)
    rolling.press("next")
    (again := switch_on()).fix("Undo round 1")
    assert again.view.instruction == "Leave the marbles as they landed"


def test_chains_entered_by_hand_take_the_place_of_the_cameras_score(rolling):
    come_to_rest(rolling, WHOLE)
    rolling.fix("Enter the chains", "Star", "3 red")
    rolling.press("fix")
    assert rolling.view.note == "So far: Star takes 3"
    rolling.fix("Finish now")
    assert rolling.view.note.startswith("This turn will not count")
    rolling.press("fix", "fix", "next")
    rolling.pick("No more chains")
    assert rolling.saved.record.events[-1] == Shower((("red",) * 3,))


def test_a_missing_magnet_stays_on_the_screen_until_it_is_found(rolling, switch_on):
    rolling.fix("Finish now", "Yes")
    rolling.pick("Count the marbles away", "Some are missing")
    rolling.press("fix")
    for player in (rolling, switch_on()):
        assert player.view.note.startswith("Please look for these: red. If anyone may have swallowed")
        assert not player.view.celebrating
    player.pick("Count the marbles away", "All there", "All there", "All there")
    assert (switch_on().view.choice, player.view.celebrating) == ("Play again", True)
