"""Checks on values that come from outside, as JSON or as arguments."""

import reprlib
import unicodedata
from collections.abc import Collection, Mapping, Sequence

Json = Mapping[str, object]
LONGEST_NAME = 40
_SHOWN = 40


class Illegal(ValueError):
    """An event, option or player that the rules do not allow. The message says why."""


def shown(value: object) -> str:
    text = "missing" if value is None else repr(value) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "..."


def whole(value: object, what: str, least: int, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise Illegal(f"{what} must be a whole number from {least} to {most}, but is {shown(value)}")
    return value


def word(value: object) -> object:
    """Return one of the record's own words as the record spells it."""
    return value.strip().lower() if isinstance(value, str) else value


def one_of(value: object, what: str, allowed: Collection[str]) -> str:
    spelled = word(value)
    if not isinstance(spelled, str) or spelled not in allowed:
        raise Illegal(f"{what} must be one of {', '.join(allowed)}, but is {shown(value)}")
    return spelled


def listed(value: object, what: str) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise Illegal(f"{what} must be a list, but is {shown(value)}")
    return value


def fields(value: object, what: str) -> Json:
    """Return a JSON object with its keys as the record spells them."""
    if not isinstance(value, Mapping):
        raise Illegal(f"{what} must be an object in braces, but is {shown(value)}")
    respelled = {str(word(key)).replace("color", "colour"): item for key, item in value.items()}
    return {**respelled, **value}


def tidy(typed: str) -> str:
    """Return a typed name without stray spaces, and with its accents composed, so that it is always spelt alike."""
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Illegal(f"a player's name must be some text, but is {shown(value)}")
    if len(value) > LONGEST_NAME:
        raise Illegal(f"the name {shown(value)} is longer than {LONGEST_NAME} letters")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in value):
        raise Illegal(f"the name {shown(value)} holds a character that cannot be shown")
    return value
