"""A list of players' names, one a line."""

from pathlib import Path

from device.files.text import MOST_MISTAKES, read_lines
from device.problem import Problem
from rules import Illegal, values


def names_in(path: Path, most: int) -> tuple[list[str], list[str]]:
    """Return the names that can be used, and what is wrong with the rest."""
    try:
        lines = read_lines(path)
    except Problem as problem:
        return [], [f"{path.name}: {problem}"]
    names: dict[str, None] = {}
    mistakes: list[str] = []
    for number, line in lines:
        try:
            name = values.name(values.tidy(line))
            if len(names) == most and name not in names:
                mistakes.append(f"{path.name}, line {number}: only {most} names are kept, so the rest are left out")
                break
            names[name] = None
        except Illegal as error:
            mistakes.append(f"{path.name}, line {number}: {error}")
    return list(names), mistakes[:MOST_MISTAKES]
