import cv2
import numpy as np
import pytest

from device.virtual.drawing import HEIGHT, WIDTH, Cube, Dial, Hand, cloth, photograph
from vision import aiming
from vision.dice.reader import read_dice
from vision.watching.motion import Frame
from vision.watching.throws import Activity, ThrowWatcher, Wanted

CLOTH = cloth()
DIE = Cube(400, 300, 20, 4)
NOISE = [np.random.default_rng(n).normal(0, 3, CLOTH.shape).astype(np.int16) for n in range(3)]


class Film:
    """Shows scenes to a watcher at 15 frames a second, through a noisy camera."""

    def __init__(self, *lying, wanted=Wanted.NUMBER):
        self.frames, self.wanted, self.seen, self.light = 0, wanted, [], 1.0
        self.watcher = ThrowWatcher(Frame(0, photograph(CLOTH, lying)), Wanted.COLOUR in wanted)

    def show(self, *things, seconds=0.7, touch_up=lambda picture: picture):
        picture = touch_up(cv2.convertScaleAbs(photograph(CLOTH, things), alpha=self.light))
        for _ in range(max(round(seconds * 15), 1)):
            self.frames += 1
            noisy = cv2.add(picture, NOISE[self.frames % 3], dtype=cv2.CV_8U)
            if throw := self.watcher.see(Frame(self.frames / 15, noisy), self.wanted):
                self.seen.append(throw)
        return self

    def roll(self, cube, *lying):
        for left in (300, 150, 60, 15):
            self.show(*lying, Cube(cube.x, cube.y + left, cube.angle + left, cube.face), seconds=0)
        return self.show(*lying, cube)

    def reach(self, *lying, rest=0.2, leaving=None):
        for away in (500, 200):
            self.show(*lying, Hand(DIE.x, DIE.y + away), seconds=0)
        self.show(*lying, Hand(DIE.x, DIE.y), seconds=rest)
        lying = lying if leaving is None else leaving
        for away in (200, 500):
            self.show(*lying, Hand(DIE.x, DIE.y + away), seconds=0)
        return self.show(*lying)

    @property
    def throws(self):
        return [(*throw.reading.values, *filter(None, [throw.reading.colour])) for throw in self.seen]


def test_the_same_number_in_the_very_same_place_is_two_throws():
    assert Film().roll(DIE).reach(DIE, leaving=()).roll(DIE).throws == [(4,), (4,)]


def test_a_die_lying_there_at_the_start_is_no_throw_but_can_be_thrown():
    film = Film(DIE).show(DIE).reach(DIE)
    assert film.throws == []
    assert film.reach(DIE, leaving=()).roll(DIE).throws == [(4,)]


@pytest.mark.parametrize("rest", [0.1, 2, 11])
def test_a_hand_over_the_die_is_no_throw_however_long_it_rests(rest):
    assert Film().roll(DIE).reach(DIE, rest=rest).throws == [(4,)]


def test_a_cup_over_the_die_is_no_throw_but_a_die_thrown_under_it_is():
    def cup(picture):
        return cv2.circle(picture, (400, 300), 110, (40, 60, 110), -1)

    film = Film().roll(DIE).show(DIE, touch_up=cup, seconds=3).show(DIE)
    assert film.throws == [(4,)]
    assert film.show(DIE, touch_up=cup).show(Cube(380, 310, 55, 4)).throws == [(4,), (4,)]


def test_shadows_lamps_and_bumps_are_no_throws():
    film = Film().roll(DIE)
    film.show(DIE, touch_up=lambda picture: (picture * np.linspace(0.45, 1, WIDTH)[:, None]).astype(np.uint8))
    for film.light in (1.3, 0.6, 1):
        film.show(DIE)
    bumped = Cube(DIE.x + 25, DIE.y - 10, DIE.angle + 4, 4)
    film.show(bumped).show(bumped, touch_up=lambda picture: np.roll(picture, 30, axis=1))
    assert film.throws == [(4,)]


def test_the_empty_table_keeps_up_with_the_dusk():
    film = Film().roll(DIE)
    for film.light in np.linspace(1, 0.4, 12):
        film.show(DIE, seconds=0.4)
    assert film.reach(DIE, leaving=()).roll(DIE).throws == [(4,), (4,)]


def test_two_dice_thrown_one_after_the_other_are_one_throw():
    colour = Cube(700, 400, 10, "green")
    film = Film(wanted=Wanted.BOTH).roll(DIE)
    assert (film.throws, film.watcher.thrown) == ([], Wanted.NUMBER)
    assert film.roll(colour, DIE).throws == [(4, "green")]


def test_the_last_colour_does_not_join_the_next_number():
    colour = Cube(800, 200, 10, "green")
    film = Film(wanted=Wanted.BOTH).roll(DIE).roll(colour, DIE).reach(DIE, colour, leaving=[colour])
    assert film.roll(Cube(300, 200, 5, 2), colour).throws == [(4, "green")]


@pytest.mark.parametrize("stops_at", [30, 60])
def test_a_spinner_may_stop_on_the_same_colour_or_the_very_same_spot(stops_at):
    dial = Dial(760, 300, 30)
    film = Film(dial, wanted=Wanted.BOTH).roll(DIE, dial)
    assert film.throws == []
    for left in range(900, 0, -75):
        film.show(DIE, Dial(760, 300, stops_at - left), seconds=0)
    assert film.show(DIE, Dial(760, 300, stops_at)).throws == [(4, "yellow")]


def test_a_die_spinning_on_the_spot_is_waited_for():
    film = Film()
    for turn in range(40):
        film.show(Cube(400, 300, 13 * turn, 3), seconds=0)
    assert film.throws == []
    assert film.show(DIE).throws == [(4,)]


def test_a_fidgeting_hand_at_the_edge_is_not_waited_for():
    film = Film()
    for frame in range(8):
        film.show(DIE, Hand(850 + 15 * (frame % 2), HEIGHT - 20), seconds=0)
    assert film.throws == [(4,)]


def test_a_die_held_in_the_hand_is_not_yet_thrown():
    film = Film().show(Hand(400, 300), DIE, seconds=2)
    assert (film.throws, film.watcher.activity) == ([], Activity.HAND)


def test_a_second_die_is_reported_with_the_first():
    assert Film().roll(DIE).roll(Cube(700, 300, 0, 1), DIE).throws == [(4,), (1, 4)]


def test_darkness_is_reported():
    film = Film()
    film.light = 0.05
    assert film.show(seconds=1.5).watcher.activity is Activity.DARK


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda picture: picture, None),
        (lambda picture: picture // 3, aiming.Advice.TOO_DARK),
        (lambda picture: cv2.circle(picture, (700, 400), 150, (255, 255, 255), -1), aiming.Advice.GLARE),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), aiming.Advice.BLURRED),
        (
            lambda picture: cv2.resize(picture, None, fx=0.42, fy=0.42, interpolation=cv2.INTER_AREA),
            aiming.Advice.TOO_FAR,
        ),
    ],
)
def test_advice_on_aiming(spoil, advice):
    picture = spoil(photograph(CLOTH, [DIE]))
    assert aiming.advice_on(picture, read_dice(picture).dice) is advice


def test_a_moved_camera_is_told_from_new_light_and_new_pieces():
    tray = cv2.rectangle(CLOTH.copy(), (120, 90), (840, 630), (40, 70, 120), 24)
    aimed = aiming.landmarks(tray)
    assert not aiming.has_moved(aimed, aiming.landmarks(photograph(tray, [DIE]) // 2))
    assert aiming.has_moved(aimed, aiming.landmarks(np.roll(tray, (45, 60), (0, 1))))
