"""What the commands print: one answer for each file, for people or as JSON, and a line of progress on a terminal."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from device.problem import Problem
from rules import BadRecord

CLEAR_LINE = "\033[K"
T = TypeVar("T")


class Answer(NamedTuple):
    fields: Mapping[str, object]  # for --json
    words: str  # for people


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(CLEAR_LINE + text, end="\r", file=sys.stderr, flush=True)


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    try:
        for number, item in enumerate(items, 1):
            show_progress(f"{doing} {number} of {len(items)}")
            yield item
    finally:
        show_progress("")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def warn(message: object) -> None:
    show_progress("")
    print(f"umpire: {message}", file=sys.stderr)


def print_answer(answer: Answer, as_json: bool) -> None:
    show_progress("")
    print(json.dumps(answer.fields) if as_json else answer.words)


def report_failure(file: str, error: Exception, as_json: bool) -> None:
    if as_json:
        line = {"line": error.line} if isinstance(error, BadRecord) else {}
        print_answer(Answer({"file": file, "error": str(error), **line}, ""), as_json)
    else:
        warn(f"{file}: {error}")


def answer_each(files: Sequence[str], answer: Callable[[str], Answer], as_json: bool) -> int:
    """Return the exit status. A file that fails does not stop the others."""
    status = 0
    for file in with_progress(files, "Reading"):
        try:
            fields, words = answer(file)
        except (Problem, BadRecord) as error:
            report_failure(file, error, as_json)
            status = 1
        else:
            print_answer(Answer({"file": file, **fields}, f"{file}: {words}"), as_json)
    return status
