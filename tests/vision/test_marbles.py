import math

import cv2
import numpy as np
import pytest

from bench.wide_view import is_read_right
from device.virtual.drawing import MARBLE_PX, PAINTS, Ball, cloth, photograph
from vision.marbles.reader import read_marbles
from vision.marbles.shades import are_alike
from vision.marbles.touching import contacts

CLOTH = cloth()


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


SHOWER = [
    *line("red red red blue", 100.6),
    *line("red blue red", 200, apart=1.3),
    *line("blue blue", 300),
    *ring("red orange " * 3, 600, 400),
]
CHAINS = ["blue red red red", "orange orange orange red red red"]


@pytest.mark.parametrize("diameter", [MARBLE_PX, None, 3 * MARBLE_PX])
def test_lines_and_rings_are_chains_and_near_misses_are_not_whatever_size_is_claimed(diameter):
    reading = read_marbles(photograph(CLOTH, SHOWER), colours=["red", "blue", "orange"], diameter=diameter)
    assert (chains(reading), len(reading.marbles), reading.sure) == (CHAINS, len(SHOWER), True)


def test_centres_are_found_to_a_fraction_of_a_pixel():
    reading = read_marbles(photograph(CLOTH, SHOWER), diameter=MARBLE_PX)
    assert np.median([min(math.dist(m.place, (ball.x, ball.y)) for m in reading.marbles) for ball in SHOWER]) < 0.5


def test_all_ten_colours_are_named_unprompted():
    reading = read_marbles(photograph(CLOTH, line(" ".join(PAINTS), 300, apart=2)))
    assert [marble.colour for marble in sorted(reading.marbles, key=lambda marble: marble.x)] == list(PAINTS)


def test_red_stays_apart_from_orange_under_a_warm_lamp():
    warm = cv2.transform(photograph(CLOTH, SHOWER), np.diag([0.6, 0.82, 1.1]))
    assert chains(read_marbles(warm, colours=["red", "blue", "orange", "yellow"], diameter=MARBLE_PX)) == CHAINS


def test_learnt_shades_outweigh_names():
    picture = photograph(CLOTH, line("orange orange orange", 100))
    shade = read_marbles(picture, diameter=MARBLE_PX).marbles[0].shade
    taught = {"red": shade, "orange": (30, 190, 230)}
    assert chains(read_marbles(picture, colours=["red", "orange"], diameter=MARBLE_PX, shades=taught)) == [
        "red red red"
    ]


def test_alike_shades_are_told_from_different_ones():
    assert are_alike((40, 35, 205), (35, 45, 170))
    assert not are_alike(PAINTS["red"], PAINTS["orange"])


def test_marbles_outside_the_playing_area_are_not_read():
    assert (
        chains(read_marbles(photograph(CLOTH, SHOWER), colours=["red", "blue", "orange"], area=(600, 400, 200)))
        == CHAINS[1:]
    )


def test_what_is_in_the_empty_picture_too_is_no_marble():
    printed = photograph(CLOTH, line("red red red", 500))
    reading = read_marbles(
        photograph(printed, SHOWER), colours=["red", "blue", "orange"], diameter=MARBLE_PX, empty=printed
    )
    assert chains(reading) == CHAINS


def test_a_gap_is_a_close_call_when_two_measures_of_it_disagree():
    circles = np.array([(0, 0, 15), (30, 0, 15), (65, 0, 15)], np.float32)
    assert contacts(circles, np.zeros((3, 2)), circles) == [(0, 1, True, False)]
    assert contacts(circles, np.zeros((3, 2)), circles * 0.95) == [(0, 1, True, False), (1, 2, False, True)]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (40, 40)])
@pytest.mark.parametrize("diameter", [None, 30, 9000])
def test_a_tiny_picture_holds_no_marbles(shape, diameter):
    assert read_marbles(np.full((*shape, 3), 128, np.uint8), diameter=diameter).marbles == ()


def test_the_edge_of_the_full_circle_is_read_through_a_wide_lens():
    assert is_read_right(seed=0)
