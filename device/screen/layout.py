"""Lays each kind of view out on a screen of any size."""

import math
import random
from collections.abc import Sequence

from pygame import Rect, Surface

from device.flows.screens import MenuView, PhotoView, PictureView, SpellingView, StandingsView, TurnView, is_celebrating
from device.flows.view import TROPHY, Photo, Pile, Standing, Token, View
from device.screen.canvas import Canvas
from device.screen.controls import Drawn, Wish
from device.screen.emblems import draw_emblem
from device.screen.frame import Frame
from device.screen.marker_table import draw_move, draw_row_of_seats
from device.screen.options import draw_typed
from device.screen.photo import draw_code, draw_photo
from device.screen.pieces import Moves, tokens_during
from device.screen.rects import cut, inset, part, strip, trimmed
from device.screen.seats import LOWEST_SCORE, draw_scores, draw_seats
from device.screen.status import Status
from device.screen.theme import INK, PAINTS, SUNSHINE, WHITE
from device.screen.tokens import arranged, draw_tokens
from device.wording import _

# Sizes of type, as shares of the screen's height.
INSTRUCTION = 0.205  # capitals of 12 mm on a 7-inch screen
OVER_PICTURES = 0.14  # children go by the voice and the pictures, so there the instruction gives way
QUESTION = 0.11
BESIDE_A_PHOTO = 0.15
LARGER = 1.17  # the large theme multiplies those sizes by this

FEW_KEYS = 3  # so many answer keys fit under the players on any screen
LOWEST_FOR_MORE_KEYS = 400  # pixels; a lower screen has no room for more keys than that
CONFETTI_PIECES = 44
CONFETTI_COLOURS = ("red", "yellow", "green", "blue", "orange", "pink")


def _size(frame: Frame, share: float) -> float:
    return frame.unit * share * (LARGER if frame.large else 1)


def _cloth(frame: Frame, area: Rect) -> Rect:
    """Draw the table that things lie on, and return the room on it."""
    area = trimmed(area, "bottom", frame.margin / 3)
    frame.canvas.panel(area, frame.canvas.theme.cloth, frame.unit * 0.05)
    return inset(area, frame.margin)


def _confetti(frame: Frame, area: Rect) -> Rect:
    """Draw confetti that falls down both edges and settles, and return the room between them."""
    if not frame.canvas.theme.drawings:
        return area
    scatter = random.Random(0)  # the same pieces in every frame
    for index in range(CONFETTI_PIECES):
        from_edge, fall = scatter.uniform(0.012, 0.05), scatter.uniform(0, 0.94)
        x = area.left + area.width * (from_edge if index % 2 else 1 - from_edge)
        y = area.top + area.height * (0.03 + fall * frame.status.progress)
        shape, side = scatter.choice(("star", "circle", "diamond")), area.height * scatter.choice((0.03, 0.04, 0.05))
        frame.canvas.badge(shape, (x, y), side, PAINTS[scatter.choice(CONFETTI_COLOURS)])
    return area.inflate(-round(area.width * 0.11), 0)


def _beside_the_players(frame: Frame, tokens: Sequence[Token], area: Rect) -> tuple[Rect, Rect]:
    """Divide an area between some tokens and the players."""
    if not tokens:
        return area, area
    if area.width < area.height:
        above, rest = cut(area, "top", area.height * 0.22)
        return above, trimmed(rest, "top", frame.margin)
    has_photo = any(isinstance(token, Photo) for token in tokens)
    share = 0.2 if len(tokens) == 1 else 0.42 if frame.large else 0.3 if has_photo else 0.25
    places = arranged(tokens, strip(area, "left", area.width * share))
    beside, rest = cut(area, "left", places[0].unionall(places).width + 1)
    return beside, trimmed(rest, "left", frame.margin * 1.5)


