"""Each language translates every string that the sources hold now, and no other."""
import json
import re
import tempfile
import unittest
from pathlib import Path

import polib

import tap
import translate

LANGUAGES = re.findall(r"^\w+$", (translate.ROOT / "po/LINGUAS").read_text(), re.MULTILINE)
SOURCE = r'''
_ ("%s hits %d"); ngettext ("%u card", "%u cards", n); N_ ("let {name}[ = {value}]"); C_ ("menu", "_Open");
_ ("give --seed\n");
'''
TEMPLATE = '<interface><object><property name="a" translatable="yes">Label</property></object></interface>'
GOOD = {"%s hits %d": "%2$d 点，来自%1$s", "%u card": "%u 张牌", "let {name}[ = {value}]": "令 {name}[ = {value}]",
        "_Open": "打开(_O)", "give --seed\n": "请给出 --seed\\n", "Label": "标签"}


class Catalogs(unittest.TestCase):
    def test_every_language_is_whole(self):
        strings = translate.extract()
        self.assertIn("zh_CN", LANGUAGES)
        for language in LANGUAGES:
            found = list(translate.faults(polib.pofile(str(translate.ROOT / f"po/{language}.po")), strings))
            if found:
                self.fail("\n".join([*found, f"Run ./dev translate {language}; see po/README.md."]))

    def test_every_word_of_the_format_is_shown_translated(self):
        schema = (translate.ROOT / "data/schemas/pack.schema.json").read_text()
        lists = [json.loads(each) for each in re.findall(r'"enum": (\[.*?\])', schema, re.DOTALL)]
        # Verbs are typed, and stay in English.
        words = {word for each in lists if "let" not in each for word in each} - {"fray-pack"}
        self.assertIn("bench", words)
        shown = {entry.msgid for entry in translate.extract() if entry.msgctxt in ("word", "picture")}
        self.assertEqual(words - shown, set())


class Checker(unittest.TestCase):
    def setUp(self):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in (("src/a.c", SOURCE), ("ui/a.ui", TEMPLATE)):
                Path(folder, name).parent.mkdir()
                Path(folder, name).write_text(text)
            self.strings = translate.extract(Path(folder))

    def catalog(self, changes=None):
        texts = {**GOOD, **(changes or {})}
        catalog = polib.POFile()
        catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8",
                            "Plural-Forms": "nplurals=1; plural=0;"}
        batch = "\n".join(f"{translate.key_of(string)} {texts[string.msgid]}" for string in self.strings)
        translate.merge(catalog, self.strings, translate.read_batch(batch))
        return catalog

    def faults(self, catalog):
        return "\n".join(translate.faults(catalog, self.strings))

    def test_a_merged_batch_is_whole(self):
        self.assertEqual(len(self.catalog()), len(GOOD))
        self.assertEqual(self.faults(self.catalog()), "")

    def test_what_is_missing_is_listed(self):
        lines = list(translate.missing(self.catalog({"give --seed\n": ""}), self.strings))
        self.assertRegex("\n".join(lines), r"\A# src/a.c\n\w{7} give --seed\\n\Z")

    def test_bad_translations_are_found(self):
        for english, text, fault in (
                ("Label", "", "untranslated"), ("%u card", "", "untranslated"), ("%u card", "%s 张牌", "%s 张牌"),
                ("%s hits %d", "%d 点，来自%s", "%d 点"), ("_Open", "打开", "no mnemonic"),
                ("Label", "Label", "still English"),
                ("let {name}[ = {value}]", "令 {名称}[ = {value}]", "other fields"),
                ("let {name}[ = {value}]", "令 {name}[ = {value}", "other fields"),
                ("give --seed\n", "请给出 --种子\\n", "other fields"),
                ("give --seed\n", "请给出 --seed", "other fields")):
            with self.subTest(text):
                self.assertIn(fault, self.faults(self.catalog({english: text})))

    def test_fuzzy_and_stale_entries_are_found(self):
        catalog = self.catalog()
        catalog.find("Label").flags = ["fuzzy"]
        catalog.append(polib.POEntry(msgid="Gone", msgstr="没了", occurrences=[("src/a.c", "3")]))
        self.assertEqual(self.faults(catalog),
                         "fuzzy: 'Label'\nstale: 'Gone'\nhas a place in the sources: 'Gone'")


if __name__ == "__main__":
    tap.main()
