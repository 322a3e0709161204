"""Give and Take at the table."""

import random
from typing import Any

from device.club.saved_game import Played, SavedGame
from device.club.stickers import THIS_AFTERNOON
from device.flows.choices import Option, numerals
from device.flows.console import Console
from device.flows.dice.parts import CARD, NUMBER, Known, Part, Proposal, number_part
from device.flows.dice.set_up import (
    PAYS_THROUGH_THE_TRAY,
    MedianTurns,
    ending_a_turn,
    hands_free_option,
    likely_length,
    paying_option,
    time_question,
)
from device.flows.dice.tray_flow import Checking, TrayFlow, pieces_moved
from device.flows.game_flow import Plan, Question, moves_in
from device.flows.lesson import Slide, seating_slide
from device.flows.menus.sticker_board import board_option
from device.flows.table import Table
from device.flows.view import TROPHY, Die, Pile, Token, TurnedCard
from device.sight.messages import LookForCards, LookForThrow
from device.wording import _, card_word, ngettext, sentences
from rules import Card, GiveAndTake, Throw
from rules.events import Event
from rules.game import Chance
from rules.give_and_take import CARDS, MOST_COUNTERS, USUAL_COUNTERS
from rules.values import Json
from vision.cards.pack import Learnt, learnt
from vision.evidence import Doubt
from vision.sightings import Wanted

# The kinds of pack.
ON_SCREEN = "screen"
PRINTED = "printed"
WRITTEN = "written"

PATIENCE_SECONDS = 2.0  # a wrong payment must lie so long before anything is said of it
MEDIAN_TURNS: MedianTurns = {
    1: (1, 2, 3, 5, 7, 8, 9),
    3: (1, 4, 7, 11, 16, 20, 26),
    7: (4, 14, 25, 42, 59, 90, 106),
    15: (14, 53, 101, 139, 241, 354, 449),
    30: (70, 170, 381, 500, 500, 500, 500),
    50: (188, 432, 500, 500, 500, 500, 500),
}


def _slides(console: Console, plan: Plan) -> list[Slide]:
    counters = plan.answers.get("counters", USUAL_COUNTERS)
    ending = ending_a_turn(console, console.table.is_hands_free)
    deal = ngettext("Give everyone {count} counter", "Give everyone {count} counters", counters)
    if plan.answers.get("pack", ON_SCREEN) != ON_SCREEN:
        pack, turn = _("You need a die. Shuffle the cards, and put them face down"), _("Throw, and turn a card")
    else:
        pack, turn = _("You need a die. The cards are on the screen"), _("Throw, and I turn a card")
    names = {"name": plan.players[0], "other": plan.players[-1]}
    return [
        Slide(deal, pack, (Pile(counters, str(counters)), Die(5), TurnedCard(None))),
        seating_slide(plan.people),
        Slide(turn, _("You give to, and take from, the player who goes before you"), (Die(4), TurnedCard(None))),
        Slide(_("GIVE: hand them over"), _("{name} gives 4 to {other}", **names), (Die(4), TurnedCard("give"))),
        Slide(_("TAKE: help yourself"), _("{name} takes 4 from {other}", **names), (Die(4), TurnedCard("take"))),
        Slide(_("Or DO NOTHING"), sentences(_("No counters move"), ending), (TurnedCard("nothing"),)),
        Slide(_("Win them all for a sticker"), _("If you have no counters left, you are out"), (TROPHY,)),
    ]


