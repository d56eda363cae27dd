"""`fray-cli play`, as another program meets it."""
import json
import os
import random
import subprocess
from pathlib import Path

import tap
from commands import FRAY_CLI, CommandTest

SAMPLES = Path(__file__).resolve().parents[2] / "data/samples"
# FRAY_BATTLES=10 is the long form.
SEEDS = int(os.environ.get("FRAY_BATTLES", 1))


def small_pack(steps, **tables):
    """Two people, each with a secret number and a hand that only its owner sees."""
    pack = {"format": "fray-pack", "version": 2, "id": "small",
            "stats": [{"id": "hp", "kind": "pool", "health": True, "default": 9},
                      {"id": "gold", "hidden": True}],
            "fighters": [{"id": "pawn"}], "cards": [{"id": "spell"}],
            "zones": [{"id": "hand", "owner": "fighter", "visible": "owner"}, {"id": "pile"}],
            "questions": [{"id": "pick", "options": "card"}],
            "rules": [{"id": "main", "steps": steps}],
            "encounters": [{"id": "fight", "rule": "main", "sides": [
                {"id": "us", "strategy": "person", "fighters": [{"fighter": "pawn", "as": "hero"}]},
                {"id": "them", "strategy": "person", "fighters": [{"fighter": "pawn", "as": "foe"}]}]}]}
    return pack | tables


def assemble(events):
    """The replay that the events add up to, by the manual's table."""
    replay, open_actions = None, []
    for event in events:
        kind, row = event["type"], {key: value for key, value in event.items() if key != "type"}
        if kind == "start":
            replay = json.loads(json.dumps(event["replay"]))
        elif kind == "round":
            replay["rounds"].append(row | {"actions": []})
        elif kind == "action":
            parent = open_actions[-1]["sub_actions"] if open_actions else replay["rounds"][-1]["actions"]
            parent.append(row | {"results": [], "sub_actions": []})
            open_actions.append(parent[-1])
        elif kind == "action_end":
            open_actions.pop()
        elif kind in ("face", "card"):
            replay.setdefault(kind + "s", []).append(row)
        elif "seq" in event:
            open_actions[-1]["results"].append(event)
        elif "outcome" in event:
            replay["outcome"] = event["outcome"]
    return replay


def comparable(replay):
    kept = {key: value for key, value in replay.items() if key not in ("pack", "inputs")}
    cards = {card["id"]: card for card in kept.get("cards", [])}
    return kept | {"faces": kept.get("faces", []), "cards": cards}


def first_encounter(sample):
    return json.loads((SAMPLES / f"{sample}.fray.json").read_text(encoding="utf-8"))["encounters"][0]


def of_type(kind, events):
    return [event for event in events if event["type"] == kind]


def types(events):
    return [event["type"] for event in events]


