#!/bin/bash
# Runs the installer twice in a Debian root, runs the tests on that release's own packages, then boots the real unit
# under qemu, saves its first screen, types a name on a German keyboard, leaves for a login, starts it again from there,
# and switches it off.
#   checks/boot.sh bookworm|trixie WORK_DIR
set -euo pipefail
suite=$1 work=$(readlink -f "$2") ROOT=$(readlink -f "$2")/$1
# shellcheck source=checks/debian_root.sh
. "$(dirname "$0")/debian_root.sh"

check_installer() {
    mkdir -p "$ROOT/boot/firmware"
    rm -f "$ROOT"/boot/firmware/*
    printf 'dtparam=audio=on\n[pi5]\narm_boost=1' >"$ROOT/boot/firmware/config.txt"
    echo 'console=tty1 rootwait' >"$ROOT/boot/firmware/cmdline.txt"
    inside ./install.sh --dry-run --with buttons >/dev/null
    test "$(find "$ROOT/boot/firmware" -type f | wc -l)" = 2
    inside ./install.sh --with buttons --with power-button | tail -1
    inside sed -i 's/^volume = .*/volume = 30/' /var/lib/umpire/settings.toml
    printf '1 right\n2 next\n' >"$ROOT/tmp/presses"
    inside runuser -u umpire -- umpire --headless --camera none --game give-and-take --players Ada,Ben --presses /tmp/presses
    inside ./install.sh --uninstall
    test ! -e "$ROOT/opt/umpire"
    test "$(cat "$ROOT/boot/firmware/cmdline.txt")" = 'console=tty1 rootwait'
    for _ in 1 2; do inside ./install.sh --with buttons | tail -1; done
    test "$(grep -c '^include umpire.txt' "$ROOT/boot/firmware/config.txt")" = 1
    test "$(cat "$ROOT/boot/firmware/config.txt.before-umpire")" = $'dtparam=audio=on\n[pi5]\narm_boost=1'
    test "$(cat "$ROOT/boot/firmware/cmdline.txt")" = 'console=tty1 rootwait consoleblank=0 vt.global_cursor_default=0'
    grep -q '^volume = 30' "$ROOT/var/lib/umpire/settings.toml"
    inside runuser -u umpire -- umpire export /tmp/exported | grep 'Wrote [1-9]'
    inside systemd-analyze verify --recursive-errors=no /etc/systemd/system/umpire.service
}

monitor() { echo "$1" | socat - "UNIX-CONNECT:$work/monitor" >/dev/null; }
press() { for key in "$@"; do monitor "sendkey $key"; sleep 3; done; }
type_line() { # Only small letters and spaces. qemu names the keys as on an American keyboard.
    for key in $(echo "$1" | sed 'y/yz/zy/; s/./& /g; s/  / spc/g') ret; do monitor "sendkey $key"; sleep 0.3; done
    sleep 10
}
await() { # A PATTERN IN THE LOG, AND HOW MANY TIMES
    until [ "$(grep -cs "$1" "$work/serial.log")" -ge "$2" ] 2>/dev/null; do sleep 2; kill -0 "$qemu"; done
}

check_boot() {
    rm -rf "$ROOT"/var/lib/umpire/{umpire.*,spare} "$work/serial.log" # or the spare copy would bring the game back
    inside apt-get clean
    inside sed -i 's/^XKBLAYOUT=.*/XKBLAYOUT=de/' /etc/default/keyboard
    inside setupcon --save-only 2>/dev/null
    inside sh -c 'echo root:umpire | chpasswd'
    mkfs.ext4 -q -F -d "$ROOT" "$work/root.img" 4G
    # Nehalem has no AVX2, with which Mesa's software renderer crashes under qemu 7.2.
    timeout 1200 qemu-system-x86_64 -accel tcg -cpu Nehalem -m 1536 -nic none -display none -vga std \
        -kernel "$ROOT"/boot/vmlinuz-* -initrd "$ROOT"/boot/initrd.img-* \
        -append "root=/dev/vda rw console=ttyS0 systemd.journald.forward_to_console=1" -serial "file:$work/serial.log" \
        -drive "file=$work/root.img,format=raw,if=virtio" -monitor "unix:$work/monitor,server,nowait" &
    qemu=$!
    await 'systemd.*Started.*Umpire' 1
    sleep 40 # longer than the watchdog allows between pings
    monitor "screendump $work/$suite-first-screen.ppm"
    press ret # Let us play
    monitor "screendump $work/$suite-home.ppm"
    press ret right right right right ret ret left ret # Gather the Markers, Change the players, 2, Spell a new name
    press shift-y semicolon equal e ret                # Z, ö, the acute accent, e
    monitor "screendump $work/$suite-name.ppm"
    press ctrl-alt-f2 right ret # Leave for a login? Yes
    await 'systemd.*Started.*Getty on tty1' 1
    sleep 10
    type_line root
    type_line umpire
    monitor "screendump $work/$suite-login.ppm"
    type_line 'systemctl start umpire'
    await 'systemd.*Started.*Umpire' 2
    sleep 10
    press f left ret right ret # FIX, Switch off, Yes
    wait $qemu
    if grep -E 'KMSDRM|Traceback|[Ww]atchdog timeout' "$work/serial.log"; then exit 1; fi
    debugfs -R 'cat /var/lib/umpire/umpire.sqlite' "$work/root.img" 2>/dev/null | grep -a Zöé >/dev/null
    echo "It booted through KMSDRM, took a name, gave way to a login, came back and switched itself off. Look at $work/$suite-first-screen.ppm."
}

make_root "$suite"
apt_install systemd systemd-sysv udev kmod dbus login kbd tzdata
stub_pi_packages
for stage in ${STAGES:-installer tests boot}; do
    case $stage in
        installer) check_installer ;;
        tests)
            apt_install python3-pytest python3-hypothesis python3-babel python3-pkg-resources poppler-utils
            inside /opt/umpire/bin/python -m pytest -q
            ;;
        boot)
            apt_install linux-image-amd64 initramfs-tools console-setup
            check_boot
            ;;
    esac
done
