"""What is said before a round: who rolls how many, and what must be done first."""

from collections import Counter

from device.wording import _, colour_counts, marbles_of, ngettext, sentences
from rules import MeteorShower
from rules.shower import HALF_ROUNDS, MARBLES_EACH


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


def reminders(game: MeteorShower, rolled_out: Counter[str]) -> str:
    if game.round == 1:
        scatter = _("Scatter {marbles}, none touching", marbles=marbles_of(game.colours[-1], MARBLES_EACH))
        return sentences(scatter, _("Swallowed magnets can kill. Keep them from mouths and pacemakers"))
    first = _("Use the ones that you set aside") if game.round <= HALF_ROUNDS else _("Roll only your own colour")
    if rolled_out:
        first = ngettext(
            "First scatter the {marbles} that rolled out, touching none",
            "First scatter the {marbles} that rolled out, none touching",
            rolled_out.total(),
            marbles=colour_counts(rolled_out),
        )
    return sentences(first, *(_nothing_to_roll(game, seat) for seat in game.playing if not game.rolls[seat]))
