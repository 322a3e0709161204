"""One round of Meteor Shower: its phases, what leads from each to the next, and what of it outlasts a restart."""

import math
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from device.flows.games.shower.by_hand import Chain
from device.flows.games.shower.landing import Landing, keep_for_later
from device.flows.games.shower.memory import Aftermath
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.tidying import Chore, LastRound, lies_in
from rules import Illegal, MeteorShower, Shower
from rules.values import Json
from vision.marbles import editing
from vision.marbles.reading import MarbleReading
from vision.sightings import SeenMarbles

COUNT_FROM = 3
SECONDS_A_COUNT = 0.9
PATIENCE_SECONDS = 3.5  # with marbles missing, a score is offered only when all has been still for so long


class Phase(Enum):
    TIDYING = auto()
    """The floor is not as the rules have it."""
    OVERRULING = auto()
    """Somebody has pressed NEXT all the same, and is asked whether to play on."""
    READY = auto()
    COUNTDOWN = auto()
    ROLLING = auto()
    SCORED = auto()
    BY_HAND = auto()
    """The players are entering the chains themselves."""


def _shower_in(stored: object) -> Shower:
    try:
        return Shower.from_json({"chains": stored})
    except Illegal:
        return Shower(())


class Round:
    def __init__(self, game: MeteorShower, aftermath: Aftermath | None, last: LastRound | None) -> None:
        self.landing = Landing(game, aftermath, last)
        self.sheet: ScoreSheet | None = None
        self.entered: list[Chain] = []
        self.go_at: float | None = None
        self.is_go = False
        self.takes_next_picture = False
        """Whatever the camera reports next is the shower: after Look again, or after a restart."""
        self.overruling: int | None = None
        """The marked answer, while the question is open."""

        # No picture outlasts a restart, but the scores do.
        self._stored_score: Shower | None = None
        """This round's score from before the restart, until it has been compared with what the camera now sees."""
        self._stored_score_is_final = False
        self.is_recalled = False
        """That score is offered in place of the camera's, as if it had been entered. It may have no chains."""
        self.stored_behind: list[Json] = []
        """The rounds that were waiting behind this one, oldest first."""
        self._later_pictures: list[SeenMarbles] = []
        """What the camera has seen since the score was recalled, which belongs to later rounds."""

    @classmethod
    def rebuilt(cls, last: LastRound, aftermath: Aftermath, seen: SeenMarbles) -> "Round":
        """Return a round that was accepted before a restart, so that marbles which it lacked can still reopen it.

        Its own picture is gone, so its marbles are laid over `seen`, the first since the restart."""

        def showing(reading: MarbleReading, handled: bool) -> SeenMarbles:
            return replace(seen, reading=reading, rolled=False, handled=handled)

        # The round's own chains come first, and then any that were left over from the round before it.
        own = sum(last.game.taker(chain) is not None for chain in last.shower.chains)
        round_ = cls(last.game, replace(aftermath, won=aftermath.won[own:], staying=()), None)
        staying = editing.with_chains(MarbleReading(), aftermath.staying)
        round_.landing.take_as_the_shower(showing(editing.with_chains(staying, aftermath.won), handled=False))
        still_there = [chain for chain in aftermath.won if lies_in(chain, seen.reading.marbles)]
        round_.landing.see(showing(editing.with_chains(staying, still_there), handled=True))
        round_.offer()
        return round_

    @property
    def game(self) -> MeteorShower:
        return self.landing.game

    @property
    def scoring(self) -> Scoring | None:
        """The camera's score so far, with the players' corrections."""
        return self.sheet.scoring if self.sheet else self.landing.scoring

    def has_rolled(self, seat: int) -> bool:
        """Say whether any of a player's marbles have come in this round."""
        game, scoring = self.game, self.scoring
        colour = game.colours[seat]
        if self.is_recalled or any(colour in chain for chain in self.entered):
            return True
        return scoring is not None and scoring.reading.missing[colour] < game.rolls[seat]

    @property
    def chore(self) -> Chore | None:
        return self.landing.check.chore if self.landing.check else None

    @property
    def has_chains_left_over(self) -> bool:
        return bool(self.landing.check and self.landing.check.left_over)

    @property
    def phase(self) -> Phase:
        if self.entered or self.is_recalled:
            return Phase.BY_HAND
        if self.sheet:
            return Phase.SCORED
        if self.is_go or self.landing.scoring:
            return Phase.ROLLING
        if self.go_at is not None:
            return Phase.COUNTDOWN
        if not self.chore:
            return Phase.READY
        return Phase.TIDYING if self.overruling is None else Phase.OVERRULING

    def follow(self, game: MeteorShower) -> None:
        """Carry on with a game that has been recounted, or whose players have changed."""
        if game == self.game:
            return
        self.landing.follow(game)
        if self.sheet:
            self.sheet.show(Scoring.of(game, self.sheet.scoring.reading, self.sheet.scoring.snapshot))
        self._drop_impossible_chains()

    def _drop_impossible_chains(self) -> None:
        while not self.game.allows(Shower(tuple(self.entered))):
            self.entered.pop()

    @property
    def owns_the_floor(self) -> bool:
        """What the camera has been following is this round's shower, and not a later one."""
        return not (self.is_recalled or self.stored_behind)

    def follow_on(self, last: "Round") -> None:
        """Catch up with all that happened while the last round's score waited for NEXT."""
        if last.stored_behind:
            self.restore({**last.stored_behind[0], "behind": last.stored_behind[1:]})
        elif last.owns_the_floor and last.landing.shower:
            self.landing.take_as_the_floor(last.landing.shower)
        for seen in last.landing.after if last.owns_the_floor else last._later_pictures:
            self.see(seen)

    def aftermath(self, scoring: Scoring) -> Aftermath:
        return Aftermath((*scoring.won, *self.landing.left_over), scoring.staying)

    def count_down(self, now: float) -> None:
        self.go_at, self.overruling = now + COUNT_FROM * SECONDS_A_COUNT, None

    def count(self, now: float) -> int:
        return min(max(math.ceil(((self.go_at or 0) - now) / SECONDS_A_COUNT), 1), COUNT_FROM)

    def look_again(self) -> None:
        if self.phase in (Phase.TIDYING, Phase.OVERRULING):
            self.landing.take_untidy_floor_for_a_shower()
        self.entered.clear()
        self.is_recalled, self._stored_score, self._later_pictures = False, None, []
        self.sheet, self.is_go, self.takes_next_picture = None, True, True

    def offer(self) -> None:
        """Show the score as it stands."""
        if self.landing.scoring:
            self.sheet = ScoreSheet(self.landing.scoring, self.landing.question)
            self._compare_with_the_stored_score(self.sheet.scoring)

    def see(self, seen: SeenMarbles) -> None:
        if self.takes_next_picture:
            self.takes_next_picture = False
            self.landing.take_as_the_shower(seen)
            self.offer()
        else:
            self._follow_the_floor(seen)
        if self.is_recalled:
            keep_for_later(self._later_pictures, seen)
        elif self.phase is Phase.ROLLING and not self.landing.scoring:  # nobody has rolled yet
            self.landing.was_interrupted = False

    def _follow_the_floor(self, seen: SeenMarbles) -> None:
        landing = self.landing
        scoring, question = landing.scoring, landing.question
        landing.see(seen, after_go=self.is_go)
        if not self.chore:
            self.overruling = None
        is_amended = self.sheet is not None and self.sheet.amended
        if landing.scoring is not scoring or (landing.question is not question and not is_amended):
            self.sheet = None
        # Once a hand is taking things, or the next shower has begun, there is nothing more to wait for.
        if not self.sheet and landing.scoring and (landing.after or landing.scoring.is_complete):
            self.offer()

    def tick(self, now: float, is_rolling: bool) -> None:
        self.is_go |= self.go_at is not None and now >= self.go_at
        shower = self.landing.shower
        is_waiting = not (self.sheet or self.takes_next_picture or is_rolling)
        if is_waiting and shower and now - shower.since >= PATIENCE_SECONDS:
            self.offer()

    # A restart.

    def _recall(self, shower: Shower) -> None:
        self.entered, self.is_recalled = list(shower.chains), True

    def _compare_with_the_stored_score(self, now: Scoring) -> None:
        """Recall the score from before a restart, if chains may since have been picked up or the next round rolled."""
        stored, self._stored_score = self._stored_score, None
        if stored is None or not self.game.allows(stored):
            return
        awards = self.game.awards(stored)
        has_only_grown = now.is_complete or awards <= now.awards
        is_trusted = has_only_grown and not (now.reading.too_many or self._stored_score_is_final)
        if awards != now.awards and not is_trusted:
            self._recall(stored)

    def to_json(self) -> Json:
        """Return what outlasts a restart. A score is final once all marbles have come, or it is corrected or tidied."""
        score, is_final = self._stored_score, self._stored_score_is_final
        if score is None and (scoring := self.scoring):
            is_amended = self.sheet is not None and self.sheet.amended
            score, is_final = scoring.event, is_amended or scoring.is_complete or bool(self.landing.after)
        return {
            "chains": [list(chain) for chain in self.entered],
            "recalled": self.is_recalled,
            "go": self.phase is Phase.ROLLING,
            "landed": bool(self.sheet) or (self.landing.was_interrupted and self.takes_next_picture),
            "scored": [list(chain) for chain in score.chains] if score else [],
            "final": score is not None and is_final,
        }

    def _next_as_it_stands(self) -> "Round | None":
        """Return the round that NEXT would lead to, if the camera has seen anything of it."""
        if self.is_recalled:
            shower, aftermath = Shower(tuple(self.entered)), None
        elif self.scoring and self.scoring.is_legal and (self.landing.after or self.stored_behind):
            shower, aftermath = self.scoring.event, self.aftermath(self.scoring)
        else:
            return None
        game = self.game.play(shower).state
        if game.over:
            return None
        following = Round(game, aftermath, LastRound(self.game, shower))
        following.follow_on(self)
        return following if following.scoring or self.stored_behind else None

    def waiting_behind(self) -> list[Json]:
        """Return the rounds that would come up if NEXT accepted each score as it stands, to be stored."""
        if following := self._next_as_it_stands():
            return [{**following.to_json(), "landed": True}, *following.waiting_behind()]
        return self.stored_behind

    def restore(self, stored: Any) -> None:
        behind = stored.get("behind")
        self.stored_behind = [each for each in behind if isinstance(each, dict)] if isinstance(behind, list) else []
        self.entered, self.is_recalled = list(_shower_in(stored.get("chains")).chains), bool(stored.get("recalled"))
        score, self._stored_score_is_final = _shower_in(stored.get("scored")), bool(stored.get("final"))
        if self.stored_behind:  # the floor is a later round's
            self._recall(Shower(tuple(self.entered)) if self.phase is Phase.BY_HAND else score)
        elif self.phase is not Phase.BY_HAND and (score.chains or self._stored_score_is_final):
            self._stored_score = score
        self._drop_impossible_chains()
        self.takes_next_picture = bool(stored.get("landed"))
        self.is_go = self.landing.was_interrupted = bool(stored.get("go") or stored.get("landed") or self.entered)
