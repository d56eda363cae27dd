"""What `simulate` should say of some battles, worked out from their replays alone, in exact fractions.

It follows docs/replays.md and docs/balance.md, and shares no code with Fray.
"""
import collections
import math
import statistics
from fractions import Fraction

TABLES = ("skills", "items", "cards", "effects")
USES = ("skill", "item", "card", "swap", "flee")
Z = statistics.NormalDist().inv_cdf(0.975)


def walk(actions, outer_row):
    """Yields each action and sub-action, with the row that it or the nearest action around it uses."""
    for action in actions:
        row = action.get("uses") or outer_row
        yield action, row
        yield from walk(action["sub_actions"], row)


class Fighter:
    def __init__(self, entry, side, account):
        self.entry = entry
        self.side = side
        self.account = account
        self.made_in_battle = account != entry["id"]
        self.place = entry.get("place", "field")
        self.stats = dict(entry["stats"])
        self.effects = {}  # By instance.
        self.last_hit = None


class Battle:
    """One replay, folded. `sums` is by (account, row, statistic), where the row may be None."""

    def __init__(self, replay):
        self.seed = replay["seed"]
        self.constants = replay["pack"].get("constants")
        self.winners = replay["outcome"]["winners"]
        self.rounds = replay["outcome"]["rounds"]
        self.sums = collections.Counter()
        self.actions = 0
        self.skills = set()
        self.accounts = {}
        self.fighters = {}
        self.effect_ids = {row["id"] for row in replay["pack"].get("effects", [])}
        stats = replay["pack"].get("stats", [])
        self.pools = [stat["id"] for stat in stats if stat.get("health")]
        self.team = next((stat["id"] for stat in stats if stat.get("team")), None)
        self.side_stats = {side["id"]: dict(side.get("stats", {})) for side in replay["sides"]}
        for side in replay["sides"]:
            for entry in side["fighters"]:
                self.enter(entry, side["id"], entry["id"])
        for turn in replay["rounds"]:
            self.play(turn)

    def enter(self, entry, side, account):
        self.fighters[entry["id"]] = Fighter(entry, side, account)
        self.accounts[account] = {"side": side, "template": entry["template"]}
        self.skills.update((account, skill) for skill in entry.get("skills", []))

    def account(self, fighter):
        return self.fighters[fighter].account if fighter else "nobody"

    def play(self, turn):
        self.actions += sum(action["kind"] != "rule" for action in turn["actions"])
        actions = list(walk(turn["actions"], None))
        results = [(result, row) for action, row in actions for result in action["results"]]
        seen = self.effects_on_the_field()
        for result, row in sorted(results, key=lambda pair: pair[0]["seq"]):
            self.apply(result, result.get("cause", row))
            if result["type"] in ("effect_added", "place"):
                seen |= self.effects_on_the_field()
        if turn["index"] > 0:
            self.sums.update((account, effect, "rounds") for account, effect in seen)
        for action, row in actions:
            if action.get("uses") and row not in self.effect_ids:
                self.sums[self.account(action.get("actor")), row, "uses"] += action["kind"] in USES
                self.sums[self.account(action.get("actor")), row, "triggers"] += action["kind"] == "passive"

    def effects_on_the_field(self):
        return {(fighter.account, effect) for fighter in self.fighters.values() if fighter.place == "field"
                for effect in fighter.effects.values()}

    def apply(self, result, row):
        kind, fighter = result["type"], self.fighters.get(result.get("target"))
        if "stat" in result and "after" in result:
            if result["stat"] in self.pools:
                self.move_health(result, row, fighter)
            stats = fighter.stats if fighter else self.side_stats.get(result["target"], {})
            stats[result["stat"]] = result["after"]
        elif kind == "effect_added":
            fighter.effects[result["instance"]] = result["effect"]
            self.sums[fighter.account, result["effect"], "uses"] += 1
        elif kind == "effect_removed":
            del fighter.effects[result["instance"]]
        elif kind == "create":
            self.enter(result["fighter"], result["side"], f"{result['side']}/{result['fighter']['template']}")
        elif kind == "place" and result["place"] != fighter.place:
            self.move(fighter, result["place"])

    def move_health(self, result, row, victim):
        change = Fraction(result["after"]) - Fraction(result["before"])
        dealer = self.account(result.get("source"))
        self.sums[dealer, row, "healing" if change > 0 else "damage"] += abs(change)
        if change < 0 and victim:
            self.sums[victim.account, None, "damage_taken"] -= change
            victim.last_hit = dealer, row

    def move(self, fighter, place):
        if place == "fallen":
            self.sums[fighter.account, None, "deaths"] += 1
            if fighter.last_hit:
                self.sums[(*fighter.last_hit, "kills")] += 1
        if fighter.place == "fallen":
            fighter.last_hit = None
        fighter.place = place

    def standing(self, side):
        """The stats of the side's fighters on the field."""
        return [fighter.stats for fighter in self.fighters.values()
                if fighter.side == side and fighter.place == "field"]

    def standing_at_entry(self, side):
        return [fighter.entry["stats"] for fighter in self.fighters.values() if fighter.side == side
                and not fighter.made_in_battle and fighter.entry.get("place", "field") == "field"]

    def health_left(self, contender):
        owners = [(fighter.stats, fighter.place != "fallen") for fighter in self.fighters.values()
                  if (fighter.stats[self.team] if self.team else fighter.side) == contender
                  and not (fighter.made_in_battle and fighter.place == "gone")]
        if not self.team:
            owners.append((self.side_stats[contender], True))
        pools = [(Fraction(stats[pool]) * counts, Fraction(stats["max_" + pool]))
                 for stats, counts in owners for pool in self.pools if pool in stats]
        most = sum(max(maximum, 0) for _, maximum in pools)
        return min(sum(max(left, 0) for left, _ in pools) / most, 1) if most else 0

    def gap(self, contenders):
        best = {won: max((self.health_left(who) for who in contenders if (who in self.winners) == won),
                         default=0)
                for won in (True, False)}
        return round(abs(best[True] - best[False]), 12)


