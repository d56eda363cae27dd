/* An id may stand almost anywhere in a view, even in a stat's value, so every string is looked at. */
#include "replay/fray-renumber-cards.h"

/* The N of an @id that is "@kind.N", as Fray writes them; or else 0. */
static guint
number_of (const char *id, const char *kind)
{
  guint64 number = 0;

  if (id && kind && g_str_has_prefix (id, kind) && id[strlen (kind)] == '.')
    g_ascii_string_to_unsigned (id + strlen (kind) + 1, 10, 1, G_MAXINT, &number, NULL);
  return number;
}

/* A new table from the id of each created card in @view to its new id, where those differ. */
static GHashTable *
find_new_ids (const FrayValue *view, const FrayReplay *replay)
{
  GHashTable *new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) next_numbers = g_hash_table_new (g_str_hash, g_str_equal); /* By kind. */

  FRAY_VALUE_EACH (card, fray_value_get (view, "cards"))
    g_hash_table_add (seen, (gpointer) fray_value_get_string (card, "id"));
  for (guint seq = 1; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    const char *id = fray_value_get_string (result->value, "card");
    const char *kind = fray_value_get_string (result->value, "kind");
    guint number = number_of (id, kind);

    if (result->type != FRAY_RESULT_MOVE || fray_value_get (result->value, "from") || number == 0)
      continue;
    guint next = GPOINTER_TO_UINT (g_hash_table_lookup (next_numbers, kind));
    if (next == 0)
      next = number;
    if (g_hash_table_contains (seen, id)) {
      if (next < number)
        g_hash_table_insert (new_ids, (gpointer) id, g_strdup_printf ("%s.%u", kind, next));
      next++;
    }
    g_hash_table_insert (next_numbers, (gpointer) kind, GUINT_TO_POINTER (next));
  }
  return new_ids;
}

static FrayValue *
copy_with_new_ids (FrayValue *value, GHashTable *new_ids)
{
  FrayValueKind kind = fray_value_kind (value);

  if (fray_value_string (value) && g_hash_table_contains (new_ids, fray_value_string (value)))
    return fray_value_new_string (g_hash_table_lookup (new_ids, fray_value_string (value)));
  if (kind != FRAY_VALUE_MAP && kind != FRAY_VALUE_LIST)
    return fray_value_ref (value);

  FrayValue *copy = kind == FRAY_VALUE_MAP ? fray_value_new_map () : fray_value_new_list ();
  FRAY_VALUE_EACH (item, value) {
    if (kind == FRAY_VALUE_MAP)
      fray_value_add (copy, fray_value_key_at (value, item_index), copy_with_new_ids (item, new_ids));
    else
      fray_value_append (copy, copy_with_new_ids (item, new_ids));
  }
  return copy;
}

FrayValue *
fray_renumber_created_cards (FrayValue *view, const FrayReplay *replay)
{
  g_autoptr (GHashTable) new_ids = find_new_ids (view, replay);

  if (g_hash_table_size (new_ids) == 0)
    return view;

  FrayValue *renumbered = copy_with_new_ids (view, new_ids);
  fray_value_unref (view);
  return renumbered;
}
