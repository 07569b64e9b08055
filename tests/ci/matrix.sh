#!/usr/bin/env bash
# The same state hashes and the same pixels from every compiler, processor and thread count.
# Compiling is the cost, so three builds cover the factors; `matrix.sh all` makes three more.
set -euo pipefail
# shellcheck source=run
source ./run

PACKAGES=(clang lld qemu-user)
BUILDS=(clang-debug clang-release-aarch64)
if [[ ${1-} == all ]]; then
    PACKAGES+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
    BUILDS+=(gcc-debug clang-release gcc-release-aarch64)
fi
SYSROOT=$PWD/build-matrix/sysroot
RESULTS=build-matrix/results
QEMU=(qemu-aarch64 -L "$SYSROOT")
KERNEL_TEST=particles_kernels
failed=0

# build COMPILER-TYPE[-aarch64]
build() {
    local compiler=${1%%-*} options=() targets=(pourtrait)
    if [[ $1 == *-debug* ]]; then
        options+=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0)
    fi
    if [[ $1 == *-aarch64 ]]; then
        targets+=("$KERNEL_TEST")
        options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_SYSROOT=$SYSROOT"
            -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu -DCMAKE_LIBRARY_ARCHITECTURE=aarch64-linux-gnu)
        if [[ $compiler == gcc ]]; then
            compiler=aarch64-linux-gnu-gcc
        else
            options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld)
        fi
        local -x PKG_CONFIG_SYSROOT_DIR=$SYSROOT
        local -x PKG_CONFIG_LIBDIR
        PKG_CONFIG_LIBDIR=$(find "$SYSROOT" -name pkgconfig -printf '%p:')
    fi
    configure "build-matrix/$1" "-DCMAKE_C_COMPILER=$compiler" -DPOURTRAIT_STRICT=ON "${options[@]}" >/dev/null
    cmake --build "build-matrix/$1" --parallel "$JOBS" --target "${targets[@]}" | sed '/^\[/d; /^ninja: no work/d'
}

# check BUILD THREADS SIMD COMMAND...
# Every file must be equal. Each golden.json holds the state hashes.
check() {
    local name=$1-$2-$3 verdict=same
    # Without SIMD means without pixman's and the C library's, too.
    local -x POURTRAIT_SIMD=$3 PIXMAN_DISABLE='' GLIBC_TUNABLES=''
    if [[ $3 == off ]]; then
        GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-SSE4_1
        PIXMAN_DISABLE="mmx sse2 ssse3 arm-neon"
    fi
    local test=("${@:4}" test tests/pictures/scenes tests/ci/matrix --threads "$2" --quiet)
    "${test[@]}" --golden "$RESULTS/$name" --update --at 0.105,end >/dev/null
    "${@:4}" sheet tests/ci/matrix/sprite.yaml --pass full,mask,layers,normal --scale 1,2 --threads "$2" \
        --quiet -o "$RESULTS/$name/sheet/sprite.png" >/dev/null
    reference=${reference:-$name}
    if ! diff -r "$RESULTS/$reference" "$RESULTS/$name" >"$RESULTS/$name.diff"; then
        verdict="DIFFERENT: see $RESULTS/$name.diff"
        failed=1
        "${test[@]}" --golden "$RESULTS/$reference" --report "$RESULTS/$name-report" || true
    fi
    printf '%-22s %7s  %-4s  %s\n' "$1" "$2" "$3" "$verdict"
}

need "${PACKAGES[@]}"
mapfile -t libraries < <(printf '%s\n' "${BUILD_PACKAGES[@]}" | grep '^lib')
tests/ci/sysroot.sh "$SYSROOT" "${libraries[@]}" "libgcc-$(gcc -dumpversion)-dev"
rm -rf "$RESULTS"

# These differ too rarely between processors for any scene to be sure to catch them.
if nm --undefined-only build/libpourtrait_core.a | grep -E \
    ' (a?(sin|cos|tan)h?|sincos|atan2|(exp|log)(2|10|m1|1p)?|pow|hypot|cbrt|erfc?|cairo_(rotate|show_text|pattern_create_(linear|radial)))f?$'; then
    echo "The program calls the functions above; see base/maths.h and draw/gradient.h." >&2
    failed=1
fi

echo "build                  threads  SIMD"
for simd in on off; do
    for threads in 1 2 7; do
        check gcc-release "$threads" "$simd" build/pourtrait
    done
done
for name in "${BUILDS[@]}"; do
    build "$name"
    program=("build-matrix/$name/pourtrait")
    if [[ $name == *-aarch64 ]]; then
        program=("${QEMU[@]}" "${program[@]}")
        "${QEMU[@]}" "build-matrix/$name/tests/$KERNEL_TEST" >"$RESULTS/kernels.log" 2>&1 ||
            { cat "$RESULTS/kernels.log" && failed=1; }
    fi
    check "$name" 7 on "${program[@]}"
    check "$name" 2 off "${program[@]}"
done
echo "Each row compares $(find "$RESULTS/$reference" -name '*.png' | wc -l) frames with the first."
exit "$failed"
