"""umpire watch"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from device.cameras.video import Video
from device.cli.output import Answer, print_answer, report_failure, show_progress, warn
from device.cli.readings import dice_answer
from device.problem import Problem
from device.sight.messages import LookForThrow
from device.sight.watchers import TableWatcher
from vision.sightings import SeenThrow, Wanted


def _answer(throw: SeenThrow, with_colour: bool) -> Answer:
    fields, words = dice_answer(throw.reading, with_colour)
    return Answer({"t": round(throw.time, 2), **fields, "dice": throw.reading.values}, f"{throw.time:7.2f} s  {words}")


def _throws(video: Video, with_colour: bool) -> Iterator[SeenThrow]:
    watcher = TableWatcher()
    look = LookForThrow(Wanted.BOTH if with_colour else Wanted.NUMBER, with_colour)
    for frame in video.frames():
        for throw in [seen for seen in watcher.see(frame, look) if isinstance(seen, SeenThrow)]:
            if throw.reading.sure:  # with nobody to press NEXT, that counts as accepted
                look = replace(look, known=look.known.learning(throw.reading.pieces))
            yield throw
        show_progress(f"Watched {int(frame.time)} s")
    show_progress("")


def run(args: argparse.Namespace) -> int:
    has_seen_a_throw = False
    try:
        video = Video(Path(args.video))
        for throw in _throws(video, args.with_colour):
            print_answer(_answer(throw, args.with_colour), args.json)
            has_seen_a_throw = True
    except Problem as problem:
        report_failure(args.video, problem, args.json)
        return 1
    if video.flaw:
        warn(f"{args.video}: {video.flaw}")
    if not has_seen_a_throw and not args.json:
        print("No throws were seen. What already lies in the first frame is no throw.")
    return 0
