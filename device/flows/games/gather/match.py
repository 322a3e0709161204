"""Setting up a match, and saying how it stands."""

from device.club.saved_game import Occasion
from device.club.saved_games import SavedGames
from device.flows.game_flow import Plan, Question
from device.wording import _, joined, ngettext, standings
from rules.match import LONGEST_MATCH, match_winners

LEADERS_NAMED = 3


def length_question() -> Question:
    lengths = {wins: ngettext("One game", "First to {count} wins", wins) for wins in range(1, LONGEST_MATCH + 1)}
    return Question("match", _("Match"), _("How long is the match?"), lengths, 1)


def sitting_for(games: SavedGames, plan: Plan) -> str:
    """Return the match that the last game left open, a new one, or none."""
    needed, last = plan.answers.get("match", 1), plan.follows.occasion.sitting if plan.follows else ""
    if last and not match_winners(games.wins(last), needed):
        return last
    return f"match {games.next_number()}" if needed > 1 else ""


def standing(games: SavedGames, occasion: Occasion) -> str:
    if not occasion.sitting:
        return ""
    wins, needed = games.wins(occasion.sitting), occasion.setup["match"]
    if names := [person.name for person in match_winners(wins, needed)]:
        return ngettext("{names} wins the match!", "{names} share the match!", len(names), names=joined(names))
    leading = standings((person.name, count) for person, count in wins.most_common(LEADERS_NAMED))
    return _("First to {score} wins. {standings}", score=needed, standings=leading)
