"""Reads the accessible tree quickly.

pyatspi makes three round trips for each widget, one after another, which takes seconds on a busy machine.
This sends all the questions that it can at once, and asks pyatspi only for the widgets that were looked for.
"""
import functools

from gi.repository import Atspi, Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
NAME = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
WITHIN_WINDOW = GLib.Variant("(u)", (1,))


@functools.cache
def bus():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    name = "org.a11y.Bus"
    address, = session.call_sync(name, "/org/a11y/bus", name, "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags)


def plain(name):
    """GTK 4.8 names a widget with a mnemonic or a label beside it twice over: "_Save Save"."""
    words = name.split(" ")
    first, second = " ".join(words[:len(words) // 2]), " ".join(words[len(words) // 2:])
    return second if second in (first, first.replace("_", "", 1)) else name


class Widget:
    def __init__(self, path, parent=None, index=0):
        self.path, self.parent, self.index = path, parent, index
        self.name = self.role = self.found = None
        self.children = []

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

    def route(self):
        """Its path, and those of its ancestors."""
        return {self.path} | (self.parent.route() if self.parent else set())

    def __iter__(self):
        if self.name is not None:
            yield self
            for child in self.children:
                yield from child


class Reading:
    """All that shows below a pyatspi object, or `only` the widgets of these paths.

    Raises GLib.Error if a widget goes away meanwhile.
    """

    def __init__(self, node, with_roles, only=None):
        self.app, self.with_roles, self.only = node.app.bus_name, with_roles, only
        self.waiting, self.error = 0, None
        self.top = Widget(node.path)
        self.top.found = node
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
        self.ask(widget, "org.freedesktop.DBus.Properties", "Get", NAME,
                 lambda name: self.named(widget, plain(name.get_variant().get_string())))

    def named(self, widget, name):
        if name not in ("GtkScrollbar", "AdwIndicatorBin"):
            self.ask(widget, ACCESSIBLE, "GetChildren", None, functools.partial(self.listed, widget, name))

    def listed(self, widget, name, children):
        # Hidden widgets are not in the tree, except for a stack's other pages, which have no size.
        if children.n_children() and widget.parent and name != "AdwViewStackPage":
            self.ask(widget, "org.a11y.atspi.Component", "GetExtents", WITHIN_WINDOW,
                     lambda box: box[2] > 0 and self.shown(widget, name, children))
        else:
            self.shown(widget, name, children)

    def shown(self, widget, name, children):
        widget.name = name
        for index in range(children.n_children()):
            path = children.get_child_value(index).get_child_value(1).get_string()
            if self.only is None or path in self.only:
                widget.children.append(Widget(path, widget, index))
                self.visit(widget.children[-1])
        if self.with_roles:
            self.ask(widget, ACCESSIBLE, "GetRole", None,
                     lambda role: setattr(widget, "role", Atspi.role_get_name(role.get_uint32())))
