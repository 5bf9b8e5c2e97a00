"""A screen reader for a test. It prints what gets the focus, and presses Settings when that does."""

import sys

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib


def dialog_around(item):
    while item and item.get_role() != Atspi.Role.DIALOG:
        item = item.get_parent()
    return item


def on_focus(event):
    if not event.detail1:
        return
    item = event.source
    dialog = dialog_around(item)
    place = f"in the dialog {dialog.get_name()}, " if dialog else ""
    print(f"{place}{item.get_role_name()}: {item.get_name()}", file=sys.stderr, flush=True)
    if item.get_name() == "Settings":
        item.do_action(0)


enable = GLib.Variant("(ssv)", ("org.a11y.Status", "IsEnabled", GLib.Variant("b", True)))
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set", enable, None, 0, -1)
listener = Atspi.EventListener.new(on_focus)
listener.register("object:state-changed:focused")
print("listening", file=sys.stderr, flush=True)
Atspi.event_main()
