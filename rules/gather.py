"""Gather the Markers: throw a number and a colour, place markers from the pile, then take them from each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Self

from rules import values
from rules.events import DIE_FACES, Event, Heap, Throw
from rules.game import Chance, Game, Happening, Moved, Starts, Step, leaders
from rules.values import Illegal, Json

COLOURS = ("yellow", "blue", "red", "green")
FEWEST_MARKERS = 7
SHORT_GAME = 12  # markers
USUAL_MARKERS = 25
LONG_GAME = 40  # markers
MOST_MARKERS = 200


@dataclass(frozen=True)
class Take(Event):
    TYPE = "take"
    sources: tuple[Heap, ...]

    @classmethod
    def from_json(cls, line: Json) -> Self:
        return cls(tuple(map(Heap.from_json, values.listed(line.get("from"), '"from"'))))

    def to_json(self) -> Json:
        return {"type": self.TYPE, "from": [asdict(heap) for heap in self.sources]}


@dataclass(frozen=True)
class TakingBegins(Happening):
    pass


def _splits(cards: Sequence[Heap], due: int) -> Iterator[tuple[Heap, ...]]:
    if due == 0:
        yield ()
    elif sum(card.count for card in cards) >= due:
        for count in range(min(cards[0].count, due), -1, -1):
            share = (replace(cards[0], count=count),) if count else ()
            yield from (share + rest for rest in _splits(cards[1:], due - count))


@dataclass(frozen=True, kw_only=True)
class Gather(Game):
    NAME = "gather"
    EVENTS = (Throw, Take)

    markers: int
    pile: int
    cards: tuple[tuple[int, ...], ...]
    """Markers by seat, in the order of COLOURS."""
    contenders: tuple[tuple[int, int], ...]
    """Who may yet start, as (seat, number), with 0 for those still to throw. Empty once play begins."""
    thrown: Throw | None = None

    @classmethod
    def _start(cls, players: tuple[str, ...], options: Json) -> Self:
        markers = values.whole(options.get("markers", USUAL_MARKERS), "markers", FEWEST_MARKERS, MOST_MARKERS)
        cards, contenders = ((0,) * len(COLOURS),) * len(players), tuple((seat, 0) for seat in range(len(players)))
        return cls(players=players, turn=0, markers=markers, pile=markers, cards=cards, contenders=contenders)

    @property
    def options(self) -> Json:
        return {"markers": self.markers}

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, self.cards))

    @property
    def heaps(self) -> tuple[Heap, ...]:
        on_cards = (card for seat in self.seats for card in self._cards_of(seat))
        return (*on_cards, Heap(None, None, self.pile))

    @property
    def open_cards(self) -> tuple[Heap, ...]:
        """The cards that the throw may be taken from, fullest first."""
        if self.thrown is None:
            return ()
        opponents = (seat for seat in self.playing if seat != self.turn)
        held = [card for seat in opponents for card in self._cards_of(seat) if card.count]
        matching = [card for card in held if card.colour == self.thrown.colour]
        return tuple(sorted(matching or held, key=lambda card: -card.count))

    @property
    def due(self) -> int:
        """How many markers the throw takes."""
        return min(self.thrown.number, sum(card.count for card in self.open_cards)) if self.thrown else 0

    def _cards_of(self, seat: int) -> Iterator[Heap]:
        return (Heap(seat, colour, count) for colour, count in zip(COLOURS, self.cards[seat], strict=True))

    def legal_takes(self) -> Iterator[Take]:
        """Yield every legal way to take the throw. With many players there can be thousands."""
        if self.thrown is None:
            return
        cards, number = self.open_cards, self.thrown.number
        if cards[0].count >= number:
            yield from (Take((replace(card, count=number),)) for card in cards if card.count >= number)
        else:
            yield from map(Take, _splits(cards, self.due))

    def random_event(self, chance: Chance) -> Event:
        if self.thrown is None:
            return Throw(1 + chance(DIE_FACES), None if self.contenders else COLOURS[chance(len(COLOURS))])
        cards, number = self.open_cards, self.thrown.number
        if enough := [card for card in cards if card.count >= number]:
            return Take((replace(enough[chance(len(enough))], count=number),))
        markers = [Heap(card.seat, card.colour, 1) for card in cards for _ in range(card.count)]
        return Take(tuple(markers.pop(chance(len(markers))) for _ in range(min(number, len(markers)))))

    def _play(self, event: Event) -> Step[Self]:
        if isinstance(event, Take) and self.thrown is not None:
            return self._take(event, self.thrown)
        if not isinstance(event, Throw) or self.thrown is not None:
            raise Illegal(f"a {'throw' if self.thrown is None else 'take'} is due, not a {event.TYPE}")
        if self.contenders:
            thrown = tuple((seat, event.number if seat == self.turn else number) for seat, number in self.contenders)
            after = replace(self, contenders=thrown)._next_contender()
            return Step(after, () if after.contenders or after.turn is None else (Starts(after.turn),))
        throw = Throw(event.number, values.one_of(event.colour, "the colour", COLOURS))
        if not self.pile:
            return Step(replace(self, thrown=throw))
        placed = min(throw.number, self.pile)
        after = replace(self, pile=self.pile - placed)._end_turn(Counter({(self.turn, throw.colour): placed}))
        return Step(after, (Moved(None, self.turn, placed, throw.colour), *([] if after.pile else [TakingBegins()])))

    def _next_contender(self) -> Self:
        numbers = {seat: n for seat, n in self.contenders if seat in self.playing} or dict.fromkeys(self.playing, 0)
        if all(numbers.values()):
            numbers = dict.fromkeys(leaders(numbers), 0)
        turn = min(numbers, key=lambda seat: (numbers[seat] > 0, seat))
        return replace(self, turn=turn, contenders=tuple(numbers.items()) if len(numbers) > 1 else ())

    def _take(self, take: Take, throw: Throw) -> Step[Self]:
        taken: Counter[tuple[int | None, str | None]] = Counter()
        for source in take.sources:
            taken[source.seat, source.colour] += values.whole(source.count, "the count", 1, throw.number)
        held = {(card.seat, card.colour): card.count for card in self.open_cards}
        for (seat, colour), count in taken.items():
            if (seat, colour) not in held:
                raise Illegal(f"the {colour} card of seat {seat} is not open to this throw of {throw.colour}")
            if count > held[seat, colour]:
                raise Illegal(f"the {colour} card of seat {seat} holds {held[seat, colour]}, not {count}")
        if taken.total() != (due := min(throw.number, sum(held.values()))):
            raise Illegal(f"{due} must be taken, not {taken.total()}")
        if len(taken) > 1 and max(held.values()) >= throw.number:
            raise Illegal("one open card holds enough, so all the markers must come from one card")
        changes = Counter({(self.turn, throw.colour): due})
        changes.subtract(taken)
        moves = tuple(Moved(seat, self.turn, count, colour) for (seat, colour), count in taken.items())
        return Step(self._end_turn(changes), moves)

    def _end_turn(self, changes: Counter[tuple[int | None, str | None]]) -> Self:
        assert self.turn is not None
        counts = [
            self.cards[seat][i] + changes[seat, colour] for seat in self.seats for i, colour in enumerate(COLOURS)
        ]
        after = self._with_counts([*counts, self.pile])
        return replace(after, turn=after.neighbour(self.turn), thrown=None)._put_right()

    def _with_counts(self, counts: Sequence[int]) -> Self:
        cards = tuple(tuple(counts[seat * len(COLOURS) :][: len(COLOURS)]) for seat in self.seats)
        # Somebody who got nothing while placing is not out.
        emptied = (seat for seat in self.seats if not any(cards[seat]) and (seat in self.out or any(self.cards[seat])))
        return replace(self, cards=cards, pile=counts[-1], out=frozenset(() if counts[-1] else emptied))

    def _settled(self) -> Self:
        assert self.turn is not None
        holders = [seat for seat in self.playing if any(self.cards[seat])]
        if not self.pile and len(holders) <= 1:
            return self._won_by(holders or self.richest)
        if self.contenders:
            return self._next_contender()
        if self.turn not in self.playing:
            return replace(self, turn=self.neighbour(self.turn), thrown=None)
        return replace(self, thrown=None) if self.pile and self.thrown else self

    def _holdings(self) -> Json:
        return {"holdings": [dict(zip(COLOURS, cards, strict=True)) for cards in self.cards], "pile": self.pile}
