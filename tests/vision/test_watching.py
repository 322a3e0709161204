from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.sight.messages import Doing, LookForThrow
from device.sight.watchers import TableWatcher
from device.virtual.drawing import HEIGHT, WIDTH, Cube, Dial, Hand, cloth, photograph
from vision import aiming
from vision.dice.reader import read_dice
from vision.evidence import Doubt
from vision.frames import Frame
from vision.landmarks import has_moved, landmarks
from vision.sightings import Activity, DieRolledOut, SeenThrow, Wanted

CLOTH = cloth()
DIE = Cube(400, 300, 20, 4)
NOISE = [np.random.default_rng(n).normal(0, 3, CLOTH.shape).astype(np.int16) for n in range(3)]


class Film:
    """Shows scenes to a watcher at 15 frames a second, through a noisy camera."""

    def __init__(self, *lying, wanted=Wanted.NUMBER, table=CLOTH, camera=lambda picture, time: picture):
        self.frames, self.light, self.table, self.camera = 0, 1.0, table, camera
        self.sightings, self.look = [], LookForThrow(wanted, Wanted.COLOUR in wanted)
        self.watcher = TableWatcher()
        self.see(Frame(0, camera(photograph(table, lying), 0)))

    def see(self, frame):
        for sighting in self.watcher.see(frame, self.look):
            self.sightings.append(sighting)
            if isinstance(sighting, SeenThrow) and sighting.reading.sure:
                self.accept(sighting)

    def accept(self, throw):
        self.look = replace(self.look, known=self.look.known.learning(throw.reading.pieces, throw.was_placed))

    def show(self, *things, seconds=0.7, touch_up=lambda picture: picture):
        picture = touch_up(cv2.convertScaleAbs(photograph(self.table, things), alpha=self.light))
        for _ in range(max(round(seconds * 15), 1)):
            self.frames += 1
            noisy = cv2.add(picture, NOISE[self.frames % 3], dtype=cv2.CV_8U)
            if (filmed := self.camera(noisy, time := self.frames / 15)) is not None:
                self.see(Frame(time, filmed))
        return self

    @property
    def seen(self):
        return [sighting for sighting in self.sightings if isinstance(sighting, SeenThrow)]

    @property
    def doing(self):
        return [sighting for sighting in self.sightings if isinstance(sighting, Doing)][-1]

    def roll(self, cube, *lying, seconds=0.7):
        for left in (300, 150, 60, 15):
            self.show(*lying, Cube(cube.x, cube.y + left, cube.angle + left, cube.face), seconds=0)
        return self.show(*lying, cube, seconds=seconds)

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


def cup(picture):
    return cv2.circle(photograph(picture, [Hand(400, 430)]), (400, 300), 110, (40, 60, 110), -1)


def test_a_cup_over_the_die_is_no_throw():
    assert Film().roll(DIE).show(DIE, touch_up=cup, seconds=3).show(DIE).throws == [(4,)]


def test_dice_from_under_a_cup_are_asked_about_until_the_table_has_shown_that_it_uses_one():
    film = Film().show()
    for number, face in enumerate((2, 5, 3, 3)):
        film.show(touch_up=cup).show(Cube(380 + 15 * number, 310, 25 * number, face), seconds=1.2)
        if number < 2:
            film.accept(film.seen[-1])
    assert film.throws == [(2,), (5,), (3,), (3,)]
    # The same number may be a die that the cup only pushed.
    assert [throw.reading.doubt for throw in film.seen] == [Doubt.HANDLED, Doubt.HANDLED, None, Doubt.HANDLED]


def test_while_counters_are_counted_only_what_is_thrown_is_a_throw():
    film = Film().roll(DIE).reach(DIE, leaving=())
    film.look = replace(film.look, counters=1)
    film.reach(leaving=[set_down := Cube(420, 280, 10, 2)])
    assert film.roll(Cube(750, 300, 0, 5), set_down).throws == [(4,), (5,)]


def test_a_die_that_a_finger_slides_is_no_throw():
    film = Film().roll(DIE)
    for step in range(12):
        slid = Cube(DIE.x + 25 * step, DIE.y, DIE.angle + 3 * step, DIE.face)
        film.show(slid, Hand(slid.x - 45, slid.y + 170), seconds=0)
    assert film.show(slid, seconds=1.5).throws == [(4,)]


