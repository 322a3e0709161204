"""Chooses the places in a scene that each checker learns from."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes.scene import AXES, CENTRE, DECOY, HIDDEN, KIND, SCENE_PX, SIZE, Scene
from vision import networks
from vision.dice import faces
from vision.networks import Spot
from vision.pictures import Floats, scaled

PHANTOMS = {"dice-finder": (-3.0, 3), "marble-finder": (-4.5, 6)}
"""The least odds of a false find that is learnt from, and the most of them for each size of search."""
UNLABELLED_LOG_ODDS = 0.0  # in a photograph, a likelier find than this is usually a die that nobody boxed
SMALLEST = 16  # pixels
NEAR, SAME_SIZE = 0.5, 0.6  # in piece widths, and as a logarithm: a spot this like a piece is no decoy
ON_TARGET = 0.45  # of those: a spot this like a piece is that piece
BOX_SLACK = 1.3  # times both, for a photograph's rough boxes
MARBLES_A_SCENE, HOLLOWS_A_SCENE = 9, 4


@dataclass(frozen=True, slots=True)
class Example:
    scene: Scene
    kind: int
    spot: Spot
    """Where to look."""
    piece: Spot | None = None
    """Exactly where the piece is, if that is known."""
    stretch: complex = 0


class Earlier:
    """The networks that this run has already trained."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._loaded = folder, dict[str, cv2.dnn.Net]()

    def run(self, name: str, batch: Floats) -> Floats:
        if name not in self._loaded:
            self._loaded[name] = cv2.dnn.readNetFromONNX(str(self._folder / f"{name}.onnx"))
        self._loaded[name].setInput(batch)
        return np.array(self._loaded[name].forward(), np.float32)


def _misses(spot: Spot, pieces: Floats, scene: Scene) -> Floats:
    """Return how far a spot is from each piece, where 1 is far enough to be no piece."""
    aside = np.hypot(*(pieces[:, CENTRE] - (spot.x, spot.y)).T) / pieces[:, SIZE] / NEAR
    unlike = np.abs(np.log(spot.size / pieces[:, SIZE])) / SAME_SIZE
    return np.asarray(np.maximum(aside, unlike) / (1 if scene.is_drawn else BOX_SLACK))


def _is_no_piece(spot: Spot, scene: Scene) -> bool:
    return spot.size > SMALLEST and not (_misses(spot, scene.labels[scene.labels[:, KIND] != DECOY], scene) < 1).any()


def _in_view(scene: Scene) -> Iterator[tuple[Floats, Spot]]:
    for label in scene.labels:
        kind, x, y, size = label[:4].tolist()
        if kind != HIDDEN and 0 < x < SCENE_PX - 1 and 0 < y < SCENE_PX - 1 and size > SMALLEST:
            yield label, Spot(x, y, size, 0)


def _piece(scene: Scene, label: Floats, spot: Spot) -> Example:
    if not scene.is_drawn:
        return Example(scene, int(label[KIND]), spot)
    left, lengths, right = np.linalg.svd(label[AXES].reshape(2, 2))
    stretch, turn = left @ np.diag(np.log(lengths)) @ left.T, left @ right
    x, y, size = label[1:4].tolist()
    piece = Spot(x, y, size, 0, math.remainder(math.atan2(turn[1, 0], turn[0, 0]), math.pi / 2))
    return Example(scene, int(label[KIND]), spot, piece, complex((stretch[0, 0] - stretch[1, 1]) / 2, stretch[0, 1]))


def _decoys(scene: Scene, rng: Generator) -> Iterator[Spot]:
    for label, spot in _in_view(scene):
        if label[KIND] == DECOY:
            yield spot
        elif rng.random() < 0.2:
            # A side face, a shadow, the seam between two pieces, or one pip taken for a piece.
            dx, dy = rng.normal(0, 0.5 * spot.size, 2).tolist()
            yield Spot(spot.x + dx, spot.y + dy, spot.size * float(rng.choice([0.3, 0.4, 0.8, 1, 1, 2])), 0)


