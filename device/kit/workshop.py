"""The kit's pages for whoever builds the device: the stand, the bridge for marbles, and the button box's lid."""

import itertools
import math
from typing import NamedTuple

from device.kit.sheet import BLACK, CUT_LINE, HEIGHT, WIDTH, Sheet
from device.kit.stands import CameraModel
from device.screen.shapes import Point, arc
from device.screen.theme import Colour
from device.wording import _

WOOD = (232, 208, 168)
FELT = (190, 222, 196)
VIEW = (255, 246, 205)  # what the camera sees
# All lengths are in millimetres. The stand is a post on a base, with an arm over the middle of the tray.
STAND_SCALE = 6
TIMBER = 44  # the side of the square post
BOARD = 18  # the thickness of the base and the arm
TRAY_LENGTH = 400
TRAY_WIDTH = 300
GAP = 30  # around the tray
BASE_LENGTH = TRAY_LENGTH + 2 * GAP
BASE_WIDTH = TIMBER + TRAY_WIDTH + 2 * GAP
REACH = GAP + TRAY_WIDTH // 2  # from the post's face to the lens
OVERHANG = 26  # of the arm beyond the lens
ARM = TIMBER + REACH + OVERHANG
# The bridge is a beam on two legs.
BRIDGE_SCALE = 20
BEHIND_THE_PLAYERS = 500  # from the circle to each leg; players sit up to 300 outside it
BEAM_DEPTH = 69  # it stands on edge, so that it does not sag
FOOT = 800
PLAYER = 400  # across, as drawn
LID = (180, 130)  # of the button box
RULER = 100  # by which to check that the page was printed at actual size


