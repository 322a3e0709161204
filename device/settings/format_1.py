"""Turns settings of format 1 into TOML. It forgave capitals, decimal commas, and curly, missing or needless quotes.

The pattern is that format's definition, so it must not change.
"""

import re
import tomllib
from contextlib import suppress
from typing import NamedTuple

from device.problem import Problem
from device.settings.declared import DECLARED, checked, toml_value

ENCODING = "cp1252"
"""What the first release took a text file to be in, if that was not Unicode."""
LONGEST_LINE = 1000  # letters; the pattern is slow on longer ones
_LINE = re.compile(r"""\s*["']?(?P<key>\w+)["']?\s*=\s*(?P<value>".*?"|'.*?'|“.*?”|[^#]*?)\s*(?P<comment>#.*)?""")
_LATER_FORMAT = re.compile(r"""^[ \t]*["']?format["']?[ \t]*=[ \t]*([2-9]|\d\d)""", re.MULTILINE)
_QUOTES = "\"'“”\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"


def is_format_1(text: str) -> bool:
    return not _LATER_FORMAT.search(text)


def _value(key: str, typed: str) -> object:
    bare, is_text = typed.strip(_QUOTES), key in DECLARED and isinstance(DECLARED[key].default, str)
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {typed if is_text else bare.lower().replace(',', '.')}")["value"]
        return value if not is_text or isinstance(value, str) else bare
    return bare


class _Entry(NamedTuple):
    key: str
    toml: str
    was_taken: bool  # by format 1


def _entry(line: str) -> _Entry:
    """A line that format 1 refused becomes valid TOML that is refused again, so that it spoils no other."""
    if len(line) > LONGEST_LINE or not (parts := _LINE.fullmatch(line)):
        return _Entry(line, f"{toml_value(line)} = false", False)
    key, comment = parts["key"].lower(), f"  {parts['comment']}" if parts["comment"] else ""
    try:
        value = 2 if key == "format" else checked(key, _value(key, parts["value"]))
    except Problem:
        return _Entry(key, f"{toml_value(key)} = {toml_value(parts['value'])}{comment}", False)
    return _Entry(key, f"{key} = {toml_value(value)}{comment}", True)


def as_format_2(text: str) -> str:
    """Every line keeps its number and its comment. The last good line for a key counted, and none under a [section]."""
    lines = [line.strip() for line in text.rstrip().split("\n")]
    end = next((index + 1 for index, line in enumerate(lines) if line.startswith("[")), len(lines))
    entries = {index: _entry(line) for index, line in enumerate(lines[:end]) if line and not line.startswith("#")}
    good_ones_last = sorted(entries, key=lambda index: entries[index].was_taken)
    counted = {entries[index].key: index for index in good_ones_last}
    for index, line in enumerate(lines):
        if index in counted.values():
            lines[index] = entries[index].toml
        elif line and not line.startswith("#"):
            lines[index] = f"# {line}"
    return "\n".join(lines if "format" in counted else [*lines, "format = 2"]) + "\n"
