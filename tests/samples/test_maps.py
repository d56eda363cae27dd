"""The samples that have maps, held to a reading of their replays that shares nothing with the engine."""
import json
import re
from pathlib import Path

import tap
from commands import CommandTest

SAMPLES = Path(__file__).resolve().parents[2] / "data" / "samples"
SHUT = float("inf")
# From docs/tactics.md: what a step onto each terrain costs on foot, mounted and flying.
TACTICS_COSTS = {"forest": (2, 3, 1), "hill": (3, SHUT, 1), "fort": (2, 2, 2), "river": (SHUT, SHUT, 1)}
D20_COSTS = {"thicket": 2, "rubble": 2, "shallows": 3}


def load(sample):
    return json.loads((SAMPLES / f"{sample}.fray.json").read_text(encoding="utf-8"))


def results_of(actions):
    """With those of their sub-actions, in the order in which they happened."""
    results = [result for action in actions
               for result in action.get("results", []) + results_of(action.get("sub_actions", []))]
    return sorted(results, key=lambda result: result["seq"])


def neighbours(shape, x, y):
    steps = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    if shape == "square8":
        steps += [(-1, -1), (-1, 1), (1, -1), (1, 1)]
    elif shape == "hex":
        lean = 1 if y % 2 else -1
        steps += [(lean, -1), (lean, 1)]
    return [(x + dx, y + dy) for dx, dy in steps]


def tactics_cost(fighter, terrain):
    gait = ["foot", "mounted", "flying"].index(fighter["stats"]["travels"])
    return TACTICS_COSTS.get(terrain, (1, 1, 1))[gait]


def d20_cost(fighter, terrain):
    return D20_COSTS.get(terrain, 1)


