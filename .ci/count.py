"""Prints "N passed, N failed" from Meson's logs, and exits with 1 after any failure.

A case counts once, and passes only if it passed in every run. A program that died, and a stage that failed
with no failing case to show for it (a build, the linters), each count as one failure.
"""
import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TAP_LINE = re.compile(r"^(ok|not ok) (\d+)(.*)$", re.M)


def read_cases(log: Path) -> Iterator[tuple[str, bool]]:
    """Yields the name of each case that ran, and whether it passed."""
    for line in log.read_text().splitlines() if log.exists() else []:
        program = json.loads(line)
        lines = TAP_LINE.findall(program.get("stdout", ""))
        cases = [(f"{program['name']}: {number}{rest}", word == "ok")
                 for word, number, rest in lines if "# SKIP" not in rest.upper()]
        passed = program["result"] in ("OK", "SKIP")
        yield from cases
        if (not passed and all(ok for _, ok in cases)) or (not lines and program["result"] == "OK"):
            yield program["name"], passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--log", nargs=2, action="append", default=[], metavar=("STAGE", "FILE"))
    parser.add_argument("failed_stages", nargs="*")
    options = parser.parse_args()
    runs = {stage: list(read_cases(Path(log))) for stage, log in options.log}

    cases = [case for run in runs.values() for case in run]
    failed = {name for name, ok in cases if not ok}
    passed = {name for name, ok in cases if ok} - failed
    for stage in options.failed_stages:
        if all(ok for _, ok in runs.get(stage, [])):
            failed.add(f"./dev {stage}")
    for name in sorted(failed):
        print("FAILED", name)
    print(f"{len(passed)} passed, {len(failed)} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
