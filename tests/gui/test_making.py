"""Games made and extended with keys and clicks alone."""
import os
import re
import shutil

import design
import harness


class Making(design.DesignTest):
    def add_row(self, table, name):
        self.table(table)
        self.app.wait(lambda: any(map(harness.is_focused, self.app.find_all("table", table)
                                      + self.app.find_all("push button", "Add the First"))), "the table")
        self.app.key("ctrl+n")
        self.app.type(name + "\n")
        self.cell(f"{name}, Name: {name}")
        self.inspector("label", name)

    def add_step(self, line):
        self.press("Steps", "text")
        self.app.wait_focus("text", "Steps")
        self.app.key("ctrl+End")
        self.app.type(line)
        self.app.key("Escape")

    def test_a_game_is_extended_run_and_undone(self):
        path = shutil.copy(os.path.join(design.SAMPLES, "duel.fray.json"), self.path("game.fray.json"))
        with open(path, "rb") as file:
            original = file.read()
        app = self.app = self.start(path)
        app.wait_focus("table", "Fighters")

        app.key("ctrl+l")
        app.wait_title("Add a Stat")
        app.type("Heat\t\t0\n")
        self.cell("Impike, Heat: 0")

        self.add_row("Effects", "Scorched")
        self.press("Add to Triggers")
        self.pick("lingering")
        self.press("Holder is")
        self.pick("who")
        self.add_step("change holder.hp by -source.heat")

        self.add_row("Skills", "Ignite")
        self.press("Extends")
        self.pick("basic_skill")
        self.add_step("apply scorched to target")

        self.add_row("Fighters", "Ember")
        app.key("Right", "Right", "Right")
        app.type("500\t10\t50\t50\t50\t50\t37\n")
        self.cell("Ember, Heat: 37")
        self.press("Skills 1")
        self.pick("ignite")

        self.add_row("Encounters", "Trial")
        self.replace_fighter("Player", "Ember")
        self.replace_fighter("Enemy", "Ironshell")
        app.scroll_to(self.inspector("push button", "Player, slot 1: Ember"), app.find(None, "Inspector"))
        app.drag((self.inspector("push button", "Player, slot 1: Ember"), 0.5, 0.5),
                 (self.inspector("push button", "Player, slot 2: empty"), 0.5, 0.5))
        self.press("Player, slot 2: Ember")
        self.pick("Edit Details")
        app.wait_focus("text", "Level")
        app.type("3\n")
        # No formula of the duel reads a level.
        app.find(None, "1 problem")
        self.assertEqual(self.save()["encounters"][-1]["sides"][0]["fighters"],
                         [{"fighter": "ember", "slot": 2, "level": 3}])

        app.key("F5")
        app.click(app.find("push button", re.compile("Ignite")))
        # Ironshell has 280 HP, and the new effect takes Ember's heat from it at the end of the round.
        app.find(None, re.compile(r"Ironshell.*\b243\b"))

        app.key("alt+1")
        undo = app.find("push button", "Undo")
        app.wait(lambda: app.key("ctrl+z") or not harness.is_enabled(undo), "everything to be undone")
        self.save()
        with open(path, "rb") as file:
            self.assertEqual(file.read(), original)

    def test_a_blow_that_cannot_miss_and_a_lost_fighter_are_pointed_out(self):
        pack = design.sample()
        steps = [{"do": "change", "if": "roll(1, 4) > 1", "what": "target.hp", "by": "-dice(2, 6)"}]
        pack["skills"].append({"id": "wallop", "steps": steps})
        self.open(pack)
        self.go("wallop")
        self.inspector(None, "Damage: 0–12")
        self.inspector("label", re.compile("^Some hits do no damage"))
        pack["encounters"][0]["sides"][0]["fighters"] = ["nobody"]
        self.write(pack)
        self.table("Encounters")
        self.inspector("label", "Not in the pack")

    def test_a_game_is_made_from_nothing(self):
        app = self.app = self.start()
        app.click("New Empty Game")

        self.add_row("Skills", "Hit")
        self.add_step("change target.hp by -3")
        self.add_row("Fighters", "Knight")
        app.key("ctrl+l")
        app.wait_title("Add a Stat")
        app.type("HP\t ")
        app.find("label", "Health, which damage drains")
        app.key("Down", "Return")
        app.wait_gone("label", "Yes or no")
        app.type("\t10\n")
        self.cell("Knight, HP: 10")
        self.table("Skills")
        self.inspector(None, "Damage: 3")
        self.table("Stats")
        self.inspector("label", "fighter")

        self.add_row("Rules", "Fight")
        self.add_step("use hit by first(player.fighters) on first(enemy.fighters)")
        self.add_row("Encounters", "Bout")
        for side in "Player", "Enemy":
            self.press(f"{side}, slot 1: empty")
            self.pick("knight")
        self.inspector("push button", "Enemy, slot 1: Knight")
        app.find(None, "No problems")
        app.key("F5")
        app.find(None, re.compile(r"Knight.*\b7\b"))

        app.key("alt+4")
        app.click(app.find(None, "Tune"))
        app.wait(lambda: harness.text_of(app.find("text", "Value to vary")) == "stats.hp.default",
                 "a value to vary")

        # Nobody ever wins this bout.
        app.key("alt+1")
        self.add_row("Tests", "Fair")
        self.press("Add to Bounds")
        app.wait_focus("text", "Statistic")
        app.type("rounds.mean\t\t0.5\n")
        self.press("Choose a Statistic")
        self.pick("knight damage taken")
        self.inspector("label", re.compile(r"fighters\.player\.1\.damage_taken is 0 over 10000 battles"))
        self.press("Choose a Statistic")
        self.pick("sides.player.win_rate")
        self.inspector("label", re.compile("win_rate is 0 over 10000 battles, and should be at least 0.5"))

        app.key("ctrl+s")
        app.wait_title("Save the Pack")
        self.assertEqual(harness.text_of(app.wait_focus("text")), "untitled.fray.json")
        app.choose_file("Save the Pack", self.path("bout.json"))
        app.wait_title(re.compile(r"^bout\.fray\.json"))
        self.assertEqual(self.read("bout.fray.json")["tests"][0]["encounter"], "bout")


if __name__ == "__main__":
    harness.main()
