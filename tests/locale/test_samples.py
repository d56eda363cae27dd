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


def texts_in_lines(value, path="$"):
    """(path, text) of each text in quotes, with its translations, in the lines of steps."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from texts_in_lines(item, f"{path}[{index}]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from texts_in_lines(item, f"{path}.{key}")
    elif isinstance(value, str) and re.search(r"\.steps\[\d+\]$", path):
        for english, others in re.findall(r'"([^"]*)"((?: \w+ "[^"]*")*)', value):
            yield path, {"en": english, **dict(re.findall(r'(\w+) "([^"]*)"', others))}


def texts(pack):
    """(path, text) of each value that the pack's schema calls a shown text, and of those in steps."""
    marked = {**SCHEMA, "$defs": {**SCHEMA["$defs"], "text": {"const": None}}}
    for error in jsonschema.Draft202012Validator(marked).iter_errors(pack):
        yield error.json_path, error.instance
    yield from texts_in_lines(pack)


def formulas(text):
    return sorted(set(re.findall(r"\{[^{}]*\}", re.sub(r"\{\{|\}\}", "", text))))


def has_words(text):
    return re.search(r"[A-Za-z]{2}", re.sub(r"\{[^{}]*\}", "", text))


def nameless_lifelines(pack):
    owners = [pack] + [row for table in NAMED for row in pack.get(table, [])]
    rules = [rule for owner in owners for rule in owner.get("rules", [])]
    own = {rule["lifeline"] for rule in rules if "lifeline" in rule
           and rule["lifeline"] not in re.findall(r"(\w+):", rule.get("params", ""))}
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
            for question in filter(None, (bookmark.get("question") for bookmark in lesson["bookmarks"])):
                captions += [question["explanation"], *question.get("choices", [])]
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
        steps = ['say "{who} falls" zh_CN "倒下了"', 'if yes: say one of "Ow" zh_CN "Ow", "Oh"']
        pack = {"format": "fray-pack", "version": 2, "id": "p", "name": "Plain",
                "fighters": [{"id": "nameless"}], "rules": [{"id": "r", "lifeline": "crowd", "steps": steps}]}
        self.assertLessEqual({"$.name lacks zh_CN", "nameless has no name", "the lifeline crowd has no name",
                              "$.rules[0].steps[0] has other formulas in zh_CN",
                              "$.rules[0].steps[1] is English in zh_CN",
                              "$.rules[0].steps[1] lacks zh_CN"}, set(faults(pack)))


if __name__ == "__main__":
    tap.main()
