#include "app/welcome/fray-recent.h"

#define MOST 8

static char *
list_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "fray", "recent", NULL);
}

GStrv
fray_recent_list (void)
{
  g_autofree char *path = list_path ();
  g_autofree char *text = NULL;
  g_autoptr (GStrvBuilder) uris = g_strv_builder_new ();

  if (g_file_get_contents (path, &text, NULL, NULL)) {
    g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
    for (guint i = 0; lines[i] && i < MOST; i++)
      if (g_str_is_ascii (lines[i]) && g_uri_is_valid (lines[i], G_URI_FLAGS_ENCODED, NULL))
        g_strv_builder_add (uris, lines[i]);
  }
  return g_strv_builder_end (uris);
}

/* The list is a convenience, so a failure to write it is no error. */
static void
rewrite (const char *uri, gboolean keep)
{
  g_auto (GStrv) uris = fray_recent_list ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *path = list_path ();
  g_autofree char *folder = g_path_get_dirname (path);

  if (keep)
    g_string_append_printf (text, "%s\n", uri);
  for (guint i = 0; uris[i]; i++)
    if (!g_str_equal (uris[i], uri))
      g_string_append_printf (text, "%s\n", uris[i]);
  g_mkdir_with_parents (folder, 0700);
  /* With no flag, GLib 2.74 would leave the end of a longer list in the file. */
  g_file_set_contents_full (path, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void
fray_recent_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  rewrite (uri, TRUE);
}

void
fray_recent_remove (const char *uri)
{
  rewrite (uri, FALSE);
}
