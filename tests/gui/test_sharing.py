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

    def test_a_long_battle_exports_as_several_mermaid_diagrams(self):
        turn = "|turn|%d\n|move|p1a: Ash|Tap|p2a: Reed\n|move|p2a: Reed|Tap|p1a: Ash\n"
        log = Path(self.path("long.log"))
        log.write_text("|switch|p1a: Ash|Ash|9/9\n|switch|p2a: Reed|Reed|9/9\n"
                       + "".join(turn % n for n in range(1, 501)))
        app = self.start(log)
        app.click("Export Diagram")
        app.click(app.find("combo box", "Range"))
        app.find("label", "The whole battle")
        app.key("End", "Return")
        app.answer("Export a Diagram", "Export…")
        app.choose_file("Save the Diagram", self.path("all.mmd"))
        app.find("label", "Split to fit Mermaid: 2 diagrams, from all.mmd to all.part2.mmd")
        parts = [Path(self.path(name)).read_text() for name in ("all.mmd", "all.part2.mmd")]
        self.assertLessEqual(max(map(len, parts)), 50000)
        self.assertEqual("".join(parts).count("Tap("), 1000)


if __name__ == "__main__":
    harness.main()
