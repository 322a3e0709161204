"""Finds the names in a list. Where its headings or its shape do not settle that, it says why and guesses nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from device.files.headings import Holds, known_headings, may_be_a_title, what_it_holds
from device.files.sheets import Row
from device.problem import Problem
from device.wording import _

MOST_TITLE_ROWS = 8  # above a heading; more are probably members, in a sheet that was sorted with its heading
LONGEST_HEADING = 40  # letters
NAME_AND_SURNAME = 2  # cells
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_NO_NAME = re.compile(r"^[\d#=]|\d{4}|\d{3}[ -]\d{3}|[@\n]|: |:$")  # dates, telephones, addresses, notes and labels
_FILLER = ("total", "n/a", "tbc")  # what a sheet may have where there is no name
_ASIDE = re.compile(r"(?:\(|\s[-\u2013\u2014]\s+)(\w)")  # the first letter after a bracket or a dash
_PARTICLE = re.compile(
    r"\w|a[flpv]|and|ben|bin(ti?)?|d(as?|e[ilnrs]?|egli|ell[aeo]|i|os?|u)|el|et|het|ibn|l[aeo]s?|of|op|te[nr]?|und|"
    r"v[ao]n(de[nr]?)?|vom|zu[mr]?"
)
"""The words that a name has in lower case, as in Ana de la Cruz, Ben van Dyke and Tom and Jo, and an initial."""
_VERB = re.compile("is|has|needs|uses|cannot|ist|braucht|est|está|tiene|necesita", re.IGNORECASE)
"""These mark a sentence even in a list that is all in capitals, or has none."""
_NAME_HEADINGS = {Holds.GIVEN_NAME, Holds.SURNAME, Holds.FULL_NAME, Holds.NAME}
Written = tuple[int, str]
"""A line's number, and what stands there for a name."""


class Ambiguous(Problem):
    """The list can be read in more ways than one."""


@dataclass(frozen=True)
class Layout:
    """Where a sheet has its names. With no surnames, each of the `names` columns has different people."""

    first_line: int = 1
    names: Sequence[int] = ()
    surnames: Sequence[int] = ()
    turned: Sequence[int] = ()
    """Columns whose cells are like "Smith, Ada"."""


def could_be_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _NO_NAME.search(cell) and cell.casefold() not in _FILLER


def _may_hold_a_note(name: str) -> bool:
    """Say whether it is like "Ada (diabetic)", "Ada - wheelchair" or "Ada is deaf"."""
    later_words = [word.rstrip(".!?") for word in name.split()[1:]]
    uncapitalised = [word for word in later_words if word.isalpha() and word.islower()]
    has_prose = not name.islower() and not all(map(_PARTICLE.fullmatch, uncapitalised))
    has_an_aside = any(letter.islower() for letter in _ASIDE.findall(name))
    return has_prose or has_an_aside or any(map(_VERB.fullmatch, later_words[:-1]))


def _joined(given: str, surname: str) -> str:
    """A column headed Name may have the whole name, though another has a part of it again."""
    if surname.startswith(f"{given} "):
        return surname
    return given if given.endswith(f" {surname}") else f"{given} {surname}"


def names_by(layout: Layout, rows: Sequence[Row]) -> Iterator[Written]:
    for row in (row for row in rows if row.line >= layout.first_line):
        names = [_BULLET.sub("", row.cell(column)) for column in layout.names]
        if layout.surnames:
            names = [_joined(" ".join(names), " ".join(map(row.cell, layout.surnames)))]
        names += [" ".join(reversed(row.cell(column).split(",", 1))) for column in layout.turned]
        yield from ((row.line, name.strip()) for name in names if name.strip())


def _unclear_headings() -> Ambiguous:
    return Ambiguous(_("its headings do not say which columns hold the names"))


def _layout_under(heading: Row, holds: list[Holds | None]) -> Layout:
    def column(*kinds: Holds) -> list[int]:
        """Return the column of the first of these kinds that the sheet has."""
        found = next((kind for kind in kinds if kind in holds), None)
        if found and holds.count(found) > 1:
            raise _unclear_headings()
        return [holds.index(found)] if found else []

    first = heading.line + 1
    given, surname = column(Holds.GIVEN_NAME), column(Holds.SURNAME)
    if given and surname:
        return Layout(first, given, surname)
    if full := column(Holds.FULL_NAME):
        return Layout(first, full)
    if surname and (given := column(Holds.NAME, Holds.PREFERRED_NAME)):
        return Layout(first, given, surname)
    if surname or Holds.SOME_NAME in holds:
        raise _unclear_headings()
    name = column(Holds.NAME)
    return Layout(first, given, name) if given else Layout(first, name or column(Holds.MEMBER))


