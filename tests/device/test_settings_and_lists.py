import shutil
import tomllib
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.buttons.presses import Button
from device.buttons.script import presses_in
from device.files.text import read_text
from device.problem import Problem
from device.settings.declared import Settings
from device.settings.file import SettingsFile, default_text

AS_SAVED = {
    "plain": lambda text: text.encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "joined": lambda text: b"".join(line.encode("utf-8-sig") for line in text.splitlines(keepends=True)),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "untidy": lambda text: ("\n\n" + text.replace("\n", "  \n\n  ")).encode(),
}
saved_any_way = pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)


def test_the_shipped_file_is_the_declared_defaults():
    shipped = Path(__file__).parents[2] / "firmware_config" / "settings.toml"
    assert shipped.read_text() == default_text(), f"run: python -m device.settings.file > {shipped}"
    assert (SettingsFile(shipped).now, SettingsFile(shipped).mistakes) == (Settings(), [])


@saved_any_way
def test_settings_presses_and_names_read_the_same_however_they_were_saved(data, switch_on, save):
    data.mkdir()
    (data / "settings.toml").write_bytes(save('# café\nformat = 2\nvolume = 30\nscreen = "KMS"\n'))
    (data / "names.txt").write_bytes(save("Zoë\nJosé María\n"))
    (data / "presses").write_bytes(save("2\tFix\n1,5 NEXT # first\n"))
    room = switch_on().room
    assert (room.settings.now, [person.name for person in room.people.members], room.warnings) == (
        Settings(volume=30, screen="kms"),
        ["José María", "Zoë"],
        [],
    )
    assert presses_in(data / "presses") == [(1.5, Button.NEXT), (2, Button.FIX)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("volum = 3", "volum is not a setting; did you mean volume?"),
        ("volume = 300", "volume must be a whole number from 0 to 100"),
        ("volume = true", "volume must be a whole number"),
        ("repeat_delay = nan", "repeat_delay must be a number from 0 to 2"),
        ("rotation = 45", "rotation must be one of 0, 90, 180, 270"),
        ("next_pin = 6", "next_pin and left_pin must differ"),
        ("language = '/usr/share/fr.mo'", "language must be a code"),
        ("Volume = 3", "did you mean volume?"),
        ('camera = "kodak"', "camera must be"),
        ('language = "xx"', "language must be one of en, es, de, fr"),
    ],
)
def test_a_mistake_is_shown_with_its_remedy_and_the_device_still_starts(data, switch_on, text, message):
    data.mkdir()
    (data / "settings.toml").write_text(f"speed = 100\n{text}\nweb_port = 9000\nformat = 2", "utf-8")
    player = switch_on()
    assert player.app.status.warning.startswith("settings.toml, line 2: ")
    assert message in player.app.status.warning
    assert (player.room.settings.now.speed, player.room.settings.now.web_port) == (100, 9000)
    assert (player.view.instruction, player.room.settings.now.volume) == ("What shall we play?", 80)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("volume 3", "line 3: write it as key = value"),
        ("keep_megabytes = 1,000", "line 3: keep_megabytes must be a whole number"),
        ("speed = 100", "line 3: speed must be a whole number from 80 to 260, and be set once"),
        ("camera = “usb”", 'line 3: camera must be text in "straight quotes"'),
        ("volume = [1", "line 3: volume must be a whole number"),
        ("# caf\udce9", "line 3 is not in UTF-8"),
    ],
)
def test_a_file_that_is_not_toml_is_named_and_left_alone_and_its_last_good_copy_is_used(data, switch_on, text, message):
    switch_on().room.change_setting("next_pin", 20)
    slipped = f"format = 2\nspeed = 90\n{text}\n".encode(errors="surrogateescape")
    (data / "settings.toml").write_bytes(slipped)
    room = switch_on().room
    assert (room.settings.now, message in room.warnings[0]) == (Settings(next_pin=20), True)
    room.change_setting("volume", 50)
    assert "will be forgotten" in room.warnings[0]
    assert (room.settings.now.volume, (data / "settings.toml").read_bytes()) == (50, slipped)


