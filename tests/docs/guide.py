"""Follows docs/own-game.md, whose numbered items say what to do in the window.

Each item is made of the phrases in INSTRUCTIONS, and a `fray` block is the steps that the item before it asks
for. A designer carries them out: the one here edits a pack directly, and the one in
tests/gui/test_own_game.py clicks and types.
"""
import html
import json
import re

from examples import ROOT

SCHEMA = json.loads((ROOT / "data/schemas/pack.schema.json").read_text())
NAME = "<b>([^<]+)</b>"
VALUE = "<tt>([^<]+)</tt>"
VALUES = "((?:<tt>[^<]+</tt>(?:, | and )?)+)"
# By the name of the designer's method.
INSTRUCTIONS = {
    "add_row": f"In {NAME}, add {VALUE}",
    "select_row": f"In {NAME}, select {VALUE}",
    "enter_first_side": "Under the side <b>Player</b>",
    "set_field": f"{NAME} to {VALUE}",
    "turn_on": f"turn on {NAME}",
    "add_to_list": f"[Aa]dd (?:an entry|{VALUES}) to {NAME}",
    "fill_slots": f"{VALUES} in (?:a slot|slots) of {NAME}",
    "focus_steps": f"these {NAME}:",
}


def read_argument(markup):
    """A name or a value, or the list that VALUES matched. "An entry" is a list of None."""
    if markup is None:
        return [None]
    return [html.unescape(value) for value in re.findall(VALUE, markup)] or html.unescape(markup)


def carry_out(markup, designer):
    while found := [(match, method) for method, phrase in INSTRUCTIONS.items()
                    if (match := re.search(phrase, markup))]:
        match, method = min(found, key=lambda each: each[0].start())
        assert "<" not in markup[:match.start()], f"cannot follow: {markup}"
        getattr(designer, method)(*map(read_argument, match.groups()))
        markup = markup[match.end():]
    assert "<" not in markup, f"cannot follow: {markup}"


def follow(blocks, designer, terminal):
    for block in blocks:
        language = block.get("language")
        assert language != "json", "the guide must show no JSON"
        if block.get("bullet"):
            carry_out(block["markup"], designer)
        elif language == "fray":
            designer.write_steps(block["text"])
        elif language == "sh":
            designer.save()
            terminal.printed = terminal.shell(block["text"])
        elif language == "text":
            terminal.read_output(block["text"])
        elif block["type"] == "heading":
            designer.expect_no_problems()


def id_of(name):
    return name.lower().replace(" ", "_")


def shape_of_items(field):
    """The schema of the rows in a list, or {} for a list of plain values."""
    shape = SCHEMA["$defs"].get(field.get("items", {}).get("$ref", "").split("/")[-1], {})
    return shape if "properties" in shape else {}


class PackDesigner:
    """Finds each field by its title in the schema, as the window does."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.pack = {"format": "fray-pack", "version": 2, "id": "brawl"}
        self.names = set()
        self.open = []  # The row and then the entries within it, each with its schema.

    def find(self, title):
        """(the innermost open row that has this field, its key, its schema)"""
        for row, shape in reversed(self.open):
            for key, field in shape["properties"].items():
                if field.get("title") == title:
                    return row, key, field
        stats = {stat["name"]: stat["id"] for stat in self.pack["stats"]}
        assert title in stats, f"there is no field {title}"
        return self.open[0][0].setdefault("stats", {}), stats[title], {}

    def value_of(self, text):
        """A row that is picked by its name is stored by its id."""
        if re.fullmatch(r"\d+(, \d+)+", text):
            return json.loads(f"[{text}]")
        return id_of(text) if text in self.names else text

    def find_table(self, title):
        self.open = [(self.pack, SCHEMA)]
        pack, key, field = self.find(title)
        return pack.setdefault(key, []), shape_of_items(field)

    def add_row(self, table, name):
        rows, shape = self.find_table(table)
        row = {"id": id_of(name), "name": name}
        if table == "Encounters":
            row["rule"] = self.pack["rules"][0]["id"]
            row["sides"] = [{"id": "player", "strategy": "person"}, {"id": "enemy"}]
        rows.append(row)
        self.names.add(name)
        self.open = [(row, shape)]

    def select_row(self, table, name):
        rows, shape = self.find_table(table)
        self.open = [(next(row for row in rows if row["name"] == name), shape)]

    def enter_first_side(self):
        encounter, key, field = self.find("Sides")
        self.open.append((encounter[key][0], shape_of_items(field)))

    def set_field(self, title, text):
        row, key, _ = self.find(title)
        if text == "Leave Out":
            row.pop(key, None)
        else:
            row[key] = self.value_of(text)

    def turn_on(self, title):
        row, key, _ = self.find(title)
        row[key] = True

    def add_to_list(self, texts, title):
        row, key, field = self.find(title)
        shape = shape_of_items(field)
        for text in texts:
            if field.get("type") == "object":
                row.setdefault(key, {})[self.value_of(text)] = 1
            elif shape:
                entry = {next(iter(shape["properties"])): self.value_of(text)} if text else {}
                row.setdefault(key, []).append(entry)
                self.open.append((entry, shape))
            else:
                row.setdefault(key, []).append(self.value_of(text))

    def fill_slots(self, fighters, side_name):
        side = next(side for side in self.open[0][0]["sides"] if side["id"] == id_of(side_name))
        side["fighters"] = [id_of(fighter) for fighter in fighters]

    def focus_steps(self, title):
        self.find(title)

    def write_steps(self, text):
        row, key, _ = self.find("Steps")
        row[key] = text.splitlines()

    def save(self):
        self.terminal.save("brawl.fray.json", self.pack)

    def expect_no_problems(self):
        self.save()
        report = self.terminal.shell("fray-cli check brawl.fray.json")
        assert "no problems" in report, report
