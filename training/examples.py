"""Chooses the places in a scene at which the crop networks learn: pieces, look-alikes and false finds."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from training.corpus import Shard
from training.legibility import legibility
from training.scenes.scene import AXES, CENTRE, DECOY, HIDDEN, KIND, SCENE_PX, SIZE, Scene
from vision import networks
from vision.detection import spots_in
from vision.dice import faces
from vision.dice.kinds import NUMERALS, PIPS
from vision.networks import Spot
from vision.pictures import Floats, scaled

FALSE_FINDS = {"dice-finder": (-4.0, 3), "marble-finder": (-4.5, 6)}
"""The least logit of a false find that is learnt from, and the most of them for each size of search."""
UNLABELLED_LOGIT = 0.0  # in a photograph, a likelier find than this is usually a die that nobody boxed
SMALLEST_PX = 16
DECOY_WIDTHS = 0.5  # piece widths; a spot this near to a piece, and of its size, is no decoy
DECOY_LOG_RATIO = 0.6  # the logarithm of a ratio
ON_TARGET = 0.45  # of those two: a spot this like a piece is that piece
BOX_SLACK = 1.3  # times those two, for a photograph's rough boxes
WHOLE_WIDTHS = 0.6  # piece widths from the edge of a scene, within which a thing is cut
CUT_SHARE = 0.3  # of those that are, the reader learns from so many
MARBLES_A_SCENE = 9
HOLLOWS_A_SCENE = 4


class Example(NamedTuple):
    """Where to take a crop, and what is there. All are numbers, so that a million examples are one small array."""

    kind: float
    legibility: float
    x: float
    y: float
    size: float
    angle: float
    has_pose: float = False
    """It is known exactly how the piece lies, which the rest give."""
    true_x: float = 0
    true_y: float = 0
    true_size: float = 1
    true_angle: float = 0
    stretch_along: float = 0
    stretch_diagonal: float = 0


class Trained:
    """The networks that this run has already written."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._loaded = folder, dict[str, cv2.dnn.Net]()

    def run(self, name: str, batch: Floats) -> Floats:
        if name not in self._loaded:
            self._loaded[name] = cv2.dnn.readNetFromONNX(str(self._folder / f"{name}.onnx"))
        self._loaded[name].setInput(batch)
        return np.array(self._loaded[name].forward(), np.float32)


Chooser = Callable[[Scene, Trained, Generator], Iterable[Example]]


def in_shard(choose: Chooser, networks_folder: Path, shard: Shard) -> list[Floats]:
    """Return an array for each scene, with one example to a row."""
    trained, rng = Trained(networks_folder), np.random.default_rng([shard.seed, shard.number, 1])
    chosen = (list(choose(scene, trained, rng)) for scene in shard.scenes())
    return [np.array(rows, np.float32).reshape(-1, len(Example._fields)) for rows in chosen]


def _misses(spot: Spot, pieces: Floats, scene: Scene) -> Floats:
    """Return how far a spot is from each piece, where 1 is far enough to be no piece."""
    aside = np.hypot(*(pieces[:, CENTRE] - (spot.x, spot.y)).T) / pieces[:, SIZE] / DECOY_WIDTHS
    unlike = np.abs(np.log(spot.size / pieces[:, SIZE])) / DECOY_LOG_RATIO
    return np.asarray(np.maximum(aside, unlike) / (1 if scene.is_drawn else BOX_SLACK))


def _is_no_piece(spot: Spot, scene: Scene) -> bool:
    return (
        spot.size > SMALLEST_PX and not (_misses(spot, scene.labels[scene.labels[:, KIND] != DECOY], scene) < 1).any()
    )


def _in_view(scene: Scene) -> Iterator[tuple[Floats, Spot]]:
    for label in scene.labels:
        kind, x, y, size = label[:4].tolist()
        if kind != HIDDEN and 0 < x < SCENE_PX - 1 and 0 < y < SCENE_PX - 1 and size > SMALLEST_PX:
            yield label, Spot(x, y, size, 0)


def _is_wanted(spot: Spot, rng: Generator) -> bool:
    """A scene is small, so far more of its things are cut by the edge than a picture's are. Half a domino is a die."""
    to_the_edge = min(spot.x, spot.y, SCENE_PX - spot.x, SCENE_PX - spot.y)
    return to_the_edge > WHOLE_WIDTHS * spot.size or rng.random() < CUT_SHARE


def _decoy(spot: Spot) -> Example:
    return Example(DECOY, 1, spot.x, spot.y, spot.size, spot.angle)


def _piece(scene: Scene, label: Floats, spot: Spot) -> Example:
    example = Example(label[KIND], 1, spot.x, spot.y, spot.size, spot.angle)
    if not scene.is_drawn:
        return example
    left, lengths, right = np.linalg.svd(label[AXES].reshape(2, 2))
    stretch, turn = left @ np.diag(np.log(lengths)) @ left.T, left @ right
    return example._replace(
        has_pose=True,
        true_x=label[CENTRE][0],
        true_y=label[CENTRE][1],
        true_size=label[SIZE],
        true_angle=math.remainder(math.atan2(turn[1, 0], turn[0, 0]), math.pi / 2),
        stretch_along=(stretch[0, 0] - stretch[1, 1]) / 2,
        stretch_diagonal=stretch[0, 1],
    )


