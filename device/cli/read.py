"""umpire read dice, umpire read marbles"""

import argparse
import itertools
import os
from functools import partial
from pathlib import Path

from device.cli.answers import Answer, answer_each, report_failure
from device.cli.arguments import WrongCall
from device.files.pictures import encoded, load_picture, pictures_in
from device.files.writing import write_whole
from device.problem import Problem
from rules.shower import chain_winner
from vision.annotate import annotated_dice, annotated_marbles
from vision.dice.reader import DiceReading, Doubt, read_dice
from vision.marbles.reader import read_marbles
from vision.marbles.reading import MarbleReading
from vision.pictures import Picture

DOUBTS = {
    Doubt.DARK: "too dark",
    Doubt.CUT: "a die is cut by the edge",
    Doubt.COCKED: "a die is not flat",
    Doubt.ON_LINE: "the arrow is on a line",
    Doubt.UNCLEAR: "unclear",
}


def in_words(reading: DiceReading, with_colour: bool) -> str:
    colour = f", {reading.colour or 'no colour'}" if with_colour else ""
    doubt = f" (not sure: {DOUBTS[reading.doubt]})" if reading.doubt else ""
    return (" ".join(map(str, reading.values)) or "no dice") + colour + doubt


def _who_gets_what(players: list[str], reading: MarbleReading) -> dict[int, str]:
    won = ((chain, chain_winner(reading.colours_in(chain), players)) for chain in reading.chains)
    return {marble: winner for chain, winner in won if winner for marble in chain}


class _Reading:
    def __init__(self, args: argparse.Namespace, empty: Picture | None) -> None:
        self._args, self._empty = args, empty
        self._taken = {Path(file).resolve() for file in (*_files(args.pictures), args.empty or "")}

    def answer(self, file: str) -> Answer:
        if os.path.isdir(file):
            raise Problem("the folder holds no pictures")
        picture = load_picture(Path(file))
        return self._dice(file, picture) if self._args.pieces == "dice" else self._marbles(file, picture)

    def _save(self, file: str, annotated: Picture) -> None:
        """Never write over an input, nor over the annotation of another file of the same name."""
        names = (self._args.annotate / f"{Path(file).stem}{f'-{n}' if n > 1 else ''}.jpg" for n in itertools.count(1))
        path = next(name for name in names if name.resolve() not in self._taken)
        self._taken.add(path.resolve())
        write_whole(path, encoded(annotated))

    def _dice(self, file: str, picture: Picture) -> Answer:
        reading = read_dice(picture, with_colour=self._args.with_colour, empty=self._empty)
        if self._args.annotate:
            self._save(file, annotated_dice(picture, reading))
        dice = [{"value": die.value, "x": round(die.x, 1), "y": round(die.y, 1)} for die in reading.dice]
        doubt = {"doubt": reading.doubt.value} if reading.doubt else {}
        return {"dice": dice, "colour": reading.colour, "sure": reading.sure, **doubt}, in_words(
            reading, self._args.with_colour
        )

    def _marbles(self, file: str, picture: Picture) -> Answer:
        args = self._args
        reading = read_marbles(picture, colours=args.colours, diameter=args.diameter, empty=self._empty)
        players = args.players or list(reading.counts)
        winners = [chain_winner(reading.colours_in(chain), players) for chain in reading.chains]
        sure = reading.is_sure(partial(_who_gets_what, players))
        if args.annotate:
            self._save(file, annotated_marbles(picture, reading, [winner or "stays" for winner in winners]))
        marbles = [
            {"x": round(m.x, 1), "y": round(m.y, 1), "r": round(m.r, 1), "colour": m.colour} for m in reading.marbles
        ]
        chains = [
            {"marbles": list(chain), "winner": winner} for chain, winner in zip(reading.chains, winners, strict=True)
        ]
        lines = [", ".join(f"{count} {colour}" for colour, count in sorted(reading.counts.items())) or "no marbles"]
        lines[0] += "" if sure else " (not sure)"
        lines += [
            f"  a chain of {len(c)} {f'goes to {w}' if w else 'stays'}"
            for c, w in zip(reading.chains, winners, strict=True)
        ]
        return {"marbles": marbles, "chains": chains, "sure": sure}, "\n".join(lines)


def _files(given: list[str]) -> list[str]:
    def inside(path: str) -> list[str]:
        try:
            return [os.path.join(path, picture.name) for picture in pictures_in(Path(path))] or [path]
        except OSError:
            return [path]

    return [file for path in given for file in inside(path)]


def run(args: argparse.Namespace) -> int:
    if args.pieces == "marbles" and args.colours and (strangers := set(args.players or ()) - set(args.colours)):
        raise WrongCall(f"--players names {', '.join(sorted(strangers))}, which --colours lacks")
    status, empty = 0, None
    try:
        empty = load_picture(Path(args.empty)) if args.empty else None
    except Problem as problem:
        report_failure(args.empty, problem, args.json)
        status = 1
    return answer_each(_files(args.pictures), _Reading(args, empty).answer, args.json) or status
