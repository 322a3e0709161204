#!/bin/bash
# Installs the first release into a folder and plays a turn. Then it upgrades that from a stick with no network: first
# to versions that fail at each stage, and then to this one. Stand-ins take the place of apt, systemd and the user
# accounts, so it needs no root and changes nothing outside the folder, whose path must be short and have no spaces.
#   checks/upgrade.sh WORK_DIR
set -euo pipefail
CHECKOUT=$(dirname "$(dirname "$(readlink -f "$0")")")
PYTHON=${PYTHON:-$CHECKOUT/.venv/bin/python} RELEASE=2136a76
mkdir -p "$1"
ROOT=$(readlink -f "$1")/pi
STICK=$ROOT/media/umpire DATA=$ROOT/var/lib/umpire

stand_in() { printf '#!/bin/bash\n%s\n' "$2" >"$ROOT/stand-ins/$1"; chmod +x "$ROOT/stand-ins/$1"; }

# shellcheck disable=SC2016 # the stand-ins expand these
make_pi() {
    rm -rf "$ROOT"
    mkdir -p "$ROOT"/{stand-ins,libraries,missing,release,media,opt,usr/bin,usr/local/bin,etc/systemd/system,run/systemd/system}
    echo raspberrypi | tee "$ROOT/etc/hostname" >"$ROOT/etc/hosts"
    ln -s "$(readlink -f "$PYTHON")" "$ROOT/usr/bin/python3"
    # The checkout's own libraries are what apt would have installed.
    local site
    site=$("$PYTHON" -c 'import site; print(site.getsitepackages()[0])')
    find "$site" -mindepth 1 -maxdepth 1 ! -iname '*umpire*' ! -name 'pip*' ! -name cv2 -exec ln -s -t "$ROOT/libraries" {} +
    cp --recursive "$site/cv2" "$ROOT/libraries" # which does not load through a link
    for name in groupadd useradd usermod nmcli sync; do stand_in $name true; done
    stand_in id 'if [ "$1" = -u ]; then echo 0; else echo umpire; fi'
    stand_in runuser 'shift 3; exec "$@"'
    stand_in install 'for word; do [[ $word =~ ^--(owner|group)= ]] || words+=("$word"); done; exec /usr/bin/install "${words[@]}"'
    stand_in dpkg-query '[ -e "$UMPIRE_PREFIX/missing/${*: -1}" ] || printf installed'
    stand_in apt-get '
        [ -e "$UMPIRE_PREFIX/offline" ] || exit 0
        for word in "${@:2}"; do
            [[ $word != -* ]] || continue
            if [[ $word = *.deb ]]; then rm -f "$UMPIRE_PREFIX/missing/$(basename "$word" .deb)"
            elif [[ $* = *--print-uris* ]]; then echo "'\''mirror/$word.deb'\'' $word.deb 1"
            else exit 100; fi
        done
        [ "$1" != update ]'
    stand_in systemctl "exec $PYTHON $CHECKOUT/checks/stand_in_systemctl.py \"\$@\""
    export UMPIRE_PREFIX=$ROOT PYTHONPATH=$ROOT/libraries PATH=$ROOT/stand-ins:$ROOT/usr/local/bin:$PATH
    export DBUS_SYSTEM_BUS_ADDRESS=unix:path=$ROOT/no-bus TRIAL_SECONDS=3 PIP_DISABLE_PIP_VERSION_CHECK=1
    cd "$ROOT"
}

games() { rm -rf games; umpire export games >/dev/null && cat games/*; }
is_old() { ! umpire backup --help &>/dev/null; }
is_running() { [ "$(systemctl show)" != 0 ]; }

install_release() {
    git -C "$CHECKOUT" archive $RELEASE | tar -C release -x
    sed --in-place --regexp-extended "s#([= ])(/opt|/var|/etc|/usr/local|/usr/bin|/boot|/run)/#\\1$ROOT\\2/#" release/install.sh
    release/install.sh
    systemctl stop umpire
    printf '1 right\n2 next\n' >presses
    umpire --headless --camera none --presses presses --game give-and-take --players Zoë,Ben
    touch opt/umpire/added-by-the-owner offline missing/{python3-tomlkit,avahi-daemon}
    systemctl start umpire
}

fill_stick() { # A stick has no modes.
    rm -rf "$STICK"
    mkdir -p "$STICK/packages"
    git -C "$CHECKOUT" ls-files -z | tar -C "$CHECKOUT" --null --files-from=- -c | tar -C "$STICK" -x
    touch "$STICK/packages/python3-tomlkit.deb"
    find "$STICK" -type f -exec chmod 644 {} +
}

must_leave_the_old_one() { # WHAT, AND WORDS OF THE REASON
    if bash "$STICK/install.sh" &>upgrade.log; then echo "An upgrade went through with $1." >&2; exit 1; fi
    grep -q "$2" upgrade.log journal
    grep -q 'the old Umpire stays' upgrade.log
    is_old
    is_running
    test "$(games)" = "$before"
    test "$(echo opt/*)" = opt/umpire
    echo "With $1, the old version runs on with its games."
}

fail_as_the_service() { # after the real database has been brought up to date
    sed --in-place "s/^\\( *\\)board.notify(\"READY=1\")/$1/" "$STICK/device/running.py"
}

make_pi
trap 'systemctl stop umpire' EXIT
install_release
before=$(games)

fill_stick
rm "$STICK"/packages/*
must_leave_the_old_one "a package missing" mirror/python3-tomlkit.deb

fill_stick
truncate --size=1000 "$STICK"/vision/models/*.onnx
must_leave_the_old_one "damaged files on the stick" onnx

fill_stick
fail_as_the_service '\1assert not board.is_service(), "no first screen"'
must_leave_the_old_one "a program that never draws" "no first screen"

fill_stick
fail_as_the_service '&; assert not board.is_service(), "gone at once"'
must_leave_the_old_one "a program that draws and then stops" "gone at once"

fill_stick
bash "$STICK/install.sh" &>upgrade.log
if is_old; then exit 1; fi
is_running
test "$(games)" = "$before"
test -e opt/umpire/added-by-the-owner
test -e etc/polkit-1/rules.d/50-umpire.rules
backups=(var/backups/umpire/*)
test ${#backups[@]} = 3
systemctl stop umpire
umpire restore "${backups[-1]}" --data "$DATA" >/dev/null
test "$(games)" = "$before"
echo "The upgrade went through with no network, and kept the games and a backup."

bash "$STICK/install.sh" --uninstall >/dev/null
test ! -e opt/umpire
bash "$STICK/install.sh" >upgrade.log
test "$(games)" = "$before"
test "$(cat etc/hostname etc/hosts)" = $'umpire\numpire'
echo "Installed afresh, it finds its games, and is umpire.local."
