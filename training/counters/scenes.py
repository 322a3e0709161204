"""Heaps of counters among dice, cards and fingers, each with a picture of the same tray before they were put in."""

import cmath
import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from training.counters.things import Box, any_box
from training.scenes import artwork, dice, flat_things, look_alikes, pieces, tables
from training.scenes.arrangement import Arrangement, towards
from training.scenes.scene import Scene, compressed
from training.scenes.studio import Studio
from training.scenes.tracer import Solid
from vision.pictures import Floats, Picture

SCENE_PX = 192
TRIES = 12  # places at which a counter is offered to a heap
IN_VIEW = 0.9  # of the way to the edge of the view
NEAREST_STACKED = 0.65  # radii between two counters, of which one lies on the other
LEAST_SHOWN = 0.3  # of a counter; with less, a network is neither asked to find it nor blamed for finding it
ROUND = 0.86  # of the ellipse around it; a photograph of a belonging that fills as much might be a counter


class _Footprint(NamedTuple):
    """The ellipse on which a counter lies. Places are complex numbers."""

    at: complex
    long: float
    short: float
    turn: float

    def reach(self, heading: float) -> float:
        off_axis = heading - self.turn
        return self.long * self.short / math.hypot(self.short * math.cos(off_axis), self.long * math.sin(off_axis))

    def overlaps(self, other: "_Footprint") -> bool:
        distance, heading = cmath.polar(other.at - self.at)
        return distance < self.long + other.long and distance < 0.99 * (self.reach(heading) + other.reach(heading))

    def beside(self, other: "_Footprint", heading: float, gap: float) -> "_Footprint":
        """At a `gap` of 1 they touch."""
        return self._replace(at=other.at + cmath.rect(gap * (self.reach(heading) + other.reach(heading)), heading))


def heap_up(table: Arrangement, box: Box, count: int, stacking: float) -> list[Solid]:
    """Lay counters beside each other, most of them touching. `stacking` is the share that lie partly on another."""
    rng, laid = table.rng, list[tuple[_Footprint, Solid]]()
    looseness = rng.choice([0.2, 0.4, 0.9])
    for thing in (box() for _ in range(count)):
        long, short, half_height = thing.half_sides.tolist()
        is_on_top = thing.is_flat and rng.random() < stacking
        for _ in range(TRIES):
            new = _Footprint(complex(*table.anywhere() * 0.7), long, short, rng.uniform(0, math.tau))
            if laid:
                gap = rng.uniform(0.35, 0.9) if is_on_top else 1 + (rng.random() < looseness) * rng.random()
                new = new.beside(laid[rng.integers(len(laid))][0], rng.uniform(0, math.tau), gap)
            under = [(old, solid) for old, solid in laid if new.overlaps(old)]
            at = np.array([new.at.real, new.at.imag])
            is_clear = all(is_on_top and abs(old.at - new.at) > NEAREST_STACKED for old, _ in under)
            if is_clear and table.has_room(at, long) and np.abs(at).max() < table.studio.half_width * IN_VIEW:
                solid = pieces.place(thing.shape, thing.finish, at, new.turn, thing.scale)
                solid.centre[2] += max((below.centre[2] + half_height for _, below in under), default=0)
                laid.append((new, solid))
                break
    return [solid for _, solid in laid]


def label_of(solid: Solid, studio: Studio) -> list[float]:
    """Return a counter's middle in the picture, and the width of a circle of its area."""
    along, across, up = np.linalg.inv(solid.to_local).T
    middle = solid.centre + up * (solid.shape.half[2] - solid.shape.edge)
    centre, *ends = studio.pixel(np.array([middle, middle + along, middle + across]))
    return [*centre.tolist(), 2 * float(np.sqrt(abs(np.linalg.det(ends - centre))))]


def add_die(table: Arrangement, scale: float) -> None:
    rng, shape = table.rng, dice.cube(table.rng)
    if (chance := rng.random()) < 0.25:
        finish = dice.with_colours(rng, painted=chance < 0.08)
    else:
        value = int(rng.integers(1, 7))
        finish = dice.with_numerals(rng, value) if chance < 0.32 else dice.with_pips(rng, value, shape)
    table.add_decoy(shape, finish, scale)


def _add_decoys(table: Arrangement) -> None:
    rng = table.rng
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        add_die(table, rng.uniform(0.55, 1.3))
    others = (look_alikes.card, look_alikes.oddment, look_alikes.brick, look_alikes.tile, look_alikes.lid)
    if rng.random() < 0.2:
        table.add_decoy(*others[rng.integers(len(others))](rng), rng.uniform(0.6, 1.6))
    if rng.random() < 0.04:
        table.add_decoy(*look_alikes.domino(rng, rng), rng.uniform(0.7, 1.6))


def fingers_over(table: Arrangement) -> list[Solid]:
    rng, fingers = table.rng, []
    palm, heading, skin = table.anywhere(), rng.uniform(0, 7), int(rng.integers(len(look_alikes.SKINS)))
    for spread in np.arange(-1.5, 2) * rng.uniform(0.2, 0.4):
        at = palm + 6 * towards(heading + spread)
        finger = pieces.place(*look_alikes.finger(rng, skin), at, heading + spread + np.pi, rng.uniform(1.2, 1.7))
        finger.centre[2] += 1
        fingers.append(finger)
    return fingers


@cache
def _belongings() -> list[Picture]:
    def is_round(thing: Picture) -> bool:
        points = np.argwhere(thing[..., 3] > 0).astype(np.float32)
        return bool(len(points) > ROUND * np.pi / 4 * np.prod(cv2.minAreaRect(points)[1]))

    return [thing for thing in artwork.cut_outs() if not is_round(thing)]


