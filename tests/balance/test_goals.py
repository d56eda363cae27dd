"""Measures, tuning to many goals, the overview and the report, on a pack whose odds are known by hand.

In `ladder`, the climber wins (base + gain × level)% of the time, loses 1d6 HP on each of 3 rungs, and drinks
a potion half of the time.
"""
import html.parser
import itertools
import json
import shlex
from pathlib import Path

import tap
from commands import CommandTest

LADDER = (Path(__file__).resolve().parent / "ladder.fray.json").read_text(encoding="utf-8")
THREE_DICE = [sum(dice) for dice in itertools.product(range(1, 7), repeat=3)]


class Ladder(CommandTest):
    def setUp(self):
        super().setUp()
        self.pack = json.loads(LADDER)
        self.write()

    def write(self, name="ladder.json"):
        (self.folder / name).write_text(json.dumps(self.pack))

    def said(self, line, status=0):
        done = self.cli(*line.split(), status=status)
        return done.stdout or done.stderr

    def json(self, line, status=0):
        return json.loads(self.said(line + " --json", status))

    def assert_covers(self, figure, truth):
        """Twice the interval, so that an unlucky seed is no failure."""
        low, high = figure["interval"]
        self.assertLessEqual(abs((low + high) / 2 - truth), high - low, figure)


class Measures(Ladder):
    def test_measures_come_to_what_the_dice_say(self):
        measures = self.json("simulate ladder.json tower")["measures"]
        self.assert_covers(measures["hp_lost"], 10.5)
        self.assert_covers(measures["potions_used"], 0.5)
        self.assert_covers(measures["drinks_left"], 4.5)
        self.assert_covers(measures["healthy"], sum(lost < 12 for lost in THREE_DICE) / 216)
        self.assertEqual([bar["from"] for bar in measures["hp_lost"]["histogram"]], list(range(3, 19)))

    def test_measures_change_no_battle(self):
        measured = self.json("simulate ladder.json tower --battles 500")
        del measured["measures"], self.pack["measures"]
        self.write()
        self.assertEqual(self.json("simulate ladder.json tower --battles 500"), measured)

    def test_a_measure_is_left_out_where_its_fighter_is_missing(self):
        self.assertEqual(list(self.json("simulate ladder.json pit --battles 5")["measures"]),
                         ["potions_used", "drinks_left"])
        self.assertIn("pit does not have", self.said("simulate ladder.json pit --statistic hp_lost", 2))

    def test_a_campaign_is_measured_from_its_first_stage_to_its_last(self):
        self.pack["campaigns"] = [{"id": "tour", "side": "up", "stages": ["tower", "tower"]}]
        self.write()
        # The second tower is climbed only after the first is won, 3 times in 10.
        self.assert_covers(self.json("simulate ladder.json tour")["measures"]["hp_lost"], 10.5 * 1.3)
        # Both are won 36% of the time if each is won 60% of the time: 20 + 2 × 20.
        goal = "--goal tour:win_rate=36%~2%@level=2 --vary constants.gain=0:40 --battles 3000"
        self.assertEqual(self.json(f"tune ladder.json {goal}")["value"], 20)

    def test_a_bad_measure_is_named(self):
        for value, command, status, words in [("roll(1, 6)", "check", 1, "rolls dice"),
                                              ("hero", "check", 1, "must give a number"),
                                              ("hero.hp > 3", "check", 1, "only a number can fall"),
                                              ("1 / (hero.hp - 30)", "simulate tower", 1, "with seed"),
                                              ("1e200", "simulate tower", 1, "at most 1e100")]:
            self.pack["measures"][0]["value"] = value
            self.write()
            name, *rest = command.split()
            done = self.cli(name, "ladder.json", *rest, status=status)
            self.assertRegex(done.stdout + done.stderr, rf"(?s)measures\.hp_lost.*{words}")

    def test_a_comparison_with_a_version_that_lacks_a_table(self):
        side = self.pack["encounters"][0]["sides"][0]["id"]
        campaign = {"id": "climb", "side": side, "stages": [{"encounter": "tower"}]}
        self.pack["campaigns"] = [campaign]
        self.write("later.json")
        edits = self.json("compare ladder.json tower later.json --battles 10")["edits"]
        self.assertEqual(edits, [{"path": "campaigns.climb", "after": campaign}])
        refusal = self.said("compare ladder.json climb later.json", 2)
        self.assertIn("the earlier version has no “climb”", refusal)

    def test_every_study_takes_a_statistic(self):
        study = "ladder.json tower --battles 1000 --statistic"
        sweep = f"sweep {study} hp_lost --vary constants.rungs=1:3"
        for rungs, cell in enumerate(self.json(sweep)["cells"], 1):
            self.assert_covers(cell["estimate"], 3.5 * rungs)
        for part in 1, 2, 3:
            self.said(f"{sweep} --shard {part}/3 --output {part}")
        self.assertEqual(json.loads(self.said("merge 2 3 1")), self.json(sweep + " --jobs 3"))
        self.assertEqual(self.json(f"matrix {study} rounds")["cells"][0]["estimate"]["value"], 3)
        compared = self.json(f"compare {study} fighters.up.1.damage_taken --change constants.rungs=5")
        self.assert_covers(compared["change"], 7)
        self.assertEqual(compared["edits"], [{"path": "constants.rungs", "before": 3, "after": 5}])
        # From 36 to 44 HP, ending above 28 takes three dice below 8, and then below 16.
        weight = self.json(f"compare {study} healthy --stats")["stats"][0]
        self.assert_covers(weight, sum(8 <= lost < 16 for lost in THREE_DICE) / 216)
        rungs = "--vary constants.rungs=1:9"
        self.assertEqual(self.json(f"tune {study} hp_lost --target 21 {rungs}")["value"], 6)
        self.assertIn("measures.healthy.mean", self.said(f"sweep {study} helthy {rungs}", 2))


