import errno
import os
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from device.files.pictures import load_picture
from device.virtual.drawing import Ball, Cube, cloth, photograph

THROW = photograph(cloth(), [Cube(300, 200, 20, 5), Cube(600, 450, 50, 2)])


def saved(path, picture=THROW):
    path.write_bytes(cv2.imencode(path.suffix.lower(), picture)[1].tobytes())
    return path


def rotated_by_exif(path):
    large = cv2.resize(THROW, (4032, 3024))
    (exif := Image.Exif())[0x0112] = 6
    Image.fromarray(cv2.rotate(large, cv2.ROTATE_90_COUNTERCLOCKWISE)[..., ::-1]).save(path, exif=exif)
    return path


FORMS = {
    "Zoë's throw.JPG": saved,
    "a.webp": saved,
    "alpha.png": lambda path: saved(path, cv2.cvtColor(THROW, cv2.COLOR_BGR2BGRA)),
    "deep.png": lambda path: saved(path, THROW.astype(np.uint16) * 257),
    "grey.png": lambda path: saved(path, cv2.cvtColor(THROW, cv2.COLOR_BGR2GRAY)),
    "deep-grey.png": lambda path: saved(path, cv2.cvtColor(THROW, cv2.COLOR_BGR2GRAY).astype(np.uint16) * 257),
    "phone.jpg": rotated_by_exif,
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_picture_gives_the_same_reading(umpire, tmp_path, name):
    [answer] = umpire("read", "dice", FORMS[name](tmp_path / name), "--json").answers
    scale = 4.2 if name == "phone.jpg" else 1
    assert (answer["file"], answer["sure"]) == (str(tmp_path / name), True)
    assert [(die["value"], round(die["x"] / scale, -1), round(die["y"] / scale, -1)) for die in answer["dice"]] == [
        (5, 300, 200),
        (2, 600, 450),
    ]


@pytest.mark.parametrize("ending", [".jpg", ".png", ".webp", ".tiff"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_is_turned_as_pillow_turns_it(tmp_path, ending, orientation):
    (exif := Image.Exif())[0x0112] = orientation
    stored = Image.fromarray(cv2.resize(np.arange(0, 216, 12, np.uint8).reshape(2, 3, 3), (60, 300)))
    stored.save(path := tmp_path / f"a{ending}", exif=exif, quality=100, lossless=True)
    stored.info["exif"] = exif.tobytes()
    upright, picture = np.asarray(ImageOps.exif_transpose(stored))[..., ::-1], load_picture(path)
    assert picture.shape == upright.shape
    assert np.abs(picture.astype(int) - upright).max() < 5


@pytest.mark.parametrize("ending", [".png", ".webp"])
def test_what_is_transparent_is_white(tmp_path, ending):
    red_and_clear = np.array([[[0, 0, 255, 255], [9, 9, 9, 0]]], np.uint8)
    assert load_picture(saved(tmp_path / f"a{ending}", red_and_clear)).tolist() == [[[0, 0, 255], [255, 255, 255]]]


def test_damaged_exif_does_not_cost_the_picture(tmp_path):
    Image.fromarray(THROW).save(path := tmp_path / "a.jpg", exif=b"Exif\0\0nonsense", dpi=(72, 72))
    assert load_picture(path).shape == THROW.shape


def test_a_note_that_pillow_cannot_write_again_does_not_cost_the_turn(tmp_path):
    turn, text_for_a_number = (0x0112, 3, 1, b"\6\0\0\0"), (0x011A, 2, 4, b"odd\0")
    entries = b"".join(struct.pack("<HHI4s", *entry) for entry in (turn, text_for_a_number))
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + entries + bytes(4)
    Image.fromarray(THROW).save(path := tmp_path / "a.jpg", exif=exif, dpi=(72, 72))
    assert load_picture(path).shape[:2] == THROW.shape[1::-1]


def png_claiming(side, height=None):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", side, height or side, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"hello", "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "export it as JPEG"),
        (cv2.imencode(".jpg", THROW)[1].tobytes()[:9000], "cut short"),
        (png_claiming(9000), "64 megapixels"),
        (png_claiming(90_000), "64 megapixels"),
        (png_claiming(40_000, 100), "32000 pixels"),
        (cv2.imencode(".webp", THROW)[1].tobytes()[:9000], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_names_the_cause_and_the_others_are_still_read(umpire, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.jpg").write_bytes(content)
    call = umpire("read", "dice", tmp_path / "bad.jpg", saved(tmp_path / "good.jpg"), "--json")
    bad, good = call.answers
    assert (call.status, cause in bad["error"], len(good["dice"])) == (1, True, 2)


def test_a_folder_stands_for_its_pictures_and_annotating_never_overwrites_one(umpire, tmp_path):
    originals = {path: path.read_bytes() for path in (saved(tmp_path / "a.jpg"), saved(tmp_path / "a.png"))}
    (tmp_path / "notes.txt").touch()
    call = umpire("read", "dice", tmp_path, "--annotate", tmp_path)
    assert call.out.splitlines() == [f"{path}: 2 5" for path in originals]
    assert {path: path.read_bytes() for path in originals} == originals
    assert sorted(path.name for path in tmp_path.glob("a-*")) == ["a-2.jpg", "a-3.jpg"]


def test_annotating_again_replaces_its_own_pictures_and_nobody_elses(umpire, tmp_path):
    (out := tmp_path / "out").mkdir()
    holiday = saved(out / "a.jpg", cloth()).read_bytes()
    for _ in range(2):
        assert umpire("read", "dice", saved(tmp_path / "a.png"), "--annotate", out).status == 0
    assert (sorted(path.name for path in out.iterdir()), (out / "a.jpg").read_bytes()) == (
        ["a-2.jpg", "a.jpg"],
        holiday,
    )
    assert load_picture(out / "a-2.jpg").shape == THROW.shape


def test_a_grey_picture_cannot_be_sure_that_no_colour_shows(umpire, tmp_path):
    pictures = saved(tmp_path / "a.png"), FORMS["grey.png"](tmp_path / "grey.png")
    answers = umpire("read", "dice", *pictures, "--with-colour", "--json").answers
    assert [(answer["colour"], answer["sure"]) for answer in answers] == [(None, True), (None, False)]


def test_more_pieces_than_the_limit_are_never_sure(umpire, tmp_path):
    die = THROW[150:250, 250:350]
    marble = photograph(cloth(), [Ball(300, 300, "blue")])[275:325, 275:325]
    for pieces, tile, few, many in (("dice", die, (5, 8), (9, 10)), ("marbles", marble, (5, 8), (30, 36))):
        pictures = [saved(tmp_path / f"{rows}.png", np.tile(tile, (rows, columns, 1))) for rows, columns in (few, many)]
        hints = ["--diameter", 30, "--colours", "blue"] if pieces == "marbles" else []
        assert [answer["sure"] for answer in umpire("read", pieces, *pictures, *hints, "--json").answers] == [
            True,
            False,
        ]


def test_marbles_come_with_their_chains_and_winners(umpire, tmp_path):
    balls = [Ball(300 + 30 * i, 300, colour) for i, colour in enumerate(["purple", "purple", "red"])]
    picture = saved(tmp_path / "floor.png", photograph(cloth(), [*balls, Ball(600, 500, "blue")]))
    for flags, winner in (
        ([], "purple"),
        (["--colors", "Red, blue,purple", "--players", "red,blue", "--annotate", tmp_path / "out"], "red"),
    ):
        [answer] = umpire("read", "marbles", picture, *flags, "--json").answers
        assert (answer["chains"], answer["marbles"][3]["colour"]) == (
            [{"marbles": [0, 1, 2], "winner": winner}],
            "blue",
        )


def test_a_folder_that_cannot_be_read_is_not_called_empty(umpire, tmp_path, monkeypatch):
    def listdir(path, real=os.listdir):  # permissions would not stop root, who may be running the tests
        if path == str(tmp_path):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    assert "holds no pictures" in umpire("read", "dice", tmp_path).err
    monkeypatch.setattr(os, "listdir", listdir)
    assert "the folder cannot be read" in umpire("read", "dice", tmp_path).err
