from dataclasses import replace
from itertools import pairwise

import pytest

from device.flows.games.shower import memory
from device.sight.messages import CameraHealth, Doing
from device.virtual.drawing import PAINTS, cloth
from rules import Shower
from tests.support.families import Family
from vision.marbles.editing import with_colour
from vision.marbles.reading import Marble, MarbleReading, Rival, link
from vision.sightings import Activity, SeenMarbles, Snapshot

COLOURS = {"r": "red", "b": "blue", "p": "purple"}
WHOLE = "rrb rp bb bbp rr ppp p p p p p"
CLEARED = "- rp bb - rr ppp p p p p p"
NEUTRALS = "p " * 10
BOTH = "Star takes 3. Moon takes 3"
CLOTH = Snapshot(cloth())


def reading_of(groups):
    """Each word is a row of touching marbles. A dash is a row that has been picked up."""
    rows = [
        [
            Marble(100 + 30 * i + row, 40 + 50 * row, 15, COLOURS[c], PAINTS[COLOURS[c]])
            for i, c in enumerate(word.strip("-"))
        ]
        for row, word in enumerate(groups.split())
    ]
    links = frozenset(link(a, b) for row in rows for a, b in pairwise(row))
    return MarbleReading(tuple(marble for row in rows for marble in row), links)


def come_to_rest(player, reading, rolled=True, handled=False):
    reading = reading_of(reading) if isinstance(reading, str) else reading
    player.sees(SeenMarbles(reading, CLOTH, player.clock(), rolled, handled, player.app.look.request))


def by_hand(player, reading):
    come_to_rest(player, reading, rolled=False, handled=True)


def scored(player, reading):
    """Have a shower scored at once, though marbles are missing."""
    come_to_rest(player, reading)
    player.press("next")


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


@pytest.fixture
def ready(player):
    player.sees(CameraHealth(""))
    player.start("shower", ["Star", "Moon"])
    by_hand(player, NEUTRALS)
    assert player.heard[-1].startswith("The floor is ready. Everyone, get 5 ready.")
    return player


def test_a_shower_needs_no_countdown_and_grabbing_hands_change_nothing(ready):
    come_to_rest(ready, WHOLE)
    by_hand(ready, "p p")
    assert ready.view.instruction == BOTH
    ready.press("next")
    assert [(seat.total, seat.of_own_colour) for seat in ready.view.seats] == [(8, 7), (8, 7)]


def test_a_late_marble_withdraws_the_score_and_those_who_are_late_are_named(ready):
    come_to_rest(ready, "rrb ppppp ppppp")
    assert ready.view.note == "Still to roll: Star has 3 and Moon has 4"
    ready.wait(4)
    assert ready.heard[-1] == "Star takes 3. Any more to roll, Star and Moon?"
    come_to_rest(ready, "rrb ppppp ppppp rrr bb")
    ready.wait(2)
    assert ready.view.instruction == "Go!"
    ready.wait(2)
    assert (ready.view.instruction, ready.view.note) == (
        "Star takes 6",
        "Any more to roll, Moon? If not, 2 blue rolled out.",
    )


def test_no_score_is_offered_while_a_marble_is_rolling(rolling):
    come_to_rest(rolling, "rrb rrr bb ppppp ppppp")
    rolling.sees(Doing(Activity.READING))
    rolling.wait(5)
    assert rolling.view.instruction == "Go!"


def test_a_chain_that_is_picked_up_before_the_score_shows_still_counts(ready):
    come_to_rest(ready, "rrb rrr bbp b ppppp pppp")
    ready.wait(2)
    by_hand(ready, "- rrr bbp b ppppp pppp b")
    assert ready.view.instruction == "Star takes 6. Moon takes 3"


def test_late_marbles_and_a_chain_that_was_snatched_before_them_both_count(ready):
    come_to_rest(ready, "rrb rr r b ppppp ppppp")
    by_hand(ready, "- rr r b ppppp ppppp")
    come_to_rest(ready, "- rr r bbbb ppppp ppppp")
    assert (ready.view.instruction, ready.view.note) == (
        "Were these rolled in this round?",
        "If so: Star takes 3. Moon takes 4",
    )
    ready.press("next")
    assert (ready.saved.state.totals, ready.view.instruction) == ((8, 9), "Moon, pick up your chain")


@pytest.mark.parametrize(("answer", "totals"), [("Yes", (8, 9)), ("No", (8, 5))])
def test_marbles_that_roll_in_after_next_reopen_the_round_with_a_question(ready, answer, totals):
    scored(ready, "rrb rr r b ppppp ppppp")
    ready.press("next")
    come_to_rest(ready, "rrb rr r bbbb ppppp ppppp")
    assert (ready.saved.steps, ready.view.instruction) == ([], "Were these rolled in this round?")
    ready.pick(answer)
    assert (ready.saved.state.totals, ready.saved.state.round) == (totals, 2)


