"""The audit and the search for line-ups, on a ring in which the true win rates can be worked out exactly.

FRAY_AUDIT_RUNS=1000 makes a longer count of false alarms."""
import csv
import io
import itertools
import json
import os
import shlex
from pathlib import Path
from xml.etree import ElementTree

import tap
from commands import CommandTest

RING = Path(__file__).with_name("ring.fray.json").read_text()
MOST_TURNS = 60


def turns_to_fell(powers, hp=30):
    """The chance of each number of turns, for one who picks among blows of these powers at random."""
    left, chances = {hp: 1.0}, []
    for _ in range(MOST_TURNS):
        after, felled = {}, 0
        for (health, chance), power, roll in itertools.product(left.items(), powers, range(1, 21)):
            share = chance / len(powers) / 20
            if power * roll >= health:
                felled += share
            else:
                after[health - power * roll] = after.get(health - power * roll, 0) + share
        left = after
        chances.append(felled)
    return chances


def red_wins(powers, lead=0, begins=0.5):
    """Red's win rate against Blue's usual blows, when it has `lead` turns before the bout begins."""
    pairs = itertools.product(enumerate(turns_to_fell(powers)), enumerate(turns_to_fell([1])))
    return sum(p * q * (1 if red - lead < blue else begins if red - lead == blue else 0)
               for (red, p), (blue, q) in pairs)


class Ring(CommandTest):
    def setUp(self):
        super().setUp()
        self.pack = json.loads(RING)
        self.ann, self.bob = self.pack["fighters"][:2]
        self.red, self.blue = self.pack["encounters"][0]["sides"]

    def lab(self, command, options="", status=0, encounter="bout"):
        (self.folder / "ring.json").write_text(json.dumps(self.pack))
        return self.cli(command, "ring.json", encounter, *shlex.split(options), status=status)

    def json(self, command, options="", encounter="bout"):
        return json.loads(self.lab(command, options + " --json", encounter=encounter).stdout)

    def teach(self, skill, power, fighter=None):
        self.pack["skills"].append(
            {"id": skill, "name": skill.title(), "extends": "blow", "params": {"power": power}})
        (fighter or self.ann)["skills"].append(skill)

    def prefer(self, condition):
        self.pack["strategies"] = [{"id": "habit", "priorities": [{"question": "move", "if": condition}]}]
        self.red["strategy"] = "habit"


