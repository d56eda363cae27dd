"""Drives the real window: finds widgets over AT-SPI, and uses real keys and clicks through xdotool.

A test file subclasses GuiTest and ends with `harness.main()`. To run one by hand:
    FRAY=build/src/app/fray tests/gui/headless.sh /usr/bin/python3 tests/gui/test_files.py [TEST...]
Each step waits for what it needs.
"""
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest

import pyatspi
from gi.repository import GLib

import widgets

PATIENCE = float(os.environ.get("FRAY_TEST_PATIENCE", 120))
WIDEST_FRAME = 70


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], stderr=subprocess.DEVNULL, text=True)


def matches(pattern, text):
    """A string must be the whole text; a compiled expression may be found anywhere in it."""
    return bool(pattern.search(text)) if isinstance(pattern, re.Pattern) else pattern == text


def has_role(role, wanted):
    """GTK 4.8 calls a toggle button a push button."""
    return role == wanted or {role, wanted} == {"toggle button", "push button"}


def text_of(node):
    """What an entry or a label holds."""
    text = node.queryText()
    return text.getText(0, text.characterCount)


def has_state(node, state):
    return node.getState().contains(state)


def is_enabled(node):
    return has_state(node, pyatspi.STATE_SENSITIVE)


def is_focused(node):
    return has_state(node, pyatspi.STATE_FOCUSED)


def ancestors(node):
    """From its parent up to its window."""
    while node.parent.getRoleName() != "application":
        node = node.parent
        yield node


def extents(node):
    return tuple(node.queryComponent().getExtents(pyatspi.WINDOW_COORDS))


class Replaced(AssertionError):
    """The widget that a step is about has gone, as those of a study do each time that it shows more."""


