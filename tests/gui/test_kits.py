"""Waves on an encounter's board, and a recipe's form."""
import re

import design
import harness


def monsters(pack):
    """Each entrant of the first encounter's second side, as (fighter, wave, slot, place)."""
    return [(each["fighter"], each.get("stats", {}).get("wave", 1), each.get("slot", number),
             each.get("place", "field"))
            for number, each in enumerate(pack["encounters"][0]["sides"][1]["fighters"], 1)]


class Kits(design.DesignTest):
    def test_waves(self):
        pack = design.sample("party")
        pack["encounters"][0]["sides"][1]["fighters"] = ["crypt_rat", "skeleton", "ghoul"]
        app = self.open(pack)
        self.table("Encounters")
        self.press("Monsters: add a wave")
        self.pick("Gargoyle")
        app.drag((self.inspector("push button", "Monsters, wave 1, slot 2: Skeleton"), 0.5, 0.5),
                 (self.inspector("push button", "Monsters, wave 2, slot 3: empty"), 0.5, 0.5))
        self.inspector("push button", "Monsters, wave 2, slot 3: Skeleton")
        self.press("Monsters, wave 1, slot 1: Crypt Rat")
        self.pick("Remove")
        self.press("Monsters, wave 2, slot 1: Gargoyle")
        app.find(None, "Picker")
        app.key("Escape")
        app.wait_focus("push button", "Monsters, wave 2, slot 1: Gargoyle")
        app.key("alt+Up")
        app.wait_focus("push button", re.compile("^Monsters, wave 1, slot .: Gargoyle"))
        self.assertEqual(monsters(self.save()), [("skeleton", 2, 3, "waiting"), ("ghoul", 1, 3, "field"),
                                                 ("gargoyle", 1, 1, "field")])


if __name__ == "__main__":
    harness.main()
