"""Turns views into what the page draws. The page holds no game logic and no wording of its own."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from device.flows.screens import (
    MenuView,
    PhotoView,
    PictureView,
    SpellingView,
    StandingsView,
    TurnView,
)
from device.flows.view import (
    Cards,
    Choices,
    Die,
    Emblem,
    Holding,
    Marbles,
    Numeral,
    Paint,
    Photo,
    Pile,
    Row,
    Seat,
    Standing,
    Token,
    Trophy,
    TurnedCard,
    View,
)
from device.screen import tokens
from device.screen.pieces import Moves, Place, tokens_during
from device.screen.tile import picture_of
from device.web.pictures import Pictures
from device.wording import _, card_word, colour_counts, colour_word, joined, marbles_of
from rules.values import Json

MOST_PIECES_DRAWN = 40
LIES = "o"  # a piece that stays in its heap
ARRIVED = "*"  # one that has just joined it
GAP = "."  # where one has just left
LONGEST_KEY = 3  # letters of an option that is drawn as a key
LONGEST_IN_A_PAIR = 20  # letters of an option that leaves room for another beside it
LONGEST_ANSWER = 12  # letters of an answer that shares its row with several others
FEW = 3  # options, which are drawn large


def _described(token: Token) -> str:
    """Return what a screen reader says for a token. One that only decorates has no words."""
    match token:
        case Die(int(number)):
            return _("The die shows {number}", number=number)
        case Paint(str(colour)):
            return colour_word(colour)
        case TurnedCard(str(card)):
            return card_word(card)
        case Pile(count, label):
            return label or _("Pile: {count}", count=count)
        case Numeral(text):
            return text
        case Cards(cards):
            return colour_counts(dict(cards))
        case Marbles(colours):
            return joined([colour_word(colour) for colour in colours])
        case Photo():
            return _("What the camera saw")
    return ""


def token_json(token: Token, pictures: Pictures) -> Json:
    picture = {"name": pictures.name(token), "words": _described(token), "aspect": tokens.aspect(token)}
    return {**picture, "spins": True} if isinstance(token, Paint) and token.is_spun and token.colour else picture


def _heap(place: Place, before: int, moves: Moves) -> Json:
    """Pieces are shown as they will lie, with a gap for each that has left or is still to come."""
    left = sum(flight.source == place and flight.share > 0 for flight in moves.flights)
    coming = (ARRIVED if flight.share == 1 else GAP for flight in moves.flights if flight.target == place)
    pieces, count = LIES * (before - left) + GAP * left + "".join(coming), moves.count(place, before)
    change = f"{count - before:+}".replace("-", "\u2212") if count != before else ""
    return {"count": count, "pieces": pieces if len(pieces) <= MOST_PIECES_DRAWN else "", "change": change}


def _paint(colour: str) -> Json:
    return {"colour": colour, "word": colour_word(colour)}


def _seat(index: int, seat: Seat, moves: Moves, pictures: Pictures) -> Json:
    away = {Standing.OUT: _("Out"), Standing.RESTING: _("Resting: {count}", count=seat.total)}
    heap, picture = _heap((index, None), seat.total, moves), picture_of(seat)
    return {
        "name": seat.name,
        "standing": seat.standing,
        "holds": seat.holds,
        "away": away.get(seat.standing, ""),
        "picture": picture and token_json(Emblem(picture), pictures),
        "wins": "" if seat.wins is None else _("Won: {count}", count=seat.wins),
        "heap": {**heap, "pieces": ""} if seat.holds is Holding.POINTS or seat.colour else heap,
        "cards": [{**_paint(colour), **_heap((index, colour), count, moves)} for colour, count in seat.cards],
        "paint": seat.colour and {"colour": seat.colour, "word": marbles_of(seat.colour, seat.of_own_colour)},
    }


def _option(row: Row, with_note: bool, is_painted: bool, pictures: Pictures) -> Json:
    if is_painted and isinstance(row.picture, Paint):
        return {"label": row.label, "note": "", "paint": row.picture.colour}
    return {
        "label": row.label,
        "heading": row.heading,
        "value": row.value,
        "note": row.note if with_note else "",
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


def _stage(
    pictures: Pictures, things: Sequence[Token] = (), seats: Sequence[Seat] = (), moves: Moves | None = None
) -> Json:
    return {
        "tokens": [token_json(token, pictures) for token in things],
        "seats": [_seat(index, seat, moves or Moves(), pictures) for index, seat in enumerate(seats)],
    }


def _move(view: TurnView, moves: Moves, pictures: Pictures) -> Json | None:
    """Return the cards that give markers and the card that gets them, for a child who cannot read the order."""

    def card(index: int, colour: str | None) -> Json:
        seat = view.seats[index]
        only = replace(seat, cards=tuple(card for card in seat.cards if card[0] == colour), wins=None)
        return _seat(index, only, moves, pictures)

    if not view.transfers or (first := view.transfers[0]).target is None or first.target_card is None:
        return None
    givers = [card(move.source, move.source_card) for move in view.transfers if move.source is not None]
    return {"from": givers, "to": card(first.target, first.target_card)}


def _photo(photo: Photo, pictures: Pictures) -> Json:
    return {"name": pictures.name(photo, is_feature=True), "words": _described(photo)}


def _of_its_kind(view: View, pictures: Pictures) -> Json:
    match view:
        case TurnView():
            moves = Moves(view.transfers, counted=view.counted)
            stage = _stage(pictures, tokens_during(view, moves), () if view.shows_only_the_throw else view.seats, moves)
            shown = {"move": _move(view, moves, pictures), "photo": view.tray and _photo(view.tray, pictures)}
            return {"kind": "turn", **stage, **shown, "can_throw": view.can_throw, "celebrating": view.is_cheering}
        case StandingsView():
            stage = _stage(pictures, [Trophy()] if view.has_cup else [], view.seats)
            return {"kind": "standings", **stage, "celebrating": view.celebrating}
        case PhotoView(feature=Photo() as photo):
            return {"kind": "photo", **_stage(pictures, seats=view.seats), "photo": _photo(photo, pictures)}
        case PictureView():
            return {"kind": "picture", **_stage(pictures, view.tokens)}
        case SpellingView():
            return {"kind": "spelling", **_stage(pictures), "typed": view.typed, "columns": view.columns}
        case MenuView() if not view.choices.have_own_notes:
            return {"kind": "menu", **_stage(pictures, view.tokens)}
    return {"kind": "menu", **_stage(pictures)}


def _needs_next(view: View) -> bool:
    """A tablet leaves NEXT out where a tap on an option, or on its own button for saying again, does the same."""
    if isinstance(view, TurnView):
        return view.buttons.next != _("Say again")
    return not (view.choices.tap_accepts and view.choice)


def view_json(view: View, pictures: Pictures) -> Json:
    choices = view.choices
    return {
        "title": view.title,
        "instruction": view.instruction,
        "note": view.note,
        "buttons": asdict(view.buttons),
        "options": [_option(row, choices.have_own_notes, isinstance(view, TurnView), pictures) for row in choices.rows],
        "chosen": choices.chosen,
        "say_again": _("Say it again"),
        "speaker": token_json(Emblem("speaker"), pictures),
        "layout": _layout(view),
        "needs_next": _needs_next(view),
        **_of_its_kind(view, pictures),
    }
