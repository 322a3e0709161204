"""Pig: throw one die as often as you dare. Holding banks the turn's total, and a 1 loses it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules import values
from rules.events import DIE_FACES, Event, Heap, Throw
from rules.game import Chance, Game, Step
from rules.values import Illegal, Json

LOSING_NUMBER = 1
SHORT_TARGET, USUAL_TARGET = 50, 100


@dataclass(frozen=True)
class Hold(Event):
    TYPE = "hold"


@dataclass(frozen=True, kw_only=True)
class Pig(Game):
    NAME = "pig"
    EVENTS = (Throw, Hold)
    POINTS = True

    target: int
    scores: tuple[int, ...]
    at_stake: int = 0
    """This turn's total, which is not yet banked."""

    @classmethod
    def _start(cls, players: tuple[str, ...], options: Json) -> Self:
        target = values.whole(options.get("target", USUAL_TARGET), "target", 1, USUAL_TARGET)
        return cls(players=players, turn=0, target=target, scores=(0,) * len(players))

    @property
    def options(self) -> Json:
        return {"target": self.target}

    @property
    def heaps(self) -> tuple[Heap, ...]:
        return tuple(Heap(seat, None, score) for seat, score in enumerate(self.scores))

    def random_event(self, chance: Chance) -> Event:
        return Hold() if self.at_stake and chance(3) == 0 else Throw(1 + chance(DIE_FACES))

    def _play(self, event: Event) -> Step[Self]:
        if isinstance(event, Throw):
            lost = event.number == LOSING_NUMBER
            return Step(self._passed() if lost else replace(self, at_stake=self.at_stake + event.number))
        if isinstance(event, Hold) and self.at_stake:
            banked = [score + self.at_stake * (seat == self.turn) for seat, score in enumerate(self.scores)]
            return Step(self._with_counts(banked)._passed()._settled())
        raise Illegal(f"a throw is due, not a {event.TYPE}")

    def _passed(self) -> Self:
        assert self.turn is not None
        return replace(self, turn=self.neighbour(self.turn), at_stake=0)

    def _with_counts(self, counts: Sequence[int]) -> Self:
        return replace(self, scores=tuple(counts))

    def _settled(self) -> Self:
        if max(self.scores) >= self.target:
            return self._won_by(self.richest)
        return self if self.turn in self.playing else self._passed()

    def _holdings(self) -> Json:
        return {"scores": list(self.scores), "at_stake": self.at_stake}