class Audit(Ring):
    def findings(self, options="--battles 1000", encounter="bout"):
        return self.json("audit", options, encounter)["findings"]

    def find(self, findings, kind, path, truth=None):
        found = [each for each in findings if (each["kind"], each["path"]) == (kind, path)]
        self.assertEqual(len(found), 1, [(each["kind"], each["path"]) for each in findings])
        if truth is not None:
            self.assertLessEqual(found[0]["interval"][0], truth)
            self.assertGreaterEqual(found[0]["interval"][1], truth)
        return found[0]

    def winner(self, example, changes=()):
        sets = "".join(" --set " + shlex.quote(change) for change in changes)
        return self.json("run", f"--seed {example['seed']}{sets}")["outcome"]["winners"]

    def test_dominant(self):
        self.teach("lance", 4)
        finding = self.find(self.findings(), "dominant", "skills.lance", 0.5 - red_wins([1, 1, 1, 4]))
        self.assertIn("Lance dominates: without it, the win rate of Red moves by -", finding["message"])
        self.assertEqual(self.winner(finding["example"]), ["red"])
        self.assertEqual(self.winner(finding["example"], finding["example"]["changes"]), ["blue"])

    def test_an_only_weapon_does_not_dominate(self):
        self.ann["skills"] = self.bob["skills"] = ["jab"]
        self.assertEqual(self.findings(), [])

    def test_harmful_skill_on_the_second_side(self):
        self.teach("feint", 0, self.bob)
        finding = self.find(self.findings(), "harmful", "skills.feint", 0.5 - red_wins([1, 1, 1, 0]))
        self.assertEqual(finding["side"], "blue")

    def test_a_shared_skill_is_banned_for_one_side_only(self):
        self.teach("feint", 0)
        self.bob["skills"].append("feint")
        harmful = [each for each in self.findings() if each["kind"] == "harmful"]
        self.assertEqual(sorted((each["side"], each["path"]) for each in harmful),
                         [("blue", "skills.feint"), ("red", "skills.feint")])

    def test_a_ban_leaves_the_skills_that_were_learnt(self):
        self.teach("feint", 0)
        self.teach("lance", 2, {"skills": []})
        self.teach("doom", 30, {"skills": []})
        self.ann["learns"] = {"lance": 2, "doom": 3}
        self.red["level"] = 2
        gain = red_wins([1, 1, 1, 2]) - red_wins([1, 1, 1, 0, 2])
        self.find(self.findings(), "harmful", "skills.feint", gain)

    def test_harmful_item_and_card(self):
        self.pack["items"] = [{"id": "mud", "steps": ["change user.hp by -5"]}]
        self.pack["cards"] = [{"id": "curse", "copies": [{}], "steps": ["change user.hp by -5"]}]
        self.red.update(items={"mud": 9}, fighters=[{"fighter": "ann", "zones": {"hand": ["curse"]}}])
        findings = self.findings()
        self.find(findings, "harmful", "items.mud")
        self.find(findings, "harmful", "cards.curse")

    def test_useless(self):
        self.teach("tap", 0.1)
        self.teach("twin", 1)
        self.pack["skills"] += [{"id": "nova", "extends": "blow", "requires": [{"that": "user.hp > 99"}]},
                                {"id": "poise", "modifiers": [{"stat": "charm", "add": 1}]}]
        self.ann["skills"] += ["nova", "poise"]
        self.prefer("option = jab")
        useless = [each["path"] for each in self.findings() if each["kind"] == "useless"]
        # The twin is not used either, but is as good as what is.
        self.assertEqual(sorted(useless), ["skills.nova", "skills.poise", "skills.tap"])

    def test_cards_that_work_by_being_held_or_are_never_drawn(self):
        relic = {"copies": [{}], "requires": [{"that": "no"}]}
        self.pack["cards"] = [
            {"id": "heart", "modifiers": [{"stat": "reach", "add": 1}], **relic},
            {"id": "bead", "modifiers": [{"stat": "charm", "add": 1}], **relic},
            {"id": "unseen", "copies": [{}], "steps": ["set target.hp to 0"]}]
        self.pack["zones"] = [{"id": "hand", "owner": "fighter", "active": True}, {"id": "stock"}]
        self.pack["encounters"][0]["deck"] = "stock"
        self.red["fighters"] = [{"fighter": "ann", "zones": {"hand": ["heart", "bead"]}}]
        self.bob["stats"]["hp"] = 45
        cards = [each for each in self.findings() if each["path"].startswith("cards.")]
        self.assertEqual([(each["kind"], each["path"]) for each in cards],
                         [("dominant", "cards.heart"), ("useless", "cards.bead")])

    def test_one_skill_and_look_ahead_beat_a_poor_strategy(self):
        self.teach("lance", 2)
        self.prefer("option = jab")
        findings = self.findings()
        self.find(findings, "one_skill", "skills.lance", red_wins([2]) - 0.5)
        self.assertIn("more use of Lance", self.find(findings, "look_ahead", "strategies.habit")["message"])
        self.assertEqual(findings[0]["kind"], "one_skill")

    def test_one_skill_beats_a_fighters_own_strategy(self):
        self.teach("lance", 2)
        self.prefer("option = jab")
        self.ann["strategy"] = self.red.pop("strategy")
        self.find(self.findings(), "one_skill", "skills.lance", red_wins([2]) - 0.5)

    def test_values_that_do_nothing(self):
        self.ann["stats"].update(charm=7, reach=1)
        self.bob["stats"]["reach"] = 50
        findings = self.findings()
        self.assertTrue(self.find(findings, "no_effect", "fighters.ann.stats.charm")["unread"])
        measured = self.find(findings, "no_effect", "fighters.bob.stats.reach", 0)
        self.assertFalse(measured["unread"])
        self.assertLess(measured["interval"][1], 0.05)

    def test_a_foregone_conclusion_makes_nothing_useless(self):
        self.ann["stats"].update(charm=7, reach=1)
        self.bob["stats"].update(reach=50, hp=1000)
        self.teach("tap", 0.1)
        self.prefer("option = jab")
        result = self.json("audit", "--battles 1000")
        self.assertTrue(result["foregone"])
        self.assertEqual([each["path"] for each in result["findings"]], ["fighters.ann.stats.charm"])

    def test_too_few_battles_prove_no_absence(self):
        self.ann["stats"]["reach"] = 1
        self.bob["stats"]["reach"] = 50
        self.assertEqual(self.findings("--battles 100"), [])

    def test_cliff(self):
        self.ann["stats"]["reach"] = 47
        self.bob["stats"]["reach"] = 50
        cliff = self.find(self.findings(), "cliff", "fighters.ann.stats.reach", red_wins([1], lead=2) - 0.5)
        self.assertEqual((cliff["value"], cliff["from"], cliff["to"]), (47, 50, 51))
        self.assertEqual(self.winner(cliff["example"], cliff["example"]["changes_before"]), ["blue"])
        self.assertEqual(self.winner(cliff["example"], cliff["example"]["changes"]), ["red"])

    def test_first_mover(self):
        self.bob["stats"]["hp"] = 36  # Which about makes up for it.
        self.pack["constants"]["red_begins"] = 1
        finding = self.find(self.findings(), "first_mover", "encounters.bout")
        self.assertEqual((finding["side"], finding["rival"]), ("red", "blue"))
        self.assertAlmostEqual(finding["difference"], 2 * red_wins([1], begins=1) - 1, delta=0.1)

    def test_an_encounter_that_inherits_its_sides(self):
        self.teach("feint", 0)
        self.pack["encounters"].append({"id": "rematch", "extends": "bout"})
        self.find(self.findings(encounter="rematch"), "harmful", "skills.feint")

    def test_campaign(self):
        self.teach("feint", 0)
        self.ann["stats"]["hp"] = 55
        self.pack["campaigns"] = [
            {"id": "cup", "side": "red", "stages": [{"encounter": "bout"}, {"encounter": "bout"}]}]
        self.find(self.findings(encounter="cup"), "harmful", "skills.feint")
        best = self.json("line-ups", "--pool cat,eve,fay --battles 200", "cup")["best"][0]
        self.assertEqual(best["fighters"], ["fay"])

    def test_false_alarms(self):
        runs = int(os.environ.get("FRAY_AUDIT_RUNS", 20))
        battles = 2000 if runs > 20 else 400
        alarms = sum(bool(self.findings(f"--battles {battles} --seed {seed}")) for seed in range(runs))
        print(f"# {alarms} false alarms in {runs} runs")
        # At a true rate of 1 in 20, this allows two standard deviations.
        self.assertLessEqual(alarms, runs / 20 + 2 * (runs * 0.05 * 0.95) ** 0.5)

    def test_forms_and_threads(self):
        self.teach("lance", 4)
        self.ann["stats"]["charm"] = 7
        outputs = [self.lab("audit", f"--battles 400 --json --jobs {jobs}").stdout for jobs in (1, 3)]
        self.assertEqual(*outputs)
        findings = json.loads(outputs[0])["findings"]
        sure = [max(each["interval"][0], -each["interval"][1]) for each in findings]
        self.assertEqual(sure, sorted(sure, reverse=True))

        rows = list(csv.DictReader(io.StringIO(self.lab("audit", "--battles 400 --csv").stdout)))
        self.assertEqual([row["message"] for row in rows], [each["message"] for each in findings])
        text = self.lab("audit", "--battles 400 --chart things=things.svg").stdout
        ElementTree.parse(self.folder / "things.svg")
        for finding in findings:
            self.assertIn(finding["message"], text)
        commands = [line.split(": ", 1)[1] for line in text.splitlines() if ": fray-cli run" in line]
        self.assertGreater(len(commands), len(findings))
        for command in commands[:3]:
            self.cli(*shlex.split(command)[1:])

    def test_a_rule_that_fails(self):
        self.pack["skills"][1]["steps"] = ["change target.hp by -1 / (user.hp - 30)"]
        self.assertIn("battle", self.lab("audit", status=1).stderr)

    def test_released_party_does_better_without_firebolt(self):
        if not os.environ.get("FRAY_AUDIT_RUNS"):
            self.skipTest("it takes most of a minute")
        released = Path(__file__).resolve().parent.parent / "released/1/party.fray.json"
        findings = json.loads(self.cli("audit", str(released), "crypt", "--json").stdout)["findings"]
        self.assertEqual(self.find(findings, "harmful", "skills.firebolt")["side"], "heroes")


