import cv2
import numpy as np
import pytest

from device.virtual.drawing import DIE_PX, WIDTH, Ball, Cube, Dial, cloth, photograph
from vision.dice.faces import Face
from vision.dice.pips import count_pips
from vision.dice.reader import find_pieces, read_dice
from vision.dice.reading import DiceReading, Doubt, Piece
from vision.pictures import Box

CLOTH = cloth()


def table(*things):
    return photograph(CLOTH, things)


@pytest.mark.parametrize("scale", [0.55, 1, 4])
def test_every_face_is_read_and_placed_at_any_size(scale):
    cubes = [Cube(130 * value, 100 + 80 * value, 17 * value, value) for value in range(1, 7)]
    reading = read_dice(cv2.resize(table(*cubes), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    assert ([die.value for die in reading.dice], reading.sure) == ([1, 2, 3, 4, 5, 6], True)
    assert np.allclose([(die.x / scale, die.y / scale) for die in reading.dice], [(c.x, c.y) for c in cubes], atol=4)


def test_a_die_may_fill_the_picture():
    assert read_dice(cv2.resize(table(Cube(480, 360, 5, 4))[324:396, 444:516], (700, 700))).values == [4]


def test_touching_dice_are_read_apart():
    assert read_dice(table(Cube(400, 300, 0, 6), Cube(400 + DIE_PX, 308, 0, 5))).values == [5, 6]


@pytest.mark.parametrize("colour", ["red", "yellow", "green", "blue", "orange", "purple"])
def test_a_colour_die_is_named_and_is_no_number_die(colour):
    picture = table(Cube(300, 300, 20, 2), Cube(600, 400, 50, colour))
    reading = read_dice(picture, with_colour=True, empty=CLOTH)
    assert (reading.values, reading.colour, reading.sure) == ([2], colour, True)
    assert read_dice(picture).colour is None


@pytest.mark.parametrize("heading", [10, 80, 135, 200, 262, 350])
def test_a_spinner_is_read_by_its_arrow(heading):
    reading = read_dice(table(dial := Dial(600, 400, heading)), with_colour=True)
    assert (reading.values, reading.colour, reading.sure) == ([], dial.colour, True)


@pytest.mark.parametrize("heading", [0, 91, 179])
def test_an_arrow_on_a_line_is_not_sure(heading):
    assert read_dice(table(Dial(600, 400, heading)), with_colour=True).doubt is Doubt.ON_LINE


def test_marbles_and_colour_cards_are_not_dice_or_spinners():
    picture = table(Ball(100, 100, "red"), Ball(200, 100, "white"))
    for (x, y), paint in {
        (0, 0): (40, 35, 205),
        (1, 0): (40, 215, 240),
        (0, 1): (70, 160, 35),
        (1, 1): (200, 90, 35),
    }.items():
        cv2.rectangle(picture, (300 + 130 * x, 200 + 180 * y), (420 + 130 * x, 370 + 180 * y), paint, -1)
    reading = read_dice(picture, with_colour=True)
    assert (reading.values, reading.colour) == ([], None)


def test_a_die_cut_by_the_edge_says_so():
    assert read_dice(table(Cube(WIDTH - 17, 300, 0, 5))).doubt is Doubt.CUT


def test_a_dark_view_says_so():
    assert read_dice(table(Cube(300, 300, 0, 5)) // 14).doubt is Doubt.DARK


def test_only_an_overhead_camera_calls_a_leaning_die_cocked():
    leaning = cv2.resize(table(Cube(480, 360, 0, 4)), None, fx=1, fy=0.76)
    assert [piece.doubt for piece in find_pieces(leaning, Box.of(leaning), False, overhead=True)] == [Doubt.COCKED]
    assert read_dice(leaning).sure


@pytest.mark.parametrize("value", range(1, 7))
def test_the_second_opinion_counts_for_itself(value):
    told_wrongly = Face(300, 300, DIE_PX, kind=value % 6 + 1, odds=9, certainty=1, angle=0.5, stretch=(0, 0))
    assert count_pips(table(Cube(300, 300, np.degrees(0.5), value)), told_wrongly) == value


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (15, 15)])
def test_pictures_too_small_for_a_die_hold_none(shape):
    picture = np.full((*shape, 3), 128, np.uint8)
    assert read_dice(picture, with_colour=True, empty=picture // 2).dice == ()
    assert read_dice(picture, with_colour=True).dice == ()


@pytest.mark.parametrize(
    ("size", "odds", "values"), [(20, 4, [5]), (20, 12, [2, 5]), (50, 4, [2, 5]), (50, 1, [5]), (70, 1, [2, 5])]
)
def test_a_speck_beside_a_plain_die_is_no_die_unless_it_is_the_likelier(size, odds, values):
    other = Piece(400, 100, size, 0, value=2, odds=odds, doubt=Doubt.UNCLEAR if odds == 1 else None)
    pieces = [Piece(100, 100, 100, 0, value=5, odds=9), other]
    assert DiceReading.of(pieces).values == values
