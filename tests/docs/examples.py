"""Follows a page of the manual as a reader would, in a folder of its own.

- An `sh` block is run, and every command must succeed. Commands that no test can run go in a `console` block.
- A `text` block after it has lines that it must print, in this order; "…" stands for anything.
- A `json` pack is saved as ID.fray.json, and becomes the page's pack. A replay must check clean, and draw.
- A `json` map of tables is merged into the page's pack, row by row; that must check, and its tests pass.
- A `fray` block is steps, which run in the practice pack with the tables just before them. The next paragraph
  begins with "Then": each formula there must hold, and the log must have each quotation.
- A `json` test row is run in the duel sample. Any other `json` must at least parse.
- In the reference, "`A` is 3", "`A` is `B`" and "`A` is one of `[B, C]`" are worked out in the practice pack.
"""
import copy
import html
import json
import os
import re
import subprocess
from pathlib import Path

CLI = Path(os.environ["FRAY_CLI"]).resolve()
ROOT = Path(__file__).resolve().parents[2]
TABLES = json.loads((ROOT / "data/schemas/pack.schema.json").read_text())["properties"]
CLAIM = re.compile(r"<tt>(?![a-z_]+<)([^<]+)</tt> is (one of )?(?:<tt>([^<]+)</tt>|(-?\d+(?:\.\d+)?))")


def markups(block):
    return block.get("cells") or [block.get("markup", "")]


def merged(old, new):
    """Maps merge by key, and lists of rows by id."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list) and all(isinstance(row, dict) and "id" in row for row in old + new):
        return list(merged(*({row["id"]: row for row in rows} for rows in (old, new))).values())
    return copy.deepcopy(new)


def claims(block):
    """(formula, a condition that holds if it has the stated value)"""
    for formula, one_of, code, number in CLAIM.findall(" | ".join(markups(block))):
        formula, value = html.unescape(formula), html.unescape(code or number)
        members = value[1:-1].split(", ")
        if one_of:
            yield formula, f"contains({value}, {formula})"
        elif value.startswith("["):
            yield formula, " and ".join([f"count({formula}) = {len(members)}"] + [
                f"({formula})[{position}] = {member}" for position, member in enumerate(members, 1)])
        else:
            yield formula, f"({formula}) = {value}"


class Reader:
    def __init__(self, folder, pack=None):
        self.folder = Path(folder)
        self.pack = self.start = pack
        self.printed = None

    def shell(self, script, status=0):
        path = f"{CLI.parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=self.folder,
                              env=dict(os.environ, PATH=path, LANGUAGE="en"), encoding="utf-8",
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert done.returncode == status, f"exit {done.returncode} from {script}\n{done.stdout}"
        return done.stdout

    def save(self, name, value):
        (self.folder / name).write_text(json.dumps(value), encoding="utf-8")
        return name

    def adopt(self, pack):
        self.pack = pack
        name = self.save(f"{pack['id']}.fray.json", pack)
        tests = f" && fray-cli test {name}" if pack.get("tests") else ""
        report = self.shell(f"fray-cli check {name}{tests}")
        assert "no problems" in report, report

    def holds(self, steps, conditions):
        """A variable ends with its list of steps, and `finish` ends all steps."""
        row = {"id": "example", "encounter": "yard", "steps": steps, "expect": conditions}
        if not any(re.search(r"(^|:) *finish\b", line) for line in steps):
            # An `expect` may not roll dice, and an `if` may.
            row["steps"] = steps + [f"if not ({each}): expect no" for each in row.pop("expect")]
        name = self.save("try.fray.json", self.pack | {"tests": [row]})
        report = self.shell(f"fray-cli test {name} || :")
        assert "\nok 1 " in report and "warning" not in report, f"{conditions}\n{report}"

    def run_steps(self, steps, then):
        assert then["text"].startswith("Then "), f"no result is stated for {steps}"
        conditions = [html.unescape(each) for each in re.findall("<tt>(.*?)</tt>", then["markup"])]
        quotes = re.findall("“(.*?)”", then["text"])
        assert conditions or quotes, f"nothing can be checked in: {then['text']}"
        if conditions:
            self.holds(steps, conditions)
        if quotes:
            name = self.save("try.fray.json", merged(self.pack, {"rules": [{"id": "main", "steps": steps}]}))
            log = self.shell(f"fray-cli run {name} yard", status=int("the battle fails" in then["text"]))
            assert all(quote in log for quote in quotes), f"{quotes} are not all in:\n{log}"

    def read_json(self, text, after):
        value = json.loads("{%s}" % text if text.startswith('"') else text)
        assert '"do":' not in text, f"write these steps as text:\n{text}"
        if isinstance(value, list):
            return
        if value.get("format") == "fray-pack":
            self.adopt(value)
        elif value.get("format") == "fray-replay":
            name = self.save("example.replay.json", value)
            report = self.shell(f"fray-cli check {name} && fray-cli diagram {name} --output example.puml")
            assert "no problems" in report, report
        elif "id" in value and "encounter" in value:
            duel = json.loads((ROOT / "data/samples/duel.fray.json").read_text())
            self.shell("fray-cli test " + self.save("try.fray.json", duel | {"tests": [value]}))
        elif self.start and after.get("language") == "fray":
            self.pack = merged(self.pack, value)
        elif self.pack and value.keys() <= TABLES.keys():
            self.adopt(merged(self.pack, value))

    def read_output(self, text):
        lines = iter(self.printed.splitlines())
        for wanted in text.splitlines():
            pattern = ".*".join(map(re.escape, wanted.strip().split("…")))
            assert any(re.fullmatch(pattern, line.strip()) for line in lines), \
                f"{wanted!r} is not next in:\n{self.printed}"

    def follow(self, blocks):
        for before, block, after in zip([{}] + blocks, blocks, blocks[1:] + [{"text": ""}]):
            language = block.get("language")
            if language == "sh":
                self.printed = self.shell(block["text"])
            elif language == "text" and before.get("language") == "sh":
                self.read_output(block["text"])
            elif language == "fray":
                self.run_steps(block["text"].splitlines(), after)
                self.pack = self.start
            elif language == "json":
                self.read_json(block["text"], after)
            elif self.start and (conditions := [condition for _, condition in claims(block)]):
                self.holds([], conditions)
