"""What a team with its own engine is given: resolved data and sheets, the rule book, and test vectors."""
import csv
import json
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import tap
from commands import CommandTest

SAMPLES = Path(__file__).resolve().parents[2] / "data/samples"
PACK = {
    "format": "fray-pack", "version": 2, "id": "small", "constants": {"luck": "5%"},
    "choices": [{"id": "element", "values": ["fire", "ice"]}],
    "stats": [{"id": "hp", "kind": "pool", "health": True, "default": 9}, {"id": "might"},
              {"id": "guard", "per": "element", "default": 2}, {"id": "born", "kind": "element"}],
    "fighters": [{"id": "pawn", "stats": {"guard": {"ice": 7}}, "growth": {"hp": {"3": 19}},
                  "learns": {"jab": 2}}],
    "events": [{"id": "struck"}],
    "skills": [
        {"id": "blow", "abstract": True, "tags": ["melee"], "params": {"cost": 2, "odds": "30%"},
         "badge": {"en": "{cost} MP", "zh_CN": "{cost} 法力"}, "cue": "melee",
         "steps": ["change target.hp by -1"],
         "triggers": [{"on": "struck", "steps": ["change holder.hp by 1"]}]},
        {"id": "jab", "description": "Costs {cost * 2}.", "extends": "blow", "tags": ["quick"],
         "params": {"odds": 1}, "steps": ["inherited", "change user.hp by -cost"],
         "triggers": [{"on": "struck", "priority": 3, "steps": ["change holder.hp by 2"]}]}],
    "rules": [{"id": "main", "steps": ["emit struck()"]}],
    "encounters": [{"id": "yard", "rule": "main", "sides": [{"id": "us", "level": 2, "fighters": ["pawn"]}]},
                   {"id": "hall", "extends": "yard", "sides": [{"id": "us", "name": "Us"}]}]}


