"""Keeps generated scenes on disk, since drawing them takes as long as learning from them."""

import pickle
from pathlib import Path

import numpy as np

from training.scenes.dice_scenes import dice_scene
from training.scenes.marble_scenes import marble_scene
from training.scenes.scene import Scene

LAYOUTS = {"dice": dice_scene, "marbles": marble_scene}
SCENES = {"dice": 26_000, "marbles": 16_000}
SHARD = 1000


def load(kind: str, work: Path, seed: int) -> list[Scene]:
    """Return the scenes of a kind, drawing those that the work folder lacks."""
    scenes: list[Scene] = []
    work.mkdir(parents=True, exist_ok=True)
    for shard in range(SCENES[kind] // SHARD):
        path = work / f"{kind}-{seed}-{shard}.pickle"
        if not path.exists():
            rng = np.random.default_rng([seed, shard])
            draft = path.with_suffix(".part")
            draft.write_bytes(pickle.dumps([LAYOUTS[kind](rng) for _ in range(SHARD)]))
            draft.replace(path)
            print(f"{kind}: drew {(shard + 1) * SHARD} of {SCENES[kind]} scenes", flush=True)
        scenes += pickle.loads(path.read_bytes())
    return scenes
