"""What can be measured in one picture of marbles, before anything is decided, and how several looks add up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.evidence import Doubt
from vision.marbles.casts import casts_around
from vision.marbles.finding import CERTAIN_LOG_ODDS, DROPPED_LOG_ODDS, MOST_MARBLES, ONE_MARBLE, Find, find_marbles
from vision.marbles.rims import measure_rims
from vision.marbles.shades import shades_of
from vision.networks import Spot
from vision.pictures import Box, Floats, Picture, is_blurred, is_dark, patch

SAME_AS_TABLE = 0.85  # correlation with the empty table
FEATURELESS = 2  # levels; where the empty table varies less than this, a correlation means nothing
RIM_MARGIN = 50  # pixels around an area, for marbles on its edge whose size is not known
FLOOR_PROBES = 40  # across
JITTER = 0.12  # diameters, by which two measures of one resting marble differ
MOST_SWAY = 0.2  # diameters, by which a stand may shift them all
Area = tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Look:
    """The first five have a row for each thing that may be a marble."""

    circles: Floats
    ovals: Floats
    shades: Floats
    casts: Floats
    """Of the floor around each."""
    log_odds: Floats
    """The close look's and the finder's."""
    floor: Floats
    brightest: float
    flaw: Doubt | None

    @property
    def rows(self) -> Floats:
        return np.hstack([self.circles, self.ovals, self.shades, self.casts[:, None], self.log_odds])

    def with_rows(self, rows: Floats) -> "Look":
        circles, ovals, shades, casts, log_odds = np.split(rows.astype(np.float32), [3, 5, 8, 9], 1)
        return replace(self, circles=circles, ovals=ovals, shades=shades, casts=casts[:, 0], log_odds=log_odds)


def _is_table(picture: Picture, empty: Picture | None, spot: Spot) -> bool:
    if empty is None or empty.shape != picture.shape:
        return False
    now, bare = (patch(view, spot.x, spot.y, 1.4 * spot.size, 12) for view in (picture, empty))
    is_alike = cv2.matchTemplate(now, bare, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_AS_TABLE
    return bool(is_alike and bare.std(axis=(0, 1)).max() > FEATURELESS)


def _finds(picture: Picture, diameter: float | None, area: Area | None) -> list[Find]:
    if area is None:
        return find_marbles(picture, Box.of(picture), diameter)
    x, y, radius = area
    box = Box.around(x, y, radius + (diameter or RIM_MARGIN)) & Box.of(picture)
    near = find_marbles(picture, box, diameter) if box.area else []
    return [find for find in near if math.dist((find.spot.x, find.spot.y), (x, y)) < radius]


def _flaw(picture: Picture, finds: int) -> Doubt | None:
    if is_dark(picture):
        return Doubt.DARK
    return Doubt.BLURRED if is_blurred(picture) else Doubt.UNCLEAR if finds > MOST_MARBLES else None


def look_at(
    picture: Picture, diameter: float | None = None, empty: Picture | None = None, area: Area | None = None
) -> Look:
    finds = [find for find in _finds(picture, diameter, area) if not _is_table(picture, empty, find.spot)]
    step = max(max(picture.shape) // FLOOR_PROBES, 1)
    probes = np.sort(picture[::step, ::step].reshape(-1, 3), 0).astype(np.float32)
    floor, brightest = probes[len(probes) // 2], float(probes[len(probes) * 19 // 20].max())
    found = np.array([(s.x, s.y, s.size / 2, s.log_odds, finder) for s, finder in finds], np.float32).reshape(-1, 5)
    circles, ovals = measure_rims(picture, found[:, :3]) if finds else (found[:, :3], found[:, 3:])
    shades = shades_of(picture, circles) if finds else found[:, :3]
    casts = casts_around(picture, circles) if finds else found[:, 0]
    return Look(circles, ovals, shades, casts, found[:, 3:], floor, brightest, _flaw(picture, len(finds)))


def are_one_scene(a: Look, b: Look) -> bool:
    """Say whether every plain marble of each look is in the other too, allowing for a stand that sways."""
    plain_a, plain_b = (look.log_odds[:, 0] > CERTAIN_LOG_ODDS for look in (a, b))
    if not len(a.circles) or not len(b.circles):
        return not plain_a.any() and not plain_b.any()
    steps = (b.circles[:, :2] - a.circles[:, None, :2]) / (2 * np.median(a.circles[:, 2]))
    nearest = steps[np.arange(len(steps)), np.linalg.norm(steps, axis=2).argmin(1)]
    is_there = np.linalg.norm(steps - np.median(nearest, 0).clip(-MOST_SWAY, MOST_SWAY), axis=2) < JITTER
    return bool(is_there[plain_a].any(1).all() and is_there[:, plain_b].any(0).all())


def pooled(looks: Sequence[Look]) -> Look:
    """Average several looks at one resting scene. What some of them did not find counts as hopeless in those."""
    things: list[list[Floats]] = [[row] for row in looks[-1].rows]
    for look in looks[:-1]:
        places = np.array([thing[0][:2] for thing in things]).reshape(-1, 2)
        for row in look.rows:
            away = np.hypot(*(places - row[:2]).T)
            if away.min(initial=np.inf) < ONE_MARBLE * 2 * row[2]:
                things[away.argmin()].append(row)
            else:
                things.append([row])
    rows = np.array([np.mean(thing, 0) for thing in things]).reshape(-1, looks[0].rows.shape[1])
    found = np.minimum([len(thing) / len(looks) for thing in things], 1)[:, None]
    rows[:, -2:] = found * rows[:, -2:] + (1 - found) * DROPPED_LOG_ODDS
    return looks[-1].with_rows(rows)
