"""Quick ways to put the tally right: Count mine, Move a counter, and "I still have some"."""

import itertools
from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option
from device.flows.console import Console
from device.flows.game_flow import GameFlow
from device.flows.menus.recounting import Recounting, recount
from device.flows.screens import PhotoView
from device.flows.searching import Search
from device.flows.tray import Tray
from device.flows.view import Buttons, Choices, Emblem, View
from device.sight.messages import LookForThrow, Sighting
from device.wording import _, capital, colour_word, sentences
from rules import Game, Heap, Out
from vision.watching.counters import SeenCounters

EMPTY_SECONDS = 6.0  # with nothing counted, after which the counters may have been tipped in too early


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
            self.stepped = False
        else:
            self._flow.see(sighting)

    @property
    def _count(self) -> int:
        return self._tray.count if self._tray.is_settled else 0

    def _accept(self, counted: Heap) -> None:
        if not self._count:
            self.console.say_again()
        elif self._count == counted.count:
            self.console.close_all()
        else:
            recount(self._flow, self._shown, [self._count if heap == counted else heap.count for heap in self._shown])

    def view(self) -> View:
        heap, count = self._heaps[self.index], self._count
        words = {"name": self.options()[self.index].label, "count": count, "tally": heap.count}
        if not count:
            instruction, note = self._tray.trouble or self.question, _("I expect {tally} for {name}", **words)
            if not self._tray.count and self._tray.seconds_unchanged > EMPTY_SECONDS:
                note = sentences(_("If they are in already, spread them out"), note)
        elif count == heap.count:
            instruction, note = _("{name} has {count}", **words), _("That is what I thought")
        else:
            instruction, note = _("{name} has {count}", **words), _("I had {tally}. Shall I put it right?", **words)
        if 0 < count < heap.count and self._tray.has_a_resting_hand:
            note = sentences(_("If your hand hides any, move it away"), note)
        choices = Choices(self.choices().rows, self.index)
        buttons = Buttons(
            _("Yes") if count else _("Wait"), _("Back"), self.buttons(choices).arrows, wants_next=count > 0
        )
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
        return Option(label, partial(recount, flow, game.heaps, counts))

    options, advice = [option(*slip) for slip in _slips(flow)], _("Press the arrow towards the one that you want")
    console.open(Search(console, _("Counters"), _("Move one counter"), lambda: options, advice=advice))


def _has_counters(flow: GameFlow[Any]) -> bool:
    return isinstance(flow.look(), LookForThrow) and not flow.game.POINTS


def _can_count(console: Console, flow: GameFlow[Any]) -> bool:
    return console.table.camera.works and _has_counters(flow)


def quick_ways(console: Console, flow: GameFlow[Any]) -> list[Option]:
    """Return the ways that suit this game and this table, the best first."""
    game, ways = flow.game, []
    if _can_count(console, flow):
        count = Option(_("Count mine"), lambda: console.open(CountMine(console, flow, game.turn or 0)))
        ways.append(replace(count, picture=Emblem("eye")))
    if _has_counters(flow) and any(flow.game_on_show.totals):
        ways.append(Option(_("Move one counter"), partial(_ask_which_counter, console, flow), picture=Emblem("give")))
    return ways


def still_has_some(console: Console, flow: GameFlow[Any]) -> list[Option]:
    """Return an entry for each player whom the move on show would put out."""

    def count(seat: int) -> None:
        if _can_count(console, flow):
            console.open(CountMine(console, flow, seat))
        else:
            console.open(page := Recounting(console, flow))
            page.ask_about(seat)

    played = flow.proposed
    going_out = [each.seat for each in played.happenings if isinstance(each, Out)] if played else []
    return [
        Option(_("{name} still has some", name=flow.game.players[seat]), partial(count, seat), picture=Emblem("plus"))
        for seat in going_out
    ]
