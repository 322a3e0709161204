"""Making the game match the real table: who holds what, and who is there."""

from functools import partial

from device.flows.choices import Choice, Option, ask, confirm, pick
from device.flows.console import Console
from device.flows.game_page import counts_read_out
from device.flows.menus.names import ask_name
from device.storage.saved_game import SavedGame
from device.wording import _, colour_word
from rules import Heap, Recount, Rejoin, Rename, Rest
from rules.events import Event


def correct(console: Console, saved: SavedGame, event: Event, news: str = "") -> None:
    saved.play(event)
    console.show_game(saved)
    console.tell(news)


class Recounting(Choice):
    """Nothing changes until Done, since the total is off while counters move from one heap to another."""

    def __init__(self, console: Console, saved: SavedGame) -> None:
        super().__init__(console, _("Counters"), _("Whose count is wrong?"), self._options)
        self._saved, self._heaps = saved, list(saved.state.heaps)
        self._total = sum(heap.count for heap in saved.start.heaps)

    def _name(self, seat: int | None) -> str:
        return _("The middle") if seat is None else self._saved.state.players[seat]

    def _options(self) -> list[Option]:
        counted = sum(heap.count for heap in self._heaps)
        note = (
            ""
            if counted == self._total
            else _("That makes {count}, but the game began with {total}", count=counted, total=self._total)
        )
        totals = {
            seat: sum(heap.count for heap in self._heaps if heap.seat == seat)
            for seat in dict.fromkeys(h.seat for h in self._heaps)
        }
        seats = [
            Option(f"{self._name(seat)}: {total}", partial(self._ask, seat), note=note)
            for seat, total in totals.items()
        ]
        finish = (
            partial(confirm, self.console, self.title, _("Keep these counts?"), self._finish, note)
            if note
            else self._finish
        )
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

        name = self._name(seat)
        question = (
            _("{name}: how many {colour}?", name=name, colour=colour_word(heap.colour))
            if heap.colour
            else _("{name}: how many?", name=name)
        )
        pick(self.console, self.title, question, range(max(self._total, heap.count) + 1), heap.count, counted)

    def _finish(self) -> None:
        if changed := tuple(new for new, old in zip(self._heaps, self._saved.state.heaps, strict=True) if new != old):
            correct(self.console, self._saved, Recount(changed))
            self.console.tell(counts_read_out(self._saved.state))
        else:
            self.console.close_all()


def open_players(console: Console, saved: SavedGame) -> None:
    game, home, title = saved.state, console.home, _("Players")
    waiting = home.next_seating(console.table) or list(game.players)

    def rename(seat: int, name: str) -> None:
        if home.next_seating(console.table) and name not in waiting:
            home.seat_next(console.table, [name if other == game.players[seat] else other for other in waiting])
        correct(console, saved, Rename(seat, name), _("Welcome, {name}", name=name))

    def seat_next(players: list[str], news: str) -> None:
        home.seat_next(console.table, players)
        console.close_all()
        console.tell(news)

    def about(seat: int) -> None:
        name, options = game.players[seat], []
        if not game.over and seat in game.resting:
            options.append(
                Option(
                    _("Is back"), partial(correct, console, saved, Rejoin(seat), _("Welcome back, {name}", name=name))
                )
            )
        elif not game.over:
            note = _("That ends this game") if game.play(Rest(seat)).state.over else _("Their counters are kept")
            options.append(
                Option(
                    _("Rests, or has left"),
                    partial(correct, console, saved, Rest(seat), _("{name} is resting", name=name)),
                    note=note,
                )
            )
        if not game.over:
            newcomer = partial(ask_name, console, _("Who takes this seat?"), None, game.players, partial(rename, seat))
            options.append(Option(_("Gives the seat to somebody"), newcomer))
        if name in waiting and len(waiting) > 2:
            news = _("{name} leaves after this game", name=name)
            options.append(
                Option(
                    _("Leaves after this game"), partial(seat_next, [other for other in waiting if other != name], news)
                )
            )
        ask(console, title, name, options or [Option(_("Back"), lambda: None)])

    def join(name: str) -> None:
        seat_next([*waiting, name], _("{name} joins the next game", name=name))

    options = [Option(name, partial(about, seat)) for seat, name in enumerate(game.players)]
    if len(waiting) < game.MOST_PLAYERS:
        options.append(
            Option(_("Somebody new"), partial(ask_name, console, _("Who joins the next game?"), None, waiting, join))
        )
    ask(console, title, _("Who is coming or going?"), options)
