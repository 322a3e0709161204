"""A turn of a dice game. The camera or the arrows fill in its parts, the screen proposes, and only NEXT commits."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any

from device.flows.choices import Option
from device.flows.console import Console
from device.flows.game_page import G, GamePage, transfers_in
from device.flows.view import Die, Photo, Token, View
from device.sight.messages import LookForThrow, Sighting
from device.storage.saved_game import Played, SavedGame, tried
from device.wording import _, capital, colour_word, sentences
from rules.events import Event
from vision.dice.reader import Doubt
from vision.watching.throws import Activity, SeenThrow, Wanted

NUMBER, COLOUR = "number", "colour"
SEEN_AS = {NUMBER: Wanted.NUMBER, COLOUR: Wanted.COLOUR}
HINT_SECONDS, LOST_DIE_SECONDS = 5, 25
Parts = dict[str, Any]


@dataclass(frozen=True)
class Part:
    """One thing that a turn is made of, such as the number, the card, or whom to take from."""

    key: str
    name: str
    labels: dict[Any, str]
    prompt: str = ""
    """What to do while it is missing. A part with no prompt is the player's choice, and starts at its first value."""


def number_part(prompt: str) -> Part:
    return Part(NUMBER, _("Number"), {number: str(number) for number in range(1, 7)}, prompt)


def _remedy(doubt: Doubt | None) -> str:
    remedies = {
        Doubt.DARK: _("Too dark. Put on a light"),
        Doubt.CUT: _("Roll again in the tray"),
        Doubt.COCKED: _("It is not flat. Roll again"),
        Doubt.ON_LINE: _("On the line. Spin again"),
    }
    return remedies.get(doubt, "") if doubt else ""


