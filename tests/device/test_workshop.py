import math
import re
from pathlib import Path

import cv2
import numpy as np
import pytest

from device.kit import CAMERAS, pages, stands, workshop

pdfium = pytest.importorskip("pypdfium2")
PX_A_MM = 6


def plans(camera="wide"):
    printed = pdfium.PdfDocument(pages.kit_pdf("letter", ["building"], camera))
    return {page.get_textpage().get_text_range(): page for page in printed}


def page_about(kit, heading):
    [found] = [(text, page) for text, page in kit.items() if text.splitlines()[:1] == [heading]]
    return found


@pytest.mark.parametrize("key", CAMERAS)
def test_the_drawing_and_the_manual_give_a_height_from_which_all_is_seen(key):
    camera = stands.camera_models()[key]
    text, _page = page_about(plans(key), f"The stand: {camera.name}")
    manual = (Path(__file__).parents[2] / "docs" / "building.md").read_text("utf-8")
    row = re.search(rf"\| {camera.name} \| (\d+) cm \| (\d+) cm \| (\d+)?", manual)
    dice, marbles = 10 * int(row[1]), 10 * int(row[3] or row[2])
    assert f"Post: {dice + camera.depth} long" in text
    bridge, _page = page_about(plans(key), f"The bridge for marbles: {camera.name}")
    assert f"Two legs of {marbles + camera.depth - workshop.TIMBER} " in bridge
    for height, needed in ((dice, 400), (marbles, 1200 if row[3] else 600)):
        assert needed < 2 * height * math.tan(math.radians(camera.narrow_view / 2)) < needed * 1.11


def test_the_bridge_stands_behind_players_who_sit_90_cm_out():
    text, _page = page_about(plans(), "The bridge for marbles: Camera Module 3 Wide")
    assert int(re.search(r"Beam: (\d+) long", text)[1]) / 2 - workshop.TIMBER > 900


def test_the_drilling_template_prints_at_actual_size():
    _text, page = page_about(plans(), "The button box: tape this to the lid, and punch each cross")
    ink = (page.render(scale=PX_A_MM * 25.4 / 72).to_numpy()[..., 1] < 90).astype(np.uint8)
    circles = []
    for outline in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        (x, _y), radius = cv2.minEnclosingCircle(outline)
        if radius > 10 * PX_A_MM and cv2.contourArea(outline) > 0.95 * math.pi * radius**2:
            circles.append((x / PX_A_MM, 2 * radius / PX_A_MM))
    left = min(x for x, _ in circles)
    assert {(round(x - left), round(size)) for x, size in circles} == {(0, 30), (66, 25), (132, 30)}


@pytest.mark.parametrize(
    ("flags", "count", "last_heading"),
    [
        ([], 18, "The button box"),
        (["--for", "gather"], 5, "Gather the Markers"),
        (["--for", "give-and-take"], 9, "Give and Take"),
        (["--for", "shower"], 1, "Meteor Shower"),
        (["--for", "shower", "--for", "building", "--camera", "hq"], 4, "The button box"),
    ],
)
def test_only_what_is_asked_for_is_printed(umpire, tmp_path, flags, count, last_heading):
    assert umpire("kit", tmp_path / "kit.pdf", *flags).status == 0
    texts = [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(tmp_path / "kit.pdf")]
    assert len(texts) == count
    assert texts[-1].startswith(last_heading)
    assert any("The stand: HQ" in text for text in texts) == ("hq" in flags)
