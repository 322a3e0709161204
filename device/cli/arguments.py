"""The commands and their flags. Other people's scripts rely on these: add to them, and never change one."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from device import __version__
from device.storage.settings import default_data_folder
from rules import GAMES
from rules.shower import COLOURS

EXAMPLES = {
    "play": ["", "play --game give-and-take --players Ada,Ben,Cy", "play --camera none"],
    "read dice": ["read dice throw.jpg --with-colour", "read dice photos/ --json --annotate marked/"],
    "read marbles": ["read marbles floor.jpg --colours red,blue,purple --players red,blue"],
    "watch": ["watch table.mp4 --json"],
    "replay": ["replay games/00001-gather.jsonl"],
    "export": ["export games/"],
    "kit": ["kit kit.pdf --paper letter"],
    "gallery": ["gallery screens/"],
    "doctor": ["doctor", "doctor --bundle report.zip"],
}


class WrongCall(Exception):
    """The flags make no sense together."""


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _colours(text: str) -> list[str]:
    colours = _names(text.lower())
    if unknown := [colour for colour in colours if colour not in COLOURS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(COLOURS)}")
    if len(set(colours)) < len(colours):
        raise argparse.ArgumentTypeError("a colour is named twice")
    return colours


def _diameter(text: str) -> float:
    try:
        if 8 <= float(text) <= 10_000:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of pixels from 8 to 10000")


def _address(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not colon or not port.isdecimal() or int(port) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 0.0.0.0:8080")
    return host.strip("[]") or "0.0.0.0", int(port)


def _examples(*names: str) -> str:
    return "examples:\n" + "\n".join(f"  umpire {example}".rstrip() for name in names for example in EXAMPLES[name])


def _command(
    commands: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, about: str, *shared: str
) -> argparse.ArgumentParser:
    command = commands.add_parser(
        name.split()[-1],
        help=about,
        description=about,
        epilog=_examples(name),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if "pictures" in shared:
        command.add_argument("pictures", nargs="+", metavar="PICTURE", help="pictures, or folders of them")
        command.add_argument("--empty", metavar="PICTURE", help="the same view with nothing on the table")
        command.add_argument(
            "--annotate", metavar="DIR", type=Path, help="save the pictures here with the reading drawn on"
        )
    if "colour" in shared:
        command.add_argument(
            "--with-colour", "--with-color", action="store_true", help="read the colour die or spinner too"
        )
    if "json" in shared:
        command.add_argument("--json", action="store_true", help="print one JSON object a line")
    if "data" in shared:
        command.add_argument(
            "--data",
            metavar="DIR",
            type=Path,
            default=default_data_folder(),
            help="where games and settings are kept (%(default)s)",
        )
    return command


def _add_play(play: argparse.ArgumentParser) -> None:
    play.add_argument("--game", type=str.lower, choices=GAMES, help="with --players, skip the menus")
    play.add_argument("--players", type=_names, metavar="NAME,NAME...", help="clockwise")
    play.add_argument(
        "--colours", "--colors", type=_colours, metavar="C,C...", help="for shower: by seat, then the neutral one"
    )
    play.add_argument("--seed", type=int, metavar="N", help="fix the on-screen pack and the virtual table")
    play.add_argument("--camera", metavar="SOURCE", help="auto, pi, usb, usb:N, virtual, none or a video file")
    play.add_argument("--presses", type=Path, metavar="FILE", help="lines of SECONDS BUTTON, played on mock pins")
    play.add_argument("--record", type=Path, metavar="FILE", help="also write the game's record there")
    play.add_argument("--web", type=_address, metavar="HOST:PORT", help="serve the phone page there")
    play.add_argument(
        "--headless", action="store_true", help="draw off screen, make no sound, and run a video at full speed"
    )


def parser() -> argparse.ArgumentParser:
    umpire = argparse.ArgumentParser(
        prog="umpire",
        description="A camera referee for Gather the Markers, Give and Take, and Meteor Shower.",
        epilog=_examples("play", "read dice", "watch"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    umpire.add_argument("--version", action="version", version=f"umpire {__version__}")
    commands = umpire.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _add_play(_command(commands, "play", "play a game (the default)", "data"))
    read = commands.add_parser("read", help="read dice or marbles in pictures").add_subparsers(
        dest="pieces", required=True
    )
    _command(read, "read dice", "read the dice in pictures", "pictures", "colour", "json")
    marbles = _command(read, "read marbles", "read the marbles and chains in pictures", "pictures", "json")
    marbles.add_argument("--colours", "--colors", type=_colours, metavar="C,C...", help="all the colours on the table")
    marbles.add_argument("--players", type=_colours, metavar="C,C...", help="the colours that can win a chain")
    marbles.add_argument("--diameter", type=_diameter, metavar="PX", help="a marble's rough size")
    _command(commands, "watch", "list the throws in a video", "colour", "json").add_argument("video", metavar="VIDEO")
    _command(commands, "replay", "check records and print how each game stands", "json").add_argument(
        "records", nargs="+", metavar="RECORD"
    )
    _command(commands, "export", "write every saved game as a record", "data").add_argument(
        "out", type=Path, metavar="OUT_DIR"
    )
    kit = _command(commands, "kit", "make a PDF of cards, a spinner, a colour die and stickers", "data")
    kit.add_argument("out", type=Path, nargs="?", default=Path("umpire-kit.pdf"), metavar="PDF")
    kit.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    _command(commands, "gallery", "save every screen at every size").add_argument("out", type=Path, metavar="DIR")
    doctor = _command(commands, "doctor", "check each part of the device, and time the readers", "data")
    doctor.add_argument(
        "--bundle", type=Path, nargs="?", const=Path("umpire-report.zip"), metavar="ZIP", help="pack a bug report"
    )
    return umpire


def with_command(words: Sequence[str]) -> list[str]:
    """Plain `umpire`, with or without flags, means `umpire play`."""
    plain = not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version"))
    return ["play", *words] if plain else list(words)
