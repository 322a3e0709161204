"""Results as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence

from device.club.people import Person
from device.club.seasons import season_table
from device.flows.room import Room
from device.web.results import names_of
from device.wording import _, pgettext

Rows = Iterator[Sequence[object]]


def _as_text(cell: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(rows: Rows) -> bytes:
    csv.writer(text := io.StringIO()).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def games(room: Room) -> Rows:
    yield _("Day"), _("Table"), _("Game"), _("Players"), _("Winners")
    for game in room.games.results():
        yield game.day, game.table, room.flows[game.game].title(), names_of(game.players), names_of(game.winners)


def afternoons(room: Room) -> Rows:
    yield _("Afternoon"), _("Day"), _("Name"), _("Stickers"), _("Champion Taker")
    for afternoon in room.afternoons.ended():
        for person, tally in season_table([afternoon]).items():
            yield afternoon.number, afternoon.day, person.name, tally.stickers, tally.titles


def season(room: Room, year: str) -> Rows:
    place, titles = pgettext("in a season's table", "Place"), pgettext("times as Champion Taker", "Titles")
    yield place, _("Name"), _("Stickers"), titles, _("Afternoons")
    for person, tally in season_table(room.afternoons.of_season(year)).items():
        yield tally.place, person.name, tally.stickers, tally.titles, tally.afternoons


def history(room: Room, person: Person) -> Rows:
    """Afternoons and games are in one list, by day. An afternoon is won by its Champion Taker."""
    yield _("Day"), _("Name"), _("Game"), _("Players"), _("Won"), _("Stickers")
    rows: list[tuple[str, str, str, str, int, object]] = [
        (each.day, person.name, _("Afternoon"), "", int(person in each.champions), each.board[person])
        for each in room.afternoons.attended_by(person)
    ]
    for game in room.games.results(of=person):
        title = room.flows[game.game].title()
        rows.append((game.day, person.name, title, names_of(game.players), int(person in game.winners), ""))
    yield from sorted(rows, key=lambda row: row[0], reverse=True)
