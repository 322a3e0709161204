"""Chooses fonts, and breaks text into lines that fit."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources

import pygame
from pygame.font import Font

BUNDLED = ("AtkinsonHyperlegibleNext-Bold.ttf", "DejaVuSans-Bold.ttf")
SYSTEM = "notosanscjksc,notosanscjkjp,notosansdevanagari,notosansthai,notosansbengali,droidsansfallback"
SMALLEST = 11
LEADING, TALL_LEADING = 1.06, 1.25
ELLIPSIS = "…"
_NOT_A_LETTER = "\uffff"


@cache
def font_file(name: str) -> bytes:
    return (resources.files("device.screen") / "fonts" / name).read_bytes()


@lru_cache(maxsize=128)
def _font(family: str, size: int) -> Font:
    pygame.font.init()
    return Font(io.BytesIO(font_file(family)) if family in BUNDLED else family, size)


@lru_cache(maxsize=4096)
def _has(family: str, letter: str) -> bool:
    def look(text: str) -> bytes:
        return pygame.surfarray.array2d(_font(family, 16).render(f"x{text}", False, "black")).tobytes()

    return look(letter) != look(_NOT_A_LETTER)


@lru_cache(maxsize=512)
def _family(text: str) -> str:
    letters = {letter for letter in text if not letter.isascii()}
    if found := next((family for family in BUNDLED if all(_has(family, letter) for letter in letters)), None):
        return found
    installed = filter(None, map(pygame.font.match_font, SYSTEM.split(",")))
    return max((BUNDLED[-1], *installed), key=lambda family: sum(_has(family, letter) for letter in letters))


def printable(text: str) -> str:
    """Return text that pygame 2.1 can draw: it refuses NUL and anything past U+FFFF."""
    return "".join(c if " " <= c < _NOT_A_LETTER else "\ufffd" for c in unicodedata.normalize("NFC", text))


def font_for(text: str, size: int) -> Font:
    return _font(_family(text), size)


def leading(text: str) -> float:
    """Accents over capitals, and stacked ones, need more room between lines."""
    return LEADING if text.replace(ELLIPSIS, "").isascii() else TALL_LEADING


def shortened(text: str, font: Font, width: int) -> str:
    if font.size(text)[0] <= width:
        return text
    while text and font.size(text + ELLIPSIS)[0] > width:
        text = text[:-1].rstrip()
    return text + ELLIPSIS


def _wrapped(text: str, font: Font, width: int) -> list[str]:
    lines: list[str] = []
    for word in re.split(r" +(?!\d+(?:,|$))", text.strip()):  # a closing number stays with its word
        if lines and font.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _sizes(largest: int) -> list[int]:
    sizes = [max(largest, SMALLEST)]
    while sizes[-1] > SMALLEST:
        sizes.append(max(int(sizes[-1] * 0.94), SMALLEST))
    return sizes


def _evened(text: str, lines: list[str], font: Font, width: int) -> list[str]:
    """Break the text better, in as many lines."""
    name, comma, rest = text.partition(", ")
    name_then_deed = [f"{name},", rest]
    if (
        comma
        and len(lines) == len(name_then_deed)
        and max(font.size(line)[0] for line in (name + comma, rest)) <= width
    ):
        return name_then_deed
    # Narrowing the column leaves no word alone on the last line.
    for narrower in range(width * 9 // 10, width // 2, -max(width // 10, 1)):
        if len(even := _wrapped(text, font, narrower)) == len(lines):
            lines = even
    return lines


@lru_cache(maxsize=512)
def fitted(text: str, width: int, height: int, largest: int) -> tuple[int, tuple[str, ...], bool]:
    """Return the largest size at which the text fits, its lines, and whether it had to be cut even at the smallest."""
    for size in _sizes(min(largest, int(height / leading(text)))):
        font, most = font_for(text, size), max(int(height / (size * leading(text))), 1)
        lines = _wrapped(text, font, width)
        if len(lines) <= most and all(font.size(line)[0] <= width for line in lines):
            return size, tuple(_evened(text, lines, font, width)), False
    kept = [*lines[: most - 1], " ".join(lines[most - 1 :])]
    return size, tuple(shortened(line, font, width) for line in kept if line), True
