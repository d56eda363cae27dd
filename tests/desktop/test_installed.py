"""What `meson install` leaves, judged by the desktop's own validators and tools."""
import json
import os
import re
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import tap

SOURCE = Path(__file__).resolve().parents[2]
APP_ID = os.environ["APP_ID"]
FOLDER = tempfile.TemporaryDirectory()
ROOT = Path(FOLDER.name + os.environ["PREFIX"])
SHARE = ROOT / "share"
DESKTOP = SHARE / f"applications/{APP_ID}.desktop"
METAINFO = SHARE / f"metainfo/{APP_ID}.metainfo.xml"
SAMPLES = (SOURCE / "data/samples/index.txt").read_text().split()


def run(*command, **env):
    """The output of a command that must succeed and give no warning."""
    done = subprocess.run(command, cwd=FOLDER.name, capture_output=True, text=True,
                          env=dict(os.environ, PATH=f"{ROOT}/bin:{os.environ['PATH']}", **env))
    assert (done.returncode, done.stderr) == (0, ""), f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


def commands():
    """From the table in the source, and not from --help as the pages are."""
    names = re.findall(r'^  \{ "([\w-]+)", N_', (SOURCE / "src/cli/main.c").read_text(), re.M)
    assert len(names) > 10
    return names


def options(*command):
    return set(re.findall(r"^  (?:-., )?(--[a-z-]+)", run(*command, "--help"), re.M))


def offered(line):
    script = SHARE / "bash-completion/completions" / line.split()[0]
    return set(run(SOURCE / "tests/desktop/complete.sh", script, line).split())


class Desktop(unittest.TestCase):
    def test_the_programs_carry_their_samples(self):
        run("fray-cli", "check", SAMPLES[0])
        self.assertEqual(run("fray", "--version"), f"fray {os.environ['VERSION']}\n")

    def test_schemas_icons_and_translations_are_there(self):
        languages = re.findall(r"^\w+", (SOURCE / "po/LINGUAS").read_text(), re.M)
        for name in [*(f"fray/schemas/{schema.name}" for schema in (SOURCE / "data/schemas").iterdir()),
                     *(f"locale/{language}/LC_MESSAGES/fray.mo" for language in languages),
                     f"glib-2.0/schemas/{APP_ID}.gschema.xml",
                     f"icons/hicolor/scalable/apps/{APP_ID}.svg",
                     f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg"]:
            self.assertTrue((SHARE / name).is_file(), name)

    def test_the_desktop_file_is_valid(self):
        self.assertEqual(run("desktop-file-validate", DESKTOP), "")
        self.assertIn(f"\nIcon={APP_ID}\n", DESKTOP.read_text())

    def test_the_appstream_data_is_valid(self):
        report = run("appstreamcli", "validate", "--no-net", "--no-color", METAINFO)
        self.assertNotRegex(report, r"(?m)^[EW]:")
        component = ElementTree.parse(METAINFO)
        self.assertEqual(component.find("releases/release").get("version"), os.environ["VERSION"])
        self.assertEqual({image.text for image in component.iter("image")},
                         {f"{os.environ['SITE']}/screenshots/{shot.name}"
                          for shot in (SOURCE / "data/screenshots").iterdir()})

    def test_packs_and_replays_open_in_fray_and_other_json_does_not(self):
        places = {"XDG_DATA_HOME": str(SHARE), "XDG_DATA_DIRS": "/usr/share", "XDG_CONFIG_HOME": FOLDER.name}
        run("update-mime-database", SHARE / "mime", PKGSYSTEM_ENABLE_FSYNC="0", **places)
        run("update-desktop-database", DESKTOP.parent)
        for name, ours in ("a.fray.json", True), ("a.replay.json", True), ("a.json", False):
            Path(FOLDER.name, name).write_text("{}")
            kind = run("gio", "info", "-a", "standard::content-type", name, **places).split()[-1]
            self.assertEqual(DESKTOP.name in run("gio", "mime", kind, **places), ours, kind)

    def test_the_flatpak_is_this_app_with_no_network_or_files(self):
        manifest = json.loads((SOURCE / "flatpak/fray.json").read_text())
        self.assertEqual(manifest["id"], APP_ID)
        self.assertLessEqual(set(manifest["finish-args"]),
                             {"--socket=wayland", "--socket=fallback-x11", "--share=ipc", "--device=dri"})
        # It tells of a misspelt key on standard error alone.
        run("flatpak-builder", "--show-manifest", SOURCE / "flatpak/fray.json")


class ManualPages(unittest.TestCase):
    def page(self, name):
        return run("groff", "-man", "-Tutf8", "-ww", "-P-cbou", "-rLL=200n", SHARE / f"man/man1/{name}.1")

    def test_every_command_has_its_options(self):
        sections = dict(re.findall(r"^   ([a-z-]+) .*\n((?:(?: {4}.*)?\n)*)", self.page("fray-cli"), re.M))
        self.assertEqual(list(sections), commands())
        for name, text in sections.items():
            self.assertEqual(set(re.findall(r"^ {7}(?:-., )?(--[a-z-]+)", text, re.M)),
                             options("fray-cli", name) - {"--help"})

    def test_the_window_has_its_options(self):
        self.assertEqual(set(re.findall(r"--[a-z-]+", self.page("fray"))), options("fray"))

    def test_the_examples_run(self):
        for line in self.page("fray-cli").split("EXAMPLES")[1].split("FILES")[0].strip().splitlines():
            run(*line.split())


class Completion(unittest.TestCase):
    def test_every_command_and_option(self):
        self.assertEqual(offered("fray-cli "), {*commands(), "--help", "--version"})
        for name in commands():
            self.assertEqual(offered(f"fray-cli {name} -"), options("fray-cli", name))

    def test_samples_and_files(self):
        Path(FOLDER.name, "dusk.fray.json").write_text("{}")
        Path(FOLDER.name, "dusk.csv").write_text("")
        self.assertEqual({*SAMPLES, "empty"}, offered("fray-cli new "))
        for start in "fray", "fray-cli check", "fray-cli run --seed 3":
            self.assertEqual(offered(start + " du"), {"duel", "dusk.fray.json"})
        for start in "fray-cli import duel fighters ", "fray-cli run -o ", "fray-cli run --output=":
            self.assertEqual(offered(start + "du"), {"dusk.fray.json", "dusk.csv"})

    def test_names_from_the_pack_and_values_of_options(self):
        pack = json.loads((SOURCE / "data/samples/duel.fray.json").read_text())
        self.assertEqual(offered("fray-cli simulate --json duel "), {row["id"] for row in pack["encounters"]})
        self.assertEqual(offered("fray-cli export duel fi"), {"fighters"})
        self.assertEqual(offered("fray-cli diagram --detail "), {"actions", "calls"})
        self.assertEqual(offered("fray-cli run duel --seed "), set())


if __name__ == "__main__":
    subprocess.run(["meson", "install", "-C", os.environ["BUILD"], "--destdir", FOLDER.name], check=True,
                   stdout=subprocess.DEVNULL)
    with FOLDER:
        tap.main()
