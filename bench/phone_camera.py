"""A game filmed by a phone, beside the same game from a local camera: how much later each throw shows, the bits that
are sent, and whether the record is exact. Chromium's fake camera plays the video, in real time.

A machine that cannot play it so can use --slowed N. The video, the link and every clock then run N times slower, so the
figures are those of a processor N times as fast as the share that this gets.

python -m bench.phone_camera [FOLDER_OF_LABELLED_GAMES] [--link MBITS]... [--slowed N]"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from device.buttons.script import presses_in
from device.cameras.camera import Frames
from device.cameras.phone import PhoneCamera
from device.cameras.video import Video
from device.clocks import Clock
from device.flows.table_camera import TableCamera
from device.sight.messages import Sighting
from rules import Card, Throw
from tests.support.served import PATIENCE, Served
from vision.frames import Frame
from vision.pictures import Picture
from vision.sightings import SeenThrow

OWN_CLIPS = Path(__file__).parents[1] / "tests" / "samples" / "clips"
RATE = 15  # frames a second, of the videos
STRIP = 16  # pixels at the picture's foot, in which each frame's number is written as squares
GREYS = (124, 132)  # for 0 and 1; so alike that the page does not take the number for movement
BITS = 12
HELD_SECONDS = 8  # of the last picture, since the fake camera would begin its file again
REQUEST_BYTES = 700  # allowed for each request's headers and encryption
LINK_DELAY_MS = 20
EARLIEST = 0.5  # seconds before its labelled rest, from which a sighting is taken to be of a throw
SLOW_CLOCKS = """(times) => {
    const [now, later] = [performance.now.bind(performance), setTimeout];
    performance.now = () => now() / times;
    window.setTimeout = (then, ms) => later(then, ms * times);
}"""
LEAST_SPEED = 0.93  # of real time, at which the fake camera must play for the figures to mean anything


def _write_numbered(video: Path, film: Path, slowed: int) -> None:
    """Write it as Y4M, which is large but costs the browser nothing to decode."""
    with film.open("wb") as file:
        for number, frame in enumerate(Video(video).unpaced()):
            picture = frame.preview
            if not number:
                height, width = picture.shape[:2]
                file.write(f"YUV4MPEG2 W{width} H{height} F{RATE}:{slowed} Ip C420jpeg\n".encode())
            for bit in range(BITS):
                picture[-STRIP:, bit * STRIP : (bit + 1) * STRIP] = GREYS[number >> bit & 1]
            file.write(last := b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
        file.writelines([last] * RATE * HELD_SECONDS)


def _video_time(picture: Picture) -> float:
    squares = picture[-STRIP // 2, STRIP // 2 :: STRIP, 1][:BITS]
    return sum(1 << bit for bit, level in enumerate(squares) if level > statistics.mean(GREYS)) / RATE


def _without_strip(frame: Frame) -> Frame:
    return Frame(frame.time, np.ascontiguousarray(frame.preview[:-STRIP]))


class _Local(Video):
    def __init__(self, video: Path, clock: Clock) -> None:
        self.started, self.latest, self.count = clock() + 1, 0.0, 0
        self._video_clock: Clock = lambda: clock() - self.started
        super().__init__(video, paced_by=self._video_clock)

    def frames(self) -> Frames:
        for frame in super().frames():
            while self._video_clock() < frame.time:  # it has slept too little, if the clock is slowed
                time.sleep(0.005)
            self.latest, self.count = frame.time, self.count + 1
            yield _without_strip(frame)
        time.sleep(HELD_SECONDS)  # or play would stop before the last press


class _Phone(PhoneCamera):
    """It knows when the video began, and counts the bits that it is sent."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.started, self.latest, self.count = 0.0, 0.0, 0
        self.sent = list[tuple[float, int]]()

    def receive(self, sender: str, jpeg: bytes, taken: float, sent: float) -> bool:
        self.sent.append((sent, 8 * (len(jpeg) + REQUEST_BYTES)))
        return super().receive(sender, jpeg, taken, sent)

    def frames(self) -> Frames:
        for frame in super().frames():
            # The fake camera slips when the machine is busy, so this is found afresh from each frame.
            self.latest, self.count = _video_time(frame.preview), self.count + 1
            self.started = frame.time - self.latest
            yield _without_strip(frame)


