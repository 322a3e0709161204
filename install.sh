#!/bin/bash
# Installs Umpire on Raspberry Pi OS Lite, from apt and this checkout. Run it again to upgrade.
# shellcheck disable=SC2086 # the paths below have no spaces
set -euo pipefail

CHECKOUT=$(dirname "$(readlink -f "$0")")
PREFIX=${UMPIRE_PREFIX:-} # checks/upgrade.sh installs into a folder
PROGRAM=$PREFIX/opt/umpire
DATA=$PREFIX/var/lib/umpire
BACKUPS=$PREFIX/var/backups/umpire
BACKUPS_KEPT=3
UNIT=$PREFIX/etc/systemd/system/umpire.service
COUNTRY_UNIT=$PREFIX/etc/systemd/system/umpire-country@.service
COUNTRIES=/usr/share/zoneinfo/iso3166.tab
RIGHTS=$PREFIX/etc/polkit-1/rules.d/50-umpire.rules
COMMAND=$PREFIX/usr/local/bin/umpire
BOOT=$PREFIX/boot/firmware
INCLUDE="include umpire.txt"
HARDWARE_GROUPS=(video render input audio gpio)
# pip must supply none of these: its numpy breaks picamera2, and its pygame cannot draw without a desktop.
PACKAGES=(
    python3-venv python3-setuptools python3-wheel python3-picamera2 python3-lgpio python3-gpiozero python3-numpy
    python3-opencv python3-pil python3-polib python3-pygame python3-aiohttp python3-qrcode python3-reportlab python3-tomlkit
    python3-ifaddr espeak-ng libegl1 libgles2 libgl1 libgl1-mesa-dri
)
# These serve its own Wi-Fi, its .local name, Asian names, a phone as camera and a speaker's own volume. An upgrade with
# no network goes ahead without them.
EXTRA_PACKAGES=(
    python3-jeepney network-manager wpasupplicant dnsmasq-base polkitd avahi-daemon fonts-droid-fallback
    python3-cryptography alsa-utils
)
TRIAL_SECONDS=${TRIAL_SECONDS:-15}

usage() {
    cat <<TEXT
usage: sudo ./install.sh [--dry-run] [--with PART]... [--voice] [--country XX] [--uninstall]

  --with PART   add lines for a part to the boot files, in place of those chosen before:
                $(parts | xargs)
  --voice       download a natural voice, and Piper, the GPL program that speaks with it
  --country XX  the country whose Wi-Fi rules apply, such as GB, if it was not set when the card was written
  --dry-run     print what would be done, and change nothing
  --uninstall   remove the program and the service; saved games and settings stay in $DATA
TEXT
}

