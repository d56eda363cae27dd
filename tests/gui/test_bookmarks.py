"""Bookmarks that no file holds are never dropped without a question, and outlive a crash."""
import glob
import os
import re

import design
import harness
from test_battle import expect, export, show_battle
from test_replay import FIXTURES, load

QUESTION = "Export Bookmarks?"


class Bookmarks(design.DesignTest):
    def caption(self, text):
        self.app.key("b")
        self.app.wait_focus("text", "Caption")
        self.app.type(text)
        self.app.key("ctrl+Return")
        self.app.wait(lambda: self.app.title() != "Bookmark", "the dialog to close")
        self.app.find("label", text)

    def captioned_battle(self):
        app = show_battle(self.open())
        app.click("Stun")
        expect(app, "Round 2")
        self.caption("Stunning")
        return app

    def cancel(self, caption):
        self.app.answer(QUESTION, "Cancel")
        self.app.find("label", caption)

    def test_a_new_battle_asks_first(self):
        app = self.captioned_battle()
        for key in "ctrl+shift+r", "F5":
            app.key(key)
            self.cancel("Stunning")
        app.click(app.find("text", "Seed"))
        app.type("7\n")
        self.cancel("Stunning")
        self.assertEqual(harness.text_of(app.find("text", "Seed")), "1")
        expect(app, "Round 2")

        app.key("F5")
        app.answer(QUESTION, "Export…")
        export(app, self.path("kept.replay.json"))
        expect(app, "Round 1")
        app.wait_gone("label", "Stunning")
        kept = self.read("kept.replay.json")
        self.assertEqual([each["caption"] for each in kept["bookmarks"]], ["Stunning"])

        self.caption("Given up")
        app.key("F5")
        app.answer(QUESTION, "Discard")
        app.wait_gone("label", "Given up")

    def test_edits_of_the_pack_lose_none(self):
        app = self.captioned_battle()
        pack = design.sample()
        pack["encounters"], pack["tests"] = pack["encounters"][1:], []
        self.write(pack)
        app.answer(QUESTION, "Cancel")
        app.find("label", "The Encounter Is Gone")
        self.write()
        app.find("label", "Stunning")

        # The battle is another from its start, so the caption is left with a timeline that is out of sight.
        pack = design.sample()
        pack["fighters"][0]["stats"]["hp"] = 99
        self.write(pack)
        app.find("label", re.compile("bookmarks stay with the timeline “Original”"))
        app.key("ctrl+w")
        app.answer(QUESTION, "Export…")
        app.choose_file("Export Replay", self.path("kept.replay.json"))
        self.assertEqual(app.process.wait(harness.PATIENCE), 0)
        kept = self.read("kept.replay.json")
        self.assertEqual(kept["bookmarks"][0]["caption"], "Stunning")
        self.assertEqual(kept["pack"]["fighters"][0]["stats"]["hp"], 150)

    def test_a_replay_asks_until_it_is_exported(self):
        replay = os.path.join(FIXTURES, "skirmish.replay.json")
        app = self.app = self.start(replay)
        expect(app, "Knight")
        self.caption("At the start")
        app.key("ctrl+o")
        app.choose_file("Open a Pack or a Replay", replay)
        self.cancel("At the start")
        app.key("ctrl+q")
        self.cancel("At the start")

        app.key("ctrl+e")
        export(app, self.path("kept.replay.json"))
        app.find("label", "Exported kept.replay.json")
        app.key("ctrl+w")
        self.assertEqual(app.process.wait(harness.PATIENCE), 0)
        self.assertEqual(len(load(self.path("kept.replay.json"))["bookmarks"]), 1)

    def drafted_captions(self):
        """Those of each draft."""
        drafts = glob.glob(self.path(".state/fray/drafts/*.replay.json"))
        try:
            return [[each["caption"] for each in load(draft)["bookmarks"]] for draft in drafts]
        except FileNotFoundError:
            return None

    def test_a_battles_captions_survive_a_kill_until_they_are_exported(self):
        app = self.captioned_battle()
        app.wait(lambda: self.drafted_captions() == [["Stunning"]], "a draft")
        app.stop()

        app = self.app = self.start("game.fray.json")
        app.answer("Restore Unsaved Work?", "Later")
        app.stop()

        app = self.app = self.start()
        app.find("label", "Bookmarks in game.fray.json")
        app.click("Restore")
        app.find("label", "Verified")
        app.key("n")
        app.find("label", "Stunning")
        app.key("ctrl+w")
        self.cancel("Stunning")
        self.assertEqual(self.drafted_captions(), [["Stunning"]])

        app.key("ctrl+e")
        export(app, self.path("kept.replay.json"))
        app.wait(lambda: self.drafted_captions() == [], "the draft to go")
        self.assertEqual(self.read("kept.replay.json")["bookmarks"][0]["caption"], "Stunning")

    def test_a_replays_draft_is_offered_with_it_and_goes_when_discarded(self):
        replay = os.path.join(FIXTURES, "skirmish.replay.json")
        app = self.app = self.start(replay)
        expect(app, "Knight")
        self.caption("At the start")
        app.wait(lambda: self.drafted_captions() == [["At the start"]], "a draft")
        app.stop()

        app = self.app = self.start(replay)
        app.answer("Restore Unsaved Work?", "Restore")
        app.find("label", "At the start")
        app.key("ctrl+w")
        app.wait_title(QUESTION)
        app.click("Discard")
        self.assertEqual(app.process.wait(harness.PATIENCE), 0)
        self.assertEqual(os.listdir(self.path(".state/fray/drafts")), [])


if __name__ == "__main__":
    harness.main()
