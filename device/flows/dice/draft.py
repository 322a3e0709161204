"""A turn as far as it has been read or entered, and which part of it the arrows change."""

from dataclasses import dataclass, field
from typing import Any

from device.wording import _, capital, colour_word
from rules.events import DIE_FACES
from vision.dice.pieces import Piece
from vision.dice.reading import DiceReading
from vision.evidence import THROWN_AGAIN, Doubt

NUMBER, COLOUR = "number", "colour"
THROWN = (NUMBER, COLOUR)
MAY_BE_NO_DIE = 0.25
"""A doubtful piece that is this likely to be no die at all gives way to the next throw."""
Parts = dict[str, Any]


@dataclass(frozen=True)
class Part:
    """One thing that a turn is made of, such as the number, the card, or whom to take from."""

    key: str
    name: str
    labels: dict[Any, str]
    prompt: str = ""
    """What to do while it is missing. A part with no prompt is the player's choice, and starts at its first value."""

    @property
    def is_choice(self) -> bool:
        return not self.prompt and len(self.labels) > 1


def number_part(prompt: str) -> Part:
    return Part(NUMBER, _("Number"), {number: str(number) for number in range(1, DIE_FACES + 1)}, prompt)


@dataclass
class Draft:
    entered: Parts = field(default_factory=dict)
    doubted: dict[str, Doubt] = field(default_factory=dict)
    seen: dict[str, Piece] = field(default_factory=dict)
    """What the camera saw, for the parts that the player has not changed."""
    focus: str | None = None
    """The part that the player is changing."""
    reviewing: bool = False
    """The player has asked to go through every part."""
    is_theirs: bool = True
    """False while a throw made before this turn began awaits the player's word."""
    is_provisional: bool = False
    """The throw was seen in the dark, or may have been no throw. What is in doubt gives way to the next one."""
    trouble: str = ""

    def known(self, parts: list[Part]) -> Parts:
        entered = {p.key: self.entered[p.key] for p in parts if self.entered.get(p.key, ...) in p.labels}
        return {part.key: next(iter(part.labels)) for part in parts if not part.prompt} | entered

    def missing(self, parts: list[Part]) -> list[Part]:
        known = self.known(parts)
        return [part for part in parts if part.key not in known]

    def in_focus(self, parts: list[Part]) -> Part:
        in_order = (
            [part for part in parts if part.key == self.focus or not self.is_theirs],
            [part for part in parts if part.key in self.doubted],
            self.missing(parts),
            [part for part in parts if part.is_choice],
        )
        return next((part for candidates in in_order for part in candidates), parts[0])

    def following(self, parts: list[Part]) -> Part | None:
        """Return the part to visit once the player is done with the one that they were changing."""
        keys, missing = [part.key for part in parts], self.missing(parts)

        def needs_a_visit(part: Part) -> bool:
            return part in missing or part.key in self.doubted or part.is_choice or bool(self.reviewing and part.prompt)

        later = parts[keys.index(self.focus) + 1 :] if self.focus in keys else []
        return next(filter(needs_a_visit, later), None)

    def _gives_way(self, key: str) -> bool:
        if key not in self.doubted:
            return False
        may_be_no_die = self.seen[key].evidence.chances[None] > MAY_BE_NO_DIE
        return self.doubted[key] in THROWN_AGAIN or self.is_provisional or may_be_no_die

    def open_to_camera(self, parts: list[Part]) -> list[Part]:
        missing, thrown = self.missing(parts), (part for part in parts if part.key in THROWN)
        return [part for part in thrown if part in missing or not self.is_theirs or self._gives_way(part.key)]

    def runner_up(self, part: Part) -> Any:
        """Return the next likeliest value of a part that is in doubt, if there is one."""
        guesses = self.seen[part.key].evidence.guesses[1:] if part.key in self.doubted else []
        return next((guess for guess in guesses if guess in part.labels), None)

    def take_in(self, reading: DiceReading, parts: list[Part]) -> None:
        self.trouble, self.focus, self.is_theirs = "", None, True
        self.is_provisional = reading.flaw in (Doubt.DARK, Doubt.UNCLEAR)
        pieces = {NUMBER: reading.dice[0] if reading.dice else None, COLOUR: reading.coloured}
        for part in parts:
            self._drop(part.key)
            if (piece := pieces[part.key]) is None:
                if reading.doubt is Doubt.UNREAD:
                    self.trouble = _("I could not read that. Throw again, or use the arrows")
            elif len(reading.dice) > 1:
                self.trouble = _("Use just one number die")
            elif piece.shows not in part.labels:
                self.trouble = _("{colour}! Throw the colour die again", colour=capital(colour_word(str(piece.shows))))
            else:
                self.entered[part.key], self.seen[part.key] = piece.shows, piece
                if doubt := reading.doubt_about(piece):
                    self.doubted[part.key] = doubt

    def _drop(self, key: str) -> None:
        for by_part in (self.entered, self.doubted, self.seen):
            by_part.pop(key, None)

    def set(self, part: Part, value: object) -> None:
        self._drop(part.key)
        self.entered[part.key], self.focus, self.trouble, self.is_theirs = value, part.key, "", True

    def accept(self) -> None:
        """Take what is on show as right."""
        self.doubted, self.focus, self.is_theirs = {}, None, True
