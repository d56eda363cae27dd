"""What fray-cli writes loses nobody's work, and what it prints sends no commands to a terminal."""
import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import tap
from commands import FRAY_CLI, CommandTest, needs_unix

LOG = Path(__file__).resolve().parent.parent / "replay" / "doubles.log"
MINE = "mine.fray.json"
TUNE = ["even_match", "--vary", "nightwing.hp=20:400", "--tolerance", "10%"]


def edits(pack, output):
    """Each command that writes a pack."""
    return [["new", pack, "-o", output],
            ["import", pack, "fighters", "sheet.csv", "-o", output],
            ["add-test", pack, "moment", "fight.json", "-o", output],
            ["tune", pack, *TUNE, "--apply", output]]


class WritingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.mine = self.folder / MINE
        self.cli("new", "duel", "-o", MINE)
        self.duel = self.mine.read_text()
        self.cli("run", "duel", "first_fight", "-o", "fight.json")
        (self.folder / "sheet.csv").write_text("id,hp\nnightwing,123\n")


class Replacing(WritingTest):
    def refused(self, path, *command):
        before = path.read_bytes()
        self.assertIn("--force", self.cli(*command, status=2).stderr)
        self.assertEqual(path.read_bytes(), before, command)

    def test_no_command_replaces_another_pack_unless_forced(self):
        for command in (*edits("duel", MINE),
                        ["run", "duel", "first_fight", "-o", MINE],
                        ["fork", "fight.json", "-o", MINE],
                        ["simulate", "duel", "even_match", "--battles", 10, "-o", MINE],
                        ["test", "duel", "-o", MINE],
                        ["export", "duel", "fighters", "--format", "csv", "-o", MINE],
                        ["diagram", "duel", "--format", "puml", "-o", MINE],
                        ["convert", LOG, "-o", MINE]):
            self.cli("new", "empty", "--force", "-o", MINE)
            empty = self.mine.read_bytes()
            self.refused(self.mine, *command)
            self.cli(*command, "--force")
            self.assertNotEqual(self.mine.read_bytes(), empty, command)

    def test_a_pack_that_is_only_read_is_not_replaced(self):
        self.refused(self.mine, "fork", "fight.json", "--pack", MINE, "-o", MINE)
        shutil.copy(self.mine, self.folder / "pack.svg")
        self.refused(self.folder / "pack.svg", "simulate", "duel", "even_match", "--battles", 10,
                     "--chart", "pack.svg")

    def test_a_pack_is_known_however_it_is_saved(self):
        other = self.folder / "backup"
        for content in (self.duel.replace(",", ",,", 1).encode(),
                        self.duel.replace('"version": 1', '"version": 99').encode(),
                        self.duel[:200].encode(),
                        self.duel.encode("utf-16"),
                        ("// A note.\n" * 50 + self.duel).encode(),
                        json.dumps(json.loads(self.duel), sort_keys=True).encode()):
            other.write_bytes(content)
            self.refused(other, "new", "empty", "-o", other.name)
        self.mine.write_text(self.duel.replace("fray-pack", "fray_pack"))
        self.refused(self.mine, "new", "empty", "-o", MINE)

    def test_a_replay_is_no_pack_though_it_holds_one(self):
        fight = self.folder / "fight.json"
        replay = json.loads(fight.read_text())
        for text in (fight.read_text()[:-20], json.dumps({"pack": replay["pack"], **replay})):
            fight.write_text(text)
            self.cli("run", "duel", "first_fight", "-o", fight.name)


class Editing(WritingTest):
    def test_comments_are_kept(self):
        commented = self.duel.replace('    { "id": "nightwing"', '    // The foe.\n    { "id": "nightwing"')
        for output in (MINE, "copy.fray.json"):
            for command in edits(MINE, output):
                self.mine.write_text("// Mine.\n" + commented)
                self.cli(*command, "--force")
                self.assertRegex((self.folder / output).read_text(),
                                 r'(?s)^// Mine\.\n{.*// The foe\.\n +{ "id": "nightwing"', command)

    def test_comments_stay_out_of_a_replay(self):
        self.mine.write_text("// A secret.\n" + self.duel)
        self.assertNotIn("A secret", self.cli("run", MINE, "first_fight", "--json").stdout)

    def test_only_new_saves_what_set_changes(self):
        for command in edits(MINE, MINE):
            self.mine.write_text(self.duel)
            self.cli(*command, "--set", "x-tried=1")
            self.assertNotEqual(self.mine.read_text(), self.duel, command)
            self.assertEqual("x-tried" in self.mine.read_text(), command[0] == "new", command)

    def test_a_cell_that_agrees_with_set_is_still_imported(self):
        self.cli("import", MINE, "fighters", "sheet.csv", "-o", MINE, "--set", "nightwing.hp=123")
        self.assertRegex(self.mine.read_text(), r'"id": "nightwing".*"hp": 123')

    def import_during(self, outside_edit):
        """The command reads its pack and then waits for its sheet, so the edit falls in between."""
        os.mkfifo(self.folder / "slow.csv")
        with subprocess.Popen([FRAY_CLI, "import", MINE, "fighters", "slow.csv", "-o", MINE], cwd=self.folder,
                              stderr=subprocess.DEVNULL) as command:
            with open(self.folder / "slow.csv", "w") as sheet:
                self.cli("new", MINE, "-o", MINE, "--set", outside_edit)
                sheet.write("id,hp\nnightwing,123\n")
        return command.returncode

    @needs_unix
    def test_an_edit_made_while_a_command_runs_is_kept(self):
        self.assertEqual(self.import_during("impike.hp=777"), 0)
        self.assertRegex(self.mine.read_text(), r'"id": "impike".*"hp": 777')
        self.assertRegex(self.mine.read_text(), r'"id": "nightwing".*"hp": 123')

    @needs_unix
    def test_a_command_stops_where_such_an_edit_disagrees(self):
        self.assertEqual(self.import_during("nightwing.hp=777"), 2)
        self.assertRegex(self.mine.read_text(), r'"id": "nightwing".*"hp": 777')


