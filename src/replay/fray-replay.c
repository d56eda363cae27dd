/* Checks the shape of a replay's rounds, and puts its actions and results in the order of happening. */
#include "model/fray-error.h"
#include "replay/fray-replay-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define ACTION(replay, index) (&g_array_index ((replay)->actions, FrayAction, index))
#define UNKNOWN_BEGIN G_MAXUINT

static const struct {
  const char *id, *keys[2];
} result_types[] = {
#define RESULT_ROW(name, id, first, second) { id, { first, second } },
  FRAY_RESULT_TYPES (RESULT_ROW)
#undef RESULT_ROW
};

typedef struct {
  FrayReplay *replay;
  gboolean numbered; /* Whether the results have `seq`. The first one decides. */
  guint highest;     /* Of the numbers read so far. */
  GError **error;
} Reader;

char *
fray_replay_path (const FrayReplay *replay, guint action, int result)
{
  const FrayAction *at = ACTION (replay, action);
  g_autofree char *above =
    at->parent < 0 ? g_strdup_printf ("rounds.%u", at->round) : fray_replay_path (replay, at->parent, -1);
  GString *path = g_string_new (above);

  g_string_append_printf (path, ".%s.%u", at->parent < 0 ? "actions" : "sub_actions", at->position);
  if (result >= 0)
    g_string_append_printf (path, ".results.%d", result);
  return g_string_free (path, FALSE);
}

gboolean
fray_replay_refuse (GError **error, int code, const FrayValue *holder, char *path, const char *key,
                    char *cause)
{
  g_autofree char *place = path && key ? g_strconcat (path, ".", key, NULL) : g_strdup (path ? path : key);
  guint line = fray_value_line (fray_value_get (holder, key));

  if (line == 0)
    line = fray_value_line (holder);
  if (line > 0)
    g_set_error (error, FRAY_ERROR, code, _ ("%s (line %u): %s"), place, line, cause);
  else
    g_set_error (error, FRAY_ERROR, code, "%s: %s", place, cause);
  g_free (path);
  g_free (cause);
  return FALSE;
}

static gboolean
refuse (Reader *reader, const FrayValue *holder, char *path, const char *key, const char *cause)
{
  return fray_replay_refuse (reader->error, FRAY_ERROR_FORMAT, holder, path, key, g_strdup (cause));
}

static gboolean
read_count (const FrayValue *value, guint *count)
{
  double number = fray_value_number (value, -1);

  if (number < 0 || number > G_MAXINT || number != floor (number))
    return FALSE;
  *count = (guint) number;
  return TRUE;
}

static gboolean
is_absent_or (const FrayValue *map, const char *key, FrayValueKind kind)
{
  FrayValueKind found = fray_value_kind (fray_value_get (map, key));
  return found == FRAY_VALUE_NULL || found == kind;
}

/* What is wrong with @result, if anything, and at which key. Fills in its type and number. */
static const char *
find_result_fault (Reader *reader, FrayResult *result, const char **key)
{
  const char *type = fray_value_get_string (result->value, "type");
  FrayValue *seq = fray_value_get (result->value, "seq");

  if (fray_value_kind (result->value) != FRAY_VALUE_MAP)
    return _ ("a result must be an object");
  *key = "type";
  if (!type)
    return _ ("a result needs its type, as text");
  while (result->type < FRAY_RESULT_UNKNOWN && !g_str_equal (type, result_types[result->type].id))
    result->type++;
  for (guint i = 0; result->type < FRAY_RESULT_UNKNOWN && i < 2; i++) {
    *key = result_types[result->type].keys[i];
    if (*key && !fray_value_get_string (result->value, *key))
      return _ ("this type of result needs an id here");
  }

  FrayValue *after = fray_value_get (result->value, "after");
  double number = 0;
  *key = "after";
  if (result->type <= FRAY_RESULT_TEAM && !after)
    return _ ("a result that changes a stat needs the value after it");
  if ((result->type <= FRAY_RESULT_HEAL || result->type == FRAY_RESULT_ITEM) &&
      !fray_value_to_number (after, &number))
    return _ ("this must be a number");

  *key = "seq";
  if (reader->replay->results->len == 0)
    reader->numbered = seq != NULL;
  if (reader->numbered != (seq != NULL))
    return _ ("either every result has a “seq” or none has");
  if (seq && !read_count (seq, &result->number))
    return _ ("this must be a whole number, 0 or more");
  return NULL;
}

