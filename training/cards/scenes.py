"""What lies on the table: whole scenes for the finder and the aimer, and close-ups for the reader."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.cards.faces import Face
from training.cards.table import Stock, Table, placed
from vision.cards.finding import WIDTHS
from vision.cards.outline import FACE_PX, SQUARE, Corners, face_corners, overlap_share, sides, spot_of
from vision.pictures import Floats, Picture

SCENE_PX = 192
"""Twice what the finder is shown."""


@dataclass(frozen=True)
class CardScene:
    picture: Picture
    things: list[tuple[Corners, bool | None]]
    """Everything of a card's shape, and whether it is an uncovered face."""


def _slant(rng: Generator) -> Floats:
    """Return what a leaning camera does to the table, as a homography about the scene's middle."""
    lean, bearing = np.radians(rng.uniform(0, 20) if rng.random() < 0.65 else rng.uniform(20, 55)), rng.uniform(0, 7)
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), np.degrees(bearing), 1), [0, 0, 1]])
    tilt = np.array([[1, 0, 0], [0, np.cos(lean), 0], [0, np.sin(lean) / (SCENE_PX * rng.uniform(1.2, 4)), 1]])
    return np.asarray(np.array([[1, 0, SCENE_PX / 2], [0, 1, SCENE_PX / 2], [0, 0, 1]]) @ turn.T @ tilt @ turn)


def _pile(rng: Generator, top: Corners, count: int) -> list[Corners]:
    """Return where the cards beneath one lie, in a pile that may be neat or strewn."""
    spot, mess, (across, down) = spot_of(top), rng.uniform(0.1, 1) ** 2, sides(top)
    length = float(np.hypot(*down) / np.hypot(*across))
    slips = rng.normal(0, mess, (count, 3)) * (0.35 * spot.size, 0.35 * spot.size, 0.7)
    return [placed(top.mean(0) + slip[:2], float(np.hypot(*across)), spot.angle + slip[2], length) for slip in slips]


def _places(rng: Generator, width: float, length: float) -> list[Corners]:
    reach, angle = SCENE_PX / 2, rng.uniform(0, np.pi) if rng.random() < 0.6 else rng.integers(2) * np.pi / 2
    if rng.random() < 0.25:  # rows, which may touch
        steps = np.array([width, width * length]) * rng.uniform(1.02, 1.35)
        grid = (np.argwhere(rng.random((3, 2)) < 0.8) - (1, 0.5) + rng.uniform(-0.4, 0.4, 2)) * steps
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        return [placed(at @ turn, width, angle + rng.normal(0, 0.025), length) for at in grid]
    places: list[Corners] = []
    for _ in range(rng.integers(2, 9)):
        turned = rng.uniform(0, np.pi) if rng.random() < 0.7 else angle + rng.normal(0, 0.05)
        place = placed(rng.uniform(-1, 1, 2) * max(reach - width / 2, 20), width, turned, length)
        if rng.random() < 0.08 or all(overlap_share(place, other) == 0 for other in places):
            places.append(place)
    return places


def whole_scene(rng: Generator, stock: Stock) -> CardScene:
    table, slant = Table(rng, stock, (SCENE_PX, SCENE_PX)), _slant(rng)
    width = 2 * np.exp(rng.uniform(*np.log(WIDTHS)) + rng.normal(0.05, 0.05))
    width *= rng.choice([1, 0.45, 2, 3.5], p=[0.85, 0.03, 0.07, 0.05])  # a part of a large card is no card
    for _ in range(rng.choice([0, 0, 1, 3])):
        table.belonging(rng.uniform(0, SCENE_PX, 2), rng.uniform(15, 90))
    for free in _places(rng, width, rng.uniform(1.3, 1.6)) if rng.random() < 0.95 else ():
        is_face, place = rng.random() < 0.78, free
        if not is_face and rng.random() < 0.5:
            place = placed(place.mean(0), width * rng.uniform(0.6, 1.3), rng.uniform(0, 7), rng.uniform(1, 2.1))
        for corners in (*_pile(rng, place, rng.choice([0, 0, 0, 1, 2, 4])), place):
            seen = cv2.perspectiveTransform(corners[None], slant)[0]
            if np.abs(seen).max() < 4 * SCENE_PX and cv2.isContourConvex(seen):
                table.card(stock.face(rng) if is_face else None, seen)
    for _ in range(rng.choice([0, 0, 0, 2, 6])):
        table.counter(rng.uniform(0, SCENE_PX, 2), width)
    if rng.random() < 0.15:
        table.hand(rng.uniform(0, SCENE_PX, 2), width)
    return CardScene(table.photograph(1.6), [(laid.corners, table.is_uncovered(laid)) for laid in table.laid])


def close_up(rng: Generator, stock: Stock, face: Face | None) -> tuple[Picture, bool | None]:
    """Return something as the aimer would cut it out, and whether it is an uncovered face."""
    table, width = Table(rng, stock, FACE_PX), FACE_PX[0] * 0.9
    slips = rng.normal(0, 1, (4, 2)) + rng.normal(0, 1, 2) + SQUARE * rng.normal(0, 2, 2)
    corners = (face_corners() + slips * rng.uniform(0.3, 2)).astype(np.float32)
    for beneath in _pile(rng, corners, rng.choice([0, 0, 0, 1, 2])):
        table.card(stock.face(rng), beneath)
    if rng.random() < 0.03:  # a slanting view can make the long side the shorter
        corners = np.roll(corners, 1, 0)
    if face is None and (chance := rng.random()) < 0.52:  # a covered card, a part of one, clutter or bare table
        if chance < 0.35:
            table.card(stock.face(rng), corners)
            away, turn = rng.uniform(0.4, 1.1) * width, rng.uniform(0, 7)
            centre = corners.mean(0) + away * np.array([np.cos(turn), np.sin(turn)])
            table.card(stock.face(rng), placed(centre, width * rng.choice([1, 1, 2.2]), rng.uniform(0, 7), 1.45))
            return table.photograph(1.2), table.is_uncovered(table.laid[-2])
        table = Table(rng, stock, FACE_PX)
        if rng.random() < 0.5:
            table.belonging(corners.mean(0), width)
        return table.photograph(1.2), False
    laid = table.card(face, corners)
    if (chance := rng.random()) < 0.07:
        table.hand(rng.uniform(0, FACE_PX), width)
    elif chance < 0.11:
        table.counter(rng.uniform(0, FACE_PX), width)
    elif chance < 0.14:  # the picture's edge cuts it
        cut = table.picture[:: rng.choice([-1, 1])]
        rows = int(rng.integers(6, 28))
        cut[:rows] = cut[rows]
    return table.photograph(1.2), table.is_uncovered(laid)
