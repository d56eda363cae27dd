"""A student's and a teacher's way through the homework."""
import csv
import os
import re
import subprocess

import design
import harness


class Homework(design.DesignTest):
    def test_a_test_is_debugged_and_a_class_is_marked(self):
        os.mkdir(self.path("class"))
        subprocess.run([os.path.abspath(os.environ["FRAY_CLI"]), "new", "homework", "-o", "ann.fray.json"],
                       cwd=self.path("class"), check=True, capture_output=True)
        with open(self.path("class/bob.fray.json"), "w", encoding="utf-8") as file:
            file.write("{")
        app = self.app = self.start()
        app.click("Homework: Three Skills")
        app.click("Run All")
        app.find("label", "3 of 8 pass")
        self.go("drain_heals_half")
        app.key("Home", "Right", "Right")
        self.cell("drain_heals_half, Result: Fails")
        app.key("Return")
        app.find("label", re.compile("expected: pupil.hp = 100 \\+ 22.*found: pupil.hp = 100", re.S))
        app.find("label", re.compile("Rival takes 45 damage"))

        app.key("alt+1")
        app.click("Mark Packs…")
        app.choose_file("Choose the Folder of Students’ Packs", self.path("class"))
        app.find("label", "Packs that pass every test: 0 of 2")
        app.click("Export Marks…")
        app.choose_file("Export the Marks", self.path("marks.csv"))
        app.wait(lambda: os.path.exists(self.path("marks.csv")), "the marks")
        with open(self.path("marks.csv"), encoding="utf-8-sig") as file:
            self.assertEqual([line[:2] for line in csv.reader(file)][1:],
                             [["ann.fray.json", "3"], ["bob.fray.json", "0"]])


if __name__ == "__main__":
    harness.main()
