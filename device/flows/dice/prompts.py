"""What the device shows and says in each phase of a turn."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from device.club.saved_game import Played
from device.flows.console import Console, Controls
from device.flows.dice.observation import Observation
from device.flows.dice.parts import CARD, COLOUR, NUMBER, THROWN, Proposal
from device.flows.dice.turn import Phase, Refusal, Turn
from device.flows.table_camera import view_remedy
from device.flows.view import Choices, Row
from device.sight.messages import LookForThrow
from device.wording import _, capital, colour_word, joined, ngettext, sentences
from rules import Out
from vision.evidence import Doubt
from vision.sightings import Activity, Wanted

# Each is long enough that an ordinary turn brings no hint.
HALF_A_THROW_SECONDS = 2  # the second die is asked for when all has been still for so long
HAND_SECONDS = 5  # a hand is asked to move when it has been in view for so long
LOST_DIE_SECONDS = 25  # after so long a wait, the camera may have missed the throw

YES = "yes"
GOING_OUT = "going out"  # a key of `Proposal.reasons`


class Words(NamedTuple):
    instruction: str
    next: str
    """What NEXT means."""
    note: str = ""
    said: str = ""
    reminder: str = ""


def remedy(doubt: Doubt | None, activity: Activity) -> str:
    remedies = {
        Doubt.DARK: view_remedy(activity),
        Doubt.CUT: _("Roll again in the tray"),
        Doubt.COCKED: _("It is not flat. Roll again"),
        Doubt.ON_LINE: _("On the line. Spin again"),
    }
    return remedies.get(doubt, "") if doubt else ""


def why_unfair(observations: Iterable[Observation]) -> str:
    """Say what to do about a throw that is plainly no good."""
    for seen in observations:
        if seen.rolled_away:
            return _("It rolled away. Throw again")
        if not seen.may_be_nothing and (cure := remedy(seen.doubt, Activity.WAITING)):
            return cure
    return ""


def _why_in_doubt(doubt: Doubt | None, part: str) -> str:
    reasons = {
        Doubt.BLURRED: _("The picture is blurred"),
        Doubt.JOKER: _("That looks like a joker"),
        Doubt.ODD_WORD: _("The word and the colour disagree"),
        Doubt.HANDLED: _("If nobody turned it, turn a card") if part == CARD else _("If nobody threw it, throw now"),
    }
    return reasons.get(doubt, "") if doubt else ""


def trouble(turn: Turn, spinner: bool) -> str:
    """Say why what was seen of the missing part is of no use."""
    if turn.phase is not Phase.WAITING or (seen := turn.seen.get(turn.focus.key)) is None:
        return ""
    if seen.part == CARD:
        return _("I could not read that card. Please enter it")
    if seen.rolled_away:
        return _("It rolled away. Throw again")
    if spinner and seen.part == COLOUR and seen.guesses:
        return _("I cannot tell the colour. Spin again")
    if seen.is_one_of_several:
        return _("Use just one number die") if seen.part == NUMBER else _("Use just one colour die")
    if seen.shows is None:
        return _("I could not read that. Throw again, or enter it")
    return _("{colour}! Throw the colour die again", colour=capital(colour_word(str(seen.shows))))


def thrown_so_far(console: Console, look: LookForThrow, waiting_since: float) -> Wanted | None:
    """Return which of two dice was thrown alone, if any. One always stops first, so this waits for stillness."""
    camera = console.table.camera
    still_for = console.room.clock() - max(camera.doing_since, waiting_since)
    is_still = camera.doing.activity is Activity.WAITING and still_for > HALF_A_THROW_SECONDS
    return camera.doing.thrown if is_still and look.wanted is Wanted.BOTH else None


def turns_are_waiting(console: Console, player: str, waiting: int, is_complete: bool) -> str:
    """Say that others have played on, and that the present turn needs its NEXT if it is complete."""
    if not waiting:
        return ""
    count = ngettext("{count} more throw is waiting", "{count} more throws are waiting", waiting)
    how = console.by_controls(_("Press NEXT for {name} first", name=player), _("End {name}'s turn first", name=player))
    return sentences(how if is_complete else "", count)


def if_that_was_a_throw(console: Console) -> str:
    return sentences(console.by_controls(_("If that was a throw, press NEXT"), _("If that was a throw, tap Done")))


def going_out(console: Console, played: Played) -> dict[str, str]:
    """Return a reason that tells a player who is about to go out what to do if the tally is wrong."""
    names = [played.before.players[each.seat] for each in played.happenings if isinstance(each, Out)]
    count, who = len(names), joined(names)
    how = console.by_controls(
        ngettext("If {names} has more, press FIX", "If {names} have more, press FIX", count, names=who),
        ngettext("If {names} has more, tap Fix", "If {names} have more, tap Fix", count, names=who),
    )
    return {GOING_OUT: how} if names and how else {}


def new_reasons(proposal: Proposal, heard: Collection[str]) -> list[str]:
    return [reason for kind, reason in proposal.reasons.items() if kind not in heard]


def answers(turn: Turn, waiting: int) -> dict[Any, str]:
    """Return what the arrows step through. Where the player has a choice, each way of choosing is a yes."""
    if turn.phase is not Phase.CLAIMING:
        return turn.focus.labels
    yes: dict[Any, str] = turn.choice.labels if turn.choice else {YES: _("Yes")}
    forget_all = {Refusal.FORGET_ALL: _("Forget all")} if waiting > 1 else {}
    return {**yes, Refusal.NOT_MINE: _("No"), **forget_all}


def choices(console: Console, turn: Turn, waiting: int) -> Choices:
    labels, known, focus = answers(turn, waiting), turn.known, turn.focus
    if turn.phase is Phase.CLAIMING:
        marked = turn.refusal or (known[turn.choice.key] if turn.choice else YES)
        pictures = (turn.choice or focus).pictures
        is_shown = not turn.choice
        tap_accepts = not turn.choice or bool(turn.refusal)
    else:
        marked, pictures = known.get(focus.key), focus.pictures
        is_shown = _is_entered_by_hand(console, turn)
        tap_accepts = turn.phase is not Phase.WAITING and not turn.ends_with_next
    rows = tuple(Row(label, pictures.get(value)) for value, label in labels.items())
    chosen = list(labels).index(marked) if marked in labels else None
    return Choices(rows, chosen, tap_accepts, is_for_arrows_only=not is_shown or console.controls is Controls.NONE)


def _is_entered_by_hand(console: Console, turn: Turn) -> bool:
    phase, focus = turn.phase, turn.focus
    if not focus.prompt:
        return False
    if phase is Phase.WAITING:
        return focus.key == CARD or not console.table.camera.works
    return phase in (Phase.CHANGING, Phase.REVIEWING) or (phase is Phase.ASKING and focus.key == CARD)


@dataclass
class Prompter:
    console: Console
    turn: Turn
    player: str
    heard: Collection[str]
    """The prompts, and the kinds of reason, that have been said in full in this game."""

    def waiting(self, look: LookForThrow, since: float) -> Words:
        """Return the words that ask for a throw or a card. Once a prompt has been heard, a word or two is said."""
        part = self.turn.focus
        hint = self._hint(look, since) if part.key in THROWN else self._card_hint(since)
        reminder = sentences(part.prompt, _("There is no hurry"))
        if problem := trouble(self.turn, look.spinner):
            return Words(problem, _("Say again"), hint, reminder=reminder)
        is_usual = part.prompt in self.heard and (not hint or not self.console.table.camera.works)
        briefs = {NUMBER: _("{name}, throw", name=self.player), CARD: _("Card")}
        said = sentences(briefs.get(part.key, part.prompt)) if is_usual else ""
        return Words(part.prompt, _("Say again"), hint, said, reminder)

    def _card_hint(self, since: float) -> str:
        if self.console.table.camera.works and self.console.room.clock() - since <= LOST_DIE_SECONDS:
            return ""
        return self.console.by_controls(_("Then choose it with the arrows"), _("Then tap what it shows"))

    def _hint(self, look: LookForThrow, since: float) -> str:
        now, camera = self.console.room.clock(), self.console.table.camera
        if not camera.works:
            return self.console.by_controls(_("Enter the throw with the arrows"), _("Then tap what it shows"))
        if poor_view := view_remedy(camera.doing.activity):
            return poor_view
        if camera.doing.activity is Activity.HAND and now - camera.doing_since > HAND_SECONDS:
            return _("Move your hand away, so that I can see")
        half = thrown_so_far(self.console, look, since)
        if half is Wanted.NUMBER:
            return _("Now spin") if look.spinner else _("Now throw the colour die")
        if half is Wanted.COLOUR:
            return _("Now throw the die") if look.spinner else _("Now throw the number die")
        if now - since <= LOST_DIE_SECONDS:
            return ""
        return self.console.by_controls(
            _("If I missed it, roll again in the tray or use the arrows"),
            _("If I missed it, roll again in the tray or tap what it shows"),
        )

    def about_the_turn(self, proposal: Proposal | None) -> Words:
        """Return the words for every phase but waiting. There is a proposal when NEXT would end the turn."""
        turn, focus = self.turn, self.turn.focus
        reading = focus.labels.get(turn.known.get(focus.key), "?")
        if_so = _("If so: {then}", then=proposal.order) if proposal else ""
        if turn.phase is Phase.CLAIMING:
            return self._claiming(reading, if_so)
        if turn.doubt:
            return self._asking(reading, if_so)
        entry = _("{part}: {value}", part=focus.name, value=reading)
        if proposal is None:
            return Words(entry, _("Yes"))
        if turn.is_stepping and focus.key == CARD:
            return Words(entry, _("Yes"), if_so, sentences(entry))
        words = self._proposing(proposal)
        if turn.is_stepping:
            return words._replace(said=sentences(entry))
        return words._replace(said=sentences(reading)) if turn.phase is Phase.CHANGING and focus.is_choice else words

    def _claiming(self, reading: str, if_so: str) -> Words:
        turn = self.turn
        question = _("{name}, is this {reading} yours?", name=self.player, reading=reading)
        if turn.refusal is Refusal.FORGET_ALL:
            note = _("I forget this and every throw that is waiting")
            return Words(question, _("Forget all"), note, sentences(_("Forget all")))
        if turn.refusal:
            return Words(question, _("No"), _("It will not count"), sentences(_("No")))
        then = if_so or self._rest_of_the_turn()
        if first := self._remedy() or _why_in_doubt(turn.doubt, turn.focus.key):
            then = sentences(first, then)
        others = self.console.by_controls(_("The arrows show other answers")) if turn.choice else ""
        return Words(question, _("Yes"), sentences(then, others) if others else then, reminder=sentences(question))

    def _rest_of_the_turn(self) -> str:
        if not (missing := self.turn.missing):
            return ""
        is_about_the_throw = self.turn.focus.key == NUMBER  # if that is not theirs, nothing else is asked for
        return _("If so: {then}", then=missing[0].prompt) if is_about_the_throw else missing[0].prompt

    def _remedy(self) -> str:
        return remedy(self.turn.doubt, self.console.table.camera.doing.activity)

    def _asking(self, reading: str, if_so: str) -> Words:
        """Ask about a doubtful reading. If throwing again would cure the doubt, that comes before the question."""
        question, cure = _("Is it {reading}?", reading=reading), self._remedy()
        second = question if cure else _why_in_doubt(self.turn.doubt, self.turn.focus.key)
        note = sentences(second, if_so) if second and if_so else if_so
        return Words(cure or question, _("Yes"), note, reminder=sentences(self.player, cure or question))

    def _proposing(self, proposal: Proposal) -> Words:
        reasons, new = proposal.reasons.values(), new_reasons(proposal, self.heard)
        how_to_end = self.console.by_controls(_("When that is done, press NEXT"), _("When that is done, tap Done"))
        if proposal.question and self.turn.phase is Phase.PROPOSING:
            instruction = _("{name}, {question}", name=self.player, question=proposal.question)
            marked = self.turn.focus.labels[self.turn.known[self.turn.focus.key]]
            note = sentences(_("Marked: {choice}", choice=marked), *reasons)
            how = self.console.by_controls(_("Choose with the arrows, then press NEXT"), _("Choose, then tap Done"))
            return Words(instruction, _("Done"), note, sentences(proposal.question, *new), sentences(instruction, how))
        others = "" if proposal.question else self._other_choices()
        said = sentences(proposal.brief or proposal.order, *new, others)
        reminder = sentences(proposal.order, how_to_end)
        return Words(proposal.order, _("Done"), sentences(*reasons, others), said, reminder)

    def _other_choices(self) -> str:
        part = self.turn.focus
        if not part.is_choice:
            return ""
        other, *more = (label for value, label in part.labels.items() if value != self.turn.known[part.key])
        return self.console.by_controls(
            _("The arrows show other choices") if more else _("Or, with an arrow: {other}", other=other)
        )
