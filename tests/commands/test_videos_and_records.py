import json
import shutil
import subprocess
import zipfile

import cv2
import pytest

from device.virtual.drawing import Cube, cloth, photograph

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
        ["", "-c copy -metadata:s:v rotate=90"],
    ],
    ids=["portrait", "60 a second", "variable rate", "rotated"],
)
def test_other_kinds_of_video_give_the_same_throws(umpire, video, tmp_path, steps):
    for number, flags in enumerate(steps):
        quick = [] if "copy" in flags else ["-preset", "ultrafast"]
        source, video = video, tmp_path / f"{number}.mp4"
        subprocess.run(
            [
                "ffmpeg",
                "-v",
                "error",
                "-i",
                source,
                *flags.replace("'", "").replace(",2", r"\,2").split(),
                *quick,
                video,
            ],
            check=True,
        )
    assert throws(umpire("watch", video, "--json")) == [[3], [6]]


def test_a_video_cut_short_is_read_as_far_as_it_goes(umpire, video, tmp_path):
    (tmp_path / "cut.avi").write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert [line["dice"] for line in umpire("watch", tmp_path / "cut.avi", "--json").answers] == [[3]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"hello", "not a video"), (cv2.imencode(".png", cloth()[:32, :32])[1].tobytes(), "")],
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
    assert sum(umpire("replay", tmp_path / "game.jsonl", "--json").answers[0]["holdings"]) == 14


def test_a_record_that_cannot_be_written_starts_no_game(umpire, tmp_path, data):
    call = umpire("play", *TWO, "--headless", "--record", tmp_path, "--data", data)
    assert (call.status, "is a directory" in call.err, data.exists()) == (1, True, False)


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
    assert "FAULT settings  settings.toml: volume must be" in call.out
    assert call.out.count("ms for a drawn picture") == 2
    assert set(zipfile.ZipFile(tmp_path / "report.zip").namelist()) == {
        "doctor.txt",
        "journal.txt",
        "settings.toml",
        "corrections/dice/00001.jpg",
    }
