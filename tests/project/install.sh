#!/usr/bin/env bash
# Builds a clone of the last commit, installs it with cmake and from its .deb, and uses each copy
# from another folder once the clone is gone. Nothing is installed on the system.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

git clone --quiet "file://$project" clone
clone/run build
cmake --install clone/build --prefix "$work/prefix" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B "$work/package" >/dev/null
rm -rf clone

deb=$(echo "$work"/package/pourtrait_*.deb)
apt-get install --simulate -qq "$deb" >/dev/null || fail "the package's dependencies cannot be met"
[[ $(dpkg-deb --field "$deb" Depends) == *libavformat*libcairo2* ]] || fail "a dependency is missing"
dpkg-deb --extract "$deb" root

for prefix in "$work/prefix" "$work/root/usr"; do
    cd "$(mktemp -d "$work/elsewhere é XXXX")"
    "$prefix/bin/pourtrait" new tilt scene.yaml
    "$prefix/bin/pourtrait" render scene.yaml --set size=160x90 -o clip.mp4 -o still.png
    [[ $(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 clip.mp4) == h264 ]] ||
        fail "the video is not H.264"

    page=$(groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/pourtrait.1" 2>warnings)
    [[ $page == *"--threads N"* && ! -s warnings ]] || fail "bad manual page: $(cat warnings)"

    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/pourtrait"
    COMP_WORDS=(pourtrait trace --pa)
    COMP_CWORD=2
    _pourtrait
    [[ ${COMPREPLY[*]} == --particles ]] || fail "completion gave '${COMPREPLY[*]}'"
done
