"""Writes a manual page: its template, with the line .\\" HELP replaced by what the program's --help says."""
import argparse
import os
import re
import subprocess
from pathlib import Path

COMMAND = re.compile(r"^  ([a-z][\w-]*) ?(.*)\n {6}(.*)$", re.M)
OPTION = re.compile(r"^  (-.*?)  +(.*)$", re.M)


def help_of(*command: str) -> str:
    environment = dict(os.environ, LC_ALL="C.UTF-8", LANGUAGE="en", ASAN_OPTIONS="detect_leaks=0")
    return subprocess.check_output([*command, "--help"], env=environment, encoding="utf-8")


def roff(text: str) -> str:
    """A line that reads as it is written. Not every formatter reads UTF-8."""
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...").replace('"', r"\[dq]")
    return r"\&" + re.sub(r"[^ -~]", lambda match: f"\\[u{ord(match[0]):04X}]", text)


def options(text: str) -> list[str]:
    return [f".TP\n\\fB{roff(name)}\\fR\n{roff(meaning)}" for name, meaning in OPTION.findall(text)]


def describe(program: str) -> list[str]:
    overview = help_of(program)
    lines = []
    for name, usage, summary in COMMAND.findall(overview):
        lines += [f'.SS "{roff(f"{name} {usage}")}"', roff(summary + ".")]
        lines += options(re.sub(r"^  -h, .*", "", help_of(program, name), flags=re.M))
    return lines or options(overview)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "program", "template", "output":
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    lines = describe(str(arguments.program.resolve()))
    page = arguments.template.read_text("utf-8").replace('.\\" HELP', "\n".join(lines))
    arguments.output.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
