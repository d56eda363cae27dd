"""The deck-builder, played by clicking on the stage."""
import re

import harness
from test_battle import expect


class Deck(harness.GuiTest):
    def on_stage(self, app, text):
        return app.find("label", re.compile("^" + re.escape(text)), app.find(None, "Stage"))

    def test_a_turn_by_clicking_cards_and_enemies(self):
        app = self.start("deck")
        app.wait_focus("table")
        app.key("F5")
        # With the first seed, the hand has Glare and three Raps, and the second rat means to nip.
        expect(app, "Lamplighter · Energy: 3", "Lamplighter’s Draw pile: 5 cards",
               "Lamplighter’s Relics: Tinderbox", "Cellar Rat 2 · Intent: Nip 6")
        app.click(self.on_stage(app, "Lamplighter’s Hand: Rap (1)"))
        app.click(self.on_stage(app, "Cellar Rat: HP 19/19"))
        expect(app, "Cellar Rat: HP 12/19", "Lamplighter · Energy: 2", "Lamplighter’s Discards: 1 card")

        # Dazzled takes 30% off the 6, and the rest is rounded down.
        app.click(self.on_stage(app, "Lamplighter’s Hand: Glare (0)"))
        app.click(self.on_stage(app, "Cellar Rat 2: HP 19/19"))
        expect(app, "Cellar Rat 2 · Intent: Nip 4")
        app.click("End turn")
        expect(app, "Round 2", "Lamplighter: HP 56/60", "Lamplighter’s Draw pile: 0 cards")


if __name__ == "__main__":
    harness.main()
