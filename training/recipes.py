"""What each network is, what it learns from, and for how long."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator

from training import corpus, examples, networks, photographs
from training.checker_lessons import CLOSELY, ROUGHLY, CheckerLessons, Syllabus
from training.examples import Earlier, Example
from training.finder_lessons import FinderLessons
from training.fitting import Lessons, fit
from training.legibility import hide_illegible
from training.scenes.scene import Scene
from vision.dice import faces, kinds
from vision.marbles import finding

SCENES = {"dice": 20_000, "marbles": 10_000}


@dataclass(frozen=True)
class Finder:
    pieces: str
    steps: int
    widths: tuple[int, int, int]
    sizes: tuple[float, float]
    """The least and greatest width of piece that it learns to find."""


@dataclass(frozen=True)
class Checker:
    pieces: str
    steps: int
    widths: tuple[int, int, int, int]
    syllabus: Syllabus
    examples: Callable[[Scene, Earlier, Generator], Iterable[Example]]


RECIPES: dict[str, Finder | Checker] = {
    "dice-finder": Finder("dice", 12_000, (8, 32, 32), (10.5, 30.0)),
    faces.AIMER: Checker(
        "dice",
        10_000,
        (16, 32, 64, 96),
        Syllabus(faces.CROP_PX[faces.AIMER], kinds.KINDS, 7, ROUGHLY, kinds.NUMERALS, pose_weight=3),
        examples.for_the_aimer,
    ),
    faces.READER: Checker(
        "dice",
        24_000,
        (16, 48, 64, 128),
        Syllabus(faces.CROP_PX[faces.READER], kinds.KINDS, 7, CLOSELY, kinds.NUMERALS, pose_weight=0.5),
        examples.for_the_reader,
    ),
    "marble-finder": Finder("marbles", 8_000, (8, 32, 32), (10.0, 21.0)),
    "marble-check": Checker(
        "marbles", 12_000, (16, 32, 48, 64), Syllabus(finding.CROP_PX, 2, 3, ROUGHLY), examples.for_marbles
    ),
}
"""In the order in which they are trained, since some learn from the mistakes of earlier ones."""
LEGIBLE = {Finder: 0.55, Checker: 0.38}
"""A finder sees a die at half the size that a checker does."""


@dataclass(frozen=True)
class Run:
    work: Path
    out: Path
    photographs: Path | None
    seed: int
    share: float
    """Of the full number of scenes and steps."""


def train(name: str, run: Run) -> None:
    """Write a network to the run's folder."""
    recipe, rng = RECIPES[name], np.random.default_rng(run.seed)
    torch.manual_seed(run.seed)
    scenes, drawn = corpus.load(recipe.pieces, run.work, run.seed, round(SCENES[recipe.pieces] * run.share))
    for scene in (*scenes, *drawn) if recipe.pieces == "dice" else ():
        hide_illegible(scene, LEGIBLE[type(recipe)])
    held_out = {"drawn": drawn}
    if run.photographs and recipe.pieces == "dice":
        real, held_out["real"] = photographs.load(run.photographs, rng)
        scenes += real

    def lessons(scenes: list[Scene]) -> Lessons:
        if isinstance(recipe, Finder):
            return FinderLessons(scenes, recipe.sizes)
        earlier = Earlier(run.out)
        return CheckerLessons([e for scene in scenes for e in recipe.examples(scene, earlier, rng)], recipe.syllabus)

    if isinstance(recipe, Finder):
        network = networks.finder(*recipe.widths, depth=3)
    else:
        syllabus = recipe.syllabus
        network = networks.checker(syllabus.pixels, recipe.widths, 1, syllabus.kinds + syllabus.pose_values)
    validation = {kind: lessons(scenes) for kind, scenes in held_out.items()}
    best = fit(network, lessons(scenes), validation, max(round(recipe.steps * run.share), 1), rng)
    networks.export(best, run.out / f"{name}.onnx")
