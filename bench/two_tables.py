"""What a second table costs: python -m bench.two_tables [VIDEO VIDEO [PACK]]. Each video has a .presses. Linux only."""

import os
import queue
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from pathlib import Path

import cv2

from bench.presses import TimedDisplay, press_delays
from bench.timing import percentile_95, print_row, report
from device import assembly, data_folder
from device.app import App
from device.cameras.camera import Frames
from device.cameras.video import Video
from device.gallery.tours import FOUR
from device.running import RunningClock, run_live

CLIP = Path(__file__).parents[1] / "tests" / "samples" / "clips" / "busy-table.mp4"
PRESSES = 100


def _whole_games(videos: list[Path], pack: str) -> tuple[float, float]:
    """Return the processor seconds and peak megabytes of playing each video at a table of its own."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "device", "--headless", "--data", data, "--game", "give-and-take"]
        for table, video in enumerate(videos, 1):
            command += ["--table", str(table), "--players", ",".join(FOUR), "--camera", str(video)]
            command += ["--presses", str(video.with_suffix(".presses"))]
        with subprocess.Popen([*command, "--pack", pack]) as umpire:
            _, status, usage = os.wait4(umpire.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def _press_delay(other_table: Path | None, pack: str) -> float:
    """Time presses at Table 1 while Table 2 plays a video as fast as it can be read, so that it is always reading."""
    display, started = TimedDisplay(), queue.SimpleQueue[App]()

    def run() -> None:
        with tempfile.TemporaryDirectory() as data:
            app = App(data_folder.open_room(Path(data), RunningClock()), display, lambda *_: None)
            app.table.start("give-and-take", FOUR, counters=50)
            app.room.tables[2].start("give-and-take", FOUR, pack=pack)
            with closing(assembly.open_cameras(app)) as cameras:
                if other_table:
                    cameras.open(_Looped(other_table), app.room.tables[2])
                started.put(app)
                run_live(app, cameras)

    (thread := threading.Thread(target=run)).start()
    delays = press_delays(app := started.get(), display, PRESSES)
    app.stop()
    thread.join()
    return percentile_95(delays)


class _Looped(Video):
    def frames(self) -> Frames:
        while True:
            yield from self.unpaced()


def main(first: str = str(CLIP), second: str = str(CLIP), pack: str = "screen") -> None:
    videos = [Path(first), Path(second)]
    alone, (seconds, megabytes) = [_whole_games([video], pack) for video in videos], _whole_games(videos, pack)
    report("Two tables, in processor time", seconds, sum(taken for taken, _ in alone) / 2, "one")
    one = max(peak for _, peak in alone)
    print_row("Two tables, in peak memory", f"{megabytes:.0f} MB", f"{megabytes / one:.2f} times one ({one:.0f} MB)")
    cv2.setNumThreads(1)
    quiet, busy = _press_delay(None, pack), _press_delay(videos[1], pack)
    report("A press while the other table reads, at the 95th percentile", busy, quiet, "with no camera there")


if __name__ == "__main__":
    main(*sys.argv[1:])
