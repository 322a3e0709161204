"""umpire read names"""

import argparse
from pathlib import Path

from device.cli.output import Answer, answer_each
from device.club.name_lists import listed_in, within_room
from device.club.people import MOST_MEMBERS


def _answer(file: str) -> Answer:
    people = list(within_room(listed_in(Path(file)), MOST_MEMBERS, is_member=lambda name: False))
    names = [listed.name for listed in people if not listed.fault]
    left_out = [{"line": line, "text": text, "why": why} for line, text, why in people if why]
    lines = [", ".join(names) or "no names"]
    lines += [f"  line {line} is left out: {text!r}: {why}" for line, text, why in people if why]
    return Answer({"names": names, "left_out": left_out} if left_out else {"names": names}, "\n".join(lines))


def run(args: argparse.Namespace) -> int:
    return answer_each(args.files, _answer, args.json)
