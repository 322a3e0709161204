"""Results as the page shows them: a season's table, its afternoons, the games, and one person's history."""

from dataclasses import asdict

from device.club.afternoons import Afternoon, ranked
from device.club.people import Person
from device.club.saved_games import Result
from device.club.seasons import season_table
from device.club.stickers import Board
from device.flows.menus.sticker_board import champion_line
from device.flows.room import Room
from device.wording import _, joined, ngettext
from rules.game import leaders
from rules.values import Json

GAMES_AT_FIRST = 30


def names_of(people: tuple[Person, ...]) -> str:
    return joined([person.name for person in people])


def person_json(person: Person) -> Json:
    return {"person": person.number, "name": person.name}


def board_json(board: Board) -> list[Json]:
    best = leaders(board)
    return [{**person_json(person), "count": count, "leads": person in best} for person, count in ranked(board)]


def afternoon_json(afternoon: Afternoon) -> Json:
    return {
        "number": afternoon.number,
        "day": afternoon.day,
        "verdict": champion_line(afternoon) or _("Nobody won a sticker"),
        "has_champion": bool(afternoon.champions),
        "board": board_json(afternoon.board),
        "came": ngettext("{count} person came", "{count} people came", len(afternoon.present)),
    }


def _game_json(result: Result, room: Room) -> Json:
    won = ngettext("{names} won", "{names} won", len(result.winners), names=names_of(result.winners))
    return {
        "number": result.number,
        "day": result.day,
        "where": _("Table {number}: {game}", number=result.table, game=room.flows[result.game].title()),
        "verdict": won if result.winners else _("Nobody won"),
        "players": names_of(result.players),
    }


def _games(room: Room, most: int, of: Person | None = None) -> Json:
    games, count = room.games.results(most, of), room.games.count_results(of)
    shown = ngettext("Showing {shown} of {count} game", "Showing {shown} of {count} games", count, shown=len(games))
    return {"games": [_game_json(result, room) for result in games], "shown": shown, "has_more": count > most}


def overview(room: Room, season: str | None, most: int) -> Json:
    """Return one season and the latest so many games, so that the work does not grow with the years."""
    seasons = room.afternoons.seasons()
    season = season if season in seasons else next(iter(seasons), "")
    afternoons = room.afternoons.of_season(season)
    return {
        "seasons": seasons,
        "season": season,
        "table": [{**person_json(person), **asdict(tally)} for person, tally in season_table(afternoons).items()],
        "afternoons": [afternoon_json(afternoon) for afternoon in afternoons],
        **_games(room, most),
    }


def history(room: Room, number: int, most: int) -> Json:
    person = room.people[number]
    afternoons = room.afternoons.attended_by(person)
    lines = [
        {"number": each.number, "day": each.day, "stickers": each.board[person], "is_title": person in each.champions}
        for each in afternoons
    ]
    return {
        **person_json(person),
        "totals": {
            "afternoons": len(afternoons),
            "stickers": sum(afternoon.board[person] for afternoon in afternoons),
            "titles": sum(person in afternoon.champions for afternoon in afternoons),
        },
        "afternoons": lines,
        "title": _("Champion Taker"),
        **_games(room, most, person),
    }