def _turn(frame: Frame, view: TurnView) -> None:
    canvas, moves = frame.canvas, Moves(view.transfers, frame.status.progress, view.counted)
    is_cramped = frame.large or frame.unit < LOWEST_FOR_MORE_KEYS
    has_keys = view.choices.are_shown and (len(view.options) <= FEW_KEYS or not is_cramped)
    has_cards = bool(view.seats[0].cards)
    needs_room = has_cards or (has_keys and is_cramped)
    area = _cloth(frame, frame.draw_words(_size(frame, OVER_PICTURES if needs_room else INSTRUCTION)))
    tokens = tokens_during(view, moves)
    if (has_cards or view.tray) and not view.shows_only_the_throw:
        area = draw_row_of_seats(canvas, view.seats, area, moves, frame.unit)
        tokens = [token for token in tokens if not (isinstance(token, Pile) and view.transfers)]  # it is in the move
    if view.is_cheering:
        area = _confetti(frame, area)
    if has_keys:
        area = frame.draw_options_below(area, columns=len(view.options))
    if view.shows_only_the_throw and not view.tray:
        draw_tokens(canvas, tokens, area)
        return
    beside, area = _beside_the_players(frame, tokens, area)
    draw_tokens(canvas, tokens, beside, frame.status.spin)
    if view.tray:
        draw_photo(canvas, view.tray, area)
        return
    if has_cards:
        draw_move(canvas, view, area, moves)
    else:
        draw_seats(canvas, view.seats, view.transfers, area, moves)
    moves.draw_flights(canvas)


def _cup(frame: Frame, view: StandingsView, area: Rect) -> Rect:
    """Draw the trophy, with a lone winner's picture rising out of it, and return the room that is left."""
    beside, rest = _beside_the_players(frame, [TROPHY], area)
    [cup] = arranged([TROPHY], beside)
    pictures = [seat.portrait for seat in view.seats if seat.standing is Standing.WINNER]
    if len(pictures) == 1 and pictures[0] and frame.canvas.theme.drawings:
        sunk = 0.3 * (1 - math.sin(min(frame.status.progress * 2, 1) * math.pi / 2))
        draw_emblem(frame.canvas, pictures[0], part(cup, 0.22, sunk - 0.12, 0.78, sunk + 0.44))
        cup = part(cup, 0.1, 0.28, 0.9, 1.08)
    draw_emblem(frame.canvas, "trophy", cup)
    return rest


def _standings(frame: Frame, view: StandingsView) -> None:
    if view.celebrating:
        frame.body = _confetti(frame, frame.body)
    if not view.seats:
        _menu(frame)
        return
    area = _cloth(frame, frame.draw_options_below(frame.draw_words(_size(frame, OVER_PICTURES))))
    draw_seats(frame.canvas, view.seats, (), _cup(frame, view, area) if view.has_cup else area, Moves())


def _picture(frame: Frame, view: PictureView) -> None:
    area = frame.draw_words(_size(frame, OVER_PICTURES if view.step else INSTRUCTION))
    draw_tokens(frame.canvas, view.tokens, inset(_cloth(frame, area), frame.margin))


def _menu(frame: Frame, tokens: Sequence[Token] = (), spelling: SpellingView | None = None) -> None:
    size = _size(frame, QUESTION)
    question, area = cut(frame.body, "top", max(size * 1.2, 30))
    frame.drawn.wishes.append((question, Wish.SAY_AGAIN))
    if spelling:
        question, field = cut(question, "left", question.width * 0.45)
        draw_typed(frame.canvas, spelling.typed, field.inflate(-round(frame.margin), -round(frame.margin / 2)))
    frame.canvas.text(frame.instruction, question, size)
    # Notes come and go in a list. Room is kept for them, so that nothing jumps under a finger.
    if frame.note or not spelling:
        area = frame.draw_note(area, most=0.45)
    area = area.inflate(0, -round(frame.margin))
    if tokens:
        beside, area = cut(area, "left", area.width * 0.26)
        draw_tokens(frame.canvas, tokens, inset(beside, frame.margin))
    frame.draw_options(area, spelling.columns if spelling else None)


