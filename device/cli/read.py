"""umpire read dice, umpire read marbles, umpire read cards, umpire read counters"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from device.cli import readings
from device.cli.flags import WrongCall, as_file, with_folders_opened
from device.cli.output import Answer, answer_each, report_failure
from device.files.annotations import Annotations
from device.files.pictures import ENDINGS, load_picture
from device.problem import Problem
from device.sight.watchers import PRINTED_CARDS
from vision.annotate import annotated_cards, annotated_counters, annotated_dice, annotated_marbles
from vision.cards.reader import read_cards
from vision.counters.reader import read_counters
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.pictures import Picture


def _read(args: argparse.Namespace, picture: Picture, empty: Picture | None) -> tuple[Answer, Callable[[], Picture]]:
    """Return the answer, and a function that draws it on the picture."""
    if args.pieces == "dice":
        dice = read_dice(picture, with_colour=args.with_colour, empty=empty)
        return readings.dice_answer(dice, args.with_colour), partial(annotated_dice, picture, dice)
    if args.pieces == "cards":
        cards = read_cards(picture, PRINTED_CARDS)
        return readings.card_answer(cards), partial(annotated_cards, picture, cards)
    if args.pieces == "counters":
        counters = read_counters(picture, empty)
        return readings.counter_answer(counters), partial(annotated_counters, picture, counters)
    marbles = read_marbles(picture, colours=args.colours, diameter=args.diameter, empty=empty)
    labels = [winner or "stays" for _chain, winner in readings.chains_with_winners(marbles, args.players)]
    return readings.marble_answer(marbles, args.players), partial(annotated_marbles, picture, marbles, labels)


def run(args: argparse.Namespace) -> int:
    if args.pieces == "marbles" and args.colours and (strangers := set(args.players) - set(args.colours)):
        raise WrongCall(f"--players names {', '.join(sorted(strangers))}, which --colours lacks")
    status, empty = 0, None
    try:
        empty = load_picture(Path(args.empty)) if args.empty else None
    except Problem as problem:
        report_failure(args.empty, problem, args.json)
        status = 1
    files = with_folders_opened(args.pictures, ENDINGS)
    annotations = Annotations(args.annotate, [*files, args.empty or ""]) if args.annotate else None

    def answer(file: str) -> Answer:
        found, annotated = _read(args, load_picture(as_file(file, "pictures")), empty)
        if annotations:
            annotations.save(file, annotated())
        return found

    return answer_each(files, answer, args.json) or status