@pytest.mark.parametrize("wait", [0.48, 0.55, 0.6])
def test_a_quick_slide_is_no_throw_whichever_frames_are_passed_over(wait):
    film = Film().roll(Cube(155, 233, 62, 3), seconds=wait)
    for way in np.linspace(0, 1, 9):
        die = Cube(155 + 334 * way, 233 - 122 * way, 62 + 20 * way, 3)
        film.show(die, Hand(die.x - 45, die.y + 170), seconds=0)
    assert film.show(die, seconds=1).throws == [(3,)]


@pytest.mark.parametrize("arms", [(), (Hand(880, 430),)])
def test_the_same_number_rolled_at_once_across_its_old_place_is_a_throw(arms):
    first, second = Cube(194, 310, 68, 3), Cube(212, 241, 54, 3)
    film = Film().roll(first).show(first, *arms, seconds=0.3)
    for away, lying in ((500, [first]), (200, [first]), (0, [first]), (0, [first]), (200, []), (500, [])):
        film.show(*lying, *arms, Hand(first.x, first.y + away), seconds=0)
    assert film.roll(second, *arms, seconds=1.3).throws == [(3,), (3,)]


def test_the_same_number_thrown_while_frames_were_lost_is_asked_about_and_not_taken_for_a_slide():
    film = Film().roll(DIE)
    for away in (500, 200, 0):
        film.show(DIE, Hand(DIE.x, DIE.y + away), seconds=0.2)
    film.frames += 9
    film.show(Cube(DIE.x + 110, DIE.y + 30, 60, DIE.face), seconds=1.5)
    assert [(throw.reading.values, throw.reading.sure) for throw in film.seen] == [([4], True), ([4], False)]


def test_a_die_that_rolls_out_of_view_is_reported_and_does_not_count_when_it_is_put_back():
    film = Film().roll(DIE).reach(DIE, leaving=())
    for step in range(9):
        film.show(Cube(300 + 100 * step, 300, 40 * step, 1 + step % 6), seconds=0)
    film.show(seconds=1.5).reach(leaving=[put_back := Cube(420, 280, 10, 6)])
    assert (film.sightings.count(DieRolledOut()), film.throws) == (1, [(4,)])
    assert film.reach(put_back, leaving=()).roll(DIE).throws == [(4,), (4,)]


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
    assert (film.throws, film.doing.thrown) == ([], Wanted.NUMBER)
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
    assert (film.throws, film.doing.activity) == ([], Activity.HAND)


def test_a_die_that_lies_still_is_no_part_of_a_later_throw():
    assert Film().roll(DIE).roll(Cube(700, 300, 0, 1), DIE).throws == [(4,), (1,)]


def test_two_dice_thrown_together_are_both_reported():
    film = Film()
    for left in (300, 150, 60, 15, 0, 0, 0, 0):  # one has stopped while the other still rolls
        film.show(Cube(400, 300 + left, left, 4), Cube(700, 650 - 25 * film.frames, 30 * film.frames, 2), seconds=0)
    assert film.show(Cube(400, 300, 0, 4), Cube(700, 440, 10, 1)).throws == [(1, 4)]


def test_a_die_of_a_handful_that_lies_against_the_hand_is_asked_about_and_not_left_out():
    film, hand, against_it = Film(spare := Cube(850, 100, 0, 6)), Hand(200, 520), Cube(250, 318, 10, 5)
    for left in (300, 150, 60, 15, 0, 0, 0, 0, 0):
        film.show(spare, against_it, hand, Cube(500, 200 + left, left, 4), Cube(700, 300 + left, left, 2), seconds=0)
    assert [(throw.reading.values, throw.reading.sure) for throw in film.seen] == [([2, 4, 5], False)]


def test_a_spare_die_that_a_hand_pushes_and_turns_is_still_furniture():
    pushed = Cube(DIE.x + 70, DIE.y + 20, DIE.angle + 35, DIE.face)
    film = Film(DIE).reach(DIE, leaving=[pushed])
    assert film.roll(Cube(750, 200, 0, 2), pushed).throws == [(2,)]


def test_a_die_that_is_handed_on_and_set_down_unturned_is_not_surely_a_throw():
    film = Film().roll(DIE).reach(DIE, leaving=()).reach(leaving=[Cube(DIE.x + 30, DIE.y - 40, 50, DIE.face)])
    assert [throw.reading.sure for throw in film.seen] == [True, False]


def test_a_die_that_seemed_to_have_gone_is_no_throw_when_it_shows_again_after_a_knock():
    knocked = Cube(DIE.x + 7, DIE.y - 5, DIE.angle, DIE.face)
    assert Film().roll(DIE).show().reach(leaving=[knocked]).throws == [(4,)]


