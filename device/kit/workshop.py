"""The kit's pages for whoever builds the device: the stand, the bridge for marbles, and the button box's lid."""

import itertools
import math
from dataclasses import dataclass

from device.kit.sheet import BLACK, CUT_LINE, HEIGHT, WIDTH, Sheet
from device.kit.stands import BEAM_DEPTH, BOARD, FOOT, GAP, OVERHANG, TIMBER, Bridge, CameraModel, Stand, for_dice
from device.screen.shapes import arc
from device.wording import _

Point = tuple[float, float]
WOOD = (232, 208, 168)
FELT = (190, 222, 196)
VIEW = (255, 246, 205)  # what the camera sees
SCALE = 6  # millimetres of the stand to one on the page
BRIDGE_SCALE = 20
PLAYER = 400  # millimetres across, as drawn
BRACE = 250  # millimetres along each leg of the bridge's shelf brackets
BRACKET = 100  # millimetres along each leg
# Sizes and places on a page, in millimetres.
SIDE_VIEW = (14, 138)  # the underside of the back of the base
TOP_VIEW = (104, 46)  # the left corner of the back of the base
LENS_ON_TEMPLATE = (30, 190)
BRIDGE_FLOOR = (WIDTH / 2, 108)  # under the lens, from the side
BRIDGE_MIDDLE = (WIDTH / 2, 163)  # the same, from above
LID = (180, 130)
LID_CORNER = (3, 34)
RULER = 100  # by which to check that the page was printed at actual size


@dataclass(frozen=True)
class ButtonHole:
    name: str
    x: int
    y: int
    cap: int
    hole: int


def button_holes() -> list[ButtonHole]:
    """A finger's width lies between any two caps, and FIX is where no sleeve will press it."""
    return [
        ButtonHole(_("NEXT"), 90, 85, 60, 25),
        ButtonHole(_("LEFT"), 24, 85, 34, 30),
        ButtonHole(_("RIGHT"), 156, 85, 34, 30),
        ButtonHole(_("FIX"), 156, 24, 34, 30),
    ]


def _line(sheet: Sheet, start: Point, end: Point) -> None:
    sheet.polygon([start, end], None, BLACK)


def _cross(sheet: Sheet, x: float, y: float, size: float = 2.5) -> None:
    _line(sheet, (x - size, y), (x + size, y))
    _line(sheet, (x, y - size), (x, y + size))


def _dimension(sheet: Sheet, start: Point, end: Point, millimetres: float) -> None:
    """Draw a level or upright line with ticks, and its figure above it or to its left."""
    _line(sheet, start, end)
    for point in (start, end):
        _cross(sheet, *point, 1)
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    sheet.text(f"{millimetres:g}", *((x, y - 1.5) if start[1] == end[1] else (x - 4.5, y + 1)), 3.5)


def _ruler(sheet: Sheet) -> None:
    left, y = (WIDTH - RULER) / 2, HEIGHT - 8
    _dimension(sheet, (left, y), (left + RULER, y), RULER)
    sheet.text(
        _("Measure this line before you drill. If it is not 100 mm, print at actual size."), WIDTH / 2, y + 6, 3.5
    )


def _side_view(sheet: Sheet, stand: Stand) -> None:
    def at(out: float, up: float) -> Point:
        return SIDE_VIEW[0] + out / SCALE, SIDE_VIEW[1] - (BOARD + up) / SCALE

    def block(out: float, up: float, long: float, tall: float, colour: tuple[int, int, int]) -> None:
        sheet.box(*at(out, up + tall), long / SCALE, tall / SCALE, colour, BLACK)

    lens, tray, depth = TIMBER + stand.reach, TIMBER + GAP, stand.base[1]
    sheet.polygon([at(lens, stand.lens_height), at(tray, 0), at(tray + stand.width, 0)], VIEW)
    block(0, -BOARD, depth, BOARD, WOOD)
    block(0, 0, TIMBER, stand.post, WOOD)
    block(0, stand.post, stand.arm, BOARD, WOOD)
    block(tray, 0, stand.width, 20, FELT)
    block(lens - 12, stand.lens_height, 24, stand.camera.depth, BLACK)
    bracket = [at(TIMBER, stand.post), at(TIMBER + BRACKET, stand.post), at(TIMBER, stand.post - BRACKET)]
    sheet.polygon(bracket, None, CUT_LINE, 0.6)
    _dimension(sheet, at(-20, 0), at(-20, stand.post), stand.post)
    _dimension(sheet, at(depth + 15, 0), at(depth + 15, stand.lens_height), stand.lens_height)
    sheet.polygon([at(lens + 20, stand.lens_height), at(depth + 15, stand.lens_height)], None, CUT_LINE)
    _dimension(sheet, at(0, stand.post + 80), at(stand.arm, stand.post + 80), stand.arm)
    _dimension(sheet, at(TIMBER, stand.post + 36), at(lens, stand.post + 36), stand.reach)
    _dimension(sheet, at(0, -60), at(depth, -60), depth)
    sheet.text(_("From the side"), at(depth / 2, 0)[0], SIDE_VIEW[1] + 14, 4)


