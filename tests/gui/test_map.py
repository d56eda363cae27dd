"""The map editor. The pack is tests/cli/field.fray.json, with its board and fighters taken away."""
import json
import os
import re

import design
import harness

PACK = os.path.join(design.SAMPLES, "..", "..", "tests", "cli", "field.fray.json")
MARGIN, LARGEST_CELL = 4, 40


class Map(design.DesignTest):
    def open_yard(self):
        with open(PACK, encoding="utf-8") as file:
            pack = json.load(file)
        yard = pack["encounters"][0]
        del yard["board"], pack["campaigns"]
        yard["sides"] = [{"id": "red", "name": "Red", "strategy": "person", "fallback": "advance",
                          "fighters": []},
                         {"id": "blue", "name": "Blue", "fighters": []}]
        self.open(pack)
        self.table("Encounters")
        return self.app

    def at(self, cell):
        """The map, and the shares of its width and height at which a cell of its 6 by 4 lies."""
        editor = self.inspector(None, "Map Editor")
        _, _, width, height = self.app.box(editor)
        side = min((width - 2 * MARGIN) // 6, (height - 2 * MARGIN) // 4, LARGEST_CELL)
        x, y = "ABCDEF".index(cell[0]), int(cell[1]) - 1
        return editor, 0.5 + (x - 2.5) * side / width, 0.5 + (y - 1.5) * side / height

    def says(self, text):
        self.inspector("label", text)

    def stroke(self, start, end):
        self.app.point(*self.at(start), then=("mousedown", 1))
        self.app.point(*self.at(end), then=("mouseup", 1))

    def place(self, side, fighter, cell):
        self.press(f"Place Fighters of {side}")
        self.app.click(*self.at(cell))
        self.pick(fighter)
        self.inspector("push button", f"{side}, slot 1: {fighter}")

    def test_a_map_is_painted_and_a_battle_is_won_on_it(self):
        app = self.open_yard()
        self.press("Add a Map…")
        self.pick("Squares")
        self.press("Size of the Map")
        app.wait_focus("spin button", "Columns")
        app.type("6\t4\n")
        self.says("6 × 4")

        self.press("Paint Wall")
        self.stroke("C1", "C3")
        self.press("Paint Forest")
        self.press("Rectangle")
        self.stroke("D1", "E2")
        self.says("E2: Forest")
        # By keys: fill the left with stakes, take that back, and paint two cells in one stroke.
        app.key("Home", "5", "f", "space")
        self.says("A2: Stakes")
        app.key("ctrl+z")
        self.says("A2: Plain")
        app.key("2", "shift+Up")
        self.says("A1: Forest")

        self.place("Red", "Knight", "B4")
        self.place("Blue", "Dummy", "F1")
        self.stroke("F1", "F4")
        self.says("F4: Plain · Dummy (Blue)")
        app.find("label", re.compile("^Win rate of Red: 100"))
        yard = self.save()["encounters"][0]
        self.assertEqual(yard["board"]["rows"], ["F.#FF.", "F.#FF.", "..#...", "......"])
        self.assertEqual([side["fighters"] for side in yard["sides"]],
                         [[{"fighter": "knight", "at": [1, 3]}], [{"fighter": "dummy", "at": [5, 3]}]])

        app.key("F5")
        app.click(app.find("label", re.compile("^E4: Plain"), app.find(None, "Stage")))
        app.find("label", re.compile("Winner: Red"))

    def test_enter_on_ones_own_cell_stays(self):
        with open(os.path.join(design.SAMPLES, "d20.fray.json"), encoding="utf-8") as file:
            pack = json.load(file)
        pack["encounters"].sort(key=lambda row: row["id"] != "toll_bridge")
        self.open(pack)
        self.app.key("F5")
        self.app.find("push button", "Stay")
        self.app.wait_focus(None, "Stage")
        self.app.key("Return")
        self.app.find("label", re.compile("^What will .* do"))


if __name__ == "__main__":
    harness.main()