class LineUps(Ring):
    POOL = ["ann", "cat", "dan", "eve", "fay"]

    def setUp(self):
        super().setUp()
        self.blue["fighters"] = ["bob", "dan"]

    def test_agrees_with_brute_force(self):
        rates = {}
        for party in itertools.combinations(self.POOL, 2):
            self.red["fighters"] = list(party)
            rates[party] = self.json("simulate", "--battles 4000 --seed 99")["sides"]["red"]["win_rate"]
        result = self.json("line-ups", f"--pool {','.join(self.POOL)} --battles 1000")
        ranked = sorted(rates, key=rates.get)
        self.assertEqual(result["parties"], 10)
        self.assertEqual([tuple(each["fighters"]) for each in result["best"][:2]], ranked[:-3:-1])
        self.assertEqual(tuple(result["worst"][0]["fighters"]), ranked[0])
        for each in result["best"] + result["worst"]:
            self.assertAlmostEqual(each["win_rate"], rates[tuple(each["fighters"])], delta=0.06)
        self.assertEqual([each["id"] for each in result["members"]], ["fay", "dan", "ann", "cat", "eve"])
        for member in result["members"]:
            having = [rate for party, rate in rates.items() if member["id"] in party]
            worth = sum(having) / 4 - (sum(rates.values()) - sum(having)) / 6
            self.assertAlmostEqual(member["difference"], worth, delta=0.05)

    def test_forms_and_threads(self):
        options = "--size 3 --side blue --battles 100"
        outputs = [self.lab("line-ups", f"{options} --json --jobs {jobs}").stdout for jobs in (1, 3)]
        self.assertEqual(*outputs)
        self.assertEqual(json.loads(outputs[0])["parties"], 20)
        self.assertIn("The best party is ", self.lab("line-ups", options + " --chart members=m.svg").stdout)
        ElementTree.parse(self.folder / "m.svg")
        rows = list(csv.DictReader(io.StringIO(self.lab("line-ups", options + " --table members").stdout)))
        self.assertEqual(len(rows), 6)

    def test_parties_that_may_not_enter(self):
        self.pack["encounters"][0]["requires"] = [
            {"that": "sum(side.members, it.hp) <= 75", "else": "too heavy"}]
        result = self.json("line-ups", "--pool cat,dan,eve,fay --size 2 --battles 100")
        self.assertEqual((result["parties"], result["refused"]), (4, 2))
        self.assertIn("too heavy", self.lab("line-ups", "--pool dan,fay --size 2", status=1).stderr)

    def test_bad_requests(self):
        self.pack["fighters"] += [{"id": f"extra{i}", "stats": {"hp": 1}} for i in range(20)]
        for options, words in [("--pool ann,zed", "no fighter “zed”"), ("--pool ann,ann", "twice"),
                               ("--pool ann --size 2", "a party of 2 cannot be made from a pool of 1"),
                               ("--size 5", "65780 parties"), ("--side green", "no side “green”")]:
            self.assertIn(words, self.lab("line-ups", options, status=2).stderr)

    def test_matrix_with_rows_and_columns(self):
        result = self.json("matrix", "--rows ann,fay --columns bob,cat,eve --battles 1000")
        self.assertEqual([axis["values"] for axis in result["axes"]], [["ann", "fay"], ["bob", "cat", "eve"]])
        self.assertEqual(result["cells"][5]["values"], ["fay", "eve"])
        self.assertAlmostEqual(result["cells"][0]["sides"]["red"]["win_rate"], 0.5, delta=0.05)
        result = self.json("matrix", "--rows ann --fighters cat,eve --battles 10")
        self.assertEqual([axis["values"] for axis in result["axes"]], [["ann"], ["cat", "eve"]])


if __name__ == "__main__":
    tap.main()
