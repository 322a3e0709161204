#!/bin/bash
# Installs Umpire among Debian's arm64 packages, and runs it under qemu-user as a Pi 4's processor: first on samples,
# whose answers must be those that the same packages give on x86-64, and then the tests.
#   checks/arm64.sh bookworm|trixie WORK_DIR
# STAGES, TESTS (pytest's arguments), SAMPLES (a folder of sample sets), SETS and MOST (files a set) narrow or widen it.
set -euo pipefail
mkdir -p "$2"
suite=$1 work=$(readlink -f "$2")
# shellcheck source=checks/unpacked_root.sh
. "$(dirname "$0")/unpacked_root.sh"
root=$work/$suite-arm64
arm=$root/usr/bin/python installed=$root/opt/umpire

install_umpire() {
    rm -rf "$installed" "$work/source"
    mkdir "$work/source"
    cp --recursive "$CHECKOUT"/{pyproject.toml,README.md,LICENSE,device,rules,vision} "$work/source"
    "$arm" -m pip install --quiet --no-index --no-deps --no-build-isolation --no-compile --target "$installed" "$work/source"
    PYTHONPATH=$installed "$arm" -P -c 'import platform, cv2, device; print(platform.machine(), "OpenCV", cv2.__version__, device.__file__)'
}

compare_samples() {
    # shellcheck disable=SC2206 # several sets
    local readings=(-P "$CHECKOUT/checks/readings.py" "${SAMPLES:-$CHECKOUT/tests/samples}" ${SETS:-} --most "${MOST:-9999}")
    # shellcheck disable=SC2046 # several packages
    unpack "$work/$suite-amd64" "$suite" amd64 $(umpires_packages)
    native_python "$work/$suite-amd64" python
    PYTHONPATH=$installed "$work/$suite-amd64/usr/bin/python" "${readings[@]}" >"$work/here.jsonl"
    PYTHONPATH=$installed "$arm" "${readings[@]}" --against "$work/here.jsonl"
}

unpack "$work/qemu-trixie" trixie "$(dpkg --print-architecture)" qemu-user
# shellcheck disable=SC2046 # several packages
unpack "$root" "$suite" arm64 $(umpires_packages) python3-{pip,jeepney,pytest,hypothesis,babel}
emulated_python "$root" python "$work/qemu-trixie/usr/bin/qemu-aarch64" cortex-a72
[ -e "$root/usr/lib/python3/dist-packages/gpiozero" ] ||
    "$PYTHON" -m pip install --quiet --no-deps --target "$root/usr/lib/python3/dist-packages" gpiozero==2.0.1 colorzero
unset PYTHONPATH
for stage in ${STAGES:-install samples tests}; do
    case $stage in
        install) install_umpire ;;
        samples) compare_samples ;;
        tests)
            # shellcheck disable=SC2086 # several arguments
            (cd "$CHECKOUT" && "$arm" -m pytest -q -p no:cacheprovider --continue-on-collection-errors ${TESTS:-})
            ;;
    esac
done
