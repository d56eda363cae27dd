"""Editing lists, stats with parts, the grid of a look-up table, and a fighter's own modifiers."""
import json
import os

import design
import harness

PACK = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "language", "packs", "data.fray.json")


class Values(design.DesignTest):
    def open_data(self):
        with open(PACK, encoding="utf-8") as file:
            return self.open({**json.load(file), "tests": []})

    def test_a_list_and_a_part_are_cells_of_the_table(self):
        app = self.open_data()
        app.key("Right", "Right", "Right", "Right")
        self.cell("Knight, Weakness: Frost, Flame")
        app.type("spark, flame\n")
        app.key(*["Right"] * 6)
        self.cell("Slime, Save (Might): 2")
        app.type("+5\n")
        pack = self.save()
        self.assertEqual(design.row(pack, "fighters", "knight")["stats"]["weakness"], ["spark", "flame"])
        self.assertEqual(design.row(pack, "fighters", "slime")["stats"]["save"],
                         {"might": 7, "agility": 2, "wits": 2})

    def test_the_form_picks_members_and_has_a_line_for_each_part(self):
        app = self.open_data()
        self.press("Weakness")
        self.pick("spark")
        self.press("Weakness")
        self.pick("frost")
        self.inspector("label", "Flame, spark")
        self.press("Save (wits)", "text")
        app.type("4\n")
        stats = design.row(self.save(), "fighters", "knight")["stats"]
        self.assertEqual((stats["weakness"], stats["save"]), (["flame", "spark"], {"agility": 3, "wits": 4}))

    def test_a_default_is_split_into_one_for_each_part(self):
        app = self.open_data()
        self.go("resist")
        self.press("A Default for Each…")
        self.press("Default (Frost)", "text")
        app.key("ctrl+a")
        app.type("3\n")
        self.assertEqual(design.row(self.save(), "stats", "resist")["default"],
                         {"flame": 1, "frost": 3, "spark": 1})

    def test_a_table_of_two_keys_is_a_grid(self):
        app = self.open_data()
        self.go("mix")
        app.key("Right", "Right", "Right", "Right")
        self.cell("mix, Values: 3 entries")
        app.key("Return")
        app.wait_focus("table", "Values")
        app.key("ctrl+Home")
        app.key("Right", "Return")
        self.pick("overload")
        app.key("Right", "ctrl+c", "Down", "Down", "ctrl+v")
        self.cell("spark, Frost: melt")
        app.key("Up", "Left", "Delete")
        self.assertEqual(design.row(self.save(), "tables", "mix")["values"],
                         {"flame": {"frost": "melt", "spark": "overload", "flame": "overload"},
                          "spark": {"frost": "melt"}})

    def test_a_number_is_added_as_a_key_and_undone(self):
        app = self.open_data()
        self.go("is_milestone")
        self.press("Add a Row…")
        self.pick("2.5")
        app.wait_focus("table", "Values")
        app.type("yes\n")
        self.assertEqual(design.row(self.save(), "tables", "is_milestone")["values"],
                         {"1": False, "2.5": True, "5": True, "6": False})
        app.key("ctrl+z")
        self.assertNotIn("2.5", design.row(self.save(), "tables", "is_milestone")["values"])


if __name__ == "__main__":
    harness.main()
