"""Fit the clues' weights to labelled pictures, and score each source with weights fitted without it."""

import argparse
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import logsumexp

from training.cases import Case, Observation, Result, cases_in
from vision.evidence import Weights, fitted_weights
from vision.pictures import Floats

Priors = Mapping[str, tuple[float, float]]
PRIORS = {
    "close look": (1.0, 2.0),
    "close look's value": (1.0, 0.3),
    "finder": (0.5, 2.0),
    "contrast": (0.0, 2.0),
    "pips": (0.0, 2.0),
    "numeral": (0.0, 0.5),
    "unreadable": (0.0, 2.0),
    "colour die": (1.5, 0.3),
    "no count": (0.0, 2.0),
    "odd size": (0.0, 2.0),
    "same make": (0.0, 2.0),
    "count": (1.0, 0.5),
    "hue": (1.0, 2.0),
    "spinner": (10.0, 2.0),
    "arrow": (25.0, 2.0),
    "miss": (-4.0, 2.0),
    "marble": (0.0, 2.0),
    "marble's close look": (1.0, 2.0),
    "marble's finder": (0.5, 2.0),
    "marble's odd size": (0.0, 2.0),
    "marble's overlap": (0.0, 2.0),
    "listed paint": (0.0, 2.0),
    "marble fainter than the rest": (0.0, 2.0),
    "marble's colour": (1.0, 0.2),
    "marble's paint": (0.0, 0.2),
    "naming": (1.0, 0.2),
    "lay there": (3.0, 2.0),
    "mark on the floor": (-30.0, 2.0),
    "marble missed": (-4.0, 2.0),
    "marble missed among faint ones": (0.0, 2.0),
    "marble missed of a listed colour": (4.0, 2.0),
    "card": (0.0, 0.5),
    "card's finder": (0.4, 0.2),
    "card's outline": (0.6, 0.2),
    "card's close look": (0.8, 0.2),
    "card's saying": (1.0, 0.2),
    "card's colour": (1.0, 2.0),
    "card's mark": (10.0, 2.0),
    "same card": (12.0, 2.0),
    "card missed": (-4.0, 2.0),
}
"""Each weight's mean and standard deviation before any picture is seen, when the networks are taken at their word.

A prior is narrow where the pictures mislead or say little: few have numerals or faint pips, a game that asks for
a colour has one in view, the marbles are of few makes, and nearly
all that looks like a card in them is one, which is not so on a pile.
"""
MOST_OUTCOMES = 11  # with "not a piece"
MATCHINGS = 2  # times that labels are matched with finds, and the weights fitted to that matching
SHIPPED = Path(__file__).parent.parent / "vision" / "models" / "weights.json"


def regressed(observations: Sequence[Observation], worth: Floats, priors: Priors = PRIORS) -> dict[str, float]:
    """Multinomial logistic regression. Outcome 0 is "not a piece", against which all clues count."""
    truths = np.zeros((len(observations), MOST_OUTCOMES))
    impossible, clues = np.full(truths.shape, -np.inf), np.zeros((*truths.shape, len(priors)))
    columns = {name: column for column, name in enumerate(priors)}
    for row, (evidence, truth) in enumerate(observations):
        outcomes = (None, *evidence.outcomes)
        truths[row, outcomes.index(truth)] = 1
        impossible[row, : len(outcomes)] = 0
        for name, clue in evidence.clues.items():
            clues[row, 1 : len(outcomes), columns[name]] = clue
    means, deviations = np.array(list(priors.values())).T
    features = csr_array(clues.reshape(-1, len(priors)))

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        logits = (features @ weights).reshape(truths.shape)
        totals, scores = logsumexp(logits + impossible, 1), (weights - means) / deviations
        errors = (np.exp(logits + impossible - totals[:, None]) - truths) * worth[:, None]
        loss = worth @ (totals - (logits * truths).sum(1)) + scores @ scores / 2
        return loss, features.T @ errors.ravel() + scores / deviations

    best = minimize(loss_and_gradient, means, jac=True, method="BFGS").x
    return dict(zip(priors, best.round(3).tolist(), strict=True))


def fitted(cases: Sequence[Case]) -> Weights:
    weights: Weights = {name: mean for name, (mean, _) in PRIORS.items()}
    for _ in range(MATCHINGS):
        matched = [(case, case.observations(weights)) for case in cases]
        worth = np.concatenate(
            [np.full(len(observations), case.worth(observations, weights)) for case, observations in matched]
        )
        weights = regressed([observation for _, observations in matched for observation in observations], worth)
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
    met = {name for case in cases for evidence, _ in case.observations(weights) for name in evidence.clues}
    weights = {**weights, **{name: weight for name, weight in fitted_weights().items() if name not in met}}
    args.out.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
