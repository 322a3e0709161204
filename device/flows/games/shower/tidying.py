"""Checks the floor between rounds against the rules, and says what must be done to it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from device.flows.games.shower.memory import Aftermath, Group
from device.wording import _, colour_counts, joined, ngettext
from rules import MeteorShower, Shower
from rules.shower import SHORTEST_CHAIN, Stays
from vision.marbles.reading import Marble, MarbleReading


class Chore(NamedTuple):
    words: str
    about: Group = ()  # the marbles to point at in the photo


class LastRound(NamedTuple):
    game: MeteorShower
    """As it was then. A player who has rested since still has their chains to pick up."""
    shower: Shower


def colours(marbles: Iterable[Marble]) -> list[str]:
    return sorted(marble.colour for marble in marbles)


def lies_in(chain: Group, marbles: Iterable[Marble]) -> bool:
    """Say whether most of a chain's marbles are among these, in the same places. They may be of another picture."""
    marbles = tuple(marbles)
    return 2 * sum(marble.is_among(marbles) for marble in chain) > len(chain)


class FloorCheck:
    """Judges one picture of the floor before a shower. `aftermath` is None unless the camera scored the last round."""

    def __init__(
        self, game: MeteorShower, reading: MarbleReading, aftermath: Aftermath | None, last: LastRound | None
    ) -> None:
        self._game, self._reading, self._aftermath = game, reading, aftermath
        self.won_in = last.game if last else game
        """The game as it was when the chains on the floor were won, which says whose they are."""
        self._groups = [tuple(reading.marbles_in(group)) for group in reading.groups]
        due = on_the_table(game)
        self.left_over = self._left_over(reading.counts - due)
        """Chains that have been won, and not picked up."""
        rest = reading.counts - Counter(marble.colour for chain in self.left_over for marble in chain)
        self.lacking = due - rest
        self._extra = rest - due

    def _left_over(self, surplus: Counter[str]) -> list[Group]:
        """Return the won chains that still lie there, known by their old places or by a surplus of their colours."""
        won = self._aftermath.won if self._aftermath else ()
        chains = [group for group in self._groups if self.won_in.taker(colours(group)) is not None]
        unmoved = [group for group in chains if any(lies_in(chain, group) for chain in won)]
        surplus = surplus - Counter(marble.colour for chain in unmoved for marble in chain)
        return [group for group in chains if group in unmoved or any(surplus[marble.colour] for marble in group)]

    def _picking_up(self) -> Iterator[Chore]:
        game = self._game
        takers = {self.won_in.taker(colours(chain)) for chain in self.left_over}
        if names := joined([game.players[seat] for seat in game.seats if seat in takers]):
            count = len(self.left_over)
            if len(takers) == 1:
                words = ngettext("{name}, pick up your chain", "{name}, pick up your chains", count, name=names)
            else:
                words = _("Pick up your chains, {names}", names=names)
            yield Chore(words)

    def _putting_back(self) -> Iterator[Chore]:
        lacking, lying = self.lacking.copy(), [colours(group) for group in self._groups]
        for group in self._aftermath.staying if self._aftermath else ():
            chain = colours(group)
            if len(chain) >= SHORTEST_CHAIN and chain not in lying and Counter(chain) <= lacking:
                lacking -= Counter(chain)
                is_tie = self.won_in.why_it_stays(chain) is Stays.TIE
                yield Chore(_("Put that one back, it was a tie") if is_tie else _("Put that one back, it stays"), group)
        if lacking:
            words = ngettext(
                "Scatter {marbles}, touching none",
                "Scatter {marbles}, none touching",
                lacking.total(),
                marbles=colour_counts(lacking),
            )
            yield Chore(words)

    def _moving_apart(self) -> Iterator[Chore]:
        """Ask for touching marbles to be moved apart, unless the last round left them so."""
        if self._aftermath is None and self._game.round > 1:
            return
        allowed = [colours(group) for group in self._aftermath.staying] if self._aftermath else []
        for group in self._groups:
            if colours(group) in allowed:
                allowed.remove(colours(group))
            elif len(group) > 1 and group not in self.left_over:
                yield Chore(_("Those are touching. Move them apart"), group)

    @cached_property
    def chore(self) -> Chore | None:
        """The first thing to do, or None if the floor is right."""
        chores = [*self._picking_up(), *self._putting_back()]
        if self._extra:
            about = tuple(marble for marble in self._reading.marbles if self._extra[marble.colour])
            chores.append(Chore(_("Take {marbles} off the floor", marbles=colour_counts(self._extra)), about))
        return next(iter([*chores, *self._moving_apart()]), None)


def on_the_table(game: MeteorShower) -> Counter[str]:
    """Return how many marbles of each colour the rules have lying on the floor."""
    return +Counter(dict(zip(game.colours, game.table, strict=True)))
