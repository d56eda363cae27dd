"""What `convert` writes as a web page or a cut. In tests/node/test-page.js, a browser reads the page."""
import json
import shutil
import subprocess
import unittest
from pathlib import Path

import tap
from commands import CommandTest

LESSON = Path(__file__).resolve().parents[1] / "released" / "2" / "lesson.replay.json"


def game_of_secrets(role, card, gold):
    """Blue's role, card and gold are hidden from red, who only sees blue struck in each of two rounds."""
    def blow(after):
        return {"kind": "skill", "actor": "r", "uses": "chop",
                "results": [{"type": "damage", "target": "b", "stat": "hp", "after": after}]}
    loot = {"kind": "rule", "results": [{"type": "change", "target": "b", "stat": "gold", "after": gold}]}
    return {
        "format": "fray-replay", "version": 1,
        "glossary": {"stats": [{"id": "role", "hidden": True, "show": "badge"},
                               {"id": "gold", "hidden": True, "show": "badge"}],
                     "zones": [{"id": "hand", "visible": "owner"}]},
        "sides": [{"id": "red", "fighters": [{"id": "r"}]},
                  {"id": "blue", "fighters": [
                      {"id": "b", "stats": {"hp": 9, "max_hp": 9, "role": role, "gold": 0}}]}],
        "cards": [{"id": "c1", "kind": card}],
        "zones": [{"id": "b.hand", "kind": "hand", "owner": "b", "cards": ["c1"]}],
        "rounds": [{"actions": [blow(7), loot]}, {"actions": [blow(4)]}]}


