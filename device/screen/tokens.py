"""Draws the things of the game: the die, the colour, the card, piles, emblems and the trophy."""

import math

from pygame import Rect

from device.flows.view import Die, Emblem, Numeral, Paint, Photo, Pile, Token, Trophy, TurnedCard
from device.screen import theme
from device.screen.canvas import Canvas, inset, offset, part, square
from device.screen.shapes import OUTLINES, PIPS
from device.screen.theme import EDGE, INK, MIST, PAINTS, SHAPES, SOFT_INK, WHITE, Colour
from device.wording import _, card_word, colour_word

CARD_INKS = {"give": PAINTS["red"], "take": PAINTS["black"], "nothing": PAINTS["blue"]}
SYMBOL_INKS: dict[str, Colour] = {
    "star": (214, 140, 0), "moon": (70, 84, 190), "sun": (226, 96, 10), "heart": (204, 30, 80), "leaf": (40, 140, 60),
    "bell": (150, 70, 180), "fish": (0, 130, 150), "boat": (140, 84, 40), "magnet": PAINTS["red"],
}  # fmt: skip
QUARTERS = dict(zip(PIPS[4], ("yellow", "red", "green", "blue"), strict=True))
STACK, SMALLEST_LABELLED = 6, 58  # counters, and pixels


def aspect(token: Token) -> float:
    """Return how wide a token is for its height."""
    return 0.8 if isinstance(token, TurnedCard | Pile | Paint) else 1.0


def counters(canvas: Canvas, count: int, rect: Rect, colour: Colour = theme.COUNTER) -> None:
    """Draw counters in stacks, as many as there is room for."""
    stacks = max(math.ceil(min(count, 5 * STACK) / STACK), 1)
    width = min(rect.width / max(stacks, 2), rect.height * 0.72)
    thick, rise = width * 0.5, min((rect.height - width * 0.5) / (STACK - 1), width * 0.2)
    for index in range(min(count, stacks * STACK)):
        stack, level = divmod(index, STACK)
        x = rect.centerx + (stack - stacks / 2) * width
        canvas.disc(Rect(round(x), round(rect.bottom - thick - level * rise), round(width), round(thick)), colour, INK)


def _blank(canvas: Canvas, rect: Rect) -> None:
    canvas.panel(rect, MIST, rect.height * 0.14, EDGE, rect.height / 60)
    canvas.text("?", inset(rect, rect.width * 0.1), rect.height * 0.55, SOFT_INK)


def _die(canvas: Canvas, number: int, rect: Rect) -> None:
    canvas.panel(rect, WHITE, rect.height * 0.18, INK, rect.height / 32)
    for x, y in PIPS[number]:
        canvas.disc(square(offset(rect, x * rect.width * 0.25, y * rect.height * 0.25), rect.height * 0.2), INK)


def _labelled(canvas: Canvas, rect: Rect, ground: Colour, ink: Colour, shape: str, word: str) -> None:
    canvas.panel(rect, ground, rect.height * 0.12, INK, rect.height / 40)
    if rect.width < SMALLEST_LABELLED:  # the instruction has the word
        canvas.badge(shape, rect.center, rect.width * 0.65, ink)
        return
    canvas.badge(shape, part(rect, 0, 0.1, 1, 0.6).center, rect.height * 0.42, ink)
    canvas.text(word, part(rect, 0.06, 0.6, 0.94, 0.97), rect.height * 0.24, ink)


def _spinner(canvas: Canvas, rect: Rect) -> None:
    side = min(rect.size)
    canvas.disc(square(rect.center, side), WHITE, INK)
    for (x, y), colour in QUARTERS.items():
        canvas.badge(SHAPES[colour], offset(rect, x * side * 0.19, y * side * 0.19), side * 0.3, PAINTS[colour])


def _gather_emblem(canvas: Canvas, rect: Rect) -> None:
    side = rect.height
    for (x, y), colour in QUARTERS.items():
        tile = square(offset(rect, x * side * 0.25, y * side * 0.25), side * 0.46)
        canvas.panel(tile, PAINTS[colour], side * 0.07, INK, side / 60)
        canvas.symbol(SHAPES[colour], inset(tile, side * 0.11), theme.ink_on(PAINTS[colour]))


def _give_and_take_emblem(canvas: Canvas, rect: Rect) -> None:
    side = rect.height
    for card, corners, drop in (("give", (0, 0, 0.58, 0.78), -0.16), ("take", (0.42, 0.22, 1, 1), 0.1)):
        place = part(rect, *corners)
        canvas.panel(place, WHITE, side * 0.07, INK, side / 50)
        canvas.badge(card, offset(place, 0, round(side * drop)), side * 0.36, CARD_INKS[card])


def _shower_emblem(canvas: Canvas, rect: Rect) -> None:
    ring, size = ("red", "red", "blue", "yellow", "red", "green"), rect.height * 0.33
    for index, colour in enumerate(ring):
        turn = index * math.tau / len(ring)
        marble = square(offset(rect, size * math.sin(turn), -size * math.cos(turn)), size)
        canvas.disc(marble, PAINTS[colour], INK)
        canvas.disc(part(marble, 0.25, 0.2, 0.47, 0.42), WHITE)


def _emblem(canvas: Canvas, name: str, rect: Rect) -> None:
    games = {"gather": _gather_emblem, "give-and-take": _give_and_take_emblem, "shower": _shower_emblem}
    if name in games:
        games[name](canvas, rect)
    elif name in OUTLINES:
        canvas.symbol(name, inset(rect, rect.height * 0.04), SYMBOL_INKS.get(name, theme.NIGHT))
    else:  # a game that has no picture of its own
        _die(canvas, 5, rect)


def draw_token(canvas: Canvas, token: Token, rect: Rect) -> None:
    match token:
        case Die(int(number)):
            _die(canvas, number, rect)
        case Paint(str(colour)):
            _labelled(canvas, rect, PAINTS[colour], theme.ink_on(PAINTS[colour]), SHAPES[colour], colour_word(colour))
        case Paint(None, True):
            _spinner(canvas, rect)
        case TurnedCard(str(card)):
            _labelled(canvas, rect, WHITE, CARD_INKS[card], card, card_word(card))
        case TurnedCard(None):
            canvas.panel(rect, theme.NIGHT, rect.height * 0.12, INK)
            canvas.badge("star", rect.center, rect.width * 0.55, theme.SUNSHINE)
        case Pile(count):
            counters(canvas, count, part(rect, 0.04, 0.1, 0.96, 0.6))
            label = _("Pile: {count}", count=count) if rect.width >= SMALLEST_LABELLED else str(count)
            canvas.text(label, part(rect, 0, 0.62, 1, 1), rect.height * 0.25)
        case Numeral(text):
            canvas.disc(rect, theme.SUNSHINE, INK)
            canvas.text(text, inset(rect, rect.height * 0.14), rect.height * 0.7)
        case Trophy():
            canvas.symbol("trophy", rect.move(0, max(rect.height // 40, 1)), INK)
            canvas.symbol("trophy", rect, theme.GOLD)
            canvas.badge("star", part(rect, 0, 0.1, 1, 0.5).center, rect.height * 0.28, WHITE)
        case Emblem(name):
            _emblem(canvas, name, rect)
        case Photo():
            canvas.panel(rect, INK, rect.height * 0.04)
            canvas.picture(token.picture, inset(rect, max(rect.height / 32, 1)))
        case _:
            _blank(canvas, rect)
