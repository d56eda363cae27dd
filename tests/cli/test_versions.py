"""A pack whose steps are maps, as in version 1, and its upgrade to text are one pack to every command."""
import csv
import json
import re
import shutil

import tap
from test_cli import CliTest
from test_released import RELEASED, read

OLD_PACKS = sorted(RELEASED.glob("1/*.fray.json"))
OLD_DUEL = RELEASED / "1" / "duel.fray.json"
REFUSED = {"in_harbour"}  # The encounter that shows a side which may not enter.

COIN = """{
  "format": "fray-pack", "version": 1, "id": "coin",
  "constants": { "unread": 1 },
  "fighters": [ { "id": "pawn" } ],
  "rules": [
    { "id": "toss", "params": [ { "id": "odds", "type": "number" }, { "id": "bonus", "type": "number" } ],
      "defaults": { "bonus": 0 },
      "steps": [
        // Heads.
        { "do": "finish", "if": "chance(odds + bonus)", "winners": "heads" },
        { "do": "finish", "winners": "tails" } ] },
    { "id": "main", "steps": [ { "do": "toss", "odds": "0.2" } ] } ],
  "encounters": [ { "id": "game", "rule": "main",
    "sides": [ { "id": "heads", "fighters": [ "pawn" ] }, { "id": "tails", "fighters": [ "pawn" ] } ] } ]
}"""
TOSS = ["# Heads.", "if chance(odds + bonus): finish won by heads", "finish won by tails"]
ODDS = "rules.main.steps.0.odds"


class VersionsTest(CliTest):
    def upgrade(self, pack, *options):
        self.cli("new", pack, "--output", "new.json", "--force", *options)
        return "new.json"

    def rules_of(self, name):
        return {rule["id"]: rule for rule in json.loads(self.text(name))["rules"]}

    def write_coins(self):
        """The same pack in both versions. The new one gives its argument in order."""
        (self.folder / "old.json").write_text(COIN)
        self.upgrade("old.json", "--set", 'rules.main.steps=["# Toss.", "toss(0.2)  # Once."]')


class Migration(VersionsTest):
    def test_every_encounter_plays_the_same(self):
        for old in OLD_PACKS:
            new = self.upgrade(old)
            self.assertNotIn('"do"', self.text(new))
            for encounter in (row["id"] for row in read(old)["encounters"]):
                for command, *options in [("run", "--seed", 7), ("run", "--seed", 8, "--json", "--no-pack"),
                                          ("simulate", "--battles", 10, "--json")]:
                    with self.subTest(pack=old.name, encounter=encounter, command=command):
                        status = 1 if encounter in REFUSED else 0
                        before, after = (self.cli(command, pack, encounter, *options, status=status)
                                         for pack in (old, new))
                        self.assertEqual((after.stdout, after.stderr), (before.stdout, before.stderr))

    def test_every_test_row_passes_before_and_after(self):
        for old in OLD_PACKS:
            with self.subTest(old.name):
                after = self.json("test", self.upgrade(old))
                self.assertEqual(after, self.json("test", old))
                self.assertEqual(after["passed"], len(read(old)["tests"]))

    def test_every_replay_verifies_on_the_upgraded_pack(self):
        for old in OLD_PACKS:
            with self.subTest(old.name):
                replay = old.with_name(old.name.replace(".fray.", ".replay."))
                self.assertTrue(self.json("verify", replay, "--pack", self.upgrade(old))["ok"])

    def test_problems_keep_their_paths(self):
        def problems(pack):
            found = self.json("check", pack, status=1)["problems"]
            return sorted((each["path"], each["message"]) for each in found)

        for old in OLD_PACKS:
            with self.subTest(old.name):
                broken = re.sub(r"\.(hp|standing)\b", r".\1x", old.read_text(encoding="utf-8"))
                (self.folder / "broken.json").write_text(broken, encoding="utf-8")
                before = problems("broken.json")
                self.assertTrue(any(".steps." in path for path, _ in before))
                self.assertEqual(problems(self.upgrade("broken.json")), before)

    def test_a_step_that_no_line_can_say_is_kept_as_json(self):
        steps = [{"do": "change", "what": "x"}, {"do": "break", "odd": [1]}, {"by": 2}]
        self.save("old.json", {"format": "fray-pack", "version": 1, "id": "p",
                               "rules": [{"id": "r", "steps": steps}]})
        lines = self.rules_of(self.upgrade("old.json"))["r"]["steps"]
        self.assertEqual([json.loads(line) for line in lines], steps)


