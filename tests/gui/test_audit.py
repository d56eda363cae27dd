"""Audits, line-ups and a matrix's rows and columns, on the Balance page."""
import json
import re
from pathlib import Path

import design
import harness

RING = Path(__file__).resolve().parent.parent / "balance" / "ring.fray.json"


class Audit(design.DesignTest):
    def measure(self, battles):
        self.app.click(self.app.find("text", "Battles"))
        self.app.key("ctrl+a")
        self.app.type(f"{battles}\n")

    def tick(self, title, *names):
        self.app.click(title)
        for name in "Ann", "Bob", "Cat", "Dan", "Eve", "Fay":
            self.app.find("check box", name)
            self.app.key("Tab")
            self.app.wait_focus("check box", name)
            if name in names:
                self.app.key("space")
        self.app.key("Escape")
        self.app.wait_gone("check box", names[0])

    def test_findings_parties_and_a_matrix(self):
        pack = json.loads(RING.read_text())
        pack["skills"].append(
            {"id": "feint", "name": "<b>Feint</b>", "extends": "blow", "params": {"power": 0}})
        design.row(pack, "fighters", "bob")["skills"].append("feint")
        app = self.open(pack)
        app.key("alt+4")
        app.click(app.find("toggle button", "Audit"))
        self.measure(800)
        app.find("push button", "Export JSON…")
        finding = app.find("label", re.compile("<b>Feint</b> harms its own side: .* of Blue")).parent

        app.click(app.find("push button", "Changed Battle", finding))
        app.wait_title(re.compile("Changed Battle"))
        app.key("alt+4")
        app.click(app.find("push button", "Example Battle", finding))
        app.wait(lambda: len(harness.text_of(app.find("text", "Seed"))) > 9, "the example's seed")
        app.key("alt+4")
        app.click(app.find("push button", "Show Row", finding))
        app.wait(lambda: any(harness.text_of(node) == "feint" for node in app.find_all("text")), "the row")

        app.key("alt+4")
        app.click(app.find("toggle button", "Line-ups"))
        self.tick("Pool of fighters", "Cat", "Dan", "Eve")
        self.measure(200)
        app.find("label", "The best party is Dan")

        app.click(app.find("toggle button", "Matrix"))
        self.tick("Rows, for the first side", "Ann")
        self.tick("Columns, for the second side", "Eve", "Fay")
        self.measure(100)
        app.find("label", re.compile("in 2 cases"))


if __name__ == "__main__":
    harness.main()
