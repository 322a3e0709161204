"""Scenes of marbles, on floors and among things that get mistaken for them."""

import itertools
import math

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import dice, flat_things, look_alikes, pieces, round_marks, tables
from training.scenes.arrangement import BALL, Arrangement, towards
from training.scenes.geometry import Shape
from training.scenes.marbles import PLAIN_MAKES, Make
from training.scenes.scene import DECOY, HIDDEN, KIND, MARBLE, SCENE_PX, Scene
from training.scenes.studio import Studio
from vision.pictures import Floats, Picture, patch

LOOK_ALIKES = (*[look_alikes.oddment] * 4, look_alikes.card, look_alikes.brick, look_alikes.lid, look_alikes.plug)
ON_THREE = math.sqrt(8 / 3)  # how much higher a ball lies when it has climbed onto three that touch
FAINTEST = 2.5  # levels; learning marbles that show less than this teaches a network to see them in any smudge


def _floor(table: Arrangement, is_dark: bool) -> Picture:
    rng = table.rng
    top = tables.table_top(rng, SCENE_PX)
    for lay, chance in ((flat_things.photograph, 0.05), (flat_things.belongings, 0.2)):
        if rng.random() < chance:
            table.mirages += lay(rng, top)
    if is_dark:
        top = np.asarray(cv2.convertScaleAbs(top, alpha=min(rng.uniform(25, 70) / (top.mean() + 1), 1)), np.uint8)
    for mark in (round_marks.spots, round_marks.holes):
        if rng.random() < 0.09:
            mark(table, top)
    return top


def _sit_at_the_edge(table: Arrangement) -> None:
    """A knee, a foot in a sock, or a bare one, whose toes are as round as marbles."""
    rng, inwards = table.rng, table.rng.uniform(0, 7)
    is_bare, width = rng.random() < 0.6, rng.uniform(2.8, 4.5)
    skin = np.array(look_alikes.SKINS[rng.integers(len(look_alikes.SKINS))], np.float32)
    body = skin if is_bare else pieces.paint(rng)
    finish = pieces.plain(rng, body, body)._replace(gloss=0.05, shine=10.0, mottle=float(rng.uniform(0.02, 0.15)))
    tip = table.anywhere() / 2 - towards(inwards) * np.float32(table.studio.half_width / 2)
    limb = Shape((8.0, width, 1.6), width * float(rng.uniform(0.6, 1)), 1.5)
    table.add(pieces.place(limb, finish, tip - 8 * towards(inwards), inwards), DECOY, 0)
    for back in (width, 8):
        table.mark(tip - back * towards(inwards), width)
    for toe in np.linspace(-1, 1, 5) if is_bare and rng.random() < 0.7 else ():
        size = width / 4.2 * (1 + 0.25 * toe)
        at = tip + towards(inwards + np.pi / 2) * toe * width * 0.75 + towards(inwards) * (0.3 * toe - toe**2)
        table.solids.append(pieces.place(BALL, finish, at, inwards, np.array([1.7, 1, 1], np.float32) * size))
        table.kinds.append(DECOY)
        table.mark(at, 1.5 * size)


def _clutter(table: Arrangement) -> None:
    rng = table.rng
    if rng.random() < 0.1:
        _sit_at_the_edge(table)
    for _ in range(rng.choice([0, 0, 0, 1, 2, 4])):
        if (chance := rng.random()) < 0.15:
            cube = dice.cube(rng)
            table.add_decoy(cube, dice.with_pips(rng, int(rng.integers(1, 7)), cube), rng.uniform(0.7, 1.1))
        else:
            make = look_alikes.button if chance < 0.3 else LOOK_ALIKES[rng.integers(len(LOOK_ALIKES))]
            table.add_decoy(*make(rng), rng.uniform(0.6, 1.7))


