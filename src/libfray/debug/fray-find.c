/* Searches a timeline's beats and log, for words or for a condition such as `hp < 10`. */
#include "debug/fray-find.h"

#include "base/fray-error.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

typedef struct {
  char *text; /* Case-folded: all of the query, or what a condition has before its sign. */
  gboolean is_condition, below, equal, above;
  double number;
} Query;

static Query
parse_query (const char *text)
{
  gsize sign = strcspn (text, "<>=");
  gsize length = strspn (text + sign, "<>=");
  g_autoptr (FrayValue) rest = fray_value_new_string (text + sign + length);
  Query query = { 0 };

  query.is_condition = sign > 0 && length > 0 && fray_value_to_number (rest, &query.number);
  query.below = memchr (text + sign, '<', length) != NULL;
  query.equal = memchr (text + sign, '=', length) != NULL;
  query.above = memchr (text + sign, '>', length) != NULL;
  query.text = g_strstrip (g_utf8_casefold (text, query.is_condition ? (gssize) sign : -1));
  return query;
}

static gboolean
holds (const Query *query, const FrayValue *value)
{
  double number = 0;

  if (!fray_value_to_number (value, &number))
    return FALSE;
  if (number == query->number)
    return query->equal;
  return number < query->number ? query->below : query->above;
}

/* Whether the query is “owner.stat” or, with no @owner, just @stat. */
static gboolean
spells (const Query *query, const char *owner, const char *stat)
{
  g_autofree char *path = owner ? g_strconcat (owner, ".", stat, NULL) : g_strdup (stat);
  g_autofree char *folded = g_utf8_casefold (path, -1);

  return g_str_equal (folded, query->text);
}

/* Whether the query names this stat of this target, each by its id or its name; or the stat alone. */
static gboolean
names_stat (const Query *query, FrayState state, const char *target, const char *stat)
{
  g_autofree char *target_name = fray_words_target (state, target);
  g_autofree char *stat_name = fray_words_stat (state.replay, stat);
  const char *owners[] = { NULL, target, target_name };

  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    if (spells (query, owners[i], stat) || spells (query, owners[i], stat_name))
      return TRUE;
  return FALSE;
}

static gboolean
makes_true (const Query *query, const FrayReplay *replay, guint seq)
{
  FrayValue *result = fray_replay_result (replay, seq)->value;
  const char *target = fray_value_get_string (result, "target");
  const char *stat = fray_value_get_string (result, "stat");
  FrayState before = fray_state_at (replay, seq - 1);

  if (!target || !stat || !holds (query, fray_value_get (result, "after")))
    return FALSE;

  gboolean held_before = holds (query, fray_state_stat (before, fray_replay_target (replay, target), stat));
  return !held_before && names_stat (query, before, target, stat);
}

/* Takes @text. */
static gboolean
contains (const Query *query, char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  g_free (text);
  return strstr (folded, query->text) != NULL;
}

static gboolean
matches_beat (const Query *query, const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);

  if (query->is_condition)
    return beat->kind == FRAY_BEAT_RESULT && makes_true (query, timeline->replay, beat->seq);
  if (beat->offered)
    return FALSE;
  if (contains (query, fray_timeline_label (timeline, index)))
    return TRUE;
  return !fray_beat_is_divider (beat) &&
         contains (query, fray_timeline_lifeline_name (timeline, beat->to, index));
}

static gboolean
matches_line (const Query *query, const FrayReplay *replay, const FrayLogLine *line)
{
  if (query->is_condition)
    return line->kind == FRAY_LOG_RESULT && makes_true (query, replay, line->seq);
  return contains (query, fray_log_line_text (replay, line));
}

FrayMatches *
fray_find_matches (const FrayTimeline *timeline, const char *text, GCancellable *cancellable)
{
  FrayMatches *matches = g_new (FrayMatches, 1);
  Query query = parse_query (text);

  matches->beats = g_array_new (FALSE, FALSE, sizeof (guint));
  matches->lines = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < timeline->beats->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (matches_beat (&query, timeline, i))
      g_array_append_val (matches->beats, i);
  for (guint i = 0; i < timeline->log->len && !g_cancellable_is_cancelled (cancellable); i++) {
    const FrayLogLine *line = &g_array_index (timeline->log, FrayLogLine, i);
    if (matches_line (&query, timeline->replay, line))
      g_array_append_val (matches->lines, i);
  }
  g_free (query.text);
  return matches;
}

void
fray_matches_free (FrayMatches *matches)
{
  g_array_unref (matches->beats);
  g_array_unref (matches->lines);
  g_free (matches);
}

gboolean
fray_find_makes_true (const FrayReplay *replay, const char *condition, guint seq)
{
  if (!fray_value_get (fray_replay_result (replay, seq)->value, "stat"))
    return FALSE;
  Query query = parse_query (condition);
  gboolean does = query.is_condition && makes_true (&query, replay, seq);

  g_free (query.text);
  return does;
}

static gboolean
names_any_stat (const Query *query, const FrayReplay *replay)
{
  for (FrayEntityKind kind = 0; kind < FRAY_N_ENTITY_KINDS; kind++) {
    const GPtrArray *entities = fray_replay_entities (replay, kind);
    for (guint i = 0; i < entities->len; i++) {
      const FrayEntity *entity = entities->pdata[i];
      for (guint j = 0; j < entity->stats->len; j++)
        if (names_stat (query, fray_state_at (replay, entity->born), entity->id,
                        ((const FrayTrack *) entity->stats->pdata[j])->id))
          return TRUE;
    }
  }
  return FALSE;
}

gboolean
fray_find_check_condition (const FrayReplay *replay, const char *condition, GError **error)
{
  Query query = parse_query (condition);
  g_autofree char *name = query.text;

  if (!query.is_condition)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("A condition compares a stat with a number, as in “hp < 10”"));
  else if (!names_any_stat (&query, replay))
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("Nothing in this battle has a stat “%s”"), name);
  else
    return TRUE;
  return FALSE;
}
