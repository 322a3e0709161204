"""Remembers how the table looks with only its furniture on it, and tells arms from shadows."""

import cv2
import numpy as np

from vision import changes
from vision.pictures import Box, Mask
from vision.watching.motion import Glimpse, Motion
from vision.watching.places import reaches_edge

SHADOW, GLARE = -0.5 * changes.PER_E, 0.35 * changes.PER_E
"""A shadow or a glint that is too small to count as the light can darken or brighten the table by this much."""
OTHER_COLOUR = 0.16 * changes.PER_E  # light changes all three channels alike, to within this
SMALLEST_ARM = 0.012  # of the view
MOST_OF_THE_VIEW = 0.6
"""A change as large as this is the light or the cloth, not an arm."""
FURNITURE_SECONDS = 8.0
"""An arm that is still for this long is a box or a mat."""
RELEARN_SECONDS = 1.2
MORE_DETAIL = 1.5  # times as much
NEAR_AN_ARM = 10  # glimpse pixels


class BareTable:
    def __init__(self, motion: Motion) -> None:
        self._motion, self._look, self._learnt_at = motion, motion.now, motion.time
        self._differs = motion.now, motion.moved  # with the glimpse that it was worked out on

    def differs(self) -> Mask:
        if self._differs[0] is not self._motion.now:
            now = self._motion.now
            self._differs = now, now.changed_since(self._look, self._motion.noise, changes.IN_A_WHILE)
        return self._differs[1]

    def covered(self, lighter_by: float = GLARE) -> Mask:
        """Return where something lies that is not merely a shadow or a patch of light."""
        if not (differs := self.differs()).any():
            return differs
        now = self._motion.now.picture
        blue, green, red = cv2.split(cv2.subtract(now, changes.relit(self._look.picture, now), dtype=cv2.CV_16S))
        most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
        # A shadow dims the strong channel of a coloured cloth more than the weak ones.
        allowed = int(OTHER_COLOUR) - np.minimum(least, 0) // 3
        return np.asarray(differs & ((most - least > allowed) | (least < int(SHADOW)) | (most > int(lighter_by))))

    def arms(self) -> Mask:
        """Return the large things that reach in from the edge of the view."""
        arms = np.zeros_like(self._motion.moved)
        if np.count_nonzero(self.differs()) < SMALLEST_ARM * arms.size:
            return arms
        covered = cv2.morphologyEx(self.covered().view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        for box, inside in changes.blobs(np.asarray(covered).view(np.bool_)):
            if reaches_edge(box, arms) and np.count_nonzero(inside) > SMALLEST_ARM * arms.size:
                arms[box.slices] |= inside
        return arms

    def has_gained(self, box: Box) -> bool:
        """Say whether a place that differs has had something added, and not taken away."""
        now, before = (int(glimpse.edges()[box.slices].sum()) for glimpse in (self._motion.now, self._look))
        return now > MORE_DETAIL * before

    def is_stale(self) -> bool:
        return self._motion.time - self._learnt_at > RELEARN_SECONDS

    def keep_up(self, but_for: Mask) -> None:
        """Take what is still, and no arm, as bare table. The rest is only brought into the present light."""
        now, arms, unsettled = self._motion.now.picture, self.arms(), self._motion.within(RELEARN_SECONDS)
        if arms.any():
            is_most = np.count_nonzero(arms) > MOST_OF_THE_VIEW * arms.size
            lately = self._motion.within(RELEARN_SECONDS if is_most else FURNITURE_SECONDS)
            for box, inside in changes.blobs(changes.spread(self.differs(), 1)):
                if (arms[box.slices] & lately[box.slices] & inside).any():
                    unsettled[box.slices] |= inside
        look = now.copy()
        if but_for.any():
            cv2.copyTo(changes.relit(self._look.picture, now), but_for.view(np.uint8), look)
        if unsettled.any():  # near an arm, the light cannot be told from the arm
            near = changes.spread(unsettled, NEAR_AN_ARM).view(np.uint8)
            cv2.copyTo(changes.relit(self._look.picture, now, unevenness=0), near, look)
        self._look, self._learnt_at = Glimpse(look), self._motion.time

    def guess_under(self, hidden: Mask) -> None:
        if hidden.any():
            guess = cv2.inpaint(self._look.picture, hidden.view(np.uint8), 2, cv2.INPAINT_TELEA)
            self._look = Glimpse(np.asarray(guess, np.uint8))