class GiveAndTakeFlow(TrayFlow[GiveAndTake]):
    RULES = GiveAndTake

    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._known_before: dict[int, tuple[Learnt, ...]] = {}
        """The cards that the camera knew before each step that taught it one."""

    @classmethod
    def title(cls) -> str:
        return _("Give and Take")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question | Option]:
        packs = {ON_SCREEN: _("On the screen"), PRINTED: _("The printed pack"), WRITTEN: _("Our own pack")}
        counters = numerals(range(1, MOST_COUNTERS + 1))
        return [
            Question("pack", _("Cards"), _("Which cards do you use?"), packs, ON_SCREEN, always_ask=True),
            Question("counters", _("Counters"), _("How many counters each?"), counters, USUAL_COUNTERS),
            time_question(),
            hands_free_option(console),
            *paying_option(console),
        ]

    @classmethod
    def likely_length(cls, players: int, answers: dict[str, Any]) -> str:
        return likely_length(MEDIAN_TURNS, answers.get("counters", USUAL_COUNTERS), players, answers)

    @classmethod
    def lesson(cls, console: Console, plan: Plan) -> list[Slide]:
        return _slides(console, plan)

    @classmethod
    def options(cls, plan: Plan) -> Json:
        start = plan.follows.start if plan.follows else None
        first = start.first + 1 if isinstance(start, GiveAndTake) else 0
        return {"counters": plan.answers.get("counters", USUAL_COUNTERS), "first": first % len(plan.players)}

    @classmethod
    def sitting(cls, table: Table, plan: Plan) -> str:
        return THIS_AFTERNOON

    @property
    def _pack(self) -> str:
        return str(self.setup.get("pack", ON_SCREEN))

    def _chance_for(self, shuffle: int) -> Chance:
        # The order follows from the game's seed, so that undoing and resuming turn the same card.
        return random.Random(f"{self.setup['seed']} {shuffle}").randrange

    def _card(self, known: Known) -> str | None:
        if self._pack != ON_SCREEN:
            return known.get(CARD)
        return self.game.top_card(self.table.number, self._chance_for) if NUMBER in known else None

    def parts(self, game: GiveAndTake, known: Known) -> list[Part]:
        number = number_part(_("{name}, throw the die", name=self.player))
        labels = {card: card_word(card) for card in CARDS}
        card = Part(CARD, _("Card"), labels, _("{name}, turn a card", name=self.player))
        return [number] if self._pack == ON_SCREEN else [number, card]

    def events(self, known: Known) -> list[Event]:
        return [Throw(known[NUMBER]), Card(self._card(known) or "")]

    def proposal(self, known: Known, played: Played) -> Proposal:
        name, players = self.player, self.game.players
        move = next(iter(moves_in(played)), None)
        if move is None or move.source is None or move.target is None:
            return Proposal(_("{name}, do nothing", name=name))
        if move.source == self.game.turn:
            order = _("{name}, give {count} to {other}", name=name, count=move.count, other=players[move.target])
        else:
            order = _("{name}, take {count} from {other}", name=name, count=move.count, other=players[move.source])
        if move.count == known[NUMBER]:
            return Proposal(order)
        return Proposal(order, {"too few": _("{name} has only {count}", name=players[move.source], count=move.count)})

    def tokens(self, known: Known) -> tuple[Token, ...]:
        return Die(known.get(NUMBER)), TurnedCard(self._card(known))

    def watching(self, wanted: Wanted) -> LookForThrow:
        cards = LookForCards(self._pack == PRINTED, self.table.camera.known_cards)
        return LookForThrow(wanted, cards=None if self._pack == ON_SCREEN else cards)

    @property
    def _pays_through_the_tray(self) -> bool:
        return self.table.camera.works and self.room.memory.get(PAYS_THROUGH_THE_TRAY.at(self.table.number))

    def will_count_the_move(self) -> bool:
        played = self.proposed
        return self._pays_through_the_tray and played is not None and pieces_moved(played) > 0

    def uses_the_tray(self) -> bool:
        has_begun = not self.turn.missing or self.tray.count > 0  # they still count if the die is thrown again
        return has_begun and self._pays_through_the_tray

    def checking(self) -> Checking | None:
        if (played := self.move_to_count) is None:
            return None
        move = moves_in(played)[0]
        take = ngettext("{name}, take it", "{name}, take them", move.count, name=self.game.players[move.target or 0])
        patience = 0 if self.tray.count == move.count else PATIENCE_SECONDS
        return Checking(move.count, patience, sentences(_("That's {count}", count=move.count), take))

    def tick(self) -> None:
        super().tick()
        if self.is_playing_hands_free and self.was_paid_and_taken:
            self.end_turn(was_told=True)

    def end_turn(self, was_told: bool, may_end_on_time: bool = True) -> None:
        camera, seen = self.table.camera, self.turn.seen.get(CARD)
        if seen and seen.card and seen.doubt not in (Doubt.DARK, Doubt.HANDLED):
            self._known_before[len(self.saved.steps)] = camera.known_cards
            camera.known_cards = learnt(camera.known_cards, seen.card, self.turn.known[CARD])
        super().end_turn(was_told, may_end_on_time)

    def catch_up(self) -> None:
        """After an undo, also forget what that turn taught of its card, since that may have been the mistake."""
        super().catch_up()
        camera = self.table.camera
        camera.known_cards = self._known_before.pop(len(self.saved.steps), camera.known_cards)

    def game_options(self, console: Console) -> list[Option]:
        return [*super().game_options(console), *paying_option(console), board_option(console)]

    def closing_note(self) -> str:
        return _("That is one sticker") if self.game.winners else ""

    def closing_options(self, console: Console) -> list[Option]:
        return [board_option(console)]
