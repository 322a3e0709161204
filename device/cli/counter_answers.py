"""A count of counters, for scripts and for people."""

from device.cli.answers import Answer
from vision.counters.reading import CounterReading
from vision.evidence import Doubt

DOUBTS = {Doubt.DARK: "too dark", Doubt.BLURRED: "blurred", Doubt.HEAPED: "spread them out"}


def counter_answer(reading: CounterReading) -> Answer:
    counters = [{"x": round(c.x, 1), "y": round(c.y, 1), "r": round(c.r, 1)} for c in reading.counters]
    fields = {"counters": counters, "sure": reading.sure, "confidence": round(reading.confidence, 4)}
    words = {0: "no counters", 1: "1 counter"}.get(len(counters), f"{len(counters)} counters")
    if reading.doubt is None:
        return fields, words
    return fields | {"doubt": reading.doubt.value}, f"{words} (not sure: {DOUBTS[reading.doubt]})"
