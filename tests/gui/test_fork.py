"""Forking, comparing and saving a test in the window. The figures come from the duel's rules."""
import os
import re
import subprocess

import design
import harness
from test_battle import expect, export, script, show_battle


def cli(*arguments):
    return subprocess.run([os.environ["FRAY_CLI"], *arguments], check=True, capture_output=True,
                          text=True).stdout


def open_dialog(app, tab):
    app.key("f")
    app.wait_title("Fork the Battle")
    app.key("alt+" + tab)


def wait_for_timeline(app, name):
    app.find("label", name, app.find("combo box", "Shown Timeline"))
    app.wait_title(re.compile("^(?!Fork the|Compare)"))


class Fork(design.DesignTest):
    def test_enter_in_a_roll_forks(self):
        steps = [{"do": "round"}, {"do": "let", "name": "pips", "value": "roll(1, 1000)"},
                 {"do": "say", "text": "It shows {pips}"}]
        app = show_battle(self.open({
            "format": "fray-pack", "version": 1, "id": "die", "fighters": [{"id": "ox"}],
            "rules": [{"id": "main", "steps": steps}],
            "encounters": [{"id": "throw", "rule": "main", "sides": [{"id": "red", "fighters": ["ox"]}]}]}))
        app.find("label", re.compile("^It shows"))
        app.key("End", "f")
        app.click(app.find("spin button"), 0.1)
        app.key("ctrl+a")
        app.type("777\n")
        app.find("label", "It shows 777")

    def test_a_labelled_pass_and_a_forced_shuffle(self):
        steps = ["next round", "shuffle deck", 'say "On top is {first(deck)}"',
                 "ask first(fighters) for play from [1], optional", 'say "The turn is over"']
        app = show_battle(self.open({
            "format": "fray-pack", "version": 2, "id": "deck", "fighters": [{"id": "ox"}],
            "cards": [{"id": "ace", "name": "Ace", "copies": [{}]}, {"id": "pip", "copies": [{"count": 60}]}],
            "zones": [{"id": "deck"}],
            "questions": [{"id": "play", "options": "number", "pass_label": "End turn"}],
            "rules": [{"id": "main", "steps": steps}],
            "encounters": [{"id": "deal", "rule": "main", "deck": "deck",
                            "sides": [{"id": "red", "strategy": "person", "fighters": ["ox"]}]}]}))
        app.find("label", re.compile("^On top is pip"))
        app.click("End turn")
        app.find("label", "The turn is over")
        open_dialog(app, "h")
        app.click(app.find("text", "Top Cards"))
        app.key("ctrl+a")
        app.type("ace\n")
        wait_for_timeline(app, "Fork 1: A shuffle puts ace on top (Round 1)")
        app.key("End")
        app.find("label", "On top is Ace")

    def test_forced_rolls_are_typed_as_plain_words(self):
        steps = ["let weather = d4", "let attack = d20", "shuffle deck",
                 'say "It shows {attack} and {first(deck)}"']
        app = self.open({
            "format": "fray-pack", "version": 2, "id": "deck", "fighters": [{"id": "ox"}],
            "cards": [{"id": "ace", "copies": [{}]}, {"id": "pip", "copies": [{"count": 60}]}],
            "zones": [{"id": "deck"}], "rules": [{"id": "main", "steps": steps}],
            "encounters": [{"id": "deal", "rule": "main", "deck": "deck",
                            "sides": [{"id": "red", "fighters": ["ox"]}]}],
            "tests": [{"id": "lucky", "encounter": "deal", "rolls": [1]}]})
        self.go("lucky")
        self.press("Rolls", "text")
        app.key("ctrl+a")
        app.type("3, attack: 17, deck: ace + pip\n")
        self.assertEqual(self.save()["tests"][0]["rolls"], [3, "attack: 17", "deck: ace + pip"])
        show_battle(app)
        app.click("Script")
        app.wait_focus("text", "Opening Choices")
        app.type("\t\t\t3 attack: 17, deck: ace + pip\n")
        app.find("label", "It shows 17 and ace")

    def test_fork_compare_and_save_as_test(self):
        app = show_battle(self.open())
        script(app, "wait,wait", "yes,yes")
        app.click("Stun")
        expect(app, "Round 2", "Galecrest: HP 93/93, Energy 14/14 · Stunned")

        # An impossible edit is refused, and the dialog stays for another try.
        open_dialog(app, "s")
        app.click(app.find("list item", "Galecrest"))
        app.click(app.find("text", "HP"))
        app.key("ctrl+a")
        app.type("500\n")
        app.find("label", re.compile("impossible.*cannot be 500.* 93"))
        app.key("ctrl+a")
        app.type("90\n")
        wait_for_timeline(app, "Fork 1: Galecrest · HP = 90 (Round 2)")
        expect(app, "Galecrest: HP 90/93")

        # The battle goes on in the fork. Lance takes 83, and so does the bleeding.
        app.click("Lance")
        app.find("label", "Galecrest takes 7 damage: HP 7 → 0 (excess 76)", app.find(None, "Log"))
        expect(app, "Winner: Player")

        open_dialog(app, "r")
        app.click(app.find_all("list item", re.compile("^A chance"))[-1])
        app.click("Fork")
        wait_for_timeline(app, "Fork 2: A chance gives no (Round 2)")
        app.key("d")
        app.find("label", "They first differ in round 2: “Galecrest takes 83 damage: HP 90 → 7” "
                          "against “Impike misses Galecrest”.")
        app.find("label", re.compile("^Galecrest: HP 7/93"), app.find(None, "Left Stage"))
        app.find("label", re.compile("^Galecrest: HP 90/93"), app.find(None, "Right Stage"))
        app.find("label", "Galecrest · HP: 7 | 90")
        app.key("Up")
        app.find("label", "The states are the same at this line")
        app.key("Escape")
        app.wait_title(re.compile("^(?!Fork the|Compare)"))

        app.key("ctrl+e")
        export(app, self.path("fork.replay.json"))
        self.assertIn("verified", cli("verify", self.path("fork.replay.json")))
        self.assertEqual([edit.get("value", edit.get("roll"))
                          for edit in self.read("fork.replay.json")["inputs"]["edits"]], [90, False])

        app.click("Save as Test…")
        app.wait_focus("text", "Name of the Test")
        app.type("Lance can miss\n")
        row = design.row(self.save(), "tests", "lance_can_miss")
        self.assertIn("enemy.members[1].hp = 90", row["expect"])
        self.assertIn("\nok 1", cli("test", self.path("game.fray.json"), "lance_can_miss"))
        wait_for_timeline(app, "Fork 2: A chance gives no (Round 2)")
        app.key("ctrl+z")
        self.assertEqual(self.save()["tests"], design.sample()["tests"])

        app.key("shift+f")
        wait_for_timeline(app, "Original")
        expect(app, "Galecrest: HP 93/93")

        # An earlier question that is answered again makes a timeline too, and loses none.
        app.key("Home")
        app.click("Skip Ahead")
        app.click("Wait")
        wait_for_timeline(app, "Fork 3: Impike picks Wait (Round 1)")

    def test_a_replay_with_another_choice_another_pack_and_another_file(self):
        replay = self.path("won.replay.json")
        cli("run", "duel", "first_fight", "--choices", "wait,wait,stun,tackle,poison,lance", "--chances",
            "yes,no,yes", "--output", replay)
        pack = design.sample()
        design.row(pack, "skills", "stun")["params"]["cost"] = 5
        app = self.open(pack)
        app.key("ctrl+o")
        app.choose_file(re.compile("^Open"), replay)
        app.find("label", "Verified")

        app.click("Fork…")
        app.wait_focus("list item", "Impike is asked: What will Impike do?")
        app.key("Tab", "Down", "Return")
        wait_for_timeline(app, "Fork 1: Impike picks Stun (Round 1)")
        app.key("braceright")
        expect(app, "Impike: HP 225/225, Energy 29/33")

        open_dialog(app, "p")
        app.click("Fork")
        wait_for_timeline(app, "Fork 2: The pack as edited")
        app.click("Compare…")
        app.find("label", re.compile("round 1: “Impike: Energy 33 → 29” against “Impike: Energy 33 → 28”"))
        app.click("Open a Replay on the Right")
        app.choose_file("Compare With a Replay", replay)
        app.find("label", re.compile("round 1: “Impike uses Stun on Galecrest” against “Impike uses Wait”"))


if __name__ == "__main__":
    harness.main()
