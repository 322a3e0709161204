"""Putting the tally right: Counters, Count mine, Move one counter, and "Ben still has some"."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, Search, ask, confirm, notice, numerals, pick
from device.flows.console import Console
from device.flows.game_flow import GameFlow
from device.flows.screens import PhotoView
from device.flows.tray import Tray
from device.flows.view import Buttons, Choices, Emblem, View
from device.sight.messages import LookForThrow, Sighting
from device.wording import _, capital, colour_word, sentences
from rules import Game, Heap, Out, Recount
from rules.events import MOST_PIECES
from vision.sightings import SeenCounters

EMPTY_SECONDS = 6.0  # if nothing is counted for so long, the counters may have been tipped in too early


def _label(game: Game) -> str:
    return _("Points") if game.POINTS else _("Counters")


def _changes(game: Game, counts: Sequence[int]) -> Recount:
    heaps = zip(game.heaps, counts, strict=True)
    return Recount(tuple(replace(heap, count=count) for heap, count in heaps if count != heap.count))


def _began_with(flow: GameFlow[Any]) -> int:
    return sum(heap.count for heap in flow.saved.start.heaps)


def _total_is_off(flow: GameFlow[Any], total: int) -> str:
    began_with = _began_with(flow)
    if total == began_with or flow.game.POINTS:
        return ""
    return _("That makes {count}, but the game began with {total}", count=total, total=began_with)


def _recount(flow: GameFlow[Any], was_shown: Sequence[Heap], counted: Sequence[int]) -> None:
    """Make the tiles show what was counted in place of some heaps that they showed.

    The tiles show the table as it is after the move that is proposed, so that move is taken out of the counts. Where
    it cannot be, the move has been made, and is committed first."""
    game, shown = flow.game, flow.game_on_show
    # A throw may have come meanwhile, whose move nobody has yet made.
    counts = [max(n + now.count - then.count, 0) for n, then, now in zip(counted, was_shown, shown.heaps, strict=True)]
    moved = [after.count - before.count for before, after in zip(game.heaps, shown.heaps, strict=True)]
    before_the_move = [count - change for count, change in zip(counts, moved, strict=True)]
    is_possible = min(before_the_move) >= 0 and max(before_the_move) <= MOST_PIECES
    if is_possible and (not any(moved) or game.play(_changes(game, before_the_move)).state.playing == game.playing):
        counts = before_the_move
    elif not shown.over:
        flow.finish_turn()
    flow.table.correct(_changes(flow.game, counts))
    flow.table.tell(flow.counts_read_out(), _total_is_off(flow, sum(counts)))


class Recounting(Choice):
    """Sets each count by hand. Nothing changes until Done, since the total is off until all have been set."""

    def __init__(self, console: Console, flow: GameFlow[Any]) -> None:
        super().__init__(console, _label(flow.game), _("Whose count is wrong?"), self._options)
        self._flow = flow
        self._shown = flow.game_on_show.heaps
        self._heaps = list(self._shown)
        if self._shown != flow.game.heaps:
            self.question = _("After this move, whose count is wrong?")

    def _name(self, seat: int | None) -> str:
        return _("The middle") if seat is None else self._flow.game.players[seat]

    def _options(self) -> list[Option]:
        totals = Counter[int | None]()
        for heap in self._heaps:
            totals[heap.seat] += heap.count
        finish: Callable[[], None] = self._finish
        if note := _total_is_off(self._flow, totals.total()):
            finish = partial(confirm, self.console, self.title, _("Keep these counts?"), self._finish, note)
        seats = [
            Option(self._name(seat), partial(self.ask_about, seat), note=note, value=str(n))
            for seat, n in totals.items()
        ]
        return [*seats, Option(_("Done"), finish, note=note)]

    def ask_about(self, seat: int | None, after: int = -1) -> None:
        """Ask for each of a seat's heaps in turn, and then mark Done."""
        index = next((i for i, heap in enumerate(self._heaps) if heap.seat == seat and i > after), None)
        if index is None:
            self.index = len(self._options()) - 1
            return
        heap = self._heaps[index]

        def counted(count: int) -> None:
            self._heaps[index] = Heap(seat, heap.colour, count)
            self.ask_about(seat, index)

        if heap.colour:
            question = _("{name}: how many {colour}?", name=self._name(seat), colour=colour_word(heap.colour))
        else:
            question = _("{name}: how many?", name=self._name(seat))
        most = MOST_PIECES if self._flow.game.POINTS else max(_began_with(self._flow), heap.count)
        pick(self.console, self.title, question, numerals(range(most + 1)), heap.count, counted)

    def on_fix(self) -> None:
        super().on_fix()
        if tuple(self._heaps) != self._shown:
            note = self._options()[-1].note
            answers = [notice(_("No"), note), Option(_("Yes"), self._finish, note=note)]
            ask(self.console, self.title, _("Keep these counts?"), answers, 0 if note else 1)

    def _finish(self) -> None:
        if tuple(self._heaps) != self._shown:
            _recount(self._flow, self._shown, [heap.count for heap in self._heaps])
        else:
            self.console.close_all()


