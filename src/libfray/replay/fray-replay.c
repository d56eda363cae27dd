/* Puts a replay's actions and results in the order of happening. */
#include "replay/fray-format.h"
#include "replay/fray-replay-private.h"

#include <glib/gi18n.h>

#define ACTION(replay, index) (&g_array_index ((replay)->actions, FrayAction, index))
#define UNKNOWN_BEGIN G_MAXUINT

typedef struct {
  FrayReplay *replay;
  FrayFaults *faults;
  gboolean has_board;
  gboolean numbered; /* Whether the results have `seq`. The first one decides. */
  gboolean mixed;    /* Some have and some have not. */
  guint highest;     /* Of the numbers read so far. */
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

static void
refuse_seq (Reader *reader, const FrayResult *result, const char *cause)
{
  g_autofree char *path = fray_replay_path (reader->replay, result->action, (int) result->position);
  fray_faults_add (reader->faults, FRAY_FAULT_UNREADABLE, result->value, path, "seq", g_strdup (cause));
}

static void
read_result (Reader *reader, FrayResult result)
{
  GArray *results = reader->replay->results;
  FrayValue *seq = fray_value_get (result.value, "seq");
  const char *type = fray_value_get_string (result.value, "type");

  result.type = type ? fray_format_result_type (type, reader->has_board) : FRAY_RESULT_HIDDEN;
  if (results->len == 0)
    reader->numbered = seq != NULL;
  if (reader->numbered != (seq != NULL) && !reader->mixed) {
    reader->mixed = TRUE;
    if (type)
      refuse_seq (reader, &result, _ ("either every result has a “seq” or none has"));
  }
  result.number = reader->numbered ? (guint) fray_value_number (seq, reader->highest) : results->len + 1;
  reader->highest = MAX (reader->highest, result.number);
  g_array_append_val (results, result);
}

/* Leaves the action's `begin` in the file's own numbers, as a first guess. */
static void
read_action (Reader *reader, FrayAction action)
{
  FrayReplay *replay = reader->replay;
  guint index = replay->actions->len;

  if (reader->faults->halted)
    return;
  action.begin = (guint) fray_value_get_number (action.value, "after_seq", reader->highest);
  g_array_append_val (replay->actions, action);
  if (action.depth > FRAY_REPLAY_MAX_DEPTH) {
    g_autofree char *path = fray_replay_path (replay, index, -1);
    fray_faults_add (reader->faults, FRAY_FAULT_LIMIT, action.value, path, NULL,
                     g_strdup_printf (_ ("sub-actions nest at most %d deep"), FRAY_REPLAY_MAX_DEPTH));
    return;
  }
  FRAY_VALUE_EACH (value, fray_value_get (action.value, "results"))
    read_result (reader, (FrayResult){ .value = value, .action = index, .position = value_index });
  FRAY_VALUE_EACH (sub, fray_value_get (action.value, "sub_actions"))
    read_action (reader, (FrayAction){ sub, (int) index, sub_index, action.depth + 1, action.round });
}

static void
read_rounds (Reader *reader)
{
  FrayReplay *replay = reader->replay;
  guint last = 0;

  FRAY_VALUE_EACH (value, fray_value_get (replay->root, "rounds")) {
    FrayRound round = { (guint) fray_value_get_number (value, "index", last + 1), 0 };

    if (round.number < last) {
      g_autofree char *path = g_strdup_printf ("rounds.%u", value_index);
      fray_faults_add (reader->faults, FRAY_FAULT_UNREADABLE, value, path, "index",
                       g_strdup (_ ("this must be a whole number, no lower than that of the round before")));
    }
    last = round.number;
    g_array_append_val (replay->rounds, round);
    FRAY_VALUE_EACH (action, fray_value_get (value, "actions"))
      read_action (reader, (FrayAction){ action, -1, action_index, 0, value_index });
  }
}

static int
compare_results (gconstpointer a, gconstpointer b)
{
  guint first = ((const FrayResult *) a)->number;
  guint second = ((const FrayResult *) b)->number;
  return (first > second) - (first < second);
}

static void
sort_results (Reader *reader)
{
  FrayReplay *replay = reader->replay;

  g_array_sort (replay->results, compare_results);
  for (guint seq = 2; seq <= replay->results->len; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    if (result->number == result[-1].number && fray_value_get (result->value, "seq"))
      refuse_seq (reader, result, _ ("an earlier result has the same number"));
  }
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
    if (!is_stated && has_results)
      action->begin = UNKNOWN_BEGIN;
    else
      action->begin = count_up_to (replay, action->begin);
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
fray_replay_read (FrayValue *root, FrayFaults *faults, GCancellable *cancellable)
{
  FrayReplay *replay = g_atomic_rc_box_new0 (FrayReplay);
  Reader reader = { .replay = replay, .faults = faults };

  replay->root = fray_replay_normalize (root, faults);
  reader.has_board = fray_format_has_board (replay->root);
  replay->rounds = g_array_new (FALSE, FALSE, sizeof (FrayRound));
  replay->actions = g_array_new (FALSE, FALSE, sizeof (FrayAction));
  replay->results = g_array_new (FALSE, FALSE, sizeof (FrayResult));
  replay->entries = g_array_new (FALSE, FALSE, sizeof (FrayEntry));
  replay->glossary =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  index_glossary (replay);
  if (!faults->halted)
    read_rounds (&reader);
  if (!faults->halted)
    sort_results (&reader);
  if (!faults->halted)
    fray_history_build (replay, faults, cancellable);
  if (!faults->halted)
    order_entries (replay);
  return replay;
}

FrayReplay *
fray_replay_new (FrayValue *root, GCancellable *cancellable, GError **error)
{
  g_auto (FrayFaults) faults = { 0 };
  g_autoptr (FrayReplay) replay = fray_replay_read (root, &faults, cancellable);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (faults.refusal) {
    g_propagate_error (error, g_steal_pointer (&faults.refusal));
    return NULL;
  }
  return g_steal_pointer (&replay);
}

FrayValue *
fray_replay_without_pack (FrayValue *root)
{
  FrayValue *copy = fray_value_copy (root);
  int index = fray_value_index (copy, "pack");

  if (index >= 0)
    fray_value_remove_at (copy, index);
  return copy;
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
  static const char *const lists[][2] = { { "skill", "skills" },
                                          { "item", "items" },
                                          { "card", "cards" },
                                          { "effect_", "effects" },
                                          { "terrain", "terrain" } };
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
