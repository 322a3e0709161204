"""A turn as far as it has been read or entered, and which part of it the arrows change."""

from dataclasses import dataclass, field
from typing import Any

from device.wording import _, capital, colour_word
from rules.events import DIE_FACES
from vision.dice.reading import DiceReading, Doubt

NUMBER, COLOUR = "number", "colour"
THROWN = (NUMBER, COLOUR)
THROWN_AGAIN = (Doubt.CUT, Doubt.COCKED, Doubt.ON_LINE)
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
    focus: str | None = None
    """The part that the player is changing."""
    reviewing: bool = False
    """The player has asked to go through every part."""
    is_theirs: bool = True
    """False while a throw made before this turn began awaits the player's word."""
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

    def open_to_camera(self, parts: list[Part]) -> list[Part]:
        missing, thrown = self.missing(parts), (part for part in parts if part.key in THROWN)
        return [p for p in thrown if p in missing or not self.is_theirs or self.doubted.get(p.key) in THROWN_AGAIN]

    def take_in(self, reading: DiceReading, parts: list[Part]) -> None:
        self.trouble, self.focus, self.is_theirs = "", None, True
        pieces = {NUMBER: reading.dice[0] if reading.dice else None, COLOUR: reading.coloured}
        # A doubt that belongs to neither piece is about something else in view, which may be a die.
        stray = None if any(piece and piece.doubt for piece in pieces.values()) else reading.doubt
        for part in parts:
            self.entered.pop(part.key, None)
            self.doubted.pop(part.key, None)
            if (piece := pieces[part.key]) is None:
                continue
            if len(reading.dice) > 1:
                self.trouble = _("Use just one number die")
            elif (value := piece.value or piece.colour) not in part.labels:
                self.trouble = _("{colour}! Throw the colour die again", colour=capital(colour_word(str(value))))
            else:
                self.entered[part.key] = value
                if doubt := piece.doubt or (stray if part is parts[0] else None):
                    self.doubted[part.key] = doubt

    def set(self, part: Part, value: object) -> None:
        self.entered[part.key], self.focus, self.trouble, self.is_theirs = value, part.key, "", True
        self.doubted.pop(part.key, None)

    def accept(self) -> None:
        """Take what is on show as right."""
        self.doubted, self.focus, self.is_theirs = {}, None, True
