"""Counts the counters that are put in the tray, by reading it whenever the tracker has seen a change."""

from dataclasses import dataclass

from vision.counters.reader import read_counters
from vision.counters.reading import Counter
from vision.evidence import Doubt
from vision.frames import Frame
from vision.pictures import Picture, scaled
from vision.tracking.table import Update

LIVE_PX = 480  # the width of the picture that goes with a count


@dataclass(frozen=True, eq=False)
class SeenCounters:
    attempt: int
    """What was asked for, so that a late count can be told apart."""
    counters: tuple[Counter, ...]
    """In the order in which they came, and in pixels of `picture`."""
    doubt: Doubt | None
    has_hand: bool
    """A hand is still in the tray, so more may come or go."""
    picture: Picture


class Tray:
    def __init__(self, frame: Frame) -> None:
        self._attempt, self._empty = 0, frame.preview
        self._counters: tuple[Counter, ...] = ()
        self._has_hand = False

    def see(self, update: Update, attempt: int) -> SeenCounters | None:
        """Nothing is counted while `attempt` is 0. When it changes, what lies in the tray no longer counts."""
        is_new, had_hand = attempt != self._attempt, self._has_hand
        self._attempt, self._has_hand = attempt, bool(update.hands)
        if not attempt or not (is_new or update.events or had_hand != self._has_hand):
            return None
        picture, doubt = update.frame.picture(), None
        if is_new:
            self._empty, self._counters = picture.copy(), ()
        elif not self._has_hand:
            reading = read_counters(picture, self._empty)
            self._counters, doubt = reading.counters, reading.doubt
        shrink = min(LIVE_PX / picture.shape[1], 1)
        counters = tuple(counter.scaled(shrink) for counter in self._counters)
        return SeenCounters(attempt, counters, doubt, self._has_hand, scaled(picture, shrink).copy())
