"""One line on a terminal that says how far long work has got. A pipe or a file gets none."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

CLEAR_LINE = "\033[K"
T = TypeVar("T")


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(CLEAR_LINE + text, end="\r", file=sys.stderr, flush=True)


def clear_progress() -> None:
    show_progress("")


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    try:
        for number, item in enumerate(items, 1):
            show_progress(f"{doing} {number} of {len(items)}")
            yield item
    finally:
        clear_progress()
