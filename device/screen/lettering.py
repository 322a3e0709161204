"""Chooses fonts, and breaks text into lines that fit. Sizes of type are in pixels."""

import bisect
import io
import itertools
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame.font import Font

BUNDLED = ("Nunito-ExtraBold.ttf", "DejaVuSans-Bold.ttf")
SYSTEM = ("notosanscjkjp", "droidsansfallback", "notosansdevanagari", "notosansthai", "notosansbengali")
SMALLEST = 11  # pixels; smaller type cannot be read on a small panel
SIZES = sorted({round(SMALLEST * 1.055**step) for step in range(80)})
"""Only these are used, since each size of a font costs time to open and memory to keep."""
ROUGH_SIZE = 99  # a text is first measured at this one of the SIZES, to rule out those that are far too large
LEADING = 1.08  # lines are so many times the size of the type apart
TALL_LEADING = 1.3  # lines with accented capitals or ideographs are further apart
NAMES_DOWN_TO = 0.6  # a name may shrink to this share of its usual size, to stay whole
CLAUSES_DOWN_TO = 0.8  # type may shrink to this share of what would fit, to give each clause a line
ELLIPSIS = "…"
_NOT_A_LETTER = "\uffff"
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_NEVER_FIRST = "ぁぃぅぇぉっゃゅょァィゥェォッャュョー・"
_BREAKS = re.compile(
    r"(?<= )(?! |\d+(?:[,.]|$))"  # after a space, but a closing number stays with its word
    r"|(?<=\w\w-)(?=\w\w)"  # after a hyphen
    rf"|(?<=[{_IDEOGRAPHS}、。])(?=[{_IDEOGRAPHS}])(?![{_NEVER_FIRST}])"  # between ideographs
)


class Fit(NamedTuple):
    size: int
    lines: list[str]
    was_cut: bool = False
    """It was too long even in the smallest type."""


@cache
def font_file(name: str) -> bytes:
    return (Path(__file__).parent / "fonts" / name).read_bytes()


@lru_cache(maxsize=48)
def font(family: str, size: int) -> Font:
    """The family is one of BUNDLED, or the path of an installed font."""
    pygame.font.init()
    if family in BUNDLED:
        return Font(io.BytesIO(font_file(family)), size)
    installed = Font(family, size)
    installed.set_bold(True)
    return installed


@lru_cache(maxsize=4096)
def _has_glyph(family: str, letter: str) -> bool:
    """Say whether a font has a letter. pygame cannot tell, so it is compared with the font's box for a missing one."""

    def pixels(text: str) -> bytes:
        return pygame.surfarray.array2d(font(family, 16).render(f"x{text}", False, "black")).tobytes()

    return pixels(letter) != pixels(_NOT_A_LETTER)


@cache
def _installed() -> list[str]:
    return [path for name in SYSTEM if (path := pygame.font.match_font(name))]


def _family(letter: str, word: str) -> str:
    """Return a letter's font: one with its whole word if possible, so that Nunito's few Greek letters are not used."""
    for text, family in itertools.product((word, letter), BUNDLED):
        if all(_has_glyph(family, each) for each in text):
            return family
    return next((family for family in _installed() if _has_glyph(family, letter)), BUNDLED[-1])


@lru_cache(maxsize=1024)
def runs(text: str) -> tuple[tuple[str, str], ...]:
    """Split a line where the font must change, and return each font with its stretch of letters."""
    # pygame 2.1 refuses NUL, and anything past U+FFFF.
    text = "".join(c if " " <= c < _NOT_A_LETTER else "\ufffd" for c in unicodedata.normalize("NFC", text))
    if text.isascii():
        return ((BUNDLED[0], text),)
    letters = [(_family(letter, word), letter) for word in re.split(r"(\W)", text) for letter in word]
    stretches = itertools.groupby(letters, key=lambda pair: pair[0])
    return tuple((family, "".join(letter for _, letter in stretch)) for family, stretch in stretches)


def size_up_to(largest: float) -> int:
    return SIZES[max(bisect.bisect(SIZES, largest) - 1, 0)]


def _sizes_down(largest: float, smallest: float = 0) -> list[int]:
    return [size for size in reversed(SIZES) if smallest <= size <= size_up_to(largest)]