class Exports(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("small.fray.json", PACK)

    def write(self, name, value):
        (self.folder / name).write_text(json.dumps(value))
        return name

    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def sheet(self, *arguments):
        self.cli("export", *arguments, "--output", "sheet.csv")
        with open(self.folder / "sheet.csv", encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def import_rows(self, table, rows):
        with open(self.folder / "sheet.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            writer.writerows(rows)
        done = self.cli("import", "small.fray.json", table, "sheet.csv", "--json",
                        "--output", "new.fray.json", "--force")
        return json.loads(done.stdout), self.read("new.fray.json")[table]


class ResolvedData(Exports):
    def test_rows_have_what_they_inherit_and_their_defaults(self):
        data = json.loads(self.cli("resolve", "small.fray.json").stdout)
        jab, pawn = data["skills"][1], data["fighters"][0]
        self.assertEqual(data["constants"], {"luck": 0.05})
        self.assertEqual(data["skills"][0]["params"], {"cost": 2, "odds": 0.3})
        self.assertEqual((jab["params"], jab["tags"], jab["cue"]),
                         ({"cost": 2, "odds": 1}, ["melee", "quick"], "melee"))
        self.assertEqual((jab["description"], jab["badge"]["en"], jab.get("abstract")),
                         ("Costs 4.", "2 MP", None))
        self.assertEqual([(each.get("from"), each["priority"]) for each in jab["triggers"]],
                         [("blow", 0), (None, 3)])
        (use,) = jab["rules"]
        self.assertEqual((use["id"], use["steps"][0], use["overrides"]["from"]), ("use", "inherited", "blow"))
        self.assertEqual(pawn["stats"], {"hp": 9, "might": 0, "guard": {"fire": 2, "ice": 7}})
        self.assertEqual([(row["level"], row["stats"]["hp"], row["skills"]) for row in pawn["levels"][:3]],
                         [(1, 9, []), (2, 14, ["jab"]), (3, 19, ["jab"])])
        hall = data["encounters"][1]
        self.assertEqual((hall["rule"], hall["seed"], hall["sides"][0]["name"]), ("main", 1, "Us"))
        self.assertEqual(hall["sides"][0]["fighters"],
                         [{"fighter": "pawn", "place": "field", "slot": 1, "level": 2}])
        replay = json.loads(self.cli("run", "small.fray.json", "hall", "--json").stdout)
        entry = replay["sides"][0]["fighters"][0]
        self.assertEqual((entry["stats"]["born"], entry["stats"]["max_hp"]), (None, 14))

    def test_the_sheet_of_levels_has_a_row_for_each(self):
        rows = self.sheet("small.fray.json", "levels", "--top-level", 2)
        self.assertEqual([(row["fighter"], row["level"], row["hp"], row["skills"]) for row in rows],
                         [("pawn", "1", "9", ""), ("pawn", "2", "14", "jab")])

    def test_it_is_refused_for_a_pack_with_errors_and_as_a_sheet(self):
        for command in ("resolve", "rule-book", "vectors"):
            self.cli(command, "small.fray.json", "--set", "skills.jab.extends=jab", "-o", "out", status=2)
        self.cli("resolve", "small.fray.json", "--output", "data.json")
        refused = self.cli("import", "small.fray.json", "skills", "data.json", status=2)
        self.assertIn("another engine", refused.stderr)


class ResolvedSheets(Exports):
    def test_no_inherited_value_is_blank_and_none_comes_back_as_the_rows_own(self):
        self.assertEqual(self.sheet("small.fray.json", "skills")[1]["cost"], "")
        jab = self.sheet("small.fray.json", "skills", "--resolved")[1]
        self.assertEqual((jab["cost"], jab["tags"], jab["badge.en"]), ("2", "melee, quick", "{cost} MP"))
        tables = [("small.fray.json", table) for table in ("skills", "fighters", "stats", "encounters")]
        for pack, table in tables + [("party", "skills"), ("party", "effects"), ("deck", "cards")]:
            rows = self.sheet(pack, table, "--resolved")
            report = json.loads(self.cli("import", pack, table, "sheet.csv", "--json").stdout)
            self.assertEqual((report["changes"], report["problems"], report["unchanged"]),
                             ([], [], len(rows)))

    def test_only_an_edited_cell_becomes_the_rows_own(self):
        rows = self.sheet("small.fray.json", "skills", "--resolved")
        report, skills = self.import_rows("skills", [rows[0], rows[1] | {"cost": "5"}])
        self.assertEqual(skills, [PACK["skills"][0], PACK["skills"][1] | {"params": {"odds": 1, "cost": 5}}])
        self.assertEqual((report["changed"], report["unchanged"], len(report["changes"])), (1, 1, 1))
        rows = self.sheet("small.fray.json", "fighters", "--resolved")
        _, (pawn,) = self.import_rows("fighters", [rows[0] | {"might": "4"}])
        self.assertEqual(pawn["stats"], {"guard": {"ice": 7}, "might": 4})

    def test_a_row_follows_its_parent_only_if_the_sheet_says_so(self):
        blow, jab = self.sheet("small.fray.json", "skills", "--resolved")
        report, skills = self.import_rows("skills", [blow | {"cost": "6"}, jab | {"cost": "6"}])
        self.assertEqual((skills[1], report["problems"]), (PACK["skills"][1], []))
        report, skills = self.import_rows("skills", [blow | {"cost": "6"}, jab])
        self.assertEqual(skills[1]["params"], {"odds": 1, "cost": 2})
        (warning,) = report["problems"]
        self.assertIn("what “jab” inherits", warning["message"])


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.tags, self.ids, self.links = "", set(), set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids |= {"#" + value for key, value in attributes if key == "id"}
        self.links |= {value for key, value in attributes if key == "href"}

    def handle_data(self, data):
        self.text += data


class RuleBook(Exports):
    def test_it_has_each_row_with_its_values_and_steps(self):
        page = Page(self.cli("rule-book", "small.fray.json", "--output", "-").stdout)
        for words in ("Costs 4.", "cost: 2, odds: 1", "inherited\nchange user.hp by -cost", "emit struck()"):
            self.assertIn(words, page.text)
        self.assertIn("#skills-blow", page.links)
        self.assertLessEqual(page.links, page.ids)

    def test_the_users_text_stays_text(self):
        def marked(value):
            if isinstance(value, dict):
                return {key: nasty if key in ("name", "description", "prompt") else marked(item)
                        for key, item in value.items()}
            return [marked(item) for item in value] if isinstance(value, list) else value

        nasty = "</title></pre><script>'\"&amp;</script>"
        pack = marked(json.loads((SAMPLES / "duel.fray.json").read_text(encoding="utf-8")))
        pack["rules"][0]["steps"].append("# <marquee>")
        page = Page(self.cli("rule-book", self.write("nasty.fray.json", pack), "--output", "-").stdout)
        self.assertEqual(page.tags & {"script", "marquee"}, set())
        self.assertIn("# <marquee>", page.text)
        self.assertGreater(page.text.count(nasty), 50)


def play_skill(skill, case, data):
    """A port of the skills of `duel`. It gives the results as (type, target, stat, after)."""
    rolls = iter(case["rolls"])
    user_id, (target_id,) = case["actor"], case.get("targets", [case["actor"]])
    user, target = case["before"]["stats"][user_id], case["before"]["stats"][target_id]
    suffers = {effect["effect"] for effect in case["before"]["effects"].get(user_id, [])}
    params = skill["params"]

    def chance(odds):
        roll = next(rolls)
        assert abs(roll["chance"] - odds) < 1e-12, (roll, odds)
        return roll["result"]

    yield "change", user_id, "energy", user["energy"] - params["cost"]
    if "most" in params:
        stat = {"aim": "accuracy", "swole": "strength", "bunker": "defence", "nimble": "dodge"}[skill["id"]]
        roll = next(rolls)
        assert (roll["from"], roll["to"]) == (1, params["most"])
        yield "change", user_id, stat, min(user[stat] + roll["result"], 100)
    elif chance(user["accuracy"] ** 2 / (user["accuracy"] ** 2 + target["dodge"] ** 2)) and (
            "blinded" not in suffers or chance(0.5)):
        power = Fraction(params["power"]) / (2 if "stunned" in suffers else 1)
        damage = power * user["strength"] * data["constants"]["damage_scale"] / target["defence"]
        yield "damage", target_id, "hp", max(target["hp"] - int(damage), 0)
    else:
        yield "miss", target_id, None, None
    assert next(rolls, None) is None


class Vectors(Exports):
    def test_an_independent_port_of_the_duels_skills_agrees_with_them(self):
        data = json.loads(self.cli("resolve", "duel").stdout)
        ported = {skill["id"]: skill for skill in data["skills"]
                  if "most" in skill["params"] or skill["id"] in ("bite", "tackle")}
        vectors = json.loads(self.cli("vectors", "duel", "--battles", 6).stdout)
        seen = set()
        for case in (case for battle in vectors["battles"] for case in battle["cases"]):
            if case.get("uses") in ported:
                expected = [(each["type"], each["target"], each.get("stat"), each.get("after"))
                            for each in case["results"]]
                self.assertEqual(list(play_skill(ported[case["uses"]], case, data)), expected)
                seen.add(expected[-1][0])
        self.assertEqual(seen, {"change", "damage", "miss"})

    def test_the_cases_hold_every_answer_roll_and_result_of_the_battle(self):
        fight = ["party", "graveyard_gate"]
        (battle,) = json.loads(self.cli("vectors", *fight, "--battles", 1, "--seed", 5).stdout)["battles"]
        cases = battle["cases"]
        rolls = [roll for case in cases for roll in case["rolls"]]
        results = [result for case in cases for result in case["results"]]
        self.assertEqual([result["seq"] for result in results], list(range(1, len(results) + 1)))
        script = {"--choices": [choice for case in cases for choice in case["choices"]],
                  "--chances": ["yes" if roll["result"] else "no" for roll in rolls if "chance" in roll],
                  "--rolls": [str(roll["result"]) for roll in rolls if "to" in roll]}
        options = [f"{option}={','.join(words)}" for option, words in script.items() if words]
        replay = json.loads(self.cli("run", *fight, "--seed", 99, "--json", *options).stdout)
        self.assertEqual(replay["outcome"], battle["outcome"])

        def gather(actions):
            return [each for action in actions for each in action["results"] + gather(action["sub_actions"])]
        again = gather([action for round_ in replay["rounds"] for action in round_["actions"]])
        self.assertTrue(sorted(again, key=lambda result: result["seq"]) == results)


if __name__ == "__main__":
    tap.main()
