"""Reads the dice and the spinner in a picture."""

import math

from vision.changes import boxes_to_read
from vision.dice import pieces
from vision.dice.company import in_company
from vision.dice.faces import HOPELESS, face_at, find_faces
from vision.dice.pieces import Piece
from vision.dice.proposals import MOST_LOOKS
from vision.dice.reading import DiceReading
from vision.dice.spinner.arrow import Spinner, find_spinner
from vision.evidence import Doubt
from vision.networks import Spot
from vision.pictures import Box, Picture, is_blurred, is_dark, is_grey, patch, sharpness

MOST_DICE = MOST_LOOKS * 3 // 4  # with more, the close looks may have run out before the dice did
THING_PX = 96


def _is_part_of(spinner: Spinner, piece: Piece) -> bool:
    """A sector or the pin may look like a die. Only a plain number die can really lie on a spinner."""
    is_plain_die = piece.value and piece.evidence.is_piece and piece.is_plain
    return math.dist((piece.x, piece.y), (spinner.x, spinner.y)) <= spinner.radius and not is_plain_die


def find_pieces(
    picture: Picture, box: Box, with_colour: bool, overhead: bool = False, usual_size: float | None = None
) -> list[Piece]:
    """Return all that may be pieces in a part of the picture, each with the clues of its own look."""
    faces = find_faces(picture, box, usual_size)
    dice = [
        pieces.die(picture, face, with_colour, overhead)
        for face in faces
        if face.log_odds + max(face.found, face.in_place) > HOPELESS
    ]
    if with_colour and (spinner := find_spinner(picture, box)):
        return [*(die for die in dice if not _is_part_of(spinner, die)), pieces.spinner(spinner)]
    return dice


def die_at(picture: Picture, x: float, y: float, size: float, with_colour: bool, overhead: bool = False) -> Piece:
    """Read a thing of about this place and width as a die. Its evidence says, apart, whether it looks like one."""
    return pieces.die(picture, face_at(picture, Spot(x, y, size, 0)), with_colour, overhead)


def _may_hide_a_die(picture: Picture, box: Box) -> bool:
    """What the networks pass over is no die only if it is sharp enough for pips to have shown."""
    if box == Box.of(picture):
        return is_blurred(picture)
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return sharpness(patch(picture, x, y, max(box.width, box.height), THING_PX)) < pieces.LEAST_SHARPNESS


def survey_picture(picture: Picture, with_colour: bool, empty: Picture | None) -> tuple[list[Piece], Doubt | None]:
    """Return all that may be pieces, with every clue, and what is wrong with the view."""
    boxes = boxes_to_read(picture, empty)
    found = in_company([piece for box in boxes for piece in find_pieces(picture, box, with_colour)])
    if is_dark(picture):
        return found, Doubt.DARK
    if not any(piece.evidence.is_piece for piece in found) and any(_may_hide_a_die(picture, box) for box in boxes):
        return found, Doubt.BLURRED
    return found, Doubt.UNCLEAR if len(found) > MOST_DICE or (with_colour and is_grey(picture)) else None


def read_dice(picture: Picture, *, with_colour: bool = False, empty: Picture | None = None) -> DiceReading:
    """Read a whole picture. `empty` is the same view with nothing on the table."""
    return DiceReading.of(*survey_picture(picture, with_colour, empty))
