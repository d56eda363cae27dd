"""Both sides of each limit on a file, under a cap on memory and time. The rule language's limits are in
language/test-limits.c, and bench_limits.py fills the largest files with real rows in place of blanks."""
import base64
import json
import os
import tempfile
import unittest

import loads
import tap
from loads import MB


class Limits(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def accepted(self, arguments):
        done = loads.run(arguments, seconds=20, megabytes=1500)
        self.assertEqual(done.status, 0, done.errors)

    def refused(self, arguments, words, status=2, megabytes=600):
        done = loads.run(arguments, seconds=2, megabytes=megabytes)
        self.assertEqual(done.status, status, done.errors)
        self.assertIn(words, done.errors)

    def both_sides(self, make, most, words):
        self.accepted(make(most))
        self.refused(make(most + 1), words)

    def test_a_pack_may_have_64_mb(self):
        self.both_sides(loads.padded_pack, 64 * MB, "limit of 64 MB")

    def test_a_pack_is_refused_unread_where_a_replay_would_do(self):
        done = loads.run(loads.padded_pack_or_replay(64 * MB + 1), seconds=2, megabytes=120)
        self.assertIn("limit of 64 MB", done.errors)

    def test_a_replay_may_have_256_mb(self):
        self.both_sides(loads.padded_replay, 256 * MB, "limit of 256 MB")

    def test_a_file_with_no_end_is_refused(self):
        self.refused(["check", "/dev/zero"], "limit of 64 MB")

    def test_nesting_may_be_256_deep(self):
        self.both_sides(loads.nesting, 256, "nested more than 256 deep")

    def test_a_long_list_of_small_items_is_read_in_little_memory(self):
        """Each number takes 56 bytes once read. With json-glib's tree of them all, it is four times that."""
        done = loads.run(["check", loads.pack(**{"x-numbers": [1] * 1000000})], seconds=20, megabytes=200)
        self.assertEqual(done.status, 0, done.errors)

    def test_what_a_replay_holds(self):
        self.both_sides(loads.replay_fighters, 4096, "4096")
        for make in loads.replay_stats, loads.replay_zone, loads.replay_effects:
            with self.subTest(make.__name__):
                self.both_sides(make, 1024, "1024")

    def test_a_showdown_log_is_limited_in_size_and_fighters(self):
        self.both_sides(loads.padded_log, 32 * MB, "limit of 32 MB")
        self.both_sides(loads.log_team, 64, "at most 64 fighters")

    def test_a_sheet_is_limited_in_rows_columns_and_cells(self):
        self.both_sides(loads.sheet_blank_rows, 200000, "200000 rows")
        self.both_sides(loads.sheet_columns, 16384, "16384 columns")
        self.accepted(loads.sheet_cells(20000000))
        self.refused(loads.sheet_cells(20000001), "20000000 cells", megabytes=900)

    def test_a_workbook_may_unpack_to_256_mb(self):
        self.both_sides(loads.workbook, 256 * MB, "limit of 256 MB")

    def test_ten_thousand_rounds_of_64_fighters_are_recorded(self):
        self.accepted(loads.rounds(10000))
        with open("out.replay.json", encoding="utf-8") as file:
            self.assertEqual(json.load(file)["outcome"]["rounds"], 10000)

    def test_what_a_recording_holds(self):
        self.refused(loads.recorded_results(1000001), "more than 1000000 results")
        if not loads.SANITIZED:
            self.accepted(loads.recorded_results(1000000))

    def test_what_can_be_stepped_through(self):
        self.refused(loads.traced_steps(10500000), "more than 10000000 steps")
        if not loads.SANITIZED:
            self.accepted(loads.traced_steps(9500000))

    def test_a_runaway_late_in_a_long_battle_is_named(self):
        """Its three million results would not fit."""
        done = loads.run(loads.late_endless_loop(3000), seconds=5, megabytes=600)
        self.assertIn("the work limit", done.errors)

    def test_runaways_are_named(self):
        self.refused(loads.endless_loop(0), "rules.main.steps.0: this round has taken over", 1)
        self.refused(loads.endless_rounds(1), "round_limit", 1)
        self.refused(loads.endless_rounds(10000), "more than 1000000 results")
        self.refused(loads.endless_rounds_unrecorded(1000), "has not ended after 10000 rounds", 1)
        self.refused(loads.trigger_cycle(0), "effects.echo.triggers", 1)

    def test_a_pack_reaches_only_images_in_its_own_folder(self):
        for folder in "game", "game/art", "game2":
            os.mkdir(folder)
        for name in "game/art/face.svg", "game/notes.txt", "outside.svg", "game2/near.svg":
            loads.write(name, f"<svg><!-- {name} --></svg>")
        os.symlink("../outside.svg", "game/link.svg")
        os.mkfifo("game/pipe.svg")
        names = ["art/face.svg", "notes.txt", "../outside.svg", os.path.abspath("outside.svg"),
                 "../game2/near.svg", "link.svg", "pipe.svg"]
        rows = [{"id": f"f{i}", "portrait": name} for i, name in enumerate(names)]
        sides = [{"id": "red", "fighters": [row["id"] for row in rows]}]
        os.rename(loads.pack(fighters=rows, encounters=[{"id": "all", "rule": "main", "sides": sides}]),
                  "game/game.fray.json")
        self.accepted(["run", "game/game.fray.json", "all", "--output", "out.replay.json"])
        with open("out.replay.json", encoding="utf-8") as file:
            portraits = [each.get("portrait") for each in json.load(file)["sides"][0]["fighters"]]
        face = base64.b64encode(b"<svg><!-- game/art/face.svg --></svg>").decode()
        self.assertEqual(portraits, ["data:image/svg+xml;base64," + face] + [None] * 6)


if __name__ == "__main__":
    tap.main()
