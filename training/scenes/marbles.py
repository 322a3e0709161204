"""The makes of marble, and of the sweets and counters that stand in for them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from training.scenes import pieces
from training.scenes.arrangement import BALL
from training.scenes.geometry import Shape
from training.scenes.tracer import SIGN_PX, Finish, Solid
from vision.pictures import Floats

COUNTER = Shape((1.0, 1.0, 0.1), 1.0, 0.05)
MAKES = {
    "shell": 0.35, "two-tone": 0.08, "translucent": 0.07, "glass": 0.05, "badged": 0.05, "sweet": 0.35, "counter": 0.05,
}  # fmt: skip
PLAIN_MAKES = {"shell": 0.52, "badged": 0.03, "sweet": 0.35, "counter": 0.1}


def _second_tone(least: float, most: float) -> Floats:
    """Return the signs that ink a ball between two planes along its seam."""
    across = np.linspace(-1, 1, SIGN_PX)
    band, signs = (least < across) & (across <= most), np.zeros((6, SIGN_PX, SIGN_PX), np.float32)
    signs[0], signs[1], signs[2:4], signs[4:] = band[-1], band[1], band[:, None], band
    return signs


@dataclass(frozen=True)
class Make:
    """What all the marbles of one set have in common."""

    name: str
    finish: Finish
    height: float

    @classmethod
    def any(cls, rng: Generator, shares: Mapping[str, float] = MAKES) -> "Make":
        name = str(rng.choice(list(shares), p=list(shares.values())))
        finish = pieces.marble(rng, pieces.paint(rng))
        if name not in ("sweet", "counter") and rng.random() < 0.6:
            finish = finish._replace(shine=float(rng.uniform(40, 400)), gloss=float(rng.uniform(0.8, 6)))
        if name == "two-tone":
            half, stripe = (0.0, 1.0), (-0.3, 0.3)
            finish = finish._replace(signs=_second_tone(*(half if rng.random() < 0.7 else stripe)))
        if name == "translucent":  # the magnet shows through the shell
            pieces.mark(finish, pieces.TOP, [(*rng.normal(0, 0.1, 2), rng.uniform(0.3, 0.55))])
            finish = finish._replace(glow=float(rng.uniform(0.3, 1.5)))
        if name == "badged":  # a maker's mark, or a pool ball's number
            for face in (pieces.TOP, pieces.TOP + 1):
                pieces.mark(finish, face, [(0, 0, rng.uniform(0.25, 0.5))])
        if name == "glass":
            finish = finish._replace(marbling=float(rng.uniform(0.1, 0.6)), glow=float(rng.random()), seam=0.0)
        return cls(name, finish, rng.uniform(0.5, 0.9) if name == "sweet" else 1.0)

    @property
    def is_ball(self) -> bool:
        return self.name not in ("sweet", "counter")

    def marble(self, rng: Generator, paint: Floats, at: Floats) -> Solid:
        finish = self.finish._replace(body=paint * np.float32(rng.uniform(0.9, 1.1)))
        turn = rng.uniform(0, 7)
        if self.name == "counter":
            return pieces.place(COUNTER, finish, at, turn)
        if self.name == "sweet":  # flattened, and now and then long
            across = rng.uniform(0.9, 1.08, 2) * (1 + (rng.random() < 0.1) * rng.uniform(0, 0.3), 1)
            return pieces.place(BALL, finish, at, turn, np.array([*across, self.height], np.float32))
        if self.name == "translucent":
            core = np.tile(finish.body * np.float32(0.4) + np.float32(0.02), (6, 1))
            return pieces.place(BALL, finish._replace(inks=core), at, turn, tip=rng.normal(0, 0.2, 3))
        return pieces.place(BALL, finish, at, turn, tip=rng.normal(0, 2, 3))
