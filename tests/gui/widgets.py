"""Reads the accessible tree quickly.

pyatspi makes three round trips for each widget, which takes seconds on a busy machine. This gets all that
GTK has described so far in one call, asks about the rest all at once, and asks pyatspi only for the widgets
that were looked for.
"""
import collections
import functools
import re

from gi.repository import Atspi, Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
COMPONENT = "org.a11y.atspi.Component"
OF_ACCESSIBLE = GLib.Variant("(s)", (ACCESSIBLE,))
WITHIN_WINDOW = GLib.Variant("(u)", (1,))
# One widget, as GLib prints it: path, application, parent, index, number of children, interfaces, name and
# role. To unpack the list in Python would take longer than all the rest.
PLACE = r"\('[^']*', '([^']*)'\)"
STRING = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
ITEM = re.compile(rf"\({PLACE}, \([^)]*\), {PLACE}, (-?\d+), (-?\d+), \[([^]]*)\], {STRING}, (\d+), ")
Described = collections.namedtuple("Described", "name role child_count has_extents")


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
        if self.children and self.has_size is None:
            box, = bus().call_sync(self.app, self.path, COMPONENT, "GetExtents", WITHIN_WINDOW,
                                   None, 0, -1)
            self.has_size = box[2] > 0
        return self.has_size is not False

    def __iter__(self):
        """It and those below, some of which may not be shown."""
        if self.name is not None and not self.is_page:
            yield self
        for child in self.children:
            yield from child


class Reading:
    """All that is below a pyatspi object. Raises GLib.Error if a widget goes away meanwhile."""

    def __init__(self, node):
        self.app, self.waiting, self.error = node.app.bus_name, 0, None
        self.top = Widget(self.app, node.path)
        self.top.found = node
        self.described, self.children = {}, collections.defaultdict(list)
        items = bus().call_sync(self.app, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems", None,
                                None, 0, -1)
        for path, parent, index, count, interfaces, name, role in ITEM.findall(items.print_(False)):
            self.described[path] = Described(name, int(role), int(count), COMPONENT in interfaces)
            if int(index) >= 0:
                self.children[parent].append((int(index), path))
        # A context of its own, so that no callback of pyatspi runs in between.
        context = GLib.MainContext()
        context.push_thread_default()
        try:
            self.visit(self.top)
            while self.waiting:
                context.iteration(True)
        finally:
            context.pop_thread_default()
        if self.error:
            raise self.error

    def ask(self, widget, interface, method, arguments, then):
        def answered(connection, result):
            self.waiting -= 1
            try:
                then(connection.call_finish(result).get_child_value(0))
            except GLib.Error as error:
                self.error = error
        self.waiting += 1
        bus().call(self.app, widget.path, interface, method, arguments, None, 0, -1, None, answered)

    def visit(self, widget):
        if widget.path not in self.described:
            self.ask(widget, ACCESSIBLE, "GetRole", None, lambda role: self.describe(widget, role.unpack()))
            return
        name, role, child_count, has_extents = self.described[widget.path]
        if plain(name) in ("GtkScrollbar", "AdwIndicatorBin"):
            return
        widget.name, widget.role = plain(name), Atspi.role_get_name(role)
        # Between a stack and each child stands a page, which is no widget.
        widget.is_page = bool(widget.parent) and not has_extents
        if widget.is_page or not widget.parent:
            widget.has_size = True
        children = sorted(self.children[widget.path])
        if [index for index, _ in children] == list(range(child_count)):
            self.visit_children(widget, [path for _, path in children])
        elif widget.has_size is None:
            self.ask(widget, COMPONENT, "GetExtents", WITHIN_WINDOW,
                     functools.partial(self.measured, widget))
        else:
            self.list_children(widget)

    def describe(self, widget, role):
        def answered(properties):
            name, count = (properties.lookup_value(key) for key in ("Name", "ChildCount"))
            is_page = name.get_string().endswith("StackPage")
            self.described[widget.path] = Described(name.print_(False), role, count.unpack(), not is_page)
            self.visit(widget)
        self.ask(widget, "org.freedesktop.DBus.Properties", "GetAll", OF_ACCESSIBLE, answered)

    def measured(self, widget, box):
        widget.has_size = box[2] > 0
        if widget.has_size:
            self.list_children(widget)

    def list_children(self, widget):
        self.ask(widget, ACCESSIBLE, "GetChildren", None,
                 lambda children: self.visit_children(widget, [path for _, path in children]))

    def visit_children(self, widget, paths):
        widget.children = [Widget(self.app, path, widget, index) for index, path in enumerate(paths)]
        for child in widget.children:
            self.visit(child)
