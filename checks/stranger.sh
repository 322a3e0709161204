#!/bin/bash
# Follows the README as a new user, in a bare Debian root: from a clone, from a built wheel, and from the git URL.
# The commands are taken from the README itself.
#   checks/stranger.sh bookworm|trixie WORK_DIR
set -euo pipefail
suite=$1 work=$(readlink -f "$2") ROOT=$(readlink -f "$2")/bare-$1
# shellcheck source=checks/debian_root.sh
. "$(dirname "$0")/debian_root.sh"
HOST_CERTIFICATES=/etc/ssl/certs/ca-certificates.crt CERTIFICATES=/etc/mirrors.crt
# A mirror may be slower than pip expects.
PIP_SETTINGS="export PIP_CERT=$CERTIFICATES PIP_DEFAULT_TIMEOUT=180"

readme() { grep --only-matching --max-count=1 "$1" "$CHECKOUT/README.md" | sed 's/ *$//'; }
as_stranger() { echo "\$ $1"; inside runuser --login stranger --command "set -e; $PIP_SETTINGS; cd umpire; $1"; }

make_bare_root() {
    rm -rf "$ROOT"
    make_root "$suite"
    apt_install git sudo
    echo 'APT::Get::Assume-Yes "true"; quiet "2"; Dpkg::Use-Pty "0";' >"$ROOT/etc/apt/apt.conf.d/99yes"
    echo 'stranger ALL=(ALL) NOPASSWD: ALL' >"$ROOT/etc/sudoers.d/stranger"
    inside useradd --create-home --shell /bin/bash stranger
    git clone --quiet --no-hardlinks "$CHECKOUT" "$ROOT/home/stranger/umpire"
    inside chown --recursive stranger: /home/stranger
    cp "$HOST_CERTIFICATES" "$ROOT$CERTIFICATES" # so that the root trusts the mirrors that this machine does
}

from_the_clone() {
    as_stranger "$(readme 'sudo apt install python3[^`]*')" >/dev/null
    as_stranger "$(readme '^python3 run.py  ')" | grep 'There is no display'
    as_stranger "$(readme '^python3 run.py test')"
}

# The keys choose the pretend table, start Give and Take, skip the lesson, throw, and end the turn.
in_a_window() {
    apt_install xvfb xauth xdotool imagemagick
    cat >"$ROOT/tmp/play.sh" <<'TEXT'
python3 run.py &
sleep 10
xdotool mousemove 700 10
for key in Right Return Right Return Return Return f space Return space; do xdotool key $key; sleep 3; done
import -window root /tmp/window.png
kill $!
wait
python3 run.py export /tmp/games
grep '"type": "card"' /tmp/games/*
TEXT
    as_stranger 'xvfb-run --auto-servernum --server-args="-screen 0 1250x480x24" bash -e /tmp/play.sh'
    cp "$ROOT/tmp/window.png" "$work/$suite-window.png"
}

with_pipx() {
    as_stranger "$(readme 'sudo apt install pipx')" >/dev/null
    as_stranger "$(readme 'pipx ensurepath')"
    as_stranger '.venv/bin/pip wheel --quiet --no-deps --wheel-dir /tmp/dist .'
    for source in . '/tmp/dist/*.whl' git+file://localhost/home/stranger/umpire; do
        as_stranger "$(readme 'pipx install') $source"
        as_stranger 'cd /; umpire read dice ~/umpire/docs/examples/throw.jpg --with-colour' | grep '4, green'
        as_stranger 'pipx uninstall tabletop-umpire'
    done
}

make_bare_root
from_the_clone
in_a_window
with_pipx
echo "The README works as written. Look at $work/$suite-window.png."