def _heap_name(game: Game, heap: Heap) -> str:
    name = game.players[heap.seat or 0]
    return capital(_("{other}'s {colour}", other=name, colour=colour_word(heap.colour))) if heap.colour else name


class CountMine(Choice):
    """A player tips their counters into the tray. The arrows say whose they are, and NEXT takes the count."""

    def __init__(self, console: Console, flow: GameFlow[Any], seat: int) -> None:
        game = flow.game_on_show
        self._flow, self._tray, self._shown = flow, Tray(console.room.clock), game.heaps
        self._heaps = [heap for heap in game.heaps if heap.seat is not None]
        options = [Option(_heap_name(game, heap), partial(self._accept, heap)) for heap in self._heaps]
        fullest = max((heap for heap in self._heaps if heap.seat == seat), key=lambda heap: heap.count)
        own = self._heaps.index(fullest)
        super().__init__(console, _("Count mine"), _("Tip them into the tray"), lambda: options, own)

    def look(self) -> LookForThrow | None:
        look = self._flow.look()
        return replace(look, counters=self._tray.attempt) if isinstance(look, LookForThrow) else None

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenCounters):
            self._tray.see(sighting)
            self.has_stepped = False
        else:
            self._flow.see(sighting)

    @property
    def _count(self) -> int:
        return self._tray.count if self._tray.is_settled or self._tray.stays_heaped else 0

    def _accept(self, counted: Heap) -> None:
        if not self._count:
            self.console.say_again()
        elif self._count == counted.count:
            self.console.close_all()
        else:
            _recount(self._flow, self._shown, [self._count if heap == counted else heap.count for heap in self._shown])

    def view(self) -> View:
        heap, count = self._heaps[self.index], self._count
        words = {"name": self.options()[self.index].label, "count": count, "tally": heap.count}
        if not count:
            instruction, note = self._tray.trouble or self.question, _("I expect {tally} for {name}", **words)
            if not self._tray.count and self._tray.seconds_unchanged > EMPTY_SECONDS:
                note = sentences(_("If they are in already, spread them out"), note)
        elif self._tray.stays_heaped:
            instruction, note = _("I think {name} has {count}", **words), _("Is that right?")
        elif count == heap.count:
            instruction, note = _("{name} has {count}", **words), _("That is what I thought")
        else:
            instruction, note = _("{name} has {count}", **words), _("I had {tally}. Shall I put it right?", **words)
        if 0 < count < heap.count and self._tray.has_a_resting_hand:
            note = sentences(_("If your hand hides any, move it away"), note)
        elif 0 < count < heap.count and self._tray.may_hold_more:
            note = sentences(_("If any are hiding, spread them out"), note)
        choices = Choices(self.choices().rows, self.index)
        arrows = self.buttons(choices).arrows
        buttons = Buttons(_("Yes") if count else _("Wait"), _("Back"), arrows, wants_next=count > 0)
        photo = self._tray.photo(self.console)
        return PhotoView(self.title, instruction, buttons, note, choices, sentences(instruction, note), feature=photo)


