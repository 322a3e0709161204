"""Scores Umpire on labelled folders, and exits 1 if one misses a limit. docs/measuring.md has the labels' format.

right: the whole answer for a picture, throw or record is correct.
asked: the answer was marked not sure, whether or not it was correct.
wrong: the answer was incorrect and marked sure. Missed and invented throws count here.
"""

import argparse
import io
import shlex
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np

from bench.labels import kind_of, labels_in
from bench.marking import MARKERS, Case, Trial
from device.cli.main import main as umpire
from device.problem import Problem

BASELINE = [sys.executable, "-m", "bench.baseline"]
TAIL = 0.025  # the most chance that is left out at each end of a 95% interval


class _TrialOfThisCheckout(Trial):
    """Calls the command in this process, since starting it takes longer than reading a picture."""

    def run(self, *words: object) -> str:
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
            try:
                status = umpire([str(word) for word in words])
            except SystemExit:  # argparse refused a value from a label
                status = 2
        if status not in (0, 1):
            raise Problem(f"'{words[0]} {words[1]}' failed: {errors.getvalue().strip()[-300:]}")
        return output.getvalue()


def likely_errors(confidences: Sequence[float]) -> range:
    """Return the central 95% interval for the number of errors, if each answer is right as often as it says."""
    chances = np.ones(1)  # of no error, of one, and so on: the Poisson binomial distribution
    for confidence in confidences:
        chances = np.convolve(chances, (confidence, 1 - confidence))
    fewest, most = np.searchsorted(np.cumsum(chances), (TAIL, 1 - TAIL))
    return range(fewest, most + 1)


def _arguments(words: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m bench.score", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("folders", type=Path, nargs="+")
    add("--umpire", dest="command", type=shlex.split, default=[], help="the command to score, if not this checkout")
    add("--baseline", dest="command", action="store_const", const=BASELINE, help="score the baseline instead")
    add("--play", action="store_true", help="play videos as whole games")
    add("--no-empty", action="store_true", help="withhold the picture of the empty table")
    add("--view", choices=("top", "tilted"), help="only the photographs taken this way")
    add("--right", type=float, default=0, help="the least share right, in percent")
    add("--asked", type=float, default=100, help="the greatest share asked, in percent")
    add("--wrong", type=float, default=100, help="the greatest share wrong, in percent")
    add("--calibrated", action="store_true", help="require a number of errors that `confidence` makes likely")
    add("-v", "--verbose", action="store_true", help="list the misses")
    return parser.parse_args(words)


def _cases(trial: Trial, play: bool) -> list[Case]:
    kind = kind_of(trial.labels) if trial.labels else "records"
    try:
        cases = list(MARKERS["games" if play and kind == "throws" else kind](trial))
    except KeyError as key:
        raise Problem(f"{trial.folder}: a label of {kind} has no {key}") from None
    if not cases:
        raise Problem(f"{trial.folder}: there is nothing to score with these flags")
    return cases


def _meets_limits(folder: Path, args: argparse.Namespace) -> bool:
    labels = [label for label in labels_in(folder) if args.view in (None, label.get("view", args.view))]
    kind_of_trial = Trial if args.command else _TrialOfThisCheckout
    trial = kind_of_trial(args.command, folder, labels, with_empty=not args.no_empty)
    cases = _cases(trial, args.play)
    misses = [case for case in cases if not case.is_right]
    for case in misses if args.verbose else []:
        print(f"  {case.name}{'' if case.sure else ' (asked)'}: got {case.got}, want {case.want}")
    counts = len(cases) - len(misses), sum(not case.sure for case in cases), sum(case.sure for case in misses)
    right, asked, wrong = (100 * count / len(cases) for count in counts)
    predicted = sum(1 - confidence for confidence in trial.confidences)
    likely = likely_errors(trial.confidences)
    if trial.confidences:
        trial.notes.append(f"{len(misses)} errors, {predicted:.1f} predicted ({likely[0]} to {likely[-1]})")
    elif args.calibrated:
        trial.notes.append("no confidence given")
    shares = f"{folder.name}: {len(cases)} cases, right {right:.1f}%, asked {asked:.1f}%, wrong {wrong:.1f}%"
    print("; ".join([shares, *trial.notes]), flush=True)
    is_calibrated = bool(trial.confidences) and len(misses) in likely
    is_within_limits = right >= args.right and asked <= args.asked and wrong <= args.wrong
    return is_within_limits and (is_calibrated or not args.calibrated)


def main(words: Sequence[str] | None = None) -> int:
    args = _arguments(words)
    try:
        met = [_meets_limits(folder, args) for folder in args.folders]
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 2
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