def _top_view(sheet: Sheet, stand: Stand) -> None:
    length, depth = stand.base

    def at(along: float, out: float) -> Point:
        return TOP_VIEW[0] + along / SCALE, TOP_VIEW[1] + out / SCALE

    sheet.box(*at(0, 0), length / SCALE, depth / SCALE, WOOD, BLACK)
    sheet.box(*at(GAP, TIMBER + GAP), stand.length / SCALE, stand.width / SCALE, FELT, BLACK)
    sheet.box(*at((length - TIMBER) / 2, 0), TIMBER / SCALE, stand.arm / SCALE, WOOD, BLACK)
    _cross(sheet, *at(length / 2, TIMBER + stand.reach))
    _dimension(sheet, at(0, -20), at(length, -20), length)
    _dimension(sheet, at(GAP, depth - 50), at(GAP + stand.length, depth - 50), stand.length)
    _dimension(sheet, at(110, TIMBER + GAP), at(110, depth - GAP), stand.width)
    sheet.text(_("From above"), *at(length / 2, depth + 45), 4)


def _camera_template(sheet: Sheet, camera: CameraModel) -> None:
    x, y = LENS_ON_TEMPLATE
    sheet.box(x - TIMBER / 2, y - OVERHANG, TIMBER, 2 * OVERHANG, None, CUT_LINE)
    sheet.polygon(arc(x, y, 4), None, CUT_LINE)
    for across, down in camera.holes:
        sheet.polygon(arc(x + across, y + down, camera.drill / 2), None, BLACK)
        _cross(sheet, x + across, y + down)
    sheet.text(_("The tip"), x, y - OVERHANG - 1.5, 3, room=58)
    sheet.text(_("The arm's end, actual size"), x, y + 31, 3.5, room=58)
    size = f"{camera.drill:g}"
    sheet.text(_("Drill {size} mm", size=size), x, y + 36, 3.5, room=58)


def _cutting_list(sheet: Sheet, stand: Stand) -> None:
    sizes = {"timber": TIMBER, "board": BOARD}
    lines = [
        _("Base: {length} by {width}, of {board} mm board", length=stand.base[0], width=stand.base[1], **sizes),
        _("Post: {length} long, of {timber} mm square timber", length=stand.post, **sizes),
        _("Arm: {length} by {timber}, of {board} mm board", length=stand.arm, **sizes),
        _("Screw up through the base, and down through the arm."),
        _("Stiffen the corner with a shelf bracket."),
        _("Strap the Pi in its case on top of the arm."),
    ]
    for row, line in enumerate(lines):
        sheet.text(line, 124, 166 + 6.5 * row, 4, room=120)


def _stand(sheet: Sheet, camera: CameraModel) -> None:
    stand = for_dice(camera)
    sheet.text(_("The stand: {camera}", camera=camera.name), WIDTH / 2, 6, 5)
    sheet.text(_("Sizes are in millimetres. The drawings are 1 to {scale}.", scale=SCALE), WIDTH / 2, 12, 3.5)
    _side_view(sheet, stand)
    _top_view(sheet, stand)
    _camera_template(sheet, camera)
    _cutting_list(sheet, stand)
    _ruler(sheet)


def _bridge_from_the_side(sheet: Sheet, bridge: Bridge) -> None:
    def at(along: float, up: float) -> Point:
        return BRIDGE_FLOOR[0] + along / BRIDGE_SCALE, BRIDGE_FLOOR[1] - up / BRIDGE_SCALE

    def block(middle: float, up: float, long: float, tall: float, colour: tuple[int, int, int] = WOOD) -> None:
        sheet.box(*at(middle - long / 2, up + tall), long / BRIDGE_SCALE, tall / BRIDGE_SCALE, colour, BLACK)

    radius, inside, top = bridge.camera.circle / 2, bridge.span / 2, TIMBER + bridge.leg
    sheet.polygon([at(0, bridge.lens_height), at(-radius, 0), at(radius, 0)], VIEW)
    block(0, top, bridge.beam, BEAM_DEPTH)
    block(0, bridge.lens_height, 50, bridge.camera.depth, BLACK)
    for side in (-1, 1):
        block(side * (inside + TIMBER / 2), 0, TIMBER, TIMBER)
        block(side * (inside + TIMBER / 2), TIMBER, TIMBER, bridge.leg)
        brace = [at(side * inside, top), at(side * (inside - BRACE), top), at(side * inside, top - BRACE)]
        sheet.polygon(brace, None, CUT_LINE, 0.6)
    _dimension(sheet, at(-radius, 0), at(radius, 0), bridge.camera.circle)
    _dimension(sheet, at(-inside, -120), at(inside, -120), bridge.span)
    _dimension(sheet, at(-inside - 120, TIMBER), at(-inside - 120, top), bridge.leg)
    _dimension(sheet, at(inside + 320, 0), at(inside + 320, bridge.lens_height), bridge.lens_height)
    sheet.text(_("From the side"), 15, BRIDGE_FLOOR[1] + 6, 4, room=30)


