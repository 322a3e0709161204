"""Searches at every size for what may be counters, and then takes a close look at each. One network does both."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision import networks
from vision.detection import CELL, USUAL_SIZE, overlap, search, spots_in, suppress
from vision.networks import Spot
from vision.pictures import Box, Floats, Picture, patch, scaled

FINDER = "counter-finder"
FINE_SEARCH_PX = 720  # the view's long side, at which the finder sees what is 2% as wide
WHOLE_SEARCH_PX = 580  # the view's long side when all of it must be searched
MOST_ENLARGED = 1.5  # the factor by which a small picture may be enlarged
LEVEL_STEP = 0.52  # the finder knows counters from 15 to 34 pixels, so the levels overlap
PROPOSED_LOG_ODDS = -2.5  # the search's least score for a spot to get a close look
DROPPED_LOG_ODDS = -4.0  # a find is dropped if its close look scores less
LIKELY_LOG_ODDS = 1.0  # log odds, past which a spot's rivals are not worth a look
CERTAIN_LOG_ODDS = 4.0  # log odds, past which further looks are not worth their time
MOST_LOOKS = 150  # close looks in one picture, which bounds the time
SAME_COUNTER = 0.24  # widths; one that lies partly on another is further from it than this
OTHER_SIZE = 1.5  # a ratio of widths, past which the smaller spot is a marking or the larger a heap
WITHIN = 0.42  # widths of the larger
OVERLAPPING = 0.7  # counter widths between two that overlap, at most
CLOSE_CELLS = 7  # the width of a close look, in the finder's cells
BATCH = 8  # close looks at a time; more would take more memory than the search


class Look(NamedTuple):
    counter_px: int
    turn: Floats
    """How the view is turned or mirrored."""


FIRST_LOOK = Look(29, np.eye(2))
FURTHER_LOOKS = (Look(25, -np.eye(2)), Look(31, np.fliplr(np.eye(2))))


class View(NamedTuple):
    """The finder is shown both of these, as six planes."""

    picture: Picture
    ground: Picture
    """The empty tray or, where that is not known, a flat colour."""

    @classmethod
    def alone(cls, picture: Picture) -> "View":
        row = np.full(picture.shape[1:], np.median(picture[::16, ::16], (0, 1)), np.uint8)
        return cls(picture, np.repeat(row[None], len(picture), 0))

    def spots(self, box: Box, factor: float) -> Iterator[Spot]:
        planes = np.asarray(cv2.merge([scaled(each[box.slices], factor) for each in self]), np.uint8)
        for spot in search(FINDER, planes, Box.of(planes), 1, PROPOSED_LOG_ODDS, LEVEL_STEP, SAME_COUNTER):
            yield spot.scaled(1 / factor, box.left, box.top)

    def close_up_input(self, spot: Spot, look: Look) -> Floats:
        pixels = CLOSE_CELLS * CELL
        patches = [
            patch(each, spot.x, spot.y, spot.size * pixels / look.counter_px, pixels, look.turn) for each in self
        ]
        return networks.finder_input(np.asarray(cv2.merge(patches), np.uint8))


class Find(NamedTuple):
    x: float
    y: float
    size: float
    log_odds: float
    """The close look's."""
    found: float
    """The search's log odds."""

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, self.size, self.log_odds)


def _differ_in_size(a: Spot | Find, b: Spot | Find) -> bool:
    return not 1 / OTHER_SIZE < a.size / b.size < OTHER_SIZE


def _are_rivals(a: Spot | Find, b: Spot | Find) -> bool:
    """They cannot both be counters."""
    return math.hypot(a.x - b.x, a.y - b.y) < max(a.size, b.size) * (WITHIN if _differ_in_size(a, b) else SAME_COUNTER)


def _needs_no_look(best: Spot, other: Spot) -> bool:
    return _are_rivals(best, other) and (best.log_odds > LIKELY_LOG_ODDS or not _differ_in_size(best, other))


def _worth_a_look(spots: Sequence[Spot]) -> list[Spot]:
    """A faint spot is worth it only if it has the size of some likely one."""
    best_first = sorted(spots, key=lambda spot: -spot.log_odds)
    likely = [spot for spot in best_first[:MOST_LOOKS] if spot.log_odds > LIKELY_LOG_ODDS]
    fitting = [s for s in best_first if s.log_odds > 0 or not likely or not all(_differ_in_size(s, o) for o in likely)]
    return [best for best, *_ in suppress(fitting[: 2 * MOST_LOOKS], _needs_no_look)][:MOST_LOOKS]


