"""Counting counters: in still pictures, and as a hand puts them in the tray."""

import json
import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from device.sight.messages import LookForThrow
from device.sight.watchers import TableWatcher
from device.virtual.drawing import PAINTS, WIDTH, Cube, Dial, Disc, Hand, cloth, photograph
from vision.counters.reader import read_counters
from vision.evidence import Doubt
from vision.frames import Frame
from vision.sightings import SeenCounters, SeenThrow, Wanted

SAMPLES = Path(__file__).parents[1] / "samples" / "counters"
RADIUS = 21
ROW = [(300 + 2 * RADIUS * place, 300, "red") for place in range(6)]
DIE = Cube(760, 180, 20, 4)


def tray(counters=(), *things, holes=False):
    picture = cloth()
    for x, y, colour in counters:
        cv2.circle(picture, (x + 1, y + 2), RADIUS, (80, 82, 78), cv2.FILLED, cv2.LINE_AA)
        cv2.circle(picture, (x, y), RADIUS, PAINTS[colour], cv2.FILLED, cv2.LINE_AA)
        for across, down in [(-5, -5), (5, -5), (-5, 5), (5, 5)] * holes:
            cv2.circle(picture, (x + across, y + down), 2, (30, 30, 30), cv2.FILLED, cv2.LINE_AA)
    return photograph(picture, things)


def test_rendered_heaps_are_counted_and_placed(umpire, tmp_path):
    labels = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text("utf-8").splitlines()]
    files, empty = [SAMPLES / label["file"] for label in labels], SAMPLES / labels[0]["empty"]
    answers = umpire("read", "counters", *files, "--empty", empty, "--annotate", tmp_path, "--json").answers
    for label, answer in zip(labels, answers, strict=True):
        places = [(counter["x"], counter["y"]) for counter in answer["counters"]]
        assert len(places) == label["count"]
        assert all(min(math.dist(centre, place) for place in places) < 10 for centre in label["centres"])
        assert answer["sure"] == (answer["confidence"] > 11 / 12)
    assert len(list(tmp_path.glob("*.jpg"))) == len(labels)


def test_people_are_told_the_count_or_why_it_is_not_sure(umpire, tmp_path):
    cv2.imwrite(str(three := tmp_path / "three.png"), tray(ROW[:3]))
    cv2.imwrite(str(dark := tmp_path / "dark.png"), tray() // 16)
    lines = umpire("read", "counters", three, dark).out.splitlines()
    assert lines == [f"{three}: 3 counters", f"{dark}: no counters (not sure: too dark)"]


@pytest.mark.parametrize("empty", [cloth(), None, cloth()[:100]], ids=["with the tray", "without", "with another"])
def test_buttons_count_and_a_die_and_a_spinner_do_not(empty):
    reading = read_counters(tray(ROW[:4], DIE, Dial(150, 560, 30), holes=True), empty)
    assert sorted(counter.x for counter in reading.counters) == pytest.approx([x for x, *_ in ROW[:4]], abs=4)


@pytest.mark.parametrize("colour", PAINTS)
def test_one_plain_counter_of_any_colour_is_sure(colour):
    reading = read_counters(photograph(cloth(), [Disc(300, 450, colour)]), cloth())
    assert (len(reading.counters), reading.sure) == (1, True)


def test_fingertips_and_the_dot_of_a_colour_die_are_part_of_something_else():
    assert len(read_counters(tray(ROW[:2], Cube(640, 120, 0, "red"), Hand(700, 620)), cloth()).counters) == 2


def test_the_places_from_which_counters_were_taken_are_no_counters():
    reading = read_counters(tray(), tray(ROW[:3]))
    assert reading.sure and reading.counters == []


def test_one_partly_on_another_is_two():
    assert len(read_counters(tray([(300, 300, "blue"), (322, 306, "blue")]), cloth()).counters) == 2


def test_positions_are_pixels_of_a_large_picture():
    (counter,) = read_counters(cv2.resize(tray(ROW[:1]), None, fx=3, fy=3)).counters
    assert (counter.x, counter.y, counter.r) == pytest.approx((900, 900, 3 * RADIUS), abs=9)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (20, 20)])
def test_a_picture_of_any_shape_is_read(shape):
    picture = np.full((*shape, 3), 128, np.uint8)
    assert read_counters(picture).counters == read_counters(picture, picture).counters == []


