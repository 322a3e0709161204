"""From blobs to events, with no pictures."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.pictures import Box
from vision.tracking.blobs import Blob, Kind
from vision.tracking.tracker import FURNITURE_SECONDS, Arrival, Arrived, Left, Paused, RolledOut, State, Tracker

VIEW = Box(0, 0, 1000, 800)
RATE = 15


def thing(x, y, kind=Kind.THING, width=50):
    return kind, Box.around(x, y, width / 2)


def hand(x, y):
    return Kind.HAND, Box(x - 120, y - 120, x + 120, VIEW.bottom)


def blob_of(kind, box, is_moving):
    reaches_in = not VIEW.grown(-1).contains(box)
    return Blob(kind, (box,), box.area, is_moving, reaches_in, is_distinct=kind is not Kind.HOLE)


class Table:
    """Does the background's part: a blob moves if it is new, and is seen no more once it has come to rest."""

    def __init__(self):
        self.tracker, self.events, self.time = Tracker(VIEW), [], 0
        self._last, self._rested = (), set()

    def show(self, *shapes, seconds=0):
        for _ in range(max(round(seconds * RATE), 1)):
            self._rested &= set(shapes)
            blobs = {blob_of(*shape, shape not in self._last): shape for shape in shapes if shape not in self._rested}
            self.time, self._last = self.time + 1 / RATE, shapes
            self.events += (events := self.tracker.update(self.time, list(blobs)))
            self._rested |= {blobs[event.track.blob] for event in events if isinstance(event, Arrived | Left)}
        return self

    def roll_to(self, x, y, *others):
        for left in (300, 170, 70, 15):
            self.show(thing(x - left, y), *others)
        return self.show(thing(x, y), *others, seconds=1.2)

    @property
    def told(self):
        return [event.track.arrival if isinstance(event, Arrived) else type(event) for event in self.events]


def test_a_thing_that_travels_by_itself_has_rolled():
    assert Table().roll_to(500, 300).told == [Arrival.ROLLED]


def test_a_thing_that_is_suddenly_there_was_dropped():
    assert Table().show(thing(500, 300), seconds=1).told == [Arrival.DROPPED]


def test_a_thing_that_twinkles_in_its_place_still_comes_to_rest():
    tracker, twinkling = Tracker(VIEW), thing(500, 300)
    events = [tracker.update(frame / RATE, [blob_of(*twinkling, is_moving=True)]) for frame in range(RATE // 2 + 1)]
    assert [type(event) for each in events for event in each] == [Arrived]


def test_a_thing_that_comes_out_from_under_a_hand_was_placed():
    assert Table().show(hand(500, 300)).show(thing(500, 300), seconds=1).told == [Arrival.PLACED]


def test_a_thing_that_moves_with_a_hand_was_placed():
    table = Table()
    for x in range(200, 700, 60):
        table.show(hand(x, 300), thing(x, 250))
    assert table.show(thing(x, 250), seconds=1).told == [Arrival.PLACED]


def test_a_thing_that_rolls_out_of_a_hand_has_rolled():
    assert Table().show(hand(200, 300)).roll_to(600, 300, hand(200, 300)).told[0] == Arrival.ROLLED


def test_a_thing_that_pauses_and_tips_over_has_still_rolled():
    table = Table().show(thing(200, 300)).show(thing(350, 300)).show(thing(400, 300), seconds=0.3)
    assert table.show(thing(415, 300), seconds=1).told == [Arrival.ROLLED, Arrival.ROLLED]


def test_a_track_is_covered_uncovered_and_gone():
    table = Table().roll_to(500, 300)
    (track,) = table.tracker.lying
    states = [table.show(*shapes, seconds=0.3) and track.state for shapes in ([hand(500, 300)], [], [hand(500, 300)])]
    assert states == [State.COVERED, State.RESTING, State.COVERED]
    table.show(thing(500, 300, Kind.HOLE), seconds=1)
    assert (track.state, table.tracker.lying, table.told) == (State.GONE, [], [Arrival.ROLLED, Left])


@pytest.mark.parametrize(("last", "told"), [(950, [RolledOut]), (500, [])])
def test_only_a_thing_that_is_lost_at_the_edge_has_rolled_out(last, told):
    table = Table()
    for x in range(last - 400, last + 1, 100):
        table.show(thing(x, 300))
    assert table.show(seconds=1).told == told


def test_a_hand_that_stops_pauses_once_and_in_the_end_is_furniture():
    table = Table().show(hand(500, 300), seconds=FURNITURE_SECONDS - 1)
    assert table.told == [Paused]
    assert table.show(hand(500, 300), seconds=2).told == [Paused, Arrival.PLACED]


def test_two_things_that_roll_together_are_followed_apart():
    table = Table()
    for left in (300, 170, 70, 15, 0, 0, 0, 0):
        table.show(thing(500 - left, 200), thing(300 + left, 500))
    assert table.told == [Arrival.ROLLED] * 2


PLACES = st.tuples(st.integers(150, 850), st.integers(150, 650))
SHAPES = st.one_of(
    PLACES.map(lambda at: thing(*at)),
    PLACES.map(lambda at: thing(*at, Kind.HOLE)),
    PLACES.map(lambda at: hand(*at)),
)
SCENES = st.lists(st.tuples(st.sets(SHAPES, max_size=4), st.sampled_from([0, 0, 0.2, 0.7])), max_size=12)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(SCENES)
def test_a_track_ends_at_most_once_and_is_listed_by_its_state(scenes):
    table = Table()
    for shapes, seconds in scenes:
        table.show(*sorted(shapes, key=str), seconds=seconds)
        assert {track.state for track in table.tracker.moving} <= {State.MOVING}
        assert {track.state for track in table.tracker.lying} <= {State.RESTING, State.COVERED}
    ended = [event.track for event in table.events if not isinstance(event, Paused)]
    assert len(ended) == len(set(ended))
    assert table.show().tracker.moving == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(PLACES, st.lists(st.one_of(st.none(), PLACES), max_size=20))
def test_a_thing_that_never_moves_has_never_rolled_whatever_hands_do(place, hands):
    table = Table()
    for at in hands:
        is_hidden = at is not None and hand(*at)[1].meets(thing(*place)[1])
        table.show(*([hand(*at)] if at else []), *([] if is_hidden else [thing(*place)]))
    table.show(thing(*place), seconds=1)
    assert table.told and Arrival.ROLLED not in table.told


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(400, 900), st.integers(100, 700), st.lists(st.booleans(), min_size=4, max_size=4))
def test_a_throw_arrives_once_however_many_frames_are_lost(x, y, are_seen):
    table = Table()
    for left, is_seen in zip((300, 170, 70, 15), are_seen, strict=True):
        if is_seen:
            table.show(thing(x - left, y))
    table.show(thing(x, y), seconds=1)
    assert table.told == [Arrival.ROLLED if any(are_seen[:3]) else Arrival.DROPPED]
