#!/usr/bin/env bash
# Installs a clone of the last commit with cmake, and unpacks the .deb of build/. Each copy is then
# used from another folder, once the clone is gone. Nothing of ours is installed on the system.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=run
source ./run
need git dpkg-dev file groff-base ffmpeg zsh fish
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

run_build
cpack --config build/CPackConfig.cmake -B "$work/package" >/dev/null
deb=$(echo "$work"/package/pourtrait_*.deb)
apt-get install --simulate -qq "$deb" >/dev/null || fail "the package's dependencies cannot be met"
[[ $(dpkg-deb --field "$deb" Depends) == *libavformat*libcairo2* ]] || fail "a dependency is missing"
dpkg-deb --extract "$deb" "$work/root"

git clone --quiet "file://$PWD" "$work/clone é"
cd "$work/clone é"
# Unoptimised, which takes a third of the time.
configure build -DCMAKE_BUILD_TYPE=None -DPOURTRAIT_TESTS=OFF
./run build >"$work/log" || fail "the clone does not build: $(tail "$work/log")"
cmake --install build --prefix "$work/prefix" >/dev/null
cd "$work"
rm -rf "clone é"

# Each prints what its shell offers for the last word of a line. $1 is the installed share/.
complete_bash() {
    # shellcheck source=/dev/null
    source "$1/bash-completion/completions/pourtrait"
    read -ra COMP_WORDS <<<"$2"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _pourtrait
    echo "${COMPREPLY[*]}"
}

complete_fish() {
    fish --no-config -c "source '$1/fish/vendor_completions.d/pourtrait.fish'; complete -C '$2'" | cut -f 1
}

# zsh completes only on a terminal, where the completed line is then run.
complete_zsh() {
    zsh -f -s "$@" <<'SCRIPT'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath+=($1/zsh/site-functions); autoload compinit; compinit -u -D"
zpty -w shell 'pourtrait() { print -r -- $@[-1] >offered }'
zpty -w shell "$2"$'\t'
zpty -w shell exit
zpty -r shell >/dev/null
cat offered
SCRIPT
}

for prefix in "$work/prefix" "$work/root/usr"; do
    cd "$(mktemp -d "$work/elsewhere é XXXX")"
    "$prefix/bin/pourtrait" new pour scene.yaml --quiet
    "$prefix/bin/pourtrait" render scene.yaml --set size=160x90 -o clip.mp4 -o still.png --quiet
    [[ $(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 clip.mp4) == h264 ]] ||
        fail "the video is not H.264"
    "$prefix/bin/pourtrait" check "$prefix"/share/doc/pourtrait/scenes/*.yaml --quiet

    page=$(groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/pourtrait.1" 2>warnings)
    [[ $page == *"--threads N"* && ! -s warnings ]] || fail "bad manual page: $(cat warnings)"

    for shell in bash fish zsh; do
        for case in "rend:render" "trace --parti:--particles" "new towe:tower"; do
            offered=$("complete_$shell" "$prefix/share" "pourtrait ${case%:*}")
            [[ $offered == "${case#*:}" ]] || fail "$shell completed '${case%:*}' with '$offered'"
        done
    done
done
