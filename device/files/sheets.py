"""Splits a list or a saved spreadsheet into rows of cells."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from device.problem import Problem
from device.wording import _

MOST_ROWS = 2000  # a longer list is the wrong file
_DELIMITERS = "\t;,"
_OTHER_COMMAS = str.maketrans("\u3001\uff0c\u060c", ",,,")  # Japanese, Chinese and Arabic
_QUOTED = re.compile(r'"[^"]*"')
_REMARK = re.compile(r"sep=|#(?!$|\w*\d\w*$|N/[AV]$|[A-Z/0]+[!?]$)")
"""A comment starts with #, but so do a heading, numbers such as #12 or #A1, and errors such as #N/A or #REF!."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def _delimiter(text: str) -> str:
    """Return the one that is on the most lines."""
    lines = _QUOTED.sub("", text).split("\n", MOST_ROWS)[:MOST_ROWS]
    return max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines if not line.startswith("# ")))


def _unclosed(line: int) -> Problem:
    return Problem(_("line {line} is far too long, or has a quotation mark that is not closed", line=line))


def _rows(text: str) -> Iterator[Row]:
    # A blank line is added, which comes back as an empty row unless an open quotation mark has swallowed it.
    reader = csv.reader(io.StringIO(f"{text}\n\n"), delimiter=_delimiter(text), skipinitialspace=True)
    row, next_line = Row(1, []), 1
    try:
        for cells in reader:
            row = Row(next_line, [cell.strip() for cell in cells])
            next_line = reader.line_num + 1  # a quoted cell may span lines
            if row.filled and not _REMARK.match(row.cell(0)):
                yield row
    except csv.Error:
        raise _unclosed(next_line) from None
    if row.cells:
        raise _unclosed(row.line)


def rows_in(text: str) -> list[Row]:
    """Blank rows and # comments are left out."""
    if text.startswith("{\\rtf"):  # as TextEdit and WordPad save by default
        raise Problem(_("it is not a text file; save it as plain text in UTF-8"))
    rows = list(itertools.islice(_rows(text.translate(_OTHER_COMMAS)), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Problem(_("it has more than {most} rows, which is far too many for a list of members", most=MOST_ROWS))
    return rows