class Play(CommandTest):
    def start(self, *arguments):
        return subprocess.Popen([FRAY_CLI, "play", *map(str, arguments)], cwd=self.folder,
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def play(self, *arguments, answers=2000, status=0):
        """Answers each question only once it has come, at random, but alike in a battle that is resumed."""
        events, dice = [], random.Random(0)
        with self.start(*arguments) as fray:
            for event in map(json.loads, fray.stdout):
                events.append(event)
                if "seq" in event:
                    dice.seed(event["seq"])
                if event["type"] == "question" and answers == 0:
                    fray.stdin.close()
                elif event["type"] == "question":
                    option = dice.choice(event["options"])
                    fray.stdin.write(json.dumps({"choose": option["id"]}).encode() + b"\n")
                    fray.stdin.flush()
                    answers -= 1
            said = fray.stderr.read()
        self.assertIn(fray.returncode, status if isinstance(status, tuple) else [status], (arguments, said))
        return events

    def feed(self, text, *arguments, status=0):
        with self.start(*arguments) as fray:
            output, said = fray.communicate(text)
        self.assertEqual(fray.returncode, status, said)
        return [json.loads(line) for line in output.splitlines()], said.decode()

    def write(self, name, value):
        (self.folder / name).write_text(json.dumps(value))
        return name

    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def test_the_events_of_every_sample_add_up_to_its_replay(self):
        for sample in (SAMPLES / "index.txt").read_text().split():
            encounter = first_encounter(sample)
            for seed in range(SEEDS):
                with self.subTest(sample=sample, seed=seed):
                    events = self.play(sample, encounter["id"], "--seed", seed, answers=12 * SEEDS,
                                       status=(0, 1))
                    self.assertNotIn("error", types(events))
                    self.assertEqual(events[-1]["type"], "end")
                    self.assertTrue(comparable(assemble(events)) == comparable(events[-1]["replay"]))
                    self.cli("verify", self.write("played.replay.json", events[-1]["replay"]))

    def test_a_view_adds_up_to_the_view_of_the_whole_replay(self):
        for sample in ("kingdoms", "deck") + ("tactics", "d20") * (SEEDS > 1):
            encounter = first_encounter(sample)
            side = encounter["sides"][0]["id"]
            for seed in range(SEEDS):
                with self.subTest(sample=sample, seed=seed):
                    events = self.play(sample, encounter["id"], "--seed", seed, "--view", side,
                                       "--output", "all.json")
                    self.cli("convert", "all.json", "--view", side, "--output", "view.replay.json")
                    view = self.read("view.replay.json")
                    self.assertTrue(events[-1]["replay"] == view)
                    self.assertTrue(comparable(assemble(events)) == comparable(view))
                    self.assertEqual({event["side"] for event in of_type("question", events)}, {side})
                    self.cli("verify", "all.json")

    def test_no_line_of_a_view_depends_on_a_secret(self):
        """The foe's gold is how many spells it gets in secret, and the last step fails on it."""
        outputs = []
        for gold in (0, 2):
            steps = [f"set foe.gold to {gold}", "create spell in pile",
                     "for each n in [0, 1]:", "  if n < foe.gold: create spell in foe.hand",
                     "  else: create dud in foe.hand",
                     "create spell in hero.hand", "ask foe for pick from foe.hand as theirs",
                     "action passive by foe:", "  change foe.gold by 1", 'say "{foe.gold}"',
                     "ask hero for pick from hero.hand as ours", "move ours to pile",
                     "change hero.hp by foe.gold / (hero.hp - 9)"]
            name = self.write("small.fray.json", small_pack(steps, cards=[{"id": "spell"}, {"id": "dud"}]))
            lines = b'{"choose": "spell.4"}\n{"choose": "spell"}\n{"choose": "spell.2"}\n'
            outputs.append(self.feed(lines, name, "fight", "--seed", gold, "--view", "us", status=1))
        self.assertEqual(outputs[0], outputs[1])
        events = outputs[0][0]
        self.assertEqual([event["id"] for event in of_type("card", events)], ["spell.1", "spell.2"])
        self.assertEqual([event.get("fatal") for event in of_type("error", events)], [None, None, True])
        self.assertEqual(comparable(assemble(events)), comparable(events[-1]["replay"]))
        self.assertEqual([event["card"] for event in events if event.get("to") == "pile"],
                         ["spell.1", "spell.2"])

    def test_a_bad_line_gets_an_error_and_the_question_again(self):
        bad = [b"", b"lance", b"{", b"[]", b"null", b'{"choose": 3}', b'{"choose": ""}', b'{"choose": "axe"}',
               b'{"chose": "lance"}', b'{"choose": "\xff"}', b'{"choose": "lance\\u0000"}', b"\0",
               b"[" * 9999, b'{"choose": "lance"}' + b" " * 70_000]
        good = b'\xef\xbb\xbf{ "choose": "lance" }\r\n'
        events, _ = self.feed(b"\r\n".join(bad + [good]), "duel", "first_fight")
        asked = types(events).index("question")
        self.assertEqual(types(events[asked + 1:][:2 * len(bad) + 1]),
                         ["error", "question"] * len(bad) + ["action"])
        self.assertEqual({json.dumps(event) for event in of_type("question", events)},
                         {json.dumps(events[asked])})
        self.assertEqual(events[-1]["replay"]["inputs"]["choices"][0], "lance")
        unended, _ = self.feed(b'{"choose": "lance"}', "duel", "first_fight")
        self.assertEqual(unended[-1], events[-1])

    def test_a_battle_that_is_left_goes_on_as_if_it_never_was(self):
        whole = self.play("party", "graveyard_gate", "--seed", 3)
        first = self.play("party", "graveyard_gate", "--seed", 3, answers=5, status=1)
        self.assertNotIn("outcome", first[-1])
        rest = self.play(self.write("save.json", first[-1]["replay"]))
        old = [event for event in first[:-1] if event["type"] != "question"]
        self.assertEqual(rest[:len(old) + 2], old + [{"type": "resumed"}, first[-2]])
        self.assertTrue(rest[-1] == whole[-1])

    def test_a_closed_pipe_is_no_crash_and_the_battle_is_saved(self):
        with self.start("party", "crypt", "--output", "save.json") as fray:
            question = next(event for event in map(json.loads, fray.stdout) if event["type"] == "question")
            fray.stdout.close()
            choice = question["options"][0]["id"]
            fray.stdin.write(json.dumps({"choose": choice}).encode() + b"\n")
            fray.stdin.flush()
            self.assertEqual(fray.wait(), 2)
            self.assertEqual(fray.stderr.read().count(b"\n"), 1)
        self.assertIn(choice, self.read("save.json")["inputs"]["choices"])

    def test_a_campaign_is_played_stage_by_stage_with_its_setup(self):
        setup = self.write("setup.json", {"sides": [{"id": "heroes", "strategy": "sensible", "level": 50}]})
        events = self.play("party", "barrow", "--setup", setup)
        ends = [event for event in events if "replay" in event]
        self.assertEqual(types(ends), ["start", "stage_end"] * 3 + ["start", "end"])
        self.assertEqual({fighter["level"] for fighter in ends[2]["replay"]["sides"][0]["fighters"]}, {50})
        self.cli("verify", self.write("last.json", ends[-1]["replay"]))

    def test_a_line_up_starts_on_the_cells_of_the_one_that_it_replaces(self):
        for fighters, cells in [(["mage", "rider"], [[9, 0], [9, 5]]),
                                ([{"fighter": "mage", "at": [7, 7]}, "rider"], [[7, 7], [7, 6]])]:
            setup = self.write("setup.json", {"sides": [{"id": "red", "fighters": fighters}]})
            events, _ = self.feed(b"", "tactics", "river_crossing", "--setup", setup, status=1)
            self.assertEqual([each["at"] for each in events[0]["replay"]["sides"][1]["fighters"]], cells)

    def test_what_cannot_start_is_one_fatal_error(self):
        self.write("setup.json", {"sides": [{"id": "player", "fighters": ["impik"]}]})
        for arguments, words in [(["duel", "nowhere"], "first_fight"), (["duel"], "give the encounter"),
                                 (["duel", "first_fight", "--view", "nobody"], "no side"),
                                 (["duel", "first_fight", "--setup", "setup.json"], "setup.sides.player"),
                                 (["duel", "first_fight", "--output", "-"], "give --output a file")]:
            (error,), said = self.feed(b"", *arguments, status=2)
            self.assertEqual((error["type"], error["fatal"]), ("error", True))
            self.assertIn(words, error["message"])
            self.assertIn(words, said)


if __name__ == "__main__":
    tap.main()
