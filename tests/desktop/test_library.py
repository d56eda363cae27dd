"""The installed library, used from outside the source tree as the manual says."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import tap

SOURCE = Path(__file__).resolve().parents[2]
INSTALLED = tempfile.TemporaryDirectory()
PREFIX = Path(INSTALLED.name + os.environ["PREFIX"])
LIBDIR = PREFIX / os.environ["LIBDIR"]
LIBRARY = LIBDIR / "libfray-1.so"


def read_blocks(page):
    """The code blocks of a page of the manual, as (language, text)."""
    return re.findall(r"^```(\w+)\n(.*?)^```", (SOURCE / "docs" / page).read_text(), re.M | re.S)


BLOCKS = read_blocks("library.md")


def run(command, folder=INSTALLED.name):
    """The output of a shell command that must succeed and give no warning."""
    places = {"PATH": f"{PREFIX}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",
              "LD_LIBRARY_PATH": str(LIBDIR), "PKG_CONFIG_PATH": str(LIBDIR / "pkgconfig"),
              "GI_TYPELIB_PATH": str(LIBDIR / "girepository-1.0")}
    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True,
                          env=os.environ | places)
    assert (done.returncode, done.stderr) == (0, ""), f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


def declared_functions():
    headers = "".join(path.read_text() for path in (PREFIX / "include/libfray-1").rglob("*.h"))
    types = re.findall(r"^FRAY_API\nG_DECLARE_\w+ \(\w+, (\w+),", headers, re.M)
    return set(re.findall(r"^FRAY_API [^(]*?(\w+) \(", re.sub(r"FRAY_API\n", "", headers), re.M)) | {
        name + "_get_type" for name in types}


class Library(unittest.TestCase):
    def test_it_exports_just_what_its_headers_declare(self):
        exported = {line.split()[-1] for line in run(f"nm --dynamic --defined-only {LIBRARY}").splitlines()}
        self.assertIn("fray_session_choose", exported)
        self.assertEqual(exported, declared_functions())

    def test_it_needs_nothing_that_draws(self):
        needed = set(re.findall(r"\(NEEDED\).*\[(.+?)\.so", run(f"readelf --dynamic {LIBRARY}")))
        system = {name for name in needed if re.fullmatch(r"libc|libm|libpthread|ld-.*", name)}
        self.assertEqual(needed - system, {"libglib-2.0", "libgobject-2.0", "libgio-2.0", "libjson-glib-1.0"})

    def test_one_header_brings_all_the_others(self):
        included = run("echo '#include <fray.h>' | cc -x c -M - $(pkg-config --cflags libfray-1)")
        self.assertEqual({Path(name) for name in included.split() if "libfray-1" in name},
                         set((PREFIX / "include/libfray-1").rglob("*.h")))

    def test_every_function_is_described_and_can_be_bound(self):
        core, c = "{http://www.gtk.org/introspection/core/1.0}", "{http://www.gtk.org/introspection/c/1.0}"
        described = {element.get(c + "identifier")
                     for element in ElementTree.parse(PREFIX / "share/gir-1.0/Fray-1.gir").iter()
                     if element.find(core + "doc") is not None and element.get("introspectable") != "0"}
        plain = {name for name in declared_functions() if not name.endswith(("_get_type", "_quark"))}
        self.assertEqual(plain - described, set())
        page = PREFIX / "share/doc/libfray-1/method.Session.choose.html"
        self.assertIn("Answers the question", page.read_text())


class Examples(unittest.TestCase):
    def follow(self, language, name):
        """Runs the page's example by the command that comes after it."""
        index = [block[0] for block in BLOCKS].index(language)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(BLOCKS[index][1])
            self.assertEqual(run(BLOCKS[index + 1][1], folder), dict(BLOCKS)["text"])
            self.assertIn("verified", run("fray-cli verify fight.replay.json", folder))
            replay = json.loads(Path(folder, "fight.replay.json").read_text())
        impike = replay["pack"]["fighters"][0]
        self.assertEqual((impike["name"]["en"], impike["stats"]["strength"]), ("Impike", 90))
        self.assertIn("outcome", replay)

    def test_the_c_example_writes_a_replay_that_verifies(self):
        self.follow("c", "fight.c")

    def test_the_python_example_writes_a_replay_that_verifies(self):
        self.follow("python", "fight.py")

    def test_the_whole_api_works_from_python(self):
        with tempfile.TemporaryDirectory() as folder:
            run(f"python3 {SOURCE}/tests/desktop/use_library.py 2>&1", folder)


class Games(unittest.TestCase):
    """"In your game": its first block makes the pack and the setup, and each example has its command."""
    blocks = read_blocks("games.md")

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        run(cls.blocks[0][1], cls.folder)
        shutil.copy(PREFIX / "share/fray/Fray.cs", cls.folder)
        cls.over_the_pipe = cls.follow("pipe.py")

    @classmethod
    def follow(cls, name):
        """What the example in the file `name` prints, and the replay that it writes."""
        index = next(index for index, (language, text) in enumerate(cls.blocks)
                     if language == "console" and name in text)
        (cls.folder / name).write_text(cls.blocks[index - 1][1])
        (cls.folder / "battle.replay.json").unlink(missing_ok=True)
        printed = run(cls.blocks[index][1], cls.folder)
        return printed, json.loads((cls.folder / "battle.replay.json").read_text())

    def test_the_pipe_plays_the_setup_to_a_replay_that_verifies(self):
        printed, replay = self.over_the_pipe
        heroes = replay["sides"][0]
        self.assertEqual([(each["template"], each["level"]) for each in heroes["fighters"]],
                         [("knight", 5), ("rogue", 7)])
        self.assertEqual(heroes["items"], {"potion": 1})
        self.assertEqual(replay["rounds"][0]["actions"][0]["results"][0]["after"], 200)
        self.assertIn("outcome", replay)
        self.assertIn("monsters.1 takes", printed)
        (self.folder / "piped.json").write_text(json.dumps(replay))
        self.assertIn("verified", run("fray-cli verify piped.json", self.folder))

    def test_c_and_python_give_the_same_battle(self):
        self.assertTrue(self.follow("game.c") == self.over_the_pipe)
        self.assertTrue(self.follow("game.py") == self.over_the_pipe)

    @unittest.skipUnless(shutil.which("mcs"), "Mono is not installed")
    def test_c_sharp_gives_the_same_battle_and_its_binding_works(self):
        self.assertTrue(self.follow("Game.cs") == self.over_the_pipe)
        run(f"mcs -warnaserror -out:Use.exe {SOURCE}/tests/desktop/UseBinding.cs Fray.cs && mono Use.exe",
            self.folder)


if __name__ == "__main__":
    subprocess.run(["meson", "install", "-C", os.environ["BUILD"], "--no-rebuild",
                    "--destdir", INSTALLED.name], check=True, stdout=subprocess.DEVNULL)
    # The copy is not where it was built to be.
    pkg_config = LIBDIR / "pkgconfig/libfray-1.pc"
    pkg_config.write_text(pkg_config.read_text().replace("prefix=", "prefix=" + INSTALLED.name, 1))
    with INSTALLED:
        tap.main()
