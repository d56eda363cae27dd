"""`fray-cli export` and `import`, with Python's csv and openpyxl as the other party."""
import csv
import datetime
import io
import json
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl

import tap
from commands import CommandTest

AWKWARD = ["=1+1", "<b>&", "007", 'a "b", c;\nd', "间谍"]
PACK = {
    "format": "fray-pack", "version": 2, "id": "p",
    "stats": [{"id": "hp", "name": "Health", "kind": "pool"}, {"id": "crit"}],
    "fighters": [{"id": f"00{n}", "name": name, "stats": {"hp": n + 1, "crit": -0.25}, "boss": True}
                 for n, name in enumerate(AWKWARD)],
}

ODS = "application/vnd.oasis.opendocument.spreadsheet"


def ods_row(*cells, attributes=""):
    """A cell is its XML, or plain text."""
    text = '<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>'
    cells = "".join(cell if cell.startswith("<table:") else text % cell for cell in cells)
    return f'<table:table-row {attributes}>{cells}<table:table-cell table:number-columns-repeated="16000"/>' \
           "</table:table-row>"


def ods_number(value, shown, kind="float", attributes=""):
    return f'<table:table-cell office:value-type="{kind}" office:value="{value}" {attributes}>' \
           f"<text:p>{shown}</text:p></table:table-cell>"


