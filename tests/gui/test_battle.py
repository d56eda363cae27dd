"""The Battle page. The figures come from the duel's rules."""
import os
import re

import design
import harness


def expect(app, *texts):
    """Waits for the stage to show something that begins with each of these."""
    stage = app.find(None, "Stage")
    for text in texts:
        app.find("label", re.compile("^" + re.escape(text)), stage)


def script(app, computer="", chances=""):
    app.click("Script")
    app.wait_focus("text", "Opening Choices")
    app.type(f"\t{computer}\t{chances}\n")
    app.wait_gone("text", "Chances")
    # The new run may not be shown yet, but it takes the place of a battle that has not begun.
    expect(app, "Round 1")


def export(app, path):
    app.choose_file("Export Replay", path)
    app.wait(lambda: os.path.exists(path), "the export")


def show_battle(app):
    app.click(app.find("page tab", "Battle"))
    return app


class Battle(design.DesignTest):
    def start_battle(self, pack=None):
        return show_battle(self.open(pack))

    def test_worked_example_by_clicking(self):
        app = self.start_battle()
        script(app, "wait,tackle", "yes,no,yes")
        expect(app, "Impike: HP 225/225, Energy 33/33", "Galecrest: HP 93/93, Energy 14/14")
        app.click("Wait")
        expect(app, "Round 2", "Impike: HP 225/225, Energy 33/33")
        app.click("Stun")
        expect(app, "Impike: HP 225/225, Energy 29/33", "Galecrest: HP 93/93, Energy 9/14 · Stunned 2")
        app.click("Poison")
        expect(app, "Galecrest: HP 1/93, Energy 9/14 · Stunned 2", "Player · Coffee ×1 · Health Tonic ×1")
        app.click("Lance")
        expect(app, "Winner: Player", "Impike: HP 225/225, Energy 25/33", "Galecrest: HP 0/93, Energy 9/14")
        app.find("label", "Galecrest takes 1 damage: HP 1 → 0 (excess 82)", app.find(None, "Log"))

        app.click("Previous Round")
        app.click("Previous Round")
        expect(app, "Round 2", "Galecrest: HP 93/93, Energy 14/14")
        app.key(*["greater"] * 7)
        app.click("Next Step")
        app.find("label", re.compile(r"^Battle → Stun: basic_skill\.use"), app.find(None, "Diagram"))
        line = app.find("list item", re.compile("^pay"), app.find("list", "Rule"))
        self.assertEqual(line.description, "Current line")

        # Another answer in round 2 drops what came after. The third chance is left for Lance.
        app.key("braceleft", "bracketright")
        app.find("push button", "Lance")
        app.key("1")
        expect(app, "Winner: Player", "Round 2", "Impike: HP 225/225, Energy 29/33")

    def test_edit_play_export_and_scrub(self):
        app = self.open()
        app.key(*["Right"] * 5)
        self.cell("Impike, Strength: 76")
        app.type("20\n")
        show_battle(app)
        script(app, "wait,wait,wait", "yes")
        app.click("Wait")
        expect(app, "Round 2")
        app.key("1")
        # Strength 20 is 30 in the forest, so the hit and the bleeding each deal 0.5 x 30 x 50 / 30 = 25.
        expect(app, "Round 3", "Galecrest: HP 43/93")
        app.click("Wait")
        expect(app, "Round 4", "Galecrest: HP 18/93")
        app.click("Run to End")
        app.find("push button", "Play Again")

        app.key("ctrl+e")
        export(app, self.path("fight.replay.json"))
        app.key("ctrl+o")
        app.choose_file(re.compile("^Open"), self.path("fight.replay.json"))
        app.find("label", "Verified")
        scrubber = app.find("slider", "Timeline")
        app.point(scrubber, 0.5)
        harness.xdotool("mousedown", 1)
        app.point(scrubber, 1.02)
        expect(app, "Winner")
        app.point(scrubber, -0.02)
        harness.xdotool("mouseup", 1)
        app.key("braceright")
        expect(app, "Round 1", "Impike: HP 225/225", "Galecrest: HP 93/93")
        app.key("braceright", "braceright")
        expect(app, "Round 3", "Galecrest: HP 43/93")

    def test_refused_skill_says_why(self):
        pack = design.sample()
        design.row(pack, "skills", "stun")["params"]["cost"] = 40
        app = self.start_battle(pack)
        stun = app.find("push button", "Stun")
        self.assertEqual(stun.description, "Needs 40 energy; Impike has 33")
        app.click(stun)
        app.find("list item", re.compile("= 33 >= 40\n= no$"), app.find("list", "Why"))
        expect(app, "Round 1")
        app.key("3")
        expect(app, "Round 2")

    def test_run_gives_the_keyboard_to_the_options(self):
        app = self.open()
        app.key("F5")
        app.wait_focus("push button", "Lance")
        app.key("Right", "Right", "Return")
        expect(app, "Round 2", "Impike: HP 225/225, Energy 33/33")

    def test_arrows_go_on_from_the_option_that_has_the_focus(self):
        app = self.start_battle()
        expect(app, "Round 1")
        app.click("Wait")
        expect(app, "Round 2")
        app.wait_focus("push button", "Wait")
        app.key("Left")
        app.wait_focus("push button", "Stun")
        # The next question has new buttons, and a cursor left on an old one was a crash.
        app.key("3")
        expect(app, "Round 3")
        app.wait_focus("push button", "Stun")
        app.key("Right")
        app.wait_focus("push button", "Wait")
        app.key("Down", "Up", "Page_Down")
        expect(app, "Round")

    def test_failure_links_to_its_place(self):
        pack = design.sample()
        design.row(pack, "rules", "strike")["steps"] = ["# No.", "change to.hp by power / (to.defence - 30)"]
        app = self.start_battle(pack)
        script(app, chances="yes")
        app.click("Lance")
        app.find("label", re.compile(r"^Rules › .* › Steps, line 2: .*zero"))
        self.assertEqual(app.find_all(None, re.compile(r"rules\.strike\.steps")), [])
        app.click("Show in Design")
        self.cursor_is_at("change to.hp by ", "power /")

    def test_a_battle_outlasts_a_typo(self):
        app = self.start_battle()
        script(app, "wait", "yes")
        app.click("Stun")
        expect(app, "Round 2")
        app.key("b")
        app.wait_title("Bookmark")
        app.type("So far")
        app.key("ctrl+Return")
        app.find("label", re.compile("So far"))
        pack = design.sample()
        design.row(pack, "rules", "strike")["steps"] = ["change to.hp by powr"]
        self.write(pack)
        app.find("label", re.compile(r"Rules › .* › Steps, line 1, column 17: .*powr"))
        self.write()
        expect(app, "Round 2", "Galecrest: HP 93/93, Energy 14/14 · Stunned")
        app.find("label", re.compile("So far"))

    def test_a_bad_seed_is_left_for_an_option(self):
        app = self.start_battle()
        app.find("push button", "Stun")
        app.click(app.find("text", "Seed"))
        app.type("h")
        app.click("Stun")
        app.find("label", "The Battle Cannot Start")

    def test_a_question_names_who_is_asked(self):
        pack = design.sample()
        design.row(pack, "questions", "play_turn")["prompt"] = "Move"
        self.start_battle(pack).find("label", "Impike: Move")

    def test_target_is_picked_on_the_stage(self):
        app = self.start_battle(design.sample("party"))
        stage = app.find(None, "Stage")
        app.find("label", re.compile("^What will"))
        app.key("1")
        app.find("label", re.compile("^Pick a target for"))
        app.click(app.find("label", re.compile("^Skeleton: "), stage))
        app.find("label", re.compile("^What will"))
        app.key("slash")
        app.wait_focus(None, "Find")
        app.type("on Skeleton")
        app.find("label", re.compile(" uses .* on Skeleton$"), app.find("list", "Log"))

    def test_a_breakpoint_stops_on_its_line_and_why_shows_the_sum(self):
        app = self.start_battle()
        script(app, "wait", "yes")
        app.click("Lance")
        expect(app, "Winner: Player")
        app.key("Home", "slash")
        app.wait_focus(None, "Find")
        app.type("hp < 20\n")
        expect(app, "Galecrest: HP 10/93")
        app.key("Escape")
        app.click(app.find("label", "2", app.find("list item", re.compile(r"^change to\.hp"))))
        app.click("Next Breakpoint")
        app.find("label", "Bleeding → Galecrest: strike(Impike, 0.5)")
        app.key("period")
        expect(app, "Galecrest: HP 0/93")
        app.click(app.find("page tab", "Why"))
        app.find("list item", re.compile(r"= floor\(0\.5 \* 100 \* 50 / 30 \* .*\n= 83$"))


if __name__ == "__main__":
    harness.main()
