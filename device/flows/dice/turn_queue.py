"""The present turn, and behind it the turns that were played before NEXT had ended it, oldest first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from device.flows.dice.observation import Observation
from device.flows.dice.parts import CARD, NUMBER, THROWN, Known, Part
from device.flows.dice.turn import Refusal, Turn
from rules.values import Json
from vision.evidence import THROWN_AGAIN

MOST_WAITING = 50  # the queue holds so many turns, which is more than a usual game of Give and Take has


@dataclass
class WaitingTurn:
    is_out_of_step: bool
    """It began before the turn ahead of it was complete, so it may be the same player's second try."""
    seen: dict[str, Observation] = field(default_factory=dict)
    """By part, in the order in which they came."""

    @property
    def has_a_throw(self) -> bool:
        return NUMBER in self.seen and not self.seen[NUMBER].may_be_nothing

    def missing(self, parts: Sequence[Part]) -> list[Part]:
        return [part for part in parts if part.key not in self.seen or self.seen[part.key].shows not in part.labels]

    def open_to_camera(self, parts: Sequence[Part]) -> list[Part]:
        """Return the parts that the camera may yet fill in. Once a card has followed, even a poor throw stands."""
        if list(self.seen) == [NUMBER, CARD] and not self.seen[CARD].may_be_nothing:
            parts = [part for part in parts if part.key != NUMBER]
        return [part for part in parts if part in self.missing(parts) or self.seen[part.key].gives_way]

    def observe(self, seen: Observation) -> None:
        self.seen.pop(seen.part, None)
        self.seen[seen.part] = replace(seen, picture=None)  # a whole frame is too large to keep
        if seen.part == CARD and not seen.may_be_nothing and NUMBER in self.seen:  # so it really was a throw
            self.seen[NUMBER] = replace(self.seen[NUMBER], may_be_nothing=False)


class TurnQueue:
    def __init__(self, parts_for: Callable[[Known], list[Part]]) -> None:
        self._parts_for = parts_for
        self.present = Turn(parts_for)
        self.waiting: list[WaitingTurn] = []

    @property
    def count_waiting(self) -> int:
        """The number of waiting turns in which somebody surely threw or turned something."""
        return sum(any(not seen.may_be_nothing for seen in turn.seen.values()) for turn in self.waiting)

    @property
    def has_the_next_players_throw(self) -> bool:
        return bool(self.waiting) and self.waiting[0].has_a_throw and not self.waiting[0].is_out_of_step

    def open_in_present(self) -> list[Part]:
        """Return the parts of the present turn that the camera may fill in."""
        turn = self.present
        # While later turns wait, a new throw is theirs, unless this player has been told to throw again.
        may_replace = not self.waiting or turn.doubt in THROWN_AGAIN
        return turn.open_to_camera if may_replace else turn.missing

    def open_in_newest(self, parts: Sequence[Part]) -> list[Part]:
        return self.waiting[-1].open_to_camera(parts) if self.waiting else []

    def add_to_present(self, observations: Sequence[Observation]) -> None:
        # A card that comes after a later throw may be that throw's.
        is_late = NUMBER in self.present.entries and self.count_waiting
        self.present.observe(observations, disputed=[CARD] if is_late else ())

    def add_to_waiting(self, observations: Sequence[Observation], parts: Sequence[Part]) -> None:
        """Add what was seen at one moment to the newest turn or, if that has no use for it, begin another."""
        open_parts = {part.key for part in self.open_in_newest(parts)}
        if not (due := [seen for seen in observations if seen.part in open_parts]):
            if not observations or len(self.waiting) >= MOST_WAITING:
                return
            is_ahead_incomplete = self.waiting[-1].missing(parts) if self.waiting else self.present.missing
            self.waiting.append(WaitingTurn(is_out_of_step=bool(is_ahead_incomplete)))
        for seen in due or observations:
            self.waiting[-1].observe(seen)

    def clear_present(self) -> None:
        """Empty the present turn. What was thrown for it joins the queue, since it may be the next player's throw."""
        if seen := {each.part: each for each in self.present.take_out((*THROWN, CARD))}:
            self.waiting.insert(0, WaitingTurn(is_out_of_step=True, seen=seen))
        self.present = Turn(self._parts_for)

    def take_up_oldest(self, is_hands_free: bool) -> None:
        """Make the oldest waiting turn the present one. If it is not plainly a turn, ask whether it is the player's."""
        if not self.waiting:
            return
        oldest = self.waiting.pop(0)
        # A throw without its card may be the last player's second try.
        is_plainly_a_turn = not oldest.is_out_of_step and (is_hands_free or {NUMBER, CARD} <= oldest.seen.keys())
        legible = [key for key in (*THROWN, CARD) if key in oldest.seen and oldest.seen[key].shows]
        useful = (seen for seen in oldest.seen.values() if seen.guesses or not seen.may_be_nothing)
        self.present.observe(useful, disputed=() if is_plainly_a_turn else legible[:1])  # one question is enough

    def refuse(self, is_hands_free: bool) -> None:
        """Drop what the player has said is not theirs."""
        turn = self.present
        forgets_all = turn.refusal is Refusal.FORGET_ALL
        if forgets_all:
            self.waiting.clear()
        is_about_the_card = turn.focus.key == CARD
        cards = turn.take_out([CARD])
        if is_about_the_card:  # then it may belong to a later turn
            if without_a_card := next((each for each in self.waiting if CARD not in each.seen), None):
                without_a_card.observe(*cards)
            if NUMBER in turn.entries:
                turn.move_on()
                return
        self.present = Turn(self._parts_for)
        self.take_up_oldest(is_hands_free)
        if not (is_about_the_card or forgets_all or CARD in self.present.entries):
            # The card still lies there, and may be this player's although the throw was not.
            self.present.observe([replace(card, may_be_nothing=True) for card in cards], disputed=[CARD])

    def to_json(self) -> Json:
        waiting = [[turn.is_out_of_step, [seen.to_json() for seen in turn.seen.values()]] for turn in self.waiting]
        return {**self.present.to_json(), **({"waiting": waiting} if waiting else {})}

    def restore(self, stored: Any) -> None:
        """Raise ValueError, TypeError or AttributeError if what was stored is damaged."""
        if not {"entries", "waiting"} & stored.keys():
            stored = {"entries": stored}  # as release 7ec01e2 stored a turn
        present = Turn(self._parts_for)
        present.restore(stored)
        self.waiting = [
            WaitingTurn(is_out_of_step, {seen.part: seen for seen in map(Observation.from_json, observations)})
            for is_out_of_step, observations in stored.get("waiting", ())
        ]
        self.present = present
