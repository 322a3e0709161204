"""Puts each kind of reading as an answer, for scripts and for people."""

from collections.abc import Sequence

from device.cli.output import Answer, counted
from rules.shower import chain_winner
from vision.cards.reader import CardReading
from vision.counters.reading import CounterReading
from vision.dice.reading import DiceReading
from vision.evidence import Doubt, Verdict, verdict
from vision.marbles.reading import MarbleReading, Place

DOUBTS = {
    Doubt.DARK: "too dark",
    Doubt.CUT: "a die is cut by the edge",
    Doubt.COCKED: "a die is not flat",
    Doubt.ON_LINE: "the arrow is on a line",
    Doubt.UNREAD: "what was thrown cannot be read",
    Doubt.HANDLED: "it may have been put down by hand",
    Doubt.JOKER: "a joker",
    Doubt.ODD_WORD: "a word does not go with its card's colour",
    Doubt.HEAPED: "spread them out",
    Doubt.BLURRED: "blurred",
    Doubt.UNCLEAR: "unclear",
}


def _pixels(**lengths: float) -> dict[str, float]:
    return {name: round(length, 1) for name, length in lengths.items()}


def _with_doubt(found: Answer, reading: DiceReading | CardReading | CounterReading) -> Answer:
    fields = {**found.fields, "sure": reading.sure, "confidence": round(reading.confidence, 4)}
    if reading.doubt is None:
        return Answer(fields, found.words)
    return Answer(fields | {"doubt": reading.doubt.value}, f"{found.words} (not sure: {DOUBTS[reading.doubt]})")


def dice_answer(reading: DiceReading, with_colour: bool) -> Answer:
    dice = [{"value": die.value, **_pixels(x=die.x, y=die.y)} for die in reading.dice]
    words = " ".join(map(str, reading.values)) or "no dice"
    if with_colour:
        words += f", {reading.colour or 'no colour'}"
    return _with_doubt(Answer({"dice": dice, "colour": reading.colour}, words), reading)


def card_answer(reading: CardReading) -> Answer:
    cards = [{"card": card.says, **_pixels(x=card.x, y=card.y)} for card in reading.cards]
    words = ", ".join(card.says for card in reading.cards) or "no cards"
    return _with_doubt(Answer({"cards": cards}, words), reading)


def counter_answer(reading: CounterReading) -> Answer:
    counters = [_pixels(x=counter.x, y=counter.y, r=counter.r) for counter in reading.counters]
    words = counted(len(counters), "counter") if counters else "no counters"
    return _with_doubt(Answer({"counters": counters}, words), reading)


def chains_with_winners(reading: MarbleReading, players: Sequence[str]) -> list[tuple[Sequence[int], str | None]]:
    """With no players, every colour plays."""
    return [(chain, chain_winner(reading.colours_in(chain), players or reading.counts)) for chain in reading.chains]


def _confidence_in_winnings(reading: MarbleReading, players: Sequence[str]) -> float:
    def who_gets_what(other: MarbleReading) -> tuple[object, dict[Place, str]]:
        won = chains_with_winners(other, players)
        return other.colours, {other.marbles[at].place: winner for chain, winner in won if winner for at in chain}

    return reading.confidence_in(who_gets_what)


def marble_answer(reading: MarbleReading, players: Sequence[str]) -> Answer:
    """A doubtful gap makes the whole unsure only when some player's winnings hang on it."""
    chains = chains_with_winners(reading, players)
    in_winnings = _confidence_in_winnings(reading, players)
    confidence = in_winnings if players else reading.but_for_gaps().confidence
    sure = verdict(confidence) is Verdict.ACCEPT
    chains_sure = verdict(in_winnings) is Verdict.ACCEPT
    fields = {
        "marbles": [{**_pixels(x=each.x, y=each.y, r=each.r), "colour": each.colour} for each in reading.marbles],
        "chains": [{"marbles": list(chain), "winner": winner} for chain, winner in chains],
        "sure": sure,
        "confidence": round(confidence, 4),
        "chains_sure": chains_sure,
    }
    counts = ", ".join(f"{count} {colour}" for colour, count in sorted(reading.counts.items())) or "no marbles"
    lines = [counts if sure else f"{counts} (not sure)"]
    lines += [f"  a chain of {len(chain)} {f'goes to {winner}' if winner else 'stays'}" for chain, winner in chains]
    if sure and not chains_sure:
        lines.append("  (not sure which of them touch)")
    return Answer(fields, "\n".join(lines))
