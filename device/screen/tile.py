"""Draws one player's tile: the picture, the name, and what they hold."""

from pygame import Rect

from device.flows.view import Holding, Seat, Standing
from device.screen import emblems, pieces
from device.screen.canvas import Canvas, cut, inset, part
from device.screen.colour_cards import draw_cards
from device.screen.pieces import Moves
from device.screen.theme import INK, PAINTS, SHAPES, ink_on
from device.wording import _, symbol_of

STARRING = (Standing.TURN, Standing.WINNER)
AWAY = (Standing.OUT, Standing.RESTING)
LOWEST_NAME = 14
ONE_LINE = 3.6  # width for height, from which a name and a score stand side by side
TALL = 1.05  # height for width, from which the picture goes above the name


def picture_of(seat: Seat) -> str | None:
    return seat.picture or symbol_of(seat.name)


def _marbles(canvas: Canvas, seat: Seat, colour: str, rect: Rect) -> None:
    """Draw the total, and under it, in the player's colour, how many are of that colour."""
    (label, number), ink = cut(rect, "bottom", min(rect.height * 0.4, rect.width * 0.3)), ink_on(PAINTS[colour])
    canvas.text(str(seat.total), number, number.height)
    canvas.panel(label, PAINTS[colour], label.height * 0.5, INK, 1)
    side = min(label.height * 0.55, label.width * 0.16)
    canvas.badge(SHAPES[colour], part(label, 0.05, 0, 0.25, 1).center, side, ink)
    canvas.text(str(seat.of_own_colour), part(label, 0.24, 0, 0.96, 1), label.height * 0.7, ink)


def _counters(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves) -> None:
    if canvas.theme.large:  # the number needs all the room
        number, heap = rect, Rect(rect.center, (0, 0))
    elif rect.height > 0.75 * rect.width:
        number, heap = cut(rect, "top", rect.height * 0.5)
    else:
        number, heap = cut(rect, "left", rect.width * 0.44)
    canvas.text(str(moves.total(index, seat.total)), number, number.height)
    if seat.holds is Holding.STICKERS:
        for spot in pieces.spots(seat.total, heap):
            canvas.drawing(emblems.STICKER, spot)
    else:
        moves.draw_heap(canvas, (index, None), seat.total, heap, canvas.theme.soft_ink)


def _holding(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves, with_markers: bool) -> None:
    if seat.standing in AWAY:
        word = _("Out") if seat.standing is Standing.OUT else _("Resting: {count}", count=seat.total)
        canvas.text(word, rect, min(rect.height * 0.45, rect.width * 0.25), canvas.theme.soft_ink)
    elif seat.cards:
        draw_cards(canvas, index, seat.cards, rect, moves, with_markers)
    elif seat.colour:
        _marbles(canvas, seat, seat.colour, rect)
    elif seat.holds is Holding.POINTS:
        canvas.text(str(moves.total(index, seat.total)), rect, rect.height)
    else:
        _counters(canvas, index, seat, rect, moves)


def _heading(canvas: Canvas, seat: Seat, room: Rect, with_markers: bool) -> Rect:
    """Draw the picture, the name and the games won, and return the room that is left."""
    picture = picture_of(seat)
    if picture and not seat.cards and room.height > TALL * room.width and not canvas.theme.large:
        above, room = cut(room, "top", room.height * 0.27)
        emblems.draw_emblem(canvas, picture, above)
        picture = None
    share = 0.46 if not with_markers else 0.26 if seat.cards and not canvas.theme.large else 0.3
    head, rest = cut(room, "top", max(min(room.height * share, room.width * 0.25), LOWEST_NAME))
    if picture:
        beside, head = cut(head, "left", head.height * 1.1)
        emblems.draw_emblem(canvas, picture, beside)
    if seat.wins is not None:
        score, head = cut(head, "right", head.height * 1.7)
        emblems.draw_emblem(canvas, "trophy", part(score, 0, 0.08, 0.5, 0.92))
        canvas.text(str(seat.wins), part(score, 0.48, 0, 1, 1), head.height * 0.85)
    canvas.text(seat.name, head, head.height * 0.92, align="left" if picture else "centre", is_name=True)
    return cut(rest, "top", max(rest.height / 30, 1))[1]


def draw_tile(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves, with_markers: bool = True) -> None:
    room = canvas.tile(rect, seat.standing in STARRING, canvas.theme.quiet if seat.standing in AWAY else None)
    _holding(canvas, index, seat, _heading(canvas, seat, room, with_markers), moves, with_markers)


def draw_score(canvas: Canvas, index: int, seat: Seat, rect: Rect, moves: Moves) -> None:
    """Draw a player who has no room for a tile: the picture, the name if it fits, and the total."""
    ground = PAINTS[seat.colour] if seat.colour else canvas.theme.quiet if seat.standing in AWAY else canvas.theme.tile
    ink, picture = ink_on(ground) if seat.colour else canvas.theme.ink, picture_of(seat)
    if seat.standing is Standing.TURN and not seat.colour:
        canvas.panel(rect, canvas.theme.lit, rect.height * 0.25, canvas.theme.accent, max(rect.height / 16, 2))
    else:
        canvas.panel(rect, ground, rect.height * 0.25, canvas.theme.edge, 1)
    room = inset(rect, max(rect.height * 0.07, 1)).inflate(-round(min(rect.height * 0.2, rect.width * 0.04)), 0)
    if room.width > ONE_LINE * room.height:
        line, name = cut(room, "right", room.height * 2.1)
    elif room.height >= 2 * LOWEST_NAME or not (picture or seat.colour):
        name, line = cut(room, "top", room.height * 0.46)
    else:
        name, line = None, room
    if name:
        canvas.text(seat.name, name, room.height * 0.6, ink, is_name=True)
    if picture or seat.colour:
        mark, line = cut(line, "left", line.width * 0.45)
        if seat.colour:
            canvas.badge(SHAPES[seat.colour], mark.center, min(mark.size) * 0.6, ink)
        else:
            emblems.draw_emblem(canvas, picture or "", mark)
    canvas.text(str(moves.total(index, seat.total)), line, line.height, ink)
