"""What a piece may be, how likely each possibility is, and whether that is enough to act on.

Every source gives clues: a number for or against each outcome. The clues, times their weights, add up to the
logarithm of each outcome's odds against "not a piece". That is a logistic regression, whose features are the clues,
and a clue that is always 1 is its bias. `python -m training.weights` fits the weights.
"""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache, cached_property
from importlib import resources

import numpy as np

from vision.pictures import Floats

Outcome = int | str
"""A number, a colour, or what a card says."""
Weights = Mapping[str, float]
Clues = Mapping[str, Floats | float]
"""By name, a value for each outcome, or one for them all."""
QUESTIONS_A_MISCOUNT = 12
"""Players would rather answer so many questions than be miscounted once."""
THROWN_LOG_ODDS = 8.0
"""Few of the spots in a picture are dice, and nearly all that rolls on to a table is: some 3,000 times the odds."""


class Doubt(Enum):
    """Why a reading is not sure. When there are several reasons, the first one here is given."""

    DARK = "dark"
    CUT = "cut"
    COCKED = "cocked"
    ON_LINE = "on-line"
    UNREAD = "unread"
    HANDLED = "handled"
    JOKER = "joker"
    ODD_WORD = "odd-word"
    HEAPED = "heaped"
    BLURRED = "blurred"
    UNCLEAR = "unclear"


class Verdict(Enum):
    ACCEPT = "accept"
    ASK = "ask"
    THROW_AGAIN = "throw again"


THROWN_AGAIN = (Doubt.CUT, Doubt.COCKED, Doubt.ON_LINE, Doubt.UNREAD)


def verdict(confidence: float, flaw: Doubt | None = None) -> Verdict:
    """The one decision, for pictures, videos and play. A flaw is what is wrong whatever the piece seems to show."""
    if flaw in THROWN_AGAIN:
        return Verdict.THROW_AGAIN
    return Verdict.ASK if flaw or (1 - confidence) * QUESTIONS_A_MISCOUNT > 1 else Verdict.ACCEPT


def worst_of(flaws: Collection[Doubt | None]) -> Doubt | None:
    return next((doubt for doubt in Doubt if doubt in flaws), None)


def allowing_for(flaw: Doubt | None, confidence: float) -> float:
    """With a flaw in the view, the clues tell only part of the story, so the reading is at best an even bet."""
    return min(confidence, 1 / 2) if flaw else confidence


@cache
def fitted_weights() -> Weights:
    return dict(json.loads((resources.files("vision") / "models" / "weights.json").read_text("utf-8")))


def chance_of(log_odds: float) -> float:
    """Turn the logarithm of some odds into a probability."""
    return (1 + math.tanh(log_odds / 2)) / 2


def chance_from(clues: Mapping[str, float], weights: Weights) -> float:
    """Weigh the clues to a question of yes or no."""
    return chance_of(sum(weights[name] * clue for name, clue in clues.items()))


def chances_of_many(clues: Mapping[str, Floats], weights: Weights) -> Floats:
    """Weigh many pieces at once. Each clue has a row for each piece, and so has the answer: first "not a piece"."""
    log_odds = np.pad(sum(weights[name] * clue for name, clue in clues.items()), ((0, 0), (1, 0)))
    shares = np.exp(log_odds - log_odds.max(1, keepdims=True))
    return np.asarray(shares / shares.sum(1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Evidence:
    outcomes: tuple[Outcome, ...]
    clues: Clues
    weights: Weights = field(default_factory=fitted_weights)
    thrown: bool = False
    """It rolled here, and is of a die's size. So it is a die, unless its look says plainly otherwise."""

    @classmethod
    def pooled(cls, looks: Sequence["Evidence"], worth: Sequence[float]) -> "Evidence":
        """Take several looks at one piece together. They share most of their errors, so they are averaged."""
        shares = [(look, each / sum(worth)) for look, each in zip(looks, worth, strict=True)]
        names = dict.fromkeys(name for look in looks for name in look.clues)
        means = {name: sum(share * look.clues.get(name, 0.0) for look, share in shares) for name in names}
        return replace(looks[0], clues=means)

    def adding(self, clues: Clues) -> "Evidence":
        return replace(self, clues={**self.clues, **clues})

    @cached_property
    def chances(self) -> dict[Outcome | None, float]:
        """The probability of each outcome, likeliest first. None stands for "not a piece"."""
        log_odds = np.zeros(len(self.outcomes) + 1)
        log_odds[1:] = THROWN_LOG_ODDS * self.thrown
        for name, clue in self.clues.items():
            log_odds[1:] += self.weights[name] * clue
        shares = np.exp(log_odds - log_odds.max())
        chances = zip((None, *self.outcomes), (shares / shares.sum()).tolist(), strict=True)
        return dict(sorted(chances, key=lambda chance: -chance[1]))

    @cached_property
    def guesses(self) -> list[Outcome]:
        """What it shows, if it is a piece at all. Likeliest first."""
        return [outcome for outcome in self.chances if outcome is not None]

    @property
    def presence(self) -> float:
        """The probability that it is a piece at all."""
        return 1 - self.chances[None]

    @property
    def is_piece(self) -> bool:
        return self.thrown or self.presence > self.chances[None]

    @property
    def confidence(self) -> float:
        """The probability that it is right to report its best guess or, if it is no piece, to leave it out."""
        return self.chances[self.guesses[0] if self.is_piece else None]
