"""A turn of a dice game. The camera or the arrows fill in its parts, the screen proposes, and only NEXT commits."""

from abc import abstractmethod
from collections import deque
from dataclasses import replace

from device.flows.choices import Option
from device.flows.console import Console
from device.flows.dice import prompts
from device.flows.dice.draft import COLOUR, NUMBER, Draft, Part, Parts
from device.flows.game_page import G, GamePage, transfers_in
from device.flows.view import Die, Photo, Token, View
from device.sight.messages import LookForThrow, Sighting
from device.storage.saved_game import Played, SavedGame, tried
from device.wording import _, sentences
from rules.events import Event
from vision.evidence import Verdict
from vision.watching.throws import SeenThrow, Wanted, learnt

SEEN_AS = {NUMBER: Wanted.NUMBER, COLOUR: Wanted.COLOUR}
MOST_EARLY = 6  # throws remembered before NEXT; each holds a full picture
SAME_THROW_SECONDS = 2.0
"""A throw reported this soon after an entry by hand is the one that was entered."""


def _seen_as(parts: list[Part]) -> Wanted:
    return Wanted(sum(SEEN_AS[part.key].value for part in parts if part.key in SEEN_AS))


def _stands(seen: SeenThrow) -> bool:
    """A throw that does not stand is replaced by the next."""
    return len(seen.reading.dice) == 1 and seen.reading.verdict is not Verdict.THROW_AGAIN


