"""Each setting is declared once, here, for the file, the menus and the phone page."""

import difflib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from device.limits import THEME_NAMES
from device.problem import Problem
from device.wording import _

CAMERA_CHOICES = "auto, pi, pi:N, usb, usb:N, phone, virtual, none or a stream's URL"
PINS = (2, 27)  # the first and last BCM numbers on the header that a button may use
BUTTONS = 4  # at a table
Spelling = Callable[[str], str]
"""Gives a typed value its usual spelling, or raises a Problem."""
Limits = tuple[float, float]
Value = bool | int | float | str


def toml_value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def is_stream(source: str) -> bool:
    return bool(re.fullmatch(r"(https?|rtsps?)://.+", source, re.IGNORECASE))


def without_passwords(text: str) -> str:
    """Cut each address short. Cameras take a password before the host, in the path, or in the query."""
    return re.sub(r"://.*", "://...", text)


def is_camera_name(source: str) -> bool:
    """Any other source of frames is a video file."""
    names = r"auto|pi(:\d{1,2}|:/.+)?|usb(:\d{1,2}|:by-(id|path)/.+)?|phone|virtual|none"
    return is_stream(source) or bool(re.fullmatch(names, source.lower()))


def _camera(text: str) -> str:
    if not is_camera_name(text):
        raise Problem(_("camera must be auto, pi, pi:N, usb, usb:N, phone, virtual, none or a stream's URL"))
    return text if is_stream(text) else text.lower()


def _pins(text: str) -> str:
    pins = text.replace(",", " ").split()
    usable = {int(pin) for pin in pins if pin.isdecimal() and PINS[0] <= int(pin) <= PINS[1]}
    if pins and not len(usable) == len(pins) == BUTTONS:
        raise Problem(_("A table's pins must be four different numbers from 2 to 27, such as 12, 23, 27, 2"))
    return ", ".join(pins)


def _language(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text):
        raise Problem(_("language must be a code, such as en or pt_BR"))
    language, underscore, region = text.replace("-", "_").partition("_")
    return language.lower() + underscore + region.upper()


def _voice(text: str) -> str:
    return text.lower() if text.lower() in ("auto", "espeak") else text


class Declared(NamedTuple):
    default: Value
    about: str
    allowed: Sequence[Value]
    between: Limits | None
    spelt: Spelling

    @property
    def remedy(self) -> str:
        if self.between:
            least, most = self.between
            if isinstance(self.default, int):
                return _("a whole number from {least} to {most}", least=least, most=most)
            return _("a number from {least} to {most}", least=least, most=most)
        if self.allowed:
            return _("one of {values}", values=", ".join(map(toml_value, self.allowed)))
        return _("true or false") if isinstance(self.default, bool) else _('text in "straight quotes"')

    def accepts(self, value: Any) -> bool:
        kinds = (int, float) if isinstance(self.default, float) else (type(self.default),)
        if type(value) not in kinds or (self.allowed and value not in self.allowed):
            return False
        return not self.between or bool(self.between[0] <= value <= self.between[1])


def _setting(
    default: Value, about: str, allowed: Sequence[Value] = (), between: Limits | None = None, spelt: Spelling = str
) -> Any:
    return field(default=default, metadata={"declared": Declared(default, about, allowed, between, spelt)})


