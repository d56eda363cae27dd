"""fray-cli as a script would use it: output, exit codes, and messages that name the place."""
import json
import os
from xml.etree import ElementTree

import tap
from commands import CommandTest

EXAMPLE = ("run", "duel", "first_fight", "--choices", "wait,wait,stun,tackle,poison,lance")
DAMAGE = "rules.strike.steps.0.value"


def results(replay):
    """(round, result) in the order in which they happened."""
    def within(action):
        yield from action["results"]
        for inner in action["sub_actions"]:
            yield from within(inner)
    found = [(each["index"], result)
             for each in replay["rounds"] for action in each["actions"] for result in within(action)]
    return sorted(found, key=lambda pair: pair[1]["seq"])


class CliTest(CommandTest):
    def json(self, *arguments, status=0):
        return json.loads(self.cli(*arguments, "--json", status=status).stdout)

    def save(self, name, value):
        with open(os.path.join(self.folder, name), "w", encoding="utf-8") as file:
            json.dump(value, file)
        return name

    def text(self, name):
        with open(os.path.join(self.folder, name), encoding="utf-8") as file:
            return file.read()

    def says(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)


class Run(CliTest):
    def test_the_worked_example(self):
        replay = self.json(*EXAMPLE, "--chances", "yes,no,yes")
        state = {fighter["id"]: fighter["stats"] for side in replay["sides"] for fighter in side["fighters"]}
        impike, galecrest = state["player.1"], state["enemy.1"]
        names = ("hp", "energy", "strength", "defence", "accuracy", "dodge")
        self.assertEqual([impike[name] for name in names], [225, 33, 100, 68, 100, 100])
        self.assertEqual([galecrest[name] for name in names], [93, 14, 37, 30, 43, 40])
        after, others = {}, []
        for index, result in results(replay):
            if "stat" in result:
                self.assertEqual(state[result["target"]][result["stat"]], result["before"])
                state[result["target"]][result["stat"]] = result["after"]
            if result.get("effect") == "stunned" or result["type"] in ("item", "damage", "miss"):
                figure = result.get("rounds", result.get("amount", result.get("after")))
                others.append((index, result["type"], figure))
            after[index] = (impike["hp"], impike["energy"], galecrest["hp"], galecrest["energy"])
        self.assertEqual(after, {1: (225, 33, 93, 14), 2: (225, 29, 93, 9), 3: (225, 25, 0, 9)})
        self.assertEqual(others, [(2, "effect_added", 3), (2, "miss", None), (2, "effect_changed", 2),
                                  (3, "item", 0), (3, "damage", 92), (3, "damage", 83)])
        self.assertEqual(replay["outcome"], {"winners": ["player"], "rounds": 3})

    def test_a_stunned_tackle_deals_27(self):
        self.says(self.cli(*EXAMPLE, "--chances", "yes,yes,yes").stdout, "27 damage", "225 → 198")

    def test_set_changes_the_damage(self):
        # 40 x 1.5 = 60 in the forest, and 0.5 x 60 x 50 / 30 = 50.
        done = self.cli(*EXAMPLE, "--chances", "yes,no,yes", "--set", "fighters.impike.stats.strength=40")
        self.says(done.stdout, "takes 1 damage: HP 1 → 0 (excess 49)")

    def test_a_misspelt_stat_in_a_short_path_is_the_word_blamed(self):
        done = self.cli(*EXAMPLE, "--set", "impike.strenght=40", status=2)
        self.says(done.stderr, "no “strenght”", "“strength”")

    def test_a_pack_with_no_tests_fails_and_says_so(self):
        self.says(self.cli("test", "duel", "--set", "tests=[]", status=1).stderr, "has no tests")

    def test_a_reworded_remark_changes_no_roll(self):
        def numbers(*more):
            replay = self.json("run", "duel", "even_match", "--seed", "9", *more)
            return [result for _, result in results(replay) if result["type"] != "log"]
        self.assertEqual(numbers(), numbers("--set", 'skills.wait.steps.0.one_of=["{1 / 0}"]'))

    def test_the_same_bytes_in_any_language(self):
        command = ("run", "party", "graveyard_gate", "--seed", "18446744073709551615", "--output", "-")
        self.assertEqual(self.cli(*command).stdout,
                         self.cli(*command, env={"LC_ALL": "C", "LANGUAGE": "zh_CN"}).stdout)

    def test_a_wrong_script_is_refused_with_its_cause(self):
        for arguments, words in [
            (("--choices", "tackle"), "lance, stun, wait, poison"),
            (("--choices", "poison,poison"), "“poison” is not a legal answer"),
            (("--choices", "run_away,wait"), "left over: wait"),
            (("--choices", "run_away", "--chances", "yes"), "1 forced chance left over"),
            (("--choices", "wait,bunker", "--rolls", "11"), "11 is not from 1 to 10"),
            (("--chances", "maybe"), "“maybe”"),
            (("--seed", "-1"), "--seed"),
            (("--set", "fighters.impike.stats.strenght=1"), "strength"),
            (("--no-such-option",), "--no-such-option"),
        ]:
            self.says(self.cli("run", "duel", "first_fight", *arguments, status=2).stderr, words)
        self.says(self.cli("run", "duel", "nowhere", status=2).stderr, "first_fight, even_match")
        self.says(self.cli("run", "missing.json", "x", status=2).stderr, "missing.json")
        self.says(self.cli("rnu", status=2).stderr, "did you mean “run”")

    def test_a_division_by_zero_names_its_place(self):
        done = self.cli(*EXAMPLE, "--chances", "yes,no,yes", "--seed", "5", "--output", "out.json",
                        "--set", f"{DAMAGE}=1 + 1 / (to.hp - 1)", status=1)
        self.says(done.stderr, DAMAGE, "division by zero", "1 / (to.hp - 1)", "lance.apply_hit", "seed 5")
        self.assertEqual(os.listdir(self.folder), [])

    def test_an_endless_loop_names_its_place(self):
        loop = [{"do": "while", "test": True, "steps": [{"do": "change", "what": "who.energy", "by": 1}]}]
        change = f"rules.pay.steps={json.dumps(loop)}"
        done = self.cli("run", "duel", "first_fight", "--set", change, status=1)
        self.says(done.stderr, "work limit", "in the loop “while yes”, at rules.pay.steps.0")

    def test_an_ordered_answer_keeps_its_order_in_the_diagram(self):
        ask = {"do": "ask", "question": "choose_skill", "who": "first(fighters)", "from": "[lance, stun]",
               "max": 2, "ordered": True}
        self.cli("run", "duel", "first_fight", "--choices", "stun+lance", "--output", "a.replay.json",
                 "--set", f"rules.duel.steps={json.dumps([{'do': 'round'}, ask])}")
        done = self.cli("diagram", "a.replay.json", "--detail", "calls", "--format", "mmd", "--output", "-")
        self.says(done.stdout, "Stun, Lance")

    def test_a_side_that_may_not_enter(self):
        self.says(self.cli("run", "fleet", "in_harbour", status=1).stderr, "may not enter: ")


