"""The JSON Schemas, judged by a validator that is not Fray's."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

import tap

ROOT = Path(__file__).resolve().parents[2]


def validator(kind):
    schema = json.loads((ROOT / f"data/schemas/{kind}.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def example(page):
    return json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1])


def write_defaults_out(row, shape, definitions):
    """Returns how many it wrote. It leaves alone the rows that build on others, and so inherit instead."""
    if not isinstance(row, dict) or "extends" in row or "encounter" in row:
        return 0
    count = 0
    for key, field in shape.get("properties", {}).items():
        if "default" in field and key not in row:
            row[key] = field["default"]
            count += 1
        item_shape = definitions.get(field.get("items", {}).get("$ref", "").split("/")[-1], {})
        if item_shape:
            count += sum(write_defaults_out(item, item_shape, definitions) for item in row.get(key, []))
    return count


def log_of(pack):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.fray.json"
        path.write_text(json.dumps(pack))
        return subprocess.run([os.environ["FRAY_CLI"], "run", path, pack["encounters"][0]["id"]],
                              check=True, capture_output=True, text=True).stdout


class Schemas(unittest.TestCase):
    def test_pack_schema_is_current(self):
        made = subprocess.run([os.environ["WRITE_PACK_SCHEMA"]], check=True, capture_output=True).stdout
        self.assertTrue(made == (ROOT / "data/schemas/pack.schema.json").read_bytes(), "run ./dev format")

    def test_samples_are_valid(self):
        samples = list((ROOT / "data/samples").glob("*.fray.json"))
        self.assertTrue(samples)
        for sample in samples:
            with self.subTest(sample.name):
                validator("pack").validate(json.loads(sample.read_text()))

    def test_writing_the_defaults_out_changes_no_battle(self):
        schema = validator("pack").schema
        for sample in (ROOT / "data/samples").glob("*.fray.json"):
            with self.subTest(sample.name):
                pack = json.loads(sample.read_text())
                before = log_of(pack)
                self.assertGreater(write_defaults_out(pack, schema, schema["$defs"]), 0)
                self.assertEqual(log_of(pack), before)

    def test_replays_of_the_samples_are_valid(self):
        judge = validator("replay")
        for sample in (ROOT / "data/samples").glob("*.fray.json"):
            encounter = json.loads(sample.read_text())["encounters"][0]["id"]
            with self.subTest(sample.name):
                done = subprocess.run([os.environ["FRAY_CLI"], "run", sample, encounter, "--output", "-"],
                                      check=True, capture_output=True)
                judge.validate(json.loads(done.stdout))

    def test_pack_schema_tells_good_from_bad(self):
        judge, pack = validator("pack"), example("packs.md")
        for step, valid in [
            ({"do": "let", "name": "变量", "value": 1, "x-note": []}, True),
            ({"do": "my_rule", "anything": "a + b"}, True),
            ({"do": "let", "name": "a"}, False),
            ({"do": "let", "name": "a b", "value": 1}, False),
            ({"do": "round", "typo": 1}, False),
            ({"do": "my_rule", "anything": []}, False),
            ({"do": "while", "test": True, "steps": [{"do": "place", "who": "a", "at": "moon"}]}, False),
        ]:
            self.assertEqual(judge.is_valid({**pack, "rules": [{"id": "r", "steps": [step]}]}), valid, step)

    def test_replay_schema_tells_good_from_bad(self):
        judge, replay = validator("replay"), example("replays.md")
        judge.validate(replay)
        for result, valid in [
            ({"type": "weather", "amount": "heavy"}, True),
            ({"type": "log", "text": {"en": "Hello"}, "extra": 1}, True),
            ({"type": "damage", "target": "blue.1", "stat": "hp"}, False),
            ({"type": "place", "target": "blue.1", "place": "moon"}, False),
            ({"target": "blue.1"}, False),
        ]:
            replay["rounds"][0]["actions"][0]["sub_actions"] = [{"kind": "passive", "results": [result]}]
            self.assertEqual(judge.is_valid(replay), valid, result)


if __name__ == "__main__":
    tap.main()
