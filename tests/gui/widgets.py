"""Reads the accessible tree quickly.

pyatspi makes three round trips for each widget, one after another, which takes seconds on a busy machine.
This gets all the names in one call, asks for all the lists of children at once, and asks pyatspi only for the
widgets that were looked for.
"""
import collections
import functools
import re

from gi.repository import Atspi, Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
COMPONENT = "org.a11y.atspi.Component"
WITHIN_WINDOW = GLib.Variant("(u)", (1,))
# One widget, as GLib prints it: path, application, parent, index, number of children, interfaces, name and
# role. To unpack the list in Python would take longer than all the rest.
PLACE = r"\('[^']*', '([^']*)'\)"
STRING = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
ITEM = re.compile(rf"\({PLACE}, \([^)]*\), {PLACE}, -?\d+, (-?\d+), \[([^]]*)\], {STRING}, (\d+), ")
LEFT_OUT = ("GtkScrollbar", "AdwIndicatorBin")
Described = collections.namedtuple("Described", "name role parent child_count is_page")


@functools.cache
def bus():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    name = "org.a11y.Bus"
    address, = session.call_sync(name, "/org/a11y/bus", name, "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags)


@functools.cache
def plain(printed):
    """GTK 4.8 names a widget with a mnemonic or a label beside it twice over: "_Save Save"."""
    name = GLib.Variant.parse(None, printed).get_string()
    words = name.split(" ")
    first, second = " ".join(words[:len(words) // 2]), " ".join(words[len(words) // 2:])
    return second if second in (first, first.replace("_", "", 1)) else name


def exists(node):
    """Whether the widget of a pyatspi object is still there."""
    try:
        return bool(bus().call_sync(node.app.bus_name, node.path, ACCESSIBLE, "GetRole", None, None, 0, -1))
    except (GLib.Error, AttributeError):
        return False


class Widget:
    def __init__(self, app, path, parent=None, index=0):
        self.app, self.path, self.parent, self.index = app, path, parent, index
        self.name = self.role = self.found = self.has_size = None
        self.children, self.is_page = [], False

    def node(self):
        """Its pyatspi object."""
        if self.found is None:
            node = self.parent.node().getChildAtIndex(self.index)
            # Asked for one child, a stack gives a page that holds it.
            if node is not None and node.path != self.path and node.childCount == 1:
                node = node[0]
            if node is None or node.path != self.path:
                raise GLib.Error("the widget has moved")
            self.found = node
        return self.found

    def is_shown(self):
        """Hidden widgets are not in the tree, except for a stack's other pages, which have no size."""
        if self.parent and not self.parent.is_shown():
            return False
        if self.children and self.has_size is None and not self.is_page:
            box, = bus().call_sync(self.app, self.path, COMPONENT, "GetExtents", WITHIN_WINDOW,
                                   None, 0, -1)
            self.has_size = box[2] > 0
        return self.has_size is not False

    def is_still_there(self):
        """Whether it has the name and the place that it had when it was read, and is shown."""
        widget = self
        while widget.parent:
            widget.found, widget.has_size = None, None
            widget = widget.parent
        try:
            return self.is_shown() and plain(GLib.Variant("s", self.node().name).print_(False)) == self.name
        except GLib.Error:
            return False

    def __iter__(self):
        """It and those below, some of which may not be shown."""
        if self.name in LEFT_OUT:
            return
        if not self.is_page:
            yield self
        for child in self.children:
            yield from child


class Reading:
    """All that is below a pyatspi object. Raises GLib.Error if a widget goes away meanwhile."""

    def __init__(self, node):
        self.app, self.waiting, self.error = node.app.bus_name, 0, None
        self.top = Widget(self.app, node.path)
        self.top.found, self.top.has_size = node, True
        self.unnamed = []
        self.read_items()
        # A context of its own, so that no callback of pyatspi runs in between.
        context = GLib.MainContext()
        context.push_thread_default()
        try:
            self.visit(self.top)
            while self.waiting:
                context.iteration(True)
        finally:
            context.pop_thread_default()
        if self.unnamed:
            self.read_items()
        if self.error or not all(self.name(widget) for widget in self.unnamed):
            raise self.error or GLib.Error("a widget has gone")

    def read_items(self):
        """What GTK says of each widget that it has ever listed as a child, hidden now or not."""
        items = bus().call_sync(self.app, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems", None,
                                None, 0, -1)
        self.described = {
            path: Described(name, int(role), parent, int(count), COMPONENT not in interfaces)
            for path, parent, count, interfaces, name, role in ITEM.findall(items.print_(False))}

    def name(self, widget):
        """What GTK has said of it, if anything."""
        described = self.described.get(widget.path)
        if described:
            widget.name, widget.role = plain(described.name), Atspi.role_get_name(described.role)
            widget.is_page = described.is_page and widget is not self.top
        return described

    def ask(self, widget, interface, method, arguments, then):
        def answered(connection, result):
            self.waiting -= 1
            try:
                then(widget, connection.call_finish(result).get_child_value(0))
            except GLib.Error as error:
                # A page has no extents to give.
                if interface == COMPONENT and "No such interface" in error.message:
                    then(widget, None)
                else:
                    self.error = error
        self.waiting += 1
        bus().call(self.app, widget.path, interface, method, arguments, None, 0, -1, None, answered)

    def visit(self, widget):
        described = self.name(widget)
        if not described:
            self.unnamed.append(widget)
        is_leaf = described and described.child_count == 0 and widget is not self.top
        if not is_leaf and widget.name not in LEFT_OUT:
            self.ask(widget, ACCESSIBLE, "GetChildren", None, self.listed)

    def may_be_hidden_page(self, widget):
        """Between a stack and each child stands a page, which is no widget."""
        described = self.described.get(widget.path)
        return widget.parent and (not described or self.described.get(described.parent, described).is_page)

    def listed(self, widget, children):
        paths = re.findall(PLACE, children.print_(False))

        def measured(widget, box):
            widget.has_size = box is None or box[2] > 0
            self.visit_children(widget, paths if widget.has_size else [])
        if paths and not widget.is_page and self.may_be_hidden_page(widget):
            self.ask(widget, COMPONENT, "GetExtents", WITHIN_WINDOW, measured)
        else:
            self.visit_children(widget, paths)

    def visit_children(self, widget, paths):
        widget.children = [Widget(self.app, path, widget, index) for index, path in enumerate(paths)]
        for child in widget.children:
            self.visit(child)
