#!/usr/bin/env bash
# Prints the particle figures of docs/performance.md and docs/particles.md, one part at a time.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run

# build TARGET
build() {
    run_build
    configure build -DPOURTRAIT_TESTS=ON
    cmake --build build --parallel "$JOBS" --target "$1"
} >&2

case ${1-} in
checks)
    build particle_checks
    build/tests/particle_checks "${@:2}"
    ;;
scale)
    build particle_scale
    build/tests/particle_scale
    ;;
liquidfun)
    need python3
    command -v npm >/dev/null || need npm
    run_build >&2
    npm install --silent --ignore-scripts --prefix build-liquidfun liquidfun-wasm@7.0.0 >&2
    NODE_PATH=$PWD/build-liquidfun/node_modules python3 tests/bench/particles.py "$@"
    ;;
threads)
    need python3
    run_build >&2
    python3 tests/bench/particles.py "$@"
    ;;
*)
    echo "Usage: $0 liquidfun [SPACING]... | threads [SPACING]... | scale | checks [NAME]..." >&2
    exit 2
    ;;
esac
