"""Notices when a card is laid down, reading only the places that have changed and come to rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

import cv2
import numpy as np

from vision import changes
from vision.cards.card import Card
from vision.cards.outline import LENGTH, straightened, width_of
from vision.cards.pack import Learnt, recognised
from vision.cards.printed import find_printed
from vision.cards.reader import find_cards
from vision.changes import count
from vision.evidence import Doubt
from vision.pictures import Box, Mask, Picture, is_dark
from vision.watching.motion import Frame, Glimpse, Motion
from vision.watching.pacing import Pacing
from vision.watching.pile import Novelty, Pile, is_hidden

GLIMPSES_A_SECOND = 10
STILL_SECONDS, DOUBTFUL_SECONDS, HANDLED_SECONDS = 0.12, 0.6, 1.5
"""How long a card must lie: any card; one that is hard to read; and one that may be in a shuffler's hand."""
LOOK_AGAIN_SECONDS = 0.3
SMALLEST_CHANGE, CLEARANCE = 12, 2  # glimpse pixels: about a pip; and between a card and anything moving
HELD_UP = 1.2  # times as wide as the cards on the table
MAY_BE_NO_CARD = 0.25
CLOSE_UP_PX, CLOSE_UP_MARGIN = (160, 224), 8


@dataclass(frozen=True, eq=False)
class LaidCard:
    card: Card
    doubt: Doubt | None
    close_up: Picture

    @property
    def gives_way(self) -> bool:
        """It may have been no turn, so the next card takes its place."""
        return (
            self.doubt in (Doubt.DARK, Doubt.HANDLED, Doubt.JOKER) or self.card.evidence.chances[None] > MAY_BE_NO_CARD
        )


class CardWatcher:
    """Cards that lie face up in the first frame were not laid down."""

    def __init__(self, frame: Frame, printed: Sequence[str] = ()) -> None:
        """For the kit's pack, `printed` holds what the card with each mark says."""
        self._printed, self._motion, self._pile = printed, Motion(frame, forgiving=True), Pile()
        self._settled, self._looked_at, self._is_waiting = self._motion.now, frame.time, False
        self._pacing = Pacing(frame.time)
        self._width: float | None = None
        self._scale = self._settled.picture.shape[1] / frame.picture().shape[1]
        for card in self._cards_in(frame, Box.of(frame.picture())):
            self._pile.lay(card, Novelty.NEW, frame.time)

    def see(self, frame: Frame, pack: tuple[Learnt, ...] = ()) -> LaidCard | None:
        motion = self._motion
        self._pacing.note_frame(frame.time)
        if not motion.see(frame, GLIMPSES_A_SECOND) or self._pacing.is_resting:
            return None
        is_due = frame.time - self._looked_at >= LOOK_AGAIN_SECONDS
        if self._is_waiting and not is_due:
            return None
        differs = motion.now.changed_since(self._settled, motion.noise, changes.IN_A_WHILE)
        if not (places := self._stopped(differs, is_due)):
            return None
        self._pacing.note_look()
        laid, unsettled = self._look(frame, reduce(or_, places).scaled(1 / self._scale), differs, pack)
        self._looked_at, self._is_waiting = frame.time, bool(unsettled.any())
        self._settle(unsettled | self._joined_to_motion(differs))
        return laid

    def _joined_to_motion(self, differs: Mask) -> Mask:
        moving, joined = self._motion.within(STILL_SECONDS), np.zeros_like(differs)
        for box, inside in changes.blobs(changes.spread(differs | moving, CLEARANCE)) if moving.any() else ():
            joined[box.slices] |= inside & (moving[box.slices] & inside).any()
        return joined

    def _stopped(self, differs: Mask, is_due: bool) -> list[Box]:
        """Return the changes that have come to rest. A hand that fidgets beside a card only puts that off."""
        if count(differs) < SMALLEST_CHANGE:
            return []
        stopped = differs & ~self._joined_to_motion(differs)
        if is_due:
            stopped |= differs & ~changes.spread(self._motion.within(DOUBTFUL_SECONDS), 4 * CLEARANCE)
        places = changes.blobs(changes.spread(stopped, CLEARANCE))
        return [box for box, inside in places if count(stopped[box.slices] & inside) >= SMALLEST_CHANGE]

    def _settle(self, but_for: Mask) -> None:
        now = self._motion.now.picture
        self._settled = Glimpse(np.where(but_for[..., None], changes.relit(self._settled.picture, now), now))

    def _cards_in(self, frame: Frame, box: Box, width: float | None = None) -> list[Card]:
        if self._printed:
            return find_printed(frame.picture(), box, self._printed)
        cards = find_cards(frame.picture(), box, width)
        return [card for card in cards if card.evidence.is_piece and not (card.doubt and is_hidden(card))]

    def _cards_around(self, frame: Frame, changed: Box) -> list[Card]:
        """On the pile a card's size is known. Elsewhere it is not assumed, so that one mistake cannot last."""
        whole = Box.of(frame.picture())
        if self._width and self._pile.meets(changed):
            return self._cards_in(frame, changed.grown(round(LENGTH * self._width)) & whole, self._width)
        return self._cards_in(frame, changed.grown(max(changed.width, changed.height, round(self._width or 0))) & whole)

    def _place_of(self, card: Card) -> Mask:
        place = np.zeros(self._motion.moved.shape, np.uint8)
        cv2.fillConvexPoly(place, np.rint(card.corners * self._scale).astype(np.int32), (1,))
        return place.view(np.bool_)

    def _has_lain(self, card: Card, seconds: float) -> bool:
        return count(self._motion.within(seconds) & self._place_of(card)) < SMALLEST_CHANGE

    def _laid(self, frame: Frame, card: Card, novelty: Novelty, pack: tuple[Learnt, ...]) -> LaidCard | None:
        """Return None while it has not lain for long enough."""
        card = recognised(card, pack)
        is_held_up = self._width is not None and width_of(card.corners) > HELD_UP * self._width
        is_handled = is_held_up or is_hidden(card) or novelty is Novelty.BACK_AGAIN
        doubt = Doubt.HANDLED if is_handled or novelty is Novelty.PERHAPS_NEW else card.doubt
        if not self._has_lain(card, HANDLED_SECONDS if is_handled else DOUBTFUL_SECONDS if doubt else 0):
            return None
        doubt = Doubt.DARK if is_dark(frame.preview) else doubt
        return LaidCard(card, doubt, straightened(frame.picture(), card.corners, CLOSE_UP_PX, CLOSE_UP_MARGIN))

    def _look(
        self, frame: Frame, changed: Box, differs: Mask, pack: tuple[Learnt, ...]
    ) -> tuple[LaidCard | None, Mask]:
        """Return the card that was laid, and where to look again."""
        cards, new, unsettled = self._cards_around(frame, changed), [], np.zeros_like(differs)
        for card in cards:
            if not self._has_lain(card, STILL_SECONDS):
                unsettled |= self._place_of(card)
            elif (novelty := self._pile.novelty(card, frame.time)) is not Novelty.OLD:
                new.append((card, novelty))
        self._pile.note_missing(changed, frame.time)
        turned = []
        for card, novelty in new:
            if (laid := self._laid(frame, card, novelty, pack)) is None:
                unsettled |= self._place_of(card)
                continue
            self._pile.lay(card, novelty, frame.time)
            if count(differs & self._place_of(card)) >= SMALLEST_CHANGE:  # or it was there, and overlooked
                turned.append(laid)
        if len(turned) != 1:  # several at once are a pile being spread out or gathered
            return None, unsettled
        self._width = width_of(turned[0].card.corners)
        return turned[0], unsettled
