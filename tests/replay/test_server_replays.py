"""Replays as a game's server writes them, and as Fray exports them for one, through fray-cli."""
import copy
import json
import pathlib

import tap
from test_cli import CliTest, results

RELEASED = pathlib.Path(__file__).resolve().parents[1] / "released" / "1"

BLOW = {"type": "damage", "source": "red.1", "target": "blue.1", "stat": "hp",
        "amount": 11, "before": 8, "after": 0}
CLEAN = {
    "format": "fray-replay", "version": 1,
    "sides": [
        {"id": "red", "name": "Red", "fighters": [
            {"id": "red.1", "name": "Knight",
             "stats": {"hp": 30, "max_hp": 30, "energy": 2, "max_energy": 9}}]},
        {"id": "blue", "name": "Blue", "stats": {}, "items": {}, "fighters": [
            {"id": "blue.1", "name": "Slime", "stats": {"hp": 8, "max_hp": 8}}]}],
    "glossary": {"skills": [{"id": "chop", "name": "Chop"}]},
    "rounds": [{"index": 1, "actions": [
        {"kind": "skill", "actor": "red.1", "uses": "chop", "targets": ["blue.1"], "sub_actions": [],
         "results": [
            BLOW,
            {"type": "effect_added", "target": "red.1", "effect": "rage", "vars": {"b": 1, "a": 2}},
            {"type": "cheer", "volume": 3, "by": "red"}]}]}],
    "outcome": {"winners": ["red"], "rounds": 1}}


def respell(value, change):
    """`value` with change() applied to all that is in it, from the inside out."""
    if isinstance(value, dict):
        value = {key: respell(item, change) for key, item in value.items()}
    elif isinstance(value, list):
        value = [respell(item, change) for item in value]
    return change(value)


def renumber(ids):
    return lambda value: ids.get(value, value) if isinstance(value, str) else value


SPELLINGS = {
    "numeric ids": renumber({"red.1": 1001, "blue.1": 2 ** 60, "chop": 10023}),
    "quoted numbers": lambda value: str(value) if isinstance(value, int) else value,
    "lone strings": lambda value: value[0] if value in (["red"], ["blue.1"]) else value,
    "PHP": lambda value: [] if value == {} else value,
    "Lua": lambda value: {} if value == [] else value,
    "Go": lambda value: None if value in ([], {}) else value,
    "sorted keys": lambda value: dict(sorted(value.items())) if isinstance(value, dict) else value,
    "reversed keys": lambda value: dict(reversed(value.items())) if isinstance(value, dict) else value,
}


def pack(steps, **tables):
    sides = [{"id": side, "fighters": [{"fighter": "hero", "as": name}]}
             for side, name in (("a", "ann"), ("b", "bob"))]
    return {"format": "fray-pack", "version": 1, "id": "g", "constants": {"rate": 0.125},
            "stats": [{"id": "hp", "kind": "pool", "health": True}, {"id": "crit"}],
            "fighters": [{"id": "hero", "stats": {"hp": 30}}],
            "rules": [{"id": "main", "steps": [{"do": "round"}, *steps]}],
            "encounters": [{"id": "e", "rule": "main", "sides": sides}], **tables}


class ServerReplays(CliTest):
    def diagram(self, replay):
        return self.cli("diagram", self.save("drawn.json", replay), "--format", "mmd", "--output", "-")

    def problems(self, replay, status):
        return self.json("check", self.save("checked.json", replay), status=status)["problems"]

    def test_every_spelling_reads_alike(self):
        expected = self.diagram(CLEAN).stdout
        self.says(expected, "Chop", "Knight", "Red")
        for name, change in SPELLINGS.items():
            with self.subTest(name):
                replay = respell(CLEAN, change)
                self.assertEqual(self.problems(replay, 0), [])
                self.assertEqual(self.diagram(replay).stdout, expected)
                if name != "numeric ids":
                    self.assertTrue(self.json("diff", self.save("clean.json", CLEAN), "drawn.json")["same"])

    def test_an_empty_name_is_no_name(self):
        replay = respell(CLEAN, renumber({"Knight": ""}))
        self.says(self.diagram(replay).stdout, "as red.1")

    def test_sides_and_fighters_may_share_their_numbers(self):
        plain = copy.deepcopy(CLEAN)
        del plain["rounds"][0]["actions"][0]["results"][2]
        plain["sides"][1]["stats"] = {"gold": 5}
        plain["rounds"][0]["actions"][0]["results"].append(
            {"type": "change", "target": "blue", "stat": "gold", "before": 5, "after": 0})
        replay = respell(plain, renumber({"red": 1, "blue": 2, "red.1": 1, "blue.1": 2}))
        self.assertEqual(self.problems(replay, 0), [])
        self.assertEqual(self.diagram(replay).stdout, self.diagram(plain).stdout)

        replay["sides"][1]["fighters"][0]["stats"]["gold"] = 5
        [problem] = self.problems(replay, 1)
        self.assertEqual(problem["path"], "rounds.0.actions.0.results.2.target")
        self.says(problem["message"], "more than one")

    def test_a_problem_has_its_place_and_line(self):
        replay = copy.deepcopy(CLEAN)
        action = replay["rounds"][0]["actions"][0]
        action["subActions"] = action.pop("sub_actions")
        lines = json.dumps(replay, indent=1).splitlines()
        line = next(number for number, text in enumerate(lines, 1) if "subActions" in text)
        (self.folder / "r.json").write_text("\n".join(lines))
        self.says(self.cli("check", "r.json", status=1).stdout,
                  f"r.json:{line}: error: rounds.0.actions.0.subActions", "“sub_actions”")
        self.says(self.cli("diff", "r.json", self.save("clean.json", CLEAN)).stderr, "subActions")

    def test_a_verified_replay_may_be_respelt(self):
        replay = self.json("run", "duel", "first_fight")
        own = replay.pop("pack")
        for name in "quoted numbers", "Go", "sorted keys":
            with self.subTest(name):
                respelt = respell(replay, SPELLINGS[name]) | {"pack": own}
                self.assertTrue(self.json("verify", self.save("r.json", respelt))["ok"])


