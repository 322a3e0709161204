import json
import re
import shutil
import subprocess
import sys
import zipfile

import cv2
import pytest

from device.cli import readings
from device.virtual.drawing import Cube, cloth, photograph
from vision.dice.reading import DiceReading
from vision.evidence import Doubt

TWO = ["--game", "give-and-take", "--players", "Zoë,Moon"]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Five seconds, in which a 3 rests from 1 s and a 6 from 3.5 s."""
    path, bare = tmp_path_factory.mktemp("video") / "two throws.avi", cloth()
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, bare.shape[1::-1])
    for things, frames in ([], 10), ([Cube(300, 300, 10, 3)], 15), ([], 10), ([Cube(600, 400, 40, 6)], 15):
        for picture in [photograph(bare, things)] * frames:
            writer.write(picture)
    writer.release()
    return path


def throws(call):
    assert [line["t"] for line in call.answers] == pytest.approx([1.4, 3.9], abs=0.35)
    return [line["dice"] for line in call.answers]


def test_watch_gives_one_line_a_throw(umpire, video):
    assert throws(umpire("watch", video, "--json")) == [[3], [6]]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
@pytest.mark.parametrize(
    "steps",
    [
        ["-vf transpose=1"],
        ["-r 60"],
        ["-vf select='lt(t,2)+not(mod(n,2))' -vsync vfr"],
        ["-vf select='eq(n,0)+eq(n,10)+eq(n,25)+eq(n,35)+eq(n,49)' -vsync vfr"],
        ["", "-c copy -metadata:s:v rotate=90"],
    ],
    ids=["portrait", "60 a second", "variable rate", "still frames left out", "rotated"],
)
def test_other_kinds_of_video_give_the_same_throws(umpire, video, tmp_path, steps):
    for number, flags in enumerate(steps):
        quick = [] if "copy" in flags else ["-preset", "ultrafast"]
        source, video = video, tmp_path / f"{number}.mp4"
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, *flags.split(), *quick, video], check=True)
    assert throws(umpire("watch", video, "--json")) == [[3], [6]]


def test_a_video_cut_short_is_read_as_far_as_it_goes(umpire, video, tmp_path):
    (tmp_path / "cut.avi").write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    call = umpire("watch", tmp_path / "cut.avi", "--json")
    assert ([line["dice"] for line in call.answers], "s of 5.0 s, so it may be cut short" in call.err) == ([[3]], True)


def test_a_video_is_read_on_past_a_damaged_frame(umpire, video, tmp_path):
    content = bytearray(video.read_bytes())
    start, end = [found.start() for found in re.finditer(b"00dc", content)][29:31]
    content[start + 8 : end] = bytes(end - start - 8)
    (tmp_path / "hole.avi").write_bytes(content)
    call = umpire("watch", tmp_path / "hole.avi", "--json")
    assert ([line["dice"] for line in call.answers], "damaged at 2." in call.err) == ([[3], [6]], True)


def test_a_person_is_told_why_a_throw_is_not_sure_whatever_the_doubt(umpire, video, monkeypatch):
    monkeypatch.setattr(DiceReading, "doubt", Doubt.HANDLED)
    assert umpire("watch", video).out.count("(not sure: it may have been put down by hand)") == 2
    assert readings.DOUBTS.keys() == set(Doubt)


def test_a_person_is_told_when_there_are_no_throws(umpire, video):
    assert "No throws were seen" in umpire("watch", video, "--with-colour").out


def test_a_long_text_file_is_no_video(umpire, tmp_path):
    (tmp_path / "notes.txt").write_text("Some notes about dice.\n" * 2000)
    assert "not a video" in umpire("watch", tmp_path / "notes.txt", "--json").answers[0]["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_video_whose_name_is_not_utf_8_is_refused(umpire, video, tmp_path):
    name = shutil.copy(video, tmp_path / "caf\udce9.avi")
    assert "rename it" in umpire("watch", name, "--json").answers[0]["error"]


def test_record_replaces_only_a_record(umpire, video, tmp_path, data):
    (presses := tmp_path / "presses").write_text("1 next\n")
    playing = ["play", *TWO, "--headless", "--camera", "none", "--presses", presses, "--data", data, "--record"]
    (labels := tmp_path / "labels.jsonl").write_text('{"file": "a.jpg"}\n')
    for precious in (presses, labels, shutil.copy(video, tmp_path / "a.avi")):
        before, call = precious.read_bytes(), umpire(*playing, precious)
        assert (call.status, "will not replace" in call.err, precious.read_bytes()) == (1, True, before)
    assert [umpire(*playing, tmp_path / "game.jsonl").status for _ in range(2)] == [0, 0]


def test_a_folder_can_take_the_kit_and_a_file_is_no_data_folder(umpire, tmp_path):
    assert umpire("kit", f"{tmp_path}/new/").status == 0
    call = umpire("export", tmp_path / "out", "--data", tmp_path / "new" / "umpire-kit.pdf")
    assert (call.status, "is a file" in call.err) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="there is no /dev/full")
def test_output_to_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "device", "replay", "docs/examples/game.jsonl"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "umpire: reading or writing failed: no space left on device\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"hello", "not a video"),
        (cv2.imencode(".png", cloth()[:32, :32])[1].tobytes(), "a single picture"),
    ],
    ids=["empty", "text", "picture"],
)
def test_what_is_no_video_is_refused_and_starts_no_game(umpire, tmp_path, data, content, cause):
    (tmp_path / "a.mp4").write_bytes(content)
    call = umpire("watch", tmp_path / "a.mp4", "--json")
    assert (call.status, cause in call.answers[0]["error"]) == (1, True)
    assert umpire("play", *TWO, "--headless", "--camera", tmp_path / "a.mp4", "--data", data).status == 1
    assert "Wrote 1" not in umpire("export", tmp_path / "out", "--data", data).out


def test_a_game_is_played_from_a_video_resumed_exported_and_replayed(umpire, video, tmp_path, data):
    (tmp_path / "presses").write_text("2 next\n4.5 next\n")
    playing = ["--headless", "--camera", video, "--presses", tmp_path / "presses", "--data", data, "--seed", 4]
    assert umpire("play", *TWO, *playing).status == 0
    assert umpire(*playing, "--record", tmp_path / "game.jsonl").status == 0
    record = (tmp_path / "game.jsonl").read_text("utf-8")
    assert [json.loads(line)["number"] for line in record.splitlines() if "throw" in line][:3] == [3, 6, 3]
    umpire("export", tmp_path / "out", "--data", data)
    assert [path.read_text("utf-8") for path in (tmp_path / "out").iterdir()] == [record]
    assert sum(umpire("replay", tmp_path / "out", "--json").answers[0]["holdings"]) == 14


def test_a_record_that_cannot_be_written_starts_no_game(umpire, tmp_path, data):
    call = umpire("play", *TWO, "--headless", "--record", tmp_path, "--data", data)
    assert (call.status, "is a directory" in call.err, data.exists()) == (1, True, False)


def test_a_record_in_windows_1252_gets_the_cause_and_the_cure(umpire, tmp_path):
    (tmp_path / "a.jsonl").write_bytes('{"format": 1, "game": "gather", "players": ["Zoë", "B"]}'.encode("cp1252"))
    call = umpire("replay", tmp_path / "a.jsonl")
    assert (call.status, "line 1 is not in UTF-8; save the file as plain text in UTF-8" in call.err) == (1, True)


def test_an_illegal_event_gives_its_line(umpire, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(
        '{"format": 1, "game": "gather", "players": ["Zoë", "B"]}\r\n\r\n{"type": "card"}'.encode("utf-16")
    )
    call = umpire("replay", tmp_path / "a.jsonl", "--json")
    assert (call.status, call.answers[0]["line"]) == (1, 3)


@pytest.mark.parametrize(
    "words",
    [
        "dance",
        "read dice",
        "read marbles a.jpg --colours mauve",
        "read marbles a.jpg --diameter nan",
        "read marbles a.jpg --colours red --players blue",
        "play --game gather",
        "play --game gather --players A",
        "play --game gather --players A,A",
        "play --game gather --players A,,B",
        "play --game shower --players A,B,C,D,E",
        "play --game shower --players A,B --colours red,blue",
        "play --web 8080",
    ],
)
def test_a_wrong_call_exits_2_and_changes_nothing(umpire, tmp_path, words):
    call = umpire(*words.split())
    assert (call.status, call.out, "error" in call.err, list(tmp_path.iterdir())) == (2, "", True, [])


def test_the_doctor_names_faults_times_the_readers_and_packs_a_report(umpire, data, tmp_path):
    (data / "corrections" / "dice").mkdir(parents=True)
    (data / "corrections" / "dice" / "00001.jpg").touch()
    (data / "settings.toml").write_text('camera = "none"\nvolume = 300')
    call = umpire("doctor", "--data", data, "--bundle", tmp_path / "report.zip")
    assert call.status == 1
    assert "FAULT settings  settings.toml, line 2: volume must be" in call.out
    assert call.out.count("ms for a drawn picture") == 2
    assert set(zipfile.ZipFile(tmp_path / "report.zip").namelist()) == {
        "doctor.txt",
        "journal.txt",
        "settings.toml",
        "corrections/dice/00001.jpg",
    }


def test_a_bug_report_replaces_only_another(umpire, data, tmp_path, monkeypatch):
    monkeypatch.setattr("device.diagnosis.Checks.PARTS", ["software"])
    (notes := tmp_path / "notes.txt").write_text("mine")
    statuses = [umpire("doctor", "--data", data, "--bundle", path).status for path in (notes, tmp_path, tmp_path)]
    assert (statuses, notes.read_text()) == ([1, 0, 0], "mine")
