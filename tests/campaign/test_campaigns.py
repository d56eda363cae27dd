"""Campaigns, through fray-cli. Every expected figure is worked out here from the rules of the two packs."""
import copy
import json
import math
from pathlib import Path

import tap
from commands import CommandTest

HERE = Path(__file__).resolve().parent
ODDS, CARRY = HERE / "odds.fray.json", HERE / "carry.fray.json"


class Campaigns(CommandTest):
    def json(self, *arguments):
        return json.loads(self.cli(*arguments, "--json").stdout)

    def write(self, value, name="changed.json"):
        (self.folder / name).write_text(json.dumps(value))
        return name

    def changed(self, path, change):
        pack = json.loads(path.read_text())
        change(pack)
        return self.write(pack)


class Funnel(Campaigns):
    """The hero has 2 HP, and each fight is two bites that take 1 with odds of a half.

    With 2 HP, a fight leaves 2 with odds 1/4 and 1 with odds 1/2. With 1 HP it leaves 1 with odds 1/4. So 3/4
    reach the hall, and 1/16 + 4/16 leave it with 2 and 1. The rest fills them up, and 3/4 of those win.
    """

    def assert_share(self, count, runs, odds):
        self.assertAlmostEqual(count / runs, odds, delta=4 * math.sqrt(odds * (1 - odds) / runs))

    def test_matches_the_odds(self):
        runs = 40000
        result = self.json("simulate", ODDS, "cave", "--battles", runs)
        stages = result["stages"]
        self.assertEqual([stage["encounter"] for stage in stages], ["gate", "hall", "lair"])
        for stage, reached, won in zip(stages, [1, 3 / 4, 5 / 16], [3 / 4, 5 / 16, 15 / 64]):
            self.assert_share(stage["reached"], runs, reached)
            self.assert_share(stage["wins"], runs, won)
        self.assertEqual([stage["reached"] for stage in stages[1:]], [stage["wins"] for stage in stages[:-1]])
        self.assertEqual({side: figures["wins"] for side, figures in result["sides"].items()},
                         {"player": stages[2]["wins"], "rats": runs - stages[1]["wins"],
                          "king": stages[2]["losses"]})
        self.assertEqual(result["deadliest_stage"], "hall")
        self.assertAlmostEqual(result["rounds"]["mean"], sum(stage["reached"] for stage in stages) / runs)
        # On arrival, and so before the rest.
        for stage, left in zip(stages, [1, (1 / 4 + 1 / 4) / (3 / 4), (1 / 16 + 2 / 16) / (5 / 16)]):
            self.assertAlmostEqual(stage["left"]["pools"]["hp"], left, delta=0.01)

    def test_a_stages_seed_ends_there(self):
        for number, stage in enumerate(self.json("simulate", ODDS, "cave", "--battles", 200)["stages"], 1):
            log = self.cli("run", ODDS, "cave", "--seed", stage["seed"]).stdout
            self.assertEqual(log.count("== cave, fight"), number)
            self.assertTrue(log.endswith(f"cave ends at fight {number} of 3.\n"), log)

    def test_threads_and_shards_change_nothing(self):
        line = ["simulate", CARRY, "journey", "--battles", 90]
        whole = self.cli(*line, "--jobs", 1, "--json").stdout
        self.assertEqual(self.cli(*line, "--jobs", 3, "--json").stdout, whole)
        for shard in 1, 2:
            self.cli(*line, "--shard", f"{shard}/2", "--output", f"{shard}.json")
        self.assertEqual(self.cli("merge", "2.json", "1.json", "--json").stdout, whole)

    def test_studies(self):
        """Without the rest, 1/16 * 3/4 + 4/16 * 1/4 = 7/64 clear it."""
        runs = 10000
        sweep = self.json("sweep", ODDS, "cave", "--vary", "constants.rest_heals=0,1", "--battles", runs)
        for cell, odds in zip(sweep["cells"], [7 / 64, 15 / 64]):
            self.assert_share(cell["sides"]["player"]["wins"], runs, odds)
        restless = self.changed(ODDS, lambda pack: pack["campaigns"][0]["stages"][2].pop("before"))
        moved = self.json("compare", ODDS, "cave", restless, "--battles", runs)
        self.assertNotIn("unread", moved)
        self.assertEqual(moved["sides"]["player"]["gained"], 0)
        self.assert_share(moved["sides"]["player"]["lost"], runs, 8 / 64)
        # Only the first stage's fighters count.
        refusal = self.cli("sweep", CARRY, "journey", "--vary",
                           "encounters.second.sides.player.items.potion=1,2",
                           status=2)
        self.assertIn("never reads", refusal.stderr)

    def test_matrix(self):
        """With 1 HP, each of the three fights is won with odds 1/4. Who bites makes no difference."""
        runs = 4000
        matrix = self.json("matrix", ODDS, "cave", "--battles", runs)
        self.assertEqual([axis["side"] for axis in matrix["axes"]], ["player", "king"])
        for cell, odds in zip(matrix["cells"], [15 / 64, 15 / 64, 1 / 64, 1 / 64]):
            self.assert_share(cell["sides"]["player"]["wins"], runs, odds)

    def test_tune(self):
        """At risk r, a hero with 2 HP wins a fight with odds 1 - r², which leaves it whole with (1 - r)²."""
        tuned = self.json("tune", ODDS, "cave", "--vary", "constants.risk=0:1:0.01", "--target", "60%")
        risk = tuned["value"]
        wins, whole, hurt = 1 - risk ** 2, (1 - risk) ** 2, 2 * risk * (1 - risk)
        self.assertAlmostEqual((whole * wins + hurt * whole) * wins, 0.6, delta=0.03)

    def test_a_report_shows_where_runs_end_only_if_some_do(self):
        for risk in 0, 1:
            self.cli("report", ODDS, "--battles", 10, "--no-audit", "--set", f"constants.risk={risk}",
                     "--output", f"{risk}.html")
            page = (self.folder / f"{risk}.html").read_text(encoding="utf-8")
            self.assertEqual("Where runs end" in page, risk == 1)

    def test_tables_and_charts(self):
        line = ["simulate", ODDS, "cave", "--battles", 50, "--set", "constants.risk=1"]
        self.assertIn("Fight 1, gate, ends the most runs: 100.0%", self.cli(*line).stdout)
        stages = self.cli(*line, "--table", "stages", "--chart", "funnel=funnel.svg").stdout.splitlines()
        self.assertEqual([row.split(",")[:4] for row in stages],
                         [["stage", "reached", "wins", "losses"], ["gate", "50", "0", "50"],
                          ["hall", "0", "0", "0"], ["lair", "0", "0", "0"]])
        self.assertIn("<svg", (self.folder / "funnel.svg").read_text())
        self.assertEqual(self.cli(*line, "--table", "left").stdout,
                         "stage,fighters,pools.hp\ngate,1,1\nhall,,\nlair,,\n")

    def test_the_packs_own_tests_pass(self):
        for pack in ODDS, CARRY:
            self.cli("test", pack)
        failure = self.cli("test", ODDS, "--set", "constants.rest_heals=0", status=1)
        self.assertIn("stage 3 of cave", failure.stdout + failure.stderr)


