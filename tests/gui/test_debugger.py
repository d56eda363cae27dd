"""Why, breakpoints, lessons and a range of the diagram. The figures come from the duel's rules."""
import re
from pathlib import Path

import design
import harness
from test_battle import expect, script, show_battle
from test_replay import wait_current


def note(app, tab, pattern):
    return app.find("list item", re.compile(pattern), app.find("list", tab))


class Debugger(design.DesignTest):
    def test_clicks_on_the_stage_ask_why_and_conditions_stop_play(self):
        app = show_battle(self.open())
        script(app, "tackle,tackle", "yes,yes,yes")
        app.click("Stun")
        expect(app, "Round 2", "Impike: HP 198/225")
        impike = app.find("label", re.compile("^Impike: HP"), app.find(None, "Stage"))
        # The second bar is this far above the foot of its plate.
        app.click(impike, y=1 - 31 / app.box(impike)[3])
        note(app, "Why", "Impike: Energy 33 → 29$")
        app.click(app.find("page tab", "State"))
        app.click(note(app, "State", "^Galecrest: Stunned"), x=0.2)
        note(app, "Why", "Galecrest gains Stunned")
        app.click(impike, y=0.1)
        note(app, "Why", r"= floor\(2 \* 37 \* 50 / 68 \* .*\n= 27$")

        app.click(app.find("page tab", "Breakpoints"))
        app.click(app.find("text", "Condition"))
        app.type("mana < 10")
        app.find("label", re.compile("unknown name “mana”"))
        app.key("ctrl+a")
        app.type("energy < 10\n")
        app.find("check box", "When energy < 10")
        app.click(app.find(None, "On an Event"))
        # GTK 4.22 gives menu items no name.
        app.find("menu item")
        app.key("Return")
        app.find("check box", "Damage is dealt")
        app.click("Previous Breakpoint")
        wait_current(app, "Diagram", "Impike → Impike: HP 225 → 198")
        app.key("shift+F8")
        wait_current(app, "Diagram", "Galecrest → Galecrest: Energy 14 → 9")
        app.click(app.find("page tab", "State"))
        note(app, "State", "^who = Galecrest · amount = 5$")

        app.click(app.find("label", "Galecrest: Energy 14 → 9", app.find("list", "Log")))
        app.key("Home")
        wait_current(app, "Diagram", "Start")
        app.key("F8")
        app.click(note(app, "Why", "^pay › change who.energy$"))
        self.cursor_is_at("change who.energy by ", "-amount")

    def test_a_formula_as_a_breakpoint(self):
        app = show_battle(self.open())
        script(app, "tackle,tackle", "yes,yes,yes")
        app.click("Stun")
        expect(app, "Round 2", "Impike: HP 198/225")
        app.click(app.find("page tab", "Breakpoints"))
        app.click(app.find("text", "Condition"))
        app.type("impike.hp < 200 and has(galecrest, stuned)\n")
        app.find("label", re.compile("“stuned”.*“stunned”"))
        app.key("Left", "Left", "Left")
        app.type("n\n")
        app.find("check box", "When impike.hp < 200 and has(galecrest, stunned)")
        app.click("Previous Breakpoint")
        wait_current(app, "Diagram", "Impike → Impike: HP 225 → 198")

    def test_why_in_one_sides_view(self):
        app = show_battle(self.open(design.sample("kingdoms")))
        app.click(app.find("page tab", "State"))
        app.click(note(app, "State", r"^\S+\xa0\d+ · "), x=0.06, y=0.2)
        note(app, "Why", "^This is one side’s view")
        asked = app.find("list item", None, app.find("list", "Why")).get_name()
        app.point(app.find("toggle button", "Calls"))
        app.find("label", re.compile("^Calls would give away what is hidden"))
        app.click(note(app, "Why", "^View Everything"))
        note(app, "Why", "^(Its template gives|The stat’s default is)")
        note(app, "Why", re.escape(asked))

    def test_a_lesson_from_the_welcome_page(self):
        app = self.start()
        app.click("One Turn, From Click to Update")
        app.find("label", "Verified")
        app.find("list", "Rule")
        app.key(*"nnnn")
        app.find("label", re.compile("^First the skill is paid for"))
        expect(app, "Impike: HP 225/225, Energy 29/33")

        diagram = app.find("list", "Diagram")
        app.click(app.find("label", re.compile(r": pay\(4\)$"), diagram))
        app.key("shift+Down", "shift+Down")
        app.click("Export")
        app.find(None, "Diagram…").queryAction().doAction(0)
        app.find("label", re.compile("^3 rows"))
        app.answer("Export a Diagram", "Export…")
        app.choose_file("Save the Diagram", self.path("rows.mmd"))
        app.find("label", "Exported the diagram")
        arrows = re.findall(r"^L\d+ \S+ L\d+: (\w+)", Path(self.path("rows.mmd")).read_text(), re.M)
        self.assertEqual(arrows, ["pay", "Energy", "targeted_skill"])

        # No pack is open, so the link opens the one that the replay holds.
        app.key("n")
        app.find("label", "7 of 14")
        app.click(note(app, "Why", "› let hits$"))
        self.app = app
        self.cursor_is_at("let hits = ", "chance(user.accuracy^2")


if __name__ == "__main__":
    harness.main()
