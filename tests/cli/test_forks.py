"""points, fork, diff and add-test. The figures come from the duel's rules."""
import json
import os

import tap
from test_cli import EXAMPLE, CliTest, results


class ForkTest(CliTest):
    def setUp(self):
        super().setUp()
        self.replay = self.json(*EXAMPLE, "--chances", "yes,no,yes")
        self.save("a.json", self.replay)
        self.points = self.json("points", "a.json")["points"]

    def at(self, kind, number):
        return [point["at"] for point in self.points if point["kind"] == kind][number - 1]

    def fork(self, *arguments, name="b.json", parent="a.json"):
        fork = self.json("fork", parent, *arguments)
        self.assertTrue(self.json("verify", self.save(name, fork))["ok"])
        return fork

    def refuses(self, *arguments, saying):
        self.says(self.cli("fork", "a.json", *arguments, status=2).stderr, *saying)


def damage(replay, target):
    return [result["amount"] for _, result in results(replay)
            if result["type"] == "damage" and result["target"] == target]


class Fork(ForkTest):
    def test_points_are_the_scripts_questions_and_chances(self):
        self.assertEqual([point["answer"] for point in self.points if point["kind"] == "question"],
                         EXAMPLE[-1].split(","))
        self.assertEqual([point["value"] for point in self.points if point["kind"] == "chance"],
                         [True, False, True])
        self.assertRegex(self.cli("points", "a.json").stdout,
                         self.at("question", 3) + r" +Impike is asked.* stun \[lance, ")

    def test_a_name_stands_for_the_one_who_bears_it(self):
        by_id = self.json("run", "party", "crypt", "--choices", "bite@heroes.1")
        for name in "knight", "KNIGHT", "brenna", "布伦娜":
            self.assertEqual(self.json("run", "party", "crypt", "--choices", f"bite@{name}"), by_id)
        self.assertEqual(self.fork("--at", "2", "--stat", "Galecrest.hp=1"),
                         self.fork("--at", "2", "--stat", "enemy.1.hp=1"))

    def test_a_name_that_two_bear_is_refused(self):
        twins = ("--set", "fighters.rogue.name=Knight")
        self.says(self.cli("run", "party", "crypt", *twins, "--choices", "bite@knight", status=2).stderr,
                  "did you mean “bite@heroes.1”")
        self.save("a.json", self.json("run", "party", "crypt", *twins))
        self.refuses("--at", "2", "--stat", "Knight.hp=1", saying=["did you mean “heroes.1”"])

    def test_no_change_gives_the_parent(self):
        self.assertEqual(self.fork("--at", "2"), self.replay)
        self.assertTrue(self.json("diff", "a.json", "b.json")["same"])

    def test_another_choice_keeps_the_later_answers_that_were_given(self):
        fork = self.fork("--at", self.at("question", 1), "--choose", "stun")
        choices = fork["inputs"]["choices"]
        self.assertEqual(choices[0:3:2], ["stun", "stun"])
        afresh = self.fork("--at", self.at("question", 3), "--afresh")["inputs"]["choices"]
        self.assertEqual(afresh, self.json(*EXAMPLE[:-1], "wait,wait", "--chances",
                                           "yes,no,yes")["inputs"]["choices"])

    def test_a_forced_roll_is_as_if_it_were_scripted(self):
        fork = self.fork("--at", self.at("chance", 2), "--roll", "yes")
        self.assertEqual(fork["inputs"]["edits"], [{"at": self.at("chance", 2), "roll": True}])
        self.assertEqual(fork["rounds"], self.json(*EXAMPLE, "--chances", "yes,yes,yes")["rounds"])
        self.assertEqual(len(damage(fork, "player.1")), 1)
        again = self.fork("--at", self.at("chance", 2), "--roll", "no", parent="b.json", name="c.json")
        self.assertEqual((len(again["inputs"]["edits"]), again["rounds"]), (1, self.replay["rounds"]))

    def test_an_edited_stat_counts_when_options_are_checked(self):
        at = self.at("question", 3)
        fork = self.fork("--at", at, "--stat", "player.1.energy=3")
        edited = [result for _, result in results(fork) if result.get("edited")]
        self.assertEqual([(each["type"], each["stat"], each["before"], each["after"]) for each in edited],
                         [("change", "energy", 33, 3)])
        question = next(point for point in self.json("points", "b.json")["points"] if point["at"] == at)
        self.assertIn("wait", question["options"])
        self.assertNotIn("lance", question["options"])  # It costs 4.
        self.refuses("--at", at, "--stat", "player.1.energy=3", "--choose", "lance",
                     saying=["not a legal answer"])

    def test_a_pool_falls_with_its_maximum(self):
        log = self.cli("fork", "a.json", "--stat", "enemy.1.max_hp=50").stdout
        self.says(log, "HP 93 → 50 (edited)")

    def test_another_pack_is_as_if_it_were_run_on_it(self):
        change = ("--set", "skills.lance.params.power=0.25")
        self.cli("new", "duel", *change, "--output", "weak.fray.json")
        for arguments in change, ("--pack", "weak.fray.json"):
            fork = self.fork(*arguments, "--at", self.at("question", 6))
            self.assertEqual(fork["rounds"],
                             self.json(*EXAMPLE, "--chances", "yes,no,yes", *change)["rounds"])
            self.assertLess(damage(fork, "enemy.1")[1], 83)

    def test_portraits_stay(self):
        self.replay["pack"]["fighters"][0]["portrait"] = "gone.png"
        fighter = self.replay["sides"][0]["fighters"][0]
        fighter["portrait"] = "data:image/png;base64,AAAA"
        fork = self.fork("--stat", "player.1.hp=9", parent=self.save("pictured.json", self.replay))
        self.assertEqual(fork["sides"][0]["fighters"][0]["portrait"], fighter["portrait"])

    def test_an_impossible_change_is_refused_with_its_cause(self):
        question, chance = self.at("question", 3), self.at("chance", 1)
        for arguments, saying in [
            (("--at", "soon"), ["“soon”", "2:14"]),
            (("--at", "2:999"), ["no point 2:999", "the last of that round"]),
            (("--at", "9"), ["no point 9:0", "the last of the battle"]),
            (("--at", question, "--choose", "tackle"), ["“tackle”", "lance, stun"]),
            (("--at", chance, "--choose", "lance"), [chance, "no question"]),
            (("--at", "1:0", "--choose", "lance"), ["the next is at " + self.at("question", 1)]),
            (("--at", question, "--roll", "no"), [question, "no dice"]),
            (("--at", chance, "--roll", "3"), [chance, "yes or no"]),
            (("--at", chance, "--roll", "maybe"), ["truth value or a whole number"]),
            (("--stat", "hp"), ["TARGET.STAT=VALUE"]),
            (("--stat", "enemy.2.hp=1"), ["“enemy.2”", "did you mean “enemy.1”"]),
            (("--stat", "enemy.1.strenght=1"), ["did you mean “strength”"]),
            (("--stat", "enemy.1.hp=94"), ["cannot be 94", "93"]),
            (("--stat", "enemy.1.hp=yes"), ["“number”"]),
            (("--set", "encounters.first_fight.rule=nothing"), ["cannot run"]),
        ]:
            with self.subTest(arguments):
                self.refuses(*arguments, saying=saying)

    def test_an_altered_edit_does_not_verify_or_fork(self):
        fork = self.fork("--at", "2", "--stat", "enemy.1.hp=90")
        fork["inputs"]["edits"][0]["value"] = 80
        found = self.json("verify", self.save("c.json", fork), status=1)["difference"]
        self.assertEqual([found[key] for key in ("round", "action", "field", "replay", "rules")],
                         [2, 1, "amount", -3, -13])
        self.says(self.cli("fork", "c.json", status=1).stderr, "c.json: round 2")
        for edits, saying in [({}, "must be a list"), ([{"at": "2"}], "edits.0"),
                              ([{"at": 2, "roll": 1}], "a point is"),
                              ([{"at": "2:4", "roll": True}, {"at": "1:4", "roll": True}], "in the order")]:
            fork["inputs"]["edits"] = edits
            self.says(self.cli("verify", self.save("c.json", fork), status=2).stderr, saying)

    def test_repeated_options_add_up(self):
        self.assertEqual(self.json(*EXAMPLE[:-1], "wait,wait,stun", "--choices", "tackle,poison,lance",
                                   "--chances", "yes", "--chances", "no,yes"), self.replay)


