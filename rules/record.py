"""The game record: a header, then the events that stand, one JSON object a line."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rules import values
from rules.events import Event, Finish, Recount, Rejoin, Rename, Rest
from rules.game import Game
from rules.games import GAMES
from rules.values import Illegal, Json

FORMAT = 1
LONGEST_LINE = 20_000
EVERY_GAME: tuple[type[Event], ...] = (Finish, Rest, Rejoin, Rename, Recount)


class BadRecord(ValueError):
    """A record that cannot be replayed, and the line, counted from 1, where that shows."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line


def header_line(start: Game) -> str:
    header = {"format": FORMAT, "game": start.NAME, "players": start.players, "options": start.options}
    return json.dumps(header, ensure_ascii=False)


def event_line(event: Event) -> str:
    return json.dumps(event.to_json(), ensure_ascii=False)


def _slip(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if not found or error.msg.startswith("Unterminated"):
        return "it is cut short, or runs on to the next line"
    if found in "'“”„":
        return f'column {error.colno} has {found} where a straight " belongs'
    what = f"'{found}'" if found.isprintable() else f"a {unicodedata.name(found, 'hidden character').lower()}"
    return f"{what} is out of place in column {error.colno}"


def _parsed(line: str) -> Json:
    if len(line) > LONGEST_LINE:
        raise Illegal(f"it is longer than {LONGEST_LINE} characters")
    try:
        value = json.loads(line)
    except json.JSONDecodeError as error:
        raise Illegal(f"it is not one whole JSON object: {_slip(error)}") from None
    except RecursionError:
        raise Illegal("it is nested too deep") from None
    except ValueError:
        raise Illegal("a number in it is too long") from None
    return values.fields(value, "each line")


def start_from(line: str) -> Game:
    header = _parsed(line)
    version = header.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Illegal(f"format {version} is from a later Umpire; this one reads format {FORMAT}, so update it")
    if version != FORMAT or isinstance(version, bool):
        raise Illegal(f'the first line must be a header with "format": {FORMAT}')
    game = GAMES[values.one_of(header.get("game"), "the game", GAMES)]
    players = values.listed(header.get("players"), "players")
    return game.start(players, values.fields(header.get("options", {}), "options"))


def event_from(line: str, game: Game) -> Event:
    fields, kinds = _parsed(line), {kind.TYPE: kind for kind in (*game.EVENTS, *EVERY_GAME)}
    return kinds[values.one_of(fields.get("type"), "the event's type", kinds)].from_json(fields)


@dataclass(frozen=True)
class Record:
    start: Game
    events: tuple[Event, ...] = ()

    @classmethod
    def parse(cls, lines: Iterable[str]) -> Self:
        """Return the record that the lines hold, or raise BadRecord. Every event is checked against the rules."""
        start, state, events = None, None, []
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                if state is None:
                    start = state = start_from(line.strip())
                else:
                    events.append(event_from(line.strip(), state))
                    state = state.play(events[-1]).state
            except Illegal as error:
                raise BadRecord(str(error), number) from None
        if start is None:
            raise BadRecord("the record is empty; it must start with a header", 1)
        return cls(start, tuple(events))

    def replay(self) -> Game:
        state = self.start
        for event in self.events:
            state = state.play(event).state
        return state

    def text(self) -> str:
        return "".join(f"{line}\n" for line in (header_line(self.start), *map(event_line, self.events)))
