"""Prints one answer for each file, for people or as JSON. A file that fails does not stop the others."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence

from device.cli.progress import clear_progress, with_progress
from device.problem import Problem
from rules import BadRecord

Answer = tuple[Mapping[str, object], str]
"""What a script gets, and what a person gets."""


def report_failure(file: str, error: Exception, as_json: bool) -> None:
    clear_progress()
    if as_json:
        line = {"line": error.line} if isinstance(error, BadRecord) else {}
        print(json.dumps({"file": file, "error": str(error), **line}))
    else:
        print(f"umpire: {file}: {error}", file=sys.stderr)


def answer_each(files: Sequence[str], answer: Callable[[str], Answer], as_json: bool) -> int:
    status = 0
    for file in with_progress(files, "Reading"):
        try:
            fields, words = answer(file)
        except (Problem, BadRecord) as error:
            report_failure(file, error, as_json)
            status = 1
        else:
            clear_progress()
            print(json.dumps({"file": file, **fields}) if as_json else f"{file}: {words}")
    return status
