"""Boards in replays and in the lab, through fray-cli. Cells and figures are worked out by hand."""
import collections
import copy
import json
import pathlib
import re

import tap
from test_cli import CliTest, results

FIELD = pathlib.Path(__file__).with_name("field.fray.json")

WALK = {"type": "walk", "target": "knight", "path": [[0, 1], [1, 1], [2, 1]]}
SERVER = {
    "format": "fray-replay", "version": 1,
    "board": {"shape": "square", "rows": ["..#.", "...."],
              "legend": {"#": {"id": "wall", "name": "Wall", "blocks": True}}},
    "sides": [{"id": "red", "fighters": [{"id": "knight", "at": [0, 0]}, {"id": "page", "at": [1, 1]}]},
              {"id": "blue", "fighters": [{"id": "wolf", "at": [3, 1]}]}],
    "rounds": [{"actions": [{"kind": "turn", "actor": "knight", "results": [WALK]}]},
               {"actions": [{"kind": "rule", "results": [{"type": "terrain", "at": [2, 0], "to": "."},
                                                         {"type": "warp", "target": "wolf", "to": [2, 0]}]}]},
               {"actions": [{"kind": "turn", "actor": "wolf", "results": [
                   {"type": "walk", "target": "wolf", "path": [[1, 0]]}]}]}]}
FIRST = "rounds.0.actions.0.results"


def changed(**changes):
    """SERVER with values put at paths, in which __ stands for a dot."""
    replay = copy.deepcopy(SERVER)
    for path, value in changes.items():
        *above, last = [int(part) if part.isdigit() else part for part in path.split("__")]
        holder = replay
        for part in above:
            holder = holder[part]
        holder[last] = value
    return replay


def first(*happenings, **changes):
    """SERVER with just these results."""
    return changed(rounds=[{"actions": [{"kind": "rule", "results": list(happenings)}]}], **changes)


def walk(*path, who="knight"):
    return {"type": "walk", "target": who, "path": list(path)}


def warp(who, to):
    return {"type": "warp", "target": who, "to": to}


class Servers(CliTest):
    def problems(self, replay, status):
        found = self.json("check", self.save("a.replay.json", replay), status=status)["problems"]
        return [(each["path"], each["message"]) for each in found]

    def test_sound_replays_pass(self):
        fallen = {"type": "place", "target": "page", "place": "fallen"}
        for replay in [SERVER,
                       first(walk(["0", "1"], {"x": 1, "y": 1}, [1, 0])),
                       first(walk([1, 1], [2, 1]), board__shape="square8"),
                       first(walk([0, 1], [1, 0]), board__shape="hex"),
                       first(fallen, walk([0, 1], [1, 1])),
                       first(warp("knight", [3, 1]), warp("wolf", [0, 0]))]:
            self.assertEqual(self.problems(replay, 0), [], replay)

    def test_each_fault_has_its_place_and_cell(self):
        for replay, path, words in [
            (first(walk([0, 1], [2, 1])), f"{FIRST}.0.path.1", "(row 2, column 3) is not next to"),
            (first(walk([1, 0], [2, 1])), f"{FIRST}.0.path.1", "is not next to"),
            (first(walk([1, 1], [2, 1]), board__shape="hex"), f"{FIRST}.0.path.0", "is not next to"),
            (first(walk([1, 0], [2, 0], [3, 0])), f"{FIRST}.0.path.1", "(row 1, column 3) is “Wall”"),
            (first(walk([0, 1], [1, 1])), f"{FIRST}.0.path.1", "(row 2, column 2) is taken: “page”"),
            (first(walk([-1, 0])), f"{FIRST}.0.path.0", "is off the board"),
            (first(walk([0.5, 0])), f"{FIRST}.0.path.0", "two whole numbers"),
            (first(walk([1, 0]), sides__0__fighters__0__at=None), f"{FIRST}.0.target", "no cell to walk"),
            (first(warp("wolf", [2, 0])), f"{FIRST}.0.to", "nobody can enter"),
            (first(warp("wolf", [0, 0])), f"{FIRST}.0.to", "is taken: “knight”"),
            (first({"type": "terrain", "at": [1, 0], "to": "#"}, walk([1, 0])), f"{FIRST}.1.path.0", "Wall"),
            (first({"type": "terrain", "at": [4, 0], "to": "#"}), f"{FIRST}.0.at", "column 5) is off"),
            (first({"type": "terrain", "at": [1, 0], "to": "F"}), f"{FIRST}.0.to", "the legend has no “F”"),
            (first(board__rows=["..#.", "....."]), "board.rows.1", "row 2, column 5"),
            (first(board__rows=["..#.", "..水."]), "board.rows.1", "row 2, column 3: the legend has no “水”"),
            (first(board__rows=["." * 65]), "board.rows", "at most 64"),
            (first(sides__1__fighters__0__at=[2, 0]), "sides.1.fighters.0.at", "nobody can enter"),
            (first(sides__1__fighters__0__at=[0, 0]), "sides.1.fighters.0.at", "is taken: “knight”"),
            (first(sides__1__fighters__0__at=[0, 2]), "sides.1.fighters.0.at", "(row 3, column 1) is off"),
        ]:
            found = self.problems(replay, 1)
            self.assertEqual([each[0] for each in found], [path], found)
            self.assertIn(words, found[0][1])

    def test_with_no_board_these_words_are_the_writers_own(self):
        replay = first({"type": "talk", "target": "knight"}, {"type": "walk", "to": "the inn"},
                       board="forest_3", sides__0__fighters__0__at="dawn")
        self.assertEqual([each[0] for each in self.problems(replay, 0)], [f"{FIRST}.1.type"])

    def test_the_diagram_names_cells(self):
        self.cli("diagram", self.save("a.replay.json", SERVER), "--output", "a.mmd")
        self.says(self.text("a.mmd"), "walks to C2", "C1 becomes ground", "moved to C1")

    def test_a_cut_begins_with_the_board_as_it_was(self):
        self.cli("convert", self.save("a.replay.json", SERVER), "--round", "3", "--output", "b.replay.json")
        cut = json.loads(self.text("b.replay.json"))
        self.assertEqual(cut["board"]["rows"], ["....", "...."])
        self.assertEqual([each["at"] for side in cut["sides"] for each in side["fighters"]],
                         [[2, 1], [1, 1], [2, 0]])
        self.cli("check", "b.replay.json")

    def test_a_diff_tells_of_cells_and_terrain(self):
        self.save("a.replay.json", SERVER)
        self.save("b.replay.json", changed(rounds=SERVER["rounds"][:1]))
        end = self.json("diff", "a.replay.json", "b.replay.json", status=1)["end"]
        self.assertEqual([(each["kind"], each["target"], each["left"], each["right"]) for each in end],
                         [("cells", "wolf", [1, 0], [3, 1]), ("terrain", "C1", "ground", "wall")])


