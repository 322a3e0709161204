"""Chooses fonts, and breaks text into lines that fit."""

import io
import itertools
import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources

import pygame
from pygame.font import Font

BUNDLED = ("Nunito-ExtraBold.ttf", "DejaVuSans-Bold.ttf")
SYSTEM = "notosanscjkjp,droidsansfallback,notosansdevanagari,notosansthai,notosansbengali"
SMALLEST = 11  # pixels; smaller type cannot be read on a small panel
SIZES = sorted({round(SMALLEST * 1.055**step) for step in range(80)})
"""Only these are used, since each size of a font costs time to open and memory to keep."""
LEADING = 1.08  # times the size of the type, from one line to the next
TALL_LEADING = 1.3  # for accented capitals and ideographs
NAMES_DOWN_TO = 0.6  # of the usual size, to keep a name whole
CLAUSES_DOWN_TO = 0.8  # of the largest size that fits, to give each clause a line
ELLIPSIS = "…"
_NOT_A_LETTER = "\uffff"
_MEASURED_AT = 100
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_NEVER_FIRST = "ぁぃぅぇぉっゃゅょァィゥェォッャュョー・"
_BREAKS = re.compile(
    r"(?<= )(?! |\d+(?:[,.]|$))"  # a closing number stays with its word
    r"|(?<=\w\w-)(?=\w\w)"
    rf"|(?<=[{_IDEOGRAPHS}、。])(?=[{_IDEOGRAPHS}])(?![{_NEVER_FIRST}])"
)


@cache
def font_file(name: str) -> bytes:
    return (resources.files("device.screen") / "fonts" / name).read_bytes()


@lru_cache(maxsize=48)
def font(family: str, size: int) -> Font:
    pygame.font.init()
    if family in BUNDLED:
        return Font(io.BytesIO(font_file(family)), size)
    installed = Font(family, size)
    installed.set_bold(True)
    return installed


@lru_cache(maxsize=4096)
def has(family: str, letter: str) -> bool:
    def look(text: str) -> bytes:
        return pygame.surfarray.array2d(font(family, 16).render(f"x{text}", False, "black")).tobytes()

    return look(letter) != look(_NOT_A_LETTER)


@cache
def _installed() -> list[str]:
    return [path for name in SYSTEM.split(",") if (path := pygame.font.match_font(name))]


def _family(letter: str, word: str) -> str:
    """A word keeps to one font where it can. Nunito has a few Greek letters, for sums, which must not be mixed in."""
    for text in (word, letter):
        if found := next((family for family in BUNDLED if all(has(family, each) for each in text)), None):
            return found
    return next((family for family in _installed() if has(family, letter)), BUNDLED[-1])


@lru_cache(maxsize=1024)
def runs(text: str) -> tuple[tuple[str, str], ...]:
    """Return the stretches of a line, each with the font that has its letters."""
    if text.isascii():
        return ((BUNDLED[0], text),)
    letters = [(_family(letter, word), letter) for word in re.split(r"(\W)", text) for letter in word]
    stretches = itertools.groupby(letters, key=lambda pair: pair[0])
    return tuple((family, "".join(letter for _, letter in stretch)) for family, stretch in stretches)


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> int:
    return sum(font(family, size).size(stretch)[0] for family, stretch in runs(text))


@lru_cache(maxsize=1024)
def printable(text: str) -> str:
    """Return text that pygame 2.1 can draw: it refuses NUL and anything past U+FFFF."""
    return "".join(c if " " <= c < _NOT_A_LETTER else "\ufffd" for c in unicodedata.normalize("NFC", text))


@lru_cache(maxsize=1024)
def leading(text: str) -> float:
    """Accents over capitals, stacked accents and ideographs need more room between lines."""
    is_tall = any(
        len(unicodedata.normalize("NFD", letter)) > (1 if letter.isupper() else 2)
        or unicodedata.east_asian_width(letter) == "W"
        for letter in text
    )
    return TALL_LEADING if is_tall else LEADING


def size_up_to(largest: float) -> int:
    return max((size for size in SIZES if size <= largest), default=SMALLEST)


def size_for_name(name: str, width: int, largest: float) -> int:
    """A name is made somewhat smaller to stay whole. One that is too long even so keeps its size."""
    fitting = (size for size in SIZES if NAMES_DOWN_TO * largest <= size <= largest and width_of(name, size) <= width)
    return max(fitting, default=size_up_to(largest))


def shortened(text: str, size: int, width: int) -> str:
    if width_of(text, size) <= width:
        return text
    while text and width_of(text + ELLIPSIS, size) > width:
        text = text[:-1].rstrip()
    return text + ELLIPSIS


def wrapped(text: str, size: int, width: float) -> list[str]:
    lines: list[str] = []
    for word in _BREAKS.split(text.strip()):
        if lines and width_of((lines[-1] + word).rstrip(), size) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def _evened(text: str, lines: list[str], size: int, width: int) -> list[str]:
    """Break the text better, in as many lines."""
    # Narrowing the column leaves no word alone on the last line.
    for tenths in range(9, 5, -1) if len(lines) > 1 else ():
        if len(even := wrapped(text, size, width * tenths / 10)) == len(lines):
            lines = even
    return lines


def _lines_within(text: str, size: int, width: float, most: int) -> list[str] | None:
    lines = wrapped(text, size, width)
    return lines if len(lines) <= most and all(width_of(line, size) <= width for line in lines) else None


def _by_clauses(text: str, size: int, width: int, height: int) -> tuple[int, tuple[str, ...], bool] | None:
    """A new line for each sentence, or else one line for each clause, reads better and is worth smaller type."""
    sentences, clauses = re.split(r"(?<=[.?!]) ", text), re.split(r"(?<=[.?!,:]) ", text)
    for pieces, may_wrap in ((sentences, True), (clauses, False)):
        for smaller in (each for each in reversed(SIZES) if len(pieces) > 1 and CLAUSES_DOWN_TO * size <= each <= size):
            lines = [line for piece in pieces for line in (wrapped(piece, smaller, width) if may_wrap else [piece])]
            is_low_enough = len(lines) <= height / (smaller * leading(text))
            if is_low_enough and all(width_of(line, smaller) <= width for line in lines):
                return smaller, tuple(lines), False
    return None


@lru_cache(maxsize=1024)
def fitted(text: str, width: int, height: int, largest: int) -> tuple[int, tuple[str, ...], bool]:
    """Return the largest size at which the text fits, its lines, and whether it had to be cut even at the smallest."""
    for size in reversed(SIZES[: SIZES.index(size_up_to(min(largest, height / leading(text)))) + 1]):
        most = max(int(height / (size * leading(text))), 1)
        # A trial at one standing size spares opening the font at each size that is plainly too large.
        might_fit = size == SMALLEST or _lines_within(text, _MEASURED_AT, width * _MEASURED_AT / size, most)
        if might_fit and (lines := _lines_within(text, size, width, most)):
            by_clauses = _by_clauses(text, size, width, height) if len(lines) > 1 else None
            return by_clauses or (size, tuple(_evened(text, lines, size, width)), False)
    lines = wrapped(text, size, width)
    kept = [*lines[: most - 1], " ".join(lines[most - 1 :])]
    return size, tuple(shortened(line, size, width) for line in kept if line), True
