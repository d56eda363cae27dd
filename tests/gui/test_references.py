"""Renaming, deleting and previewing, which all rest on the checker and the engine."""
import json
import math
import re

import design
import harness


class References(design.DesignTest):
    def test_a_rename_follows_into_formulas(self):
        app = self.open()
        self.go("defence")
        self.cell("Defence, Name: Defence")
        self.inspector("list item", re.compile("^Rules › strike"))
        app.key("Right")
        app.type("hp\n")
        app.find("label", re.compile("that name is taken"))
        app.key("ctrl+a")
        app.type("armour\n")
        pack = self.save()
        self.assertIn("/ to.armour *", json.dumps(design.row(pack, "rules", "strike")))
        self.assertEqual(design.row(pack, "fighters", "impike")["stats"]["armour"], 45)
        # A recipe's inputs have names of their own.
        for recipe in pack["recipes"]:
            del recipe["inputs"]
        self.assertNotRegex(json.dumps(pack), r'\.defence|"defence"')

    def test_a_large_pack_is_renamed_while_editing_goes_on(self):
        fighters = [{"id": f"f{number}", "stats": {"hp": 1}, "skills": ["hit"]} for number in range(3000)]
        app = self.open({"format": "fray-pack", "version": 1, "id": "p", "stats": [{"id": "hp"}],
                         "fighters": fighters, "skills": [{"id": "hit"}, {"id": "spare"}]})
        self.table("Skills")
        app.wait_focus("table", "Skills")
        app.key("Right")
        app.type("spare\n")
        app.find("label", re.compile("that name is taken"))
        app.key("Up")
        app.type("blow\n")
        app.key("Left")
        app.type("Spa")
        app.wait_title(re.compile("^• "))
        app.type("re\n")
        app.key("Up")
        self.cell("blow, Name: blow")
        pack = self.save()
        self.assertEqual(pack["skills"], [{"id": "blow"}, {"id": "spare", "name": "Spare"}])
        self.assertEqual({skill for fighter in pack["fighters"] for skill in fighter["skills"]}, {"blow"})

    def test_a_parameter_is_renamed_with_its_uses(self):
        rules = [{"id": "minus", "params": "left: number, right: number", "returns": "number",
                  "value": "left - right"},
                 {"id": "main", "steps": ["minus(right: 2, left: 5) as three"]}]
        app = self.open({"format": "fray-pack", "version": 1, "id": "p", "stats": [{"id": "hp"}],
                         "fighters": [{"id": "ox", "stats": {"hp": 1}}], "rules": rules})
        self.go("minus")
        app.click(self.inspector("text", "Params"))
        app.key("Home", "F2")
        self.pick("whole")
        minus, main = self.save()["rules"]
        self.assertEqual((minus["params"], minus["value"], main["steps"]),
                         ("whole: number, right: number", "whole - right",
                          ["minus(right: 2, whole: 5) as three"]))
        app.key("ctrl+z")
        self.assertEqual(self.save()["rules"], rules)
        self.inspector("label", "minus(right: 2, left: 5) as three")

    def test_a_card_is_previewed_its_set_renamed_and_its_test_run(self):
        app = self.open({
            "format": "fray-pack", "version": 1, "id": "p",
            "stats": [{"id": "hp", "kind": "pool", "health": True}],
            "fighters": [{"id": "mage", "stats": {"hp": 9}}], "zones": [{"id": "pile"}],
            "cards": [{"id": "bolt", "steps": [{"do": "change", "what": "target.hp", "by": "-roll(2, 5)"}],
                       "copies": [{"set": "rare"}]}],
            "tests": [{"id": "dealt", "deck": "pile", "sets": ["rare"], "steps": [],
                       "sides": [{"id": "one", "fighters": ["mage"]}], "expect": ["count(pile) = 1"]}]})
        self.table("Cards")
        self.inspector(None, "Damage: 2–5")
        self.table("Tests")
        self.inspector("label", "It passes.")
        self.press("Rename Everywhere")
        self.pick("epic")
        pack = self.save()
        self.assertEqual(pack["cards"][0]["copies"], [{"set": "epic"}])
        self.assertEqual(pack["tests"][0]["sets"], ["epic"])
        self.press("Expect 1", "text")
        app.key("End")
        app.type("0")
        self.inspector("label", re.compile("^It fails: Tests › dealt › Expect › 1: "))

    def test_the_packs_own_id_and_a_constant_are_renamed(self):
        app = self.open()
        self.table("Game")
        app.wait_focus("text", "ID")
        app.type("mine\n")
        app.click(self.inspector("text", "Name of damage_scale"))
        app.key("ctrl+a")
        app.type("scale\n")
        pack = self.save()
        self.assertEqual((pack["id"], pack["constants"]), ("mine", {"scale": 50}))
        self.assertIn("from.strength * scale", json.dumps(design.row(pack, "rules", "strike")))

    def test_deleting_shows_the_uses_first(self):
        app = self.open()
        self.go("pocket sand")
        self.cell("Pocket Sand, Name: Pocket Sand")
        app.key("ctrl+Delete")
        app.wait_title("Delete What Is in Use?")
        app.click(app.find("list item", re.compile("^Fighters › Rimehare"), app.find("list", "Uses")), y=0.8)
        self.cell("Rimehare, Name: Rimehare")
        app.wait_title("Duel – Fray")

        self.table("Skills")
        app.wait_focus("table", "Skills")
        app.key("ctrl+Delete")
        app.answer("Delete What Is in Use?", "Delete Anyway")
        pack = self.save()
        self.assertEqual(design.row(pack, "fighters", "rimehare")["skills"], ["bite", "nimble", "wait"])
        self.assertNotIn("pocket_sand", json.dumps([pack["fighters"], pack["skills"]]))

    def test_the_preview_follows_an_edit(self):
        # In the forest a fire type has half as much again, up to 100, and a lightning type half.
        accuracy, strength, dodge, defence = 100, 100, 40, 30
        app = self.open()
        self.go("lance")
        self.inspector(None, f"Hit chance: {100 * accuracy ** 2 / (accuracy ** 2 + dodge ** 2):.1f}%")
        self.inspector(None, f"Damage: {math.floor(0.5 * strength * 50 / defence)}")
        app.key("Right", "Right", "Right")
        app.type("*4\n")
        app.key("Up")
        self.inspector(None, f"Damage: {math.floor(2 * strength * 50 / defence)}")


if __name__ == "__main__":
    harness.main()
