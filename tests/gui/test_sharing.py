"""A Showdown log opens as a replay, and exports as a diagram, a web page, a picture and a cut."""
import json
from pathlib import Path

import harness


def export(app, item):
    app.click("Export")
    app.find(None, item).queryAction().doAction(0)


class Sharing(harness.GuiTest):
    def test_a_log_opens_and_exports(self):
        app = self.start(Path(__file__).resolve().parent.parent / "replay" / "doubles.log")
        app.find("label", "Pond Doubles")
        export(app, "Diagram…")
        app.answer("Export a Diagram", "Export…")
        app.choose_file("Save the Diagram", self.path("turn.mmd"))
        app.find("label", "Exported the diagram")
        text = Path(self.path("turn.mmd")).read_text()
        self.assertIn("Ember Rain(", text)
        self.assertNotIn("Splat", text)

        app.key("ctrl+shift+e")
        app.answer("Export a Web Page", "Export…")
        app.choose_file("Save the Web Page", self.path("pond.html"))
        app.wait(Path(self.path("pond.html")).exists, "the page")
        self.assertIn("Puddock uses Splat on Mask", Path(self.path("pond.html")).read_text())

        export(app, "Picture of the Stage…")
        app.choose_file("Save the Picture", self.path("pond.pdf"))
        app.find("label", "Exported pond.pdf")
        self.assertEqual(Path(self.path("pond.pdf")).read_bytes()[:4], b"%PDF")

        app.key("End")
        export(app, "Some Rounds…")
        app.answer("Export Some Rounds", "Export…")
        app.choose_file("Save the Rounds", self.path("end.replay.json"))
        app.wait(Path(self.path("end.replay.json")).exists, "the cut")
        cut = json.loads(Path(self.path("end.replay.json")).read_text())
        self.assertEqual([each["index"] for each in cut["rounds"] if each["index"]],
                         [cut["outcome"]["rounds"]])

    def test_a_long_battle_exports_as_several_mermaid_diagrams(self):
        turn = "|turn|%d\n|move|p1a: Ash|Tap|p2a: Reed\n|move|p2a: Reed|Tap|p1a: Ash\n"
        log = Path(self.path("long.log"))
        log.write_text("|switch|p1a: Ash|Ash|9/9\n|switch|p2a: Reed|Reed|9/9\n"
                       + "".join(turn % n for n in range(1, 501)))
        app = self.start(log)
        export(app, "Diagram…")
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
