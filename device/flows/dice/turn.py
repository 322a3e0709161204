"""A turn as a state machine. Observations and arrows fill in its parts, and NEXT leads from phase to phase."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from device.flows.dice.observation import Observation
from device.flows.dice.parts import CARD, NUMBER, Known, Part
from rules.values import Json
from vision.evidence import THROWN_AGAIN, Doubt


class Phase(StrEnum):
    WAITING = auto()
    """The part in focus has yet to be thrown, turned or entered."""
    CLAIMING = auto()
    """It may not be this player's, so they are asked."""
    ASKING = auto()
    """The camera is not sure of it."""
    CHANGING = auto()
    """The arrows have set it."""
    REVIEWING = auto()
    """The player has asked to go through every part."""
    PROPOSING = auto()
    """All is known, and the screen says what to do. The arrows go through the player's choices."""


class Refusal(StrEnum):
    """The answers to "Is this yours?" other than yes."""

    NOT_MINE = auto()
    FORGET_ALL = auto()


@dataclass(frozen=True)
class Entry:
    value: Any
    doubt: Doubt | None = None
    is_disputed: bool = False
    """It may be somebody else's, or no throw at all."""
    gives_way: bool = False
    """The next one that the camera sees takes its place."""


class Turn:
    def __init__(self, parts_for: Callable[[Known], list[Part]]) -> None:
        self._parts_for = parts_for
        self._parts: tuple[Known, list[Part]] | None = None
        self.entries: dict[str, Entry] = {}
        self.seen: dict[str, Observation] = {}
        """The camera's last word on each part, even if that was of no use or has been corrected."""
        self.phase, self._focus = Phase.WAITING, ""
        self.refusal: Refusal | None = None
        """The answer that is marked while claiming, unless that is yes."""
        self.is_untouched = True
        """Nobody has entered or accepted anything."""
        self.is_stepping = False
        """The arrows may be on their way to another number, colour or card, so no order is spoken for this one."""

    @property
    def parts(self) -> list[Part]:
        values = {key: entry.value for key, entry in self.entries.items()}
        if self._parts is None or self._parts[0] != values:  # they are asked for dozens of times in each press
            self._parts = values, self._parts_for(values)
        return self._parts[1]

    def forget_parts(self) -> None:
        """Drop the cached parts, since something other than the entries has changed them or their words."""
        self._parts = None

    @property
    def known(self) -> Known:
        known = {}
        for part in self.parts:
            if part.key in self.entries and self.entries[part.key].value in part.labels:
                known[part.key] = self.entries[part.key].value
            elif not part.prompt:
                known[part.key] = next(iter(part.labels))
        return known

    @property
    def missing(self) -> list[Part]:
        return [part for part in self.parts if part.prompt and part.key not in self.entries]

    @property
    def choice(self) -> Part | None:
        """The first part that is for the player to choose."""
        return next((part for part in self.parts if part.is_choice), None)

    @property
    def focus(self) -> Part:
        """The part that is waited for, asked about or changed."""
        parts = self.parts
        return next((part for part in parts if part.key == self._focus), parts[0])

    @property
    def doubt(self) -> Doubt | None:
        return entry.doubt if (entry := self.entries.get(self.focus.key)) else None

    @property
    def runner_up(self) -> Any:
        """The next likeliest value of a part that is in doubt, if there is one."""
        seen = self.seen.get(self.focus.key) if self.phase is Phase.ASKING else None
        return next((guess for guess in seen.guesses[1:] if guess in self.focus.labels), None) if seen else None

    @property
    def open_to_camera(self) -> list[Part]:
        entries = self.entries
        return [part for part in self.parts if part.prompt and (part.key not in entries or entries[part.key].gives_way)]

    @property
    def ends_with_next(self) -> bool:
        """Nothing is left to wait for, to ask about or to show."""
        is_doubted = any(entry.doubt for key, entry in self.entries.items() if key != self.focus.key)
        return not (self.refusal or is_doubted or self.missing or self._still_to_visit())

    def _still_to_visit(self) -> list[Part]:
        parts = self.parts
        later = parts[parts.index(self.focus) + 1 :]
        if self.phase is Phase.REVIEWING:
            return [part for part in later if part.is_choice or (part.prompt and part.key in self.entries)]
        choices = [part for part in later if part.is_choice]
        return choices[1:] if self.phase is Phase.CLAIMING else choices  # a claim is answered with the first choice

    def move_on(self) -> None:
        """Go to the phase and the part that most need the player."""
        parts = self.parts
        entered = [(part, self.entries[part.key]) for part in parts if part.key in self.entries]
        in_order = (
            (Phase.CLAIMING, [part for part, entry in entered if entry.is_disputed]),
            (Phase.ASKING, [part for part, entry in entered if entry.doubt]),
            (Phase.WAITING, self.missing),
            (Phase.PROPOSING, [part for part in parts if part.is_choice] or parts),
        )
        self.phase, self._focus = next((phase, due[0].key) for phase, due in in_order if due)
        self.refusal = self.refusal if self.phase is Phase.CLAIMING else None
        self.is_stepping = False

    def observe(self, observations: Iterable[Observation], disputed: Collection[str] = ()) -> None:
        """Take in what the camera saw. `disputed` names the parts that may be another player's."""
        labels = {part.key: part.labels for part in self.parts}
        is_interrupted = False
        for seen in observations:
            self.seen[seen.part] = seen
            self.entries.pop(seen.part, None)
            if seen.shows in labels.get(seen.part, ()):
                was_set_down = seen.part == NUMBER and seen.doubt is Doubt.HANDLED
                is_disputed = was_set_down or seen.part in disputed
                self.entries[seen.part] = Entry(seen.shows, seen.doubt, is_disputed, seen.gives_way)
            if seen.part == CARD and not seen.may_be_nothing:
                self._keep_the_number()
            is_interrupted |= seen.part == self._focus
        # A card that is turned while the number is being changed must not take the arrows away.
        if is_interrupted or self.phase not in (Phase.CHANGING, Phase.REVIEWING):
            self.move_on()

    def _keep_the_number(self) -> None:
        """Stop the next throw from replacing a doubtful one, since the card that followed shows it to be a turn."""
        if (number := self.entries.get(NUMBER)) and number.doubt not in (*THROWN_AGAIN, Doubt.DARK):
            self.entries[NUMBER] = replace(number, gives_way=False)

    def take_out(self, keys: Iterable[str]) -> list[Observation]:
        """Remove some parts, and return them as if the camera had seen what was entered."""
        taken = []
        for key in list(keys):
            entry, seen = self.entries.pop(key, None), self.seen.pop(key, None)
            if entry and seen and seen.shows == entry.value:
                taken.append(replace(seen, doubt=entry.doubt, may_be_nothing=seen.may_be_nothing and entry.gives_way))
            elif entry:
                taken.append(Observation(key, (entry.value,)))
        return taken

    def enter(self, part: Part, value: object, by_arrow: bool = False) -> None:
        self._claim()
        self.entries[part.key], self._focus = Entry(value), part.key
        self.phase = Phase.REVIEWING if self.phase is Phase.REVIEWING else Phase.CHANGING
        self.is_stepping = by_arrow and bool(part.prompt)

    def mark(self, answer: object) -> None:
        """Mark an answer to "Is this yours?": a refusal, or yes with a value for the player's choice."""
        self.refusal = answer if isinstance(answer, Refusal) else None
        if not self.refusal and (choice := self.choice):
            self.entries[choice.key] = Entry(answer)

    def review(self) -> None:
        self._claim()
        self.phase, self._focus = Phase.REVIEWING, ""

    def _claim(self) -> None:
        """Mark the turn as this player's, which whoever enters or accepts a part has said that it is."""
        self.entries = {key: replace(entry, is_disputed=False) for key, entry in self.entries.items()}
        self.refusal, self.is_untouched, self.is_stepping = None, False, False

    def accept(self) -> None:
        """Take the part in focus as it is shown, and go on to what is left."""
        focus, to_visit = self.focus, self._still_to_visit()
        self._claim()
        if focus.key in self.entries:
            self.entries[focus.key] = Entry(self.entries[focus.key].value)
        if to_visit and (to_visit[0].prompt or focus.is_choice):
            self._focus = to_visit[0].key
        else:
            self.move_on()

    def to_json(self) -> Json:
        if not (self.entries or self.seen):
            return {}
        return {
            "entries": {
                key: [entry.value, entry.doubt and entry.doubt.value, entry.is_disputed, entry.gives_way]
                for key, entry in self.entries.items()
            },
            "seen": [seen.to_json() for seen in self.seen.values()],
            "state": [self.phase, self._focus, self.refusal, self.is_untouched, self.is_stepping],
        }

    def restore(self, stored: Any) -> None:
        """Raise ValueError or TypeError if what was stored is damaged."""
        for key, (value, doubt, is_disputed, gives_way) in stored.get("entries", {}).items():
            self.entries[key] = Entry(value, doubt and Doubt(doubt), is_disputed, gives_way)
        if any(part.prompt and part.key not in self.known for part in self.parts if part.key in self.entries):
            raise ValueError("a part has a value that it cannot have")
        self.seen = {seen.part: seen for seen in map(Observation.from_json, stored.get("seen", ()))}
        self.move_on()
        if "state" in stored:
            phase, self._focus, refusal, self.is_untouched, self.is_stepping = stored["state"]
            self.phase, self.refusal = Phase(phase), Refusal(refusal) if refusal else None