def _seen_around(spot: Spot, look: Look, cells: Floats) -> list[Spot]:
    """Return the spot as a close look has corrected it, and then any counters that overlap it."""
    step, middle = spot.size / look.counter_px, CLOSE_CELLS // 2

    def in_picture(right: float, down: float, size: float, log_odds: float) -> Spot:
        dx, dy = (look.turn @ (right, down) * step).tolist()
        return Spot(spot.x + dx, spot.y + dy, size * step, log_odds)

    log_odds, right, down, log_size = cells[:, middle, middle].tolist()
    own = in_picture(right * CELL, down * CELL, USUAL_SIZE * math.exp(log_size), log_odds)
    centre = (CLOSE_CELLS * CELL - 1) / 2
    others = spots_in(cells, PROPOSED_LOG_ODDS, SAME_COUNTER)
    seen = (in_picture(other.x - centre, other.y - centre, other.size, other.log_odds) for other in others)
    if log_odds < PROPOSED_LOG_ODDS:  # its place and size then mean nothing
        own = spot._replace(log_odds=log_odds)
    return [own, *(other for other in seen if overlap(own, other, OVERLAPPING) and not _are_rivals(own, other))]


def _look(view: View, spots: Sequence[Spot], look: Look) -> list[list[Spot]]:
    """Show the finder each spot in the middle of a cell, at a size that it knows well."""
    answers: list[Floats] = []
    for first in range(0, len(spots), BATCH):
        answers += list(
            networks.run(FINDER, np.stack([view.close_up_input(s, look) for s in spots[first : first + BATCH]]))
        )
    return [_seen_around(spot, look, cells) for spot, cells in zip(spots, answers, strict=True)]


def log_odds_alone(picture: Picture, finds: Sequence[Find]) -> list[float]:
    """Look without the empty tray. Beside that, the place from which a counter was taken is as round as a counter."""
    return [own.log_odds for own, *_ in _look(View.alone(picture), [find.spot for find in finds], FURTHER_LOOKS[0])]


def _apart(finds: Iterable[Find]) -> list[Find]:
    best_first = sorted((find for find in finds if find.log_odds > DROPPED_LOG_ODDS), key=lambda find: -find.log_odds)
    return [
        best._replace(found=max(find.found for find in [best, *rest]))
        for best, *rest in suppress(best_first, _are_rivals)
    ]


def _looked_at_again(view: View, finds: Sequence[Find]) -> list[Find]:
    looks = [[find.spot for find in finds]]
    for look in FURTHER_LOOKS:
        looks.append([own for own, *_ in _look(view, looks[-1], look)])
    means = np.mean([[spot.log_odds for spot in spots] for spots in looks], 0).tolist()
    return [Find(*last[:3], mean, find.found) for find, last, mean in zip(finds, looks[-1], means, strict=True)]


def find_counters(view: View, boxes: Sequence[Box] | None, expected: Sequence[Spot] = ()) -> list[Find]:
    """Return all that may be counters in these boxes, or else anywhere. Likeliest first.

    The `expected` places are looked at even if the search passes over them.
    """
    factor = min((WHOLE_SEARCH_PX if boxes is None else FINE_SEARCH_PX) / max(view.picture.shape), MOST_ENLARGED)
    found = [spot for box in ([Box.of(view.picture)] if boxes is None else boxes) for spot in view.spots(box, factor)]
    spots = _worth_a_look([*found, *expected])
    seen = _look(view, spots, FIRST_LOOK)
    own = [Find(*each[0][:4], spot.log_odds) for spot, each in zip(spots, seen, strict=True)]
    # The search takes two that overlap by more than half for one.
    finds = _apart([*own, *(Find(*other[:4], PROPOSED_LOG_ODDS) for _, *others in seen for other in others)])
    plain = [find for find in finds if abs(find.log_odds) > CERTAIN_LOG_ODDS]
    return _apart(plain + _looked_at_again(view, [find for find in finds if find not in plain]))
