"""Names as people type them: when two are the same name, and in what order they go."""

import unicodedata

from device.wording import _
from rules import Illegal, values

_ALIKE = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'") | dict.fromkeys("\u2010\u2011\u2013", "-"))


def plain_spelling(name: str) -> str:
    """Return what is left of a name without the differences that keyboards make: capitals, apostrophes, spaces."""
    folded = unicodedata.normalize("NFKC", name.translate(_ALIKE)).casefold()
    return " ".join("".join(letter for letter in folded if unicodedata.category(letter) != "Cf").split())


def alphabetical(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", plain_spelling(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def typed_name(typed: object) -> str:
    """Return a name as it is to be kept, or raise Illegal."""
    name = values.tidy(values.name(typed))
    if not plain_spelling(name):
        raise Illegal(_("A name must have something in it that can be seen"))
    return name
