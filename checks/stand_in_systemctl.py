"""Stands in for systemctl in checks/upgrade.sh. It really runs the installed Umpire, and waits for its first screen."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path


def _running(root: Path) -> int:
    with suppress(FileNotFoundError, ProcessLookupError):
        process = int((root / "run/umpire.pid").read_text())
        return process if os.fsencode(root) in Path(f"/proc/{process}/cmdline").read_bytes() else 0
    return 0


def _stop(root: Path) -> None:
    if process := _running(root):
        os.kill(process, signal.SIGTERM)
    while _running(root):
        time.sleep(0.1)


def _start(root: Path) -> bool:
    (address := root / "run/notify").unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager, (root / "journal").open("a") as journal:
        manager.bind(str(address))
        manager.settimeout(0.2)
        service = {"NOTIFY_SOCKET": str(address), "STATE_DIRECTORY": str(root / "var/lib/umpire")}
        command = [str(root / "opt/umpire/bin/umpire"), "play", "--headless", "--camera", "none"]
        umpire = subprocess.Popen(command, env=os.environ | service, cwd=root, stdout=journal, stderr=journal)
        (root / "run/umpire.pid").write_text(str(umpire.pid))
        while umpire.poll() is None:
            with suppress(TimeoutError):
                if manager.recv(99) == b"READY=1":
                    return True
    return False


def main() -> int:
    root, words = Path(os.environ["UMPIRE_PREFIX"]), set(sys.argv[1:])
    if "show" in words:
        print(_running(root))
    if words & {"stop", "restart"}:
        _stop(root)
    return int(bool(words & {"start", "restart"}) and "umpire" in words and not _running(root) and not _start(root))


if __name__ == "__main__":
    sys.exit(main())