class CarryOver(Campaigns):
    def setUp(self):
        super().setUp()
        self.replays = self.json("run", CARRY, "journey", "--choices", "relic,prize")

    def test_fighters(self):
        second = self.replays[1]
        party = second["sides"][0]
        hero, squire, scout, ghost = party["fighters"]
        # At level 3 the attack is 3 + 2 * 2, less 2 for the curse. Luck entered as 2 once, and gained 1.
        self.assertEqual(hero["stats"],
                         {"hp": 6, "max_hp": 12, "rage": 5, "max_rage": 5, "attack": 5, "luck": 3,
                         "plan": "charge", "favourite": "chop"})
        self.assertEqual((hero["level"], hero["skills"]), (3, ["chop", "cleave", "howl"]))
        self.assertEqual(hero["skill_stats"]["player.1/chop"], {"uses": 3, "max_uses": 4})
        # The squire had 18 of 20 HP as a giant.
        self.assertEqual((squire["template"], squire["equipment"], squire["place"]),
                         ("paladin", ["halo"], "bench"))
        self.assertEqual((squire["stats"]["hp"], squire["stats"]["attack"]), (10, 120))
        self.assertEqual((scout["place"], ghost["place"]), ("fallen", "gone"))
        self.assertEqual((party["items"], party["stats"], second["stats"]),
                         ({"potion": 2}, {"gold": 30}, {"depth": 1}))
        effects = [result for result in second["rounds"][0]["actions"][0]["results"] if "effect" in result]
        self.assertEqual([(each["effect"], each["target"], each["stacks"],
                           each["rounds"]) for each in effects],
                         [("curse", "player.1", 2, 3)])

    def test_cards(self):
        zones = {zone["id"]: zone["cards"] for zone in self.replays[1]["zones"] if zone["cards"]}
        self.assertEqual(zones, {"common": ["slash.5"], "player.1.pile": ["slash.4", "slash.6"],
                                 "player.1.hand": ["slash.1"]})
        self.assertIn({"id": "slash.1", "kind": "slash", "stats": {"edge": 7}}, self.replays[1]["cards"])
        self.assertIn("relic.1", [card["id"] for card in self.replays[2]["cards"]])

    def test_an_entry_formula_sees_what_is_carried(self):
        """The enemy's attack, 3 at level 1, gains the 30 gold, the depth of 1 or the hero's level of 3."""
        for formula, attack in [("value + player.gold", 33), ("value + battle.depth", 4),
                                ("value + hero.level", 6), ("value * 2", 6)]:
            pack = self.changed(CARRY, lambda pack: pack["stats"][2].update(entry=formula))
            enemy = self.json("run", pack, "journey")[1]["sides"][1]["fighters"][0]
            self.assertEqual(enemy["stats"]["attack"], attack, formula)

    def test_each_replay_stands_alone(self):
        written = self.cli("run", CARRY, "journey", "--choices", "relic,prize", "--output",
                           "trip.replay.json")
        self.assertEqual(written.stdout.split(), [f"trip-{number}.replay.json" for number in (1, 2, 3)])
        for name, replay in zip(written.stdout.split(), self.replays):
            self.assertEqual(json.loads((self.folder / name).read_text()), replay)
            self.cli("check", name)
            self.cli("verify", name)
        self.cli("fork", "trip-3.replay.json", "--at", "0:1", "--choose", "relic", "--output",
                 "fork.replay.json")
        self.cli("verify", "fork.replay.json")
        fork = json.loads((self.folder / "fork.replay.json").read_text())
        self.assertEqual((fork["inputs"]["choices"], fork["sides"]), (["relic"], self.replays[2]["sides"]))

    def test_a_changed_carry_is_caught(self):
        def hero(change):
            return lambda replay: change(replay["inputs"]["carried"]["fighters"][0])
        for change, words in [
            (hero(lambda fighter: fighter["stats"].update(hp=7)), "the rules give 7"),
            (hero(lambda fighter: fighter.update(id="player.9")), "“id” has \"player.9\""),
            (hero(lambda fighter: fighter.update(place="moon")), "“place” has"),
            (hero(lambda fighter: fighter["stats"].update(plan="flee")), "“plan” has"),
            (hero(lambda fighter: fighter["skills"].append("dance")), "“skills” has"),
            (hero(lambda fighter: fighter["zones"]["pile"].append("slash.1")), "“hand” has"),
            (lambda replay: replay["inputs"].pop("carried"), "“fighters” has nothing"),
            (lambda replay: replay["campaign"].update(stage=4), "with a stage 4"),
        ]:
            replay = copy.deepcopy(self.replays[1])
            change(replay)
            done = self.cli("verify", self.write(replay), status=1 if "the rules give" in words else 2)
            self.assertIn(words, done.stderr)


