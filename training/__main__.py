"""Train one of the networks and write it to vision/models: python -m training NETWORK."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from training import corpus, finder_lessons, networks
from training.checker_lessons import Lessons
from training.fitting import fit
from vision.dice import faces
from vision.marbles import finding

MODELS = Path(__file__).parent.parent / "vision" / "models"
STEPS = {"dice-finder": 11_000, "dice-faces": 13_000, "marble-finder": 10_000, "marble-check": 9_000}
FINDERS = {"dice-finder": ((8, 24, 32), (10.5, 30.0)), "marble-finder": ((16, 32, 40), (11.0, 23.0))}
"""The widths of the layers, and the range of sizes that it learns to find."""
CHECKERS = {
    "dice-faces": (
        (24, 40, 64, 96),
        2,
        Lessons("dice-finder", (1, 2, 4), faces.CROP_PX, faces.KINDS, 7, pieces_a_scene=20),
    ),
    "marble-check": ((16, 32, 40, 64), 1, Lessons("marble-finder", (2,), finding.CROP_PX, 2, 3, pieces_a_scene=5)),
}


def train(name: str, work: Path, seed: int, steps: int) -> torch.nn.Module:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    scenes = corpus.load("dice" if name.startswith("dice") else "marbles", work, seed)
    if name in FINDERS:
        layers, sizes = FINDERS[name]
        network = networks.finder(*layers, depth=3)
        fit(network, finder_lessons.batches(scenes, sizes, rng), finder_lessons.loss, steps)
    else:
        widths, depth, lessons = CHECKERS[name]
        network = networks.checker(lessons.pixels, widths, depth, lessons.kinds + lessons.pose_values)
        fit(network, lessons.batches([lessons.with_phantoms(scene) for scene in scenes], rng), lessons.loss, steps)
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "network", choices=STEPS, help="train each finder first: its mistakes are the checker's lessons"
    )
    parser.add_argument("--work", type=Path, default=Path("build/scenes"), help="where the generated scenes are kept")
    parser.add_argument("--out", type=Path, default=MODELS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    # One thread makes a run repeatable.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    trained = train(args.network, args.work, args.seed, args.steps or STEPS[args.network])
    networks.export(trained, args.out / f"{args.network}.onnx")
