"""Scenes of dice, among things that look like them."""

import numpy as np
from numpy.random import Generator

from training.scenes import pieces, tables
from training.scenes.arrangement import BALL, Arrangement, towards
from training.scenes.scene import DECOY, SCENE_PX, Scene
from training.scenes.studio import Studio
from vision.dice.faces import DOT, PAINTED


def _throw_dice(table: Arrangement) -> None:
    """Throw one die, or a few that end up touching."""
    rng = table.rng
    at, turn, scale, shape = table.anywhere(), rng.uniform(0, 7), rng.uniform(0.85, 1.15), pieces.cube(rng)
    style = int(rng.integers(1 << 30))
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 4])):
        kind = int(rng.choice([1, 1, 2, 3, 4, 5, 6, 6, DOT, PAINTED, 2, 3, 4, 5]))
        maker = np.random.default_rng(style) if rng.random() < 0.7 else rng
        finish = pieces.colour_die(rng, kind == PAINTED) if kind >= DOT else pieces.number_die(maker, kind, shape)
        cocked = np.append(towards(rng.uniform(0, 7)) * rng.uniform(0.25, 0.65), 0) if rng.random() < 0.03 else None
        table.add(pieces.place(shape, finish, at, turn + np.pi / 2 * rng.integers(4), scale, cocked), kind, scale)
        side = turn + np.pi / 2 * rng.integers(4)
        if rng.random() < 0.5:
            at = at + scale * (towards(side) * rng.uniform(2, 2.1) + towards(side + np.pi / 2) * rng.normal(0, 0.5))
        else:
            at, turn = at + scale * towards(side) * rng.uniform(2.3, 2.8), rng.uniform(0, 7)


def _lay_dominoes(table: Arrangement) -> None:
    rng = table.rng
    at, turn, scale, style = table.anywhere(), rng.uniform(0, 7), rng.uniform(0.8, 1.2), pieces.domino(rng)
    for _ in range(rng.integers(2, 9)):
        finish = style[1]._replace(spots=pieces.domino(rng)[1].spots)
        ends = [at + side * scale * towards(turn) for side in (-1, 1)]
        if all(table.has_room(end, scale) for end in ends):
            table.add(pieces.place(style[0], finish, at, turn, scale), DECOY, 0)
            for end in ends:
                table.mark(end, scale)
        if rng.random() < 0.3:
            at, turn = table.anywhere(), rng.uniform(0, 7)
        elif rng.random() < 0.5:
            at = at + 4.05 * scale * towards(turn)
        else:
            at, turn = at + 3.05 * scale * towards(turn), turn + np.pi / 2


def _spill_sweets(table: Arrangement) -> None:
    """Glossy, round and with one glint each, they look much like ones."""
    rng, heap = table.rng, [table.anywhere()]
    like, scale, height = pieces.marble(rng, pieces.paint(rng)), rng.uniform(0.7, 1.4), rng.uniform(0.5, 1)
    if rng.random() < 0.5:
        like = like._replace(shine=float(rng.uniform(80, 400)), gloss=float(rng.uniform(1, 6)), seam=0.0)
    for _ in range(rng.integers(4, 25)):
        at = heap[rng.integers(len(heap))] + towards(rng.uniform(0, 7)) * np.float32(scale * rng.uniform(2, 2.3))
        finish = pieces.marble(rng, pieces.paint(rng), like)
        sizes = np.array([1, 1, height], np.float32) * np.float32(scale)
        if table.add(pieces.place(BALL, finish, at, rng.uniform(0, 7), sizes), DECOY, scale):
            heap.append(at)


def dice_scene(rng: Generator) -> Scene:
    face_px = np.exp(rng.uniform(np.log(20), np.log(60))) if rng.random() < 0.94 else rng.uniform(70, 200)
    table = Arrangement(Studio(rng, SCENE_PX, face_px, most_tilt=52, most_stretch=1.6))
    if rng.random() < 0.13:
        _lay_dominoes(table)
    elif rng.random() < 0.1:
        _spill_sweets(table)
    for _ in range(rng.choice([0, 2, 3, 4, 5, 6, 7])):
        _throw_dice(table)
    for _ in range(rng.choice([0, 0, 1, 3, 6])):
        kind = int(rng.integers(7))
        if kind < 3:
            table.add_decoy(*pieces.disc(rng, holes=kind > 0), rng.uniform(0.7, 1.6))
        elif kind == 3:
            table.add_decoy(BALL, pieces.marble(rng, pieces.paint(rng)), rng.uniform(0.4, 1.3))
        elif kind == 4:
            table.add_decoy(*pieces.card(rng), rng.uniform(0.8, 3.5))
        else:
            table.add_decoy(*pieces.oddment(rng), rng.uniform(0.6, 1.5))
    return table.scene(tables.table_top(rng, SCENE_PX, labelled=rng.random() < 0.1), at_top=True)
