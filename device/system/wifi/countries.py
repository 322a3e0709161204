"""The country whose radio rules apply. A Pi blocks its Wi-Fi until it has one."""

import subprocess
from pathlib import Path

COUNTRY_LIST = Path("/usr/share/zoneinfo/iso3166.tab")  # raspi-config accepts no code but these
MOST_SECONDS = 30  # for raspi-config to set it


def countries() -> dict[str, str]:
    """Return each code's name in English, in the order of the names."""
    lines = COUNTRY_LIST.read_text("utf-8").splitlines() if COUNTRY_LIST.exists() else []
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return dict(sorted(rows, key=lambda row: row[1]))


def set_country(code: str) -> bool:
    """Say whether it was set. That takes root, so it is done by a unit which Umpire is allowed to start."""
    command = ["systemctl", "--no-ask-password", "start", f"umpire-country@{code}.service"]
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=MOST_SECONDS)
    except (OSError, subprocess.SubprocessError):
        return False
    return True
