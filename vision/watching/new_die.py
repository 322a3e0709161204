"""One die of a throw that has not yet been reported, and the further looks that confirm it."""

import math
from dataclasses import replace
from enum import Enum, auto

from vision.dice.pieces import Piece
from vision.evidence import Evidence
from vision.pictures import Picture, patch
from vision.tracking.blobs import Kind
from vision.tracking.table import Update
from vision.tracking.tracker import Arrival, Left, State, Track
from vision.watching.old_dice import NUDGED
from vision.watching.templates import Template
from vision.watching.track_reader import SAME_DIE, TrackReader

CLOSE_UP_PX = 160  # the side of the picture of a die that the screen shows
LOOKING_SECONDS = 0.85  # a doubtful die is read again for so long: it may rock, or the lens may be hunting
LOOK_AGAIN_SECONDS = 0.16  # between those readings


def close_up_of(piece: Piece, picture: Picture) -> Picture:
    return patch(picture, piece.x, piece.y, piece.size * (1.1 if piece.spins else 2), CLOSE_UP_PX)


class Stage(Enum):
    READ = auto()
    """It has been read once. It may yet be spinning on a corner."""
    STEADY = auto()
    """A later frame has shown it just the same."""
    DISTURBED = auto()
    """Something is moving where it lay."""
    TAKEN = auto()
    """It has been covered or picked up, and counts all the same."""
    MISTAKEN = auto()
    """It had only paused, or it was never there."""


class NewDie:
    def __init__(self, piece: Piece, track: Track, update: Update, arrival: Arrival, is_trusted: bool) -> None:
        self.track, self.arrival, self.rested_at = track, arrival, update.time
        self.is_trusted = is_trusted
        """It was thrown, as this table throws. One that is not is asked about."""
        self.missed_at = math.inf
        """When its place was first seen bare."""
        self._was_steady = False
        self._start_from(piece, update)

    def _start_from(self, piece: Piece, update: Update) -> None:
        self.stage = Stage.READ
        self._looks: list[Piece] = []
        self._add_look(piece, update)

    def _add_look(self, piece: Piece, update: Update) -> None:
        """The sharper a look is, the more it counts."""
        picture = update.frame.picture()
        self._looks = [*(look for look in self._looks if look.evidence.outcomes == piece.evidence.outcomes), piece]
        worth = [look.sharpness**2 + 1e-6 for look in self._looks]
        self.piece = replace(piece, evidence=Evidence.pooled([look.evidence for look in self._looks], worth))
        self.template, self._looked_at = Template(picture, piece), update.time
        self.close_up = close_up_of(piece, picture)  # by the time of the question, a hand may have taken it

    @property
    def is_in_sight(self) -> bool:
        return self.stage in (Stage.READ, Stage.STEADY)

    def _is_in_doubt(self, time: float) -> bool:
        return not self.piece.is_plain and time - self.rested_at < LOOKING_SECONDS

    def has_settled(self, time: float) -> bool:
        return self.stage is Stage.TAKEN or (self.stage is Stage.STEADY and not self._is_in_doubt(time))

    def lies_at(self, piece: Piece) -> bool:
        return self.piece.widths_from(piece) < SAME_DIE

    def recognises(self, piece: Piece, track: Track, picture: Picture) -> bool:
        """Say whether a piece that has just been read is this die, uncovered or nudged."""
        if self.is_in_sight:
            return self.lies_at(piece)
        is_near = self.piece.widths_from(piece) < NUDGED and track.arrival is not Arrival.ROLLED
        if is_near and self.missed_at == math.inf and piece.shows == self.piece.shows:
            self.piece = replace(self.piece, x=piece.x, y=piece.y, angle=piece.angle)
            self.track, self.template, self.stage = track, Template(picture, piece), Stage.READ
            return True
        return False

    def follow(self, update: Update, reader: TrackReader) -> None:
        if self.stage is Stage.TAKEN:
            self._notice_removal(update)
        elif self.template.is_in(update.frame.picture()):
            self._confirm(update, reader)
        elif any(hand.blob.meets(self.piece.place) for hand in update.hands):
            self._lose(has_rested=self._was_steady or self.arrival is not Arrival.PLACED)
        elif any(thing.blob.kind is Kind.THING and thing.blob.meets(self.piece.place) for thing in update.things):
            self.stage = Stage.DISTURBED
        else:
            self._read_afresh(update, reader)

    def _read_afresh(self, update: Update, reader: TrackReader) -> None:
        """Its look has changed with nothing near it, so it may have toppled."""
        piece = reader.read_again(self.piece, self.track, update.frame.picture())
        if piece and piece.evidence.presence > 1 / 2:
            self._start_from(piece, update)
        else:
            self._lose(has_rested=self._was_steady)

    def _confirm(self, update: Update, reader: TrackReader) -> None:
        self.stage, self._was_steady = Stage.STEADY, True
        is_due = self._is_in_doubt(update.time) and update.time - self._looked_at > LOOK_AGAIN_SECONDS
        if is_due and self.track.state is not State.COVERED:
            piece = reader.read_again(self.piece, self.track, update.frame.picture())
            self._add_look(piece or self._looks[-1], update)

    def _notice_removal(self, update: Update) -> None:
        if any(isinstance(event, Left) and event.track.blob.meets(self.piece.place) for event in update.events):
            self.missed_at = min(self.missed_at, update.time)

    def _lose(self, has_rested: bool) -> None:
        """What hardly looked like a die, and did not stay, was more likely a fingertip."""
        self.stage = Stage.TAKEN if has_rested and self.piece.evidence.presence > 1 / 2 else Stage.MISTAKEN
