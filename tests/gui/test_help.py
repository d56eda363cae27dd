"""The help window."""
import design
import harness


class Help(design.DesignTest):
    def shows(self, page, text):
        """Waits until a line of this page is in view."""
        app = self.app
        view = app.find("scroll pane", page)
        line = app.find(None, text, view)

        def in_view():
            (_, top, _, _), (_, view_top, _, height) = app.box(line), app.box(view)
            return view_top <= top < view_top + height
        app.wait(in_view, f"{text!r} to be in view")

    def test_search_links_and_history(self):
        app = self.app = self.start()
        app.find("push button", "Duel")
        app.key("F1")
        app.wait_title("Fray Help")
        self.shows("Your first dungeon", "Start a game")

        app.type("CLAMP\n")
        self.shows("Formulas", "clamp(x, lowest, highest)")
        app.key("ctrl+f")
        app.type("<zzz> &")
        app.find("label", "Nothing in the manual has these words.")
        app.key("ctrl+a")
        app.type("reveal\n")
        self.shows("Verbs", "reveal")

        # After that verb's example, the next stop for Tab is a link to another page's section.
        top = app.box(app.find(None, "reveal", app.find("scroll pane", "Verbs")))[1]
        buttons = app.find_all("push button", "Copy the Example")
        _pattern, example, *_ = [button for button in buttons if harness.extents(button)[1] > top]
        app.click(example)
        app.key("Tab", "Return")
        self.shows("Questions and strategies", "Hidden information")
        app.key("alt+Left")
        self.shows("Verbs", "reveal")
        app.key("alt+Right")
        self.shows("Questions and strategies", "Hidden information")

        app.key("ctrl+f", "ctrl+v")
        search = app.find(None, "Search the manual")
        app.wait(lambda: "reveal foe.role" in harness.text_of(search), "the copied example")
        app.key("Escape")
        app.click(app.find("list item", "Bringing your own game", app.find("list", "Contents")))
        self.shows("Bringing your own game", "Stats and fighters")
        app.key("Escape")
        app.wait_title("Fray")

    def test_help_opens_at_the_page_in_hand(self):
        self.open()
        self.app.key("F1")
        self.shows("The editor", "Tables")


if __name__ == "__main__":
    harness.main()
