"""Reads labelled pictures once, so that their clues can be weighed again and again."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from vision.dice.pieces import Piece
from vision.dice.reader import survey_picture
from vision.dice.reading import DiceReading, clues_to_a_miss
from vision.evidence import Doubt, Evidence, Outcome, Weights, chance_from
from vision.marbles.reader import read_marbles
from vision.marbles.reading import clues_to_a_mistake
from vision.pictures import Picture

GAME_COLOURS = ("yellow", "blue", "red", "green", None)
FAR_FETCHED = 9.0  # the logarithm of odds; rather than match a die with a piece as unlikely as this, call it missed
Lesson = tuple[Evidence, Outcome | None]
"""Some clues, and what was really there."""


class Result(NamedTuple):
    right: bool
    sure: bool
    confidence: float


def _in_a_game(colour: object) -> object:
    return colour if colour in GAME_COLOURS else "other"


def _yes_or_no(clues: dict[str, float], happened: bool) -> Lesson:
    return Evidence(("yes",), clues, {}), "yes" if happened else None


@dataclass(frozen=True)
class DiceCase:
    label: dict[str, Any]
    pieces: list[Piece]
    flaw: Doubt | None
    no_colours: list[Piece]
    """What would be taken for a colour die, in a picture that has none."""

    def _weighed(self, weights: Weights) -> list[Piece]:
        return [replace(piece, evidence=replace(piece.evidence, weights=weights)) for piece in self.pieces]

    def result(self, weights: Weights) -> Result:
        reading = DiceReading.of(self._weighed(weights), self.flaw, weights)
        colour_is_right = _in_a_game(reading.colour) == _in_a_game(self.label.get("colour"))
        return Result(reading.values == self.label["dice"] and colour_is_right, reading.sure, reading.confidence)

    def lessons(self, weights: Weights) -> list[Lesson]:
        """A label says what lies there but not where, so each die is matched with the piece that suits it best."""
        shown = [*self.label["dice"], *filter(None, [self.label.get("colour")])]
        evidence = [piece.evidence for piece in self._weighed(weights)]
        costs = np.full((len(shown), len(evidence) + len(shown)), FAR_FETCHED)
        for (row, outcome), (column, clues) in ((s, e) for s in enumerate(shown) for e in enumerate(evidence)):
            costs[row, column] = np.log((clues.chances[None] + 1e-30) / (clues.chances.get(outcome, 0) + 1e-300))
        truths = {column: shown[row] for row, column in zip(*linear_sum_assignment(costs), strict=True)}
        dice = sum(isinstance(truth, int) and column < len(evidence) for column, truth in truths.items())
        missed = _yes_or_no(clues_to_a_miss(dice), any(column >= len(evidence) for column in truths))
        phantoms = [(piece.evidence, None) for piece in self.no_colours]
        return [missed, *phantoms, *((clues, truths.get(column)) for column, clues in enumerate(evidence))]


@dataclass(frozen=True)
class MarbleCase:
    label: dict[str, Any]
    right: bool
    sure: bool

    def result(self, weights: Weights) -> Result:
        return Result(self.right, self.sure, 1 - chance_from(clues_to_a_mistake(self.sure), weights))

    def lessons(self, weights: Weights) -> list[Lesson]:
        return [_yes_or_no(clues_to_a_mistake(self.sure), not self.right)]


Case = DiceCase | MarbleCase


def _case(picture: Picture, label: dict[str, Any]) -> Case:
    if "dice" in label:
        with_colour = [] if "colour" in label else survey_picture(picture, True, None)[0]
        phantoms = [piece for piece in with_colour if piece.colour and not piece.spins]
        return DiceCase(label, *survey_picture(picture, "colour" in label, None), phantoms)
    reading = read_marbles(picture, colours=sorted(label["counts"]), diameter=label["diameter_px"])
    return MarbleCase(label, reading.counts == Counter(label["counts"]), reading.is_sure(lambda _: None))


def cases_in(folder: Path) -> Iterator[Case]:
    """Pictures with one `source`, or else one picture of the empty table, are held out together."""
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        source = label.get("source") or label.get("empty") or folder.name
        picture = np.asarray(cv2.imread(str(folder / label["file"])), np.uint8)
        yield _case(picture, label | {"source": source, "folder": folder.name})
