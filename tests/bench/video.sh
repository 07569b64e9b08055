#!/usr/bin/env bash
# Times pourtrait beside Manim 0.22. Unless that is on PATH, micromamba puts it in build-manim/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run

need ffmpeg python3
run_build >&2
PATH=$PWD/build-manim/bin:$PATH
if ! command -v manim >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs Manim 0.22 on PATH, or micromamba to fetch it from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$PWD/build-manim" --channel conda-forge manim=0.22 >&2
fi
python3 tests/bench/video.py
