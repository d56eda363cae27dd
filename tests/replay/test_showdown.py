"""`fray-cli convert`, on a log of invented creatures whose course is worked out here from its lines."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema

import tap

HERE = Path(__file__).parent
LOG = (HERE / "doubles.log").read_text()


def convert(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data if isinstance(data, bytes) else data.encode())
        file.flush()
        return subprocess.run([os.environ["FRAY_CLI"], "convert", file.name, "--output", "-"],
                              capture_output=True, text=True)


def fold(replay, last):
    """[hp, place, status] of each fighter once the round `last` is over."""
    state = {f["id"]: [f["stats"]["hp"], f["place"], None] for s in replay["sides"] for f in s["fighters"]}
    for action in (a for r in replay["rounds"] if r["index"] <= last for a in r["actions"]):
        for result in action.get("results", []):
            if result.get("stat") == "hp":
                assert state[result["target"]][0] == result["before"]
                state[result["target"]][0] = result["after"]
            elif result["type"] == "place":
                state[result["target"]][1] = result["place"]
            elif "effect" in result:
                state[result["target"]][2] = result["effect"] if result["type"] == "effect_added" else None
    return state


class Convert(unittest.TestCase):
    def test_the_battle_is_the_logs(self):
        replay = json.loads(convert(LOG).stdout)
        jsonschema.validate(replay, json.loads((HERE / "../../data/schemas/replay.schema.json").read_text()))
        self.assertEqual(replay["outcome"], {"winners": ["p2"], "rounds": 3})
        self.assertEqual(fold(replay, 1), {
            "p1.1": [120, "field", None], "p1.2": [90, "field", None], "p1.3": [120, "bench", None],
            "p2.1": [70, "field", None], "p2.2": [49, "field", "brn"]})
        self.assertEqual(fold(replay, 2)["p1.3"], [80, "field", None])
        self.assertEqual(fold(replay, 3), {
            "p1.1": [110, "field", None], "p1.2": [90, "bench", None], "p1.3": [0, "fallen", None],
            "p2.1": [0, "fallen", None], "p2.2": [60, "field", "brn"]})
        move = replay["rounds"][1]["actions"][0]
        self.assertEqual((move["actor"], move["targets"]), ("p1.2", ["p2.1", "p2.2"]))
        self.assertEqual(move["results"][-1]["text"], "|-wobble|p2a: Puddock|twice")

    def test_every_wrapping_gives_the_same(self):
        page = '<!DOCTYPE html>\n<script type="text/plain" class="battle-log-data">%s</script>\n<p>x'
        plain = convert(LOG).stdout
        for data in (json.dumps({"log": LOG}), json.dumps({"format": "pond", "log": LOG.split("\n")}),
                     page % LOG.replace("/", "\\/"), LOG.replace("\n", "\r\n").encode("utf-16"),
                     LOG.encode("utf-8-sig")):
            self.assertEqual(json.loads(convert(data).stdout), json.loads(plain))

    def test_a_level_gives_a_disguise_away(self):
        log = LOG.replace("Maskit, L50", "Maskit, L7").replace("苔|Mossling, L50, F|120", "苔|Mossling, L7|120")
        state = fold(json.loads(convert(log.replace("苔", "Mossling")).stdout), 2)
        self.assertEqual((len(state), state["p1.3"]), (5, [80, "field", None]))

    def test_a_tie_and_an_unfinished_battle(self):
        unfinished = LOG[:LOG.index("|win")]
        self.assertNotIn("outcome", json.loads(convert(unfinished).stdout))
        self.assertEqual(json.loads(convert(unfinished + "|tie").stdout)["outcome"]["winners"], [])

    def test_a_bad_line_is_named(self):
        start = LOG[:LOG.index("|turn|2")].encode()
        number = start.count(b"\n") + 1
        for line in (b"|-damage|p2a: Puddock|lots", b"|-damage|p2a: Puddock|7",
                     b"|-heal|p2a: Puddock|101/100",
                     b"|switch|p1a: Ash", b"|move|p1c: Who|Splat", b"|turn|1", b"|win|West",
                     b"|player|p3|East", b"|c|\xff"):
            done = convert(start + line)
            self.assertEqual((done.returncode, done.stdout), (2, ""), line)
            self.assertIn(f": line {number}: ", done.stderr)


if __name__ == "__main__":
    tap.main()
