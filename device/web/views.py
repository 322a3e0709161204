"""Turns views into what the page draws. The page holds no game logic and no wording of its own."""

from collections.abc import Sequence
from dataclasses import asdict

from device.flows import view as shown
from device.flows.screens import MenuView, PhotoView, PictureView, SpellingView, StandingsView, TurnView, seats_on
from device.flows.view import Choices, Emblem, Holding, Paint, Photo, Row, Seat, Token, View
from device.screen.pieces import Heap, Moves, tokens_during
from device.screen.tile import why_away, with_one_card
from device.screen.tokens import aspect
from device.web.pictures import Pictures
from device.wording import _, card_word, colour_counts, colour_word, joined, marbles_of
from rules.values import Json

MOST_PIECES_DRAWN = 40  # a larger heap shows only its number
LONGEST_KEY = 3  # options of up to so many letters are drawn as keys
LONGEST_IN_A_PAIR = 20  # options of up to so many letters stand two to a row
LONGEST_ANSWER = 12  # answers of up to so many letters stand several to a row
FEW = 3  # a list of so many options or fewer is drawn large


def _described(token: Token) -> str:
    """Return what a screen reader says for a token. One that only decorates has no words."""
    match token:
        case shown.Die(int(number)):
            return _("The die shows {number}", number=number)
        case shown.Paint(str(colour)):
            return colour_word(colour)
        case shown.TurnedCard(str(card)):
            return card_word(card)
        case shown.Pile(count, label):
            return label or _("Pile: {count}", count=count)
        case shown.Numeral(text):
            return text
        case shown.Cards(cards):
            return colour_counts(dict(cards))
        case shown.Marbles(colours):
            return joined([colour_word(colour) for colour in colours])
        case shown.Photo():
            return _("What the camera saw")
    return ""


def token_json(token: Token, pictures: Pictures, is_large: bool = False) -> Json:
    return {
        "name": pictures.name(token, is_large),
        "words": _described(token),
        "aspect": aspect(token),
        "spins": isinstance(token, Paint) and token.is_spun and bool(token.colour),
    }


def _heap(heap: Heap, before: int, moves: Moves, has_pieces: bool = True) -> Json:
    fillings, count = moves.fillings(heap, before), moves.count(heap, before)
    return {
        "count": count,
        "pieces": fillings if has_pieces and len(fillings) <= MOST_PIECES_DRAWN else [],
        "change": f"{count - before:+}".replace("-", "\N{MINUS SIGN}") if count != before else "",
    }


def _seat(index: int, seat: Seat, moves: Moves, pictures: Pictures) -> Json:
    return {
        "name": seat.name,
        "standing": seat.standing,
        "holds": seat.holds,
        "away": why_away(seat),
        "picture": token_json(Emblem(seat.portrait), pictures) if seat.portrait else None,
        "wins": "" if seat.wins is None else _("Won: {count}", count=seat.wins),
        "heap": _heap((index, None), seat.total, moves, seat.holds is Holding.COUNTERS and not seat.colour),
        "cards": [{"colour": c, "word": colour_word(c), **_heap((index, c), count, moves)} for c, count in seat.cards],
        "paint": seat.colour and {"colour": seat.colour, "word": marbles_of(seat.colour, seat.of_own_colour)},
    }


def _option(row: Row, view: View, pictures: Pictures) -> Json:
    if isinstance(view, TurnView) and isinstance(row.picture, Paint):  # the whole button has the colour
        return {"label": row.label, "note": "", "paint": row.picture.colour}
    return {
        "label": row.label,
        "heading": row.heading,
        "value": row.value,
        "note": row.note if view.choices.have_own_notes else "",
        "picture": row.picture and token_json(row.picture, pictures),
    }


def _are_short(choices: Choices, letters: int) -> bool:
    return all(len(row.label) <= letters and not row.value and not row.picture for row in choices.rows)


def _layout(view: View) -> str:
    """Return the class in game.css that lays the options out."""
    choices = view.choices
    if isinstance(view, SpellingView):
        return "grid"
    if _are_short(choices, LONGEST_KEY) and not choices.have_own_notes:
        return "keys"
    if isinstance(view, TurnView) or choices.is_for_arrows_only:
        return "answers" if all(len(row.label) <= LONGEST_ANSWER for row in choices.rows) else "answers long"
    if len(choices.rows) <= FEW:
        return "list few"
    return "list short" if _are_short(choices, LONGEST_IN_A_PAIR) else "list"


def _move(view: TurnView, moves: Moves, pictures: Pictures) -> Json | None:
    """Return the cards that give markers and the card that gets them, for a child who cannot read the order."""

    def card(index: int, colour: str | None) -> Json:
        return _seat(index, with_one_card(view.seats[index], colour), moves, pictures)

    if not view.transfers or (first := view.transfers[0]).target is None or first.target_card is None:
        return None
    givers = [card(move.source, move.source_card) for move in view.transfers if move.source is not None]
    return {"from": givers, "to": card(first.target, first.target_card)}


def _stage(view: View, pictures: Pictures) -> Json:
    """Return the part that depends on the kind of view: its tokens, seats, photo and move."""
    tokens: Sequence[Token] = ()
    seats, moves, photo = seats_on(view), Moves(), None
    own: Json = {"kind": "menu"}
    match view:
        case TurnView():
            moves = Moves(view.transfers, counted=view.counted)
            tokens, seats, photo = tokens_during(view, moves), () if view.shows_only_the_throw else seats, view.tray
            move = _move(view, moves, pictures)
            own = {"kind": "turn", "move": move, "can_throw": view.can_throw, "celebrating": view.is_cheering}
        case StandingsView():
            tokens = [shown.TROPHY] if view.has_cup else []
            own = {"kind": "standings", "celebrating": view.celebrating}
        case PhotoView(feature=Photo() as feature):
            photo, own = feature, {"kind": "photo"}
        case PictureView():
            tokens, own = view.tokens, {"kind": "picture", "step": view.step}
        case SpellingView():
            own = {"kind": "spelling", "typed": view.typed, "columns": view.columns}
        case MenuView() if not view.choices.have_own_notes:
            tokens = view.tokens
    return {
        **own,
        "tokens": [token_json(token, pictures) for token in tokens],
        "seats": [_seat(index, seat, moves, pictures) for index, seat in enumerate(seats)],
        "photo": photo and token_json(photo, pictures, is_large=True),
    }


def _needs_next(view: View) -> bool:
    """Say whether a tablet shows NEXT. It does not where a tap on an option, or on the speaker, does the same."""
    if isinstance(view, TurnView):
        return view.buttons.next != _("Say again")
    return not (view.choices.tap_accepts and view.choice)


def view_json(view: View, pictures: Pictures) -> Json:
    return {
        "title": view.title,
        "instruction": view.instruction,
        "note": view.note,
        "buttons": asdict(view.buttons),
        "options": [_option(row, view, pictures) for row in view.choices.rows],
        "chosen": view.chosen,
        "speaker": token_json(Emblem("speaker"), pictures),
        "layout": _layout(view),
        "needs_next": _needs_next(view),
        **_stage(view, pictures),
    }
