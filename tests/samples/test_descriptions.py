"""A number in a sample's description is quoted from the rules, so that it follows an edit."""
import json
import re
from pathlib import Path

import tap
from commands import CommandTest

SAMPLES = sorted((Path(__file__).resolve().parents[2] / "data" / "samples").glob("*.fray.json"))
QUOTE = re.compile(r"\{(.*?)\}")
# 0 is where a pool ends, and "one" and 一 mostly stand for "a".
NUMBER = re.compile(r"[1-9二两三四五六七八九十半]|加倍|"
                    r"\b(two|three|four|five|six|seven|eight|nine|ten|twice|hal(f|ves?)|doubles?)\b", re.I)


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def described_rows(value):
    """At any depth, since a skill has rules of its own."""
    if isinstance(value, dict):
        if "description" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from described_rows(child)


def without_texts(value):
    if isinstance(value, dict):
        return {key: without_texts(child) for key, child in value.items()
                if key not in ("description", "badge", "else", "prompt")}
    return [without_texts(child) for child in value] if isinstance(value, list) else value


def rules_of(path):
    """The pack's tables. Its blurb and its recipes are no rules, and a test describes what it expects."""
    return [rows for key, rows in load(path).items() if key not in ("description", "tests", "recipes")]


class Descriptions(CommandTest):
    def test_no_number_is_bare(self):
        self.assertEqual(len(SAMPLES), 10)
        for path in SAMPLES:
            for row in described_rows(rules_of(path)):
                for text in row["description"].values():
                    self.assertNotRegex(QUOTE.sub("", text), NUMBER, (path.name, row["id"]))

    def test_both_languages_quote_the_same(self):
        for path in SAMPLES:
            for row in described_rows(rules_of(path)):
                english, chinese = (set(QUOTE.findall(row["description"][each])) for each in ("en", "zh_CN"))
                self.assertEqual(english, chinese, (path.name, row["id"]))

    def test_a_rule_reads_each_parameter_that_is_quoted(self):
        for path in SAMPLES:
            rules = json.dumps(without_texts(rules_of(path)))
            for row in described_rows(rules_of(path)):
                for formula in QUOTE.findall(row["description"]["en"]):
                    for name in set(re.findall(r"[a-z_]+", formula)) - {"max_stacks"}:
                        # As a key it is only given a value.
                        self.assertTrue(re.search(rf'\b{name}\b(?!":)', rules), (path.name, row["id"], name))

    def description(self, sample, encounter, table, row, assignment):
        replay = json.loads(self.cli("run", sample, encounter, "--set", assignment, "--json").stdout)
        return next(each["description"] for each in replay["glossary"][table] if each["id"] == row)

    def test_a_peach_says_what_it_heals(self):
        edit = "cards.peach.params.heals=2"
        text = self.description("kingdoms", "five_players", "cards", "peach", edit)
        self.assertRegex(text["en"], "^Heals 2 HP")
        self.assertRegex(text["zh_CN"], "^回复 2 点体力")
        self.assertRegex(self.cli("run", "kingdoms", "five_players", "--set", edit).stdout,
                         r"Peach.*\n(.*\n){0,2}.* (regains|heals|recovers) 2\b")

    def test_an_effect_says_how_far_it_stacks(self):
        text = self.description("arena", "six_on_six", "effects", "poison", "effects.poison.max_stacks=5")
        self.assertIn("Up to 5 doses", text["en"])


if __name__ == "__main__":
    tap.main()
