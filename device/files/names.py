"""A list of players' names, one a line."""

from pathlib import Path

from device.files.text import read_lines
from device.problem import Problem
from rules import Illegal, values


def names_in(path: Path) -> list[str]:
    names = []
    for number, line in read_lines(path):
        try:
            names.append(values.name(values.tidy(line)))
        except Illegal as error:
            raise Problem(f"line {number}: {error}") from error
    return names
