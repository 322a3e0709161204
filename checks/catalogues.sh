#!/bin/bash
# Brings the shipped translations up to date with the source, and compiles them. Run it again after translating.
set -euo pipefail
cd "$(dirname "$0")/.."

template=$(mktemp)
trap 'rm "$template"' EXIT
pybabel --quiet extract --add-comments=Translators --no-location --project=Umpire --output="$template" device
for catalogue in device/translations/*.po; do
    language=$(basename "$catalogue" .po)
    pybabel --quiet update --locale="$language" --input-file="$template" --output-file="$catalogue" --width=120 \
        --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
    pybabel compile --locale="$language" --input-file="$catalogue" --output-file="${catalogue%.po}.mo" --statistics
done
