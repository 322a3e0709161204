"""The settings file. Each setting is declared once, here, for the file, the menus and the phone page."""

import difflib
import os
import textwrap
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from device.files.text import read_text
from device.files.writing import write_whole
from device.problem import Problem

FORMAT = 1
PINS = range(2, 28)
Value = bool | int | float | str


def _setting(
    default: Value, about: str, allowed: Sequence[Value] = (), between: tuple[float, float] | None = None
) -> Any:
    return field(default=default, metadata={"about": about, "allowed": allowed, "between": between})


@dataclass(frozen=True)
class Settings:
    next_pin: int = _setting(5, "The BCM number of NEXT. Wire each button between its pin and ground.", PINS)
    left_pin: int = _setting(6, "The BCM number of LEFT.", PINS)
    right_pin: int = _setting(13, "The BCM number of RIGHT.", PINS)
    fix_pin: int = _setting(16, "The BCM number of FIX.", PINS)
    lamp_pin: int = _setting(0, "The BCM number of a lamp in NEXT (26 is free), or 0 for none.", between=(0, 27))
    repeat_delay: float = _setting(
        0.5, "Seconds that a button must be left alone before it counts again.", between=(0, 2)
    )
    camera: str = _setting("auto", "Where frames come from: auto, pi, usb, usb:N, virtual or none.")
    full_resolution: bool = _setting(False, "Use every pixel of a Pi camera, as the 120 cm marble circle needs.")
    mains_hertz: int = _setting(50, "The frequency at which the room's lamps flicker.", (50, 60))
    screen: str = _setting(
        "auto", "kms is for HDMI and DSI screens, framebuffer for SPI ones.", ("auto", "kms", "framebuffer")
    )
    framebuffer: str = _setting("", "Part of the name in /sys/class/graphics/fb*/name. Empty takes the last one.")
    rotation: int = _setting(0, "Degrees to turn the picture clockwise.", (0, 90, 180, 270))
    volume: int = _setting(80, "The voice's volume in percent.", between=(0, 100))
    speed: int = _setting(150, "The voice's speed in words a minute.", between=(80, 260))
    voice: str = _setting(
        "auto", "espeak, or a Piper voice's .onnx file. auto takes a voice from the voices folder, if any."
    )
    language: str = _setting("en", "The language. Any but en needs LANGUAGE.mo in the translations folder.")
    count_first: bool = _setting(
        False, "In Gather the Markers, let the child count the spots before the number is said."
    )
    keep_pictures: bool = _setting(False, "Keep the picture of each corrected reading, for a bug report.")
    keep_megabytes: int = _setting(100, "The most room that kept pictures may take.", between=(1, 10_000))
    web: bool = _setting(False, "Serve the page for phones on the local network.")
    web_port: int = _setting(8080, "The port of that page.", between=(1024, 65535))

    @property
    def button_pins(self) -> tuple[int, ...]:
        return self.next_pin, self.left_pin, self.right_pin, self.fix_pin


_DECLARED = {declared.name: declared for declared in fields(Settings)}
_PIN_KEYS = [key for key in _DECLARED if key.endswith("_pin")]


def _toml(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _remedy(key: str) -> str:
    default, allowed, between = (
        _DECLARED[key].default,
        _DECLARED[key].metadata["allowed"],
        _DECLARED[key].metadata["between"],
    )
    if isinstance(allowed, range):
        between = allowed[0], allowed[-1]
    if between:
        return f"a {'whole ' * isinstance(default, int)}number from {between[0]} to {between[1]}"
    if allowed:
        return "one of " + ", ".join(map(_toml, allowed))
    return "true or false" if isinstance(default, bool) else "text in quotes"


def checked(key: str, value: object) -> Any:
    """Return a setting's value, or raise a Problem that names the key and the remedy."""
    if key not in _DECLARED:
        alike = difflib.get_close_matches(key, _DECLARED, 1)
        raise Problem(f"{key[:30]} is not a setting; " + (f"did you mean {alike[0]}?" if alike else "remove it"))
    kind, allowed, between = (
        type(_DECLARED[key].default),
        _DECLARED[key].metadata["allowed"],
        _DECLARED[key].metadata["between"],
    )
    if isinstance(value, str):
        value = value.strip().lower() if allowed else value.strip()
    right_kind = type(value) is kind or (kind is float and type(value) is int)
    if not right_kind or (allowed and value not in allowed) or (between and not between[0] <= value <= between[1]):
        raise Problem(f"{key} must be {_remedy(key)}")
    return value


def default_text() -> str:
    """Return a settings file in which every setting is explained and has its default."""
    lines = ["# Umpire's settings. Restart Umpire after editing them.", f"format = {FORMAT}"]
    for key, declared in _DECLARED.items():
        about = f"{declared.metadata['about']} It is {_remedy(key)}."
        lines += [
            "",
            *textwrap.wrap(about, 98, initial_indent="# ", subsequent_indent="# "),
            f"{key} = {_toml(declared.default)}",
        ]
    return "\n".join(lines) + "\n"


def default_data_folder() -> Path:
    if service := os.environ.get("STATE_DIRECTORY"):
        return Path(service)
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "umpire"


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
            defaults: dict[str, Any] = {key: _DECLARED[key].default for key in _PIN_KEYS}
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
