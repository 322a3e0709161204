"""Draws the things of the game: the die, the colour, the card, the pile, marbles and the rest."""

import io
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Rect, Vector2

from device.buttons.presses import Button
from device.flows import view
from device.flows.view import Token
from device.screen import theme
from device.screen.canvas import Canvas
from device.screen.emblems import QUARTERS, draw_die, draw_emblem, marble
from device.screen.keys import draw_key
from device.screen.pieces import Moves, piece
from device.screen.rects import best_columns, cut, inset, offset, part, square
from device.screen.shapes import Drawing, Stroke, arc, clock_face
from device.screen.theme import INK, PAINTS, SHAPES, WHITE, WOOD, Colour, Theme, darker, ink_on, mixed
from device.screen.tile import draw_cards
from device.wording import _, card_word, colour_word

SMALLEST_LABELLED = 62  # pixels; a narrower token has no room for its word
GAP = 0.08  # the space between two tokens, as a share of their height
PLACES_IN_THE_BOWL = [(x - row / 2, 4 - row) for row in (4, 3, 2, 1) for x in range(row + 1)]
"""Where markers lie in the bowl, from the bottom row up."""
BOWL = Drawing(
    Stroke(darker(WOOD, 0.65), arc(0, 0.2, 0.86, 0, 180, 0.72), 0.2),
    Stroke(WOOD, arc(0, 0.2, 0.86, 0, 180, 0.72), 0.1),
    Stroke(mixed(WOOD, WHITE, 0.45), [(-0.72, 0.36), (0.72, 0.36)], 0.06, filled=False),
)
SPINNER_DISC = Drawing(
    Stroke(INK, arc(0, 0, 0.98)),
    *(Stroke(PAINTS[colour], [(0, 0), *arc(0, 0, 0.92, 90 * n, 90 * n + 90)]) for n, colour in enumerate(QUARTERS)),
)
SPINNER_ARROW = [(-0.5, 0), (0.63, 0), (0.38, -0.17), (0.38, 0.17), (0.63, 0)]
RESTING_DEGREES = -37  # where the arrow points before it is spun
SPIN_DEGREES = 900  # the arrow turns so far before it stops
STEP_DEGREES = 15  # the arrow is drawn only at multiples of this angle, so that each drawing can be cached


@cache
def _arrow(degrees: int) -> Drawing:
    line = [(x, y) for x, y in (Vector2(point).rotate(degrees) for point in SPINNER_ARROW)]
    return Drawing(Stroke(INK, line, 0.24, filled=False), Stroke(WHITE, line, 0.14, filled=False))


def _spinner(canvas: Canvas, rect: Rect, degrees: int) -> None:
    canvas.drawing(SPINNER_DISC, rect)
    canvas.drawing(_arrow(degrees), rect)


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
        case view.Photo(picture):
            return float(picture.shape[1] / picture.shape[0])
    return 1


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
    for across, up in reversed(PLACES_IN_THE_BOWL[: pile.count]):
        canvas.drawing(piece(), square(offset(bowl, across * side * 0.9, -up * side * 0.68), side * 1.15))
    canvas.drawing(BOWL, bowl)
    usual = _("Pile: {count}", count=pile.count) if rect.width >= SMALLEST_LABELLED else str(pile.count)
    canvas.text(pile.label or usual, caption, caption.height * 0.85)


def _marbles(canvas: Canvas, marbles: view.Marbles, rect: Rect) -> None:
    """They lie in a zigzag."""
    count, spacing = len(marbles.colours), 0.92 if marbles.touching else 1.35
    side = min(rect.width / (1 + spacing * (count - 1)), rect.height * 0.6)
    for index, colour in enumerate(marbles.colours):
        centre = offset(rect, (index - (count - 1) / 2) * side * spacing, side * (0.19 if index % 2 else -0.19))
        canvas.drawing(marble(colour), square(centre, side))


def _round_a_table(canvas: Canvas, pictures: Sequence[str], rect: Rect) -> None:
    side = rect.height
    canvas.disc(square(rect.center, side * 0.56), WOOD, darker(WOOD, 0.65))
    for name, place in zip(pictures, clock_face(len(pictures), side * 0.35), strict=True):
        draw_emblem(canvas, name, square(offset(rect, *place), side * min(0.3, 2 / len(pictures))))


