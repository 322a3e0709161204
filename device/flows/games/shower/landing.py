"""Follows the floor through one round, and decides which of its pictures is the shower's.

That is the last one at rest before a hand took anything. Each picture is judged by what it has gained and lost, and
by whether the camera saw something roll, or a hand.
"""

from collections import Counter
from dataclasses import replace

from device.flows.games.shower.memory import Aftermath, Group
from device.flows.games.shower.score_sheet import Question, about_late_marbles, about_the_picture
from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.tidying import FloorCheck, LastRound, lies_in, on_the_table
from device.wording import _
from rules import MeteorShower
from rules.shower import SHORTEST_CHAIN
from vision.marbles import editing
from vision.marbles.reading import MarbleReading
from vision.sightings import SeenMarbles

MOST_MISREAD = 1  # so many marbles more than are due may be the reader's mistake, and no sign of another shower
USUALLY_ROLL_OUT = 2  # if more marbles than this are missing, they are probably still in somebody's hand
MOST_WAITING = 24  # so many pictures are kept while a score waits for NEXT; a round leaves about four


def _by_the_count(reading: MarbleReading, due: Counter[str]) -> MarbleReading:
    return replace(reading, due=due).by_the_count()


def keep_for_later(pictures: list[SeenMarbles], seen: SeenMarbles) -> None:
    """Add a picture to the list. Of a run with the same cause, rolling or a hand, only the first and last are kept."""
    causes = [(each.rolled, each.handled) for each in pictures[-2:]]
    if causes == [(seen.rolled, seen.handled)] * 2 or len(pictures) >= MOST_WAITING:
        pictures.pop()
    pictures.append(seen)


