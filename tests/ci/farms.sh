#!/usr/bin/env bash
# Runs the recipes of docs/farms.md as they stand there.
set -euo pipefail
# shellcheck source=run
source ./run
PROJECT=$PWD
PATH=$PROJECT/build:$PROJECT/build-recipes/bin:$PATH
FRAMES=180

# recipe NAME: writes the block of code whose comment starts with that name to a file of that name.
recipe() {
    mkdir -p "$(dirname "$1")"
    awk -v name="$1" '/^```/ { if (found) exit; block = ""; next }
        { block = block $0 "\n"; found = found || ($1 == "#" && $2 == name) }
        END { printf "%s", block; exit !found }' "$PROJECT/docs/farms.md" >"$1"
}

# await CONDITION...
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "Gave up waiting for: $*" >&2 && return 1; }
        sleep 0.02
    done
}

queue_is_empty() {
    local jobs
    sleep 0.2
    jobs=$(squeue --noheader) && [[ -z $jobs ]]
}

checksums() {
    ffmpeg -v error -i "$1" -f framemd5 - | awk '!/^#/ { print $NF }'
}

equals_one_render() {
    diff -r -x '.pourtrait-*' ../whole frames
    diff <(checksums video.mp4) <(for part in 1 2 3; do checksums "parts/$part.mp4"; done)
    [[ $(checksums video.mp4 | wc -l) == "$FRAMES" ]]
}

check_parallel() {
    recipe parallel.sh
    PARALLEL_HOME=$PWD sh parallel.sh "../my scene.yaml" 3 2>log || { cat log && return 1; }
    equals_one_render
    [[ $(grep -c 'simulated: 0\.' log) == 3 ]]
    echo "GNU parallel: three shards equal one render, and none of them simulated."
}

check_slurm() {
    recipe shard.sbatch
    recipe submit.sh
    sh submit.sh "../my scene.yaml" 3
    local victim written
    victim=$(squeue --noheader --array --name shard.sbatch --format %i | grep '_2$')
    await pgrep --full '^pourtrait render .* --shard 2/3' >pid
    await test -e "frames/00$((FRAMES / 3 + 1)).png"
    kill -STOP "$(<pid)" # or it might finish before Slurm gets to it
    scancel --signal KILL "$victim"
    await queue_is_empty
    written=$(find frames -name '*.png' | wc -l)
    if ((written == FRAMES)) || [[ -e video.mp4 ]]; then
        echo "The shard was not killed in time." >&2
        return 1
    fi
    stat -c '%i %y %n' frames/*.png >before
    sh submit.sh "../my scene.yaml" 3
    await queue_is_empty
    equals_one_render
    # The kill may fall between a frame's file and its mark.
    (($(stat -c '%i %y %n' frames/*.png | grep -cFxf before) >= written - 1))
    echo "Slurm: shard 2 of 3 was killed with $((FRAMES - written)) frames to go, and run again." \
        "The $FRAMES frames equal one render."
}

# The cache takes it on trust that these never reach the simulation.
check_cache() {
    local scenes=("$PROJECT/tests/pictures/scenes" --at 0.15 --quiet) look looks=()
    for look in size=64x80 style=toon duration=9 fps=25 background=white objects.0.visible=false \
        objects.0.opacity=0.5 particles.surface=blobby; do
        looks+=(--set "$look")
    done
    pourtrait test "${scenes[@]}" --golden first --update --cache cache
    pourtrait test "${scenes[@]}" "${looks[@]}" --golden cached --update --cache cache
    pourtrait test "${scenes[@]}" "${looks[@]}" --golden fresh --update
    diff -r cached fresh
    echo "Cache: another look from it equals a fresh simulation."
}

check_services() {
    recipe .github/workflows/goldens.yml
    recipe .gitlab-ci.yml
    actionlint .github/workflows/goldens.yml
    check-jsonschema --quiet --builtin-schema vendor.gitlab-ci .gitlab-ci.yml
    mkdir tools
    ln -s "$PROJECT" tools/pourtrait
    cp -r "$PROJECT/tests/pictures/scenes" .
    pourtrait test scenes --golden goldens --update --at 0.1 --quiet
    local file shard test merge status
    for file in .github/workflows/goldens.yml .gitlab-ci.yml; do
        test=$(grep -o 'tools/pourtrait/build/pourtrait test .*' "$file")
        merge=$(grep -o 'tools/pourtrait/build/pourtrait merge .*' "$file")
        for shard in 1 2 3; do
            K=$shard N=3 CI_NODE_INDEX=$shard CI_NODE_TOTAL=3 sh -c "$test"
        done
        sh -c "$merge"
        rm -r shards/2
        status=0
        sh -c "$merge" 2>/dev/null || status=$?
        ((status == 2))
        grep -q 'shard 2 of 3 is missing' report/index.html
        rm -r shards
    done
}

if [[ ${1-} == slurm ]]; then
    cd "$2"
    check_slurm
    exit
fi

need parallel slurmctld slurmd slurm-client munge iproute2 procps ffmpeg
if ! command -v actionlint >/dev/null || ! command -v check-jsonschema >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs actionlint and check-jsonschema, or micromamba to fetch them from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$PROJECT/build-recipes" --channel conda-forge \
        actionlint check-jsonschema
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sed "s/^size:.*/size: 640x360/; s/^fps:.*/fps: 60/; s/^duration:.*/duration: $FRAMES\/60/" \
    tests/ci/matrix/chain.yaml >"$work/my scene.yaml"
pourtrait render "$work/my scene.yaml" -o "$work/whole/" --quiet
for check in parallel cache services; do
    mkdir "$work/$check"
    (
        cd "$work/$check"
        "check_$check"
    )
done
mkdir "$work/slurm"
tests/ci/slurm.sh "$0" slurm "$work/slurm"
