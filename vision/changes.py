"""Finds the parts of a still picture that differ from the empty table."""

from functools import reduce
from operator import or_

from vision.masks import blobs, dilated
from vision.pictures import Box, Picture, merged
from vision.tracking.glimpse import Difference, Glimpse
from vision.tracking.regions import JOIN_PX

LEAST_MARGIN = 6  # glimpse pixels around a change, in which a piece's surroundings are seen
MOST_MARGIN = 18  # glimpse pixels, which is enough for the finder however large the change
MOST_BOXES = 12  # with more, reading them as one is quicker
MOST_CHANGED = 0.6  # if more than this share of the picture has changed, it is read as one box too


def _with_margin(box: Box) -> Box:
    """A die of the table's colour shows as its pips alone, so the margin grows with the box."""
    return box.grown(min(max(box.width, box.height) // 2 + LEAST_MARGIN, MOST_MARGIN))


def boxes_to_read(picture: Picture, empty: Picture | None) -> list[Box]:
    """Return a few boxes that hold all that is not bare table."""
    whole = Box.of(picture)
    if empty is None or empty.shape != picture.shape:
        return [whole]
    changed = Difference(Glimpse.of(empty), Glimpse.of(picture)).changed
    scale = whole.width / changed.shape[1]
    boxes = merged([_with_margin(box).scaled(scale) & whole for box, _ in blobs(dilated(changed, JOIN_PX))])
    is_most = sum(box.area for box in boxes) > MOST_CHANGED * whole.area
    return [reduce(or_, boxes)] if is_most or len(boxes) > MOST_BOXES else boxes
