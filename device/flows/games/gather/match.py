"""A match: the same players play on until one of them has won so many games."""

from device.flows.game_page import Plan, Question
from device.storage.library import Library
from device.storage.saved_game import Placing
from device.wording import _, joined, ngettext, standings

LONGEST_MATCH, LEADERS_NAMED = 20, 3


def length_question() -> Question:
    lengths = {wins: ngettext("One game", "First to {count} wins", wins) for wins in range(1, LONGEST_MATCH + 1)}
    return Question("match", _("Match"), _("How long is the match?"), lengths, 1)


def sitting_for(library: Library, plan: Plan) -> str:
    """Return the match that the last game left open, a new one, or none."""
    needed, last = plan.answers.get("match", 1), plan.follows.placing.sitting if plan.follows else ""
    if last and max(library.wins(last).values(), default=0) < needed:
        return last
    return f"match {library.next_number()}" if needed > 1 else ""


def standing(library: Library, placing: Placing) -> str:
    if not placing.sitting:
        return ""
    wins, needed = library.wins(placing.sitting), placing.setup["match"]
    if champions := [name for name, count in wins.items() if count >= needed]:
        return ngettext("{names} wins the match!", "{names} share the match!", len(champions), names=joined(champions))
    return _("First to {score} wins. {standings}", score=needed, standings=standings(wins.most_common(LEADERS_NAMED)))
