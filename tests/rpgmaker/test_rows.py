"""Each trait, effect and condition of a project, by what it does in battle once it is imported.

In `troop_1`, Wren has 200 HP, 20 atk and 10 of the rest, and hits the mole for 60 of its 100 HP.
"""
import json
import math

import rpg_project
import tap
from commands import CommandTest
from rpg_project import enemy, skill, state, trait, troop

PACK = "game.fray.json"
WET = 2
ATTACK = "use skill_1 by a on b"
# A trait, steps that run while Wren has it, and what must then hold.
TRAITS = [
    ((11, 1, 0.5), [], "element_factor(element_1, b, a) = 0.5"),
    ((12, 2, 0), ["weaken(b, a, atk, 3)"], "a.atk = 20"),
    ((13, WET, 0.25), [], "state_rate(a, state_2) = 0.25 and state_rate(a, state_1) = 1"),
    ((14, 1), ["gain_hp(a, -999)"], "a.standing and a.hp = 0"),
    ((21, 0, 0.5), [], "a.hp = 100"),
    ((21, 2, 1.5), ["add_buff(a, atk, 3)"], "a.atk = 38"),
    ((22, 6, 1), ["use skill_1 by b on a"], "a.hp = 200 and b.hp = 40"),
    ((22, 9, 0.1), ["end_turn(a)"], "a.tp = 10"),
    ((23, 6, 0.5), ["use skill_1 by b on a"], "a.hp = 160"),
    ((31, 7), [], "first(attack_elements(a)) = element_7"),
    ((32, WET, 1), ["inflict_attack_states(a, b, 1)"], "has(b, state_2)"),
    ((33, 0, 100), ["set a.plans to [plan(skill_1, b)]", "let speed = roll_speed(a)"], "speed >= 150"),
    ((34, 0, 1), [ATTACK], "is_dead(b)"),
    ((35, 3), [], "attack_of(a) = skill_3"),
    ((41, 2), [], "first(offered_types(a)) = skill_type_2"),
    ((42, 0), [], "not skill_1.usable(a)"),
    ((43, 3), [], "first(skills_of(a)) = skill_3"),
    ((44, 1), [], "not skill_1.usable(a) and skill_2.usable(a)"),
    ((54, 1), [], "not a.equipment and a.atk = 15"),
    ((55, 1), [], "a.two_weapons = 1"),
    ((61, 0, 1), ["make_plans(a)"], "count(a.plans) = 2"),
    ((62, 0), [], "a.auto_battle = 1"),
    ((62, 1), ["use skill_1 by b on a"], "a.hp = 160"),
    ((62, 2), [], "a.substitutes = 1"),
    ((62, 3), ["set a.tp to 90", "begin()"], "a.tp = 90"),
    ((64, 2), [], "a.no_surprise = 1 and a.more_first_strikes = 0"),
]
# An effect, steps before Wren uses it on the mole, and what must then hold.
EFFECTS = [
    ((11, 0, -0.25, -5), [], "b.hp = 70"),
    ((12, 0, 0.5, 1), ["set b.max_mp to 20"], "b.mp = 11"),
    ((13, 0, 15, 0), [], "b.tp = 15"),
    ((21, WET, 1, 0), [], "has(b, state_2)"),
    ((22, WET, 1, 0), ["add_state(b, state_2)"], "not b.effects"),
    ((31, 0, 3, 0), [], "b.max_hp = 125 and b.hp = 100"),
    ((32, 2, 3, 0), [], "b.atk = 19"),
    ((33, 2, 0, 0), ["add_buff(b, atk, 3)"], "b.atk = 25"),
    ((34, 2, 0, 0), ["weaken(a, b, atk, 3)"], "b.atk = 25"),
    ((41, 0, 0, 0), [], "b.place = gone"),
    ((42, 3, 4, 0), [], "b.def = 14"),
    ((43, 3, 0, 0), [], "not has(b, skill_3)"),
]
# An enemy's condition, which does not hold until the step has run.
CONDITIONS = [
    ((1, 1, 2), "next round"),
    ((2, 0, 0.5), "set b.hp to 50"),
    ((3, 0, 0.5), "set b.mp to 5"),
    ((4, WET, 0), "add_state(b, state_2)"),
    ((5, 4, 0), "set a.level to 4"),
    ((6, 12, 0), "set_switch(12, yes)"),
]
# An edition, a base, two rates and a buff, for which any other grouping of the factors rounds the other way.
GROUPINGS = [("mv", 22, 1.2, 1.5, 1.25), ("mz", 22, 1.5, 1.2, 1.25)]


