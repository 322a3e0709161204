"""Guesses what will be said, for a voice that is too slow to start a phrase when it is due."""

import string
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from device import wording
from device.flows.view import View
from device.languages import CATALOGUES
from device.wording import _, colour_word, phrases, sentences
from rules.events import DIE_FACES
from rules.gather import COLOURS

UNKNOWN = "\u2047"  # stands for a field that cannot be guessed
HIGHEST_SAID_ALONE = 30  # the numbers up to this are recorded as phrases of their own
MOST_OPTIONS = 12  # so many options are prepared, those nearest to the marked one


class Message(NamedTuple):
    english: str
    plural: str
    context: str | None


@cache
def _messages() -> list[Message]:
    """Return every message that the device has. Each shipped catalogue holds them all, so any one will do."""
    import polib  # only a slow voice needs it

    catalogue = polib.mofile(str(min(CATALOGUES.glob("*.mo"))))
    return [Message(entry.msgid, entry.msgid_plural, entry.msgctxt) for entry in catalogue]


def _said(message: Message, count: int | str = UNKNOWN, **known: object) -> list[str]:
    blanks = string.Formatter().parse(message.english + message.plural)
    fields = {field: UNKNOWN for _text, field, _form, _how in blanks if field and field != "count"} | known
    if message.plural:
        text = wording.ngettext(message.english, message.plural, count if isinstance(count, int) else 1, **fields)
    elif message.context:
        text = wording.pgettext(message.context, message.english, count=count, **fields)
    else:
        text = wording._(message.english, count=count, **fields)
    return phrases(sentences(text))


def stock() -> list[str]:
    """Return the phrases that have no name in them and no number but a die's, the shortest first."""
    said = {f"{number}." for number in range(HIGHEST_SAID_ALONE + 1)}
    for number in range(1, DIE_FACES + 1):
        said.update(phrase for message in _messages() for phrase in _said(message, count=number, number=number))
        for colour in COLOURS:  # which begin the question to a child who has a choice
            said.update(phrases(sentences(_("{number} {colour}", number=number, colour=colour_word(colour)))))
    return sorted((phrase for phrase in said if UNKNOWN not in phrase), key=lambda phrase: (len(phrase), phrase))


def likely_after(view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield how the next speech may begin: with a player's name, or with an option that an arrow reaches."""
    for name in names:
        yield from phrases(f"{name},")
    near = sorted(range(len(view.options)), key=lambda index: abs(index - (view.chosen or 0)))
    for index in near[:MOST_OPTIONS]:
        yield from phrases(sentences(view.options[index]))[:1]
    openings = (message for message in _messages() if message.english.startswith(("{name} ", "{names} ")))
    for message in openings if names else ():
        for name in names:
            yield from (phrase for phrase in _said(message, name=name, names=name)[:1] if UNKNOWN not in phrase)
