"""A lesson is written, taken and exported. In tests/node/test-page.js, a browser takes the same lesson."""
import os
import re
import subprocess
from pathlib import Path

import harness
from test_battle import expect, export
from test_replay import FIXTURES, load
from test_sharing import export as choose_export

AUTHORED = load(Path(__file__).resolve().parents[1] / "web" / "authored-lesson.json")


class Lessons(harness.GuiTest):
    def fill(self, name, text):
        self.app.click(self.app.find("text", name))
        self.app.type(text)

    def begin_stop(self, caption, asks=None):
        self.app.key("b")
        self.app.wait_focus("text", "Caption")
        self.app.type(caption)
        if asks:
            self.app.click(self.app.find("combo box", "Ask for"))
            self.app.find("label", "A choice")
            self.app.key(*{"number": ["End", "Up"], "choice": ["End"]}[asks], "Return")

    def end_stop(self):
        self.app.key("ctrl+Return")
        self.app.wait(lambda: self.app.title() != "Bookmark", "the dialog to close")

    def write_the_lesson(self):
        app = self.app
        self.begin_stop("Watch `Chop`.\nThen predict.")
        self.fill("Title of the lesson", "A <b>Blow</b>")
        self.end_stop()
        app.find("label", "A <b>Blow</b>")
        app.find("label", "Watch Chop.\nThen predict.")

        app.key("period", "period", "period")
        self.begin_stop("Life left?", "number")
        app.find("label", "Give the answer as a number.")
        app.key("ctrl+Return")
        self.fill("Answer", "9")
        self.fill("Explanation", "It takes `11`.")
        self.end_stop()

        app.key("period")
        self.begin_stop("What next?", "choice")
        self.fill("Choices", "Nothing\n`Thorns`")
        self.fill("Answer", "2")
        self.end_stop()

    def take_the_lesson(self):
        app = self.app
        app.click("Lesson")
        app.find(None, "Ask the Questions Again").queryAction().doAction(0)
        app.find("label", "Life left?")
        app.key("End")
        expect(app, "Slime: Life 20/20")
        for pane in "Log", "Diagram":
            self.assertEqual(app.find_all("label", re.compile("20 → 9"), app.find("list", pane)), [])

        self.fill("Your prediction", "8\n")
        app.find("label", "Not quite. The answer: 9")
        app.find("label", "It takes 11.")
        expect(app, "Slime: Life 9/20")
        app.key("n")
        app.click("Thorns")
        app.find("label", "Right: Thorns")

    def export_as(self, form, name):
        choose_export(self.app, f"{form}…")
        self.app.answer(f"Export a {form}", "Export…")
        self.app.choose_file(f"Save the {form}", self.path(name))
        self.app.wait(lambda: os.path.exists(self.path(name)), name)
        self.app.wait_title(re.compile("Fray$"))

    def test_a_lesson_is_written_taken_and_exported(self):
        app = self.app = self.start(os.path.join(FIXTURES, "skirmish.replay.json"))
        expect(app, "Knight")
        self.write_the_lesson()
        self.take_the_lesson()

        app.key("ctrl+e")
        export(app, self.path("lesson.replay.json"))
        stops = load(self.path("lesson.replay.json"))["bookmarks"]
        for stop in stops:
            self.assertIn("diagram", stop.pop("panes"))
        self.assertEqual(stops, AUTHORED)

        self.export_as("Web Page", "lesson.html")
        self.assertIn("It takes <code>11</code>.", Path(self.path("lesson.html")).read_text())
        self.export_as("Handout", "lesson.pdf")
        sheet, key = subprocess.check_output(["pdftotext", self.path("lesson.pdf"), "-"],
                                             text=True).split("Answer Key", 1)
        self.assertEqual(sheet.count("Your prediction:"), 2)
        self.assertIn("It takes 11.", key)


if __name__ == "__main__":
    harness.main()
