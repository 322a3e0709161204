"""umpire gallery"""

import argparse
import io
from dataclasses import replace

import pygame

from device.cli.output import with_progress
from device.files.writing import write_whole
from device.gallery.tours import SIZES, TOURS, screens
from device.screen import layout
from device.screen.displays import Display
from device.screen.theme import THEMES


def run(args: argparse.Namespace) -> int:
    count = 0
    for tour in with_progress(list(TOURS), "Drawing part"):
        for name, view, status in screens(tour, args.language):
            count += 1
            for size in SIZES:
                surface = Display(size).surface
                layout.draw(surface, view, replace(status, theme=THEMES[args.theme]))
                pygame.image.save(surface, png := io.BytesIO(), "png")
                write_whole(args.out / f"{size[0]}x{size[1]}" / f"{name}.png", png.getvalue())
    print(f"Wrote {count} screens at {len(SIZES)} sizes to {args.out}.")
    return 0
