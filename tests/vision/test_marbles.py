import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.virtual.drawing import MARBLE_PX, PAINTS, Ball, cloth, photograph
from tests.support.wide_view import is_read_right
from vision.frames import Frame
from vision.marbles.clues import Known
from vision.marbles.looks import look_at
from vision.marbles.reader import read_marbles, reading_of
from vision.marbles.shades import are_alike
from vision.tracking.table import TableTracker
from vision.watching.showers import KEPT_PIXELS, Floor, snapshot_of

CLOTH = cloth()
LISTED = ["red", "blue", "orange"]


def line(colours, y, apart=1.0):
    return [Ball(200.3 + index * apart * MARBLE_PX, y, colour) for index, colour in enumerate(colours.split())]


def ring(colours, x, y):
    count = len(colours.split())
    radius = MARBLE_PX / 2 / math.sin(math.pi / count)
    return [
        Ball(x + radius * math.cos(math.tau * i / count), y + radius * math.sin(math.tau * i / count), c)
        for i, c in enumerate(colours.split())
    ]


def chains(reading):
    return sorted(" ".join(sorted(reading.colours_in(chain))) for chain in reading.chains)


def read(balls, colours=LISTED, ground=CLOTH):
    return read_marbles(photograph(ground, balls), colours=colours, diameter=MARBLE_PX)


SHOWER = [
    *line("red red red blue", 100.6),
    *line("red blue red", 200, apart=1.3),
    *line("blue blue", 300),
    *ring("red orange " * 3, 600, 400),
]
CHAINS = ["blue red red red", "orange orange orange red red red"]


@pytest.fixture
def with_an_in_between(monkeypatch):
    """A look at three red, three orange, and last a marble whose paint is half way between."""
    monkeypatch.setitem(PAINTS, "between", (30, 75, 222))
    balls = [*line("red red red", 100), *line("orange orange orange", 200), *line("between", 300)]
    return look_at(photograph(CLOTH, balls), MARBLE_PX)


def lowest(reading):
    return max(reading.things.values(), key=lambda marble: marble.y)


@pytest.mark.parametrize("diameter", [MARBLE_PX, None, 3 * MARBLE_PX])
def test_lines_and_rings_are_chains_and_near_misses_are_not_whatever_size_is_claimed(diameter):
    reading = read_marbles(photograph(CLOTH, SHOWER), colours=LISTED, diameter=diameter)
    assert (chains(reading), len(reading.marbles), reading.sure) == (CHAINS, len(SHOWER), True)


def test_centres_are_found_to_a_fraction_of_a_pixel():
    reading = read(SHOWER)
    assert np.median([min(math.dist(m.place, (ball.x, ball.y)) for m in reading.marbles) for ball in SHOWER]) < 0.5


def test_all_ten_colours_are_named_unprompted():
    reading = read_marbles(photograph(CLOTH, line(" ".join(PAINTS), 300, apart=2)))
    assert [marble.colour for marble in sorted(reading.marbles, key=lambda marble: marble.x)] == list(PAINTS)


@pytest.mark.parametrize(
    "gains", [(0.6, 0.9, 1.15), (0.4, 0.75, 1.2), (1.25, 1, 0.8), (0.3, 0.3, 0.3), (1.4, 1.4, 1.4)]
)
def test_neighbouring_colours_are_named_whatever_the_light(gains):
    names = ["red", "orange", "yellow", "pink", "white", "brown"]
    balls = [ball for row, name in enumerate(names) for ball in line(f"{name} " * 3, 100 + 60 * row)]
    relit = cv2.transform(photograph(CLOTH, balls), np.diag(gains))
    assert chains(read_marbles(relit, colours=names, diameter=MARBLE_PX)) == sorted(f"{n} {n} {n}" for n in names)


