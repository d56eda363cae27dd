"""A Showdown log opens as a replay, and its diagram exports."""
from pathlib import Path

import harness


class Sharing(harness.GuiTest):
    def test_a_log_opens_and_its_diagram_exports(self):
        app = self.start(Path(__file__).resolve().parent.parent / "replay" / "doubles.log")
        app.find("label", "Pond Doubles")
        app.click("Export Diagram")
        app.answer("Export a Diagram", "Export…")
        app.choose_file("Save the Diagram", self.path("turn.mmd"))
        app.find("label", "Exported the diagram")
        text = Path(self.path("turn.mmd")).read_text()
        self.assertIn("Ember Rain(", text)
        self.assertNotIn("Splat", text)


if __name__ == "__main__":
    harness.main()
