"""Sheets through the window, with Python's csv and openpyxl as the other party."""
import csv
import json
import re

import openpyxl

import design
import harness
from design import stats


class Sheets(design.DesignTest):
    def begin_export(self, name):
        self.app.key("ctrl+e")
        self.app.choose_file("Export a Sheet", self.path(name))

    def export(self, name):
        self.begin_export(name)
        self.app.find("label", f"Exported {name}")

    def begin_import(self, name, table):
        self.app.key("ctrl+i")
        self.app.choose_file("Import a Sheet", self.path(name))
        self.app.wait_title(f"Import Into {table}")

    def test_a_sheet_goes_out_and_comes_back_as_one_step(self):
        app = self.open()
        self.export("out.csv")
        with open(self.path("out.csv"), encoding="utf-8-sig") as file:
            self.assertEqual([int(line["hp"]) for line in csv.DictReader(file)], stats(design.sample(), "hp"))

        with open(self.path("in.csv"), "w") as file:
            file.write("Name;Vigour;Luck\nImpike;151;7\n<b>Newt;90;3\n")
        self.begin_import("in.csv", "Fighters")
        app.click("Vigour")
        self.pick("HP")
        self.cell("impike, Row: impike")
        app.click("Luck")
        self.pick("Add as")
        app.find("label", "Add as a new stat", app.find("push button", "Luck"))
        app.find("label", "Rows: 1 new, 1 changed, 0 unchanged")
        app.click("Import")
        pack = self.save()
        self.assertEqual((stats(pack, "hp")[::10], stats(pack, "luck")[::10]), ([151, 90], [7, 3]))
        app.key("ctrl+z")
        self.assertEqual(self.save(), design.sample())

    def test_a_workbook_is_changed_elsewhere_and_its_worksheet_chosen(self):
        app = self.open()
        self.export("book.xlsx")
        book = openpyxl.load_workbook(self.path("book.xlsx"))
        changed = book.copy_worksheet(book["fighters"])
        changed.title = "Harder"
        changed.cell(2, [cell.value for cell in changed[1]].index("hp") + 1).value *= 2
        changed.insert_rows(1)
        changed["A1"] = "Second draft"
        book.save(self.path("book.xlsx"))

        self.begin_import("book.xlsx", "Fighters")
        app.find("label", "Rows: 0 new, 0 changed, 10 unchanged")
        app.click("Worksheet")
        self.pick("Harder")
        app.find("label", "Rows: 0 new, 1 changed, 9 unchanged")
        app.click("Import")
        wanted = design.sample()
        wanted["fighters"][0]["stats"]["hp"] *= 2
        self.assertEqual(self.save(), wanted)

    def test_the_encoding_and_the_decimal_mark_are_asked_for_and_a_skipped_row_is_kept(self):
        app = self.open()
        with open(self.path("in.csv"), "w", encoding="cp1251") as file:
            file.write("name\thp\nРыцарь\t1.500\nMax\t1.500\n")
        self.begin_import("in.csv", "Fighters")
        app.find("label", "Which of these reads right?")
        self.assertFalse(harness.is_enabled(app.find("push button", "Import")))
        app.click("Cyrillic · WINDOWS-1251: Рыцарь")
        app.find("push button", "Point: “1.500” is 1.5")
        self.assertFalse(harness.is_enabled(app.find("push button", "Import")))
        app.click("Comma: “1.500” is 1500")
        app.find("label", "Rows: 1 new, 0 changed, 0 unchanged")
        app.click("Keep Row 3")
        app.find("label", "Rows: 2 new, 0 changed, 0 unchanged")
        app.click("Import")
        self.assertEqual([(row["name"], row["stats"]) for row in self.save()["fighters"][-2:]],
                         [("Рыцарь", {"hp": 1500}), ("Max", {"hp": 1500})])

    def test_a_long_table_in_json_gains_a_stat(self):
        app = self.open()
        with open(self.path("in.json"), "w") as file:
            json.dump([{"id": "impike", "stat": "hp", "value": 151},
                       {"id": "impike", "stat": "Luck", "value": 7}], file)
        self.begin_import("in.json", "Fighters")
        app.click("Luck")
        self.pick("Add as")
        app.find("label", "Add as a new stat", app.find("push button", "Luck"))
        app.click("Import")
        changed = self.save()["fighters"][0]["stats"]
        self.assertEqual((changed["hp"], changed["luck"]), (151, 7))

    def test_a_game_goes_to_another_engine(self):
        app = self.open()
        self.table("Skills")
        app.wait_focus("table", "Skills")
        app.key("ctrl+e")
        app.wait_title("Export a Sheet")
        app.click(app.find("check box", "Fill in inherited values and defaults"))
        app.choose_file("Export a Sheet", self.path("skills.csv"))
        app.find("label", "Exported skills.csv")
        with open(self.path("skills.csv"), encoding="utf-8-sig") as file:
            self.assertEqual({line["id"]: line["cue"] for line in csv.DictReader(file)}["lance"], "melee")

        app.wait_title(re.compile("Duel"))
        app.key("F10")
        app.find("menu item", "Caveats")
        app.key("x")
        app.find("menu item", "Rule Book…")
        app.key("r")
        app.choose_file("Export the Rule Book", self.path("rules.html"))
        app.find("label", "Exported rules.html")
        with open(self.path("rules.html"), encoding="utf-8") as file:
            self.assertIn("<h1>Duel: Rule Book</h1>", file.read())

        # Keys still work after the menu is left from within that submenu.
        app.key("F10")
        app.find("menu item", "Caveats")
        app.key("x")
        app.find("menu item", "Rule Book…")
        app.key("Escape")
        app.wait_focus("push button", "Main Menu")

    def test_quitting_lets_an_export_finish(self):
        pack = design.sample()
        pack["fighters"] += [dict(pack["fighters"][0], id=f"copy_{i}", name=f"Copy {i}") for i in range(8000)]
        app = self.open(pack)
        self.begin_export("many.xlsx")
        app.key("ctrl+q")
        app.process.wait(120)
        sheet = openpyxl.load_workbook(self.path("many.xlsx"), read_only=True)["fighters"]
        self.assertEqual(sum(1 for _ in sheet.rows), 1 + len(pack["fighters"]))

    def test_tab_separated_skills_gain_a_parameter_once_a_bad_column_is_skipped(self):
        app = self.open()
        self.table("Skills")
        app.wait_focus("table", "Skills")
        self.export("out.tsv")
        with open(self.path("out.tsv"), encoding="utf-8-sig") as file:
            self.assertEqual([line["id"] for line in csv.DictReader(file, delimiter="\t")],
                             [skill["id"] for skill in design.sample()["skills"]])

        with open(self.path("in.tsv"), "w", encoding="utf-16") as file:
            file.write("id\tcost\tLong Reach\nlance\t#VALUE!\t2,5\n")
        self.begin_import("in.tsv", "Skills")
        app.find("label", re.compile("B2: error.*#VALUE!"))
        self.assertFalse(harness.is_enabled(app.find("push button", "Import")))
        app.click("cost")
        self.pick("Skip")
        app.find("label", "Rows: 0 new, 0 changed, 1 unchanged")
        app.click("Long Reach")
        self.pick("new parameter")
        app.find("label", "Rows: 0 new, 1 changed, 0 unchanged")
        app.click("Import")
        wanted = design.sample()
        design.row(wanted, "skills", "lance")["params"]["long_reach"] = 2.5
        self.assertEqual(self.save(), wanted)


if __name__ == "__main__":
    harness.main()
