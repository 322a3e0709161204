#!/bin/bash
# Installs Umpire from this repository's git URL, which builds its wheel, and uses it outside the checkout.
set -euo pipefail
checkout=$(dirname "$(dirname "$(readlink -f "$0")")")
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check "git+file://$checkout"
venv/bin/umpire doctor --data data | grep -cE '^ok +(dice|marbles)' | grep -qx 2
printf '1 right\n2 next\n' >presses
venv/bin/umpire --headless --camera none --game give-and-take --players Zoë,Ōta --presses presses --data data --record game.jsonl
grep -q '"type": "card"' game.jsonl
venv/bin/umpire kit --data data >/dev/null
test -s venv/lib/python3*/site-packages/device/web/page/main.js
echo "The installed wheel reads, plays and prints."
