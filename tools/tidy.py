"""Runs clang-tidy on C files, several to a translation unit.

Most of clang-tidy's time on one file goes to the headers of GLib and GTK. So files that are compiled
alike, and define no name in common, are checked together. A group that fails is halved, and only a file that
fails alone is reported: a clash of names that was not foreseen costs time and nothing else.
"""
import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
MOST_FILES = 16
FLAG = re.compile(r"-(I|D|W|std=|isystem|pthread)")
# What a file defines at its top level, as clang-format lays it out.
DEFINED = re.compile(
    r"^([a-z_]\w*) \(|^[A-Z_]+ \(([a-z_]\w*)\)|^#define (\w+)|^\} (\w+)|^(?:typedef )?struct (\w+) \{"
    r"|^(?:static|typedef) [^=(\n]*?(\w+)(?:\[.*\])?(?: =|;)|^typedef .*?\(\*(\w+)\)", re.M)
ENUM = re.compile(r"^(?:typedef )?enum \{(.*?)\}", re.M | re.S)


@dataclass
class Group:
    folder: str
    flags: tuple[str, ...]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def defined_names(text: str) -> set[str]:
    names = {name for match in DEFINED.findall(text) for name in match if name}
    return names | {name for body in ENUM.findall(text) for name in re.findall(r"\b[A-Z_0-9]{2,}\b", body)}


def make_groups(build: Path, files: list[Path]) -> list[Group]:
    commands = {Path(each["directory"], each["file"]).resolve(): each["command"]
                for each in json.loads((build / "compile_commands.json").read_text())}
    groups: list[Group] = []
    for file in files:
        # A file that this build leaves out is compiled like its nearest neighbour.
        like = max(commands, key=lambda other: len(os.path.commonprefix([file, other])))
        # Each target has a folder of its own, NAME.p, which holds no header.
        flags = tuple(flag for flag in shlex.split(commands[like]) if FLAG.match(flag) and flag[-2:] != ".p")
        names = defined_names(file.read_text())
        group = next((each for each in groups if (each.folder, each.flags) == (str(file.parent), flags)
                      and len(each.files) < MOST_FILES and not each.names & names), None)
        if group is None:
            groups.append(group := Group(str(file.parent), flags))
        group.files.append(file)
        group.names |= names
    return groups


def tidy(build: Path, file: Path, flags: tuple[str, ...]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["clang-tidy", "--quiet", f"--config-file={CONFIG}", str(file), "--", *flags],
                          cwd=build, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def check(build: Path, files: list[Path], flags: tuple[str, ...]) -> list[str]:
    """The reports on those of the files that fail."""
    if len(files) == 1:
        result = tidy(build, files[0], flags)
        return [f"{files[0]} fails:\n{result.stdout}"] if result.returncode != 0 else []
    with tempfile.NamedTemporaryFile("w", suffix=".c") as joined:
        joined.writelines(f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in files)
        joined.flush()
        # One file's variable would shadow another's. The compiler gives the true warnings.
        if tidy(build, Path(joined.name), (*flags, "-Wno-shadow")).returncode == 0:
            return []
    half = len(files) // 2
    return check(build, files[:half], flags) + check(build, files[half:], flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="*")
    options = parser.parse_args()
    groups = make_groups(options.build, [file.resolve() for file in options.files])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = sum(pool.map(lambda group: check(options.build, group.files, group.flags), groups), [])
    print(*reports, sep="", end="")
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
