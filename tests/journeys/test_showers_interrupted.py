"""Meteor Shower with restarts, rests, stray presses and lost magnets."""

from itertools import pairwise

import pytest

from device.sight.messages import CameraHealth
from tests.journeys.test_showers import BOTH, CLEARED, NEUTRALS, WHOLE, by_hand, come_to_rest, count_down, scored, tap

FIVE_EACH = "rrrrr bbbbb ppppp ppppp"
LOST = "Please look for these: red. If anyone may have swallowed one, call a doctor now."


@pytest.fixture
def restart(switch_on):
    def restarted():
        player = switch_on()
        player.sees(CameraHealth(""))
        return player

    return restarted


@pytest.fixture
def ready(restart):
    player = restart()
    player.start("shower", ["Star", "Moon"])
    by_hand(player, NEUTRALS)
    return player


def lies_still(player, floor):
    come_to_rest(player, floor, rolled=False)


def accept(player):
    player.press("next")
    if "No more chains" in player.view.options:
        player.pick("No more chains")


def test_chains_that_were_entered_by_hand_are_not_scored_again_by_the_camera(ready):
    ready.fix("Enter the chains", "Star", "More than three", "5", "0", "0")
    ready.pick("Moon", "More than three", "5", "0", "No more chains")
    lies_still(ready, FIVE_EACH)
    assert ready.view.instruction == "Pick up your chains, Star and Moon"


def test_chains_that_were_moved_during_a_power_cut_are_not_scored_again(ready, restart):
    come_to_rest(ready, FIVE_EACH)
    ready.press("next")
    lies_still(again := restart(), "- - ppppp ppppp rrrrr bbbbb")
    assert again.view.instruction == "Pick up your chains, Star and Moon"


def test_a_score_outlasts_a_restart_though_the_next_round_has_been_rolled(ready, restart):
    next_round = "rrrrr rp bb bbbbb rr ppp p p p p p"
    come_to_rest(ready, WHOLE)
    by_hand(ready, CLEARED)
    come_to_rest(ready, next_round)
    lies_still(again := restart(), next_round)
    assert again.view.note.endswith(f"So far: {BOTH}.")
    again.press("next")
    again.pick("No more chains")
    lies_still(again, next_round)
    assert again.view.instruction == "Star takes 5. Moon takes 5"


@pytest.mark.parametrize("restarts_each_round", [False, True])
@pytest.mark.parametrize(
    ("floors", "scores"),
    [
        (
            [WHOLE, CLEARED, "rrrrr rp bb bbbbb rr ppp p p p p p", CLEARED],
            [BOTH, "Star takes 5. Moon takes 5"],
        ),
        (
            ["rr rr r bb bb b ppppp ppppp", "rr rr r bb bb b ppppp ppppp rrrrr bbbbb", "rr rr r bb bb b ppppp ppppp"],
            ["Nobody takes any", "Star takes 5. Moon takes 5"],
        ),
        (
            [FIVE_EACH, "- - ppppp ppppp", "rr bb ppppp ppppp rr r bb b"],
            ["Star takes 5. Moon takes 5", "Nobody takes any"],
        ),
    ],
)
def test_every_waiting_shower_outlasts_a_restart(ready, restart, floors, scores, restarts_each_round):
    for before, floor in pairwise([NEUTRALS, *floors]):
        has_grown = sum(map(str.isalpha, floor)) > sum(map(str.isalpha, before))
        come_to_rest(ready, floor, rolled=has_grown, handled=not has_grown)
    player = restart()
    for score in scores:
        player = restart() if restarts_each_round else player
        lies_still(player, floors[-1])
        assert player.view.instruction == score or f"So far: {score}" in player.view.note
        accept(player)
    assert player.saved.state.round == 3


@pytest.mark.parametrize("then", ["plays on", "restarts again", "undoes"])
@pytest.mark.parametrize("waited_before", [0, 1])
def test_a_shower_that_is_rolled_and_tidied_behind_a_recalled_score_is_not_lost(ready, restart, waited_before, then):
    tidied = "- - ppppp ppppp"
    showers = [
        "rrr bbb ppppp ppppp rr bb",
        "rrrr bbb ppppp ppppp rr bb r bb",
        "rrrrr bbb ppppp ppppp rr bb r bb rr b b b",
    ]
    floors = [f"- - {shower.split(maxsplit=2)[2]}" for shower in showers]
    rounds = list(zip(showers, floors, strict=True))[: waited_before + 2]
    player = ready
    for number, (shower, floor) in enumerate(rounds):
        if number == len(rounds) - 1:
            lies_still(player := restart(), tidied)
            assert player.view.instruction == "Any more chains?"
        come_to_rest(player, shower)
        by_hand(player, tidied := floor)
    if then == "restarts again":
        lies_still(player := restart(), tidied)
    for number in range(len(rounds)):
        accept(player)
        if then == "undoes" and number == 0:
            player.undo()
            accept(player)
    won = [[len(chain) for chain in event.chains if chain[0] != "purple"] for event in player.saved.record.events]
    assert won == [[3, 3], [4, 3], [5, 3]][: len(rounds)]


