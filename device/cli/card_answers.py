"""A reading of playing cards, for scripts and for people."""

from device.cli.answers import Answer
from vision.cards.reader import CardReading
from vision.evidence import Doubt

DOUBTS = {
    Doubt.DARK: "too dark",
    Doubt.JOKER: "a joker",
    Doubt.ODD_WORD: "a word does not go with its card's colour",
    Doubt.BLURRED: "blurred",
    Doubt.UNCLEAR: "unclear",
}


def card_answer(reading: CardReading) -> Answer:
    cards = [{"card": c.says, "x": round(c.centre[0], 1), "y": round(c.centre[1], 1)} for c in reading.cards]
    fields = {"cards": cards, "sure": reading.sure, "confidence": round(reading.confidence, 4)}
    words = ", ".join(card.says for card in reading.cards) or "no cards"
    if reading.doubt is None:
        return fields, words
    return fields | {"doubt": reading.doubt.value}, f"{words} (not sure: {DOUBTS[reading.doubt]})"
