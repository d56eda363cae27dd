"""What a release saved opens whole in every later one. The files under tests/released never change."""
import json
import pathlib

import tap
from test_cli import CliTest

RELEASED = pathlib.Path(__file__).resolve().parent.parent / "released"
SAMPLES = {"duel", "arena", "fleet", "raid", "party", "kingdoms"}
SINCE_VERSION_2 = {"classic", "d20", "deck", "tactics"}


def files(ending):
    return [str(path) for path in sorted(RELEASED.glob("*/*" + ending))]


def read(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def without_steps(value):
    """All that an upgrade leaves as it is. test_versions.py shows that the rest plays the same."""
    if isinstance(value, list):
        return [without_steps(item) for item in value]
    if not isinstance(value, dict):
        return value
    changing = {"version", "steps", "fields", "defaults"}
    if not isinstance(value.get("params"), dict):
        changing.add("params")
    return {key: without_steps(item) for key, item in value.items() if key not in changing}


class Released(CliTest):
    def test_each_version_has_every_sample(self):
        newest = json.loads(self.cli("new", "duel", "--output", "-").stdout)["version"]
        for version in range(1, newest + 1):
            for ending in (".fray.json", ".replay.json"):
                names = {path.name.removesuffix(ending) for path in RELEASED.glob(f"{version}/*{ending}")}
                self.assertLessEqual(SAMPLES | SINCE_VERSION_2 if version >= 2 else SAMPLES, names)

    def test_packs_open_whole_and_pass_their_tests(self):
        for pack in files(".fray.json"):
            with self.subTest(pack):
                self.assertEqual(self.json("check", pack)["problems"], [])
                self.assertEqual(self.json("test", pack)["passed"], len(read(pack)["tests"]))
                saved = json.loads(self.cli("new", pack, "--output", "-").stdout)
                if saved["version"] == read(pack)["version"]:
                    self.assertEqual(saved, read(pack))
                self.assertEqual(without_steps(saved), without_steps(read(pack)))

    def test_replays_verify_on_their_own_pack_and_on_the_saved_one(self):
        for replay in files(".replay.json"):
            if "pack" not in read(replay):
                continue
            with self.subTest(replay):
                pack = pathlib.Path(replay).with_name(read(replay)["pack"]["id"] + ".fray.json")
                self.assertTrue(self.json("verify", replay)["ok"])
                self.assertTrue(self.json("verify", replay, "--pack", str(pack))["ok"])

    def test_replays_check_clean(self):
        for replay in files(".replay.json"):
            with self.subTest(replay):
                self.assertEqual(self.json("check", replay)["problems"], [])

    def test_replays_open_to_their_last_round(self):
        for replay in files(".replay.json"):
            with self.subTest(replay):
                last = read(replay)["rounds"][-1]["index"]
                self.cli("diagram", replay, "--round", str(last), "--detail", "actions", "--output", "d.puml")
                self.says(self.text("d.puml"), f"Round {last}")


if __name__ == "__main__":
    tap.main()