def test_a_chain_that_was_picked_up_still_counts_when_a_scattered_marble_bounces(ready):
    come_to_rest(ready, "rrb rr r bb ppppp ppppp")
    by_hand(ready, "- rr r bb ppppp ppppp")
    come_to_rest(ready, "- rr r bb ppppp ppppp b", handled=True)
    ready.press("next")
    assert ready.saved.state.totals == (8, 5)


def test_a_chain_that_is_snatched_as_a_late_marble_joins_it_is_a_question(ready):
    come_to_rest(ready, "rr rr bb bb b ppppp ppppp")
    come_to_rest(ready, "- rr bb bb b ppppp ppppp", handled=True)
    assert ready.view.instruction == "A hand was in the way. Is this how they landed?"


def test_a_marble_that_is_scattered_against_others_makes_no_chain_without_a_question(ready):
    come_to_rest(ready, "rr rr r bb bb ppppp ppppp")
    by_hand(ready, "rr rr r bb bbb ppppp ppppp")
    assert (ready.view.choice, ready.view.note) == ("No", "If so: Nobody takes any")
    ready.press("next")
    assert ready.view.instruction == "Those are touching. Move them apart"


def test_a_marble_that_slips_and_is_fetched_back_is_no_shower(ready):
    come_to_rest(ready, f"{NEUTRALS} r")
    by_hand(ready, NEUTRALS)
    ready.wait(10)
    assert ready.view.instruction == "Everyone, get 5 ready"


def test_showers_that_nobody_accepted_wait_in_order(ready):
    come_to_rest(ready, WHOLE)
    by_hand(ready, CLEARED)
    come_to_rest(ready, "rrrrr rp bb bbbbb rr ppp p p p p p")
    assert ready.view.instruction == BOTH
    ready.press("next")
    assert ready.view.instruction == "Star takes 5. Moon takes 5"


def test_the_floor_is_checked_against_the_rules_between_rounds(ready):
    scored(ready, "rrb rbp rr b ppp pp pp pp")
    ready.press("next")
    for floor, order in (
        ("- - rr b ppp pp pp pp", "Put that one back, it was a tie"),
        ("rbp - rr b ppp pp pp pp", "Scatter 2 blue, none touching"),
        ("rbp bb rr b ppp pp pp pp", "Those are touching. Move them apart"),
        ("rbp b rr b ppp pp pp pp b r", "Take 1 red off the floor"),
        ("rbp b rr b ppp pp pp pp b", "Everyone, get 5 ready"),
    ):
        by_hand(ready, floor)
        assert ready.view.instruction == order


def test_next_starts_no_round_while_won_chains_lie_and_its_question_goes_by_itself(ready):
    come_to_rest(ready, WHOLE)
    ready.press(*["next"] * 5)
    ready.wait(10)
    assert (len(ready.saved.steps), ready.view.instruction) == (1, "Pick up your chains, Star and Moon")
    ready.press("next")
    assert (ready.view.instruction, ready.view.choice) == ("Play on with the floor as it is?", "Wait")
    by_hand(ready, CLEARED)
    assert ready.heard[-1].startswith("The floor is ready.")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_chain_that_is_left_lying_is_not_scored_twice(ready, switch_on, restarts):
    come_to_rest(ready, WHOLE)
    ready.press("next")
    if restarts:
        (ready := switch_on()).sees(CameraHealth(""))
        come_to_rest(ready, WHOLE, rolled=False)
    ready.press("next")
    ready.pick("Play on")
    ready.wait(3)
    come_to_rest(ready, f"{WHOLE} rrrrr bb bb b".replace("p p p p p", "pp pp p"))
    assert ready.view.instruction == "Star takes 5"


def test_next_scores_nothing_before_a_marble_has_come(rolling):
    come_to_rest(rolling, NEUTRALS, rolled=False)
    rolling.press("next", "next", "next")
    rolling.wait(20)
    assert (rolling.view.instruction, rolling.saved.steps) == ("Go!", [])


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
        ("1", "star"), ("2=", ""), ("3=", ""), ("4", ""),
    ]  # fmt: skip
    assert (rolling.heard[-1], [seat.total for seat in rolling.view.seats]) == ("Star takes 6.", [11, 5])
    rolling.press(*["right"] * 4)
    assert rolling.heard[-3:] == [
        "Chain 2. Star has 1, Moon has 1. A tie, so it stays.",
        "Chain 3. Star has 1, Moon has 1. A tie, so it stays.",
        "Chain 4. Nobody has a marble in it. It stays.",
    ]
    assert [len(outline.circles) for outline in rolling.view.feature.outlines] == [3]
    rolling.press(*["left"] * 4)
    assert rolling.heard[-1] == "All the chains"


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
    come_to_rest(rolling, with_colour(reading, reading.marbles[2], "red"))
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
    scored(rolling, "rrb rp p bbp b")
    tap(rolling, *place)
    rolling.pick(*labels)
    assert rolling.view.instruction == score


