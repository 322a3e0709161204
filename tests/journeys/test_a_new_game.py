"""A made-up game, registered only here, uses what the three real ones do not: points, and several throws a turn."""

from dataclasses import dataclass, replace

import pytest

from device.flows.dice.flow import DiceFlow
from device.flows.dice.parts import NUMBER, Part, number_part
from device.flows.games.catalogue import FLOWS
from device.gallery.tours import show_throw
from rules import GAMES, Game, Heap, Step, Throw
from vision.evidence import Doubt


@dataclass(frozen=True, kw_only=True)
class Evens(Game):
    """Each throw scores, and an even one earns another."""

    NAME, EVENTS, POINTS = "evens", (Throw,), True
    scores: tuple

    @classmethod
    def _start(cls, players, options):
        return cls(players=players, turn=0, scores=(0,) * len(players))

    @property
    def options(self):
        return {}

    @property
    def heaps(self):
        return tuple(Heap(seat, None, score) for seat, score in enumerate(self.scores))

    def random_event(self, chance):
        return Throw(1 + chance(6))

    def _play(self, event):
        after = self._with_counts([n + event.number * (seat == self.turn) for seat, n in enumerate(self.scores)])
        return Step(replace(after, turn=self.neighbour(self.turn)) if event.number % 2 else after)

    def _with_counts(self, counts):
        return replace(self, scores=tuple(counts))

    def _settled(self):
        return self if self.turn in self.playing else replace(self, turn=self.neighbour(self.turn))

    def _holdings(self):
        return {"holdings": list(self.scores)}


class EvensFlow(DiceFlow):
    RULES = Evens

    @classmethod
    def title(cls):
        return "Evens"

    def parts(self, game, known):
        return [number_part("Throw"), Part("voice", "Voice", {"loud": "Shout it", "soft": "Whisper it"})]

    def events(self, known):
        return [Throw(known[NUMBER])]

    def proposal(self, known, played):
        return f"Score {known[NUMBER]}"


@pytest.fixture
def playing(player, monkeypatch):
    monkeypatch.setitem(GAMES, "evens", Evens)
    monkeypatch.setitem(FLOWS, "evens", EvensFlow)
    player.start("evens", ["Star", "Moon"])
    return player


def test_throws_made_before_next_are_offered_in_order_and_a_cocked_one_is_replaced(playing):
    for doubt, number in ((None, 4), (Doubt.COCKED, 5), (None, 2), (None, 1), (None, 6)):
        show_throw(playing, doubt, number)
    playing.press("next")
    while not playing.view.instruction.startswith("Throw"):
        playing.press("next")
    assert playing.saved.state.scores == (7, 6)


def test_a_choice_of_two_names_the_other(playing):
    show_throw(playing, None, 4)
    assert playing.view.note == "Or, with an arrow: Whisper it."


def test_points_can_be_raised_without_a_warning_and_undo_reads_them_out(playing):
    playing.fix("Points", "Moon", "12", "Done")
    show_throw(playing, None, 3)
    playing.press("next")
    assert playing.saved.state.scores == (3, 12)
    playing.fix("Undo")
    assert "Star has 0 and Moon has 12" in playing.view.note
