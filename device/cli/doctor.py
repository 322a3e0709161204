"""umpire doctor"""

import argparse
import io
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path

from device.data_folder import SETTINGS
from device.diagnosis import Checks, NotHere
from device.files.writing import write_whole
from device.problem import Problem
from device.storage.erasing import LOG
from device.storage.kept_pictures import FOLDER

SERVICE_RUNS = "The service holds the camera, buttons and screen. To check them, first run: sudo systemctl stop umpire"


def _output(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=20, check=False).stdout
    return ""


def _bundle(data: Path, report: str) -> bytes:
    """Pack what helps to mend a fault. The saved games stay out, since they hold names and the phone page's keys."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        bundle.writestr("doctor.txt", report)
        bundle.writestr("journal.txt", _output("journalctl", "--unit=umpire", "--lines=5000", "--no-pager"))
        for path in (data / SETTINGS, *data.glob(f"{LOG}*"), *sorted((data / FOLDER).glob("*/*"))):
            with suppress(OSError):
                bundle.write(path, path.relative_to(data))
    return packed.getvalue()


def run(args: argparse.Namespace) -> int:
    lines, status = [], 0
    if _output("systemctl", "is-active", "umpire").strip() == "active":
        print(SERVICE_RUNS, end="\n\n")
    for check in Checks(args.data).all():
        try:
            verdict, found = "ok", check()
        except NotHere as absent:
            verdict, found = "--", str(absent)
        except Problem as problem:
            verdict, found, status = "FAULT", str(problem), 1
        lines.append(f"{verdict:6}{check.__name__:10}{found}")
        print(lines[-1])
    if args.bundle:
        write_whole(args.bundle, _bundle(args.data, "\n".join(lines) + "\n"))
        print(f"Wrote {args.bundle}. Look through its pictures before you send it.")
    return status
