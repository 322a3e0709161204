"""Choosing who sits in a seat: a symbol, a member, or a new name from the letter wheel."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from device.flows.choices import Choice, Option, ask
from device.flows.console import Console
from device.flows.room import MOST_TABLES
from device.flows.table import Table
from device.flows.view import Emblem, View
from device.storage.people import Person
from device.wording import _, symbol_names, symbol_of

LONGEST_SPELLED, SYMBOLS_OFFERED = 20, 8
Chosen = Callable[[Person], object]


def free_symbols(table: Table, taken: Collection[Person]) -> list[str]:
    """Return names for new seats. A symbol is one person on the sticker board, so those at other tables are avoided."""
    symbols = list(symbol_names().values())
    start = (table.number - 1) * len(symbols) // MOST_TABLES
    games = (other.saved for other in table.room.tables.values() if other is not table)
    used = {person.name for person in taken} | {name for saved in games if saved for name in saved.state.players}
    names = (symbol + number for number in ("", " 2", " 3") for symbol in symbols[start:] + symbols[:start])
    return [name for name in names if name not in used]


def filled_with_symbols(table: Table, people: list[Person], count: int) -> list[Person]:
    return [*people, *map(table.room.people.named, free_symbols(table, people)[: max(count - len(people), 0)])][:count]


def emblem_of(name: str) -> tuple[Emblem, ...]:
    return (Emblem(symbol),) if (symbol := symbol_of(name)) else ()


class LetterWheel(Choice):
    def __init__(self, console: Console, then: Callable[[str], object], name: str = "") -> None:
        super().__init__(console, _("A new name"), "", self._options)
        self._name, self._then = name, then

    def _options(self) -> list[Option]:
        # Translators: the letters of the wheel, in order.
        letters = _("ABCDEFGHIJKLMNOPQRSTUVWXYZ") if len(self._name) < LONGEST_SPELLED else ""
        options = [Option(letter, partial(self._add, letter)) for letter in letters]
        if not self._name:
            return options
        space = [Option(_("Space"), partial(self._add, " "))] if letters and not self._name.endswith(" ") else []
        return [Option(_("Done"), self._finish), *options, *space, Option(_("Rub out"), self._rub_out)]

    def view(self) -> View:
        return replace(super().view(), instruction=f"{self._name}_" if self._name else _("Choose the first letter"))

    def _add(self, letter: str) -> None:
        self._name += letter.lower() if self._name[-1:].strip() else letter
        self.index = 0

    def _rub_out(self) -> None:
        self._name, self.index = self._name[:-1], 0

    def _finish(self) -> None:
        self.console.close()
        self._then(self._name.strip())


def welcome(console: Console, taken: Collection[Person], then: Chosen, name: str) -> None:
    """Make a member of whoever has spelt a name, asking first if somebody has that name already."""
    people = console.room.people
    if (known := people.find(name)) is None:
        then(people.member_named(name))
        return
    same = Option(_("Yes, the same {name}", name=known.name), lambda: then(people.enrol(known)))
    another = Option(_("No, somebody else"), lambda: then(people.enrol(people.add_namesake(name))))
    if known in taken:
        another.action()
    else:
        ask(console, _("Players"), _("I know one {name}. Is it you?", name=known.name), [same, another])


def ask_who(console: Console, question: str, now: Person | None, taken: Collection[Person], then: Chosen) -> None:
    people = console.room.people
    known = [person for person in dict.fromkeys([*([now] if now else []), *people.members]) if person not in taken]
    options = [Option(person.name, partial(then, person), emblem_of(person.name)) for person in known]
    for name in free_symbols(console.table, [*taken, *known])[:SYMBOLS_OFFERED]:
        options.append(Option(name, partial(lambda name: then(people.named(name)), name), emblem_of(name)))
    spell = Option(
        _("Spell a new name"), lambda: console.open(LetterWheel(console, partial(welcome, console, taken, then)))
    )
    ask(console, _("Players"), question, [*options, spell])
