#!/usr/bin/env bash
# One level of alpha in one pixel must show in the HTML report, as Chromium draws it, and in JUnit
# XML that a real parser reads. A name that looks like markup must stay text in both. The reports are merged
# from two shards, of which one is empty.
set -euo pipefail
# shellcheck source=run
source ./run
need chromium ffmpeg libxml2-utils jq
PATH=$PWD/build:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
name='<img src=x> & "co"'
cp scenes/tilt.yaml "$work/$name.yaml"
cd "$work"

pourtrait test . --golden goldens --update --at 1 --quiet
ffmpeg -v error -i "goldens/$name/0030.png" -pix_fmt rgba \
    -vf "format=gbrap,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255-eq(X,700)*eq(Y,300)':i=n" changed.png
mv changed.png "goldens/$name/0030.png"
status=0
pourtrait test . --golden goldens --shard 1/2 -o shards/1 --json shards/1/results.json || status=$?
((status == 1))
pourtrait test . --golden goldens --shard 2/2 --json shards/2/results.json --junit empty.xml
[[ $(xmllint --xpath 'concat(count(//testcase), count(//skipped))' empty.xml) == 11 ]]
status=0
pourtrait merge shards/*/results.json --report report --junit junit.xml --json all.json || status=$?
((status == 1))
[[ $(jq -r '.cases[0] | .name, .pictures[0].difference.x' all.json) == "$name"$'\n700' ]]
[[ $(xmllint --xpath 'string(//testcase[failure]/@name)' junit.xml) == "$name" ]]
[[ $(xmllint --xpath 'string(//failure)' junit.xml) == *"1 pixel differs by 1 level: (700, 300)"* ]]

# The page is moved, to show that it needs no other file.
mv report/index.html alone.html
browser=(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--user-data-dir=$work/profile" "--window-size=1400,900")
((EUID != 0)) || browser+=(--no-sandbox)
"${browser[@]}" --dump-dom "file://$work/alone.html" 2>/dev/null >dom.html
[[ $(xmllint --html --xpath 'concat(count(//img), count(//button), count(//canvas), //h2)' dom.html 2>/dev/null) == "333$name" ]]
"${browser[@]}" --screenshot=shot.png "file://$work/alone.html" 2>/dev/null
red=$(ffmpeg -v error -i shot.png -f rawvideo -pix_fmt rgb24 - | od -An -v -tx1 -w3 | grep -c 'ff 00 00')
((red >= 25))
echo "The changed pixel covers $red pixels of the page."
