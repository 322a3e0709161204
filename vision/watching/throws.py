"""Turns frames into throws: one for each time that dice are thrown, and none for hands, cups, shadows or bumps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Flag, auto

from vision.dice.pieces import Make, Piece
from vision.dice.reading import DiceReading
from vision.evidence import Doubt, Verdict, verdict
from vision.pictures import Box, Picture, is_dark, patch
from vision.watching.motion import Frame
from vision.watching.resting import CLOSE_UP_PX, Resting
from vision.watching.survey import Survey
from vision.watching.view import Activity

STRAGGLING_SECONDS, ROLLING_SECONDS = 1.2, 4.0
"""How long a throw waits for something like a die: one that an arm may be moving, and one that moves by itself."""
MAKES_KEPT = 6


class Wanted(Flag):
    NUMBER = auto()
    COLOUR = auto()
    BOTH = NUMBER | COLOUR


@dataclass(frozen=True, eq=False)
class SeenThrow:
    time: float
    reading: DiceReading
    picture: Picture
    close_up: Picture
    """The piece that is most in doubt."""


def learnt(known: Sequence[Make], accepted: Iterable[Piece]) -> tuple[Make, ...]:
    """Return what is known of a table's dice once some have been accepted. A mistake soon drops out."""
    return (*known, *(piece.make for piece in accepted if not piece.spins))[-MAKES_KEPT:]


def _gives(resting: Resting) -> Wanted:
    return Wanted.NUMBER if resting.piece.value else Wanted.COLOUR


def _parts(pieces: Iterable[Resting]) -> Wanted:
    return Wanted(sum({_gives(resting).value for resting in pieces if resting.is_piece}))


def _counts(resting: Resting) -> bool:
    """A die that rested counts even if it is then picked up. One that moved on by itself had not yet stopped."""
    was_taken = resting.was_covered or (resting.was_lifted and resting.steady)
    return resting.visible or (was_taken and resting.is_piece and not resting.in_hand)


def _without_bystanders(pieces: list[Resting]) -> list[Resting]:
    """Beside a plain die that rolled there, a thing that a hand left and that may be no die is no part of the throw."""
    rolled = _parts(resting for resting in pieces if resting.rolled and resting.piece.is_plain)

    def is_bystander(resting: Resting) -> bool:
        is_surely_there = verdict(resting.piece.evidence.presence) is Verdict.ACCEPT
        return _gives(resting) in rolled and not (resting.rolled or is_surely_there)

    return [resting for resting in pieces if not is_bystander(resting)]


class ThrowWatcher:
    """Whatever lies on the table in the first frame is not a throw."""

    def __init__(self, frame: Frame, with_colour: bool) -> None:
        self.activity = Activity.WAITING
        self._survey = Survey(frame, with_colour)
        self._pieces = self._survey.pieces

    @property
    def thrown(self) -> Wanted:
        """The parts of the next throw that have come to rest."""
        return _parts(filter(_counts, self._pieces.fresh))

    def forget(self) -> None:
        """Make whatever has been thrown so far count for nothing."""
        self._pieces.spend(thrown=True)
        self._survey.unexplained.forget()

    def see(self, frame: Frame, wanted: Wanted, known: Sequence[Make] = ()) -> SeenThrow | None:
        """`known` holds the dice of this table's last accepted throws."""
        survey = self._survey
        survey.places.known = known
        if not survey.see(frame):
            return None
        self.activity = survey.view.trouble or self._doing()
        fresh = _without_bystanders([r for r in self._pieces.fresh if _gives(r) in wanted and _counts(r)])
        if wanted in self.thrown:
            is_whole = survey.unexplained.unread is None and not any(r.may_be_pushed for r in fresh if r.is_piece)
            has_settled = self._has_settled(frame, fresh)
            return self._throw(frame, fresh, None if is_whole else Doubt.UNCLEAR) if has_settled else None
        return self._throw(frame, fresh, Doubt.UNREAD) if survey.unexplained.unread else None

    def _doing(self) -> Activity:
        survey = self._survey
        if any(not mover.is_free for mover in survey.movers) or any(
            r.in_hand and r.visible for r in self._pieces.fresh
        ):
            return Activity.HAND
        return Activity.READING if survey.movers or survey.unexplained.things else Activity.WAITING

    def _has_settled(self, frame: Frame, fresh: list[Resting]) -> bool:
        if _parts(resting for resting in fresh if resting.steady and not resting.visible) == _parts(fresh):
            return True  # the dice are already being picked up
        in_sight = [resting for resting in fresh if resting.visible]
        if not all(resting.has_settled(frame.time) for resting in in_sight):
            return False
        sizes = [resting.piece.size for resting in in_sight if resting.is_piece and not resting.piece.spins]
        patience = ROLLING_SECONDS if self.activity is Activity.READING else STRAGGLING_SECONDS
        is_recent = frame.time - max(resting.since for resting in fresh) < patience
        return not (sizes and is_recent and self._survey.more_are_coming(frame, min(sizes)))

    def _throw(self, frame: Frame, fresh: list[Resting], flaw: Doubt | None) -> SeenThrow:
        flaw = Doubt.DARK if is_dark(frame.preview) else flaw
        reading, picture = DiceReading.of((r.piece for r in fresh), flaw, is_throw=True), frame.picture()
        close_up = next((resting.close_up for resting in fresh if resting.piece is reading.weakest), None)
        if close_up is None:
            box = self._survey.unexplained.unread or Box.of(picture)
            x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            close_up = patch(picture, x, y, 1.5 * max(box.width, box.height), CLOSE_UP_PX)
        self.forget()
        return SeenThrow(frame.time, reading, picture, close_up)
