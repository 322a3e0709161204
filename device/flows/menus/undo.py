"""Undo: it names what it takes back, crosses turns and wins, and says which pieces to return."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from device.club.people import Person
from device.club.saved_game import Played, SavedGame
from device.flows.choices import Option, confirm
from device.flows.console import Console
from device.flows.game_flow import GameFlow, counts_read_out, flow_at
from device.flows.menus.names import bring_all
from device.flows.seating import players_of, seats_in
from device.flows.table import Table
from device.flows.view import Emblem, Transfer
from device.wording import _, card_word, colour_counts, colour_word, joined, sentences
from rules import Card, Finish, MeteorShower, Recount, Rejoin, Rename, Rest, Shower, Throw


def in_brief(console: Console, saved: SavedGame) -> str:
    title = console.room.flows[saved.state.NAME].title()
    return _("{game}: {names}", game=title, names=joined(saved.state.players))


def _label(step: Played) -> str:
    players = step.before.players
    name = players[step.before.turn or 0]
    match step.events:
        case [Throw(number), Card(card), *_rest]:
            return _("Undo {name}'s {number} and {card}", name=name, number=number, card=card_word(card))
        case [Throw(number, str(colour)), *_rest]:
            return _("Undo {name}'s {number} and {colour}", name=name, number=number, colour=colour_word(colour))
        case [Throw(number), *_rest]:
            return _("Undo {name}'s {number}", name=name, number=number)
        case [Shower()] if isinstance(step.before, MeteorShower):
            return _("Undo round {number}", number=step.before.round)
        case [Finish()]:
            return _("Undo the finish")
        case [Recount()]:
            return _("Undo the recount")
        case [Rest(seat) | Rejoin(seat) | Rename(seat)]:
            return _("Undo the change to {name}'s seat", name=players[seat])
    return _("Undo the last turn")


def _giving_back(move: Transfer, players: Sequence[str]) -> str:
    if move.target is None:
        return ""
    words = {"name": players[move.target], "count": move.count}
    words |= {"other": players[move.source]} if move.source is not None else {}
    words |= {"colour": colour_word(move.target_card)} if move.target_card else {}
    if move.source is None:
        if move.target_card:
            return _("{name}, put {count} from your {colour} back in the middle", **words)
        return _("{name}, put {count} back in the middle", **words)
    if move.source_card:
        card = colour_word(move.source_card)
        return _("{name}, put {count} from your {colour} back on {other}'s {card}", card=card, **words)
    return _("{name}, give {count} back to {other}", **words)


def _as_it_was(step: Played) -> str:
    """Name by colour what lay in each place that has changed."""
    changed = {old.seat for old, new in zip(step.before.heaps, step.after.heaps, strict=True) if old != new}
    places: dict[int | None, dict[str, int]] = defaultdict(dict)
    for heap in step.before.heaps:
        if heap.seat in changed:
            places[heap.seat] |= {heap.colour or "": heap.count} if heap.count else {}

    def line(seat: int | None, held: dict[str, int]) -> str:
        pieces = colour_counts(held) if held and "" not in held else str(sum(held.values()))
        if seat is None:
            return _("The middle should have {pieces}", pieces=pieces)
        return _("{name} should have {pieces}", name=step.before.players[seat], pieces=pieces)

    return sentences(*(line(seat, held) for seat, held in places.items()))


def _returns(flow: GameFlow[Any], step: Played) -> str:
    moves, has_colours = flow.transfers(step), any(heap.colour for heap in step.before.heaps)
    if has_colours and not any(move.target_card for move in moves):
        return _as_it_was(step)
    if isinstance(step.events[0], Recount) or step.before.POINTS:
        return counts_read_out(step.before)
    cards = (card_word(event.card) for event in step.events if isinstance(event, Card))
    turned = (_("The card was {card}", card=card) for card in cards)
    return sentences(*turned, *(_giving_back(move, step.before.players) for move in moves))


def _last_played(table: Table) -> SavedGame | None:
    """Return this game, or the one that ended just before it began. An afternoon that has ended stands."""
    last = saved = table.saved
    if not (saved and saved.steps):
        before = table.room.games.latest(table.number, before=saved.number if saved else None)
        last = before if before and before.state.over else None
    return None if last and table.room.afternoons.has_ended(last.occasion.sitting) else last


def _brought_back(table: Table, saved: SavedGame) -> list[Person]:
    """Return those who are not playing this game now, and would be with its last step undone."""
    earlier = saved.steps[:-1]
    undone = replace(saved, steps=earlier, sitters=[sitter for sitter in saved.sitters if sitter.step < len(earlier)])
    playing = () if saved.state.over else seats_in(saved)
    return [person for person in players_of(undone, table.room.people) if person.number not in playing]


def undo_option(console: Console) -> list[Option]:
    table = console.table
    saved, last = table.saved, _last_played(table)
    if last is None:
        return []

    def take_back() -> None:
        if last is not _last_played(table):  # the afternoon was ended while the list was open
            return
        if saved and saved is not last:
            table.seat(table.next_players, last)
            table.room.games.discard(saved)
        step = last.undo()
        table.show_game(last)
        flow = flow_at(table)
        assert flow is not None
        table.tell(_("Undone"), flow.returns(step) or _returns(flow, step))

    def undo() -> None:
        if last is _last_played(table):
            bring_all(console, _brought_back(table, last), take_back)

    label = _label(last.steps[-1])
    flow = flow_at(table)
    ended_before_the_start = last.state.over and flow is not None and flow.is_as_loaded
    if last is saved and not ended_before_the_start:
        return [Option(label, undo, picture=Emblem("undo"))]
    sure = partial(confirm, console, _("Fix"), _("Reopen the last game?"), undo, in_brief(console, last))
    return [Option(label, sure, note=_("That is in the last game"), picture=Emblem("undo"))]
