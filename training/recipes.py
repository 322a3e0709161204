"""What each network is, what it learns from, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from training import corpus, examples, networks
from training.cards import datasets as card_datasets
from training.cards.material import HELD_OUT, LEARNT
from training.cards.scenes import CardScene, whole_scene
from training.cards.table import Stock
from training.corpus import Shard
from training.counters import dataset as counter_dataset
from training.counters.scenes import heap_scene
from training.crop_dataset import AFTER_A_FINDER, AFTER_THE_AIMER, CropDataset, CropTask
from training.finder_dataset import FinderDataset
from training.fitting import LEARNING_RATE, RESUMED_LEARNING_RATE, Dataset, fit, some_inputs
from training.photographs import photographed_scene
from training.resuming import restore
from training.scenes.dice_scenes import dice_scene
from training.scenes.marble_scenes import marble_scene, plain_marble_scene
from training.scenes.scene import Scene
from vision.cards import face as card_face
from vision.cards import finding as card_finding
from vision.counters import finding as counter_finding
from vision.dice import faces
from vision.dice.kinds import KIND_COUNT, NUMERALS
from vision.marbles import finding as marble_finding

DICE_SCENES = 28_000
PHOTOGRAPHED_SCENES = 4_000
MARBLE_SCENES = 10_000
PLAIN_MARBLE_SCENES = 9_000
HEAP_SCENES = 12_000
CARD_SCENES = 17_000
CARD_FACES = 8_000
CARD_CLOSE_UPS = 200_000
VALIDATION_SCENES = 500
FEWEST_SCENES = 20  # of any sort, in a trial


@dataclass(frozen=True)
class Run:
    work: Path
    out: Path
    photographs: Path | None
    seed: int
    share: float
    """Of the full number of scenes and steps."""
    cores: int
    is_validation: bool = False

    def count(self, full: int) -> int:
        return max(round((VALIDATION_SCENES if self.is_validation else full) * self.share), FEWEST_SCENES)

    def shards(self, name: str, make_scene: Callable[[Generator], Scene], full: int) -> list[Shard]:
        return corpus.written(self.work / name, make_scene, self.seed, self.count(full), self.cores)


def _dice(run: Run) -> list[Shard]:
    shards = run.shards("dice", dice_scene, DICE_SCENES)
    if run.photographs and not run.is_validation:
        shards += run.shards("photographs", partial(photographed_scene, run.photographs), PHOTOGRAPHED_SCENES)
    return shards


def _marbles(run: Run) -> list[Shard]:
    return run.shards("marbles", marble_scene, MARBLE_SCENES)


def _scenes(shards: list[Shard]) -> list[Scene]:
    return [scene for shard in shards for scene in shard.scenes()]


def _crops(shards: list[Shard], choose: examples.Chooser, task: CropTask, run: Run) -> Dataset:
    chosen = corpus.in_parallel(partial(examples.in_shard, choose, run.out), shards, run.cores)
    return CropDataset(_scenes(shards), [rows for shard in chosen for rows in shard], task)


@cache
def _card_stock(run: Run) -> Stock:
    material = HELD_OUT if run.is_validation else LEARNT
    return Stock(np.random.default_rng(run.seed), material, run.count(CARD_FACES))


@cache
def _card_scenes(run: Run) -> list[CardScene]:
    rng = np.random.default_rng([run.seed, 1])
    return [whole_scene(rng, _card_stock(run)) for _ in range(run.count(CARD_SCENES))]


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    dataset: Callable[[Run], Dataset]
    steps: int
    batch: int


def _crop_recipe(
    shards: Callable[[Run], list[Shard]],
    choose: examples.Chooser,
    task: CropTask,
    widths: tuple[int, int, int, int],
    steps: int,
) -> Recipe:
    network = partial(networks.checker, task.pixels, widths, task.kinds + task.pose_values)
    return Recipe(network, lambda run: _crops(shards(run), choose, task, run), steps, batch=128)


RECIPES = {
    "dice-finder": Recipe(
        partial(networks.finder, (16, 32, 32), depth=3),
        lambda run: FinderDataset(_scenes(_dice(run)), sizes=(10.5, 30.0)),
        steps=18_000,
        batch=32,
    ),
    faces.AIMER: _crop_recipe(
        _dice,
        examples.for_the_aimer,
        CropTask(faces.CROP_PX[faces.AIMER], KIND_COUNT, 7, AFTER_A_FINDER, NUMERALS, pose_weight=3),
        widths=(16, 32, 64, 96),
        steps=14_000,
    ),
    faces.READER: _crop_recipe(
        _dice,
        examples.for_the_reader,
        CropTask(faces.CROP_PX[faces.READER], KIND_COUNT, 7, AFTER_THE_AIMER, NUMERALS, pose_weight=0.5),
        widths=(16, 48, 64, 128),
        steps=36_000,
    ),
    "marble-finder": Recipe(
        partial(networks.finder, (8, 32, 32), depth=3),
        lambda run: FinderDataset(_scenes(_marbles(run)), sizes=(10.0, 21.0)),
        steps=8_000,
        batch=24,
    ),
    "marble-check": _crop_recipe(
        lambda run: run.shards("plain marbles", plain_marble_scene, PLAIN_MARBLE_SCENES),
        examples.for_marbles,
        CropTask(marble_finding.CROP_PX, 2, 3, AFTER_A_FINDER),
        widths=(16, 32, 48, 64),
        steps=12_000,
    ),
    counter_finding.FINDER: Recipe(
        counter_dataset.finder,
        lambda run: counter_dataset.HeapDataset(_scenes(run.shards("heaps", heap_scene, HEAP_SCENES))),
        steps=24_000,
        batch=32,
    ),
    card_finding.FINDER: Recipe(
        partial(networks.finder, (16, 32, 48), depth=4, answers=6),
        lambda run: card_datasets.FinderDataset(_card_scenes(run)),
        steps=7_000,
        batch=24,
    ),
    card_finding.AIMER: Recipe(
        partial(networks.checker, card_finding.AIM_PX, (16, 32, 64, 48), answers=9),
        lambda run: card_datasets.AimerDataset(_card_scenes(run), examples.Trained(run.out)),
        steps=9_000,
        batch=48,
    ),
    card_face.READER: Recipe(
        partial(networks.pooling, (16, 32, 64, 96), answers=sum(map(len, card_face.QUESTIONS))),
        lambda run: card_datasets.ReaderDataset(_card_stock(run), run.count(CARD_CLOSE_UPS)),
        steps=20_000,
        batch=32,
    ),
}
"""In the order in which they are trained, since some learn from the mistakes of earlier ones."""


def train(name: str, run: Run, resume: bool) -> None:
    """Write a network to the run's folder. With `resume`, go on from the one that is there."""
    recipe = RECIPES[name]
    torch.manual_seed(run.seed)
    validation = recipe.dataset(replace(run, seed=run.seed + 1, is_validation=True))
    steps = max(round(recipe.steps * run.share), 1)
    network, dataset, path = recipe.network(), recipe.dataset(run), run.out / f"{name}.onnx"
    if resume:
        restore(network, path, some_inputs(dataset, 4 * recipe.batch))
    rate = RESUMED_LEARNING_RATE if resume else LEARNING_RATE
    networks.export(fit(network, dataset, validation, steps, recipe.batch, run.cores, rate), path)