def _phantoms(scene: Scene, earlier: Earlier, finder: str, shrinks: tuple[float, ...]) -> Iterator[Spot]:
    least_log_odds, most = PHANTOMS[finder]
    for shrink in shrinks:
        cells = earlier.run(finder, networks.finder_input(scaled(scene.picture, 1 / shrink))[None])[0]
        spots = (spot.scaled(shrink) for spot in networks.spots_in(cells, least_log_odds))
        yield from [spot for spot in spots if _is_no_piece(spot, scene)][:most]


def _hollows(marbles: list[Spot], rng: Generator) -> Iterator[Spot]:
    """Places where one more marble would fit against another, which shadows and neighbours half outline."""
    for index in rng.permutation(len(marbles))[:HOLLOWS_A_SCENE]:
        beside, way = marbles[index], cmath.rect(rng.uniform(0.55, 1.1), rng.uniform(0, math.tau))
        yield Spot(beside.x + way.real * beside.size, beside.y + way.imag * beside.size, beside.size, 0)


def for_marbles(scene: Scene, earlier: Earlier, rng: Generator) -> Iterator[Example]:
    marbles = [(label, spot) for label, spot in _in_view(scene) if label[KIND] != DECOY]
    yield from (_piece(scene, *marbles[index]) for index in rng.permutation(len(marbles))[:MARBLES_A_SCENE])
    things = [*_decoys(scene, rng), *_hollows([spot for _, spot in marbles], rng)]
    decoys = [things[index] for index in rng.permutation(len(things))[:MARBLES_A_SCENE]]
    decoys += _phantoms(scene, earlier, "marble-finder", (1.5, 2.1, 2.8))
    yield from (Example(scene, DECOY, spot) for spot in decoys if _is_no_piece(spot, scene))


def for_the_aimer(scene: Scene, _: Earlier, rng: Generator) -> Iterator[Example]:
    yield from (_piece(scene, label, spot) for label, spot in _in_view(scene) if label[KIND] != DECOY)
    x, y = rng.uniform(20, SCENE_PX - 20, 2).tolist()
    anywhere = Spot(x, y, math.exp(rng.uniform(math.log(SMALLEST), math.log(SCENE_PX))), 0)
    decoys = (spot for spot in (*_decoys(scene, rng), anywhere) if _is_no_piece(spot, scene))
    yield from (Example(scene, DECOY, spot) for spot in decoys if spot is anywhere or rng.random() < 0.6)


def for_the_reader(scene: Scene, earlier: Earlier, rng: Generator) -> Iterator[Example]:
    """The reader sees what the aimer passes on to it, as the aimer has turned it."""
    dice = [(label, spot) for label, spot in _in_view(scene) if label[KIND] != DECOY]
    others = [*_decoys(scene, rng), *_phantoms(scene, earlier, "dice-finder", (1, 2, 5, 11))]
    if not (spots := [spot for _, spot in dice] + others):
        return
    crops = np.stack([networks.close_input(scene.picture, spot, faces.CROP_PX[faces.AIMER]) for spot in spots])
    aimed = list(map(faces.face_from, spots, earlier.run(faces.AIMER, crops).reshape(len(spots), -1)))
    for (label, _), face in zip(dice, aimed, strict=False):
        example = _piece(scene, label, face.spot)
        if _misses(face.spot, label[None], scene)[0] < ON_TARGET * (1 if scene.is_drawn else 1.5):
            yield example
        elif example.piece:
            yield _piece(scene, label, example.piece)
    for face in aimed[len(dice) :]:
        if face.log_odds > faces.HOPELESS and (scene.is_drawn or face.log_odds < UNLABELLED_LOG_ODDS):
            yield from [Example(scene, DECOY, face.spot)] * _is_no_piece(face.spot, scene)
