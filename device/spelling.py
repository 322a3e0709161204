"""Names as people type them: when two are the same name, and in what order they go."""

import re
import unicodedata
from functools import lru_cache

from device.wording import _
from rules import Illegal, values

_ALIKE = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'") | dict.fromkeys("\u2010\u2011\u2013", "-"))
_FILED_UNDER = {**str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"}), **str.maketrans("øłđðħ\u0131-", "olddhi ", "'")}
"""Letters that Unicode does not build from a plain one and an accent."""
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"
_REMEMBERED = 2048  # every member's name is compared and sorted for each refresh of the organiser's page


@lru_cache(maxsize=_REMEMBERED)
def plain_spelling(name: str) -> str:
    """Return what is left of a name without the differences that keyboards make: capitals, apostrophes, spaces."""
    folded = unicodedata.normalize("NFKC", name.translate(_ALIKE)).casefold()
    return " ".join("".join(letter for letter in folded if unicodedata.category(letter) != "Cf").split())


@lru_cache(maxsize=_REMEMBERED)
def alphabetical(name: str) -> tuple[str, str]:
    """Return a key by which Émile follows Edith, and Margaret 10 follows Margaret 2."""
    letters = unicodedata.normalize("NFKD", plain_spelling(name)).translate(_FILED_UNDER)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\d+", lambda number: number[0].zfill(values.LONGEST_NAME), plain), name


def _can_be_seen(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LNPS" and letter not in _BLANK_LETTERS


def typed_name(typed: object) -> str:
    """Return a name as it is to be kept, or raise Illegal."""
    name = values.tidy(typed) if isinstance(typed, str) else values.name(typed)
    if not any(map(_can_be_seen, name)):
        raise Illegal(_("A name must have something in it that can be seen"))
    if len(name) > values.LONGEST_NAME:
        raise Illegal(_("A name can have at most {most} letters", most=values.LONGEST_NAME))
    try:
        return values.name(name)
    except Illegal:
        raise Illegal(_("That name holds a character that cannot be shown")) from None