static const char *
find_action_fault (const FrayValue *action, const char **key)
{
  static const char *const ids[] = { "kind", "actor", "uses", "cue" };
  static const char *const lists[] = { "targets", "results", "sub_actions" };
  guint count = 0;

  if (fray_value_kind (action) != FRAY_VALUE_MAP)
    return _ ("an action must be an object");
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    if (!is_absent_or (action, *key = ids[i], FRAY_VALUE_STRING))
      return _ ("this must be an id");
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (!is_absent_or (action, *key = lists[i], FRAY_VALUE_LIST))
      return _ ("this must be a list");
  *key = "after_seq";
  if (fray_value_get (action, *key) && !read_count (fray_value_get (action, *key), &count))
    return _ ("this must be a whole number, 0 or more");
  return NULL;
}

/* Leaves the action's `begin` in the file's own numbers, as a first guess. */
static gboolean
read_action (Reader *reader, FrayAction action)
{
  FrayReplay *replay = reader->replay;
  guint index = replay->actions->len;
  const char *key = NULL;
  const char *fault = find_action_fault (action.value, &key);

  if (!read_count (fray_value_get (action.value, "after_seq"), &action.begin))
    action.begin = reader->highest;
  g_array_append_val (replay->actions, action);
  if (fault)
    return refuse (reader, action.value, fray_replay_path (replay, index, -1), key, fault);
  if (action.depth > FRAY_REPLAY_MAX_DEPTH)
    return fray_replay_refuse (
      reader->error, FRAY_ERROR_LIMIT, action.value, fray_replay_path (replay, index, -1), NULL,
      g_strdup_printf (_ ("sub-actions nest at most %d deep"), FRAY_REPLAY_MAX_DEPTH));

  FRAY_VALUE_EACH (value, fray_value_get (action.value, "results")) {
    FrayResult result = { value, 0, index, value_index, replay->results->len + 1 };
    key = NULL;
    fault = find_result_fault (reader, &result, &key);
    if (fault)
      return refuse (reader, value, fray_replay_path (replay, index, (int) value_index), key, fault);
    reader->highest = MAX (reader->highest, result.number);
    g_array_append_val (replay->results, result);
  }
  FRAY_VALUE_EACH (sub, fray_value_get (action.value, "sub_actions"))
    if (!read_action (reader, (FrayAction){ sub, (int) index, sub_index, action.depth + 1, action.round }))
      return FALSE;
  return TRUE;
}

static gboolean
read_rounds (Reader *reader)
{
  FrayReplay *replay = reader->replay;
  FrayValue *rounds = fray_value_get (replay->root, "rounds");
  guint last = 0;

  if (fray_value_kind (rounds) != FRAY_VALUE_LIST)
    return refuse (reader, replay->root, NULL, "rounds", _ ("a replay needs a list of rounds"));
  FRAY_VALUE_EACH (value, rounds) {
    FrayRound round = { last + 1, 0 };
    FrayValue *number = fray_value_get (value, "index");
    const char *fault = NULL;
    const char *key = NULL;

    if (fray_value_kind (value) != FRAY_VALUE_MAP)
      fault = _ ("a round must be an object");
    else if (key = "index", number && (!read_count (number, &round.number) || round.number < last))
      fault = _ ("this must be a whole number, no lower than that of the round before");
    else if (!is_absent_or (value, key = "actions", FRAY_VALUE_LIST))
      fault = _ ("this must be a list");
    if (fault)
      return refuse (reader, value, g_strdup_printf ("rounds.%u", value_index), key, fault);
    last = round.number;
    g_array_append_val (replay->rounds, round);
    FRAY_VALUE_EACH (action, fray_value_get (value, "actions"))
      if (!read_action (reader, (FrayAction){ action, -1, action_index, 0, value_index }))
        return FALSE;
  }
  return TRUE;
}