def test_the_same_number_dropped_almost_in_the_same_place_is_a_throw():
    again = Cube(DIE.x + 7, DIE.y - 5, DIE.angle, DIE.face)
    assert Film().roll(DIE).reach(DIE, leaving=()).show().show(again).throws == [(4,), (4,)]


def test_a_die_that_rests_for_four_tenths_of_a_second_counts():
    assert Film().show().roll(DIE, seconds=0.4).show(Hand(DIE.x, DIE.y), seconds=0.2).show().throws == [(4,)]


def rolling_in(draw):
    film = Film()
    for left in (300, 220, 150, 60, 15, 0):
        film.show(seconds=0 if left else 2, touch_up=lambda picture, y=300 + left: draw(picture, y))
    return film


def test_a_thrown_cube_that_cannot_be_read_is_asked_about():
    film = rolling_in(lambda picture, y: cv2.rectangle(picture, (374, y - 26), (426, y + 26), (30,) * 3, -1))
    assert [throw.reading.sure for throw in film.seen] == [False]


@pytest.mark.parametrize("colour", [(30, 30, 30), (60, 110, 170), (200, 200, 200), (40, 40, 210), (200, 60, 30)])
@pytest.mark.parametrize("radius", [18, 28])
def test_a_coin_or_a_counter_that_rolls_in_is_no_throw(colour, radius):
    assert rolling_in(lambda picture, y: cv2.circle(picture, (400, y), radius, colour, -1, cv2.LINE_AA)).seen == []


@pytest.mark.parametrize("scale", [0.55, 2.6])
def test_a_swapped_die_of_another_size_is_read(scale):
    def swapped(picture):
        zoom = cv2.getRotationMatrix2D((DIE.x, DIE.y), 0, scale)
        die = cv2.warpAffine(cv2.subtract(picture, CLOTH, dtype=cv2.CV_16S), zoom, (WIDTH, HEIGHT))
        return cv2.add(CLOTH, die, dtype=cv2.CV_8U)

    film = Film().roll(DIE).reach(DIE, leaving=())
    assert film.show(Cube(DIE.x, DIE.y, 5, 3), seconds=1.5, touch_up=swapped).throws == [(4,), (3,)]


def from_the_side(picture, _):
    return cv2.resize(picture, None, fx=1, fy=0.66)


def test_a_die_that_leans_is_cocked_until_the_table_has_shown_that_all_its_dice_lean():
    film = Film(camera=from_the_side)
    for face in (4, 2, 5):
        film.roll(die := Cube(DIE.x, DIE.y, 0, face), seconds=1.3).reach(die, leaving=())
    assert film.throws == [(4,), (2,), (5,)]
    assert [throw.reading.doubt for throw in film.seen] == [Doubt.COCKED, Doubt.COCKED, None]


@pytest.mark.parametrize("squash", [0.66, 0.72, 0.78])
def test_a_spare_die_shows_how_the_camera_leans_before_the_first_throw(squash):
    spare = Cube(750, 300, 0, 6)
    film = Film(spare, camera=lambda picture, _: cv2.resize(picture, None, fx=1, fy=squash))
    film.roll(DIE, spare, seconds=1.3)
    assert [(throw.reading.values, throw.reading.sure) for throw in film.seen] == [([4], True)]


