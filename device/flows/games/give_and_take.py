"""Give and Take at the table."""

import random

from device.flows import afternoon
from device.flows.choices import Option
from device.flows.console import Console
from device.flows.dice.draft import NUMBER, Part, Parts, number_part
from device.flows.dice.turn import DiceTurn
from device.flows.game_page import Plan, Question
from device.flows.menus.sticker_board import board_option
from device.flows.view import Die, Token, TurnedCard
from device.sight.messages import LookForThrow, SeenCard, Sighting
from device.storage.saved_game import Played
from device.wording import _, card_word
from rules import Card, GiveAndTake, Moved, Throw
from rules.events import Event
from rules.give_and_take import CARDS, HALF_PACKS, MOST_COUNTERS, USUAL_COUNTERS
from rules.values import Json
from vision.watching.throws import Wanted

CARD = "card"
ON_SCREEN, PRINTED, WRITTEN = "screen", "printed", "written"
PRINTED_CARDS = HALF_PACKS[0] + HALF_PACKS[1]
"""The card that bears each mark."""


class GiveAndTakeTurn(DiceTurn[GiveAndTake]):
    RULES = GiveAndTake
    _early_card: str | None = None
    _card_was_seen = False

    @classmethod
    def title(cls) -> str:
        return _("Give and Take")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question]:
        packs = {ON_SCREEN: _("On the screen"), PRINTED: _("The printed pack"), WRITTEN: _("Our own pack")}
        counters = {count: str(count) for count in range(1, MOST_COUNTERS + 1)}
        return [
            Question("pack", _("Cards"), _("Which cards do you use?"), packs, ON_SCREEN, always_ask=True),
            Question("counters", _("Counters"), _("How many counters each?"), counters, USUAL_COUNTERS),
        ]

    @classmethod
    def options(cls, console: Console, plan: Plan) -> Json:
        start = plan.follows.start if plan.follows else None
        first = start.first + 1 if isinstance(start, GiveAndTake) else 0
        return {"counters": plan.answers.get("counters", USUAL_COUNTERS), "first": first % len(plan.players)}

    @classmethod
    def sitting(cls, console: Console, plan: Plan) -> str:
        return afternoon.OPEN

    @property
    def _pack(self) -> str:
        return str(self.setup.get("pack", ON_SCREEN))

    def _card(self, known: Parts) -> str | None:
        if self._pack != ON_SCREEN:
            return known.get(CARD)
        # The order follows from the game's seed, so that undoing and resuming turn the same card.
        pack = list(HALF_PACKS[(self.saved.placing.table - 1) % len(HALF_PACKS)])
        shuffles, place = divmod(self.game.cards_turned, len(pack))
        random.Random(f"{self.setup['seed']} {shuffles}").shuffle(pack)
        return pack[place] if NUMBER in known else None

    def parts(self, game: GiveAndTake, known: Parts) -> list[Part]:
        number = number_part(_("{name}, throw the die", name=self.player))
        labels = {card: card_word(card) for card in CARDS}
        card = Part(CARD, _("Card"), labels, _("{name}, turn a card", name=self.player))
        return [number] if self._pack == ON_SCREEN else [number, card]

    def events(self, known: Parts) -> list[Event]:
        return [Throw(known[NUMBER]), Card(self._card(known) or "")]

    def proposal(self, known: Parts, played: Played) -> str:
        name, players = self.player, self.game.players
        move = next((happening for happening in played.happenings if isinstance(happening, Moved)), None)
        if move is None or move.source is None or move.target is None:
            return _("{name}, do nothing", name=name)
        if move.source == self.game.turn:
            return _("{name}, give {count} to {other}", name=name, count=move.count, other=players[move.target])
        return _("{name}, take {count} from {other}", name=name, count=move.count, other=players[move.source])

    def tokens(self, known: Parts) -> tuple[Token, ...]:
        return Die(known.get(NUMBER)), TurnedCard(self._card(known))

    def watching(self, wanted: Wanted) -> LookForThrow:
        return LookForThrow(wanted, cards=self._pack == PRINTED)

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, SeenCard) or sighting.mark >= len(PRINTED_CARDS):
            super().see(sighting)
        elif CARD in self.draft.entered:
            self._early_card = PRINTED_CARDS[sighting.mark] if self._card_was_seen else None
            self._card_was_seen = True
        else:
            self.draft.entered[CARD], self._card_was_seen = PRINTED_CARDS[sighting.mark], True
            self.draft.is_theirs = True  # or they would not have turned a card

    def start_turn(self) -> None:
        self._early_card, self._card_was_seen = None, False
        super().start_turn()

    def end_turn(self, known: Parts) -> None:
        early = self._early_card
        super().end_turn(known)
        if early and NUMBER in self.draft.entered:
            self.draft.entered[CARD], self._card_was_seen = early, True

    def corrections(self) -> list[Option]:
        return [*super().corrections(), board_option(self.console)]

    def closing_note(self) -> str:
        return _("That is one sticker") if self.game.winners else ""

    def closing_options(self) -> list[Option]:
        return [board_option(self.console)]
