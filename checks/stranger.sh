#!/bin/bash
# Follows the README as a new user, in a bare Debian root: from a clone, from a built wheel, and from the git URL.
#   checks/stranger.sh bookworm|trixie WORK_DIR
set -euo pipefail
suite=$1 ROOT=$(readlink -f "$2")/bare-$1
# shellcheck source=checks/debian_root.sh
. "$(dirname "$0")/debian_root.sh"

as_stranger() { inside runuser --login stranger --command "set -e; export PIP_CERT=$CERTIFICATES; $1"; }
CERTIFICATES=/etc/ssl/certs/ca-certificates.crt

rm -rf "$ROOT"
make_root "$suite"
apt_install git python3 sudo
cp $CERTIFICATES "$ROOT$CERTIFICATES" # so that the root trusts the mirrors that this machine does
echo 'APT::Get::Assume-Yes "true";' >"$ROOT/etc/apt/apt.conf.d/99yes"
echo 'stranger ALL=(ALL) NOPASSWD: ALL' >"$ROOT/etc/sudoers.d/stranger"
inside useradd --create-home --shell /bin/bash stranger
git clone --quiet --bare "$CHECKOUT" "$ROOT/home/stranger/umpire.git"
inside chown --recursive stranger: /home/stranger
as_stranger 'git clone --quiet umpire.git umpire'
