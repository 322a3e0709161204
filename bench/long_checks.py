"""Runs in their thousands the seeded trials of which the tests run a few, and exits 1 if any fails. Linux only."""

import argparse
import logging
import math
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.timing import print_heading, print_row
from device.gallery.player import Player
from device.screen.displays import Display
from tests.support import corruptions, power_cuts, wide_view
from tests.support.families import Family
from tests.support.random_presses import press_at_random
from tests.support.showers import play_shower

KILLS_A_FOLDER = 20  # so that the device also resumes from what earlier kills left
PRESSES_A_TRIAL = 5000
FAILED = "FAILED"


@dataclass(frozen=True)
class Check:
    name: str
    trials: int
    trial: Callable[[int], str | Counter[str]]
    """Takes a seed, and returns the outcome or a count of several. It raises if Umpire fails it."""


def _player(scratch: Path, seed: int, camera: bool = False) -> closing[Player]:
    return closing(Player(Path(tempfile.mkdtemp(dir=scratch)), camera, seed, Display((320, 240))))


def _power_cut(scratch: Path, seed: int) -> str:
    data = scratch / f"killed-{seed // KILLS_A_FOLDER}"
    shown = power_cuts.kill_in_play(data, seed)
    was_in_a_snapshot = any(data.rglob(".*.part"))
    assert power_cuts.resumes_with(data, shown), "a finished turn was lost"
    return "resumed after a kill in a snapshot" if was_in_a_snapshot else "resumed"


def _random_presses(scratch: Path, seed: int) -> Counter[str]:
    with _player(scratch, seed) as player:
        press_at_random(player, 100 + seed, PRESSES_A_TRIAL)
    return Counter({"presses with no fault": PRESSES_A_TRIAL})


def _shower(scratch: Path, seed: int) -> str:
    with _player(scratch, seed, camera=True) as player:
        device, simulator = play_shower(player)
    assert device == simulator, (device, simulator)
    return "the simulator's own score"


def _family(scratch: Path, seed: int) -> Counter[str]:
    with _player(scratch, seed=1) as player:
        rounds = Family(player, seed).play()
    assert not rounds["wrong"], "a round was wrong with no question"
    return Counter({f"rounds {outcome}": count for outcome, count in rounds.items()})


def _wide_view(seed: int) -> str:
    assert wide_view.is_read_right(seed)
    return "every marble, colour and group right"


def _checks(scratch: Path) -> Iterator[Check]:
    yield Check("power_cuts", 2000, partial(_power_cut, scratch))
    for file, trial in corruptions.Trials(scratch).all().items():
        yield Check(f"damage to {file}", 1000, trial)
    yield Check("random_presses", 20, partial(_random_presses, scratch))
    yield Check("showers", 10, partial(_shower, scratch))
    yield Check("families", 200, partial(_family, scratch))
    yield Check("wide_view", 20, _wide_view)


def _outcomes(check: Check, trials: int) -> Counter[str]:
    outcomes = Counter[str]()
    for seed in range(trials):
        try:
            outcome = check.trial(seed)
        except Exception:
            print(f"{check.name}, seed {seed}: {traceback.format_exc(-4)}", file=sys.stderr)
            outcome = FAILED
        outcomes.update([outcome] if isinstance(outcome, str) else outcome)
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.long_checks", description=__doc__)
    parser.add_argument("--only", default="", metavar="NAME", help="run the checks whose names begin so")
    parser.add_argument("--share", type=float, default=1, help="run this share of each check's trials")
    args = parser.parse_args()
    logging.getLogger().addHandler(logging.NullHandler())  # or every damaged file would be logged to the terminal
    with tempfile.TemporaryDirectory() as scratch:
        checks = [check for check in _checks(Path(scratch)) if check.name.startswith(args.only)]
        if not checks:
            parser.error(f"no check's name begins with {args.only}")
        print_heading("Check", "Trials", "Outcomes")
        failures = 0
        for check in checks:
            trials = max(math.ceil(check.trials * args.share), 1)
            outcomes = _outcomes(check, trials)
            failures += outcomes[FAILED]
            print_row(check.name, str(trials), "; ".join(f"{what}: {n}" for what, n in outcomes.most_common()))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
