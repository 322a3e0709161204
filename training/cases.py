"""Reads labelled pictures once, so that their clues can be weighed again and again."""

import itertools
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from vision.cards import reader as cards
from vision.cards.card import Card
from vision.dice.pieces import Piece
from vision.dice.reader import survey_picture
from vision.dice.reading import CLUES_TO_A_MISS, DiceReading
from vision.evidence import Doubt, Evidence, Outcome, Weights
from vision.marbles.clues import Gathered, Known, gather
from vision.marbles.looks import Look, look_at
from vision.marbles.reader import RIVAL_NAMINGS, weighed
from vision.marbles.reading import SHORTEST_CHAIN
from vision.pictures import Picture, scaled

GAME_COLOURS = ("yellow", "blue", "red", "green", None)
MISSED_LOG_ODDS = 9.0  # the logarithm of odds; rather than match a die with a piece as unlikely as this, call it missed
MOST_SURPRISE = 1.5  # the logarithm of odds, for one picture
LIGHTS = {"under a warm lamp": (0.6, 0.9, 1.15), "at 30%": (0.3, 0.3, 0.3), "at 160%": (1.6, 1.6, 1.6)}
"""Gains of blue, green and red, with which each photograph of marbles is read again."""
CARD_VIEWS = {"small and warm": (0.4, LIGHTS["under a warm lamp"]), "smaller and dim": (0.3, (0.5, 0.5, 0.5))}
"""The sizes and gains at which each photograph of cards is read again, since too few are hard as they are."""
Observation = tuple[Evidence, Outcome | None]
"""Some clues, and what was really there."""


class Result(NamedTuple):
    right: bool
    sure: bool
    confidence: float


def _in_a_game(colour: object) -> object:
    return colour if colour in GAME_COLOURS else "other"


def _yes_or_no(clues: dict[str, float], happened: bool) -> Observation:
    return Evidence(("yes",), clues, {}), "yes" if happened else None


def _worth(observations: Sequence[Observation], weights: Weights) -> float:
    """A picture's mistakes come together. Sixty holes in one board, or a row of dominoes, are one observation."""
    surprise = -sum(math.log(replace(clues, weights=weights).chances[truth] + 1e-9) for clues, truth in observations)
    return MOST_SURPRISE / max(surprise, MOST_SURPRISE)


def _matched(shown: Sequence[Outcome], evidence: Sequence[Evidence]) -> dict[int, Outcome]:
    """A label says what lies there but not where, so each thing is matched with the find that suits it best.

    One that was missed has a place past the last find.
    """
    costs = np.full((len(shown), len(evidence) + len(shown)), MISSED_LOG_ODDS)
    for (row, outcome), (column, clues) in itertools.product(enumerate(shown), enumerate(evidence)):
        costs[row, column] = np.log((clues.chances[None] + 1e-30) / (clues.chances.get(outcome, 0) + 1e-300))
    return {column: shown[row] for row, column in zip(*linear_sum_assignment(costs), strict=True)}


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

    def worth(self, observations: Sequence[Observation], weights: Weights) -> float:
        return _worth(observations, weights)

    def observations(self, weights: Weights) -> list[Observation]:
        shown = [*self.label["dice"], *filter(None, [self.label.get("colour")])]
        evidence = [piece.evidence for piece in self._weighed(weights)]
        truths = _matched(shown, evidence)
        missed = _yes_or_no(CLUES_TO_A_MISS, any(column >= len(evidence) for column in truths))
        false_finds = [(piece.evidence, None) for piece in self.no_colours]
        misses = [] if self.flaw else [missed]  # a flaw in the view brings a question by itself
        return [*misses, *false_finds, *((clues, truths.get(column)) for column, clues in enumerate(evidence))]