class Convert(CommandTest):
    def convert(self, replay, *options):
        (self.folder / "in.json").write_text(json.dumps(replay), encoding="utf-8")
        return self.cli("convert", "in.json", "--output", "-", *options).stdout

    def test_a_view_is_the_same_whatever_is_hidden(self):
        one, other = game_of_secrets("traitor", "poison", 731), game_of_secrets("loyalist", "peach", 5)
        for options in ("--format", "html"), ("--format", "html", "--round", "2"), ("--round", "2"):
            self.assertEqual(self.convert(one, "--view", "red", *options),
                             self.convert(other, "--view", "red", *options))
        own = self.convert(one, "--view", "blue", "--format", "html")
        for secret in "traitor", "poison", "gold 731":
            self.assertIn(secret, own)

    def test_a_picture_shows_one_moment_of_one_view(self):
        def draw(replay, *options):
            (self.folder / "in.json").write_text(json.dumps(replay), encoding="utf-8")
            self.cli("convert", "in.json", "--output", "stage.png", *options)
            return (self.folder / "stage.png").read_bytes()
        one, other = game_of_secrets("traitor", "poison", 731), game_of_secrets("loyalist", "peach", 5)
        start = draw(one, "--view", "red")
        self.assertEqual(start[:4], b"\x89PNG")
        self.assertEqual(start, draw(other, "--view", "red", "--round", "0"))
        self.assertNotEqual(start, draw(one, "--view", "red", "--round", "1"))
        self.assertNotEqual(draw(one), draw(other))
        self.assertIn("<svg", self.convert(one, "--format", "svg"))

    def test_a_page_of_some_rounds_has_no_others(self):
        page = self.convert(game_of_secrets("a", "b", 1), "--format", "html", "--round", "2")
        self.assertIn("hp 7 → 4", page)
        self.assertNotIn("hp 9 → 7", page)

    def test_a_cut_passes_the_check(self):
        self.cli("run", "duel", "even_match", "--output", "whole.json")
        self.cli("convert", "whole.json", "--round", "2-3", "--output", "cut.json")
        self.assertEqual(json.loads(self.cli("check", "cut.json", "--json").stdout)["problems"], [])
        cut = json.loads((self.folder / "cut.json").read_text(encoding="utf-8"))
        self.assertEqual([each["index"] for each in cut["rounds"] if each["index"]], [2, 3])
        self.assertNotIn("pack", cut)

    def test_only_calls_show_the_rules(self):
        def page(*options):
            return self.cli("convert", LESSON, "--round", "1", "--format", "html", "-o", "-", *options).stdout
        self.assertIn("change who.energy", page())
        self.assertNotIn("who.energy", page("--no-pack"))

    @unittest.skipUnless(shutil.which("pdftotext"), "Poppler is not installed")
    def test_a_handout_keeps_its_answers_for_the_key(self):
        lesson = json.loads(LESSON.read_text(encoding="utf-8"))
        paying = next(stop for stop in lesson["bookmarks"] if "is paid for" in stop["caption"]["en"])
        question = {"answer": 29, "explanation": "花费 `cost`", "reveal": {"seq": paying["seq"]}}
        before = lesson["bookmarks"][lesson["bookmarks"].index(paying) - 1]
        lesson["bookmarks"] = [{"seq": 0, "title": "<b>能量</b>", "caption": "Long. " * 2000 + "The end."},
                               dict(before, caption="还剩多少？", question=question),
                               dict(paying, caption="A stop on the very row of the answer."),
                               dict(paying, calls=2, panes=["objects"], caption="Its objects tell."),
                               dict(paying, calls=3, panes=["before_after"], caption="Its stage tells."),
                               dict(paying, calls=4, panes=["rule"], caption="Its rule does not.")]
        (self.folder / "in.json").write_text(json.dumps(lesson), encoding="utf-8")
        self.cli("convert", "in.json", "--output", "out.pdf")

        text = subprocess.check_output(["pdftotext", self.folder / "out.pdf", "-"], encoding="utf-8")
        sheet, key = text.split("\fAnswer Key", 1)
        for shown in "<b>能量</b>", "还剩多少？", "Your prediction:", "basic_skill.use(", "pay(user, cost)":
            self.assertIn(shown, sheet)
        self.assertEqual(sheet.count("Long."), 2000)
        asking, later = sheet.split("\f")[-2:]
        self.assertIn("Your prediction:", asking)
        for shown in "the very row", "Its objects tell.", "Its stage tells.", "apply stunned":
            self.assertIn(shown, later)
        self.assertNotIn("29", later.split())
        for answer in "花费", "Energy 33 → 29", "29/33":
            self.assertNotIn(answer, sheet)
            self.assertIn(answer, key)

    @unittest.skipUnless(shutil.which("pdftotext"), "Poppler is not installed")
    def test_no_later_row_of_a_handout_begins_from_an_answer(self):
        lesson = game_of_secrets("a", "b", 1)
        lesson["bookmarks"] = [{"seq": 0, "question": {"answer": 7, "reveal": {"seq": 1}}},
                               {"seq": 3, "actions": 9, "caption": "Afterwards."}]
        (self.folder / "in.json").write_text(json.dumps(lesson), encoding="utf-8")
        self.cli("convert", "in.json", "--output", "out.pdf")

        text = subprocess.check_output(["pdftotext", self.folder / "out.pdf", "-"], encoding="utf-8")
        sheet, key = text.split("\fAnswer Key", 1)
        self.assertIn("Afterwards.", sheet)
        self.assertNotIn("7 → 4", sheet)
        self.assertIn("9 → 7", key)

    def test_mistakes(self):
        for options, told in [(("--round", "99"), "there is no round 99"),
                              (("--view", "nobody"), "there is no side “nobody”"),
                              (("--view", "player", "--detail", "calls"), "give away what is hidden"),
                              (("--no-pack", "--detail", "calls"), "the pack’s rules"),
                              (("--format", "json", "--detail", "calls"), "for a web page"),
                              (("--format", "pdf", "--view", "player"), "leave out --view"),
                              (("--format", "pdf", "--round", "2"), "these rounds have none"),
                              (("--format", "docx"), "“pdf”, “png” or “svg”"),
                              (("--format", "png", "--round", "99"), "there is no round 99"),
                              (("--format", "png", "--round", "1-2"), "a single number"),
                              (("--format", "svg", "--detail", "actions"), "for a web page")]:
            self.assertIn(told, self.cli("convert", LESSON, "-o", "x.html", *options, status=2).stderr)
            self.assertFalse((self.folder / "x.html").exists())


if __name__ == "__main__":
    tap.main()
