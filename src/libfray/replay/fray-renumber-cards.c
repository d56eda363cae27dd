/* An id may stand almost anywhere in a view, even in a stat's value, so every string is looked at. */
#include "replay/fray-renumber-cards.h"

struct FrayCardNumbers {
  GHashTable *kinds;   /* From the true id of each created card to its kind. */
  GHashTable *new_ids; /* From the true id of each that has been mentioned to its id in the view. */
  GHashTable *next;    /* From a kind to its next number. */
};

FrayCardNumbers *
fray_card_numbers_new (void)
{
  FrayCardNumbers *numbers = g_new (FrayCardNumbers, 1);

  numbers->kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  numbers->new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  numbers->next = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return numbers;
}

void
fray_card_numbers_free (FrayCardNumbers *numbers)
{
  g_hash_table_unref (numbers->kinds);
  g_hash_table_unref (numbers->new_ids);
  g_hash_table_unref (numbers->next);
  g_free (numbers);
}

/* The N of an @id that is "@kind.N", as Fray writes them; or else 0. */
static guint
number_of (const char *id, const char *kind)
{
  guint64 number = 0;

  if (id && kind && g_str_has_prefix (id, kind) && id[strlen (kind)] == '.')
    g_ascii_string_to_unsigned (id + strlen (kind) + 1, 10, 1, G_MAXINT, &number, NULL);
  return number;
}

void
fray_card_numbers_note (FrayCardNumbers *numbers, const FrayValue *result)
{
  if (g_strcmp0 (fray_value_get_string (result, "type"), "move") != 0 || fray_value_get (result, "from"))
    return;

  const char *id = fray_value_get_string (result, "card");
  const char *kind = fray_value_get_string (result, "kind");
  guint number = number_of (id, kind);
  if (number == 0)
    return;
  g_hash_table_insert (numbers->kinds, g_strdup (id), g_strdup (kind));
  if (!g_hash_table_contains (numbers->next, kind))
    g_hash_table_insert (numbers->next, g_strdup (kind), GUINT_TO_POINTER (number));
}

const char *
fray_card_numbers_mention (FrayCardNumbers *numbers, const char *id)
{
  const char *kind = g_hash_table_lookup (numbers->kinds, id);

  if (!kind)
    return id;
  if (!g_hash_table_contains (numbers->new_ids, id)) {
    guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers->next, kind));
    g_hash_table_insert (numbers->new_ids, g_strdup (id), g_strdup_printf ("%s.%u", kind, number));
    g_hash_table_insert (numbers->next, g_strdup (kind), GUINT_TO_POINTER (number + 1));
  }
  return g_hash_table_lookup (numbers->new_ids, id);
}

FrayValue *
fray_card_numbers_apply (FrayCardNumbers *numbers, FrayValue *value)
{
  const char *text = fray_value_string (value);

  if (text && g_hash_table_contains (numbers->kinds, text))
    return fray_value_new_string (fray_card_numbers_mention (numbers, text));
  if (fray_value_length (value) == 0 || g_hash_table_size (numbers->kinds) == 0)
    return fray_value_ref (value);

  FrayValue *copy = fray_value_copy (value);
  FRAY_VALUE_EACH (item, value)
    fray_value_replace_at (copy, item_index, fray_card_numbers_apply (numbers, item));
  return copy;
}