class Files(WritingTest):
    @needs_unix
    def test_links_are_followed_to_a_file_that_is_not_there_yet(self):
        (self.folder / "links").mkdir()
        (self.folder / "first").symlink_to("links/second")
        (self.folder / "links/second").symlink_to("../real.fray.json")
        self.cli("new", "duel", "-o", "first")
        self.assertEqual((self.folder / "real.fray.json").read_text(), self.duel)
        self.assertTrue((self.folder / "first").is_symlink() and (self.folder / "links/second").is_symlink())

    @needs_unix
    def test_a_loop_of_links_is_an_error(self):
        (self.folder / "loop").symlink_to("loop")
        self.assertIn("loop: cannot write the file", self.cli("new", "duel", "-o", "loop", status=2).stderr)
        self.assertTrue((self.folder / "loop").is_symlink())

    @unittest.skipUnless(sys.platform == "linux" and os.geteuid() == 0, "only root can act as other users")
    def test_the_group_is_kept_and_the_owner_where_allowed(self):
        self.folder.chmod(0o777)
        program = shutil.copy(FRAY_CLI, self.folder)
        member = ["setpriv", "--reuid=1235", "--regid=1235", "--groups=100"]
        owner_outside_group = ["setpriv", "--reuid=1234", "--regid=1234", "--clear-groups"]
        for who, expected in (([], (1234, 100, 0o660)), (member, (1235, 100, 0o660)),
                              (owner_outside_group, (1234, 1234, 0o600))):
            os.chown(self.mine, 1234, 100)
            self.mine.chmod(0o660)
            self.command(*who, program, "new", MINE, "-o", MINE)
            status = self.mine.stat()
            self.assertEqual((status.st_uid, status.st_gid, status.st_mode & 0o777), expected)


class Terminal(WritingTest):
    ESCAPES = "\x1b]0;title\x07\x9b2J\x7f\rZ"
    CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")

    def setUp(self):
        super().setUp()
        pack = json.loads(self.duel)
        for row in pack["fighters"] + pack["skills"]:
            row["name"] = row["id"] + self.ESCAPES
        pack["unknown" + self.ESCAPES] = 1
        pack["tests"] = [{"id": "t", "encounter": "first_fight", "fails": self.ESCAPES}]
        self.mine.write_text(json.dumps(pack))
        self.cli("run", MINE, "first_fight", "-o", "fight.json")
        (self.folder / "sheet.csv").write_text(f'id,name\nimpike,"{self.ESCAPES}"\n')
        (self.folder / "bad.csv").write_text(f'id,hp\nimpike,"{self.ESCAPES}"\n')

    @needs_unix
    def test_no_command_prints_a_control_character(self):
        for command in (["check", MINE], ["check", MINE, "--json"], ["run", MINE, "first_fight"],
                        ["run", MINE, "first_fight", "--json"],
                        ["points", "fight.json"], ["fork", "fight.json"],
                        ["test", MINE], ["simulate", MINE, "even_match", "--battles", "10"],
                        ["matrix", MINE, "even_match", "--battles", "2"], ["new", MINE, "-o", "-"],
                        ["import", MINE, "fighters", "sheet.csv"], ["import", MINE, "fighters", "bad.csv"],
                        ["run", "duel", self.ESCAPES], ["check", self.ESCAPES], [self.ESCAPES]):
            done = subprocess.run([FRAY_CLI, *command], cwd=self.folder, capture_output=True)
            printed = (done.stdout + done.stderr).decode()
            self.assertIn("]0;title", printed, command)
            self.assertIsNone(self.CONTROL.search(printed), command)

    @needs_unix
    def test_data_is_exact_in_a_pipe_and_plain_on_a_terminal(self):
        command = [FRAY_CLI, "export", self.mine, "fighters", "-o", "-"]
        self.assertIn(self.ESCAPES.encode(), subprocess.run(command, capture_output=True).stdout)
        reader, terminal = os.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        with subprocess.Popen(command, stdout=terminal):
            shown = b""
            while b"nightwing" not in shown:
                shown += os.read(reader, 65536)
        self.assertIn("impike ]0;title  2J  Z", shown.decode(errors="replace"))


if __name__ == "__main__":
    tap.main()
