"""Turns settings of format 1 into TOML. It forgave capitals, decimal commas, and curly, missing or needless quotes.

The pattern is that format's definition, so it must not change.
"""

import re
import tomllib
from contextlib import suppress

from device.problem import Problem
from device.settings.declared import DECLARED, checked, toml_value

LONGEST_LINE = 1000
_LINE = re.compile(r"""\s*["']?(?P<key>\w+)["']?\s*=\s*(?P<value>".*?"|'.*?'|“.*?”|[^#]*?)\s*(?P<comment>#.*)?""")
_QUOTES = "\"'“”\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"


def _value(typed: str, is_text: bool) -> object:
    bare = typed.strip(_QUOTES)
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {typed if is_text else bare.lower().replace(',', '.')}")["value"]
        return value if not is_text or isinstance(value, str) else bare
    return bare


def as_format_2(text: str) -> str:
    """Every line keeps its number and its comment. One that format 1 refused stays as it is, to be refused again."""
    lines = [line.strip() for line in text.rstrip().split("\n")]
    end = next((index for index, line in enumerate(lines) if line.startswith("[")), len(lines))
    found = ((index, _LINE.fullmatch(line)) for index, line in enumerate(lines[:end]) if len(line) <= LONGEST_LINE)
    settled = set()
    for index, parts in reversed(list(found)):  # the last good line for a key counted
        if parts is None or (key := parts["key"].lower()) not in (*DECLARED, "format"):
            continue
        if key in settled:
            lines[index] = f"# {lines[index]}"
            continue
        value = _value(parts["value"], is_text=key in DECLARED and isinstance(DECLARED[key].default, str))
        with suppress(Problem):
            value = 2 if key == "format" else checked(key, value)
            lines[index] = f"{key} = {toml_value(value)}{'  ' + parts['comment'] if parts['comment'] else ''}"
            settled.add(key)
    if "format" not in settled:
        lines.insert(end, "format = 2")
    return "\n".join(lines) + "\n"
