"""The flow of a dice game. The camera or the arrows fill in a turn, the screen proposes, and only NEXT commits."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial

from device.club.saved_game import Played, SavedGame, tried
from device.flows.choices import Option
from device.flows.console import Console, Controls
from device.flows.dice import prompts
from device.flows.dice.early import Early
from device.flows.dice.misread import other_readings
from device.flows.dice.observation import Observation, observations_in
from device.flows.dice.parts import CARD, COLOUR, NUMBER, THROWN, Known, Part
from device.flows.dice.turn import Phase, Turn
from device.flows.game_flow import G, GameFlow
from device.flows.screens import (
    TurnView,
)
from device.flows.table import Table
from device.flows.view import Buttons, Choices, Die, Emblem, Photo, Token
from device.sight.messages import LookForThrow, Sighting
from device.wording import _, ngettext, sentences
from rules.events import DIE_FACES, Event
from rules.values import Json
from vision.watching.throws import Wanted, learnt

SEEN_AS = {NUMBER: Wanted.NUMBER, COLOUR: Wanted.COLOUR}
SAME_THROW_SECONDS = 2.0
"""What is reported this soon after an entry by hand is what was entered."""


def _seen_as(parts: list[Part]) -> Wanted:
    return Wanted(sum(SEEN_AS[part.key].value for part in parts if part.key in SEEN_AS))


class DiceFlow(GameFlow[G]):
    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._fresh_starts = 0
        self.turn = Turn(lambda known: self.parts(self.game, known))
        self.start_turn()
        if not self.game.over:
            self.turn.restore(self.kept_entries())

    @abstractmethod
    def parts(self, game: G, known: Known) -> list[Part]:
        """Return the parts of this turn in order, as far as those known so far decide them."""

    @abstractmethod
    def events(self, known: Known) -> list[Event]: ...

    @abstractmethod
    def proposal(self, known: Known, played: Played) -> str:
        """Return what the player should now do with the real pieces."""

    def detail(self, known: Known) -> str:
        """Return what to say after the proposal, if it needs more."""
        return ""

    def tokens(self, known: Known) -> tuple[Token, ...]:
        return (Die(known.get(NUMBER)),)

    def watching(self, wanted: Wanted) -> LookForThrow:
        return LookForThrow(wanted)

    def hides_number(self) -> bool:
        """Say whether the player counts the dots before the device says the number."""
        return False

    def moves_nothing(self) -> bool:
        """Say whether the proposal only repeats the throw, and gives no order."""
        return False

    def lingers(self) -> bool:
        """Say whether the proposal must be shown and said by itself before NEXT can end the turn."""
        return False

    @property
    def is_proposing(self) -> bool:
        turn = self.turn
        return turn.ends_with_next and not prompts.question(turn) and not self._is_passing_through

    @property
    def _is_passing_through(self) -> bool:
        """The arrows may be on their way to another value, so the order for this one must not be spoken."""
        is_changing = self.turn.phase in (Phase.CHANGING, Phase.REVIEWING)
        return self._by_arrow and is_changing and bool(self.turn.focus.prompt) and not self.moves_nothing()

    @property
    def player(self) -> str:
        return self.game.players[self.game.turn or 0]

    def start_turn(self) -> None:
        # After a turn entered by hand, a die that the camera half saw must not join the next player's throw.
        self._fresh_starts += NUMBER not in self.turn.seen
        self.turn, self._early = Turn(lambda known: self.parts(self.game, known)), Early()
        self._began_at = self._entered_at = self.room.clock()
        self._by_arrow = False

    def unconfirmed(self) -> Json:
        return self.turn.to_json()

    def _wanted(self) -> Wanted:
        turn = self.turn
        if wanted := _seen_as(turn.open_to_camera):
            return wanted
        # This turn's throw is in, so look out for the next player's.
        after = self.game if turn.missing else tried(self.game, self.events(turn.known)).after
        return _seen_as(self.parts(after, {}) if isinstance(after, type(self.game)) and not after.over else turn.parts)

    def look(self) -> LookForThrow | None:
        if self.game.over:
            return None
        look = self.watching(self._wanted())
        return replace(look, known=self.table.camera.known_dice, fresh_starts=self._fresh_starts)

    def see(self, sighting: Sighting) -> None:
        if self.game.over:
            return
        observations, open_parts = observations_in(sighting), {part.key for part in self.turn.open_to_camera}
        if due := [seen for seen in observations if seen.part in open_parts]:
            self._observe(due)
            return
        was_just_entered = self.room.clock() - self._entered_at < SAME_THROW_SECONDS
        for seen in observations:
            is_that_card = seen.part == CARD and seen.shows == self.turn.known.get(CARD)
            is_by_hand = seen.part in self.turn.entries and seen.part not in self.turn.seen
            if is_by_hand and (was_just_entered or is_that_card):
                self.turn.seen[seen.part] = seen
            elif seen.guesses:
                self._early.add(seen)

    def _observe(self, observations: list[Observation]) -> None:
        turn, trouble = self.turn, self._trouble()
        turn.observe(observations)
        if self.hides_number() and NUMBER in turn.entries and observations[0].part == NUMBER:
            turn.count_first()
        self.table.news = ""
        self.table.repeats += bool(trouble and trouble == self._trouble())

    def _trouble(self) -> str:
        return (
            prompts.trouble(self.turn, self.watching(Wanted.BOTH).spinner) if self.turn.phase is Phase.WAITING else ""
        )

    def on_arrow(self, console: Console, step: int) -> None:
        turn, values = self.turn, list(self.turn.focus.labels)
        if turn.phase is Phase.COUNTING:  # a child's answer must not change the throw
            self.table.repeats += 1
            return
        if turn.runner_up is not None:
            self.choose(values.index(turn.runner_up))
        elif turn.focus.key in turn.known:
            self.choose((values.index(turn.known[turn.focus.key]) + step) % len(values))
        else:
            self.choose(0 if step > 0 else -1)
        self._by_arrow = True

    def choose(self, index: int) -> None:
        self.turn.enter(self.turn.focus, list(self.turn.focus.labels)[index])
        self._entered_at, self._by_arrow = self.room.clock(), False

    def throw(self) -> None:
        for part in self.turn.missing:
            if part.key in THROWN:
                self.turn.enter(part, self.room.chance.choice(list(part.labels)))
                self.turn.accept()

    def on_next(self, console: Console) -> None:
        if self.turn.phase is Phase.WAITING:
            self.table.repeats += 1
        elif not self.turn.ends_with_next or (self.lingers() and not self.is_proposing):
            self.turn.accept()
        else:
            if self._is_passing_through:
                self.table.tell(self._order(self.turn.known))
            self.end_turn(console, self.turn.known)

    def _order(self, known: Known) -> str:
        return sentences(self.proposal(known, tried(self.game, self.events(known))), self.detail(known))

    def end_turn(self, console: Console, known: Known) -> None:
        early, thrower = self._early, self.game.turn
        self._learn_from(known)
        self.commit(*self.events(known))
        if not self.game.over:
            labels = {part.key: part.labels for part in self.turn.parts}
            owed = early.take(plays_on=self.game.turn == thrower)
            self.turn.observe((seen for seen in owed if seen.shows in labels.get(seen.part, ())), early=True)
            self._early = early

    def _learn_from(self, known: Known) -> None:
        thrown = [seen for part, seen in self.turn.seen.items() if part in THROWN and seen.shows and part in known]
        accepted = [seen.piece for seen in thrown if seen.piece and seen.shows == known[seen.part]]
        self.table.camera.known_dice = learnt(self.table.camera.known_dice, accepted)
        if len(accepted) < len(thrown) and (number := thrown[0]).part == NUMBER and number.picture is not None:
            colour = (
                {"colour": known[COLOUR]} if thrown[-1].part == COLOUR and thrown[-1].picture is number.picture else {}
            )
            self.room.pictures.keep("dice", number.picture, {"dice": [known[NUMBER]], **colour})

    def _put_right(self, console: Console, part: Part, value: object) -> None:
        """With buttons, the NEXT that picks the value is also the one that ends the turn, as after the arrows."""
        console.close_all()
        self.turn.enter(part, value)
        self._by_arrow = True
        if console.controls is Controls.BUTTONS:
            self.on_next(console)
        else:
            self.turn.accept()

    def corrections(self, console: Console) -> list[Option]:
        def review() -> None:
            self.turn.review()
            console.close_all()

        def throw_again() -> None:
            dropped = self.turn
            self.start_turn()
            self.turn.keep(dropped, CARD)  # which still lies there
            console.close_all()

        if not self.turn.entries:
            return []
        return [
            *other_readings(self.turn, partial(self._put_right, console), console.close_all),
            Option(_("Change the throw"), review, picture=Emblem("pencil")),
            Option(_("Throw again"), throw_again, picture=Die(DIE_FACES)),
        ]

    def view(self, console: Console) -> TurnView:
        turn = self.turn
        known, focus, question = turn.known, turn.focus, prompts.question(turn)
        close_up = seen.close_up if question and (seen := turn.seen.get(focus.key)) else None
        chosen = list(focus.labels).index(known[focus.key]) if focus.key in known else None
        arrows = focus.name if console.controls is Controls.BUTTONS else ""
        view = TurnView(
            self.heading,
            "",
            Buttons(_("Yes"), _("Fix"), arrows),
            choices=Choices.of(focus.labels.values(), chosen, is_for_arrows_only=not self._shows_keys(console)),
            tokens=(*([] if close_up is None else [Photo(close_up)]), *self.tokens(known)),
            seats=self.seats(self.game),
        )
        if turn.phase is Phase.WAITING:
            return self._waiting(console, view, focus)
        if turn.phase is Phase.COUNTING:
            instruction = _("{name}, how many dots?", name=self.player)
            return replace(view, instruction=instruction, choices=Choices(), buttons=Buttons(_("Tell me"), _("Fix")))
        remedy = prompts.remedy(turn.doubt, self.table.camera.doing.activity)
        entry = _("{part}: {value}", part=focus.name, value=focus.labels.get(known.get(focus.key), "?"))
        if not turn.ends_with_next:
            then = turn.missing[0].prompt if turn.phase is Phase.CLAIMING and turn.missing else ""
            choices = replace(view.choices, tap_accepts=True)
            return replace(view, instruction=remedy or question or entry, note=then, choices=choices)
        played = tried(self.game, self.events(known))
        proposal, view = self.proposal(known, played), replace(view, transfers=self.transfers(played))
        if self._is_passing_through and focus.key == CARD:
            return replace(view, instruction=entry, note=_("If so: {then}", then=proposal), said=sentences(entry))
        if self._is_passing_through:
            return replace(self._proposing(console, view, known, proposal), said=sentences(entry))
        if not question:
            return self._proposing(console, view, known, proposal)
        if_so, first = _("If so: {then}", then=proposal), question if remedy else prompts.reason(turn.doubt)
        return replace(view, instruction=remedy or question, note=sentences(first, if_so) if first else if_so)

    def _shows_keys(self, console: Console) -> bool:
        """Show all that a part can be, when it is being entered by hand."""
        phase, focus = self.turn.phase, self.turn.focus
        if not focus.prompt or console.controls is Controls.NONE:
            return False
        if phase is Phase.WAITING:
            return focus.key == CARD or not self.table.camera.works
        return phase in (Phase.CHANGING, Phase.REVIEWING) or (phase is Phase.ASKING and focus.key == CARD)

    def _proposing(self, console: Console, view: TurnView, known: Known, proposal: str) -> TurnView:
        focus, is_changing = self.turn.focus, self.turn.phase is not Phase.PROPOSING
        note = sentences(self.detail(known), prompts.other_choices(console, focus, known[focus.key]))
        number = ngettext("{count} dot", "{count} dots", known[NUMBER]) if self.hides_number() else str(known[NUMBER])
        said = sentences(
            "" if is_changing and focus.is_choice else number, proposal, self.detail(known) if is_changing else note
        )
        return replace(view, instruction=proposal, note=note, buttons=replace(view.buttons, next=_("Done")), said=said)

    def _waiting(self, console: Console, view: TurnView, part: Part) -> TurnView:
        thrown = part.key in THROWN
        hint = (
            prompts.hint(console, self.watching(self._wanted()), self._began_at)
            if thrown
            else prompts.by_hand(console, self._began_at)
        )
        instruction = self._trouble() or part.prompt
        return replace(
            view,
            instruction=instruction,
            note=hint,
            buttons=replace(view.buttons, next=_("Say again"), wants_next=False),
            can_throw=thrown,
        )
