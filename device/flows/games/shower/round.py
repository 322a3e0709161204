"""The phases of one round of Meteor Shower, and what leads from each to the next."""

import math
from enum import Enum, auto

from device.flows.games.shower.by_hand import Chain
from device.flows.games.shower.landing import Landing
from device.flows.games.shower.memory import Aftermath
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.tidying import Chore, LastRound
from rules import MeteorShower, Shower
from vision.watching.showers import SeenMarbles

COUNT_FROM = 3
SECONDS_A_COUNT = 0.9
PATIENCE_SECONDS = 3.5  # of rest, before a score is offered with marbles missing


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


class Round:
    def __init__(self, game: MeteorShower, aftermath: Aftermath | None, last: LastRound | None) -> None:
        self.landing = Landing(game, aftermath, last)
        self.sheet: ScoreSheet | None = None
        self.entered: list[Chain] = []
        self.is_recalled = False
        """What is entered is the score from before a restart, which may have no chains."""
        self.go_at: float | None = None
        self.is_go = False
        self.takes_next_picture = False
        """Whatever the camera reports next is the shower: after Look again, or after a restart."""
        self.overruling: int | None = None
        """The marked answer, while the question is open."""

    @property
    def scoring(self) -> Scoring | None:
        """The camera's score so far, with the players' corrections."""
        return self.sheet.scoring if self.sheet else self.landing.scoring

    def has_rolled(self, seat: int) -> bool:
        """Say whether any of a player's marbles have come in this round."""
        game, scoring = self.landing.game, self.scoring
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
        if game == self.landing.game:
            return
        self.landing.follow(game)
        if self.sheet:
            self.sheet.show(Scoring.of(game, self.sheet.scoring.reading, self.sheet.scoring.snapshot))
        while not game.allows(Shower(tuple(self.entered))):
            self.entered.pop()

    def follow_on(self, last: "Round") -> None:
        """Begin from the last shower, and catch up with all that happened while its score waited for NEXT."""
        if shower := last.landing.shower:
            self.landing.lies_ready(shower)
        for seen in last.landing.after:
            self.see(seen)

    def recall(self, shower: Shower) -> None:
        """Offer a score from before a restart, in place of the camera's."""
        self.entered, self.is_recalled = list(shower.chains), True

    def count_down(self, now: float) -> None:
        self.go_at, self.overruling = now + COUNT_FROM * SECONDS_A_COUNT, None

    def count(self, now: float) -> int:
        return min(max(math.ceil(((self.go_at or 0) - now) / SECONDS_A_COUNT), 1), COUNT_FROM)

    def look_again(self) -> None:
        if self.phase in (Phase.TIDYING, Phase.OVERRULING):
            self.landing.take_untidy_floor_for_a_shower()
        self.entered.clear()
        self.is_recalled = False
        self.sheet, self.is_go, self.takes_next_picture = None, True, True

    def offer(self) -> None:
        """Show the score as it stands."""
        if self.landing.scoring:
            self.sheet = ScoreSheet(self.landing.scoring, self.landing.question)

    def see(self, seen: SeenMarbles) -> None:
        landing = self.landing
        if self.takes_next_picture:
            self.takes_next_picture = False
            landing.has_landed(seen)
            self.offer()
            return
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