static int
compare_results (gconstpointer a, gconstpointer b)
{
  guint first = ((const FrayResult *) a)->number;
  guint second = ((const FrayResult *) b)->number;
  return (first > second) - (first < second);
}

static gboolean
sort_results (Reader *reader)
{
  FrayReplay *replay = reader->replay;

  g_array_sort (replay->results, compare_results);
  for (guint seq = 2; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    if (result->number == result[-1].number)
      return refuse (reader, result->value, fray_replay_path (replay, result->action, (int) result->position),
                     "seq", _ ("an earlier result has the same number"));
  }
  return TRUE;
}

/* How many results the file numbers up to @number. */
static guint
count_up_to (const FrayReplay *replay, guint number)
{
  guint low = 0;
  guint high = replay->results->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (fray_replay_result (replay, middle + 1)->number <= number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* An action begins no later than its first result or the next action, and ends after its last result. */
static void
bound_actions (FrayReplay *replay)
{
  for (guint i = 0; i < replay->actions->len; i++) {
    FrayAction *action = ACTION (replay, i);
    gboolean is_stated = fray_value_get (action->value, "after_seq") != NULL;
    gboolean has_results = fray_value_length (fray_value_get (action->value, "results")) > 0;
    action->begin = !is_stated && has_results ? UNKNOWN_BEGIN : count_up_to (replay, action->begin);
  }
  for (guint seq = 1; seq <= replay->results->len; seq++) {
    FrayAction *action = ACTION (replay, fray_replay_result (replay, seq)->action);
    action->begin = MIN (action->begin, seq - 1);
    action->end = seq;
  }
  for (guint i = replay->actions->len; i > 1; i--)
    ACTION (replay, i - 2)->begin = MIN (ACTION (replay, i - 2)->begin, ACTION (replay, i - 1)->begin);
}

static void
add_entry (FrayReplay *replay, FrayEntryKind kind, guint index)
{
  FrayEntry entry = { kind, index };
  g_array_append_val (replay->entries, entry);
}

static void
add_results (FrayReplay *replay, guint *seq, guint until)
{
  while (*seq < until)
    add_entry (replay, FRAY_ENTRY_RESULT, (*seq)++);
}

/* Adds the action at @index with all that it holds, and returns the index of the one after those. */
static guint
add_action (FrayReplay *replay, guint index, guint *seq)
{
  FrayAction *action = ACTION (replay, index);
  guint next = index + 1;

  add_results (replay, seq, action->begin);
  action->begin = *seq;
  add_entry (replay, FRAY_ENTRY_ACTION, index);
  while (next < replay->actions->len && ACTION (replay, next)->parent == (int) index)
    next = add_action (replay, next, seq);
  add_results (replay, seq, action->end);
  action->end = *seq;
  add_entry (replay, FRAY_ENTRY_ACTION_END, index);
  return next;
}

static void
order_entries (FrayReplay *replay)
{
  guint seq = 0;
  guint next = 0;

  bound_actions (replay);
  for (guint round = 0; round < replay->rounds->len; round++) {
    g_array_index (replay->rounds, FrayRound, round).begin = seq;
    add_entry (replay, FRAY_ENTRY_ROUND, round);
    while (next < replay->actions->len && ACTION (replay, next)->round == round)
      next = add_action (replay, next, &seq);
  }
}

static void
index_glossary (FrayReplay *replay)
{
  FrayValue *glossary = fray_value_get (replay->root, "glossary");

  for (guint i = 0; fray_value_key_at (glossary, i); i++) {
    GHashTable *rows = g_hash_table_new (g_str_hash, g_str_equal);
    g_hash_table_insert (replay->glossary, (gpointer) fray_value_key_at (glossary, i), rows);
    FRAY_VALUE_EACH (row, fray_value_at (glossary, i))
      if (fray_value_get_string (row, "id"))
        g_hash_table_insert (rows, (gpointer) fray_value_get_string (row, "id"), row);
  }
}

FrayReplay *
fray_replay_new (FrayValue *root, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayReplay) replay = g_atomic_rc_box_new0 (FrayReplay);
  Reader reader = { .replay = replay, .error = error };

  replay->root = fray_value_ref (root);
  replay->rounds = g_array_new (FALSE, FALSE, sizeof (FrayRound));
  replay->actions = g_array_new (FALSE, FALSE, sizeof (FrayAction));
  replay->results = g_array_new (FALSE, FALSE, sizeof (FrayResult));
  replay->entries = g_array_new (FALSE, FALSE, sizeof (FrayEntry));
  replay->glossary =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  index_glossary (replay);
  if (!read_rounds (&reader) || !sort_results (&reader) || !fray_history_build (replay, cancellable, error))
    return NULL;
  order_entries (replay);
  return g_steal_pointer (&replay);
}

FrayReplay *
fray_replay_ref (FrayReplay *replay)
{
  return g_atomic_rc_box_acquire (replay);
}

static void
clear_replay (gpointer data)
{
  FrayReplay *replay = data;

  g_clear_pointer (&replay->history, fray_history_free);
  g_hash_table_unref (replay->glossary);
  g_array_unref (replay->entries);
  g_array_unref (replay->results);
  g_array_unref (replay->actions);
  g_array_unref (replay->rounds);
  fray_value_unref (replay->root);
}

void
fray_replay_unref (FrayReplay *replay)
{
  g_atomic_rc_box_release_full (replay, clear_replay);
}

const FrayResult *
fray_replay_result (const FrayReplay *replay, guint seq)
{
  g_assert (seq >= 1 && seq <= replay->results->len);
  return &g_array_index (replay->results, FrayResult, seq - 1);
}

const FrayAction *
fray_replay_action (const FrayReplay *replay, guint index)
{
  g_assert (index < replay->actions->len);
  return ACTION (replay, index);
}

guint
fray_replay_round_of (const FrayReplay *replay, guint index)
{
  return g_array_index (replay->rounds, FrayRound, fray_replay_action (replay, index)->round).number;
}

FrayValue *
fray_replay_look_up (const FrayReplay *replay, const char *list, const char *id)
{
  GHashTable *rows = g_hash_table_lookup (replay->glossary, list);
  return rows && id ? g_hash_table_lookup (rows, id) : NULL;
}

const char *
fray_replay_name (const FrayReplay *replay, const char *list, const char *id)
{
  FrayValue *row = fray_replay_look_up (replay, list, id);

  if (row)
    return fray_value_name (row);
  return id ? id : "";
}

FrayValue *
fray_replay_used (const FrayReplay *replay, const FrayAction *action)
{
  static const char *const lists[][2] = {
    { "skill", "skills" }, { "item", "items" }, { "card", "cards" }, { "effect_", "effects" }
  };
  const char *kind = fray_value_get_string (action->value, "kind");
  const char *uses = fray_value_get_string (action->value, "uses");
  FrayValue *found = NULL;

  /* A skill and an effect may share an id, so the list that the kind names goes first. */
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++) {
    FrayValue *row = fray_replay_look_up (replay, lists[i][1], uses);
    if (row && (!found || (kind && g_str_has_prefix (kind, lists[i][0]))))
      found = row;
  }
  return found;
}

FrayValue *
fray_replay_choice (const FrayReplay *replay, const char *stat, const FrayValue *value)
{
  const char *choice = fray_value_get_string (fray_replay_look_up (replay, "stats", stat), "choice");
  FrayValue *values =
    fray_value_get (fray_replay_look_up (replay, "choices", choice ? choice : stat), "values");

  return fray_value_find (values, fray_value_string (value));
}
