from device.flows.menus import first_start
from device.sight.messages import SeenPreview
from device.virtual.drawing import cloth


def test_the_guided_minute_is_given_once(switch_on):
    player = switch_on(camera=True)
    first_start.guide_if_new(player.app.console)
    player.app.step()
    player.pick("Test it all")
    player.press("next", "right")
    assert (player.view.instruction, player.view.note) == ("Press LEFT", "That was another button. Check the wiring")
    player.press("left", "right", "fix")
    player.wait(0.5)
    assert player.view.feature.live
    player.press("next", "next")
    player.wait(0.5)
    player.throw()
    assert player.view.instruction == f"I see {player.table.showing['number']}"
    again = switch_on(camera=True)
    first_start.guide_if_new(again.app.console)
    assert again.app.console.view().instruction == "What shall we play?"


def test_dead_buttons_and_no_camera_do_not_trap_anyone(player):
    first_start.guide_if_new(player.app.console)
    player.app.step()
    player.pick("Test it all")
    player.press(*["next"] * 12)
    assert player.view.instruction == "What shall we play?"


def test_the_live_picture_keeps_up_when_several_come_between_two_screens(switch_on):
    player = switch_on(camera=True)
    first_start.guide_if_new(console := player.app.console)
    shown = console.view()
    for pictures in (1, 2, 2, 3, 4):
        for _ in range(pictures):
            console.table.see(SeenPreview(cloth().copy(), None, 0, ""))
        assert console.view() != shown
        shown = console.view()
