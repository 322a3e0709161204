"""The things that a turn is made of."""

from dataclasses import dataclass, field
from typing import Any

from device.flows.choices import numerals
from device.flows.view import Token
from device.wording import _
from rules.events import DIE_FACES

NUMBER = "number"
COLOUR = "colour"
CARD = "card"
THROWN = (NUMBER, COLOUR)
Known = dict[str, Any]
"""The value of each part that has one, by its key."""


@dataclass(frozen=True)
class Part:
    """One thing that a turn is made of, such as the number, the card, or whom to take from."""

    key: str
    name: str
    labels: dict[Any, str]
    """The words for each value. A value is a number or a string, so that it can be stored."""
    prompt: str = ""
    """What to do while it is missing. A part with no prompt is the player's choice, and starts at its first value."""
    pictures: dict[Any, Token] = field(default_factory=dict)
    """For those who cannot read the labels."""

    @property
    def is_choice(self) -> bool:
        return not self.prompt and len(self.labels) > 1


def number_part(prompt: str) -> Part:
    return Part(NUMBER, _("Number"), numerals(range(1, DIE_FACES + 1)), prompt)


@dataclass(frozen=True)
class Proposal:
    """What follows from a whole turn, in words."""

    order: str
    """What the player should now do with the real pieces."""
    reasons: dict[str, str] = field(default_factory=dict)
    """Why the order is so, by kind of reason. All are shown, but each kind is said only once in a game."""
    brief: str = ""
    """What is said, where that differs from the order."""
    question: str = ""
    """Puts the player's choice to them, before any order is given."""
    outcome: str = ""
    """What is said after NEXT, of the choice that was made."""
