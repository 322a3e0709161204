"""umpire kit"""

import argparse

from device.data_folder import open_settings
from device.files.writing import write_whole
from device.kit.pages import kit_pdf


def run(args: argparse.Namespace) -> int:
    open_settings(args.data)  # for the language
    write_whole(args.out, kit_pdf(args.paper))
    print(f"Wrote {args.out}. Print it at actual size, on matt paper.")
    return 0
