"""Opening an RPG Maker project, tuning a troop and writing it back. rpg_project.py works out the figures."""
import os
import re
import subprocess
from pathlib import Path

import design
import harness
import rpg_project


class RpgMaker(design.DesignTest):
    def menu(self, letter):
        self.app.key("F10")
        self.app.find("menu item", "Caveats")
        self.app.key(letter)

    def details(self, heading, name):
        self.app.wait_title(heading)
        return harness.text_of(self.app.find("text", name))

    def test_open_tune_and_write_back(self):
        game = self.path("game")
        rpg_project.write(game)
        picture = Path(game, "img", "enemies", "Mole.png")
        picture.parent.mkdir(parents=True)
        subprocess.run(["convert", "-size", "8x8", "xc:brown", picture], check=True)
        before = rpg_project.read(game)
        app = self.app = self.start(os.path.join(game, "Game.rpgproject"))
        self.assertIn("hexPower", self.details("Imported from RPG Maker", "Details"))
        app.answer("Imported from RPG Maker", "Show Win Rates")
        app.find("label", re.compile("The hardest is Field"))
        app.key("alt+1")

        # With 181 HP the mole outlasts three blows, and Wren does not.
        self.go("Molehill")
        app.find("label", re.compile(r"^Win rate of Party: 100\."))
        self.go("enemy_1")
        self.inspector("label", re.compile(r"^In Test Party: Attack\s100%"))
        self.press("HP", "text")
        app.key("ctrl+a")
        app.type("181\n")
        app.find("label", re.compile(r"^Win rate of Party: 0\."))
        self.go("armor_1")
        self.inspector("push button", "element_rate[Blunt] · Multiply 0.5")
        self.go("Hut")
        app.find("label", re.compile("^Win rate of Party: .*Under stock rules"))

        self.menu("p")
        app.wait_title("Party and Levels")
        app.click("Find Levels")
        app.find("label", "Level 11: wins 100.0%")
        app.find("label", re.compile("Under stock rules$"))
        app.key("Escape")
        app.wait_title(re.compile("Moss Hollow"))

        self.menu("w")
        self.assertRegex(self.details("Write Back to RPG Maker?", "Preview"), "Mole .*100 → 181")
        self.assertEqual(rpg_project.read(game), before)
        app.answer("Write Back to RPG Maker?", "Write Back")
        app.find("label", re.compile("^Written"))
        self.assertEqual(rpg_project.read(game),
                         {**before, "Enemies.json": before["Enemies.json"].replace(b"[100,", b"[181,", 1)})

        enemies = Path(game, "data", "Enemies.json")
        enemies.write_text(enemies.read_text().replace("[300,", "[320,"))
        self.menu("i")
        app.answer("Imported from RPG Maker", "Close")
        app.wait_title(re.compile("Moss Hollow"))
        app.key("ctrl+s")
        app.choose_file(re.compile("^Save"), self.path("game.fray.json"))
        app.wait(lambda: os.path.exists(self.path("img/enemies/Mole.png")), "the picture")
        self.assertEqual(design.stats(self.read(), "hp")[2:4], [181, 320])


if __name__ == "__main__":
    harness.main()
