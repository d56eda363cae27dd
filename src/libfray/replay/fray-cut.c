/* Cuts a replay: keeps the rounds that are wanted, and numbers their results afresh. fray-cut-entry.c writes
 * the state that they begin in. */
#include "replay/fray-cut.h"

#include "base/fray-error.h"
#include "replay/fray-cut-private.h"
#include "replay/fray-redact.h"

#include <glib/gi18n.h>

typedef struct {
  const FrayReplay *replay;
  guint first, end;         /* Indices of rounds. */
  guint begin_seq, end_seq; /* As the first begins, and as the last ends. */
  guint set_up;             /* How many results the cut has before its first round. */
} Cut;

void
fray_cut_drop_key (FrayValue *map, const char *key)
{
  if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

static const FrayRound *
round_at (const FrayReplay *replay, guint index)
{
  return &g_array_index (replay->rounds, FrayRound, index);
}

/* What a seq of the replay is in the cut. */
static FrayValue *
shift_seq (const Cut *cut, guint seq)
{
  return fray_value_new_number (cut->set_up + CLAMP (seq, cut->begin_seq, cut->end_seq) - cut->begin_seq);
}

/* Round 0 holds @results, in one action that has no line in the log. */
static void
write_set_up (FrayValue *rounds, FrayValue *results)
{
  FrayValue *round = fray_value_append (rounds, fray_value_new_map ());

  fray_value_add_number (round, "index", 0);

  FrayValue *action =
    fray_value_append (fray_value_add (round, "actions", fray_value_new_list ()), fray_value_new_map ());
  fray_value_add_string (action, "kind", "rule");
  fray_value_add_number (action, "after_seq", 0);
  FRAY_VALUE_EACH (result, results)
    fray_value_put (result, "seq", fray_value_new_number (result_index + 1));
  fray_value_add (action, "results", fray_value_ref (results));
}

static void
write_rounds (const Cut *cut, FrayValue *rounds)
{
  const FrayReplay *replay = cut->replay;
  g_autofree FrayValue **lists = g_new0 (FrayValue *, replay->rounds->len);
  g_autofree FrayValue **copies = g_new0 (FrayValue *, replay->actions->len + 1);

  for (guint i = cut->first; i < cut->end; i++) {
    FrayValue *own = fray_value_at (fray_value_get (replay->root, "rounds"), i);
    FrayValue *round = fray_value_append (rounds, fray_value_copy (own));

    fray_value_put (round, "index", fray_value_new_number (round_at (replay, i)->number));
    lists[i] = fray_value_put (round, "actions", fray_value_new_list ());
  }
  for (guint i = 0; i < replay->actions->len; i++) {
    const FrayAction *action = fray_replay_action (replay, i);
    if (!lists[action->round])
      continue;

    FrayValue *list =
      action->parent < 0 ? lists[action->round] : fray_value_get (copies[action->parent], "sub_actions");
    copies[i] = fray_value_append (list, fray_value_copy (action->value));
    fray_value_put (copies[i], "after_seq", shift_seq (cut, action->begin));
    fray_value_put (copies[i], "results", fray_value_new_list ());
    if (fray_value_get (action->value, "sub_actions"))
      fray_value_put (copies[i], "sub_actions", fray_value_new_list ());
  }
  for (guint seq = cut->begin_seq + 1; seq <= cut->end_seq; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    FrayValue *results = fray_value_get (copies[result->action], "results");

    if (results)
      fray_value_put (fray_value_append (results, fray_value_copy (result->value)), "seq",
                      shift_seq (cut, seq));
  }
}

static guint
seq_of (const FrayValue *row)
{
  return (guint) CLAMP (fray_value_get_number (row, "seq", 0), 0, G_MAXINT);
}

static FrayValue *
shift_place (const Cut *cut, FrayValue *place)
{
  FrayValue *copy = fray_value_copy (place);

  fray_value_put (copy, "seq", shift_seq (cut, seq_of (place)));
  return copy;
}

/* A lesson keeps its title and introduction. A question goes if its answer shows only after the cut. */
static void
write_bookmarks (const Cut *cut, FrayValue *root)
{
  FrayValue *kept = fray_value_new_list ();

  FRAY_VALUE_EACH (bookmark, fray_value_get (cut->replay->root, "bookmarks")) {
    FrayValue *question = fray_value_get (bookmark, "question");
    FrayValue *reveal = fray_value_get (question, "reveal");

    if (seq_of (bookmark) >= cut->begin_seq && MAX (seq_of (bookmark), seq_of (reveal)) <= cut->end_seq) {
      FrayValue *copy = fray_value_append (kept, shift_place (cut, bookmark));
      if (reveal)
        fray_value_put (fray_value_put (copy, "question", fray_value_copy (question)), "reveal",
                        shift_place (cut, reveal));
    } else if (bookmark_index == 0 && fray_value_get (bookmark, "title")) {
      FrayValue *opening = fray_value_append (kept, fray_value_new_map ());
      fray_value_add_number (opening, "seq", 0);
      fray_value_add (opening, "title", fray_value_ref (fray_value_get (bookmark, "title")));
      fray_value_add (opening, "caption", fray_value_ref (fray_value_get (bookmark, "caption")));
    }
  }
  fray_cut_drop_key (root, "bookmarks");
  fray_value_add_unless_empty (root, "bookmarks", kept);
}

/* Of the faces from before the cut, it keeps the last of each target, unless that is a card which has moved
 * since. */
static void
write_faces (const Cut *cut, FrayValue *root)
{
  FrayValue *faces = fray_value_get (cut->replay->root, "faces");
  FrayState start = fray_state_at (cut->replay, cut->begin_seq);
  g_autoptr (GHashTable) latest = g_hash_table_new (g_str_hash, g_str_equal);
  FrayValue *kept = fray_value_new_list ();

  FRAY_VALUE_EACH (face, faces)
    if (fray_value_get_string (face, "target") && seq_of (face) <= cut->begin_seq)
      g_hash_table_insert (latest, (gpointer) fray_value_get_string (face, "target"), face);
  FRAY_VALUE_EACH (face, faces) {
    const char *id = fray_value_get_string (face, "target");
    const FrayEntity *target = fray_replay_target (cut->replay, id);
    guint moved = 0;

    if (target && target->kind == FRAY_ENTITY_CARD)
      fray_state_read (start, &target->aspects[FRAY_ASPECT_PLACE], &moved);
    gboolean holds_at_start = id && g_hash_table_lookup (latest, id) == face && seq_of (face) >= moved;
    if (holds_at_start)
      fray_value_put (fray_value_append (kept, fray_value_copy (face)), "seq", fray_value_new_number (0));
    else if (seq_of (face) > cut->begin_seq && seq_of (face) <= cut->end_seq)
      fray_value_put (fray_value_append (kept, fray_value_copy (face)), "seq",
                      shift_seq (cut, seq_of (face)));
  }
  fray_cut_drop_key (root, "faces");
  fray_value_add_unless_empty (root, "faces", kept);
}

/* The engine's version stays, since it says how far the replay's account of its secrets can be trusted. So do
 * the people, for whom the stage is laid out. */
static void
drop_inputs (FrayValue *root)
{
  FrayValue *inputs = fray_value_get (root, "inputs");
  FrayValue *kept = fray_value_new_map ();

  fray_value_add (kept, "engine", fray_value_ref (fray_value_get (inputs, "engine")));
  fray_value_add (kept, "people", fray_value_ref (fray_value_get (inputs, "people")));
  fray_cut_drop_key (root, "inputs");
  fray_value_add_unless_empty (root, "inputs", kept);
  fray_cut_drop_key (root, "seed");
  fray_cut_drop_key (root, "pack");
}

FrayValue *
fray_replay_cut (const FrayReplay *replay, guint first, guint last, GError **error)
{
  guint count = replay->rounds->len;
  Cut cut = { replay };

  while (cut.first < count && round_at (replay, cut.first)->number < first)
    cut.first++;
  cut.end = cut.first;
  while (cut.end < count && round_at (replay, cut.end)->number <= last)
    cut.end++;
  if (cut.first == cut.end) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no round %u; the battle’s last is %u"),
                 first, count > 0 ? round_at (replay, count - 1)->number : 0);
    return NULL;
  }
  cut.begin_seq = round_at (replay, cut.first)->begin;
  cut.end_seq = cut.end < count ? round_at (replay, cut.end)->begin : replay->results->len;

  FrayValue *root = fray_value_copy (replay->root);
  FrayValue *rounds = fray_value_put (root, "rounds", fray_value_new_list ());
  if (cut.begin_seq > 0 || (fray_replay_lacks_seen_as (replay) && fray_replay_has_secrets (replay))) {
    g_autoptr (FrayValue) results = fray_cut_write_entry (fray_state_at (replay, cut.begin_seq), root);
    cut.set_up = fray_value_length (results);
    if (cut.set_up > 0)
      write_set_up (rounds, results);
  }
  write_rounds (&cut, rounds);
  write_bookmarks (&cut, root);
  write_faces (&cut, root);
  drop_inputs (root);
  if (cut.end < count)
    fray_cut_drop_key (root, "outcome");
  return root;
}
