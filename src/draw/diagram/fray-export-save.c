/* Puts an exported diagram on disk. A Mermaid file holds one diagram, so a long one takes several files. */
#include "draw/diagram/fray-export-private.h"
#include "files/fray-save.h"

#include <glib/gi18n.h>

/* Of GBytes. Each begins with a line that numbers it, as no line of a diagram does. */
static GPtrArray *
split_parts (GBytes *bytes)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  gsize length = 0;
  const char *text = g_bytes_get_data (bytes, &length);

  for (gsize start = 0; start < length;) {
    const char *next = g_strstr_len (text + start, (gssize) (length - start), "\n" FRAY_MERMAID_PART_MARK);
    gsize end = next ? (gsize) (next + 1 - text) : length;

    g_ptr_array_add (parts, g_bytes_new_from_bytes (bytes, start, end - start));
    start = end;
  }
  return parts;
}

guint
fray_export_count_parts (GBytes *bytes)
{
  g_autoptr (GPtrArray) parts = split_parts (bytes);
  return parts->len;
}

/* For fight.mmd, the second is fight.part2.mmd. */
static GFile *
file_of_part (GFile *first, guint number)
{
  g_autoptr (GFile) folder = g_file_get_parent (first);
  g_autofree char *name = g_file_get_basename (first);
  const char *dot = strrchr (name, '.');
  int stem = (int) (dot ? (gsize) (dot - name) : strlen (name));
  g_autofree char *numbered = g_strdup_printf ("%.*s.part%u%s", stem, name, number, name + stem);

  if (number == 1 || !folder)
    return g_object_ref (first);
  return g_file_get_child (folder, numbered);
}

static char *
show_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  return g_filename_display_name (name);
}

char *
fray_export_describe_parts (GFile *file, guint count)
{
  g_autoptr (GFile) last = file_of_part (file, count);
  g_autofree char *first_name = show_name (file);
  g_autofree char *last_name = show_name (last);

  return g_strdup_printf (_ ("Split to fit Mermaid: %u diagrams, from %s to %s"), count, first_name,
                          last_name);
}

/* Whether @file is that part of an earlier export. */
static gboolean
holds_part (GFile *file, guint number)
{
  g_autofree char *mark = g_strdup_printf ("%s%u of ", FRAY_MERMAID_PART_MARK, number);
  char start[64] = "";

  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return FALSE;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  return stream &&
         g_input_stream_read_all (G_INPUT_STREAM (stream), start, sizeof start - 1, NULL, NULL, NULL) &&
         g_str_has_prefix (start, mark);
}

/* The user chose only the first name. */
static gboolean
check_other_names (GFile *first, guint count, GError **error)
{
  /* There, a file beside the chosen one seems to be written, but is hidden from the user. */
  if (count > 1 && g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS)) {
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
      _ ("this takes %u Mermaid files, and a Flatpak may write only the one that you chose; export it "
         "as Markdown"),
      count);
    return FALSE;
  }
  for (guint number = 2; number <= count; number++) {
    g_autoptr (GFile) file = file_of_part (first, number);
    g_autofree char *name = show_name (file);

    if (g_file_query_exists (file, NULL) && !holds_part (file, number)) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("this takes %u Mermaid files, but %s is already some other file; choose another name"),
                   count, name);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
write_file (GFile *file, GBytes *bytes, gboolean force, GError **error)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);

  if (force)
    return fray_file_replace_forced (file, data, length, error);
  return fray_file_replace (file, data, length, error);
}

guint
fray_export_save (GBytes *bytes, FrayExportFormat format, GFile *file, gboolean force, GError **error)
{
  if (format != FRAY_EXPORT_MERMAID)
    return write_file (file, bytes, force, error) ? 1 : 0;

  g_autoptr (GPtrArray) parts = split_parts (bytes);
  if (!force && !check_other_names (file, parts->len, error))
    return 0;
  for (guint number = 1; number <= parts->len; number++) {
    g_autoptr (GFile) part = file_of_part (file, number);
    if (!write_file (part, parts->pdata[number - 1], force, error))
      return 0;
  }
  for (guint number = parts->len + 1;; number++) {
    g_autoptr (GFile) stale = file_of_part (file, number);
    if (!holds_part (stale, number) || !g_file_delete (stale, NULL, NULL))
      return parts->len;
  }
}
