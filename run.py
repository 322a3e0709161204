"""Runs Umpire from this checkout, first installing what it needs into .venv.

python3 run.py [ARGUMENTS]         the umpire command; with no arguments, the game
python3 run.py test [ARGUMENTS]    the tests
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
# One worker for each core. One that has run out of tests takes some of another's.
PYTEST = [PYTHON, "-m", "pytest", "--numprocesses", "auto", "--dist", "worksteal"]


def make_venv() -> None:
    if subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True, check=False).returncode:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(
            "Python cannot make a virtual environment. On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def install(extras: str) -> None:
    stamp = VENV / f"installed{extras}"
    wanted = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes() + bytes(CHECKOUT)).hexdigest()
    if not os.path.exists(PYTHON):
        make_venv()
    elif stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what Umpire needs into .venv. This happens once.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.run(pip, cwd=CHECKOUT, stdout=sys.stderr, check=False).returncode:
        sys.exit("The install failed; pip's reason is above. Check the network, and run this again.")
    stamp.write_text(wanted)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python would be given
        sys.exit("Umpire needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    install("[test]" if testing else "")
    command = [*PYTEST, *words[1:]] if testing else [PYTHON, "-m", "device", *words]
    if testing:
        os.chdir(CHECKOUT)
    if os.name == "posix":
        os.execv(PYTHON, command)
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
