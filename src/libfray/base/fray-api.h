/* What makes a function part of the installed library.
 *
 * A public header is one that fray.h includes. It declares only opaque types and functions marked FRAY_API,
 * and includes only other public headers and those of GLib, GIO and json-glib. What else the window and the
 * command line need of the same object is in a header beside it, whose name ends in -private.h.
 *
 * Each public type, property and function is described where it is defined, in a gi-docgen comment with
 * introspection annotations. The API reference and the bindings are made from those. */
#pragma once

#include <gio/gio.h>
#include <json-glib/json-glib.h>

/* The library is compiled with hidden visibility, so it exports only what has this mark. */
#ifdef G_OS_WIN32
#define FRAY_API __declspec(dllexport)
#else
#define FRAY_API __attribute__ ((visibility ("default")))
#endif
