/* Only the author knows whether new words mean something new, so a translation is never dropped unasked. */
#include "app/editing/fray-translations.h"

#include "app/widgets/fray-dialogs.h"
#include "model/fray-row-private.h"
#include "model/fray-texts.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

#define MOST_QUOTED 20

typedef struct {
  FrayRow *row;
  char *path, *language;
} Reworded;

static void
reworded_free (gpointer data, GClosure *closure)
{
  Reworded *reworded = data;

  g_object_unref (reworded->row);
  g_free (reworded->path);
  g_free (reworded->language);
  g_free (reworded);
}

static void
clear_translations (Reworded *reworded)
{
  FrayValue *root = fray_row_get_root (reworded->row);
  FrayPlace row = { fray_row_get_value (reworded->row), fray_row_get_shape (reworded->row) };
  FrayValue *text = fray_place_find_within (&row, reworded->path).value;

  if (root && fray_text_get (root, text, reworded->language))
    fray_row_set (reworded->row, reworded->path, fray_text_only (root, text, reworded->language));
}

void
fray_translations_warn (FrayEditor *editor, GtkWidget *parent, const char *route, FrayValue *before)
{
  FrayValue *text = fray_editor_get (editor, route);
  g_autofree char *language = fray_editor_dup_language (editor);
  g_autofree char *own_language = fray_languages_pick (fray_editor_get_root (editor));
  FrayValue *old_words = fray_value_get (before, language);
  FrayValue *words = fray_value_get (text, language);

  /* Whoever types in another language than their own is translating. And the pack's name lists its languages.
   */
  if (!g_str_equal (language, own_language) || g_str_equal (route, "name"))
    return;
  if (!old_words || !words || fray_value_equal (old_words, words) || fray_value_length (text) < 2)
    return;

  const char *other = fray_value_key_at (text, fray_value_index (text, language) == 0 ? 1 : 0);
  const char *stale = fray_value_get_string (text, other);
  if (!stale)
    return;

  gboolean is_long = g_utf8_strlen (stale, -1) > MOST_QUOTED;
  g_autofree char *start = is_long ? g_utf8_substring (stale, 0, MOST_QUOTED) : g_strdup (stale);
  g_autofree char *quoted = g_strconcat (start, is_long ? "…" : "", NULL);
  g_autofree char *message =
    g_strdup_printf (_ ("In %s it is still “%s”"), fray_language_title (other), quoted);
  const char *path = NULL;
  Reworded *reworded = g_new (Reworded, 1);

  reworded->row = fray_pack_find_row (fray_editor_get_pack (editor), route, &path);
  reworded->path = g_strdup (path);
  reworded->language = g_steal_pointer (&language);
  fray_dialogs_toast_with_button (
    parent, message, _ ("Clear Translations"),
    g_cclosure_new_swap (G_CALLBACK (clear_translations), reworded, reworded_free));
}
