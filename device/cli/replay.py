"""umpire replay"""

import argparse
import sys
from pathlib import Path

from device.cli.answers import Answer, answer_each
from device.files.folders import refuse_folder, with_folders_opened
from device.files.older_text import read_older_text
from rules import Game, Record


def _in_words(game: Game) -> str:
    if game.over:
        standing = "won by " + (" and ".join(game.players[seat] for seat in game.winners) or "nobody")
    else:
        standing = "in play" if game.turn is None else f"{game.players[game.turn]} to play"
    totals = ", ".join(f"{name} {total}" for name, total in zip(game.players, game.totals, strict=True))
    return f"{game.NAME}, {standing} ({totals})"


def _answer(file: str) -> Answer:
    refuse_folder(file, ".jsonl records")
    stored = read_older_text(Path(file))
    game = Record.parse(stored.text.split("\n")).replay()
    if stored.doubt:
        print(f"{file}: {stored.doubt}", file=sys.stderr)
    return game.summary(), _in_words(game)


def run(args: argparse.Namespace) -> int:
    return answer_each(with_folders_opened(args.records, [".jsonl"]), _answer, args.json)
