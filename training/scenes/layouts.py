"""Arranges pieces into scenes and labels them."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import pieces, tables
from training.scenes.studio import Studio
from training.scenes.tracer import Finish, Shape, Solid
from vision.dice.faces import DOT, PAINTED
from vision.pictures import Floats, Picture

SCENE_PX = 256
BALL = Shape((1.0, 1.0, 1.0), 1.0, 1.0)
# The columns of a label. The axes are the piece's two sides in the picture, as a 2x2 matrix.
KIND, CENTRE, SIZE, AXES = 0, slice(1, 3), 3, slice(4, 8)
HIDDEN, DECOY, MARBLE = -1, 0, 1


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    labels: Floats

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8)


class _Table:
    def __init__(self, studio: Studio) -> None:
        self.studio, self.rng = studio, studio.rng
        self.solids: list[Solid] = []
        self.kinds: list[int] = []
        self._taken: list[tuple[float, float, float]] = []

    def anywhere(self) -> Floats:
        return np.asarray(self.rng.uniform(-1, 1, 2) * self.studio.half_width * 0.85, np.float32)

    def has_room(self, at: Floats, room: float) -> bool:
        x, y = at[:2].tolist()
        return all((x - a) ** 2 + (y - b) ** 2 >= (room + r) ** 2 - 1e-3 for a, b, r in self._taken)

    def mark(self, at: Floats, room: float) -> None:
        self._taken.append((float(at[0]), float(at[1]), room))

    def add(self, solid: Solid, kind: int, room: float) -> bool:
        """Add the solid unless another lies within its room."""
        if not self.has_room(solid.centre, room):
            return False
        self.mark(solid.centre, room)
        self.solids.append(solid)
        self.kinds.append(kind)
        return True

    def add_decoy(self, shape: Shape, finish: Finish, scale: float) -> None:
        solid = pieces.place(shape, finish, self.anywhere(), self.rng.uniform(0, 7), scale)
        self.add(solid, DECOY, scale * min(max(shape.half), 2.5) * (shape.half[2] > 0.05))

    def _label(self, solid: Solid, kind: int, owners: Floats, index: int, at_top: bool) -> list[float]:
        x_axis, y_axis, z_axis = np.linalg.inv(solid.to_local).T
        if at_top:
            middle = solid.centre + z_axis * solid.shape.half[2]
        else:
            middle, radius = solid.centre, np.sqrt(np.linalg.norm(x_axis) * np.linalg.norm(y_axis))
            x_axis, y_axis = np.eye(3)[:2] * radius
        centre, *ends = self.studio.pixel(np.array([middle + d for d in (0, x_axis, -x_axis, y_axis, -y_axis)]))
        axes = np.c_[ends[0] - ends[1], ends[2] - ends[3]]
        size = np.sqrt(abs(np.linalg.det(axes))) if at_top else np.linalg.norm(axes, 2)
        probes = np.rint(centre + np.array([(0, 0), *pieces.CORNERS]) @ axes.T * 0.2).astype(int)
        inside = ((probes >= 0) & (probes < SCENE_PX)).all(1)
        shown = (owners[probes[inside, 1], probes[inside, 0]] == index).sum()
        return [kind if kind == DECOY or shown >= (5 if at_top else 3) else HIDDEN, *centre, float(size), *axes.ravel()]

    def scene(self, top: Floats, at_top: bool) -> Scene:
        picture, owners = self.studio.photograph(self.solids, top)
        pairs = enumerate(zip(self.solids, self.kinds, strict=True))
        labels = [self._label(solid, kind, owners, index, at_top) for index, (solid, kind) in pairs]
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(self.rng.integers(55, 96))])[1]
        return Scene(jpeg.tobytes(), np.array(labels, np.float32).reshape(-1, 8))


def _heading(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)], np.float32)


def _throw_dice(table: _Table) -> None:
    """Throw one die, or a few that end up touching."""
    rng = table.rng
    at, turn, scale, shape = table.anywhere(), rng.uniform(0, 7), rng.uniform(0.85, 1.15), pieces.cube(rng)
    style = int(rng.integers(1 << 30))
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 4])):
        kind = int(rng.choice([1, 1, 2, 3, 4, 5, 6, 6, DOT, PAINTED, 2, 3, 4, 5]))
        maker = np.random.default_rng(style) if rng.random() < 0.7 else rng
        finish = pieces.colour_die(rng, kind == PAINTED) if kind >= DOT else pieces.number_die(maker, kind, shape)
        cocked = np.append(_heading(rng.uniform(0, 7)) * rng.uniform(0.25, 0.65), 0) if rng.random() < 0.03 else None
        table.add(pieces.place(shape, finish, at, turn + np.pi / 2 * rng.integers(4), scale, cocked), kind, scale)
        side = turn + np.pi / 2 * rng.integers(4)
        if rng.random() < 0.5:
            at = at + scale * (_heading(side) * rng.uniform(2, 2.1) + _heading(side + np.pi / 2) * rng.normal(0, 0.5))
        else:
            at, turn = at + scale * _heading(side) * rng.uniform(2.3, 2.8), rng.uniform(0, 7)


def _lay_dominoes(table: _Table) -> None:
    rng = table.rng
    at, turn, scale, style = table.anywhere(), rng.uniform(0, 7), rng.uniform(0.8, 1.2), pieces.domino(rng)
    for _ in range(rng.integers(2, 9)):
        finish = style[1]._replace(spots=pieces.domino(rng)[1].spots)
        ends = [at + side * scale * _heading(turn) for side in (-1, 1)]
        if all(table.has_room(end, scale) for end in ends):
            table.add(pieces.place(style[0], finish, at, turn, scale), DECOY, 0)
            for end in ends:
                table.mark(end, scale)
        if rng.random() < 0.3:
            at, turn = table.anywhere(), rng.uniform(0, 7)
        elif rng.random() < 0.5:
            at = at + 4.05 * scale * _heading(turn)
        else:
            at, turn = at + 3.05 * scale * _heading(turn), turn + np.pi / 2


def _spill_sweets(table: _Table) -> None:
    """Glossy, round and with one glint each, they look much like ones."""
    rng, heap = table.rng, [table.anywhere()]
    like, scale, height = pieces.marble(rng, pieces.paint(rng)), rng.uniform(0.7, 1.4), rng.uniform(0.5, 1)
    if rng.random() < 0.5:
        like = like._replace(shine=float(rng.uniform(80, 400)), gloss=float(rng.uniform(1, 6)), seam=0.0)
    for _ in range(rng.integers(4, 25)):
        at = heap[rng.integers(len(heap))] + _heading(rng.uniform(0, 7)) * np.float32(scale * rng.uniform(2, 2.3))
        finish, sizes = (
            pieces.marble(rng, pieces.paint(rng), like),
            np.array([1, 1, height], np.float32) * np.float32(scale),
        )
        if table.add(pieces.place(BALL, finish, at, rng.uniform(0, 7), sizes), DECOY, scale):
            heap.append(at)


def dice_scene(rng: Generator) -> Scene:
    face_px = np.exp(rng.uniform(np.log(20), np.log(60))) if rng.random() < 0.94 else rng.uniform(70, 200)
    table = _Table(Studio(rng, SCENE_PX, face_px, most_tilt=52, most_stretch=1.6))
    if rng.random() < 0.13:
        _lay_dominoes(table)
    elif rng.random() < 0.1:
        _spill_sweets(table)
    for _ in range(rng.choice([0, 2, 3, 4, 5, 6, 7])):
        _throw_dice(table)
    for _ in range(rng.choice([0, 0, 1, 3, 6])):
        kind = int(rng.integers(7))
        if kind < 3:
            table.add_decoy(*pieces.disc(rng, holes=kind > 0), rng.uniform(0.7, 1.6))
        elif kind == 3:
            table.add_decoy(BALL, pieces.marble(rng, pieces.paint(rng)), rng.uniform(0.4, 1.3))
        elif kind == 4:
            table.add_decoy(*pieces.card(rng), rng.uniform(0.8, 3.5))
        else:
            table.add_decoy(*pieces.oddment(rng), rng.uniform(0.6, 1.5))
    return table.scene(tables.table_top(rng, SCENE_PX, labelled=rng.random() < 0.1), at_top=True)


def marble_scene(rng: Generator) -> Scene:
    table = _Table(Studio(rng, SCENE_PX, rng.uniform(25, 42), most_tilt=22, most_stretch=1.2))
    top = tables.table_top(rng, SCENE_PX)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        table.add_decoy(*(pieces.oddment if rng.random() < 0.7 else pieces.card)(rng), rng.uniform(0.6, 2))
    palette = [pieces.paint(rng) for _ in range(rng.integers(1, 6))]
    if rng.random() < 0.25:  # green on green felt
        palette.append(np.asarray(top[::16, ::16].mean((0, 1)) * rng.uniform(0.6, 2), np.float32).clip(0, 0.9))
    like, sweets, chips = pieces.marble(rng, palette[0]), rng.random() < 0.35, rng.random() < 0.04
    shape, height = Shape((1.0, 1.0, 0.1), 1.0, 0.05) if chips else BALL, rng.uniform(0.5, 0.9)
    for _ in range(rng.choice([0, 2, 4, 8, 12, 14])):
        group, heading, bend = [table.anywhere()], rng.uniform(0, 7), rng.choice([0.35, 2.0])
        for _ in range(rng.choice([1, 1, 2, 3, 5, 9, 24])):
            finish = pieces.marble(rng, palette[rng.integers(len(palette))], like)
            scale = (
                np.array(
                    [*rng.uniform(0.9, 1.08, 2) * (1 + (rng.random() < 0.1) * rng.uniform(0, 0.3), 1), height],
                    np.float32,
                )
                if sweets
                else 1.0
            )
            tip = None if sweets or chips else rng.normal(0, 2, 3).astype(np.float32)
            heading += rng.normal(0, bend)
            apart = 2 + (rng.random() < 0.15) * rng.uniform(0, 0.7) - chips * rng.uniform(0, 0.6)
            at = group[rng.integers(len(group)) if bend > 1 else -1] + _heading(heading) * np.float32(apart)
            if table.add(pieces.place(shape, finish, at, rng.uniform(0, 7), scale, tip), MARBLE, 0.7 if chips else 1):
                group.append(at)
    return table.scene(top, at_top=False)


LAYOUTS: dict[str, Callable[[Generator], Scene]] = {"dice": dice_scene, "marbles": marble_scene}
