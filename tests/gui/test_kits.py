"""The tutorial followed step by step, with every input counted; a recipe's form; and waves on a board."""
import json
import os
import re
import subprocess
from unittest import mock

import design
import harness


def monsters(pack):
    """Each entrant of the first encounter's second side, as (fighter, wave, slot, place)."""
    return [(each["fighter"], each.get("stats", {}).get("wave", 1), each.get("slot", number),
             each.get("place", "field"))
            for number, each in enumerate(pack["encounters"][0]["sides"][1]["fighters"], 1)]


class Tutorial(design.DesignTest):
    def setUp(self):
        """Counts what reaches the X server: each click, turn of the wheel, key or chord, and typed value."""
        super().setUp()
        self.inputs, self.typed = 0, []
        send = harness.xdotool

        def counted(*words):
            if words[0] == "key":
                self.inputs += len(words[3:] if words[1] == "--delay" else words[1:])
            elif words[0] == "type":
                # A value, and each Tab after it.
                self.inputs += len(re.findall(r"\t|[^\t]+", words[-1]))
                self.typed.append(words[-1])
            else:
                self.inputs += words.count("click") + words.count("mousedown")
            return send(*words)
        self.enterContext(mock.patch.object(harness, "xdotool", counted))

    def name_new_row(self, name):
        self.app.type(name + "\n")
        self.cell(f"{name}, Name: {name}")

    def use_recipe(self, recipe, **picks):
        app = self.app
        self.press("Recipes…")
        self.pick(recipe)
        app.wait_title(recipe)
        for title, option in picks.items():
            app.click(title)
            self.pick(option)
            app.find("label", option, app.find("push button", title))
        app.answer(recipe, "Add")

    def fill(self, name, text):
        self.app.click(self.app.find("text", name))
        self.app.key("ctrl+a")
        self.app.type(text)

    def start_a_game(self):
        app = self.app = self.start()
        app.click("New Game…")
        app.click("Role-Playing")
        app.wait_focus("table", "Fighters")
        app.key("F5")
        app.find("label", "What will Ilyas do?")
        app.click(app.find("label", re.compile("^Maren takes 28 damage")))
        app.click(app.find("page tab", "Why"))
        app.find("label", re.compile(re.escape("100 + to.defence")))
        app.key("alt+1")

    def make_a_boss(self):
        app = self.app
        app.wait_focus("table", "Fighters")
        app.key("ctrl+n")
        self.name_new_row("Bone King")
        app.key("Right", "Right")
        app.type("700\t\t150\n")
        self.cell("Bone King, Attack: 150")
        self.use_recipe("Summon", Summons="Skeleton")
        self.inspector("label", "Call for Help")
        self.use_recipe("Phase", **{"Learns and favours": "Shield Bash"})
        self.inspector("label", "Second Phase")

    def add_two_fights(self):
        app = self.app
        self.table("Encounters")
        app.wait_focus("table", "Encounters")
        app.key("ctrl+n")
        self.name_new_row("Hall")
        for place in "Monsters, wave 1, slot 2: empty", "Monsters: add a wave":
            self.press(place)
            self.pick("Skeleton")
        self.inspector("push button", "Monsters, wave 2, slot 1: Skeleton")
        app.key("ctrl+n")
        self.name_new_row("Throne")
        self.inspector("label", "Throne")
        self.replace_fighter("Monsters, wave 1", "Bone King")

    def chain_them(self):
        self.table("Campaigns")
        self.app.click("Add the First")
        self.name_new_row("Bone Pit")
        for encounter in "Hall", "Throne":
            self.press("Add to Stages")
            self.pick(encounter)
        self.inspector("push button", "Fight 3")
        self.use_recipe("Rest")
        self.inspector("label", "Rest")
        self.problems("No problems")

    def tune_it(self):
        app = self.app
        app.key("alt+4")
        app.click(app.find(None, "Tune"))
        self.fill("Target win rate, %", "60")
        self.fill("Tolerance, points", "3")
        app.click("Pick a Value")
        self.pick("Bone King: HP")
        self.fill("Battles", "1000\n")
        app.find("label", re.compile(r"^Set Bone King: HP to \d+ for a win rate of 60%"))
        app.click("Apply")
        app.find("label", "Applied; Undo takes it back")

    def cli(self, command, *words):
        return subprocess.run([os.environ["FRAY_CLI"], command, self.path("pit.fray.json"), *words],
                              check=True, capture_output=True, text=True).stdout

    def test_from_nothing_to_a_tuned_dungeon(self):
        self.start_a_game()
        self.make_a_boss()
        self.add_two_fights()
        self.chain_them()
        self.tune_it()
        self.app.key("ctrl+s")
        self.app.choose_file("Save the Pack", self.path("pit.fray.json"))
        self.app.wait(lambda: os.path.exists(self.path("pit.fray.json")), "the file")
        # The file's name does not go by way of the X server.
        self.inputs += 1
        print(f"# {self.inputs} inputs")
        self.assertLess(self.inputs, 100)
        for text in self.typed:
            self.assertRegex(text, r"^([A-Z][a-z]+( [A-Z][a-z]+)?(: HP)?|[\d\t]+)$", "only names and numbers")

        self.assertEqual(json.loads(self.cli("check", "--json"))["problems"], [])
        stages = self.read("pit.fray.json")["campaigns"][0]["stages"]
        self.assertEqual([stage["encounter"] for stage in stages], ["barrow_steps", "hall", "throne"])
        # On dice that the window never saw. 3 points of tolerance, and 4 more for this sample of 1,500.
        result = json.loads(self.cli("simulate", "bone_pit", "--battles", "1500", "--seed", "777", "--json"))
        self.assertAlmostEqual(result["sides"]["heroes"]["win_rate"], 0.6, delta=0.07)
        untuned = json.loads(self.cli("simulate", "bone_pit", "--battles", "100", "--json",
                                      "--set", "fighters.bone_king.stats.hp=700"))
        self.assertGreater(untuned["sides"]["heroes"]["win_rate"], 0.8)

        last_fight = self.cli("run", "bone_pit").split("fight 3 of 3")[1]
        self.assertEqual(last_fight.count("The party rests."), 1)
        self.assertIn("Skeleton joins the battle", last_fight)
        first_phase, second_phase = last_fight.split("Bone King gains Second Phase")
        self.assertNotIn("Bone King uses Shield Bash", first_phase)
        self.assertIn("Bone King uses Shield Bash", second_phase)


