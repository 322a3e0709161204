"""What each card network is shown, and how its answers are marked."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import augmented, crop_inputs, finder_inputs
from training.cards.scenes import SCENE_PX, CardScene, close_up
from training.cards.table import Stock
from training.examples import Trained
from vision.cards.face import QUESTIONS, reader_input
from vision.cards.finding import FINDER, LEAST_LOG_ODDS, WIDTHS, aim_crop
from vision.cards.outline import FACE_PX, SQUARE, Corners, spot_of
from vision.detection import CELL, USUAL_SIZE, spots_in
from vision.networks import Spot, finder_input
from vision.pictures import Floats, Picture

IGNORED = -1
FINDER_PX = SCENE_PX // 2
OWN_CELLS = 0.7  # cells this near a card's middle must see it
NEAR_CELLS = 1.2  # and those this near may
SIZE_MARGIN = 1.4  # cards this near to the range of widths are ignored by the loss
NEAR_A_CARD = 0.5  # widths; a detection this near to a card is no false positive
USUAL_LOSS = 6  # for a whole picture
NO_CARDS = 0.17  # of the reader's examples
_LEVELS = np.linspace(0, 1, 256)


def _shrunk(scene: CardScene) -> Picture:
    return np.asarray(cv2.resize(scene.picture, (FINDER_PX,) * 2, interpolation=cv2.INTER_AREA), np.uint8)


class FinderDataset:
    inputs = staticmethod(finder_inputs)

    def __init__(self, scenes: list[CardScene]) -> None:
        self._scenes = scenes

    def __len__(self) -> int:
        return len(self._scenes)

    def example(self, index: int, rng: Generator) -> tuple[Picture, Floats]:
        """A cell's target is presence, x, y, log size, and the cosine and sine of twice the angle.

        `is_card` is None for one that is partly covered, which is ignored.
        """
        scene, cells = self._scenes[index], FINDER_PX // CELL
        seen = augmented(_shrunk(scene), rng)
        targets, (rows, columns) = np.zeros((6, cells, cells), np.float32), np.indices((cells, cells))
        for corners, is_card in scene.things:
            spot = spot_of((corners + 0.5) / 2 - 0.5)
            if is_card is not False and WIDTHS[0] / SIZE_MARGIN < spot.size < WIDTHS[1] * SIZE_MARGIN:
                dx, dy = (spot.x + 0.5) / CELL - 0.5 - columns, (spot.y + 0.5) / CELL - 0.5 - rows
                reach = np.maximum(np.abs(dx), np.abs(dy))
                targets[0, (reach < NEAR_CELLS) & (targets[0] == 0)] = IGNORED
                if is_card and WIDTHS[0] <= spot.size <= WIDTHS[1]:
                    own, pose = reach < OWN_CELLS, (math.cos(2 * spot.angle), math.sin(2 * spot.angle))
                    targets[:, own] = np.broadcast_arrays(1, dx[own], dy[own], math.log(spot.size / USUAL_SIZE), *pose)
        if rng.random() < 0.5:
            seen, targets = seen[:, ::-1], targets[..., ::-1] * np.array([1, -1, 1, 1, 1, -1], "f")[:, None, None]
        if rng.random() < 0.5:
            seen, targets = seen[::-1], targets[:, ::-1] * np.array([1, 1, -1, 1, 1, -1], "f")[:, None, None]
        if rng.random() < 0.5:
            seen, targets = seen.swapaxes(0, 1), targets.swapaxes(1, 2)[[0, 2, 1, 3, 4, 5]]
            targets[4] *= -1
        return seen, targets

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        present, counted = targets[:, 0] == 1, targets[:, 0] != IGNORED
        seeing = functional.binary_cross_entropy_with_logits(answers[:, 0], present.float(), reduction="none")
        misplacing = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:], reduction="none", beta=0.05)
        placing = misplacing.sum(1) + 2 * misplacing[:, 2]  # the size is_card thrice
        return (seeing * counted).sum((1, 2)) / USUAL_LOSS, (placing * present).sum((1, 2)) / USUAL_LOSS


def _detections(scene: CardScene, trained: Trained) -> list[Spot]:
    cells = trained.run(FINDER, finder_input(_shrunk(scene))[None])[0]
    return [spot.scaled(2) for spot in spots_in(cells, LEAST_LOG_ODDS)]


class AimerDataset:
    """Every uncovered card, some covered ones and look-alikes, and whatever else the finder takes for a card."""

    inputs = staticmethod(crop_inputs)

    def __init__(self, scenes: list[CardScene], trained: Trained) -> None:
        self._looks: list[tuple[Picture, Spot, Corners | None]] = []
        for scene in scenes:
            cards = [spot_of(corners) for corners, is_card in scene.things if is_card is not False]
            decoys = [spot_of(corners) for corners, is_card in scene.things if is_card is False][-1:]
            anywhere = [] if scene.things else [Spot(SCENE_PX / 2, SCENE_PX / 2, 2 * WIDTHS[1], 0)]
            for spot in _detections(scene, trained) + decoys + anywhere:
                if not any(self._is_near(spot, card) for card in cards) and spot.size > WIDTHS[0]:
                    self._looks.append((scene.picture, spot, None))
            self._looks += [(scene.picture, spot_of(corners), corners) for corners, is_card in scene.things if is_card]

    @staticmethod
    def _is_near(spot: Spot, card: Spot) -> bool:
        is_alike = abs(math.log(spot.size / card.size)) < 0.55
        return is_alike and math.dist((spot.x, spot.y), (card.x, card.y)) < NEAR_A_CARD * card.size

    def __len__(self) -> int:
        return len(self._looks)

    def example(self, index: int, rng: Generator) -> tuple[Picture, Floats]:
        picture, true, corners = self._looks[index]
        roughness = rng.choice([0.3, 1.0]) * (0.4 if corners is None else 1)
        dx, dy, larger, turned = rng.normal(0, roughness, 4) * (0.1, 0.1, 0.12, 0.25)
        angle = true.angle + turned + np.pi * rng.choice([0, 1, 0.5, 1.5], p=[0.46, 0.46, 0.04, 0.04])
        spot = Spot(true.x + dx * true.size, true.y + dy * true.size, true.size * math.exp(larger), 0, angle)
        seen, target = augmented(aim_crop(picture, spot), rng), np.zeros(9, np.float32)
        if corners is not None:
            within = (corners - (spot.x, spot.y)) @ spot.rotation / spot.size
            nearest = max((np.roll(within, turns, 0) for turns in range(4)), key=lambda c: float((c * SQUARE).sum()))
            target[0], target[1:] = 1, nearest.ravel()
        if rng.random() < 0.5:
            seen, target[1:] = seen[:, ::-1], (target[1:].reshape(4, 2)[[1, 0, 3, 2]] * (-1, 1)).ravel()
        return seen, target

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        answers = answers.flatten(1)
        seeing = functional.binary_cross_entropy_with_logits(answers[:, 0], targets[:, 0], reduction="none")
        placing = functional.smooth_l1_loss(answers[:, 1:], targets[:, 1:], reduction="none", beta=0.01).sum(1)
        return seeing, 2 * placing * targets[:, 0]


def _labelled(rng: Generator, stock: Stock) -> tuple[Picture, Floats]:
    face = stock.face(rng) if rng.random() > NO_CARDS else None
    picture, is_card = close_up(rng, stock, face)
    if face is None or is_card is False:
        truths: tuple[str | None, ...] = ("no card" if is_card is False else None, None, None, None)
    else:
        truths = (face.kind if is_card else None, face.word, face.suit, face.rank)
    answers = [question.index(truth) if truth else IGNORED for question, truth in zip(QUESTIONS, truths, strict=True)]
    return picture, np.array(answers, np.float32)


class ReaderDataset:
    """Each close-up is drawn when it is wanted, with its index as the seed."""

    def __init__(self, stock: Stock, count: int) -> None:
        self._stock, self._count = stock, count

    def __len__(self) -> int:
        return self._count

    def inputs(self, pictures: Tensor) -> Tensor:
        return pictures

    def example(self, index: int, rng: Generator) -> tuple[Floats, Floats]:
        """A word must not be mirrored, nor red and black exchanged."""
        picture, answers = _labelled(np.random.default_rng(index), self._stock)
        warp, middle = np.zeros((2, 3)), (np.array(FACE_PX) - 1) / 2
        warp[:, :2] = (np.eye(2) + rng.normal(0, 0.015, (2, 2))) * (1 if rng.random() < 0.5 else -1)
        warp[:, 2] = middle - warp[:, :2] @ middle + rng.normal(0, 1, 2)
        sampling = cv2.INTER_NEAREST if rng.random() < 0.5 else cv2.INTER_LINEAR
        moved = cv2.warpAffine(picture, warp, FACE_PX, flags=sampling, borderMode=cv2.BORDER_REPLICATE)
        toned = cv2.LUT(moved, (255 * _LEVELS ** math.exp(rng.normal(0, 0.12))).astype(np.uint8))
        return reader_input(np.asarray(toned, np.uint8)).transpose(1, 2, 0), answers

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        parts = answers.flatten(1).split([len(question) for question in QUESTIONS], 1)
        each = [
            functional.cross_entropy(part, truth.long(), ignore_index=IGNORED, reduction="none")
            for part, truth in zip(parts, targets.T, strict=True)
        ]
        return torch.stack(each).sum(0), answers.new_zeros(len(answers))
