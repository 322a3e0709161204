"""A card counts when it is laid down, and whatever else happens to the pile does not."""

import itertools

import numpy as np
import pytest

from device.virtual.cards import Design, face_of
from device.virtual.drawing import cloth
from tests.support.filmed_piles import FRAMES_A_SECOND, FilmedPile
from vision.cards.reader import find_cards
from vision.evidence import Doubt
from vision.frames import Frame
from vision.tracking.table import TableTracker
from vision.watching.cards import LaidCards

TAKES = [
    face_of(Design(rank, suit, "take")) for rank, suit in ((9, "clubs"), (10, "clubs"), (10, "spades"), (13, "spades"))
]


class CardWatcher:
    def __init__(self, first):
        self._tracker, self._cards = TableTracker(first), LaidCards(first)

    def see(self, frame):
        return (update := self._tracker.see(frame)) and self._cards.see(update)


class Watched(FilmedPile):
    def __init__(self):
        super().__init__(np.random.default_rng(1), cloth())
        self._clock = itertools.count(0, 1 / FRAMES_A_SECOND)
        self._watcher = CardWatcher(Frame(next(self._clock), next(self.wait(0))))

    def cards_in(self, film, then=0.4):
        frames = (Frame(next(self._clock), picture) for picture in itertools.chain(film, self.wait(then)))
        return [(laid.card.says, laid.doubt) for frame in frames if (laid := self._watcher.see(frame))]


@pytest.fixture
def pile():
    pile = Watched()
    assert [pile.cards_in(pile.turn(face)) for face in TAKES] == [[("take", None)]] * len(TAKES)
    return pile


def test_touching_the_pile_turns_no_card(pile):
    for touch in (pile.straighten, pile.rest_a_hand, pile.slide_counters, pile.look_at_the_top_card):
        assert pile.cards_in(touch(), then=2) == [], touch.__name__
    assert pile.cards_in(pile.turn(face_of(Design(3, "hearts", "give")))) == [("give", None)]


def test_gathering_is_no_turn_and_the_same_cards_then_count_again(pile):
    assert pile.cards_in(pile.gather()) == []
    assert [pile.cards_in(pile.turn(face)) for face in TAKES[2:]] == [[("take", None)]] * 2


def test_a_card_that_comes_round_again_with_no_shuffle_is_asked_about(pile):
    assert pile.cards_in(pile.turn(TAKES[0]), then=2) == [("take", Doubt.HANDLED)]


def test_a_device_that_loses_frames_to_each_search_searches_seldom_and_still_reads_every_card(monkeypatch):
    pile, searched_at, read, lost_seconds = FilmedPile(np.random.default_rng(1), cloth()), [-9], [], 0.6
    watcher = CardWatcher(Frame(0, next(pile.wait(0))))

    def slow_search(*where):
        searched_at.append(now)
        return find_cards(*where)

    def film():
        for face in TAKES:
            yield from pile.turn(face)
            yield from pile.wait(2.5)
            yield from pile.rest_a_hand()
            yield from pile.straighten()

    monkeypatch.setattr("vision.watching.cards.find_cards", slow_search)
    for number, picture in enumerate(film(), 1):
        if (now := number / FRAMES_A_SECOND) > searched_at[-1] + lost_seconds:
            read += [laid.card.says] if (laid := watcher.see(Frame(now, picture))) else []
    assert read == ["take"] * len(TAKES)
    assert np.diff(np.unique(searched_at)).min() > 3 * lost_seconds  # one frame may be searched at two sizes
