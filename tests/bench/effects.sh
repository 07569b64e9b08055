#!/usr/bin/env bash
# Measures the CPU time of a sheet of 32 frames of each kind of effect, at 256 and at 1024 pixels.
# It fails if one takes half a second at 256, or if its cost grows faster than its pixels.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run
[[ -n ${1-} ]] || run_build >&2
program=${1:-build/pourtrait}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# seconds KIND LIQUID SIDE
seconds() {
    local TIMEFORMAT='%U %S'
    echo "{size: $3x$3, fps: 32, camera: {pitch: 15}, objects: [{type: effect, kind: $1, liquid: $2}]}" \
        >"$work/effect.yaml"
    { time "$program" sheet "$work/effect.yaml" -o "$work/$1-$2-$3.png" --max-size 8192 --threads 1 --quiet; } 2>&1 |
        awk 'END { print $1 + $2 }'
}

echo "| kind | water at 256 px | lava at 256 px | water at 1024 px | for 16 times the pixels |"
echo "| --- | --- | --- | --- | --- |"
for kind in splash burst splat drip fall jet boil ripple strip; do
    echo "$kind $(seconds $kind water 256) $(seconds $kind lava 256) $(seconds $kind water 1024)"
done | awk '
    { printf "| `%s` | %.2f s | %.2f s | %.2f s | %.1f times |\n", $1, $2, $3, $4, $4 / $2 }
    $2 >= 0.5 || $3 >= 0.5 || $4 > 16 * $2 { slow = 1 }
    END { exit slow }'
