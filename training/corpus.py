"""Keeps generated scenes on disk, since drawing them takes as long as learning from them."""

import pickle
from pathlib import Path

import numpy as np

from training.scenes.dice_scenes import dice_scene
from training.scenes.marble_scenes import marble_scene
from training.scenes.scene import Scene

LAYOUTS = {"dice": dice_scene, "marbles": marble_scene}
SHARD = 500


def shard(kind: str, work: Path, seed: int, number: int, count: int = SHARD) -> list[Scene]:
    """Return some scenes, which are drawn unless the work folder has them."""
    path = work / f"{kind}-{seed}-{number}-{count}.pickle"
    if not path.exists():
        rng, draft = np.random.default_rng([seed, number]), path.with_suffix(".part")
        work.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(pickle.dumps([LAYOUTS[kind](rng) for _ in range(count)]))
        draft.replace(path)
        print(f"drew {path.stem}", flush=True)
    return list(pickle.loads(path.read_bytes()))


def load(kind: str, work: Path, seed: int, count: int) -> tuple[list[Scene], list[Scene]]:
    """Return so many scenes to learn from, and others to validate on."""
    size = min(count, SHARD)
    validation, *rest = (shard(kind, work, seed, number, size) for number in range(count // size + 1))
    return [scene for scenes in rest for scene in scenes], validation
