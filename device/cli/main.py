"""Parses the command line, and turns problems into messages and exit statuses."""

import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from functools import cache
from types import ModuleType

from device.cli.arguments import parse
from device.cli.flags import WrongCall
from device.cli.output import warn
from device.problem import Problem, reason

INTERRUPTED = 130  # the shell's exit status for Ctrl+C


def _set_up_libraries() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:WARN")
    # With these on, Windows can take minutes to open a webcam.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # Our matrices are too small to gain from BLAS's threads, which keep the processor busy while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _drop_unwritten_output() -> None:
    """Discard output that cannot be written, or Python would try it again on its way out, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache
def _command(name: str) -> ModuleType:
    """Import a command only when it is called, so that `umpire replay` does not wait for OpenCV."""
    gc.disable()  # what an import makes lasts until the end, so the garbage collector need never search it
    try:
        return importlib.import_module(f"device.cli.{name}")
    finally:
        gc.freeze()
        gc.enable()


def main(words: Sequence[str] | None = None) -> int:
    _set_up_libraries()
    logging.basicConfig(format="umpire: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    args = parse(sys.argv[1:] if words is None else words)
    try:
        return int(_command(args.command).run(args))
    except WrongCall as error:
        print(f"umpire {args.command}: error: {error}", file=sys.stderr)
        return 2
    except Problem as problem:
        warn(problem)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # which only means that a reader, such as `head`, has had enough
            warn(f"{error.filename or 'reading or writing failed'}: {reason(error)}")
        _drop_unwritten_output()
        return 1