class Boards(CommandTest):
    def replay(self, pack, encounter, seed=1):
        return json.loads(self.cli("run", pack, encounter, "--seed", seed, "--no-pack", "--json").stdout)

    def check_walks(self, replay, cost, allowance):
        """Each step is to a neighbour, past no enemy, and paid for within the round. Counts the steps."""
        board = replay["board"]
        ground = {(x, y): board["legend"][character]
                  for y, row in enumerate(board["rows"]) for x, character in enumerate(row)}
        fighters = {each["id"]: each for side in replay["sides"] for each in side["fighters"]}
        side_of = {each["id"]: side["id"] for side in replay["sides"] for each in side["fighters"]}
        cells = {name: tuple(each["at"]) for name, each in fighters.items()}
        standing = set(fighters)
        steps = 0

        for each_round in replay["rounds"]:
            spent = dict.fromkeys(fighters, 0)
            for result in results_of(each_round["actions"]):
                who = result.get("target")
                if result["type"] == "terrain":
                    ground[tuple(result["at"])] = board["legend"][result["to"]]
                elif result["type"] == "warp":
                    cells[who] = tuple(result["to"])
                elif result["type"] == "place":
                    (standing.add if result["place"] == "field" else standing.discard)(who)
                elif result["type"] == "walk":
                    self.assertIn(who, standing)
                    others = {cells[other]: side_of[other] for other in standing - {who}}
                    for cell in map(tuple, result["path"]):
                        self.assertIn(cell, neighbours(board["shape"], *cells[who]), result)
                        self.assertFalse(ground[cell].get("blocks"), result)
                        self.assertEqual(others.get(cell, side_of[who]), side_of[who], result)
                        spent[who] += cost(fighters[who], ground[cell]["id"])
                        cells[who] = cell
                        steps += 1
                    self.assertNotIn(cells[who], others, result)
                    self.assertLessEqual(spent[who], allowance(fighters[who]["stats"]), result)
        return steps

    def test_every_walk_is_legal(self):
        # A d20 fighter may Dash, and so go twice its speed.
        for sample, cost, allowance in [("tactics", tactics_cost, lambda stats: stats["movement"]),
                                        ("d20", d20_cost, lambda stats: 2 * stats["speed"])]:
            for encounter in (each["id"] for each in load(sample)["encounters"] if "board" in each):
                for seed in range(3):
                    with self.subTest(sample=sample, encounter=encounter, seed=seed):
                        replay = self.replay(sample, encounter, seed)
                        self.assertGreater(self.check_walks(replay, cost, allowance), 3)

    def test_tactics_plays_forty_a_side_on_the_largest_board(self):
        """Border Keeps, sixteen times over, with each army in five of its corners."""
        pack = load("tactics")
        encounter = next(each for each in pack["encounters"] if each["id"] == "border_keeps")
        encounter["board"]["rows"] = [row.replace("#", ".") * 4 for row in encounter["board"]["rows"]] * 4
        corners = [(0, 1), (0, 2), (0, 3), (1, 3), (2, 3)], [(3, 2), (3, 1), (3, 0), (2, 0), (1, 0)]
        for side, tiles in zip(encounter["sides"], corners):
            side["fighters"] = [{**unit, "at": [unit["at"][0] + 16 * x, unit["at"][1] + 16 * y]}
                                for x, y in tiles for unit in side["fighters"]]
        (self.folder / "large.json").write_text(json.dumps(pack), encoding="utf-8")

        done = self.cli("simulate", "large.json", "border_keeps", "--battles", 1, "--json")
        result = json.loads(done.stdout)
        self.assertEqual(result["draws"], 0)
        self.assertEqual(max(result["measures"][side]["mean"] for side in ("blue_losses", "red_losses")), 40)

    def test_the_party_does_better_for_casting_great_spells_first(self):
        def win_rate(*options):
            done = self.cli("simulate", "d20", "troll_hole", "--battles", 300, "--json", *options)
            return json.loads(done.stdout)["sides"]["heroes"]["win_rate"]
        self.assertGreater(win_rate(), win_rate("--set", "constants.great_spell=999") + 0.03)

    def test_each_attack_roll_is_called_rightly(self):
        call = re.compile(r"d20 (?:with (\w+) )?\(([\d, ]+)\) ([+−]) (\d+) = (\d+) against AC (\d+): (.*)")
        kept = {"": min, "advantage": max, "disadvantage": min}
        log = "".join(self.cli("run", "d20", encounter, "--seed", seed).stdout
                      for encounter in ("troll_hole", "drake_lair") for seed in range(3))
        calls = call.findall(log)

        self.assertEqual({each[0] for each in calls}, set(kept))
        for edge, faces, sign, bonus, total, armour, verdict in calls:
            dice = [int(face) for face in faces.split(",")]
            natural = kept[edge](dice)
            self.assertEqual(len(dice), 2 if edge else 1)
            self.assertEqual(int(total), natural + (int(bonus) if sign == "+" else -int(bonus)))
            self.assertEqual(verdict != "miss", natural == 20 or natural > 1 and int(total) >= int(armour))

    def check_recipe(self, sample, recipe, answers, **test):
        """Applies a recipe to the sample's kit, and runs one test row on its first encounter."""
        self.cli("new", sample, "--kit", "--force", "--output", "game.json")
        self.cli("recipe", "game.json", recipe, "name=Trick", *answers, "--output", "game.json")
        pack = json.loads((self.folder / "game.json").read_text(encoding="utf-8"))
        pack["tests"] = [{"id": "t", "encounter": pack["encounters"][0]["id"], **test}]
        (self.folder / "game.json").write_text(json.dumps(pack), encoding="utf-8")
        self.cli("test", "game.json")

    def test_the_recipes_of_tactics(self):
        sides = [{"id": "blue", "level": 1, "fighters": [{"fighter": "archer", "as": "a", "at": [0, 0]}]},
                 {"id": "red", "fighters": [{"fighter": "guard", "as": "b", "at": [2, 0]}]}]
        # The bow deals 6 + 6 - 8, and the new weapon answers it with 7 + 4 - 3.
        self.check_recipe("tactics", "new_weapon", ["who=guard"], sides=sides, chances=["yes", "yes", "no"],
                          steps=["use held(a, bow) by a on b"], expect=["b.hp = 24 - 4", "a.hp = 18 - 8"])
        self.check_recipe("tactics", "damage_over_time", ["who=archer", "turns=2"], sides=sides,
                          steps=["hurt(a, b, 1)", "repeat 3 times:", "  side_turn(red)"],
                          after_choices="pass", expect=["b.hp = 24 - 1 - 2 * 2"])

    def test_an_area_spell_spares_friends_and_the_distant(self):
        blue = [{"fighter": "mage", "as": "a", "at": [0, 0]}, {"fighter": "rider", "as": "f", "at": [2, 0]}]
        red = [{"fighter": "guard", "as": name, "at": at}
               for name, at in [("b", [3, 0]), ("c", [3, 1]), ("d", [4, 1])]]
        sides = [{"id": "blue", "level": 1, "fighters": blue}, {"id": "red", "fighters": red}]
        self.check_recipe("tactics", "area_spell", ["who=mage"], sides=sides, chances=["yes"],
                          steps=["use held(a, trick) by a on b"],
                          expect=["b.hp = 24 - (5 + 3)", "c.hp = 24 - 4", "d.hp = 24", "f.hp = 22"])

    def test_a_number_is_enough_to_make_terrain_hurt(self):
        for sample, encounter, change, name in [
                ("tactics", "river_crossing", 'terrain.plain.params={"sting": 1}', "Plain"),
                ("d20", "toll_bridge", 'terrain.grass.params={"peril": 4}', "Grass")]:
            log = self.cli("run", sample, encounter, "--set", change).stdout
            self.assertRegex(log, rf"{name} triggers under (.*)\n(.*\n)? *\1 takes [1-4] damage")

    def test_the_recipes_of_d20(self):
        sides = [{"id": "heroes", "level": 1, "fighters": [{"fighter": "priest", "as": "a"}]},
                 {"id": "monsters", "fighters": [{"fighter": "wolf", "as": "b"}]}]
        attack = ["use held(b, trick) by b on a"]
        # The wolf has +1 in strength and constitution, and +2 in proficiency. The priest has AC 16 and 10 HP.
        self.check_recipe("d20", "new_weapon", ["who=wolf"], sides=sides, steps=attack * 2, rolls=[12, 13, 7],
                          expect=["a.hp = 10 - (7 + 1)"])
        self.check_recipe("d20", "breath", ["who=wolf"], sides=sides, steps=attack, rolls=[1, 2, 4, 11],
                          expect=["a.hp = 10 - 3", "held(b, trick).uses = 0"])
        self.check_recipe("d20", "damage_over_time", ["who=wolf"], sides=sides, after_choices="pass",
                          steps=attack + ["take_turn(a)"] * 3, rolls=[13, 1, 3, 8, 2, 9],
                          expect=["a.hp = 10 - (1 + 1) - 3 - 2", "not a.effects"])

    def test_the_log_tells_namesakes_apart(self):
        log = self.cli("run", "d20", "roadside").stdout
        self.assertEqual(re.findall(r"(Wolf.*)’s initiative", log), ["Wolf", "Wolf 2"])


if __name__ == "__main__":
    tap.main()
