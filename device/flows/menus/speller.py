"""Spelling a name: on a grid of letters, on a keyboard, or in a tablet's text box."""

from collections.abc import Callable
from functools import partial

from device.flows.choices import Option, Search
from device.flows.console import Console
from device.flows.screens import SpellingView
from device.flows.view import Emblem, View
from device.spelling import typed_name
from device.wording import _, sentences
from rules import Illegal
from rules.values import LONGEST_NAME

COLUMNS = 8  # so many keys to a row make four rows
BETWEEN_WORDS = " -'"  # a capital follows each
DONE = "\n"  # stands for the Done key among the letters below
LIKELIEST_FIRST = f"NETAIR{DONE}CHLOSYBDGJMPUW"
"""The order in which the mark stops at keys, so that the common letters of names take the fewest presses."""
ACCENTED_FORMS = (
    "aáàâäãåąăæ", "cçčć", "dďđð", "eéèêëěęė", "gğ", "iíìîïī", "lłľ", "nñńň", "oóòôöõøőōœ", "rř", "sšśşș", "tťțþ",
    "uúùûüůűū", "yýÿ", "zžźż",
)  # fmt: skip


def next_form(letter: str) -> str:
    """Return the letter with its next accent or, after the last, in the other case, as McKay needs."""
    forms = next((forms for forms in ACCENTED_FORMS if letter.lower() in forms), letter.lower())
    ring = forms.replace("š", "ßš") + forms.upper()  # ß is added apart, since its capital is two letters
    return ring[(ring.find(letter) + 1) % len(ring)]


class Speller(Search):
    takes_typing = True

    def __init__(
        self, console: Console, then: Callable[[str], object], name: str = "", back: Callable[[], object] = lambda: None
    ) -> None:
        self._name, self._then, self._news = name, then, ""
        # Translators: the letters of the grid, in order.
        letters = _("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        keys = [
            Option(_("Delete"), self.rub_out, picture=Emblem("delete")),
            *(Option(letter, partial(self._add, letter)) for letter in letters),
            Option("'", partial(self._add, "'")),
            Option("-", partial(self._add, "-")),
            Option(_("Accent"), self._accent, picture=Emblem("accent")),
            Option(_("Space"), partial(self._add, " "), picture=Emblem("space")),
            Option(_("Done"), self._finish, picture=Emblem("tick")),
        ]
        self._done = len(keys) - 1
        ranks = {self._done if key == DONE else 1 + letters.find(key): n for n, key in enumerate(LIKELIEST_FIRST)}
        super().__init__(console, _("Names"), _("Spell the name"), lambda: keys, lambda key: ranks.get(key, len(keys)))
        self.back = back

    def view(self) -> View:
        choices = self.choices()
        buttons, note = self.buttons(choices), self.note(choices)
        said = self._news if self._news and not self.has_stepped else self.speech(choices, self.question)
        return SpellingView(self.title, self.question, buttons, note, choices, said, typed=self._name, columns=COLUMNS)

    def _spelt(self, name: str) -> None:
        self._name = name.lstrip()[:LONGEST_NAME].replace("  ", " ")
        self._news = sentences(self._name.strip(), self.options()[self.index].label)

    def _add(self, letter: str) -> None:
        self.start_search()
        begins_a_word = not self._name or self._name[-1] in BETWEEN_WORDS
        self._spelt(self._name + (letter if begins_a_word else letter.lower()))

    def _accent(self) -> None:
        self.start_search(at=self.index)
        self._spelt(self._name and self._name[:-1] + next_form(self._name[-1]))

    def rub_out(self) -> None:
        self.start_search(at=self.index)
        self._spelt(self._name[:-1])

    def type_letters(self, letters: str) -> None:
        self.start_search(at=self._done)
        self.has_stepped = False
        self._spelt(self._name + (letters if self._name else letters[:1].upper() + letters[1:]))
        self._news = self._name

    def set_text(self, text: str) -> None:
        self._name = text

    def on_typed(self, text: str) -> None:
        self._finish(text)

    def _finish(self, typed: str | None = None) -> None:
        try:
            name = typed_name(self._name if typed is None else typed)
        except Illegal as refusal:
            self.table.tell(str(refusal) if typed or self._name else _("Choose a letter first"))
            self.start_search()
            return
        self.console.close()
        self._then(name)
