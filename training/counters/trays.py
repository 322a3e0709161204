"""Whole trays, each with its own cloth, lamp, camera and box of counters. No network learns from these."""

import copy
from dataclasses import dataclass

import cv2
import numpy as np

from training.counters.scenes import add_die, fingers_over, heap_up, label_of
from training.counters.things import any_box
from training.scenes import tables
from training.scenes.arrangement import Arrangement
from training.scenes.studio import Studio
from training.scenes.tracer import Solid
from vision.pictures import Floats, Picture

VIEW_PX = 480
COUNTER_PX = (20, 32)
STACKING = 0.08  # of the flat counters lie partly on another
WITH_A_DIE = 0.6  # of the trays
WITH_FINGERS = 0.3  # of the heaps that have other things beside them
FINGER_ROOM = 5  # counter radii
LEAST_CONTRAST = 16  # levels; players would not use counters, cloth and lamp that show a counter less plainly
GRAIN = 2  # levels of noise, which differs from frame to frame


@dataclass(frozen=True)
class Laid:
    picture: Picture
    labels: Floats
    """For each counter, in the order of laying: x, y and width."""
    is_legible: bool


class DrawnTray:
    def __init__(self, seed: int) -> None:
        self._seed, self.rng = seed, np.random.default_rng([seed, 0])
        self._studio = Studio(self.rng, VIEW_PX, self.rng.uniform(*COUNTER_PX), most_tilt=10, most_stretch=1)
        self._table, self._box = Arrangement(self._studio), any_box(self.rng)
        self._top = tables.reflectance(tables.table_top(self.rng, VIEW_PX))
        if self.rng.random() < WITH_A_DIE:
            add_die(self._table, self.rng.uniform(0.7, 1.2))
        self.empty = self._photograph([])[0]
        self._grains = [self.rng.normal(0, GRAIN, self.empty.shape).astype(np.int8) for _ in range(3)]

    def _photograph(self, counters: list[Solid]) -> tuple[Picture, Floats]:
        self._studio.rng = np.random.default_rng([self._seed, 1])  # the same lamps and lens every time
        return self._studio.photograph(counters + self._table.solids, self._top.copy())

    def _others(self, counters: list[Solid]) -> list[Solid]:
        """Return some dice, and perhaps fingers, that lie clear of the counters."""
        table = copy.deepcopy(self._table, {id(self.rng): self.rng, id(self._studio): self._studio})
        for counter in counters:
            table.mark(counter.centre, 1)
        for _ in range(self.rng.integers(3)):
            add_die(table, self.rng.uniform(0.7, 1.3))
        fingers = fingers_over(table) if self.rng.random() < WITH_FINGERS else []
        are_clear = all(table.has_room(finger.centre, FINGER_ROOM) for finger in fingers)
        return table.solids[len(self._table.solids) :] + fingers * are_clear

    def heap(self, count: int, with_others: bool = False) -> Laid:
        counters = heap_up(self._table, self._box, count, STACKING)
        picture, owners = self._photograph(counters + (self._others(counters) if with_others else []))
        change = cv2.absdiff(picture, self.empty)
        places = (owners == index for index in range(len(counters)))
        is_legible = all(place.any() and change[place].max(1).mean() > LEAST_CONTRAST for place in places)
        labels = np.array([label_of(solid, self._studio) for solid in counters]).reshape(-1, 3)
        return Laid(picture, labels, is_legible)

    def filmed(self, picture: Picture) -> Picture:
        return np.asarray(cv2.add(picture, self._grains[self.rng.integers(3)], dtype=cv2.CV_8U), np.uint8)
