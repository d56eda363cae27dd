"""The Balance page, and the win rate on the Design page."""
import os
import re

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

    def test_even_match_is_tuned_to_even_odds(self):
        app = self.open(even_match())
        self.assertLess(self.figure(r"Player: ([\d.]+)%"), 40)
        app.key("alt+4")
        app.click(app.find(None, "Tune"))
        self.fill("Battles", "2000")
        self.fill("To", "160\n")
        app.find("label", "This range cannot reach 50%")
        self.fill("To", "400\n")
        value = self.figure(r"Set Nightwing: HP to (\d+) for a win rate of 50%")
        app.click("Apply")
        app.key("alt+1")
        app.wait(lambda: abs(self.figure(r"Player: ([\d.]+)% .* by the last edit") - 50) < 4, "even odds")
        self.assertGreater(self.figure(r"([+-][\d.]+) by the last edit"), 10)
        self.assertEqual(design.row(self.save(), "fighters", "nightwing")["stats"]["hp"], value)
        app.key("ctrl+z")
        self.assertEqual(self.save(), even_match())

    def test_a_long_run_is_stopped_a_bar_opened_and_a_result_exported(self):
        app = self.open(even_match())
        app.key("alt+4")
        self.fill("Battles", "999999999\n")
        app.find("progress bar")
        app.click("Stop")
        app.wait_gone("progress bar")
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


if __name__ == "__main__":
    harness.main()
