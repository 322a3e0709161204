"""Remembers how the table looks with nothing on it, and tells arms from shadows."""

import cv2
import numpy as np

from vision import changes
from vision.pictures import Box, Mask, Picture
from vision.watching.motion import Motion

SHADOW, GLARE = -0.7 * changes.PER_E, 0.35 * changes.PER_E
"""Light alone can darken or brighten part of the table by this much."""
OTHER_COLOUR = 0.2 * changes.PER_E  # light changes all three channels alike, to within this
SMALLEST_ARM = 0.012  # of the view
MOST_OF_THE_VIEW = 0.6
"""A change as large as this is the light or the cloth, not an arm."""
FURNITURE_SECONDS = 8.0
"""An arm that is still for this long is a box or a mat."""
RELEARN_SECONDS = 1.0


def reaches_edge(box: Box, view: Picture) -> bool:
    return box.grown(1) & Box.of(view) != box.grown(1)


class BareTable:
    def __init__(self, motion: Motion) -> None:
        self._motion, self._look, self._learnt_at = motion, motion.now.copy(), motion.time
        self._differs = self._look, motion.moved  # for the glimpse that it was last worked out on

    def differs(self) -> Mask:
        if self._differs[0] is not self._motion.now:
            self._differs = self._motion.now, changes.changed(self._look, self._motion.now)
        return self._differs[1]

    def covered(self, lighter_by: float = GLARE) -> Mask:
        """Return where something lies that is not merely a shadow or a patch of light."""
        now = self._motion.now
        blue, green, red = cv2.split(cv2.subtract(now, changes.relit(self._look, now), dtype=cv2.CV_16S))
        most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
        # A shadow dims the strong channel of a coloured cloth more than the weak ones.
        allowed = int(OTHER_COLOUR) - np.minimum(least, 0) // 3
        return np.asarray((most - least > allowed) | (least < int(SHADOW)) | (most > int(lighter_by)))

    def arms(self) -> Mask:
        """Return the large things that reach in from the edge of the view."""
        covered = cv2.morphologyEx(self.covered().view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        arms = np.zeros_like(self._motion.moved)
        for box, inside in changes.blobs(np.asarray(covered).view(np.bool_)):
            if reaches_edge(box, self._look) and inside.sum() > SMALLEST_ARM * arms.size:
                arms[box.slices] |= inside
        return arms

    def is_stale(self) -> bool:
        return self._motion.time - self._learnt_at > RELEARN_SECONDS

    def keep_up(self, but_for: Mask) -> None:
        """Take what is still, and no arm, as bare table. The rest is only brought into the present light."""
        now, arms, unsettled = self._motion.now, self.arms(), self._motion.within(RELEARN_SECONDS)
        lately = self._motion.within(RELEARN_SECONDS if arms.mean() > MOST_OF_THE_VIEW else FURNITURE_SECONDS)
        for box, inside in changes.blobs(arms):
            if (lately[box.slices] & inside).any():
                unsettled[box.slices] |= inside
        look = now.copy()
        cv2.copyTo(changes.relit(self._look, now), (changes.spread(unsettled, 3) | but_for).view(np.uint8), look)
        self._look, self._learnt_at = look, self._motion.time

    def guess_under(self, hidden: Mask) -> None:
        self._look = np.asarray(cv2.inpaint(self._look, hidden.view(np.uint8), 3, cv2.INPAINT_TELEA), np.uint8)
