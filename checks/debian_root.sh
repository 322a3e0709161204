# shellcheck shell=bash
# Shared by the checks that need a Debian root of their own. They run as root, and need debootstrap.

CHECKOUT=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck disable=SC2016 # apt expands this, not the shell
MIRROR=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -1)}

make_root() { # SUITE
    if [ ! -e "$ROOT/made" ]; then
        debootstrap --variant=minbase --include=ca-certificates "$1" "$ROOT" "$MIRROR" >/dev/null
        printf '#!/bin/sh\nexit 101\n' >"$ROOT/usr/sbin/policy-rc.d"
        chmod +x "$ROOT/usr/sbin/policy-rc.d"
        echo 'Acquire::Check-Valid-Until "false";' >"$ROOT/etc/apt/apt.conf.d/99check"
        echo force-unsafe-io >"$ROOT/etc/dpkg/dpkg.cfg.d/quick"
        touch "$ROOT/made"
    fi
    rm -rf "$ROOT/umpire"
    mkdir "$ROOT/umpire"
    git -C "$CHECKOUT" ls-files -z | tar -C "$CHECKOUT" --null --files-from=- -c | tar -C "$ROOT/umpire" -x
}

inside() { # The mounts are private to this one command.
    # shellcheck disable=SC2016
    unshare --mount sh -c 'for d in proc dev sys; do mount --rbind "/$d" "$0/$d"; done; exec chroot "$0" "$@"' \
        "$ROOT" env -i -C /umpire HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
        DEBIAN_FRONTEND=noninteractive "$@"
}

apt_install() {
    inside apt-get update -qq
    inside apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# Plain Debian lacks the Pi's own packages. Empty ones stand in, and gpiozero, which is pure Python, comes from its wheel.
stub_pi_packages() {
    for name in python3-picamera2 python3-lgpio python3-gpiozero; do
        mkdir -p "$ROOT/tmp/$name/DEBIAN"
        printf 'Package: %s\nVersion: 99\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n' $name >"$ROOT/tmp/$name/DEBIAN/control"
        inside sh -c "dpkg-deb --build /tmp/$name /tmp/$name.deb && dpkg --install /tmp/$name.deb" >/dev/null
    done
    python3 -m pip install --quiet --upgrade --no-deps --target "$ROOT/usr/lib/python3/dist-packages" gpiozero==2.0.1 colorzero
}
