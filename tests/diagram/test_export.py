"""`fray-cli diagram`. PlantUML and Poppler judge their formats where they are installed."""
import json
import os
import re
import shutil
import unittest
from unittest import mock
from xml.etree import ElementTree

import tap
from commands import CommandTest

NAMES = ['<b>&"x";#1', "间谍", "**a** __b__ [[c]] --d--", "a\\nb $1 %date() &#65;", "=1+1"]
REPLAY = {
    "format": "fray-replay", "version": 1,
    "sides": [{"id": "s", "fighters": [{"id": f"f{n}", "name": name} for n, name in enumerate(NAMES)]}],
    "rounds": [{"index": index, "actions": [
        {"kind": "skill", "actor": f"f{n}", "uses": f"hit{index}", "results": [{"type": "log", "text": name}]}
        for n, name in enumerate(NAMES)]} for index in range(1, 9)],
}
PACK = {"format": "fray-pack", "version": 1, "id": "p", "skills": [
    {"id": "base", "name": NAMES[0], "steps_define": "hit", "rules": [{"id": "hit"}]},
    {"id": "jab", "name": NAMES[1], "extends": "base", "steps": [{"do": "return"}]},
    {"id": "poke", "extends": "jab", "rules": [{"id": "hit"}, {"id": "own"}]},
    {"id": "alone"}]}


def unescape(mermaid):
    return re.sub(r"#(\d+);", lambda match: chr(int(match[1])), mermaid)


class Export(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "r.json").write_text(json.dumps(REPLAY))
        (self.folder / "p.json").write_text(json.dumps(PACK))

    def export(self, source, name, *options):
        self.cli("diagram", source, "--output", name, *options)
        return self.folder / name

    def test_a_range_holds_its_rounds_and_names_stay_text(self):
        text = self.export("r.json", "d.mmd", "--round", "2-3").read_text()
        self.assertEqual(re.findall(r"hit(\d)", text), ["2"] * len(NAMES) + ["3"] * len(NAMES))
        self.assertEqual(re.findall("participant .. as (.*)", unescape(text))[1:], NAMES)
        self.assertNotRegex(re.sub(r"#\d+;", "", text), '[<#;&"%*]')

    # Cairo 1.16 leaks as it embeds a Chinese font.
    @mock.patch.dict(os.environ, ASAN_OPTIONS="detect_leaks=0")
    def test_options_pick_a_range_of_rows(self):
        def hits(*options):
            text = self.export("r.json", "d.mmd", *options).read_text()
            return re.findall(r"L(\d): hit(\d)", text)
        # A round is its divider, then an action and its line for each fighter; the first fighter is L3.
        self.assertEqual(hits("--round", "2", "--rows", "4-6"), [("4", "2"), ("5", "2")])
        self.assertEqual(hits("--from", "=1+1: hit3", "--to", "间谍: hit4"),
                         [("7", "3"), ("3", "4"), ("4", "4")])
        self.assertEqual(hits("--round", "1", "--hide", "f0", "--hide", "间谍"), [(n, "1") for n in "567"])
        for suffix in ("svg", "png", "pdf", "puml"):
            one = self.export("r.json", f"one.{suffix}", "--rows", "3")
            self.assertLess(one.stat().st_size, self.export("r.json", f"all.{suffix}").stat().st_size)

    def test_calls_close_every_activation(self):
        self.cli("run", "duel", "first_fight", "--output", "duel.json")
        text = self.export("duel.json", "d.mmd", "--round", "2").read_text()
        self.assertIn("pay(", text)
        stack = []
        for closes, lifeline in re.findall("^(de)?activate (.*)", text, re.M):
            if closes:
                self.assertEqual(stack.pop(), lifeline)
            else:
                stack.append(lifeline)
        self.assertEqual(stack, [])
        self.assertNotIn("pay(", self.export("duel.json", "d.mmd", "--detail", "actions").read_text())

    def test_classes_say_what_extends_and_overrides_what(self):
        text = self.export("p.json", "c.mmd").read_text()
        self.assertNotRegex(text, " : .*[()]")
        self.assertEqual(re.findall("^C.*", unescape(text), re.M), [
            "C0 : hit()", "C1 : hit() overrides base", "C0 <|-- C1",
            "C2 : hit() overrides jab", "C2 : own()", "C1 <|-- C2"])

    def test_pictures_are_written_as_png_svg_and_pdf(self):
        for source in ("r.json", "p.json"):
            self.assertTrue(self.export(source, "d.png").read_bytes().startswith(b"\x89PNG"))
            self.assertTrue(ElementTree.parse(self.export(source, "d.svg")).findall(".//{*}use"))
        self.assertTrue(self.export("duel", "d.pdf").read_bytes().startswith(b"%PDF"))

    @unittest.skipUnless(shutil.which("pdftotext"), "Poppler is not installed")
    # Cairo 1.16 leaks as it embeds a Chinese font.
    @mock.patch.dict(os.environ, ASAN_OPTIONS="detect_leaks=0")
    def test_every_page_has_the_heads(self):
        pages = self.command("pdftotext", self.export("r.json", "d.pdf"), "-").stdout.split("\f")[:-1]
        self.assertGreater(len(pages), 1)
        self.assertTrue(all("Battle" in page for page in pages))
        self.assertEqual("".join(pages).count("hit"), 8 * len(NAMES))

    @unittest.skipUnless(shutil.which("plantuml"), "PlantUML is not installed")
    def test_plantuml_shows_the_names_as_they_are(self):
        self.cli("run", "kingdoms", "barbarians_lesson", "--output", "k.json")
        # It exits with an error if it cannot read any one of them.
        self.command("plantuml", "-tsvg", "-charset", "UTF-8",
                     self.export("r.json", "d.puml", "--round", "1"),
                     self.export("k.json", "k.puml", "--from", "Nullification ♣"))
        self.assertIn(b"nullification.resolve(play(Sun Quan", (self.folder / "k.svg").read_bytes())
        shown = [node.text for node in ElementTree.parse(self.folder / "d.svg").findall(".//{*}text")]
        for name in NAMES:
            self.assertEqual(shown.count(name), 2, shown)

    def test_a_bad_option_is_refused_and_writes_nothing(self):
        for said, *options in (("no round 9", "--round", "9"), ("--round", "--round", "3-2"),
                               ("“nobody”", "--hide", "nobody"), ("“hit9”", "--from", "hit9"),
                               ("--rows", "--rows", "999"),
                               ("calls cannot", "--detail", "calls"), (".puml", "--format", "gif")):
            self.assertIn(said, self.cli("diagram", "r.json", "-o", "d.svg", *options, status=2).stderr)
            self.assertFalse((self.folder / "d.svg").exists())


if __name__ == "__main__":
    tap.main()
