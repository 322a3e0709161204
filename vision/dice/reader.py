"""Reads the dice and the spinner in a picture, and says when it is not sure."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from vision.changes import boxes_to_read
from vision.dice.faces import DOT, Face, find_faces
from vision.dice.hues import paint_name
from vision.dice.pips import count_pips
from vision.dice.spinner import Spinner, find_spinner
from vision.marks import is_mark
from vision.pictures import Box, Picture, is_dark

# Logarithms of odds.
SURELY_A_FACE, SURELY_NOT = 1.5, -2.0
PIPS_AGREE, NO_PIPS = 1.5, -2.5  # what the second opinion adds to them
SURE_OF_KIND, SECONDED_KIND = 0.9, 0.6  # the network's certainty: alone, and when the pips agree
COCKED = 27  # degrees; the network sees a level face as leaning by up to about 20
ODDLY_SMALL = 0.55
PIPS_REACH = 0.36  # face widths from the middle


class Doubt(Enum):
    """Why a reading is not sure. Those that call for more than a question come first."""

    DARK = "dark"
    CUT = "cut"
    COCKED = "cocked"
    ON_LINE = "on-line"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Piece:
    """A number die, a colour die or a spinner, as it lies."""

    x: float
    y: float
    size: float
    angle: float
    """Degrees: a spinner's heading, or a die's turn, which repeats every 90."""
    value: int | None = None
    colour: str | None = None
    spins: bool = False
    odds: float = math.inf
    doubt: Doubt | None = None


@dataclass(frozen=True)
class DiceReading:
    dice: tuple[Piece, ...] = ()
    coloured: Piece | None = None
    doubt: Doubt | None = None

    @classmethod
    def of(cls, pieces: Iterable[Piece]) -> "DiceReading":
        """Put pieces together. Those that are probably not there are left out, but raise a doubt."""
        seen = sorted(pieces, key=lambda piece: -piece.odds)
        # Beside a plain die, a faint one of half its size is a crumb or a tuft.
        least = min((p.size for p in seen if p.value and p.doubt is None), default=0) * ODDLY_SMALL
        seen = [p for p in seen if p.odds > SURELY_A_FACE or p.size > least]
        dice = sorted((p for p in seen if p.value and p.odds > 0), key=lambda piece: (piece.y, piece.x))
        rivals = [p for p in seen if p.colour and p.odds > 0]
        coloured = rivals[0] if rivals else None
        # Once the colour is found, something that merely might be a colour die is of no interest.
        doubts = {p.doubt for p in seen if p.value or p is coloured or coloured is None}
        if coloured and any(r.colour != coloured.colour and r.odds > SURELY_A_FACE for r in rivals):
            doubts.add(Doubt.UNCLEAR)
        return cls(tuple(dice), coloured, next((doubt for doubt in Doubt if doubt in doubts), None))

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice if die.value)

    @property
    def colour(self) -> str | None:
        return self.coloured.colour if self.coloured else None

    @property
    def sure(self) -> bool:
        return self.doubt is None


def _is_cut(face: Face, picture: Picture) -> bool:
    across, down = np.abs(face.axes).sum(1) * PIPS_REACH
    return not (across < face.x < picture.shape[1] - across and down < face.y < picture.shape[0] - down)


def _number_die(picture: Picture, face: Face) -> Piece:
    counted, network_is_sure = count_pips(picture, face), face.certainty > SURE_OF_KIND
    agreed = counted == face.kind
    # One round mark proves little: a glint or a knot in wood is one too.
    odds = face.odds + (NO_PIPS if counted is None else PIPS_AGREE * (agreed and counted > 1))
    doubt = None if agreed and face.certainty > SECONDED_KIND and odds > SURELY_A_FACE else Doubt.UNCLEAR
    if odds > 0 and _is_cut(face, picture):
        doubt = Doubt.CUT
    value = face.kind if network_is_sure else counted or face.kind
    return Piece(face.x, face.y, face.size, math.degrees(face.angle), value, odds=odds, doubt=doubt)


def _colour_die(picture: Picture, face: Face) -> Piece:
    colour, is_plain = paint_name(face.upright(picture, 8, 0.36))
    if colour == "white":  # a flat face can mirror the lamp, which leaves its paint showing only at the rounded edge
        top = face.upright(picture, 24, 1.0)
        colour, _ = paint_name(np.concatenate([top[0], top[-1], top[:, 0], top[:, -1]]))
    doubt = None if is_plain and face.odds > SURELY_A_FACE else Doubt.UNCLEAR
    return Piece(face.x, face.y, face.size, math.degrees(face.angle), colour=colour, odds=face.odds, doubt=doubt)


def _die(picture: Picture, face: Face, overhead: bool) -> Piece:
    die = _number_die(picture, face) if face.kind < DOT else _colour_die(picture, face)
    is_cocked = overhead and die.odds > 0 and face.slant > COCKED and die.doubt is not Doubt.CUT
    return replace(die, doubt=Doubt.COCKED) if is_cocked else die


def _spinner(found: Spinner) -> Piece:
    doubt = Doubt.ON_LINE if found.on_line else None if found.head_is_plain else Doubt.UNCLEAR
    return Piece(found.x, found.y, 2 * found.radius, found.heading, colour=found.colour, spins=True, doubt=doubt)


def find_pieces(picture: Picture, box: Box, with_colour: bool, overhead: bool = False) -> list[Piece]:
    """Return the pieces in a part of the picture. Only an overhead camera can tell that a die is cocked."""
    faces = [
        face
        for face in find_faces(picture, box)
        if face.odds > SURELY_NOT - PIPS_AGREE and (with_colour or face.kind < DOT)
    ]
    pieces = [die for face in faces if (die := _die(picture, face, overhead)).odds > SURELY_NOT]
    pieces = [piece for piece in pieces if not is_mark(picture, piece.x, piece.y, piece.size)]
    if with_colour and (spinner := find_spinner(picture, box)):
        off_spinner = [
            p
            for p in pieces
            if math.dist((p.x, p.y), (spinner.x, spinner.y)) > spinner.radius or (p.value and not p.doubt)
        ]
        return [*off_spinner, _spinner(spinner)]
    return pieces


def read_dice(picture: Picture, *, with_colour: bool = False, empty: Picture | None = None) -> DiceReading:
    """Read a whole picture. `empty` is the same view with nothing on the table."""
    reading = DiceReading.of(p for box in boxes_to_read(picture, empty) for p in find_pieces(picture, box, with_colour))
    return DiceReading(reading.dice, reading.coloured, Doubt.DARK) if is_dark(picture) else reading
