"""Lays pieces on a table so that none overlap, and labels them as the camera sees them."""

import numpy as np

from training.scenes import pieces, tables
from training.scenes.geometry import Shape
from training.scenes.scene import COLUMNS, DECOY, HIDDEN, SCENE_PX, Scene, compressed
from training.scenes.studio import Studio
from training.scenes.tracer import Finish, Solid
from vision.pictures import Floats, Picture

BALL = Shape((1.0, 1.0, 1.0), 1.0, 1.0)
CLEAR_QUALITY = 88  # of a clear picture's JPEG, at least


class Arrangement:
    def __init__(self, studio: Studio) -> None:
        self.studio, self.rng = studio, studio.rng
        self.solids: list[Solid] = []
        self.kinds: list[int] = []
        self.mirages: list[tuple[float, float, float]] = []
        """The centres and widths, in pixels, of what is no solid but might be taken for a piece."""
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

    def add_mirage(self, at: Floats, height: float, width: float) -> None:
        left, right = self.studio.pixel(np.array([(at[0] + side * width / 2, at[1], height) for side in (-1, 1)]))
        x, y = ((left + right) / 2).tolist()
        self.mirages.append((x, y, float(np.linalg.norm(right - left))))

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
        return [kind if kind == DECOY or shown >= (4 if at_top else 3) else HIDDEN, *centre, float(size), *axes.ravel()]

    def scene(self, top: Picture, at_top: bool) -> Scene:
        picture, owners = self.studio.photograph(self.solids, tables.reflectance(top))
        pairs = enumerate(zip(self.solids, self.kinds, strict=True))
        labels = [self._label(solid, kind, owners, index, at_top) for index, (solid, kind) in pairs]
        labels += [[DECOY, *mirage, 0, 0, 0, 0] for mirage in self.mirages]
        quality = int(self.rng.integers(55, 96) if self.rng.random() < 0.88 else self.rng.integers(14, 55))
        quality = max(quality, CLEAR_QUALITY) if self.studio.is_clear else quality
        return Scene(compressed(picture, quality), np.array(labels, np.float32).reshape(-1, COLUMNS))


def towards(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)], np.float32)
