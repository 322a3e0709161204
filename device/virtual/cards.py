"""The virtual table's pack: ordinary playing cards, on which somebody has written in marker."""

import random
from typing import NamedTuple

import cv2
import numpy as np

from device.sight.watchers import PRINTED_CARDS
from vision.marks import mark
from vision.pictures import Picture

WIDTH = 200  # pixels
HEIGHT = 280
RED_SUITS = ("hearts", "diamonds")
PAPER = (236, 242, 244)
RED = (45, 35, 205)
BLACK = (45, 42, 42)
MARKER = (25, 20, 20)
COURT_INKS = (RED, (40, 200, 235), (170, 90, 40), (150, 190, 235))
ACE = 1
COURT_RANKS = (11, 12, 13)
RANK_NAMES = {1: "A", 11: "J", 12: "Q", 13: "K"}
_TURNS = np.linspace(0, 2 * np.pi, 40)
_ROUND = np.c_[np.sin(_TURNS), np.cos(_TURNS)]
_HEART = np.c_[np.sin(_TURNS) ** 3, -np.cos(np.outer(_TURNS, (1, 2, 3, 4))) @ (0.85, -0.33, -0.13, -0.06)]
_STALK = np.array([[0, 0], [0.35, 1.1], [-0.35, 1.1]])
SUIT_SHAPES = {
    "hearts": [_HEART],
    "diamonds": [np.array([[0, -1.15], [0.85, 0], [0, 1.15], [-0.85, 0]])],
    "spades": [-_HEART * 0.95, _STALK],
    "clubs": [*(_ROUND * 0.48 + leaf for leaf in ((0, -0.55), (-0.52, 0.25), (0.52, 0.25))), _STALK],
}
Heights = dict[int, tuple[float, ...]]
MIDDLE: Heights = {1: (0,), 2: (-1, 1), 3: (-1, 0, 1), 5: (0,), 7: (-0.5,), 8: (-0.5, 0.5), 9: (0,), 10: (-0.67, 0.67)}
"""Where pips stand down the middle of a card, by its rank."""
SIDES: Heights = {4: (-1, 1), 6: (-1, 0, 1), 8: (-1, -0.33, 0.33, 1)}
"""Where they stand down each side, by how many are left."""


class Design(NamedTuple):
    rank: int = 0
    suit: str = ""
    word: str = ""
    mark: int | None = None
    """A card of the kit's printed pack has this in place of a rank and suit."""


def written_pack() -> list[Design]:
    """Red cards say GIVE and black ones TAKE, but for the aces and one two of each colour."""

    def word(rank: int, suit: str) -> str:
        is_idle = rank == ACE or (rank, suit) in ((2, "hearts"), (2, "spades"))
        return "nothing" if is_idle else "give" if suit in RED_SUITS else "take"

    return [Design(rank, suit, word(rank, suit)) for suit in SUIT_SHAPES for rank in range(1, 14)]


def printed_pack() -> list[Design]:
    return [Design(word=word, mark=number) for number, word in enumerate(PRINTED_CARDS)]


def _pip(card: Picture, suit: str, x: float, y: float, radius: float) -> None:
    for shape in SUIT_SHAPES[suit]:
        points = np.rint((shape * radius * (-1 if y > HEIGHT / 2 else 1) + (x, y)) * 8).astype(np.int32)
        cv2.fillPoly(card, [points], RED if suit in RED_SUITS else BLACK, cv2.LINE_AA, 3)


