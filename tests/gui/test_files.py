"""Opening, saving, and never losing work."""
import glob
import json
import os
import re
import shutil

import design
import harness


def hp(pack):
    return design.row(pack, "fighters", "impike")["stats"]["hp"]


class Files(design.DesignTest):
    def set_hp(self, value):
        self.app.key("ctrl+Home", "Right", "Right", "Right")
        self.app.type(f"{value}\n")
        self.app.key("Up")
        self.cell(f"Impike, HP: {value}")

    def test_a_sample_is_saved_and_comes_back_as_a_recent_file(self):
        app = self.app = self.start()
        app.click("Duel")
        app.wait_focus("table")
        self.set_hp(151)
        app.key("ctrl+w")
        app.answer("Save Changes?", "Cancel")
        app.key("ctrl+w")
        app.answer("Save Changes?", "Save")
        app.choose_file("Save the Pack", self.path("mine"))
        self.assertEqual(app.process.wait(harness.PATIENCE), 0)
        self.assertEqual(hp(self.read("mine.fray.json")), 151)

        app = self.app = self.start()
        app.click(app.find("list item", "mine.fray.json"), x=0.1)
        app.wait_title("Duel – Fray")
        self.assertEqual(app.find_all("push button", "Restore"), [])

    def test_a_file_that_cannot_be_read_leaves_the_open_one(self):
        with open(self.path("broken.json"), "w") as file:
            file.write('{\n  "format": "fray-pack",\n  oops\n}')
        app = self.open()
        self.set_hp(152)
        app.key("ctrl+o")
        app.choose_file("Open a Pack or a Replay", self.path("broken.json"))
        app.find("label", re.compile(r"broken\.json:3:"))
        app.answer("Could Not Open the File", "Close")
        self.assertEqual(hp(self.save()), 152)

    def test_a_slow_file_can_be_given_up(self):
        os.mkfifo(self.path("slow.json"))
        app = self.start("slow.json")
        app.click("Stop Opening")
        app.wait_gone("push button", "Stop Opening")
        app.click("Raid")
        app.wait_title("Raid – Fray")

    def test_a_save_warns_before_it_drops_comments(self):
        text = "// Mine.\n" + json.dumps(design.sample())
        app = self.open(text)
        self.set_hp(153)
        app.key("ctrl+s")
        app.answer("Drop the Comments?", "Cancel")
        with open(self.path("game.fray.json")) as file:
            self.assertEqual(file.read(), text)
        app.key("ctrl+s")
        app.answer("Drop the Comments?", "Save Without Comments")
        app.wait_title("Duel – Fray")
        self.assertEqual(hp(self.read()), 153)

    def test_a_failed_save_says_so_and_keeps_the_changes(self):
        os.mkdir(self.path("gone"))
        os.rename(self.write(), self.path("gone/game.fray.json"))
        app = self.app = self.start("gone/game.fray.json")
        app.wait_focus("table")
        self.set_hp(154)
        shutil.rmtree(self.path("gone"))
        app.key("ctrl+s")
        app.answer("Could Not Save", "Close")
        app.wait_title("• Duel – Fray")
        self.cell("Impike, HP: 154")

    def test_a_draft_survives_a_kill(self):
        app = self.open()
        self.set_hp(155)
        drafts = self.path(".state/fray/drafts/*.fray.json")
        app.wait(lambda: glob.glob(drafts), "a draft")
        app.stop()
        self.assertEqual(hp(self.read()), 150)

        app = self.app = self.start("game.fray.json")
        app.answer("Restore Unsaved Work?", "Later")
        app.stop()

        app = self.app = self.start()
        app.click("Restore")
        self.assertEqual(hp(self.save()), 155)
        app.wait(lambda: not glob.glob(drafts), "the draft to go")

    def test_a_change_on_disk_reloads_or_asks(self):
        pack = design.sample()
        app = self.open()
        app.key("Right", "Right", "Right")
        design.row(pack, "fighters", "impike")["stats"]["hp"] = 200
        self.write(pack)
        self.cell("Impike, HP: 200")

        self.set_hp(156)
        design.row(pack, "fighters", "impike")["stats"]["hp"] = 201
        self.write(pack)
        app.answer("The File Changed on Disk", "Keep My Changes")
        self.cell("Impike, HP: 156")
        app.key("ctrl+s")
        app.answer("Overwrite the Other Changes?", "Overwrite")
        app.wait_title("Duel – Fray")
        self.assertEqual(hp(self.read()), 156)


if __name__ == "__main__":
    harness.main()
