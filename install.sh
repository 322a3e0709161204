#!/bin/bash
# Installs Umpire on Raspberry Pi OS Lite, from apt and this checkout. Run it again to upgrade.
set -euo pipefail

CHECKOUT=$(dirname "$(readlink -f "$0")")
PROGRAM=/opt/umpire
DATA=/var/lib/umpire
UNIT=/etc/systemd/system/umpire.service
COMMAND=/usr/local/bin/umpire
BOOT=/boot/firmware
INCLUDE="include umpire.txt"
HARDWARE_GROUPS=(video render input audio gpio)
# pip must supply none of these: its numpy breaks picamera2, and its pygame cannot draw without a desktop.
PACKAGES=(
    python3-venv python3-setuptools python3-wheel python3-picamera2 python3-lgpio python3-gpiozero python3-numpy
    python3-opencv python3-pil python3-pygame python3-aiohttp python3-qrcode python3-reportlab python3-tomlkit
    python3-ifaddr python3-jeepney espeak-ng fonts-droid-fallback libegl1 libgles2 libgl1 libgl1-mesa-dri
)

usage() {
    cat <<TEXT
usage: sudo ./install.sh [--dry-run] [--with PART]... [--voice] [--uninstall]

  --with PART   add lines for a part to the boot files, in place of those chosen before:
                $(parts | xargs)
  --voice       download a natural voice, and Piper, the GPL program that speaks with it
  --dry-run     print what would be done, and change nothing
  --uninstall   remove the program and the service; saved games and settings stay in $DATA
TEXT
}

