"""umpire watch"""

import argparse
import json
from pathlib import Path

from device.cameras.video import Video
from device.cli.answers import report_failure
from device.cli.dice_answers import in_words
from device.cli.progress import clear_progress, show_progress
from device.problem import Problem
from vision.watching.throws import ThrowWatcher, Wanted


def run(args: argparse.Namespace) -> int:
    try:
        frames = Video(Path(args.video)).frames()
    except Problem as problem:
        report_failure(args.video, problem, args.json)
        return 1
    watcher, shown = ThrowWatcher(next(frames), args.with_colour), 0
    for frame in frames:
        if throw := watcher.see(frame, Wanted.BOTH if args.with_colour else Wanted.NUMBER):
            clear_progress()
            reading = throw.reading
            line = {"t": round(throw.time, 2), "dice": reading.values, "colour": reading.colour, "sure": reading.sure}
            print(json.dumps(line) if args.json else f"{throw.time:7.2f} s  {in_words(reading, args.with_colour)}")
        if frame.time >= shown + 1:
            shown = int(frame.time)
            show_progress(f"Watched {shown} s")
    clear_progress()
    return 0
