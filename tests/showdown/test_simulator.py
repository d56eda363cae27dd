"""Holds `fray-cli convert` against the state of Pokémon Showdown's own simulator, turn by turn.

tests/node/play-battles.js plays the battles. FRAY_BATTLES=100 gives the long form: that many of each format.
"""
import collections
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

import tap
from commands import CommandTest
from replays import fold

NODE = Path(__file__).resolve().parent.parent / "node"
BATTLES = os.environ.get("FRAY_BATTLES", "3")


def health(fighter):
    """As the simulator writes it, without the bar's colour."""
    if fighter["hp"] == 0:
        return "0 fnt"
    return " ".join([f"{fighter['hp']}/{fighter['max_hp']}", *fighter["effects"]])


def true_health(truth, scale):
    figures, *status = truth[scale].split()
    return " ".join([figures.rstrip("gyr"), *status])


def family(species):
    return species.split("-")[0]


class Side:
    """One side of a battle, as it truly went and as the replay has it."""

    def __init__(self, battle, view, index, replay, states):
        self.scale = "exact" if view == "server" or (view, index) == ("player", 0) else "public"
        self.has_request = (view, index) == ("player", 0)
        self.log = battle["logs"][view]
        self.id = f"p{index + 1}"
        self.fighters = battle["fighters"][index]
        self.truths = list(zip(*(state[index] for state in battle["states"])))
        self.rows = replay["sides"][index]["fighters"]
        self.histories = [[state[row["id"]] for state in states] for row in self.rows]

    def field(self, turn):
        return sorted((each[turn]["slot"], health(each[turn]))
                      for each in self.histories if each[turn]["place"] == "field")

    def true_field(self, turn):
        return sorted((each[turn]["slot"], true_health(each[turn], self.scale))
                      for each in self.truths if each[turn]["place"] == "field")

    def agrees(self, member, row):
        """Whether the row is that member of the team, with its state at every turn."""
        fighter = self.fighters[member]
        if family(self.rows[row]["template"]) != family(fighter["species"]):
            return False
        if self.rows[row]["name"] not in (fighter["name"], self.rows[row]["template"]):
            return False
        for truth, told in zip(self.truths[member], self.histories[row]):
            if truth["place"] != told["place"]:
                return False
            is_untold = truth["place"] == "bench" and (fighter["mends_unseen"] or not truth["has_entered"])
            if not is_untold and true_health(truth, self.scale) != health(told):
                return False
        return True

    def is_right(self, row=0, taken=()):
        """Whether each row is a different member, and only members that never entered have no row."""
        others = [member for member in range(len(self.fighters)) if member not in taken]
        if row == len(self.rows):
            return not any(self.truths[member][-1]["has_entered"] for member in others)
        return any(self.agrees(member, row) and self.is_right(row + 1, (*taken, member)) for member in others)

    def doubt(self):
        """What leaves the log open to more than one reading, or None."""
        def all_differ(key):
            return len({fighter[key] for fighter in self.fighters}) == len(self.fighters)

        disguisers = sum(fighter["illusion"] for fighter in self.fighters)
        if self.scale == "exact" and all_differ("max_hp"):
            # Its maximum marks each fighter, but one that was always disguised is still nameless.
            named = re.compile(rf"\|(switch|drag|replace)\|{self.id}[abc]: [^|]*\|Zoroark")
            if disguisers == 0 or self.has_request or (disguisers == 1 and any(map(named.match, self.log))):
                return None
        if all_differ("look"):
            return "a disguise" if disguisers else None
        return "twins and a disguise" if disguisers else "twins"


@unittest.skipUnless((NODE / "node_modules").exists(), "the simulator is not installed")
class Simulator(CommandTest):
    def test_the_replay_is_the_battle(self):
        played = subprocess.run(["node", NODE / "play-battles.js", BATTLES], capture_output=True, check=True)
        sides, right = collections.Counter(), collections.Counter()
        for battle in map(json.loads, played.stdout.splitlines()):
            for view, log in battle["logs"].items():
                with self.subTest(format=battle["format"], seed=battle["seed"], view=view):
                    for side in self.read_sides(battle, view, log):
                        self.assertTrue(side.doubt() or side.is_right(), side.id)
                        sides[side.doubt()] += 1
                        right[side.doubt()] += side.is_right()

        # Where the log does not settle who is who, the likeliest reading should mostly be the true one.
        self.assertIn(None, sides)
        for doubt, count in sides.items():
            print(f"# {right[doubt]} of {count} sides right at every turn; in doubt: {doubt or 'nothing'}")
        doubtful = [doubt for doubt in sides if doubt]
        self.assertGreater(sum(map(right.get, doubtful)) / sum(map(sides.get, doubtful)), 0.7)

    def assert_no_jumps(self, replay, sides):
        """Mistaking one fighter for another shows as health that changes on the bench, or as a rising."""
        maxima = {row["id"]: row["stats"]["max_hp"] for side in sides for row in side.rows}
        for action in (action for round_ in replay["rounds"] for action in round_["actions"]):
            results = action.get("results", [])
            rescaled = {result["target"] for result in results if result.get("stat") == "max_hp"}
            for result in results:
                if result["type"] == "change" and result["target"] not in rescaled:
                    most = maxima[result["target"]]
                    regenerated = min(result["before"] + most // 3, most)
                    self.assertGreater(result["before"], 0, result)
                    self.assertAlmostEqual(result["after"], regenerated, delta=1, msg=result)

    def read_sides(self, battle, view, log):
        """Converts the log, and checks all that does not depend on who is who."""
        (self.folder / "log.json").write_text(json.dumps(log))
        self.cli("convert", "log.json", "--output", "out.replay.json")
        report = self.cli("check", "out.replay.json", "--json").stdout
        self.assertEqual(json.loads(report)["problems"], [])
        replay = json.loads((self.folder / "out.replay.json").read_text())
        self.assertEqual(replay.get("outcome", {}).get("winners"), battle["winners"])
        self.assertEqual(len(replay["sides"]), len(battle["fighters"]))
        states = list(fold(replay))[:len(battle["states"])]
        self.assertEqual(len(states), len(battle["states"]))

        sides = [Side(battle, view, index, replay, states) for index in range(len(replay["sides"]))]
        for side in sides:
            self.assertLessEqual(len(side.rows), len(side.fighters))
            for turn in range(len(states)):
                self.assertEqual(side.field(turn), side.true_field(turn), f"after turn {turn}")
        self.assert_no_jumps(replay, sides)
        return sides


if __name__ == "__main__":
    tap.main()
