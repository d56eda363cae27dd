"""What the window shows of a pack and a battle: portraits, descriptions, the stage and the diagram."""
import json
import os
import re
import subprocess

import design
import harness
from test_battle import expect, show_battle
from test_replay import FIXTURES, load, wait_current

MAGENTA = b"\xff\x00\xff"


class Showing(design.DesignTest):
    def pixels(self, node=None):
        """The colours of the screen, or of a widget of a window that fills it: three bytes for each pixel."""
        self.app.rest()
        crop = ["-crop", "{2}x{3}+{0}+{1}".format(*self.app.box(node))] if node else []
        return subprocess.check_output(["import", "-window", "root", *crop, "-depth", "8", "rgb:-"])

    def shows_portrait(self):
        return MAGENTA * 10 in self.pixels()

    def test_a_large_portrait_shows_and_one_outside_is_a_problem(self):
        # Stored without compression, it has 12 MB.
        subprocess.run(["convert", "-size", "2000x1500", "xc:#ff00ff", "-define", "png:compression-level=0",
                        "png32:" + self.path("large.png")], check=True)
        os.mkdir(self.path("game"))
        os.symlink("../large.png", self.path("game/face.png"))
        pack = design.sample()
        pack["fighters"][0]["portrait"] = "face.png"
        with open(self.path("game/game.fray.json"), "w", encoding="utf-8") as file:
            json.dump(pack, file)

        app = self.app = self.start("game/game.fray.json")
        app.find("label", re.compile("“face.png” leads outside the pack’s folder"))
        self.assertFalse(self.shows_portrait())

        os.replace(self.path("large.png"), self.path("game/face.png"))
        app.key("F5")
        expect(app, "Round 1")
        app.wait(self.shows_portrait, "the portrait on the stage")

    def test_an_emblem_is_picked_and_the_view_and_style_are_remembered(self):
        settings = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": self.path(".config")}
        app = self.app = self.start(self.write(), env=settings)
        app.wait_focus("table")
        self.press("Emblem")
        app.wait_focus("push button", "demon")
        app.key("Left", "Return")
        self.assertEqual(self.save()["fighters"][0]["emblem"], "dragon")

        app.key("F5")
        expect(app, "Round 1")
        narrow = app.box(app.find(None, "Stage"))[2]
        app.key("v")
        app.wait_gone(None, "Diagram")
        app.wait(lambda: app.box(app.find(None, "Stage"))[2] > narrow * 1.2, "the stage to grow")
        app.key("F10")
        app.find(None, "Dark Style").queryAction().doAction(0)

        def is_dark():
            pixels = self.pixels(self.app.find(None, "Log"))
            return sum(pixels) / len(pixels) < 100
        app.wait(is_dark, "the dark style")
        app.stop()

        app = self.app = self.start("game.fray.json", env=settings)
        app.wait_focus("table")
        app.key("F5")
        expect(app, "Round 1")
        self.assertEqual(app.find_all(None, "Diagram"), [])
        self.assertTrue(is_dark())
        app.key("w")
        app.find(None, "Diagram")

    def test_pickers_fill_in_descriptions_and_prefer_what_exists(self):
        pack = design.sample()
        design.row(pack, "effects", "stunned")["params"]["rate"] = 0.25
        pack["strategies"] = [{"id": "sensible", "name": "Sensible"}]
        pack["encounters"][0]["sides"][1]["strategy"] = "random"
        app = self.open(pack)
        self.press("Add to Skills")
        app.find("label", "Cuts the target's damage to 25% for 3 rounds.", app.find(None, "Picker"))
        app.key("Escape")

        app.key("ctrl+k")
        app.type("random\n")
        app.wait_focus("push button", "Strategy")
        app.type("sens\n")
        self.assertEqual(self.save()["encounters"][0]["sides"][1]["strategy"], "sensible")

    def test_the_stage_gets_its_share_back_after_a_card_table(self):
        app = self.app = self.start("kingdoms")
        app.wait_focus("table")
        show_battle(app)
        stage = app.find(None, "Stage")
        harness.xdotool("getactivewindow", "windowsize", 1100, 600)
        app.wait(lambda: app.box(stage)[3] < 500, "the window to shrink")
        app.click(app.find(None, "Main Menu"))
        app.key("c")
        app.wait_title("Fray")
        harness.xdotool("getactivewindow", "windowmove", 0, 0, "windowsize", 1400, 890)
        app.click(re.compile("^Party"))
        app.wait_focus("table")
        show_battle(app)
        expect(app, "Round")
        log = app.find(None, "Log")
        app.wait(lambda: app.box(log)[3] < 0.27 * app.box(app.root[0])[3], "the log to take only its share")

    def test_a_presentation_is_the_same_whatever_comes_next(self):
        pictures = []
        for kept in None, 0:
            replay = load(os.path.join(FIXTURES, "skirmish.replay.json"))
            first = replay["rounds"][0]
            replay["rounds"] = [{**first, "actions": first["actions"][:kept]}]
            with open(self.path("in.replay.json"), "w", encoding="utf-8") as file:
                json.dump(replay, file)
            app = self.app = self.start("in.replay.json")
            expect(app, "Knight")
            app.click("Present")
            app.click("Next Step")
            wait_current(app, "Diagram", "Round 1")
            pictures.append(self.pixels(app.find("list", "Diagram")))
            app.stop()
        self.assertTrue(pictures[0] == pictures[1])


if __name__ == "__main__":
    harness.main()
