"""Draws the things of the game: the die, the colour, the card, the pile, marbles and the rest."""

import io
import math
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Rect

from device.buttons.presses import Button
from device.flows import view
from device.flows.view import Token
from device.screen import emblems, keys, pieces
from device.screen.canvas import Canvas, best_columns, cut, inset, offset, part, square
from device.screen.colour_cards import draw_cards
from device.screen.emblems import CARD_INKS, MARBLES, QUARTERS, STICKER
from device.screen.shapes import arc
from device.screen.strokes import Drawing, Stroke
from device.screen.theme import INK, LIGHT, NIGHT, PAINTS, SHAPES, SUNSHINE, WHITE, WOOD, Colour, Theme, ink_on, mixed
from device.wording import _, card_word, colour_word

SMALLEST_LABELLED = 62  # pixels
GAP = 0.08  # of a token's height
HEAPED = [(x - row / 2, 4 - row) for row in (4, 3, 2, 1) for x in range(row + 1)]
"""Where markers lie in the bowl, from the bottom row up."""
_BOWL = arc(0, 0.2, 0.86, 0, 180, 0.72)
BOWL = Drawing(
    Stroke(mixed(WOOD, INK, 0.65), _BOWL, 0.2),
    Stroke(WOOD, _BOWL, 0.1),
    Stroke(mixed(WOOD, WHITE, 0.45), [(-0.72, 0.36), (0.72, 0.36)], 0.06, filled=False),
)
SPINNER_DISC = Drawing(
    Stroke(INK, arc(0, 0, 0.98)),
    *(
        Stroke(PAINTS[colour], [(0, 0), *arc(0, 0, 0.92, 90 * quarter, 90 * quarter + 90)])
        for quarter, colour in enumerate(QUARTERS.values())
    ),
)
SPINNER_ARROW = [(-0.5, 0), (0.63, 0), (0.38, -0.17), (0.38, 0.17), (0.63, 0)]
RESTING_DEGREES = -37
SPIN_DEGREES = 900  # that the arrow turns before it stops
STEP_DEGREES = 15  # between the arrows that are drawn, so that each is drawn only once


@cache
def _arrow(degrees: int) -> Drawing:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    line = [(x * cos - y * sin, x * sin + y * cos) for x, y in SPINNER_ARROW]
    return Drawing(Stroke(INK, line, 0.24, filled=False), Stroke(WHITE, line, 0.14, filled=False))


def _spinner(canvas: Canvas, rect: Rect, degrees: int) -> None:
    canvas.drawing(SPINNER_DISC, rect)
    canvas.drawing(_arrow(degrees), rect)


def draw_spinning(canvas: Canvas, colour: str, rect: Rect, progress: float) -> None:
    """The arrow slows down, and stops in the middle of the colour."""
    stop = 45 + 90 * list(QUARTERS.values()).index(colour)
    degrees = stop - SPIN_DEGREES * (1 - progress) ** 3
    _spinner(canvas, rect, round(degrees / STEP_DEGREES) * STEP_DEGREES % 360)


def aspect(token: Token) -> float:
    """Return how wide a token is for its height."""
    match token:
        case view.TurnedCard():
            return 0.86
        case view.Cards(cards):
            return 0.75 * len(cards)
        case view.Marbles(colours, touching):
            return max((0.45 if touching else 0.6) * len(colours), 1)
        case view.Key(Button.NEXT | Button.FIX):
            return 1.5
    return 1


def _blank(canvas: Canvas, rect: Rect) -> None:
    canvas.panel(rect, canvas.theme.quiet, rect.height * 0.22, canvas.theme.edge, rect.height / 36)
    canvas.text("?", inset(rect, rect.width * 0.1), rect.height * 0.6, canvas.theme.soft_ink)


def _labelled(canvas: Canvas, rect: Rect, ground: Colour, ink: Colour, shape: str, word: str) -> None:
    canvas.panel(rect, ground, rect.height * 0.16, INK, rect.height / 36)
    if rect.width < SMALLEST_LABELLED:  # the instruction has the word
        canvas.badge(shape, rect.center, rect.width * 0.65, ink)
        return
    canvas.badge(shape, part(rect, 0, 0.1, 1, 0.6).center, rect.height * 0.42, ink)
    canvas.text(word, part(rect, 0.06, 0.58, 0.94, 0.96), rect.height * 0.25, ink)


def _pile(canvas: Canvas, pile: view.Pile, rect: Rect) -> None:
    caption, above = cut(rect, "bottom", rect.height * 0.3)
    bowl = square(above.center, min(above.size))
    side = bowl.width * 0.19
    for across, up in reversed(HEAPED[: pile.count]):
        canvas.drawing(pieces.piece(), square(offset(bowl, across * side * 0.9, -up * side * 0.68), side * 1.15))
    canvas.drawing(BOWL, bowl)
    usual = _("Pile: {count}", count=pile.count) if rect.width >= SMALLEST_LABELLED else str(pile.count)
    canvas.text(pile.label or usual, caption, caption.height * 0.85)


