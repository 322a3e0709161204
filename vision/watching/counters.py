"""Counts the counters that are put in the tray, by reading it when the tracker has seen a change."""

import math
import statistics
from collections.abc import Sequence

from vision.counters.reader import Known, at_working_size, survey_picture
from vision.counters.reading import Counter
from vision.counters.segmenting import Comparison
from vision.evidence import Doubt, fitted_weights
from vision.frames import Frame
from vision.pictures import Box, Picture
from vision.sightings import SeenCounters
from vision.tracking.table import Update
from vision.tracking.tracker import MOST_LYING, Arrival, Arrived, Left, State, Track
from vision.watching.pacing import Pacing

LOOK_SECONDS = 0.2  # between two readings past a moving hand
RESTLESS_SECONDS = 2.0  # what keeps moving, clear of the counters, holds up the count for so long
WITHIN_REACH = 2  # radii from a counter's edge, within which a hand may be about to take it
UNMOVED_WIDTHS = 0.3  # two readings of one counter may differ by so much
COVERED = 0.3  # a counter has had another put on it if this share of its place has changed


def _rank(counter: Counter, among: Sequence[Counter]) -> int:
    """Return a counter's place in a list, or the list's length if none of them lies where it does."""
    return next((rank for rank, old in enumerate(among) if counter.widths_from(old) < UNMOVED_WIDTHS), len(among))


def _is_among(counter: Counter, others: Sequence[Counter]) -> bool:
    return _rank(counter, others) < len(others)


def _lies_as_put_down(track: Track) -> bool:
    return track.arrival is not Arrival.ROLLED and track.blob.is_distinct and track.state is not State.GONE


class Count:
    """The counters that have come since some picture was taken."""

    def __init__(self, empty: Picture, usual_radius: float | None) -> None:
        self._empty, self.usual_radius = empty.copy(), usual_radius
        self.counters: list[Counter] = []
        self.doubt: Doubt | None = None
        self._settled: tuple[Picture, list[Counter]] = empty, []
        self._stacks: list[Counter] = []
        self._cleared: list[Box] = []

    def note_cleared(self, place: Box) -> None:
        self._cleared.append(place)

    def read_past(self, picture: Picture, hidden: Sequence[Box]) -> None:
        """Count what has plainly come. Whether a counter has gone, or only moved, is told when the hand has left."""
        survey = survey_picture(picture, self._empty, Known(self.counters, self.usual_radius, hidden))
        seen = [thing for thing in survey.seen(fitted_weights()) if thing.chance > 1 / 2]
        in_sight = [counter for counter in seen if not counter.meets_any(hidden)]
        new = [counter for counter in in_sight if counter.is_plain and not _is_among(counter, self.counters)]
        moved = [old for old in self.counters if not old.meets_any(hidden) and not _is_among(old, seen)]
        self.counters = [old for old in self.counters if old not in moved[: len(new)]] + new
        self.doubt = None

    def read_all(self, picture: Picture, hidden: Sequence[Box]) -> None:
        """`hidden` is where an arm rests, clear of the counters."""
        plain = [counter for counter in self.counters if counter.is_plain]
        survey = survey_picture(picture, self._empty, Known(plain, self.usual_radius, hidden))
        reading = survey.reading(fitted_weights())
        self.counters = sorted(reading.counters, key=lambda counter: _rank(counter, self.counters))
        self._note_stacks(picture)
        self.doubt = reading.doubt or (Doubt.HEAPED if self._stacks else None)
        self._settled = picture, self.counters
        if reading.sure and self.counters:
            self.usual_radius = statistics.median(counter.r for counter in self.counters)
        self._forget_what_has_gone(picture)

    def _note_stacks(self, picture: Picture) -> None:
        """When a hand has changed nothing but the look of one counter, it may have put another squarely on top."""
        before, lay = self._settled
        is_same = len(lay) == len(self.counters) and all(_is_among(counter, lay) for counter in self.counters)
        if self._stacks or (lay and is_same):
            comparison = Comparison(picture, before)
            changed = [counter for counter in lay if comparison.changed_share(counter) > COVERED]
            self._stacks = [top for top in self._stacks if not _is_among(top, changed)]
            self._stacks += changed if is_same and len(changed) == 1 else []

    def _forget_what_has_gone(self, picture: Picture) -> None:
        """Where something lay that was not to be counted, a counter may now be put."""
        for place in self._cleared:
            if not any(counter.box.meets(place) for counter in self.counters):
                self._empty[place.slices] = picture[place.slices]
        self._cleared = []