class Commands(VersionsTest):
    def setUp(self):
        super().setUp()
        self.write_coins()

    def test_new_writes_text_with_the_comments(self):
        rules = self.rules_of(self.upgrade("old.json", "--set", f"{ODDS}=0.5"))
        self.assertEqual(rules["toss"],
                         {"id": "toss", "params": "odds: number, bonus: number = 0", "steps": TOSS})
        self.assertEqual(rules["main"]["steps"], ["toss(odds: 0.5)"])

    def test_a_replay_holds_its_pack_as_text(self):
        pack = self.json("run", "old.json", "game")["pack"]
        self.assertEqual((pack["version"], pack["rules"][1]["steps"]), (2, ["toss(odds: 0.2)"]))

    def test_sweep_and_compare_follow_a_path_into_steps(self):
        for command, *options in [("sweep", "--vary", f"{ODDS}=0.1:0.9"),
                                  ("compare", "--change", f"{ODDS}=0.7"),
                                  ("sweep", "--vary", "rules.toss.defaults.bonus=0:0.5")]:
            with self.subTest(options):
                before, after = (self.json(command, pack, "game", "--battles", 50, *options)
                                 for pack in ("old.json", "new.json"))
                # The two packs spell the step differently, and an edit quotes it.
                self.assertEqual(len(after.pop("edits", [])), len(before.pop("edits", [])))
                self.assertEqual(after, before)
                self.assertNotIn("unread", after)

    def test_tune_changes_only_its_number(self):
        self.cli("tune", "new.json", "game", "--vary", f"{ODDS}=0:1", "--target", "60%",
                 "--apply", "new.json")
        above, call = self.rules_of("new.json")["main"]["steps"]
        self.assertEqual(above, "# Toss.")
        self.assertAlmostEqual(float(re.fullmatch(r"toss\((.*)\)  # Once\.", call)[1]), 0.6, delta=0.05)

    def test_an_edit_of_an_old_pack_keeps_its_comments(self):
        self.cli("run", "old.json", "game", "--output", "replay.json")
        (self.folder / "rows.csv").write_text("id,name\npawn,Pawn\n")
        for command in [("add-test", "old.json", "t", "replay.json", "--output"),
                        ("import", "old.json", "fighters", "rows.csv", "--output"),
                        ("tune", "old.json", "game", "--vary", f"{ODDS}=0:1", "--apply")]:
            with self.subTest(command[0]):
                self.cli(*command, command[0] + ".json")
                self.assertEqual(self.rules_of(command[0] + ".json")["toss"]["steps"], TOSS)

    def test_a_value_that_is_never_read_is_noticed_in_a_row_of_text(self):
        done = self.cli("sweep", "duel", "first_fight", "--vary", "skills.lance.params.unused=1:2",
                        "--set", 'skills.lance.params={"cost": 4, "power": 0.5, "unused": 1}', status=2)
        self.says(done.stderr, "never reads")

    def test_compare_finds_no_change_between_the_versions(self):
        new = self.upgrade("old.json")
        self.assertTrue(self.json("compare", "old.json", "game", new, "--battles", 20)["unread"])

    def test_a_fork_on_the_other_version_keeps_the_later_edits(self):
        shutil.copy(RELEASED / "1" / "forked.replay.json", self.folder / "parent.json")
        own = self.save("own.json", read(self.folder / "parent.json")["pack"])
        pack = json.loads(self.text(self.upgrade(own)))
        pack["rules"][0]["steps"].insert(0, "# A comment.")
        self.cli("fork", "parent.json", "--pack", self.save("new.json", pack), "--output", "fork.json")
        self.assertTrue(self.json("diff", "parent.json", "fork.json")["same"])

    def test_shards_of_both_versions_merge(self):
        for number, pack in enumerate(("old.json", self.upgrade("old.json")), 1):
            self.cli("simulate", pack, "game", "--battles", 40, "--shard", f"{number}/2",
                     "--output", f"{number}.json")
        self.assertEqual(self.json("merge", "1.json", "2.json"),
                         self.json("simulate", "old.json", "game", "--battles", 40))

    def test_the_class_diagram_is_the_same(self):
        self.cli("diagram", OLD_DUEL, "--output", "old.puml")
        new = self.upgrade(OLD_DUEL, "--set", 'skills.bite.steps=["# Later."]')
        self.cli("diagram", new, "--output", "new.puml")
        self.assertEqual(self.text("new.puml"), self.text("old.puml"))


