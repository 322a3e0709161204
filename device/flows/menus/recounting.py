"""Setting the counts to what lies on the real table."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, ask, confirm, notice, pick
from device.flows.console import Console
from device.flows.game_flow import GameFlow
from device.wording import _, colour_word
from rules import Game, Heap, Recount
from rules.events import MOST_PIECES


def recount_label(game: Game) -> str:
    return _("Points") if game.POINTS else _("Counters")


def _changes(game: Game, counts: Sequence[int]) -> Recount:
    heaps = zip(game.heaps, counts, strict=True)
    return Recount(tuple(replace(heap, count=count) for heap, count in heaps if count != heap.count))


def total_is_off(flow: GameFlow[Any], total: int) -> str:
    began_with = sum(heap.count for heap in flow.saved.start.heaps)
    if total == began_with or flow.game.POINTS:
        return ""
    return _("That makes {count}, but the game began with {total}", count=total, total=began_with)


def recount(flow: GameFlow[Any], was_shown: Sequence[Heap], counted: Sequence[int]) -> None:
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
    flow.table.tell(flow.counts_read_out(), total_is_off(flow, sum(counts)))


class Recounting(Choice):
    """Nothing changes until Done, since the total is off while counters move from one heap to another."""

    def __init__(self, console: Console, flow: GameFlow[Any]) -> None:
        saved = flow.saved
        super().__init__(console, recount_label(saved.state), _("Whose count is wrong?"), self._options)
        self._flow, self._saved = flow, saved
        self._shown = flow.game_on_show.heaps
        self._heaps = list(self._shown)
        if self._shown != flow.game.heaps:
            self.question = _("After this move, whose count is wrong?")
        self._total = sum(heap.count for heap in saved.start.heaps)

    def _name(self, seat: int | None) -> str:
        return _("The middle") if seat is None else self._saved.state.players[seat]

    def _options(self) -> list[Option]:
        totals = Counter[int | None]()
        for heap in self._heaps:
            totals[heap.seat] += heap.count
        finish: Callable[[], None] = self._finish
        if note := total_is_off(self._flow, totals.total()):
            finish = partial(confirm, self.console, self.title, _("Keep these counts?"), self._finish, note)
        seats = [
            Option(self._name(seat), partial(self.ask_about, seat), note=note, value=str(n))
            for seat, n in totals.items()
        ]
        return [*seats, Option(_("Done"), finish, note=note)]

    def ask_about(self, seat: int | None, after: int = -1) -> None:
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
        most = MOST_PIECES if self._saved.state.POINTS else max(self._total, heap.count)
        pick(self.console, self.title, question, range(most + 1), heap.count, counted)

    def on_fix(self) -> None:
        super().on_fix()
        if tuple(self._heaps) != self._shown:
            note = self._options()[-1].note
            answers = [notice(_("No"), note), Option(_("Yes"), self._finish, note=note)]
            ask(self.console, self.title, _("Keep these counts?"), answers, 0 if note else 1)

    def _finish(self) -> None:
        if tuple(self._heaps) != self._shown:
            recount(self._flow, self._shown, [heap.count for heap in self._heaps])
        else:
            self.console.close_all()
