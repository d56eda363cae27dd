"""Follows docs/own-game.md in the window, and runs its commands on the pack that results.

To be quick it stops after the guide's first game, unless FRAY_WHOLE_GUIDE is set. tests/docs follows all of
it, without the window.
"""
import json
import os

import design
import examples
import guide
import harness

AFTER_THE_FIRST_GAME = "Teams, targets and cooldowns"
FIELD_ROLES = ("text", "push button", "check box")


class OwnGame(design.DesignTest):
    """A designer for guide.py."""

    def read(self, name="brawl.fray.json"):
        return super().read(name)

    def wait_for_row(self, name):
        self.pane = self.app.find(None, "Inspector")
        self.app.find("label", name, self.pane)

    def add_row(self, table, name):
        self.is_in_side = False
        self.table(table)
        self.app.wait(lambda: any(map(harness.is_focused, self.app.find_all("table", table)
                                      + self.app.find_all("push button", "Add the First"))), "the table")
        self.app.key("ctrl+n")
        self.app.type(name + "\n")
        self.wait_for_row(name)

    def select_row(self, table, name):
        self.is_in_side = False
        self.go(name)
        self.app.find("table", table)
        self.wait_for_row(name)

    def enter_first_side(self):
        self.is_in_side = True

    def controls(self, name):
        """Those of this name, with the one that the guide means first: the side's, or the newest entry's."""
        self.app.rest()
        found = [node for node in self.app.find_all(None, name, self.pane)
                 if any(harness.has_role(node.getRoleName(), role) for role in FIELD_ROLES)]
        return found if self.is_in_side else found[::-1]

    def click(self, node):
        self.app.scroll_to(node, self.pane, 0.5)
        self.app.click(node)

    def field(self, title, name=None):
        """The control of a field, which "More Fields…" brings if it is not there."""
        found = self.controls(name or title)
        if not found:
            self.click(self.controls("More Fields…")[0])
            self.pick(title)
        return (found or self.app.wait(lambda: self.controls(name or title), title))[0]

    def type_over(self, text):
        self.app.key("ctrl+a")
        self.app.type(text + "\n")

    def set_field(self, title, value):
        control = self.field(title)
        self.click(control)
        if control.getRoleName() == "text":
            self.type_over(value)
        else:
            self.pick(value)

    def turn_on(self, title):
        self.click(self.field(title))

    def add_to_list(self, values, title):
        for value in values:
            self.click(self.field(title, f"Add to {title}"))
            self.app.rest()
            if value:
                self.app.type(value + "\n")

    def fill_slots(self, fighters, side):
        for slot, fighter in enumerate(fighters, 1):
            self.press(f"{side}, slot {slot}: empty")
            self.pick(fighter)

    def focus_steps(self, title):
        self.steps = self.field(title)
        self.click(self.steps)

    def write_steps(self, text):
        """A line is typed. Several go in at once, as when they are pasted."""
        if "\n" in text:
            self.steps.queryEditableText().setTextContents(text)
        else:
            self.app.type(text)
            self.app.key("Escape")
        self.app.wait(lambda: harness.text_of(self.steps) == text, "the steps")

    def expect_no_problems(self):
        self.app.find(None, "No problems")

    def test_the_guide_can_be_followed(self):
        with open(os.environ["FRAY_MANUAL"], encoding="utf-8") as file:
            blocks = next(page["blocks"] for page in json.load(file) if page["id"] == "own-game")
        if not os.environ.get("FRAY_WHOLE_GUIDE"):
            blocks = blocks[:[block["text"] for block in blocks].index(AFTER_THE_FIRST_GAME) + 1]
        app = self.app = self.start()
        app.click("New Empty Game")
        app.find("list", "Tables")
        app.key("ctrl+s")
        app.choose_file("Save the Pack", self.path("brawl.fray.json"))
        guide.follow(blocks, self, examples.Reader(self.folder))


if __name__ == "__main__":
    harness.main()