class Commands(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "p.json").write_text(json.dumps(PACK))

    def imported(self, name, *options):
        self.cli("import", "p.json", "fighters", name, "--output", "out.json", "--force", *options)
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

    def save_zip(self, name, parts):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for path, content in parts.items():
                archive.writestr(path, content)

    def edit_book(self, *replacements):
        with zipfile.ZipFile(self.folder / "book.xlsx") as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        for old, new in replacements:
            self.assertTrue(any(re.search(old, part) for part in parts.values()), old)
            parts = {name: re.sub(old, new, part) for name, part in parts.items()}
        self.save_zip("book.xlsx", parts)

    def save_ods(self, *rows):
        hidden = ods_row("id", "name", "hp", "crit", "boss")
        self.save_zip("book.ods", {"mimetype": ODS, "content.xml": f"""<office:document-content>
            <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
            <table:table table:name="Old" table:style-name="ta2">{hidden}</table:table>
            <table:table table:name="Read me">{ods_row("Hello")}</table:table>
            <table:table table:name="Units">{"".join(rows)}
              {ods_row(attributes='table:number-rows-repeated="1048000"')}</table:table>
            </office:document-content>"""})

    def test_an_ods_workbook_is_read(self):
        self.save_ods(
            ods_row(attributes='table:number-rows-repeated="2"'), ods_row("id", "name", "hp", "crit"),
            ods_row(ods_number(1, "001"), 'A<text:s text:c="2"/><text:span>B</text:span></text:p><text:p>C',
                    ods_number(1500, "1.500", attributes='table:formula="of:=3*500"'),
                    ods_number(0.125, "13 %", "percentage", 'table:number-rows-spanned="2"')),
            ods_row("002", "<table:table-cell><office:annotation><text:p>Check</text:p></office:annotation>"
                           "<text:p>'+1</text:p></table:table-cell>", "7", "<table:covered-table-cell/>"),
            ods_row("003", "Same", ods_number(2, "2", attributes='table:number-columns-repeated="2"')))
        self.assertEqual([(row["name"], row["stats"]) for row in self.imported("book.ods")["fighters"][1:4]],
                         [("A  B\nC", {"hp": 1500, "crit": 0.125}), ("+1", {"hp": 7, "crit": 0.125}),
                          ("Same", {"hp": 2, "crit": 2})])
        self.assertIn("only: Read me, Units", self.refusal("book.ods", "--sheet", "Other"))

    def test_bad_cells_of_ods_are_named(self):
        date = '<table:table-cell office:value-type="date" office:date-value="2020-01-02"/>'
        self.save_ods(ods_row("id", "hp"), ods_row("000", ods_number(0, "#DIV/0!")), ods_row("001", date),
                      ods_row("002", '<table:table-cell table:formula="of:=1+1"/>'))
        message = self.refusal("book.ods")
        for line in ["Units!B2: .*#DIV/0!", "Units!B3: .*date", "Units!B4: .*not saved"]:
            self.assertRegex(message, line)

    def test_a_placeholder_result_is_an_error_until_the_workbook_is_recalculated(self):
        self.save_book([["id", "hp", "crit"], ["001", "=76/2", 0], ["002", "=5+5"]])
        self.edit_book((r"(76/2</f>)<v ?(/>|></v>)", r"\1<v>0</v>"),
                       (r"(5\+5</f>)<v ?(/>|></v>)", r"\1<v>10</v>"))
        self.assertEqual(re.findall(r"Units!(\w+): error.*not saved", self.refusal("book.xlsx")), ["B2"])
        self.edit_book(('fullCalcOnLoad="1"', ""))
        self.assertEqual([row["stats"]["hp"] for row in self.imported("book.xlsx")["fighters"][1:3]], [0, 10])

    def test_a_text_file_saved_as_a_workbook_changes_nothing(self):
        self.cli("export", "p.json", "fighters", "--output", "f.csv")
        self.save_book(csv.reader(io.StringIO((self.folder / "f.csv").read_text("utf-8-sig"))))
        self.assertEqual(self.imported("book.xlsx"), PACK)

    def test_a_workbook_holds_only_what_xml_allows(self):
        pack = dict(PACK, fighters=[{"id": "a", "name": "a\ufffe\uffff\x01\x0b\x7f\ufdd0z", "x-\ufffe": "b"}])
        (self.folder / "odd.json").write_text(json.dumps(pack))
        self.cli("export", "odd.json", "fighters", "--output", "f.xlsx")
        with zipfile.ZipFile(self.folder / "f.xlsx") as archive:
            for name in archive.namelist():
                ElementTree.fromstring(archive.read(name))
        self.assertEqual(self.imported("f.xlsx")["fighters"][-1], pack["fighters"][0])

    def test_the_encoding_is_asked_for_with_each_reading(self):
        for encoding, name in [("cp932", "騎士"), ("big5", "騎士"), ("cp949", "기사"), ("cp1251", "Рыцарь")]:
            (self.folder / "f.csv").write_bytes(f"id,name\n001,{name}\n".encode(encoding))
            answer = re.search(rf"--encoding (\S+) +{name}", self.refusal("f.csv"))
            self.assertEqual(self.imported("f.csv", "--encoding", answer[1])["fighters"][1]["name"], name)

    def test_skipped_rows_are_listed_and_can_be_kept(self):
        (self.folder / "f.csv").write_text("name,hp\nBat,5\nMax,5\nGhost\n")
        report = json.loads(self.cli("import", "p.json", "fighters", "f.csv", "--json").stdout)
        self.assertEqual([problem["cell"] for problem in report["problems"]], ["A3", "A4"])
        pack = self.imported("f.csv", "--keep-row", "3", "--keep-row", "4")
        self.assertEqual([row["id"] for row in pack["fighters"][-3:]], ["bat", "max", "ghost"])
        self.assertIn("under the header", self.refusal("f.csv", "--keep-row", "1"))

    def test_merged_groups_are_told_apart_by_their_parent(self):
        def merge(page):
            for merged in ["A1:A2", "B1:C1", "D1:E1"]:
                page.merge_cells(merged)

        self.save_book([["id", "Easy", None, "Hard"], [None, "HP", "Crit", "HP", "Crit"],
                        ["001", 1, 2, 3, 4]], merge)
        self.assertIn("“Easy HP” and “Hard HP”", self.refusal("book.xlsx"))
        pack = self.imported("book.xlsx", "--add-stat", "Hard HP", "--skip", "Easy Crit")
        self.assertEqual(pack["fighters"][1]["stats"], {"hp": 1, "crit": 4, "hard_hp": 3})

    def test_other_kinds_of_file_are_named(self):
        (self.folder / "a.csv").write_bytes(b"%PDF-1.4\n%\xe2\xe3\n")
        (self.folder / "b.csv").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        (self.folder / "c.yaml").write_text("knight:\n  hp: 5\n")
        self.save_zip("d.xlsx", {"_rels/.rels": "", "word/document.xml": ""})
        self.save_zip("e.ods", {"mimetype": "application/vnd.oasis.opendocument.text"})
        self.save_zip("f.xlsx", {"units.csv": "id"})
        for name, kind in [("a.csv", "PDF"), ("b.csv", "PNG"), ("c.yaml", "YAML"), ("d.xlsx", "Word"),
                           ("e.ods", "ODT|OpenDocument"), ("f.xlsx", "Zip")]:
            self.assertRegex(self.refusal(name), rf"(?i)not a sheet \(.*({kind})")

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
        self.assertIn("Lief", self.refusal("f.csv", "--encoding", "KOI8-R", "--map", "Lief=hp"))
        pack = self.imported("f.csv", *options, "--decimal", "point")
        self.assertEqual(pack["stats"][-1], {"id": "speed", "name": "Speed"})
        self.assertEqual(pack["fighters"][1]["name"], "Шпик")
        self.assertEqual(pack["fighters"][1]["stats"], {"hp": 1200, "crit": -0.25, "speed": 3})

    def test_json_lists_the_mapping_and_the_changes(self):
        (self.folder / "f.csv").write_text("id,Health,odd\n001,5,1\n")
        report = json.loads(self.cli("import", "p.json", "fighters", "f.csv", "--json").stdout)
        self.assertEqual(report["changes"],
                         [{"cell": "B2", "id": "001", "column": "stats.hp", "before": "2", "after": "5"}])
        self.assertEqual([column.get("column") for column in report["columns"]], ["id", "stats.hp", None])

    def test_a_wrong_file_is_refused_with_its_cause(self):
        (self.folder / "quote.csv").write_text('id,name\n001,"Open\n002,Next\n')
        self.assertIn("B2: the quote", self.refusal("quote.csv"))
        (self.folder / "nul.csv").write_text("id,name\n001,A\0B\n")
        self.assertIn("line 2 holds a NUL", self.refusal("nul.csv"))
        (self.folder / "fenced.json").write_text("```json\n[]\n```\n")
        self.assertIn("must begin with [", self.refusal("fenced.json"))
        self.assertIn("a Fray pack", self.refusal("p.json"))
        with zipfile.ZipFile(self.folder / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open("_rels/.rels", "w") as part:
                for _ in range(257):
                    part.write(bytes(1 << 20))
        self.assertIn("limit of 256 MB", self.refusal("big.xlsx"))
        for table, name, part in [("fighter", "f.csv", "“fighters”?"), ("fighters", "f.ods", ".xlsx")]:
            self.assertIn(part, self.cli("export", "p.json", table, "--output", name, status=2).stderr)


if __name__ == "__main__":
    tap.main()
