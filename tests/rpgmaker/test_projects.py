"""Importing a project, what is said of what was not followed, the party, and writing back."""
import json
import re
import shutil

import rpg_project
import tap
from commands import FRAY_CLI, CommandTest, needs_unix
from rpg_project import page, skill, troop

PACK = "game.fray.json"
PNG = b"\x89PNG\r\n\x1a\n"
# Wren, who is a, has 20 atk and level 1. The mole, b, has 100 HP, 10 def and no MP. JavaScript gives these.
FORMULAS = {
    "a.atk * 4 - b.def * 2": 60, "a.atk - (b.def - 3)": 13, "a.atk / (b.def / 2)": 4, ".5 * 0x10 + 1.": 9,
    "2 ** 3 ** 2": 512, "Math.pow(-2, 2)": 4, "a.atk ^ 6": 18, "-7.5 | 0": -7, "~~7.9 & 5": 5,
    "-7 % 3": -1, "7 % -3": 1, "5 + 7 % b.mp": 0, "5 + b.mp / b.mmp": 0, "5 + Math.sqrt(-a.atk)": 0,
    "(a.atk > 5) + (a.atk > 50) + true": 2, "3 > 2 > 1": 0, "!b.mp": 1, "b.mp || 7": 7, "a.atk && 7": 7,
    "9 + a.level": 10, "9 + b.level": 0, "b.level > 0 ? 1 : 2": 2, "b.level != 3": 1, "b.level || 4": 4,
    "9 + v[1]": 0, "9 + $gameVariables.value(1)": 9, "Math.max(9, v[1])": 0, "a.isActor() ? 3 : v[1]": 3,
    "Math.max(a.atk)": 20, "Math.round(-2.5)": -2, "(a.atk * 9).clamp(1, 99)": 99,
    "if (b.isStateAffected(2)) {1} else {2}": 2, "5; if (b.hp < 5) 1": 0, "1, 2": 2, "1\n2": 2, "": 0,
    "var x = a.atk; x *= 2; if (x > 30) x += 1; x": 41, "Dmg = v[1]; Dmg + 1": 0, "7; var x = 1": 7,
    "b.addState(2); b.isStateAffected(2) ? 8 : 9": 8, "a.atk\u3000* 2 // twice": 40,
    "(a.atk > 5) === 1": 0, "(a.atk > 5) == 1": 1, "(a.atk > 5) !== 1": 1, "+true === 1": 1,
    "var x = a.atk > 5; x === 1": 0, "var x = a.atk > 5; x === true": 1, "Math.max(true) === 1": 1,
}
SYNTAX_ERRORS = ["(1", "1 +", "a.atk 2", "a.atk＊2", "return 5", "-2 ** 2", "50%", "if (1) 2 else 3"]
UNTRANSLATED = ["a.luck", "foo(1)", "Math.log(9)", "for (;;) 1", "'1'", "[1][0]", "a.hp = 1", "010", "a?.atk",
                "(b.mp || true) === 1", "var x = 1; if (a.atk) x = true; x === 1",
                "(() => 1)()", "1" + "+1" * 2000, "(" * 500 + "1" + ")" * 500]


