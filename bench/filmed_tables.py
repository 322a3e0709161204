"""Films of throws on generated tables, with furniture that stays and a hand that fetches the die."""

from collections.abc import Iterator

import cv2
import numpy as np

from device.virtual.drawing import Hand, photograph
from training.legibility import READABLE_CONTRAST
from training.scenes import dice, flat_things, look_alikes, pieces, tables
from training.scenes.arrangement import Arrangement
from training.scenes.dice_scenes import LOOK_ALIKES
from training.scenes.studio import Studio
from training.scenes.tracer import Solid
from vision.dice.pieces import is_clipped
from vision.pictures import Picture, patch

VIEW_PX = 512
MOTTLE_MARGIN = 4  # times the standard deviation of a blank face, by which marks must stand out of it
ROLL = (1, 0.6, 0.3, 0.12)
"""How much of its way a rolling die has left to go, frame by frame."""


class FilmedTable:
    """One table, lamp, camera and die, all from a seed."""

    def __init__(self, seed: int) -> None:
        self._seed, rng = seed, np.random.default_rng([seed, 0])
        self._rng, self._shape, self._numerals = rng, dice.cube(rng), rng.random() < 0.15
        self._studio = Studio(rng, VIEW_PX, rng.uniform(34, 52), most_tilt=10, most_stretch=1)
        self._furniture, top = Arrangement(self._studio), tables.table_top(rng, VIEW_PX)
        for lay in (flat_things.belongings, flat_things.playing_cards):
            if rng.random() < 0.5:
                lay(rng, top)
        self._top = tables.reflectance(top)
        for index in rng.integers(len(LOOK_ALIKES), size=3).tolist():
            make, least, most = LOOK_ALIKES[index]
            shape, finish = make(rng)
            self._furniture.add_decoy(shape, finish, rng.uniform(least, min(most, 1.5)))
        self._furniture.add_decoy(*look_alikes.domino(rng, rng), 1)
        if rng.random() < 0.4:
            self._furniture.add(self._die(int(rng.integers(1, 7))), 1, 1)
        self.bare = self.lying = self._photograph()[0]
        self._thrown: Solid | None = None
        self._at = np.full(2, VIEW_PX / 2)
        self._grain = [rng.normal(0, 2, self.bare.shape).astype(np.int8) for _ in range(5)]

    def _die(self, value: int) -> Solid:
        maker = np.random.default_rng([self._seed, 1])
        finish = dice.with_numerals(maker, value) if self._numerals else dice.with_pips(maker, value, self._shape)
        places = (self._furniture.anywhere() * 0.9 for _ in range(1000))
        at = next(place for place in places if self._furniture.has_room(place, 1.5))
        return pieces.place(self._shape, finish, at, self._rng.uniform(0, 7))

    def _photograph(self, *thrown: Solid) -> tuple[Picture, Picture]:
        """Return the picture, and a mask of what was thrown."""
        self._studio.rng = np.random.default_rng([self._seed, 2])  # the same lamps and lens every time
        picture, owners = self._studio.photograph([*self._furniture.solids, *thrown], self._top.copy())
        return picture, (owners == len(self._furniture.solids)).astype(np.uint8)

    @property
    def is_legible(self) -> bool:
        """Whether the last throw's marks show plainly, beside the same die left blank. If not, a question is right."""
        assert self._thrown is not None
        die, finish = self._thrown, self._thrown.finish
        without_marks = finish._replace(spots=0 * finish.spots, signs=0 * finish.signs)
        blank, _ = self._photograph(die._replace(finish=without_marks))
        x, y = self._studio.pixel(die.centre + np.array([0, 0, 1])).tolist()
        width = 0.72 * VIEW_PX / self._studio.half_width
        marked, unmarked = (cv2.blur(patch(each, x, y, width, 18), (2, 2)) for each in (self.lying, blank))
        contrast, mottle = cv2.absdiff(marked, unmarked).max(), unmarked.std((0, 1)).max()
        return bool(contrast > max(READABLE_CONTRAST, MOTTLE_MARGIN * mottle)) and not is_clipped(np.asarray(marked))

    def _filmed(self, picture: Picture) -> Picture:
        return np.asarray(cv2.add(picture, self._grain[self._rng.integers(5)], dtype=cv2.CV_8U), np.uint8)

    def wait(self, frames: int) -> Iterator[Picture]:
        return (self._filmed(self.lying) for _ in range(frames))

    def fetch(self) -> Iterator[Picture]:
        x, y = self._at.tolist()
        for step, away in enumerate((450, 250, 90, 0, 0, 90, 250, 450)):
            yield self._filmed(photograph(self.lying if step < 4 else self.bare, [Hand(x, y + away)]))
        self.lying = self.bare

    def throw(self, value: int) -> Iterator[Picture]:
        die, rng = self._die(value), self._rng
        self.lying, mask = self._photograph(die)
        self._thrown = die
        self._at, heading = self._studio.pixel(die.centre), rng.uniform(0, 7)
        for left in ROLL:
            move = cv2.getRotationMatrix2D(self._at.tolist(), 400 * left, 1)
            move[:, 2] += 300 * left * np.array([np.cos(heading), np.sin(heading)])
            tumbling, where = (cv2.warpAffine(layer, move, mask.shape) for layer in (self.lying, mask))
            yield self._filmed(np.asarray(cv2.copyTo(cv2.blur(tumbling, (7, 7)), where, self.bare.copy()), np.uint8))
