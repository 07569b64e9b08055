"""diff.py FOLDER ODIFF: prints the table of diff.sh."""

import os
import shutil
import statistics
import subprocess
import sys
import time

PROGRAM = os.path.abspath("build/pourtrait")
SCENE = os.path.abspath("scenes/tower.yaml")
RUNS = 15
ODIFF_DIFFERENT = 22


def make_pictures() -> None:
    subprocess.run([PROGRAM, "render", SCENE, "--set", "size=1920x1080", "--frames", "90-91",
                    "-o", "%d.png", "--quiet"], check=True)
    # FFmpeg filters its rows as most PNG writers do, and its noise stands in for a photograph.
    for name, source, video_filter in [
        ("filtered-90", 90, "format=rgba"),
        ("filtered-91", 91, "format=rgba"),
        ("noisy", 90, "noise=alls=12,format=rgb24"),
    ]:
        subprocess.run(["ffmpeg", "-v", "error", "-i", f"{source}.png", "-vf", video_filter,
                        "-pred", "paeth", f"{name}.png"], check=True)
    for name in ["90", "filtered-90"]:
        shutil.copy(f"{name}.png", f"copy-{name}.png")


def measure(command: list[str], expected: int) -> tuple[float, float]:
    """Wall and CPU milliseconds."""
    started = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - started
    if os.waitstatus_to_exitcode(status) != expected:
        sys.exit(f"{' '.join(command)} did not exit with {expected}")
    return 1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime)


def compare(odiff: str, title: str, pair: list[str], differ: bool, picture: bool) -> float:
    ours = [PROGRAM, "diff", *pair, *(["-o", "d.png"] if picture else [])]
    theirs = [odiff, *pair, *(["d.png"] if picture else []), "--threshold", "0"]
    runs: list[tuple[float, ...]] = []
    for _ in range(RUNS):
        runs.append(())
        for command, different in [(ours, 1), (theirs, ODIFF_DIFFERENT)]:
            runs[-1] += measure(command, different if differ else 0)
            if picture:
                os.remove("d.png")
    wall, cpu, peer_wall, peer_cpu = (statistics.median(column) for column in zip(*runs))
    print(f"| {title} | {wall:.0f} ({cpu:.0f}) | {peer_wall:.0f} ({peer_cpu:.0f}) "
          f"| {peer_wall / wall:.1f}× ({peer_cpu / cpu:.1f}×) |", flush=True)
    return peer_wall / wall


def main() -> None:
    folder, odiff = sys.argv[1:3]
    os.chdir(folder)
    make_pictures()
    print("| 1080p pair | pourtrait, ms (CPU) | odiff, ms (CPU) | odiff ÷ pourtrait |")
    print("| --- | --- | --- | --- |")
    equal = [
        compare(odiff, "Equal", ["90.png", "copy-90.png"], False, False),
        compare(odiff, "Equal, written by FFmpeg", ["filtered-90.png", "copy-filtered-90.png"], False, False),
    ]
    compare(odiff, "Equal pixels, other bytes", ["90.png", "filtered-90.png"], False, False)
    compare(odiff, "Successive frames", ["90.png", "91.png"], True, False)
    compare(odiff, "The same, with a difference picture", ["90.png", "91.png"], True, True)
    compare(odiff, "Both written by FFmpeg", ["filtered-90.png", "filtered-91.png"], True, False)
    compare(odiff, "Noise: nearly every pixel differs", ["90.png", "noisy.png"], True, True)
    if min(equal) < 1:
        sys.exit("odiff was faster on equal files")


if __name__ == "__main__":
    main()
