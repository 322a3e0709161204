import itertools
from dataclasses import replace

import cv2
import numpy as np
import pygame
import pytest
import qrcode

from device.buttons.presses import Button
from device.flows.games.catalogue import FLOWS
from device.flows.screens import MenuView, PhotoView, PictureView
from device.flows.view import Buttons, Choices, Code, Die, Outline, Photo, Row, Transfer
from device.gallery.tours import EIGHT, SIZES, TOURS, screens
from device.languages import SHIPPED
from device.problem import Problem
from device.screen import layout, lettering, theme
from device.screen.displays import Display
from device.screen.opening import open_display
from device.screen.pieces import Moves
from device.screen.status import Status
from device.settings.declared import Settings

BUTTONS = Buttons("Done", "Back")


def faults(view, status, size):
    surface = Display(size).surface
    lettered = layout.draw(surface, view, status).lettered
    for line in lettered:
        if line.was_cut or not surface.get_rect().contains(line.inked):
            yield f"{size} clipped: {line.text}"
        if theme.contrast(line.colour, line.ground) < 7:
            yield f"{size} faint: {line.text} {line.colour} on {line.ground}"
    for a, b in itertools.combinations(lettered, 2):
        if a.inked.colliderect(b.inked):
            yield f"{size} overlapping: {a.text} / {b.text}"


# The larger sizes are these scaled up, and the dark theme differs from the light in its colours alone.
LOOKS = [*(("light", size) for size in SIZES[:3]), ("dark", SIZES[1]), ("large", SIZES[0]), ("large", SIZES[2])]
TIGHTEST = [("light", SIZES[0]), ("large", SIZES[0]), ("large", SIZES[2])]


@pytest.mark.parametrize("language", SHIPPED)
@pytest.mark.parametrize("tour", TOURS)
def test_no_text_is_clipped_overlapping_or_faint(tour, language):
    found = [
        (name, look, fault)
        for name, view, status in screens(tour, language)
        for look, size in (LOOKS if language == "en" else TIGHTEST)
        for fault in faults(view, replace(status, theme=theme.THEMES[look]), size)
    ]
    assert found == []


def test_the_check_notices_clipped_text():
    view = PictureView("", "word " * 200 + "end", BUTTONS)
    assert any("clipped" in fault for fault in faults(view, Status(), SIZES[0]))


@pytest.mark.parametrize("game", FLOWS)
def test_every_number_of_players_fits(player, game):
    for count in range(2, FLOWS[game].RULES.MOST_PLAYERS + 1):
        player.app.table.start(game, EIGHT[:count])
        view = player.app.console.view()
        assert [fault for size in (*SIZES, (720, 1280)) for fault in faults(view, Status(), size)] == []


def test_an_ordinary_instruction_has_capitals_of_12_mm_on_a_7_inch_screen(player):
    player.start("give-and-take", ["Star", "Moon"])
    player.press("right")
    drawn = layout.draw(Display((800, 480)).surface, player.view, Status())
    size = next(line.size for line in drawn.lettered if line.text.startswith(("give", "take", "do ")))
    assert lettering.font(lettering.BUNDLED[0], size).metrics("H")[0][3] * 86 / 480 >= 11.5


@pytest.mark.parametrize("game", FLOWS)
@pytest.mark.parametrize("size", SIZES[1:3])
def test_every_player_is_on_the_screen(player, game, size):
    for count in range(2, FLOWS[game].RULES.MOST_PLAYERS + 1):
        player.start(game, names := [letter * 2 for letter in "ABCDEFGH"[:count]])
        if player.view.seats:
            assert {line.text for line in layout.draw(Display(size).surface, player.view, Status()).lettered} >= {
                *names
            }


@pytest.mark.parametrize("size", SIZES[:3])
@pytest.mark.parametrize("names", [["Margaret Smith", "Margaret Smythe"], ["Maria-Christina", "Maria-Christine"]])
def test_names_that_begin_alike_are_not_shortened_alike(player, names, size):
    player.start("give-and-take", ["Ada", "Ben", *names])
    lines = layout.draw(Display(size).surface, player.view, Status()).lettered
    assert len({line.text for line in lines if line.text.startswith("M")}) == 2
    orders = (replace(player.view, instruction=f"Ada, give 4 to {name}") for name in names)
    drawn = [[line.text for line in layout.draw(Display(size).surface, order, Status()).lettered] for order in orders]
    assert drawn[0] != drawn[1]


def test_japanese_wraps_between_letters_but_never_before_a_small_one():
    if lettering.runs("さ")[0][0] in lettering.BUNDLED:
        pytest.skip("no font with Japanese is installed")
    name = "きょうこちゃんとしょうたくん"
    for width in range(70, 200, 10):
        _size, lines, was_cut = lettering.fitted(name, width, 400, 30)
        assert ("".join(lines), was_cut) == (name, False)
        assert len(lines) > 1 and not any(line[0] in "ょゃ" for line in lines)


def test_no_piece_is_lost_or_doubled_while_they_fly():
    giver, taker = (0, None), (1, None)
    for step in range(21):
        moves = Moves([Transfer(0, 1, 4)], step / 20)
        in_the_air = sum(0 < flight.share < 1 for flight in moves.flights)
        assert moves.count(giver, 7) + in_the_air + moves.count(taker, 7) == 14
    assert (moves.count(giver, 7), moves.count(taker, 7)) == (3, 11)
    assert [Moves([Transfer(0, 1, 4)], 1, counted).count(taker, 7) for counted in range(5)] == [7, 8, 9, 10, 11]