class Tray:
    def __init__(self, frame: Frame) -> None:
        self._at_rest = at_working_size(frame.picture()).copy()
        """The tray when it was last at rest. A count may be asked for while a hand is already bringing counters."""
        self._scale = self._at_rest.shape[1] / frame.picture().shape[1]
        self._attempt, self._count = 0, Count(self._at_rest, None)
        self._pacing = Pacing(frame.time)
        self._looked_at = self._active_at = -math.inf
        self._is_unread = self._has_hand = False
        self._told: object = None
        self._put_down: list[Track] = []
        """What hands have left in view. `_uncounted` is those that were there when the attempt began."""
        self._uncounted: list[Track] = []

    def see(self, update: Update, attempt: int) -> SeenCounters | None:
        """Nothing is counted while `attempt` is 0. When it changes, what lies in the tray no longer counts."""
        self._pacing.note_frame(update.time)
        arrivals = (event.track for event in update.events if isinstance(event, Arrived))
        self._put_down = list(filter(_lies_as_put_down, [*self._put_down, *arrivals]))[-MOST_LYING:]
        is_busy, is_new = self._is_busy(update), attempt != self._attempt
        has_settled = not is_busy and (self._is_unread or bool(update.events) or is_new)
        self._is_unread = is_busy
        if has_settled:
            self._at_rest = at_working_size(update.frame.picture()).copy()
        if is_new:
            self._attempt, self._count = attempt, Count(self._at_rest, self._count.usual_radius)
            self._uncounted = self._put_down
        if not attempt:
            return None
        for left in (event for event in update.events if isinstance(event, Left)):
            self._count.note_cleared(left.track.blob.box.scaled(self._scale))
        lay = len(self._count.counters)
        if has_settled and not is_new:
            self._count.read_all(self._at_rest, self._places_of(update.hands))
        elif is_busy:
            self._look_past(update)
        if len(self._count.counters) != lay:
            self._active_at = update.time
        self._has_hand = is_busy and (self._has_hand or bool(update.hands) or len(self._count.counters) != lay)
        return self._news(update.frame)

    def _is_busy(self, update: Update) -> bool:
        """An arm may rest in view all afternoon, and a curtain may never keep still."""
        is_clear, hands = not (update.hands or update.things), self._places_of(update.hands)
        within_reach = (counter.box.grown(round(WITHIN_REACH * counter.r)) for counter in self._count.counters)
        if is_clear or any(place.meets(hand) for place in within_reach for hand in hands):
            self._active_at = update.time
        return not is_clear and update.time - self._active_at < RESTLESS_SECONDS

    def _places_of(self, tracks: Sequence[Track]) -> list[Box]:
        return [band.scaled(self._scale) for track in tracks for band in track.blob.bands]

    def _look_past(self, update: Update) -> None:
        """A hand that has moved may have left a counter behind."""
        tracks = [*update.hands, *update.things]
        has_changed = update.events or any(track.moved_at >= self._looked_at for track in tracks)
        if not has_changed or update.time - self._looked_at < LOOK_SECONDS or self._pacing.must_wait:
            return
        self._looked_at = update.time
        self._pacing.note_look()
        rolling = [thing for thing in update.things if thing.has_moved and thing.moved_at == update.time]
        self._count.read_past(at_working_size(update.frame.picture()), self._places_of([*update.hands, *rolling]))

    def _news(self, frame: Frame) -> SeenCounters | None:
        count, has_uncounted = self._count, any(map(_lies_as_put_down, self._uncounted))
        if (news := (self._attempt, len(count.counters), count.doubt, self._has_hand, has_uncounted)) == self._told:
            return None
        self._told, live = news, frame.live_picture().copy()
        counters = tuple(counter.scaled(live.shape[1] / self._at_rest.shape[1]) for counter in count.counters)
        return SeenCounters(self._attempt, counters, count.doubt, self._has_hand, live, has_uncounted)