parts() { basename --suffix=.txt "$CHECKOUT"/firmware_config/boot/*.txt; }
fail() { echo "install.sh: $1" >&2; exit "${2:-1}"; }
run() { if $dry_run; then echo "would run: $*"; else "$@"; fi; }
systemd_is_running() { [ -d $PREFIX/run/systemd/system ]; }

# Replaces a file with standard input, all at once.
put() {
    if $dry_run; then echo "would write: $1"; cat >/dev/null; return; fi
    cat >"$1.new"
    chmod "${2:-644}" "$1.new" 2>/dev/null || true # the boot partition has no modes
    sync "$1.new"
    mv "$1.new" "$1"
}

as_umpire() { run runuser --user umpire -- env --chdir=/ "$@"; }

missing() {
    for package in "$@"; do
        # shellcheck disable=SC2016 # dpkg expands this, not the shell
        [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || echo "$package"
    done
}

apt_install() { run env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"; }

# With nothing missing, or with the missing packages in the folder `packages`, this needs no network.
install_packages() {
    local carried=("$CHECKOUT"/packages/*.deb) wanted
    if [ -e "${carried[0]}" ]; then apt_install "${carried[@]}"; fi
    mapfile -t wanted < <(missing "${PACKAGES[@]}" "${EXTRA_PACKAGES[@]}")
    [ ${#wanted[@]} -gt 0 ] || return 0
    run apt-get update || true
    if apt_install "${wanted[@]}"; then return; fi
    echo "These could not be fetched: ${wanted[*]}"
    echo "Connect the Pi to a network, or download these on another computer into $CHECKOUT/packages:"
    apt-get install --quiet=2 --no-install-recommends --print-uris "${wanted[@]}" | cut --delimiter="'" --fields=2 || true
    [ -z "$(missing "${PACKAGES[@]}")" ] || fail "packages are missing, so nothing was changed"
    echo "The games do not need them."
}

make_user() {
    for group in "${HARDWARE_GROUPS[@]}"; do run groupadd --system --force "$group"; done
    id umpire &>/dev/null || run useradd --system --user-group --home-dir $DATA --shell /usr/sbin/nologin umpire
    run usermod --append --groups "$(IFS=,; echo "${HARDWARE_GROUPS[*]}")" umpire
    run install --directory --owner=umpire --group=umpire --mode=750 $DATA
    [ -e $DATA/settings.toml ] ||
        run install --owner=umpire --group=umpire --mode=640 "$CHECKOUT/firmware_config/settings.toml" $DATA
}

# The new program is built beside the old, in a copy of it, so that whatever the owner added to it stays.
build_program() {
    run rm --recursive --force $PROGRAM.new
    if [ -d $PROGRAM ]; then run cp --archive $PROGRAM $PROGRAM.new; fi
    run $PREFIX/usr/bin/python3 -m venv --system-site-packages $PROGRAM.new
    run cp --recursive --no-preserve=mode "$CHECKOUT"/{pyproject.toml,README.md,LICENSE,device,rules,vision} "$scratch"
    run $PROGRAM.new/bin/python -m pip install --quiet --no-index --no-deps --no-build-isolation --force-reinstall "$scratch"
    if ! $dry_run; then
        grep --recursive --files-with-matches --null -I "$PROGRAM.new" $PROGRAM.new/{bin,pyvenv.cfg} |
            xargs --null sed --in-place "s|$PROGRAM.new|$PROGRAM|g"
    fi
    run sync --file-system $PROGRAM.new
}

new_umpire() { as_umpire $PROGRAM.new/bin/python -P -m device "$@"; }

back_up() {
    run install --directory --owner=umpire --group=umpire --mode=750 $BACKUPS
    new_umpire backup "$backup" --data $DATA
}

# The new program must read a picture, and play on a copy of the real data, before anything in use is touched.
try_program() {
    local trial=$scratch/trial
    run chmod 755 "$scratch"
    run install --directory --owner=umpire "$trial"
    run install --mode=644 "$CHECKOUT/docs/examples/throw.jpg" "$trial"
    printf '1 right\n2 next\n' | put "$trial/presses"
    new_umpire read dice "$trial/throw.jpg" >/dev/null
    new_umpire restore "$backup" --data "$trial/data" >/dev/null
    new_umpire play --headless --camera none --game give-and-take --players A,B --presses "$trial/presses" --data "$trial/data"
}

put_in_place() {
    if [ -d $PROGRAM ]; then run mv $PROGRAM $PROGRAM.old; fi
    run mv $PROGRAM.new $PROGRAM
    put $UNIT <"$CHECKOUT/systemd/umpire.service"
    put $COUNTRY_UNIT <"$CHECKOUT/systemd/$(basename $COUNTRY_UNIT)"
    [ -d "$(dirname $RIGHTS)" ] || run mkdir --parents "$(dirname $RIGHTS)"
    put $RIGHTS <"$CHECKOUT/systemd/$(basename $RIGHTS)"
    put $COMMAND 755 <<TEXT
#!/bin/sh
[ "\$(id -un)" != umpire ] || export STATE_DIRECTORY=$DATA
exec $PROGRAM/bin/umpire "\$@"
TEXT
    run systemctl enable umpire
    if systemd_is_running; then run systemctl daemon-reload; fi
}

# Phones find the device at its host name, with .local. One that the owner has chosen stays.
name_the_device() {
    [ "$(cat $PREFIX/etc/hostname 2>/dev/null)" = raspberrypi ] || return 0
    echo umpire | put $PREFIX/etc/hostname
    sed 's/\braspberrypi\b/umpire/' $PREFIX/etc/hosts | put $PREFIX/etc/hosts
    echo "From its next start this Pi is umpire.local, and no longer raspberrypi.local."
}

# Neither this nor the voice is needed to play, so a failure is told and the rest goes on.
set_country() {
    run raspi-config nonint do_wifi_country "$country" ||
        echo "install.sh: the Wi-Fi country could not be set. Try again in Umpire's Settings, under Wi-Fi." >&2
}

# On Trixie, Imager's Wi-Fi is kept in netplan's files, which are written afresh at each boot, so a power cut can empty
# them. A plain copy, which is tried second, is never rewritten.
keep_imagers_wifi() {
    local profile copy
    for profile in "$PREFIX"/run/NetworkManager/system-connections/netplan-*.nmconnection; do
        grep --quiet --no-messages '^type=wifi' "$profile" || continue
        if grep --quiet "^id=Umpire's" "$profile"; then continue; fi
        copy=$PREFIX/etc/NetworkManager/system-connections/copy-of-$(basename "$profile")
        sed -e '/^\(uuid\|autoconnect-priority\)=/d' \
            -e "s/^id=.*/& (copy)\nuuid=$(</proc/sys/kernel/random/uuid)\nautoconnect-priority=-1/" "$profile" |
            (umask 077 && put "$copy" 600)
    done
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

mention_desktop() {
    if [ "$(systemctl get-default 2>/dev/null)" = graphical.target ] && [ -e $PREFIX/etc/systemd/system/display-manager.service ]; then
        echo "A desktop would keep the screen from Umpire. To boot without it: sudo systemctl set-default multi-user.target" >&2
    fi
}

start_first_time() {
    if systemd_is_running; then
        # Starting takes over the first console, so it must be the last thing done.
        echo "Umpire is installed.${chosen[*]:+ Restart the Pi for the new boot lines.}"
        run systemctl --no-block restart umpire
    else
        echo "Umpire is installed, and starts at the next boot."
    fi
}

# systemctl returns once Umpire has drawn its first screen. The same process must still be there a little later.
stays_up() {
    local first
    systemctl start umpire
    first=$(systemctl show --property=MainPID --value umpire)
    sleep "$TRIAL_SECONDS"
    [ "$first" != 0 ] && [ "$(systemctl show --property=MainPID --value umpire)" = "$first" ]
}

upgrade() {
    trap '' HUP # the console that this runs on may be the one that Umpire takes over
    run cp $UNIT "$scratch/old.service"
    undo=restart_old
    if systemd_is_running; then
        run systemctl stop umpire
        back_up >/dev/null # again, for the turns played since the first
    fi
    # A backup is in the new program's format, so the old one's files are kept too, for going back.
    run install --directory --mode=700 "$scratch/before"
    run tar --create --file="$scratch/before/data.tar" --directory=$DATA --exclude={./voices,./corrections,'./replaced-*'} .
    run rm --recursive --force $PROGRAM.old
    undo=go_back
    put_in_place
    if systemd_is_running; then run stays_up; fi
    undo=true upgraded=true
    run rm --recursive --force $PROGRAM.old
    $dry_run || printf '%s\0' $BACKUPS/before-upgrade-*.zip | head --zero-terminated --lines=-$BACKUPS_KEPT | xargs --null rm --force
    echo "Umpire is upgraded.${chosen[*]:+ Restart the Pi for the new boot lines.}"
}

restart_old() {
    if systemd_is_running; then systemctl daemon-reload; systemctl --no-block restart umpire; fi
}

# The new program may have brought the data up to a format that the old one refuses, so that goes back too.
go_back() {
    if systemd_is_running; then systemctl stop umpire; fi
    if [ -d $PROGRAM.old ]; then
        [ -d $PROGRAM.new ] || mv $PROGRAM $PROGRAM.new
        mv $PROGRAM.old $PROGRAM
        rm --recursive --force $DATA/umpire.sqlite* $DATA/umpire.journal $DATA/spare
        tar --extract --file="$scratch/before/data.tar" --directory=$DATA || echo "The data could not be put back; it is in $backup." >&2
    fi
    put $UNIT <"$scratch/old.service"
    restart_old
}

clear_up() {
    local status=$?
    set +e
    $dry_run && return
    $undo
    rm --recursive --force "$scratch" $PROGRAM.new
    if [ $status != 0 ] && $upgrading && ! $upgraded; then echo "install.sh: the upgrade failed, so the old Umpire stays" >&2; fi
}

next_backup() {
    local number=1 earlier=("$BACKUPS"/before-upgrade-*.zip)
    # They are numbered, since a Pi with no network does not know the date.
    if [[ ${earlier[-1]} =~ ([0-9]+)\.zip$ ]]; then number=$((10#${BASH_REMATCH[1]} + 1)); fi
    printf '%s/before-upgrade-%04d.zip' $BACKUPS $number
}

uninstall() {
    if [ -e $UNIT ]; then
        if systemd_is_running; then run systemctl stop umpire; run systemctl start getty@tty1; fi
        run systemctl disable umpire
    fi
    run rm --recursive --force $UNIT $COUNTRY_UNIT $RIGHTS $COMMAND $PROGRAM $BOOT/umpire.txt
    if command -v nmcli >/dev/null; then run nmcli connection delete "Umpire's own network" 2>/dev/null || true; fi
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

dry_run=false removing=false with_voice=false chosen=() country=""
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
        --country)
            [[ ${2:-} =~ ^[A-Za-z]{2}$ ]] || fail "--country takes two letters, such as GB or US" 2
            country=${2^^}
            [ "$country" != UK ] || country=GB
            grep --quiet "^${country}[[:space:]]" $COUNTRIES || fail "no country has the code $country; $COUNTRIES lists them" 2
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
[ -z "$country" ] || command -v raspi-config >/dev/null || fail "--country needs raspi-config, as on Raspberry Pi OS"
# A power cut between the two renamings of an earlier upgrade leaves only the old program.
if [ ! -d $PROGRAM ] && [ -d $PROGRAM.old ]; then run mv $PROGRAM.old $PROGRAM; fi
upgrading=false upgraded=false undo=true scratch=/tmp/umpire-build
if [ -d $PROGRAM ] && [ -e $UNIT ]; then upgrading=true; fi
$dry_run || scratch=$(mktemp --directory)
backup=$(next_backup)
trap clear_up EXIT

install_packages
make_user
build_program
if $upgrading; then
    back_up
    try_program
else
    run rm --recursive --force $PROGRAM $PROGRAM.old
    put_in_place
    name_the_device
fi
[ -z "$country" ] || set_country
keep_imagers_wifi
add_boot_lines
quieten_console
mention_desktop
if $upgrading; then upgrade; fi
if $with_voice; then add_voice; fi
if ! $upgrading; then start_first_time; fi
