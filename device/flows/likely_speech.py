"""Guesses what will be said, for a voice that is too slow to start a phrase when it is due."""

import ast
import string
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from device import wording
from device.flows.view import View
from device.wording import _, colour_word, phrases, sentences
from rules.events import DIE_FACES
from rules.gather import COLOURS

UNKNOWN = "\u2047"  # stands for a field that cannot be guessed
HIGHEST_SAID_ALONE = 30
MOST_OPTIONS = 12
Message = tuple[str, tuple[str, ...]]
"""The function in `wording` that translates it, and that function's leading arguments."""
LEADING_ARGUMENTS = {"_": 1, "pgettext": 2, "ngettext": 2}


@cache
def _messages() -> list[Message]:
    """Find the flows' messages in their source, as a translator's tools do."""
    found = []
    for path in (Path(wording.__file__), *sorted(Path(__file__).parent.rglob("*.py"))):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in LEADING_ARGUMENTS:
                leading = node.args[: LEADING_ARGUMENTS[node.func.id]]
                if texts := tuple(str(each.value) for each in leading if isinstance(each, ast.Constant)):
                    found += [(node.func.id, texts)] if len(texts) == len(leading) else []
    return list(dict.fromkeys(found))


def _said(message: Message, **known: object) -> list[str]:
    function, texts = message
    fields = {field: UNKNOWN for text in texts for _text, field, _form, _how in string.Formatter().parse(text) if field}
    count = [known.get("count", 1)] if function == "ngettext" else []
    return phrases(sentences(getattr(wording, function)(*texts, *count, **fields | known)))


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
    openings = (message for message in _messages() if message[1][0].startswith(("{name} ", "{names} ")))
    for message in openings if names else ():
        for name in names:
            yield from (phrase for phrase in _said(message, name=name, names=name)[:1] if UNKNOWN not in phrase)
