"""Follows blobs from frame to frame, and tells what arrived, how, and what left. There are no pixels here."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from vision.pictures import Box
from vision.tracking.blobs import Blob, Kind

# How long a blob must keep still to become part of the table.
REST_SECONDS = 0.09  # two frames at the full rate
WARY_SECONDS = 0.5  # for what may be part of a hand
STIRRED_SECONDS = 0.3  # added for a thing that stays in its place but keeps changing
FAINT_HAND_SECONDS = 1.5  # moving or not, for a hand that may be a patch of light
FURNITURE_SECONDS = 8.0  # for a hand, which is then a box or a mat
PAUSE_SECONDS = 0.6  # once a hand has been still for so long, what lies beside it is read
ROCKING_SECONDS = 1.0  # a thing that moves on so soon after it stopped had not finished rolling
COVERS = 4  # times a thing's area: anything so large could have hidden it
HAND_COVERS = 1.5  # the same for a hand; one that is no larger was the thing itself, at the edge of the view
ALIKE_AREA = 3  # the ratio by which blur and shadow change the area of a tumbling die
LONGEST_JUMP = 14  # its own widths, that a thrown die may go between two frames
HAND_SPEED = 0.7  # widths of the view a second
LONGEST_GAP = 0.25  # seconds between frames that are allowed for
BLIND_SECONDS = 0.45  # between two frames, in which a whole throw may pass unseen
SHIFTED = 0.08  # its own widths, from one frame to the next
ROLLED = 0.5  # its own widths, that a thing must go by itself to have rolled
MOST_LYING = 200  # resting tracks; the oldest are forgotten


class State(Enum):
    MOVING = auto()
    RESTING = auto()
    COVERED = auto()
    """It was resting, and a hand is over it."""
    GONE = auto()


class Arrival(Enum):
    """How a thing got to where it is."""

    ROLLED = auto()
    """It was seen on its way, with no hand on it."""
    PLACED = auto()
    """It came out from under a hand."""
    DROPPED = auto()
    """No hand left it, but it was not seen on its way. A change of light, or a knock, can look the same."""


@dataclass(eq=False)
class Track:
    """One thing, from when it is first seen until it has gone. Only the tracker changes it."""

    blob: Blob
    set_out: Blob
    """Where it was when it last had a hand on it, or else when it was first seen."""
    began_at: float
    moved_at: float
    shifted_at: float
    """When it last changed its place, and not merely its look."""
    arrival: Arrival
    came_unseen: bool = False
    """Frames were lost while it was on its way, so how it arrived is a guess."""
    state: State = State.MOVING
    previous: Blob | None = None
    """As it was a frame earlier."""

    @property
    def has_moved(self) -> bool:
        """It was not yet at rest when it was first seen."""
        return self.moved_at > self.began_at


@dataclass(frozen=True)
class Arrived:
    """A thing has come to rest."""

    track: Track


@dataclass(frozen=True)
class Left:
    """A place has been cleared. The track is that of the hole."""

    track: Track


@dataclass(frozen=True)
class Paused:
    """A hand has stopped for a moment."""

    track: Track


@dataclass(frozen=True)
class RolledOut:
    """A thing has rolled out of the view."""

    track: Track


Event = Arrived | Left | Paused | RolledOut


def _is_hand(track: Track) -> bool:
    return track.blob.kind is Kind.HAND and track.arrival is not Arrival.ROLLED


def _is_covered(blob: Blob, others: Sequence[Blob]) -> bool:
    """A hand whose sleeve has the table's colour seems not to reach in, and is known by its size alone."""
    large = (other for other in others if other.area > (HAND_COVERS if other.kind is Kind.HAND else COVERS) * blob.area)
    return any(other is not blob and other.kind is not Kind.HOLE and other.meets(blob.middle) for other in large)


