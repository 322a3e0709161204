"""Lays each kind of view out on a screen of any size."""

from collections.abc import Sequence

from pygame import Rect, Surface

from device.flows.screens import (
    MenuView,
    PhotoView,
    PictureView,
    SpellingView,
    StandingsView,
    TurnView,
    is_celebrating,
)
from device.flows.view import Paint, Photo, Pile, Token, Trophy, View
from device.screen import tokens
from device.screen.canvas import Canvas, cut, inset, part
from device.screen.celebration import draw_confetti, draw_winners_cup
from device.screen.frame import Frame
from device.screen.marker_table import draw_move, draw_row_of_seats
from device.screen.options import draw_typed
from device.screen.photo import draw_photo
from device.screen.pieces import Moves, tokens_during
from device.screen.qr_code import draw_code
from device.screen.seats import draw_scores, draw_seats
from device.screen.status import Status
from device.screen.targets import Drawn
from device.screen.theme import INK, SUNSHINE, WHITE
from device.wording import _

# Sizes of type, as shares of the screen's height.
INSTRUCTION = 0.205  # capitals of 12 mm on a 7-inch screen
OVER_PICTURES = 0.14  # children go by the voice and the pictures, so there the instruction gives way
QUESTION = 0.11
BESIDE_A_PHOTO = 0.15
LARGER = 1.17  # times those, in the large theme

FEW_KEYS = 3  # so many always fit under the players
LOWEST_FOR_MORE_KEYS = 400  # pixels of the screen's height


def _size(frame: Frame, share: float) -> float:
    return frame.unit * share * (LARGER if frame.large else 1)


def _cloth(frame: Frame, area: Rect) -> Rect:
    """Draw the table that things lie on, and return the room on it."""
    area = cut(area, "bottom", frame.margin / 3)[1]
    frame.canvas.panel(area, frame.canvas.theme.cloth, frame.unit * 0.05)
    return inset(area, frame.margin)


def _token_places(frame: Frame, things: Sequence[Token], area: Rect) -> tuple[list[Rect], Rect]:
    """Return the places of the throw's tokens, and the room that is left for the players."""
    if not things:
        return [], area
    if area.width < area.height:
        tray, rest = cut(area, "top", area.height * 0.22)
        return tokens.arranged(things, tray), cut(rest, "top", frame.margin)[1]
    is_asked_about = any(isinstance(thing, Photo) for thing in things)
    share = 0.2 if len(things) == 1 else 0.42 if frame.large else 0.3 if is_asked_about else 0.25
    places = tokens.arranged(things, cut(area, "left", area.width * share)[0])
    tray, rest = cut(area, "left", places[0].unionall(places).width + 1)
    return tokens.arranged(things, tray), cut(rest, "left", frame.margin * 1.5)[1]


def _turn(frame: Frame, view: TurnView) -> None:
    is_cramped = frame.large or frame.unit < LOWEST_FOR_MORE_KEYS
    has_keys = view.choices.are_shown and (len(view.options) <= FEW_KEYS or not is_cramped)
    has_cards = bool(view.seats[0].cards)
    needs_room = has_cards or (has_keys and is_cramped)
    area = frame.draw_words(_size(frame, OVER_PICTURES if needs_room else INSTRUCTION))
    canvas, moves = frame.canvas, Moves(view.transfers, frame.status.progress, view.counted)
    area, things = _cloth(frame, area), tokens_during(view, moves)
    if (has_cards or view.tray) and not view.shows_only_the_throw:
        area = draw_row_of_seats(canvas, view.seats, area, moves, frame.unit)
        things = [thing for thing in things if not (isinstance(thing, Pile) and view.transfers)]  # it is in the move
    if view.is_cheering and canvas.theme.drawings:
        draw_confetti(canvas, area, frame.status.progress)
        area = area.inflate(-round(area.width * 0.11), 0)
    if has_keys:
        area = frame.draw_options_below(area, columns=len(view.options))
    if view.shows_only_the_throw and not view.tray:
        tokens.draw_tokens(canvas, things, area)
        return
    places, area = _token_places(frame, things, area)
    for thing, place in zip(things, places, strict=True):
        if isinstance(thing, Paint) and thing.colour and thing.is_spun and frame.status.spin < 1:
            tokens.draw_spinning(canvas, thing.colour, place, frame.status.spin)
        else:
            tokens.draw_token(canvas, thing, place)
    if view.tray:
        draw_photo(canvas, view.tray, area)
        return
    if has_cards:
        draw_move(canvas, view, area, moves)
    else:
        draw_seats(canvas, view.seats, view.transfers, area, moves)
    moves.draw_flights(canvas)