class Rows(CommandTest):
    def setUp(self):
        super().setUp()
        self.project, self.tests = rpg_project.make(), []

    def add(self, table, row):
        """Gives the new row's id."""
        self.project[table].append(row)
        return len(self.project[table])

    def expect(self, steps, *checks, encounter="troop_1", **more):
        names = ["let a = first(party.members)", "let b = first(troop.members)"]
        self.tests.append({"id": f"test_{len(self.tests)}", "encounter": encounter, **more,
                           "steps": names + steps + [f"expect {each}" for each in checks]})

    def convert(self):
        rpg_project.write(self.folder / "game", self.project)
        self.said = self.cli("convert", "game", "--output", PACK).stderr
        pack = json.loads((self.folder / PACK).read_text())
        (self.folder / PACK).write_text(json.dumps({**pack, "tests": self.tests}))
        self.cli("test", PACK)
        return pack

    def test_traits(self):
        for fields, steps, check in TRAITS:
            number = self.add("States", {**state(""), "traits": [trait(*fields)]})
            # A state with no name is kept only because a skill refers to it.
            effect = {"code": 21, "dataId": number, "value1": 1, "value2": 0}
            self.add("Skills", skill("Give", "", effects=[effect]))
            self.expect([f"add_state(a, state_{number})", *steps], check)
        self.convert()

    def test_effects(self):
        for fields, steps, check in EFFECTS:
            effect = dict(zip(("code", "dataId", "value1", "value2"), fields))
            number = self.add("Skills", skill("Try", "", effects=[effect]))
            self.expect([*steps, f"use skill_{number} by a on b"], check)
        self.convert()

    def test_mv_runs_only_the_last_common_event(self):
        for each in 1, 2:
            self.add("CommonEvents", {"name": "", "list": rpg_project.commands((0, 121, each, each, 0))})
        calls = [{"code": 44, "dataId": each} for each in (1, 2)]
        number = self.add("Skills", skill("Call", "", effects=calls))
        for edition, count in ("mv", 1), ("mz", 2):
            self.expect([f"pause(after: skill_{number})"], f"switch(2) and count(switches) = {count}",
                        constants={"edition": edition})
        self.convert()

    def test_conditions(self):
        for fields, step in CONDITIONS:
            row = enemy("Picky", [100, 10, 25, 10, 10, 10, 5, 10])
            row["actions"][0].update(zip(("conditionType", "conditionParam1", "conditionParam2"), fields))
            number = self.add("Troops", troop("", self.add("Enemies", row)))
            self.expect(["make_plans(b)", "expect not first(b.plans).move", step, "make_plans(b)"],
                        "first(b.plans).move = skill_1", encounter=f"troop_{number}")
        self.convert()

    def test_an_actor_stops_growing_at_its_top_level(self):
        self.project["Actors"][0]["maxLevel"] = 10
        self.project["Classes"][0]["learnings"] = [{"level": level, "skillId": number}
                                                   for level, number in ((8, 4), (11, 5), (9, 3), (2, 4))]
        self.expect(["set a.level to 2", "expect has(a, skill_4)", "set a.level to 30"],
                    "a.atk = 15 + 9 + 5", "count(skills_of(a)) = 2 and first(skills_of(a)) = skill_3")
        self.convert()

    def test_dual_wield_reads_the_second_slot_as_a_weapon(self):
        self.project["System"]["testBattlers"][0]["equips"] = [1, 1]
        self.project["Actors"][0]["traits"] = [trait(55, 1)]
        self.expect(["begin()"], "a.atk = 25 and a.def = 10")
        self.convert()

    def test_mz_and_its_time_progress(self):
        self.project["System"].update(advanced={}, battleSystem=2, optSlipDeath=True)
        self.expect([], "edition = mz and time_progress and slip_death and frames_per_gauge = 60")
        self.convert()
        self.assertNotIn("active time", self.said)

    def test_active_time(self):
        self.project["System"].update(advanced={}, battleSystem=1)
        self.expect([], "time_progress and frames_per_gauge = 240")
        self.convert()
        self.assertIn("every choice takes no time", self.said)

    def test_rates_multiply_in_rpg_makers_order(self):
        def rates(value):
            return [trait(21, 0, value), trait(21, 2, value), trait(23, 6, value)]
        self.project["Actors"][0]["traits"] = rates(1.1)
        # They come in the order 4, 3, 5, and count as 5, 3, 4, before the actor's own.
        for priority, value in (50, 0.3), (50, 1.1), (80, 0.7):
            self.add("States", {**state("Odd"), "priority": priority, "traits": rates(value)})
        rate = 0.7 * 0.3 * 1.1 * 1.1
        self.assertNotIn(rate, (1.1 * 1.1 * 0.3 * 0.7, 1.1 * 0.3 * 0.7 * 1.1, 0.7 * 1.1 * 0.3 * 1.1))
        self.expect([f"add_state(a, state_{each})" for each in (4, 3, 5)], f"a.pdr = {rate!r}")

        for edition, base, first, second, buff in GROUPINGS:
            row = enemy("Odd", [base, 0, base, 10, 10, 10, 5, 10], traits=rates(first) + rates(second))
            number = self.add("Troops", troop("", self.add("Enemies", row)))
            wanted = base * (first * second * buff) if edition == "mv" else base * (first * second) * buff
            self.expect(["add_buff(b, mhp, 3)", "add_buff(b, atk, 3)"],
                        f"b.max_hp = {math.floor(wanted + 0.5)} and b.atk = b.max_hp",
                        encounter=f"troop_{number}", constants={"edition": edition})
        self.convert()

    def test_missing_rows_are_slips(self):
        self.project["Enemies"][0]["traits"].append(trait(14, 77))
        self.project["Troops"][0]["members"].insert(0, {"enemyId": 88, "hidden": False})
        self.project["Skills"][0]["description"] = "Hits {hard}."
        self.add("Troops", troop("Nobody"))
        self.expect([], "count(troop.members) = 1 and b.slot = 1")
        pack = self.convert()
        self.assertRegex(self.said, r"enemy_1.*row 77 of States\.json")
        self.assertRegex(self.said, r"troop_1.*row 88 of Enemies\.json")
        self.assertNotIn("troop_4", [row["id"] for row in pack["encounters"]])


if __name__ == "__main__":
    tap.main()
