"""Fit the weights of the counters' clues to drawn trays and photographs: python -m training.counters.weights FOLDER."""

import argparse
import json
import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from bench.labels import labels_in
from device.files.pictures import load_picture
from training.cases import Observation
from training.counters.trays import DrawnTray
from training.weights import SHIPPED, regressed
from vision.counters.reader import Survey, at_working_size, survey_picture
from vision.evidence import Evidence, Weights, chance_from, fitted_weights
from vision.pictures import Floats

PRIORS = {
    "counter": (0.0, 2.0),
    "counter's close look": (1.0, 1.0),
    "counter's finder": (0.5, 1.0),
    "counter's odd size": (-3.0, 2.0),
    "counter among its like": (0.0, 2.0),
    "counter's overlap": (0.0, 2.0),
    "counter like a die": (-1.0, 2.0),
    "counter only beside the empty tray": (-1.0, 2.0),
    "counter part of something": (-2.0, 2.0),
    "counter lay there": (2.0, 2.0),
    "counter missed": (-4.0, 2.0),
    "counter missed in a pile": (1.0, 2.0),
    "counter missed with no empty tray": (0.0, 2.0),
    "counter missed in what is left over": (2.0, 0.2),
    "counter missed though the close look saw it": (3.0, 1.0),
}
"""Each weight's mean and standard deviation. Stills cannot teach "counter lay there", so it keeps its prior.

The drawn trays hold fingers, which leave something over that is never a counter. In play the tracker hides those.
"""
PHOTOGRAPHS_PRIORS = {"real counter": (0.0, 1.0), "counter's overlap in a photograph": (0.0, 3.0)}
FIXED = 1e-3  # a standard deviation
TRAYS = 80
HEAPS_A_TRAY = 2
MOST_IN_A_HEAP = 14
MATCHED_WIDTHS = 0.35  # widths between a find and its label
MATCHED_LOG_RATIO = 0.45  # the logarithm of a ratio
MATCHINGS = 2  # times that labels are matched with finds, and the weights fitted to that matching


def surveys(seed: int) -> Iterator[tuple[Survey, Floats]]:
    """Each heap is read with its empty tray, and so is the tray that it was taken from.

    It is also read alone, unless the cloth's own print looks like counters, which only the empty tray can tell.
    """
    tray = DrawnTray(seed)
    is_plain_cloth = all(find.log_odds < 0 for find in survey_picture(tray.empty, None).finds)
    for _ in range(HEAPS_A_TRAY):
        if (laid := tray.heap(int(tray.rng.integers(MOST_IN_A_HEAP + 1)), with_others=True)).is_legible:
            yield survey_picture(tray.filmed(laid.picture), tray.filmed(tray.empty)), laid.labels
            if is_plain_cloth:
                yield survey_picture(tray.filmed(laid.picture), None), laid.labels
            # The other way round, the heap has been taken away, and its places are no counters.
            yield survey_picture(tray.filmed(tray.empty), tray.filmed(laid.picture)), laid.labels[:0]


def _yes_or_no(clues: dict[str, float], happened: bool) -> Observation:
    return Evidence(("yes",), clues), "yes" if happened else None


def observations(survey: Survey, labels: Floats, weights: Weights) -> Iterator[Observation]:
    unmatched, seen = labels.tolist(), survey.seen(weights)
    for thing, clues in sorted(zip(seen, survey.clues, strict=True), key=lambda pair: -pair[0].chance):
        alike = (label for label in unmatched if abs(math.log(2 * thing.r / label[2])) < MATCHED_LOG_RATIO)
        match = next(
            (label for label in alike if math.dist(label[:2], (thing.x, thing.y)) < MATCHED_WIDTHS * label[2]), None
        )
        if match:
            unmatched.remove(match)
        yield _yes_or_no(clues, match is not None)
    yield _yes_or_no(survey.clues_to_a_miss([thing for thing in seen if thing.chance > 1 / 2]), bool(unmatched))


def fitted(cases: list[tuple[Survey, Floats]]) -> Weights:
    priors = PRIORS | dict.fromkeys(PHOTOGRAPHS_PRIORS, (0.0, FIXED))
    weights = {name: mean for name, (mean, _) in priors.items()}
    for _ in range(MATCHINGS):
        observed = [each for survey, labels in cases for each in observations(survey, labels, weights)]
        weights = regressed(observed, np.ones(len(observed)), priors)
    return weights


def in_photographs(folder: Path, weights: Weights) -> Iterator[Observation]:
    """A label gives only a count, N. The N likeliest finds are taken to be the counters."""
    for label in labels_in(folder):
        survey = survey_picture(at_working_size(load_picture(folder / label["file"])), None)
        likeliest_first = sorted(survey.clues, key=lambda clues: -chance_from(clues, weights))
        yield from (_yes_or_no(clues, rank < label["count"]) for rank, clues in enumerate(likeliest_first))


def fitted_to_photographs(folder: Path, drawn: Weights) -> Weights:
    """Only the photographs' own weights may move."""
    priors = {name: (drawn[name], FIXED) for name in PRIORS} | PHOTOGRAPHS_PRIORS
    observed = list(in_photographs(folder, {name: mean for name, (mean, _) in priors.items()}))
    return regressed(observed, np.ones(len(observed)), priors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="photographs, with a count for each in labels.jsonl")
    photographs = parser.parse_args().folder
    cv2.setNumThreads(1)
    drawn = fitted([case for seed in range(TRAYS) for case in surveys(seed)])
    weights = {**fitted_weights(), **fitted_to_photographs(photographs, drawn)}
    SHIPPED.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
