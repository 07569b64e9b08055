#!/usr/bin/env bash
# Measures how far conda-forge's Cairo 1.18 draws the picture tests and the example scenes from this
# machine's Cairo. Needs micromamba.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run
run_build >&2
other=$PWD/build-cairo
[[ -d $other ]] || micromamba create --yes --quiet --prefix "$other" --channel conda-forge cairo=1.18 >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# row TITLE LIBRARY SCENE|OPTION...
row() {
    local goldens=$work/$1
    [[ -d $goldens ]] || build/pourtrait test "${@:3}" --golden "$goldens" --update --quiet
    LD_PRELOAD=$other/lib/$2 build/pourtrait test "${@:3}" --golden "$goldens" -o "$work/failures" \
        --quiet >"$work/said" || (($? == 1))
    awk -v title="$1 | $2" -v all="$(find "$goldens" -name '*.png' | wc -l)" '
        / pixels? differs? by / {
            frames++; levels = $6 == "up" ? $8 : $6
            if ($2 > most_pixels) most_pixels = $2
            if (levels > most_levels) most_levels = levels
        }
        /simulation changed/ { moved++ }
        END { printf "| %s | %d of %d | %d | %d | %d |\n", title, frames, all, most_pixels, most_levels, moved }
    ' "$work/said"
}

echo "| scenes | replaced | frames that differ | most pixels | most levels | simulations that differ |"
echo "| --- | --- | --- | --- | --- | --- |"
for library in libcairo.so.2 libpixman-1.so.0; do
    row "Picture tests" "$library" tests/pictures/scenes --at end
    row "Examples" "$library" scenes/{tilt,tower,pipes,water-sort,styles,presets}.yaml --at 0.5,1,2
done
LD_PRELOAD=$other/lib/libcairo.so.2 tests/pictures/check.sh build/pourtrait >&2
