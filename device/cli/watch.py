"""umpire watch"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from device.cameras.video import Video
from device.cli.answers import report_failure
from device.cli.dice_answers import how_sure, in_words
from device.cli.progress import clear_progress, show_progress
from device.problem import Problem
from device.sight.messages import LookForThrow
from device.sight.watchers import TableWatcher
from vision.watching.throws import SeenThrow, Wanted


def _line(throw: SeenThrow, args: argparse.Namespace) -> str:
    reading = throw.reading
    if args.json:
        return json.dumps(
            {"t": round(throw.time, 2), "dice": reading.values, "colour": reading.colour, **how_sure(reading)}
        )
    return f"{throw.time:7.2f} s  {in_words(reading, args.with_colour)}"


def _throws(video: Video, with_colour: bool) -> Iterator[SeenThrow]:
    watcher, shown = TableWatcher(), 0
    look = LookForThrow(Wanted.BOTH if with_colour else Wanted.NUMBER, with_colour)
    for frame in video.frames():
        for throw in [seen for seen in watcher.see(frame, look) if isinstance(seen, SeenThrow)]:
            if throw.reading.sure:  # with nobody to press NEXT, that counts as accepted
                look = replace(look, known=look.known.learning(throw.reading.pieces))
            clear_progress()
            yield throw
        if frame.time >= shown + 1:
            shown = int(frame.time)
            show_progress(f"Watched {shown} s")
    clear_progress()


def run(args: argparse.Namespace) -> int:
    throws = 0
    try:
        video = Video(Path(args.video))
        for throw in _throws(video, args.with_colour):
            print(_line(throw, args))
            throws += 1
    except Problem as problem:
        report_failure(args.video, problem, args.json)
        return 1
    if video.flaw:
        print(f"umpire: {args.video}: {video.flaw}", file=sys.stderr)
    if not throws and not args.json:
        print("No throws were seen. What already lies in the first frame is no throw.")
    return 0