def _photo(frame: Frame, view: PhotoView) -> None:
    canvas, has_list = frame.canvas, view.choices.are_shown
    body = trimmed(frame.body, "bottom", frame.margin / 2)
    is_wide = body.width > body.height
    is_note_long = frame.note_height(body.width * (0.4 if is_wide else 1)) > body.height * 0.4
    if is_note_long:
        body = frame.draw_note(body, most=0.5)
    elif view.seats and not (has_list or frame.large):
        scores, body = cut(body, "bottom", max(frame.unit * 0.1, LOWEST_SCORE))
        draw_scores(canvas, view.seats, range(len(view.seats)), scores, Moves())
        body = trimmed(body, "bottom", frame.margin)
    if is_wide:
        share = 0.5 if has_list else 0.58
        stage, words = part(body, 0, 0, share, 1), part(body, share + 0.02, 0, 1, 1)
    else:
        stage, words = part(body, 0, 0.42, 1, 1), part(body, 0, 0, 1, 0.4)
    if isinstance(view.feature, Photo):
        draw_photo(canvas, view.feature, stage)
        frame.drawn.photo = view.feature, stage
    elif view.feature:
        draw_code(canvas, view.feature, stage)
    else:
        words = body
    if has_list:
        rows = min(len(view.options), 2 if frame.large else 3 if frame.note else 4)
        options, words = cut(words, "bottom", min(rows * frame.options().row_height, words.height * 0.65))
        frame.draw_options(options)
    if frame.note and not is_note_long:
        words = frame.draw_note(words, most=0.65, stretch=1.3)
    canvas.text(frame.instruction, words.inflate(0, -round(frame.margin)), frame.unit * BESIDE_A_PHOTO)


def _framed(surface: Surface, view: View, status: Status) -> Frame:
    """Draw all but the body: the heading, the buttons and any virtual table."""
    canvas, screen = Canvas(surface, status.theme), surface.get_rect()
    if not status.virtual:
        return Frame(canvas, view, status, screen)
    screen, panel = cut(screen, "left", screen.width * 0.64)
    surface.fill(INK, panel)
    room = inset(panel, panel.width * 0.04)
    canvas.text(_("Virtual table"), part(room, 0, 0, 1, 0.12), room.height * 0.08, SUNSHINE)
    draw_photo(canvas, status.virtual, part(room, 0, 0.13, 1, 0.83))
    is_counting = status.virtual_is_counting
    how = _("C drops a counter, and X takes one back") if is_counting else _("Click here or press Space to throw")
    canvas.text(how, part(room, 0, 0.85, 1, 1), room.height * 0.055, WHITE)
    frame = Frame(canvas, view, status, screen)
    frame.drawn.wishes.append((panel, Wish.THROW))
    return frame


def touch_up(surface: Surface, view: View, before: Status, status: Status) -> bool:
    """Bring a view that is already drawn up to date, if only its frame has changed, and say whether that was so."""
    is_animated = is_celebrating(view) or (isinstance(view, TurnView) and bool(view.transfers))
    if status.spin != before.spin or (is_animated and status.progress != before.progress):
        return False
    if (before.theme, before.warning, not before.virtual) != (status.theme, status.warning, not status.virtual):
        return False
    _framed(surface, view, status)
    return True


def draw(surface: Surface, view: View, status: Status) -> Drawn:
    surface.fill(status.theme.paper)
    frame = _framed(surface, view, status)
    match view:
        case TurnView():
            _turn(frame, view)
        case StandingsView():
            _standings(frame, view)
        case PictureView():
            _picture(frame, view)
        case PhotoView():
            _photo(frame, view)
        case MenuView():
            _menu(frame, view.tokens)
        case SpellingView():
            _menu(frame, spelling=view)
    return frame.drawn