@pytest.mark.parametrize("rows", [slice(None), slice(150, 250)])
def test_a_cameras_purple_cast_is_allowed_for_all_over_or_in_a_band(rows):
    names = ["green", "purple", "white"]
    balls = [ball for y in (100, 200, 300) for ball in line("green purple white", y, apart=3)]
    picture = photograph(np.full_like(CLOTH, 130), balls)
    picture[rows] = cv2.transform(picture[rows], np.diag([1, 0.62, 1]))
    assert read_marbles(picture, colours=names, diameter=MARBLE_PX).counts == dict.fromkeys(names, 3)


def test_a_purple_cloth_is_no_cast():
    reading = read(SHOWER, ground=np.full_like(CLOTH, (170, 110, 190)))
    assert (chains(reading), reading.sure) == (CHAINS, True)


def test_two_listed_colours_that_come_out_as_one_are_a_doubt():
    reds = line("red " * 6, 100)
    assert (read(reds, ["red"]).sure, read(reds, ["red", "orange"]).sure) == (True, False)


def test_a_marble_of_no_listed_colour_is_a_doubt():
    reading = read([*SHOWER, Ball(300, 600, "green")])
    assert not reading.sure
    assert reading.doubts[0][1].places == {lowest(reading).place}


def test_a_two_tone_marble_is_named_by_its_coloured_half():
    balls = line("red blue orange red blue orange", 100, apart=2)
    picture, white = photograph(CLOTH, balls), photograph(CLOTH, [replace(ball, colour="white") for ball in balls])
    picture[:100, :340] = white[:100, :340]
    reading = read_marbles(picture, colours=LISTED, diameter=MARBLE_PX)
    assert [marble.colour for marble in sorted(reading.marbles, key=lambda marble: marble.x)] == LISTED * 2


def test_learnt_shades_outweigh_names():
    picture = photograph(CLOTH, line("orange orange orange", 100) + line("yellow yellow yellow", 200))
    seen = {marble.colour: marble.shade for marble in read_marbles(picture, diameter=MARBLE_PX).marbles}
    taught = {"red": seen["orange"], "orange": seen["yellow"]}
    reading = read_marbles(picture, colours=["red", "orange"], diameter=MARBLE_PX, shades=taught)
    assert (reading.colours_in(reading.chains[0]), reading.sure) == (("red",) * 3, True)


@pytest.mark.parametrize("colour", ["red", "orange"])
def test_the_count_settles_a_colour_in_doubt(with_an_in_between, colour):
    assert not reading_of(with_an_in_between, Known(["red", "orange"])).sure
    due = Counter(["red", "orange"] * 3 + [colour])
    assert reading_of(with_an_in_between, Known(["red", "orange"], due=due)).counts == due


@pytest.mark.parametrize("colour", ["red", "orange"])
def test_a_marble_that_has_not_moved_since_last_round_keeps_its_colour(with_an_in_between, colour):
    lay = replace(lowest(reading_of(with_an_in_between, Known(["red", "orange"]))), colour=colour)
    assert lowest(reading_of(with_an_in_between, Known(["red", "orange"], lying=[lay]))).colour == colour


def test_a_count_that_cannot_be_right_is_never_sure():
    look, due = look_at(photograph(CLOTH, SHOWER), MARBLE_PX), Counter(ball.colour for ball in SHOWER)
    assert reading_of(look, Known(LISTED, due=due)).sure
    reading = reading_of(look, Known(LISTED, due=due - Counter(["blue"])))
    assert (reading.too_many, reading.sure) == (Counter(["blue"]), False)


def test_what_the_players_called_no_marble_is_left_out_next_time():
    look = look_at(photograph(CLOTH, [*SHOWER, Ball(300, 600, "red")]), MARBLE_PX)
    mark = lowest(reading_of(look, Known(LISTED)))
    assert len(reading_of(look, Known(LISTED, marks=[mark])).marbles) == len(SHOWER)


