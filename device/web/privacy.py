"""Decides which of the camera's pictures may leave the device."""

from dataclasses import replace

from device.flows.console import Console
from device.flows.screens import MenuView, PhotoView, PictureView, TurnView
from device.flows.view import Code, Photo, View
from device.wording import _, sentences


def served_view(console: Console, is_the_camera: bool = False) -> View:
    """A live picture is never served, nor a code. A still of what was read is: a shower, a tray or a die.

    But what a phone has filmed goes back to that phone alone.
    """
    view = console.view()
    may_see_stills = is_the_camera or not console.table.camera.is_phone

    def is_private(thing: object) -> bool:
        return isinstance(thing, Photo) and (thing.live or not may_see_stills)

    if any(is_private(row.picture) for row in view.choices.rows):
        rows = tuple(replace(row, picture=None) for row in view.choices.rows)
        view = replace(view, choices=replace(view.choices, rows=rows))
    if isinstance(view, TurnView) and is_private(view.tray):
        view = replace(view, tray=None)
    if isinstance(view, MenuView | PictureView | TurnView):
        return replace(view, tokens=tuple(token for token in view.tokens if not is_private(token)))
    if isinstance(view, PhotoView) and view.feature and (is_private(view.feature) or isinstance(view.feature, Code)):
        note = sentences(view.note, _("The picture is shown only on Umpire's own screen"))
        return replace(view, feature=None, note=note, said=view.spoken)
    return view
