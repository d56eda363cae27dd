"""Kits and their recipes. A recipe is tested by what it does in battle, with figures worked out by hand."""
import json
from pathlib import Path

import tap
from commands import CommandTest

SAMPLES = (Path(__file__).resolve().parents[2] / "data" / "samples" / "index.txt").read_text().split()
GAME = "game.fray.json"
PLAIN = {"hp": 200, "mana": 0, "attack": 40, "magic": 0, "defence": 0, "speed": 100, "affinity": "physical"}


def row(pack, table, row_id):
    return next(each for each in pack[table] if each["id"] == row_id)


class KitTest(CommandTest):
    def kit(self, sample):
        self.cli("new", sample, "--kit", "--force", "--output", GAME)
        return self.game()

    def game(self):
        return json.loads((self.folder / GAME).read_text(encoding="utf-8"))

    def write(self, pack):
        (self.folder / GAME).write_text(json.dumps(pack), encoding="utf-8")

    def apply(self, recipe, *answers, status=0):
        return self.cli("recipe", GAME, recipe, *answers, "--output", GAME, status=status)

    def json(self, *arguments):
        return json.loads(self.cli(*arguments, "--json").stdout)

    def problems(self):
        return [f"{each['path']}: {each['message']}" for each in self.json("check", GAME)["problems"]]

    def expect(self, **test):
        """Runs one test row on the game."""
        pack = self.game()
        pack["tests"] = [{"id": "t", "encounter": pack["encounters"][0]["id"], **test}]
        (self.folder / "tested.json").write_text(json.dumps(pack), encoding="utf-8")
        self.cli("test", "tested.json")


class Kits(KitTest):
    def test_every_sample_is_a_kit_that_plays(self):
        for sample in SAMPLES:
            with self.subTest(sample):
                pack = self.kit(sample)
                self.assertLessEqual(len(pack["fighters"]), 6)
                events = {each["id"] for each in pack["events"]}
                self.assertLessEqual({"damaged", "fell", "turn_began"}, events)
                self.assertNotIn('"starter"', json.dumps(pack))
                self.assertEqual(self.problems(), [])
                self.cli("test", GAME)
                result = self.json("simulate", GAME, pack["encounters"][0]["id"], "--battles", "40")
                self.assertLessEqual(result["draws"], 1)
                self.assertLess(result["rounds"]["median"], pack["encounters"][0].get("round_limit", 100))

    def test_a_kit_keeps_what_is_marked_and_what_that_names(self):
        self.write({
            "format": "fray-pack", "version": 2, "id": "mine", "kit_name": "My System",
            "constants": {"mascot": "pet"},
            "fighters": [{"id": "a", "skills": ["hit"]}, {"id": "b"}, {"id": "pet"},
                         {"id": "unused", "skills": ["odd"]}],
            "skills": [{"id": "hit", "steps": ["apply sore to target"]}, {"id": "odd"}],
            "effects": [{"id": "sore"}, {"id": "spare"}],
            "questions": [{"id": "pick", "system": True, "options": "skill"}],
            "rules": [{"id": "fight", "steps": []}, {"id": "helper", "system": True}, {"id": "idle"}],
            "strategies": [{"id": "wise", "priorities": [{"question": "pick", "if": "option = odd"},
                                                         {"question": "pick", "if": "option = hit"}]}],
            "encounters": [
                {"id": "big", "rule": "fight", "round_limit": 7,
                 "sides": [{"id": "x", "fighters": ["unused"]}]},
                {"id": "small", "starter": True, "extends": "big",
                 "sides": [{"id": "x", "strategy": "wise", "fighters": ["a", {"fighter": "b"}]}]}]})

        self.cli("new", GAME, "--kit", "--output", "kit.json")
        kit = json.loads((self.folder / "kit.json").read_text())
        ids = {table: [each["id"] for each in kit[table]]
               for table in ("fighters", "skills", "effects", "rules")}
        self.assertEqual(ids, {"fighters": ["a", "b", "pet"], "skills": ["hit"], "effects": ["sore"],
                               "rules": ["fight", "helper"]})
        self.assertEqual([line["if"] for line in kit["strategies"][0]["priorities"]], ["option = hit"])
        self.assertEqual([(each["id"], each["round_limit"]) for each in kit["encounters"]], [("small", 7)])
        self.assertEqual(kit["name"], "My System")

    def test_a_kit_does_not_replace_its_own_pack(self):
        self.cli("new", "party", "--output", GAME)
        before = self.game()
        self.cli("new", GAME, "--kit", "--output", GAME, status=2)
        self.assertEqual(self.game(), before)


