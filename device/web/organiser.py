"""The organiser's page: names, seating, settings and results. All of this runs on the app's own thread."""

import csv
import io
from collections.abc import Iterable
from dataclasses import replace

from device.flows.games.catalogue import FLOWS
from device.flows.menus.preferences import Preference, preferences
from device.flows.room import MOST_TABLES, Room
from device.problem import Problem
from device.storage.people import MOST_MEMBERS, Person
from device.storage.saved_games import Result
from device.storage.spelling import typed_name
from device.web.art import words
from device.wording import joined
from rules import Game, Illegal, values
from rules.values import Json

RESULTS_SHOWN = 20
# Consent to keep pictures, and the page's own switch, are given at the device.
MAY_SET = ("volume", "speed", "repeat_delay", "count_first")


def _names(people: Iterable[Person]) -> list[str]:
    return [person.name for person in people]


def _result_row(result: Result) -> list[str]:
    players, winners = joined(_names(result.players)), joined(_names(result.winners))
    return [result.day, str(result.table), FLOWS[result.game].title(), players, winners]


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


class Organiser:
    def __init__(self, room: Room) -> None:
        self._room = room

    def _setting(self, preference: Preference) -> Json:
        now = getattr(self._room.settings.now, preference.key)
        options = preference.labels | {now: preference.label(self._room)}
        return {"key": preference.key, "name": preference.name, "now": now, "options": list(options.items())}

    def feed(self) -> Json:
        return {
            "names": _names(self._room.people.members),
            "seating": [_names(table.next_players) for table in self._room.tables.values()],
            "settings": [self._setting(preference) for preference in preferences() if preference.key in MAY_SET],
            "results": [_result_row(result) for result in self._room.games.results(RESULTS_SHOWN)],
        }

    def change(self, request: Json) -> bool:
        action = values.one_of(request.get("action"), "action", ("names", "seating", "setting"))
        if action == "setting":
            self._set(values.one_of(request.get("key"), "key", MAY_SET), request.get("value"))
            return True
        names = [typed_name(name) for name in values.listed(request.get("names"), "names")]
        if action == "names":
            self._keep_only(names)
        else:
            self._seat(names, values.whole(request.get("table"), "table", 1, MOST_TABLES))
        return True

    def _set(self, key: str, value: object) -> None:
        try:
            self._room.settings.change(key, value)
        except Problem as problem:
            raise Illegal(str(problem)) from problem

    def _keep_only(self, names: list[str]) -> None:
        """Those who are left out are no longer members or seated. Their results stand."""
        people = self._room.people
        if len(set(names)) > MOST_MEMBERS:
            raise Illegal(f"at most {MOST_MEMBERS} names can be kept")
        dropped = set(people.members) - {people.find(name) for name in names}
        for person in dropped:
            people.change(replace(person, is_member=False))
        for table in self._room.tables.values():
            table.seat([person for person in table.next_players if person not in dropped])
        for name in names:
            people.member_named(name)

    def _seat(self, names: list[str], table: int) -> None:
        fewest, most, people = Game.FEWEST_PLAYERS, Game.MOST_PLAYERS, self._room.people
        if not fewest <= len(set(names)) == len(names) <= most:
            raise Illegal(f"a table seats {fewest} to {most} people, each with a different name")
        self._room.tables[table].seat([people.enrol(person) for person in people.each_named(names)])

    def results_csv(self) -> bytes:
        writer = csv.writer(text := io.StringIO())
        writer.writerow([words()[column] for column in ("day", "table", "game", "players", "winners")])
        writer.writerows(map(_as_text, _result_row(result)) for result in self._room.games.results())
        return text.getvalue().encode("utf-8-sig")
