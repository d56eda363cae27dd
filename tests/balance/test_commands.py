"""The balance lab's commands, as a user runs them."""
import csv
import json
import os
import re
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import tap
from commands import FRAY_CLI, CommandTest, needs_unix

HERE = Path(__file__).resolve().parent
COIN = f"{HERE}/coin.fray.json"
DUEL = "duel even_match"


class Lab(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "coin.json").write_bytes(Path(COIN).read_bytes())

    def said(self, line, status=0):
        done = self.cli(*line.split(), status=status)
        return done.stdout or done.stderr

    def json(self, line, status=0):
        return json.loads(self.said(line + " --json", status))

    def replay(self, encounter, seed):
        return json.loads(self.said(f"run {encounter} --seed {seed} --output -"))

    def test_says_why_there_is_no_damage(self):
        line = f"simulate {DUEL} --battles 2"
        self.assertNotIn("no stat is marked", self.said(line))
        self.assertIn("no stat is marked as “health”", self.said(line + " --set stats.hp.health=no"))

    def test_a_fighters_name_stands_for_its_path(self):
        for line in ("sweep %s --battles 50 --vary %s=1:2", "sweep %s --battles 50 --vary %s=1,2",
                     "simulate %s --battles 50 --set %s=1"):
            for name in "bubbore", "Bubbore":
                self.assertEqual(self.json(line % (DUEL, f"{name}.hp")),
                                 self.json(line % (DUEL, "fighters.bubbore.stats.hp")))
        self.assertIn("did you mean “fighters.impike.stats.hp”",
                      self.said(f"sweep {DUEL} --vary fighters.impike.hp=1:2", status=2))
        twins = "--set fighters.impike.name=Twin --set fighters.bubbore.name=Twin"
        self.assertIn("no “Twin”", self.said(f"simulate {DUEL} {twins} --set Twin.hp=1", status=2))

    def test_same_bytes_for_any_jobs_and_sharding(self):
        for command in (f"simulate {DUEL} --battles 700", "simulate party crypt --battles 4",
                        f"matrix {DUEL} --fighters owlet,impike --battles 50",
                        f"sweep {DUEL} --vary constants.damage_scale=40:60:10 --battles 50"):
            whole = self.said(f"{command} --jobs 1 --json")
            self.assertEqual(self.said(f"{command} --jobs 5 --json"), whole)
            for index in range(1, 6):
                self.said(f"{command} --shard {index}/5 --output {index}")
            self.assertEqual(self.said("merge 4 2 5 1 3"), whole)

    def test_the_documented_recipe_for_gnu_parallel(self):
        page = (HERE / "../../docs/balance.md").read_text()
        recipe = re.search(r"```console\n(parallel .*?)```", page, re.S)[1]
        self.said("new duel --output game.fray.json")
        (self.folder / "hosts").write_text(":\n")
        environment = dict(os.environ, HOME=str(self.folder),
                           PATH=f"{Path(FRAY_CLI).parent}:{os.environ['PATH']}")
        subprocess.run(["sh", "-ec", recipe.replace("10000000", "800")], cwd=self.folder, env=environment,
                       check=True, stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual((self.folder / "result.json").read_text(),
                         self.said(f"simulate {DUEL} --battles 800 --json"))

    def test_merge_refuses_by_name(self):
        for name, options in dict(a="1/3", b="2/3", c="3/3", again="2/3", seed="3/3 --seed 9",
                                  half="2/2", pack="3/3 --set constants.odds=0.4").items():
            self.said(f"simulate coin.json once --battles 30 --output {name} --shard {options}")
        self.said("simulate coin.json once --battles 30 --json --output whole")
        (self.folder / "edited").write_text((self.folder / "c").read_text().replace('"10"', '"11"'))
        for files, message in {"a c": "missing: 2/3", "a b c again": "2/3 is repeated: .* b and again",
                               "a b seed": "a and seed .*seed", "a half": "a and half .*count",
                               "a b pack": "a and pack .*packs differ", "a whole": "whole is not a shard",
                               "a b edited": "edited was changed"}.items():
            self.assertRegex(self.said(f"merge {files}", 2), message)

    def test_seeds_open_the_battles_they_stand_for(self):
        result = self.json(f"simulate {DUEL} --battles 300")
        bars = result["rounds"]["histogram"]
        self.assertEqual(sum(bar["battles"] for bar in bars), 300)
        for seed, rounds in [(bars[3]["seed"], bars[3]["from"]),
                             (result["notable"]["longest"]["seed"], bars[-1]["to"]),
                             (result["notable"]["shortest"]["seed"], bars[0]["to"])]:
            self.assertEqual(self.replay(DUEL, seed)["outcome"]["rounds"], rounds)
        none_left = result["sides"]["player"]["health_left"]["histogram"][0]
        self.assertEqual(none_left["battles"], result["sides"]["enemy"]["wins"])
        self.assertEqual(self.replay(DUEL, none_left["seed"])["outcome"]["winners"], ["enemy"])

    def test_a_skill_that_costs_too_much_is_never_used(self):
        result = self.json(f"simulate {DUEL} --battles 50 --set skills.aim.params.cost=99")
        self.assertEqual(result["unused_skills"], [{"fighter": "player.1", "skill": "aim"}])

    def test_battles_run_until_the_target_error_is_met(self):
        result = self.json("simulate coin.json once --target-error 1%")
        low, high = result["sides"]["heads"]["interval"]
        self.assertLessEqual(high - low, 0.02)
        self.assertAlmostEqual(result["battles"], 1.96 ** 2 * 0.3 * 0.7 / 0.01 ** 2, delta=700)
        result = self.json("simulate coin.json once --target-error 1% --battles 2000")
        self.assertFalse(result["target_error_met"])

    def test_sweep_follows_the_odds(self):
        text = self.said("sweep coin.json once --vary constants.odds=0:1 --csv")
        rows = list(csv.DictReader(text.splitlines()))
        self.assertEqual([row["constants.odds"] for row in rows], [f"{i / 10:g}" for i in range(11)])
        for row in rows:
            self.assertAlmostEqual(float(row["win_rate"]), float(row["constants.odds"]), delta=0.04)

    def test_a_cell_is_the_simulation_of_its_case(self):
        alone = self.json(f"simulate {DUEL} --battles 200")["sides"]["player"]["wins"]
        for grid in (f"matrix {DUEL} --fighters nightwing,bubbore",
                     f"sweep {DUEL} --vary constants.damage_scale=50,70 "
                     "--vary fighters.bubbore.stats.hp=100,195"):
            self.assertEqual(self.json(f"{grid} --battles 200")["cells"][1]["sides"]["player"]["wins"], alone)

    def test_compare_pairs_its_seeds(self):
        heads = self.json("compare coin.json once --change constants.odds=0.31")["sides"]["heads"]
        self.assertEqual(heads["lost"], 0)
        self.assertGreater(heads["interval"][0], 0.005)
        self.assertEqual(self.json("compare coin.json once coin.json")["sides"]["heads"]["difference"], 0)

    def test_stats_are_ranked(self):
        stats = self.json(f"compare {DUEL} --stats --battles 200 --step 30%")["stats"]
        weights = {stat["path"]: stat["weight"] for stat in stats}
        self.assertEqual(list(weights.values()), sorted(weights.values(), key=abs, reverse=True))
        self.assertGreater(weights["fighters.nightwing.stats.hp"], 0)
        self.assertLess(weights["fighters.bubbore.stats.hp"], 0)

    def test_tune_applies_only_a_confirmed_value(self):
        tune = "tune coin.json once --target 60% --apply tuned.json --vary constants.odds="
        self.assertEqual(self.json(tune + "0.1:0.4", 1)["outcome"], "out_of_range")
        self.assertEqual(self.json(tune + "0:1:0.25", 1)["outcome"], "unconfirmed")
        self.assertFalse((self.folder / "tuned.json").exists())
        value = self.json(tune + "0:1 --side tails")["value"]
        self.assertAlmostEqual(value, 0.4, delta=0.02)
        self.assertEqual(json.loads((self.folder / "tuned.json").read_text())["constants"]["odds"], value)

    def test_a_failure_names_its_setting_and_seed(self):
        message = self.said("sweep coin.json once --vary constants.fault=0,0.01", 1)
        setting, seed = re.search(r"with (\S+): .*with seed (\d+)", message, re.S).groups()
        self.said(f"run coin.json once --set {setting} --seed {seed}", 1)

    def test_a_test_row_bounds_a_statistic(self):
        self.said("test coin.json")
        for change, message in {"constants.odds=0.4": "win_rate is .* over 2000 battles, .* at most 0.35",
                                "constants.odds=0.2": "at least 0.25",
                                "tests.fair.bounds.0.statistic=sides.edge": "names no number"}.items():
            self.assertRegex(self.said(f"test coin.json --set {change}", 1), message)

    def test_charts_are_written_as_svg_and_png(self):
        self.said(f"simulate {DUEL} --battles 50 --chart rounds=a.svg --chart b.png")
        self.assertTrue(ElementTree.parse(self.folder / "a.svg").getroot().tag.endswith("svg"))
        self.assertEqual((self.folder / "b.png").read_bytes()[1:4], b"PNG")

    def test_bad_usage_is_explained(self):
        cases = {"simulate --shard 3/2": "I/N", "simulate --shard 1/2 --target-error 1%": "cannot tell",
                 "sweep --vary constants.ods=0:1": "odds", "sweep --vary constants.odds=1:0": "upward",
                 "sweep --vary constants.odds=0:1:0.00001": "cells", "simulate --table x": "fighters",
                 "tune --vary constants.odds=0:1 --target 60": "share", "compare": "second version",
                 "matrix --fighters rook": "rook", "matrix --side edge": "heads, tails"}
        for line, message in cases.items():
            self.assertIn(message, self.said(line + " coin.json once", 2))

    @needs_unix
    def test_progress_shows_on_a_terminal_until_cancelled(self):
        screen, terminal = os.openpty()
        with subprocess.Popen([FRAY_CLI, "simulate", COIN, "once", "--battles", str(10 ** 12), "--jobs", "1"],
                              stderr=terminal, env=dict(os.environ, TERM="xterm"),
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            os.close(terminal)
            shown = os.read(screen, 200)
            process.send_signal(signal.SIGINT)
        os.close(screen)
        self.assertIn(b"% of 1000000000000 battles", shown)
        self.assertEqual(process.returncode, -signal.SIGINT)


if __name__ == "__main__":
    tap.main()