class Landing:
    def __init__(self, game: MeteorShower, aftermath: Aftermath | None, last: LastRound | None) -> None:
        self.game, self.aftermath, self._last = game, aftermath, last
        self.before: SeenMarbles | None = None
        """The floor as it last lay before the shower."""
        self.check: FloorCheck | None = None
        self.shower: SeenMarbles | None = None
        self.scoring: Scoring | None = None
        self.question: Question | None = None
        """What the camera could not tell of how the marbles got there."""
        self.after: list[SeenMarbles] = []
        """The pictures since the shower's. They are the next round's, once this one is accepted."""
        self.has_next_shower = False
        self.was_interrupted = False
        """The device was off for part of the shower, or the round has been undone."""
        self._was_handled = False
        """A hand was over the marbles between two pictures of the shower."""
        self._without_late: Scoring | None = None
        """The score before the first marbles that may not have been rolled."""

    @property
    def left_over(self) -> tuple[Group, ...]:
        """Chains of the last round that were still there when the floor was last seen."""
        if self.check:
            return tuple(self.check.left_over)
        return self.aftermath.won if self.aftermath else ()

    def _scoring(self, seen: SeenMarbles, taken: tuple[Group, ...] = ()) -> Scoring:
        """Score a picture, without the last round's left-over chains, and with this round's `taken` ones put back."""
        reading = editing.with_chains(editing.without(seen.reading, sum(self.left_over, ())), taken)
        return Scoring(self.game, _by_the_count(reading, self.game.after_rolling), seen.snapshot)

    def follow(self, game: MeteorShower) -> None:
        """Carry on with a game that has been recounted, or whose players have changed."""
        self.game, self.question, self._without_late = game, None, None
        if self.scoring:
            self.scoring = Scoring.of(game, self.scoring.reading, self.scoring.snapshot)
        elif self.before:
            self.take_as_the_floor(self.before)

    def take_as_the_floor(self, seen: SeenMarbles) -> None:
        """Take a picture as the floor before the shower, and check it against the rules."""
        reading = _by_the_count(seen.reading, on_the_table(self.game))
        self.before = replace(seen, reading=reading)
        self.check = FloorCheck(self.game, reading, self.aftermath, self._last)

    def take_untidy_floor_for_a_shower(self) -> None:
        """Believe players who say that they have rolled: only chains that lie where they were won are left over."""
        if self.check:
            won = self.aftermath.won if self.aftermath else ()
            self.check.left_over = [group for group in self.check.left_over if any(lies_in(c, group) for c in won)]

    def take_as_the_shower(self, seen: SeenMarbles, taken: tuple[Group, ...] = ()) -> None:
        """Score a picture, with a question if it may not show the marbles as they landed."""
        self.shower, self.scoring, self.question = seen, self._scoring(seen, taken), None
        self.after, self.has_next_shower = [], False
        self._was_handled |= seen.handled and seen.rolled
        if not self.scoring.reading.missing:
            return
        # With marbles missing, the count cannot show that one chain too many is there, or one too few.
        if not all(lies_in(chain, seen.reading.marbles) for chain in self.left_over):
            self.question = about_the_picture(self.scoring, _("Last round's chains were still there"))
        elif seen.handled or self._was_handled:
            self.question = about_the_picture(self.scoring, _("A hand was in the way"))
        elif self.was_interrupted:
            self.question = about_the_picture(self.scoring, "")

    def see(self, seen: SeenMarbles, after_go: bool = False) -> None:
        if not (self.shower and self.scoring):
            if self._is_a_shower(seen, after_go):
                self.take_as_the_shower(seen)
            else:
                self.take_as_the_floor(seen)
        elif self.has_next_shower:
            keep_for_later(self.after, seen)
        elif self._is_as_it_landed(seen, self.shower):
            self.after = []
        else:
            self._see_a_change(seen, self.after[-1] if self.after else self.shower, self.scoring)

    def _is_a_shower(self, seen: SeenMarbles, after_go: bool) -> bool:
        """Say whether players' marbles have come, beyond any that were to be scattered."""
        due, scoring = on_the_table(self.game), self._scoring(seen)
        before = self.before.reading.counts if self.before else due
        lacking = self.check.lacking if self.check else Counter()
        rolled = self.game.after_rolling - due
        if not (scoring.reading.counts - due) & rolled:
            return False
        have_all_come = scoring.reading.counts == self.game.after_rolling and seen.reading.counts != before
        arrived = (seen.reading.counts - before - lacking) & rolled
        if after_go or seen.rolled or (self.before is not None and not seen.handled):
            return have_all_come or bool(arrived)

        # Nothing was seen to roll, so only the count can tell a shower from tidying.
        have_most_come = self.before is not None and 2 * arrived.total() > rolled.total()
        fits = scoring.reading.missing.total() <= USUALLY_ROLL_OUT and not scoring.reading.too_many
        return (have_all_come or (have_most_come and fits)) and not self._were_won_last_round(scoring)

    def _were_won_last_round(self, scoring: Scoring) -> bool:
        """Say whether the picture's chains have the colours of some that have been scored already."""
        if not self._last:
            return False
        game, shower = self._last
        awards = game.awards(scoring.event)
        return bool(awards) and awards <= game.awards(shower)

    def _is_as_it_landed(self, seen: SeenMarbles, shower: SeenMarbles) -> bool:
        """Say whether no marble has moved, as when a hand has only pointed, or has put back what it took."""
        marbles, landed = seen.reading.marbles, shower.reading.marbles
        return len(marbles) == len(landed) and all(marble.is_among(landed) for marble in marbles)

    def _see_a_change(self, seen: SeenMarbles, last: SeenMarbles, scoring: Scoring) -> None:
        """Decide whether a change is the next shower, late marbles, a false start or tidying, since picture `last`."""
        gained, lost = seen.reading.counts - last.reading.counts, last.reading.counts - seen.reading.counts
        taken = tuple(chain for chain in scoring.won if not lies_in(chain, last.reading.marbles))
        scattered = self._scoring(last, taken).reading.counts - scoring.reading.counts
        awaited = scoring.reading.missing - scattered
        late = gained & awaited
        have_come = gained.total() > lost.total() and (seen.rolled or not seen.handled)
        is_untouched = not (seen.handled or self.after)
        # A marble that rolls through may knock one or two out, but a whole chain goes only by hand.
        was_knocked = seen.rolled and lost.total() < SHORTEST_CHAIN

        if have_come and (not late or (gained - late).total() > late.total() + MOST_MISREAD):
            self.has_next_shower = True
            keep_for_later(self.after, seen)
        elif is_untouched and (have_come or was_knocked):
            self._score_again(seen, taken)
        elif have_come:
            self._without_late = self._without_late or scoring
            self._score_again(seen, taken)
        elif self._was_a_false_start(seen, scoring):
            self.shower = self.scoring = self.question = self._without_late = None
            self.take_as_the_floor(seen)
        else:
            keep_for_later(self.after, seen)
            if awaited and seen.rolled:  # some may have come, and gone again in a chain, between two pictures
                self.question = self.question or about_the_picture(scoring, _("A hand was in the way"))
            elif late and not lost and not taken:
                self.question = self.question or about_late_marbles(self._scoring(seen), scoring, is_likely=False)

    def _score_again(self, seen: SeenMarbles, taken: tuple[Group, ...]) -> None:
        was_tidied = bool(self.after)
        self.take_as_the_shower(seen, taken)
        if was_tidied:  # so the next round begins from this picture
            self.after = [seen]
        self.ask_about_late_marbles(self._without_late)

    def ask_about_late_marbles(self, without: Scoring | None, is_likely: bool = True) -> None:
        if without and self.scoring:
            self._without_late = without
            self.question = about_late_marbles(self.scoring, without, is_likely) or self.question

    def _was_a_false_start(self, seen: SeenMarbles, scoring: Scoring) -> bool:
        """Say whether somebody has fetched back the marbles that they let go too soon."""
        is_as_before = self.before is not None and seen.reading.counts == self.before.reading.counts
        is_early = 2 * scoring.reading.missing.total() > sum(self.game.rolls)
        return is_as_before and (not scoring.won or is_early) and not self.after
