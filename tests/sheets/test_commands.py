"""`fray-cli export` and `import`, with Python's csv and openpyxl as the other party."""
import csv
import datetime
import io
import json
import zipfile
from pathlib import Path

import openpyxl

import tap
from commands import CommandTest

AWKWARD = ["=1+1", "<b>&", "007", 'a "b", c;\nd', "间谍"]
PACK = {
    "format": "fray-pack", "version": 1, "id": "p",
    "stats": [{"id": "hp", "name": "Health", "kind": "pool"}, {"id": "crit"}],
    "fighters": [{"id": f"00{n}", "name": name, "stats": {"hp": n + 1, "crit": -0.25}, "boss": True}
                 for n, name in enumerate(AWKWARD)],
}


class Commands(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "p.json").write_text(json.dumps(PACK))

    def imported(self, name, *options):
        self.cli("import", "p.json", "fighters", name, "--output", "out.json", *options)
        return json.loads((self.folder / "out.json").read_text())

    def refusal(self, name, *options):
        done = self.cli("import", "p.json", "fighters", name, "--output", "no.json", *options, status=2)
        self.assertFalse((self.folder / "no.json").exists())
        return done.stderr

    def save_book(self, rows, change=lambda page: None):
        book = openpyxl.Workbook()
        book.active.append(["Read me first"])
        page = book.create_sheet("Units")
        for row in rows:
            page.append(row)
        change(page)
        book.save(self.folder / "book.xlsx")

    def test_workbook_opens_elsewhere_and_comes_back(self):
        self.cli("export", "p.json", "fighters", "--output", "f.xlsx")
        book = openpyxl.load_workbook(self.folder / "f.xlsx")
        page = book["fighters"]
        expected = [(f"00{n}", name, n + 1, -0.25, True) for n, name in enumerate(AWKWARD)]
        self.assertEqual(list(page.values), [("id", "name", "hp", "crit", "boss"), *expected])
        self.assertEqual(page["B2"].data_type, "s")
        self.assertEqual(self.imported("f.xlsx"), PACK)

        page["C3"] = 99
        book.save(self.folder / "f.xlsx")
        wanted = json.loads(json.dumps(PACK))
        wanted["fighters"][1]["stats"]["hp"] = 99
        self.assertEqual(self.imported("f.xlsx"), wanted)

    def test_every_table_of_every_sample_opens_elsewhere(self):
        samples = sorted((Path(__file__).parents[2] / "data" / "samples").glob("*.fray.json"))
        self.assertTrue(samples)
        for path in samples:
            for table, rows in json.loads(path.read_text("utf-8")).items():
                if isinstance(rows, list):
                    self.cli("export", path, table, "--output", "t.xlsx")
                    ids = [cell.value for cell in openpyxl.load_workbook(self.folder / "t.xlsx")[table]["A"]]
                    self.assertEqual(ids, ["id", *(row["id"] for row in rows)], (path.name, table))

    def test_text_files_open_elsewhere_and_come_back(self):
        for ending, delimiter in [("csv", ","), ("tsv", "\t")]:
            self.cli("export", "p.json", "fighters", "--output", f"f.{ending}")
            text = (self.folder / f"f.{ending}").read_text("utf-8-sig")
            rows = list(csv.DictReader(io.StringIO(text), delimiter=delimiter))
            self.assertEqual([row["name"] for row in rows], ["'=1+1", *AWKWARD[1:]])
            self.assertEqual(rows[0]["crit"], "-0.25")
            self.assertEqual(self.imported(f"f.{ending}"), PACK)

    def test_merged_cells_and_number_formats(self):
        def dress(page):
            for merged in ["A1:C1", "A2:A3", "B2:C2", "C4:C5"]:
                page.merge_cells(merged)
            page["A4"].number_format = "000"
            page["C4"].number_format = "0%"

        self.save_book([["Units"], ["ID", "Numbers"], [None, "Max HP", "Crit"],
                        [1, 95040.000000000015, 0.3], ["002", "１２"]], dress)
        fighters = self.imported("book.xlsx")["fighters"]
        self.assertEqual([row["stats"] for row in fighters[1:3]],
                         [{"hp": 95040, "crit": 0.3}, {"hp": 12, "crit": 0.3}])

    def test_bad_cells_are_named(self):
        self.save_book([["id", "hp"], ["000", "#DIV/0!"], ["001", datetime.date(2020, 1, 2)],
                        ["002", "=1+1"], ["003", 5]])
        message = self.refusal("book.xlsx")
        for line in ["Units!B2: .*#DIV/0!", "Units!B3: .*date", "Units!B4: .*not saved"]:
            self.assertRegex(message, line)
        self.assertIn("only: Sheet, Units", self.refusal("book.xlsx", "--sheet", "Other"))

    def test_a_bad_number_does_not_hide_an_unknown_name(self):
        (self.folder / "f.csv").write_text("id,hp,skills\n000,d6,\n001,2,nothing\n")
        self.assertRegex(self.refusal("f.csv"), "B2: .*d6.*\n.*C3: .*nothing")

    def test_options_settle_doubts(self):
        text = "code;Life;Speed;Memo;name\n001;1,200;3;x;Шпик\n"
        (self.folder / "f.csv").write_bytes(text.encode("koi8-r"))
        options = ["--encoding", "KOI8-R", "--map", "code=id", "--map", "B=hp", "--add-stat", "Speed",
                   "--skip", "Memo"]
        self.assertIn("--decimal", self.refusal("f.csv", *options))
        self.assertIn("Lief", self.refusal("f.csv", "--map", "Lief=hp"))
        pack = self.imported("f.csv", *options, "--decimal", "point")
        self.assertEqual(pack["stats"][-1], {"id": "speed", "name": "Speed"})
        self.assertEqual(pack["fighters"][1]["name"], "Шпик")
        self.assertEqual(pack["fighters"][1]["stats"], {"hp": 1200, "crit": -0.25, "speed": 3})

    def test_preview_as_json(self):
        (self.folder / "f.csv").write_text("id,Health,odd\n001,5,1\n")
        report = json.loads(self.cli("import", "p.json", "fighters", "f.csv", "--json").stdout)
        self.assertEqual(report["changes"],
                         [{"cell": "B2", "id": "001", "column": "stats.hp", "before": "2", "after": "5"}])
        self.assertEqual([column.get("column") for column in report["columns"]], ["id", "stats.hp", None])

    def test_wrong_files(self):
        (self.folder / "quote.csv").write_text('id,name\n001,"Open\n002,Next\n')
        self.assertIn("B2: the quote", self.refusal("quote.csv"))
        self.assertIn("this is JSON", self.refusal("p.json"))
        with zipfile.ZipFile(self.folder / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open("_rels/.rels", "w") as part:
                for _ in range(257):
                    part.write(bytes(1 << 20))
        self.assertIn("limit of 256 MB", self.refusal("big.xlsx"))
        for table, name, part in [("fighter", "f.csv", "“fighters”?"), ("fighters", "f.ods", ".xlsx")]:
            self.assertIn(part, self.cli("export", "p.json", table, "--output", name, status=2).stderr)


if __name__ == "__main__":
    tap.main()
