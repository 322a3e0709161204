"""Plays generated throws through the whole device: python -m bench.throws [THROWS [SEED]]."""

import itertools
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import cv2

from bench.filmed_tables import FilmedTable
from device.flows.screens import TurnView
from device.flows.view import Die
from device.gallery.player import Player
from device.screen.displays import Display
from device.sight.messages import CameraHealth
from device.sight.watchers import TableWatcher
from device.virtual.table import FRAMES_A_SECOND
from vision.frames import Frame
from vision.pictures import Picture

THROWS_A_TABLE = 15
FRAMES_TO_ANSWER = 24
ILLEGIBLE = "illegible and asked about"


def play(table: FilmedTable, player: Player, chance: random.Random) -> Counter[str]:
    watcher, tally = TableWatcher(), Counter[str]()

    def shown() -> int | None:
        assert isinstance(player.view, TurnView)
        return next(token.number for token in player.view.tokens if isinstance(token, Die))

    def film(pictures: Iterable[Picture], until_read: bool = False) -> None:
        for picture in pictures:
            player.clock.now += 1 / FRAMES_A_SECOND
            for sighting in watcher.see(Frame(player.clock(), picture), player.app.look):
                player.sees(sighting)
            if until_read and shown():
                return

    player.sees(CameraHealth(""))
    player.start("give-and-take", ["Star", "Moon"], counters=50)
    film(table.wait(3))
    for _ in range(THROWS_A_TABLE):
        film(table.throw(value := chance.randint(1, 6)))
        early, prompt = shown(), player.view.instruction
        film(table.wait(FRAMES_TO_ANSWER), until_read=True)
        right = shown() == value and not early
        asked = player.view.buttons.next != "Done" and (bool(shown()) or player.view.instruction != prompt)
        may_ask = asked and not table.is_legible
        tally.update(throws=1, right=right or may_ask, asked=asked and not may_ask, wrong=not right and not asked)
        tally.update({ILLEGIBLE: may_ask})
        if player.view.buttons.arrows == "Answer":  # it asks whether this was a throw at all
            while player.view.buttons.next != "Yes":
                player.press("right")
            player.press("next")
        while shown() != value:
            player.press("right")
        player.press("next")
        film(itertools.chain(table.fetch(), table.wait(chance.choice([0, 3, 8]))))
    return tally


def main(throws: int = 3000, first_seed: int = 100_000) -> None:
    cv2.setNumThreads(1)
    total = Counter[str]()
    for seed in itertools.count(first_seed):
        table = FilmedTable(seed)
        with tempfile.TemporaryDirectory() as data, closing(Player(Path(data), display=Display((320, 240)))) as player:
            total += (tally := play(table, player, random.Random(seed)))
        if tally["right"] < THROWS_A_TABLE or tally["asked"]:
            print(f"table {seed}: {dict(tally)}", flush=True)
        if total["throws"] >= throws:
            break
    shares = ", ".join(f"{key} {100 * total[key] / total['throws']:.2f}%" for key in ("right", "asked", "wrong"))
    print(f"{total['throws']} throws: {shares}; {total[ILLEGIBLE]} {ILLEGIBLE}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
