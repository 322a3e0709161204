from dataclasses import replace
from itertools import pairwise

import pytest

from device.flows.games.shower import memory
from device.sight.messages import CameraHealth, Doing, SeenMarbles
from device.virtual.drawing import cloth
from vision.marbles.reading import Marble, MarbleReading, link
from vision.watching.view import Activity

COLOURS = {"r": "red", "b": "blue", "p": "purple"}
WHOLE = "rrb rp bb bbp rr ppp p p p p p"


def reading_of(groups):
    """Each word is a row of touching marbles."""
    rows = [
        [Marble(100 + 30 * i, 40 + 50 * row, 15, COLOURS[c]) for i, c in enumerate(word)]
        for row, word in enumerate(groups.split())
    ]
    links = frozenset(link(a, b) for row in rows for a, b in pairwise(row))
    return MarbleReading(tuple(marble for row in rows for marble in row), links)


def doubting(reading, index, **doubt):
    return replace(
        reading, marbles=tuple(replace(m, **doubt) if i == index else m for i, m in enumerate(reading.marbles))
    )


def come_to_rest(player, reading):
    reading = reading_of(reading) if isinstance(reading, str) else reading
    player.sees(SeenMarbles(player.app.look.attempt, reading, cloth(), player.clock()))


@pytest.fixture
def rolling(player):
    player.sees(CameraHealth(""))
    player.start("shower", ["Star", "Moon"])
    assert player.view.instruction == "Everyone, get 5 ready"
    player.press("next")
    for _ in range(6):
        player.wait(0.5)
    assert player.heard[-4:] == ["3", "2", "1", "Go!"]
    return player


def test_a_full_count_is_scored_at_once_and_grabbing_hands_change_nothing(rolling):
    attempt = rolling.app.look.attempt
    come_to_rest(rolling, WHOLE)
    rolling.sees(SeenMarbles(attempt, reading_of("p p"), cloth(), 0))
    assert rolling.view.options == (
        "Red takes 3, blue takes 3",
        "Red takes these 3",
        "Blue takes these 3",
        "Nobody's, leave it",
    )
    rolling.press("next")
    assert rolling.saved.state.totals == (8, 8)


def test_a_lull_is_waited_out_but_lost_marbles_do_not_stop_the_game(rolling):
    come_to_rest(rolling, "rrb ppppp ppppp")
    rolling.wait(4)
    assert rolling.view.instruction == "Red takes 3"
    come_to_rest(rolling, "rrb rrr bb ppppp ppppp")
    rolling.wait(2)
    assert rolling.view.instruction == "Go!"
    rolling.wait(2)
    assert rolling.view.note == "2 rolled out: 2 blue."
    rolling.press("next")
    assert "First scatter the 2 blue that rolled out" in rolling.view.note


def test_marbles_scattered_back_are_not_taken_for_the_next_roll(rolling):
    come_to_rest(rolling, "rr bb r ppppp ppppp")
    rolling.wait(4)
    rolling.press("next", "next")
    before_go = rolling.clock()
    rolling.wait(3)
    rolling.sees(SeenMarbles(rolling.app.look.attempt, reading_of("rr rr r bb bb b ppppp ppppp"), cloth(), before_go))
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
    assert rolling.view.instruction == "Red takes 3"


def test_too_many_of_a_colour_is_never_silently_scored(rolling):
    come_to_rest(rolling, "rrrrrr bbbbb ppppp ppppp")
    assert rolling.view.instruction == "I see 6 red, not 5"
    rolling.press("next")
    assert "Score it as it is" not in rolling.view.options
    rolling.pick("Remove a marble", "These 6", "Red")
    assert rolling.view.instruction == "Red takes 5, blue takes 5"


def test_a_recount_reaches_the_score_on_show(rolling):
    come_to_rest(rolling, "rrrrrr bbbbb ppppp ppppp")
    rolling.fix("Counters", "The middle", "1", "0", "10", "Done", "Yes")
    assert rolling.view.instruction == "Red takes 6, blue takes 5"


