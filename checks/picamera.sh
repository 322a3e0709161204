#!/bin/bash
# Plays a game through the real Picamera2 on libcamera's virtual camera, and pulls its cable.
#   checks/picamera.sh WORK_DIR       It needs ../shared, for the glue and the sample pictures.
set -euo pipefail
ROOT=$(readlink -f "$1")/trixie
# shellcheck source=checks/debian_root.sh
. "$(dirname "$0")/debian_root.sh"

make_root trixie
echo "deb $MIRROR trixie-backports main" >"$ROOT/etc/apt/sources.list.d/backports.list"
apt_install python3-numpy python3-pil python3-prctl python3-piexif python3-jsonschema python3-libarchive-c python3-tqdm
apt_install python3-pygame python3-tomlkit python3-ifaddr
apt_install -t trixie-backports python3-libcamera libcamera-ipa
python3 -m pip install --quiet --upgrade --no-deps --python-version 3.13 --only-binary=:all: --target "$ROOT/wheels" \
    --platform manylinux2014_x86_64 --platform manylinux_2_28_x86_64 \
    picamera2 videodev2 simplejpeg av openexr opencv-python-headless gpiozero colorzero
mkdir -p "$ROOT/samples"
cp "$CHECKOUT/../shared/tools/virtualcam.py" "$ROOT/wheels"
cp "$CHECKOUT"/../shared/samples/rendered-dice/{labels.jsonl,oak-warm-101-*} "$ROOT/samples"
inside env PYTHONPATH=/wheels:/umpire LIBCAMERA_LOG_LEVELS='*:FATAL' python3 checks/picamera_game.py
