"""Makes scenes on every core and keeps them on disk, in shards that any process can map into its memory."""

import multiprocessing
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from training.scenes.scene import Scene

T = TypeVar("T")
SHARD_SCENES = 250


@dataclass(frozen=True)
class Shard:
    """Some scenes, which follow from the seed and the shard's number alone."""

    folder: Path
    make_scene: Callable[[Generator], Scene]
    seed: int
    number: int
    count: int

    def _path(self, suffix: str) -> Path:
        return self.folder / f"{self.seed}-{self.number}-{self.count}.{suffix}"

    def write(self) -> None:
        """The labels are written last, so a shard that has them is whole."""
        if self._path("labels").exists():
            return
        rng = np.random.default_rng([self.seed, self.number])
        scenes = [self.make_scene(rng) for _ in range(self.count)]
        self.folder.mkdir(parents=True, exist_ok=True)
        np.save(self._path("npy"), [scene.picture for scene in scenes])
        self._path("labels").write_bytes(pickle.dumps([scene.labels for scene in scenes]))

    def scenes(self) -> list[Scene]:
        pictures = np.asarray(np.load(self._path("npy"), mmap_mode="r"))
        return list(map(Scene, pictures, pickle.loads(self._path("labels").read_bytes())))


def in_parallel(work: Callable[[Shard], T], shards: Iterable[Shard], cores: int) -> list[T]:
    with multiprocessing.get_context("fork").Pool(cores) as pool:
        return pool.map(work, shards, chunksize=1)


def written(folder: Path, make_scene: Callable[[Generator], Scene], seed: int, count: int, cores: int) -> list[Shard]:
    """Return shards with so many scenes in all, after making those that the folder lacks."""
    size = min(count, SHARD_SCENES)
    shards = [Shard(folder, make_scene, seed, number, size) for number in range(count // size)]
    in_parallel(Shard.write, shards, cores)
    return shards