def test_what_format_1_refused_is_refused_again_and_spoils_nothing_else(data, switch_on):
    data.mkdir()
    (data / "settings.toml").write_text("speed = 90\nspeed = fast\nvolume 3\nrotation = 45")
    for _ in range(2):
        room = switch_on().room
        assert room.settings.now == Settings(speed=90)
        assert [warning.split(":")[0] for warning in room.warnings] == [f"settings.toml, line {n}" for n in (3, 4)]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("camera = “None”", "camera", "none"),
        ("camera = usb:1 # the left one", "camera", "usb:1"),
        ('language = "EN-gb"', "language", "en_GB"),
        ("voice = 'ESpeak'", "voice", "espeak"),
        ('voice = "No #2.onnx" # softer', "voice", "No #2.onnx"),
        ("framebuffer = 9486", "framebuffer", "9486"),
        ("repeat_delay = 0,75", "repeat_delay", 0.75),
        ("count_first = True", "count_first", True),
        ('rotation="90"', "rotation", 90),
    ],
)
def test_what_format_1_forgave_is_carried_over_once_and_the_original_is_kept(data, switch_on, line, key, value):
    data.mkdir()
    (data / "settings.toml").write_text(line, "utf-8")
    for _ in range(2):
        room = switch_on().room
        assert (room.settings.now, room.warnings) == (Settings(**{key: value}), [])
    assert tomllib.loads((data / "settings.toml").read_text("utf-8")) == {key: value, "format": 2}
    assert [path.read_text("utf-8") for path in data.glob("settings-original-*")] == [line]


