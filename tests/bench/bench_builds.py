#!/usr/bin/env python3
"""How fast one build of fray-cli runs battles beside another, on every encounter of some packs.

    tests/bench/bench_builds.py OTHER_CLI THIS_CLI [--packs FOLDER] [ENCOUNTER...]

The two take short turns, on one thread. The machine's own speed drifts, so the speed is the median of the
ratios of neighbouring turns. The time of a run of one battle is taken off, so starting up does not count.
"""
import argparse
import json
import resource
import subprocess
from pathlib import Path
from statistics import median

RELEASED_PACKS = Path(__file__).resolve().parents[1] / "released" / "1"


def used_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_run(cli, pack, encounter, battles):
    """In seconds; None if it refuses, as it does when a side may not enter."""
    before = used_seconds()
    command = [cli, "simulate", pack, encounter, "--battles", str(battles), "--jobs", "1", "--json"]
    done = subprocess.run(command, capture_output=True)
    return used_seconds() - before if done.returncode == 0 else None


def choose_battles(cli, pack, encounter, seconds):
    """About as many as take so long."""
    battles, start = 20, time_run(cli, pack, encounter, 1)
    while (taken := time_run(cli, pack, encounter, battles) - start) < seconds / 3:
        battles *= 4
    return max(2, round(battles * seconds / taken))


def compare(clis, pack, encounter, turns, seconds):
    """The microseconds that a battle takes in each, and the speed of the second."""
    battles = choose_battles(clis[0], pack, encounter, seconds)
    starts = [median(time_run(cli, pack, encounter, 1) for _ in range(5)) for cli in clis]
    other, this = zip(*([(time_run(cli, pack, encounter, battles) - start) / (battles - 1) * 1e6
                         for cli, start in zip(clis, starts)] for _ in range(turns)))
    return median(other), median(this), median(a / b for a, b in zip(other, this))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", help="the fray-cli to compare with, such as a release's")
    parser.add_argument("this", help="the fray-cli to measure")
    parser.add_argument("encounters", nargs="*", help="only these")
    parser.add_argument("--packs", type=Path, default=RELEASED_PACKS, help="a folder of packs for both")
    parser.add_argument("--turns", type=int, default=21)
    parser.add_argument("--seconds", type=float, default=0.12, help="the length of a turn")
    options = parser.parse_intermixed_args()
    clis = [options.other, options.this]

    print(f"{'pack':9} {'encounter':20} {'other us':>9} {'this us':>9} {'speed':>6}")
    for pack in sorted(options.packs.glob("*.fray.json")):
        for row in json.loads(pack.read_text(encoding="utf-8"))["encounters"]:
            if options.encounters and row["id"] not in options.encounters:
                continue
            label = f"{pack.name.split('.')[0]:9} {row['id']:20}"
            if any(time_run(cli, pack, row["id"], 1) is None for cli in clis):
                print(label, "does not run in both", flush=True)
                continue
            other, this, speed = compare(clis, pack, row["id"], options.turns, options.seconds)
            print(f"{label} {other:9.2f} {this:9.2f} {speed:6.2f}", flush=True)


if __name__ == "__main__":
    main()