class _Plan(NamedTuple):
    """A scale drawing. Its places are given in real millimetres, to the right of its origin and up from it."""

    sheet: Sheet
    origin: Point
    scale: int = 1

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + x / self.scale, self.origin[1] - y / self.scale

    def polygon(self, corners: list[Point], fill: Colour | None, line: Colour | None, width: float = 0.2) -> None:
        self.sheet.polygon([self.at(*corner) for corner in corners], fill, line, width)

    def block(self, left: float, bottom: float, wide: float, high: float, fill: Colour | None = WOOD) -> None:
        self.sheet.box(*self.at(left, bottom + high), wide / self.scale, high / self.scale, fill, BLACK)

    def bracket(self, x: float, y: float, reach: float) -> None:
        self.polygon([(x, y), (x + reach, y), (x, y - abs(reach))], None, CUT_LINE, 0.6)

    def cross(self, x: float, y: float, size_on_page: float = 2.5) -> None:
        reach = size_on_page * self.scale
        self.polygon([(x - reach, y), (x + reach, y)], None, BLACK)
        self.polygon([(x, y - reach), (x, y + reach)], None, BLACK)

    def dimension(self, start: Point, end: Point) -> None:
        """Draw a level or upright line with ticks, and its length above it or to its left."""
        self.polygon([start, end], None, BLACK)
        self.cross(*start, 1)
        self.cross(*end, 1)
        x, y = self.at((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.sheet.text(f"{math.dist(start, end):g}", *((x, y - 1.5) if start[1] == end[1] else (x - 4.5, y + 1)), 3.5)


def _headings(sheet: Sheet, title: str, scale: int) -> None:
    sheet.heading(title)
    sheet.text(_("Sizes are in millimetres. The drawings are 1 to {scale}.", scale=scale), WIDTH / 2, 12, 3.5)


def _notes(sheet: Sheet, top: float, lines: list[str], left: float = 0) -> None:
    for row, line in enumerate(lines):
        sheet.text(line, (left + WIDTH) / 2, top + 6.5 * row, 4, room=WIDTH - left - 4)


def _ruler(sheet: Sheet) -> None:
    _Plan(sheet, (WIDTH / 2, HEIGHT - 8)).dimension((-RULER / 2, 0), (RULER / 2, 0))
    advice = _("Measure this line before you drill. If it is not 100 mm, print at actual size.")
    sheet.text(advice, WIDTH / 2, HEIGHT - 2, 3.5)


def _stand_from_the_side(sheet: Sheet, lens_height: int, post: int) -> None:
    plan, tray, lens = _Plan(sheet, (14, 135), STAND_SCALE), TIMBER + GAP, TIMBER + REACH
    plan.polygon([(lens, lens_height), (tray, 0), (tray + TRAY_WIDTH, 0)], VIEW, None)
    plan.block(0, -BOARD, BASE_WIDTH, BOARD)
    plan.block(0, 0, TIMBER, post)
    plan.block(0, post, ARM, BOARD)
    plan.block(tray, 0, TRAY_WIDTH, 20, FELT)
    plan.block(lens - 12, lens_height, 24, post - lens_height, BLACK)
    plan.bracket(TIMBER, post, 100)
    plan.dimension((-20, 0), (-20, post))
    plan.dimension((BASE_WIDTH + 15, 0), (BASE_WIDTH + 15, lens_height))
    plan.polygon([(lens + 20, lens_height), (BASE_WIDTH + 15, lens_height)], None, CUT_LINE)
    plan.dimension((0, post + 80), (ARM, post + 80))
    plan.dimension((TIMBER, post + 36), (lens, post + 36))
    plan.dimension((0, -60), (BASE_WIDTH, -60))
    sheet.text(_("From the side"), *plan.at(BASE_WIDTH / 2, -102), 4)


def _stand_from_above(sheet: Sheet) -> None:
    plan = _Plan(sheet, (104, 113), STAND_SCALE)
    plan.block(0, 0, BASE_LENGTH, BASE_WIDTH)
    plan.block(GAP, GAP, TRAY_LENGTH, TRAY_WIDTH, FELT)
    plan.block((BASE_LENGTH - TIMBER) / 2, BASE_WIDTH - ARM, TIMBER, ARM)
    plan.cross(BASE_LENGTH / 2, GAP + TRAY_WIDTH / 2)
    plan.dimension((0, BASE_WIDTH + 20), (BASE_LENGTH, BASE_WIDTH + 20))
    plan.dimension((GAP, 50), (GAP + TRAY_LENGTH, 50))
    plan.dimension((110, GAP), (110, GAP + TRAY_WIDTH))
    sheet.text(_("From above"), *plan.at(BASE_LENGTH / 2, -45), 4)


def _camera_template(sheet: Sheet, camera: CameraModel) -> None:
    plan = _Plan(sheet, origin=(30, 190))  # the lens
    sheet.box(*plan.at(-TIMBER / 2, OVERHANG), TIMBER, 2 * OVERHANG, None, CUT_LINE)
    sheet.circle(*plan.origin, 4, None, CUT_LINE)
    for across, down in camera.holes:
        sheet.circle(*plan.at(across, -down), camera.drill / 2, None, BLACK)
        plan.cross(across, -down)
    sheet.text(_("The tip"), *plan.at(0, OVERHANG + 1.5), 3, room=58)
    sheet.text(_("The arm's end, actual size"), *plan.at(0, -31), 3.5, room=58)
    sheet.text(_("Drill {size} mm", size=camera.drill), *plan.at(0, -36), 3.5, room=58)


def _stand(sheet: Sheet, camera: CameraModel) -> None:
    lens_height = camera.height_to_see(TRAY_LENGTH, step=10)
    post = lens_height + camera.depth
    _headings(sheet, _("The stand: {camera}", camera=camera.name), STAND_SCALE)
    _stand_from_the_side(sheet, lens_height, post)
    _stand_from_above(sheet)
    _camera_template(sheet, camera)
    cutting_list = [
        _("Base: {length} by {width}, of {board} mm board", length=BASE_LENGTH, width=BASE_WIDTH, board=BOARD),
        _("Post: {length} long, of {timber} mm square timber", length=post, timber=TIMBER),
        _("Arm: {length} by {timber}, of {board} mm board", length=ARM, timber=TIMBER, board=BOARD),
        _("Screw up through the base, and down through the arm."),
        _("Stiffen the corner with a shelf bracket."),
        _("Strap the Pi in its case on top of the arm."),
    ]
    _notes(sheet, 166, cutting_list, left=62)
    _ruler(sheet)
    sheet.end_page()


def _bridge_from_the_side(sheet: Sheet, radius: float, lens_height: int, top: int) -> None:
    plan, inside = _Plan(sheet, (WIDTH / 2, 108), BRIDGE_SCALE), radius + BEHIND_THE_PLAYERS
    plan.polygon([(0, lens_height), (-radius, 0), (radius, 0)], VIEW, None)
    plan.block(-inside - TIMBER, top, 2 * (inside + TIMBER), BEAM_DEPTH)
    plan.block(-25, lens_height, 50, top - lens_height, BLACK)
    for side in (-1, 1):
        plan.block(side * inside, 0, side * TIMBER, TIMBER)  # the foot's end
        plan.block(side * inside, TIMBER, side * TIMBER, top - TIMBER)
        plan.bracket(side * inside, top, -side * 250)
    plan.dimension((-radius, 0), (radius, 0))
    plan.dimension((-inside, -120), (inside, -120))
    plan.dimension((-inside - 120, TIMBER), (-inside - 120, top))
    plan.dimension((inside + 320, 0), (inside + 320, lens_height))
    sheet.text(_("From the side"), 15, plan.origin[1] + 6, 4, room=30)


def _bridge_from_above(sheet: Sheet, radius: float, beam: int) -> None:
    plan = _Plan(sheet, (WIDTH / 2, 163), BRIDGE_SCALE)
    plan.polygon(arc(0, 0, radius), VIEW, CUT_LINE)
    diagonal = (radius + PLAYER / 2) / math.sqrt(2)  # four players sit clear of the beam
    for x, y in itertools.product((-diagonal, diagonal), repeat=2):
        plan.polygon(arc(x, y, PLAYER / 2), FELT, CUT_LINE)
        sheet.text(_("Player"), *plan.at(x, y - 20), 3, room=PLAYER / BRIDGE_SCALE - 2)
    for left in (-beam / 2, beam / 2 - TIMBER):
        plan.block(left, -FOOT / 2, TIMBER, FOOT)
    plan.block(-beam / 2, -TIMBER / 2, beam, TIMBER)
    plan.cross(0, 0)
    plan.dimension((-beam / 2 - 80, -FOOT / 2), (-beam / 2 - 80, FOOT / 2))
    sheet.text(_("From above"), 15, plan.origin[1] + 32, 4, room=30)


def _bridge(sheet: Sheet, camera: CameraModel) -> None:
    lens_height = camera.height_to_see(camera.circle, step=50)
    top = lens_height + camera.depth  # of a leg, which stands on its foot and has the beam lying on it
    leg, beam = top - TIMBER, camera.circle + 2 * (BEHIND_THE_PLAYERS + TIMBER)
    _headings(sheet, _("The bridge for marbles: {camera}", camera=camera.name), BRIDGE_SCALE)
    _bridge_from_the_side(sheet, camera.circle / 2, lens_height, top)
    _bridge_from_above(sheet, camera.circle / 2, beam)
    sizes = {"length": beam, "depth": BEAM_DEPTH, "leg": leg, "foot": FOOT, "timber": TIMBER}
    cutting_list = [
        _("Beam: {length} long, of {timber} by {depth} mm timber, on edge", **sizes),
        _("Two legs of {leg} and two feet of {foot}, of {timber} mm square timber", **sizes),
        _("Screw up through each foot, and down through the beam."),
        _("Brace each leg with three shelf brackets: one to the beam, and two to its foot."),
        _("Fix the camera under the middle of the beam, and the Pi on top."),
        _("Weight both feet, and let nobody lean or swing on it."),
    ]
    _notes(sheet, 213, cutting_list)
    sheet.end_page()


def _button_box(sheet: Sheet) -> None:
    """A finger's width lies between any two caps, and FIX is where no sleeve will press it."""
    plan = _Plan(sheet, origin=(3, 164))
    sheet.heading(_("The button box: tape this to the lid, and punch each cross"))
    plan.block(0, 0, *LID, None)
    plan.dimension((0, LID[1] + 5), (LID[0], LID[1] + 5))
    for name, x, y, cap, hole in (
        (_("NEXT"), 90, 45, 60, 25),
        (_("LEFT"), 24, 45, 34, 30),
        (_("RIGHT"), 156, 45, 34, 30),
        (_("FIX"), 156, 106, 34, 30),
    ):
        plan.polygon(arc(x, y, cap / 2), None, CUT_LINE)
        plan.polygon(arc(x, y, hole / 2), None, BLACK, 0.4)
        plan.cross(x, y, 4)
        sheet.text(_("{size} mm", size=hole), *plan.at(x, y - 9), 3.5, room=20)
        sheet.text(name, *plan.at(x, y - cap / 2 - 6), 5, room=42)
    notes = [
        _("The players sit on this side."),
        _("Use a box of at least {length} by {width} mm, and 70 mm deep.", length=LID[0], width=LID[1]),
        _("Black circles are holes, and grey ones are the buttons' caps."),
        _("Buttons differ, so measure the barrels of yours first."),
        _("Drill 8 mm in the back for the cable, and stick rubber feet below."),
    ]
    _notes(sheet, 174, notes)
    _ruler(sheet)
    sheet.end_page()


def add_building_plans(sheet: Sheet, camera: CameraModel) -> None:
    _stand(sheet, camera)
    _bridge(sheet, camera)
    _button_box(sheet)
