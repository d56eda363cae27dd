"""Each statistic of `simulate` equals an independent fold of the same battles' replays.

FRAY_FOLD_PACKS sets how many packs are generated, for a longer run.
"""
import collections
import json
import math
import os
import random
from fractions import Fraction

import fold
import random_packs
import tap
from commands import CommandTest

PACKS = int(os.environ.get("FRAY_FOLD_PACKS", 25))
SAMPLES = ("duel even_match", "arena six_on_six", "party crypt", "fleet strait", "raid world_boss",
           "kingdoms eight_players")

# Health in whole units. The little extra keeps the noise of binary fractions away from the rounding.
UNITS_OF = "sum({}.fighters, floor(it.hp / unit + 0.001))".format
MEASURES = [{"id": "red_down", "value": "count(red.fallen)"},
            {"id": "lead", "value": f"({UNITS_OF('red')} - {UNITS_OF('blue')}) / 8"},
            {"id": "red_loss", "value": f"{UNITS_OF('red')} * 1237", "counts": "fall"},
            {"id": "is_long", "value": "round > 2"}]


def units_of(battle, side, stats_at):
    unit = Fraction(battle.constants["unit"])
    return sum(math.floor(Fraction(stats["hp"]) / unit + Fraction(1, 1000)) for stats in stats_at(side))


def heroes(battle):
    return [fighter for fighter in battle.fighters.values()
            if fighter.side == "heroes" and not fighter.made_in_battle]


# What the measures above, and those of `party`, come to in a folded battle.
FOLDED_MEASURES = {
    "red_down": lambda battle: sum(fighter.side == "red" and fighter.place == "fallen"
                                   for fighter in battle.fighters.values()),
    "lead": lambda battle: Fraction(units_of(battle, "red", battle.standing)
                                    - units_of(battle, "blue", battle.standing), 8),
    "red_loss": lambda battle: 1237 * (units_of(battle, "red", battle.standing_at_entry)
                                       - units_of(battle, "red", battle.standing)),
    "is_long": lambda battle: battle.rounds > 2,
    "hp_lost": lambda battle: sum(hero.entry["stats"]["hp"] - hero.stats["hp"] for hero in heroes(battle)),
    "potions_used": lambda battle: sum(count for (_, row, what), count in battle.sums.items()
                                       if (row, what) == ("potion", "uses")),
    "heroes_down": lambda battle: sum(hero.place == "fallen" for hero in heroes(battle)),
    "clean_win": lambda battle: "heroes" in battle.winners and all(hero.place != "fallen"
                                                                   for hero in heroes(battle)),
}


def split_mix(state):
    state = (state + 0x9E3779B97F4A7C15) % 2 ** 64
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2 ** 64
    state = (state ^ state >> 27) * 0x94D049BB133111EB % 2 ** 64
    return state ^ state >> 31


class Fold(CommandTest):
    def assert_close(self, told, folded, where):
        if isinstance(folded, dict):
            self.assertEqual(set(told), set(folded), where)
            for key in folded:
                self.assert_close(told[key], folded[key], (*where, key))
        elif isinstance(folded, (list, tuple)):
            self.assertEqual(len(told), len(folded), (where, told, folded))
            for index, pair in enumerate(zip(told, folded)):
                self.assert_close(*pair, (*where, index))
        elif isinstance(folded, str):
            self.assertEqual(told, folded, where)
        else:
            # An end of an interval that is 0 comes out of the fold as a difference of nearly equal numbers.
            noise = 1e-12 if "interval" in where else 0
            self.assertTrue(math.isclose(told, folded, rel_tol=1e-9, abs_tol=noise),
                            (where, told, float(folded)))

    def check(self, encounter, battles, seed):
        """Returns the replays."""
        words = encounter.split()
        done = self.cli("simulate", *words, "--battles", battles, "--seed", seed, "--json")
        result = json.loads(done.stdout)
        seeds = [split_mix(split_mix(seed) ^ index) for index in range(battles)]
        replays = [json.loads(self.cli("run", *words, "--seed", each, "--json").stdout) for each in seeds]
        self.assert_close(fold.flatten(result), fold.fold(replays, list(result["sides"])), (encounter, seed))
        if words[0] in ("made.json", "party"):
            self.assertEqual(len(result["measures"]), 4)
            battles = [fold.Battle(replay) for replay in replays]
            for name, told in result["measures"].items():
                folded = fold.fold_measure(battles, FOLDED_MEASURES[name], told["histogram"])
                self.assert_close(told, folded, (encounter, seed, name))
        return replays

    def write(self, maker):
        (self.folder / "made.json").write_text(json.dumps({**maker.pack(), "measures": MEASURES}))

    def test_statistics_of_generated_packs_equal_the_fold(self):
        seen = collections.Counter()
        for seed in range(PACKS):
            self.write(random_packs.Maker(random.Random(seed)))
            for replay in self.check("made.json fight", 4, seed):
                seen.update(happenings(replay))
        for wanted in ("maximum moved", "fall", "revival", "overlap", "huge", "create", "become", "gone"):
            self.assertGreater(seen[wanted], 10, f"the generator seldom makes: {wanted}")

    def test_statistics_of_the_samples_equal_the_fold(self):
        for encounter in SAMPLES:
            self.check(encounter, 2, 1)

    def test_sums_are_exact_over_threads_and_shards(self):
        for seed, unit in enumerate((0.1, 1e304)):
            maker = random_packs.Maker(random.Random(seed))
            maker.unit = unit
            self.write(maker)
            command = "simulate made.json fight --battles 3000 --json".split()
            whole = self.cli(*command, "--jobs", 1).stdout
            self.assertEqual(self.cli(*command, "--jobs", 7).stdout, whole)
            for index in 1, 2, 3:
                self.cli(*command, "--shard", f"{index}/3", "--output", index)
            self.assertEqual(self.cli("merge", 3, 1, 2).stdout, whole)


def happenings(replay):
    """Yields a word for each thing in the replay that the generator is there to bring about."""
    results = [result for turn in replay["rounds"] for action, _ in fold.walk(turn["actions"], None)
               for result in action["results"]]
    places, instances = {}, collections.defaultdict(set)
    for result in sorted(results, key=lambda result: result["seq"]):
        kind, target = result["type"], result.get("target")
        yield kind
        if kind == "modified" and result["stat"] == "max_hp":
            yield "maximum moved"
        elif kind == "damage" and result["before"] - result["after"] > 2 ** 64:
            yield "huge"
        elif kind == "place":
            if (places.get(target), result["place"]) == ("fallen", "field"):
                yield "revival"
            yield "fall" if result["place"] == "fallen" else result["place"]
            places[target] = result["place"]
        elif kind == "effect_added":
            instances[target, result["effect"]].add(result["instance"])
            if len(instances[target, result["effect"]]) > 1:
                yield "overlap"
        elif kind == "effect_removed":
            instances[target, result["effect"]].remove(result["instance"])


if __name__ == "__main__":
    tap.main()
