"""Saves and exports when the window is killed, the disk is full or the folder is read-only."""
import contextlib
import glob
import os
import re
import resource
import shlex
import signal
import sys
from pathlib import Path
from unittest import mock

import design
import harness
from test_files import hp

sys.path.append(str(Path(__file__).resolve().parent.parent / "limits"))
import faults  # noqa: E402

ROOM = 150  # Bytes: less than any of the files.


@contextlib.contextmanager
def little_room(app):
    before = resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(app.process.pid, resource.RLIMIT_CORE, (0, 0))
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (ROOM, before[1]))
    yield
    if app.process.poll() is None:
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, before)


class Saving(design.DesignTest):
    def open_under(self, prefix):
        script = Path(self.path("fray.sh"))
        command = shlex.join([*prefix, os.path.abspath(os.environ["FRAY"])])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o700)
        with mock.patch.dict(os.environ, FRAY=str(script)):
            return self.open()

    def set_hp(self, value):
        self.app.key("ctrl+Home", "Right", "Right", "Right")
        self.app.type(f"{value}\n")
        self.app.wait_title("• Duel – Fray")

    def told(self, heading, cause):
        self.app.find("label", re.compile(f"cannot write the file: {cause}"))
        self.app.answer(heading, "Close")

    def test_a_kill_in_the_middle_of_a_save_loses_nothing(self):
        app = self.open()
        old = Path(self.path("game.fray.json")).read_bytes()
        self.set_hp(161)
        app.wait(lambda: glob.glob(self.path(".state/fray/drafts/*.fray.json")), "a draft")
        with little_room(app):
            app.key("ctrl+s")
            self.assertEqual(app.process.wait(harness.PATIENCE), -signal.SIGXFSZ)
        app.process.returncode = 0  # That end was meant.
        # The write had begun.
        self.assertEqual(len(glob.glob(self.path("game.fray.json.*"))), 1)
        self.assertEqual(Path(self.path("game.fray.json")).read_bytes(), old)

        app = self.app = self.start("game.fray.json")
        app.answer("Restore Unsaved Work?", "Restore")
        self.assertEqual(hp(self.save()), 161)

    def test_closing_without_saving_leaves_the_file_and_no_draft(self):
        app = self.open()
        self.set_hp(163)
        app.key("ctrl+w")
        app.wait_title("Save Changes?")
        app.click("Discard")
        self.assertEqual(app.process.wait(harness.PATIENCE), 0, app.output())
        self.assertEqual(hp(self.read()), 150)
        self.assertEqual(glob.glob(self.path(".state/fray/drafts/*.fray.json")), [])

    def test_no_room_and_no_permission_are_told_and_a_later_save_works(self):
        # GTK warns when it cannot write its own list of recent files.
        app = self.open_under([*faults.OUTLIVES_SIZE_LIMIT, "G_DEBUG=fatal-criticals",
                               *faults.OBEYS_PERMISSIONS])
        with little_room(app):
            self.set_hp(162)
            app.find("label", re.compile("Could not keep a draft"))
            app.key("ctrl+s")
            self.told("Could Not Save", "File too large")
        with faults.read_only(self.folder):
            app.key("ctrl+s")
            self.told("Could Not Save", "Permission denied")
        self.assertEqual(hp(self.read()), 150)
        self.assertEqual(hp(self.save()), 162)

        os.mkdir(self.path("out"))
        with faults.read_only(self.path("out")):
            app.key("ctrl+e")
            app.choose_file("Export a Sheet", self.path("out/sheet.csv"))
            self.told("Could Not Export", "Permission denied")
        app.click(app.find("page tab", "Battle"))
        app.click("Run to End")
        with little_room(app):
            app.key("ctrl+e")
            app.choose_file("Export Replay", self.path("out/fight.replay.json"))
            self.told("Could Not Export the Replay", "File too large")
        self.assertEqual(os.listdir(self.path("out")), [])


if __name__ == "__main__":
    harness.main()