def _may_be_the_same(track: Track, blob: Blob) -> bool:
    last = track.blob
    if _is_hand(track):
        return blob.kind is Kind.HAND and blob.box.meets(last.box)
    if not 1 / ALIKE_AREA < blob.area / last.area < ALIKE_AREA:
        return False
    # A large die that rolls up to the edge of the view is still no hand. Fingers that come in from there are.
    if blob.kind is Kind.HAND and last.reaches_in and track.arrival is not Arrival.ROLLED:
        return False
    if blob.box.meets(last.box):
        return not (last.kind is Kind.HOLE and blob.is_distinct)  # or else something has landed in the hole
    is_in_reach = last.distance_to(blob) < LONGEST_JUMP * last.width
    return blob.is_moving and is_in_reach and last.is_distinct and blob.is_distinct


def _matches(tracks: Sequence[Track], blobs: Sequence[Blob]) -> dict[Blob, Track]:
    """Pair blobs with tracks, the nearest first."""
    pairs = [(track, blob) for track in tracks for blob in blobs if _may_be_the_same(track, blob)]
    matches: dict[Blob, Track] = {}
    for track, blob in sorted(pairs, key=lambda pair: pair[0].blob.distance_to(pair[1])):
        if blob not in matches and track not in matches.values():
            matches[blob] = track
    return matches


