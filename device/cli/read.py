"""umpire read dice, umpire read marbles"""

import argparse
import itertools
import os
from pathlib import Path

from device.cli.answers import Answer, answer_each, report_failure
from device.cli.arguments import WrongCall
from device.cli.dice_answers import dice_answer
from device.cli.marble_answers import marble_answer, winners_in
from device.files.pictures import encoded, load_picture, pictures_in
from device.files.writing import write_whole
from device.problem import Problem
from vision.annotate import annotated_dice, annotated_marbles
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.pictures import Picture


class _Reading:
    def __init__(self, args: argparse.Namespace, files: list[str], empty: Picture | None) -> None:
        self._args, self._empty = args, empty
        self._taken = {os.path.realpath(file) for file in (*files, args.empty or "")}

    def answer(self, file: str) -> Answer:
        if os.path.isdir(file):
            raise Problem("the folder holds no pictures")
        picture = load_picture(Path(file))
        return self._dice(file, picture) if self._args.pieces == "dice" else self._marbles(file, picture)

    def _save(self, file: str, annotated: Picture) -> None:
        """Never write over an input, nor over the annotation of another file of the same name."""
        names = (self._args.annotate / f"{Path(file).stem}{f'-{n}' if n > 1 else ''}.jpg" for n in itertools.count(1))
        path = next(name for name in names if os.path.realpath(name) not in self._taken)
        self._taken.add(os.path.realpath(path))
        write_whole(path, encoded(annotated))

    def _dice(self, file: str, picture: Picture) -> Answer:
        reading = read_dice(picture, with_colour=self._args.with_colour, empty=self._empty)
        if self._args.annotate:
            self._save(file, annotated_dice(picture, reading))
        return dice_answer(reading, self._args.with_colour)

    def _marbles(self, file: str, picture: Picture) -> Answer:
        args = self._args
        reading = read_marbles(picture, colours=args.colours, diameter=args.diameter, empty=self._empty)
        players = args.players or list(reading.counts)
        if args.annotate:
            labels = [winner or "stays" for winner in winners_in(reading, players)]
            self._save(file, annotated_marbles(picture, reading, labels))
        return marble_answer(reading, players)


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
    files = _files(args.pictures)
    return answer_each(files, _Reading(args, files, empty).answer, args.json) or status