class Party(KitTest):
    """The knight is the hero and the skeleton the foe. Each has the PLAIN stats, and just Swing."""

    def setUp(self):
        super().setUp()
        pack = self.kit("party")
        pack["constants"]["spread"] = 0
        for fighter in "knight", "skeleton":
            row(pack, "fighters", fighter).update(stats=dict(PLAIN), skills=["swing"])
            for key in "learns", "strategy":
                row(pack, "fighters", fighter).pop(key, None)
        heroes, monsters = pack["encounters"][0]["sides"]
        heroes.update(fighters=[{"fighter": "knight", "as": "hero"}], items={})
        monsters.update(fighters=[{"fighter": "skeleton", "as": "foe"}])
        self.write(pack)

    def add(self, table, new):
        pack = self.game()
        pack[table].append(new)
        self.write(pack)

    def give(self, fighter, skill):
        self.add("skills", skill)
        pack = self.game()
        row(pack, "fighters", fighter)["skills"].append(skill["id"])
        self.write(pack)

    def give_the_foe_its_own_strategy(self):
        pack = self.game()
        pack["strategies"].append({"id": "dull", "priorities": [
            {"question": "command", "if": "option = swing", "weight": 100}]})
        row(pack, "fighters", "skeleton")["strategy"] = "dull"
        self.write(pack)

    def test_a_newcomer_waits_its_turn(self):
        """At tick 500 the hero brings in a fighter of speed 100, whose first turn is then at 600."""
        pack = self.game()
        pack["encounters"][0]["sides"][0]["fighters"].append({"fighter": "skeleton", "place": "waiting"})
        row(pack, "fighters", "knight")["stats"].update(speed=20, hp=999)
        self.write(pack)
        self.give("knight", {"id": "make", "extends": "ability", "steps": ["create skeleton in user.side"]})
        self.give("knight", {"id": "call", "extends": "ability",
                             "steps": ["place first(heroes.waiting) at field"]})
        for skill in "make", "call":
            self.expect(choices=["swing"] * 5 + [skill], after_choices="stop",
                        expect=["now = 600", "count(heroes.fighters, it.clock = 600) = 1"])

    def test_a_plain_loss_of_hp_ends_the_battle(self):
        self.give("knight", {"id": "doom", "extends": "assault", "steps": ["change target.hp by -999"]})
        self.expect(choices=["doom"], expect=["won(heroes)", "hero.hp = 200"])

    def test_the_usual_events_are_emitted(self):
        self.give("skeleton", {"id": "notes", "vars": {"turns": "number", "lost": "number"}, "triggers": [
            {"on": "turn_began", "holder_is": "who", "steps": ["change turns by 1"]},
            {"on": "damaged", "holder_is": "who", "steps": ["change lost by event.amount"]},
            {"on": "fell", "holder_is": "who", "steps": ["hurt(holder, hero, turns + lost)"]}]})
        # The foe has had 4 turns of 40 damage, and has stood 4 blows of 40.
        pack = self.game()
        row(pack, "fighters", "knight")["stats"]["hp"] = 1000
        self.write(pack)
        self.expect(expect=["won(heroes)", "hero.hp = 1000 - 4 * 40 - (4 + 4 * 40)"])

    def test_damage_over_time(self):
        self.apply("damage_over_time", "who=skeleton", "amount=7", "turns=2")
        self.expect(steps=["take_turn(foe)", "expect hero.hp = 200 - 0.6 * 40",
                           "repeat 3 times:", "  take_turn(hero)"],
                    expect=["hero.hp = 200 - 24 - 2 * 7", "not hero.effects"])

    def test_damage_over_time_on_a_skill(self):
        self.apply("add_damage_over_time", "skill=swing", "amount=5")
        self.expect(steps=["hurt(foe, hero, 1)", "expect not hero.effects",
                           "use held(hero, swing) by hero on foe",
                           "repeat 4 times:", "  emit turn_began(foe)", "  count down foe"],
                    expect=["foe.hp = 200 - 40 - 3 * 5"])

    def test_shield(self):
        self.apply("shield", "who=skeleton", "points=50")
        self.expect(steps=["take_turn(foe)", "take_turn(hero)", "expect foe.hp = 200", "take_turn(hero)"],
                    expect=["foe.hp = 200 - (80 - 50)", "not foe.effects"])

    def test_counter(self):
        self.apply("counter", "who=skeleton", "power=0.5")
        self.expect(steps=["take_turn(hero)", "take_turn(hero)"], chances=["yes", "no"],
                    expect=["hero.hp = 180"])

    def test_summon(self):
        self.apply("summon", "who=skeleton", "creature=crypt_rat", "most=2", "cooldown=1")
        self.expect(steps=["take_turn(foe)", "take_turn(foe)", "expect count(foe.allies) = 2",
                           "repeat 4 times:", "  take_turn(foe)"],
                    expect=["count(foe.allies, it is crypt_rat) = 2", "hero.hp = 200 - 4 * 40"])

    def test_charge_up(self):
        self.apply("charge_up", "who=skeleton", "power=3")
        self.expect(steps=["take_turn(foe)", "expect hero.hp = 200", "take_turn(foe)", "expect hero.hp = 80",
                           "take_turn(foe)"], expect=["hero.hp = 40"])

    def test_a_phase_begins_once_whatever_takes_the_hp(self):
        self.apply("phase", "who=skeleton", "below=50", "attack=150", "speed=200")
        for loss in "hurt(hero, foe, 1)", "change foe.hp by -1":
            self.expect(steps=[
                "set foe.hp to 100", "take_turn(foe)", "expect foe.attack = 40",
                loss, "emit turn_ended(hero)", "expect foe.attack = 60 and foe.speed = 200",
                "remove foe.effects", "set foe.hp to 200", "hurt(hero, foe, 150)", "take_turn(foe)"],
                expect=["foe.attack = 40"])

    def test_a_phase_teaches_a_skill_that_is_then_used(self):
        for has_own_strategy in False, True:
            self.setUp()
            if has_own_strategy:
                self.give_the_foe_its_own_strategy()
            # The foe has no mana, and no strategy would take Quicken.
            self.apply("phase", "who=skeleton", "lesson=quicken")
            self.expect(steps=["take_turn(foe)", "expect hero.hp = 160",
                               "hurt(hero, foe, 150)", "take_turn(foe)"],
                        expect=["has(foe, hastened)"])

    def test_an_enemy_with_its_own_strategy_uses_each_new_skill(self):
        self.give_the_foe_its_own_strategy()
        start = self.game()
        for recipe in "damage_over_time", "shield", "summon", "charge_up":
            self.write(start)
            self.apply(recipe, "who=skeleton", "name=Trick", "cooldown=2")
            self.expect(steps=["take_turn(foe)"], expect=["held(foe, trick).cooldown = 2"])

    def make_campaign(self):
        """Two fights, in each of which the foe strikes once for 40 and then falls to one blow."""
        pack = self.game()
        row(pack, "fighters", "skeleton")["stats"].update(hp=1, speed=110)
        row(pack, "fighters", "knight")["growth"] = {"attack": "value + 10 * (level - 1)"}
        pack["campaigns"] = [{"id": "cave", "side": "heroes", "stages": ["barrow_steps", "barrow_steps"]}]
        self.write(pack)

    def test_a_rest_and_a_level_share_a_stage(self):
        self.assertIn("first make a campaign", self.apply("rest", status=2).stderr)
        self.make_campaign()
        self.expect(encounter="cave", expect=["hero.hp = 200 - 2 * 40"])
        self.apply("rest", "hp=10")
        self.expect(encounter="cave", expect=["hero.hp = 200 - 2 * 40 + 20"])
        self.apply("level_up", "stage=cave.2", "levels=2")
        self.expect(encounter="cave", expect=["hero.level = 3", "hero.attack = 60", "hero.hp >= 140",
                                              "hero.hp < 160"])

    def test_one_reward_of_three(self):
        self.make_campaign()
        self.apply("reward", "bonus=25")
        for reward, result in [("might", "hero.attack = 50"), ("warding", "hero.hp = 200 - 40 - 30"),
                               ("swiftness", "hero.speed = 125")]:
            self.expect(encounter="cave", choices=["swing", "swing", reward],
                        expect=[result, "count(hero.skills) = 2"])

    def test_ids_are_fresh(self):
        for name in "Swing", "Swing", "Round", "Attack":
            self.apply("shield", f"name={name}")
        pack = self.game()
        self.assertEqual([each["id"] for each in pack["skills"][-4:]],
                         ["swing_2", "swing_3", "round_2", "attack_2"])
        self.assertEqual([each["id"] for each in pack["effects"][-4:-2]],
                         ["swing_effect", "swing_effect_2"])
        self.assertEqual(self.problems(), [])

    def test_a_name_stays_text(self):
        name = '{hero.hp} "$who" \\ ${name}'
        pack = self.game()
        row(pack, "fighters", "crypt_rat")["name"] = name
        self.write(pack)
        self.apply("summon", f"name={name}")
        skill = self.game()["skills"][-1]
        self.assertEqual(skill["name"], name)
        self.assertIn('{{hero.hp}} "$who" \\ ${{name}}', skill["description"]["en"])
        self.assertEqual(self.problems(), [])

    def test_a_wrong_answer_changes_nothing(self):
        before = self.game()
        for answer, words in [("who=skelton", "did you mean “skeleton”"), ("below=0", "give 1 or more"),
                              ("below=101", "give 100 or less"), ("below=50%", "plain number"),
                              ("who=", "needs an answer"), ("belwo=5", "did you mean “below”"),
                              ("below", "INPUT=VALUE"), ("name= ", "type some text")]:
            self.assertIn(words, self.apply("phase", answer, status=2).stderr)
        self.assertIn("the pack has: damage_over_time", self.apply("nothing", status=2).stderr)
        self.assertEqual(self.game(), before)

    def test_check_tries_each_recipe(self):
        start = self.game()
        name = {"id": "name", "type": "text"}
        for recipe, place, words in [
                ({"changes": [{"add": "rules", "row": {"steps": ["hurtt(1)"]}}]}, "", "hurtt"),
                ({"changes": [{"add": "skills", "row": {"extends": "$base"}}]},
                 ".changes.0", "quotes “base”"),
                ({"changes": [{"add": "spells", "row": {}}]}, ".changes.0", "with a table"),
                ({"inputs": [name], "changes": [{"add": "rules", "row": {"steps": ["$name"]}}]},
                 ".changes.0", "is text"),
                ({"inputs": [{"id": "n", "type": "whole", "default": 0.5}]}, ".inputs.0", "whole number"),
                ({"inputs": [{"id": "who", "type": "fighter"}],
                  "changes": [{"edit": "who.strategy", "row": {"priorities": [{"question": "lost"}]}}]},
                 "", "lost")]:
            self.write({**start, "recipes": start["recipes"] + [{"id": "bad", **recipe}]})
            problem = self.problems()[0]
            self.assertTrue(problem.startswith(f"recipes.bad{place}: ") and words in problem, problem)