class Goals(Ladder):
    VARY = "--vary constants.base=0:50 --vary constants.gain=0:40"

    def tune(self, goals, status=0, more=""):
        asked = " ".join(f"--goal {goal}" for goal in goals.split())
        result = self.json(f"tune ladder.json tower --battles 4000 {self.VARY} {asked} {more}", status)
        return result, [value["value"] for value in result["values"]]

    def test_two_values_land_on_the_answer_to_two_goals(self):
        # base + gain = 30, and base + 3 × gain = 70.
        goals = "win_rate=30%@level=1 win_rate=70%@level=3"
        result, values = self.tune(goals, more="--apply tuned.json --jobs 1")
        self.assertEqual(values, [10, 20])
        self.pack["constants"].update(base=10, gain=20)
        self.assertEqual(json.loads((self.folder / "tuned.json").read_text())["constants"],
                         self.pack["constants"])
        self.assertEqual(self.tune(goals, more="--jobs 3")[0], result)

    def test_goals_may_be_of_other_encounters_and_statistics(self):
        # The spire has no base, so gain = 25; and 5 rungs cost 17.5 HP.
        _, values = self.tune("spire:win_rate=50%~2%@up.level=2 pit:win_rate=40%~1.5% hp_lost=17.5",
                              more="--vary constants.rungs=1:9 --vary constants.thirst=0:1")
        self.assertAlmostEqual(values[0], 15, delta=1)
        self.assertEqual(values[1:], [25, 5, 0.5])

    def test_numbers_move_as_little_as_they_can(self):
        self.assertEqual(self.tune("win_rate=30%~3%")[1], [20, 10])
        # Of all that add up to 55, (40, 15) has the least (Δbase / 20)² + (Δgain / 10)².
        base, gain = self.tune("win_rate=55%~2%")[1]
        self.assertAlmostEqual(base, 40, delta=3)
        self.assertAlmostEqual(gain, 15, delta=3)

    def test_a_conflict_is_named(self):
        # The rate is a straight line in the level, and the rounds have nothing to do with it.
        goals = "win_rate=30%@level=1 rounds=3 win_rate=55%@level=2 win_rate=60%@level=3"
        result, _ = self.tune(goals, status=1, more="--apply tuned.json")
        self.assertEqual((result["outcome"], result["conflicts"]), ("conflict", [[0, 2, 3]]))
        self.assertFalse((self.folder / "tuned.json").exists())
        result, _ = self.tune("win_rate=30% rounds=5", status=1)
        self.assertEqual((result["outcome"], result["conflicts"]), ("out_of_range", [[1]]))

    def test_an_answer_far_from_a_near_miss_is_found(self):
        # Below a base of 38, each goal is easy and the two are only 6 apart. Above it, where all else looks
        # far worse, both are met at (46, 33) and nowhere else.
        self.pack["measures"] = [{"id": "one", "value": "if(base < 38, gain - 10, 40 * (base - 46))"},
                                 {"id": "other", "value": "if(base < 38, gain - 16, 40 * (gain - 33))"}]
        del self.pack["tests"]
        self.write()
        line = ("tune ladder.json tower --battles 10 --goal one=0~1 --goal other=0~1 "
                "--vary constants.gain=0:40")
        result = self.json(f"{line} --vary constants.base=0:50")
        self.assertEqual([value["value"] for value in result["values"]], [33, 46])
        self.assertIn("No values were found that meet these goals together",
                      self.said(f"{line} --vary constants.base=0:37", 1))

    def test_a_bad_goal_is_refused(self):
        for goal, words in [("win_rate", "not of the form"), ("win_rate=30", "write 0.3 or 30%"),
                            ("rounds=12%", "not a share"), ("win_rate=30%~2", "percent sign"),
                            ("cellar:win_rate=30%", "tower, spire, pit"), ("win_rate=30%@3", "level=3"),
                            ("win_rate=30%@constants.base=1", "set by a goal"), ("rounds=x", "not a number")]:
            self.assertIn(words, self.said(f"tune ladder.json tower {self.VARY} --goal {goal}", 2))


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for key, value in attrs if key in ("src", "href") or key.startswith("on")]

    def handle_data(self, data):
        self.texts.append(data)


