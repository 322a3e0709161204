"""A die or a spinner as it lies, and the clues that its own look gives to what it shows."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import hues, pips
from vision.dice.faces import Face
from vision.dice.kinds import DOT, NO_FACE, NUMERALS, PAINTED, PIPS, UNREADABLE
from vision.dice.known import Make
from vision.dice.spinner.arrow import Spinner
from vision.evidence import Clues, Doubt, Evidence, Outcome, Verdict, verdict
from vision.pictures import Box, Floats, Picture, sharpness

NUMBERS = tuple(PIPS)
BEHIND_A_LOGO = (0.25, 0.1, 0.1, 0.1, 0.1, 0.35)  # the chance of each number; makers replace the six or the one
DOT_IS_A_ONE = 0.3  # the odds that a large coloured dot is a big pip, in a game that has no colour die
PIPS_REACH = 0.36  # face widths from the middle
DOT_WIDTH = 0.36  # of a face; even a small dot covers this much
USUAL_CONTRAST = 40  # levels; the standard deviation of a face with plain marks
CLIPPED = 254  # level
WASHED_OUT = 110  # level; the darkest ink on a clipped face should be darker than this
LEAST_SHARPNESS = 0.11  # a pip's edge then takes a fifth of the face


@dataclass(frozen=True, eq=False)
class Piece:
    """Something that may be a number die, a colour die or a spinner."""

    x: float
    y: float
    size: float
    angle: float
    """Degrees: a spinner's heading, or a die's turn, which repeats every 90."""
    evidence: Evidence
    flaw: Doubt | None = None
    spins: bool = False
    tint: tuple[float, ...] = ()
    sharpness: float = 1.0
    stretch: complex = 0
    """How its face is foreshortened, as `Face.stretch` gives that."""

    @property
    def shows(self) -> Outcome:
        return self.evidence.guesses[0]

    @property
    def value(self) -> int | None:
        return self.shows if isinstance(self.shows, int) else None

    @property
    def colour(self) -> str | None:
        return self.shows if isinstance(self.shows, str) else None

    @property
    def is_plain(self) -> bool:
        return verdict(self.evidence.confidence, self.flaw) is Verdict.ACCEPT

    @property
    def doubt(self) -> Doubt | None:
        if self.is_plain or self.flaw:
            return self.flaw
        return Doubt.BLURRED if self.sharpness < LEAST_SHARPNESS else Doubt.UNCLEAR

    @property
    def place(self) -> Box:
        return Box.around(self.x, self.y, self.size / 2)

    @property
    def make(self) -> Make:
        return Make(self.size, self.tint)

    def widths_from(self, other: "Piece") -> float:
        return 2 * math.dist((self.x, self.y), (other.x, other.y)) / (self.size + other.size)


def _seen(face: Face, kinds: tuple[int, ...], by_outcome: Floats) -> Clues:
    """What the networks say of some kinds of face. `by_outcome` holds the close look's odds for each outcome."""
    any_outcome = float(np.logaddexp.reduce(by_outcome))
    otherwise = float(np.logaddexp(0, np.logaddexp.reduce(np.delete(face.kinds, [NO_FACE, *kinds]))))
    return {
        "close look": any_outcome - otherwise,
        "close look's value": by_outcome - any_outcome,
        "finder": face.found,
    }


def _number(upright: Picture, face: Face) -> Evidence:
    """A face that shows no number spreads its odds over all six, and so is asked about."""
    by_number = [face.kinds[list(PIPS)], face.kinds[list(NUMERALS)], face.kinds[UNREADABLE] + np.log(BEHIND_A_LOGO)]
    by_number[0][0] = np.logaddexp(by_number[0][0], face.kinds[DOT] + math.log(DOT_IS_A_ONE))
    clues = _seen(face, (*PIPS, *NUMERALS, UNREADABLE), np.logaddexp.reduce(by_number))
    if face.kind in (*NUMERALS, UNREADABLE):
        # No count backs a numeral. If it is on a die, and the reader half takes it for no face, it may be a logo.
        or_a_logo = np.logaddexp(np.logaddexp.reduce(by_number), face.kinds[NO_FACE] + np.log(BEHIND_A_LOGO))
        clues = {**clues, "close look's value": or_a_logo - np.logaddexp.reduce(or_a_logo)}
        return Evidence(NUMBERS, {**clues, "numeral" if face.kind in NUMERALS else "unreadable": 1.0})
    if (counted := pips.count_pips(upright)) is None:
        return Evidence(NUMBERS, {**clues, "pips": 1.0, "no count": 1.0})
    return Evidence(NUMBERS, {**clues, "pips": 1.0, "count": np.eye(len(NUMBERS))[counted - 1]})


def _colour(picture: Picture, face: Face) -> Evidence:
    paint = face.upright(picture, 8, DOT_WIDTH)
    if face.kind == PAINTED and hues.is_white(paint):  # a flat face can mirror the lamp, except at its rounded edge
        top = face.upright(picture, 24, 1.0)
        paint = np.concatenate([top[0], top[-1], top[:, 0], top[:, -1]])
    kinds = (DOT, PAINTED, UNREADABLE)  # a face with no number on it is just what a painted die has
    clues = _seen(face, kinds, np.logaddexp.reduce(face.kinds[list(kinds)], keepdims=True))
    return Evidence(hues.COLOURS, {**clues, "colour die": 1.0, "hue": hues.fits(paint)})


def _log_contrast(marks: Picture) -> float:
    """The reader sees a crop with its contrast stretched, and has learnt faint dice. So it may find one in a smudge."""
    return math.log((cv2.meanStdDev(marks)[1].max() + 1) / USUAL_CONTRAST)


def is_clipped(face: Picture) -> bool:
    """A white face often reaches the top of the scale. That does no harm until its marks are washed out too."""
    return bool(face.min() > WASHED_OUT and np.median(face.max(2)) >= CLIPPED)


def _flaw(picture: Picture, face: Face, marks: Picture) -> Doubt | None:
    across, down = np.abs(face.axes).sum(1) * PIPS_REACH
    if not (across < face.x < picture.shape[1] - across and down < face.y < picture.shape[0] - down):
        return Doubt.CUT
    return Doubt.UNCLEAR if is_clipped(marks) else None


def die(picture: Picture, face: Face, with_colour: bool) -> Piece:
    upright = face.upright(picture, pips.PIXELS, pips.WIDTHS)
    if with_colour and face.kind in (DOT, PAINTED):
        evidence, marks = _colour(picture, face), face.upright(picture, 8, DOT_WIDTH)
    else:
        marks = upright[pips.WITHIN_FACE]
        evidence = _number(upright, face).adding({"contrast": _log_contrast(marks)})
    body = np.array(cv2.mean(upright[pips.WITHIN_FACE])[:3]) + 1
    return Piece(
        face.x,
        face.y,
        face.size,
        math.degrees(face.angle),
        evidence,
        _flaw(picture, face, marks),
        tint=tuple((body / body.sum()).tolist()),
        sharpness=sharpness(upright),
        stretch=complex(*face.stretch),
    )


def spinner(found: Spinner) -> Piece:
    """The tail's colour is the runner-up, since the doubt is which end of the arrow is its head."""
    colours = tuple(dict.fromkeys((*found.at_head, found.at_tail)))
    head = np.array([found.pointedness * (colour in found.at_head) for colour in colours])
    evidence, flaw = Evidence(colours, {"spinner": 1.0, "arrow": head}), Doubt.ON_LINE if found.at_head[1:] else None
    return Piece(found.x, found.y, 2 * found.radius, found.heading, evidence, flaw, spins=True)
