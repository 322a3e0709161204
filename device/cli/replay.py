"""umpire replay"""

import argparse

from device.cli.flags import as_file, with_folders_opened
from device.cli.output import Answer, answer_each
from device.files.text import read_text
from rules import Game, Record


def _in_words(game: Game) -> str:
    if game.over:
        standing = "won by " + (" and ".join(game.players[seat] for seat in game.winners) or "nobody")
    else:
        standing = "in play" if game.turn is None else f"{game.players[game.turn]} to play"
    totals = ", ".join(f"{name} {total}" for name, total in zip(game.players, game.totals, strict=True))
    return f"{game.NAME}, {standing} ({totals})"


def _answer(file: str) -> Answer:
    text = read_text(as_file(file, ".jsonl records"))
    game = Record.parse(text.split("\n")).replay()
    return Answer(game.summary(), _in_words(game))


def run(args: argparse.Namespace) -> int:
    return answer_each(with_folders_opened(args.records, [".jsonl"]), _answer, args.json)
