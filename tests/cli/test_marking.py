"""Marking many packs by a teacher's tests, on the built-in homework."""
import copy
import csv
import io
import json
import xml.etree.ElementTree as xml

import tap
from commands import CommandTest

# The starter's skills are plain attacks and its Thorns do nothing, which is all that these three ask for.
STARTER_PASSES = ["drain_deals_damage", "drain_can_miss", "thorns_guard_only_their_holder"]


def row(pack, table, wanted):
    return next(each for each in pack[table] if each["id"] == wanted)


def solve(starter):
    pack = copy.deepcopy(starter)
    row(pack, "skills", "drain")["steps"] = [
        "let before = target.hp", "inherited", "change user.hp by floor((before - target.hp) / 2)"]
    row(pack, "skills", "double_strike")["rules"] = [
        {"id": "apply_effect", "steps": ["inherited", "inherited"]}]
    row(pack, "effects", "thorns")["triggers"] = [
        {"on": "damaged", "holder_is": "who", "steps": ["change event.by.hp by -amount"]}]
    return pack


def passes(marked):
    return [test["id"] for test in marked["tests"] if test["ok"]]


class Marking(CommandTest):
    def setUp(self):
        super().setUp()
        self.cli("new", "homework", "--output", "starter.fray.json")
        self.starter = json.loads((self.folder / "starter.fray.json").read_text(encoding="utf-8"))
        self.solution = solve(self.starter)
        self.ids = [test["id"] for test in self.starter["tests"]]

    def write(self, name, pack):
        (self.folder / name).write_text(pack if isinstance(pack, str) else json.dumps(pack), encoding="utf-8")
        return name

    def mark(self, *arguments, status=1):
        return self.cli("test", *arguments, "--tests", "homework", status=status).stdout

    def test_the_starter_fails_and_a_solution_passes(self):
        own = json.loads(self.cli("test", "starter.fray.json", "--json", status=1).stdout)
        self.assertEqual(passes(own), STARTER_PASSES)
        self.assertIn("expected: pupil.hp = 100 + 22\n  found: pupil.hp = 100", own["tests"][1]["message"])
        # A Double Strike that attacks once leaves a chance unused, and half of its damage undone.
        self.assertRegex(own["tests"][4]["message"],
                         r"left over\n  expected: rival.hp = .*\n  found: rival.hp = ")
        self.assertIn("FAIL  Drain heals its user by half",
                      self.cli("test", "starter.fray.json", "--format", "text", status=1).stdout)
        self.assertIn("8/8", self.mark(self.write("solved.json", self.solution), status=0))

    def test_a_students_own_tests_do_not_count(self):
        self.starter["tests"] = [{"id": name, "encounter": "practice", "steps": []} for name in self.ids]
        self.solution["tests"] = [{"id": "broken", "expect": ["no such thing"]}]
        easy, solved = json.loads(self.mark(self.write("easy.json", self.starter),
                                            self.write("solved.json", self.solution), "--json"))["packs"]
        self.assertEqual((passes(easy), passes(solved)), (STARTER_PASSES, self.ids))

    def test_each_fault_stays_with_its_pack_and_its_test(self):
        lacking, wrong, looping = (copy.deepcopy(self.solution) for _ in range(3))
        lacking["skills"].remove(row(lacking, "skills", "double_strike"))
        row(lacking, "fighters", "apprentice")["skills"].remove("double_strike")
        row(wrong, "skills", "drain")["steps"] = ["change user.hpp by 1"]
        row(looping, "skills", "bristle")["steps"] = ["while yes: change user.hp by 0"]
        names = [self.write("lacking.json", lacking), self.write("wrong.json", wrong), "missing.json",
                 self.write("torn.json", '{"format": '), self.write("looping.json", looping),
                 self.write("solved.json", self.solution)]
        report = json.loads(self.mark(*names, "--json"))
        self.assertEqual([(pack["file"], pack["passed"], "error" in pack) for pack in report["packs"]],
                         list(zip(names, [6, 0, 0, 0, 6, 8], [False, True, True, True, False, False])))
        self.assertEqual((report["passed"], report["failed"]), (1, 5))
        self.assertIn("hpp", report["packs"][1]["error"])

    def test_a_slow_battle_is_stopped(self):
        self.write("tests.json", {"format": "fray-pack", "version": 2, "id": "t", "tests": [
            {"id": "slow", "encounter": "practice", "round_limit": 100000, "fails": "cancelled",
             "steps": ["while yes:", "  next round", "  repeat 100000 times: change pupil.hp by 0"]},
            {"id": "quick", "encounter": "practice", "steps": []}]})
        done = self.cli("test", "homework", "--tests", "tests.json", "--time-limit", 1, "--json", status=1)
        slow, quick = json.loads(done.stdout)["packs"][0]["tests"]
        self.assertIn("stopped after 1 second", slow["message"])
        self.assertTrue(quick["ok"])

    def test_every_report_has_the_same_marks(self):
        names = ["starter.fray.json", self.write("=<b>&.json", self.solution), "missing.json"]
        titles = [test["description"]["en"] for test in self.starter["tests"]]
        first = [int(name in STARTER_PASSES) for name in self.ids]

        header, *lines = csv.reader(io.StringIO(self.mark(*names, "--format", "csv").lstrip("\ufeff")))
        self.assertEqual(header, ["file", "passed", "failed", "error"] + titles)
        self.assertEqual([[int(cell) for cell in line[4:]] for line in lines], [first, [1] * 8, [0] * 8])
        self.assertFalse(lines[1][0].startswith("="))

        suites = xml.fromstring(self.mark(*names, "--format", "junit"))
        self.assertEqual([tuple(map(suite.get, ("name", "failures", "errors"))) for suite in suites],
                         list(zip(names, "500", "008")))
        self.assertEqual([case.get("name") for case in suites[0]], titles)

        text = self.mark(*names)
        self.assertIn(f"2  {titles[1]}\n", text)
        self.assertRegex(text, r"3/8  starter.fray.json\n.*8/8  =<b>&.json\n.*0/8  missing.json\n")

    def test_bad_usage_is_refused(self):
        for arguments, words in [(["--tests", "empty"], "no tests"), (["--tests", "none.json"], "none.json"),
                                 (["--tests", "homework", "--format", "tap"], "text, csv, json or junit"),
                                 (["--format", "csv"], "tap, text, json or junit"),
                                 (["--time-limit", "soon"], "--time-limit")]:
            self.assertIn(words, self.cli("test", "homework", *arguments, status=2).stderr)


if __name__ == "__main__":
    tap.main()
