"""The lab claims only what is so. Each pack here is small enough to work its answer out by hand."""
import copy
import json
from xml.etree import ElementTree

import tap
from commands import CommandTest

# The hero wins with a chance of aim * grip * power * luck / (troll's size), which is 40%.
PACK = {
    "format": "fray-pack", "version": 1, "id": "odds",
    "constants": {"luck": 9, "spare": 3},
    "stats": [{"id": "hp", "kind": "pool", "health": True, "default": 30}, {"id": "aim", "default": 1},
              {"id": "grip", "round": "down"}, {"id": "size"}, {"id": "beauty"}],
    "fighters": [{"id": "knight", "skills": ["chop", "wave"], "stats": {"grip": 2, "beauty": 5}},
                 {"id": "troll", "stats": {"size": 100}},
                 {"id": "absent", "stats": {"size": 1}}],
    "skills": [
        {"id": "blow", "params": {"power": 7}, "steps": [
            {"do": "say", "text": "How fair: {user.beauty}"},
            {"do": "finish", "if": "chance(user.aim * user.grip * power * luck / target.size)",
             "winners": "player"}]},
        {"id": "chop", "extends": "blow", "params": {"power": 4}},
        {"id": "wave", "params": {"power": 2}, "steps": [{"do": "say", "text": "Hello"}]}],
    "effects": [{"id": "giant", "modifiers": [{"stat": "max_hp", "multiply": 2}]},
                {"id": "poison", "duration": 2, "stacking": "independent"}],
    "rules": [{"id": "main", "steps": [
        {"do": "use", "what": "chop", "user": "hero", "target": "foe"},
        {"do": "finish", "winners": "enemy"}]}],
    "encounters": [{"id": "e", "rule": "main", "constants": {"luck": 1}, "sides": [
        {"id": "player", "fighters": [{"fighter": "knight", "as": "hero"}]},
        {"id": "enemy", "fighters": [{"fighter": "troll", "as": "foe", "stats": {"size": 20}}]}]}],
}
SLOT_SIZE = "encounters.e.sides.enemy.fighters.0.stats.size"


