"""The organiser's page: names, seating, settings and results. All of this runs on the app's own thread."""

import csv
import io

from device.flows.games.catalogue import FLOWS
from device.flows.household import MOST_TABLES, TABLES, Household
from device.flows.menus.preferences import Preference, preferences
from device.problem import Problem
from device.storage.library import Result
from device.web.art import words
from device.wording import joined
from rules import Game, Illegal, values
from rules.values import Json

RESULTS_SHOWN = 20
# Consent to keep pictures, and the page's own switch, are given at the device.
MAY_SET = ("volume", "speed", "repeat_delay", "count_first")


def _result_row(result: Result) -> list[str]:
    return [result.day, str(result.table), FLOWS[result.game].title(), joined(result.players), joined(result.winners)]


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


class Organiser:
    def __init__(self, home: Household) -> None:
        self._home = home

    def _setting(self, preference: Preference) -> Json:
        now = getattr(self._home.settings.now, preference.key)
        options = preference.labels | {now: preference.label(self._home)}
        return {"key": preference.key, "name": preference.name, "now": now, "options": list(options.items())}

    def feed(self) -> Json:
        return {
            "names": self._home.names,
            "seating": [self._home.usual_players(table) for table in TABLES],
            "settings": [self._setting(preference) for preference in preferences() if preference.key in MAY_SET],
            "results": [_result_row(result) for result in self._home.library.results(RESULTS_SHOWN)],
        }

    def change(self, request: Json) -> bool:
        action = values.one_of(request.get("action"), "action", ("names", "seating", "setting"))
        if action == "setting":
            self._set(values.one_of(request.get("key"), "key", MAY_SET), request.get("value"))
            return True
        names = [values.tidy(values.name(name)) for name in values.listed(request.get("names"), "names")]
        if action == "names":
            self._home.set_names(names)
        else:
            self._seat(names, values.whole(request.get("table"), "table", 1, MOST_TABLES))
        return True

    def _set(self, key: str, value: object) -> None:
        try:
            self._home.settings.change(key, value)
        except Problem as problem:
            raise Illegal(str(problem)) from problem

    def _seat(self, names: list[str], table: int) -> None:
        fewest, most = Game.FEWEST_PLAYERS, Game.MOST_PLAYERS
        if not fewest <= len(set(names)) == len(names) <= most:
            raise Illegal(f"a table seats {fewest} to {most} people, each with a different name")
        self._home.seat_next(table, names)
        self._home.learn_names(names)

    def results_csv(self) -> bytes:
        writer = csv.writer(text := io.StringIO())
        writer.writerow([words()[column] for column in ("day", "table", "game", "players", "winners")])
        writer.writerows(map(_as_text, _result_row(result)) for result in self._home.library.results())
        return text.getvalue().encode("utf-8-sig")
