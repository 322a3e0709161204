"""Finds the names in a list as people write one: one to a line, with commas between, or as a saved spreadsheet."""

import csv
import re
from collections.abc import Callable, Sequence

from device.files.text import lines_of
from device.wording import _

Row = list[str]
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_COMMAS = str.maketrans("\u3001\uff0c\u060c", ",,,")
_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr"}
_SOMEBODY_ELSES = re.compile("kin|contact|carer|doctor|user")
# A spreadsheet need not be in the device's language.
_GIVEN = "first name, firstname, forename, given name, preferred name, known as, vorname, prénom, nombre, "
_WHOLE = "name, names, full name, member, members, player, players, "
_FAMILY = "surname, last name, lastname, family name, nachname, nom, apellido, apellidos, "
FEWEST_ROWS, NAME_AND_SURNAME = 3, 2  # so many rows of so many cells are a spreadsheet, and no list


def _is_name(cell: str) -> bool:
    is_title = cell.casefold().rstrip(".") in _TITLES
    return any(map(str.isalpha, cell)) and "@" not in cell and not cell[0].isdigit() and not is_title


def _cells(line: str, delimiter: str) -> Row:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:  # far too long for a name, which its reader will say
        return [line]


def _headed_columns(row: Row) -> list[int]:
    """Return the columns that hold a name, given name first, if this row is a spreadsheet's heading."""
    # Translators: headings that a spreadsheet's column of names may have.
    given = _GIVEN + _("first name, given name")
    whole = _WHOLE + _("name, full name, member, player")
    family = _FAMILY + _("surname, last name")
    headings = [cell.casefold().replace("_", " ").rstrip(":") for cell in row]
    kinds = (words.casefold().split(", ") for words in (given, whole, family))
    found = (next((column for column, heading in enumerate(headings) if heading in kind), None) for kind in kinds)
    named = (
        at for at, heading in enumerate(headings) if heading.endswith(" name") and not _SOMEBODY_ELSES.search(heading)
    )
    return list(dict.fromkeys(column for column in found if column is not None))[:2] or list(named)[:1]


def _guessed_columns(rows: Sequence[Row], delimiter: str) -> list[int]:
    """With no heading, a spreadsheet is known by its tabs, its pairs, or its numbers, dates and addresses."""
    mixed = sum(len(row) > 1 and not all(map(_is_name, row)) and row[-1:] != [""] for row in rows)
    is_even = len(rows) >= FEWEST_ROWS and all(len(row) == NAME_AND_SURNAME and row[-1] for row in rows)
    if len(rows) == 1 or not (delimiter == "\t" or is_even or 2 * mixed >= len(rows)):
        return []
    first = min((column for row in rows for column, cell in enumerate(row) if _is_name(cell)), default=0)
    after = {cell for row in rows for cell in row[first + 1 : first + 2] if _is_name(cell) and cell[0].isupper()}
    has_surnames = len(after) > 0.75 * len(rows) and not any(" " in "".join(row[first : first + 1]) for row in rows)
    return [first, first + 1] if has_surnames else [first]


def _listed(row: Row) -> Row:
    if len(row) == 1:
        return row
    # Translators: the word before the last name of a list.
    and_word = re.escape(_("and"))
    last = re.split(rf"(?:^|\s)(?:and|&|{and_word})\s", row[-1], maxsplit=1)
    return [cell.strip() for cell in (*row[:-1], *last) if _is_name(cell)]


def written_names(text: str, is_known: Callable[[str], object] = lambda line: False) -> list[tuple[int, str]]:
    """Return each name with the number of its line. A line that is somebody's name already is never split."""
    lines = [(number, _BULLET.sub("", line)) for number, line in lines_of(text) if not line.startswith("sep=")]
    if not lines:
        return []
    delimiter = next((mark for mark in "\t;" if 2 * sum(mark in line for _, line in lines) >= len(lines)), ",")
    if delimiter == "\t":  # an empty first cell must keep its place
        whole = text.split("\n")
        lines = [(number, whole[number - 1]) for number, _line in lines]
    rows = [[line] if is_known(line) else _cells(line.translate(_COMMAS), delimiter) for _, line in lines]
    numbered = [(number, row) for (number, _line), row in zip(lines, rows, strict=True) if any(row)]
    for index, (_number, row) in enumerate(numbered[:3]):
        has_columns = len(row) > 1
        if (index == 0 or has_columns) and (columns := _headed_columns(row)):  # a title may stand above a heading
            numbered, columns = numbered[index + 1 :], columns if has_columns else []
            break
    else:
        columns = _guessed_columns([row for _, row in numbered], delimiter)
    if not columns:
        return [(number, name) for number, row in numbered for name in _listed(row)]
    joined = ((number, " ".join(row[column] for column in columns if column < len(row))) for number, row in numbered)
    return [(number, name.strip()) for number, name in joined if name.strip()]
