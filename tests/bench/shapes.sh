#!/usr/bin/env bash
# Measures how the SVG files in a folder, and in those below it, are read as shapes.
#   shapes.sh walls FOLDER            each as a wall, against librsvg's picture of it
#   shapes.sh icons FOLDER SHEET.png  each as a vessel under a tap and as a body, and a contact sheet
# It fails if a wall is misread in silence, or if under 95 % of the icons work.
set -euo pipefail
mapfile -d '' files < <(find "$(realpath "${2:?name walls or icons, and a folder}")" -name '*.svg' -print0 | sort -z)
words=("$1")
if [ "$1" = icons ]; then
    words+=("$(realpath "${3:?name the contact sheet}")")
fi
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run
run_build >&2
cmake --build build --target shape_checks >&2
build/tests/shape_checks "${words[@]}" "${files[@]}"
