"""Four tables, ten watchers and the organiser, on loopback: how soon a tap reaches the TV, and what a press then costs.

With --browser one of the watchers is Chromium at 1920x1080, timed until it has drawn the tap.
"""

import argparse
import multiprocessing
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path

from bench.presses import TimedDisplay, press_delays
from bench.timing import percentile_95, print_row, report
from device.limits import TABLES
from tests.support.served import Client, Served

WATCHERS = 10
TAPS = 60
TAP_SECONDS = 0.3
PRESSES = 150
Sighting = tuple[int, float]
"""A table, and when its die was seen to change."""
# The observer runs once the page has been changed and laid out.
WATCH_THE_DICE = """() => {
    const dice = () => [...document.querySelectorAll(".tokens img:first-child")].map((die) => die.alt);
    let shown = dice();
    window.sightings = [];
    new MutationObserver(() => {
        const now = dice();
        now.forEach((die, index) => die !== shown[index] && sightings.push([index + 1, Date.now() / 1000]));
        shown = now;
    }).observe(document.body, { subtree: true, attributes: true });
}"""


def _watch(client: Client, sightings: list[Sighting], connected: threading.Barrier) -> None:
    with client.stream("room") as stream:
        shown = {table["number"]: table["view"]["tokens"][0] for table in next(stream)["tables"]}
        connected.wait()
        for state in stream:
            for table in state["tables"]:
                if shown[table["number"]] != (die := table["view"]["tokens"][0]):
                    shown[table["number"]] = die
                    sightings.append((table["number"], time.time()))


def _play(client: Client, table: int) -> list[float]:
    """Tap each number in turn, and return when."""
    times = []
    with client.stream(str(table)) as stream:
        for tap in range(TAPS):
            state = next(s for s in stream if s["view"]["chosen"] == ((tap - 1) % 6 if tap else None))
            time.sleep(TAP_SECONDS + table / 100)
            times.append(time.time())
            request = {"table": table, "action": "option", "index": tap % 6, "revision": state["revision"]}
            client.request("/tap", request)
    return times


@contextmanager
def _browser(client: Client, sightings: list[Sighting]) -> Iterator[None]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(client.url("watch"), wait_until="networkidle")
        page.evaluate(WATCH_THE_DICE)
        yield
        sightings += map(tuple, page.evaluate("sightings"))


def _print_delays(what: str, watchers: list[list[Sighting]], tapped: dict[int, list[float]]) -> None:
    delays = [
        seen - tap
        for sightings in watchers
        for table, taps in tapped.items()
        for tap, seen in zip(taps, [when for where, when in sightings if where == table], strict=True)
    ]
    print_row(f"From a tap to {what}, at the 95th percentile", f"{percentile_95(delays) * 1000:.1f} ms", "")


def _clients(client: Client, tables: list[int], with_browser: bool, ready: Event) -> None:
    watchers, on_the_tv = [list[Sighting]() for _ in range(WATCHERS - with_browser)], list[Sighting]()
    connected = threading.Barrier(len(watchers) + 1)
    for sightings in watchers:
        threading.Thread(target=_watch, args=(client, sightings, connected), daemon=True).start()
    connected.wait()
    with ExitStack() as stack, ThreadPoolExecutor(len(tables)) as tablets:
        stack.enter_context(client.stream("organiser"))
        if with_browser:
            stack.enter_context(_browser(client, on_the_tv))
        ready.set()
        tapped = dict(zip(tables, tablets.map(lambda table: _play(client, table), tables), strict=True))
        time.sleep(1)
    if len(tables) == len(TABLES):
        _print_delays("a watcher", watchers, tapped)
        if with_browser:
            _print_delays("the TV's page", [on_the_tv], tapped)


@contextmanager
def _under_load(served: Served, tables: list[int], with_browser: bool) -> Iterator[None]:
    for table in TABLES:
        players = [f"{name} {table}" for name in ("Margaret", "Ben", "Dorothy", "Fred")]
        served.organise("add", names=players, here=True)
        served.start(table, "give-and-take", players, counters=50)
    context = multiprocessing.get_context("spawn")
    how = Client(served.address, served.keys), tables, with_browser, (ready := context.Event())
    (clients := context.Process(target=_clients, args=how)).start()
    ready.wait()
    yield
    clients.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true")
    with tempfile.TemporaryDirectory() as data, Served(Path(data), display := TimedDisplay()) as served:
        with _under_load(served, list(TABLES), parser.parse_args().browser):
            pass
        alone = percentile_95(press_delays(served.app, display, PRESSES))
        with _under_load(served, list(TABLES[1:]), with_browser=False):
            loaded = percentile_95(press_delays(served.app, display, PRESSES))
        report("A press among phones, at the 95th percentile", loaded, alone, "with no phones")


if __name__ == "__main__":
    main()
