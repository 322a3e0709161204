"""Scoring a shower with no camera: the players enter each chain, colour by colour."""

from collections.abc import Callable, Sequence
from functools import partial

from device.flows.choices import Choice, Option, ask
from device.flows.console import Console
from device.flows.view import Paint
from device.wording import _, capital, colour_word, ngettext, sentences
from rules import MeteorShower, Shower
from rules.shower import Stays


def verdict(game: MeteorShower, chain: Sequence[str]) -> str:
    if (seat := game.taker(chain)) is not None:
        return _("{colour} takes these {count}", colour=capital(colour_word(game.colours[seat])), count=len(chain))
    reasons = {Stays.TOO_SHORT: _("Too short, leave it"), Stays.TIE: _("A tie, leave it")}
    return reasons.get(game.why_it_stays(chain) or Stays.NOBODYS, _("Nobody's, leave it"))


class ByHand(Choice):
    def __init__(self, console: Console, title: str, game: MeteorShower, then: Callable[[Shower], object]) -> None:
        super().__init__(console, title, _("Are there chains of three or more?"), self._options)
        self._game, self._then = game, then
        self._chains: list[tuple[str, ...]] = []

    def _options(self) -> list[Option]:
        note = verdict(self._game, self._chains[-1]) if self._chains else ""
        so_far = ngettext("{count} chain so far", "{count} chains so far", len(self._chains)) if self._chains else ""
        options = [
            Option(_("Add a chain"), partial(self._ask, self._game.colours, ()), note=sentences(note, so_far)),
            Option(_("No more chains"), lambda: self._then(Shower(tuple(self._chains))), note=so_far),
        ]
        return options + ([Option(_("Take back the last chain"), self._chains.pop)] if self._chains else [])

    def _ask(self, colours: Sequence[str], chain: tuple[str, ...]) -> None:
        free = self._game.after_rolling - Shower(tuple(self._chains)).marbles
        colours = [colour for colour in colours if free[colour]]
        if not colours:
            self._chains += [chain] if chain else []
            return
        colour = colours[0]
        options = (
            Option(str(n), partial(self._ask, colours[1:], chain + (colour,) * n), (Paint(colour),))
            for n in range(free[colour] + 1)
        )
        ask(self.console, self.title, _("How many {colour} in the chain?", colour=colour_word(colour)), options)
