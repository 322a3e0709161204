"""A turn as a state machine. Observations and arrows fill in its parts, and NEXT leads from phase to phase."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from device.flows.dice.observation import Observation
from device.flows.dice.parts import Known, Part
from rules.values import Json
from vision.evidence import Doubt


class Phase(Enum):
    WAITING = auto()
    """The part in focus has yet to be thrown, turned or entered."""
    CLAIMING = auto()
    """It was seen before this turn began: is it this player's?"""
    COUNTING = auto()
    """The player counts the dots before the number is said."""
    ASKING = auto()
    """The camera is not sure of it."""
    CHANGING = auto()
    """The arrows have set it."""
    REVIEWING = auto()
    """The player has asked to go through every part."""
    PROPOSING = auto()
    """All is known, and the screen says what to do. The arrows go through the player's choices."""


@dataclass(frozen=True)
class Entry:
    value: Any
    doubt: Doubt | None = None
    is_early: bool = False
    gives_way: bool = False


class Turn:
    def __init__(self, parts_for: Callable[[Known], list[Part]]) -> None:
        self._parts_for = parts_for
        self.entries: dict[str, Entry] = {}
        self.seen: dict[str, Observation] = {}
        """The camera's last word on each part, even if that was of no use or has been corrected."""
        self.phase, self._focus = Phase.WAITING, ""

    @property
    def parts(self) -> list[Part]:
        return self._parts_for({key: entry.value for key, entry in self.entries.items()})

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
    def focus(self) -> Part:
        """The part that the arrows change."""
        parts = self.parts
        return next((part for part in parts if part.key == self._focus), parts[0])

    @property
    def doubt(self) -> Doubt | None:
        return entry.doubt if (entry := self.entries.get(self.focus.key)) else None

    @property
    def runner_up(self) -> Any:
        """The next likeliest value of a part that is in doubt, if there is one."""
        seen = self.seen.get(self.focus.key) if self.doubt else None
        return next((guess for guess in seen.guesses[1:] if guess in self.focus.labels), None) if seen else None

    @property
    def open_to_camera(self) -> list[Part]:
        def is_open(entry: Entry | None) -> bool:
            return entry is None or entry.is_early or entry.gives_way

        return [part for part in self.parts if part.prompt and is_open(self.entries.get(part.key))]

    @property
    def ends_with_next(self) -> bool:
        """Nothing is left to wait for, to ask about or to show."""
        is_doubted = any(entry.doubt for key, entry in self.entries.items() if key != self.focus.key)
        return not (self.phase is Phase.COUNTING or is_doubted or self.missing or self._still_to_visit())

    def _still_to_visit(self) -> list[Part]:
        parts = self.parts
        later = parts[parts.index(self.focus) + 1 :]
        is_reviewing = self.phase is Phase.REVIEWING
        return [part for part in later if part.is_choice or (is_reviewing and part.prompt and part.key in self.entries)]

    def _move_on(self) -> None:
        parts = self.parts
        entered = [(part, self.entries[part.key]) for part in parts if part.key in self.entries]
        in_order = (
            (Phase.CLAIMING, [part for part, entry in entered if entry.is_early]),
            (Phase.ASKING, [part for part, entry in entered if entry.doubt]),
            (Phase.WAITING, self.missing),
            (Phase.PROPOSING, [part for part in parts if part.is_choice] or parts),
        )
        self.phase, self._focus = next((phase, due[0].key) for phase, due in in_order if due)

    def observe(self, observations: Iterable[Observation], early: bool = False) -> None:
        labels, is_interrupted = {part.key: part.labels for part in self.parts}, False
        for seen in observations:
            self.seen[seen.part] = seen
            self.entries.pop(seen.part, None)
            if seen.shows in labels[seen.part]:
                self.entries[seen.part] = Entry(seen.shows, seen.doubt, early, seen.gives_way)
            is_interrupted |= seen.part == self._focus
        # A card that is turned while the number is being changed must not take the arrows away.
        if is_interrupted or self.phase not in (Phase.CHANGING, Phase.REVIEWING):
            self._move_on()

    def keep(self, earlier: "Turn", part: str) -> None:
        if part in earlier.entries:
            self.entries[part] = earlier.entries[part]
        if part in earlier.seen:
            self.seen[part] = earlier.seen[part]
        self._move_on()

    def count_first(self) -> None:
        if not any(entry.doubt for entry in self.entries.values()):
            self.phase, self._focus = Phase.COUNTING, ""

    def enter(self, part: Part, value: object) -> None:
        self._claim()
        self.entries[part.key], self._focus = Entry(value), part.key
        self.phase = Phase.REVIEWING if self.phase is Phase.REVIEWING else Phase.CHANGING

    def review(self) -> None:
        self._claim()
        self.phase, self._focus = Phase.REVIEWING, ""

    def _claim(self) -> None:
        self.entries = {key: replace(entry, is_early=False) for key, entry in self.entries.items()}

    def accept(self) -> None:
        """Take the part in focus as it is shown, and go on to what is left."""
        focus, to_visit = self.focus, self._still_to_visit()
        self._claim()
        if focus.key in self.entries:
            self.entries[focus.key] = Entry(self.entries[focus.key].value)
        if to_visit and (to_visit[0].prompt or focus.is_choice):
            self._focus = to_visit[0].key
        else:
            self._move_on()

    def to_json(self) -> Json:
        """A choice that is no plain word or number is left out, and starts again at its first value."""
        plain = {key: entry for key, entry in self.entries.items() if isinstance(entry.value, int | str)}
        return {key: [e.value, e.doubt and e.doubt.value, e.is_early, e.gives_way] for key, e in plain.items()}

    def restore(self, stored: Any) -> None:
        with suppress(ValueError, TypeError):
            for key, (value, doubt, is_early, gives_way) in stored.items():
                if any(part.key == key and value in part.labels for part in self.parts):
                    self.entries[key] = Entry(value, doubt and Doubt(doubt), is_early, gives_way)
        self._move_on()
