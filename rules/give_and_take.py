"""Give and Take: throw a die, turn a card, and pay or be paid by the player on your right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules import values
from rules.events import DIE_FACES, Event, Heap, Throw
from rules.game import Chance, Game, Moved, Step
from rules.values import Illegal, Json

CARDS = ("give", "take", "nothing")
HALF_PACKS = (
    ("give",) * 12 + ("take",) * 11 + ("nothing",) * 3,
    ("give",) * 11 + ("take",) * 12 + ("nothing",) * 3,
)
USUAL_COUNTERS = 7
MOST_COUNTERS = 50


def shuffled(pack: Sequence[str], chance: Chance) -> list[str]:
    cards = list(pack)
    for place in reversed(range(1, len(cards))):
        other = chance(place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return cards


@dataclass(frozen=True)
class Card(Event):
    TYPE = "card"
    card: str

    @classmethod
    def from_json(cls, line: Json) -> Self:
        return cls(values.one_of(line.get("card"), "the card", CARDS))


@dataclass(frozen=True, kw_only=True)
class GiveAndTake(Game):
    NAME = "give-and-take"
    EVENTS = (Throw, Card)

    dealt: int
    first: int
    counters: tuple[int, ...]
    thrown: int | None = None
    cards_turned: int = 0

    @classmethod
    def _start(cls, players: tuple[str, ...], options: Json) -> Self:
        dealt = values.whole(options.get("counters", USUAL_COUNTERS), "counters", 1, MOST_COUNTERS)
        first = values.whole(options.get("first", 0), "first", 0, len(players) - 1)
        return cls(players=players, turn=first, dealt=dealt, first=first, counters=(dealt,) * len(players))

    @property
    def options(self) -> Json:
        return {"counters": self.dealt, "first": self.first}

    @property
    def heaps(self) -> tuple[Heap, ...]:
        return tuple(Heap(seat, None, count) for seat, count in enumerate(self.counters))

    def top_card(self, table: int, chance_for: Callable[[int], Chance]) -> str:
        """Return the next card of a table's half of the pack. `chance_for(n)` gives its shuffle number n."""
        pack = HALF_PACKS[(table - 1) % len(HALF_PACKS)]
        shuffles, place = divmod(self.cards_turned, len(pack))
        return shuffled(pack, chance_for(shuffles))[place]

    def random_event(self, chance: Chance) -> Event:
        if self.thrown is None:
            return Throw(1 + chance(DIE_FACES))
        return Card(HALF_PACKS[0][chance(len(HALF_PACKS[0]))])

    def _play(self, event: Event) -> Step[Self]:
        if isinstance(event, Throw) and self.thrown is None:
            return Step(replace(self, thrown=event.number))
        if isinstance(event, Card) and self.thrown is not None:
            return self._turn_card(values.one_of(event.card, "the card", CARDS), self.thrown)
        raise Illegal(f"a {'throw' if self.thrown is None else 'card'} is due, not a {event.TYPE}")

    def _turn_card(self, card: str, number: int) -> Step[Self]:
        assert self.turn is not None
        counters, moves = list(self.counters), []
        if card != "nothing":
            right = self.neighbour(self.turn, -1)
            payer, payee = (self.turn, right) if card == "give" else (right, self.turn)
            paid = min(number, counters[payer])
            counters[payer] -= paid
            counters[payee] += paid
            moves.append(Moved(payer, payee, paid))
        after = self._with_counts(counters)
        after = replace(after, turn=after.neighbour(self.turn), thrown=None, cards_turned=self.cards_turned + 1)
        return Step(after._put_right(), tuple(moves))

    def _with_counts(self, counts: Sequence[int]) -> Self:
        return replace(self, counters=tuple(counts), out=frozenset(seat for seat in self.seats if not counts[seat]))

    def _settled(self) -> Self:
        assert self.turn is not None
        return self if self.turn in self.playing else replace(self, turn=self.neighbour(self.turn), thrown=None)

    def _holdings(self) -> Json:
        return {"holdings": list(self.counters)}
