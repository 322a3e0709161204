"""Scoring a shower with no camera: the players say who takes each chain, and what is in it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations_with_replacement

from device.flows.choices import Choice, Option, ask
from device.flows.console import Console
from device.flows.games.shower.verdict import reason, who_takes_what
from device.flows.view import Choices, Emblem, Marbles, Paint
from device.wording import _, capital, colour_counts, colour_word, sentences
from rules import MeteorShower, Shower
from rules.shower import SHORTEST_CHAIN

Chain = tuple[str, ...]


class ByHand(Choice):
    def __init__(
        self, console: Console, title: str, game: MeteorShower, chains: list[Chain], then: Callable[[Shower], object]
    ) -> None:
        """`chains` is added to in place, so that what has been entered outlives this page."""
        super().__init__(console, title, _("Who takes a chain?"), self._options)
        self._game, self._chains, self._then = game, chains, then

    @property
    def _shower(self) -> Shower:
        return Shower(tuple(self._chains))

    @property
    def _free(self) -> Counter[str]:
        return self._game.after_rolling - self._shower.marbles

    def _options(self) -> list[Option]:
        game = self._game
        options = [
            Option(game.players[seat], partial(self._what_is_in_it, seat), picture=Paint(game.colours[seat]))
            for seat in game.playing
            if self._threes(seat)
        ]
        if self._chains:
            options.append(Option(_("Take back the last chain"), self._chains.pop, picture=Emblem("undo")))
        summary = who_takes_what(game, self._shower)
        done = Option(_("No more chains"), lambda: self._then(self._shower), note=summary, picture=Emblem("tick"))
        return [*options, done]

    def note(self, choices: Choices) -> str:
        if of_the_option := super().note(choices):
            return of_the_option
        if not self._chains:
            return _("Ties stay, so leave them out")
        so_far = _("So far: {score}", score=who_takes_what(self._game, self._shower))
        return sentences(reason(self._game, self._chains[-1]), so_far)

    def _others(self, seat: int) -> list[str]:
        return [colour for colour in self._game.colours if colour != self._game.colours[seat] and self._free[colour]]

    def _threes(self, seat: int) -> list[Chain]:
        """Return the chains of three that a player could still win. Two of their own is the commonest."""
        own = self._game.colours[seat]
        others = combinations_with_replacement([own, *self._others(seat)], SHORTEST_CHAIN - 1)
        chains = [(own, *rest) for rest in others]
        possible = [chain for chain in chains if self._game.taker(chain) == seat and Counter(chain) <= self._free]
        return sorted(possible, key=lambda chain: chain.count(own) != SHORTEST_CHAIN - 1)

    def _add(self, chain: Chain) -> None:
        if Counter(chain) <= self._free:  # another screen may have entered them meanwhile
            self._chains.append(chain)

    def _what_is_in_it(self, seat: int) -> None:
        options = [
            Option(colour_counts(Counter(chain)), partial(self._add, chain), picture=Marbles(chain))
            for chain in self._threes(seat)
        ]
        longer = partial(self._count, seat, [self._game.colours[seat], *self._others(seat)], ())
        options.append(Option(_("More than three"), longer, picture=Emblem("plus")))
        ask(self.console, self.title, _("What is in the chain?"), options)

    def _count(self, seat: int, colours: Sequence[str], chain: Chain) -> None:
        """Ask how many of each colour are in a longer chain, the winner's first."""
        if not colours:
            if len(chain) >= SHORTEST_CHAIN:
                self._add(chain)
            else:
                self.table.tell(_("That is too short for a chain"))
            return
        colour, game = colours[0], self._game
        is_rival = bool(chain) and game.colours.index(colour) in game.playing
        most = min(self._free[colour], chain.count(chain[0]) - 1) if is_rival else self._free[colour]
        counts = range(0 if chain else 1, most + 1)
        options = [
            Option(str(n), partial(self._count, seat, colours[1:], chain + (colour,) * n), (Paint(colour),))
            for n in counts
        ]
        if len(options) == 1:
            options[0].action()
        else:
            question = _("{colour}: how many are in it?", colour=capital(colour_word(colour)))
            ask(self.console, self.title, question, options, 1)
