"""Runs a command on one labelled folder, and sets each answer beside its label."""

import json
import math
import statistics
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bench.baseline import Answer, winner
from bench.labels import Label
from device.problem import Problem

GAME_COLOURS = ("yellow", "blue", "red", "green")
PLAYERS = ("Star", "Moon", "Sun", "Heart")
EARLIEST = -0.15  # seconds from a throw's rest to its answer
LATEST = 1.6  # seconds
SHORTEST_CHAIN = 3


@dataclass(frozen=True)
class Case:
    name: str
    got: object
    want: object
    sure: bool = True

    @property
    def is_right(self) -> bool:
        return self.got == self.want


@dataclass
class Trial:
    command: Sequence[str]
    folder: Path
    labels: list[Label]
    with_empty: bool
    confidences: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def run(self, *words: object) -> str:
        call = [*self.command, *map(str, words)]
        done = subprocess.run(call, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:
            raise Problem(f"'{words[0]} {words[1]}' failed: {done.stderr.strip()[-300:]}")
        return done.stdout

    def ask(self, *words: object) -> list[Answer]:
        answers = [json.loads(line) for line in self.run(*words, "--json").splitlines()]
        self.confidences += [answer["confidence"] for answer in answers if "confidence" in answer]
        return answers

    def answers(
        self, verb: str, flags: Callable[[Label], list[str]] = lambda _label: []
    ) -> Iterator[tuple[Label, Answer]]:
        """Pair each label with its answer, in one call for each set of flags."""
        batches = defaultdict(list)
        for label in self.labels:
            empty = ["--empty", self.folder / label["empty"]] if self.with_empty and "empty" in label else []
            batches[*flags(label), *empty].append(label)
        for words, batch in batches.items():
            files = [str(self.folder / label["file"]) for label in batch]
            by_file = {answer["file"]: answer for answer in self.ask(*verb.split(), *files, *words)}
            yield from ((label, by_file.get(file, {})) for label, file in zip(batch, files, strict=True))

    def play(self, clip: Path, game: str, players: int, *flags: str) -> tuple[list[Answer], Answer]:
        """Play a video with its button presses, and return the record's events and its final state."""
        with tempfile.TemporaryDirectory() as scratch:
            record = Path(scratch, "game.jsonl")
            table = "--camera", clip, "--presses", clip.with_suffix(".presses"), "--record", record
            device = "--headless", "--seed", 1, "--data", Path(scratch, "data")
            self.run("play", "--game", game, "--players", ",".join(PLAYERS[:players]), *flags, *table, *device)
            lines = record.read_text("utf-8").splitlines() if record.exists() else []
            events, state = [json.loads(line) for line in lines[1:]], self.ask("replay", record)[0]
        if any(event["type"] == "finish" for event in events):
            state["error"] = "the game was finished early"
        return events, state


def _game_colour(name: str | None) -> str | None:
    return name if name is None or name in GAME_COLOURS else "other"


def dice(trial: Trial) -> Iterator[Case]:
    for label, said in trial.answers("read dice", lambda label: ["--with-colour"] * ("colour" in label)):
        values = sorted(die["value"] for die in said["dice"]) if "dice" in said else said.get("error")
        got = values, _game_colour(said.get("colour"))
        want = sorted(label["dice"]), _game_colour(label.get("colour"))
        yield Case(label["file"], got, want, said.get("sure", True))


def cards(trial: Trial) -> Iterator[Case]:
    for label, said in trial.answers("read cards"):
        got = sorted(card["card"] for card in said["cards"]) if "cards" in said else said.get("error")
        yield Case(label["file"], got, sorted(label["cards"]), said.get("sure", True))


def counters(trial: Trial) -> Iterator[Case]:
    for label, said in trial.answers("read counters"):
        got = len(said["counters"]) if "counters" in said else said.get("error")
        yield Case(label["file"], got, label["count"], said.get("sure", True))


def _marble_flags(label: Label) -> list[str]:
    players = ["--players", ",".join(label["players"])] if "players" in label else []
    return ["--colours", ",".join(sorted(label["counts"])), "--diameter", str(label["diameter_px"]), *players]


def _marbles_matched(found: list[Answer], label: Label) -> int:
    """Count the labelled marbles that were found: in their places, if the label gives those."""
    if "marbles" not in label:
        return (Counter(one["colour"] for one in found) & Counter(label["counts"])).total()

    def are_one(seen: Answer, true: Label) -> bool:
        apart = math.dist((seen["x"], seen["y"]), (true["x"], true["y"]))
        return bool(seen["colour"] == true["colour"] and apart < label["diameter_px"] / 2)

    return sum(any(are_one(seen, true) for seen in found) for true in label["marbles"])


def _chains_said(said: Answer) -> list[object]:
    colours = [marble["colour"] for marble in said.get("marbles", [])]
    chains = said.get("chains", [])
    return sorted(((sorted(colours[at] for at in chain["marbles"]), chain["winner"]) for chain in chains), key=str)


def _chains_labelled(label: Label) -> list[object]:
    chains = (sorted(group) for group in label["groups"] if len(group) >= SHORTEST_CHAIN)
    return sorted(((chain, winner(chain, label["players"])) for chain in chains), key=str)


def marbles(trial: Trial) -> Iterator[Case]:
    tally = Counter[str]()
    for label, said in trial.answers("read marbles", _marble_flags):
        found, true_counts = said.get("marbles", []), +Counter[str](label["counts"])
        matched = _marbles_matched(found, label)
        tally.update(matched=matched, labelled=true_counts.total(), found=len(found))
        got = [sorted(Counter(marble["colour"] for marble in found).items()), matched]
        want = [sorted(true_counts.items()), true_counts.total()]
        if "players" in label:
            got.append(_chains_said(said))
            want.append(_chains_labelled(label))
        yield Case(label["file"], said.get("error", got), want, said.get("sure", True))
    recall, precision = (tally["matched"] / max(tally[out_of], 1) for out_of in ("labelled", "found"))
    trial.notes.append(f"by marble: recall {recall:.2%}, precision {precision:.2%}")


def _has_colours(label: Label) -> bool:
    return any(throw.get("colour") for throw in label["throws"])


def throws(trial: Trial) -> Iterator[Case]:
    delays = []
    for label in trial.labels:
        unmatched = trial.ask("watch", trial.folder / label["file"], *["--with-colour"] * _has_colours(label))
        for throw in label["throws"]:
            name, want = f"{label['file']} at {throw['rest']} s", (sorted(throw["dice"]), throw.get("colour"))
            in_time = (said for said in unmatched if "t" in said and EARLIEST <= said["t"] - throw["rest"] <= LATEST)
            if said := next(in_time, None):
                unmatched.remove(said)
                delays.append(said["t"] - throw["rest"])
                yield Case(name, (sorted(said["dice"]), said.get("colour")), want, said["sure"])
            else:
                yield Case(name, None, want)
        for said in unmatched:
            yield Case(f"{label['file']} at {said.get('t', 0)} s", said.get("error") or said["dice"], "no throw")
    if delays:
        trial.notes.append(f"seconds after rest: median {statistics.median(delays):.2f}, worst {max(delays):.2f}")


def _game(trial: Trial, label: Label) -> Case:
    clip, with_cards = trial.folder / label["file"], "card" in label["throws"][0]
    game = "gather" if _has_colours(label) else "give-and-take"
    events, state = trial.play(clip, game, len(PLAYERS), *["--pack", "written"] * with_cards)
    got = [(event["number"], event.get("colour")) for event in events if event["type"] == "throw"]
    # A game may be over before its video is, but takes at least one turn for each loser.
    turns = max(len(got), 3) if state.get("over") else len(clip.with_suffix(".presses").read_text().splitlines())
    played = label["throws"][:turns]
    # The throws that decide who starts are recorded without their colour.
    opening = next((turn for turn, (_number, colour) in enumerate(got) if colour), 0)
    want = [(throw["dice"][0], None if turn < opening else throw.get("colour")) for turn, throw in enumerate(played)]
    if with_cards:
        got += [event["card"] for event in events if event["type"] == "card"]
        want += [throw["card"] for throw in played]
    return Case(label["file"], state.get("error", got), want)


def games(trial: Trial) -> Iterator[Case]:
    for label in trial.labels:
        if (trial.folder / label["file"]).with_suffix(".presses").exists():
            yield _game(trial, label)


def _in_order(chains: list[list[str]]) -> list[list[str]]:
    return sorted(sorted(chain) for chain in chains if len(chain) >= SHORTEST_CHAIN)


def showers(trial: Trial) -> Iterator[Case]:
    for label in trial.labels:
        clip, colours = trial.folder / label["file"], label["colours"]
        events, state = trial.play(clip, "shower", len(colours) - 1, "--colours", ",".join(colours))
        got = [_in_order(event["chains"]) for event in events if event["type"] == "shower"]
        yield Case(label["file"], state.get("error", got), [_in_order(shower["chains"]) for shower in label["showers"]])


def _without_zeros(value: Any) -> Any:
    if isinstance(value, dict):
        return {colour: count for colour, count in value.items() if count}
    return list(map(_without_zeros, value)) if isinstance(value, list) else value


def records(trial: Trial) -> Iterator[Case]:
    for label, said in trial.answers("replay"):
        got, want = ({key: _without_zeros(state.get(key)) for key in label if key != "file"} for state in (said, label))
        yield Case(label["file"], got, want)


MARKERS = {marker.__name__: marker for marker in (dice, cards, counters, marbles, throws, games, showers, records)}
