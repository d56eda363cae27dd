"""Small packs, made by a seeded generator, in which all happens that could upset a statistic."""

# The size of a pack's amounts. Ten of the largest, over a few battles, come near the largest number.
UNITS = (1, 1, 0.1, 1e-7, 2e12, 1e150, 1e304)
EFFECTS = ("giant", "frail", "moody", "poison", "mending")
SKILLS = ("first_art", "second_art", "third_art", "thorns", "sturdy")
TEMPLATES = ("ant", "bee", "cat")


class Maker:
    def __init__(self, rng):
        self.rng = rng
        self.unit = rng.choice(UNITS)
        self.pools = ["hp", "shield"] if rng.random() < 0.3 else ["hp"]
        self.has_walls = rng.random() < 0.2
        self.has_teams = rng.random() < 0.2

    def units(self, count):
        """As a person would write it: 0.6, and not 0.6000000000000001."""
        return float(f"{count * self.unit:.12g}")

    def amount(self, sign=""):
        return f"{sign}roll(0, {self.rng.randint(1, 12)}) * unit"

    def health_step(self, who):
        pool = self.rng.choice(self.pools)
        step = self.rng.choice([
            {"do": "change", "what": f"{who}.{pool}", "by": self.amount("-")},
            {"do": "change", "what": f"{who}.{pool}", "by": self.amount("-")},
            {"do": "change", "what": f"{who}.{pool}", "by": self.amount()},
            {"do": "set", "what": f"{who}.{pool}", "to": self.amount()},
            {"do": "change", "what": f"{who}.max_{pool}", "by": self.amount(self.rng.choice(["", "-"]))},
        ])
        if self.has_walls and self.rng.random() < 0.3:
            step = {"do": "change", "what": f"{who}.side.wall", "by": self.amount("-")}
        if self.rng.random() < 0.2:
            step["source"] = who
        return step

    def step(self, who):
        """Something that happens to the fighter of this name."""
        rng = self.rng
        if rng.random() < 0.4:
            return self.health_step(who)
        there = f"contains(everyone, {who})"
        return rng.choice([
            {"do": "apply", "effect": rng.choice(EFFECTS), "to": who},
            {"do": "apply", "effect": rng.choice(EFFECTS), "to": who, "rounds": "roll(1, 4)"},
            {"do": "each", "name": "k", "in": "range(1, 3)", "steps": [
                {"do": "apply", "effect": rng.choice(EFFECTS), "to": who}]},
            {"do": "remove", "what": rng.choice(EFFECTS), "from": who},
            {"do": "set", "what": f"{who}.mood", "to": "roll(0, 1)"},
            {"do": "place", "if": there, "who": who, "at": "fallen"},
            {"do": "place", "if": there, "who": who, "at": "field"},
            {"do": "place", "if": f"{there} and chance(50%)", "who": who,
             "at": rng.choice(["bench", "gone"])},
            {"do": "become", "if": "chance(50%)", "who": who, "template": rng.choice(TEMPLATES)},
            {"do": "create", "if": "count(everyone) < 8", "what": rng.choice(TEMPLATES), "in": f"{who}.side"},
            {"do": "emit", "if": "not triggered", "event": "poke", "who": who},
            {"do": "action", "kind": rng.choice(["extra_effect", "rule"]), "uses": "cause",
             "steps": [self.health_step(who)]},
        ])

    def steps(self, *names):
        return [self.step(self.rng.choice(names)) for _ in range(self.rng.randint(1, 4))]

    def trigger(self):
        return {"on": self.rng.choice(["poke", "tick"]), "holder_is": "who",
                "anywhere": self.rng.random() < 0.3, "quiet": self.rng.random() < 0.2,
                "steps": [self.health_step("holder"), self.step("holder")]}

    def effects(self):
        bodies = [
            {"modifiers": [{"stat": "max_hp", "multiply": 2}], "max_stacks": 3},
            {"modifiers": [{"stat": "max_hp", "add": "-4 * unit"}], "max_stacks": 2},
            {"modifiers": [{"stat": "max_hp", "multiply": 0.5, "if": "holder.mood = 1"}], "max_stacks": 2},
            {"triggers": [self.trigger()]},
            {"triggers": [self.trigger()], "group": "cure"},
        ]
        return [{"id": name, "duration": self.rng.randint(1, 4), **body,
                 "stacking": self.rng.choice(["refresh", "stack", "replace", "independent", "independent"])}
                for name, body in zip(EFFECTS, bodies)]

    def skills(self):
        bodies = [
            {"steps": self.steps("target", "target", "user")},
            {"steps": self.steps("target", "user"), "triggers": [self.trigger()]},
            {"steps": self.steps("target")},
            {"triggers": [self.trigger()]},
            {"modifiers": [{"stat": "max_hp", "add": "3 * unit"}]},
        ]
        return [{"id": name, **body} for name, body in zip(SKILLS, bodies)]

    def stats(self):
        stats = [{"id": pool, "kind": "pool", "health": True} for pool in self.pools] + [{"id": "mood"}]
        if "shield" in self.pools and self.rng.random() < 0.5:
            stats[1]["reset"] = "round"
        if self.has_walls:
            stats.append({"id": "wall", "kind": "pool", "health": True, "owner": "side",
                          "default": self.units(20)})
        if self.has_teams:
            stats.append({"id": "camp", "kind": "choice", "values": ["east", "west"], "default": "east",
                          "team": True})
        return stats

    def main_steps(self):
        turn = [
            {"do": "let", "name": "other", "value": "random(everyone)"},
            {"do": "use", "if": "chance(80%)", "what": "random([first_art, second_art, third_art])",
             "user": "who", "target": "other"},
            {"do": "emit", "event": "tick", "who": "who"},
            {"do": "count_down", "what": "who"},
            {"do": "if", "test": "chance(30%)", "then": self.steps("other")},
            {"do": "place", "if": "other.standing and other.hp = 0", "who": "other", "at": "fallen"},
            {"do": "destroy", "if": "count(everyone) > 2 and chance(5%)", "what": "other"},
        ]
        winners = "random(everyone).camp" if self.has_teams else "random(sides)"
        return [
            {"do": "each", "name": "who", "in": "everyone", "steps": self.steps("who")},
            {"do": "while", "test": True, "steps": [
                {"do": "round"},
                {"do": "each", "name": "who", "in": "everyone", "steps": [
                    {"do": "if", "test": "contains(everyone, who)", "then": turn}]},
                {"do": "finish", "if": "chance(20%)", "winners": winners}]},
        ]

    def entrant(self):
        entrant = {"fighter": self.rng.choice(TEMPLATES),
                   "place": self.rng.choice(["field", "field", "field", "bench", "fallen"])}
        if self.has_teams:
            entrant["stats"] = {"camp": self.rng.choice(["east", "west"])}
        return entrant

    def pack(self):
        """Its encounter is `fight`."""
        rng = self.rng
        event_fields = [{"id": "who", "type": "fighter"}]
        return {
            "format": "fray-pack", "version": 1, "id": "made", "constants": {"unit": self.unit},
            "stats": self.stats(), "effects": self.effects(), "skills": self.skills(),
            "events": [{"id": "poke", "fields": event_fields}, {"id": "tick", "fields": event_fields}],
            "fighters": [{"id": name, "skills": rng.sample(SKILLS, rng.randint(1, 4)),
                          "stats": {pool: self.units(rng.randint(5, 30)) for pool in self.pools}}
                         for name in TEMPLATES],
            "rules": [{"id": "main", "steps": self.main_steps()}],
            "encounters": [{"id": "fight", "rule": "main", "round_limit": rng.randint(2, 8), "sides": [
                {"id": side, "fighters": [self.entrant() for _ in range(rng.randint(1, 3))]}
                for side in ["red", "blue", "green"][:rng.randint(2, 3)]]}],
        }
