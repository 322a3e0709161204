"""Reads and edits settings.toml. Run as a module, it prints the file that is installed."""

import os
import textwrap
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from device.files.older_text import read_older_text, rewrite_keeping_original
from device.files.text import MOST_MISTAKES, lines_of
from device.files.writing import write_whole
from device.problem import Problem
from device.settings.declared import DECLARED, Settings, checked, toml_value
from device.settings.format_1 import as_format_2
from device.wording import _, joined

FORMAT = 2
COMMENT_WIDTH = 98
_PIN_KEYS = [key for key in DECLARED if key.endswith("_pin")]


def default_text() -> str:
    """Return a settings file in which every setting is explained and has its default."""
    lines = ["# Umpire's settings. Restart Umpire after editing them.", f"format = {FORMAT}"]
    for key, declared in DECLARED.items():
        about = f"{declared.about} It is {declared.remedy}."
        comment = textwrap.wrap(about, COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")
        lines += ["", *comment, f"{key} = {toml_value(declared.default)}"]
    return "\n".join(lines) + "\n"


def _parsed(toml: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(toml)
    except (ValueError, RecursionError):
        return None


def _no_sections() -> str:
    return _("settings have no [sections], so all from here on is left out; remove this line")


def _slip_in(line: str) -> str:
    key, equals, _value = line.partition("=")
    if equals and (declared := DECLARED.get(key := key.strip().lower())):
        return _("{key} must be {what}", key=key, what=declared.remedy)
    return _("write it as key = value, or start it with #")


def _without_slips(text: str) -> tuple[str, str, dict[int, str]]:
    """Return the part that is valid TOML, the part that is not read, and what is wrong with each line set aside."""
    if _parsed(text) is not None:
        return text, "", {}
    lines, valid = text.removesuffix("\n").split("\n"), ""
    slips: dict[int, str] = {}
    set_on: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("[") or len(slips) == MOST_MISTAKES:
            return valid, "\n".join([*lines[number - 1 :], ""]), {**slips, number: _no_sections()}
        if (entry := _parsed(line)) is None:
            slips[number] = _slip_in(line)
        for key in entry or ():
            if set_on.setdefault(key, number) != number:
                slips[number] = _("{key} is set on line {line} too; remove one of them", key=key, line=set_on[key])
        valid += f"{_stand_in(number)}\n" if number in slips else f"{line}\n"
    return valid, "", slips


def _stand_in(number: int) -> str:
    """A comment that keeps the place of a line with a slip."""
    return f"#\ue000{number}"


def _is_format_1(text: str) -> bool:
    stated = ((_parsed(line) or {}).get("format") for _number, line in lines_of(text) if "format" in line)
    return not any(isinstance(number, int) and number > 1 for number in stated)


class SettingsFile:
    """A mistake never stops the device: that setting keeps its default, and `mistakes` says why."""

    def __init__(self, path: Path) -> None:
        self.path, self.now = path, Settings()
        self.mistakes: list[str] = []
        self.after_change: Callable[[], None] = lambda: None
        self._text = ""
        try:
            self._text, _is_older = self._read()
        except Problem as problem:
            self._note_mistake(problem)
        valid, _unread, slips = _without_slips(self._text)
        for number, slip in slips.items():
            self._note_mistake(slip, number)
        for key, value in tomllib.loads(valid).items():
            try:
                self._take_in(key, value)
            except Problem as problem:
                self.object_to(key, problem)
        self._check_pins()

    def _read(self) -> tuple[str, bool]:
        """Return the file in today's format, and whether it is stored in an older one."""
        if not os.path.exists(self.path):
            return "", False
        text, is_unicode = read_older_text(self.path)
        return (as_format_2(text), True) if _is_format_1(text) else (text, not is_unicode)

    def _take_in(self, key: str, value: object) -> None:
        if isinstance(value, dict) and key not in DECLARED:
            raise Problem(_no_sections())
        if key != "format":
            self.now = replace(self.now, **{key: checked(key, value)})
        elif value != FORMAT:
            raise Problem(_("format must be {number}; a later one needs a later Umpire", number=FORMAT))

    def _check_pins(self) -> None:
        pins = [getattr(self.now, key) for key in _PIN_KEYS]
        if clashing := [key for key, pin in zip(_PIN_KEYS, pins, strict=True) if pins.count(pin) > 1]:
            moved = next(key for key in clashing if getattr(self.now, key) != DECLARED[key].default)
            self.object_to(moved, _("{keys} must differ, so the usual pins are used", keys=joined(clashing)))
            defaults: dict[str, Any] = {key: DECLARED[key].default for key in _PIN_KEYS}
            self.now = replace(self.now, **defaults)

    def object_to(self, key: str, why: object) -> None:
        if len(self.mistakes) < MOST_MISTAKES:
            found = (number for number, line in lines_of(self._text) if key in line and key in (_parsed(line) or ()))
            self._note_mistake(why, next(found, None))

    def _note_mistake(self, why: object, line: int | None = None) -> None:
        if len(self.mistakes) < MOST_MISTAKES:
            file = self.path.name
            self.mistakes.append(
                _("{file}, line {line}: {why}", file=file, line=line, why=why) if line else f"{file}: {why}"
            )

    def carry_over(self) -> str:
        """Store the file in today's format, if it is in an older one, and return its text."""
        text, is_older = self._read()
        if is_older:
            rewrite_keeping_original(self.path, text)
        return text

    def change(self, key: str, value: object) -> None:
        """Use a new value at once, and write it to the file, keeping everything else as the owner wrote it."""
        import tomlkit

        self.now = replace(self.now, **{key: checked(key, value)})
        text = self.carry_over() or default_text()
        valid, unread, slips = _without_slips(text)
        document = tomlkit.parse(valid)
        document[key] = getattr(self.now, key)
        slipped = {_stand_in(number): line for number, line in enumerate(text.split("\n"), 1) if number in slips}
        lines = (slipped.get(line, line) for line in tomlkit.dumps(document).split("\n"))
        write_whole(self.path, "\n".join(lines) + unread)
        self.after_change()


if __name__ == "__main__":
    print(default_text(), end="")
