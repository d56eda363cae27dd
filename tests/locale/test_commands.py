"""fray-cli gives the same numbers and files in any locale, and speaks Chinese in a Chinese one."""
import json
import re
import tempfile
import unicodedata
from pathlib import Path

import locales
import tap
from commands import CommandTest

ROOT = Path(__file__).resolve().parents[2]
PACKS = {name: json.loads((ROOT / f"data/samples/{name}.fray.json").read_text())
         for name in (ROOT / "data/samples/index.txt").read_text().split()}
FIGHTS = [(name, pack["encounters"][0]["id"]) for name, pack in PACKS.items()]
PLAIN = {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
DUEL = ["duel", "first_fight"]
FEW = [*DUEL, "--battles", "50", "--jobs", "1"]
RANGE = ["--vary", "skills.lance.params.power=0.25:0.75:0.25"]
# Turkish has its own capital of "i" and its own small "I".
SHEET = "ID,NAME,POWER\nlance,PIKE,0.625\nbite,iI,1.5e-1\n"


class Commands(CommandTest):
    maxDiff = None

    def said(self, env, *arguments, status=0):
        """What it prints: its messages, if it is to fail."""
        done = self.cli(*arguments, status=status, env=env)
        return done.stderr if status == 2 else done.stdout

    def made(self, env, arguments):
        """The bytes of the file out.*, if the command names one, and otherwise what it prints."""
        printed = self.said(env, *arguments)
        for path in self.folder.glob("out.*"):
            printed = path.read_bytes()
            path.unlink()
        self.assertTrue(printed)
        return printed

    def same(self, commands, language=""):
        others = {name: locales.environment(name, language) for name in locales.KNOWN}
        for command in commands:
            expected = self.made(PLAIN, command)
            for name, env in others.items():
                with self.subTest(command=command, locale=name):
                    self.assertTrue(self.made(env, command) == expected)

    def test_the_program_takes_each_locale(self):
        # The C library heeds LANGUAGE only once a locale is set.
        for name in locales.KNOWN:
            self.assertIn("没有问题", self.said(locales.environment(name, "zh_CN"), "check", "duel"))
        absent = {**locales.environment("de_DE", "zh_CN"), "LC_ALL": "xx_XX.UTF-8"}
        self.assertIn("no problems", self.said(absent, "check", "duel"))

    def test_packs_and_replays_are_the_same_in_any_locale(self):
        self.same([["new", "duel", "--set", "skills.lance.params.power=0.125", "--output", "out.fray.json"],
                   ["convert", ROOT / "tests/replay/doubles.log", "--output", "out.replay.json"],
                   *(["run", *fight, "--output", "out.replay.json"] for fight in FIGHTS)])

    def test_sheets_are_the_same_in_any_locale(self):
        (self.folder / "in.csv").write_text(SHEET.replace("NAME", "NAME.en"))
        self.same([*(["export", "duel", table, "--output", f"out.{kind}"]
                     for table in ("skills", "fighters") for kind in ("csv", "xlsx")),
                   ["import", "duel", "skills", "in.csv", "--output", "out.fray.json"]])

    def test_figures_are_the_same_in_any_locale(self):
        self.same([[*command, form] for form in ("--json", "--csv")
                   for command in (["simulate", *FEW], ["sweep", *FEW, *RANGE], ["compare", *FEW, "--stats"],
                                   ["matrix", *FEW, "--fighters", "impike,owlet"])])
        self.same([["simulate", *FEW, "--shard", "1/2"], ["test", "duel", "--json"],
                   ["check", "duel", "--json"]])

    def test_what_has_words_differs_only_by_them(self):
        self.said(PLAIN, "run", *DUEL, "--output", "a.replay.json")
        self.same([["run", *DUEL], ["simulate", *FEW], ["sweep", *FEW, *RANGE, "--chart", "out.svg"],
                   *(["diagram", "a.replay.json", "--round", "1", "--output", f"out.{kind}"]
                     for kind in ("svg", "puml", "mmd"))], language="en")

    def test_a_replay_verifies_in_another_language(self):
        chinese, turkish = locales.environment("zh_CN"), locales.environment("tr_TR")
        for maker, checker, said in ((chinese, turkish, "verified"), (turkish, chinese, "验证通过")):
            self.said(maker, "run", *FIGHTS[-1], "--output", "a.replay.json")
            self.assertIn(said, self.said(checker, "verify", "a.replay.json"))

    def test_expected_failures_are_matched_in_any_language(self):
        for name, pack in PACKS.items():
            ids = [test["id"] for test in pack["tests"] if "fails" in test]
            if ids:
                self.assertIn(f"{len(ids)} 个通过", self.said(locales.environment("zh_CN"), "test", name, *ids))

    def test_logs_hold_no_english(self):
        for fight in FIGHTS:
            with self.subTest(fight):
                log = self.said(locales.environment("zh_CN"), "run", *fight)
                self.assertIn("第 1 回合", log)
                self.assertEqual(re.findall(r".*[A-Za-z]{2}.*", log), [])

    def test_a_lifeline_of_the_packs_own_is_named_in_the_language(self):
        with tempfile.TemporaryDirectory() as folder:
            replay = f"{folder}/game.replay.json"
            self.said(PLAIN, "run", "kingdoms", "three_players", "--output", replay)
            for environment, name in (PLAIN, "Onlookers"), (locales.environment("zh_CN"), "旁观者"):
                drawn = self.said(environment, "diagram", replay, "--format", "mmd", "--output", "-")
                self.assertRegex(drawn, rf"participant L\d+ as {name}\n")

    def test_a_converted_log_has_every_language(self):
        replay = self.said(PLAIN, "convert", ROOT / "tests/replay/doubles.log", "--output", "-")
        names = [row["name"] for rows in json.loads(replay)["glossary"].values() for row in rows
                 if row["id"] in ("hp", "brn")]
        languages = {"en", *re.findall(r"^\w+$", (ROOT / "po/LINGUAS").read_text(), re.MULTILINE)}
        self.assertEqual(list(map(set, names)), [languages] * 2)

    def test_tables_align_with_wide_characters(self):
        def width(text):
            return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)
        report = self.said(locales.environment("zh_CN"), "simulate", *FEW)
        table = re.search(r"各角色的场均数据\n((?:  .*\n)+)", report)[1].splitlines()
        self.assertEqual(len(table), 3)
        self.assertEqual(len(set(map(width, table))), 1, table)


if __name__ == "__main__":
    tap.main()