parts() { basename --suffix=.txt "$CHECKOUT"/firmware_config/boot/*.txt; }
fail() { echo "install.sh: $1" >&2; exit "${2:-1}"; }
run() { if $dry_run; then echo "would run: $*"; else "$@"; fi; }
systemd_is_running() { [ -d /run/systemd/system ]; }

# Replaces a file with standard input, all at once.
put() {
    if $dry_run; then echo "would write: $1"; cat >/dev/null; return; fi
    cat >"$1.new"
    chmod "${2:-644}" "$1.new" 2>/dev/null || true # the boot partition has no modes
    sync "$1.new"
    mv "$1.new" "$1"
}

install_packages() {
    run apt-get update
    run env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${PACKAGES[@]}"
}

make_user() {
    for group in "${HARDWARE_GROUPS[@]}"; do run groupadd --system --force "$group"; done
    id umpire &>/dev/null || run useradd --system --user-group --home-dir $DATA --shell /usr/sbin/nologin umpire
    run usermod --append --groups "$(IFS=,; echo "${HARDWARE_GROUPS[*]}")" umpire
    run install --directory --owner=umpire --group=umpire --mode=750 $DATA
    [ -e $DATA/settings.toml ] ||
        run install --owner=umpire --group=umpire --mode=640 "$CHECKOUT/firmware_config/settings.toml" $DATA
}

# The wheel is built first, and from a copy: a failure leaves the old program, and root leaves no files here.
install_program() {
    local scratch=/tmp/umpire-build
    $dry_run || scratch=$(mktemp --directory)
    run cp --recursive "$CHECKOUT"/{pyproject.toml,README.md,LICENSE,device,rules,vision} "$scratch"
    run /usr/bin/python3 -m venv --system-site-packages $PROGRAM
    run $PROGRAM/bin/pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir "$scratch/dist" "$scratch"
    run $PROGRAM/bin/pip install --quiet --no-index --no-deps --force-reinstall --find-links "$scratch/dist" tabletop-umpire
    run rm --recursive "$scratch"
    put $COMMAND 755 <<TEXT
#!/bin/sh
[ "\$(id -un)" != umpire ] || export STATE_DIRECTORY=$DATA
exec $PROGRAM/bin/umpire "\$@"
TEXT
}

add_voice() {
    run runuser --user umpire -- env --chdir=$DATA $COMMAND voice ||
        echo "install.sh: espeak-ng will speak. To try again: sudo -u umpire umpire voice" >&2
}

add_boot_lines() {
    [ ${#chosen[@]} -gt 0 ] || return 0
    {
        echo "# Written by Umpire's install.sh."
        echo "dtoverlay=" # or a dtparam below could go to the last overlay in config.txt
        for part in "${chosen[@]}"; do cat "$CHECKOUT/firmware_config/boot/$part.txt"; done
        echo "[all]"
    } | put $BOOT/umpire.txt
    if ! grep --quiet --line-regexp "$INCLUDE"$'\r\\?' $BOOT/config.txt; then
        [ -e $BOOT/config.txt.before-umpire ] || run cp $BOOT/config.txt $BOOT/config.txt.before-umpire
        { cat $BOOT/config.txt; printf '\n[all]\n%s\n' "$INCLUDE"; } | put $BOOT/config.txt
    fi
}

# On a framebuffer screen the console's cursor would blink through the game, and its blanking would hide it.
quieten_console() {
    local file=$BOOT/cmdline.txt extra=""
    [ -e $file ] || return 0
    for setting in consoleblank=0 vt.global_cursor_default=0; do
        grep --quiet "${setting%=*}=" $file || extra+=" $setting"
    done
    [ -n "$extra" ] || return 0
    [ -e $file.before-umpire ] || run cp $file $file.before-umpire
    sed "1s/\r\?\$/$extra/" $file | put $file
}

start_service() {
    if [ "$(systemctl get-default 2>/dev/null)" = graphical.target ] && [ -e /etc/systemd/system/display-manager.service ]; then
        echo "A desktop would keep the screen from Umpire. To boot without it: sudo systemctl set-default multi-user.target" >&2
    fi
    put $UNIT <"$CHECKOUT/systemd/umpire.service"
    run systemctl enable umpire
    if systemd_is_running; then
        run systemctl daemon-reload
        # Starting takes over the first console, so it must be the last thing done.
        echo "Umpire is installed.${chosen[*]:+ Restart the Pi for the new boot lines.}"
        run systemctl --no-block restart umpire
    else
        echo "Umpire is installed, and starts at the next boot."
    fi
}

uninstall() {
    if [ -e $UNIT ]; then
        if systemd_is_running; then run systemctl stop umpire; run systemctl start getty@tty1; fi
        run systemctl disable umpire
    fi
    run rm --recursive --force $UNIT $COMMAND $PROGRAM $BOOT/umpire.txt
    if grep --quiet --no-messages "^$INCLUDE" $BOOT/config.txt; then
        sed "/^$INCLUDE/d" $BOOT/config.txt | put $BOOT/config.txt
    fi
    if [ -e $BOOT/cmdline.txt.before-umpire ]; then
        for setting in consoleblank=0 vt.global_cursor_default=0; do
            grep --quiet "$setting" $BOOT/cmdline.txt.before-umpire || run sed --in-place "s/ $setting//" $BOOT/cmdline.txt
        done
    fi
    echo "Umpire is removed. Saved games and settings are still in $DATA."
}

dry_run=false removing=false with_voice=false chosen=()
while [ $# -gt 0 ]; do
    case $1 in
        --dry-run) dry_run=true ;;
        --voice) with_voice=true ;;
        --uninstall) removing=true ;;
        --with)
            parts | grep --quiet --line-regexp --fixed-strings -- "${2:-?}" || fail "--with takes one of: $(parts | xargs)" 2
            chosen+=("$2")
            shift
            ;;
        -h | --help) usage; exit ;;
        *) usage >&2; exit 2 ;;
    esac
    shift
done

umask 022
$dry_run || [ "$(id -u)" = 0 ] || fail "run it with sudo, or try it first with --dry-run"
if $removing; then uninstall; exit; fi
[ ${#chosen[@]} = 0 ] || [ -e $BOOT/config.txt ] || fail "--with needs $BOOT/config.txt, as on Raspberry Pi OS Bookworm or later"
install_packages
make_user
install_program
if $with_voice; then add_voice; fi
add_boot_lines
quieten_console
start_service
