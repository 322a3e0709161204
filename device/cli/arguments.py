"""The commands and their flags. Other people's scripts rely on these: add to them, and never change one."""

import os
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter, _SubParsersAction
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from device import __version__
from device.cli import flags
from device.kit import CAMERAS, PAPERS, PARTS
from device.languages import SHIPPED
from device.limits import TABLES, THEME_NAMES
from rules import GAMES

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"
KIT = Path("umpire-kit.pdf")
BUNDLE = Path("umpire-report.zip")
BACKUP = Path("umpire-backup.zip")
# An abbreviation that works today would break when a flag is added.
STYLE: dict[str, Any] = {"formatter_class": RawDescriptionHelpFormatter, "allow_abbrev": False}
EXAMPLES = {
    "play": ["", "play --game give-and-take --players Ada,Ben,Cy", "play --camera none"],
    "read": ["read dice throw.jpg", "read marbles floor.jpg", "read cards pile.jpg"],
    "read dice": ["read dice throw.jpg --with-colour", "read dice photos/ --json --annotate marked/"],
    "read marbles": ["read marbles floor.jpg --colours red,blue,purple --players red,blue"],
    "read cards": ["read cards pile.jpg", "read cards photos/ --json --annotate marked/"],
    "read counters": ["read counters tray.jpg --empty bare.jpg", "read counters photos/ --annotate marked/"],
    "read names": ["read names members.csv"],
    "watch": ["watch table.mp4 --json"],
    "replay": ["replay game.jsonl", "replay games/ --json"],
    "export": ["export games/"],
    "backup": ["backup /media/stick/club.zip"],
    "restore": ["restore /media/stick/club.zip"],
    "kit": ["kit --for gather", "kit plans.pdf --for building --camera webcam --paper letter"],
    "gallery": ["gallery screens/", "gallery dark/ --theme dark --language fr"],
    "voice": ["voice", "voice en_US-ljspeech-medium"],
    "doctor": ["doctor", "doctor --bundle report.zip"],
}


def _default_data_folder() -> Path:
    if service := os.environ.get("STATE_DIRECTORY"):
        return Path(service)
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "umpire"


def _examples(*names: str) -> str:
    return "examples:\n" + "\n".join(f"  umpire {example}".rstrip() for name in names for example in EXAMPLES[name])


def _command(commands: Commands, name: str, about: str) -> ArgumentParser:
    return commands.add_parser(name.split()[-1], help=about, description=about, epilog=_examples(name), **STYLE)


def _add_with_colour(command: ArgumentParser) -> None:
    about = "read the colour die or spinner too"
    command.add_argument("--with-colour", "--with-color", action="store_true", help=about)


def _add_colours(command: ArgumentParser, about: str) -> None:
    command.add_argument("--colours", "--colors", type=flags.colour_list, metavar="C,C...", help=about)


def _add_json(*commands: ArgumentParser) -> None:
    for command in commands:
        command.add_argument("--json", action="store_true", help="print one JSON object a line")


def _add_data(*commands: ArgumentParser) -> None:
    for command in commands:
        about = "where games and settings are kept (%(default)s)"
        command.add_argument("--data", metavar="DIR", type=Path, default=_default_data_folder(), help=about)


def _play(commands: Commands) -> None:
    play = _command(commands, "play", "play a game (the default)")
    play.add_argument("--game", type=str.lower, choices=GAMES, help="with --players, skip the menus")
    play.add_argument("--pack", type=str.lower, choices=("screen", "printed", "written"), help="for give-and-take")
    play.add_argument("--hands-free", action="store_true", help="the next player's throw ends a turn that is sure")
    _add_colours(play, "for shower: by seat, then the neutral one")
    play.add_argument("--seed", type=int, metavar="N", help="fix the on-screen pack and the virtual table")
    about = "may be repeated: the next four flags, where they follow it, are that table's"
    play.add_argument("--table", action=flags.NextTable, type=int, choices=TABLES, metavar="N", help=about)
    play.set_defaults(tables={})
    for_the_table = partial(play.add_argument, action=flags.ForTheTable)
    for_the_table("--players", type=flags.name_list, metavar="NAME,NAME...", help="clockwise")
    for_the_table("--camera", metavar="SOURCE", help="auto, pi[:N], usb[:N], phone, virtual, none, a URL or a video")
    for_the_table("--presses", type=Path, metavar="FILE", help="lines of SECONDS BUTTON, played on mock pins")
    for_the_table("--record", type=Path, metavar="FILE", help="also write the game's record there")
    play.add_argument("--web", type=flags.address, metavar="HOST:PORT", help="serve the phone page there")
    about = "draw off screen, be silent, and run a video at full speed"
    play.add_argument("--headless", action="store_true", help=about)
    _add_data(play)


