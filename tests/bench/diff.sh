#!/usr/bin/env bash
# Times `pourtrait diff` beside odiff on 1080p pairs. Needs npm.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run
need python3 ffmpeg
run_build >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
npm install --silent --prefix "$work" odiff-bin@4.5.0
# Its own executable, so that it does not pay for starting Node.
python3 tests/bench/diff.py "$work" "$work"/node_modules/@odiff/linux-*/odiff