class Packs(CliTest):
    def test_new_gives_a_pack_that_checks(self):
        self.cli("new", "duel", "--output", "mine.fray.json")
        self.assertEqual(self.json("check", "mine.fray.json")["problems"], [])
        self.cli("new", "duel", status=2)

    def test_check_reports_every_problem(self):
        self.cli("new", "duel", "--output", "bad.fray.json", "--set", f"{DAMAGE}=from.strenght",
                 "--set", 'fighters.owlet.skills=["bit"]', "--set", "rules.stands.value=who.hp >")
        found = self.json("check", "bad.fray.json", status=1)["problems"]
        problems = {problem["path"]: problem for problem in found}
        self.assertEqual(set(problems), {DAMAGE, "fighters.owlet.skills.0", "rules.stands.value"})
        self.says(problems[DAMAGE]["message"], "did you mean “strength”")
        self.assertEqual(problems[DAMAGE]["column"], len("let damage = from.") + 1)
        with open(os.path.join(self.folder, "bad.fray.json"), encoding="utf-8") as file:
            self.says(file.readlines()[problems[DAMAGE]["line"] - 1], "from.strenght")
        self.says(self.cli("run", "bad.fray.json", "first_fight", status=2).stderr, "3 errors")

    def test_a_column_counts_characters(self):
        found = self.json("check", "duel", "--set", f"{DAMAGE}=力量 + oops", status=1)["problems"]
        self.assertEqual([problem["column"] for problem in found],
                         [len("let damage = ") + 1, len("let damage = 力量 + ") + 1])

    def test_a_new_empty_pack_has_no_rows_and_no_problems(self):
        self.cli("new", "empty", "--output", "mine.fray.json", "--set", "id=mine")
        self.assertEqual(self.json("check", "mine.fray.json")["problems"], [])
        self.assertEqual(json.loads(self.text("mine.fray.json")),
                         {"format": "fray-pack", "version": 2, "id": "mine"})

    def test_no_result_replaces_its_own_input(self):
        pack = "mine.fray.json"
        self.cli("new", "duel", "--output", pack)
        before = self.text(pack)
        for command in (("run", pack, "first_fight"), ("simulate", pack, "even_match"), ("test", pack),
                        ("compare", "duel", "even_match", pack), ("diagram", pack, "--format", "puml")):
            self.says(self.cli(*command, "--output", f"./{pack}", status=2).stderr, "will not replace")
        self.assertEqual(self.text(pack), before)
        self.cli("new", pack, "--output", pack, "--set", "id=mine")
        self.assertEqual(json.loads(self.text(pack))["id"], "mine")

    def test_new_replaces_no_other_pack_unasked(self):
        for _ in range(2):
            self.cli("new", "duel", "--output", "mine.fray.json")
        before = self.text("mine.fray.json")
        self.says(self.cli("new", "empty", "--output", "mine.fray.json", status=2).stderr, "--force")
        self.assertEqual(self.text("mine.fray.json"), before)
        self.cli("new", "empty", "--output", "mine.fray.json", "--force")
        self.assertNotIn("fighters", json.loads(self.text("mine.fray.json")))

    def test_a_newcomers_slips_are_named(self):
        rest = {"do": "change", "what": "who.hp", "by": 1}
        turn = [rest, {"do": "ask", "question": "move", "who": "who", "from": "who.skills", "as": "picked",
                       "target_as": "foe"},
                {"do": "use", "what": "picked", "user": "who", "target": "foe"}]
        pack = {
            "format": "fray-pack", "version": 1, "id": "slips", "stats": [{"id": "hp", "kind": "pool"}],
            "fighters": [{"id": "cook", "stats": {"hp": 5}, "skills": ["feed"]}],
            "skills": [{"id": "feed", "targets": "user.allies",
                        "steps": [{"do": "change", "what": "target.hp", "by": 1}]}],
            "questions": [{"id": "move", "options": "skill", "using": True}],
            "rules": [{"id": "main", "steps": [{"do": "while", "test": True, "steps": [
                {"do": "round"}, {"do": "each", "name": "who", "in": "fighters", "steps": turn}]}]}],
            "encounters": [{"id": "meal", "rule": "main", "sides": [{"id": "red", "fighters": ["cook"]}]}],
            "tests": [{"id": "coin", "encounter": "meal", "chances": [False], "rolls": [-1], "steps": [
                {"do": "let", "name": "low", "value": "not chance(99%) and roll(-1, 99) < 0"},
                {"do": "expect", "that": "low"}]}]}
        self.save("slips.json", pack)
        run = ("run", "slips.json", "meal")
        self.says(self.cli(*run, status=1).stderr, "until “aim” is turned on", "found none, in “target”\n")
        aimed = self.cli(*run, "--set", "skills.feed.aim=yes", "--set", "encounters.meal.round_limit=1")
        self.assertEqual(aimed.stderr, "")
        # Both the upkeep and the skill leave the health as it is, so the log tells neither.
        self.assertNotIn("stays at", aimed.stdout)
        self.says(self.cli(*run, "--set", "encounters.meal.sides.red.fighters=[]", status=1).stderr,
                  "no fighter is on the field")
        self.says(self.cli("test", "slips.json").stdout, "ok 1 - coin")

    def test_the_name_of_the_output_picks_its_format(self):
        simulate = ("simulate", "duel", "even_match", "--battles", "9")
        test = ("test", "duel", "running_away")
        for command, name, option in ((simulate, "a.json", "--json"), (simulate, "a.CSV", "--csv"),
                                      (test, "b.json", "--format=json"), (test, "b.xml", "--format=junit")):
            self.cli(*command, "--output", name)
            self.assertEqual(self.text(name), self.cli(*command, option).stdout)
        self.cli(*test, "--json", "--format=junit", status=2)

    def test_help_on_one_command(self):
        self.says(self.cli("help", "run").stdout, "--chances")

    def test_a_failing_row_in_each_report(self):
        broken = ("test", "duel", "stunned_deals_half", "running_away", "--set", "constants.damage_scale=100")
        self.says(self.cli(*broken, status=1).stdout, "1..2", "not ok 1 - stunned_deals_half",
                  "hero.hp = 171", "\nok 2 - running_away")
        suite = ElementTree.fromstring(self.cli(*broken, "--format", "junit", status=1).stdout)[0]
        self.assertEqual([len(case) for case in suite], [1, 0])
        self.assertEqual(self.json(*broken, status=1)["failed"], 1)
        self.cli("test", "duel", "no_such_row", status=2)