@pytest.mark.parametrize(
    "path", [("left", "next", "right", "right", "right", "next"), ("right", "right", "fix", "next")]
)
def test_any_marble_is_reached_with_the_arrows(rolling, path):
    scored(rolling, "rrb rp bbp")
    rolling.press(*path)
    rolling.pick("Blue", "Red")
    assert rolling.view.instruction == "Star takes 3"


def test_the_next_round_knows_what_was_left_lying_and_what_is_no_marble(rolling):
    come_to_rest(rolling, f"{WHOLE} p")
    tap(rolling, 111, 590)
    rolling.pick("Not a marble")
    rolling.press("next")
    known = rolling.app.look.known
    assert ([mark.place for mark in known.marks], len(known.lying)) == ([(111, 590)], 14)


def test_the_last_picture_is_called_up_again_and_undo_brings_it_back_to_be_corrected(rolling):
    come_to_rest(rolling, WHOLE)
    picture = rolling.view.feature
    rolling.press("next", "left")
    assert (rolling.view.instruction, rolling.view.feature) == (BOTH, picture)
    rolling.press("next")
    rolling.fix("Undo")
    assert rolling.view.feature == picture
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
    player = switch_on()
    assert player.view.instruction == "Leave the marbles as they landed"
    player.press("next", "next", "next")
    assert player.view.note.startswith("Star has 2, Moon has 1. Star takes all 3.")
    player.pick("Moon", "More than three", "3", "2", "1")
    player.press("fix")
    player = switch_on()
    player.press("next")
    player.pick("No more chains")
    assert player.saved.state.held == ((7, 1, 0), (2, 8, 1))
    (player := switch_on()).fix("Undo")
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
    assert sum("magnets can kill" in words for words in again.heard) == 1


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
    watched.fix("Look again")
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


def test_chains_that_were_picked_up_during_a_power_cut_still_count(rolling, switch_on):
    come_to_rest(rolling, WHOLE)
    (again := switch_on()).sees(CameraHealth(""))
    come_to_rest(again, CLEARED, rolled=False)
    assert again.view.note == f"So far: {BOTH}"


def test_undo_names_the_round_and_keeps_its_chains_when_its_picture_is_gone(rolling, switch_on):
    come_to_rest(rolling, WHOLE)
    rolling.press("next")
    (again := switch_on()).fix("Undo round 1")
    assert again.view.note.endswith(f"So far: {BOTH}.")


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


def test_a_missing_magnet_is_remembered_until_somebody_says_that_it_is_found(rolling, switch_on):
    rolling.fix("Finish now", "Yes")
    rolling.pick("Count the marbles away")
    come_to_rest(rolling, "rrrrr rrrr")
    rolling.press("next")
    rolling.wait(5)
    assert (rolling.view.instruction, rolling.view.note) == ("Lay 10 red in the middle", "I see 9")
    rolling.pick("Some are missing")
    rolling.press("fix")
    for player in (rolling, switch_on()):
        assert player.view.note.startswith("Please look for these: red. If anyone may have swallowed")
    player.pick("Play again")
    assert "Please look for these: red" in switch_on().view.note
    (player := switch_on()).fix("The missing magnets", "Found them")
    assert "Please look" not in switch_on().view.note


def test_the_camera_counts_the_marbles_away_and_the_end_is_explained(watched):
    watched.start("shower", ["Star", "Moon"])
    watched.play(Shower((("red",) * 3,)), Shower(()))
    assert watched.view.note == "Only Star has marbles left to roll, so the game is over"
    watched.pick("Count the marbles away")
    watched.wait(11)
    assert [words for words in watched.heard if "Put them in the box" in words] == [
        f"I see 10 {colour}. Put them in the box." for colour in ("red", "blue", "purple")
    ]
    assert (watched.view.choice, watched.view.celebrating) == ("Play again", True)


def test_a_resting_player_does_not_win_by_finish_now(player):
    player.start("shower", ["Star", "Moon", "Sun"])
    player.play(Shower((("red",) * 5, ("blue",) * 3)))
    player.fix("Players", "Star", "Rests")
    player.fix("Finish now", "Yes")
    assert player.view.instruction == "Moon wins!"


@pytest.mark.parametrize("seed", range(4))
def test_no_round_of_an_unruly_family_is_scored_wrong_without_a_question(player, seed):
    marks = Family(player, seed).play()
    assert (marks["wrong"], marks.total() > 0) == (0, True)
