"""Every file that fray-cli writes, when the writer is killed, the disk is full or the folder is read-only."""
import os
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import faults
import tap
from commands import FRAY_CLI

LOG = Path(__file__).resolve().parent.parent / "replay" / "doubles.log"
BATTLES = ["duel", "even_match", "--battles", "20"]
# Each ends with the name of the file that it writes.
WRITERS = [
    ["new", "duel", "--force", "--output", "a.fray.json"],
    ["run", "duel", "first_fight", "--output", "a.replay.json"],
    ["convert", LOG, "--output", "b.replay.json"],
    ["diagram", LOG, "--output", "a.puml"],
    ["export", "duel", "fighters", "--output", "a.xlsx"],
    ["simulate", *BATTLES, "--json", "--output", "a.json"],
]


class Saving(unittest.TestCase):
    def each_writer(self):
        """Gives each command, with the old file in place, and checks afterwards that it still is."""
        for arguments in WRITERS:
            with tempfile.TemporaryDirectory() as self.folder:
                path = Path(self.folder, arguments[-1])
                path.write_text("old")
                yield arguments, path
                self.assertEqual(path.read_text(), "old")

    def cli(self, arguments, prefix=(), room=resource.RLIM_INFINITY):
        def limit():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        return subprocess.run([*prefix, FRAY_CLI, *arguments], cwd=self.folder, preexec_fn=limit,
                              capture_output=True, encoding="utf-8")

    def test_killed_in_the_middle_of_a_write(self):
        for arguments, _ in self.each_writer():
            self.assertEqual(self.cli(arguments, room=100).returncode, -signal.SIGXFSZ)

    def test_a_write_with_no_room_fails_and_leaves_no_stray_file(self):
        for arguments, path in self.each_writer():
            done = self.cli(arguments, faults.OUTLIVES_SIZE_LIMIT, room=100)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"{path.name}: cannot write the file: File too large", done.stderr)
            self.assertEqual(os.listdir(self.folder), [path.name])

    def test_a_read_only_folder_or_file(self):
        for number, (arguments, path) in enumerate(self.each_writer()):
            with faults.read_only(path if number % 2 else path.parent):
                done = self.cli(arguments, faults.OBEYS_PERMISSIONS)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"{path.name}: cannot write the file: Permission denied", done.stderr)

    def test_no_room_for_standard_output(self):
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as sheet, open("/dev/full", "w") as full:
            print("id,hp\nimpike,1", file=sheet, flush=True)
            for arguments in (["run", "duel", "first_fight"], ["import", "duel", "fighters", sheet.name],
                              ["simulate", *BATTLES], ["--help"], ["--version"]):
                done = subprocess.run([FRAY_CLI, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
                self.assertEqual(done.returncode, 2, arguments)
                self.assertEqual(done.stderr.count("cannot write the output"), 1, done.stderr)


if __name__ == "__main__":
    tap.main()
