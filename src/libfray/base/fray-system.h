/* All that Linux, macOS and Windows do differently and GLib does not hide. No other file asks which system it
 * is on. Paths are as GLib takes them, which on Windows is UTF-8. A call that gives -1 sets errno. */
#pragma once

#include <glib.h>

/* Call first in main(). Output is then UTF-8 with the line ends that were written, and input is read as it
 * is. */
void fray_system_prepare_streams (void);

/* From now on, a write to a closed pipe fails like any other, and does not end the program. */
void fray_system_outlive_closed_pipes (void);

/* A copy of main()'s @argv. Windows gives main() only the characters of its code page, and this has all. */
GStrv fray_system_dup_arguments (char **argv);

/* The running program's file, or NULL. */
char *fray_system_dup_program_path (void);

/* Tells gettext that Fray's translations are in @folder. */
void fray_system_bind_catalogs (const char *folder);

/* Whether shortcuts are made with the Command key, as on macOS. */
gboolean fray_system_has_command_key (void);

/* The absolute path that @path leads to through any links, or NULL if nothing is there. */
char *fray_system_dup_real_path (const char *path);

/* Opens a file for writing, and locks it until it is closed or the program ends. Anyone may still read it.
 * Gives -1 if it is locked already. */
int fray_system_open_locked (const char *path, gboolean may_create);

/* Makes a new file for writing, as g_mkstemp() does from @pattern. The same people may use it as may use
 * @old_path, unless that is NULL. */
int fray_system_create_like (char *pattern, const char *old_path);

/* Renames @from to @to in one step, over any file that is there. Gives 0 or an errno, which is EBUSY if the
 * system refuses because another program has @to open. */
int fray_system_rename_over (const char *from, const char *to);