@pytest.mark.parametrize("colour", [(25, 25, 25), (235, 235, 235)])
def test_a_round_mark_on_the_floor_makes_no_sure_chain(colour):
    ground = cv2.circle(CLOTH.copy(), (260, 300), MARBLE_PX // 2, colour, -1, cv2.LINE_AA)
    reading = read(SHOWER, ground=ground)
    assert chains(reading) == CHAINS or not reading.sure


def test_a_gap_is_measured_finely_and_is_a_doubt_only_in_between():
    def across(gap):
        reading = read([*SHOWER, *line("red red", 600), Ball(200.3 + (2 + gap) * MARBLE_PX, 600, "blue")])
        return "blue red red" in chains(reading), reading.sure

    assert [across(0), across(0.12)] == [(True, True), (False, True)]
    assert not all(across(gap)[1] for gap in (0.04, 0.05, 0.06, 0.07))


def test_alike_shades_are_told_from_different_ones():
    assert are_alike((40, 35, 205), (35, 40, 180))
    assert not any(are_alike(PAINTS[a], PAINTS[b]) for a in PAINTS for b in PAINTS if a != b)


def test_marbles_outside_the_playing_area_are_not_read():
    assert chains(read_marbles(photograph(CLOTH, SHOWER), colours=LISTED, area=(600, 400, 200))) == CHAINS[1:]


def test_what_is_in_the_empty_picture_too_is_no_marble():
    printed = photograph(CLOTH, line("red red red", 500))
    reading = read_marbles(photograph(printed, SHOWER), colours=LISTED, diameter=MARBLE_PX, empty=printed)
    assert chains(reading) == CHAINS


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (40, 40)])
@pytest.mark.parametrize("diameter", [None, 30, 9000])
def test_a_tiny_picture_holds_no_marbles(shape, diameter):
    assert read_marbles(np.full((*shape, 3), 128, np.uint8), diameter=diameter).marbles == ()


def test_the_edge_of_the_full_circle_is_read_through_a_wide_lens():
    assert is_read_right(seed=0)


def rests_in(scene_at, seconds):
    frames = (Frame(step / 10, scene_at(step / 10)) for step in range(round(10 * seconds)))
    first = next(frames)
    tracker, floor, rests = TableTracker(first), Floor(first, None), []
    for update in filter(None, map(tracker.see, frames)):
        if rest := floor.see(update, 1, MARBLE_PX, Known(LISTED)):
            rests.append((update.time, rest))
    return rests


def test_a_shower_is_read_once_and_soon_after_the_last_marble_rests():
    lying = photograph(CLOTH, SHOWER)
    ((at, rest),) = rests_in(lambda time: photograph(lying, [Ball(100 + 200 * min(time, 2), 600, "red")]), 3.5)
    assert (chains(rest.reading), rest.rolled, rest.handled) == (CHAINS, True, False)
    assert at == pytest.approx(2.6, abs=0.2)


def test_marbles_are_seen_to_rest_beside_a_knee_that_never_does():
    lying = photograph(CLOTH, SHOWER)
    rests = rests_in(lambda time: cv2.circle(lying.copy(), (900, round(200 + 150 * time)), 70, (90, 40, 30), -1), 3)
    assert [(chains(rest.reading), rest.handled) for _, rest in rests] == [(CHAINS, False)]


def test_only_the_marbles_part_of_a_large_picture_is_kept():
    large = np.full((2592, 4608, 3), 128, np.uint8)
    large[1000:1720, 2000:2960] = photograph(CLOTH, SHOWER)
    look = look_at(large, MARBLE_PX, area=(2400, 1300, 500))
    snapshot, marble = snapshot_of(large, look), reading_of(look, Known(LISTED)).marbles[0]
    x, y, _ = snapshot.circle_of(marble)
    assert snapshot.picture.size <= 3 * KEPT_PIXELS
    assert snapshot.picture[round(y), round(x)] == pytest.approx(large[round(marble.y), round(marble.x)], abs=12)