class Exports(CliTest):
    def test_the_entry_has_the_stats_of_skills(self):
        game = pack([{"do": "change", "what": "first(ann.skills).charges", "by": -1}],
                    skills=[{"id": "zap", "stats": {"charges": 3}}, {"id": "hum"}])
        game["stats"].append({"id": "charges", "owner": "skill", "default": 1})
        game["fighters"][0]["skills"] = ["zap", "hum"]
        replay = self.json("run", self.save("g.fray.json", game), "e")
        self.assertEqual(replay["sides"][0]["fighters"][0]["skill_stats"],
                         {"a.1/zap": {"charges": 3}, "a.1/hum": {"charges": 1}})
        replay["sides"][0]["fighters"][0]["skill_stats"]["a.1/zap"]["charges"] = 4
        self.says(self.cli("check", self.save("r.json", replay), status=1).stdout, "“charges” is 4")
        self.cli("verify", "r.json", status=1)

    def test_a_note_has_its_id(self):
        game = pack([{"do": "change", "what": "bob.hp", "by": -4, "note": "critical"},
                     {"do": "miss", "target": "bob", "note": "dodged"}],
                    choices=[{"id": "verdict", "values": [{"id": "critical", "name": "Ouch"}, "dodged"]}])
        replay = self.json("run", self.save("g.fray.json", game), "e")
        self.assertEqual([(result["note_id"], result["note"]) for _, result in results(replay)],
                         [("critical", "Ouch"), ("dodged", "dodged")])

    def test_the_pack_can_be_left_out(self):
        whole = self.json("run", "duel", "first_fight")
        bare = self.json("run", "duel", "first_fight", "--no-pack")
        self.assertEqual(bare, {key: value for key, value in whole.items() if key != "pack"})
        self.assertEqual(self.json("check", self.save("bare.json", bare))["problems"], [])
        self.assertTrue(self.json("verify", "bare.json", "--pack", "duel")["ok"])
        self.assertEqual(self.json("fork", self.save("whole.json", whole), "--no-pack"), bare)

    def test_a_fork_checks_clean(self):
        self.cli("run", "duel", "first_fight", "--output", "r.json")
        self.cli("fork", "r.json", "--at", "2", "--stat", "player.1.max_hp=7", "--output", "f.json")
        self.assertEqual(self.json("check", "f.json")["problems"], [])

    def test_the_log_says_what_moved(self):
        steps = [{"do": "change", "what": "ann.hp", "by": by} for by in (-1, 8, 5, -100)]
        steps += [{"do": "set", "what": "ann.crit", "to": to} for to in (0.125, 0.12504)]
        name = self.save("g.fray.json", pack(steps))
        self.says(self.cli("run", name, "e").stdout,
                  "takes 1 damage: hp 30 → 29\n", "heals 1: hp 29 → 30 (excess 7)\n",
                  "takes 30 damage: hp 30 → 0 (excess 70)\n",
                  "crit 0.125 → 0.12504\n")
        self.assertNotIn("heals 0", self.cli("run", name, "e").stdout)
        amounts = [result["amount"] for _, result in results(self.json("run", name, "e"))]
        self.assertEqual(amounts[:4], [1, 8, 5, 100])

    def test_the_log_names_the_passive_behind_a_modifier(self):
        def passive(name, below, add):
            return {"id": name, "name": name.title(),
                    "modifiers": [{"stat": "attack", "add": add, "if": f"holder.hp < {below}"}]}
        game = {
            "format": "fray-pack", "version": 2, "id": "g",
            "stats": [{"id": "hp", "kind": "pool", "health": True}, {"id": "attack"}, {"id": "ward"}],
            "skills": [passive("grit", 25, 3), passive("fury", 15, 5), passive("spite", 5, 1),
                       passive("wrath", 5, 1)],
            "effects": [{"id": "brave", "name": "Brave", "modifiers": [{"stat": "attack", "add": 100}]}],
            "fighters": [{"id": "ann", "stats": {"hp": 30, "attack": 10, "ward": 4},
                          "skills": ["grit", "fury", "spite", "wrath"]}],
            "rules": [{"id": "main", "steps": [
                "let who = first(fighters)", "change who.hp by -0", "change who.ward by -4",
                "change who.hp by -0", "change who.ward by 0", "change who.hp by -10",
                "change who.hp by -10", "change who.hp by 10", "change who.hp by -19", "apply brave to who",
                "finish"]}],
            "encounters": [{"id": "e", "rule": "main", "sides": [{"id": "red", "fighters": ["ann"]}]}]}
        log = self.cli("run", self.save("g.fray.json", game), "e").stdout
        # Three at once have no one name, and an effect that has just come needs none.
        self.assertEqual([line.split("attack ")[1] for line in log.splitlines() if "attack " in line],
                         ["10 → 13 (Grit)", "13 → 18 (Fury)", "18 → 13 (Fury)", "13 → 20", "20 → 120"])
        # A blow that does no harm is told, unless the line above says what took it.
        self.assertEqual(log.count("stays at"), 1)
        self.assertLess(log.index("takes 0 damage"), log.index("ward 4 → 0"))


