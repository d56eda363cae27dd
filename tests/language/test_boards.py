"""Paths, sight and shapes against a plain second implementation, on seeded maps; and the errors of boards.

The second implementation shares no method with the engine's. It knows only where the centres of cells lie:
cells touch if their centres are near, costs are relaxed until nothing changes, and a point lies in the cell
whose centre is nearest. FRAY_MAPS=200 is the long form.
"""
import json
import os
import random
import re
from fractions import Fraction
from pathlib import Path

import tap
from commands import CommandTest

PACK = Path(__file__).resolve().parent / "packs" / "boards.fray.json"
MAPS = int(os.environ.get("FRAY_MAPS", 6))
NO_PATH = 1000000
HAIR = Fraction(1, 10 ** 6)


def name(cell):
    x, y = cell
    return ("" if x < 26 else chr(64 + x // 26)) + chr(65 + x % 26) + str(y + 1)


def names(cells):
    return "[" + ", ".join(name(cell) for cell in cells) + "]"


def reading_order(cell):
    return cell[1], cell[0]


class Map:
    """Of the terrain in the fixture: plain, forest, wall, water and hill."""

    def __init__(self, dice, shape):
        width, height = dice.randint(3, 11), dice.randint(3, 9)
        self.shape = shape
        self.rows = ["".join(dice.choices(".F#~H", [9, 3, 3, 1, 3], k=width)) for _ in range(height)]
        self.rows[0] = "..." + self.rows[0][3:]
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.open = [cell for cell in self.cells if self.terrain(cell) != "#"]
        self.walker, *others = dice.sample(self.open, min(6, len(self.open)))
        self.allies, self.enemies = others[1::2], others[::2]
        self.touching = {a: [b for b in self.cells if self.touch(a, b)] for a in self.cells}

    def terrain(self, cell):
        return self.rows[cell[1]][cell[0]]

    def centre(self, cell):
        return (Fraction(2 * cell[0] + cell[1] % 2, 2) if self.shape == "hex" else cell[0]), cell[1]

    def dot(self, origin, a, b):
        """Rows of hexes are the root of 3/4 apart."""
        down = (a[1] - origin[1]) * (b[1] - origin[1])
        across = (a[0] - origin[0]) * (b[0] - origin[0])
        return across + (Fraction(3, 4) * down if self.shape == "hex" else down)

    def squared(self, a, b):
        return self.dot(a, b, b)

    def touch(self, a, b):
        if max(abs(a[0] - b[0]), abs(a[1] - b[1])) != 1:
            return False
        return self.shape == "square8" or self.squared(self.centre(a), self.centre(b)) == 1

    def distances(self, start):
        found, queue = {start: 0}, [start]
        for cell in queue:
            for other in self.touching[cell]:
                if other not in found:
                    found[other] = found[cell] + 1
                    queue.append(other)
        return found

    def is_diagonal(self, a, b):
        return self.shape != "hex" and a[0] != b[0] and a[1] != b[1]

    def is_pinched(self, a, b):
        return self.is_diagonal(a, b) and self.terrain((a[0], b[1])) == self.terrain((b[0], a[1])) == "#"

    def step(self, a, b):
        """Its cost and its length, or None."""
        if self.terrain(b) in "#~" or b in self.enemies or self.is_pinched(a, b):
            return None
        hill = Fraction(1, 3) if self.terrain(a) == "H" else 3
        return {".": 1, "F": 2, "H": hill}[self.terrain(b)], 3 if self.is_diagonal(a, b) else 2

    def ways(self, start):
        """For each cell that can be reached: the cost, the length and the cell before, in reading order."""
        best, changed = {start: (0, 0, None)}, True
        while changed:
            changed = False
            for a, (cost, length, _) in list(best.items()):
                for b in self.touching[a]:
                    step = self.step(a, b)
                    way = step and (cost + step[0], length + step[1], reading_order(a))
                    if way and b != start and (b not in best or way < best[b]):
                        best[b], changed = way, True
        return best

    def is_taken(self, cell):
        return cell in self.allies or cell in self.enemies

    def nearest(self, ways, goals):
        ends = [end for goal in goals for end in (self.touching[goal] if self.is_taken(goal) else [goal])]
        return min((end for end in ends if end in ways), key=lambda end: (ways[end][:2], reading_order(end)),
                   default=None)

    def path(self, ways, goals, budget):
        cells, end = [], self.nearest(ways, goals)
        while end and end != self.walker:
            cells.insert(0, end)
            end = ways[end][2][::-1]
        while cells and (ways[cells[-1]][0] > budget or self.is_taken(cells[-1])):
            cells.pop()
        return cells

    def cost(self, ways, goals):
        end = self.nearest(ways, goals)
        return ways[end][0] if end else NO_PATH

    def line(self, a, b, lean):
        """The cells in which points at equal spaces from `a` to `b` lie, if all are moved by a hair."""
        count = self.distances(a)[b] if self.shape == "hex" else max(abs(a[0] - b[0]), abs(a[1] - b[1]))
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        cells = []
        for i in range(1, count + 1):
            along = Fraction(i, count)
            point = ax + (bx - ax) * along + lean * HAIR, ay + (by - ay) * along + lean * HAIR
            around = [(int(point[0]) + x, int(point[1]) + y) for x in range(-2, 2) for y in range(-1, 2)]
            cells.append(min(around, key=lambda cell: self.squared(point, self.centre(cell))))
        return cells

    def in_sight(self, a, b):
        def is_clear(cells):
            return (all(cell in self.cells for cell in cells)
                    and all(self.terrain(cell) != "#" for cell in cells[:-1])
                    and not any(self.is_pinched(*pair) for pair in zip([a] + cells, cells)))
        return any(is_clear(self.line(a, b, lean)) for lean in (-1, 1))

    def in_cone(self, start, toward, cell):
        origin, a, b = self.centre(start), self.centre(toward), self.centre(cell)
        cosine_squared = Fraction(3, 4) if self.shape == "hex" else Fraction(1, 2)
        along = self.dot(origin, a, b)
        return along > 0 and along ** 2 >= cosine_squared * self.squared(origin, a) * self.squared(origin, b)

    def claims_of_paths(self, dice):
        ways = self.ways(self.walker)
        for budget in (1, Fraction(10, 3), 6, 98):
            cells = [c for c in self.cells if c in ways and ways[c][0] <= budget and not self.is_taken(c)]
            yield f"same(reachable(ann, {budget}), {names(cells)})"
        for goals in [[cell] for cell in self.cells] + [self.enemies, dice.sample(self.cells, 3)]:
            budget = dice.choice([2, 5, 1000])
            path = names(self.path(ways, goals, budget))
            yield f"same(path(ann, {names(goals)}, within: {budget}), {path})"
            yield f"path_cost(ann, {names(goals)}) = {self.cost(ways, goals)}"
        for start in dice.sample(self.open, 3):
            yield f"path_costs(ann, ann.enemies)[{name(start)}] = {self.cost(self.ways(start), self.enemies)}"

    def claims_of_geometry(self, dice):
        eye, toward = dice.sample(self.cells, 2)
        far = self.distances(eye)
        seen = names(cell for cell in self.cells if self.in_sight(eye, cell))
        cone = names(cell for cell in self.cells if far[cell] <= 4 and self.in_cone(eye, toward, cell))
        line = [first if first in self.cells else last
                for first, last in zip(self.line(eye, toward, -1), self.line(eye, toward, 1))]
        yield f"same(filter(cells, in_sight({name(eye)}, it)), {seen})"
        yield f"same(filter(cells, in_sight(it, {name(eye)})), {seen})"
        yield f"same(cone({name(eye)}, {name(toward)}, 4), {cone})"
        yield f"same(line({name(eye)}, {name(toward)}), {names(line)})"
        yield f"same(neighbours({name(eye)}), {names(self.touching[eye])})"
        yield f"same(burst({name(eye)}, 3), {names(cell for cell in self.cells if far[cell] <= 3)})"
        yield f"all(cells, distance({name(eye)}, it) = {[far[cell] for cell in self.cells]}[it])"

    def as_test(self, test_id, dice):
        def entrants(cells):
            return [{"fighter": "knight", "at": cell} for cell in cells]
        legend = {".": "plain", "F": "forest", "#": "wall", "~": "water", "H": "hill"}
        red = [{"fighter": "knight", "as": "ann", "at": self.walker}] + entrants(self.allies)
        return {"id": test_id, "board": {"shape": self.shape, "rows": self.rows, "legend": legend},
                "sides": [{"id": "red", "fighters": red}, {"id": "blue", "fighters": entrants(self.enemies)}],
                "steps": [], "expect": [*self.claims_of_paths(dice), *self.claims_of_geometry(dice)]}


class Boards(CommandTest):
    def write(self, **changes):
        pack = json.loads(PACK.read_text(encoding="utf-8")) | changes
        (self.folder / "made.fray.json").write_text(json.dumps(pack), encoding="utf-8")
        return "made.fray.json"

    def test_generated_maps_agree_with_a_second_implementation(self):
        tests = []
        for seed in range(MAPS):
            for shape in ("square", "square8", "hex"):
                dice = random.Random(f"{shape} {seed}")
                tests.append(Map(dice, shape).as_test(f"{shape}_{seed}", dice))
        self.assertIn(f"{len(tests)} passed, 0 failed", self.cli("test", self.write(tests=tests)).stdout)

    def test_the_longest_path_on_the_largest_board(self):
        gaps = ["#" * 63 + ".", "." + "#" * 63]
        rows = [gaps[y // 2 % 2] if y % 2 else "." * 64 for y in range(64)]
        test = {"id": "maze", "board": {"rows": rows, "legend": {".": "plain", "#": "wall"}},
                "sides": [{"id": "red", "fighters": [{"fighter": "knight", "as": "ann"}]}],
                "steps": ["walk ann to A64, after each step emit arrived, as spent",
                          "expect spent = 32 * 65 - 1"],
                "expect": ["ann.steps = 32 * 65 - 1 and BL64 = cell(63, 63) and count(cells) = 4096"]}
        self.cli("test", self.write(tests=[test]))

    def test_mistakes_have_their_row_and_column(self):
        board, entrants = "encounters.yard.board", "encounters.yard.sides.blue.fighters"
        for path, value, place, words in [
            (f"{board}.rows.1", ".F#.", None, "row 2 ends at column 4, but row 1 ends at column 5"),
            (f"{board}.rows.0", "......", None, "row 1 ends at column 6, but row 2 ends at column 5"),
            (f"{board}.rows.2", "......", None, "row 3 ends at column 6"),
            (f"{board}.rows.1", ".F#森.", None, "row 2, column 4: “森” is not in the legend"),
            (f"{board}.rows", json.dumps(["." * 65]), None, "65 wide and 1 high, but each must be from 1"),
            (f"{board}.rows", json.dumps(["."] * 65), None, "1 wide and 65 high"),
            (f"{board}.rows", "[]", None, "0 wide and 0 high"),
            (f"{board}.legend..", "plane", None, "did you mean “plain”?"),
            (f"{board}.legend.F", "forrest", None, "did you mean “forest”?"),
            (f"{board}.legend", '{".": "plain", "F": "forest", "#": "wall", "ab": "wall"}',
             f"{board}.legend.ab", "a key of the legend is one character"),
            (f"{entrants}.0.at", "C2", None, "row 2, column 3: blue.1 stands in “wall”, which blocks"),
            (f"{entrants}.1.at", "[0, 0]", None, "row 1, column 1: blue.2 stands on the same cell as red.1"),
            (f"{entrants}.0.at", "[5, 0]", None, "row 1, column 6: blue.1 is outside the board"),
            (f"{entrants}.0.at", "[1]", None, "a cell is written [x, y]"),
            ("terrain.forest.cost", "d6", None, "this rolls dice"),
            ("rules.win.steps", '["set ann.cell to B1"]', "rules.win.steps.0.what", "move it with “walk”"),
            ("rules.win.steps", '["walk ann to 3"]', "rules.win.steps.0.to", "a cell, a fighter, or a list"),
            ("events.arrived.fields", '"who: fighter, how_far: number"',
             "rules.main.steps.0.steps.1.steps.2.after", "a walk gives its event the walker and two cells"),
        ]:
            with self.subTest(path=path, value=value):
                pack = self.write(tests=[])
                done = self.cli("check", pack, "--set", f"{path}={value}", status=1)
                self.assertRegex(done.stdout + done.stderr, f"error: {re.escape(place or path)}[:,]")
                self.assertIn(words, done.stdout + done.stderr)

    def test_a_cost_that_needs_a_path_fails(self):
        done = self.cli("run", PACK, "yard", "--set", "terrain.forest.cost=path_cost(who, E2)", status=1)
        self.assertIn("needs another path", done.stderr)

    def test_replays_are_sound_and_verify(self):
        for seed in range(4):
            self.cli("run", PACK, "yard", "--seed", seed, "--output", "yard.replay.json")
            self.assertEqual(self.cli("check", "yard.replay.json").stderr, "")
            self.cli("verify", "yard.replay.json")

    def test_a_kit_keeps_the_terrain_of_its_maps(self):
        encounters = json.loads(PACK.read_text(encoding="utf-8"))["encounters"]
        pack = self.write(encounters=[encounters[2] | {"starter": True}], campaigns=[], tests=[])
        self.cli("new", pack, "--kit", "--output", "kit.fray.json")
        kit = json.loads((self.folder / "kit.fray.json").read_text(encoding="utf-8"))
        self.assertIn("plain", [row["id"] for row in kit["terrain"]])
        self.assertNotIn("water", [row["id"] for row in kit["terrain"]])

    def test_a_path_tells_of_the_secrets_that_its_costs_read(self):
        def tells(cost):
            done = self.cli("run", PACK, "lair", "--json", "--set", "stats.post.hidden=yes",
                            "--set", f"terrain.plain.cost={cost}",
                            "--set", 'rules.win.steps=["say \\"{path_cost(foe, B1)}\\""]')
            return json.loads(done.stdout)["rounds"][0]["actions"][0]["results"][0].get("tells")

        self.assertEqual(tells("if(cell = who.post, 99, 1)"), [{"stat": "post"}])
        self.assertIsNone(tells("if(cell = B1, 99, 1)"))

    def test_terrain_goes_through_a_sheet(self):
        self.cli("export", PACK, "terrain", "--output", "terrain.csv")
        sheet = self.folder / "terrain.csv"
        sheet.write_text(sheet.read_text(encoding="utf-8").replace("forest_cost", "7"), encoding="utf-8")
        self.cli("import", PACK, "terrain", "terrain.csv", "--output", "new.fray.json")
        before, after = (json.loads(path.read_text(encoding="utf-8"))["terrain"]
                         for path in (PACK, self.folder / "new.fray.json"))
        before[1]["cost"] = 7
        self.assertEqual(after, before)


if __name__ == "__main__":
    tap.main()
