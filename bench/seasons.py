"""How long the organiser's results take to open after ten years of weekly afternoons, beside one year."""

import itertools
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
WEEKS = 52
GAMES_A_WEEK = 8
AT_A_TABLE = 5
OPENINGS = 41  # that are timed


def _play_an_afternoon(room: Room, day: date) -> None:
    chance, table = random.Random(day.toordinal()), room.tables[1]
    room.today = partial(str, day)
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
            for year, week in itertools.product(range(2030, 2030 + years), range(WEEKS)):
                served.call(partial(_play_an_afternoon, served.app.room, date(year, 1, 1) + timedelta(weeks=week)))
        times = [(_opening(ten), _opening(one)) for _ in range(OPENINGS)]
        after_ten, after_one = map(statistics.median, zip(*times, strict=True))
        report("The results after ten years", after_ten, after_one, "after one")


if __name__ == "__main__":
    main()