class DiceTurn(GamePage[G]):
    def __init__(self, console: Console, saved: SavedGame) -> None:
        super().__init__(console, saved)
        self._clean_slates = 0
        self._clear()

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

    def _clear(self) -> None:
        self.entered: Parts = {}
        self._focus: str | None = None
        self._reviewing = self._counting = False
        self._doubted: dict[str, Doubt] = {}
        self._replaceable: set[str] = set()
        self._trouble = ""
        self._seen: SeenThrow | None = None
        self._early: SeenThrow | None = None
        self._is_theirs = True
        self._since = self.home.clock()

    def start_turn(self) -> None:
        # After a turn entered by hand, a die that the camera half saw must not join the next player's throw.
        self._clean_slates += self._seen is None
        self._clear()

    def _state(self) -> tuple[list[Part], Parts]:
        """Return the parts, and the value of each that has one."""
        parts = self.parts(self.game, self.entered)
        known = {part.key: self.entered[part.key] for part in parts if self.entered.get(part.key, ...) in part.labels}
        return parts, {part.key: next(iter(part.labels)) for part in parts if not part.prompt} | known

    def _in_focus(self, parts: list[Part], known: Parts) -> Part:
        """Return the one part that the arrows change."""
        in_order = (
            (part for part in parts if part.key == self._focus),
            (part for part in parts if part.key in self._doubted),
            (part for part in parts if part.key not in known),
            (part for part in parts if not part.prompt and len(part.labels) > 1),
        )
        return next((part for candidates in in_order for part in candidates), parts[0])

    def _wanted(self) -> Wanted:
        parts, known = self._state()
        wanted = sum(
            SEEN_AS[p.key].value
            for p in parts
            if p.key in SEEN_AS and (p.key not in known or p.key in self._replaceable)
        )
        if wanted:
            return Wanted(wanted)
        following: Any = tried(self.game, self.events(known)).after if len(known) == len(parts) else self.game
        parts = parts if following.over else self.parts(following, {})
        return Wanted(sum(SEEN_AS[part.key].value for part in parts if part.key in SEEN_AS))

    def look(self) -> LookForThrow | None:
        return None if self.game.over else replace(self.watching(self._wanted()), clean_slates=self._clean_slates)

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, SeenThrow):
            return
        parts, known = self._state()
        open_parts = [p for p in parts if p.key in SEEN_AS and (p.key not in known or p.key in self._replaceable)]
        if open_parts:
            self.console.news = ""
            self._take_in(sighting, open_parts)
        elif self._seen is None:
            self._seen = sighting  # the very throw that was just entered by hand
        else:
            self._early = sighting

    def _take_in(self, seen: SeenThrow, parts: list[Part]) -> None:
        reading, self._trouble, self._focus = seen.reading, "", None
        self._doubted, self._replaceable, self._is_theirs = {}, set(), True
        for part in parts:
            self.entered.pop(part.key, None)
            pieces = reading.dice if part.key == NUMBER else [reading.coloured] if reading.coloured else []
            if len(pieces) > 1:
                self._trouble = _("Use just one number die")
                self.entered.clear()
                return
            for piece in pieces:
                value = piece.value or piece.colour
                if value not in part.labels:
                    self._trouble = _("{colour}! Throw the colour die again", colour=capital(colour_word(str(value))))
                    continue
                self.entered[part.key] = value
                unexplained = (
                    reading.doubt
                    if part is parts[0] and not any(p and p.doubt for p in (*reading.dice, reading.coloured))
                    else None
                )
                if doubt := piece.doubt or unexplained:
                    self._doubted[part.key] = doubt
        self._replaceable = {key for key, doubt in self._doubted.items() if _remedy(doubt)}
        self._seen, self._counting = (
            seen,
            self.hides_number() and reading.sure and NUMBER in (part.key for part in parts),
        )

    def choose(self, index: int) -> None:
        part = self._in_focus(*self._state())
        self.entered[part.key], self._focus = list(part.labels)[index], part.key
        self._doubted.pop(part.key, None)
        self._replaceable, self._trouble, self._counting, self._is_theirs = set(), "", False, True

    def throw(self) -> None:
        parts, known = self._state()
        for part in parts:
            if part.key in SEEN_AS and part.key not in known:
                self.entered[part.key], self._focus = self.home.chance.choice(list(part.labels)), None

    def _following(self, parts: list[Part], known: Parts) -> Part | None:
        """Return the part to visit once the player is done with the one that they were changing."""
        keys = [part.key for part in parts]
        later = parts[keys.index(self._focus) + 1 :] if self._focus in keys else []
        return next(
            (p for p in later if p.key not in known or (len(p.labels) > 1 and (self._reviewing or not p.prompt))), None
        )

    def on_next(self) -> None:
        parts, known = self._state()
        if self._counting:
            self._counting = False
        elif following := self._following(parts, known):
            self._focus = following.key if following.key in known else None
        elif len(known) == len(parts):
            self.end_turn(known)
        elif self._doubted or self._focus:
            self._doubted, self._replaceable, self._focus = {}, set(), None
        else:
            self.console.repeats += 1

    def end_turn(self, known: Parts) -> None:
        early = self._early
        self._keep_if_corrected(known)
        self.commit(*self.events(known))
        if early and not self.game.over and len(early.reading.dice) == 1:
            self.console.news, news = "", self.console.news
            self.see(early)
            self.console.news, self._is_theirs, self._replaceable = news, False, set(SEEN_AS)

    def _keep_if_corrected(self, known: Parts) -> None:
        if self._seen and len(self._seen.reading.dice) == 1:
            read = {"dice": self._seen.reading.values, "colour": self._seen.reading.colour if COLOUR in known else None}
            label = {"dice": [known[NUMBER]], "colour": known.get(COLOUR)}
            if label != read and (read["colour"] or COLOUR not in known):
                self.home.pictures.keep(
                    "dice", self._seen.picture, {key: value for key, value in label.items() if value}
                )

    def corrections(self) -> list[Option]:
        def review() -> None:
            self._focus, self._reviewing, self._counting = NUMBER, True, False
            self.console.close_all()

        def throw_again() -> None:
            self.start_turn()
            self.console.close_all()

        return [
            Option(_("Change the throw"), review),
            *([Option(_("Throw again"), throw_again)] if self.entered else []),
        ]

    def _hint(self) -> str:
        console, now = self.console, self.home.clock()
        if not console.camera_works:
            return _("Enter the throw with the arrows") if console.at_device else _("Then tap what it shows")
        if console.doing.activity is Activity.DARK:
            return _remedy(Doubt.DARK)
        if console.doing.activity is Activity.HAND and now - console.doing_since > HINT_SECONDS:
            return _("Move your hand away, so that I can see")
        if self._wanted() is Wanted.BOTH and console.doing.thrown:
            return _("Now the colour") if console.doing.thrown is Wanted.NUMBER else _("Now the number die")
        return (
            _("If I missed it, roll again in the tray or use the arrows")
            if now - self._since > LOST_DIE_SECONDS
            else ""
        )

    def _question(self, known: Parts) -> str:
        if not self._is_theirs:
            return _("Is this {number} yours?", number=known.get(NUMBER, ""))
        if NUMBER in self._doubted:
            return _("Is it {number}?", number=known[NUMBER])
        return _("Is it {colour}?", colour=colour_word(known[COLOUR])) if COLOUR in self._doubted else ""

    def view(self) -> View:
        parts, known = self._state()
        focus, missing = self._in_focus(parts, known), next((part for part in parts if part.key not in known), None)
        tokens = self.tokens(known)
        if self._seen and (self._doubted or not self._is_theirs):
            tokens = (Photo.of(self._seen.close_up), *tokens)
        view = View(
            self.heading,
            "",
            tokens=tokens,
            seats=self.seats(self.game),
            options=tuple(focus.labels.values()),
            chosen=list(focus.labels).index(known[focus.key]) if focus.key in known else None,
            next_means=_("Yes"),
            arrows_mean=focus.name,
            fix_means=_("Fix"),
        )
        if self._counting:
            return replace(view, instruction=_("{name}, count the spots", name=self.player), next_means=_("Tell me"))
        question = self._question(known)
        remedy = next(filter(None, map(_remedy, self._doubted.values())), "")
        if self._following(parts, known) or (missing and (question or self._focus)):
            instruction = remedy or question or f"{focus.name}: {focus.labels.get(known.get(focus.key), '?')}"
            return replace(view, instruction=instruction, leads_on=True)
        if missing:
            hint = self._hint() if missing.key in SEEN_AS or not self.console.camera_works else ""
            return replace(
                view,
                instruction=self._trouble or missing.prompt,
                note=hint,
                next_means=_("Say again"),
                press_wanted=False,
                can_throw=missing.key in SEEN_AS,
            )
        played = tried(self.game, self.events(known))
        proposal, view = self.proposal(known, played), replace(view, transfers=transfers_in(played.happenings))
        if remedy:
            return replace(view, instruction=remedy, note=sentences(question, _("If so: {then}", then=proposal)))
        if question:
            return replace(view, instruction=question, note=_("If so: {then}", then=proposal))
        note = sentences(
            self.detail(known), _("The arrows show other choices") if not focus.prompt and len(focus.labels) > 1 else ""
        )
        said = sentences(
            str(known[NUMBER]) if focus.prompt or not self._focus else "",
            proposal,
            self.detail(known) if self._focus else note,
        )
        return replace(view, instruction=proposal, note=note, next_means=_("Done"), said=said)

    @property
    def player(self) -> str:
        return self.game.players[self.game.turn or 0]
