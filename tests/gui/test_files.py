"""Opening, saving, and never losing work."""
import glob
import json
import os
import re
import shutil
from pathlib import Path

import design
import harness


def hp(pack):
    return design.row(pack, "fighters", "impike")["stats"]["hp"]


def commented_duel(pack=None):
    hero = '{"id": "impike"'
    return "// Mine.\n" + json.dumps(pack or design.sample()).replace(hero, f"\n// The hero.\n{hero}")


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

    def text(self):
        with open(self.path("game.fray.json"), encoding="utf-8") as file:
            return file.read()

    def saved_text(self):
        self.app.wait_title("• Duel – Fray")
        self.app.key("ctrl+s")
        self.app.wait_title("Duel – Fray")
        return self.text()

    def test_a_save_keeps_comments_beside_what_they_describe(self):
        app = self.open(commented_duel())
        self.set_hp(153)
        app.key("ctrl+Home", "Right")
        app.type("pike\n")
        app.wait(lambda: self.drafts('"id": "pike"'), "the rename")
        text = self.saved_text()
        self.assertTrue(text.startswith("// Mine.\n{"), text[:40])
        self.assertRegex(text, r'// The hero\.\n +{ "id": "pike",.*"hp": 153')

    def test_an_export_never_replaces_a_pack(self):
        app = self.open()
        before = self.text()
        app.click(app.find("page tab", "Battle"))
        app.click("Run to End")
        app.key("ctrl+e")
        app.wait_title("Export Replay")
        app.key("ctrl+a")
        app.type(self.path("game.fray.json") + "\n")
        app.find("push button", re.compile("Replace"))
        app.key("alt+r")
        app.find("label", re.compile("holds a pack"))
        app.answer("Could Not Export the Replay", "Close")
        self.assertEqual(self.text(), before)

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

    def drafts(self, holding):
        return [path for path in glob.glob(self.path(".state/fray/drafts/*.fray.json"))
                if holding in Path(path).read_text(encoding="utf-8")]

    def restore_after(self, outside_edit):
        """Sets Impike's HP to 157 and is killed. The file then becomes this text."""
        app = self.open(commented_duel())
        self.set_hp(157)
        app.wait(lambda: self.drafts('"hp": 157'), "a draft")
        app.stop()
        self.write(outside_edit)
        self.app = self.start("game.fray.json")
        self.app.answer("Restore Unsaved Work?", "Restore")
        return self.app

    def test_a_restored_draft_keeps_an_outside_edit(self):
        pack = design.sample()
        design.row(pack, "fighters", "nightwing")["stats"]["hp"] = 777
        self.restore_after(commented_duel(pack).replace("Mine.", "Ours."))
        text = self.saved_text()
        self.assertRegex(text, r'// The hero\.\n +{ "id": "impike",.*"hp": 157')
        self.assertRegex(text, r'"id": "nightwing",.*"hp": 777')
        self.assertTrue(text.startswith("// Ours.\n"), text[:40])

    def test_a_draft_is_restored_over_a_file_of_version_1(self):
        def game(last):
            return {"format": "fray-pack", "version": 1, "id": "p", "fighters": [{"id": "ox"}], "rules": [
                {"id": "main", "steps": [{"do": "round"}]},
                {"id": "other", "steps": [{"do": "let", "name": "a", "value": last}]}]}

        app = self.open(game(1))
        self.go("next round")
        self.cursor_is_at("", "next round")
        app.type("# Mine.\n")
        app.wait(lambda: self.drafts('"# Mine.",'), "a draft")
        app.stop()
        self.write(game(2))
        self.app = self.start("game.fray.json")
        self.app.answer("Restore Unsaved Work?", "Restore")
        main, other = self.save()["rules"]
        self.assertEqual((main["steps"], other["steps"]), (["# Mine.", "next round"], ["let a = 2"]))

    def test_a_restored_draft_asks_where_the_file_disagrees(self):
        pack = design.sample()
        design.row(pack, "fighters", "impike")["stats"].update(hp=300, strength=1)
        for answer, expected in (("Keep the File’s", 300), ("Keep the Draft’s", 157)):
            app = self.restore_after(json.dumps(pack))
            app.find("label", re.compile(r"\n\nfighters\.impike\.stats\.hp$"))
            app.answer("The File Has Changed Since the Draft", answer)
            app.key("ctrl+Home", "Right", "Right", "Right")
            self.cell(f"Impike, HP: {expected}")
            app.wait(lambda: expected == 157 or not self.drafts(""), "the draft to go")
            if expected == 300:
                app.stop()
        saved = self.save()
        self.assertEqual((hp(saved), design.row(saved, "fighters", "impike")["stats"]["strength"]), (157, 1))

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
