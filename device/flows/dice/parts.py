"""The things that a turn is made of."""

from dataclasses import dataclass
from typing import Any

from device.wording import _
from rules.events import DIE_FACES

NUMBER, COLOUR, CARD = "number", "colour", "card"
THROWN = (NUMBER, COLOUR)
Known = dict[str, Any]
"""The value of each part that has one, by its key."""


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
