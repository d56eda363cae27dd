"""The tables of the Design page."""
import re

import design
import harness
from design import stats


class Table(design.DesignTest):
    def test_cells_are_edited_undone_and_redone(self):
        app = self.open()
        app.key("Right", "Right")
        app.type("w")
        app.find(None, "Picker")
        app.type("at\t")
        app.type("lots\n")
        app.find("label", "Impike, HP: “lots” is not a number")
        app.key("Escape")
        app.type("160\n")
        app.key("Up", "ctrl+z")
        self.cell("Impike, HP: 150")
        app.key("ctrl+shift+z")
        self.cell("Impike, HP: 160")

        app.key("Down", "Left", "Return")
        self.pick("ic")
        self.cell("Galecrest, Type: Ice")

        self.go("stun")
        self.cell("Stun, Name: Stun")
        app.key("Right", "Right", "Right")
        self.cell("Stun, power: 0")
        app.type("0,25\n")
        pack = self.save()
        self.assertEqual((stats(pack, "type")[:2], stats(pack, "hp")[0]), (["water", "ice"], 160))
        self.assertEqual(design.row(pack, "skills", "stun")["params"],
                         {"cost": 4, "duration": 3, "power": 0.25})

    def test_a_click_and_a_drag_where_the_filter_leaves_no_rows(self):
        app = self.open()
        table = app.find("table", "Fighters")
        app.key("ctrl+f")
        app.type("no such row")
        app.find("label", "Nothing matches")
        app.click(table)
        app.wait_focus("table", "Fighters")
        harness.xdotool("mousemove_relative", 30, 0, "mousedown", 1)
        harness.xdotool("mousemove_relative", 40, 60, "mouseup", 1)
        app.key("ctrl+f", "ctrl+a", "BackSpace")
        self.cell(re.compile("^Impike, "))
        app.wait_gone("label", "Nothing matches")

    def test_ranges_change_fill_and_paste_as_one_step(self):
        before = design.sample()
        app = self.open()
        app.key("Right", "Right", "Right", "shift+Down", "shift+Down")
        app.type("+10%\n")
        app.key("ctrl+c", "ctrl+End", "Home", "Right", "Right", "Right", "ctrl+v")
        app.find("label", "12 rows")
        app.key("ctrl+Home", "Right", "Right", "Right", "Right", "shift+Down", "shift+Down", "ctrl+d")
        pack = self.save()
        # 150, 185 and 240 and a tenth more, made whole since HP is a pool.
        self.assertEqual(stats(pack, "hp"), [165, 204, 264] + stats(before, "hp")[3:9] + [165, 204, 264])
        self.assertEqual(stats(pack, "energy")[:4], [22, 22, 22, 27])
        app.key("ctrl+z", "ctrl+z", "ctrl+z")
        self.assertEqual(self.save(), before)

    def test_sort_filter_and_a_derived_column(self):
        app = self.open()
        app.key("Right", "Right", "Right")
        # The header is the line above the first cell.
        app.click(self.cell("Impike, HP: 150"), y=-0.5)
        self.cell("Owlet, HP: 120")
        app.key("ctrl+f")
        app.type("normal hp>200\n")
        app.find("label", "2 of 10 rows")
        self.cell("Shellurk, HP: 240")

        app.click(self.cell("Shellurk, HP: 240"), y=-0.5, button=3)
        app.find("menu item")
        app.key("d")
        app.wait_title("Add a Derived Column")
        app.type("bulk\thp * defense")
        app.find("label", re.compile("did you mean “defence”"))
        app.key("BackSpace", "BackSpace")
        app.type("ce / damage_scale\n")
        self.cell(f"Shellurk, bulk: {240 * 92 / 50}")

    def test_a_problem_is_listed_leads_to_its_place_and_can_be_saved(self):
        app = self.open()
        app.find(None, "No problems")
        self.go("lance")
        self.cell("Lance, Name: Lance")
        app.key("Right", "Right", "Right")
        app.type("strong\n")
        self.assertEqual(design.row(self.save(), "skills", "lance")["params"]["power"], "strong")
        app.stop()

        app = self.app = self.start("game.fray.json")
        app.click(app.find(None, re.compile(r"^\d+ problems?$")))
        app.click(app.find("list item", re.compile("^Skills › Lance › Params › power")))
        self.cell("Lance, power: strong")
        app.type("0.5\n")
        app.find(None, "No problems")

    def test_an_open_list_of_problems_follows_the_file(self):
        def broken(count):
            pack = design.sample()
            pack["rules"] += [{"id": f"bad{i}", "steps": [f"let x = nothing{i}"]} for i in range(count)]
            return pack

        app = self.open(broken(103))
        app.click(app.find(None, "103 problems"))
        app.find("list item", re.compile("nothing0"))
        self.write(broken(1))
        app.find(None, "1 problem")
        self.write()
        app.find(None, "No problems")
        app.wait_gone("list item", re.compile("nothing0"))

    def test_a_column_widens_as_it_fills(self):
        app = self.open({"format": "fray-pack", "version": 1, "id": "p", "fighters": [{"id": "ox"}]})
        narrow = app.box(app.find("table cell"))[2]
        app.type("An ox with a very long name\n")
        app.wait(lambda: app.box(self.cell(re.compile("long name$")))[2] > narrow, "a wider column")

    def test_rows_are_moved(self):
        first, second, third = design.sample()["fighters"][:3]
        app = self.open()
        app.key("shift+Down", "alt+Down")
        self.assertEqual(self.save()["fighters"][:3], [third, first, second])


if __name__ == "__main__":
    harness.main()