class Claims(CommandTest):
    def setUp(self):
        super().setUp()
        self.pack = copy.deepcopy(PACK)

    def lab(self, command, options="", status=0):
        (self.folder / "pack.json").write_text(json.dumps(self.pack))
        encounter = [] if command == "test" else ["e"]
        return self.cli(command, "pack.json", *encounter, *options.split(), status=status)

    def json(self, command, options="", status=0):
        return json.loads(self.lab(command, options + " --json", status).stdout)

    def play(self, *steps, battles=10):
        self.pack["rules"][0]["steps"] = steps
        return self.json("simulate", f"--battles {battles}")

    def test_health_left_is_of_the_modified_maximum(self):
        result = self.play({"do": "apply", "effect": "giant", "to": "hero"})
        self.assertEqual(result["sides"]["player"]["health_left"]["mean"], 0.5)

    def test_health_lost_with_a_maximum_is_damage_taken(self):
        result = self.play({"do": "change", "what": "hero.max_hp", "by": -12})
        self.assertEqual(result["fighters"][0]["damage_taken"], 12)

    def test_uptime_counts_a_round_once_and_only_on_the_field(self):
        poison = [{"do": "apply", "effect": "poison", "to": who} for who in ("foe", "foe", "foe", "hero")]
        turn = [{"do": "round"}, {"do": "count_down", "what": "foe"},
                {"do": "place", "if": "round = 3", "who": "hero", "at": "fallen"}]
        ten_rounds = {"do": "each", "name": "k", "in": "range(1, 10)", "steps": turn}
        hero, foe = self.play(*poison, ten_rounds)["fighters"]
        self.assertEqual([who["effects"][0]["uptime"] for who in (hero, foe)], [0.3, 0.2])

    def test_damage_of_any_size_is_summed(self):
        for size in 2.0 ** -30, 2e12, 2.0 ** 1023:
            self.pack["stats"][0]["default"] = size
            result = self.play({"do": "set", "what": "foe.hp", "to": 0, "source": "hero"}, battles=10000)
            self.assertEqual(float(result["fighters"][0]["damage"]), size)

    def test_a_mean_beyond_the_largest_number_is_told_and_drawn_as_that(self):
        self.pack["stats"][0]["default"] = 1e308
        self.pack["skills"][2]["steps"] = [{"do": "set", "what": f"{who}.hp", "to": 0}
                                           for who in ("hero", "foe")]
        self.pack["rules"][0]["steps"] = [{"do": "use", "what": "wave", "user": "hero"}]
        self.assertIn(" 1.8e+308 ", self.lab("simulate", "--battles 3 --chart damage=a.png").stdout)

    def test_a_trigger_is_no_use(self):
        self.pack["events"] = [{"id": "turn"}]
        self.pack["skills"][2]["triggers"] = [{"on": "turn", "steps": []}]
        result = self.play({"do": "emit", "event": "turn"},
                           {"do": "use", "what": "chop", "user": "hero", "target": "foe"})
        skills = result["fighters"][0]["skills"]
        self.assertEqual([(skill["id"], skill["uses"], skill["triggers"]) for skill in skills],
                         [("chop", 1, 0), ("wave", 0, 1)])
        self.assertEqual(result["unused_skills"], [{"fighter": "player.1", "skill": "wave"}])

    def test_weights_cover_defaults_slots_and_skills_on_one_scale(self):
        result = self.json("compare", "--stats --battles 20000")
        stats = {stat["path"]: stat for stat in result["stats"]}
        # A factor that goes from 10% below to 10% above moves 40% by 8 points, whatever its real span.
        for path, span, weight in [("fighters.knight.stats.aim", [0.9, 1.1], 0.08),
                                   ("fighters.knight.stats.grip", [1, 3], 0.08),
                                   ("skills.chop.params.power", [3.6, 4.4], 0.08),
                                   (SLOT_SIZE, [18, 22], 8 / 22 - 8 / 18)]:
            self.assertEqual([stats[path]["from"], stats[path]["to"]], span)
            self.assertAlmostEqual(stats[path]["weight"], weight, delta=0.007)
        self.assertAlmostEqual(stats["fighters.knight.stats.grip"]["difference"], 0.4, delta=0.02)
        self.assertEqual({stat["path"]: stat["reason"] for stat in result["skipped"]},
                         {"fighters.knight.stats.beauty": "unread", "fighters.troll.stats.aim": "unread",
                          "skills.wave.params.power": "unread"})

    def test_a_value_that_must_be_whole_is_weighed_by_whole_steps(self):
        self.pack["rules"][0]["steps"].insert(0, {"do": "let", "name": "die", "value": "roll(1, hero.aim)"})
        aim = next(stat for stat in self.json("compare", "--stats --battles 20000")["stats"]
                   if stat["path"] == "fighters.knight.stats.aim")
        self.assertEqual([aim["from"], aim["to"]], [1, 2])
        self.assertAlmostEqual(aim["weight"], 0.08, delta=0.007)

    def test_an_unread_value_is_said_and_not_measured(self):
        unread = {"troll.size": SLOT_SIZE, "constants.luck": "encounters.e.constants.luck", "absent.size": "",
                  "troll.aim": "", "knight.size": "", "knight.beauty": "",
                  "constants.spare": "", "skills.blow.params.power": "",
                  "skills.wave.params.power": "", "effects.poison.duration": ""}
        for path, instead in unread.items():
            for command, options in [("sweep", f"--vary {path}=1:3"), ("tune", f"--vary {path}=1:3"),
                                     ("sweep", f"--vary knight.aim=1,2 --vary {path}=1,3"),
                                     ("compare", f"--change knight.aim=2 --change {path}=4")]:
                self.assertRegex(self.lab(command, options, status=2).stderr, "never reads .*" + instead)
        for path in SLOT_SIZE, "encounters.e.constants.luck", "stats.aim.default", "skills.chop.params.power":
            cells = self.json("sweep", f"--battles 200 --vary {path}=1,20")["cells"]
            self.assertNotEqual(cells[0]["sides"], cells[1]["sides"])

    def test_a_stat_is_read_only_of_those_whom_a_rule_can_reach(self):
        self.pack["stats"] += [{"id": "skill", "formula": "fighter.aim * 2"}, {"id": "mood", "owner": "side"}]
        self.pack["rules"].append({"id": "other", "params": [{"id": "who", "type": "fighter"}],
                                   "returns": "fighter", "value": "first(who.enemies)"})
        aims = ["knight.aim", "troll.aim"]
        levels = [f"encounters.e.sides.{side}.fighters.0.level" for side in ("player", "enemy")]
        moods = [f"encounters.e.sides.{side}.stats.mood" for side in ("player", "enemy")]
        for formula, (read, unread) in [
                ("hero.aim", aims), ("foe.aim", aims[::-1]), ("hero.skill", aims), ("other(foe).aim", aims),
                ("sum(player.fighters, it.aim)", aims), ("first([hero]).aim", aims),
                ("if(foe.size > 1, foe, none).skill", aims[::-1]), ("hero.level", levels),
                ("foe.side.mood", moods[::-1]),
                ("chop.power", ["skills.chop.params.power", "skills.wave.params.power"])]:
            with self.subTest(formula):
                self.pack["rules"][0]["steps"] = [
                    {"do": "finish", "if": f"chance({formula} / 10)", "winners": "player"}]
                cells = self.json("sweep", f"--battles 200 --vary {read}=1,4")["cells"]
                self.assertNotEqual(cells[0]["sides"], cells[1]["sides"])
                self.assertIn("never reads", self.lab("tune", f"--vary {unread}=1:4", status=2).stderr)

    def test_a_stat_is_read_of_anyone_whom_an_event_can_name(self):
        self.pack["events"] = [{"id": "turn", "fields": [{"id": "who", "type": "fighter"}]}]
        self.pack["skills"][2]["triggers"] = [{"on": "turn", "steps": [
            {"do": "finish", "if": "chance(event.who.aim / 10)", "winners": "player"}]}]
        self.pack["rules"][0]["steps"] = [{"do": "emit", "event": "turn", "who": "foe"}]
        moved = self.json("compare", "--change troll.aim=6")["sides"]["player"]["difference"]
        self.assertAlmostEqual(moved, 0.5, delta=0.02)

    def test_tune_claims_nothing_of_a_value_that_changes_no_battle(self):
        # For all that the rules tell, the fighter in the battle's stat could be the troll.
        self.pack["stats"].append({"id": "champion", "owner": "battle", "kind": "fighter"})
        self.pack["rules"][0]["steps"] = [
            {"do": "set", "what": "champion", "to": "hero"},
            {"do": "finish", "if": "chance(champion.aim / 2)", "winners": "player"}]
        self.assertIn("makes no difference", self.lab("tune", "--vary troll.aim=1:4", status=2).stderr)
        self.assertAlmostEqual(self.json("tune", "--vary knight.aim=0.5:2")["value"], 1, delta=0.02)

    def test_a_template_is_read_once_a_rule_can_make_it(self):
        self.pack["rules"][0]["steps"].insert(0, {"do": "become", "who": "foe", "template": "troll"})
        moved = self.json("compare", "--change troll.size=10")["sides"]["player"]["difference"]
        self.assertAlmostEqual(moved, 8 / 10 - 8 / 100, delta=0.02)

    def test_two_packs_that_differ_in_nothing_read(self):
        self.pack["fighters"][1]["stats"]["size"] = 1
        (self.folder / "other.json").write_text(json.dumps(PACK))
        self.assertIn("do not differ in anything", self.lab("compare", "other.json").stdout)
        self.assertNotIn("unread", self.json("compare", "other.json --change knight.grip=3"))

    def test_few_battles_confirm_nothing(self):
        # The win rate is from 47.2% to 48.8% all over this range, and so never within a point of 50%.
        for seed in range(20):
            result = self.json("tune", f"--vary knight.aim=1.18:1.22 --battles 50 --seed {seed}", status=1)
            self.assertNotEqual(result["outcome"], "reached")
        told = self.lab("tune", "--vary knight.aim=1.24:1.26 --battles 20", status=1).stdout
        self.assertIn("too few", told)

    def test_what_is_reached_is_within_the_tolerance(self):
        for seed in range(10):
            result = self.json("tune", f"--vary knight.aim=0.5:2 --seed {seed}")
            self.assertAlmostEqual(0.4 * result["value"], 0.5, delta=0.01)
            for end in result["confirmation"]["interval"]:
                self.assertAlmostEqual(end, 0.5, delta=0.01)

    def test_a_margin_without_its_percent_sign_is_refused(self):
        self.assertIn("0.5%", self.lab("tune", "--vary knight.aim=0.5:2 --tolerance 0.5", status=2).stderr)
        self.assertIn("0.5%", self.lab("simulate", "--target-error 0.5", status=2).stderr)
        self.assertEqual(self.json("simulate", "--target-error 0.05")["target_error"], 0.05)

    def test_tune_saves_the_tuned_value_alone(self):
        value = self.json("tune", "--vary knight.aim=0.1:2 --set knight.grip=4 --apply pack.json")["value"]
        self.pack["fighters"][0]["stats"]["aim"] = value
        (self.folder / "expected.json").write_text(json.dumps(self.pack))
        saved = self.cli("new", "expected.json", "--output", "-").stdout
        self.assertEqual((self.folder / "pack.json").read_text(), saved)

    def test_a_misspelt_check_fails(self):
        bound = {"statistic": "draws", "min": 0}
        for row, status in [({"expect": ["hero.hp = 30"], "x-by": "me", "bounds": [bound]}, 0),
                            ({"expects": ["hero.hp = 30"]}, 1), ({"bounds": [{**bound, "mx": -1}]}, 1),
                            ({"fail": "anything"}, 1), ({"steps": [{"do": "round", "expect": "no"}]}, 1)]:
            self.pack["tests"] = [{"id": "t", "encounter": "e", **row}]
            self.assertEqual("not ok" in self.lab("test", status=status).stdout, bool(status))

    def test_a_check_that_never_ran_fails(self):
        check, finish = {"do": "expect", "that": "hero.hp = 30"}, {"do": "finish", "winners": "player"}
        crash = {"do": "change", "what": "foe.hp", "by": "1 / (hero.hp - 30)"}
        self.pack["rules"].append({"id": "broken", "returns": "number", "value": crash["by"]})
        for row, unchecked in [
                ({"steps": [check, finish]}, None), ({"steps": [finish, check]}, "steps.1.that"),
                ({"steps": [{**check, "if": "hero.hp = 0"}]}, "steps.0.that"),
                ({"steps": [{"do": "each", "name": "who", "in": "player.fallen", "steps": [check]}]},
                 "steps.0.steps.0.that"),
                ({"steps": [finish, {"do": "expect", "that": "no"}]}, None),
                ({"steps": [check, crash], "fails": "by zero"}, None),
                ({"steps": [], "expect": ["broken() = 1"], "fails": "by zero"}, None),
                ({"steps": [crash, check], "fails": "by zero"}, "steps.1.that"),
                ({"steps": [crash], "fails": "by zero", "expect": ["hero.hp = 30"]}, "expect.0")]:
            self.pack["tests"] = [{"id": "t", "encounter": "e", **row}]
            told = self.lab("test", status=1 if unchecked else 0).stdout
            if unchecked:
                self.assertIn(f"tests.t.{unchecked}: “hero.hp = 30” was never checked", told)

    def test_a_failed_expectation_quotes_every_digit(self):
        self.pack["fighters"][0]["stats"]["aim"] = 0.3000001
        self.pack["records"] = [{"id": "box", "fields": [{"id": "size", "type": "number"}]}]
        for name, value, wanted in [("one", "hero.aim", "0.3"), ("all", "[hero.aim]", "[0.3]"),
                                    ("boxed", "box(hero.aim)", "box(0.3)")]:
            formula = "first(all) = 0.3" if name == "all" else f"{name} = {wanted}"
            self.pack["tests"] = [{"id": "t", "encounter": "e", "steps": [
                {"do": "let", "name": name, "value": value}, {"do": "expect", "that": formula}]}]
            self.assertRegex(self.lab("test", status=1).stdout, name + r" = .*0\.3000001")

    def test_a_bound_that_is_barely_missed_shows_by_how_much(self):
        self.pack["tests"] = [{"id": "t", "encounter": "e", "battles": 1,
                               "bounds": [{"statistic": "battles", "min": 1.00001}]}]
        self.assertIn("at least 1.00001", self.lab("test", status=1).stdout)

    def test_a_run_with_no_tests_fails(self):
        self.assertIn("no tests", self.lab("test", status=1).stderr)

    def test_xml_is_well_formed_whatever_the_text(self):
        odd = "a\ufffe\uffff\x01\x85<&\"b"
        self.pack["fighters"][0]["name"] = self.pack["encounters"][0]["sides"][0]["name"] = odd
        self.pack["tests"] = [{"id": "t", "encounter": "e", "expect": ["hero = foe"]}]
        suite = ElementTree.fromstring(self.lab("test", "--format junit", status=1).stdout).find("testsuite")
        self.assertEqual(suite.attrib, {"name": "odds", "tests": "1", "failures": "1", "errors": "0"})
        self.assertIn('a\ufffd\ufffd  <&"b', suite.find("testcase/failure").text)
        self.lab("simulate", "--battles 5 --chart a.svg --chart a.png")
        self.assertTrue(ElementTree.parse(self.folder / "a.svg").getroot().tag.endswith("svg"))


if __name__ == "__main__":
    tap.main()
