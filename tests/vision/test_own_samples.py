"""Floors on a few of the project's own rendered samples, so that a fresh clone has a test of accuracy."""

import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples"


def labels(folder):
    return [json.loads(line) for line in (SAMPLES / folder / "labels.jsonl").read_text("utf-8").splitlines()]


def test_every_picture_is_right_and_few_are_asked_about(umpire):
    answers = []
    for label in labels("dice"):
        flags = ["--with-colour"] * ("colour" in label)
        (answer,) = umpire("read", "dice", SAMPLES / "dice" / label["file"], "--json", *flags).answers
        read = sorted(die["value"] for die in answer["dice"]), answer["colour"]
        assert read == (label["dice"], label.get("colour")), label["file"]
        answers.append(answer)
    assert sum(not answer["sure"] for answer in answers) <= 1
    assert sum(1 - answer["confidence"] for answer in answers) < 1


def test_a_busy_table_gives_each_throw_once_and_promptly(umpire):
    (label,) = labels("clips")
    said = umpire("watch", SAMPLES / "clips" / label["file"], "--json").answers
    assert [(throw["dice"], throw["sure"]) for throw in said] == [(throw["dice"], True) for throw in label["throws"]]
    assert [throw["t"] for throw in said] == pytest.approx([throw["rest"] + 0.25 for throw in label["throws"]], abs=0.3)
    assert all(throw["confidence"] > 0.9 for throw in said)


def records_of(umpire, clips, folder):
    """Play each clip at a table of its own, all at once."""
    call = ["play", "--game", "give-and-take", "--pack", "written", "--headless", "--data", folder / "data"]
    for table, (clip, players) in enumerate(zip(clips, ("A,B,C,D", "E,F,G,H"), strict=False), 1):
        call += ["--table", table, "--players", players, "--camera", clip, "--presses", clip.with_suffix(".presses")]
        call += ["--record", folder / f"{table}.jsonl"]
    assert umpire(*call).status == 0
    records = (record.read_text("utf-8").splitlines()[1:] for record in sorted(folder.glob("*.jsonl")))
    return [[event.get("number") or event["card"] for event in map(json.loads, lines)] for lines in records]


def turns_in(label):
    return [part for throw in label["throws"] for part in (throw["dice"][0], throw["card"])]


def test_a_game_on_a_busy_table_is_recorded_right(umpire, tmp_path):
    (label,) = labels("clips")
    assert records_of(umpire, [SAMPLES / "clips" / label["file"]], tmp_path) == [turns_in(label)]


def test_whole_games_on_two_busy_tables_at_once(umpire, tmp_path, shared):
    folder = shared / "samples" / "busy-tables"
    both = list(map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()))
    assert records_of(umpire, [folder / label["file"] for label in both], tmp_path) == list(map(turns_in, both))
