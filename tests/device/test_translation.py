import re
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

from device import assembly
from device.flows.games.catalogue import FLOWS
from device.screen import layout
from device.screen.displays import Display
from device.screen.status import Status


def install(data, translate):
    catalogue = Catalog("fr", fuzzy=False)
    for _file, _line, message, *_ in extract_from_dir(Path(assembly.__file__).parent):
        if isinstance(message, str):
            catalogue.add(message, translate(message))
        else:
            one, many = map(translate, message)
            catalogue.add(message, (one, *[many] * (catalogue.num_plurals - 1)))
    (data / "translations").mkdir(parents=True)
    with (data / "translations" / "fr.mo").open("wb") as compiled:
        write_mo(compiled, catalogue)
    (data / "settings.toml").write_text('language = "fr"')


def shouted(message):
    return re.sub(r"{\w+}|[a-z]", lambda found: found[0] if len(found[0]) > 1 else found[0].upper(), message)


@pytest.mark.parametrize("game", FLOWS)
def test_one_file_translates_all_that_is_shown_and_said(data, switch_on, game):
    install(data, shouted)
    player = switch_on()
    player.app.table.start(game, ["A", "B"])
    words = []
    for button in ["right", "next"] * 12 + ["fix"] + ["right"] * 9:
        player.press(button)
        words += [line.text for line in layout.draw(Display().surface, player.view, Status()).lettered]
    assert [text for text in words + player.heard if re.search("[a-z]", text.replace("Umpire", ""))] == []


def test_a_slip_in_a_translation_falls_back_to_english(data, switch_on):
    install(data, lambda message: message.replace("{name}", "{nom}"))
    player = switch_on()
    player.start("give-and-take", ["Star", "Moon"])
    assert player.view.instruction == "Star, throw the die"
