"""What a checker is shown, and how its answers are marked."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import varied
from training.fitting import Batch
from training.scenes.scene import AXES, CENTRE, COLUMNS, DECOY, HIDDEN, KIND, SCENE_PX, SIZE, Scene
from vision import networks
from vision.networks import Spot
from vision.pictures import Floats, scaled

BATCH, SHUFFLED_BATCHES = 128, 8
FOOLED_ODDS, MOST_PHANTOMS = -4.0, 4  # for each size of search
SMALLEST_PHANTOM, SMALLEST_DECOY = 19, 14  # pixels
NEAR, SAME_SIZE = 0.45, 0.55  # in piece widths, and as a logarithm: a spot this like a piece is no decoy
POSE_WEIGHTS = (1, 1, 1, 1, 1, 0.15, 0.15)  # x, y, size, two of stretch, two of angle


def _is_no_piece(spot: Spot, labels: Floats) -> bool:
    pieces = labels[labels[:, KIND] != DECOY]
    near = np.hypot(*(pieces[:, CENTRE] - (spot.x, spot.y)).T) < NEAR * pieces[:, SIZE]
    return not (near & (np.abs(np.log(spot.size / pieces[:, SIZE])) < SAME_SIZE)).any()


def _pose(label: Floats, spot: Spot) -> list[float]:
    left, lengths, right = np.linalg.svd(label[AXES].reshape(2, 2))
    stretch, turn = left @ np.diag(np.log(lengths)) @ left.T, left @ right
    angle = 4 * np.arctan2(turn[1, 0], turn[0, 0])
    dx, dy = (label[CENTRE] - (spot.x, spot.y)) / spot.size
    along, diagonal = (stretch[0, 0] - stretch[1, 1]) / 2, stretch[0, 1]
    return [dx, dy, np.log(label[SIZE] / spot.size), along, diagonal, np.cos(angle), np.sin(angle)]


@dataclass(frozen=True)
class Lessons:
    finder: str
    shrinks: tuple[int, ...]
    pixels: int
    kinds: int
    pose_values: int
    pieces_a_scene: int

    def with_phantoms(self, scene: Scene) -> Scene:
        """Add, as decoys, the places where the finder sees a piece that is not there."""
        picture, phantoms = scene.picture(), []
        for shrink in self.shrinks:
            seen = networks.find(self.finder, scaled(picture, 1 / shrink), FOOLED_ODDS)
            spots = (spot.scaled(shrink) for spot in seen)
            false = [spot for spot in spots if spot.size > SMALLEST_PHANTOM and _is_no_piece(spot, scene.labels)]
            phantoms += [[DECOY, spot.x, spot.y, spot.size, 0, 0, 0, 0] for spot in false[:MOST_PHANTOMS]]
        return Scene(scene.jpeg, np.vstack([scene.labels, np.array(phantoms, np.float32).reshape(-1, COLUMNS)]))

    def _spots(self, labels: Floats, rng: Generator) -> Iterator[tuple[Spot, list[float]]]:
        share = self.pieces_a_scene / max((labels[:, KIND] > DECOY).sum(), 1)
        for label in labels:
            kind, x, y, size = label[:4].tolist()
            in_view = 0 < x < SCENE_PX - 1 and 0 < y < SCENE_PX - 1
            if kind == HIDDEN or not in_view or (kind != DECOY and rng.random() > share):
                continue
            dx, dy, grow = np.clip(rng.normal(0, 1, 3), -2.5, 2.5) * (0.1, 0.1, 0.15) * rng.uniform(0.3, 1)
            spot = Spot(x + dx * size, y + dy * size, size * np.exp(grow), 0)
            if kind != DECOY:
                yield spot, [kind, *_pose(label, spot)[: self.pose_values]]
                if rng.random() > 0.2:
                    continue
                # A side face, a shadow, the seam between two pieces, or one pip taken for a piece.
                dx, dy = rng.normal(0, 0.5, 2)
                spot = Spot(x + dx * size, y + dy * size, size * rng.choice([0.4, 0.8, 1, 1, 2]), 0)
            if spot.size > SMALLEST_DECOY and _is_no_piece(spot, labels) and rng.random() < 0.8:
                yield spot, [DECOY] + [0.0] * self.pose_values

    def batches(self, scenes: list[Scene], rng: Generator) -> Iterator[Batch]:
        while True:
            inputs: list[Floats] = []
            targets = []
            while len(inputs) < BATCH * SHUFFLED_BATCHES:
                picture, labels = varied(scenes[rng.integers(len(scenes))], rng)
                for spot, target in self._spots(labels, rng):
                    inputs.append(networks.close_input(picture, spot, self.pixels))
                    targets.append(target)
            for chosen in rng.permutation(BATCH * SHUFFLED_BATCHES).reshape(-1, BATCH):
                yield np.stack([inputs[i] for i in chosen]), np.array([targets[i] for i in chosen], np.float32)

    def loss(self, answers: Tensor, targets: Tensor) -> Tensor:
        answers, kinds = answers.flatten(1), targets[:, 0].long()
        errors = functional.smooth_l1_loss(answers[:, self.kinds :], targets[:, 1:], reduction="none", beta=0.02)
        posing = errors @ errors.new_tensor(POSE_WEIGHTS[: self.pose_values])
        return functional.cross_entropy(answers[:, : self.kinds], kinds) + (posing * (kinds != DECOY)).mean()
