"""Setting the counts to what lies on the real table."""

from collections import Counter
from functools import partial

from device.club.saved_game import SavedGame
from device.flows.choices import Choice, Option, confirm, pick
from device.flows.console import Console
from device.flows.game_flow import counts_read_out
from device.wording import _, colour_word
from rules import Game, Heap, Recount
from rules.events import MOST_PIECES


def recount_label(game: Game) -> str:
    return _("Points") if game.POINTS else _("Counters")


class Recounting(Choice):
    """Nothing changes until Done, since the total is off while counters move from one heap to another."""

    def __init__(self, console: Console, saved: SavedGame) -> None:
        super().__init__(console, recount_label(saved.state), _("Whose count is wrong?"), self._options)
        self._saved, self._heaps = saved, list(saved.state.heaps)
        self._total = sum(heap.count for heap in saved.start.heaps)

    def _name(self, seat: int | None) -> str:
        return _("The middle") if seat is None else self._saved.state.players[seat]

    def _options(self) -> list[Option]:
        totals = Counter[int | None]()
        for heap in self._heaps:
            totals[heap.seat] += heap.count
        note, finish = "", partial(self._finish)
        if totals.total() != self._total and not self._saved.state.POINTS:
            note = _("That makes {count}, but the game began with {total}", count=totals.total(), total=self._total)
            finish = partial(confirm, self.console, self.title, _("Keep these counts?"), self._finish, note)
        seats = [
            Option(self._name(seat), partial(self._ask, seat), note=note, value=str(n)) for seat, n in totals.items()
        ]
        return [*seats, Option(_("Done"), finish, note=note)]

    def _ask(self, seat: int | None, after: int = -1) -> None:
        index = next((i for i, heap in enumerate(self._heaps) if heap.seat == seat and i > after), None)
        if index is None:
            self.index = len(self._options()) - 1
            return
        heap = self._heaps[index]

        def counted(count: int) -> None:
            self._heaps[index] = Heap(seat, heap.colour, count)
            self._ask(seat, index)

        if heap.colour:
            question = _("{name}: how many {colour}?", name=self._name(seat), colour=colour_word(heap.colour))
        else:
            question = _("{name}: how many?", name=self._name(seat))
        most = MOST_PIECES if self._saved.state.POINTS else max(self._total, heap.count)
        pick(self.console, self.title, question, range(most + 1), heap.count, counted)

    def _finish(self) -> None:
        if changed := tuple(new for new, old in zip(self._heaps, self._saved.state.heaps, strict=True) if new != old):
            self.table.correct(Recount(changed))
            self.table.tell(counts_read_out(self._saved.state))
        else:
            self.console.close_all()
