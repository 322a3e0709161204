"""What the reader network and colour segmentation make of one straightened card."""

from dataclasses import dataclass

import numpy as np

from vision.cards.outline import MARGIN_PX, on_white
from vision.networks import run
from vision.pictures import Floats, Picture

READER = "card-reader"
GIVE, TAKE, NOTHING = SAYINGS = ("give", "take", "nothing")
KINDS = ("no card", "card", "joker")
WORDS = (*SAYINGS, "no word")  # "nothing" is written DO NOTHING, and "no word" is a card left unwritten
SUITS = ("red", "black", "no suit")
RANKS = ("ace", "two", "higher")
QUESTIONS = (KINDS, WORDS, SUITS, RANKS)
"""The network has one softmax for each. It learnt from any word on any suit, so the suit does not sway its word."""
CORNER = (0.2, 0.27)  # the shares of a card's width and length that hold its index
INK = 0.72  # ink is darker than this share of the paper
RED = 0.3  # ink is red if red exceeds green by this share of the ink's darkness
INK_PRIOR_PX = 8  # added to the count of inked pixels, so that a few specks decide nothing


@dataclass(frozen=True)
class Face:
    """The probabilities of each question's answers."""

    kind: Floats
    word: Floats
    suit: Floats
    rank: Floats
    redness: float
    """By segmentation: near 1 if the corners' ink is red, near -1 if it is black, and 0 if there is none."""


def reader_input(face: Picture) -> Floats:
    """Return planes in which paper is 1 and black ink is -2. Glare is cut off."""
    return np.asarray(np.minimum(on_white(face), 1.5).transpose(2, 0, 1) * 3 - 2)


def redness(face: Picture) -> float:
    card = on_white(face)[MARGIN_PX + 2 : -MARGIN_PX - 2, MARGIN_PX + 2 : -MARGIN_PX - 2]
    across, down = (round(share * side) for share, side in zip(CORNER, card.shape[1::-1], strict=True))
    _, green, red = np.concatenate([card[:down, :across], card[-down:, -across:]]).reshape(-1, 3).T
    inked = green < INK
    reds = np.count_nonzero((red - green)[inked] > RED * (1 - green[inked]))
    return float((2 * reds - inked.sum()) / (inked.sum() + INK_PRIOR_PX))


def read_face(face: Picture) -> Face:
    """A card is read both ways up, and the two answers are averaged."""
    seen = reader_input(face)
    log_odds = run(READER, np.stack([seen, seen[:, ::-1, ::-1]])).reshape(2, -1).mean(0).astype(np.float64)
    answers = np.split(log_odds, np.cumsum([len(question) for question in QUESTIONS])[:-1])
    kind, word, suit, rank = (np.exp(answer - np.logaddexp.reduce(answer)) for answer in answers)
    return Face(kind, word, suit, rank, redness(face))
