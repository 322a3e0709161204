"""What is said before a round: who rolls how many."""

from device.wording import _, ngettext, sentences
from rules import MeteorShower
from rules.shower import HALF_ROUNDS


def who_rolls_what(game: MeteorShower) -> str:
    rolls = {game.players[seat]: game.rolls[seat] for seat in game.playing}
    if len(set(rolls.values())) == 1:
        return ngettext("Everyone, get {count} ready", "Everyone, get {count} ready", max(rolls.values()))
    return ", ".join(_("{name} rolls {count}", name=name, count=count) for name, count in rolls.items() if count)


def _nothing_to_roll(game: MeteorShower, seat: int) -> str:
    name = game.players[seat]
    if game.table[seat]:
        return _("{name} has none to roll, but can still win a chain on the table", name=name)
    return _("{name} has none to roll, and keeps what they have won", name=name)


def reminders(game: MeteorShower) -> str:
    """Return which marbles to roll, and who has none."""
    if game.round == 1:
        return ""
    which = _("Use the ones that you set aside") if game.round <= HALF_ROUNDS else _("Roll only your own colour")
    return sentences(which, *(_nothing_to_roll(game, seat) for seat in game.playing if not game.rolls[seat]))
