"""Reads and edits settings.toml. Each line stands alone, so that a slip in one costs no other setting."""

import os
import re
import textwrap
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from device.files.text import MOST_MISTAKES, read_lines, read_text
from device.files.writing import write_whole
from device.problem import Problem
from device.storage.settings import DECLARED, Settings, checked, toml_value

FORMAT = 1
COMMENT_WIDTH, LONGEST_LINE = 98, 1000
_LINE = re.compile(r"""\s*["']?(?P<key>\w+)["']?\s*=\s*(?P<value>".*?"|'.*?'|“.*?”|[^#]*?)\s*(#.*)?""")
_QUOTES = "\"'“”\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
_PIN_KEYS = [key for key in DECLARED if key.endswith("_pin")]


def default_text() -> str:
    """Return a settings file in which every setting is explained and has its default."""
    lines = ["# Umpire's settings. Restart Umpire after editing them.", f"format = {FORMAT}"]
    for key, declared in DECLARED.items():
        about = f"{declared.about} It is {declared.remedy}."
        comment = textwrap.wrap(about, COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")
        lines += ["", *comment, f"{key} = {toml_value(declared.default)}"]
    return "\n".join(lines) + "\n"


def _parts(line: str) -> re.Match[str] | None:
    return _LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None


def _value(typed: str, is_text: bool) -> object:
    """Read a value as TOML, forgiving curly, missing or needless quotes, capitals and a decimal comma."""
    bare = typed.strip(_QUOTES)
    with suppress(ValueError, RecursionError):
        value = tomllib.loads(f"value = {typed if is_text else bare.lower().replace(',', '.')}")["value"]
        return value if not is_text or isinstance(value, str) else bare
    return bare


class SettingsFile:
    """A mistake never stops the device: that setting keeps its default, and `mistakes` says why."""

    def __init__(self, path: Path) -> None:
        self.path, self.now = path, Settings()
        self.mistakes: list[str] = []
        self._set_on: dict[str, int] = {}
        try:
            lines = read_lines(path) if os.path.exists(path) else []
        except Problem as problem:
            self._note_mistake(problem)
            return
        for number, line in lines:
            try:
                self._take_in(number, line)
            except Problem as problem:
                self._note_mistake(problem, number)
            if len(self.mistakes) >= MOST_MISTAKES:
                break
        self._check_pins()

    def _take_in(self, number: int, line: str) -> None:
        if (parts := _parts(line)) is None:
            raise Problem("write it as key = value, or start it with #")
        key = parts["key"].lower()
        value = _value(parts["value"], is_text=key in DECLARED and isinstance(DECLARED[key].default, str))
        if key == "format":
            if value != FORMAT:
                raise Problem(f"format must be {FORMAT}; a later one needs a later Umpire")
            return
        self.now = replace(self.now, **{key: checked(key, value)})
        earlier, self._set_on[key] = self._set_on.get(key), number
        if earlier:
            raise Problem(f"{key} is set on line {earlier} too; remove one of them")

    def _check_pins(self) -> None:
        pins = [getattr(self.now, key) for key in _PIN_KEYS]
        if clashing := [key for key, pin in zip(_PIN_KEYS, pins, strict=True) if pins.count(pin) > 1]:
            written = next(key for key in clashing if key in self._set_on)
            self.object_to(written, f"{' and '.join(clashing)} must differ, so the usual pins are used")
            defaults: dict[str, Any] = {key: DECLARED[key].default for key in _PIN_KEYS}
            self.now = replace(self.now, **defaults)

    def object_to(self, key: str, why: object) -> None:
        self._note_mistake(why, self._set_on.get(key))

    def _note_mistake(self, why: object, line: int | None = None) -> None:
        self.mistakes.append(f"{self.path.name}, line {line}: {why}" if line else f"{self.path.name}: {why}")

    def change(self, key: str, value: object) -> None:
        """Use a new value at once, and write it to the file, keeping everything else as the owner wrote it."""
        self.now = replace(self.now, **{key: checked(key, value)})
        written = toml_value(getattr(self.now, key))
        text = read_text(self.path) if os.path.exists(self.path) else default_text()
        lines, is_new = text.rstrip("\n").split("\n"), True
        for index, line in enumerate(lines):
            if (parts := _parts(line)) and parts["key"].lower() == key:
                lines[index], is_new = line[: parts.start("value")] + written + line[parts.end("value") :], False
        if is_new:
            lines.append(f"{key} = {written}")
        write_whole(self.path, "\n".join(lines) + "\n")
