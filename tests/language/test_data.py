"""Lists as values, stats per choice, variables of things and fighters' own triggers, on the command line."""
import csv
import json
from pathlib import Path

import tap
from commands import CommandTest

PACK = Path(__file__).resolve().parent / "packs" / "data.fray.json"


class Data(CommandTest):
    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def stats(self, name, fighter):
        return next(row for row in self.read(name)["fighters"] if row["id"] == fighter)["stats"]

    def test_the_log_names_parts_variables_and_traits(self):
        log = self.cli("run", PACK, "meet", "--choices", "flame").stdout
        for words in ["Knight’s Ring 2: charge 0 → 1", "Red’s Flask: sips 0 → 1",
                      "Knight’s Combo: swings 2 → 3", "Troll: ward (Flame) 0 → 1",
                      "Troll’s trait triggers"]:
            self.assertIn(words, log)

    def test_a_replay_is_sound_verifies_and_forks(self):
        self.cli("run", PACK, "meet", "--output", "battle.replay.json")
        self.assertEqual(self.cli("check", "battle.replay.json").stderr, "")
        self.cli("verify", "battle.replay.json")
        knight = self.read("battle.replay.json")["sides"][0]["fighters"][0]
        self.assertEqual(knight["stats"]["weakness"], ["frost", "flame"])
        self.assertEqual(knight["stats"]["save[agility]"], 3)
        self.assertEqual(knight["item_stats"], {"red.1/ring": {"charge": 0}, "red.1/ring.2": {"charge": 0}})
        self.cli("fork", "battle.replay.json", "--at", "1:1", "--stat", "red.1.save[wits]=9",
                 "--stat", "red.1/ring.2.charge=5", "--output", "fork.replay.json")
        self.cli("verify", "fork.replay.json")

    def test_looking_ahead_does_not_use_a_hidden_part(self):
        def first_choice(seed, secret):
            done = self.cli("run", PACK, "meet", "--seed", seed, "--json",
                            "--set", "encounters.meet.sides.red.strategy=look_ahead",
                            "--set", f"troll.ward[{secret}]=-30")
            return json.loads(done.stdout)["inputs"]["choices"][0]

        for seed in range(3):
            self.assertEqual(first_choice(seed, "flame"), first_choice(seed, "frost"))

    def test_set_takes_lists_and_parts(self):
        self.cli("new", PACK, "--output", "new.fray.json", "--set", "slime.weakness=flame,frost",
                 "--set", "slime.save[wits]=5", "--set", "fighters.imp.stats.save.might=1",
                 "--set", "constants.banned=[spark]", "--set", "tables.mix.values.spark.frost=melt")
        self.assertEqual(self.stats("new.fray.json", "slime")["weakness"], ["flame", "frost"])
        self.assertEqual(self.stats("new.fray.json", "slime")["save"], {"might": 2, "agility": 2, "wits": 5})
        self.assertEqual(self.stats("new.fray.json", "imp")["save"], {"might": 1})
        self.assertEqual(self.read("new.fray.json")["constants"]["banned"], ["spark"])
        self.assertIn("did you mean “wits”?",
                      self.cli("run", PACK, "meet", "--set", "slime.save[wist]=5", status=2).stderr)

    def test_a_sheet_has_a_column_for_each_part_and_comes_back(self):
        self.cli("export", PACK, "fighters", "--output", "out.csv")
        with open(self.folder / "out.csv", encoding="utf-8-sig", newline="") as file:
            knight, slime, *others = csv.DictReader(file)
        self.assertEqual(knight["weakness"], "frost, flame")
        self.assertEqual((knight["save.agility"], knight["save.wits"], slime["save.wits"]), ("3", "", "2"))
        (self.folder / "in.csv").write_text('id,Weakness,Save (Might),marks\nslime,"Frost; spark",6,"1, 2"\n'
                                            "knight,none,,\n", encoding="utf-8")
        self.cli("import", PACK, "fighters", "in.csv", "--output", "new.fray.json")
        slime = self.stats("new.fray.json", "slime")
        self.assertEqual((slime["weakness"], slime["save"], slime["marks"]),
                         (["frost", "spark"], {"might": 6, "agility": 2, "wits": 2}, [1, 2]))
        self.assertEqual(self.stats("new.fray.json", "knight")["weakness"], [])

    def test_exported_rows_fill_an_emptied_table_again(self):
        pack = json.loads(PACK.read_text(encoding="utf-8"))
        for table in ["fighters", "tables", "stats"]:
            self.cli("export", PACK, table, "--output", f"{table}.csv")
            (self.folder / "bare.fray.json").write_text(json.dumps({**pack, table: []}), encoding="utf-8")
            self.cli("import", "bare.fray.json", table, f"{table}.csv", "--output", f"{table}.fray.json")
            self.cli("test", f"{table}.fray.json")

    def test_a_parameter_that_is_a_list_is_imported(self):
        (self.folder / "in.csv").write_text('id,hits\nburst,"[frost, flame]"\n', encoding="utf-8")
        self.cli("import", PACK, "skills", "in.csv", "--output", "new.fray.json")
        burst = next(row for row in self.read("new.fray.json")["skills"] if row["id"] == "burst")
        self.assertEqual(burst["params"], {"hits": ["frost", "flame"]})

    def test_a_part_can_be_swept(self):
        done = self.cli("sweep", PACK, "meet", "--vary", "troll.ward[flame]=0,2", "--battles", 20, "--json")
        self.assertIn("fighters.troll.stats.ward.flame", done.stdout)


if __name__ == "__main__":
    tap.main()
