import json
import shutil

import pytest

from bench import score
from bench.labels import OWN_SAMPLES, labels_in


@pytest.fixture
def scored(capsys):
    return lambda *words: (score.main([str(word) for word in words]), "".join(capsys.readouterr()))


def test_a_label_that_differs_from_a_sure_answer_is_wrong_and_is_listed(tmp_path, scored):
    true = labels_in(OWN_SAMPLES / "dice")[0]
    for name in ("a.jpg", "b.jpg"):
        shutil.copy(OWN_SAMPLES / "dice" / true["file"], tmp_path / name)
    labels = [{"file": "a.jpg", "dice": true["dice"]}, {"file": "b.jpg", "dice": [6, 5]}]
    (tmp_path / "labels.jsonl").write_text("\r\n\r\n".join(map(json.dumps, labels)), "utf-8-sig")
    status, said = scored(tmp_path, "-v", "--wrong", 49)
    assert status == 1
    assert f"b.jpg: got ({true['dice']}, None), want ([5, 6], None)" in said
    assert "2 cases, right 50.0%, asked 0.0%, wrong 50.0%" in said


@pytest.mark.parametrize(
    ("confidences", "fewest", "most"),
    [
        ([0.99] * 400, 1, 8),
        ([0.5] * 100, 40, 60),
        ([0.9999] * 100, 0, 0),
        ([1.0] * 50 + [0.0] * 3 + [0.5], 3, 4),
    ],
)
def test_the_likely_number_of_errors_is_the_binomials_central_interval(confidences, fewest, most):
    assert score.likely_errors(confidences) == range(fewest, most + 1)


def test_one_confident_error_is_not_calibrated(tmp_path, scored):
    true = labels_in(OWN_SAMPLES / "dice")[0]
    shutil.copy(OWN_SAMPLES / "dice" / true["file"], tmp_path / "a.jpg")
    for dice, status in (true["dice"], 0), ([6, 5], 1):
        (tmp_path / "labels.jsonl").write_text(json.dumps({"file": "a.jpg", "dice": dice}))
        assert scored(tmp_path, "--calibrated")[0] == status


def test_the_baseline_is_scored_alike_and_gives_no_confidence(scored):
    status, said = scored(OWN_SAMPLES / "dice", "--baseline", "--calibrated")
    assert status == 1
    assert "asked 0.0%" in said
    assert said.endswith("no confidence given\n")


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("", "it has no labels"),
        ("\n{'file': 1}", "line 2: it is not JSON"),
        ('{"dice": [1]}', 'line 1: it must be an object with a "file"'),
        ('{"file": "gone.jpg", "dice": [1]}', "gone.jpg is not in the folder"),
        ('{"file": "labels.jsonl", "counts": {"red": 1}}', "a label of marbles has no 'diameter_px'"),
        ('{"file": "labels.jsonl", "counts": {"mauve": 1}, "diameter_px": 30}', "'read marbles' failed"),
    ],
)
def test_a_fault_in_the_labels_is_named(tmp_path, scored, labels, message):
    (tmp_path / "labels.jsonl").write_text(labels)
    status, said = scored(tmp_path)
    assert status == 2
    assert message in said