def test_reading_an_older_file_changes_nothing(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes(older := "Volume = 300\nvolume = “30”".encode("cp1252"))
    assert (SettingsFile(path).now.volume, path.read_bytes(), list(tmp_path.iterdir())) == (30, older, [path])


@pytest.mark.parametrize(("top", "header"), [("", "[table2]"), ("", "[table2"), ("format = 2", "[table2]")])
def test_a_section_is_refused_and_its_keys_are_not_applied(tmp_path, top, header):
    (path := tmp_path / "settings.toml").write_text(f"{top}\nrotation = 90\n{header}\nvolume = 10\n")
    settings = SettingsFile(path)
    assert (settings.now, "no [sections]" in settings.mistakes[-1]) == (Settings(rotation=90), True)
    settings.change("volume", 50)
    assert SettingsFile(path).now == Settings(rotation=90, volume=50)
    assert path.read_text().count("volume = 10") == 1


def test_a_later_format_is_named_and_not_rewritten(data, switch_on):
    data.mkdir()
    (data / "settings.toml").write_text("format = 3")
    assert "later Umpire" in switch_on().room.warnings[0]
    assert (data / "settings.toml").read_text() == "format = 3"


@pytest.mark.parametrize(("name", "code_page"), [("Zoë", "cp1252"), ("Иван", "cp1251"), ("Łukasz", "cp1250")])
def test_names_in_a_code_page_are_not_guessed_at(data, switch_on, name, code_page):
    data.mkdir()
    (data / "names.txt").write_bytes(f"Ada\r\n{name}\r\n".encode(code_page))
    room = switch_on().room
    assert room.warnings == ["names.txt: line 2 is not in UTF-8; save the file as plain text in UTF-8"]
    assert room.people.members == []


def test_the_first_releases_names_in_windows_1252_are_carried_over_once(data, switch_on):
    shutil.copytree(Path(__file__).parent / "released/2136a76/data", data)
    (data / "names.txt").write_bytes(original := "Zoë\r\nRené\r\n".encode("cp1252"))
    assert (switch_on().room.warnings, (data / "names.txt").read_text("utf-8")) == ([], "Zoë\nRené\n")
    assert (data / "names-original-1.txt").read_bytes() == original
    (data / "names.txt").write_bytes(original)
    assert "not in UTF-8" in switch_on().room.warnings[0]


def test_a_damaged_translation_is_named_even_when_no_line_sets_the_language(data, switch_on):
    (data / "translations").mkdir(parents=True)
    (data / "translations" / "en.mo").write_text("not a catalogue")
    player = switch_on()
    assert player.app.status.warning.startswith("settings.toml: en.mo is damaged")
    assert player.view.instruction == "What shall we play?"


def test_a_bad_name_costs_only_its_own_line_and_too_many_are_mentioned(data, switch_on):
    data.mkdir()
    (data / "names.txt").write_text("\n".join(["x" * 41, *(f"Guest {number}" for number in range(250))]))
    room = switch_on().room
    assert (
        len(room.people.members),
        [warning.split(":")[0] for warning in room.warnings],
    ) == (
        200,
        ["names.txt", "names.txt, line 1"],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_line_in_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "names").write_bytes("Zoë\n".encode(encoding) + "José\n".encode("cp1252"))
    with pytest.raises(Problem, match="line 2 is not in UTF-8; save the file as"):
        read_text(tmp_path / "names")


def test_a_change_at_the_device_keeps_the_owners_comments(data, switch_on):
    data.mkdir()
    (data / "settings.toml").write_text("# Ada's hearing aid\nformat = 2\nvolume = 30  # not louder\n")
    switch_on().fix("Settings", "Volume", "50")
    assert (data / "settings.toml").read_text() == "# Ada's hearing aid\nformat = 2\nvolume = 50  # not louder\n"


@pytest.mark.parametrize("line", ["next", "1 up", "-1 next", "nan next", "1 next 2"])
def test_a_bad_press_names_its_line(tmp_path, line):
    (tmp_path / "presses").write_text(f"1 next\n\n{line}\n")
    with pytest.raises(Problem, match="line 3: expected seconds"):
        presses_in(tmp_path / "presses")


@given(
    st.dictionaries(
        st.sampled_from([f.name for f in fields(Settings)]),
        st.sampled_from(["1", "-1", "0.5", "true", '"x"', "[1]", "{a=1}", "inf", "90"]),
    )
)
def test_any_settings_leave_every_value_of_its_own_kind(tmp_path, written):
    (tmp_path / "settings").write_text("".join(f"{key} = {value}\n" for key, value in written.items()))
    settings = SettingsFile(tmp_path / "settings").now
    assert all(
        type(getattr(settings, f.name)) in {type(f.default), int if f.type is float else None} for f in fields(Settings)
    )
    assert len(set(settings.button_pins)) == 4


@pytest.mark.parametrize("top", ["", "format = 2\n"])
@given(
    pieces=st.lists(
        st.sampled_from([*"]=\"'“”#,. \n1[\\", "volume", "voice", "format", "next_pin", "true"]), max_size=12
    )
)
def test_a_change_to_any_file_is_read_back(tmp_path, top, pieces):
    (path := tmp_path / "settings").write_text(top + "".join(pieces), "utf-8")
    before = SettingsFile(path)
    with suppress(Problem):
        before.change("volume", 35)
        assert SettingsFile(path).now == before.now
        return
    assert (top, path.read_text("utf-8")) == ("format = 2\n", top + "".join(pieces))


@given(st.binary(max_size=40) | st.text("0123456789.- \nextfi", max_size=30).map(str.encode))
def test_any_bytes_are_read_or_refused(tmp_path, content):
    (path := tmp_path / "file").write_bytes(content)
    with suppress(Problem):
        assert not {"\0", "\r"} & set(read_text(path))
        times = [seconds for seconds, _ in presses_in(path)]
        assert times == sorted(times)
        assert all(seconds >= 0 for seconds in times)
