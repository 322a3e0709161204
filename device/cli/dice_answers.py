"""A reading of dice, for scripts and for people."""

from device.cli.answers import Answer
from vision.dice.reading import DiceReading
from vision.evidence import Doubt

DOUBTS = {
    Doubt.DARK: "too dark",
    Doubt.CUT: "a die is cut by the edge",
    Doubt.COCKED: "a die is not flat",
    Doubt.ON_LINE: "the arrow is on a line",
    Doubt.UNREAD: "what was thrown cannot be read",
    Doubt.BLURRED: "blurred",
    Doubt.UNCLEAR: "unclear",
}


def in_words(reading: DiceReading, with_colour: bool) -> str:
    colour = f", {reading.colour or 'no colour'}" if with_colour else ""
    doubt = f" (not sure: {DOUBTS[reading.doubt]})" if reading.doubt else ""
    return (" ".join(map(str, reading.values)) or "no dice") + colour + doubt


def how_sure(reading: DiceReading) -> dict[str, object]:
    doubt = {"doubt": reading.doubt.value} if reading.doubt else {}
    return {"sure": reading.sure, "confidence": round(reading.confidence, 4), **doubt}


def dice_answer(reading: DiceReading, with_colour: bool) -> Answer:
    dice = [{"value": die.value, "x": round(die.x, 1), "y": round(die.y, 1)} for die in reading.dice]
    return {"dice": dice, "colour": reading.colour, **how_sure(reading)}, in_words(reading, with_colour)
