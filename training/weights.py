"""Fit the clues' weights to labelled pictures, and score each source with weights fitted without it."""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from training.cases import Case, Lesson, Result, cases_in
from vision.evidence import Weights, fitted_weights
from vision.pictures import Floats

START = {
    "close look": 1.0,
    "close look's value": 1.0,
    "finder": 0.5,
    **dict.fromkeys(("surroundings", "pips", "numeral", "colour die", "no count"), 0.0),
    **dict.fromkeys(("odd size", "same make"), 0.0),
    "count": 1.0,
    "hue": 1.0,
    "spinner": 10.0,
    "arrow": 25.0,
    "miss": -4.0,
    "miss with no dice": 0.0,
    "miss among many": 0.0,
    "marble": 0.0,
    "marble's close look": 1.0,
    "marble's finder": 0.5,
    **dict.fromkeys(("marble's odd size", "marble's overlap", "listed paint"), 0.0),
    "marble fainter than the rest": 0.0,
    "marble's colour": 1.0,
    "marble's paint": 0.0,
    "naming": 1.0,
    "lay there": 3.0,
    "mark on the floor": -30.0,
    "marble missed": -4.0,
    "marble missed among faint ones": 0.0,
    "marble missed of a listed colour": 4.0,
    "card": 0.0,
    "card's finder": 0.4,
    "card's outline": 0.6,
    "card's close look": 0.8,
    "card's saying": 1.0,
    "card's colour": 1.0,
    "card's mark": 10.0,
    "same card": 12.0,
    "card missed": -4.0,
    "card missed with none found": 0.0,
}
"""Before any picture is seen, the networks are taken at their word, and most else counts for nothing."""
NARROW = {"count": 0.5, "numeral": 0.5, "marble's colour": 0.2, "marble's paint": 0.2, "naming": 0.2}
"""Few pictures have numerals, or a count that decides anything, and the marbles are of few makes."""
NARROW |= {"card": 0.5, "card's finder": 0.2, "card's outline": 0.2, "card's close look": 0.2, "card's saying": 0.2}
"""Nearly all that looks like a card in the photographs is one, which is not so on a pile."""
SPREADS = np.array([NARROW.get(name, 2.0) for name in START])
"""How far from its start each weight is expected to lie."""
MOST_OUTCOMES, NEWTON_STEPS, MATCHINGS = 11, 12, 2
SHIPPED = Path(__file__).parent.parent / "vision" / "models" / "weights.json"


def _regressed(lessons: Sequence[Lesson], worth: Floats, first_guess: Weights) -> dict[str, float]:
    """Find the likeliest weights, by Newton's method. Outcome 0 is "not a piece", against which all clues count."""
    clues, truths = np.zeros((len(lessons), MOST_OUTCOMES, len(START))), np.zeros((len(lessons), MOST_OUTCOMES))
    impossible, columns = np.full(truths.shape, -np.inf), {name: column for column, name in enumerate(START)}
    for row, (evidence, truth) in enumerate(lessons):
        outcomes = (None, *evidence.outcomes)
        truths[row, outcomes.index(truth)], impossible[row, : len(outcomes)] = 1, 0
        for name, clue in evidence.clues.items():
            clues[row, 1 : len(outcomes), columns[name]] = clue
    start, weights = np.array(list(START.values())), np.array([first_guess[name] for name in START])
    for _ in range(NEWTON_STEPS):
        log_odds = clues @ weights + impossible
        chances = np.exp(log_odds - np.logaddexp.reduce(log_odds, 1)[:, None])
        centred = (clues - (chances[..., None] * clues).sum(1, keepdims=True)).reshape(-1, len(START))
        slope = ((chances - truths) * worth[:, None]).ravel() @ centred + (weights - start) / SPREADS**2
        step = np.linalg.solve(centred.T * (chances * worth[:, None]).ravel() @ centred + np.diag(SPREADS**-2), slope)
        weights -= step / max(np.abs(step).max(), 1)
    return dict(zip(START, weights.round(3).tolist(), strict=True))


def fitted(cases: Sequence[Case]) -> Weights:
    weights: Weights = START
    for _ in range(MATCHINGS):
        taught = [(case, case.lessons(weights)) for case in cases]
        worth = np.concatenate([np.full(len(lessons), case.worth(lessons, weights)) for case, lessons in taught])
        weights = _regressed([lesson for _, lessons in taught for lesson in lessons], worth, weights)
    return weights


def held_out(cases: Sequence[Case]) -> list[tuple[Case, Result]]:
    results = []
    for source in dict.fromkeys(case.label["source"] for case in cases):
        weights = fitted([case for case in cases if case.label["source"] != source])
        results += [(case, case.result(weights)) for case in cases if case.label["source"] == source]
    return results


def summary(results: Sequence[Result]) -> str:
    right, asked, wrong = 100 * np.mean([(r.right, not r.sure, r.sure and not r.right) for r in results], 0)
    errors, predicted = sum(not r.right for r in results), sum(1 - r.confidence for r in results)
    shares = f"right {right:.1f}%, asked {asked:.1f}%, wrong {wrong:.1f}%"
    return f"{len(results)} pictures, {shares}; {errors} errors, {predicted:.1f} predicted"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each with a labels.jsonl")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    parser.add_argument("--by", default="folder", help="the key of the labels by which to group the scores")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    cases, groups = [case for folder in args.folders for case in cases_in(folder)], defaultdict(list)
    for case, result in held_out(cases):
        groups[case.label.get(args.by)].append(result)
    for group, results in groups.items():
        print(f"{group}: {summary(results)}")
    weights = fitted(cases)
    met = {name for case in cases for evidence, _ in case.lessons(weights) for name in evidence.clues}
    weights = {name: weights[name] if name in met else fitted_weights().get(name, START[name]) for name in START}
    args.out.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
