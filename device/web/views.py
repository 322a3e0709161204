"""Turns views into what the page draws. The page holds no game logic and no wording of its own."""

from dataclasses import replace

from device.flows.view import (
    Cards,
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
    TurnedCard,
    View,
)  # fmt: skip
from device.screen import tokens
from device.screen.pieces import Moves, Place
from device.screen.tile import picture_of
from device.web.pictures import Pictures
from device.wording import _, card_word, colour_counts, colour_word, joined, sentences
from rules.values import Json

MOST_PIECES_DRAWN = 40
LIES, ARRIVED, GAP = "o", "*", "."
MIDDLE: Place = (None, None)
PLAIN_FIELDS = (
    "title", "instruction", "note", "chosen", "choice", "next_means", "arrows_mean", "fix_means", "celebrating",
    "can_throw", "arrows_adjust", "leads_on", "press_wanted", "step",
)  # fmt: skip


def without_live_pictures(view: View) -> View:
    """The live camera is never served. Only a still of what was read is: a shower, or a die that is in doubt."""
    stills = tuple(token for token in view.tokens if not (isinstance(token, Photo) and token.live))
    if view.feature is None or (isinstance(view.feature, Photo) and not view.feature.live):
        return view if stills == view.tokens else replace(view, tokens=stills)
    note = sentences(view.note, _("The picture is shown only on Umpire's own screen"))
    return replace(view, tokens=stills, feature=None, note=note, said=view.spoken)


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
    return {"name": pictures.name(token), "words": _described(token), "aspect": tokens.aspect(token)}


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
        "paint": seat.colour and _paint(seat.colour),
    }


def _options(view: View, pictures: Pictures) -> list[Json]:
    """A finger passes over no option on its way, so each shows its own note, unless all have the same."""
    rows = view.rows or [Row()] * len(view.options)
    have_own_notes = len({row.note for row in rows}) > 1
    return [
        {
            "label": label,
            "heading": row.heading,
            "value": row.value,
            "note": row.note if have_own_notes else "",
            "picture": row.picture and token_json(row.picture, pictures),
        }
        for label, row in zip(view.options, rows, strict=False)
    ]


def view_json(view: View, pictures: Pictures) -> Json:
    view, moves = without_live_pictures(view), Moves(view.transfers, counted=view.counted)
    things = [replace(t, count=moves.count(MIDDLE, t.count)) if isinstance(t, Pile) else t for t in view.tokens]
    things += [Numeral(str(view.counted))] if view.counted else []
    photo = view.feature if isinstance(view.feature, Photo) else None
    return {
        **{name: getattr(view, name) for name in PLAIN_FIELDS},
        "tokens": [token_json(token, pictures) for token in things],
        "photo": photo and {"name": pictures.name(photo, is_feature=True), "words": _described(photo)},
        "seats": [_seat(index, seat, moves, pictures) for index, seat in enumerate(view.seats)],
        "options": _options(view, pictures),
        "grid": view.grid and {"columns": view.grid.columns, "typed": view.grid.typed},
    }
