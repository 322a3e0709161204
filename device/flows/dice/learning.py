"""What a table learns from the throws that its players accept or correct."""

from device.flows.dice.parts import COLOUR, NUMBER, THROWN
from device.flows.dice.turn import Turn
from device.flows.table import Table
from device.flows.table_camera import KNOWN_DICE
from vision.dice.known import KnownDice


def known_dice(table: Table) -> KnownDice:
    return table.camera.known_dice or table.room.memory.get(KNOWN_DICE.at(table.number))


def learn_from(turn: Turn, table: Table) -> None:
    """Learn the dice that were read rightly, and keep the picture of a throw that was not."""
    known = turn.known
    thrown = [seen for part, seen in turn.seen.items() if part in THROWN and seen.shows and part in known]
    accepted = [seen.piece for seen in thrown if seen.piece and seen.shows == known[seen.part]]
    learnt = known_dice(table).learning(accepted, were_placed=all(seen.was_placed for seen in thrown))
    table.camera.known_dice = learnt
    stored = KNOWN_DICE.at(table.number)
    if not learnt.is_much_like(table.room.memory.get(stored)):
        table.room.memory.set(stored, learnt)
    if len(accepted) < len(thrown) and (number := thrown[0]).part == NUMBER and number.picture is not None:
        has_colour = thrown[-1].part == COLOUR and thrown[-1].picture is number.picture
        label = {"dice": [known[NUMBER]]} | ({"colour": known[COLOUR]} if has_colour else {})
        table.keep_picture("dice", number.picture, label)
