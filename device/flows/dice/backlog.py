"""The turns that were played before NEXT had ended the present one. They wait here, oldest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from device.flows.dice.observation import Observation
from device.flows.dice.parts import CARD, NUMBER, Part

MOST_WAITING = 50  # turns, which is more than a usual game of Give and Take


@dataclass
class WaitingTurn:
    is_out_of_step: bool
    """It began before the turn ahead of it was complete, so it may be the same player's second try."""
    seen: dict[str, Observation] = field(default_factory=dict)

    @property
    def is_surely_something(self) -> bool:
        return any(not seen.may_be_nothing for seen in self.seen.values())

    @property
    def has_a_throw(self) -> bool:
        return NUMBER in self.seen and not self.seen[NUMBER].may_be_nothing

    def missing(self, parts: Sequence[Part]) -> list[Part]:
        return [part for part in parts if part.key not in self.seen or self.seen[part.key].shows not in part.labels]

    def open_to_camera(self, parts: Sequence[Part]) -> list[Part]:
        return [part for part in parts if part in self.missing(parts) or self.seen[part.key].gives_way]

    def observe(self, seen: Observation) -> None:
        self.seen[seen.part] = replace(seen, picture=None)  # a whole frame is too large to keep
        if seen.part == CARD and not seen.may_be_nothing and NUMBER in self.seen:
            # A card that follows a doubtful throw shows that it was a turn.
            self.seen[NUMBER] = replace(self.seen[NUMBER], may_be_nothing=False)


@dataclass
class Backlog:
    turns: list[WaitingTurn] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(turn.is_surely_something for turn in self.turns)

    def open_to_camera(self, parts: Sequence[Part]) -> list[Part]:
        """Return what the newest turn still lacks, out of the parts that a camera can see."""
        return self.turns[-1].open_to_camera(parts) if self.turns else []

    def add(self, observations: Sequence[Observation], parts: Sequence[Part], is_present_turn_whole: bool) -> None:
        """Add what was seen at one moment to the newest turn or, if that has no use for it, begin another."""
        open_parts = {part.key for part in self.open_to_camera(parts)}
        if not (due := [seen for seen in observations if seen.part in open_parts]):
            if not observations or len(self.turns) >= MOST_WAITING:
                return
            follows_a_whole_turn = not self.turns[-1].missing(parts) if self.turns else is_present_turn_whole
            self.turns.append(WaitingTurn(is_out_of_step=not follows_a_whole_turn))
        for seen in due or observations:
            self.turns[-1].observe(seen)

    def put_back(self, observations: Iterable[Observation]) -> None:
        """Keep a turn in progress whose player is no longer the one to play."""
        if seen := {each.part: each for each in observations}:
            self.turns.insert(0, WaitingTurn(is_out_of_step=True, seen=seen))

    def pass_on(self, card: Observation) -> None:
        """Give a card that is not the present player's to the first turn that has none."""
        if turn := next((turn for turn in self.turns if CARD not in turn.seen), None):
            turn.observe(card)

    def to_json(self) -> list[Any]:
        return [[turn.is_out_of_step, [seen.to_json() for seen in turn.seen.values()]] for turn in self.turns]

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        return cls(
            [
                WaitingTurn(is_out_of_step, {seen.part: seen for seen in map(Observation.from_json, observations)})
                for is_out_of_step, observations in stored
            ]
        )
