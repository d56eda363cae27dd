/* What differs between the states of two replays. */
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
  FrayValue *row = fray_value_append (list, fray_value_new_map ());
  fray_value_add_string (row, "kind", path[0]);
  fray_value_add_string (row, "target", path[1]);
  fray_value_add_string (row, "key", depth > 2 ? path[2] : NULL);
  fray_value_add (row, "left", fray_value_ref (left));
  fray_value_add (row, "right", fray_value_ref (right));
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

static char *
describe_value (FrayState state, const char *kind, const char *key, FrayValue *value)
{
  gboolean are_effects = g_str_equal (kind, "effects");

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
