"""Meteor Shower: everyone rolls magnetic marbles, and each chain goes to whoever has most marbles in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from rules import values
from rules.events import Event, Heap
from rules.game import Chance, Game, Moved, Step, leaders
from rules.values import Illegal, Json

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "white")
USUAL_COLOURS = ("red", "blue", "yellow", "green")
USUAL_NEUTRAL = "purple"
MARBLES_EACH = 10
SHORTEST_CHAIN = 3
LONGEST_RANDOM_CHAIN = 6
HALF_ROUNDS = 2
"""In each of the first rounds a player rolls half their marbles."""


@dataclass(frozen=True)
class Shower(Event):
    TYPE = "shower"
    chains: tuple[tuple[str, ...], ...]

    @classmethod
    def from_json(cls, line: Json) -> Self:
        chains = (values.listed(chain, "each chain") for chain in values.listed(line.get("chains"), '"chains"'))
        return cls(tuple(tuple(values.one_of(colour, "a marble", COLOURS) for colour in chain) for chain in chains))

    @property
    def marbles(self) -> Counter[str]:
        return Counter(colour for chain in self.chains for colour in chain)


class Stays(Enum):
    """Why a chain stays on the table."""

    TOO_SHORT = auto()
    TIE = auto()
    NOBODYS = auto()


def chain_winner(chain: Sequence[str], players: Iterable[str]) -> str | None:
    """Return the player's colour that takes a chain, or None if the chain stays."""
    best = leaders({colour: chain.count(colour) for colour in players})
    return best[0] if len(best) == 1 and len(chain) >= SHORTEST_CHAIN else None


@dataclass(frozen=True, kw_only=True)
class MeteorShower(Game):
    NAME = "shower"
    MOST_PLAYERS = 4
    EVENTS = (Shower,)

    colours: tuple[str, ...]
    """The players' colours by seat, then the neutral one. Counts are kept in this order."""
    held: tuple[tuple[int, ...], ...]
    table: tuple[int, ...]
    round: int = 1

    @classmethod
    def _start(cls, players: tuple[str, ...], options: Json) -> Self:
        chosen = values.listed(options.get("colours", USUAL_COLOURS[: len(players)]), "colours")
        if len(chosen) != len(players):
            raise Illegal(f"{len(players)} players need {len(players)} colours and a neutral one, not {len(chosen)}")
        colours = tuple(values.one_of(c, "a colour", COLOURS) for c in (*chosen, options.get("neutral", USUAL_NEUTRAL)))
        if len(set(colours)) < len(colours):
            raise Illegal(f"the players' colours and the neutral one must all differ, but are {', '.join(colours)}")
        *held, table = (tuple(MARBLES_EACH * (colour == own) for colour in colours) for own in colours)
        return cls(players=players, colours=colours, held=tuple(held), table=table)

    @property
    def options(self) -> Json:
        return {"colours": list(self.colours[:-1]), "neutral": self.colours[-1]}

    @property
    def heaps(self) -> tuple[Heap, ...]:
        places = [*enumerate(self.held), (None, self.table)]
        return tuple(Heap(seat, colour, counts[i]) for seat, counts in places for i, colour in enumerate(self.colours))

    @property
    def richest(self) -> tuple[int, ...]:
        """A resting player never wins."""
        return leaders({seat: self.totals[seat] for seat in self.playing})

    @property
    def rolls(self) -> tuple[int, ...]:
        """How many marbles each seat rolls in this round."""
        own = (self.held[seat][seat] if seat in self.playing else 0 for seat in self.seats)
        return tuple(min(count, MARBLES_EACH // HALF_ROUNDS) if self.round <= HALF_ROUNDS else count for count in own)

    @property
    def after_rolling(self) -> Counter[str]:
        """What must be on the table once everyone has rolled, counting marbles that roll out."""
        counts = zip(self.colours, self.table, (*self.rolls, 0), strict=True)
        return Counter({colour: lying + rolled for colour, lying, rolled in counts})

    def taker(self, chain: Sequence[str]) -> int | None:
        """Return the seat that takes a chain, or None if it stays."""
        colour = chain_winner(chain, (self.colours[seat] for seat in self.playing))
        return None if colour is None else self.colours.index(colour)

    def why_it_stays(self, chain: Sequence[str]) -> Stays | None:
        if self.taker(chain) is not None:
            return None
        if len(chain) < SHORTEST_CHAIN:
            return Stays.TOO_SHORT
        return Stays.TIE if any(self.colours[seat] in chain for seat in self.playing) else Stays.NOBODYS

    def awards(self, shower: Shower) -> Counter[tuple[int, str]]:
        """Return how many marbles of each colour go to each seat."""
        taken = ((self.taker(chain), chain) for chain in shower.chains)
        return Counter((seat, colour) for seat, chain in taken if seat is not None for colour in chain)

    def allows(self, shower: Shower) -> bool:
        return shower.marbles <= self.after_rolling

    def random_event(self, chance: Chance) -> Event:
        loose, chains = list(self.after_rolling.elements()), []
        while loose:
            chains.append(
                tuple(loose.pop(chance(len(loose))) for _ in range(min(1 + chance(LONGEST_RANDOM_CHAIN), len(loose))))
            )
        return Shower(tuple(chains))

    def _play(self, event: Event) -> Step[Self]:
        if not isinstance(event, Shower):
            raise Illegal(f"a shower is due, not a {event.TYPE}")
        table = self.after_rolling
        for colour, count in event.marbles.items():
            if count > table[colour]:
                raise Illegal(f"the chains hold {count} {colour} marbles, but only {table[colour]} can be on the table")
        held, moves = [Counter(dict(zip(self.colours, counts, strict=True))) for counts in self.held], []
        for seat, rolled in enumerate(self.rolls):
            held[seat][self.colours[seat]] -= rolled
        for chain in event.chains:
            if (taker := self.taker(chain)) is not None:
                held[taker].update(chain)
                table.subtract(chain)
                moves.append(Moved(None, taker, len(chain)))
        after = self._with_counts([place[colour] for place in (*held, table) for colour in self.colours])
        return Step(replace(after, round=self.round + 1)._settled(), tuple(moves))

    def _with_counts(self, counts: Sequence[int]) -> Self:
        width = len(self.colours)
        *held, table = (tuple(counts[start : start + width]) for start in range(0, len(counts), width))
        return replace(self, held=tuple(held), table=table)

    def _settled(self) -> Self:
        spent = self.round > HALF_ROUNDS and sum(count > 0 for count in self.rolls) <= 1
        return self._won_by(self.richest) if spent else self

    def _holdings(self) -> Json:
        *held, table = (
            {c: n for c, n in zip(self.colours, counts, strict=True) if n} for counts in (*self.held, self.table)
        )
        return {"holdings": held, "table": table}