def test_a_cameras_picture_in_a_list_is_not_squashed():
    wide = Photo(np.full((90, 160, 3), (255, 0, 255), np.uint8), live=True)
    view = MenuView("", "Which?", BUTTONS, choices=Choices((Row("Camera 1", wide), Row("Camera 2", Die(1)))))
    layout.draw(surface := Display().surface, view, Status())
    [picture] = pygame.mask.from_threshold(surface, (255, 0, 255), (1, 1, 1)).get_bounding_rects()
    assert picture.width / picture.height == pytest.approx(16 / 9, rel=0.05)


def test_nothing_is_drawn_outside_a_close_photo():
    def beside_it(dots):
        photo = Photo(np.zeros((600, 800, 3), np.uint8), (Outline(((400, 300, 8),), bold=True),), dots)
        _, stage = layout.draw(
            surface := Display().surface, PhotoView("", "Look", BUTTONS, feature=photo), Status()
        ).photo
        surface.fill("black", stage)
        return pygame.image.tostring(surface, "RGB")

    everywhere = tuple((x, y, 8, "yellow") for x in range(10, 800, 20) for y in range(10, 600, 20))
    assert beside_it(everywhere) == beside_it(((400, 300, 8, "yellow"),))


def test_a_finger_picks_from_a_list_once_however_it_trembles(player, monkeypatch):
    place = next(rect.center for rect, pick in player.app.drawn.options if pick.option == 1)
    events, title = [], player.view.options[1]
    monkeypatch.setattr(player.app.display, "events", lambda: [events.pop()] if events else [])
    pages = []
    for _tremble in range(3):
        events.append(pygame.event.Event(pygame.FINGERDOWN, x=place[0] / 320, y=place[1] / 240))
        player.wait(0.2)
        pages.append(player.view)
    assert pages[0].title == title and pages == pages[:1] * 3


def test_the_settings_change_the_look_and_stop_the_animations(player):
    player.app.display.animates = True
    player.start("give-and-take", ["Star", "Moon"])
    player.press("right", "next")
    assert player.app.status.progress < 1
    for key, value in {"animations": False, "theme": "dark", "drawings": False}.items():
        player.room.change_setting(key, value)
    player.app.step()
    assert (player.app.status.progress, player.app.status.theme) == (1, replace(theme.DARK, drawings=False))


def test_touching_up_gives_the_same_picture_as_drawing_afresh(switch_on, monkeypatch):
    player, touched_up = switch_on(camera=True), []
    display, touch_up = player.app.display, layout.touch_up

    def compare():
        layout.draw(afresh := display.surface.copy(), player.view, player.app.status)
        assert pygame.image.tostring(afresh, "RGB") == pygame.image.tostring(display.surface, "RGB")

    display.__init__((750, 288))
    display.animates, display.show = True, compare
    monkeypatch.setattr(layout, "touch_up", lambda *args: touched_up.append(done := touch_up(*args)) or done)
    player.start("give-and-take", ["Star", "Ōta"])
    player.throw()
    player.press("next")
    player.wait(1)
    assert {*touched_up} == {True, False}


def test_every_colour_has_its_own_shape():
    assert len({theme.SHAPES[colour] for colour in theme.PAINTS}) == len(theme.PAINTS)


def test_other_scripts_fall_back_to_a_font_that_has_them():
    nunito, dejavu = lettering.BUNDLED
    assert lettering.runs("Zoë, Дмитрий, Ελπίδα") == ((nunito, "Zoë, Дмитрий, "), (dejavu, "Ελπίδα"))


def test_any_name_can_be_drawn():
    drawn = layout.draw(Display().surface, PictureView("", "Hello \U0001f3b2\u200b \0", BUTTONS), Status())
    assert any(line.text.startswith("Hello") for line in drawn.lettered)


def test_the_phone_code_can_be_scanned_from_the_screen():
    if not cv2.QRCodeDetector().detectAndDecode(np.uint8(qrcode.make("x").convert("L")))[0]:
        pytest.skip("this build of OpenCV cannot decode QR codes")
    surface, address = Display().surface, "http://192.168.1.20:8080/?key=" + "k" * 22
    layout.draw(surface, PhotoView("", "Scan", BUTTONS, feature=Code(address)), Status())
    text = cv2.QRCodeDetector().detectAndDecode(pygame.surfarray.array3d(surface).transpose(1, 0, 2).copy())[0]
    assert text == address


def test_keys_and_touches_feed_the_same_queue_and_the_screen_is_redrawn_only_on_change(player, monkeypatch):
    events, shown = [], []
    monkeypatch.setattr(player.app.display, "events", lambda: [events.pop()] if events else [])
    monkeypatch.setattr(player.app.display, "show", lambda: shown.append(True))
    player.start("give-and-take", ["Star", "Moon"])
    events.append(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RIGHT))
    player.wait(1)
    right = next(rect for rect, button in player.app.drawn.buttons if button is Button.RIGHT)
    for _tremble in range(2):
        events.append(pygame.event.Event(pygame.FINGERDOWN, x=right.centerx / 320, y=right.centery / 240))
        player.wait(0.1)
    assert player.view.tokens[0] == Die(2)
    player.wait(1)
    count = len(shown)
    player.wait(1)
    assert len(shown) == count


def test_with_no_display_it_says_what_it_can_do_instead(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(Problem, match="umpire read dice"):
        open_display(Settings(), on_console=False, virtual_table=True)
