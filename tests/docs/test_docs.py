"""The manual's commands run, its examples give what it says, and its links lead somewhere."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import examples
import guide
import tap
from examples import ROOT

PAGES = {page["id"]: page["blocks"]
         for page in json.loads(Path(os.environ["FRAY_MANUAL"]).read_text(encoding="utf-8"))}
PRACTICE = next(json.loads(block["text"]) for block in PAGES["practice"] if block.get("language") == "json")
REFERENCE = ("boards", "rules", "steps", "verbs", "formulas", "stats", "levels", "skills", "effects",
             "triggers", "cards", "questions", "encounters", "tests", "measures")
LANGUAGES = ("sh", "console", "fray", "json", "text", "c", "csharp", "python")
README = (ROOT / "README.md").read_text(encoding="utf-8")


def follow(blocks, pack=None):
    with tempfile.TemporaryDirectory() as folder:
        examples.Reader(folder, pack).follow(blocks)


def code(language, text):
    return {"language": language, "text": text}


def prose(markup):
    return {"markup": markup, "text": re.sub("<.*?>", "", markup)}


class Examples(unittest.TestCase):
    """Each page with anything to run gets a test of its own, below."""

    def test_the_examples_of_the_readme_work(self):
        follow([code(*block) for block in re.findall(r"^```(\w+)\n(.*?)^```", README, re.M | re.S)])

    def test_the_guide_to_your_own_game_can_be_followed(self):
        with tempfile.TemporaryDirectory() as folder:
            terminal = examples.Reader(folder)
            guide.follow(PAGES["own-game"], guide.PackDesigner(terminal), terminal)

    def test_commands_within_sentences_run(self):
        """Those on a sample that lack no argument. A few battles show that one is spelt right."""
        samples = "|".join((ROOT / "data/samples/index.txt").read_text().split())
        text = " ".join(markup for blocks in PAGES.values() for block in blocks
                        for markup in examples.markups(block))
        lab = "simulate|matrix|sweep|compare|tune|audit|line-ups"
        commands = re.findall(rf"<tt>(?:fray-cli )?((new|run|{lab}) (?:{samples}) [^<A-Z]+)</tt>", text)
        self.assertGreater(len(commands), 10)
        for command, name in commands:
            few = " --battles 3" * (name in lab.split("|"))
            follow([code("sh", f"fray-cli {command}{few}" + " || [ $? = 1 ]" * (name == "tune"))])

    def test_a_false_example_is_caught(self):
        hit = code("fray", "change foe.hp by -2")
        for blocks in ([prose("<tt>1 + 1</tt> is 3")],
                       [prose("<tt>reverse(fighters)</tt> is <tt>[blob, hero, foe]</tt>")],
                       [prose("<tt>roll(1, 2)</tt> is one of <tt>[3, 4]</tt>")],
                       [hit, prose("Then <tt>foe.hp = 12</tt>.")],
                       [hit, prose("Then the log has “Slime falls”.")],
                       [hit, prose("It hurts.")],
                       [code("fray", "change foe.hp -2"), prose("Then <tt>foe.hp = 12</tt>.")],
                       [code("json", '{ "skills": [ { "id": "chop", "stepz": [] } ] }')],
                       [code("sh", "fray-cli check nothing | cat\ntrue")],
                       [code("sh", "echo a; echo b"), code("text", "b\na")]):
            with self.subTest(blocks), self.assertRaises(AssertionError):
                follow(blocks, PRACTICE)

    def test_every_function_has_a_worked_example(self):
        """test-reference.c sees to it that each function has a row, and each verb its steps."""
        rows = [block for block in PAGES["formulas"] + PAGES["boards"]
                if re.match(r"\w+\(\w.* — ", block["text"])]
        self.assertTrue(rows)
        for row in rows:
            call = row["text"].partition("(")[0] + "("
            self.assertTrue(any(formula.startswith(call) for formula, _ in examples.claims(row)), row["text"])


for page, page_blocks in PAGES.items():
    has_examples = any(block.get("language") in ("sh", "json", "fray") for block in page_blocks)
    if page in REFERENCE or (has_examples and page != "own-game"):
        setattr(Examples, f"test_{page}",
                lambda self, page=page: follow(PAGES[page], PRACTICE if page in REFERENCE else None))


class Pages(unittest.TestCase):
    def test_no_link_is_broken(self):
        broken = []
        for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for link in re.findall(r"\]\((?!https://)([^)\s]+)\)", path.read_text(encoding="utf-8")):
                name, _, anchor = link.partition("#")
                target = path.parent / name if name else path
                anchors = [block.get("anchor") for block in PAGES.get(target.stem, [])]
                if not target.exists() or (anchor and anchor not in anchors):
                    broken.append(f"{path.name}: {link}")
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        self.assertEqual([page for page in PAGES if f"(docs/{page}.md)" not in README], [])

    def test_the_page_of_keys_is_current(self):
        made = subprocess.run([os.environ["WRITE_KEYS_PAGE"]], check=True, capture_output=True).stdout
        self.assertTrue(made == (ROOT / "docs/keys.md").read_bytes(), "run ./dev format")

    def test_no_markdown_is_left_unread(self):
        """A table or list with no empty line before it would show as its source."""
        for page, blocks in PAGES.items():
            for block in blocks:
                self.assertIn(block.get("language", "sh"), LANGUAGES, page)
                for markup in examples.markups(block):
                    self.assertNotRegex(re.sub("<tt>.*?</tt>", "", markup), r"`|\*\*|\|-|\]\(|: - ", page)

    def test_every_command_and_option_is_documented(self):
        text = " ".join(block["text"] for blocks in PAGES.values() for block in blocks)
        shell = examples.Reader(ROOT).shell
        commands = re.findall(r"^  (\w+) ", shell("fray-cli --help"), re.M)
        self.assertIn("run", commands)
        for command in commands:
            self.assertIn(f"<tt>{command}", json.dumps(PAGES["cli"]))
            options = re.findall(r"^ +(?:-\w, )?(--[\w-]+)", shell(f"fray-cli {command} --help"), re.M)
            self.assertEqual([option for option in options if not re.search(option + r"(?![\w-])", text)], [])


if __name__ == "__main__":
    tap.main()