@lru_cache(maxsize=4096)
def width_of(text: str, size: float) -> int:
    return sum(font(family, size_up_to(size)).size(letters)[0] for family, letters in runs(text))


@lru_cache(maxsize=1024)
def leading(text: str) -> float:
    """Return the spacing of a text's lines. Accented capitals, stacked accents and ideographs need more."""
    for letter in unicodedata.normalize("NFC", text):
        accents = len(unicodedata.normalize("NFD", letter)) - 1
        if accents > (0 if letter.isupper() else 1) or unicodedata.east_asian_width(letter) == "W":
            return TALL_LEADING
    return LEADING


def _telling_apart(name: str, kept: int, others: Sequence[str]) -> str:
    """Return the few letters, after the first so many, by which a name differs from those that begin like it."""
    for end in range(kept, len(name) + 1):
        if not any(other.startswith(name[:end]) for other in others if other != name):
            return name[max(kept, end - 3) : end].rpartition(" ")[2]
    return ""


def shortened(text: str, fits: Callable[[str], bool], others: Sequence[str] = ()) -> str:
    """Cut text until it fits. Among other names, Margaret Smith and Margaret Smythe become Mar…Smi and Mar…Smy."""
    cuts = (
        text[:kept].rstrip() + ELLIPSIS + _telling_apart(text, kept, others) for kept in range(len(text) - 1, 0, -1)
    )
    return text if fits(text) else next(filter(fits, cuts), ELLIPSIS)


def fitted_name(name: str, width: int, height: int, largest: float, others: Sequence[str]) -> Fit:
    """Fit a name on one line, by shrinking it somewhat. One that is too long even so keeps its size, and is cut."""
    largest = min(largest, height / leading(name))
    fitting = (size for size in _sizes_down(largest, NAMES_DOWN_TO * largest) if width_of(name, size) <= width)
    size = next(fitting, size_up_to(largest))
    return Fit(size, [shortened(name, lambda cut: width_of(cut, size) <= width, others)])


def wrapped(text: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for word in _BREAKS.split(text.strip()):
        if lines and width_of((lines[-1] + word).rstrip(), size) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def _balanced(text: str, size: int, width: int) -> list[str]:
    """Wrap the text in the narrowest column that needs no more lines, so that no word is left alone on the last."""
    wrappings = [wrapped(text, size, width * share) for share in (0.6, 0.7, 0.8, 0.9, 1)]
    return min(wrappings, key=len)


@lru_cache(maxsize=1024)
def fitted(text: str, width: int, height: int, largest: float) -> Fit:
    """Return the text in the largest type that fits."""

    def most_lines(size: int) -> int:
        return max(int(height / (size * leading(text))), 1)

    def fits(lines: list[str], size: int) -> bool:
        return len(lines) <= most_lines(size) and all(width_of(line, size) <= width for line in lines)

    def by_clauses(size: int) -> Fit | None:
        """A new line for each sentence, or else one line for each clause, reads better and is worth smaller type."""
        sentences, clauses = re.split(r"(?<=[.?!]) ", text), re.split(r"(?<=[.?!,:]) ", text)
        sizes = _sizes_down(size, CLAUSES_DOWN_TO * size)
        for each in sizes if len(sentences) > 1 else ():
            if fits(lines := [line for sentence in sentences for line in wrapped(sentence, each, width)], each):
                return Fit(each, lines)
        return next((Fit(each, clauses) for each in sizes if len(clauses) > 1 and fits(clauses, each)), None)

    for size in _sizes_down(min(round(largest), height / leading(text))):
        # A rough width spares opening the font at each size that is plainly too large.
        might_fit = width_of(text, ROUGH_SIZE) * size / ROUGH_SIZE < 1.1 * width * most_lines(size)
        if might_fit and fits(lines := wrapped(text, size, width), size):
            return Fit(size, lines) if len(lines) == 1 else by_clauses(size) or Fit(size, _balanced(text, size, width))
    lines, last = wrapped(text, SMALLEST, width), most_lines(SMALLEST) - 1
    kept = [*lines[:last], " ".join(lines[last:])]
    return Fit(SMALLEST, [shortened(line, lambda cut: fits([cut], SMALLEST)) for line in kept if line], was_cut=True)
