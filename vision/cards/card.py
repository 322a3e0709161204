"""A card as it lies, and the clues to what it says."""

import math
from dataclasses import dataclass

import numpy as np

from vision.cards.face import GIVE, SAYINGS, TAKE, Face, read_face
from vision.cards.finding import Outline
from vision.cards.outline import Corners, straightened
from vision.evidence import Clues, Doubt, Evidence, Verdict, verdict
from vision.pictures import Floats, Picture

ODD_WORD = 0.03
"""How much less often a card bears a word that does not go with its face."""
JOKER = np.array([0.25, 0.25, 0.5])  # what a group may take one for
SUREST = 8.0  # the logarithm of odds, past which a network that learnt from drawings is no more often right


@dataclass(frozen=True, eq=False)
class Card:
    corners: Corners
    face: Picture
    """The card laid straight."""
    evidence: Evidence
    flaw: Doubt | None = None
    is_written: bool = False
    mark: int | None = None
    """The number of a printed card's mark."""
    known_from: "Card | None" = None
    """An earlier look at it, which the players were asked about."""

    @property
    def says(self) -> str:
        return str(self.evidence.guesses[0])

    @property
    def x(self) -> float:
        return float(self.corners[:, 0].mean())

    @property
    def y(self) -> float:
        return float(self.corners[:, 1].mean())

    @property
    def doubt(self) -> Doubt | None:
        return None if verdict(self.evidence.confidence, self.flaw) is Verdict.ACCEPT else self.flaw or Doubt.UNCLEAR


def _sayings(face: Face) -> Floats:
    """Return the chance of each saying. A word decides, and with none the face does."""
    (red, black, no_suit), (ace, two, _), (_, card, joker) = face.suit, face.rank, face.kind
    by_face = np.array([red * (1 - ace), black * (1 - ace), (red + black) * ace]) + no_suit / 3
    # One two of each colour says DO NOTHING.
    goes_with_face = by_face + np.array([-red, -black, red + black]) * two / 2 + ODD_WORD
    chances = len(SAYINGS) * face.word[:-1] * goes_with_face + face.word[-1] * by_face
    return np.asarray((card * chances / chances.sum() + joker * JOKER) / (card + joker))


def _clues(outline: Outline, face: Face) -> Clues:
    log_odds = math.log(face.kind[1:].sum() / face.kind[0])
    looks = np.clip([outline.found, outline.aimed, log_odds], -SUREST, SUREST).tolist()
    return {
        "card": 1.0,
        **dict(zip(("card's finder", "card's outline", "card's close look"), looks, strict=True)),
        "card's saying": np.log(_sayings(face) + math.exp(-SUREST)),
        "card's colour": np.minimum([face.redness, -face.redness, 0], 0),
    }


def _flaw(face: Face, says: object) -> Doubt | None:
    (red, black, _), (_, card, joker) = face.suit, face.kind
    if joker > card:
        return Doubt.JOKER
    is_red, is_black = red > 1 - red and face.redness > 0, black > 1 - black and face.redness < 0
    return Doubt.ODD_WORD if (says == GIVE and is_black) or (says == TAKE and is_red) else None


def card_at(picture: Picture, outline: Outline) -> Card:
    straight = straightened(picture, outline.corners)
    face = read_face(straight)
    evidence = Evidence(SAYINGS, _clues(outline, face))
    is_written = bool(face.word[-1] < face.word[:-1].sum())  # the last answer is "no word"
    return Card(outline.corners, straight, evidence, _flaw(face, evidence.guesses[0]), is_written)
