"""Choosing who sits in a seat: a symbol, a remembered name, or a new one from the letter wheel."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from device.flows.choices import Choice, Option, ask
from device.flows.console import Console
from device.flows.household import MOST_TABLES, TABLES, Household
from device.flows.view import Emblem, View
from device.wording import _, symbol_names, symbol_of

LONGEST_SPELLED, SYMBOLS_OFFERED = 20, 8


def seated_elsewhere(home: Household, table: int) -> set[str]:
    games = (home.game_at(other) for other in TABLES if other != table)
    return {name for saved in games if saved for name in saved.state.players}


def free_symbols(home: Household, table: int, taken: Collection[str]) -> list[str]:
    """Return names for new seats. The sticker board goes by name, so those at other tables are avoided."""
    symbols = list(symbol_names().values())
    start = (table - 1) * len(symbols) // MOST_TABLES
    used = {*taken, *seated_elsewhere(home, table)}
    names = (symbol + number for number in ("", " 2", " 3") for symbol in symbols[start:] + symbols[:start])
    return [name for name in names if name not in used]


def emblem_of(name: str) -> tuple[Emblem, ...]:
    return (Emblem(symbol),) if (symbol := symbol_of(name)) else ()


class LetterWheel(Choice):
    def __init__(self, console: Console, taken: Collection[str], then: Callable[[str], object]) -> None:
        super().__init__(console, _("A new name"), "", self._options)
        self._name, self._taken, self._then = "", taken, then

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
        if (name := self._name.strip()) in self._taken:
            self.console.tell(_("{name} is already playing. Add another letter", name=name))
            return
        self.home.learn_names([name])
        self.console.close()
        self._then(name)


def ask_name(
    console: Console, question: str, now: str | None, taken: Collection[str], then: Callable[[str], object]
) -> None:
    home = console.home
    known = dict.fromkeys(
        [*([now] if now else []), *home.names, *free_symbols(home, console.table, taken)[:SYMBOLS_OFFERED]]
    )
    options = [Option(name, partial(then, name), emblem_of(name)) for name in known if name not in taken]
    spell = Option(_("Spell a new name"), lambda: console.open(LetterWheel(console, taken, then)))
    ask(console, _("Players"), question, [*options, spell])
