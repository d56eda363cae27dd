"""A designer works on a game's content, and the system keeps out of the way."""
import re

import design
import harness


class Content(design.DesignTest):
    def test_a_skill_is_renamed_picked_for_and_previewed(self):
        app = self.open(design.sample("party"))
        self.assertEqual(app.find_all("list item", "Rules", app.find("list", "Tables")), [])
        self.table("Skills")
        self.cell("Swing, Name: Swing")
        app.type("Cut\n")
        app.find("label", re.compile("^In 简体中文 it is still"))
        app.click("Clear Translations")

        self.go("A fire spell")
        self.press("element")
        self.pick("holy")
        self.go("heals an ally")
        self.inspector("label", re.compile(", a hurt ally$"))
        pack = self.save()
        self.assertEqual(design.row(pack, "skills", "swing")["name"], "Cut")
        self.assertEqual(design.row(pack, "skills", "firebolt")["params"]["element"], "holy")

        # A search unfolds the system.
        self.go("An assault at arm")
        app.find("push button", re.compile(r"^Hide \d+ System Rows"))
        self.go("pass_time")
        app.find("list item", "Rules", app.find("list", "Tables"))


if __name__ == "__main__":
    harness.main()
