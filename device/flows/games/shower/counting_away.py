"""At the end every marble is counted back into its box, since a lost magnet is a danger."""

from collections.abc import Callable, Sequence
from functools import partial

from device.flows.choices import Option, ask, notice
from device.flows.console import Console
from device.flows.view import Paint
from device.wording import _, colour_word, joined, marbles_of
from rules.shower import MARBLES_EACH


def count_away(
    console: Console, title: str, colours: Sequence[str], then: Callable[[], None], short: tuple[str, ...] = ()
) -> None:
    if colours:
        colour, go_on = colours[0], partial(count_away, console, title, colours[1:], then)
        options = [
            Option(_("All there"), partial(go_on, short), (Paint(colour),)),
            Option(_("Some are missing"), partial(go_on, (*short, colour)), (Paint(colour),)),
        ]
        question = _("Put {marbles} in the box", marbles=marbles_of(colour, MARBLES_EACH))
        ask(console, title, question, options)
    elif short:
        question = _("Please look for these: {colours}", colours=joined([colour_word(colour) for colour in short]))
        note = _("If anyone may have swallowed one, call a doctor now")
        ask(console, title, question, [Option(_("Found them"), then, note=note), notice(_("Still missing"), note)])
    else:
        then()
        console.table.tell(_("Every marble is safely away"))
