"""Turns views into what the page draws. The page holds no game logic and no wording of its own."""

import csv
import io
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import cv2
import numpy as np
import pygame

from device.files.pictures import encoded
from device.flows.games.catalogue import FLOWS
from device.flows.household import TABLES
from device.flows.view import Paint, Photo, Pile, Seat, Standing, Token, TurnedCard, View
from device.screen import features, shapes, theme
from device.screen.canvas import Canvas
from device.storage.library import Result
from device.wording import _, card_word, colour_word, joined, symbol_of
from rules.shower import COLOURS

PICTURE_SIZE = (960, 640)


def art() -> dict[str, Any]:
    def css(colour: theme.Colour) -> str:
        return "#{:02x}{:02x}{:02x}".format(*colour)

    paints = {
        c: {
            "ground": css(theme.PAINTS[c]),
            "ink": css(theme.ink_on(theme.PAINTS[c])),
            "shape": theme.SHAPES[c],
            "word": colour_word(c),
        }
        for c in COLOURS
    }
    paths = {
        name: ["M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in polygon) + "Z" for polygon in polygons]
        for name, polygons in shapes.OUTLINES.items()
    }
    return {
        "paints": paints,
        "paths": paths,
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


def scored_photo(view: View) -> Photo | None:
    """Return the kept picture of a shower. No other picture from the camera is ever served."""
    return view.feature if isinstance(view.feature, Photo) and view.feature.dots and not view.feature.live else None


def as_jpeg(photo: Photo) -> bytes:
    surface = pygame.Surface(PICTURE_SIZE)
    surface.fill(theme.PAPER)
    features.draw_photo(Canvas(surface), photo, surface.get_rect())
    pixels = np.frombuffer(pygame.image.tostring(surface, "RGB"), np.uint8).reshape(PICTURE_SIZE[1], PICTURE_SIZE[0], 3)
    return encoded(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), np.uint8))


def _token(token: Token) -> dict[str, Any]:
    label = ""
    if isinstance(token, Paint) and token.colour:
        label = colour_word(token.colour)
    elif isinstance(token, TurnedCard) and token.card:
        label = card_word(token.card)
    elif isinstance(token, Pile):
        label = _("Pile: {count}", count=token.count)
    return {"kind": type(token).__name__, "label": label, **asdict(token)}


def seat_json(seat: Seat) -> dict[str, Any]:
    label = {Standing.OUT: _("Out"), Standing.RESTING: _("Resting")}.get(seat.standing, "")
    symbol = symbol_of(seat.name)
    return {**vars(seat), "label": label, "symbol": symbol}


def view_json(view: View) -> dict[str, Any]:
    shown = (
        "title",
        "instruction",
        "note",
        "options",
        "chosen",
        "choice",
        "next_means",
        "arrows_mean",
        "fix_means",
        "celebrating",
        "can_throw",
        "leads_on",
        "spoken",
    )
    return {
        **{name: getattr(view, name) for name in shown},
        "tokens": [_token(token) for token in view.tokens if not isinstance(token, Photo)],
        "seats": [seat_json(seat) for seat in view.seats],
    }


def result_row(result: Result) -> list[str]:
    return [result.day, str(result.table), FLOWS[result.game].title(), joined(result.players), joined(result.winners)]


def results_csv(results: Iterable[Result]) -> bytes:
    def as_text(cell: str) -> str:  # or a spreadsheet would run a name as a formula
        return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    writer = csv.writer(text := io.StringIO())
    writer.writerow([words()[column] for column in ("day", "table", "game", "players", "winners")])
    writer.writerows([as_text(cell) for cell in result_row(result)] for result in results)
    return text.getvalue().encode("utf-8-sig")