class Diff(ForkTest):
    def test_from_the_first_difference(self):
        self.fork("--at", self.at("chance", 2), "--roll", "yes")
        diff = self.json("diff", "a.json", "b.json", status=1)
        shared = next(point["seq"] for point in self.points if point["at"] == self.at("chance", 2))
        self.assertEqual([diff["first"][key] for key in ("round", "after_seq", "left")],
                         [2, shared, "Galecrest misses Impike"])
        self.assertEqual(diff["lines"][0]["left"], "Galecrest misses Impike")
        with open(os.path.join(self.folder, "b.json"), encoding="utf-8") as file:
            lost = damage(json.load(file), "player.1")[0]
        self.assertEqual(diff["end"], [{"kind": "stats", "target": "player.1", "key": "hp", "left": 225,
                                        "right": 225 - lost}])
        self.says(self.cli("diff", "a.json", "b.json", status=1).stdout,
                  "\n-     Galecrest misses Impike\n+     Impike takes", "\n  Round 3\n",
                  f"HP: 225 | {225 - lost}")

    def test_replays_with_no_pack_and_another_entry(self):
        del self.replay["pack"], self.replay["inputs"]
        self.assertTrue(self.json("diff", "a.json", self.save("b.json", self.replay))["same"])
        self.says(self.cli("fork", "b.json", status=2).stderr, "“inputs”")
        self.replay["sides"][1]["fighters"][0]["stats"]["strength"] = 1
        first = self.json("diff", "a.json", self.save("b.json", self.replay), status=1)["first"]
        self.assertEqual(first, {"round": 0, "after_seq": 0, "left": "Galecrest · Strength: 37",
                                 "right": "Galecrest · Strength: 1"})


