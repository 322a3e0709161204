"""umpire doctor"""

import argparse

from device.diagnosis import FINDINGS, Checks, bug_report, output_of
from device.files.writing import write_whole
from device.problem import Problem, Verdict
from device.storage.backup import zip_holds

SERVICE_RUNS = "The service holds the camera, buttons and screen. To check them, first run: sudo systemctl stop umpire"


def run(args: argparse.Namespace) -> int:
    if args.bundle and args.bundle.is_file() and not zip_holds(args.bundle, FINDINGS):
        raise Problem(f"{args.bundle} is not a bug report, so it is kept; choose another name")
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