@dataclass(frozen=True)
class MarbleCase:
    label: dict[str, Any]
    look: Look

    @cached_property
    def _known(self) -> Known:
        return Known(sorted(self.label["counts"]))

    @cached_property
    def _gathered(self) -> Gathered:
        return gather(self.look, self._known)

    @cached_property
    def _labelled(self) -> list[dict[str, Any]]:
        return self.label.get("marbles") or [{"colour": colour} for colour in Counter(self.label["counts"]).elements()]

    def _may_be(self, labelled: dict[str, Any], place: Sequence[float]) -> bool:
        return "x" not in labelled or math.dist((labelled["x"], labelled["y"]), place) < self.label["diameter_px"] / 2

    def result(self, weights: Weights) -> Result:
        reading = weighed(self.look, self._known, self._gathered, weights)
        in_place = all(
            any(
                marble.colour == labelled["colour"] and self._may_be(labelled, marble.place)
                for marble in reading.marbles
            )
            for labelled in self._labelled
        )
        right = in_place and reading.counts == Counter(self.label["counts"])
        if "players" in self.label:
            chains = sorted(sorted(group) for group in self.label["groups"] if len(group) >= SHORTEST_CHAIN)
            right &= chains == sorted(sorted(reading.colours_in(chain)) for chain in reading.chains)
        else:
            reading = reading.but_for_gaps()
        return Result(right, reading.sure, reading.confidence)

    def observations(self, weights: Weights) -> list[Observation]:
        """Each labelled marble is matched with the thing that suits it best: in its place, if the label gives that."""
        rows = (
            dict(zip(self._gathered.clues, row, strict=True))
            for row in zip(*self._gathered.clues.values(), strict=True)
        )
        evidence = [Evidence(self._known.names, clues, weights) for clues in rows]
        costs = np.full((len(self._labelled), len(evidence) + len(self._labelled)), MISSED_LOG_ODDS)
        for (row, labelled), (column, clues) in itertools.product(enumerate(self._labelled), enumerate(evidence)):
            cost = math.log((clues.chances[None] + 1e-30) / (clues.chances[labelled["colour"]] + 1e-300))
            cost = min(cost, MISSED_LOG_ODDS - 1) if "x" in labelled else cost
            costs[row, column] = cost if self._may_be(labelled, self.look.circles[column, :2].tolist()) else np.inf
        truths = {at: self._labelled[row]["colour"] for row, at in zip(*linear_sum_assignment(costs), strict=True)}
        missed = _yes_or_no(self._gathered.missed, any(column >= len(evidence) for column in truths))
        return [missed, *self._naming(truths), *((clues, truths.get(at)) for at, clues in enumerate(evidence))]

    def worth(self, observations: Sequence[Observation], weights: Weights) -> float:
        return _worth(observations, weights)

    def _naming(self, truths: dict[int, str]) -> list[Observation]:
        """Which of the likeliest namings is nearest to the truth. The first stands where "not a piece" does."""
        namings = self._gathered.namings
        names, log_odds = namings.names[: 1 + RIVAL_NAMINGS], namings.log_odds[: 1 + RIVAL_NAMINGS]
        named = np.array([*self._known.names, None])[names]
        best = int((named == np.array([truths.get(at) for at in self._gathered.named], object)).sum(1).argmax())
        return [(Evidence(tuple(range(1, len(log_odds))), {"naming": log_odds[1:]}, {}), best or None)]


@dataclass(frozen=True)
class CardCase:
    label: dict[str, Any]
    cards: list[Card]
    flaw: Doubt | None

    def _weighed(self, weights: Weights) -> list[Card]:
        return [replace(card, evidence=replace(card.evidence, weights=weights)) for card in self.cards]

    def result(self, weights: Weights) -> Result:
        reading = cards.CardReading.of(self._weighed(weights), self.flaw, weights)
        is_right = sorted(card.says for card in reading.cards) == sorted(self.label["cards"])
        return Result(is_right, reading.sure, reading.confidence)

    def worth(self, observations: Sequence[Observation], weights: Weights) -> float:
        return 1 / (1 + len(CARD_VIEWS))

    def observations(self, weights: Weights) -> list[Observation]:
        evidence = [card.evidence for card in self._weighed(weights)]
        truths = _matched(self.label["cards"], evidence)
        found = sum(column < len(evidence) for column in truths)
        missed = _yes_or_no(cards.CLUES_TO_A_MISS, found < len(truths))
        return [missed, *((clues, truths.get(column)) for column, clues in enumerate(evidence))]


Case = DiceCase | MarbleCase | CardCase


def _card_cases(picture: Picture, label: dict[str, Any]) -> Iterator[Case]:
    yield CardCase(label, *cards.survey_picture(picture))
    for view, (size, gains) in CARD_VIEWS.items():
        poorer = np.asarray(cv2.transform(scaled(picture, size), np.diag(gains)), np.uint8)
        yield CardCase(label | {"folder": f"{label['folder']} {view}"}, *cards.survey_picture(poorer))


def _cases(picture: Picture, label: dict[str, Any]) -> Iterator[Case]:
    if "cards" in label:
        yield from _card_cases(picture, label)
        return
    if "dice" in label:
        with_colour = [] if "colour" in label else survey_picture(picture, True, None)[0]
        false_finds = [piece for piece in with_colour if piece.colour and not piece.spins]
        yield DiceCase(label, *survey_picture(picture, "colour" in label, None), false_finds)
        return
    yield MarbleCase(label, look_at(picture, label["diameter_px"]))
    for light, gains in LIGHTS.items() if "empty" not in label else ():
        relit = np.asarray(cv2.transform(picture, np.diag(gains)), np.uint8)
        yield MarbleCase(label | {"folder": f"{label['folder']} {light}"}, look_at(relit, label["diameter_px"]))


def cases_in(folder: Path) -> Iterator[Case]:
    """Pictures with one `source`, or else one picture of the empty table, are held out together."""
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        source = label.get("source") or label.get("empty") or folder.name
        picture = np.asarray(cv2.imread(str(folder / label["file"])), np.uint8)
        yield from _cases(picture, label | {"source": source, "folder": folder.name})
