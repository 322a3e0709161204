import ast
import io
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po

from device import assembly, languages
from device.data_folder import open_settings
from device.flows.games.catalogue import FLOWS
from device.flows.menus import first_start
from device.screen import layout
from device.screen.displays import Display
from device.screen.status import Status

MESSAGES = list(extract_from_dir(Path(assembly.__file__).parent))


def install(data, translate):
    catalogue = Catalog("fr", fuzzy=False)
    for _file, _line, message, *_ in MESSAGES:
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


OTHER_LANGUAGES = [code for code in languages.SHIPPED if code != "en"]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def blanks(words):
    return {name for _text, name, *_ in Formatter().parse(words) if name}


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_every_message_is_translated_and_compiled_with_the_same_blanks(language):
    with (languages.CATALOGUES / f"{language}.po").open("rb") as file:
        catalogue = read_po(file)
    shipped = read_mo(io.BytesIO((languages.CATALOGUES / f"{language}.mo").read_bytes()))
    for _file, _line, english, _comments, context in MESSAGES:
        message = catalogue.get(forms(english)[0], context)
        assert message and all(forms(message.string)) and not message.fuzzy, english
        one, *others = forms(message.string)
        assert blanks(one) <= blanks(" ".join(forms(english))), english
        assert blanks([one, *others][-1]) == blanks(forms(english)[-1]), english
        compiled = shipped.get(forms(english)[0], context and context.encode()) or shipped.get(
            forms(english)[0], context
        )
        assert compiled and forms(compiled.string) == forms(message.string), "run checks/catalogues.sh"


def test_babel_finds_every_message():
    """It passes over one inside an f-string, and one that is not written out."""
    found = {forms(english)[0] for _file, _line, english, *_ in MESSAGES}
    for source in Path(assembly.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(source.read_text())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "ngettext"):
                assert getattr(call.args[0], "value", None) in found, f"{source.name}, line {call.lineno}"


def test_the_language_is_chosen_at_the_first_start_and_kept(switch_on):
    player = switch_on()
    first_start.guide_if_new(player.app.console)
    player.app.step()
    player.pick("Español", "Deutsch")
    assert (player.view.title, player.view.choice) == ("Hallo!", "Spielen wir")
    player.press("next")
    assert player.view.instruction == switch_on().view.instruction == "Was spielen wir?"


def test_changing_the_language_in_a_game_rewords_the_menu_and_keeps_the_game(player):
    player.start("give-and-take", ["Star", "Moon"])
    player.fix("Settings", "Language", "Français")
    assert player.view.title == "Réglages"
    player.press("fix")
    assert player.view.instruction == "Star, lance le dé"


def test_an_owners_catalogue_comes_first_and_the_shipped_one_fills_its_gaps(data, switch_on):
    install(data, lambda message: "{name}, à toi" if message == "{name}, throw the die" else "")
    player = switch_on()
    assert player.view.instruction == "À quoi joue-t-on\xa0?"
    player.start("give-and-take", ["Star", "Moon"])
    assert player.view.instruction == "Star, à toi"


def test_mistakes_in_the_settings_are_told_in_their_language(data):
    data.mkdir()
    (data / "settings.toml").write_text('volume = 900\nlanguage = "es"')
    assert "volume debe ser un número entero de 0 a 100" in str(open_settings(data).mistakes)


def test_a_symbol_stays_with_its_player_in_another_language(player):
    player.fix("Settings", "Language", "Español")
    player.press("fix")
    player.pick("Reúne las Fichas", "Empezar con 2", "Una ruleta")
    player.fix("Ajustes", "Idioma", "English")
    player.press("fix")
    assert [(seat.name, seat.picture) for seat in player.view.seats] == [("Estrella", "star"), ("Luna", "moon")]
    player.fix("Players", "Somebody new")
    assert {"Star", "Moon", "Sun"} & {*player.view.options} == {"Sun"}