def _die(scene: Scene, label: Floats, spot: Spot) -> Example:
    has_marks = scene.is_drawn and int(label[KIND]) in (*PIPS, *NUMERALS)
    return _piece(scene, label, spot)._replace(legibility=legibility(scene.picture, label) if has_marks else 1)


def _decoys(scene: Scene, rng: Generator) -> Iterator[Spot]:
    for label, spot in _in_view(scene):
        if label[KIND] == DECOY:
            yield spot
        elif rng.random() < 0.2:
            # A side face, a shadow, the seam between two pieces, or one pip taken for a piece.
            dx, dy = rng.normal(0, 0.5 * spot.size, 2).tolist()
            yield Spot(spot.x + dx, spot.y + dy, spot.size * float(rng.choice([0.3, 0.4, 0.8, 1, 1, 2])), 0)


def _false_finds(scene: Scene, trained: Trained, finder: str, shrinks: tuple[float, ...]) -> Iterator[Spot]:
    least_log_odds, most = FALSE_FINDS[finder]
    for shrink in shrinks:
        cells = trained.run(finder, networks.finder_input(scaled(scene.picture, 1 / shrink))[None])[0]
        spots = (spot.scaled(shrink) for spot in spots_in(cells, least_log_odds))
        yield from [spot for spot in spots if _is_no_piece(spot, scene)][:most]


def _hollows(marbles: list[Spot], rng: Generator) -> Iterator[Spot]:
    """Places where one more marble would fit against another, which shadows and neighbours half outline."""
    for index in rng.permutation(len(marbles))[:HOLLOWS_A_SCENE]:
        beside, way = marbles[index], cmath.rect(rng.uniform(0.55, 1.1), rng.uniform(0, math.tau))
        yield Spot(beside.x + way.real * beside.size, beside.y + way.imag * beside.size, beside.size, 0)


def for_marbles(scene: Scene, trained: Trained, rng: Generator) -> Iterator[Example]:
    marbles = [(label, spot) for label, spot in _in_view(scene) if label[KIND] != DECOY]
    yield from (_piece(scene, *marbles[index]) for index in rng.permutation(len(marbles))[:MARBLES_A_SCENE])
    things = [*_decoys(scene, rng), *_hollows([spot for _, spot in marbles], rng)]
    decoys = [things[index] for index in rng.permutation(len(things))[:MARBLES_A_SCENE]]
    decoys += _false_finds(scene, trained, "marble-finder", (1.5, 2.1, 2.8))
    yield from (_decoy(spot) for spot in decoys if _is_no_piece(spot, scene))


def for_the_aimer(scene: Scene, _: Trained, rng: Generator) -> Iterator[Example]:
    yield from (_die(scene, label, spot) for label, spot in _in_view(scene) if label[KIND] != DECOY)
    x, y = rng.uniform(20, SCENE_PX - 20, 2).tolist()
    anywhere = Spot(x, y, math.exp(rng.uniform(math.log(SMALLEST_PX), math.log(SCENE_PX))), 0)
    decoys = (spot for spot in (*_decoys(scene, rng), anywhere) if _is_no_piece(spot, scene))
    yield from (_decoy(spot) for spot in decoys if spot is anywhere or rng.random() < 0.6)


def for_the_reader(scene: Scene, trained: Trained, rng: Generator) -> Iterator[Example]:
    """The reader sees each place as the aimer has centred and turned it."""
    dice = [(label, spot) for label, spot in _in_view(scene) if label[KIND] != DECOY]
    others = [*_decoys(scene, rng), *_false_finds(scene, trained, "dice-finder", (1, 2, 5, 11))]
    dice = [(label, spot) for label, spot in dice if _is_wanted(spot, rng)]
    others = [spot for spot in others if _is_wanted(spot, rng)]
    if not (spots := [spot for _, spot in dice] + others):
        return
    crops = np.stack([networks.close_up_input(scene.picture, spot, faces.CROP_PX[faces.AIMER]) for spot in spots])
    aimed = list(map(faces.face_from, spots, trained.run(faces.AIMER, crops).reshape(len(spots), -1)))
    for (label, true), face in zip(dice, aimed, strict=False):
        example = _die(scene, label, face.spot)
        if _misses(face.spot, label[None], scene)[0] < ON_TARGET * (1 if scene.is_drawn else 1.5):
            yield example
        elif example.has_pose:
            yield example._replace(x=true.x, y=true.y, size=true.size, angle=example.true_angle)
    for face in aimed[len(dice) :]:
        # The reader is shown every place, but learns little from those that even the aimer can dismiss.
        is_hard = face.log_odds > faces.DROPPED_LOG_ODDS or rng.random() < 0.15
        if is_hard and (scene.is_drawn or face.log_odds < UNLABELLED_LOGIT) and _is_no_piece(face.spot, scene):
            yield _decoy(face.spot)
