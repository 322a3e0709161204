from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from device.virtual.drawing import DIE_PX, WIDTH, Ball, Cube, Dial, cloth, photograph
from vision.dice import pips
from vision.dice.reader import die_at, read_dice
from vision.evidence import Doubt
from vision.pictures import patch

CLOTH = cloth()
FONT = Path(__file__).parents[1] / "samples/fonts/AtkinsonHyperlegibleNext-Bold.ttf"  # which no network has seen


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


@pytest.mark.parametrize("paper", [(235, 235, 235), (90, 70, 200), (40, 40, 40)])
@pytest.mark.parametrize("side", [200, 330, 480])
@pytest.mark.parametrize("faces", [[4], [1], [2, 5]])
def test_a_square_tray_with_dice_on_it_is_no_giant_die(paper, side, faces):
    tray = cv2.rectangle(
        CLOTH.copy(), (480 - side // 2, 360 - side // 2), (480 + side // 2, 360 + side // 2), paper, -1
    )
    offsets = [0] if len(faces) == 1 else [-side // 4, side // 4]
    cubes = [Cube(480 + offset, 360 + offset, 20, face) for offset, face in zip(offsets, faces, strict=True)]
    assert read_dice(photograph(tray, cubes)).values == faces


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


@pytest.mark.parametrize("gains", [(0.55, 0.85, 1), (1, 0.9, 0.6)])
@pytest.mark.parametrize("paleness", [0, 0.55])
def test_a_spinner_is_read_under_a_coloured_lamp_and_in_pale_paints(gains, paleness):
    pale = cv2.convertScaleAbs(table(dial := Dial(600, 400, 50)), alpha=1 - paleness, beta=250 * paleness)
    assert read_dice(cv2.transform(pale, np.diag(gains)), with_colour=True).colour == dial.colour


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


def test_a_photograph_may_be_taken_from_the_side():
    leaning = cv2.resize(table(Cube(480, 360, 0, 4)), None, fx=1, fy=0.68)
    assert read_dice(leaning).sure


@pytest.mark.parametrize("value", range(1, 7))
def test_the_second_opinion_counts_for_itself(value):
    upright = patch(table(Cube(300, 300, 0, value)), 300, 300, pips.WIDTHS * DIE_PX, pips.PIXELS)
    assert pips.count_pips(upright) == value


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (15, 15)])
def test_pictures_too_small_for_a_die_hold_none(shape):
    picture = np.full((*shape, 3), 128, np.uint8)
    assert read_dice(picture, with_colour=True, empty=picture // 2).dice == ()
    assert read_dice(picture, with_colour=True).dice == ()


def numeral_die(value, degrees):
    face = Image.new("RGB", (112, 112), (170, 60, 20))
    ImageDraw.Draw(face).text((56, 56), str(value), "white", ImageFont.truetype(str(FONT), 88), "mm")
    mask = Image.new("L", face.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 111, 111), 14, 255)
    picture = Image.fromarray(CLOTH)
    face, mask = (layer.rotate(degrees, Image.Resampling.BILINEAR, expand=True) for layer in (face, mask))
    picture.paste((70, 72, 68), (430, 320), mask)
    for depth in range(16):  # its sides
        picture.paste((110, 38, 12), (400 + depth, 300 + depth // 2), mask)
    picture.paste(face, (400, 300), mask)
    return np.array(picture)


@pytest.mark.parametrize("degrees", [15, 170, 250])
def test_numerals_are_read_any_way_up(degrees):
    assert [read_dice(numeral_die(value, degrees)).values for value in range(2, 7)] == [[2], [3], [4], [5], [6]]


def flat_die(body, ink, marks):
    picture = np.full((480, 640, 3), 200, np.uint8)
    cv2.rectangle(picture, (284, 206), (384, 306), (150, 150, 150), -1)
    cv2.rectangle(picture, (270, 190), (370, 290), body, -1)
    marks(picture, ink)
    return cv2.GaussianBlur(picture, (0, 0), 1)


def five_pips(picture, ink):
    for across, down in [(0, 0), (-27, -27), (27, 27), (-27, 27), (27, -27)]:
        cv2.circle(picture, (320 + across, 240 + down), 10, ink, -1, cv2.LINE_AA)


def a_star(picture, ink):
    turns = np.arange(5) * 4 * np.pi / 5
    cv2.polylines(picture, [np.int32(np.c_[320 + 36 * np.sin(turns), 240 - 36 * np.cos(turns)])], True, ink, 7)


@pytest.mark.parametrize(
    ("body", "ink"), [((130, 30, 120), (30, 130, 100)), ((40, 90, 40), (25, 30, 25)), ((40, 40, 220), (200, 80, 70))]
)
def test_pips_are_read_in_any_colours_even_as_dark_as_the_body(body, ink):
    assert read_dice(flat_die(body, ink, five_pips)).values == [5]


@pytest.mark.parametrize("marks", [a_star, lambda picture, ink: None])
def test_a_logo_or_a_blank_face_is_never_a_sure_number_nor_a_sure_nothing(marks):
    picture = flat_die((170, 90, 20), (250, 250, 250), marks)
    assert not read_dice(picture).sure
    thrown = die_at(picture, 320, 240, 100, with_colour=False).evidence
    assert thrown.chances[thrown.guesses[0]] / thrown.presence < 0.9


def test_a_burnt_out_face_is_never_sure():
    picture = flat_die((255, 255, 255), (170, 170, 170), five_pips)
    assert [piece.flaw for piece in read_dice(picture).dice] == [Doubt.UNCLEAR]
    assert read_dice(flat_die((255, 255, 255), (20, 20, 20), five_pips)).sure


@pytest.mark.parametrize("degrees", [15, 170, 250])
def test_a_numeral_one_which_is_much_like_a_letter_tile_is_read_or_doubted(degrees):
    reading = read_dice(numeral_die(1, degrees))
    assert reading.values == [1] or not reading.sure


def test_no_dice_is_sure_only_when_nothing_unexplained_lies_there():
    assert read_dice(CLOTH, empty=CLOTH).sure
    smudge = cv2.GaussianBlur(table(Cube(300, 300, 20, 5)), (0, 0), 14)
    assert read_dice(smudge, empty=CLOTH).doubt is Doubt.BLURRED
    assert read_dice(table(Ball(300, 300, "red")), empty=CLOTH).sure


def test_confidence_falls_as_a_die_blurs_and_no_blur_makes_it_surely_wrong():
    picture = table(Cube(300, 300, 20, 6))
    readings = [read_dice(cv2.GaussianBlur(picture, (0, 0), sigma), empty=CLOTH) for sigma in (0.5, 3, 5, 7, 9, 12)]
    assert readings[0].confidence > 0.98 > 0.7 > readings[-1].confidence
    assert all(reading.values == [6] for reading in readings if reading.sure)


def test_with_two_colour_dice_the_doubt_is_about_the_colour():
    picture = table(Cube(300, 300, 20, 4), Cube(500, 400, 50, "red"), Cube(700, 200, 5, "blue"))
    reading = read_dice(picture, with_colour=True)
    assert [reading.doubt_about(piece) for piece in reading.pieces] == [None, Doubt.UNCLEAR]


def test_a_large_red_die_on_a_bright_grille_is_found():
    picture = np.where((np.indices((600, 800)) % 44 < 14).any(0)[..., None], np.uint8([190, 250, 255]), np.uint8(10))
    cv2.rectangle(picture, (280, 180), (520, 420), (10, 5, 190), -1)
    for step in (-1, 0, 1):
        cv2.circle(picture, (400 + 62 * step, 300 + 62 * step), 26, (255, 255, 255), -1)
    assert read_dice(picture).values == [3]
