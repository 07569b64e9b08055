#!/usr/bin/env bash
# Compares the size of sprite sheets with free-tex-packer-core's best. Exits 1 if one of ours is
# larger. The peer needs Node.js 20.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run

command -v npm >/dev/null || need nodejs npm
run_build >&2
(cd tests/bench/atlas && npm ci --silent)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
node tests/bench/atlas/compare.js "$work"