def draw_token(canvas: Canvas, token: Token, rect: Rect, spin: float = 1) -> None:
    """`spin` is how far the screen's own spinner has got."""
    match token:
        case view.Die(number):
            draw_die(canvas, number, rect)
        case view.Paint(str(colour), is_spun=True) if spin < 1:  # it slows down, and stops in the middle of the colour
            degrees = 45 + 90 * QUARTERS.index(colour) - SPIN_DEGREES * (1 - spin) ** 3
            _spinner(canvas, rect, round(degrees / STEP_DEGREES) * STEP_DEGREES % 360)
        case view.Paint(str(colour)):
            _labelled(canvas, rect, PAINTS[colour], ink_on(PAINTS[colour]), SHAPES[colour], colour_word(colour))
        case view.Paint(spinner=True):
            _spinner(canvas, rect, RESTING_DEGREES)
        case view.Paint():
            canvas.panel(rect, canvas.theme.quiet, rect.height * 0.22, canvas.theme.edge, rect.height / 36)
            canvas.text("?", inset(rect, rect.width * 0.1), rect.height * 0.6, canvas.theme.soft_ink)
        case view.TurnedCard(str(card)):
            _labelled(canvas, rect, WHITE, theme.CARD_INKS[card], card, card_word(card))
        case view.TurnedCard():  # its back
            canvas.panel(rect, WHITE, rect.height * 0.16, INK, rect.height / 36)
            canvas.panel(inset(rect, rect.height / 13), theme.NIGHT, rect.height * 0.1)
            draw_emblem(canvas, "sticker", inset(rect, rect.width * 0.2))
        case view.Pile():
            _pile(canvas, token, rect)
        case view.Numeral(text):
            canvas.disc(square(rect.center, min(rect.size)), theme.SUNSHINE, INK)
            canvas.text(text, inset(rect, rect.height * 0.13), rect.height * 0.7, INK)
        case view.Emblem(name):
            draw_emblem(canvas, name, rect)
        case view.Cards(cards):
            draw_cards(canvas, None, cards, rect, Moves())
        case view.Marbles():
            _marbles(canvas, token, rect)
        case view.Circle(pictures):
            _round_a_table(canvas, pictures, rect)
        case view.Key(button):
            name = {"next": _("NEXT"), "fix": _("FIX")}.get(button, "")
            draw_key(canvas, Button(button), part(rect, 0, 0.15, 1, 0.85), name)
        case view.Photo():
            canvas.panel(rect, INK, rect.height * 0.08)
            canvas.picture(token.picture, inset(rect, max(rect.height / 28, 1)))


def _width(row: Sequence[Token]) -> float:
    """Return a row's width, as a multiple of its height."""
    return sum(aspect(token) + GAP for token in row) - GAP


def arranged(tokens: Sequence[Token], area: Rect) -> list[Rect]:
    """Return the tokens' places, in as many rows as makes them largest."""
    if not tokens:
        return []
    columns = best_columns(len(tokens), area, sum(map(aspect, tokens)) / len(tokens))
    rows = [tokens[start : start + columns] for start in range(0, len(tokens), columns)]
    height = min(area.width / max(map(_width, rows)), area.height / (len(rows) * (1 + GAP) - GAP))
    places = []
    for number, row in enumerate(rows):
        left = area.centerx - height * _width(row) / 2
        top = area.centery + height * ((number - len(rows) / 2) * (1 + GAP) + GAP / 2)
        for token in row:
            places.append(Rect(round(left), round(top), round(height * aspect(token)), round(height)))
            left += height * (aspect(token) + GAP)
    return places


def draw_tokens(canvas: Canvas, tokens: Sequence[Token], area: Rect, spin: float = 1) -> None:
    for token, place in zip(tokens, arranged(tokens, area), strict=True):
        draw_token(canvas, token, place, spin)


def as_png(tokens: Sequence[Token], size: tuple[float, float], look: Theme) -> bytes:
    """Return tokens on a clear ground, for the phone page and the kit."""
    surface = pygame.Surface((round(size[0]), round(size[1])), pygame.SRCALPHA, 32)
    draw_tokens(Canvas(surface, look), tokens, surface.get_rect())
    pygame.image.save(surface, png := io.BytesIO(), "png")
    return png.getvalue()