class Tracker:
    def __init__(self, view: Box) -> None:
        self._view, self._time = view, -math.inf
        self.moving: list[Track] = []
        """All that is not yet part of the table, hands included."""
        self.lying: list[Track] = []
        """What has come to rest, and is still there or covered."""
        self.hands_since = -math.inf
        """When hands last came into a view that had none."""
        self._last_blobs: Sequence[Blob] = ()

    @property
    def hands(self) -> list[Track]:
        return [track for track in self.moving if _is_hand(track)]

    @property
    def things(self) -> list[Track]:
        """What is moving by itself, or has only just stopped."""
        return [track for track in self.moving if not _is_hand(track)]

    def update(self, time: float, blobs: Sequence[Blob]) -> list[Event]:
        """Take in one frame's blobs. Once a track rests it is part of the table, and its blob must not come again."""
        had_hands, matches = bool(self.hands), _matches(self.moving, blobs)
        lost = [track for track in self.moving if track not in matches.values()]
        self.moving = [self._follow(matches.get(blob), blob, blobs, time) for blob in blobs]
        for track in self.moving:
            track.came_unseen |= time - self._time > BLIND_SECONDS
        if self.hands and not had_hands:
            self.hands_since = time
        events = [*self._lose(lost), *self._pauses(time), *self._rests(time)]
        self._note_covering()
        self._time, self._last_blobs = time, blobs
        return events

    def _follow(self, track: Track | None, blob: Blob, blobs: Sequence[Blob], time: float) -> Track:
        if track is None:
            return Track(blob, blob, time, time, time, self._origin(blob, blobs, time))
        # What moves under a hand that keeps still, or under its shadow, is moving by itself.
        movers = [other for other in (*blobs, *self._last_blobs) if other.is_moving]
        is_in_hand = _is_hand(track) or _is_covered(blob, movers)
        if track.blob.distance_to(blob) > SHIFTED * blob.width:
            track.shifted_at = time
        track.previous, track.blob = track.blob, blob
        if blob.is_moving:
            track.moved_at = time
        if is_in_hand or not (blob.is_distinct and track.set_out.is_distinct):
            track.set_out = blob
        elif blob.is_moving and track.set_out.distance_to(blob) > ROLLED * max(track.set_out.width, blob.width):
            track.arrival = Arrival.ROLLED
        elif blob.is_moving and track.arrival is Arrival.PLACED:
            track.arrival = Arrival.DROPPED
        return track

    def _origin(self, blob: Blob, blobs: Sequence[Blob], time: float) -> Arrival:
        """Say how a new blob got here, as far as that can be told before it has moved."""
        if blob.kind is Kind.HAND or _is_covered(blob, [*blobs, *self._last_blobs]):
            return Arrival.PLACED
        # A moving hand may have been here and gone between two frames. If the thing moves on, that is put right.
        reach = round(HAND_SPEED * self._view.width * min(time - self._time, LONGEST_GAP))
        hands = (last for last in self._last_blobs if last.kind is Kind.HAND and last.is_moving)
        if any(hand.area > COVERS * blob.area and hand.meets(blob.middle.grown(reach)) for hand in hands):
            return Arrival.PLACED
        just_stopped = (track for track in self.lying if time - track.moved_at < ROCKING_SECONDS)
        rolls_on = any(track.arrival is Arrival.ROLLED and track.blob.meets(blob.middle) for track in just_stopped)
        return Arrival.ROLLED if rolls_on and blob.is_distinct else Arrival.DROPPED

    def _lose(self, lost: list[Track]) -> Iterator[Event]:
        for track in lost:
            track.state = State.GONE
            if self._has_rolled_out(track):
                yield RolledOut(track)

    def _has_rolled_out(self, track: Track) -> bool:
        """Say whether a lost thing's next step or two would have taken it over the edge, with no hand to catch it."""
        if track.arrival is not Arrival.ROLLED or track.previous is None:
            return False
        if any(hand.blob.meets(track.blob.box) for hand in self.hands):
            return False
        (x, y), (last_x, last_y) = track.blob.box.centre, track.previous.box.centre
        ahead = track.blob.box.shifted(round(2 * (x - last_x)), round(2 * (y - last_y)))
        # Fingertips that only graze the edge of the view were never inside it.
        return not track.previous.reaches_in and not self._view.contains(ahead)

    def _pauses(self, time: float) -> Iterator[Event]:
        for hand in self.hands:
            if self._time < hand.moved_at + PAUSE_SECONDS <= time:
                yield Paused(hand)

    def _has_rested(self, track: Track, time: float) -> bool:
        """Light that keeps changing stirs a blob which is going nowhere. That must not hide the table for long."""
        patience = self._rest_seconds(track)
        if time - track.moved_at >= patience:
            return True
        if track.blob.kind is Kind.HAND:
            return track.blob.is_faint and time - track.began_at > FAINT_HAND_SECONDS
        return time - track.shifted_at > patience + STIRRED_SECONDS

    def _rest_seconds(self, track: Track) -> float:
        blob = track.blob
        if track.arrival is Arrival.ROLLED:
            return REST_SECONDS
        if blob.kind is Kind.HAND:
            is_surely_a_hand = blob.reaches_in and not blob.is_faint
            return FURNITURE_SECONDS if is_surely_a_hand else WARY_SECONDS
        if blob.kind is Kind.HOLE:
            others = [other.blob for other in self.moving if other is not track]
            if _is_covered(blob, others):
                return math.inf  # a hand of the table's colour only seems to have cleared the place
            if all(other.kind is not Kind.THING or other.is_distinct for other in others):
                return 0  # the next throw may be on its way there
        return WARY_SECONDS if track.arrival is Arrival.PLACED and self.hands else REST_SECONDS

    def _rests(self, time: float) -> Iterator[Event]:
        for track in [track for track in self.moving if self._has_rested(track, time)]:
            self.moving.remove(track)
            self._clear(track.blob)
            if track.blob.kind is Kind.HOLE and track.arrival is not Arrival.ROLLED:
                track.state = State.GONE
                yield Left(track)
            else:
                track.state = State.RESTING
                self.lying = [*self.lying[-MOST_LYING:], track]
                yield Arrived(track)

    def _clear(self, change: Blob) -> None:
        """What lay in the middle of a change has been taken away, or buried."""
        for track in self.lying:
            if change.meets(track.blob.middle) and change.area * ALIKE_AREA > track.blob.area:
                track.state = State.GONE
        self.lying = [track for track in self.lying if track.state is not State.GONE]

    def _note_covering(self) -> None:
        hands = self.hands
        for track in self.lying:
            is_covered = any(hand.blob.meets(track.blob.box) for hand in hands)
            track.state = State.COVERED if is_covered else State.RESTING