@pytest.mark.parametrize("is_counting_away", [False, True])
def test_late_marbles_reopen_a_finished_game_after_a_restart(ready, restart, is_counting_away):
    floor = "rr rr r bb bb b ppppp ppppp"
    scored(ready, floor)
    by_hand(ready, floor)
    scored(ready, floor := f"{floor} rrr")
    ready.press("next")
    assert ready.saved.state.over
    if is_counting_away:
        ready.pick("Count the marbles away")
        assert restart().app.look is None
        return
    lies_still(again := restart(), floor)
    come_to_rest(again, f"{floor} bbbbb")
    assert again.view.instruction == "Were these rolled in this round?"
    again.press("next")
    assert again.saved.state.totals == (3, 5)


def test_marbles_that_are_rolled_on_after_the_last_round_do_not_spoil_its_end(ready):
    scored(ready, floor := "rr rr r bb bb b ppppp ppppp")
    come_to_rest(ready, f"{floor} bb bb b rrrrr")
    by_hand(ready, f"{floor} bb bb b")
    come_to_rest(ready, f"{floor} bb bb b - rrrrr")
    by_hand(ready, f"{floor} bb bb b")
    ready.press("next")
    assert ready.view.instruction == "Star wins!"


def test_a_correction_outlasts_a_restart(ready, restart):
    come_to_rest(ready, WHOLE)
    tap(ready, 160, 40)
    ready.pick("Join or split", "These are apart")
    lies_still(again := restart(), WHOLE)
    assert again.view.note == "So far: Moon takes 3"


def test_a_shower_that_fell_under_the_players_hands_is_a_question(ready):
    by_hand(ready, "rrb rrr bb b ppppp ppppp")
    ready.wait(4)
    assert ready.view.instruction == "A hand was in the way. Is this how they landed?"
    ready.press("next")
    assert ready.saved.state.totals == (11, 5)


def test_a_floor_that_was_taken_for_untidy_is_scored_with_its_chains(ready):
    by_hand(ready, f"{NEUTRALS} rrr")
    ready.fix("Score it as it is")
    assert ready.view.instruction == "Leave the marbles as they landed"
    lies_still(ready, f"{NEUTRALS} rrr")
    assert ready.view.instruction == "Star takes 3"


def test_a_round_that_was_pressed_past_is_reopened_after_the_countdown(ready):
    come_to_rest(ready, f"{NEUTRALS} r")
    ready.press(*["next"] * 4)
    ready.wait(3)
    assert (ready.saved.state.round, ready.view.instruction) == (2, "Go!")
    come_to_rest(ready, f"{NEUTRALS} r rrrr bbbbb")
    assert ready.view.instruction == "Were these rolled in this round?"
    ready.press("next")
    assert ready.saved.state.totals == (9, 10)


@pytest.mark.parametrize("chain", ["rrb", "-"], ids=["left lying", "picked up"])
@pytest.mark.parametrize("came_while_off", [False, True])
def test_late_marbles_reopen_a_round_after_a_restart(ready, restart, chain, came_while_off):
    scored(ready, "rrb rr r ppppp ppppp")
    ready.press("next")
    again, floor = restart(), f"{chain} rr r ppppp ppppp"
    if not came_while_off:
        lies_still(again, floor)
    come_to_rest(again, f"{floor} bbbb", rolled=not came_while_off)
    assert again.view.instruction == "Were these rolled in this round?"
    again.press("next")
    assert (again.saved.state.round, again.saved.state.totals) == (2, (8, 9))


def test_the_next_shower_after_a_restart_reopens_nothing(ready, restart):
    scored(ready, "rrb rr r bb b ppppp ppppp")
    ready.press("next")
    lies_still(again := restart(), "- rr r bb b ppppp ppppp")
    by_hand(again, "- rr r bb b ppppp ppppp b")
    come_to_rest(again, "- rr r bb b ppppp ppppp b rrrrr bbbbb")
    assert (again.saved.state.round, again.view.instruction) == (2, "Star takes 5. Moon takes 5")


