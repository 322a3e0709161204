"""How long the organiser's results take to open after ten years of weekly afternoons, beside one year."""

import random
import statistics
import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from bench.timing import report
from device.flows.attendance import end_afternoon
from device.flows.room import Room
from rules import Card, Finish, Throw
from tests.support.served import Served

MEMBERS = [f"Member {number}" for number in range(30)]
WEEKS, GAMES_A_WEEK, AT_A_TABLE, OPENINGS = 52, 8, 5, 41


def _play_a_year(room: Room, year: int) -> None:
    chance, table = random.Random(year), room.tables[1]
    for week in range(WEEKS):
        room.today = partial(str, date(year, 1, 1) + timedelta(weeks=week))
        for _ in range(GAMES_A_WEEK):
            table.start("give-and-take", chance.sample(MEMBERS, AT_A_TABLE)).play(Throw(1), Card("take"), Finish())
        end_afternoon(room)


def _opening(served: Served) -> float:
    started = time.perf_counter()
    assert served.request("/results")[0] == 200
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as data, Served(Path(data, "1")) as one, Served(Path(data, "10")) as ten:
        for served, years in ((one, 1), (ten, 10)):
            for year in range(2030, 2030 + years):
                served.call(partial(_play_a_year, served.app.room, year))
        times = [(_opening(ten), _opening(one)) for _ in range(OPENINGS)]
        after_ten, after_one = map(statistics.median, zip(*times, strict=True))
        report("The results after ten years", after_ten, after_one, "after one")


if __name__ == "__main__":
    main()
