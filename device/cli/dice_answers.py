"""A reading of dice, for scripts and for people."""

from device.cli.answers import Answer
from vision.dice.reading import DiceReading, Doubt

DOUBTS = {
    Doubt.DARK: "too dark",
    Doubt.CUT: "a die is cut by the edge",
    Doubt.COCKED: "a die is not flat",
    Doubt.ON_LINE: "the arrow is on a line",
    Doubt.UNCLEAR: "unclear",
}


def in_words(reading: DiceReading, with_colour: bool) -> str:
    colour = f", {reading.colour or 'no colour'}" if with_colour else ""
    doubt = f" (not sure: {DOUBTS[reading.doubt]})" if reading.doubt else ""
    return (" ".join(map(str, reading.values)) or "no dice") + colour + doubt


def dice_answer(reading: DiceReading, with_colour: bool) -> Answer:
    dice = [{"value": die.value, "x": round(die.x, 1), "y": round(die.y, 1)} for die in reading.dice]
    doubt = {"doubt": reading.doubt.value} if reading.doubt else {}
    return {"dice": dice, "colour": reading.colour, "sure": reading.sure, **doubt}, in_words(reading, with_colour)
