"""Asks the dice reader about a track. How the thing got there helps to say whether it is a die."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice.company import in_company, without_sides
from vision.dice.known import KnownDice
from vision.dice.pieces import Piece
from vision.dice.reader import die_at, find_pieces
from vision.evidence import Doubt
from vision.pictures import Box, Picture, patch
from vision.tracking.blobs import Blob, Kind
from vision.tracking.tracker import Arrival, Track
from vision.watching.lean import CameraLean

# The width of a blob, with its sides and shadow, in widths of a die's face.
NARROWEST = 0.7
USUAL_WIDTH = 1.5
WIDEST = 3.2
WIDEST_HANDFUL = 5.0
LONGEST = 2.5  # a die's blob is at most so many times as long as it is wide
SMALLEST_DIE_PX = 18  # any narrower has no pips to count
MARGIN = 0.3  # read around a blob, in its widths: a die of the table's colour shows as its pips alone
SAME_DIE = 0.5  # die widths
SIGNS_OF_A_DIE = 2  # of three: it rolled, it looks like one, and it is square
INSCRIBED = 0.5  # the side of a square that fits well inside a disc, in its widths
MIDDLE_PX = 12  # that square is shrunk to this, which averages the camera's noise away
BLANK = 6  # levels; a middle whose standard deviation is lower has no marks
OUTLINE_PX = 48  # the side of the picture in which squareness is measured
SQUARE = 0.15  # the least `squareness` of a die; a coin, a marble and a bean have almost none


def may_be_one_die(blob: Blob, size: float | None) -> bool:
    short, long = sorted((blob.box.width, blob.box.height))
    is_the_size = NARROWEST < blob.width / size < WIDEST if size else blob.width > SMALLEST_DIE_PX
    return is_the_size and long < LONGEST * short


def arrival_of(piece: Piece, track: Track) -> Arrival:
    """A blob that is far larger than its die holds a hand too, whose sleeve did not show."""
    return Arrival.PLACED if track.blob.width > WIDEST_HANDFUL * piece.size else track.arrival


def squareness(picture: Picture, place: Box) -> float:
    """Return how far the edges in a place run along two crossed directions, from 0 to 1."""
    grey = cv2.cvtColor(patch(picture, *place.centre, max(place.width, place.height), OUTLINE_PX), cv2.COLOR_BGR2GRAY)
    slopes = cv2.Scharr(grey, cv2.CV_32F, 1, 0) + 1j * cv2.Scharr(grey, cv2.CV_32F, 0, 1)
    strengths, angles = np.abs(slopes) ** 2, np.angle(slopes)
    twofold, fourfold = (abs((strengths * np.exp(n * 1j * angles)).sum()) / (strengths.sum() + 1) for n in (2, 4))
    return float(fourfold - twofold**2)  # one straight edge has both kinds of symmetry


def _with_margin(blob: Blob, picture: Picture) -> Box:
    return blob.box.grown(round(MARGIN * min(blob.box.width, blob.box.height))) & Box.of(picture)


def _may_be_a_counter(piece: Piece, blob: Blob, picture: Picture) -> bool:
    """The reader may take a disc for a faint die, or for the pip of a one, whose face is then wider than the blob."""
    middle = patch(picture, *blob.box.centre, INSCRIBED * blob.width, MIDDLE_PX)
    return bool(cv2.meanStdDev(middle)[1].max() < BLANK) or blob.width < NARROWEST * piece.size


def _is_die(piece: Piece) -> bool:
    return piece.evidence.is_piece and not piece.spins


def _presence(piece: Piece) -> float:
    return piece.evidence.presence


def _as_thrown(piece: Piece) -> Piece:
    return replace(piece, evidence=replace(piece.evidence, thrown=True))


def _however_faint(piece: Piece) -> Piece:
    """Low contrast tells a smudge from a die in a photograph. What was seen to arrive is no smudge."""
    return replace(piece, evidence=piece.evidence.adding({"contrast": 0.0}))


class TrackReader:
    def __init__(self, with_colour: bool) -> None:
        self._with_colour = with_colour
        self.known = KnownDice()
        self.lean = CameraLean()

    def all_in(self, picture: Picture) -> list[Piece]:
        return in_company(find_pieces(picture, Box.of(picture), self._with_colour))

    def read(self, track: Track, picture: Picture) -> list[Piece]:
        """Return all that may be pieces in a track."""
        return [self.lean.checked(self._unless_a_coaster(piece)) for piece in self._pieces_in(track, picture)]

    def _unless_a_coaster(self, piece: Piece) -> Piece:
        """Many things are square with a dot in the middle. One that dwarfs this table's dice is asked about."""
        is_too_large = self.known.size is not None and piece.size > USUAL_WIDTH * self.known.size
        may_be_one = piece.value == 1 and is_too_large and not self.known.has_the_size_of(piece.make)
        return replace(piece, flaw=piece.flaw or Doubt.UNCLEAR) if may_be_one else piece

    def _pieces_in(self, track: Track, picture: Picture) -> list[Piece]:
        blob = track.blob
        # In dim light a die stands out no more than a scrap of a hand does, but it has a die's shape.
        has_the_shape = blob.kind is Kind.THING and may_be_one_die(blob, self.known.size)
        if blob.width < SMALLEST_DIE_PX or not (blob.has_marks or blob.is_distinct or has_the_shape):
            return []
        if track.arrival is Arrival.PLACED:
            return self._found(blob, picture, any_size=False)
        found = self._found(blob, picture, any_size=blob.is_distinct)
        is_like_a_die = may_be_one_die(blob, self.known.size) and not any(piece.spins for piece in found)
        return self._as_a_die(found, track, picture) if is_like_a_die else found

    def read_again(self, piece: Piece, track: Track, picture: Picture) -> Piece | None:
        return next((again for again in self.read(track, picture) if again.widths_from(piece) < SAME_DIE), None)

    def on_a_dial(self, track: Track, picture: Picture) -> list[Piece]:
        """A spinner's arrow and sectors can look like dice, so only a plain number die is believed there."""
        found = (self.lean.checked(piece) for piece in self._found(track.blob, picture, any_size=False))
        return [piece for piece in found if piece.value and _is_die(piece) and piece.is_plain]

    def _found(self, blob: Blob, picture: Picture, any_size: bool) -> list[Piece]:
        """Search for dice of the table's own size. With `any_size`, and none found, search for others."""
        box = _with_margin(blob, picture)
        found: list[Piece] = []
        for size in [self.known.size, None] if any_size and self.known.size else [self.known.size]:
            found = in_company(find_pieces(picture, box, self._with_colour, size), self.known.makes)
            found = [piece for piece in found if blob.meets(Box.around(piece.x, piece.y, 0))]
            if any(map(_is_die, found)):
                break
        return without_sides(found)

    def _as_a_die(self, found: list[Piece], track: Track, picture: Picture) -> list[Piece]:
        """A thing of a die's size that came by itself is a die, unless it is plainly something else."""
        blob, has_rolled = track.blob, track.arrival is Arrival.ROLLED
        best = max(found, key=_presence, default=None)
        if best is not None and _is_die(die := _however_faint(best)):
            die = _as_thrown(die) if track.has_moved else die
            return [die if piece is best else piece for piece in found]
        if not (blob.is_distinct or track.has_moved):
            return found
        size = self.known.size or blob.width / USUAL_WIDTH
        aimed = die_at(picture, *blob.box.centre, size, self._with_colour)
        best = _as_thrown(max([*found, *in_company([aimed], self.known.makes)], key=_presence))
        is_square = blob.is_distinct and squareness(picture, blob.box) > SQUARE
        looks_like_one = _presence(best) > 1 / 2 and not _may_be_a_counter(best, blob, picture)
        signs = (has_rolled, looks_like_one, is_square)
        return [best] if sum(signs) >= SIGNS_OF_A_DIE else found