def _check_under(heading: Row, layout: Layout, rows: Sequence[Row]) -> None:
    """Raise Ambiguous if the layout would leave out somebody, or a part of their name."""
    above = [row for row in rows if row.line < heading.line]
    below = rows[len(above) + 1 :]
    full_row = max(len(heading.filled), NAME_AND_SURNAME)  # cells; a title has fewer
    if len(above) > MOST_TITLE_ROWS or any(len(row.filled) >= full_row for row in above):
        raise Ambiguous(_("there may be names above the heading on line {line}", line=heading.line))
    if below and not any(could_be_a_name(name) for _line, name in names_by(layout, below)):
        raise _unclear_headings()
    beside = layout.names[0] + 1
    for row in below:
        may_be_a_surname = "" if layout.surnames or heading.cell(beside) else row.cell(beside)
        if any(map(could_be_a_name, [*row.cells[len(heading.cells) :], may_be_a_surname])):
            raise Ambiguous(_("line {line} has more columns than have headings", line=row.line))


def _under_a_heading(rows: list[Row]) -> list[Written] | None:
    """Return None if the list has no heading. One that is repeated, as on each page, is passed over."""
    known = known_headings()
    holds = {row.line: [what_it_holds(cell[:LONGEST_HEADING], known) for cell in row.cells] for row in rows}
    headings = [row for row in rows if _NAME_HEADINGS.intersection(holds[row.line])]
    headings = headings or [row for row in rows[:1] if holds[row.line][0] is Holds.MEMBER]
    if not headings:
        return None
    heading = headings[0]
    if any(holds[other.line] != holds[heading.line] for other in headings):
        raise _unclear_headings()
    layout = _layout_under(heading, holds[heading.line])
    _check_under(heading, layout, rows)
    return list(names_by(layout, [row for row in rows if row not in headings]))


def _on_one_line(row: Row) -> list[Written]:
    """Return the people in "Ada, Ben and Cy", or nobody if the line may be something else."""
    # Translators: the word before the last name of a list.
    and_word = re.escape(_("and"))
    *others, last = row.filled
    parts = (*others, *re.split(rf"(?:^|\s)(?:and|&|{and_word})\s", last, maxsplit=1))
    names = [part.strip() for part in parts if part.strip()]
    may_be_one_person = len(names) == NAME_AND_SURNAME and not all(" " in name for name in names)
    is_a_list = others and not may_be_one_person and all(map(could_be_a_name, names))
    return [(row.line, name) for name in names] if is_a_list else []


def _without_a_heading(rows: list[Row]) -> list[Written]:
    if len(rows) == 1 and (written := _on_one_line(rows[0])):
        return written
    columns = {at for row in rows for at, cell in enumerate(row.cells) if could_be_a_name(_BULLET.sub("", cell))}
    if len(columns) > 1:
        raise Ambiguous(_("it has several columns, and no heading says which hold the names"))
    if may_be_a_title(rows[0].filled[0]):
        raise Ambiguous(_("line {line} may be a title or a name", line=rows[0].line))
    return list(names_by(Layout(names=list(columns) or [0]), rows))


def _kept_whole(row: Row, is_known: Callable[[str], object]) -> Row:
    """A line that is somebody's name already is never split."""
    whole = ", ".join(row.filled)
    return Row(row.line, [whole]) if len(row.filled) > 1 and is_known(whole) else row


def written_names(rows: list[Row], is_known: Callable[[str], object]) -> list[Written]:
    """Raises Ambiguous."""
    if not rows:
        return []
    rows = [_kept_whole(row, is_known) for row in rows]
    written = _under_a_heading(rows)
    if written is None:
        written = _without_a_heading(rows)
    for line, name in written:
        if not could_be_a_name(name) or is_known(name):
            continue
        if any(mark in name for mark in (",", ";", "\t", "|", " / ")):
            raise Ambiguous(_("line {line} may be two people, or have the surname first", line=line))
        if _may_hold_a_note(name):
            raise Ambiguous(_("line {line} may hold a note, or a name that lacks its capital", line=line))
    return written
