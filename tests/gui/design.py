"""What the tests of the Design page share."""
import json
import os
import re

import harness

SAMPLES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "..", "data", "samples")


def sample(name="duel"):
    with open(os.path.join(SAMPLES, f"{name}.fray.json"), encoding="utf-8") as file:
        return json.load(file)


def row(pack, table, wanted):
    return next(each for each in pack[table] if each["id"] == wanted)


def stats(pack, name):
    return [fighter["stats"].get(name) for fighter in pack["fighters"]]


class DesignTest(harness.GuiTest):
    """Works on `game.fray.json` in the test's folder."""

    def write(self, pack=None):
        """Writes the pack, or the duel sample, and returns its path."""
        path = self.path("game.fray.json")
        with open(path + ".new", "w", encoding="utf-8") as file:
            file.write(pack if isinstance(pack, str) else json.dumps(pack or sample()))
        os.replace(path + ".new", path)
        return path

    def read(self, name="game.fray.json"):
        with open(self.path(name), encoding="utf-8") as file:
            return json.load(file)

    def open(self, pack=None):
        self.app = self.start(self.write(pack))
        self.app.wait_focus("table")
        return self.app

    def save(self):
        """Saves the changes, and returns the pack as it is on disk."""
        self.app.wait_title(re.compile("^• "))
        self.app.key("ctrl+s")
        self.app.wait_title(re.compile("^[^•]"))
        return self.read()

    def cell(self, text):
        """Waits until the cell at the cursor reads "Row, Column: value"."""
        return self.app.find("table cell", text)

    def table(self, title):
        """Opens a table, and first unfolds the system if that hides it."""
        tables = self.app.find("list", "Tables")
        if not self.app.find_all("list item", title, tables):
            self.app.click(self.app.find("list item", "System", tables))
        self.app.click(self.app.find("list item", title, tables))

    def go(self, text):
        """Goes to the first thing that a search finds."""
        self.app.key("ctrl+k")
        self.app.type(text + "\n")

    def inspector(self, role, name):
        return self.app.find(role, name, self.app.find(None, "Inspector"))

    def press(self, name, role="push button"):
        node = self.inspector(role, name)
        self.app.scroll_to(node, self.app.find(None, "Inspector"))
        self.app.click(node)

    def cursor_is_at(self, before, after=""):
        """Waits until the focus is in steps, in a line that has these texts around the cursor."""
        def holds():
            steps = self.app.wait_focus("text", "Steps")
            text, at = harness.text_of(steps), steps.queryText().caretOffset
            return text[:at].split("\n")[-1].lstrip() == before and text[at:].startswith(after)
        self.app.wait(holds, f"the cursor between {before!r} and {after!r}")

    def pick(self, text):
        """Chooses in the picker that is open, or is about to be."""
        self.app.wait(lambda: harness.is_focused(self.app.find(None, "Picker")[0]), "the picker")
        self.app.type(text + "\n")

    def replace_fighter(self, side, fighter):
        """Puts another fighter in the first slot of a side."""
        self.press(re.compile(f"^{side}, slot 1: "))
        self.pick(fighter)
        self.inspector("push button", f"{side}, slot 1: {fighter}")

    def problems(self, text):
        return self.app.find(None, text)