class App:
    """One running `fray`."""

    def __init__(self, *arguments, folder, env=None):
        self.log = tempfile.TemporaryFile("w+")
        environment = dict(os.environ, G_DEBUG="fatal-warnings", GDK_DEBUG="gl-disable",
                           GDK_DISABLE="gl,vulkan",
                           XDG_STATE_HOME=f"{folder}/.state", XDG_DATA_HOME=f"{folder}/.data")
        # Answering over AT-SPI leaks inside GTK.
        environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        # Only a build for a newer GTK has this.
        true_bounds = os.path.abspath(os.environ["FRAY"] + "/../../../tests/gui/libtrue-bounds.so")
        if os.path.exists(true_bounds):
            environment["LD_PRELOAD"] = true_bounds
            environment["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
        environment.update(env or {})
        command = [os.path.abspath(os.environ["FRAY"]), *map(str, arguments)]
        self.process = subprocess.Popen(command, cwd=folder, env=environment,
                                        stdout=self.log, stderr=self.log)
        self.root, self.last_read = None, []
        self.searches = {}  # How each widget was found, by its path.

    def connect(self):
        def mine():
            for app in pyatspi.Registry.getDesktop(0):
                if app is not None and app.get_process_id() == self.process.pid and app.childCount:
                    return [app]
        self.root = self.wait(mine, "the application")[0]
        self.root.set_cache_mask(pyatspi.cache.NONE)
        self.wait(lambda: int(xdotool("getactivewindow", "getwindowpid")) == self.process.pid, "the window")

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def stop(self):
        self.process.kill()
        self.process.wait()

    def rest(self):
        """Waits, for a few seconds at most, until the app's main thread has had nothing to do for two frames.

        However busy the machine is, it has then dealt with the input so far and laid the window out.
        """
        def activity():
            with open(f"/proc/{self.process.pid}/status") as status:
                return re.findall(r"^(?:State|\w*ctxt_switches):\s*(\w+)", status.read(), re.M)

        deadline, before = time.monotonic() + 3, None
        while self.process.poll() is None and time.monotonic() < deadline:
            now = activity()
            if now == before and now[0] == "S":
                return
            before = now
            time.sleep(0.035)

    def wait(self, condition, what="a condition", about=None):
        """Returns condition() once it is true. Gives up at once if the widget that it is `about` goes."""
        deadline = time.monotonic() + PATIENCE
        pause = 0.03
        while True:
            # What is awaited may be that it ends, so the condition has one more try after that.
            has_ended = self.process.poll() is not None
            try:
                result = condition()
                if result:
                    return result
            except (GLib.Error, subprocess.CalledProcessError, NotImplementedError):
                pass  # A widget went away while it was being read.
            if has_ended:
                raise AssertionError(f"exit {self.process.returncode} before {what}:\n{self.output()}")
            if about is not None and not widgets.exists(about):
                raise Replaced(f"the widget went away before {what}")
            if time.monotonic() > deadline:
                raise AssertionError(f"gave up waiting for {what}:\n{self.dump()}\n{self.output()}")
            # Each look costs the window time, which it may need for what is awaited.
            time.sleep(pause)
            pause = min(pause * 1.3, 0.2)

    def insist(self, action, condition, what):
        """Does action() until condition() holds, for input that a window which has just moved may not get."""
        for _ in range(2):
            action()
            deadline = time.monotonic() + 8
            if self.wait(lambda: condition() or time.monotonic() > deadline and "late", what) != "late":
                return
        action()
        self.wait(condition, what)

    def among(self, widgets_read, role, name, within, is_there):
        for widget in widgets_read:
            if (name is None or matches(name, widget.name)) and (role is None or has_role(widget.role, role)):
                if is_there(widget):
                    self.searches[widget.path] = role, name, within
                    yield widget.node()

    def each(self, role=None, name=None, within=None):
        top = widgets.Reading(self.root if within is None else self.present(within)).top
        if within is None:
            self.last_read = top
        return self.among(top, role, name, within, widgets.Widget.is_shown)

    def present(self, node):
        """The widget, or the one that has taken its place."""
        search = self.searches.get(node.path)
        return self.find(*search) if search and search[1] and not widgets.exists(node) else node

    def first(self, role, name, within, test=lambda node: True):
        """A list of the widget, or an empty one. It looks first where the last reading had such a widget."""
        self.rest()
        likely = self.last_read if within is None and name is not None else []
        for node in self.among(likely, role, name, within, widgets.Widget.is_still_there):
            if test(node):
                return [node]
        return list(itertools.islice(filter(test, self.each(role, name, within)), 1))

    def find_all(self, role=None, name=None, within=None):
        """The widgets that are there now."""
        return self.wait(lambda: [list(self.each(role, name, within))])[0]

    def find(self, role=None, name=None, within=None):
        """Waits for a widget. Roles read as in dump(): "push button", "label", "text"."""
        return self.wait(lambda: self.first(role, name, within), f"{role} {name!r}")[0]

    def wait_gone(self, role=None, name=None, within=None):
        self.wait(lambda: next(self.each(role, name, within), None) is None, f"{role} {name!r} to go")

    def wait_focus(self, role=None, name=None):
        return self.wait(lambda: self.first(role, name, None, is_focused), f"focus on {role} {name!r}")[0]

    def title(self):
        """The title of the window that has the keyboard."""
        return xdotool("getactivewindow", "getwindowname").strip()

    def wait_title(self, title):
        self.wait(lambda: matches(title, self.title()), f"the title {title!r}")

    def key(self, *keys):
        """Keys as xdotool names them: "ctrl+s", "Return"."""
        xdotool("key", "--delay", 20, *keys)

    def type(self, text):
        for part in filter(None, re.split("(\n)", text)):
            # xdotool would type a newline as Linefeed.
            xdotool(*(("key", "Return") if part == "\n" else ("type", "--delay", 20, "--", part)))

    def box(self, node):
        """(x, y, width, height) within the window, once the widget has a place and keeps it."""
        seen = [None]

        def settled():
            before, seen[0] = seen[0], extents(node)
            return seen[0] if seen[0] == before and seen[0][2] > 0 else None
        return self.wait(settled, "its layout", node)

    def point(self, node, x=0.5, y=0.5, then=()):
        """Moves the pointer to a share of the widget's width and height. It must not be in a popover."""
        top_level = [node, *ancestors(node)][-1]

        def place():
            self.rest()
            left, top, width, height = self.box(node)
            inner = extents(top_level)
            window = dict(line.split("=") for line in
                          xdotool("getactivewindow", "getwindowgeometry", "--shell").split())
            # GTK counts from inside the window's own frame.
            frame = (int(window["WIDTH"]) - inner[2]) / 2, (int(window["HEIGHT"]) - inner[3]) / 2
            # Otherwise its window is being resized, or has yet to come to the front.
            if 0 <= min(frame) <= max(frame) <= WIDEST_FRAME and extents(node) == (left, top, width, height):
                return (window["WINDOW"], int(left - inner[0] + frame[0] + width * x),
                        int(top - inner[1] + frame[1] + height * y))
        xdotool("mousemove", "--window", *self.wait(place, "it to hold still", node), *then)

    def click(self, node, x=0.5, y=0.5, button=1, times=1):
        """Clicks a widget, or the button of that name."""
        if isinstance(node, (str, re.Pattern)):
            # A button that is disabled for now may be replaced, and not enabled.
            name = node
            node = self.wait(lambda: [each for each in [self.find("push button", name)] if is_enabled(each)],
                             f"{name!r} to be enabled")[0]
        while True:
            try:
                return self.click_on(node, x, y, button, times)
            except (Replaced, GLib.Error, AttributeError):
                gone, node = node, self.present(node)
                if node is gone:
                    raise

    def click_on(self, node, x, y, button, times):
        self.wait(lambda: is_enabled(node), "it to be enabled", node)
        pane = next((each for each in ancestors(node) if each.getRoleName() == "scroll pane"), None)
        if pane is not None:
            self.scroll_to(node, pane, y)
        # A tooltip may take the click. So the pointer leaves, which closes any, and clicks as it comes back.
        xdotool("mousemove", 0, 0)
        self.point(node, x, y, then=("click", "--repeat", times, "--delay", 40, button))

    def answer(self, heading, button):
        """Presses a button of the message dialog with this heading."""
        self.wait_title(heading)
        self.click(self.find("push button", button, self.find(None, heading)))
        self.wait(lambda: not matches(heading, self.title()), "the dialog to close")

    def choose_file(self, title, path):
        """Gives a path to the file chooser of this title."""
        self.wait_title(title)
        self.key("ctrl+l")
        entry = self.wait_focus("text")
        self.key("ctrl+a")
        # Completion would race with typing.
        entry.queryEditableText().setTextContents(str(path))
        self.wait(lambda: text_of(entry) == str(path), "the path")

        def accepted():
            if self.process.poll() == 0 or not matches(title, self.title()):
                return True
            # The chooser ignores Return until it has looked at the folder.
            if time.monotonic() > pressed[0] + 3:
                pressed[0] = time.monotonic()
                self.key("Return")
        pressed = [0]
        self.wait(accepted, "the file chooser to close")

    def scroll_to(self, node, pane, y=None):
        """Turns the wheel over the pane's left edge until the widget, or the share y of it, is inside."""
        def inside():
            (_, top, _, height), (_, pane_top, _, pane_height) = self.box(node), extents(pane)
            if y is not None:
                top, height = top + height * y, 0
            if pane_top <= top <= pane_top + pane_height - height:
                return True
            self.point(pane, x=0.03)
            xdotool("click", 4 if top < pane_top else 5)
        self.wait(inside, "it to scroll into view", node)

    def surfaces(self):
        # The search fails if a tooltip goes while it runs.
        return self.wait(lambda: len(xdotool("search", "--onlyvisible", "--name", "").split()), "the windows")

    def drag(self, start, end):
        """Drags from one (widget, x, y) to another, by way of a point between."""
        self.point(*start)
        self.begin_drag()
        self.point(end[0], 0.4, end[2])
        self.point(*end)
        self.box(end[0])
        xdotool("mouseup", 1)

    def drag_from(self, start, end):
        """Drags from another program, between two points of the screen."""
        surfaces = self.surfaces()
        grab = "mouseup", 1, "mousemove", *start, "mousedown", 1, "mousemove_relative", 12, 0
        self.insist(lambda: xdotool(*grab),
                    lambda: xdotool("mousemove_relative", 1, 0) or self.surfaces() > surfaces, "the drag")
        # The two programs settle what a drop would do while the pointer moves, and each takes its turn.
        for step in range(6):
            xdotool("mousemove", end[0] + step, end[1])
            self.box(self.root[0])
        xdotool("mouseup", 1)

    def begin_drag(self):
        surfaces = self.surfaces()
        xdotool("mousedown", 1, "mousemove_relative", 12, 0)
        # A drag has begun once its icon shows.
        self.wait(lambda: xdotool("mousemove_relative", 1, 0) or self.surfaces() > surfaces, "the drag")

    def screenshot(self, path):
        subprocess.run(["import", "-window", "root", str(path)], check=True)

    def dump(self):
        """The named widgets, as text."""
        try:
            shown = widgets.Reading(self.root).top if self.root is not None else []
            return "".join(f"{widget.role} {widget.name!r}{' FOCUSED' * is_focused(widget.node())}\n"
                           for widget in shown
                           if not re.match("Gtk|Adw|$", widget.name) and widget.is_shown())
        except GLib.Error as error:
            return str(error)


class GuiTest(unittest.TestCase):
    """Each test has its own folder, which is also the app's working and state folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = folder.name

    def path(self, name):
        return os.path.join(self.folder, name)

    def start(self, *arguments, env=None):
        app = App(*arguments, folder=self.folder, env=env)
        self.addCleanup(self.finish, app)
        app.connect()
        return app

    def finish(self, app):
        status = app.process.poll()
        if status is None and os.environ.get("FRAY_TEST_SHOTS"):
            app.screenshot(os.path.join(os.environ["FRAY_TEST_SHOTS"], self.id().split(".")[-1] + ".png"))
        app.stop()
        output = app.output()
        app.log.close()
        self.assertIn(status, (None, 0, -9), output)


def main():
    """Runs the tests of the calling file (or those named as arguments), and prints TAP."""
    suites = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    tests = [(test.id().split(".")[-1], test) for suite in suites for test in suite]
    tests = [(name, test) for name, test in tests if name in sys.argv or not sys.argv[1:]]
    print(f"1..{len(tests)}", flush=True)
    failed = False
    for number, (name, test) in enumerate(tests, 1):
        result = unittest.TestResult()
        test.run(result)
        for _, report in result.errors + result.failures:
            print("".join(f"# {line}\n" for line in report.splitlines()), end="")
        failed |= not result.wasSuccessful()
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} {name}", flush=True)
    sys.exit(failed)
