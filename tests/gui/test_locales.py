"""The window in other locales: Chinese words, and the same numbers everywhere."""
import re

import polib

import design
import harness
import locales
import translate
import widgets


class Locales(design.DesignTest):
    def edit(self, env):
        """Types numbers and a formula, and returns the bytes that are saved."""
        self.app = app = self.start(self.write(), env=env)
        app.wait_focus("table")
        app.key("Right", "Right", "Right")
        app.type("*1.5\n")
        self.go("stun")
        app.find("table cell", re.compile("^震慑"))
        app.key("Right", "Right", "Right")
        app.type("0.25\t")
        app.key("Left")
        app.find("table cell", re.compile(r"power\W+0\.25$"))
        app.key("Right")
        app.type("1,5\n")
        pack = self.save()
        self.assertEqual(pack["fighters"][0]["stats"]["hp"], 225)
        self.assertEqual(design.row(pack, "skills", "stun")["params"],
                         {"cost": 4, "duration": 1.5, "power": 0.25})
        # The live rate needs the formulas, with their points, to be read and run.
        app.find(None, re.compile(r"\d\.\d+%.\(?\d+\.\d+ "))
        app.stop()
        with open(self.path("game.fray.json"), "rb") as file:
            return file.read()

    def test_typed_numbers_read_the_same(self):
        # LANGUAGE counts only once a locale is set, so Chinese words prove that the window took each.
        self.assertEqual(len({self.edit(locales.environment(name, "zh_CN")) for name in locales.KNOWN}), 1)

    def test_every_page_is_chinese_and_fits(self):
        catalog = polib.pofile(str(translate.ROOT / "po/zh_CN.po"))
        # What is all in lower case may be an id.
        english = {entry.msgid.replace("_", "") for entry in catalog
                   if entry.msgid != entry.msgstr and not entry.msgid.islower()}
        app = self.start("duel", env=locales.environment("zh_CN"))
        app.wait_focus("table")
        harness.xdotool("getactivewindow", "windowsize", 1280, 720)
        for key, sign in (("alt+1", "没有问题"), ("F5", "炎枪鬼要做什么？"), ("alt+3", "未打开回放"),
                          ("alt+4", "最短的战斗")):
            app.key(key)
            app.find(None, sign)
            names = {widget.name for widget in widgets.Reading(app.root).top if widget.is_shown()}
            self.assertEqual(names & english, set())
            app.wait(lambda: "1280x720" in harness.xdotool("getactivewindow", "getwindowgeometry"), "a fit")

    def test_a_tooltip_keeps_to_one_line(self):
        def surfaces():
            return set(harness.xdotool("search", "--onlyvisible", "--name", "").split())

        def size(surface):
            told = harness.xdotool("getwindowgeometry", surface)
            return tuple(map(int, re.search(r"(\d+)x(\d+)", told).groups()))
        app = self.start(env=locales.environment("zh_CN"))
        menu, before = app.find(None, "主菜单"), surfaces()
        app.point(menu)
        # A surface begins as one pixel, and GTK gives each a focus window that stays so.
        width, height = max(app.wait(lambda: set(map(size, surfaces() - before)) - {(1, 1)}, "the tooltip"))
        # Three characters side by side; broken in two lines, they are about as high as wide.
        self.assertGreater(width, 1.4 * height)


if __name__ == "__main__":
    harness.main()