def _climb(table: Arrangement, make: Make, group: list[Floats], paint: Floats) -> None:
    for three in itertools.combinations(group[:8], 3):
        if all(math.dist(a, b) < 2.2 for a, b in itertools.combinations(three, 2)):
            solid = make.marble(table.rng, paint, np.mean(three, 0))
            table.solids.append(solid._replace(centre=solid.centre + np.array([0, 0, ON_THREE], np.float32)))
            table.kinds.append(MARBLE)
            return


def _roll_a_group(table: Arrangement, make: Make, palette: list[Floats]) -> None:
    """A line, a straggling bunch, or a clump packed as tightly as magnets pack."""
    rng, group = table.rng, [table.anywhere()]
    heading, form = rng.uniform(0, 7), rng.choice(["line", "bunch", "clump"])
    paints = [palette[rng.integers(len(palette))]] if rng.random() < 0.25 else palette
    overlap, laid = (make.name == "counter") * 0.6, []
    for _ in range(rng.choice([1, 1, 2, 3, 5, 9, 24])):
        heading += np.pi / 3 * rng.integers(6) if form == "clump" else rng.normal(0, 0.35 if form == "line" else 2)
        apart = 2 + (form != "clump" and rng.random() < 0.2) * rng.uniform(0, 0.7) - rng.uniform(0, overlap)
        at = group[-1 if form == "line" else rng.integers(len(group))] + towards(heading) * np.float32(apart)
        room = 1 - overlap / 2
        if table.has_room(at, room):
            table.add(make.marble(rng, paints[rng.integers(len(paints))], at), MARBLE, room)
            group.append(at)
            laid.append(at)
    if make.is_ball and rng.random() < 0.2:
        _climb(table, make, laid, palette[rng.integers(len(palette))])


def _without_the_invisible(scene: Scene) -> Scene:
    for label in scene.labels:
        kind, x, y, size = label[:4].tolist()
        if kind == MARBLE and cv2.meanStdDev(patch(scene.picture, x, y, 1.3 * size, 10))[1].max() < FAINTEST:
            label[KIND] = HIDDEN
    return scene


def _showered(table: Arrangement, top: Picture, make: Make, is_dark: bool) -> Scene:
    rng = table.rng
    palette = [pieces.paint(rng) for _ in range(rng.integers(1, 6))]
    if is_dark or rng.random() < 0.12:
        palette.append(pieces.paint(rng, "black", "black", "brown"))
    if rng.random() < 0.25:  # green on green felt
        floor = tables.reflectance(top[::16, ::16]).mean((0, 1))
        palette.append(np.asarray(floor * rng.uniform(0.6, 2), np.float32).clip(0, 0.9))
    for _ in range(rng.choice([0, 2, 4, 6, 9, 13])):
        _roll_a_group(table, make, palette)
    if rng.random() < 0.12:
        round_marks.reflections(table, top, [s for s, k in zip(table.solids, table.kinds, strict=True) if k == MARBLE])
    return _without_the_invisible(table.scene(top, at_top=False))


def marble_scene(rng: Generator) -> Scene:
    table = Arrangement(Studio(rng, SCENE_PX, rng.uniform(23, 40), most_tilt=35, most_stretch=1.2))
    is_dark, make = rng.random() < 0.12, Make.any(rng)
    top = _floor(table, is_dark)
    _clutter(table)
    return _showered(table, top, make, is_dark)


def plain_marble_scene(rng: Generator) -> Scene:
    """With no holes, toes or two-tone marbles, from which a close look learns to doubt real marbles."""
    is_clear = rng.random() < 0.4
    table = Arrangement(Studio(rng, SCENE_PX, rng.uniform(25, 46), most_tilt=25, most_stretch=1.3, is_clear=is_clear))
    top = tables.bare_top(rng, SCENE_PX) if rng.random() < 0.2 else tables.table_top(rng, SCENE_PX)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        table.add_decoy(*LOOK_ALIKES[rng.integers(len(LOOK_ALIKES))](rng), rng.uniform(0.6, 2))
    return _showered(table, top, Make.any(rng, PLAIN_MAKES), is_dark=False)
