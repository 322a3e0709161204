"""Tells when a card has been laid down, by reading the places where the tracker has seen a change."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from vision.cards.card import Card
from vision.cards.outline import LENGTH, bounds_of, straightened, width_of
from vision.cards.pack import Learnt, recognised
from vision.cards.printed import find_printed
from vision.cards.reader import find_cards
from vision.evidence import Doubt
from vision.frames import Frame
from vision.pictures import Box, Picture, is_dark
from vision.tracking.blobs import Blob, Kind
from vision.tracking.table import Update
from vision.tracking.tracker import REST_SECONDS, Arrival, RolledOut, Track
from vision.watching.pacing import Pacing
from vision.watching.pile import Novelty, Pile, is_hidden

DOUBTFUL_SECONDS = 0.6  # a card that is hard to read must lie still for so long
HANDLED_SECONDS = 1.5  # a card that may be in a shuffler's hand must lie still for so long
LOOK_AGAIN_SECONDS = 0.3  # between two readings of a place that has not settled
HELD_UP = 1.2  # a card that looks so many times wider than those on the table is held in the air
SMALLEST_CARD = 0.7  # of the usual width; a smaller thing that rolls, or lies away from the pile, is no card
MAY_BE_NO_CARD = 0.25  # with a greater chance of being no card, a card is provisional
CLOSE_UP_PX = (160, 224)  # the picture of a card that the screen shows
CLOSE_UP_MARGIN = 8  # pixels of table around it


@dataclass(frozen=True, eq=False)
class LaidCard:
    card: Card
    doubt: Doubt | None
    close_up: Picture

    @property
    def gives_way(self) -> bool:
        """It is provisional: it may not have been played, so the next card takes its place."""
        may_be_no_card = self.card.evidence.chances[None] > MAY_BE_NO_CARD
        return may_be_no_card or self.doubt in (Doubt.DARK, Doubt.HANDLED, Doubt.JOKER)


class LaidCards:
    def __init__(self, frame: Frame, printed: Sequence[str] = ()) -> None:
        """Cards that lie face up in this frame were not laid down.

        For the kit's pack, `printed` holds what the card with each mark says.
        """
        self._printed, self._pile, self._pacing = printed, Pile(), Pacing(frame.time)
        self._width: float | None = None
        self._unread: list[Box] = []
        self._due_at = frame.time
        self._motion: deque[tuple[float, Blob]] = deque()
        for card in self._cards_in(frame, Box.of(frame.picture())):
            self._pile.lay(card, Novelty.NEW, frame.time)

    def see(self, update: Update, pack: tuple[Learnt, ...] = ()) -> LaidCard | None:
        self._pacing.note_frame(update.time)
        self._note_motion(update)
        tracks = (event.track for event in update.events if not isinstance(event, RolledOut))
        if changed := [track.blob.box for track in tracks if self._may_be_a_card(track)]:
            self._unread, self._due_at = [*self._unread, *changed], update.time
        if not self._unread or update.time < self._due_at or self._pacing.must_wait:
            return None
        self._pacing.note_look()
        laid, self._unread = self._look(update.frame, self._unread, pack)
        self._due_at = update.time + LOOK_AGAIN_SECONDS
        return laid

    def _note_motion(self, update: Update) -> None:
        self._motion += ((update.time, t.blob) for t in [*update.things, *update.hands] if t.blob.is_moving)
        while self._motion and update.time - self._motion[0][0] > HANDLED_SECONDS:
            self._motion.popleft()

    def _may_be_a_card(self, track: Track) -> bool:
        """On the pile, a card may differ from the last by one pip."""
        blob = track.blob
        is_small = max(blob.box.width, blob.box.height) < SMALLEST_CARD * (self._width or 0)
        if track.arrival is Arrival.ROLLED:
            return not is_small
        return self._pile.meets(blob.box) or not (is_small or blob.kind is Kind.HOLE)

    def _cards_in(self, frame: Frame, box: Box, width: float | None = None) -> list[Card]:
        if self._printed:
            return find_printed(frame.picture(), box, self._printed)
        cards = find_cards(frame.picture(), box, width)
        return [card for card in cards if card.evidence.is_piece and not (card.doubt and is_hidden(card))]

    def _cards_around(self, frame: Frame, changed: Box) -> list[Card]:
        """On the pile a card's size is tried first. Elsewhere it is not assumed, so that one mistake cannot last."""
        whole, reach = Box.of(frame.picture()), max(changed.width, changed.height)
        if self._width and self._pile.meets(changed):
            cards = self._cards_in(frame, changed.grown(round(LENGTH * self._width)) & whole, self._width)
            if cards or reach < self._width:
                return cards
        return self._cards_in(frame, changed.grown(max(reach, round(self._width or 0))) & whole)

    def _has_lain(self, card: Card, seconds: float, time: float) -> bool:
        middle = Box.around(card.x, card.y, width_of(card.corners) / 4)
        moved_at = max((at for at, blob in self._motion if blob.meets(middle)), default=-math.inf)
        return time - moved_at >= seconds

    def _laid(self, frame: Frame, card: Card, novelty: Novelty, pack: tuple[Learnt, ...]) -> LaidCard | None:
        """Return None while it has not lain for long enough."""
        card = recognised(card, pack)
        is_held_up = self._width is not None and width_of(card.corners) > HELD_UP * self._width
        is_handled = is_held_up or is_hidden(card) or novelty is Novelty.BACK_AGAIN
        doubt = Doubt.HANDLED if is_handled or novelty is Novelty.PERHAPS_NEW else card.doubt
        if not self._has_lain(card, HANDLED_SECONDS if is_handled else DOUBTFUL_SECONDS if doubt else 0, frame.time):
            return None
        doubt = Doubt.DARK if is_dark(frame.preview) else doubt
        return LaidCard(card, doubt, straightened(frame.picture(), card.corners, CLOSE_UP_PX, CLOSE_UP_MARGIN))

    def _look(self, frame: Frame, changes: list[Box], pack: tuple[Learnt, ...]) -> tuple[LaidCard | None, list[Box]]:
        """Return the card that was laid, and where to look again."""
        changed, new, unsettled = reduce(or_, changes), [], list[Box]()
        for card in self._cards_around(frame, changed):
            if not self._has_lain(card, REST_SECONDS, frame.time):
                unsettled += filter(bounds_of(card.corners).meets, changes)
            elif (novelty := self._pile.novelty(card, frame.time)) is not Novelty.OLD:
                new.append((card, novelty))
        self._pile.note_missing(changed, frame.time)
        played = []
        for card, novelty in new:
            place = bounds_of(card.corners)
            has_changed = any(map(place.meets, changes))  # or else it was there, and overlooked
            if (laid := self._laid(frame, card, novelty, pack)) is None:
                unsettled += [place] if has_changed else []
                continue
            self._pile.lay(card, novelty, frame.time)
            played += [laid] if has_changed else []
        if len(played) != 1:  # several at once are a pile being spread out or gathered
            return None, unsettled
        self._width = width_of(played[0].card.corners)  # even a doubtful card's, or a wrong width would last for ever
        return played[0], unsettled
