"""Four tables and ten watchers on loopback: how soon an update arrives, and what that costs the device's buttons."""

import multiprocessing
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing.synchronize import Event
from pathlib import Path

from bench.presses import TimedDisplay, press_delays
from bench.served import Client, Served
from bench.timing import percentile_95, report

WATCHERS, TAPS, TAP_SECONDS = 10, 60, 0.3
PRESSES = 150


def _clients(client: Client, connected: Event) -> None:
    """Tables 2 to 4 tap numbers, each of which shows as that table's die in the big view."""
    tapped: dict[tuple[int, int], float] = {}
    delays: list[float] = []

    def watch() -> None:
        shown: dict[int, object] = {}
        with client.stream("room") as stream:
            for state in stream:
                for table, view in enumerate(state["tables"][1:], 2):
                    number = view["tokens"][0]["number"]
                    if shown.setdefault(table, number) != number:
                        shown[table] = number
                        delays.append(time.perf_counter() - tapped[table, number])

    def play(table: int) -> None:
        with client.stream(str(table)) as stream:
            for tap in range(TAPS):
                state = next(s for s in stream if s["view"]["chosen"] == ((tap - 1) % 6 if tap else None))
                time.sleep(TAP_SECONDS + table / 100)
                tapped[table, tap % 6 + 1] = time.perf_counter()
                client.request(
                    "/tap", {"table": table, "action": "option", "index": tap % 6, "revision": state["revision"]}
                )

    for _ in range(WATCHERS):
        threading.Thread(target=watch, daemon=True).start()
    with ExitStack() as stack, ThreadPoolExecutor(3) as tables:
        stack.enter_context(client.stream("1"))
        connected.set()
        list(tables.map(play, (2, 3, 4)))
    print(
        f"From a tap to a watcher, {len(delays)} updates: {percentile_95(delays) * 1000:.1f} ms at the 95th percentile"
    )


def main() -> None:
    display, context = TimedDisplay(), multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as data, Served(Path(data), display) as served:
        names = ["Star", "Moon", "Sun", "Heart"]
        served.call(
            lambda: [table.start("give-and-take", names, counters=50) for table in served.app.room.tables.values()]
        )
        alone = percentile_95(press_delays(served.app, display, PRESSES))
        clients = context.Process(
            target=_clients, args=(Client(served.address, served.keys), connected := context.Event())
        )
        clients.start()
        connected.wait()
        report(
            "A press, at the 95th percentile",
            percentile_95(press_delays(served.app, display, PRESSES)),
            alone,
            "with no phones",
        )
        clients.join()


if __name__ == "__main__":
    main()
