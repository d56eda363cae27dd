"""Typing through a real input method: IBus, with its Pinyin engine.

While Pinyin is being composed, Enter gives the letters as typed, Escape drops them, Space takes the first
candidate, and the arrows move among the candidates.
"""
import os
import re
import subprocess
import time

import design
import harness
from test_battle import expect, show_battle


def ibus(*arguments):
    return subprocess.run(["ibus", *arguments], capture_output=True, text=True).stdout.strip()


class InputMethod(design.DesignTest):
    def start(self, *arguments, env=None):
        # The address is in the test's folder, so that no other daemon of the machine is found.
        address = os.environ["IBUS_ADDRESS"] = f"unix:path={self.path('ibus')}"
        self.addCleanup(os.environ.pop, "IBUS_ADDRESS")
        daemon = subprocess.Popen(["ibus-daemon", "--panel=disable", "--emoji-extension=disable",
                                   "--config=/usr/libexec/ibus-memconf", f"--address={address}"],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)
        deadline = time.monotonic() + harness.PATIENCE
        while "libpinyin" not in ibus("list-engine"):
            self.assertLess(time.monotonic(), deadline, "IBus did not start, or has no Pinyin engine")
            time.sleep(0.05)
        return super().start(*arguments, env={"GTK_IM_MODULE": "ibus"})

    def use(self, engine):
        self.app.wait(lambda: ibus("engine", engine) == "" and ibus("engine") == engine, engine)

    def keys(self, *keys):
        """One at a time, since IBus may swap a key with one that comes while it is thinking."""
        for key in keys:
            self.app.key(key)
            self.app.rest()

    def type(self, text):
        self.keys(*({"\n": "Return", " ": "space"}.get(letter, letter) for letter in text))

    def holds(self, field, text):
        self.app.wait(lambda: harness.text_of(field) == text, f"the field to hold {text!r}")

    def test_the_grid_lets_the_input_method_go_first(self):
        app = self.open()
        self.use("libpinyin")
        self.cell("Impike, Name: Impike")
        self.type("boss\n")
        self.holds(app.wait_focus("text", "Name"), "boss")
        self.keys("Return")
        self.cell("Galecrest, Name: Galecrest")

        # None of these ends the edit or moves to another cell.
        self.type("nihao")
        self.keys("Down", "Up", "Tab", "Escape")
        self.type("nihao ")
        self.holds(app.wait_focus("text", "Name"), "你好")
        self.keys("Return")
        self.cell("Shellurk, Name: Shellurk")

        # Letters that were given up, or are still being composed, erase nothing.
        self.type("boss")
        self.keys("Escape", "Return", "Up")
        self.cell("Shellurk, Name: Shellurk")
        self.type("boss")
        names = [fighter["name"]["en"] for fighter in self.save()["fighters"][:3]]
        self.assertEqual(names, ["boss", "你好", "Shellurk"])

    def test_pickers_and_completion_let_it_go_first(self):
        app = self.open()
        self.use("libpinyin")
        self.keys("Right", "Right", "Return")
        search = app.wait_focus("text", "Type")
        self.type("shui")
        self.keys("Down", "Escape")
        self.type("ice\n")
        self.holds(search, "ice")
        self.keys("Return")
        self.cell("Impike, Type: Ice")

        self.table("Stats")
        app.wait_focus("table", "Stats")
        self.keys("Down")
        self.cell(re.compile("^HP, "))
        field = self.inspector("text", "Entry")
        app.scroll_to(field, app.find(None, "Inspector"))
        app.click(field)
        self.keys("ctrl+a")
        self.type("fig\n")
        completions = app.find("list", "Completions")
        self.type("h")
        self.keys("Down", "Escape")
        self.type("h\n")
        self.holds(field, "figh")
        app.find("list item", "fighter.hp", completions)
        self.keys("Tab")
        self.holds(field, "fighter.hp")

    def test_steps_let_it_go_first(self):
        pack = design.sample()
        pack["rules"].insert(0, {"id": "note", "steps": ["# Here: "]})
        app = self.open(pack)
        self.table("Rules")
        steps = self.inspector("text", "Steps")
        app.click(steps)
        self.use("libpinyin")
        self.keys("ctrl+End")
        # None of these breaks the line, indents it or leaves it.
        self.type("boss\n")
        self.type("nihao")
        self.keys("Down", "Up", "Tab", "Escape")
        self.type("nihaoo")
        self.keys("BackSpace")
        self.holds(steps, "# Here: boss")

        # A save neither takes nor drops what is being composed.
        self.assertEqual(self.save()["rules"][0]["steps"], ["# Here: boss"])
        self.type(" ")
        self.holds(steps, "# Here: boss你好")

    def test_the_keys_of_a_battle_are_letters_to_it(self):
        app = show_battle(self.open())
        expect(app, "Round 1")
        self.use("libpinyin")
        self.keys("slash")
        field = app.wait_focus(None, "Find")
        self.type("bwn")
        self.keys("Escape")
        self.type("bwfd\n")
        self.holds(field, "bwfd")
        self.keys("Escape")
        app.wait_gone("entry", "Find")

        self.keys("b")
        field = app.wait_focus("text", "Caption")
        self.type("boss")
        self.keys("Escape")
        self.type("stun\n")
        self.holds(field, "stun")
        self.keys("ctrl+Return")
        app.find("label", "1 of 1")


class DeadKeys(design.DesignTest):
    def test_a_dead_key_can_begin_a_cell(self):
        subprocess.run(["setxkbmap", "us", "-variant", "intl"], check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us"])
        app = self.open()
        self.cell("Impike, Name: Impike")
        app.key("dead_acute")
        app.type("Elan\n")
        app.key("Up")
        self.cell("Élan, Name: Élan")


if __name__ == "__main__":
    harness.main()
