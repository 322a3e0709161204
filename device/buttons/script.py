"""A file of timed presses, played on mock pins."""

import math
from pathlib import Path

from device.buttons.presses import Button
from device.files.text import read_lines
from device.problem import Problem


def _press(line: str) -> tuple[float, Button]:
    seconds, button = line.partition("#")[0].lower().replace(",", ".").split()
    if not 0 <= float(seconds) < math.inf:
        raise ValueError(seconds)
    return float(seconds), Button(button)


def presses_in(path: Path) -> list[tuple[float, Button]]:
    presses = []
    try:
        lines = read_lines(path)
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from problem
    for number, line in lines:
        try:
            presses.append(_press(line))
        except ValueError:
            expected = "seconds and then next, left, right or fix, such as '4.5 next'"
            raise Problem(f"{path}, line {number}: expected {expected}, but found {line[:40]!r}") from None
    return sorted(presses, key=lambda press: press[0])