class Editing(design.DesignTest):
    def test_a_recipe_is_checked_as_typed_and_is_one_step_of_undo(self):
        app = self.open()
        app.click("Add by Recipe…")
        self.pick("Damage Over Time")
        app.wait_title("Damage Over Time")
        app.type("<b>Rot\t0")
        app.find("label", "Damage each round: give 1 or more")
        self.assertFalse(harness.is_enabled(app.find("push button", "Add")))
        app.key("BackSpace")
        app.type("7\n")
        self.inspector("label", "<b>Rot")
        pack = self.save()
        self.assertEqual(design.row(pack, "effects", "b_rot_effect")["params"], {"amount": 7})
        self.assertEqual(pack["fighters"][0]["skills"][-1], "b_rot")
        app.key("ctrl+z")
        self.assertEqual(self.save(), design.sample())

    def test_waves(self):
        pack = design.sample("party")
        pack["encounters"][0]["sides"][1]["fighters"] = ["crypt_rat", "skeleton", "ghoul"]
        app = self.open(pack)
        self.table("Encounters")
        self.press("Monsters: add a wave")
        self.pick("Gargoyle")
        app.drag((self.inspector("push button", "Monsters, wave 1, slot 2: Skeleton"), 0.5, 0.5),
                 (self.inspector("push button", "Monsters, wave 2, slot 3: empty"), 0.5, 0.5))
        self.inspector("push button", "Monsters, wave 2, slot 3: Skeleton")
        self.press("Monsters, wave 1, slot 1: Crypt Rat")
        self.pick("Remove")
        self.press("Monsters, wave 2, slot 1: Gargoyle")
        app.find(None, "Picker")
        app.key("Escape")
        app.wait_focus("push button", "Monsters, wave 2, slot 1: Gargoyle")
        app.key("alt+Up")
        app.wait_focus("push button", re.compile("^Monsters, wave 1, slot .: Gargoyle"))
        self.assertEqual(monsters(self.save()), [("skeleton", 2, 3, "waiting"), ("ghoul", 1, 3, "field"),
                                                 ("gargoyle", 1, 1, "field")])

    def test_inherited_fighters_show_and_stay_when_one_is_added(self):
        pack = design.sample("party")
        pack["encounters"][0]["sides"][1]["fighters"] = ["crypt_rat", "skeleton"]
        pack["encounters"].insert(0, {"id": "again", "extends": pack["encounters"][0]["id"], "sides": [
            {"id": "heroes"}, {"id": "monsters", "name": "Monsters"}]})
        self.open(pack)
        self.table("Encounters")
        self.inspector("push button", "Monsters, wave 1, slot 2: Skeleton")
        self.press("Monsters, wave 1, slot 3: empty")
        self.pick("Gargoyle")
        self.inspector("push button", "Monsters, wave 1, slot 3: Gargoyle")
        saved = self.save()
        entrants = [[each if isinstance(each, str) else each["fighter"]
                     for each in encounter["sides"][1]["fighters"]] for encounter in saved["encounters"][:2]]
        self.assertEqual(entrants, [["crypt_rat", "skeleton", "gargoyle"], ["crypt_rat", "skeleton"]])


if __name__ == "__main__":
    harness.main()