@dataclass(frozen=True)
class Settings:
    next_pin: int = _setting(5, "The BCM number of NEXT. Wire each button between its pin and ground.", between=PINS)
    left_pin: int = _setting(6, "The BCM number of LEFT.", between=PINS)
    right_pin: int = _setting(13, "The BCM number of RIGHT.", between=PINS)
    fix_pin: int = _setting(16, "The BCM number of FIX.", between=PINS)
    lamp_pin: int = _setting(0, "The BCM number of a lamp in NEXT (26 is free), or 0 for none.", between=(0, 27))
    table_2_pins: str = _setting(
        "",
        "If Table 2 has buttons: the BCM numbers of its NEXT, LEFT, RIGHT and FIX, such as 12, 23, 27, 2.",
        spelt=_pins,
    )
    table_3_pins: str = _setting("", "The same for Table 3.", spelt=_pins)
    table_4_pins: str = _setting("", "The same for Table 4.", spelt=_pins)
    repeat_delay: float = _setting(
        0.5, "Seconds that a button must be left alone before it counts again.", between=(0, 2)
    )
    camera: str = _setting("auto", f"Where frames come from: {CAMERA_CHOICES}.", spelt=_camera)
    full_resolution: bool = _setting(False, "Use every pixel of a Pi camera, as the 120 cm marble circle needs.")
    mains_hertz: int = _setting(50, "The frequency at which the room's lamps flicker.", (50, 60))
    screen: str = _setting(
        "auto",
        "kms is for HDMI and DSI screens, framebuffer for SPI ones, and none for playing by voice and phone alone.",
        ("auto", "kms", "framebuffer", "none"),
        spelt=str.lower,
    )
    framebuffer: str = _setting("", "Part of the name in /sys/class/graphics/fb*/name. Empty takes the last one.")
    rotation: int = _setting(0, "Degrees to turn the picture clockwise.", (0, 90, 180, 270))
    theme: str = _setting(
        "light", "How the screen looks. large shows fewer things, larger.", THEME_NAMES, spelt=str.lower
    )
    drawings: bool = _setting(True, "Faces on the players' pictures, pictures in lists, and confetti.")
    animations: bool = _setting(True, "Show pieces as they move.")
    sounds: bool = _setting(True, "Soft sounds for a throw, a move and a win.")
    speaker: str = _setting(
        "auto", "Part of a sound card's name, as the doctor lists them. auto prefers a USB speaker, then an amplifier."
    )
    volume: int = _setting(80, "The voice's volume in percent.", between=(0, 100))
    speed: int = _setting(150, "The voice's speed in words a minute.", between=(80, 260))
    voice: str = _setting(
        "auto",
        "espeak, or a Piper voice's .onnx file. auto takes a voice from the voices folder, if any.",
        spelt=_voice,
    )
    language: str = _setting(
        "en", "en, es, de or fr, or another whose LANGUAGE.mo is in the translations folder.", spelt=_language
    )
    count_first: bool = _setting(False, "In Gather the Markers, ask how many dots before the number is said.")
    keep_pictures: bool = _setting(False, "Keep the picture of each corrected reading, for a bug report.")
    keep_megabytes: int = _setting(100, "The most room that kept pictures may take.", between=(1, 10_000))
    web: bool = _setting(False, "Serve the page for phones on the local network.")
    web_port: int = _setting(8080, "The port of that page.", between=(1024, 65535))

    @property
    def button_pins(self) -> tuple[int, ...]:
        return self.next_pin, self.left_pin, self.right_pin, self.fix_pin

    @property
    def other_tables_buttons(self) -> dict[int, "Settings"]:
        """For each other table that has buttons, these settings with its pins in place of the device's."""
        wired = {}
        for table, pins in enumerate((self.table_2_pins, self.table_3_pins, self.table_4_pins), 2):
            if pins:
                next_pin, left, right, fix = map(int, pins.split(","))
                wired[table] = replace(self, next_pin=next_pin, left_pin=left, right_pin=right, fix_pin=fix, lamp_pin=0)
        return wired


DECLARED: dict[str, Declared] = {setting.name: setting.metadata["declared"] for setting in fields(Settings)}


def checked(key: str, value: object) -> Any:
    """Return a setting's value, or raise a Problem that names the key and the remedy."""
    if (declared := DECLARED.get(key)) is None:
        if alike := difflib.get_close_matches(key.lower(), DECLARED, 1):
            raise Problem(_("{key} is not a setting; did you mean {other}?", key=key[:30], other=alike[0]))
        raise Problem(_("{key} is not a setting; remove it", key=key[:30]))
    if isinstance(value, str):
        value = declared.spelt(value.strip())
    if not declared.accepts(value):
        raise Problem(_("{key} must be {what}", key=key, what=declared.remedy))
    return value
