"""The FIX list's entries for a colour or a card that was misread, while the arrows are busy with something else."""

from collections.abc import Callable
from functools import partial

from device.flows.choices import Option
from device.flows.dice.parts import CARD, COLOUR, Part
from device.flows.dice.turn import Turn
from device.flows.view import Paint, TurnedCard
from device.wording import _


def other_readings(turn: Turn, correct: Callable[[Part, str], None]) -> list[Option]:
    """Return an entry for each other value, the camera's likeliest first."""
    part = next((part for part in turn.parts if part.key in (COLOUR, CARD) and part.key in turn.entries), None)
    if part is None or part.key == turn.focus.key:
        return []
    now, seen = turn.entries[part.key].value, turn.seen.get(part.key)
    guesses = seen.guesses if seen else ()
    others = [str(value) for value in dict.fromkeys([*guesses, *part.labels]) if value in part.labels and value != now]
    picture = Paint if part.key == COLOUR else TurnedCard

    def it_was(value: str) -> Option:
        label = _("It was {reading}", reading=part.labels[value])
        return Option(label, partial(correct, part, value), picture=picture(value), is_likely=seen is not None)

    return [it_was(value) for value in others]
