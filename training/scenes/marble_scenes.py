"""Scenes of marbles, and of sweets and counters that stand in for them."""

import numpy as np
from numpy.random import Generator

from training.scenes import look_alikes, pieces, tables
from training.scenes.arrangement import BALL, Arrangement, towards
from training.scenes.geometry import Shape
from training.scenes.scene import MARBLE, SCENE_PX, Scene
from training.scenes.studio import Studio
from vision.pictures import Floats


def _sweet(rng: Generator, height: float) -> Floats:
    """Return the scales of a sweet, which is flattened, and now and then long."""
    across = rng.uniform(0.9, 1.08, 2) * (1 + (rng.random() < 0.1) * rng.uniform(0, 0.3), 1)
    return np.array([*across, height], np.float32)


def marble_scene(rng: Generator) -> Scene:
    table = Arrangement(Studio(rng, SCENE_PX, rng.uniform(25, 42), most_tilt=22, most_stretch=1.2))
    top = tables.table_top(rng, SCENE_PX)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        table.add_decoy(*(look_alikes.oddment if rng.random() < 0.7 else look_alikes.card)(rng), rng.uniform(0.6, 2))
    palette = [pieces.paint(rng) for _ in range(rng.integers(1, 6))]
    if rng.random() < 0.25:  # green on green felt
        palette.append(
            np.asarray(tables.reflectance(top[::16, ::16]).mean((0, 1)) * rng.uniform(0.6, 2), np.float32).clip(0, 0.9)
        )
    like, sweets, chips = pieces.marble(rng, palette[0]), rng.random() < 0.35, rng.random() < 0.04
    shape, height = Shape((1.0, 1.0, 0.1), 1.0, 0.05) if chips else BALL, rng.uniform(0.5, 0.9)
    for _ in range(rng.choice([0, 2, 4, 8, 12, 14])):
        group, heading, bend = [table.anywhere()], rng.uniform(0, 7), rng.choice([0.35, 2.0])
        for _ in range(rng.choice([1, 1, 2, 3, 5, 9, 24])):
            finish = pieces.marble(rng, palette[rng.integers(len(palette))], like)
            scale = _sweet(rng, height) if sweets else 1.0
            tip = None if sweets or chips else rng.normal(0, 2, 3).astype(np.float32)
            heading += rng.normal(0, bend)
            apart = 2 + (rng.random() < 0.15) * rng.uniform(0, 0.7) - chips * rng.uniform(0, 0.6)
            at = group[rng.integers(len(group)) if bend > 1 else -1] + towards(heading) * np.float32(apart)
            if table.add(pieces.place(shape, finish, at, rng.uniform(0, 7), scale, tip), MARBLE, 0.7 if chips else 1):
                group.append(at)
    return table.scene(top, at_top=False)
