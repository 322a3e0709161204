"""umpire read dice, umpire read marbles, umpire read cards, umpire read counters"""

import argparse
from pathlib import Path

from device.cli.answers import Answer, answer_each, report_failure
from device.cli.arguments import WrongCall
from device.cli.card_answers import card_answer
from device.cli.counter_answers import counter_answer
from device.cli.dice_answers import dice_answer
from device.cli.marble_answers import chains_with_winners, marble_answer
from device.files.annotations import Annotations
from device.files.folders import refuse_folder, with_folders_opened
from device.files.pictures import ENDINGS, load_picture
from device.problem import Problem
from device.sight.watchers import PRINTED_CARDS
from vision.annotate import annotated_cards, annotated_counters, annotated_dice, annotated_marbles
from vision.cards.reader import read_cards
from vision.counters.reader import read_counters
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.pictures import Picture


class _Reading:
    def __init__(self, args: argparse.Namespace, files: list[str], empty: Picture | None) -> None:
        self._args, self._empty = args, empty
        self._annotations = Annotations(args.annotate, [*files, args.empty or ""]) if args.annotate else None

    def answer(self, file: str) -> Answer:
        refuse_folder(file, "pictures")
        readers = {"dice": self._dice, "marbles": self._marbles, "cards": self._cards, "counters": self._counters}
        return readers[self._args.pieces](file, load_picture(Path(file)))

    def _counters(self, file: str, picture: Picture) -> Answer:
        reading = read_counters(picture, self._empty)
        if self._annotations:
            self._annotations.save(file, annotated_counters(picture, reading))
        return counter_answer(reading)

    def _cards(self, file: str, picture: Picture) -> Answer:
        reading = read_cards(picture, PRINTED_CARDS)
        if self._annotations:
            self._annotations.save(file, annotated_cards(picture, reading))
        return card_answer(reading)

    def _dice(self, file: str, picture: Picture) -> Answer:
        reading = read_dice(picture, with_colour=self._args.with_colour, empty=self._empty)
        if self._annotations:
            self._annotations.save(file, annotated_dice(picture, reading))
        return dice_answer(reading, self._args.with_colour)

    def _marbles(self, file: str, picture: Picture) -> Answer:
        args = self._args
        reading = read_marbles(picture, colours=args.colours, diameter=args.diameter, empty=self._empty)
        players = args.players or ()
        if self._annotations:
            labels = [winner or "stays" for _, winner in chains_with_winners(reading, players)]
            self._annotations.save(file, annotated_marbles(picture, reading, labels))
        return marble_answer(reading, players)


def run(args: argparse.Namespace) -> int:
    if args.pieces == "marbles" and args.colours and (strangers := set(args.players or ()) - set(args.colours)):
        raise WrongCall(f"--players names {', '.join(sorted(strangers))}, which --colours lacks")
    status, empty = 0, None
    try:
        empty = load_picture(Path(args.empty)) if args.empty else None
    except Problem as problem:
        report_failure(args.empty, problem, args.json)
        status = 1
    files = with_folders_opened(args.pictures, ENDINGS)
    return answer_each(files, _Reading(args, files, empty).answer, args.json) or status
