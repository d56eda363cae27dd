"""Making a campaign and playing it through. The figures come from the rules in ../campaign/odds.fray.json."""
import json
import os
import re

import design
import harness

ODDS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "campaign", "odds.fray.json")


def sure_bites():
    """Each fight takes 2 of the hero's 5 HP, and a person chooses whether the rest heals 2."""
    with open(ODDS, encoding="utf-8") as file:
        pack = json.load(file)
    del pack["tests"]
    pack["constants"] = {"risk": 1, "rest_heals": 2}
    pack["fighters"][0]["stats"]["hp"] = 5
    pack["encounters"][0]["sides"][0]["strategy"] = "person"
    pack["choices"] = [{"id": "night", "values": ["sleep", "march"]}]
    pack["questions"] = [{"id": "camp", "options": "night"}]
    pack["rules"][1]["steps"] = ["ask hero for camp from [sleep, march] as picked",
                                 "if picked = sleep: change hero.hp by rest_heals"]
    pack["campaigns"][0]["stages"] = ["gate"]
    return pack


class Campaign(design.DesignTest):
    def on_stage(self, text):
        self.app.find("label", re.compile("^" + re.escape(text)), self.app.find(None, "Stage"))

    def test_make_and_play(self):
        app = self.open(sure_bites())
        self.table("Campaigns")
        app.find("label", re.compile(r"^Clear rate of player: 100\."))
        for encounter in "lair", "hall":
            self.press("Add to Stages")
            self.pick(encounter)
        self.inspector("push button", "Fight 3")
        app.find("label", re.compile(r"^Clear rate of player: 0\."))
        self.press("Before fight 2")
        self.pick("rest")
        app.wait_focus("push button", "Before fight 2")
        app.key("alt+Down")
        app.wait_focus("push button", "Fight 3")
        self.assertEqual(self.save()["campaigns"][0]["stages"],
                         ["gate", {"encounter": "hall"}, {"encounter": "lair", "before": "rest"}])

        app.key("F5")
        self.assertFalse(harness.is_enabled(app.find("push button", "Fight 2: hall")))
        app.click("Next Fight")
        self.on_stage("walker: hp 3/5")
        app.key("ctrl+Return")
        self.on_stage("walker: hp 1/5")
        app.click("march")
        app.find("label", "cave ends at fight 3 of 3.")
        app.key("Home")
        app.click("Skip Ahead")
        app.click("sleep")
        app.find("label", "cave is cleared.")

        app.click("Fight 2: hall")
        self.on_stage("walker: hp 3/5")
        app.key("ctrl+e")
        app.choose_file("Export Replay", self.path("hall.replay.json"))
        app.wait(lambda: os.path.exists(self.path("hall.replay.json")), "the export")
        self.assertEqual(self.read("hall.replay.json")["campaign"]["stage"], 2)
        app.click("Fight 3: lair")
        app.click("Run to End")
        app.find("label", "cave is cleared.")

        app.click(app.find("page tab", "Balance"))
        app.key("ctrl+Return")
        app.find("label", re.compile("^Fight 3, lair, ends the most runs"))
        app.find(None, re.compile("^How far runs get"))
        # Every run comes to the lair, so an example opens there.
        app.click("Longest Battle")
        self.on_stage("walker: hp 1/5")
        self.assertTrue(harness.is_enabled(app.find("push button", "Fight 1: gate")))


if __name__ == "__main__":
    harness.main()