def _belonging(rng: Generator, top: Picture) -> None:
    flat_things.lay(rng, top, _belongings()[rng.integers(len(_belongings()))], rng.uniform(40, 130))


def _spinner(rng: Generator, top: Picture) -> None:
    dial, sectors = np.zeros((200, 200, 4), np.uint8), int(rng.choice([4, 4, 6, 8]))
    cv2.circle(dial, (100, 100), 99, (235, 235, 235, 255), -1)
    for sector in range(sectors):
        colour = (*(255 * np.sqrt(pieces.paint(rng, pieces.BRIGHT[sector % 4]))).tolist(), 255)
        cv2.ellipse(dial, (100, 100), (92, 92), 360 * sector / sectors, 0, 360 / sectors, colour, -1)
    tip = np.rint(70 * towards(rng.uniform(0, 7))).astype(int)
    cv2.arrowedLine(dial, (100 - tip).tolist(), (100 + tip).tolist(), (30, 30, 30, 255), int(rng.integers(6, 14)))
    flat_things.lay(rng, top, dial, rng.uniform(22, 90))


def _flat_hand(rng: Generator, top: Picture) -> None:
    """Spread fingers in flat light, whose tips are as round as counters."""
    hand, width = np.zeros((200, 200, 4), np.uint8), int(rng.integers(14, 26))
    skin = (
        np.array(look_alikes.SKINS[rng.integers(len(look_alikes.SKINS))]) if rng.random() < 0.8 else pieces.paint(rng)
    )
    colour = (*(255 * np.sqrt(skin) * rng.uniform(0.85, 1.1)).tolist(), 255)
    cv2.circle(hand, (100, 160), 45, colour, -1)
    for spread in np.arange(-2, 3) * rng.uniform(0.2, 0.4):
        tip = (100, 160) + rng.uniform(80, 140) * towards(spread - np.pi / 2)
        cv2.line(hand, (100, 160), tip.astype(int).tolist(), colour, width, cv2.LINE_AA)
    flat_things.lay(rng, top, hand, rng.uniform(170, 330), tuple(rng.uniform(50, len(top) - 50, 2).tolist()))


FLAT_THINGS = {
    flat_things.playing_cards: 0.1,
    flat_things.page: 0.04,
    _belonging: 0.08,
    _spinner: 0.05,
    _flat_hand: 0.04,
}


def _as_filmed(picture: Picture, rng: Generator, grain: float, quality: int) -> Picture:
    speckle = rng.standard_normal(picture.shape[:2], np.float32) * grain
    return compressed(np.asarray(cv2.add(picture, cv2.merge([speckle] * 3), dtype=cv2.CV_8U), np.uint8), quality)


def _a_while_before(picture: Picture, rng: Generator) -> Picture:
    """The light has changed a little since, and the stand has swayed."""
    light = np.exp(rng.normal(0, 0.03) + rng.exponential(0.03) * tables.noise(rng, SCENE_PX, rng.uniform(50, 200)))
    relit = cv2.multiply(
        picture, cv2.merge([light * tint for tint in rng.normal(1, 0.008, 3).tolist()]), dtype=cv2.CV_8U
    )
    sway = np.c_[np.eye(2), rng.normal(0, 1.2, 2) * (rng.random() < 0.3)]
    return np.asarray(cv2.warpAffine(relit, sway, picture.shape[:2], borderMode=cv2.BORDER_REPLICATE), np.uint8)


def heap_scene(rng: Generator) -> Scene:
    """The picture has six planes, of which the last three are the empty tray.

    A counter's label holds x, y, the width of a circle of its area, and 1 if enough of it shows.
    """
    is_close = rng.random() < 0.1  # so that a coin's design, a button's holes and a die's pips are seen large
    width_px = rng.uniform(75, 190) if is_close else np.exp(rng.uniform(np.log(21), np.log(48)))
    table = Arrangement(studio := Studio(rng, SCENE_PX, width_px, most_tilt=45, most_stretch=1.2))
    bare = tables.table_top(rng, SCENE_PX)
    if (chance := rng.random()) < 0.03:
        flat_things.photograph(rng, bare)
    elif chance < 0.1:  # white paper
        bare[:] = rng.uniform(225, 255)
    top = bare.copy()
    for lay, how_often in FLAT_THINGS.items():
        if rng.random() < how_often:
            lay(rng, top)
    _add_decoys(table)
    box, stacking = any_box(rng), rng.choice([0, 0.12, 0.3])
    counters = heap_up(table, box, int(rng.choice([0, 2, 5, 9, 14, 18, 24])), stacking)
    others = table.solids + (fingers_over(table) if rng.random() < 0.07 else [])
    # What lay there before may have been taken away, and leaves a difference that is no counter.
    gone = heap_up(table, box, 4, 0) if rng.random() < 0.06 else []
    before = gone + [solid for solid in table.solids if rng.random() < 0.3]
    lighting = int(rng.integers(2**31))

    def photograph(solids: list[Solid], cloth: Picture) -> tuple[Picture, Floats]:
        studio.rng = np.random.default_rng(lighting)
        return studio.photograph(solids, tables.reflectance(cloth))

    picture, owners = photograph(counters + others, top)
    empty = _a_while_before(photograph(before, bare if rng.random() < 0.6 else top)[0], rng)
    labels = np.array([[*label_of(solid, studio), 0] for solid in counters], np.float32).reshape(-1, 4)
    shown = np.bincount(owners.astype(int).ravel() + 1, minlength=len(labels) + 1)[1 : len(labels) + 1]
    labels[:, 3] = shown > LEAST_SHOWN * np.pi / 4 * labels[:, 2] ** 2
    camera = rng.uniform(0.5, 3), int(rng.integers(65, 96))
    return Scene(np.dstack([_as_filmed(each, rng, *camera) for each in (picture, empty)]), labels)
