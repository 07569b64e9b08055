#!/usr/bin/env bash
# CPU time of towers and of planning pours, without drawing. Run it from the project's folder.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure LABEL ARGUMENT...
measure() {
    local TIMEFORMAT="| $1 | %2U |"
    { time build/pourtrait "${@:2}" --quiet >/dev/null; } 2>&1
}

cat >"$work/tall.yaml" <<YAML
physics: ideal
objects: [{type: tower, name: t, rows: 100}, {type: tap, over: t, rate: 10000 glasses/s, to: 10s}]
YAML
{
    echo 'objects:'
    for i in {0..11}; do
        echo "- {type: vessel, name: v$i, shape: tube, at: [$((5 * i)), 0], fill: 50%}"
    done
    echo 'actions:'
    for i in {0..59}; do
        echo "- {pour: v$((5 * i % 12)), into: v$(((5 * i + 5) % 12)), amount: 25%}"
    done
} >"$work/game.yaml"
{
    sed '/^actions:/,$d' "$work/game.yaml"
    echo '- {type: tap, over: v0, height: 30, rate: 0.01}'
    echo 'actions:'
    for i in {0..499}; do
        echo "- {pour: v$((5 * i % 12)), into: v$(((5 * i + 5) % 12)), amount: 25%}"
    done
} >"$work/tap.yaml"

# grid COLUMNS ROWS: tanks at different levels, with a pipe to the right and one down from each
grid() {
    echo 'duration: 10s'
    echo 'objects:'
    for ((i = 0; i < $1 * $2; i++)); do
        local at="at: [$((20 * (i % $1))), $((-30 * (i / $1)))]"
        echo "- {type: vessel, shape: box, size: [10, 20], $at, fill: $((4 + 7 * i % 13))cm}"
        echo "- {type: pipe, points: [[5, 2], [15, 2]], width: 0.5, $at, primed: true}"
        echo "- {type: pipe, points: [[0, 0], [0, -29]], width: 0.03, $at, primed: true}"
    done
}
grid 10 10 >"$work/grid.yaml"
grid 40 25 >"$work/grid10.yaml"

echo '| Job | CPU s |'
echo '| --- | --- |'
measure 'Trace 600 frames (10 s) of 5 rows, natural' trace scenes/tower-bench.yaml --set physics=natural
measure 'The same, ideal' trace scenes/tower-bench.yaml
measure 'Simulate 10 s of 100 rows, ideal' trace "$work/tall.yaml" --at 10
measure 'Plan 60 pours among 12 tubes' check "$work/game.yaml"
measure 'Plan 500 pours among them, under a running tap' check "$work/tap.yaml"
measure 'Simulate 10 s of 100 tanks and 200 pipes' trace "$work/grid.yaml" --at 10 --threads 1
measure 'The same, ten times as many' trace "$work/grid10.yaml" --at 10 --threads 1
