"""The step editor and the forms of the inspector."""
import re

import design
import harness

STRIKE = "strike (from: user, to: target, power: power)"
BLEED = "apply bleeding to target"


class Steps(design.DesignTest):
    def open_lance(self):
        app = self.open()
        self.go("lance")
        self.cell("Lance, Name: Lance")
        return app

    def line(self, text):
        return self.inspector("list item", text)

    def lance_steps(self):
        return design.row(self.save(), "skills", "lance")["steps"]

    def test_steps_are_added_nested_moved_and_copied_by_key(self):
        strike, bleed = design.row(design.sample(), "skills", "lance")["steps"]
        app = self.open_lance()
        app.click(self.line(STRIKE))
        app.wait_focus("text", "from")
        app.key("Escape")
        app.wait_focus("list item", STRIKE)
        app.key("Insert")
        self.pick("if")
        app.wait_focus("text", "Test")
        app.type("target.hp > 0\n")
        app.key("Escape")
        app.wait_focus("list item", "if target.hp > 0:")
        app.key("Down", "Down")
        app.wait_focus("list item", BLEED)
        app.key("alt+Right", "ctrl+c", "ctrl+v")
        app.wait(lambda: len(app.find_all("list item", BLEED)) == 2, "the pasted step")
        app.key("alt+Left", "alt+Up", "alt+Up")
        condition = {"do": "if", "test": "target.hp > 0", "then": [bleed]}
        self.assertEqual(self.lance_steps(), [bleed, strike, condition])
        app.key("Delete")
        self.assertEqual(self.lance_steps()[0], strike)

    def test_several_steps_are_copied_moved_and_deleted(self):
        strike, bleed = design.row(design.sample(), "skills", "lance")["steps"]
        app = self.open_lance()
        app.click(self.line(STRIKE))
        app.wait_focus("text", "from")
        app.key("Escape")
        app.wait_focus("list item", STRIKE)
        app.key("shift+Down", "ctrl+c", "ctrl+v")
        app.wait(lambda: len(app.find_all("list item", BLEED)) == 2, "the pasted steps")
        app.key("alt+Up")
        self.assertEqual(self.lance_steps(), [strike, strike, bleed, bleed])
        app.key("Up")
        harness.xdotool("keydown", "shift")
        app.click(app.find_all("list item", BLEED)[0])
        harness.xdotool("keyup", "shift")
        app.key("Delete")
        self.assertEqual(self.lance_steps(), [bleed])

    def test_parameters_are_reordered_and_an_empty_list_is_left_out(self):
        a, b = {"id": "a", "type": "number"}, {"id": "b", "type": "flag"}
        app = self.open({"format": "fray-pack", "version": 1, "id": "p", "fighters": [{"id": "f"}],
                         "rules": [{"id": "mix", "params": [a, b], "requires": [], "steps": []},
                                   {"id": "stir", "returns": "number", "value": "mix(1, yes)"}]})
        self.table("Rules")
        self.press("Leave Out Requires")
        self.press("Params 2: ID", "text")
        app.key("alt+Up")
        app.wait_focus("text", "Params 1: ID")
        mix, stir = self.save()["rules"]
        self.assertEqual((mix, stir["value"]), ({"id": "mix", "params": [b, a], "steps": []}, "mix(yes, 1)"))

    def test_a_new_step_asks_for_its_main_value_and_a_list_opens_by_typing(self):
        app = self.open({"format": "fray-pack", "version": 1, "id": "p", "fighters": [{"id": "f"}],
                         "rules": [{"id": "end", "lifeline": "caller", "steps": [{"do": "round"}]}]})
        self.table("Rules")
        app.click(self.line("begin the next round"))
        app.key("Escape", "Insert")
        self.pick("finish")
        app.wait_focus("text", "Winners")
        app.key("Escape")
        self.press("Lifeline")
        app.find(None, "Picker")
        app.key("Escape")
        app.wait_focus("push button", "Lifeline")
        app.type("The Crowd\n")
        self.assertEqual(self.save()["rules"][0]["lifeline"], "The Crowd")

    def test_the_keyboard_is_back_on_a_step_after_its_menu(self):
        app = self.open_lance()
        app.click(self.line(BLEED), button=3)
        app.find("menu item")
        app.key("Escape")
        app.wait_gone("menu item")
        app.wait_focus("list item", BLEED)

    def test_a_step_is_dragged(self):
        strike, bleed = design.row(design.sample(), "skills", "lance")["steps"]
        app = self.open_lance()
        app.drag((self.line(STRIKE), 0.5, 0.5), (self.line(BLEED), 0.5, 0.8))
        self.assertEqual(self.lance_steps(), [bleed, strike])

    def test_a_formula_is_completed_and_checked_while_it_is_typed(self):
        app = self.open_lance()
        app.click(self.line(STRIKE))
        app.click(app.find("text", "power", self.inspector("list", "Steps")), x=0.9)
        app.type(" * user.stre")
        app.find("list item", "strength")
        app.key("Tab")
        app.type(" / damage_scael")
        self.inspector("label", re.compile("did you mean “damage_scale”"))
        self.assertEqual(app.title(), "Duel – Fray")
        app.key("BackSpace", "BackSpace")
        app.find("list item", "damage_scale")
        app.key("Tab")
        # Saving takes what is being typed.
        app.key("ctrl+s")
        app.wait(lambda: design.row(self.read(), "skills", "lance")["steps"][0]["power"]
                 == "power * user.strength / damage_scale", "the formula to be saved")

    def test_a_fighter_gets_a_translation_a_skill_and_a_portrait(self):
        with open(self.path("face.png"), "wb") as file:
            file.write(b"not an image, which must do no harm")
        app = self.open()
        app.click(self.inspector("text", "Description (zh_CN)"))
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

    def test_a_look_up_table_is_edited_level_by_level(self):
        app = self.open()
        self.go("affinity")
        app.click(self.inspector("push button", "Add to Fire"))
        self.pick("rocks")
        app.wait_focus("text", "Rocks")
        app.type("2\n")
        self.assertEqual(self.save()["tables"][0]["values"]["fire"],
                         {"forest": 1.5, "water": 0.5, "rocks": 2})


if __name__ == "__main__":
    harness.main()
