#!/usr/bin/env bash
# circles.sh OBJECT...
# No source files call each other in a circle. tsort fails on one, and names its files.
set -euo pipefail
export LC_ALL=C

# symbols NM-OPTION OBJECT...: prints SYMBOL FILE for each.
symbols() {
    nm --extern-only --print-file-name --portability "$@" |
        sed -E 's|^.*/src/(.*)\.o: (\S+) .*|\2 \1|' | sort
}

calls=$(join -o 1.2,2.2 <(symbols --undefined-only "$@") <(symbols --defined-only "$@"))
(($(wc -l <<<"$calls") > $#))
tsort <<<"$calls" >/dev/null
