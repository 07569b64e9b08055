#!/usr/bin/env bash
# check.sh PROGRAM [update | exact]
# Tests the scenes here against their goldens, or stores the goldens again.
set -euo pipefail
program=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")"
PASSES=(shadow back stream liquid front mask layers normal)
# Cairo 1.18 differs from 1.16 by 9 levels, and in a rare pixel by more; see docs/goldens.md.
OTHER_LIBRARIES=(--tolerance 16 --max-pixels 8)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# try_all GOLDENS OPTION...
try_all() {
    local pass status=0
    "$program" test scenes --golden "$1" --at end "${@:2}" || status=1
    for pass in "${PASSES[@]}"; do
        "$program" test scenes/_styled.yaml --pass "$pass" --golden "$1/pass/$pass" --at end --quiet "${@:2}" ||
            status=1
    done
    return "$status"
}

# fields GOLDENS PATTERN: prints that part of every golden.json.
fields() {
    (cd "$1" && grep -rEo --include golden.json "$2" . | LC_ALL=C sort)
}

if [[ ${2-} == update ]]; then
    try_all goldens --update
    exit
fi
failures=$(realpath -m ../../out/failures)
if try_all goldens -o "$failures" >"$work/exact" 2>&1; then
    exit
fi
if [[ ${2-} == exact ]] || ! grep -qE 'the goldens are from (cairo|pixman|harfbuzz|librsvg)' "$work/exact"; then
    cat "$work/exact"
    echo "If the pictures in $failures are as you meant them, store them with ./run pictures"
    exit 1
fi

echo "The goldens are from other libraries than these, so their pixels may differ a little:"
grep -o 'the goldens are from .*' "$work/exact" | sort -u
try_all "$work/goldens" --update --quiet
diff <(fields goldens '"state": "\w+"') <(fields "$work/goldens" '"state": "\w+"')
try_all goldens -o "$failures" "${OTHER_LIBRARIES[@]}"