def wilson(wins, battles):
    """The two rates from which the one that was seen lies Z deviations away."""
    a, b, c = battles + Z * Z, 2 * wins + Z * Z, wins * wins / battles
    return [(b + sign * math.sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (-1, 1)]


def bar(low, high, battles):
    first = {"seed": battles[0].seed} if battles else {}
    return {"from": low, "to": high, "battles": len(battles), **first}


def fold_side(battles, contender):
    wins = sum(contender in battle.winners for battle in battles)
    tenth = {battle: math.ceil(battle.health_left(contender) * 10 * (1 - Fraction(1, 10 ** 12)))
             for battle in battles}
    return {"wins": wins, "win_rate": wins / len(battles), "interval": wilson(wins, len(battles)),
            "health_left": {
                "mean": sum(battle.health_left(contender) for battle in battles) / len(battles),
                "histogram": [bar(max(k - 1, 0) / 10, k / 10,
                                  [battle for battle in battles if tenth[battle] == k])
                              for k in range(11)]}}


def fold_rounds(battles):
    lengths = sorted(battle.rounds for battle in battles)
    mean, deviation = statistics.mean(lengths), statistics.stdev(lengths)
    margin = Z * deviation / math.sqrt(len(lengths))
    marks = {"min": 0, "p5": 5, "median": 50, "p95": 95, "max": 100}
    return {"mean": mean, "deviation": deviation, "interval": [mean - margin, mean + margin],
            **{key: lengths[max(math.ceil(len(lengths) * percent / 100), 1) - 1]
               for key, percent in marks.items()},
            "histogram": [bar(n, n, [battle for battle in battles if battle.rounds == n])
                          for n in sorted(set(lengths))]}


def four_digits(value):
    """Rounded down."""
    last_digit = Fraction(10) ** (math.floor(math.log10(abs(value))) - 3) if value else 1
    return math.floor(value / last_digit) * last_digit


def fold_measure(battles, work_out, bars):
    """Where the edges of the bars lie is Fray's choice, so those are taken from its `bars`."""
    values = {battle: work_out(battle) for battle in battles}
    is_flag = all(isinstance(value, bool) for value in values.values())
    ordered = sorted(Fraction(value) for value in values.values())
    mean, deviation = statistics.mean(ordered), math.sqrt(statistics.variance(ordered))
    margin = Z * deviation / math.sqrt(len(ordered))
    edges = [(Fraction(str(told["from"])), Fraction(str(told["to"]))) for told in bars]
    histogram = [bar(low, high, [battle for battle, value in values.items()
                                 if value == low or low < value < high])
                 for low, high in edges]
    assert sum(each["battles"] for each in histogram) == len(battles), (ordered, bars)
    return {"mean": mean, "deviation": deviation, "share": is_flag, "min": ordered[0], "max": ordered[-1],
            "interval": wilson(sum(ordered), len(ordered)) if is_flag else [mean - margin, mean + margin],
            **{key: max(four_digits(ordered[math.ceil(len(ordered) * percent / 100) - 1]), ordered[0])
               for key, percent in {"p5": 5, "median": 50, "p95": 95}.items()},
            "histogram": histogram}


def fold_notable(battles, contenders):
    decided = [battle for battle in battles if battle.winners]
    found = {"shortest": min(battles, key=lambda battle: (battle.rounds, battle.actions)),
             "longest": max(battles, key=lambda battle: (battle.rounds, battle.actions)),
             "closest": min(decided, key=lambda battle: battle.gap(contenders), default=None)}
    return {name: {"seed": battle.seed, "rounds": battle.rounds} for name, battle in found.items() if battle}


def is_unused(pack, skill, uses, triggers):
    rows, lineage = {row["id"]: row for row in pack["skills"]}, []
    while skill:
        lineage.append(rows[skill])
        skill = rows[skill].get("extends")
    has = {key: [item for row in lineage for item in row.get(key, [])]
           for key in ("steps", "triggers", "modifiers", "answers")}
    if uses or has["steps"]:
        return not uses
    if has["modifiers"] or has["answers"] or any(trigger.get("quiet") for trigger in has["triggers"]):
        return False
    return not (has["triggers"] and triggers)


def fold(replays, contenders):
    """The result of `simulate` as `flatten()` lays it out."""
    battles = [Battle(replay) for replay in replays]
    count, rounds = len(battles), sum(battle.rounds for battle in battles)
    sums = sum((battle.sums for battle in battles), collections.Counter())
    figures = collections.Counter()
    for (account, row, statistic), total in sums.items():
        if statistic == "rounds":
            figures[account, row, "uptime"] = Fraction(total, rounds)
            continue
        if row:
            figures[account, row, statistic] = Fraction(total) / count
        if statistic not in ("uses", "triggers"):
            figures[account, None, statistic] += Fraction(total) / count
    draws = sum(not battle.winners for battle in battles)
    return {
        "battles": count, "draws": draws, "draw_rate": draws / count,
        "actions": sum(battle.actions for battle in battles),
        "sides": {contender: fold_side(battles, contender) for contender in contenders},
        "rounds": fold_rounds(battles), "notable": fold_notable(battles, contenders),
        "accounts": {account: who for battle in battles for account, who in battle.accounts.items()},
        "figures": dict(figures),
        "unused_skills": sorted(
            (account, skill) for account, skill in set().union(*(battle.skills for battle in battles))
            if is_unused(replays[0]["pack"], skill, sums[account, skill, "uses"],
                         sums[account, skill, "triggers"])),
    }


def flatten(result):
    """Lays out what `simulate --json` gave as `fold()` does. Figures of 0 are left out."""
    flat = {key: value for key, value in result.items()
            if key not in ("report", "pack", "encounter", "seed", "fighters", "measures")}
    flat["unused_skills"] = sorted((idle["fighter"], idle["skill"]) for idle in result["unused_skills"])
    flat["accounts"] = {fighter["id"]: {"side": fighter["side"], "template": fighter["template"]}
                        for fighter in result["fighters"] if fighter["id"] != "nobody"}
    flat["figures"] = {}
    for fighter in result["fighters"]:
        for name, row in [(None, fighter)] + [(row["id"], row) for table in TABLES for row in fighter[table]]:
            flat["figures"].update({(fighter["id"], name, key): value for key, value in row.items()
                                    if isinstance(value, (int, float)) and value})
    return flat