Slip = tuple[Heap, Heap]
"""The heap that should have one counter fewer, and the heap that should have it."""


def _likeliest_slips(flow: GameFlow[Any]) -> list[Slip]:
    """Return one counter more, and one fewer, in the last move between two players."""
    heaps = {(heap.seat, heap.colour): heap for heap in flow.game_on_show.heaps}
    steps = [*flow.saved.steps, *filter(None, [flow.proposed])]
    for step in reversed(steps):
        for move in flow.transfers(step):
            if move.source is not None and move.target is not None:
                giver, taker = heaps[move.source, move.source_card], heaps[move.target, move.target_card]
                return [slip for slip in ((giver, taker), (taker, giver)) if slip[0].count]
    return []


def _slips(flow: GameFlow[Any]) -> list[Slip]:
    """Return every slip between two players, in alphabetical order but for the likeliest."""
    game, likeliest = flow.game_on_show, _likeliest_slips(flow)
    heaps = sorted((heap for heap in game.heaps if heap.seat is not None), key=partial(_heap_name, game))
    slips = [
        (giver, taker)
        for giver, taker in itertools.permutations(heaps, 2)
        if giver.count and giver.colour == taker.colour and (giver, taker) not in likeliest
    ]
    # A search begins in the middle, and its first left arrow leads to the middle of the first half.
    middle = (len(slips) + len(likeliest)) // 2
    if len(likeliest) > 1:
        slips.insert(middle // 2, likeliest[1])
    if likeliest:
        slips.insert(middle, likeliest[0])
    return slips


def _ask_which_counter(console: Console, flow: GameFlow[Any]) -> None:
    game = flow.game_on_show

    def option(giver: Heap, taker: Heap) -> Option:
        counts = [heap.count - (heap == giver) + (heap == taker) for heap in game.heaps]
        label = _("{giver} to {taker}", giver=_heap_name(game, giver), taker=_heap_name(game, taker))
        return Option(label, partial(_recount, flow, game.heaps, counts))

    options, advice = [option(*slip) for slip in _slips(flow)], _("Press the arrow towards the one that you want")
    console.open(Search(console, _("Counters"), _("Move one counter"), lambda: options, advice=advice))


def _has_counters(flow: GameFlow[Any]) -> bool:
    return isinstance(flow.look(), LookForThrow) and not flow.game.POINTS


def _can_count(console: Console, flow: GameFlow[Any]) -> bool:
    return console.table.camera.works and _has_counters(flow)


def by_hand(console: Console, flow: GameFlow[Any]) -> Option:
    return Option(_label(flow.game), lambda: console.open(Recounting(console, flow)), picture=Emblem("pencil"))


def quick_ways(console: Console, flow: GameFlow[Any]) -> list[Option]:
    """Return the ways that suit this game and this table, the best first."""
    ways = _still_has_some(console, flow)
    if _can_count(console, flow):
        count = partial(_ask_for_a_count, console, flow, flow.game.turn or 0)
        ways.append(Option(_("Count mine"), count, picture=Emblem("eye")))
    if _has_counters(flow) and any(flow.game_on_show.totals):
        ways.append(Option(_("Move one counter"), partial(_ask_which_counter, console, flow), picture=Emblem("give")))
    return ways


def _ask_for_a_count(console: Console, flow: GameFlow[Any], seat: int) -> None:
    if _can_count(console, flow):
        console.open(CountMine(console, flow, seat))
    else:
        console.open(page := Recounting(console, flow))
        page.ask_about(seat)


def _still_has_some(console: Console, flow: GameFlow[Any]) -> list[Option]:
    """Return an entry for each player whom the move on show would put out."""

    def option(seat: int) -> Option:
        label = _("{name} still has some", name=flow.game.players[seat])
        return Option(label, partial(_ask_for_a_count, console, flow, seat), picture=Emblem("plus"))

    played = flow.proposed
    return [option(each.seat) for each in played.happenings if isinstance(each, Out)] if played else []
