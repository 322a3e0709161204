"""Reads and edits settings.toml. Run as a module, it prints the file that is installed."""

import logging
import os
import re
import textwrap
import tomllib
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from device.files.text import MOST_MISTAKES, NotUnicode, lines_of, read_text
from device.files.writing import rewrite_keeping_original, write_whole
from device.problem import Problem
from device.settings import format_1
from device.settings.copy import copy_of, keep_a_copy
from device.settings.declared import DECLARED, Settings, checked, toml_value, without_passwords
from device.wording import _, joined, sentences

FORMAT = 2
COMMENT_WIDTH = 98
_PIN_KEYS = [key for key in DECLARED if key.endswith("_pin")]
log = logging.getLogger(__name__)


def default_text() -> str:
    """Return a settings file in which every setting is explained and has its default."""
    lines = ["# Umpire's settings. Restart Umpire after editing them.", f"format = {FORMAT}"]
    for key, declared in DECLARED.items():
        about = f"{declared.about} It is {declared.remedy}."
        comment = textwrap.wrap(about, COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")
        lines += ["", *comment, f"{key} = {toml_value(declared.default)}"]
    return "\n".join(lines) + "\n"


def _remedy_for(line: str) -> str:
    key, equals, _value = line.partition("=")
    if equals and (declared := DECLARED.get(key := key.strip().lower())):
        return _("{key} must be {what}, and be set once", key=key, what=declared.remedy)
    return _("write it as key = value, or start it with #")


def _read(path: Path) -> tuple[str, bool]:
    """Return the file in today's format, and whether it is stored in the older one."""
    if not os.path.exists(path):
        return "", False
    try:
        text = read_text(path)
    except NotUnicode:
        if not format_1.is_format_1(text := read_text(path, format_1.ENCODING)):
            raise
    return (format_1.as_format_2(text), True) if format_1.is_format_1(text) else (text, False)


class SettingsFile:
    """A mistake never stops the device, and `mistakes` tells of it.

    A wrong value leaves that setting at its default. If the file is not TOML, its last good copy is used.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.now = path, Settings()
        self.mistakes: list[str] = []
        self._text = ""
        for key, value in self._values().items():
            try:
                self._take_in(key, value)
            except Problem as problem:
                self.object_to(key, problem)
        self._check_pins()

    def _values(self) -> dict[str, Any]:
        try:
            text, _is_older = _read(self.path)
            values = tomllib.loads(text)
            self._text = text
            return values
        except Problem as problem:
            self._note_mistake(problem)
        except (ValueError, RecursionError) as error:
            lines, place = text.rstrip().split("\n"), re.search(r"at line (\d+)", str(error))
            line = min(int(place[1]), len(lines)) if place else len(lines)
            self._note_mistake(sentences(_remedy_for(lines[line - 1]), _("Until then, this file is not used")), line)
        with suppress(Problem, ValueError):
            return tomllib.loads(read_text(copy_of(self.path)))
        return {}

    def _take_in(self, key: str, value: object) -> None:
        if key.startswith("[") or (isinstance(value, dict) and key not in DECLARED):
            raise Problem(_("settings have no [sections], so all from here on is left out; remove this line"))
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
        """Note a mistake at the line that sets a key."""
        if len(self.mistakes) < MOST_MISTAKES:
            sets_it = re.compile(rf"""["'[]*{re.escape(key)}["']?\s*[]=.]""")
            found = (number for number, line in lines_of(self._text) if sets_it.match(line))
            self._note_mistake(why, next(found, None))

    def _note_mistake(self, why: object, line: int | None = None) -> None:
        file = self.path.name
        self.mistakes.append(
            _("{file}, line {line}: {why}", file=file, line=line, why=why) if line else f"{file}: {why}"
        )

    def bring_up_to_date(self) -> None:
        """Store the file in today's format, and keep a copy of it if it is TOML."""
        with suppress(OSError, Problem):
            text, is_older = _read(self.path)
            if is_older:
                rewrite_keeping_original(self.path, text)
            if text == self._text:
                self._log_changes()
                keep_a_copy(self.path, text)

    def _log_changes(self) -> None:
        """Slight damage looks like an edit, so the log says what each changed value was."""
        before = asdict(SettingsFile(copy_of(self.path)).now) if os.path.exists(copy_of(self.path)) else {}
        changed = [key for key, value in before.items() if value != getattr(self.now, key)]
        if changes := ", ".join(without_passwords(f"{key} was {before[key]!r}") for key in changed):
            log.warning("%s has changed since the last start: %s", self.path.name, changes)

    def change(self, key: str, value: object) -> None:
        """Use a new value at once, and write it to the file, keeping everything else as the owner wrote it."""
        import tomlkit  # only now, since reading needs just the standard library

        self.now = replace(self.now, **{key: checked(key, value)})
        text, is_older = _read(self.path)
        try:
            document = tomlkit.parse(text or default_text())
        except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError):
            raise Problem(_("{file} has a mistake in it", file=self.path.name)) from None
        document[key] = getattr(self.now, key)
        text = tomlkit.dumps(document)
        if is_older:
            rewrite_keeping_original(self.path, text)
        else:
            write_whole(self.path, text)
        keep_a_copy(self.path, text)


if __name__ == "__main__":
    print(default_text(), end="")