def _letters(text: str, weight: int) -> Picture:
    """Return a mask that is cropped to the letters."""
    ink = np.zeros((90, 70 * len(text)), np.uint8)
    cv2.putText(ink, text, (8, 68), cv2.FONT_HERSHEY_SIMPLEX, 2, (255,), weight, cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(ink)
    return np.asarray(ink[top : top + height, left : left + width], np.uint8)


def _inked(card: Picture, ink: Picture, colour: tuple[int, int, int], at: tuple[float, ...], turn: float = 0) -> None:
    """`at` holds the centre, width and height that the ink is to have."""
    x, y, width, height = map(round, at)
    ink = np.asarray(cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), turn, 1)
    warp[:, 2] = warp[:, 2] + (x - width / 2, y - height / 2)
    share = cv2.warpAffine(ink, warp, (WIDTH, HEIGHT)).astype(np.float32) / 255
    card[:] = cv2.blendLinear(np.full_like(card, colour), card, share, 1 - share)


def _court(card: Picture, design: Design, chance: random.Random) -> None:
    """Random triangles stand in for the figure."""
    for _ in range(70):
        x, y = chance.gauss(WIDTH / 2, 22), chance.uniform(50, HEIGHT / 2)
        patch = np.array([(np.clip(x + chance.gauss(0, 14), 40, WIDTH - 40), y + chance.gauss(0, 9)) for _ in range(3)])
        both_ends = [patch.astype(np.int32), ((WIDTH, HEIGHT) - patch).astype(np.int32)]
        cv2.fillPoly(card, both_ends, chance.choice(COURT_INKS), cv2.LINE_AA)
    cv2.rectangle(card, (36, 26), (WIDTH - 36, HEIGHT - 26), COURT_INKS[2])
    for x, y in ((54, 48), (WIDTH - 54, HEIGHT - 48)):
        _pip(card, design.suit, x, y, 14)


def _print_face(card: Picture, design: Design, chance: random.Random) -> None:
    rank, name = design.rank, _letters(RANK_NAMES.get(design.rank, str(design.rank)), 4)
    for x, y, turn in ((18, 24, 0), (WIDTH - 18, HEIGHT - 24, 180)):
        _inked(card, name, RED if design.suit in RED_SUITS else BLACK, (x, y, 20, 24), turn)
        _pip(card, design.suit, x, y + (-26 if turn else 26), 9)
    if rank in COURT_RANKS:
        _court(card, design, chance)
        return
    middle = MIDDLE.get(rank, ())
    sides = SIDES.get(rank - len(middle), ())
    for across, down in [*((0, y) for y in middle), *((x, y) for x in (-1, 1) for y in sides)]:
        _pip(card, design.suit, WIDTH / 2 + 42 * across, HEIGHT / 2 + 88 * down, 30 if rank == ACE else 19)


def _write(card: Picture, word: str, chance: random.Random) -> None:
    """Write along the card in an unsteady hand. Places are complex numbers, so that a product turns them."""
    lines = ["DO", "NOTHING"] if word == "nothing" else [word.upper()]
    turn = chance.choice((90, 270)) + chance.uniform(-14, 14)
    along = np.exp(-1j * np.radians(turn))
    step, height = 220 / len(lines[-1]), 52 if len(lines) > 1 else 76
    for row, line in enumerate(lines):
        for place, letter in enumerate(line):
            down = (row - (len(lines) - 1) / 2) * 1.25 * height + chance.gauss(0, 3)
            at = complex(WIDTH, HEIGHT) / 2 + along * complex((place - (len(line) - 1) / 2) * step, down)
            size = (9 if letter == "I" else 0.8 * step), height * chance.uniform(0.9, 1.1)
            _inked(card, _letters(letter, 3), MARKER, (at.real, at.imag, *size), turn + chance.gauss(0, 5))


def face_of(design: Design) -> Picture:
    card, chance = np.full((HEIGHT, WIDTH, 3), PAPER, np.uint8), random.Random(repr(design))
    if design.mark is not None:
        _inked(card, _letters(design.word.upper(), 5), BLACK, (WIDTH / 2, 55, 160, 45))
        _inked(card, 255 - mark(design.mark).repeat(16, 0).repeat(16, 1), BLACK, (WIDTH / 2, 177, 112, 112))
        return card
    _print_face(card, design, chance)
    if design.word:
        _write(card, design.word, chance)
    return card
