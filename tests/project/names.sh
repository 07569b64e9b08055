#!/usr/bin/env bash
# No type in src has the name of another, even one that is private to its file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../src"

# The end of a definition, or a whole one: of a struct or an enum, an array, a function, an alias.
# Each kernel defines the same vector types, for the templates that they share.
names=$(grep -rhE --include '*.[ch]' --exclude-dir kernels '^(\} \w+;|typedef .*[;,])( *//.*)?$' . |
    sed -E -e 's| *//.*||' -e '/^typedef struct (\w+) \1;$/d' \
        -e 's/^typedef [^({]*[ *]([A-Z]\w*[a-z]\w*)\(.*/\1/' -e 's/.*[ *](\w+)( __attribute__.*)?;$/\1/')
(($(wc -l <<<"$names") > 300))
twice=$(sort <<<"$names" | uniq -d)
if [[ -n $twice ]]; then
    echo "These types are defined more than once:" "$twice"
    exit 1
fi
