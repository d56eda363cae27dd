"""The editor of steps, and the forms of the inspector."""
import re

import design
import harness

MAIN = ["next round", "jab(ox)", "finish"]


def game(*steps):
    """An ox is jabbed once. These are the steps of the jab."""
    return {"format": "fray-pack", "version": 2, "id": "p", "stats": [{"id": "hp", "kind": "pool"}],
            "constants": {"sharpness": 3},
            "fighters": [{"id": "ox", "name": "Ox", "stats": {"hp": 20}}],
            "effects": [{"id": "burn"}, {"id": "chill"}],
            "rules": [{"id": "main", "steps": MAIN},
                      {"id": "jab", "description": "A quick one.", "params": "who: fighter", "steps": steps}],
            "encounters": [{"id": "field", "rule": "main",
                            "sides": [{"id": "farm", "fighters": [{"fighter": "ox", "as": "ox"}]}]}]}


class Steps(design.DesignTest):
    def open_jab(self, *steps):
        app = self.open(game(*steps))
        self.go("jab")
        self.cell("jab, Name: jab")
        app.click(self.inspector("text", "Steps"), x=0.9)
        app.key("ctrl+End")
        return app

    def steps(self, rule="jab"):
        return design.row(self.save(), "rules", rule)["steps"]

    def holds(self, *lines):
        self.app.wait(lambda: harness.text_of(self.inspector("text", "Steps")) == "\n".join(lines), lines)

    def completions(self, first):
        """Waits for the list to begin with this name, and gives all its names."""
        def names():
            shown = self.app.find_all("list item", None, self.app.find("list", "Completions"))
            return [row.name for row in shown] if shown and shown[0].name == first else None
        return self.app.wait(names, f"the completion {first!r}")

    def click_line_number(self, line):
        steps = self.inspector("text", "Steps")
        self.app.click(steps, x=12 / self.app.box(steps)[2], y=(16 * line - 2) / self.app.box(steps)[3])

    def test_a_rule_is_typed_mended_and_stopped_in(self):
        pack = game()
        del pack["rules"][1]
        app = self.open(pack)
        self.table("Rules")
        app.wait_focus("table", "Rules")
        app.key("ctrl+n")
        app.wait_focus("text", "Name")
        app.type("Jab\n")
        self.inspector("label", "Jab")
        app.click(self.inspector("text", "Params"))
        app.type("who: fig")
        self.completions("fighter")
        app.key("Tab")
        app.click(self.inspector("text", "Steps"))
        app.type("let harm = sharpnes * 2\nif who.hp > harm:\nchange who.hp by -harm")
        self.inspector("label", re.compile("^Line 1: .*“sharpness”"))

        app.key("F4")
        self.cursor_is_at("let harm = ", "sharpnes ")
        app.key("Right", "Right", "ctrl+space")
        self.completions("sharpness")
        app.key("Tab")
        self.problems("No problems")
        self.click_line_number(3)
        app.key("ctrl+Home")
        app.type("# Twice as sharp.\n")
        self.assertEqual(self.steps(), ["# Twice as sharp.", "let harm = sharpness * 2", "if who.hp > harm:",
                                        "  change who.hp by -harm"])

        app.key("F5")
        app.find("label", re.compile("^Breakpoint: .*, line 4: change who.hp by -harm$"))
        line = app.find("list item", "change who.hp by -harm", app.find("list", "Rule"))
        self.assertEqual(line.description, "Current line")
        app.key("End")
        app.find("label", re.compile("^Ox: .*14/20"), app.find(None, "Stage"))

    def test_a_step_is_found_by_intent_and_its_blanks_are_filled_in(self):
        app = self.open_jab("if who.hp > 0:")
        app.key("ctrl+Return")
        self.pick("status")
        self.inspector("label", re.compile("^Fill in"))
        self.assertEqual(self.completions("burn")[:2], ["burn", "chill"])
        app.key("Down", "Down", "Return")
        self.holds("if who.hp > 0:", "  apply chill to who")
        app.key("ctrl+z", "ctrl+z")
        self.holds("if who.hp > 0:")

        self.press("Add to Steps")
        self.pick("damage")
        self.inspector("label", re.compile("^Fill in"))
        app.type("ox.hpp")
        app.key("BackSpace")
        app.type("\t7\t\nfinish")
        self.holds("if who.hp > 0:", "  change ox.hp by -7", "  finish")

    def test_undo_is_the_packs_and_a_save_takes_half_a_word(self):
        app = self.open_jab("next round")
        app.type("\nlet a = 1\nlet b = sharp")
        self.completions("sharpness")
        self.assertEqual(self.steps(), ["next round", "let a = 1", "let b = sharp"])
        app.key("ctrl+z")
        self.holds("next round", "let a = 1")
        self.cursor_is_at("let a = 1")
        app.key("ctrl+z")
        self.holds("next round")
        app.key("ctrl+shift+z")
        self.holds("next round", "let a = 1")

    def test_a_name_is_explained_followed_and_renamed(self):
        app = self.open_jab("let harm = 2", "change who.hp by -harm")
        app.key("F12")
        self.cursor_is_at("let ", "harm")
        app.key("F2")
        self.pick("hurt")
        self.holds("let hurt = 2", "change who.hp by -hurt")

        self.go("jab(ox")
        self.cursor_is_at("", "jab(ox)")
        steps = self.inspector("text", "Steps")
        app.point(steps, x=42 / app.box(steps)[2], y=30 / app.box(steps)[3])
        app.find("label", re.compile(r"^jab\(who: fighter\)\nA quick one"))
        app.key("shift+F1")
        self.inspector("label", re.compile("A quick one"))
        app.key("F12")
        self.cell("jab, Name: jab")

    def test_a_formula_is_completed_and_checked_while_it_is_typed(self):
        pack = game()
        pack["rules"].insert(0, {"id": "sum", "params": "who: fighter", "returns": "number", "value": "1",
                                 "requires": []})
        app = self.open(pack)
        self.table("Rules")
        self.press("Leave Out Requires")
        app.click(self.inspector("text", "Value"), x=0.9)
        app.type(" * who.max")
        self.completions("max_hp")
        app.key("Tab")
        app.type(" / sharpnses")
        self.inspector("label", re.compile("did you mean “sharpness”"))
        app.key("BackSpace", "BackSpace", "BackSpace")
        self.completions("sharpness")
        app.key("Tab")
        self.assertEqual(self.save()["rules"][0], {"id": "sum", "params": "who: fighter", "returns": "number",
                                                   "value": "1 * who.max_hp / sharpness"})

    def test_a_list_opens_by_typing(self):
        pack = game()
        pack["rules"][0]["lifeline"] = "caller"
        app = self.open(pack)
        self.table("Rules")
        self.press("Lifeline")
        app.find(None, "Picker")
        app.key("Escape")
        app.wait_focus("push button", "Lifeline")
        app.type("The Crowd\n")
        self.assertEqual(self.save()["rules"][0]["lifeline"], "The Crowd")

    def test_a_fighter_gets_a_translation_a_skill_and_a_portrait(self):
        with open(self.path("face.png"), "wb") as file:
            file.write(b"not an image, which must do no harm")
        app = self.open()
        app.click("Language of the Pack’s Texts")
        self.pick("zh_CN")
        app.click(self.inspector("text", "Description"))
        app.type("hao")
        app.click(self.inspector("push button", "Add to Skills"))
        self.pick("bite")
        app.wait_focus("push button", "Skills 4")
        app.key("alt+Up")
        app.click(self.inspector("push button", "Choose a Portrait"))
        app.choose_file("Choose a Portrait", self.path("face.png"))
        app.wait(lambda: harness.text_of(self.inspector("text", "Portrait")) == "face.png", "the portrait")
        impike = design.row(self.save(), "fighters", "impike")
        self.assertEqual((impike["description"], impike["skills"], impike["portrait"]),
                         ({"zh_CN": "hao"}, ["lance", "stun", "bite", "wait"], "face.png"))


if __name__ == "__main__":
    harness.main()