def _read(commands: Commands) -> None:
    read = _command(commands, "read", "read dice, marbles, cards or counters in pictures, or names in a list")
    pieces = read.add_subparsers(dest="pieces", required=True)

    dice = _command(pieces, "read dice", "read the dice in pictures")
    _add_with_colour(dice)

    marbles = _command(pieces, "read marbles", "read the marbles and chains in pictures")
    _add_colours(marbles, "all the colours on the table")
    about = "the colours that can win a chain"
    marbles.add_argument("--players", type=flags.colour_list, default=(), metavar="C,C...", help=about)
    marbles.add_argument("--diameter", type=flags.diameter, metavar="PX", help="a marble's rough size")

    cards = _command(pieces, "read cards", "read the playing cards in pictures as give, take or nothing")
    cards.set_defaults(empty=None)
    counters = _command(pieces, "read counters", "count the counters, coins, buttons or beans in pictures")
    for command in (dice, marbles, counters):
        command.add_argument("--empty", metavar="PICTURE", help="the same view with nothing on the table")
    for command in (dice, marbles, cards, counters):
        command.add_argument("pictures", nargs="+", metavar="PICTURE", help="pictures, or folders of them")
        about = "save the pictures here with the reading drawn on"
        command.add_argument("--annotate", metavar="DIR", type=Path, help=about)

    names = _command(pieces, "read names", "say whom a list of members would add")
    names.add_argument("files", nargs="+", metavar="FILE", help="text files, or spreadsheets saved as CSV")
    names.set_defaults(command="read_names")
    _add_json(dice, marbles, cards, counters, names)


def _parser(only_play: bool) -> ArgumentParser:
    about = "A camera referee for Gather the Markers, Give and Take, and Meteor Shower."
    umpire = ArgumentParser(prog="umpire", description=about, epilog=_examples("play", "read dice", "watch"), **STYLE)
    umpire.add_argument("--version", action="version", version=f"umpire {__version__}")
    commands = umpire.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _play(commands)
    if only_play:  # making the other commands would delay the first screen
        return umpire
    _read(commands)

    watch = _command(commands, "watch", "list the throws in a video")
    watch.add_argument("video", metavar="VIDEO", help="from a fixed camera above the table")
    _add_with_colour(watch)

    replay = _command(commands, "replay", "check records and print how each game stands")
    replay.add_argument("records", nargs="+", metavar="RECORD", help="records, or folders of them")

    export = _command(commands, "export", "write every saved game as a record")
    export.add_argument("out", type=Path, metavar="OUT_DIR", help="the folder to write them to")

    backup_file = partial(flags.file_or_folder, BACKUP)
    backup = _command(commands, "backup", "write all that the data folder holds to one file")
    backup.add_argument("file", type=backup_file, metavar="FILE", help="the zip file to write")
    restore = _command(commands, "restore", "bring a backup back, and keep what it replaces")
    restore.add_argument("file", type=backup_file, metavar="FILE", help="what backup wrote")

    kit = _command(commands, "kit", "make a PDF of cards, a spinner, stickers, rules and building plans")
    pdf = partial(flags.file_or_folder, KIT)
    kit.add_argument("out", type=pdf, nargs="?", default=KIT, metavar="PDF", help="the file to write (%(default)s)")
    about = "print only what this game needs, or the plans; may be repeated"
    kit.add_argument("--for", dest="parts", action="append", type=str.lower, choices=PARTS, help=about)
    kit.add_argument("--camera", type=str.lower, choices=CAMERAS, help=f"that the plans' stand is for ({CAMERAS[0]})")
    kit.add_argument("--paper", type=str.lower, choices=PAPERS, default=PAPERS[0], help="its size (%(default)s)")

    gallery = _command(commands, "gallery", "save every screen at every size")
    about = "their look (%(default)s)"
    gallery.add_argument("--theme", type=str.lower, choices=THEME_NAMES, default=THEME_NAMES[0], help=about)
    gallery.add_argument("--language", type=str.lower, choices=SHIPPED, default="en", help="their words (%(default)s)")
    gallery.add_argument("out", type=Path, metavar="DIR", help="the folder to write them to")

    voice = _command(commands, "voice", "download and set up a natural voice")
    about = "one of Piper's voices, in place of the usual one for the language"
    voice.add_argument("name", nargs="?", type=flags.voice_name, metavar="NAME", help=about)

    doctor = _command(commands, "doctor", "check each part of the device, and time the readers")
    bundle = partial(flags.file_or_folder, BUNDLE)
    doctor.add_argument("--bundle", type=bundle, nargs="?", const=BUNDLE, metavar="ZIP", help="pack a bug report")

    _add_json(watch, replay)
    _add_data(export, backup, restore, kit, voice, doctor)
    return umpire


def parse(words: Sequence[str]) -> Namespace:
    """Plain `umpire`, with or without flags, means `umpire play`."""
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["play", *words]
    return _parser(only_play=words[0] == "play").parse_args(words)
