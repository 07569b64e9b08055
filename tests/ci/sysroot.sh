#!/usr/bin/env bash
# sysroot.sh FOLDER PACKAGE...
# Unpacks Debian's arm64 libraries into FOLDER. apt works on lists of its own here, because adding
# the architecture to the machine would upgrade the machine's packages.
set -euo pipefail
root=$(realpath -m "$1")
shift
if [[ -f $root/packages && $(<"$root/packages") == "$*" ]]; then
    exit
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$root"
touch "$work/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work")
# One broken source need not stop the others from serving.
"${apt[@]}" update || true

# Of what they depend on, only libraries and headers are of use. FFmpeg is loaded only to write a
# video, so its headers will do without the hundred libraries behind them.
mapfile -t whole < <(printf '%s\n' "$@" | grep -vE '^lib(av|sw)')
mapfile -t wanted < <(
    printf '%s\n' "$@"
    "${apt[@]}" --simulate --no-install-recommends install "${whole[@]}" |
        awk '$1 == "Inst" && $2 ~ /^z?lib|-dev$/ && $2 !~ /python|perl|^libdb|^libssl|-(bin|common|data)$/ { print $2 }'
    echo shared-mime-info # gdk-pixbuf's pkg-config file asks for it
)
cd "$work"
"${apt[@]}" download "${wanted[@]}"
printf '%s\0' ./*.deb | xargs -0 -P "$(nproc)" -I {} dpkg -x {} "$root"
# A link to an absolute path would lead to the machine's own files.
find "$root" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
echo "$*" >"$root/packages"