class Recorded(CliTest):
    def test_a_battle_has_its_board_and_what_happens_there(self):
        self.cli("run", FIELD, "yard", "--choices", "C1,E1,F3,C2", "--output", "a.replay.json")
        replay = json.loads(self.text("a.replay.json"))
        legend = replay["board"]["legend"]
        self.assertEqual(replay["board"]["rows"], ["...#..", ".F^...", "......"])
        self.assertEqual((legend["#"]["blocks"], legend["F"]["description"]), (True, "Gives 2 armour."))
        self.assertEqual(legend["R"], {"id": "rubble", "name": "Rubble", "look": "grass"})
        self.assertEqual([each["at"] for side in replay["sides"] for each in side["fighters"]],
                         [[0, 0], [5, 0], [5, 2]])
        self.assertEqual([{key: each[key] for key in each if key in ("type", "path", "at", "to")}
                          for _, each in results(replay)[:5]],
                         [{"type": "walk", "path": [[1, 0], [2, 0]]}, {"type": "walk", "path": [[4, 0]]},
                          {"type": "walk", "path": [[2, 1]]}, {"type": "damage"},
                          {"type": "terrain", "at": [2, 1], "to": "R"}])
        self.cli("check", "a.replay.json")
        self.cli("verify", "a.replay.json")
        self.says(self.cli("run", FIELD, "yard", "--choices", "C1,E1,F3,C2").stdout,
                  "Knight (Red) at A1: HP 12/12", "Knight walks from A1 to C1",
                  "Stakes triggers under Knight",
                  "C2 becomes Rubble")
        self.says(self.cli("run", FIELD, "yard", "--choices", "B2").stdout, "Armour 0 → 2 (Forest)")

    def test_the_log_joins_a_walk_that_only_quiet_stats_break(self):
        log = self.cli("run", FIELD, "yard", "--set", "stats.armour.quiet=true", "--set",
                       'encounters.yard.board.rows=["F.F#..", "......", "......"]', "--choices", "C1").stdout
        self.says(log, "Knight walks from A1 to C1")

    def test_a_view_a_fork_and_a_saved_test_have_the_board(self):
        self.cli("run", FIELD, "yard", "--choices", "C1,E1,F3,C2", "--output", "a.replay.json")
        self.cli("convert", "a.replay.json", "--view", "blue", "--output", "view.replay.json")
        self.assertEqual(self.json("diff", "a.replay.json", "view.replay.json")["end"], [])

        points = self.json("points", "a.replay.json")["points"]
        point = next(each for each in points if each["kind"] == "question")
        self.cli("fork", "a.replay.json", "--at", point["at"], "--choose", "a3", "--output", "b.replay.json")
        self.assertEqual(results(json.loads(self.text("b.replay.json")))[0][1]["path"], [[0, 1], [0, 2]])

        self.cli("add-test", FIELD, "on_stakes", "a.replay.json", "--output", "grown.fray.json")
        expect = json.loads(self.text("grown.fray.json"))["tests"][0]["expect"]
        self.assertIn("C2.terrain is rubble", expect)
        self.assertTrue(any(".cell = " in line for line in expect), expect)


