"""Databases and JSON libraries reorder a map's keys. That changes no battle and no replay."""
import json

import tap
from test_cli import CliTest
from test_released import SAMPLES

# Where order counts: a rule's arguments, which card is dealt where, which die goes to which variable, and an
# inventory.
PACK = {
    "format": "fray-pack", "version": 1, "id": "order", "fighters": [{"id": "f"}],
    "zones": [{"id": "upper"}, {"id": "lower"}], "items": [{"id": "rope"}, {"id": "axe"}],
    "stats": [{"id": "rank", "owner": "card"}],
    "cards": [{"id": "c", "copies": [{"stats": {"rank": 1}}, {"stats": {"rank": 2}}]}],
    "effects": [{"id": "mark", "vars": {"a": "number", "b": "number"}}],
    "rules": [{"id": "less", "params": [{"id": "z", "type": "number"}, {"id": "a", "type": "number"}],
               "returns": "number", "value": "z - a"}],
    "tests": [{"id": "t", "zones": {"lower": ["c"], "upper": ["c"]}, "rolls": [3, 5],
               "sides": [{"id": "red", "items": {"axe": 1, "rope": 1}, "fighters": ["f"]}],
               "steps": [{"do": "apply", "effect": "mark", "to": "first(fighters)", "as": "it",
                          "with": {"b": "roll(1, 6)", "a": "roll(1, 6)"}},
                         {"do": "expect", "that": "it.a = 3 and it.b = 5"}],
               "expect": ["less(5, 2) = 3", "first(upper).rank = 1", "first(red.items) is rope"]}]}


def reversed_keys(value):
    return json.loads(json.dumps(value), object_pairs_hook=lambda pairs: dict(reversed(pairs)))


class KeyOrder(CliTest):
    def test_what_goes_by_position(self):
        for pack in PACK, reversed_keys(PACK):
            self.assertEqual(self.json("test", self.save("p.fray.json", pack))["passed"], 1)

    def test_every_sample_plays_alike_and_its_replay_verifies(self):
        for sample in sorted(SAMPLES):
            with self.subTest(sample):
                pack = json.loads(self.cli("new", sample, "--output", "-").stdout)
                turned = self.save("turned.fray.json", reversed_keys(pack))
                self.assertEqual(self.json("test", turned)["passed"], len(pack["tests"]))
                encounter = pack["encounters"][0]["id"]
                replay = self.json("run", sample, encounter)
                self.assertEqual(self.json("run", turned, encounter), replay)
                self.assertTrue(self.json("verify", self.save("turned.json", reversed_keys(replay)))["ok"])
                drawn = [self.cli("diagram", name, "--round", "1", "--format", "mmd", "--output", "-").stdout
                         for name in ("turned.json", self.save("plain.json", replay))]
                self.assertEqual(*drawn)


if __name__ == "__main__":
    tap.main()
