"""Measures how long the device speaks in a turn, over whole games in the plain voice at the usual speed.

python -m bench.talking. Every speech is counted to its end, with the pauses between its phrases."""

import random
import statistics
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from device.flows.dice.flow import DiceFlow
from device.gallery.player import Player
from device.gallery.tours import show_throw
from device.screen.displays import Display
from device.settings.declared import Settings
from device.sight.messages import CameraHealth, SeenCard
from device.system.plain_voice import in_plain_voice
from device.system.voice import AFTER_A_CLAUSE, AFTER_A_SENTENCE, seconds_of
from device.wording import phrases
from rules.gather import COLOURS
from rules.give_and_take import HALF_PACKS

TURNS = 400  # of each kind of game
CASES = (
    ("gather", ["Star", "Moon", "Sun"], {"colour": "die"}),
    ("give-and-take", ["Margaret", "Tom", "Priya", "Bill"], {"pack": "screen"}),
    ("give-and-take", ["Margaret", "Tom", "Priya", "Bill"], {"pack": "written"}),
)


@cache
def _seconds_of_phrase(phrase: str) -> float:
    return seconds_of(in_plain_voice(phrase, Settings()))


def seconds_to_say(speech: str) -> float:
    parts = phrases(speech)
    pauses = (AFTER_A_CLAUSE if phrase[-1] in ",:" else AFTER_A_SENTENCE for phrase in parts[:-1])
    return sum(map(_seconds_of_phrase, parts)) + sum(pauses)


def _play_a_turn(player: Player, chance: random.Random, has_cards: bool) -> None:
    """A child who has a choice takes another than the marked one half of the time."""
    show_throw(player, None, chance.randint(1, 6), colour=chance.choice(COLOURS))
    if has_cards:
        player.sees(SeenCard((chance.choice(HALF_PACKS[0]),)))
    flow = player.app.table.flow
    if isinstance(flow, DiceFlow) and flow.turn.choice and chance.random() < 0.5:
        player.press("right")
    player.press("next")


def main() -> None:
    for game, names, answers in CASES:
        chance, turns = random.Random(1), list[float]()
        with tempfile.TemporaryDirectory() as data, closing(Player(Path(data), display=Display((320, 240)))) as player:
            player.sees(CameraHealth(""))
            while len(turns) < TURNS:
                player.heard.clear()
                player.start(game, names, **answers)
                while not player.saved.state.over:
                    _play_a_turn(player, chance, answers.get("pack") == "written")
                    turns.append(sum(map(seconds_to_say, player.heard)))
                    player.heard.clear()
        print(f"{game} {answers}: {statistics.mean(turns):.2f} s a turn over {len(turns)}, at most {max(turns):.1f} s")


if __name__ == "__main__":
    main()
