"""What PlantUML, Mermaid and Poppler make of exported diagrams: they render, and any text stays text."""
import json
import os
import re
import shutil
import string
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import tap
from commands import CommandTest

NODE = Path(__file__).resolve().parent.parent / "node"
needs_mermaid = unittest.skipUnless((NODE / "node_modules").exists(), "Mermaid is not installed")
needs_plantuml = unittest.skipUnless(shutil.which("plantuml") and shutil.which("dot"),
                                     "PlantUML or Graphviz is not installed")

MARKS = string.punctuation + "“”«»‘’°¶§–—…→♣：；＂"
MARKUP = [
    "“Red” Rick", "<b>x</b>", "<color:red>x", "<&star>", "<$sprite>", "<U+0041>", "&amp; &#65; #65; #amp;",
    "[[x y]]", "[a](b)", "a\\nb", "a<br>b", "%date()", "%%{init: {}}%%", "$$x$$", "/' x '/", "{static} x",
    "<<x>>", "a<T>", "a~T~", "1. one", "www.example.com", "fa:fa-star", "wrap: x", "end", "as", "@enduml",
    "direction TB", "accTitle: x", "style a:#f00;", "x _y_ z", "a_b_c", "f(x) y", "ﬂ°°65¶ß", "间谍", "🐉",
    "a\ue000b\ue005c",
]
TEXTS = MARKUP + [pattern.replace("_", mark) for mark in MARKS for pattern in ("_a _b_ c_", "__a__b __")]
# What no format can hold, and what stands for it.
UNPRINTABLE = {"a\ufffeb": "a\ufffdb", "c\uffffd": "c\ufffdd", "e\ufdd0f": "e\ufffdf",
               "g\U0001fffeh": "g\ufffdh", "i\nj": "i j", "k\x1bl": "k l", "m\x85n": "m n", "o\u2028p": "o p"}
SHOWN = {**{text: text for text in TEXTS}, **UNPRINTABLE}


def replay_of(texts):
    """Each text is a fighter's name, and a line that it says."""
    return {
        "format": "fray-replay", "version": 1,
        "sides": [{"id": "s", "fighters": [{"id": f"f{n}", "name": text} for n, text in enumerate(texts)]}],
        "rounds": [{"index": 1, "actions": [
            {"kind": "skill", "actor": f"f{n}", "uses": "say", "results": [{"type": "log", "text": text}]}
            for n, text in enumerate(texts)]}]}


def pack_of(texts):
    """Each text ends a class's title, which has no name but its id, and begins one of its members."""
    return {"format": "fray-pack", "version": 1, "id": "p", "skills": [
        {"id": "base"}, *({"id": text, "extends": "base", "params": {text: 1}} for text in texts)]}


def texts_in(svg):
    return ["".join(node.itertext()).strip() for node in ElementTree.parse(svg).findall(".//{*}text")]


def arrows(source):
    return re.findall(r"^(?:L\d+ \S+ L\d+|Note over \S+): (.*)", source, re.M)


