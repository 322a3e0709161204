"""Reads the dice and the spinner in a picture."""

import math
from collections.abc import Sequence

from vision.changes import boxes_to_read
from vision.dice import pieces
from vision.dice.company import in_company, without_sides
from vision.dice.faces import face_at, find_faces
from vision.dice.pieces import Piece
from vision.dice.proposals import MOST_LOOKS
from vision.dice.reading import DiceReading
from vision.dice.spinner.arrow import Spinner, find_spinner
from vision.dice.things import Thing, things_in
from vision.evidence import Doubt
from vision.networks import Spot
from vision.pictures import Box, Picture, is_blurred, is_dark, is_grey, patch, sharpness

MOST_DICE = MOST_LOOKS * 3 // 4  # with more, the close looks may have run out before the dice did
THING_PX = 96  # the side of the picture in which a changed place's sharpness is measured
MOST_UNEXPLAINED = 6  # any more squares, of which none looks like a die, are the pattern of the cloth
NARROWEST_OUTLINE = 0.75  # face widths, for an outline to be a die's own; segmentation trims its shaded edges
WIDEST_OUTLINE = 1.8  # face widths, with its sides and shadow


def _is_part_of(spinner: Spinner, piece: Piece) -> bool:
    """A sector or the pin may look like a die. Only a plain number die can really lie on a spinner."""
    is_plain_die = piece.value and piece.evidence.is_piece and piece.is_plain
    return math.dist((piece.x, piece.y), (spinner.x, spinner.y)) <= spinner.radius and not is_plain_die


def find_pieces(
    picture: Picture,
    box: Box,
    with_colour: bool,
    usual_size: float | None = None,
    things: Sequence[Thing] = (),
) -> list[Piece]:
    """Return all that may be pieces in a part of the picture, each with the clues of its own look."""
    faces = find_faces(picture, box, usual_size, [thing.spot for thing in things])
    dice = [pieces.die(picture, face, with_colour) for face in faces if face.has_hope]
    if with_colour and (spinner := find_spinner(picture, box)):
        return [*(die for die in dice if not _is_part_of(spinner, die)), pieces.spinner(spinner)]
    return dice


def die_at(picture: Picture, x: float, y: float, size: float, with_colour: bool) -> Piece:
    """Read a thing of about this place and width as a die. Its evidence says, apart, whether it looks like one."""
    return pieces.die(picture, face_at(picture, Spot(x, y, size, 0)), with_colour)


def _may_hide_a_die(picture: Picture, box: Box) -> bool:
    """What the networks pass over is no die only if it is sharp enough for pips to have shown."""
    if box == Box.of(picture):
        return is_blurred(picture)
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return sharpness(patch(picture, x, y, max(box.width, box.height), THING_PX)) < pieces.LEAST_SHARPNESS


def _covers(thing: Thing, piece: Piece) -> bool:
    return math.hypot(thing.x - piece.x, thing.y - piece.y) < max(thing.spot.size, piece.size) / 2


def _is_the_size_of(thing: Thing, piece: Piece) -> bool:
    return NARROWEST_OUTLINE < thing.spot.size / piece.size < WIDEST_OUTLINE


def _pieces_in(picture: Picture, things: dict[Box, list[Thing]], with_colour: bool) -> list[Piece]:
    found = []
    for box, in_box in things.items():
        found += find_pieces(picture, box, with_colour, things=in_box)
    return without_sides(in_company(found))


def _may_be_a_missed_piece(picture: Picture, thing: Thing, found: list[Piece], with_colour: bool) -> bool:
    """It may be the only die, or one like the others, or the card of a spinner that could not be read."""
    present = [piece for piece in found if piece.evidence.is_piece]
    if thing.is_round or any(_covers(thing, piece) for piece in present):
        return False
    if not present:
        return thing.is_square or pieces.is_clipped(patch(picture, thing.x, thing.y, thing.spot.size / 2, 24))
    if all(thing.spot.size > WIDEST_OUTLINE * piece.size for piece in present):
        return thing.is_square and with_colour and not any(piece.colour for piece in present)
    was_doubted = any(_covers(thing, piece) for piece in found)
    return thing.is_square and was_doubted and any(_is_the_size_of(thing, piece) for piece in present)


def survey_picture(picture: Picture, with_colour: bool, empty: Picture | None) -> tuple[list[Piece], Doubt | None]:
    """Return all that may be pieces, with every clue, and what is wrong with the view."""
    things_by_box = {box: things_in(picture, box) for box in boxes_to_read(picture, empty)}
    things = [thing for in_box in things_by_box.values() for thing in in_box]
    found = _pieces_in(picture, things_by_box, with_colour)
    present = [piece for piece in found if piece.evidence.is_piece]
    if is_dark(picture):
        return found, Doubt.DARK
    if not present and any(_may_hide_a_die(picture, box) for box in things_by_box):
        return found, Doubt.BLURRED
    unexplained = sum(_may_be_a_missed_piece(picture, thing, found, with_colour) for thing in things)
    is_unclear = 0 < unexplained <= MOST_UNEXPLAINED or len(found) > MOST_DICE or (with_colour and is_grey(picture))
    return found, Doubt.UNCLEAR if is_unclear else None


def read_dice(picture: Picture, *, with_colour: bool = False, empty: Picture | None = None) -> DiceReading:
    """Read a whole picture. `empty` is the same view with nothing on the table."""
    return DiceReading.of(*survey_picture(picture, with_colour, empty))
