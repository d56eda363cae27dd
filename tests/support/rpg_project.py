"""A small RPG Maker MV project of our own, and a writer that lays its files out as the editor does.

Nothing in its first troop is left to luck. Wren acts first, and hits the mole for 20 * 4 - 10 * 2 = 60 of its
100 HP. The mole hits back for 25 * 4 - 10 * 2 = 80 of Wren's 200. So Wren wins in the second turn.
"""
import json
from pathlib import Path

SURE_HIT = {"code": 22, "dataId": 0, "value": 1}
PAGE_CONDITIONS = {"actorHp": 50, "actorId": 1, "actorValid": False, "enemyHp": 50, "enemyIndex": 0,
                   "enemyValid": False, "switchId": 1, "switchValid": False, "turnA": 0, "turnB": 0,
                   "turnEnding": False, "turnValid": False}


def trait(code, data_id, value=1):
    return {"code": code, "dataId": data_id, "value": value}


def actor(name, equips):
    return {"name": name, "classId": 1, "initialLevel": 1, "maxLevel": 99, "equips": equips, "traits": [],
            "note": ""}


def skill(name, formula, **more):
    damage = {"critical": False, "elementId": 0, "formula": formula, "type": 1 if formula else 0,
              "variance": 0}
    return {"damage": damage, "effects": [], "hitType": 1, "mpCost": 0, "name": name, "note": "",
            "occasion": 1, "repeats": 1, "requiredWtypeId1": 0, "requiredWtypeId2": 0, "scope": 1, "speed": 0,
            "stypeId": 0, "successRate": 100, "tpCost": 0, "tpGain": 0, **more}


def enemy(name, params, skill_id=1, **more):
    action = {"conditionParam1": 0, "conditionParam2": 0, "conditionType": 0, "rating": 5,
              "skillId": skill_id}
    return {"actions": [action], "battlerName": name, "traits": [dict(SURE_HIT)], "name": name, "note": "",
            "params": params, **more}


def state(name, restriction=0):
    return {"autoRemovalTiming": 0, "chanceByDamage": 100, "maxTurns": 1, "minTurns": 1, "name": name,
            "note": "", "priority": 50, "removeAtBattleEnd": False, "removeByDamage": False,
            "removeByRestriction": False, "restriction": restriction, "traits": []}


def commands(*each):
    """Each is an indent, a code and its parameters."""
    return [{"code": code, "indent": indent, "parameters": rest} for indent, code, *rest in (*each, (0, 0))]


def page(*each, span=0, **conditions):
    return {"conditions": {**PAGE_CONDITIONS, **conditions}, "list": commands(*each), "span": span}


def troop(name, *enemies, pages=None):
    return {"members": [{"enemyId": each, "x": 0, "y": 0, "hidden": False} for each in enemies], "name": name,
            "pages": pages or [page()]}


def curve(first, step):
    return [first + step * max(level - 1, 0) for level in range(100)]


def make():
    """Each file's rows from id 1, and the system."""
    flat = curve(10, 0)
    return {
        "Actors": [actor("Wren", [1, 0]), actor("Ösel", [2, 0])],
        "Classes": [{"name": "Scout", "note": "", "learnings": [],
                     "traits": [dict(SURE_HIT), trait(51, 1), trait(52, 1)],
                     "params": [curve(200, 0), flat, curve(15, 1), flat, flat, flat, curve(50, 0), flat]}],
        "Skills": [skill("Attack", "a.atk * 4 - b.def * 2"), skill("Guard", "", scope=11),
                   skill("火花", '/* "é" */ 100 + a.mat*2.50', mpCost=5),
                   skill("Hex", "a.hexPower(3) * 2", note="<Cooldown: 3>"),
                   skill("Slip", "(a.atk * 2）"), skill("", "")],
        "Items": [{**skill("Tonic", "", scope=7), "consumable": True,
                   "effects": [{"code": 11, "dataId": 0, "value1": 0, "value2": 50}]}],
        "Weapons": [{"name": name, "note": "", "etypeId": 1, "wtypeId": kind, "traits": [],
                     "params": [0, 0, 5, 0, 0, 0, 0, 0]} for name, kind in (("Knife", 1), ("Maul", 2))],
        "Armors": [{"name": "Cap", "note": "", "etypeId": 2, "atypeId": 1, "traits": [trait(11, 1, 0.5)],
                    "params": [0, 0, 0, 3, 0, 0, 0, 0]}],
        "Enemies": [enemy("Mole", [100, 0, 25, 10, 10, 10, 5, 10]),
                    enemy("Ox", [300, 0, 25, 10, 10, 10, 5, 10]),
                    enemy("Hag", [100, 0, 25, 10, 10, 10, 5, 10], skill_id=4)],
        "States": [state("Dead", 4), state("Wet")],
        "Troops": [troop("Molehill", 1), troop("Field", 2), troop("Hut", 3)],
        "CommonEvents": [],
        "System": {"gameTitle": "Moss Hollow", "partyMembers": [1], "optSlipDeath": False,
                   "optSideView": False, "testTroopId": 1,
                   "testBattlers": [{"actorId": 1, "level": 1, "equips": [1, 0]}],
                   "equipTypes": ["", "Weapon", "Head"], "elements": ["", "Blunt"], "skillTypes": [""],
                   "switches": [""], "variables": [""]},
    }


def write(folder, project=None):
    data = Path(folder) / "data"
    data.mkdir(parents=True, exist_ok=True)
    (data.parent / "Game.rpgproject").write_text("RPGMV 1.6.1")

    def line(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    for name, rows in (project or make()).items():
        if name == "System":
            text = line(rows)
        else:
            lines = ["null", *(line({"id": number, **row}) for number, row in enumerate(rows, 1))]
            text = "[\n" + ",\n".join(lines) + "\n]"
        (data / f"{name}.json").write_text(text, encoding="utf-8")


def read(folder):
    """The bytes of each file of `data`."""
    return {path.name: path.read_bytes() for path in (Path(folder) / "data").iterdir()}
