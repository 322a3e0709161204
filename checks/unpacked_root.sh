# shellcheck shell=bash
# Shared by the checks that run Debian's packages under qemu-user. The packages are only unpacked into a folder, so
# these need no root, and change nothing else on the machine.

CHECKOUT=$(dirname "$(dirname "$(readlink -f "$0")")")
PYTHON=${PYTHON:-$CHECKOUT/.venv/bin/python}
# shellcheck disable=SC2016 # apt expands this, not the shell
MIRROR=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -1)}

unpack() { # FOLDER SUITE ARCHITECTURE PACKAGE...
    local root=$1 apt=$1.apt
    [ ! -e "$root/made" ] || return 0
    mkdir -p "$apt"/{lists,archives}/partial "$root"/usr/{bin,lib,lib64}
    for folder in bin lib lib64; do ln -sfn "usr/$folder" "$root/$folder"; done
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $MIRROR $2 main" >"$apt/sources.list"
    local own=(-qq -o Dir::State="$apt" -o Dir::State::status=/dev/null -o Dir::Cache="$apt" -o APT::Sandbox::User="$(id -un)"
        -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts=/dev/null
        -o APT::Architecture="$3" -o APT::Architectures="$3")
    apt-get "${own[@]}" update
    apt-get "${own[@]}" install --yes --download-only --no-install-recommends "${@:4}"
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -C "$root" -x --keep-directory-symlink --exclude=./usr/share/{doc,man,locale}
    done
    # Nothing is configured, so links that would lead out of the folder, or that update-alternatives makes, are made here.
    find "$root" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do ln -sfn "$root$(readlink "$link")" "$link"; done
    for library in "$root"/usr/lib/*/{blas,lapack}/*.so.3; do
        [ ! -e "$library" ] || ln -sf "$library" "$(dirname "$library")/.."
    done
    rm -rf "$apt"
    touch "$root/made"
}

# Makes ROOT/usr/bin/NAME, which runs that root's Python under qemu. It is sys.executable too, for subprocesses.
emulated_python() { # ROOT NAME QEMU CPU
    printf '#!/bin/sh\nexec "%s" -cpu %s -L "%s" -0 "%s" "%s" "$@"\n' "$3" "$4" "$1" "$1/usr/bin/$2" "$1/usr/bin/python3" >"$1/usr/bin/$2"
    chmod +x "$1/usr/bin/$2"
}

# Makes ROOT/usr/bin/NAME, which runs that root's Python and libraries on this x86-64 processor.
native_python() { # ROOT NAME
    local libraries=$1/usr/lib/x86_64-linux-gnu
    printf '#!/bin/sh\nexec "%s" --library-path "%s" --argv0 "%s" "%s" "$@"\n' "$libraries/ld-linux-x86-64.so.2" \
        "$libraries:$libraries/pulseaudio:$1/usr/lib" "$1/usr/bin/$2" "$1/usr/bin/python3" >"$1/usr/bin/$2"
    chmod +x "$1/usr/bin/$2"
}

# What install.sh installs, less the Pi's own packages, which plain Debian lacks.
umpires_packages() {
    sed -n '/^PACKAGES=(/,/^)/p' "$CHECKOUT/install.sh" | grep -o 'python3-[a-z0-9-]*' | grep -vE 'picamera2|lgpio|gpiozero'
}
