"""Prints what Umpire costs, as one table of ratios to baselines in the same run. Linux only."""

import argparse
import subprocess
import sys
from pathlib import Path

from bench.timing import print_heading

BENCHMARKS = ("reading", "starting", "two_tables", "phones", "seasons")


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", help="labelled samples to time, in place of tests/samples")
    folders = parser.parse_args().folders
    print_heading("Work", "Cost", "Ratio")
    for name in BENCHMARKS:  # each in a process of its own, so that none inherits another's threads or memory
        arguments = folders if name == "reading" else []
        if status := subprocess.run([sys.executable, "-m", f"bench.{name}", *arguments], check=False).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
