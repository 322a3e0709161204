#!/bin/bash
# Shows that the crash at the first drawing under `qemu -cpu max` is the emulator's: it needs no line of Umpire, only
# AVX2 as qemu 7.2 emulates it and Mesa's software renderer. It needs an x86-64 machine.
#   checks/emulator_crash.sh WORK_DIR
set -euo pipefail
mkdir -p "$1"
work=$(readlink -f "$1")
# shellcheck source=checks/unpacked_root.sh
. "$(dirname "$0")/unpacked_root.sh"
root=$work/bookworm-mesa
libraries=$root/usr/lib/x86_64-linux-gnu

unpack "$root" bookworm amd64 python3-pygame libegl1 libgles2 libgl1 libgl1-mesa-dri
for suite in bookworm trixie; do unpack "$work/qemu-$suite" "$suite" amd64 qemu-user; done

draw() { # TITLE [COMMAND THAT RUNS PYTHON...]
    local outcome=draws
    env SDL_VIDEODRIVER=offscreen SDL_RENDER_DRIVER=opengles2 SDL_FRAMEBUFFER_ACCELERATION=opengles2 \
        EGL_PLATFORM=surfaceless MESA_SHADER_CACHE_DISABLE=true LIBGL_DRIVERS_PATH="$libraries/dri" \
        __EGL_VENDOR_LIBRARY_DIRS="$root/usr/share/glvnd/egl_vendor.d" PYTHONHOME="$root/usr" \
        PYTHONPATH="$root/usr/lib/python3/dist-packages" \
        LD_LIBRARY_PATH="$libraries:$libraries/pulseaudio:$work/qemu-bookworm/usr/lib/x86_64-linux-gnu" \
        "${@:2}" "$root/usr/bin/python3" -c 'import pygame; pygame.display.set_mode((1280, 800)); pygame.display.flip()' \
        >/dev/null || outcome="fails with status $?"
    echo "$1: $outcome"
} 2>/dev/null

ulimit -c 0
draw "This processor"
for cpu in max Haswell max,-avx2; do
    draw "qemu 7.2, -cpu $cpu" "$work/qemu-bookworm/usr/bin/qemu-x86_64" -cpu "$cpu" -L "$root"
done
draw "qemu 10, -cpu Haswell" "$work/qemu-trixie/usr/bin/qemu-x86_64" -cpu Haswell -L "$root"