class Mistakes(Campaigns):
    def test_are_told_before_anything_runs(self):
        def cave(**keys):
            return lambda pack: pack["campaigns"][0].update(keys)
        for change, words in [
            (cave(stages=["gate", {"encounter": "liar"}]), "cave.stages.1.encounter: there is no “liar”"),
            (cave(side="rats"), "cave.stages.2.encounter: the encounter “lair” has no side “rats”"),
            (cave(id="hall"), "“hall” already names an encounter"),
            (cave(stages=[]), "a campaign needs “stages”"),
            (cave(stages=["gate"] * 101), "at most 100 stages"),
            (cave(stages=["lair"]), "has no fighters in “lair”"),
            (cave(stages=[{"encounter": "gate", "before": "nap"}]), "there is no “nap” among the rules"),
            (lambda pack: pack["rules"][1].update(params="hours: number"), "can have no parameters"),
            (lambda pack: pack["encounters"][2]["sides"][0].update(fighters=[{"fighter": "rat",
                                                                              "as": "hero"}]),
             "is called “hero”"),
            (lambda pack: pack["stats"].append({"id": "foes", "kind": "list of fighter",
                                                "lasts": "campaign"}),
             "stats.foes.lasts: only a number"),
            (lambda pack: pack["tests"][0].update(until="1:1"), "“until” is for one battle"),
        ]:
            done = self.cli("check", self.changed(ODDS, change), status=1)
            self.assertIn(words, done.stdout + done.stderr)

    def test_a_last_stage_that_cannot_start(self):
        pack = self.changed(ODDS, lambda pack: pack["encounters"][2].update(requires=[{"that": "no",
                                                                                       "else": "Shut"}]))
        for command in "run", "simulate":
            done = self.cli(command, pack, "cave", "--set", "constants.risk=1", status=1)
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, "stage 3 of cave: .*Shut")

    def test_choices_left_over(self):
        done = self.cli("run", CARRY, "journey", "--choices", "relic,prize,prize", status=2)
        self.assertRegex(done.stderr, "stage 3 of journey: .*left over: prize;")


if __name__ == "__main__":
    tap.main()
