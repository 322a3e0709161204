"""umpire doctor"""

import argparse

from device.diagnosis import Checks, bug_report, output_of
from device.files.writing import write_whole
from device.problem import Verdict

SERVICE_RUNS = "The service holds the camera, buttons and screen. To check them, first run: sudo systemctl stop umpire"


def run(args: argparse.Namespace) -> int:
    if output_of("systemctl", "is-active", "umpire").strip() == "active":
        print(SERVICE_RUNS, end="\n\n")
    findings = []
    for finding in Checks(args.data).findings():
        findings.append(finding)
        print(finding)
    if args.bundle:
        write_whole(args.bundle, bug_report(args.data, findings))
        print(f"Wrote {args.bundle}. Look through its pictures before you send it.")
    return int(any(finding.verdict is Verdict.FAULT for finding in findings))
