"""Reads and edits settings.toml."""

import os
import textwrap
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from device.files.text import read_text
from device.files.writing import write_whole
from device.problem import Problem
from device.storage.settings import DECLARED, Settings, checked, toml_value

FORMAT = 1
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


class SettingsFile:
    """A mistake never stops the device: that setting keeps its default, and `mistakes` says why."""

    def __init__(self, path: Path) -> None:
        self.path, self.now = path, Settings()
        self.mistakes: list[str] = []
        try:
            written = self._written()
        except Problem as problem:
            self.mistakes.append(f"{path.name}: {problem}")
            return
        for key, value in written.items():
            try:
                if (name := key.lower()) != "format":
                    self.now = replace(self.now, **{name: checked(name, value)})
                elif value != FORMAT:
                    raise Problem(f"format must be {FORMAT}; a later one needs a later Umpire")
            except Problem as problem:
                self.mistakes.append(f"{path.name}: {problem}")
        if len({getattr(self.now, key) for key in _PIN_KEYS}) < len(_PIN_KEYS):
            self.mistakes.append(f"{path.name}: {', '.join(_PIN_KEYS)} must all differ")
            defaults: dict[str, Any] = {key: DECLARED[key].default for key in _PIN_KEYS}
            self.now = replace(self.now, **defaults)

    def _written(self) -> dict[str, object]:
        try:
            return tomllib.loads(read_text(self.path)) if os.path.exists(self.path) else {}
        except (ValueError, RecursionError) as error:
            raise Problem(f"{error}; write each line as key = value, with text in quotes") from error

    def change(self, key: str, value: object) -> None:
        """Use a new value at once, and write it to the file, keeping the owner's comments."""
        import tomlkit

        self.now = replace(self.now, **{key: checked(key, value)})
        spelling = next((written for written in self._written() if written.lower() == key), key)
        document = tomlkit.parse(read_text(self.path) if os.path.exists(self.path) else default_text())
        document[spelling] = getattr(self.now, key)
        write_whole(self.path, tomlkit.dumps(document))