def test_a_restart_before_anyone_has_rolled_says_go_and_scores_nothing(ready, restart):
    count_down(ready)
    lies_still(again := restart(), NEUTRALS)
    again.press("next", "next")
    lies_still(again, NEUTRALS)
    assert again.view.instruction == "Go!"


def test_nobody_is_told_to_pick_up_marbles_that_were_only_scattered(ready):
    scored(ready, "rrb rr r bb ppppp ppppp")
    ready.press("next")
    by_hand(ready, "rrb rr r bbbb ppppp ppppp")
    assert ready.view.instruction == "Star, pick up your chain"


def test_a_chain_stays_with_its_winner_who_then_rests(restart):
    (player := restart()).start("shower", ["Star", "Moon", "Sun"])
    scored(player, "bbr rr rr bb b ppppp ppppp")
    player.press("next")
    player.fix("Players", "Moon", "Rests")
    assert player.view.instruction == "Moon, pick up your chain"


@pytest.mark.parametrize(("name", "totals"), [("Moon", (8, 8, 5)), ("Sun", (10, 10, 10))])
def test_a_rest_begins_after_the_round_only_for_somebody_who_has_rolled(restart, name, totals):
    (player := restart()).start("shower", ["Star", "Moon", "Sun"])
    scored(player, WHOLE)
    player.fix("Players", name, "Rests")
    assert (player.saved.state.totals, len(player.saved.state.resting)) == (totals, 1)
    assert BOTH in player.heard[-1]


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_player_who_is_rested_in_mid_shower_rests_once_it_is_scored(restart, is_restarted):
    (player := restart()).start("shower", ["Star", "Moon", "Sun"])
    come_to_rest(player, "bbbbb ppppp ppppp")
    player.fix("Players", "Moon", "Rests")
    assert "Moon rests after this round" in player.heard[-1]
    player = restart() if is_restarted else player
    come_to_rest(player, "bbbbb ppppp ppppp rrrrr")
    player.wait(4)
    assert player.view.instruction == ("Is this how they landed?" if is_restarted else "Star takes 5. Moon takes 5")
    player.press("next")
    assert {("blue",) * 5, ("red",) * 5} <= set(player.saved.record.events[0].chains)
    assert (player.saved.state.round, set(player.saved.state.resting)) == (2, {1})
    assert "Moon is resting" in player.heard[-1]


def test_a_player_who_is_rested_during_a_question_rests_once_it_is_answered(restart):
    (player := restart()).start("shower", ["Star", "Moon", "Sun"])
    come_to_rest(player, "rrb rrr bb bb ppppp ppppp", handled=True)
    player.wait(4)
    player.fix("Players", "Moon", "Rests")
    assert player.view.instruction == "A hand was in the way. Is this how they landed?"
    player.press("next")
    assert (player.saved.state.totals[:2], set(player.saved.state.resting)) == ((11, 5), {1})


def test_a_shower_that_lacks_marbles_after_a_restart_is_a_question(ready, restart):
    come_to_rest(ready, "rr bb ppppp ppppp")
    lies_still(again := restart(), "- bb bbb rr ppppp ppppp")
    again.wait(4)
    assert again.view.instruction == "Is this how they landed?"


def test_a_chain_that_was_seen_but_not_yet_announced_outlasts_a_restart(ready, restart):
    come_to_rest(ready, "rrb rr bb ppppp ppppp")
    lies_still(again := restart(), "- rr bb ppppp ppppp")
    again.wait(4)
    assert again.view.note.endswith("So far: Star takes 3.")


def test_marbles_that_are_rolled_after_a_restart_can_still_spoil_a_chain(ready, restart):
    come_to_rest(ready, "rrb rr bb ppppp ppppp")
    come_to_rest(again := restart(), "rrbb rr bb ppppp ppppp r b")
    assert again.view.instruction == "Nobody takes any"


def test_a_missing_magnet_is_told_outside_the_game_until_it_is_found(player, switch_on):
    player.start("shower", ["Star", "Moon"])
    player.fix("Finish now", "Yes")
    player.pick("Count the marbles away", "Some are missing", "All there", "All there", "Still missing")
    player.pick("Choose another game")
    assert (player.view.instruction, player.view.note) == ("What shall we play?", LOST)
    assert switch_on().heard[-1].count(LOST) == 1

    player.start("gather", ["Star", "Moon"])
    player = switch_on()
    assert LOST in player.heard[-1]
    player.fix("Choose another game")
    player.pick("The missing magnets", "Found them")
    assert "The missing magnets" not in player.view.options
    assert LOST not in switch_on().heard[-1]
