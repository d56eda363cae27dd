"""A fighter's AI table and growth, a side's level, and why the computer chose. Figures are worked by hand."""
import json
import os
import re

import design
import harness
from test_battle import show_battle

PACK = os.path.join(design.SAMPLES, "..", "..", "tests", "language", "packs", "weights.fray.json")


class Levels(design.DesignTest):
    def open_pack(self):
        with open(PACK, encoding="utf-8") as file:
            pack = json.load(file)
        pack["rules"][0]["steps"][1:3] = ["for each who in blue.fighters:",
                                          "  ask who for command from who.skills as picked, target as victim",
                                          "  use picked by who on victim"]
        return self.open({**pack, "tests": []})

    def show(self, name):
        self.go(name)
        self.app.wait(lambda: harness.text_of(self.inspector("text", "ID")) == name, "the inspector")

    def fill(self, name, text, role="text"):
        node = self.inspector(role, name)
        self.app.scroll_to(node, self.app.find(None, "Inspector"))
        self.app.click(node, x=0.2)
        self.app.key("ctrl+a")
        self.app.type(text + "\n")

    def choose(self, button, text):
        self.press(button)
        self.pick(text)

    def chances(self, text):
        self.inspector("label", re.compile(text.replace(" ", r"\s") + "$"))

    def test_an_ai_table_is_made_by_pickers_and_explained_in_battle(self):
        app = self.open_pack()
        self.show("slime")
        self.press("Make a Table of Its Skills")
        self.chances("Club 33% · Roar 33% · Mend 33%")
        self.fill("Weight of line 1", "3")
        self.choose("Target of line 1", "weakest")
        self.choose("Condition of line 3", "own below 40")
        self.chances("Club 75% · Roar 25%")
        self.fill("Own health, %", "20", "spin button")
        self.chances("Club 60% · Roar 20% · Mend 20%")
        self.choose("Remove or move line 2", "remove")
        self.choose("Add a Line", "blast")
        self.chances("Club 75% · Mend 25%")
        pack = self.save()
        slime = design.row(pack, "fighters", "slime")
        self.assertEqual(slime["skills"], ["club", "roar", "mend", "blast"])
        self.assertEqual(design.row(pack, "strategies", slime["strategy"])["priorities"], [
            {"question": "command", "if": "option = club", "weight": 3, "score": "if(target, -target.hp, 0)"},
            {"question": "command", "if": "option = mend and who.hp < 40% * who.max_hp", "weight": 1},
            {"question": "command", "if": "option = blast", "weight": 1}])

        show_battle(app)
        app.click(app.find("page tab", "Why"))
        app.key("End")
        app.click(app.find("label", re.compile("^ogre uses"), app.find("list", "Log")))
        app.find("list item", "Line 4 does not apply: Blast is refused: No mana", app.find("list", "Why"))

    def test_a_curve_is_dragged_and_a_side_has_a_level(self):
        app = self.open_pack()
        self.show("ogre")
        self.choose("Curve", "points")
        # A new curve gains 5 of its 100 HP with each level.
        self.fill("Show at level", "11", "spin button")
        self.inspector(None, "hp: 150")
        chart = self.inspector(None, "Growth chart")
        app.scroll_to(chart, app.find(None, "Inspector"))
        app.point(chart, 0.5, 0.7, then=("mousedown", 1))
        app.point(chart, 0.5, 0.5)
        app.point(chart, 0.5, 0.2, then=("mouseup", 1))
        self.assertEqual(len(design.row(self.save(), "fighters", "ogre")["growth"]["hp"]), 2)
        app.key("ctrl+z")
        self.inspector(None, "hp: 150")
        app.key("Right", "Up", "shift+Left")
        self.assertEqual(design.row(self.save(), "fighters", "ogre")["growth"], {"hp": {"49": 347}})

        self.choose("Add to Learns at level", "roar")
        app.type("7\n")
        self.show("lair")
        self.fill("Level of red", "9")
        self.problems(re.compile("changes nothing for “knight”"))
        pack = self.save()
        self.assertEqual(design.row(pack, "fighters", "ogre")["learns"], {"roar": 7})
        self.assertEqual(pack["encounters"][0]["sides"][0]["level"], 9)


if __name__ == "__main__":
    harness.main()
