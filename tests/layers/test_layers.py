"""Each folder of src/ uses only those that the build names before it: in its includes, and in the symbols
that its objects need."""
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

import tap

SRC = Path(__file__).resolve().parents[2] / "src"
BUILD = Path(os.environ["FRAY_BUILD"])


def folders_in_order(folder=SRC):
    """A folder's own files come after its subfolders, which they put together."""
    names = re.findall(r"^subdir\('(.+)'\)", (folder / "meson.build").read_text(), re.MULTILINE)
    return [found for name in names for found in folders_in_order(folder / name)] + [folder]


RANK = {folder: rank for rank, folder in enumerate(folders_in_order())}


def objects():
    """Each compiled source file under src/, with its object."""
    for command in json.loads((BUILD / "compile_commands.json").read_text()):
        source = (BUILD / command["file"]).resolve()
        built = BUILD / command["output"]
        if source.parent in RANK and command["output"].startswith("src/") and built.exists():
            yield source, built


def symbols(option):
    """Each source file with each symbol of Fray in its object, of the kind that this option of nm picks."""
    sources = {str(built): source for source, built in objects()}
    command = ["nm", "--print-file-name", "--extern-only", option, *sources]
    listed = subprocess.check_output(command, text=True)
    return [(sources[line.split(".o:")[0] + ".o"], line.split()[-1])
            for line in listed.splitlines() if " fray_" in line]


def backward(user, used, what):
    if RANK[used.parent] > RANK[user.parent]:
        yield f"{user.relative_to(SRC)} uses {what} of {used.parent.relative_to(SRC)}/"


class LayersTest(unittest.TestCase):
    maxDiff = None

    def test_includes_point_one_way(self):
        faults = []
        for source in (path for folder in RANK for path in folder.glob("*.[ch]")):
            for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
                for header in (SRC / name, SRC / "libfray" / name):
                    if header.exists() and header.parent in RANK:
                        faults += backward(source, header, header.name)
        self.assertEqual("\n".join(sorted(faults)), "")

    def test_calls_point_one_way(self):
        home = {name: source for source, name in symbols("--defined-only")}
        self.assertGreater(len(home), 500)
        faults = [fault for source, name in symbols("--undefined-only")
                  if name in home for fault in backward(source, home[name], name)]
        self.assertEqual("\n".join(sorted(faults)), "")

    def test_the_machine_reads_no_json(self):
        """The compiler has resolved all that a battle needs, so vm/ reads none of the pack's values."""
        reads_json = re.compile(r"fray_(value_|json_|path_|rules_(find|read)|kind_(get|is)$|short_id$)")
        used = [(source, name) for source, name in symbols("--undefined-only")
                if source.parent == SRC / "libfray" / "vm"]
        self.assertGreater(len(used), 10)
        faults = [f"{source.name} uses {name}" for source, name in used if reads_json.match(name)]
        self.assertEqual("\n".join(sorted(faults)), "")


if __name__ == "__main__":
    tap.main()