def shifted(picture, x, y):
    return cv2.warpAffine(picture, np.array([[1.0, 0, x], [0, 1, y]]), (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)


@pytest.mark.parametrize("pixels", [50, 90, 130])
def test_a_hard_knock_to_the_camera_makes_no_throw_of_an_old_die(pixels):
    film = Film(DIE, table=CHECKED).show(DIE)
    assert film.show(DIE, seconds=1.5, touch_up=lambda picture: shifted(picture, pixels, 10)).throws == []


def test_a_coaster_with_a_dot_that_slides_in_is_no_sure_one():
    def coaster(picture, y):
        cv2.rectangle(picture, (340, y - 60), (460, y + 60), (235, 235, 235), -1)
        return cv2.circle(picture, (400, y), 14, (30, 30, 30), -1, cv2.LINE_AA)

    film = Film().roll(DIE).reach(DIE, leaving=())
    for left in (300, 220, 150, 60, 15, 0):
        film.show(seconds=0 if left else 2, touch_up=lambda picture, y=300 + left: coaster(picture, y))
    assert [throw.reading.values for throw in film.seen if throw.reading.sure] == [[4]]


def shaded(picture, gains):
    return cv2.multiply(picture, cv2.resize(np.dstack([gains] * 3), (WIDTH, HEIGHT)), dtype=cv2.CV_8U)


ACROSS = np.linspace(0, 1, 64, dtype=np.float32)
CHECKED = shaded(CLOTH, np.kron(np.indices((12, 16)).sum(0) % 2 * 0.3 + 0.8, np.ones((20, 20))).astype(np.float32))
ROUGH_ROOMS = {
    "sway": lambda picture, time: shifted(picture, 2.5 * np.sin(4 * time), 2 * np.sin(3 * time)),
    "hunting focus": lambda picture, time: cv2.GaussianBlur(picture, (0, 0), 0.1 + 2.4 * abs(np.sin(7 * time))),
    "flicker": lambda picture, time: shaded(picture, 0.93 + 0.065 * np.sin(19 * ACROSS[:, None] - 9 * time)),
    "a moving shadow": lambda picture, time: shaded(picture, 1 - 0.35 * np.exp(-30 * (ACROSS[None] - time / 4) ** 2)),
    "five frames a second": lambda picture, time: None if round(time * 15) % 3 else picture,
    "heavy compression": lambda picture, time: cv2.imdecode(cv2.imencode(".jpg", picture, [1, 18])[1], 1),
}


@pytest.mark.parametrize("room", ROUGH_ROOMS)
def test_a_rough_room_on_a_patterned_cloth_loses_no_throw_and_invents_none(room):
    spare = Cube(800, 150, 40, 6)
    film = Film(spare, table=CHECKED, camera=ROUGH_ROOMS[room]).show(spare)
    film.roll(DIE, spare, seconds=1.3).reach(DIE, spare, leaving=[spare]).roll(
        Cube(250, 350, 60, 5), spare, seconds=1.3
    )
    assert film.throws == [(4,), (5,)]


GINGHAM = np.where((np.indices((HEIGHT, WIDTH, 1)) // 12 % 2).sum(0) == 2, (140, 80, 60), 235).astype(np.uint8)


@pytest.mark.parametrize("rest", [0.1, 0.3, 1])
def test_a_hand_that_has_lain_on_gingham_leaves_no_ghost_to_hide_the_next_throw(rest):
    film = Film(table=GINGHAM).roll(DIE).reach(DIE, rest=rest, leaving=()).roll(Cube(430, 350, 60, 5))
    assert (film.throws, film.doing.activity) == ([(4,), (5,)], Activity.WAITING)


def test_a_new_cloth_does_not_hide_the_next_throw():
    film = Film().roll(DIE).reach(DIE, leaving=())
    film.table = GINGHAM
    assert film.show(seconds=1.5).roll(DIE).throws == [(4,), (4,)]


def test_a_camera_that_will_not_keep_still_is_reported_until_it_does():
    tray = cv2.rectangle(CLOTH.copy(), (120, 90), (840, 630), (20, 30, 60), 24)
    film = Film(table=tray, camera=lambda p, time: shifted(p, 12 * np.sin(20 * time) * (time < 5), 0))
    assert film.show(seconds=4.5).doing.activity is Activity.SHAKING
    assert film.show(seconds=2).doing.activity is Activity.WAITING
    assert film.throws == []


def test_a_waving_hand_is_not_a_shaking_camera():
    film = Film().show()
    for frame in range(75):
        film.show(Hand(400 + 12 * np.sin(frame), 400), seconds=0)
    assert film.doing.activity is Activity.HAND


def test_darkness_is_reported():
    film = Film()
    film.light = 0.05
    assert film.show(seconds=1.5).doing.activity is Activity.DARK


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


def test_black_felt_is_not_too_dark_once_a_bright_die_lies_on_it():
    felt = CLOTH // 3
    assert aiming.advice_on(felt, ()) is aiming.Advice.TOO_DARK
    picture = photograph(felt, [DIE])
    assert aiming.advice_on(picture, read_dice(picture).dice) is None


def test_a_moved_camera_is_told_from_new_light_and_new_pieces():
    tray = cv2.rectangle(CLOTH.copy(), (120, 90), (840, 630), (40, 70, 120), 24)
    aimed = landmarks(tray)
    assert not has_moved(aimed, landmarks(photograph(tray, [DIE]) // 2))
    assert has_moved(aimed, landmarks(np.roll(tray, (45, 60), (0, 1))))
