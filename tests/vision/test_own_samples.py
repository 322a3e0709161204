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


def record_of(umpire, clip, folder):
    game = ["--game", "give-and-take", "--players", "Star,Moon,Sun,Heart", "--seed", 1, "--data", folder / "data"]
    presses, record = clip.with_suffix(".presses"), folder / "game.jsonl"
    assert umpire("play", *game, "--camera", clip, "--presses", presses, "--headless", "--record", record).status == 0
    return [event["number"] for event in map(json.loads, record.read_text("utf-8").splitlines()) if "number" in event]


def test_a_game_on_a_busy_table_is_recorded_right(umpire, tmp_path):
    (label,) = labels("clips")
    assert record_of(umpire, SAMPLES / "clips" / label["file"], tmp_path) == [t["dice"][0] for t in label["throws"]]


@pytest.mark.parametrize("index", [0, 1])
def test_a_whole_game_on_each_busy_table(umpire, tmp_path, shared, index):
    folder = shared / "samples" / "busy-tables"
    label = json.loads((folder / "labels.jsonl").read_text("utf-8").splitlines()[index])
    assert record_of(umpire, folder / label["file"], tmp_path) == [throw["dice"][0] for throw in label["throws"]]