def _marbles(canvas: Canvas, marbles: view.Marbles, rect: Rect) -> None:
    count, spacing = len(marbles.colours), 0.92 if marbles.touching else 1.35
    side = min(rect.width / (1 + spacing * (count - 1)), rect.height * 0.6)
    for index, colour in enumerate(marbles.colours):
        centre = offset(rect, (index - (count - 1) / 2) * side * spacing, side * (0.19 if index % 2 else -0.19))
        canvas.drawing(MARBLES[colour], square(centre, side))


def _circle(canvas: Canvas, pictures: Sequence[str], rect: Rect) -> None:
    side = rect.height
    canvas.disc(square(rect.center, side * 0.56), WOOD, mixed(WOOD, INK, 0.65))
    for index, name in enumerate(pictures):
        turn = index * math.tau / len(pictures)
        centre = offset(rect, side * 0.35 * math.sin(turn), -side * 0.35 * math.cos(turn))
        emblems.draw_emblem(canvas, name, square(centre, side * min(0.3, 2 / len(pictures))))


def draw_token(canvas: Canvas, token: Token, rect: Rect) -> None:
    match token:
        case view.Die(number):
            emblems.draw_die(canvas, number, rect)
        case view.Paint(str(colour)):
            _labelled(canvas, rect, PAINTS[colour], ink_on(PAINTS[colour]), SHAPES[colour], colour_word(colour))
        case view.Paint(None, True):
            _spinner(canvas, rect, RESTING_DEGREES)
        case view.TurnedCard(str(card)):
            _labelled(canvas, rect, WHITE, CARD_INKS[card], card, card_word(card))
        case view.TurnedCard(None):
            canvas.panel(rect, WHITE, rect.height * 0.16, INK, rect.height / 36)
            canvas.panel(inset(rect, rect.height / 13), NIGHT, rect.height * 0.1)
            canvas.drawing(STICKER, inset(rect, rect.width * 0.2))
        case view.Pile():
            _pile(canvas, token, rect)
        case view.Numeral(text):
            canvas.disc(square(rect.center, min(rect.size)), SUNSHINE, INK)
            canvas.text(text, inset(rect, rect.height * 0.13), rect.height * 0.7, INK)
        case view.Trophy():
            emblems.draw_emblem(canvas, "trophy", rect)
        case view.Emblem(name):
            emblems.draw_emblem(canvas, name, rect)
        case view.Cards(cards):
            draw_cards(canvas, None, cards, rect, pieces.Moves())
        case view.Marbles():
            _marbles(canvas, token, rect)
        case view.Circle(pictures):
            _circle(canvas, pictures, rect)
        case view.Key(button):
            keys.draw_key(canvas, Button(button), part(rect, 0, 0.15, 1, 0.85), keys.name_of(Button(button)))
        case view.Photo():
            canvas.panel(rect, INK, rect.height * 0.08)
            canvas.picture(token.picture, inset(rect, max(rect.height / 28, 1)))
        case _:
            _blank(canvas, rect)


def _height(rows: Sequence[Sequence[Token]], area: Rect) -> float:
    widest = max(sum(aspect(token) + GAP for token in row) - GAP for row in rows)
    return min(area.width / widest, area.height / (len(rows) * (1 + GAP) - GAP))


def arranged(tokens: Sequence[Token], area: Rect) -> list[Rect]:
    """Return the tokens' places, in as many rows as makes them largest."""
    if not tokens:
        return []
    columns = best_columns(len(tokens), area, sum(map(aspect, tokens)) / len(tokens))
    rows = [tokens[start : start + columns] for start in range(0, len(tokens), columns)]
    height, places = _height(rows, area), []
    for number, row in enumerate(rows):
        left = area.centerx - height * (sum(aspect(token) + GAP for token in row) - GAP) / 2
        top = area.centery + height * ((number - len(rows) / 2) * (1 + GAP) + GAP / 2)
        for token in row:
            places.append(Rect(round(left), round(top), round(height * aspect(token)), round(height)))
            left += height * (aspect(token) + GAP)
    return places


def draw_tokens(canvas: Canvas, tokens: Sequence[Token], area: Rect) -> None:
    for token, place in zip(tokens, arranged(tokens, area), strict=True):
        draw_token(canvas, token, place)


def as_png(token: Token, height: int, theme: Theme = LIGHT) -> bytes:
    """Return a token on a clear ground."""
    surface = pygame.Surface((round(height * aspect(token)), height), pygame.SRCALPHA, 32)
    draw_token(Canvas(surface, theme), token, surface.get_rect())
    pygame.image.save(surface, png := io.BytesIO(), "png")
    return png.getvalue()