class Projects(CommandTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.project, self.game = rpg_project.make(), self.folder / "game"

    def convert(self):
        rpg_project.write(self.game, self.project)
        return self.cli("convert", "game", "--output", PACK).stderr

    def pack(self):
        return json.loads((self.folder / PACK).read_text())

    def row(self, table, name):
        return next(row for row in self.pack()[table] if row["id"] == name)

    def set(self, *changes):
        self.cli("new", PACK, "--output", PACK, *(f"--set={change}" for change in changes))

    def replace(self, name, old, new):
        path = self.folder / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def simulate(self, encounter):
        return json.loads(self.cli("simulate", PACK, encounter, "--battles", 5, "--json").stdout)

    def test_each_way_in(self):
        self.convert()
        self.assertIn("no problems", self.cli("check", PACK).stdout)
        result = self.simulate("troop_1")
        self.assertEqual((result["sides"]["party"]["win_rate"], result["rounds"]["mean"]), (1, 2))
        self.assertNotIn("skill_6", [row["id"] for row in self.pack()["skills"]])
        shutil.copytree(self.game, self.folder / "deployed/www")
        for path in "game/data/", "game/Game.rpgproject", "game/data/System.json", "deployed":
            self.assertEqual(json.loads(self.cli("convert", path, "--output", "-").stdout), self.pack())

    def test_what_cannot_be_read_is_named(self):
        def refused(path, message):
            self.assertRegex(self.cli("convert", path, "--output", PACK, status=2).stderr, message)
            self.assertFalse((self.folder / PACK).exists())
        rpg_project.write(self.game)
        self.cli("convert", "game", "--output", "game/data/Skills.json", status=2)
        states = self.game / "data/States.json"
        for text, message in (("[null,\n{", r"damaged.*States.json:2"), ("{}", "no list of rows"),
                              ('[null,{"id":1}]', "row 1 has no list")):
            states.write_text(text)
            refused("game", message)
        states.unlink()
        refused("game", "States.json is missing")
        (self.folder / "old/Data").mkdir(parents=True)
        refused("old", "no project")
        (self.folder / "old/Data/Actors.rvdata2").touch()
        refused("old", "RPG Maker VX Ace")
        (self.folder / "old/Game.rxproj").touch()
        refused("old/Game.rxproj", "RPG Maker XP")

    @needs_unix
    def test_pictures_come_along(self):
        pictures = self.game / "img/enemies"
        pictures.mkdir(parents=True)
        (pictures / "Mole.png").write_bytes(PNG)
        (self.folder / "private.png").write_bytes(PNG)
        (pictures / "Ox.png").symlink_to(self.folder / "private.png")
        self.project["Enemies"][2]["battlerName"] = "../../../private"
        self.convert()
        self.assertEqual([row["portrait"] for row in self.pack()["fighters"] if "portrait" in row],
                         ["img/enemies/Mole.png"])
        self.assertEqual((self.folder / "img/enemies/Mole.png").read_bytes(), PNG)

    def test_an_actor_is_cut_from_its_sheet(self):
        # One red pixel marks the standing figure of 9 by 6, and the sixth face of 4 by 2.
        for folder, size, cell in ("sv_actors", "9x6", "1,0"), ("faces", "4x2", "1,1"):
            (self.game / "img" / folder).mkdir(parents=True)
            self.command("convert", "-size", size, "xc:blue", "-fill", "red", "-draw", f"point {cell}",
                         self.game / "img" / folder / "Wren.png")
        self.project["Actors"][0].update(battlerName="Wren", faceName="Wren", faceIndex=5)
        for is_side_view, folder in (True, "sv_actors"), (False, "faces"):
            self.project["System"]["optSideView"] = is_side_view
            self.convert()
            portrait = self.row("fighters", "actor_1")["portrait"]
            self.assertIn(folder, portrait)
            seen = self.command("convert", portrait, "-format", "%wx%h %[fx:r] %[fx:b]", "info:")
            self.assertEqual(seen.stdout, "1x1 1 0")

    def test_the_pack_is_the_same_in_any_language(self):
        self.convert()
        chinese = {"LANGUAGE": "zh_CN"}
        self.assertEqual(self.cli("convert", "game", "--output", "-", env=chinese).stdout,
                         (self.folder / PACK).read_text())
        result = self.cli("simulate", PACK, "troop_3", "--battles", 1, "--json", env=chinese).stdout
        self.assertIn("未被采用", json.loads(result)["caveats"][0]["text"])

    def run_rows(self, tests):
        (self.folder / PACK).write_text(json.dumps({**self.pack(), "tests": tests}))
        self.cli("test", PACK)

    def test_formulas(self):
        first = len(self.project["Skills"]) + 1
        sources = [*FORMULAS, *SYNTAX_ERRORS, *UNTRANSLATED]
        self.project["Skills"] += [skill("Try", source or " ") for source in sources]
        self.convert()
        rows = {row["id"]: row for row in self.pack()["skills"]}
        for number, source in enumerate(sources, first):
            caveats = " ".join(each["en"] for each in rows[f"skill_{number}"].get("caveats", []))
            self.assertEqual(("syntax error" in caveats, "not followed" in caveats),
                             (source in SYNTAX_ERRORS, source in UNTRANSLATED), source)
        call = "let dealt = skill_{}.formula(first(party.fighters), first(troop.fighters))"
        self.run_rows([{"id": f"formula_{number}", "encounter": "troop_1",
                        "steps": [call.format(number), f"expect dealt = {value}"]}
                       for number, value in enumerate(FORMULAS.values(), first)])

    def test_pages_and_common_events(self):
        self.project["CommonEvents"] = [{"name": "Rain", "list": rpg_project.commands(
            (0, 122, 1, 1, 0, 0, 6), (0, 112), (1, 122, 1, 1, 1, 0, 2), (1, 111, 1, 1, 0, 10, 1), (2, 113),
            (1, 412), (0, 413), (0, 331, -1, 1, 1, 1, False), (0, 355, "$gameParty.gainGold(1)"))}]
        self.project["Troops"].append(troop("Storm", 1, pages=[
            page((0, 101), (0, 401, "Hello"), turnValid=True),
            page((0, 117, 1), (0, 111, 0, 3, 0), (1, 401, "On"), (0, 411), (1, 313, 0, 1, 0, 2), (0, 412),
                 turnValid=True),
            page((0, 356, "Shake 3"), (0, 340), enemyValid=True, enemyHp=30)]))
        self.convert()
        # The rain takes 10 HP and Wren 60, which leaves 30%.
        self.run_rows([{"id": "storm", "encounter": "troop_4", "expect": [
            "first(troop.fighters).hp = 30", "has(first(party.fighters), state_2)", "round = 1"]}])
        caveats = [(each["path"], each["text"]) for each in self.simulate("troop_4")["caveats"]]
        self.assertEqual(caveats, [
            ("encounters.troop_4", "Page 3: the plugin command “Shake 3” is not followed."),
            ("encounters.troop_4", "It reads the game’s variables or switches, which start out unset."),
            ("rules.common_event_1", "Common event: the script “$gameParty.gainGold(1)” is not followed.")])

    def test_gear_that_comes_off_is_no_longer_listed(self):
        self.project["States"][1]["traits"] = [rpg_project.trait(54, 1)]
        self.project["Troops"][1]["pages"] = [page((0, 313, 0, 1, 0, 2), turnValid=True, turnA=1)]
        self.convert()
        self.cli("run", PACK, "troop_2", "--output", "whole.json")
        for number, worn in (1, ["weapon_1"]), (2, []):
            self.cli("convert", "whole.json", "--round", number, "--output", f"{number}.json")
            cut = json.loads((self.folder / f"{number}.json").read_text())
            self.assertEqual(cut["sides"][0]["fighters"][0]["equipment"], worn)

    def test_tuning_offers_the_point_at_the_partys_level(self):
        self.project["System"]["testBattlers"][0]["level"] = 5
        self.convert()
        said = self.cli("compare", PACK, "troop_2", "--stats", "--battles", 2, "--json").stdout
        self.assertIn("fighters.actor_1.growth.atk.5", said)
        self.assertNotIn("fighters.actor_1.stats.atk", said)

    def test_results_are_marked(self):
        said = self.convert()
        for pattern in r"skill_4.*a\.hexPower", "skill_4.*<Cooldown: 3>", "skill_5.*syntax", "actor_2.*Maul":
            self.assertRegex(said, pattern)
        self.assertNotIn("caveats", self.simulate("troop_1"))
        self.assertEqual({each["path"] for each in self.simulate("troop_3")["caveats"]}, {"skills.skill_4"})
        few = ["--battles", 5]
        for command in (["run", PACK, "troop_3"], ["simulate", PACK, "troop_3", *few, "--csv"],
                        ["sweep", PACK, "troop_3", *few, "--vary", "enemy_3.hp=1,2"],
                        ["overview", PACK, *few], ["levels", PACK, "troop_3", *few, "--top-level", 1]):
            done = self.cli(*command)
            self.assertRegex(done.stdout + done.stderr, "Under stock rules.*hexPower")
        (self.game / "js").mkdir()
        (self.game / "js/plugins.js").write_text(
            '// Generated\nvar $plugins =\n[{"name":"Combo","status":true},{"name":"Off","status":false}];\n')
        self.convert()
        self.assertEqual(self.simulate("troop_1")["caveats"],
                         [{"text": "The plugin “Combo” is not followed."}])

    def test_party_and_levels(self):
        self.convert()
        # Wren falls to the third blow, so must deal the ox 100 a turn: 30 atk, which is level 11.
        found = json.loads(self.cli("levels", PACK, "troop_1", "troop_2", "--battles", 5, "--top-level", 15,
                                    "--json", "--apply", PACK).stdout)
        self.assertEqual([each["level"] for each in found["encounters"]], [1, 11])
        self.assertEqual(self.simulate("troop_2")["sides"]["party"]["win_rate"], 1)
        self.cli("party", PACK, "troop_1", "troop_3", "--fighters", "actor_2,actor_1", "--level", 7,
                 "--gear", "actor_2=armor_1", "--bag", "item_1=3", "--output", PACK)
        for name in "troop_1", "troop_3":
            side = self.row("encounters", name)["sides"][0]
            self.assertEqual((side["level"], side["items"], side["fighters"][0]),
                             (7, {"item_1": 3}, {"fighter": "actor_2", "equipment": ["armor_1"]}))
        self.assertEqual(self.row("encounters", "troop_2")["sides"][0]["level"], 11)
        self.cli("party", PACK, "--fighters", "nobody", "--output", PACK, status=2)
        self.assertEqual(self.cli("write-back", PACK, "game").stdout, "There is nothing to write.\n")

    def test_only_the_numbers_change(self):
        self.convert()
        self.replace("game/data/Skills.json", "é", r"\u00e9")
        before = rpg_project.read(self.game)
        self.cli("write-back", PACK, "game")
        self.assertEqual(rpg_project.read(self.game), before)
        self.assertFalse((self.game / "fray-backups").exists())

        self.set("enemy_2.hp=1234", "skills.skill_3.params.mp_cost=12", "fighters.actor_1.growth.atk.2=77",
                 "fighters.actor_2.growth.atk.2=77", "skills.skill_3.rules.formula.value=90+a.mat * 2.5")
        done = self.cli("write-back", PACK, "game", "--dry-run")
        self.assertRegex(done.stdout, "Enemies.json, Ox .*300 → 1234")
        self.assertIn("Close the project in RPG Maker", done.stderr)
        self.assertEqual(rpg_project.read(self.game), before)

        self.cli("write-back", PACK, "game/data")
        self.assertEqual(rpg_project.read(self.game), {
            **before, "Enemies.json": before["Enemies.json"].replace(b"[300,", b"[1234,"),
            "Classes.json": before["Classes.json"].replace(b"[15,15,16,", b"[15,15,77,"),
            "Skills.json": before["Skills.json"].replace(b"100 + a", b"90 + a")
                                                .replace(b'"mpCost":5', b'"mpCost":12')})
        backups = {path.name: path.read_bytes() for path in self.game.glob("fray-backups/*/*")}
        self.assertEqual(backups,
                         {name: before[name] for name in ("Enemies.json", "Classes.json", "Skills.json")})
        # What was written is no change of RPG Maker's, so the value can move again, even to where it was.
        self.set("enemy_2.hp=300")
        self.cli("write-back", PACK, "game")
        self.assertEqual(rpg_project.read(self.game)["Enemies.json"], before["Enemies.json"])

    def test_learnings_ratings_and_effects_go_back(self):
        self.project["Classes"][0]["learnings"] = [{"level": 7, "skillId": 3}]
        self.convert()
        before = rpg_project.read(self.game)
        self.set("fighters.actor_1.learns.skill_3=9", "fighters.actor_2.learns.skill_3=9",
                 "strategies.enemy_1_ai.priorities.0.weight=8")
        self.replace(PACK, "target, 0, 50)", "target, 25%, 75)")
        self.cli("write-back", PACK, "game")
        self.assertEqual(rpg_project.read(self.game), {
            **before, "Classes.json": before["Classes.json"].replace(b'"level":7', b'"level":9'),
            "Enemies.json": before["Enemies.json"].replace(b'"rating":5', b'"rating":8', 1),
            "Items.json": before["Items.json"].replace(b'0,"value2":50', b'0.25,"value2":75')})

    def test_a_trait_gets_only_its_own_number(self):
        for row in self.project["Enemies"]:
            row["traits"].append(rpg_project.trait(22, 1, 0.05))
        self.convert()
        before, pack = rpg_project.read(self.game), self.pack()
        mole, ox = (row["modifiers"] for row in pack["fighters"][2:4])
        mole[0]["add"] = 0.5
        mole.append({"stat": "cri", "add": 0.3})
        ox.reverse()
        (self.folder / PACK).write_text(json.dumps(pack))
        said = self.cli("write-back", PACK, "game").stdout
        self.assertEqual(re.findall(r"^  fighters\.(\S+):", said, re.M),
                         ["enemy_1.modifiers.2", "enemy_2.modifiers.0", "enemy_2.modifiers.1"])
        self.assertEqual(rpg_project.read(self.game)["Enemies.json"],
                         before["Enemies.json"].replace(b'"value":1', b'"value":0.5', 1))

    def test_edits_that_cannot_go_back(self):
        self.convert()
        before = rpg_project.read(self.game)
        edits = {"fighters.enemy_1.stats.atk": 1000, "fighters.enemy_1.stats.def": 2.5,
                 "fighters.enemy_1.name": "Vole", "fighters.actor_1.stats.atk": 16,
                 "skills.skill_1.rules.formula": None}
        self.set(*(f"{path}={value}" for path, value in edits.items() if value),
                 "skills.skill_1.rules.formula.value=a.mat * 4")
        said = self.cli("write-back", PACK, "game").stdout
        self.assertEqual(set(re.findall(r"^  (\S+):", said, re.M)), set(edits))
        self.assertEqual(rpg_project.read(self.game), before)

    def test_a_change_in_rpg_maker_stops_it_and_is_imported_again(self):
        self.convert()
        self.set("enemy_1.hp=110", "enemy_2.hp=310")
        self.cli("party", PACK, "--level", 9, "--output", PACK)
        made = {"measures": [{"id": "length", "value": "round"}],
                "campaigns": [{"id": "trip", "side": "party", "stages": ["troop_1"]}],
                "tests": [{"id": "wins", "encounter": "troop_1", "expect": ["won(party)"]}]}
        (self.folder / PACK).write_text(json.dumps({**self.pack(), **made}))
        self.project["Enemies"][1]["params"][0] = 320
        self.project["Enemies"].append(rpg_project.enemy("Newt", [5] * 8))
        self.project["System"]["testBattlers"][0]["level"] = 4
        rpg_project.write(self.game, self.project)
        before = rpg_project.read(self.game)
        self.assertRegex(self.cli("write-back", PACK, "game", status=1).stdout, "enemy_2.*300.*320.*310")
        self.assertEqual(rpg_project.read(self.game), before)

        self.assertIn("fighters.enemy_2.stats.hp", self.convert())
        self.assertEqual([self.row("fighters", f"enemy_{n}")["stats"]["hp"] for n in (1, 2, 4)],
                         [110, 320, 5])
        self.assertEqual({key: self.pack()[key] for key in made}, made)
        self.assertEqual(self.row("encounters", "test_party")["sides"][0]["level"], 9)
        self.cli("write-back", PACK, "game")
        self.assertIn(b"[110,", rpg_project.read(self.game)["Enemies.json"])

    def test_all_or_nothing(self):
        self.convert()
        self.set("skills.skill_3.params.mp_cost=6", "enemy_1.hp=11000")
        # The file size limit lets the skills and both backups be written, but not the longer enemies.
        self.project["Enemies"][0]["profile"] = "x" * 5000
        rpg_project.write(self.game, self.project)
        before = rpg_project.read(self.game)
        limit = f"--fsize={len(before['Enemies.json'])}"
        self.command("sh", "-c", f'trap "" XFSZ; exec prlimit {limit} "$FRAY_CLI" write-back {PACK} game',
                     status=2, env={"FRAY_CLI": FRAY_CLI})
        self.assertEqual(len(list(self.game.glob("fray-backups/*/*"))), 2)
        self.assertEqual(rpg_project.read(self.game), before)

    def test_another_project_is_refused(self):
        self.convert()
        self.project["System"]["gameTitle"] = "Other"
        for row in self.project["Enemies"]:
            row["name"] += " II"
        rpg_project.write(self.game, self.project)
        self.assertIn("Moss Hollow", self.cli("write-back", PACK, "game", status=2).stderr)
        self.assertIn("--force", self.cli("convert", "game", "--output", PACK, status=2).stderr)
        self.assertIn("not imported", self.cli("write-back", "duel", "game", status=2).stderr)


if __name__ == "__main__":
    tap.main()
