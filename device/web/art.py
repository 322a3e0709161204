"""What the page needs only once: the paints, the shapes and its own few words."""

from typing import Any

from device.flows.room import TABLES
from device.screen import shapes, theme
from device.wording import _, colour_word
from rules.shower import COLOURS


def _paint(colour: str) -> dict[str, str]:
    ground, ink = ("#" + bytes(rgb).hex() for rgb in (theme.PAINTS[colour], theme.ink_on(theme.PAINTS[colour])))
    return {"ground": ground, "ink": ink, "shape": theme.SHAPES[colour], "word": colour_word(colour)}


def _svg_path(polygon: shapes.Polygon) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in polygon) + "Z"


def art() -> dict[str, Any]:
    return {
        "paints": {colour: _paint(colour) for colour in COLOURS},
        "paths": {name: list(map(_svg_path, polygons)) for name, polygons in shapes.OUTLINES.items()},
        "pips": shapes.PIPS,
        "tables": list(TABLES),
        "words": words(),
    }


def words() -> dict[str, str]:
    return {
        "welcome": _("What is this screen for?"),
        "table": _("Table"),
        "room": _("The whole room"),
        "organiser": _("Organiser"),
        "menu": _("Menu"),
        "throw": _("Throw for me"),
        "speak": _("Speak"),
        "offline": _("Looking for Umpire…"),
        "expired": _("This code no longer works. Scan the code on Umpire's screen."),
        "stickers": _("Sticker board"),
        "noStickers": _("No stickers yet"),
        "noGames": _("No game is being played"),
        "picture": _("The marbles as they were scored"),
        "names": _("Names"),
        "namesHelp": _("Everyone who may play, one name a line"),
        "seating": _("Seating for the next game"),
        "seatingHelp": _("Clockwise, one name a line"),
        "save": _("Save"),
        "saved": _("Saved"),
        "settings": _("Settings"),
        "results": _("Past results"),
        "day": _("Day"),
        "game": _("Game"),
        "players": _("Players"),
        "winners": _("Winners"),
        "downloads": _("Downloads"),
        "csv": _("Results as CSV"),
        "kitA4": _("Printable kit, A4"),
        "kitLetter": _("Printable kit, Letter"),
        "left": _("Left"),
        "right": _("Right"),
    }