def test_something_that_is_neither_counter_nor_die_makes_a_missed_counter_likelier():
    picture = tray(ROW[:3])
    cv2.fillPoly(picture, [np.array([(500, 400), (550, 410), (515, 450)])], PAINTS["yellow"])
    assert read_counters(picture, cloth()).missed > 5 * read_counters(tray(ROW[:3], DIE), cloth()).missed


class Film:
    """Shows a tray to a watcher at 8 frames a second."""

    def __init__(self, counters=(), *things):
        self.watcher, self.look, self.time = TableWatcher(), LookForThrow(Wanted.NUMBER), 0.0
        self.counters, self.things, self.sightings = list(counters), things, []
        self.show()

    def show(self, *hands, frames=1):
        picture = tray(self.counters, *self.things, *hands)
        for _ in range(frames):
            self.time += 1 / 8
            self.sightings += self.watcher.see(Frame(self.time, picture), self.look)
        return self

    def start_counting(self, *hands):
        self.look = replace(self.look, counters=self.look.counters + 1)
        return self.show(*hands, frames=2)

    def reach(self, leaving, stays=False):
        for y in (680, 500, 330):
            self.show(Hand(380, y))
        self.counters = leaving
        self.show(Hand(380, 560)).show(Hand(380, 620), frames=3)
        return self if stays else self.show(frames=5)

    @property
    def counts(self):
        return [seen for seen in self.sightings if isinstance(seen, SeenCounters)]

    @property
    def last(self):
        return len(self.counts[-1].counters), self.counts[-1].doubt, self.counts[-1].has_hand


def test_each_counter_is_told_while_the_hand_is_still_in_view_and_none_is_a_throw():
    film = Film([], DIE).start_counting()
    assert film.last == (0, None, False)
    for count in (1, 2, 3):
        assert film.reach(ROW[:3][::-1][:count], stays=True).last == (count, None, True)
    assert film.show(frames=5).last == (3, None, False)
    told = [len(seen.counters) for seen in film.counts]
    assert told == sorted(told)
    shrink = film.counts[-1].picture.shape[1] / WIDTH
    in_order_of_coming = [x * shrink for x, *_ in ROW[:3][::-1]]
    assert [counter.x for counter in film.counts[-1].counters] == pytest.approx(in_order_of_coming, abs=3)
    assert not any(isinstance(seen, SeenThrow) for seen in film.sightings)


def test_an_arm_that_fidgets_clear_of_the_counters_does_not_hold_up_the_count():
    film = Film().start_counting().reach(ROW[:3], stays=True)
    for frame in range(24):
        film.show(Hand(800 + 12 * (frame % 3), 560))
    assert film.last == (3, None, False)
    assert film.reach(ROW[:2], stays=True).last[2]


def test_counters_may_be_taken_back():
    film = Film().start_counting().reach(ROW[:5])
    assert [film.last, film.reach(ROW[:4]).last, film.reach([]).last] == [(n, None, False) for n in (5, 4, 0)]


def test_what_lay_there_is_not_counted_but_its_place_can_be_used_again():
    film = Film(ROW[:2]).start_counting()
    assert film.reach(ROW[:3]).last == (1, None, False)
    assert film.start_counting().last == (0, None, False)
    assert film.reach([]).reach(ROW[:2]).last == (2, None, False)


def test_counters_that_were_put_in_too_soon_are_told_of_until_they_have_gone():
    assert not Film().start_counting().reach(ROW[:2]).counts[-1].has_uncounted
    film = Film().reach(ROW[:1]).start_counting().reach([ROW[0], ROW[4]])
    assert (film.last, film.counts[-1].has_uncounted) == ((1, None, False), True)
    assert not film.reach([]).counts[-1].has_uncounted


def test_counting_may_start_while_a_hand_is_in_the_tray():
    film = Film().show(Hand(380, 600)).show(Hand(380, 330), frames=2).start_counting(Hand(380, 330))
    assert film.reach(ROW[:2]).last == (2, None, False)


def test_one_put_squarely_on_another_is_asked_about_until_they_are_spread_out():
    film = Film().start_counting().reach(ROW[:2])
    assert film.reach([*ROW[:2], (*ROW[1][:2], "blue")]).last == (2, Doubt.HEAPED, False)
    assert film.reach([*ROW[:2], (*ROW[2][:2], "blue")]).last == (3, None, False)


def test_nothing_is_counted_unasked():
    assert Film().reach(ROW[:2]).counts == []
