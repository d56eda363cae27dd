"""Every text that a sample shows is there in each language of po/LINGUAS."""
import json
import re
import unittest
from pathlib import Path

import jsonschema
import polib

import tap

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = re.findall(r"^\w+$", (ROOT / "po/LINGUAS").read_text(), re.MULTILINE)
SCHEMA = json.loads((ROOT / "data/schemas/pack.schema.json").read_text())
SAMPLES = {path.name: json.loads(path.read_text()) for path in (ROOT / "data/samples").glob("*.fray.json")}
# Rows of these tables are shown by name. The others are shown as code, by id.
NAMED = ("stats", "fighters", "skills", "items", "cards", "effects", "zones", "strategies", "encounters")


def texts(pack):
    """(path, text) of each value that the pack's schema calls a shown text."""
    marked = {**SCHEMA, "$defs": {**SCHEMA["$defs"], "text": {"const": None}}}
    return [(error.json_path, error.instance)
            for error in jsonschema.Draft202012Validator(marked).iter_errors(pack)]


def formulas(text):
    return sorted(set(re.findall(r"\{[^{}]*\}", re.sub(r"\{\{|\}\}", "", text))))


def has_words(text):
    return re.search(r"[A-Za-z]{2}", re.sub(r"\{[^{}]*\}", "", text))


def nameless_lifelines(pack):
    owners = [pack] + [row for table in NAMED for row in pack.get(table, [])]
    rules = [rule for owner in owners for rule in owner.get("rules", [])]
    own = {rule["lifeline"] for rule in rules if "lifeline" in rule
           and rule["lifeline"] not in (each["id"] for each in rule.get("params", []))}
    named = {rule["lifeline"] for rule in rules if "lifeline_name" in rule}
    return own - named - {"caller", "battle"}


def faults(pack):
    for path, text in texts(pack):
        for language in LANGUAGES:
            if not isinstance(text, dict) or not text.get("en") or not text.get(language):
                yield f"{path} lacks {language}"
            elif formulas(text[language]) != formulas(text["en"]):
                yield f"{path} has other formulas in {language}"
            elif text[language] == text["en"] and has_words(text["en"]):
                yield f"{path} is English in {language}"
    rows = [row for table in NAMED for row in pack.get(table, [])]
    rows += [side for row in pack.get("encounters", []) if "extends" not in row for side in row["sides"]]
    rows += [value for table in ("stats", "choices") for row in pack.get(table, [])
             for value in row.get("values", [])]
    yield from (f"the lifeline {each} has no name" for each in nameless_lifelines(pack))
    yield from (f"{row if isinstance(row, str) else row['id']} has no name"
                for row in rows if isinstance(row, str) or "name" not in row)


class Samples(unittest.TestCase):
    maxDiff = None

    def test_every_text_is_translated(self):
        self.assertEqual(len(SAMPLES), len((ROOT / "data/samples/index.txt").read_text().split()))
        for name, pack in SAMPLES.items():
            with self.subTest(name):
                self.assertEqual(list(faults(pack)), [])

    def test_every_lesson_is_translated(self):
        lessons = [json.loads(path.read_text()) for path in (ROOT / "data/lessons").glob("*.json")]
        self.assertTrue(lessons)
        for lesson in lessons:
            captions = [bookmark["caption"] for bookmark in lesson["bookmarks"]]
            for text in lesson["name"], lesson["description"], *captions:
                self.assertEqual(set(text), {"en", *LANGUAGES}, text)

    def test_lessons_quote_the_words_on_the_screen(self):
        for language in LANGUAGES:
            words = {entry.msgid: entry.msgstr for entry in polib.pofile(ROOT / f"po/{language}.po")}
            for path in (ROOT / "data/lessons").glob("*.json"):
                lesson = json.loads(path.read_text())
                pack = SAMPLES[lesson["sample"] + ".fray.json"]
                names = {row["name"][language] for table in NAMED for row in pack.get(table, [])}
                for caption in (bookmark["caption"] for bookmark in lesson["bookmarks"]):
                    meant = {words.get(word) for word in re.findall(r"\w+", caption["en"])}
                    self.assertEqual(set(re.findall("“(.*?)”", caption[language])) - meant - names, set())

    def test_each_kind_of_fault_is_found(self):
        steps = [{"do": "say", "text": {"en": "{who} falls", "zh_CN": "倒下了"}},
                 {"do": "if", "if": "yes", "then": [{"do": "say", "one_of": [{"en": "Ow", "zh_CN": "Ow"}]}]}]
        pack = {"format": "fray-pack", "version": 1, "id": "p", "name": "Plain",
                "fighters": [{"id": "nameless"}], "rules": [{"id": "r", "lifeline": "crowd", "steps": steps}]}
        self.assertLessEqual({"$.name lacks zh_CN", "nameless has no name", "the lifeline crowd has no name",
                              "$.rules[0].steps[0].text has other formulas in zh_CN",
                              "$.rules[0].steps[1].then[0].one_of[0] is English in zh_CN"}, set(faults(pack)))


if __name__ == "__main__":
    tap.main()