class Renderers(CommandTest):
    maxDiff = None

    def export(self, document, name):
        (self.folder / "in.json").write_text(json.dumps(document))
        self.cli("diagram", "in.json", "--output", name)
        return self.folder / name

    def parts(self, stem):
        others = sorted(self.folder.glob(f"{stem}.part*.mmd"), key=lambda path: (len(path.name), path.name))
        return [self.folder / f"{stem}.mmd", *others]

    def render_mermaid(self, files):
        self.command("node", NODE / "render-mermaid.js", *files)
        return [text for file in files for text in texts_in(f"{file}.svg")]

    def assert_all_shown(self, sequence, classes):
        def missing(shown, pattern="{}", times=1):
            return [text for text in SHOWN.values() if shown.count(pattern.format(text)) < times]

        self.assertEqual({"names and labels": missing(sequence, times=2), "titles": missing(classes),
                          "members": missing(classes, "{} = 1")},
                         {"names and labels": [], "titles": [], "members": []})

    @needs_plantuml
    def test_plantuml_shows_any_text(self):
        self.command("plantuml", "-tsvg", "-charset", "UTF-8",
                     self.export(replay_of(SHOWN), "s.puml"), self.export(pack_of(SHOWN), "c.puml"))
        self.assert_all_shown(texts_in(self.folder / "s.svg"), texts_in(self.folder / "c.svg"))

    @needs_mermaid
    def test_mermaid_shows_any_text(self):
        sequence = self.render_mermaid([self.export(replay_of(SHOWN), "s.mmd")])
        # A name stands both above and below its lifeline, so one of each is taken away.
        for text in set(sequence) & set(SHOWN.values()):
            sequence.remove(text)
        self.assert_all_shown(sequence, self.render_mermaid([self.export(pack_of(SHOWN), "c.mmd")]))

    @unittest.skipUnless(shutil.which("pdftotext"), "Poppler is not installed")
    # Cairo 1.16 leaks as it embeds some fonts.
    @mock.patch.dict(os.environ, ASAN_OPTIONS="detect_leaks=0")
    def test_pictures_take_any_character(self):
        for document in (replay_of(UNPRINTABLE), pack_of(UNPRINTABLE)):
            shown = self.command("pdftotext", self.export(document, "d.pdf"), "-").stdout
            for text in UNPRINTABLE.values():
                self.assertIn(text.replace(" ", ""), shown.replace(" ", ""))
            self.assertTrue(ElementTree.parse(self.export(document, "d.svg")).findall(".//{*}use"))
            self.assertTrue(self.export(document, "d.png").read_bytes().startswith(b"\x89PNG"))

    @needs_mermaid
    def test_a_long_battle_renders_in_parts_and_loses_no_row(self):
        self.cli("run", "duel", "even_match", "--output", "duel.json")
        said = self.cli("diagram", "duel.json", "--output", "d.mmd").stderr
        parts = self.parts("d")
        self.assertGreater(len(parts), 1)
        self.assertIn(f"{len(parts)} diagrams, from d.mmd to {parts[-1].name}", said)
        self.render_mermaid(parts)

        # PlantUML has no limit, so its source has every row.
        whole = self.cli("diagram", "duel.json", "--format", "puml", "--output", "-").stdout
        whole = re.sub(r"<U\+(\w+)>", lambda code: f"#{int(code[1], 16)};", whole)
        sources = [part.read_text() for part in parts]
        self.assertEqual(arrows("".join(sources)), arrows(re.sub("== (.*) ==", r"Note over L0: \1", whole)))
        self.assertTrue(all(arrows(source)[0].startswith("Round ") for source in sources[1:]))

        self.cli("diagram", "duel.json", "--output", "d.md")
        blocks = re.findall("```mermaid\n(.*?)```", (self.folder / "d.md").read_text(), re.S)
        self.assertEqual(blocks, sources)
        piped = self.cli("diagram", "duel.json", "--format", "mmd", "--output", "-").stdout
        self.assertEqual(piped, "".join(sources))

    @needs_mermaid
    def test_long_texts_and_large_packs_render(self):
        self.export(replay_of(["#" * 100000, "🐉" * 100000] * 8), "s.mmd")
        self.assertIn("🐉" * 1000 + "…", self.render_mermaid(self.parts("s")))

        pack = pack_of([f"skill_{n}" for n in range(1500)])
        pack["skills"][1]["params"] = {f"number_{n}": 1 for n in range(3000)}
        self.export(pack, "c.mmd")
        shown = set(self.render_mermaid(self.parts("c")))
        self.assertLessEqual({f"skill_{n}" for n in range(1500)}, shown)
        self.assertLessEqual({f"number_{n} = 1" for n in range(3000)}, shown)

    def test_parts_replace_only_parts(self):
        self.export(replay_of(["#" * 1000] * 20), "d.mmd")
        self.assertGreater(len(self.parts("d")), 3)
        self.export(replay_of(["#" * 1000] * 8), "d.mmd")
        self.assertEqual([part.name for part in self.parts("d")], ["d.mmd", "d.part2.mmd"])

        own = self.folder / "own.part2.mmd"
        own.write_text("mine")
        self.assertIn(own.name, self.cli("diagram", "in.json", "--output", "own.mmd", status=2).stderr)
        self.assertFalse((self.folder / "own.mmd").exists())
        self.export(replay_of(["short"]), "own.mmd")
        self.assertEqual(own.read_text(), "mine")


if __name__ == "__main__":
    tap.main()
