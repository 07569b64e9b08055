#!/usr/bin/env bash
# Builds against conda-forge's FFmpeg 9, and runs the tests that write or join video. micromamba
# fetches it, unless POURTRAIT_FFMPEG names its prefix.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run

prefix=${POURTRAIT_FFMPEG:-$PWD/build-ffmpeg9/prefix}
if [[ ! -d $prefix ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "Skipped: this needs micromamba, or POURTRAIT_FFMPEG." >&2
        exit 0
    fi
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge 'ffmpeg=9.*=gpl*'
fi
mapfile -t tests < <(grep -lE '\.(mp4|webm|mov)\b' tests/*/test_*.c | sed -E 's|tests/(.*)/test_(.*)\.c|\1_\2|')
configure build-ffmpeg9 -DPOURTRAIT_FFMPEG="$prefix" -DPOURTRAIT_STRICT=ON -DCMAKE_BUILD_TYPE=None
cmake --build build-ffmpeg9 --parallel "$JOBS" --target pourtrait "${tests[@]}"
cd build-ffmpeg9
ctest --parallel "$JOBS" --output-on-failure --no-tests=error -R "^($(IFS='|' && echo "${tests[*]}"))\$"