class Sheets(VersionsTest):
    def setUp(self):
        super().setUp()
        self.write_coins()

    def write_sheet(self, rows):
        with open(self.folder / "sheet.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return "sheet.csv"

    def write_old_sheet(self, rows, keys):
        """With JSON in the nested cells, as version 1 was exported."""
        cells = [[row["id"], *(json.dumps(row[key]) if key in row else "" for key in keys)] for row in rows]
        return self.write_sheet([["id", *keys], *cells])

    def imported(self, sheet):
        self.cli("import", "new.json", "rules", sheet, "--output", "out.json", "--force")
        return self.rules_of("out.json")

    def test_a_cell_of_steps_is_their_text(self):
        for pack in ("old.json", "new.json"):
            self.cli("export", pack, "rules", "--output", "rules.csv")
            with open(self.folder / "rules.csv", newline="", encoding="utf-8-sig") as file:
                toss = next(csv.DictReader(file))
            self.assertEqual((toss["params"], toss["steps"]),
                             ("odds: number, bonus: number = 0", "\n".join(TOSS)))
            self.assertEqual(self.json("import", pack, "rules", "rules.csv")["changes"], [])

    def test_typed_cells_are_imported_as_lines(self):
        sheet = self.write_sheet([["steps", "id", "params"],
                                  ["# Twice.\r\nif a > 1:\r\n  toss(a)\r\n", "r", "a: number"]])
        self.assertEqual(self.imported(sheet)["r"],
                         {"id": "r", "params": "a: number", "steps": ["# Twice.", "if a > 1:", "  toss(a)"]})

    def test_a_line_that_does_not_parse_is_refused_at_its_cell(self):
        sheet = self.write_sheet([["id", "steps"], ["main", "toss(1)\nchange a with 2"]])
        done = self.cli("import", "new.json", "rules", sheet, status=2)
        self.says(done.stderr, "B2", "steps.1", "expected “by”")

    def test_empty_steps_come_back_as_a_key(self):
        self.upgrade("old.json", "--set", "rules.main.steps=[]")
        self.cli("export", "new.json", "rules", "--output", "rules.xlsx")
        self.write_coins()
        self.assertEqual(self.imported("rules.xlsx")["main"]["steps"], [])

    def test_an_old_sheet_is_no_change(self):
        for old in OLD_PACKS:
            new = self.upgrade(old)
            for table, keys in [("rules", ["params", "defaults", "steps"]),
                                ("skills", ["steps", "rules", "triggers"])]:
                with self.subTest(pack=old.name, table=table):
                    sheet = self.write_old_sheet(read(old)[table], keys)
                    self.assertEqual(self.json("import", new, table, sheet)["changes"], [])

    def test_an_edit_in_an_old_sheet_changes_only_its_value(self):
        toss = json.loads(COIN.replace("// Heads.", ""))["rules"][0]
        toss["defaults"]["bonus"] = 0.5
        toss["steps"][1]["winners"] = "heads"
        self.assertEqual(self.imported(self.write_old_sheet([toss], ["params", "defaults", "steps"]))["toss"],
                         {"id": "toss", "params": "odds: number, bonus: number = 0.5",
                          "steps": [*TOSS[:2], "finish won by heads"]})


if __name__ == "__main__":
    tap.main()
