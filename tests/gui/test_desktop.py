"""The window among others: its size, files dropped on it, and files that come through a portal."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from xml.etree import ElementTree

import design
import harness
from harness import xdotool

HERE = os.path.dirname(os.path.abspath(__file__))


def size():
    return re.search(r"\d+x\d+", xdotool("getactivewindow", "getwindowgeometry"))[0]


class Desktop(design.DesignTest):
    def lasting_settings(self):
        """Other tests keep their settings in memory."""
        return {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": self.path(".config")}

    def restart(self):
        self.app.key("ctrl+w")
        self.assertEqual(self.app.process.wait(harness.PATIENCE), 0)
        self.app = self.start(env=self.lasting_settings())
        return self.app

    def test_the_window_opens_as_it_was_closed(self):
        os.makedirs(self.path(".config/glib-2.0/settings"))
        with open(self.path(".config/glib-2.0/settings/keyfile"), "w") as file:
            file.write("[example/fray/Fray]\nwindow-width=99999999\nwindow-height=-4\n"
                       "window-maximized=perhaps\n")
        app = self.app = self.start(env=self.lasting_settings())
        frame = app.root[0]
        xdotool("getactivewindow", "windowsize", 1100, 780)
        app.wait(lambda: size() == "1100x780" and app.box(frame)[2] <= 1100, "the new size")
        app.insist(lambda: app.click("Maximize"), lambda: app.box(frame)[2] > 1400, "the whole screen")

        app = self.restart()
        app.wait(lambda: size() == "1440x900", "the whole screen again")
        app.insist(lambda: app.click("Maximize"), lambda: size() == "1100x780", "the size from before")

    def drop(self, *paths):
        app = self.app
        source = subprocess.Popen([sys.executable, os.path.join(HERE, "drag-source.py"), *paths],
                                  env=dict(os.environ, GTK_A11Y="none", GDK_DEBUG="gl-disable"))
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        app.wait(lambda: int(xdotool("getactivewindow", "getwindowpid")) == source.pid, "the files")
        xdotool("getactivewindow", "windowmove", "--sync", 5, 5)
        app.drag_from((30, 30), (720, 600))

    def test_dropped_packs_open_and_a_dropped_sheet_is_imported(self):
        shutil.copy(os.path.join(design.SAMPLES, "fleet.fray.json"), self.path("a fleet.fray.json"))
        with open(self.path("in.csv"), "w") as file:
            file.write("id,hp\nimpike,151\n")
        app = self.app = self.start()
        self.drop(self.write())
        app.wait_title("Duel – Fray")
        self.drop(self.path("in.csv"))
        app.wait_title("Import Into Fighters")
        app.click("Import")
        app.wait(lambda: xdotool("search", "--name", "• Duel", "windowactivate") == "")
        self.assertEqual(design.row(self.save(), "fighters", "impike")["stats"]["hp"], 151)

        self.drop(self.path("a fleet.fray.json"), self.path("game.fray.json"))
        titles = {"Fleet – Fray", "Duel – Fray"}
        app.wait(lambda: {window.name for window in app.root if window is not None} == titles, "two windows")

    def test_a_pack_alone_in_a_portal_asks_for_its_folder(self):
        pack = design.sample()
        pack["fighters"][0]["portrait"] = "face.png"
        portal = os.path.join(os.environ["XDG_RUNTIME_DIR"], "doc")
        os.makedirs(portal, exist_ok=True)
        alone = shutil.copy(self.write(pack), tempfile.mkdtemp(dir=portal))
        app = self.app = self.start(alone)
        app.answer("Allow Access to the Pack’s Folder?", "Choose Folder…")
        app.choose_file("Choose the Pack’s Folder", self.folder)

        def recent():
            path = self.path(".data/recently-used.xbel")
            entries = ElementTree.parse(path).getroot() if os.path.exists(path) else []
            return [entry.get("href") for entry in entries if entry.get("href").endswith(".json")]
        app.wait(lambda: recent() == [f"file://{self.folder}/game.fray.json"], "the pack from its own folder")

    def test_a_change_that_nothing_announces_is_seen_on_coming_back(self):
        pack = design.sample()
        # The folder that is watched hears nothing of a write through a link in another.
        os.mkdir(self.path("elsewhere"))
        os.link(self.write(), self.path("elsewhere/link"))
        app = self.app = self.start("game.fray.json")
        app.wait_focus("table")
        app.key("ctrl+o")
        app.wait_title("Open a Pack or a Replay")
        with open(self.path("elsewhere/link"), "w") as file:
            json.dump(dict(pack, name="Changed"), file)
        app.click("Cancel")
        app.wait_title("Changed – Fray")


if __name__ == "__main__":
    harness.main()