@contextmanager
def _phone_filming(device: Served, film: Path, megabits: float | None, slowed: int) -> Iterator[None]:
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", "--disable-gpu"]
    plain = device.call(lambda: device.app.room.camera_address(1))
    with sync_playwright() as playwright:
        flags = [*fake, f"--use-file-for-fake-video-capture={film}"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(ignore_https_errors=True, viewport={"width": 390, "height": 720})
        page.add_init_script(f"({SLOW_CLOCKS})({slowed})")
        tools = page.context.new_cdp_session(page)
        if megabits:
            link = {"latency": LINK_DELAY_MS * slowed, "uploadThroughput": megabits * 1e6 / 8 / slowed}
            tools.send("Network.emulateNetworkConditions", {"offline": False, "downloadThroughput": -1, **link})
        page.goto(str(plain).replace("http:", "https:").replace(str(device.address[1]), str(device.address[1] + 1)))
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        yield
        spent = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        print(f"The page's scripts took {spent['ScriptDuration']:.1f} s of processor time")
        browser.close()


def _play(
    video: Path, label: Any, slowed: int, film: Path | None = None, megabits: float | None = None
) -> dict[float, float]:
    """Print how it went, and return how long after each throw came to rest it was shown."""
    began = time.monotonic()

    def clock() -> float:
        return (time.monotonic() - began) / slowed

    with tempfile.TemporaryDirectory() as data, Served(Path(data), clock=clock) as device, ExitStack() as parts:
        app, shown = device.app, list[float]()
        device.start(1, "give-and-take", ["Star", "Moon", "Sun", "Heart"], pack="written", counters=50)
        phone = _Phone(clock)
        timed = phone if film else _Local(video, clock)

        def note_throws(camera: TableCamera, sighting: Sighting, post: Any = app.post_sighting) -> None:
            post(camera, sighting)
            if isinstance(sighting, SeenThrow):
                app.inputs.put(lambda: shown.append(clock() - timed.started))

        app.post_sighting = note_throws  # type: ignore[method-assign]
        device.call(lambda: device.cameras.open(timed, app.table))
        if film:
            parts.enter_context(_phone_filming(device, film, megabits, slowed))
        for due, button in presses_in(video.with_suffix(".presses")):
            give_up_at = time.monotonic() + PATIENCE * slowed
            while timed.latest < due:
                assert time.monotonic() < give_up_at, "no frames are coming"
                time.sleep(0.02)
            device.call(partial(app.press, button))
        events = device.call(lambda: app.table.saved.record.events if app.table.saved else ())
    wanted = [event for throw in label["throws"] for event in (Throw(throw["dice"][0]), Card(throw["card"]))]
    source = "a local camera" if not film else f"a phone on {megabits:g} Mbit/s" if megabits else "a phone"
    print(f"{video.name} from {source}: the record is {'exact' if list(events) == wanted else 'WRONG'}", end="")
    print(f", at {timed.count / due:.1f} frames a second")
    if film:
        in_a_second = [sum(bits for at, bits in phone.sent if 0 <= at - start < 1) for start, _bits in phone.sent]
        print(f"  {statistics.mean(in_a_second) / 1e6:.1f} Mbit/s, and {max(in_a_second) / 1e6:.1f} at the most")
        if (speed := due / (phone.sent[-1][0] - phone.sent[0][0])) < LEAST_SPEED:
            print(f"  This machine is too busy to measure on: the video ran at {speed:.2f} of its speed")
    in_order, rests = iter(shown), [throw["rest"] for throw in label["throws"]]
    return {rest: next((at - rest for at in in_order if at > rest - EARLIEST), float("inf")) for rest in rests}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=OWN_CLIPS)
    parser.add_argument("--link", type=float, action="append", default=[], help="also try a link this slow")
    parser.add_argument("--slowed", type=int, default=1, help="run everything so many times slower")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for label in map(json.loads, (args.folder / "labels.jsonl").read_text().splitlines()):
        with tempfile.TemporaryDirectory() as scratch:
            video, film = args.folder / label["file"], Path(scratch, "film.y4m")
            _write_numbered(video, film, args.slowed)
            local = _play(video, label, args.slowed)
            for megabits in (None, *args.link):
                delays = _play(video, label, args.slowed, film, megabits)
                later = [delay - local[rest] for rest, delay in delays.items()]
                print(f"  a throw shows {statistics.median(later):.2f} s later, and {max(later):.2f} s at the most")


if __name__ == "__main__":
    main()
