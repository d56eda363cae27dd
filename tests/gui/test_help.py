"""The help window, and the tutorial followed step by step."""
import re

import design
import harness


class Help(design.DesignTest):
    def shows(self, page, text):
        """Waits until a line of this page is in view."""
        app = self.app
        view = app.find("scroll pane", page)
        line = app.find(None, text, view)

        def in_view():
            (_, top, _, _), (_, view_top, _, height) = app.box(line), app.box(view)
            return view_top <= top < view_top + height
        app.wait(in_view, f"{text!r} to be in view")

    def test_search_links_and_history(self):
        app = self.app = self.start()
        app.find("push button", "Duel")
        app.key("F1")
        app.wait_title("Fray Help")
        self.shows("Your first encounter", "Open a game")

        app.type("CLAMP\n")
        self.shows("Formulas", "clamp(x, lowest, highest)")
        app.key("ctrl+f")
        app.type("<zzz> &")
        app.find("label", "Nothing in the manual has these words.")
        app.key("ctrl+a")
        app.type("reveal\n")
        self.shows("Verbs", "reveal")

        # After the page's last example, the next stop for Tab is a link to another page's section.
        app.click(app.find_all("push button", "Copy the Example")[-1])
        app.key("Tab", "Return")
        self.shows("Questions and strategies", "Hidden information")
        app.key("alt+Left")
        self.shows("Verbs", "reveal")
        app.key("alt+Right")
        self.shows("Questions and strategies", "Hidden information")

        app.key("ctrl+f", "ctrl+v")
        search = app.find(None, "Search the manual")
        app.wait(lambda: "reveal foe.role" in harness.text_of(search), "the copied example")
        app.key("Escape")
        app.click(app.find("list item", "Bringing your own game", app.find("list", "Contents")))
        self.shows("Bringing your own game", "Stats and fighters")
        app.key("Escape")
        app.wait_title("Fray")

    def expect_win_rate(self, percent):
        """A busy machine plays fewer battles, and so gives a wider interval."""
        pattern = re.compile(r"^Win rate of Player: [\d.]+% \(([\d.]+) to ([\d.]+)\)")

        def near():
            low, high = map(float, pattern.search(self.app.find("label", pattern).name).groups())
            return low - 2 < percent < high + 2
        self.app.wait(near, f"a win rate of about {percent}%")

    def test_the_tutorial_can_be_followed(self):
        app = self.app = self.start()
        app.click("Duel")
        app.wait_focus("table", "Fighters")
        app.key("ctrl+n")
        app.type("Ember\n")
        self.cell("Ember, Name: Ember")
        app.key("Right", "Right", "Right")
        app.type("160\t20\t70\t70\t50\t60\n")
        self.cell("Ember, Dodge: 60")
        for place, skill in (("Skills 1", "Bite"), ("Skills 2", "Lance")):
            self.press(place)
            self.pick(skill)

        self.table("Encounters")
        app.wait_focus("table", "Encounters")
        app.key("ctrl+n")
        app.type("Trial\n")
        self.cell("Trial, Name: Trial")
        for side, fighter in (("Player", "Ember"), ("Enemy", "Bubbore")):
            self.replace_fighter(side, fighter)
        self.expect_win_rate(64)

        app.key("F5")
        app.find("label", "What will Ember do?")
        app.key("1")
        app.find("label", "Ember misses Bubbore")
        app.find("label", re.compile("^Round 2 ·"))
        app.key("1")
        app.find("label", re.compile("^Round 3 ·"))
        app.click(app.find("label", re.compile("^Bubbore takes 45 damage")))
        app.click(app.find("page tab", "Why"))
        app.find("label", re.compile(re.escape("1 * 70 * 50 / 77")))

        app.key("alt+4")
        app.click(app.find(None, "Tune"))
        varied = app.find("text", "Value to vary")
        app.wait(lambda: harness.text_of(varied) == "fighters.ember.stats.hp", "Ember's HP")
        app.click(app.find("text", re.compile("^Tolerance")))
        app.type("2")
        app.click("Measure")
        app.find("label", re.compile(r"^Set Ember: HP to \d+ for a win rate of 50%"))
        app.click("Apply")
        app.key("alt+1")
        self.expect_win_rate(51)
        app.key("F1")
        self.shows("The editor", "Tables")


if __name__ == "__main__":
    harness.main()
