"""Reads the dice and the spinner in a picture, and says when it is not sure."""

import math
from dataclasses import replace

import numpy as np

from vision.changes import boxes_to_read
from vision.dice.faces import DOT, Face, find_faces
from vision.dice.hues import paint_name
from vision.dice.pips import count_pips
from vision.dice.proposals import MOST_LOOKS
from vision.dice.reading import SURELY_A_FACE, DiceReading, Doubt, Piece
from vision.dice.spinner.arrow import Spinner, find_spinner
from vision.marks import is_mark
from vision.pictures import Box, Picture, is_dark, is_grey

# Logarithms of odds.
SURELY_NOT = -2.0
PIPS_AGREE, NO_PIPS = 1.5, -2.5  # what the second opinion adds to them
SURE_OF_KIND, SECONDED_KIND = 0.9, 0.6  # the network's certainty: alone, and when the pips agree
COCKED = 27  # degrees; the network sees a level face as leaning by up to about 20
MOST_DICE = MOST_LOOKS * 3 // 4  # with more, the close looks may have run out before the dice did
PIPS_REACH = 0.36  # face widths from the middle
DOT_WIDTH = 0.36  # of a face; even a small dot covers this much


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
    colour, is_plain = paint_name(face.upright(picture, 8, DOT_WIDTH))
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
    doubt = None if found.head_is_plain else Doubt.UNCLEAR
    if found.on_line:
        doubt = Doubt.ON_LINE
    return Piece(found.x, found.y, 2 * found.radius, found.heading, colour=found.colour, spins=True, doubt=doubt)


def _is_part_of(spinner: Spinner, piece: Piece) -> bool:
    """A sector or the pin may look like a die. Only a plain number die can really lie on a spinner."""
    is_plain_die = piece.value and not piece.doubt
    return math.dist((piece.x, piece.y), (spinner.x, spinner.y)) <= spinner.radius and not is_plain_die


def find_pieces(picture: Picture, box: Box, with_colour: bool, overhead: bool = False) -> list[Piece]:
    """Return the pieces in a part of the picture. Only an overhead camera can tell that a die is cocked."""
    possible = (face for face in find_faces(picture, box) if face.odds + PIPS_AGREE > SURELY_NOT)
    dice = (_die(picture, face, overhead) for face in possible if with_colour or face.kind < DOT)
    pieces = [die for die in dice if die.odds > SURELY_NOT and not is_mark(picture, die.x, die.y, die.size)]
    if with_colour and (spinner := find_spinner(picture, box)):
        return [*(piece for piece in pieces if not _is_part_of(spinner, piece)), _spinner(spinner)]
    return pieces


def read_dice(picture: Picture, *, with_colour: bool = False, empty: Picture | None = None) -> DiceReading:
    """Read a whole picture. `empty` is the same view with nothing on the table."""
    reading = DiceReading.of(p for box in boxes_to_read(picture, empty) for p in find_pieces(picture, box, with_colour))
    if is_dark(picture):
        return replace(reading, doubt=Doubt.DARK)
    may_miss_some = len(reading.dice) > MOST_DICE or (with_colour and is_grey(picture))
    return replace(reading, doubt=reading.doubt or Doubt.UNCLEAR) if may_miss_some else reading