class Differences(CliTest):
    def diff(self, change):
        other = copy.deepcopy(CLEAN)
        change(other)
        return self.json("diff", self.save("a.json", CLEAN), self.save("b.json", other), status=1)

    def test_the_two_sides_never_read_alike(self):
        def action(replay):
            return replay["rounds"][0]["actions"][0]

        for wanted, change in [
            ("11.00001", lambda replay: action(replay)["results"][0].update(amount=11.00001)),
            ('source: "blue.1"', lambda replay: action(replay)["results"][0].update(source="blue.1")),
            ('kind: "item"', lambda replay: action(replay).update(kind="item")),
            ("rounds: 2", lambda replay: replay["outcome"].update(rounds=2)),
            ("2.00001", lambda replay: replay["sides"][0]["fighters"][0]["stats"].update(energy=2.00001)),
            ("an action begins", lambda replay: action(replay)["sub_actions"].append({"kind": "rule"})),
        ]:
            with self.subTest(wanted):
                first = self.diff(change)["first"]
                self.assertIn(wanted, first["right"])
                self.assertNotIn(wanted, first["left"])

    def test_lines_and_final_states_are_told_apart(self):
        name = self.save("g.fray.json", pack([{"do": "set", "what": "ann.crit", "to": "rate"}]))
        self.cli("run", name, "e", "--output", "a.json")
        self.cli("run", name, "e", "--set", "constants.rate=0.12504", "--output", "b.json")
        self.says(self.cli("diff", "a.json", "b.json", status=1).stdout,
                  "\n+   hero: crit 0 → 0.125 [after: 0.12504", "crit: 0.125 | 0.12504")

    def test_verify_quotes_long_texts_where_they_part(self):
        game = pack([{"do": "say", "text": "la " * 200 + "one"}])
        replay = self.json("run", self.save("g.fray.json", game), "e")
        results(replay)[0][1]["text"] = "la " * 200 + "two"
        self.says(self.cli("verify", self.save("r.json", replay), status=1).stderr, 'la two"', 'la one"')


class EarlierEngine(CliTest):
    def released(self):
        return json.loads((RELEASED / "duel.replay.json").read_text(encoding="utf-8"))

    def test_a_difference_is_explained(self):
        replay = self.released()
        next(result for _, result in results(replay) if result["type"] == "damage")["after"] -= 1
        done = self.cli("verify", self.save("old.json", replay), "--json", status=1)
        self.says(done.stderr, "an earlier version of Fray", "field “after”")
        self.assertEqual(json.loads(done.stdout)["difference"]["engine"], 1)

        replay["inputs"]["engine"] = self.json("run", "duel", "first_fight")["inputs"]["engine"]
        self.assertNotIn("earlier", self.cli("verify", self.save("new.json", replay), status=1).stderr)

    def test_a_pack_that_is_now_refused_is_explained(self):
        replay = self.released()
        replay["pack"]["rules"][0]["steps"] = [{"do": "no_such_verb"}]
        self.says(self.cli("verify", self.save("old.json", replay), status=1).stderr,
                  "an earlier version of Fray", "no_such_verb")
        self.cli("diagram", "old.json", "--output", "d.puml")

    def test_its_run_again_is_the_same_battle(self):
        old = str(RELEASED / "arena.replay.json")
        self.cli("fork", old, "--output", "again.json")
        report = self.json("diff", old, "again.json")
        self.assertEqual((report["same"], report["end"]), (True, []))


if __name__ == "__main__":
    tap.main()
