"""The Balance page, and the win rate on the Design page."""
import json
import os
import re
from xml.etree import ElementTree

import design
import harness


def even_match():
    pack = design.sample()
    pack["encounters"].sort(key=lambda encounter: encounter["id"] != "even_match")
    return pack


class Balance(design.DesignTest):
    def fill(self, name, text):
        self.app.click(self.app.find("text", name))
        self.app.key("ctrl+a")
        self.app.type(text)

    def figure(self, pattern):
        return float(re.search(pattern, self.app.find("label", re.compile(pattern)).name)[1])

    def test_a_message_that_has_the_focus_is_replaced(self):
        app = self.open()
        app.key("alt+4")
        self.fill("Battles", "0\n")
        app.find("label", "This Cannot Be Measured")
        cause = re.compile("Battles.+")
        old = app.find("label", cause)
        app.click(old)
        app.key("ctrl+Return")
        app.wait(lambda: app.find("label", cause) != old, "a new message")
        app.key("alt+1")
        app.find("table")

    def test_the_nearest_value_is_applied_where_the_rate_jumps(self):
        steps = [{"do": "finish", "winners": "if(first(fighters).hp > 150, player, enemy)"}]
        pack = even_match()
        pack["rules"].append({"id": "weigh", "steps": steps})
        pack["encounters"][0]["rule"] = "weigh"
        app = self.open(pack)
        app.key("alt+4")
        app.click(app.find(None, "Tune"))
        self.fill("From", "1")
        self.fill("To", "400\n")
        value = self.figure(r"The win rate seems to jump past it near Nightwing: HP at (\d+)")
        app.click("Apply the Nearest")
        self.assertEqual(design.row(self.save(), "fighters", "nightwing")["stats"]["hp"], value)

    def test_even_match_is_tuned_to_even_odds(self):
        app = self.open(even_match())
        self.assertLess(self.figure(r"Player: ([\d.]+)%"), 40)
        app.key("alt+4")
        app.click(app.find(None, "Tune"))
        self.fill("Battles", "2000")
        self.fill("Tolerance, points", "2")
        self.fill("To", "160\n")
        app.find("label", "No value that was tried reaches 50%")
        self.fill("To", "400\n")
        value = self.figure(r"Set Nightwing: HP to (\d+) for a win rate of 50% ± 2")
        app.click(app.find(None, "Sweep"))
        self.fill("From", "")
        app.key("BackSpace", "Return")
        app.find("label", "Pick a value to vary, and give its range.")
        app.click(app.find(None, "Tune"))
        app.click("Apply")
        app.find("label", "Applied; Undo takes it back")
        self.assertEqual(app.find_all("label", "The pack has changed since this was measured."), [])
        app.key("alt+1")
        app.wait(lambda: abs(self.figure(r"Player: ([\d.]+)% .* by the last edit") - 50) < 4, "even odds")
        self.assertGreater(self.figure(r"([+-][\d.]+) by the last edit"), 10)
        self.assertEqual(design.row(self.save(), "fighters", "nightwing")["stats"]["hp"], value)
        app.key("ctrl+z")
        self.assertEqual(self.save(), even_match())
        app.wait(lambda: self.figure(r"Player: ([\d.]+)%") < 40, "the odds from before")

    def test_goals_are_met_in_one_edit_and_the_overview_follows(self):
        with open(os.path.join(os.path.dirname(__file__), "../balance/ladder.fray.json"), "rb") as file:
            app = self.open(json.load(file))
        constants = self.read()["constants"]
        app.key("alt+4")
        app.click(app.find(None, "Overview"))
        app.find("label", "All 2 bounds hold")
        app.click(app.find(None, "Tune"))
        self.fill("Value to vary", "constants.base\t\t0\t50")
        app.click("Add a Value")
        app.type("constants.gain\t\t\t0\t40")
        # base + gain = 50, and base + 3 × gain = 80.
        app.click("Add a Goal")
        app.type("\t\t80\t\t3\n")
        app.find("label", "Set base to 35, gain to 15 to meet every goal")
        app.click("Apply")
        self.assertEqual(self.save()["constants"], {**constants, "base": 35, "gain": 15})
        self.click_study("Overview")
        app.find("label", "1 bound of 2 is broken")
        app.click("Report…")
        app.choose_file("Save a Report", self.path("report.html"))
        app.find("label", "The report is saved")
        with open(self.path("report.html"), encoding="utf-8") as file:
            self.assertIn("Constants › gain", file.read())
        app.key("ctrl+z")
        app.find("label", "All 2 bounds hold")
        self.assertEqual(self.save()["constants"], constants)

        # A result stays while another encounter is looked at, and says when it is out of date.
        app.click(app.find("image", "Difficulty curve"), x=0.53)
        app.find("label", re.compile("Spire: 10000 battles"))
        self.click_study("Overview")
        app.click(app.find("image", "Difficulty curve"), x=0.2)
        app.find("label", re.compile("Tower: 10000 battles"))
        self.click_study("Tune")
        app.find("push button", "Apply")
        app.click("Strategy of up")
        self.pick("Look ahead")
        app.find("label", "The pack has changed since this was measured.")

    def click_study(self, name):
        self.app.click(self.app.find("toggle button", name))

    def test_a_long_run_is_stopped_a_bar_opened_and_a_result_exported(self):
        app = self.open(even_match())
        app.key("alt+4")
        self.fill("Battles", "999999999\n")
        app.find("progress bar")
        app.find("label", re.compile("^Not finished"))
        app.click("Stop")
        app.wait_gone("progress bar")
        app.find("image", "Length")
        self.fill("Battles", "300\n")
        app.find("label", re.compile("300 battles from seed"))
        app.click(app.find("image", "Length"), x=0.2)
        seed = harness.text_of(app.wait(lambda: [node for node in app.each("text", re.compile("Seed"))
                                                 if harness.text_of(node)], "the seed")[0])
        app.key("alt+4")
        app.click("Export JSON…")
        app.choose_file("Export the Figures", self.path("result.json"))
        app.wait(lambda: os.path.exists(self.path("result.json")), "the file")
        result = self.read("result.json")
        self.assertEqual(result["battles"], 300)
        self.assertIn(seed, [bar["seed"] for bar in result["rounds"]["histogram"]])
        self.export("Export “Length”", "Export the Chart", "length.svg")
        self.assertTrue(ElementTree.parse(self.path("length.svg")).getroot().tag.endswith("svg"))

    def export(self, button, title, name):
        self.app.click(button)
        self.app.choose_file(title, self.path(name))
        self.app.wait(lambda: os.path.exists(self.path(name)), name)

    def test_the_lab_opens_on_the_designed_encounter_and_shows_skilled_play(self):
        app = self.open()
        self.go("Even Match")
        app.key("alt+4")
        self.fill("Battles", "200\n")
        app.find("label", re.compile("Even Match: 200 battles"))
        by_lot = self.figure(r"Win rate of Player: ([\d.]+)%")
        app.click("Strategy of Player")
        self.pick("Look ahead")
        app.wait(lambda: self.figure(r"Win rate of Player: ([\d.]+)%") > by_lot + 8, "a better win rate")
        side = design.row(self.save(), "encounters", "even_match")["sides"][0]
        self.assertEqual((side["strategy"], side["fallback"]), ("person", "look_ahead"))

    def test_a_rule_that_fails_rarely_opens_in_the_debugger(self):
        pack = even_match()
        design.row(pack, "skills", "aim")["steps"].append({"do": "expect", "that": "user.accuracy <> 99"})
        app = self.open(pack)
        app.key("alt+4")
        app.find("label", re.compile("with seed"))
        app.click("Open That Battle")
        app.wait_gone("push button", "Open That Battle")
        app.key("End")
        app.find("label", re.compile("this does not hold"))

    def test_the_status_bar_opens_a_battle_that_fails(self):
        pack = even_match()
        design.row(pack, "skills", "aim")["steps"].append({"do": "expect", "that": "no"})
        app = self.open(pack)
        app.click("A Rule Fails: Open That Battle")
        app.find("label", re.compile("this does not hold"))
        self.write(even_match())
        app.key("alt+1")
        app.find("label", re.compile("^Win rate of"))
        app.wait_gone("push button", "A Rule Fails: Open That Battle")

    def test_the_status_bar_has_no_tick_beside_a_failing_test(self):
        pack = even_match()
        pack["tests"] = [{"id": "fair", "encounter": "even_match", "battles": 200,
                          "bounds": [{"statistic": "draws", "max": 200}]}]
        app = self.open(pack)
        app.find(None, "All is well")
        pack["tests"][0]["expect"] = ["1 = 2"]
        self.write(pack)
        app.click(app.find(None, "1 test fails"))
        self.assertEqual(app.find_all(None, "All is well"), [])
        app.click(app.find("list item", re.compile("^Tests › .*this does not hold")))
        self.inspector("label", re.compile("^It fails"))
        # One that is still running may yet fail.
        del pack["tests"][0]["expect"]
        self.write(pack)
        app.find(None, "All is well")
        pack["tests"][0]["battles"] = 10 ** 12
        self.write(pack)
        app.wait_gone(None, "All is well")

    def test_a_slots_own_stat_is_weighed_and_its_template_is_not_swept(self):
        pack = even_match()
        pack["encounters"][0]["sides"][1]["fighters"][0]["stats"] = {"hp": 150}
        app = self.open(pack)
        app.key("alt+4")
        app.click(app.find(None, "Sweep"))
        self.fill("Value to vary", "bubbore.hp\n")
        app.find("label", re.compile("never reads .* since it has a value of its own"))
        app.click(app.find("toggle button", "Stats"))
        self.fill("Battles", "300\n")
        # Until the study ends, each partial result replaces the last.
        app.find("label", re.compile("matters most"))
        app.wait_gone("progress bar")
        result = app.find("label", re.compile("matters most")).parent.parent
        app.click(app.find("label", "Stats", result))
        app.find("label", "Bubbore (enemy.1): HP")

    def test_an_earlier_file_is_compared_and_a_picked_value_swept(self):
        weaker = even_match()
        design.row(weaker, "fighters", "nightwing")["stats"]["strength"] = 20
        with open(self.path("old.fray.json"), "w", encoding="utf-8") as file:
            json.dump(weaker, file)
        app = self.open(even_match())
        app.key("alt+4")
        app.click(app.find(None, "Compare"))
        app.click("Earlier version")
        app.choose_file("Choose the Earlier Version", self.path("old.fray.json"))
        self.fill("Battles", "1000\n")
        self.assertGreater(self.figure(r"([+-][\d.]+) points"), 10)
        app.click(app.find(None, "Sweep"))
        app.click("Pick a Value")
        self.pick("bubbore dodge")
        self.fill("Battles", "200\n")
        app.find("image", re.compile("Win rate"))
        self.export(re.compile("as CSV"), "Export the Figures", "sweep.csv")
        with open(self.path("sweep.csv"), encoding="utf-8-sig") as file:
            self.assertIn("fighters.bubbore.stats.dodge", file.readline())


if __name__ == "__main__":
    harness.main()