class DiceTurn(GamePage[G]):
    def __init__(self, console: Console, saved: SavedGame) -> None:
        super().__init__(console, saved)
        self._clean_slates = 0
        self._seen: SeenThrow | None = None
        self.start_turn()

    @abstractmethod
    def parts(self, game: G, known: Parts) -> list[Part]:
        """Return the parts of this turn in order, as far as those known so far decide them."""

    @abstractmethod
    def events(self, known: Parts) -> list[Event]: ...

    @abstractmethod
    def proposal(self, known: Parts, played: Played) -> str:
        """Return what the player should now do with the real pieces."""

    def detail(self, known: Parts) -> str:
        """Return what to say after the proposal, if it needs more."""
        return ""

    def tokens(self, known: Parts) -> tuple[Token, ...]:
        return (Die(known.get(NUMBER)),)

    def watching(self, wanted: Wanted) -> LookForThrow:
        return LookForThrow(wanted)

    def hides_number(self) -> bool:
        """Say whether the player counts the spots before the device says the number."""
        return False

    @property
    def player(self) -> str:
        return self.game.players[self.game.turn or 0]

    @property
    def _parts(self) -> list[Part]:
        return self.parts(self.game, self.draft.entered)

    def start_turn(self) -> None:
        # After a turn entered by hand, a die that the camera half saw must not join the next player's throw.
        self._clean_slates += self._seen is None
        self.draft, self._counting, self._seen = Draft(), False, None
        self._early: deque[SeenThrow] = deque(maxlen=MOST_EARLY)
        self._began_at = self._entered_at = self.home.clock()

    def _wanted(self) -> Wanted:
        parts = self._parts
        if wanted := _seen_as(self.draft.open_to_camera(parts)):
            return wanted
        # This turn's throw is in, so look out for the next player's.
        after = self.game if self.draft.missing(parts) else tried(self.game, self.events(self.draft.known(parts))).after
        return _seen_as(self.parts(after, {}) if isinstance(after, type(self.game)) and not after.over else parts)

    def look(self) -> LookForThrow | None:
        if self.game.over:
            return None
        return replace(self.watching(self._wanted()), known=self.console.known_dice, clean_slates=self._clean_slates)

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, SeenThrow):
            return
        if parts := self.draft.open_to_camera(self._parts):
            self.console.news = ""
            trouble = self.draft.trouble
            self._take_in(sighting, parts)
            self.console.repeats += bool(trouble and trouble == self.draft.trouble)
        elif self._seen is None and self.home.clock() - self._entered_at < SAME_THROW_SECONDS:
            self._seen = sighting
        elif sighting.reading.pieces:
            if self._early and not _stands(self._early[-1]):
                self._early.pop()
            self._early.append(sighting)

    def _take_in(self, seen: SeenThrow, parts: list[Part]) -> None:
        self.draft.take_in(seen.reading, parts)
        has_number = parts[0].key == NUMBER and NUMBER in self.draft.entered
        self._seen, self._counting = seen, has_number and seen.reading.sure and self.hides_number()

    def on_arrow(self, step: int) -> None:
        part = self.draft.in_focus(self._parts)
        if (runner_up := self.draft.runner_up(part)) is None:
            super().on_arrow(step)
        else:
            self.choose(list(part.labels).index(runner_up))

    def choose(self, index: int) -> None:
        part = self.draft.in_focus(self._parts)
        self.draft.set(part, list(part.labels)[index])
        self._counting, self._entered_at = False, self.home.clock()

    def throw(self) -> None:
        for part in self.draft.missing(self._parts):
            if part.key in SEEN_AS:
                self.draft.set(part, self.home.chance.choice(list(part.labels)))
        self.draft.accept()

    def on_next(self) -> None:
        draft, parts = self.draft, self._parts
        if self._counting:
            self._counting = False
        elif following := draft.following(parts):
            draft.doubted.pop(draft.focus or "", None)
            draft.focus = None if following in draft.missing(parts) else following.key
        elif not draft.missing(parts):
            self.end_turn(draft.known(parts))
        elif draft.doubted or draft.focus or not draft.is_theirs:
            draft.accept()
        else:
            self.console.repeats += 1

    def end_turn(self, known: Parts) -> None:
        early, thrower = list(self._early), self.game.turn
        self._keep_if_corrected(known)
        self.console.known_dice = learnt(self.console.known_dice, self.draft.seen.values())
        self.commit(*self.events(known))
        # One who plays on is owed each throw in order. The next player is asked about the die that now lies there.
        owed = early if self.game.turn == thrower else early[-1:]
        if owed and not self.game.over and len(owed[0].reading.dice) == 1:
            self._take_in(owed[0], self.draft.open_to_camera(self._parts))
            self.draft.is_theirs = self._counting = False
            self._early.extend(owed[1:])

    def _keep_if_corrected(self, known: Parts) -> None:
        if self._seen is None or len(self._seen.reading.dice) != 1:
            return
        reading = self._seen.reading
        colour = {"colour": known[COLOUR]} if reading.colour and COLOUR in known else {}
        if reading.values != [known[NUMBER]] or colour.get("colour", reading.colour) != reading.colour:
            self.home.pictures.keep("dice", self._seen.picture, {"dice": [known[NUMBER]], **colour})

    def corrections(self) -> list[Option]:
        def review() -> None:
            self.draft.focus, self.draft.reviewing, self.draft.is_theirs, self._counting = NUMBER, True, True, False
            self.console.close_all()

        def throw_again() -> None:
            self.start_turn()
            self.console.close_all()

        again = [Option(_("Throw again"), throw_again)] if self.draft.entered else []
        return [Option(_("Change the throw"), review), *again]

    def view(self) -> View:
        draft, parts = self.draft, self._parts
        known, focus, missing = draft.known(parts), draft.in_focus(parts), draft.missing(parts)
        question, remedy = prompts.question(draft, focus), self._remedy(focus)
        view = View(
            self.heading,
            "",
            tokens=(*([Photo(self._seen.close_up)] if self._seen and question else []), *self.tokens(known)),
            seats=self.seats(self.game),
            options=tuple(focus.labels.values()),
            chosen=list(focus.labels).index(known[focus.key]) if focus.key in known else None,
            next_means=_("Yes"),
            arrows_mean=focus.name,
            fix_means=_("Fix"),
        )
        if self._counting:
            return replace(view, instruction=_("{name}, count the spots", name=self.player), next_means=_("Tell me"))
        if draft.following(parts) or (missing and (question or draft.focus)):
            entry = f"{focus.name}: {focus.labels.get(known.get(focus.key), '?')}"
            return replace(view, instruction=remedy or question or entry, leads_on=True)
        if missing:
            return self._awaiting(view, missing[0])
        return self._proposing(view, known, focus)

    def _remedy(self, part: Part) -> str:
        return prompts.remedy(self.draft.doubted.get(part.key), self.console.doing.activity)

    def _proposing(self, view: View, known: Parts, focus: Part) -> View:
        draft = self.draft
        question, remedy = prompts.question(draft, focus), self._remedy(focus)
        played = tried(self.game, self.events(known))
        proposal, view = self.proposal(known, played), replace(view, transfers=transfers_in(played.happenings))
        if question:
            if_so = _("If so: {then}", then=proposal)
            first = question if remedy else prompts.reason(draft.doubted.get(focus.key))
            return replace(view, instruction=remedy or question, note=sentences(first, if_so) if first else if_so)
        note = sentences(self.detail(known), prompts.other_choices(focus, known[focus.key]))
        number = "" if draft.focus and focus.is_choice else str(known[NUMBER])
        said = sentences(number, proposal, self.detail(known) if draft.focus else note)
        return replace(view, instruction=proposal, note=note, next_means=_("Done"), said=said)

    def _awaiting(self, view: View, part: Part) -> View:
        thrown = part.key in SEEN_AS
        hint = prompts.hint(self.console, self._wanted(), self._began_at) if thrown else ""
        instruction = self.draft.trouble or part.prompt
        return replace(
            view, instruction=instruction, note=hint, next_means=_("Say again"), press_wanted=False, can_throw=thrown
        )