def _bridge_from_above(sheet: Sheet, bridge: Bridge) -> None:
    (x, y), radius = BRIDGE_MIDDLE, bridge.camera.circle / 2 / BRIDGE_SCALE
    beam, timber, foot, player = (size / BRIDGE_SCALE for size in (bridge.beam, TIMBER, FOOT, PLAYER))
    sheet.polygon(arc(x, y, radius), VIEW, CUT_LINE)
    step = (radius + player / 2) / math.sqrt(2)  # four players, each half way between the beam and its normal
    for across, down in itertools.product((-step, step), repeat=2):
        sheet.polygon(arc(x + across, y + down, player / 2), FELT, CUT_LINE)
        sheet.text(_("Player"), x + across, y + down + 1, 3, room=player - 2)
    for left in (x - beam / 2, x + beam / 2 - timber):
        sheet.box(left, y - foot / 2, timber, foot, WOOD, BLACK)
    sheet.box(x - beam / 2, y - timber / 2, beam, timber, WOOD, BLACK)
    _cross(sheet, x, y)
    _dimension(sheet, (x - beam / 2 - 4, y - foot / 2), (x - beam / 2 - 4, y + foot / 2), FOOT)
    sheet.text(_("From above"), 15, y + 32, 4, room=30)


def _bridge(sheet: Sheet, bridge: Bridge) -> None:
    sheet.text(_("The bridge for marbles: {camera}", camera=bridge.camera.name), WIDTH / 2, 6, 5)
    sheet.text(_("Sizes are in millimetres. The drawings are 1 to {scale}.", scale=BRIDGE_SCALE), WIDTH / 2, 12, 3.5)
    _bridge_from_the_side(sheet, bridge)
    _bridge_from_above(sheet, bridge)
    lines = [
        _(
            "Beam: {length} long, of {timber} by {depth} mm timber, on edge",
            length=bridge.beam,
            timber=TIMBER,
            depth=BEAM_DEPTH,
        ),
        _(
            "Two legs of {leg} and two feet of {foot}, of {timber} mm square timber",
            leg=bridge.leg,
            foot=FOOT,
            timber=TIMBER,
        ),
        _("Screw up through each foot, and down through the beam."),
        _("Brace each leg with three shelf brackets: one to the beam, and two to its foot."),
        _("Fix the camera under the middle of the beam, and the Pi on top."),
        _("Weight both feet, and let nobody lean or swing on it."),
    ]
    for row, line in enumerate(lines):
        sheet.text(line, WIDTH / 2, 213 + 6.5 * row, 4)


def _button_box(sheet: Sheet) -> None:
    left, top = LID_CORNER
    sheet.text(_("The button box: tape this to the lid, and punch each cross"), WIDTH / 2, 6, 5)
    sheet.box(left, top, *LID, None, BLACK)
    _dimension(sheet, (left, top - 5), (left + LID[0], top - 5), LID[0])
    for button in button_holes():
        x, y = left + button.x, top + button.y
        sheet.polygon(arc(x, y, button.cap / 2), None, CUT_LINE)
        sheet.polygon(arc(x, y, button.hole / 2), None, BLACK, 0.4)
        _cross(sheet, x, y, 4)
        sheet.text(_("{size} mm", size=button.hole), x, y + 9, 3.5, room=20)
        sheet.text(button.name, x, y + button.cap / 2 + 6, 5, room=42)
    notes = [
        _("The players sit on this side."),
        _("Use a box of at least {length} by {width} mm, and 70 mm deep.", length=LID[0], width=LID[1]),
        _("Black circles are holes, and grey ones are the buttons' caps."),
        _("Buttons differ, so measure the barrels of yours first."),
        _("Drill 8 mm in the back for the cable, and stick rubber feet below."),
    ]
    for row, note in enumerate(notes):
        sheet.text(note, WIDTH / 2, top + LID[1] + 10 + 8 * row, 4)
    _ruler(sheet)


def add_building_plans(sheet: Sheet, camera: CameraModel) -> None:
    _stand(sheet, camera)
    sheet.next_page()
    _bridge(sheet, Bridge(camera))
    sheet.next_page()
    _button_box(sheet)
    sheet.next_page()