def _standings(frame: Frame, view: StandingsView) -> None:
    canvas, progress = frame.canvas, frame.status.progress
    if view.celebrating and canvas.theme.drawings:
        draw_confetti(canvas, frame.body.inflate(round(frame.margin), 0), progress)
        frame.body = frame.body.inflate(-round(frame.body.width * 0.11), 0)
    if not view.seats:
        _list(frame, _question(frame))
        return
    area = frame.draw_options_below(frame.draw_words(_size(frame, OVER_PICTURES)))
    cups, area = _token_places(frame, [Trophy()] if view.has_cup else [], _cloth(frame, area))
    for place in cups:
        draw_winners_cup(canvas, view.seats, place, progress)
    draw_seats(canvas, view.seats, (), area, Moves())


def _picture(frame: Frame, view: PictureView) -> None:
    area = frame.draw_words(_size(frame, OVER_PICTURES if view.step else INSTRUCTION))
    tokens.draw_tokens(frame.canvas, view.tokens, inset(_cloth(frame, area), frame.margin))


def _question(frame: Frame, typed: str | None = None) -> Rect:
    """Write a menu's question, with any name that is being spelt beside it, and return what is below."""
    size = _size(frame, QUESTION)
    head, rest = cut(frame.body, "top", max(size * 1.2, 30))
    frame.drawn.words = head
    if typed is not None:
        head, field = cut(head, "left", head.width * 0.45)
        draw_typed(frame.canvas, typed, field.inflate(-round(frame.margin), -round(frame.margin / 2)))
    frame.canvas.text(frame.instruction, head, size)
    return rest


def _list(frame: Frame, area: Rect, beside: Sequence[Token] = (), columns: int | None = None) -> None:
    # Notes come and go in a list. Room is kept for them, so that nothing jumps under a finger.
    if frame.note or columns is None:
        area = frame.draw_note(area, min(frame.note_height(area.width), area.height * 0.45))
    area = area.inflate(0, -round(frame.margin))
    if beside:
        side, area = cut(area, "left", area.width * 0.26)
        tokens.draw_tokens(frame.canvas, beside, inset(side, frame.margin))
    frame.draw_options(area, columns)


def _photo(frame: Frame, view: PhotoView) -> None:
    canvas, is_listed = frame.canvas, view.choices.are_shown
    body = cut(frame.body, "bottom", frame.margin / 2)[1]
    is_wide = body.width > body.height
    note_is_long = frame.note_height(round(body.width * (0.4 if is_wide else 1))) > body.height * 0.4
    if note_is_long:
        body = frame.draw_note(body, min(frame.note_height(body.width), body.height * 0.5))
    elif view.seats and not (is_listed or frame.large):
        strip, body = cut(body, "bottom", max(frame.unit * 0.1, 26))
        draw_scores(canvas, view.seats, range(len(view.seats)), strip, Moves())
        body = cut(body, "bottom", frame.margin)[1]
    if is_wide:
        share = 0.5 if is_listed else 0.58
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
    if is_listed:
        rows = min(len(view.options), 2 if frame.large else 3 if frame.note else 4)
        area, words = cut(words, "bottom", min(rows * frame.options().row_height, words.height * 0.65))
        frame.draw_options(area)
    if frame.note and not note_is_long:
        words = frame.draw_note(words, min(frame.note_height(words.width) * 1.3, words.height * 0.65))
    canvas.text(frame.instruction, words.inflate(0, -round(frame.margin)), frame.unit * BESIDE_A_PHOTO)


def _virtual_table(canvas: Canvas, table: Photo, is_counting: bool, area: Rect) -> None:
    canvas.surface.fill(INK, area)
    room = inset(area, area.width * 0.04)
    canvas.text(_("Virtual table"), part(room, 0, 0, 1, 0.12), room.height * 0.08, SUNSHINE)
    draw_photo(canvas, table, part(room, 0, 0.13, 1, 0.83))
    how = _("C drops a counter, and X takes one back") if is_counting else _("Click here or press Space to throw")
    canvas.text(how, part(room, 0, 0.85, 1, 1), room.height * 0.055, WHITE)


def _framed(surface: Surface, view: View, status: Status) -> Frame:
    """Draw all but the body: the heading, the buttons and any virtual table."""
    canvas, screen, beside = Canvas(surface, status.theme), surface.get_rect(), None
    if status.virtual:
        screen, beside = part(screen, 0, 0, 0.64, 1), part(screen, 0.64, 0, 1, 1)
        _virtual_table(canvas, status.virtual, status.virtual_is_counting, beside)
    frame = Frame(canvas, view, status, screen)
    frame.drawn.virtual_table = beside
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
            _list(frame, _question(frame), beside=view.tokens)
        case SpellingView():
            _list(frame, _question(frame, view.typed), columns=view.columns)
    return frame.drawn
