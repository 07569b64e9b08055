#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET]...]: runs the libFuzzer targets of tests/fuzz under ASan and UBSan.
# Without SECONDS, each makes a short run from a fixed seed. Findings go to out/fuzz/.
set -euo pipefail
# shellcheck source=run
source ./run
need clang libclang-rt-14-dev

length=(-seed=1 -runs=4000)
if (($# > 0)); then
    length=("-max_total_time=$1")
    shift
fi
targets=("$@")
if (($# == 0)); then
    mapfile -t targets < <(basename -s .c tests/fuzz/fuzz_*.c | sed s/^fuzz_//)
fi

configure build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DPOURTRAIT_FUZZ=ON \
    -DCMAKE_C_FLAGS="-O1 -gline-tables-only" -DPOURTRAIT_SANITIZE=address,undefined \
    -DPOURTRAIT_TESTS=OFF
cmake --build build-fuzz --parallel "$JOBS" --target "${targets[@]/#/fuzz_}"

# This AddressSanitizer cannot always cope with how widely newer kernels randomise addresses.
fixed=(setarch "$(uname -m)" -R)
"${fixed[@]}" true 2>/dev/null || fixed=()

# The words of the reference and the strings of the readers, for the fuzzer to splice in.
{
    grep -ohP '(?<=\x60)[a-z_/%-]+(?=\x60)' docs/reference.md | sed 's/.*/"&"/'
    grep -rohE '"[A-Za-z(#-]{2,24}"' src/asset/svg src/keys/css_color.c src/scene/annotation src/scene/read/annotation
    grep -ohE '"[A-Za-z]{2,24}"' src/typeset/*.c | sed 's/^"/"\\\\/'
} | sort -u >build-fuzz/words

for target in "${targets[@]}"; do
    seeds=("tests/fuzz/seeds/$target")
    if [[ $target == scene ]]; then
        seeds+=(scenes src/cli/templates)
    fi
    mkdir -p "build-fuzz/corpus/$target" out/fuzz
    log=build-fuzz/$target.log
    if ! "${fixed[@]}" "build-fuzz/fuzz_$target" "${length[@]}" -max_len=4096 -timeout=300 \
        -dict=build-fuzz/words -artifact_prefix="out/fuzz/$target-" \
        "build-fuzz/corpus/$target" "${seeds[@]}" 2>"$log"; then
        tail -n 60 "$log"
        exit 1
    fi
    echo "$target: $(tail -n 1 "$log")"
done
