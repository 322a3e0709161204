"""Remembers the pieces that rest on the table, so as to tell a new throw from an old one, and from furniture."""

import math
from collections.abc import Callable

from vision.dice.pieces import Piece
from vision.pictures import Picture
from vision.watching.resting import LOOKING_SECONDS, NUDGED, UNMOVED, Resting
from vision.watching.rolling import Arrival

MOST_HIDDEN = 12  # pieces remembered under a hand


class OnTheTable:
    def __init__(self) -> None:
        self.all: list[Resting] = []

    @property
    def visible(self) -> list[Resting]:
        return [resting for resting in self.all if resting.visible]

    @property
    def fresh(self) -> list[Resting]:
        return [resting for resting in self.all if resting.fresh]

    @property
    def lying(self) -> list[Resting]:
        """Those that may still be where they were last seen."""
        return [resting for resting in self.all if not resting.was_lifted]

    def spend(self, thrown: bool) -> None:
        """Make all that has come to rest count for nothing more."""
        for resting in self.fresh:
            resting.fresh, resting.was_thrown, resting.spun_for = False, thrown, 0.0
        self.all = [resting for resting in self.all if resting.is_piece]

    def take_in(self, pieces: list[Piece], picture: Picture, time: float, arrival: Callable[[Piece], Arrival]) -> None:
        new = []
        for piece in pieces:
            here = (r for r in self.visible if r.piece.spins == piece.spins and r.piece.widths_from(piece) < UNMOVED)
            if (known := next(here, None)) is None:
                new.append(piece)
            elif known.fresh:
                known.see_again(piece, picture, time)
        # Those nearest to an old piece choose first, so that a throw beside a spare die does not take its place.
        hidden = [resting for resting in self.all if not resting.visible]
        for piece in sorted(new, key=lambda p: min((r.piece.widths_from(p) for r in hidden), default=math.inf)):
            self._place(piece, picture, time, arrival(piece))

    def _place(self, piece: Piece, picture: Picture, time: float, arrival: Arrival) -> None:
        hidden = sorted((r for r in self.all if not r.visible), key=lambda resting: resting.piece.widths_from(piece))
        if known := next((resting for resting in hidden if resting.is_same(piece, picture, arrival)), None):
            known.see_again(piece, picture, time)
            return
        self.all.append(resting := Resting(piece, picture, time, arrival))
        if piece.spins:  # one that is first put down has not been spun
            resting.fresh = any(other.piece.spins for other in hidden)
            self.all = [other for other in self.all if other.visible or not other.piece.spins]
            return
        near = [r for r in hidden if not r.was_lifted and r.piece.widths_from(piece) < UNMOVED]
        resting.may_be_half_covered = bool(near) and arrival is not Arrival.THROWN
        resting.may_be_pushed = not resting.rolled and any(
            r.was_thrown and r.piece.shows == piece.shows for r in hidden
        )

    def vouch_for_rolled(self, time: float) -> None:
        """Of the things that may be pieces at one place, only the likeliest is what rolled there."""
        new = [resting for resting in self.fresh if resting.visible and not resting.piece.spins]
        for resting in (resting for resting in new if resting.rolled):
            near = (other for other in new if other.piece.widths_from(resting.piece) < NUDGED)
            if max(near, key=lambda other: other.piece.evidence.presence) is resting:
                resting.vouch_for(time)

    def tidy(self, time: float) -> None:
        """Forget what has proved to be no piece, and a die that is out of sight when another is plainly thrown."""
        thrown = [r for r in self.fresh if r.visible and r.is_piece and r.piece.is_plain and r.has_settled(time)]

        def is_replaced(old: Resting) -> bool:
            later = (r for r in thrown if r.since > old.seen_at and bool(r.piece.value) == bool(old.piece.value))
            is_spare = not (old.was_thrown or old.fresh or old.was_lifted)
            return not (is_spare or old.piece.spins) and any(later)

        def only_paused(old: Resting) -> bool:
            is_new_die = old.fresh and not (old.steady or old.was_covered or old.piece.spins)
            return is_new_die and time - old.seen_at > LOOKING_SECONDS / 2

        hidden = [r for r in self.all if not r.visible and r.is_piece and not (is_replaced(r) or only_paused(r))]
        in_sight = [r for r in self.visible if r.is_piece or time - r.since < 1.5 * LOOKING_SECONDS]
        self.all = hidden[-MOST_HIDDEN:] + in_sight