class Verify(CliTest):
    def setUp(self):
        super().setUp()
        self.replay = self.json(*EXAMPLE, "--chances", "yes,no,yes")

    def test_it_verifies_after_a_rebalance_but_not_on_it(self):
        name = self.save("a.replay.json", self.replay)
        self.cli("new", "duel", "--output", "new.fray.json", "--set", "skills.lance.params.power=1")
        self.assertTrue(self.json("verify", name)["ok"])
        self.says(self.cli("verify", name, "--pack", "new.fray.json", status=1).stderr,
                  "round 3, action 2", "“amount”", "has 83", "give 166")

    def test_any_changed_result_is_caught(self):
        for index, result in results(self.replay):
            key = list(result)[-1]
            kept, result[key] = result[key], 12345
            done = self.cli("verify", self.save("b.replay.json", self.replay), status=1)
            self.says(done.stderr, f"round {index},", f"“{key}”", "12345")
            result[key] = kept
        self.replay["outcome"]["winners"] = ["enemy"]
        self.says(self.cli("verify", self.save("c.replay.json", self.replay), status=1).stderr, "winners")

    def test_one_without_inputs_cannot_be_run(self):
        del self.replay["inputs"]
        self.says(self.cli("verify", self.save("d.replay.json", self.replay), status=2).stderr, "“inputs”")


class Simulate(CliTest):
    def test_any_number_of_jobs(self):
        command = ("simulate", "duel", "even_match", "--battles", "3000", "--json", "--jobs")
        text = self.cli(*command, "1").stdout
        self.assertEqual(text, self.cli(*command, "3").stdout)
        result = json.loads(text)
        self.assertEqual(sum(side["wins"] for side in result["sides"].values()) + result["draws"], 3000)

    def test_a_rare_failure_comes_with_its_seed(self):
        rare = ("--set", f"{DAMAGE}=20 + 0 / roll(0, 3000)")
        message = self.cli("simulate", "duel", "even_match", *rare, status=1).stderr
        seed = message.split("with seed ")[1].split()[0]
        self.says(self.cli("run", "duel", "even_match", "--seed", seed, *rare, status=1).stderr, "by zero")


if __name__ == "__main__":
    tap.main()