def test_players_keep_their_colours_when_one_leaves(player):
    player.start("shower", ["Star", "Moon", "Sun"])
    player.fix("Players", "Star", "Rests")
    player.fix("Finish now", "Yes", "Play again")
    assert [(seat.name, seat.colour) for seat in player.view.seats] == [("Moon", "blue"), ("Sun", "yellow")]


def test_the_count_settles_a_colour_that_the_reader_doubted(rolling):
    come_to_rest(rolling, doubting(reading_of(WHOLE.replace("rrb", "rrr")), 2, rival="blue"))
    rolling.press("next")
    assert rolling.saved.state.held[0] == (7, 1, 0)


def test_only_a_doubt_that_changes_who_gets_what_is_asked(rolling):
    reading = reading_of(WHOLE)
    singles = replace(reading, close_calls=frozenset([link(*reading.marbles[-2:])]))
    come_to_rest(rolling, singles)
    assert rolling.view.instruction == "Red takes 3, blue takes 3"
    rolling.fix("Look again")
    come_to_rest(rolling, replace(reading, close_calls=frozenset([link(*reading.marbles[1:3])])))
    assert (rolling.view.instruction, rolling.view.note) == ("Do these two touch?", "If so: Red takes 3, blue takes 3")
    rolling.pick("No")
    assert rolling.saved.state.totals == (5, 8)


@pytest.mark.parametrize(
    ("labels", "score"),
    [
        (["Recolour", "These 3", "Red", "Blue"], "Blue takes 6"),
        (["Add a marble", "These 2", "Red", "Blue"], "Red takes 3, blue takes 3"),
        (["Join", "These 3", "These 2"], "Red takes 5, blue takes 3"),
        (["Split", "These 3", "This one"], "Blue takes 3"),
    ],
)
def test_a_reading_is_amended_with_the_arrows(rolling, labels, score):
    rolling.press("next")
    come_to_rest(rolling, "rrb rp bbp b")
    before = rolling.view.feature
    rolling.fix(*labels)
    assert (rolling.view.instruction, rolling.view.feature == before) == (score, False)


def test_set_up_learns_the_marbles_once_and_keeps_the_playing_area(switch_on):
    player = switch_on(camera=True)
    player.pick("Meteor", "Colours", "Black", "White", "Pink", "Area", "A circle")
    player.press("right", "next", "next", "right", "right", "next")
    player.pick("Area", "The whole view", "Start", "We will")
    for asked in ("Star, show only your black", "Moon, show only your white", "Scatter ten pink, none touching"):
        player.settle()
        assert (player.view.instruction, player.view.note) == (asked, "I see 10.")
        player.press("next")
    assert player.app.look.diameter == pytest.approx(30, abs=1.5)
    player.fix("Choose another game")
    player.pick("Meteor", "Area", "A circle")
    player.press("left", "next", "next", "next")
    again = switch_on(camera=True)
    again.pick("Meteor", "Start", "We will")
    assert (again.view.instruction, again.app.look.area.x) == ("Everyone, get 5 ready", 0.48)


def test_set_up_points_out_alike_colours_and_neutrals_that_touch(player):
    def shaded(groups, shade):
        reading = reading_of(groups)
        return replace(reading, marbles=tuple(replace(marble, shade=shade) for marble in reading.marbles))

    player.sees(CameraHealth(""))
    player.pick("Meteor", "Start", "We will")
    come_to_rest(player, shaded("r r", (30, 30, 200)))
    player.press("next")
    come_to_rest(player, shaded("b b", (35, 40, 190)))
    assert "too like the red ones" in player.view.note
    player.press("next")
    come_to_rest(player, shaded("pp p", (160, 50, 120)))
    assert player.view.note == "I see 3. There should be ten. Move the marked ones apart."
    assert not memory.knows(player.app.table, ["purple"])
