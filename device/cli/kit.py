"""umpire kit"""

import argparse

from device.cli.flags import WrongCall
from device.data_folder import open_settings
from device.files.writing import write_whole
from device.kit import BUILDING, CAMERAS, PARTS
from device.kit.pages import kit_pdf
from device.problem import Problem


def run(args: argparse.Namespace) -> int:
    parts = args.parts or PARTS
    if args.camera and BUILDING not in parts:
        raise WrongCall("--camera is for the building plans; add --for building")
    if args.out.is_file() and args.out.suffix.lower() != ".pdf":
        raise Problem(f"{args.out} is not a PDF, so it is kept; choose another name")
    open_settings(args.data)  # for the language
    write_whole(args.out, kit_pdf(args.paper, parts, args.camera or CAMERAS[0]))
    print(f"Wrote {args.out}. Print it at actual size, on matt paper.")
    return 0