def fold(replay, sums):
    """Adds what each side did on each cell."""
    cells = {each["id"]: each["at"] for side in replay["sides"] for each in side["fighters"]}

    def count(fighter, key, amount):
        if fighter in cells:
            x, y = cells[fighter]
            sums[f"{'ABCDEF'[x]}{y + 1}", fighter.split(".")[0], key] += amount

    happenings = results(replay)
    for index in range(1, replay["outcome"]["rounds"] + 1):
        for fighter in cells:
            count(fighter, "rounds", 1)
        for result in (each for when, each in happenings if when == index):
            if result["type"] in ("walk", "warp"):
                cells[result["target"]] = result.get("to") or result["path"][-1]
            elif result["type"] == "damage":
                count(result.get("source"), "damage", result["before"] - result["after"])
                count(result["target"], "damage_taken", result["before"] - result["after"])
            elif result["type"] == "place":
                count(result["target"], "deaths", 1)
                del cells[result["target"]]


class Lab(CliTest):
    def test_the_cells_are_what_the_replays_add_up_to(self):
        for seed in range(1, 7):
            result = self.json("simulate", FIELD, "yard", "--battles", 1, "--seed", seed)
            sums = collections.Counter()
            fold(self.json("run", FIELD, "yard", "--seed", result["notable"]["shortest"]["seed"]), sums)
            told = {(row["cell"], row["side"], key): row[key] for row in result["boards"][0]["cells"]
                    for key in ("rounds", "damage", "damage_taken", "deaths") if row[key]}
            self.assertEqual(told, +sums)
            self.assertTrue(any(key == "deaths" for _, _, key in told))

    def test_nobody_is_credited_with_what_terrain_does(self):
        replay = self.json("run", FIELD, "yard", "--choices", "C1,E1,F3,C2")
        sting = next(each for _, each in results(replay) if each["type"] == "damage")
        self.assertEqual((sting["target"], sting["amount"], sting.get("source")), ("red.1", 1, None))

    def test_threads_and_shards_change_nothing(self):
        for battle in "yard", "twice":
            study = "simulate", FIELD, battle, "--battles", 300, "--json"
            whole = self.cli(*study, "--jobs", 1).stdout
            self.assertEqual(self.cli(*study, "--jobs", 3).stdout, whole)
            shards = [self.save(f"{n}.json", json.loads(self.cli(*study, "--shard", f"{n}/2").stdout))
                      for n in (2, 1)]
            self.assertEqual(self.cli("merge", *shards, "--json").stdout, whole)
        self.assertEqual([each["stage"] for each in json.loads(whole)["boards"]], [1, 2])

    def test_studies_that_change_a_side_keep_its_fighters_apart(self):
        self.assertEqual(self.json("audit", FIELD, "yard", "--battles", 20)["skipped"], [])
        race = self.json("line-ups", FIELD, "yard", "--size", 2, "--battles", 10)
        self.assertEqual((race["parties"], race["refused"]), (3, 0))

    def test_the_maps_are_charted_and_reported(self):
        self.cli("simulate", FIELD, "yard", "--battles", 50, "--chart", "map_deaths=a.svg",
                 "--chart", "map_rounds=b.svg")
        self.assertNotEqual(self.text("a.svg"), self.text("b.svg"))
        self.cli("report", FIELD, "--battles", 20, "--no-audit", "--output", "report.html")
        self.says(" ".join(re.findall(r'alt="([^;"]*)', self.text("report.html"))), "Where fighters stand",
                  "Where they fall")
        self.assertNotIn("boards", self.json("simulate", "duel", "first_fight", "--battles", 1))


if __name__ == "__main__":
    tap.main()