class WholePack(Ladder):
    def test_the_overview_has_every_encounter_and_bound(self):
        overview = self.json("overview ladder.json")
        for entry, truth in zip(overview["encounters"], (0.3, 0.1, 0.3)):
            self.assert_covers(entry["result"]["sides"][entry["side"]], truth)
        self.assertEqual(overview["encounters"][1]["result"],
                         self.json("simulate ladder.json spire --battles 2000"))
        bounds = self.json("overview ladder.json --set constants.rungs=4", 1)["tests"][0]["bounds"]
        self.assertEqual(["fault" in bound for bound in bounds], [False, True])

    def test_the_report_stands_alone_and_keeps_text_as_text(self):
        self.write("old.json")
        name = '<script>alert("&amp;")</script><img src=x onerror=y>'
        for row in self.pack, self.pack["fighters"][0], self.pack["encounters"][0], self.pack["measures"][0]:
            row["name"] = name
        self.pack["constants"]["gain"] = 30
        self.write()
        self.said("report ladder.json --battles 300 --earlier old.json --audit tower --output report.html")
        text = (self.folder / "report.html").read_text(encoding="utf-8")
        page = Page(text)
        self.assertNotIn("script", page.tags)
        self.assertTrue(all(link.startswith(("#", "data:image/svg+xml")) for link in page.links), page.links)
        for words in name, "Findings", "1 bound of 2 is broken", "Constants › gain", "More than luck":
            self.assertIn(words, page.texts)

        commands = next(block for block in page.texts if block.startswith("fray-cli")).splitlines()
        (self.folder / "report.html").unlink()
        self.cli(*shlex.split(commands[0])[1:], "--jobs", 3)
        self.assertEqual((self.folder / "report.html").read_text(encoding="utf-8"), text)


if __name__ == "__main__":
    tap.main()
