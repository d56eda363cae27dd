/* What differs between the states of two replays. */
#include "replay/fray-board-private.h"
#include "replay/fray-diff.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

/* What a skill's stat started as. Not every replay gives that at entry, but its first change tells too. */
static FrayValue *
read_first (FrayState state, const char *target, const char *stat)
{
  const FrayEntity *entity = fray_replay_target (state.replay, target);
  const FrayTrack *track =
    entity && entity->kind == FRAY_ENTITY_OTHER ? fray_track_find (entity->stats, stat) : NULL;
  FrayValue *first = NULL;
  FrayValue *value = NULL;
  guint written = 0;

  while ((value = fray_state_read (state, track, &written))) {
    FrayValue *result = written > 0 ? fray_replay_result (state.replay, written)->value : NULL;
    /* It came with its fighter or its skill. */
    if (!fray_value_get (result, "stat"))
      return value;
    first = fray_value_get (result, "before");
    state.seq = written - 1;
  }
  return first;
}

static void
add_difference (FrayValue *list, const char *const path[3], FrayValue *left, FrayValue *right)
{
  FrayValue *row = fray_value_append (list, fray_value_new_map ());

  fray_value_add_string (row, "kind", path[0]);
  fray_value_add_string (row, "target", path[1]);
  fray_value_add_string (row, "key", path[2]);
  fray_value_add (row, "left", fray_value_ref (left));
  fray_value_add (row, "right", fray_value_ref (right));
}

/* Cell by cell. Either board may be smaller than the other, or missing. */
static void
compare_terrain (FrayValue *list, FrayValue *left, FrayValue *right)
{
  for (guint y = 0; y < MAX (fray_value_length (left), fray_value_length (right)); y++) {
    FrayValue *one = fray_value_at (left, y), *other = fray_value_at (right, y);

    for (guint x = 0; x < MAX (fray_value_length (one), fray_value_length (other)); x++) {
      if (fray_value_equal (fray_value_at (one, x), fray_value_at (other, x)))
        continue;
      char cell[FRAY_TILE_NAME_SIZE];
      fray_tile_name ((FrayTile){ (int) x, (int) y }, cell);
      add_difference (list, (const char *[3]){ "terrain", cell }, fray_value_at (one, x),
                      fray_value_at (other, x));
    }
  }
}

/* @path holds the kind, the target and the key; @depth of them are known. */
static void
compare (FrayValue *list, const FrayState states[2], const char *path[3], guint depth, FrayValue *left,
         FrayValue *right)
{
  if (depth == 3 && !left)
    left = read_first (states[1], path[1], path[2]);
  else if (depth == 3 && !right)
    right = read_first (states[0], path[1], path[2]);
  if (fray_value_equal (left, right))
    return;
  if (depth == 1 && g_str_equal (path[0], "terrain")) {
    compare_terrain (list, left, right);
    return;
  }
  if (depth < 3 && (fray_value_kind (left) == FRAY_VALUE_MAP || fray_value_kind (right) == FRAY_VALUE_MAP)) {
    FRAY_VALUE_EACH (value, left) {
      path[depth] = fray_value_key_at (left, value_index);
      compare (list, states, path, depth + 1, value, fray_value_get (right, path[depth]));
    }
    FRAY_VALUE_EACH (value, right) {
      path[depth] = fray_value_key_at (right, value_index);
      if (!fray_value_get (left, path[depth]))
        compare (list, states, path, depth + 1, NULL, value);
    }
    return;
  }
  add_difference (list, (const char *[3]){ path[0], path[1], depth > 2 ? path[2] : NULL }, left, right);
}

FrayValue *
fray_diff_states (FrayState left, FrayState right)
{
  g_autoptr (FrayValue) a = fray_state_describe (left);
  g_autoptr (FrayValue) b = fray_state_describe (right);
  FrayValue *list = fray_value_new_list ();

  compare (list, (const FrayState[]){ left, right }, (const char *[3]){ NULL }, 0, a, b);
  return list;
}

static char *
describe_place (const char *place)
{
  static const char *const places[][2] = { { "field", N_ ("on the field") },
                                           { "bench", N_ ("on the bench") },
                                           { "waiting", N_ ("waiting") },
                                           { "fallen", N_ ("fallen") },
                                           { "gone", N_ ("gone") } };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (g_strcmp0 (place, places[i][0]) == 0)
      return g_strdup (_ (places[i][1]));
  return g_strdup (place ? place : _ ("none"));
}

static const char *
name_terrain (const FrayReplay *replay, const char *id)
{
  FRAY_VALUE_EACH (entry, fray_value_get (fray_value_get (replay->root, "board"), "legend"))
    if (g_strcmp0 (fray_value_get_string (entry, "id"), id) == 0)
      return fray_value_name (entry);
  return id;
}

static char *
describe_value (FrayState state, const char *kind, const char *key, FrayValue *value)
{
  gboolean are_effects = g_str_equal (kind, "effects");
  char cell_name[FRAY_TILE_NAME_SIZE];
  FrayTile cell;

  if (g_str_equal (kind, "cells") && fray_replay_read_cell (state.replay, value, &cell))
    return g_strdup (fray_tile_name (cell, cell_name));
  if (g_str_equal (kind, "terrain") && fray_value_string (value))
    return g_strdup (name_terrain (state.replay, fray_value_string (value)));
  if (g_str_equal (kind, "places"))
    return describe_place (fray_value_string (value));
  if (fray_value_length (value) == 0 || (!are_effects && !g_str_equal (kind, "zones")))
    return fray_words_value (state, key, value);
  GString *text = g_string_new (NULL);
  FRAY_VALUE_EACH (member, value) {
    g_autofree char *name =
      are_effects ? fray_words_effect (state, member) : fray_words_target (state, fray_value_string (member));
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", name);
  }
  return g_string_free (text, FALSE);
}

static char *
describe_key (const FrayReplay *replay, const char *kind, const char *key)
{
  if (g_str_equal (kind, "stats"))
    return fray_words_stat (replay, key);
  if (g_str_equal (kind, "items"))
    return g_strdup (fray_replay_name (replay, "items", key));
  if (g_str_equal (kind, "cells"))
    return g_strdup (C_ ("board", "Cell"));
  if (g_str_equal (kind, "terrain"))
    return g_strdup (_ ("Terrain"));
  return g_strdup (g_str_equal (kind, "places") ? _ ("Place") : _ ("Effects"));
}

static char *
describe_subject (FrayState state, const char *kind, const char *target, const char *key)
{
  if (g_str_equal (kind, "zones"))
    return fray_words_zone (state, target);
  g_autofree char *who = fray_words_target (state, target);
  g_autofree char *what = describe_key (state.replay, kind, key);
  return *who ? g_strdup_printf ("%s · %s", who, what) : g_steal_pointer (&what);
}

GStrv
fray_diff_words (FrayState left, FrayState right, FrayValue *difference)
{
  const char *kind = fray_value_get_string (difference, "kind"),
             *key = fray_value_get_string (difference, "key");
  GStrv words = g_new0 (char *, 4);

  words[0] = describe_subject (fray_value_get (difference, "left") ? left : right, kind,
                               fray_value_get_string (difference, "target"), key);
  words[1] = describe_value (left, kind, key, fray_value_get (difference, "left"));
  words[2] = describe_value (right, kind, key, fray_value_get (difference, "right"));
  fray_words_tell_apart (words + 1, fray_value_get (difference, "left"),
                         fray_value_get (difference, "right"));
  return words;
}