class AddTest(ForkTest):
    def add(self, *arguments, replay="a.json"):
        self.cli("add-test", "duel", "moment", replay, *arguments, "--force", "--output", "game.fray.json")
        self.assertEqual(self.json("test", "game.fray.json", "moment")["passed"], 1)
        with open(os.path.join(self.folder, "game.fray.json"), encoding="utf-8") as file:
            return json.load(file)["tests"][-1]

    def test_at_a_question_and_at_the_end(self):
        row = self.add("--at", self.at("question", 6))
        self.assertEqual((row["choices"], row["chances"], row["after_choices"]),
                         (["wait", "wait", "stun", "tackle", "poison"], ["yes", "no"], "stop"))
        self.says(row["expect"], "enemy.members[1].hp = 1", "player.members[1].energy = 29")
        self.says(self.add()["expect"], "won(player)", "not won(enemy)", "battle.round = 3")

    def test_in_the_middle_of_a_forks_action_and_it_can_fail(self):
        self.fork("--at", "2", "--stat", "player.1.energy=10")
        row = self.add("--at", self.at("chance", 1), replay="b.json")
        self.assertEqual(row["until"], self.at("chance", 1))
        self.says(row["expect"], "player.members[1].energy = 6")
        done = self.cli("test", "game.fray.json", "moment", "--set", "skills.stun.params.cost=5", status=1)
        self.says(done.stdout, "energy = 5")
        done = self.cli("test", "game.fray.json", "moment", "--set", "tests.moment.until=2:999", status=1)
        self.says(done.stdout, "never comes to this point")

    def test_a_duplicate_or_failing_test_is_not_added(self):
        self.add()
        self.says(self.cli("add-test", "game.fray.json", "moment", "a.json", "-o", "x", status=2).stderr,
                  "already has")
        self.says(self.cli("add-test", "duel", "moment", "a.json", "-o", "x", "--set",
                           "skills.stun.params.cost=5",
                           status=1).stderr, "would fail")
        self.assertFalse(os.path.exists(os.path.join(self.folder, "x")))


if __name__ == "__main__":
    tap.main()
