/* Joins a board's legend to the pack's terrain. */
#include "model/fray-legend.h"

#include "schema/fray-lineage.h"

/* Beyond the letters of an id. After these come the ideographs, of which there are enough for any board. */
#define SPARE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ~^=+*%&@$!"
#define FIRST_IDEOGRAPH 0x4E00

FrayValue *
fray_terrain_describe (FrayValue *pack, const char *id)
{
  static const char *const inherited[] = { "look", "color", "blocks", "blocks_sight" };
  FrayValue *table = fray_value_get (pack, "terrain");
  FrayValue *row = fray_value_kind (table) == FRAY_VALUE_LIST ? fray_value_find (table, id) : NULL;

  if (!row)
    return NULL;

  FrayLineage lineage = fray_lineage_of (table, row);
  FrayValue *entry = fray_value_new_map ();
  fray_value_add_string (entry, "id", id);
  fray_value_add (entry, "name", fray_value_ref (fray_value_get (row, "name")));
  for (guint i = 0; i < G_N_ELEMENTS (inherited); i++)
    fray_value_add (entry, inherited[i], fray_value_ref (fray_lineage_get (&lineage, inherited[i])));
  return entry;
}

FrayValue *
fray_board_describe (FrayValue *pack, FrayValue *board)
{
  FrayValue *own = fray_value_get (board, "legend");
  const char *shape = fray_value_get_string (board, "shape");
  FrayValue *described = fray_value_new_map ();

  fray_value_add_string (described, "shape", shape ? shape : "square");
  fray_value_add (described, "rows", fray_value_ref (fray_value_get (board, "rows")));

  FrayValue *legend = fray_value_add (described, "legend", fray_value_new_map ());
  for (guint i = 0; fray_value_key_at (own, i); i++)
    fray_value_add (legend, fray_value_key_at (own, i),
                    fray_terrain_describe (pack, fray_value_string (fray_value_at (own, i))));
  return described;
}

const char *
fray_legend_find (FrayValue *legend, const char *id)
{
  FRAY_VALUE_EACH (entry, legend) {
    const char *own =
      fray_value_string (entry) ? fray_value_string (entry) : fray_value_get_string (entry, "id");
    const char *character = fray_value_key_at (legend, entry_index);

    if (g_strcmp0 (own, id) == 0 && character && g_utf8_strlen (character, -1) == 1)
      return character;
  }
  return NULL;
}

static gboolean
is_spare (FrayValue *legend, FrayValue *rows, const char *character)
{
  FRAY_VALUE_EACH (row, rows)
    if (fray_value_string (row) && strstr (fray_value_string (row), character))
      return FALSE;
  return !fray_value_get (legend, character);
}

char *
fray_legend_pick_character (FrayValue *legend, FrayValue *rows, FrayValue *terrain)
{
  const char *id = fray_value_get_string (terrain, "id");
  g_autofree char *capitals = g_ascii_strup (id, -1);
  const char *usual = fray_value_get_bool (terrain, "blocks") ? "#" : "";
  g_autofree char *wanted = g_strconcat (usual, capitals, id, SPARE_CHARACTERS, NULL);
  char character[8] = "";

  for (const char *at = wanted; *at; at = g_utf8_next_char (at))
    if (is_spare (legend, rows, g_utf8_strncpy (character, at, 1)))
      return g_strdup (character);
  for (gunichar next = FIRST_IDEOGRAPH; !is_spare (legend, rows, character); next++)
    character[g_unichar_to_utf8 (next, character)] = '\0';
  return g_strdup (character);
}
