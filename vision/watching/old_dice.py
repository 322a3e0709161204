"""Remembers the dice that have had their turn, and what only looks like dice, so that none becomes a new throw."""

import math
from collections import deque
from dataclasses import dataclass, replace
from enum import Enum, auto

from vision.dice.pieces import Piece
from vision.pictures import Picture
from vision.tracking.blobs import Blob, Kind
from vision.tracking.table import Update
from vision.tracking.tracker import Arrival, Track
from vision.watching.templates import KNOCK_PX, Template
from vision.watching.track_reader import SAME_DIE, arrival_of

EXACTLY = 0.1  # die widths, by which a stand sways
READINGS_APART = 0.3  # die widths, by which two readings of one die may differ
NUDGED = 1.5  # die widths, by which a bump to the table or the camera moves a die
WIDTH_RATIO = 1.5  # at most, between two readings of one die
SAME_ANGLE = 12  # degrees by which two readings of one die may differ
PICKED_UP_SECONDS = 3.0  # the longest that a slide, or a quick second throw, is taken to last
UNCOVERING_SECONDS = 1.0  # what a hand has uncovered is read within this time of its leaving
KNOCK_SECONDS = 0.4  # the longest that a knock to the camera lasts
MOST_REMEMBERED = 100  # dice, whether they still lie there or have gone


class Past(Enum):
    """What a die that has just been read was doing before."""

    NONE = auto()
    """It is new."""
    LAY_THERE = auto()
    SLID = auto()
    """A hand has moved it without turning it over. A cup that scoops a die up can give the same picture."""


@dataclass(eq=False)
class _OldDie:
    piece: Piece
    template: Template
    missed_at: float = math.inf
    """When its place was first seen without it."""
    handled_at: float = -math.inf
    """When a hand was last over it."""
    was_lifted: bool = False
    """The whole of its place has changed, and not merely a part that a finger covered."""

    def is_turned_like(self, piece: Piece) -> bool:
        return abs((piece.angle - self.piece.angle + 45) % 90 - 45) < SAME_ANGLE


class OldDice:
    def __init__(self) -> None:
        self._dice: deque[_OldDie] = deque(maxlen=MOST_REMEMBERED)

    def add(self, piece: Piece, picture: Picture) -> None:
        self._dice.append(_OldDie(piece, Template(picture, piece)))

    def keep(self, piece: Piece, template: Template, missed_at: float) -> None:
        self._dice.append(_OldDie(piece, template, missed_at, was_lifted=missed_at < math.inf))

    def lies_at(self, piece: Piece) -> bool:
        return any(not old.was_lifted and old.piece.widths_from(piece) < SAME_DIE for old in self._dice)

    def follow(self, update: Update) -> None:
        for old in self._dice:
            if any(hand.blob.meets(old.piece.place) for hand in update.hands):
                old.handled_at = update.time
        # The die may be back in the same place before its hole has come to rest.
        for hole in (thing.blob for thing in update.things if thing.blob.kind is Kind.HOLE):
            if not any(hand.blob.meets(hole.middle) for hand in update.hands):
                self.check_under(hole, update.frame.picture(), update.time)

    def check_under(self, change: Blob, picture: Picture, time: float) -> None:
        """Note which dice are missing from a place that has changed."""
        for old in self._dice:
            if not old.was_lifted and change.meets(old.piece.place) and not old.template.is_in(picture):
                old.missed_at = min(old.missed_at, time)
                old.was_lifted = change.box.contains(old.piece.place)

    def claim(self, piece: Piece, track: Track, update: Update) -> Past:
        """Say whether a die is an old one. If it is, it is remembered as it now lies."""
        picture = update.frame.picture()
        for old in sorted(self._dice, key=lambda old: old.piece.widths_from(piece)):
            if (past := _past(old, piece, track, update)) is not Past.NONE:
                if old.piece.evidence.is_piece and not piece.evidence.is_piece:
                    return past  # a fingertip beside the die must not take its place
                self._dice.remove(old)
                best_look = piece if piece.is_plain else replace(piece, evidence=old.piece.evidence)
                self._dice.append(_OldDie(best_look, Template(picture, piece)))
                return past
        return Past.NONE


def _was_knocked(old: _OldDie, piece: Piece, track: Track, update: Update) -> bool:
    """With no hand near, a die has left one place just as its like showed in another. So the view has shifted."""
    is_alike = old.piece.shows == piece.shows and old.is_turned_like(piece)
    is_at_once = old.piece.evidence.is_piece and track.began_at - old.missed_at < KNOCK_SECONDS
    was_left_alone = update.time - old.handled_at > PICKED_UP_SECONDS and not track.came_unseen
    return is_alike and is_at_once and was_left_alone and not old.template.is_in(update.frame.picture())


def _past(old: _OldDie, piece: Piece, track: Track, update: Update) -> Past:
    if not 1 / WIDTH_RATIO < piece.size / old.piece.size < WIDTH_RATIO:
        return Past.NONE
    picture, arrival = update.frame.picture(), arrival_of(piece, track)
    distance, shows_the_same = old.piece.widths_from(piece), old.piece.shows == piece.shows
    if arrival is not Arrival.PLACED and _was_knocked(old, piece, track, update):
        return Past.LAY_THERE

    # An arm may rest in view all afternoon.
    in_hand_since = max(update.hands_since, track.began_at - PICKED_UP_SECONDS)
    if old.missed_at <= (in_hand_since if arrival is Arrival.PLACED else track.began_at):
        # Its place was seen without it. It was only hidden if it is back just as it lay.
        if arrival is Arrival.ROLLED:
            is_back = not old.was_lifted and distance < EXACTLY and old.template.is_in(picture)
        else:  # a finger may still be on it, or a knock may have shifted the view
            is_alike = distance < READINGS_APART and shows_the_same and old.is_turned_like(piece)
            was_uncovered = not track.has_moved and update.time - old.handled_at < UNCOVERING_SECONDS
            is_back = (is_alike and was_uncovered) or (distance < EXACTLY and old.template.is_in(picture))
        return Past.LAY_THERE if is_back else Past.NONE
    if distance < (EXACTLY if arrival is Arrival.ROLLED else NUDGED) and old.template.is_in(picture, at=piece):
        return Past.LAY_THERE
    if distance < NUDGED and shows_the_same and old.is_turned_like(piece) and arrival is not Arrival.ROLLED:
        return Past.LAY_THERE
    # A die that an unseen hand slides seems to roll. One that rolls from a hand that was seen has been thrown.
    was_picked_up = update.time - old.handled_at < PICKED_UP_SECONDS
    is_unseen_slide = arrival is Arrival.ROLLED and track.set_out.meets(old.piece.place) and not was_picked_up
    may_have_slid = (arrival is Arrival.PLACED and not track.came_unseen) or is_unseen_slide
    has_left = old.piece.evidence.is_piece and not old.template.is_in(picture, within_px=KNOCK_PX)
    return Past.SLID if may_have_slid and shows_the_same and has_left else Past.NONE
