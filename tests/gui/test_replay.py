"""The Replay page, on replays such as a game's server would write."""
import json
import os
import re

import harness
from test_battle import expect, export

FIXTURES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "replay")


def load(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def wait_current(app, pane, row):
    app.wait(lambda: app.find("list", pane).description == row, f"{pane} to be at {row!r}")


class Replay(harness.GuiTest):
    def open_changed(self, name, change=None):
        replay = load(os.path.join(FIXTURES, name + ".replay.json"))
        if change:
            change(replay)
        with open(self.path("in.replay.json"), "w", encoding="utf-8") as file:
            json.dump(replay, file)
        return self.start("in.replay.json")

    def test_panes_follow_one_cursor(self):
        app = self.open_changed("skirmish")
        app.find("label", "Skirmish at the <b>Ford</b> & Mill")
        expect(app, "Bench: 弓手: Life 12/12", "Turn 1: Knight", "Slime: Life 20/20 · Boss")
        app.click(app.find("label", "Slime → Knight: Life 30 → 26"))
        expect(app, "Knight: Life 26/30, Focus 3/5", "Slime: Life 9/20")
        wait_current(app, "Log", "Knight takes 4 damage: Life 30 → 26")
        app.click(app.find("label", "Slime’s Thorns triggers"))
        expect(app, "Knight: Life 30/30, Focus 3/5")
        wait_current(app, "Diagram", "Knight → Slime: Thorns()")
        app.key("braceright", "bracketright", "p")
        expect(app, "Winner: Red", "1. Knight: score 23, reward 100", "弓手: Life 12/12")

    def test_malformed_replay_names_the_place(self):
        def misname(replay):
            replay["rounds"][1]["actions"][0]["results"][1]["target"] = "x"
            replay["outcome"]["winners"] = "green"
        app = self.open_changed("skirmish", misname)
        app.find("label", re.compile(r"^rounds\.1\.actions\.0\.results\.1\.target, line 1"))
        app.find("label", re.compile("there is no .*“x”"))
        app.find("label", re.compile("there is no .*“green”"))
        self.assertEqual(app.find("frame").name, "Fray")

    def test_problems_list_leads_to_the_moment(self):
        def contradict(replay):
            replay["rounds"][1]["actions"][0]["results"][1]["before"] = 27
            replay["rounds"][1]["actions"][0]["subActions"] = []
        app = self.open_changed("skirmish", contradict)
        app.find("label", re.compile("“subActions” is not read"))
        app.click(app.find("label", "this is 27, but “life” is 26 at this point"))
        wait_current(app, "Log", "Knight heals 3: Life 27 → 30 (excess 7)")
        app.click("2 problems")
        app.wait_gone("list", "Problems")

    def test_an_earlier_replay_says_why_it_differs_and_exports_without_its_pack(self):
        def alter(replay):
            replay["outcome"]["reason"] = "Time"
        app = self.open_changed("../released/1/duel", alter)
        app.find("label", re.compile("plays as recorded: an earlier version of Fray recorded it"))
        app.find("label", "No problems")
        app.key("ctrl+e")
        app.click(app.find("check box", re.compile("^Include the pack")))
        export(app, self.path("bare.replay.json"))
        self.assertEqual(set(load(self.path("in.replay.json"))) - set(load(self.path("bare.replay.json"))),
                         {"pack"})

    def test_view_as_and_its_export(self):
        app = self.open_changed("cards")
        expect(app, "Cy: hp 3/3 · Mole")
        app.key("braceright", *["period"] * 5)
        expect(app, "Bo’s Hand: Gem ♠4", "Bo uses Parry", "Ada uses Jab on Bo")
        app.click(app.find("combo box", "View as"))
        app.find("label", "North")
        app.key("Down", "Return")
        expect(app, "Bo’s Hand: a card", "Ada’s Hand: Gem ♦9", "Bo uses Parry")
        app.find("label", "Cy: hp 3/3")
        app.click("Export This View…")
        export(app, self.path("north.replay.json"))
        known = load(self.path("north.replay.json"))
        self.assertEqual([card["id"] for card in known["cards"]], ["jab_1", "parry_1", "gem_1"])
        self.assertNotIn("seed", known)

    def test_bookmarks_are_added_presented_and_exported(self):
        salve = {"seq": 9, "caption": "A <i>salve</i>"}
        app = self.open_changed("skirmish", lambda replay: replay.update(bookmarks=[salve]))
        expect(app, "Knight")
        app.key("bracketright", "b")
        app.wait_focus("text", "Caption")
        app.type("It burns")
        app.key("ctrl+Return")
        app.find("label", "1 of 2")
        app.wait(lambda: app.title() != "Bookmark", "the dialog to close")
        app.click("Present")
        app.wait_gone("label", "Round 2")
        app.key("n")
        app.find("label", "A <i>salve</i>")
        expect(app, "Round 2", "Red · Salve ×1")
        app.key("ctrl+e")
        export(app, self.path("lesson.replay.json"))
        bookmarks = load(self.path("lesson.replay.json"))["bookmarks"]
        bookmarks[0].pop("panes", None)
        self.assertEqual(bookmarks, [{"seq": 4, "actions": 0, "caption": "It burns"}, salve])


if __name__ == "__main__":
    harness.main()