class OtherKits(KitTest):
    """Each case is a kit, two of its fighters, the step with which a deals b 20 damage, the step that
    makes effects work, the event that follows a turn, and the stat that a phase raises."""

    CASES = [
        ("duel", "nightwing", "bubbore", "strike(a, b, 20.5 * b.defence / (a.strength * damage_scale))",
         "emit lingering(b)", "turn_began", "strength"),
        ("arena", "recruit", "nettle", "wound(b, 20)", "emit settling", "turn_ended", "attack"),
        ("fleet", "cutter", "sloop", "damage(b, 20)", "emit round_ended", "turn_ended", "offence"),
        ("raid", "boulderpup", "cindermaw", "hurt(a, b, 20)", "emit round_ending", "turn_ended", "attack")]

    def scene(self, pack, first, second):
        """The two, alone and with no skills but those of recipes."""
        for fighter in first, second:
            row(pack, "fighters", fighter)["skills"] = []
        self.write(pack)
        sides = pack["encounters"][0]["sides"]
        return [{"id": sides[0]["id"], "fighters": [{"fighter": first, "as": "a"}]},
                {"id": sides[-1]["id"], "fighters": [{"fighter": second, "as": "b"}]}]

    def test_each_recipe_works_in_battle(self):
        for sample, first, second, hit, linger, later, stat in self.CASES:
            with self.subTest(sample):
                sides = self.scene(self.kit(sample), first, second)
                if sample == "raid":
                    sides[1]["fighters"].append({"fighter": "thornback", "as": "boss", "place": "waiting"})
                self.apply("damage_over_time", f"who={first}", "amount=3")
                self.apply("counter", f"who={second}", "share=50")
                self.apply("phase", f"who={second}", "below=25", "attack=50")
                self.expect(sides=sides, chances=["yes"], steps=[
                    f"set b.{stat} to 60", "action rule by a:", f"  {hit}", linger,
                    "expect b.hp = b.max_hp - 20 - 3 and a.hp = a.max_hp - 10",
                    f"emit {later}(a)", f"expect b.{stat} = 60",
                    "set b.hp to 5", f"emit {later}(a)", f"emit {later}(a)", f"expect b.{stat} = 30",
                    "remove b.effects", f"emit {later}(a)", f"expect b.{stat} = 60"])

    def test_neither_duellist_spends_a_turn_on_a_passive(self):
        self.kit("duel")
        for fighter in "nightwing", "bubbore":
            for recipe in "damage_over_time", "counter", "phase":
                self.apply(recipe, f"who={fighter}", "name=Knack")
        log = "".join(self.cli("run", GAME, "even_match", "--seed", seed).stdout for seed in range(3))
        self.assertIn("Bubbore uses ", log)
        self.assertNotIn("uses Knack", log)

    def test_a_summoned_fighter_takes_turns(self):
        for sample, summoner in ("arena", "recruit"), ("fleet", "frigate"), ("raid", "cindermaw"):
            with self.subTest(sample):
                pack = self.kit(sample)
                pack["stats"].append({"id": "newcomer_turns", "owner": "battle"})
                pack["fighters"].append({**pack["fighters"][-1], "id": "newcomer", "triggers": [
                    {"on": "turn_ended", "holder_is": "who", "steps": ["change newcomer_turns by 1"]}]})
                self.write(pack)
                self.apply("summon", f"who={summoner}", "creature=newcomer", "every=1", "most=1")
                self.expect(expect=["newcomer_turns > 0",
                                    "newcomer_turns <= round * count(everyone, it is newcomer)"])

    def test_the_classic_recipes_add_traits(self):
        pack = self.kit("classic")
        sides = [{"id": "party", "fighters": [{"fighter": "tamsin", "as": "a"}]},
                 {"id": "troop", "fighters": [{"fighter": "moss_slime", "as": "b"}]}]
        row(pack, "fighters", "moss_slime")["stats"]["hp"] = 200
        self.write(pack)
        self.apply("damage_over_time", "who=tamsin", "odds=100", "share=25", "turns=2")
        self.apply("counter", "who=moss_slime", "odds=50")
        self.expect(sides=sides, steps=["inflict_attack_states(a, b, 1)", "repeat 3 times:", "  end_turn(b)"],
                    expect=["b.hp = 200 - 2 * 50", "b.cnt = 50%"])

    def test_a_general_draws_and_strikes_back(self):
        sides = self.scene(self.kit("kingdoms"), "guan_yu", "zhang_fei")
        self.apply("draw_when_hurt", "who=zhang_fei", "cards=2")
        self.apply("counter", "who=zhang_fei")
        self.expect(sides=sides, chances=["yes"], steps=["take_seats()", "damage(a, b)"],
                    expect=["count(b.hand) = 2", "a.hp = 3", "b.hp = 3"])


if __name__ == "__main__":
    tap.main()
