/* Gives a side or a card a new id where a server's replay uses the same one for a fighter. */
#include "replay/fray-server-ids.h"

#include <math.h>

/* The JSON reader refuses a whole number from here on, so a larger one was written with an exponent. */
#define LARGEST_DIGITS 0x1p63

const char *
fray_id_text (const FrayValue *value, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (fray_value_kind (value) != FRAY_VALUE_NUMBER)
    return fray_value_string (value);

  double number = fray_value_number (value, 0);
  if (number == floor (number) && fabs (number) < LARGEST_DIGITS)
    return g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.0f", number);
  return fray_number_format (number, buffer);
}

static void
add_row (GHashTable *rows, const FrayValue *id, FrayValue *row)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = fray_id_text (id, buffer);

  if (text)
    g_hash_table_insert (rows, g_strdup (text), row);
}

/* Adds the fighters and cards that come into being during @actions. */
static void
add_newcomers (FrayServerIds *ids, FrayValue *actions)
{
  FRAY_VALUE_EACH (action, actions) {
    FRAY_VALUE_EACH (result, fray_value_get (action, "results")) {
      const char *type = fray_value_get_string (result, "type");

      if (g_strcmp0 (type, "create") == 0)
        add_row (ids->fighters, fray_value_get (result, "target"), fray_value_get (result, "fighter"));
      else if (g_strcmp0 (type, "move") == 0 && fray_value_get (result, "kind"))
        add_row (ids->cards, fray_value_get (result, "card"), result);
    }
    add_newcomers (ids, fray_value_get (action, "sub_actions"));
  }
}

void
fray_server_ids_init (FrayServerIds *ids, FrayValue *root)
{
  ids->fighters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  ids->sides = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  ids->cards = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FRAY_VALUE_EACH (side, fray_value_get (root, "sides")) {
    add_row (ids->sides, fray_value_get (side, "id"), side);
    FRAY_VALUE_EACH (fighter, fray_value_get (side, "fighters"))
      add_row (ids->fighters, fray_value_get (fighter, "id"), fighter);
  }
  FRAY_VALUE_EACH (card, fray_value_get (root, "cards"))
    add_row (ids->cards, fray_value_get (card, "id"), card);
  FRAY_VALUE_EACH (round, fray_value_get (root, "rounds"))
    add_newcomers (ids, fray_value_get (round, "actions"));
}

void
fray_server_ids_clear (FrayServerIds *ids)
{
  g_hash_table_unref (ids->fighters);
  g_hash_table_unref (ids->sides);
  g_hash_table_unref (ids->cards);
}

char *
fray_server_ids_rename_side (const FrayServerIds *ids, const char *id)
{
  if (g_hash_table_contains (ids->sides, id) && g_hash_table_contains (ids->fighters, id))
    return g_strconcat ("side.", id, NULL);
  return NULL;
}

char *
fray_server_ids_rename_card (const FrayServerIds *ids, const char *id)
{
  if (g_hash_table_contains (ids->cards, id) &&
      (g_hash_table_contains (ids->fighters, id) || g_hash_table_contains (ids->sides, id)))
    return g_strconcat ("card.", id, NULL);
  return NULL;
}

static gboolean
could_be (GHashTable *rows, const char *id, const char *stat)
{
  if (!stat)
    return g_hash_table_contains (rows, id);
  return fray_value_get (fray_value_get (g_hash_table_lookup (rows, id), "stats"), stat) != NULL;
}

char *
fray_server_ids_rename_target (const FrayServerIds *ids, const char *id, const char *stat,
                               gboolean *is_ambiguous)
{
  if (!g_hash_table_contains (ids->sides, id) && !g_hash_table_contains (ids->cards, id))
    return NULL;

  gboolean fighter = could_be (ids->fighters, id, stat);
  gboolean side = could_be (ids->sides, id, stat);
  gboolean card = could_be (ids->cards, id, stat);

  *is_ambiguous = fighter + side + card > 1;
  if (fighter)
    return NULL;
  if (side)
    return fray_server_ids_rename_side (ids, id);
  return card ? fray_server_ids_rename_card (ids, id) : NULL;
}
