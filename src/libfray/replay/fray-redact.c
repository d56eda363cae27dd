/* Puts a whole replay together from what a redactor shows of its parts, in one pass over the results. */
#include "replay/fray-redact.h"

#include "replay/fray-redactor.h"

typedef struct {
  const FrayReplay *replay;
  FrayRedactor *redactor;
  gboolean aligned;    /* A hidden result keeps its place, so the view has the same numbers as the replay. */
  FrayValue **results; /* By seq: what is written for each result, or NULL. */
  guint *kept;         /* By seq: how many results are written up to there. */
  guint *shown;        /* The same, less those that only keep a place. */
} View;

static void
hide_results (View *view)
{
  for (guint seq = 1; seq <= view->replay->results->len; seq++) {
    FrayValue *result = fray_redactor_hide_result (view->redactor, seq);

    view->shown[seq] = view->shown[seq - 1] + (result != NULL);
    if (!result && view->aligned) {
      result = fray_value_new_map ();
      fray_value_add_string (result, "type", "hidden");
    }
    view->kept[seq] = view->kept[seq - 1] + (result != NULL);
    if (result)
      fray_value_put (result, "seq", fray_value_new_number (view->kept[seq]));
    view->results[seq] = result;
  }
}

static FrayValue *
put_list (FrayValue *map, const char *key)
{
  return fray_value_put (map, key, fray_value_new_list ());
}

/* An action whose every result was left out would show that something hidden happened. */
static void
drop_emptied (FrayValue *actions, GHashTable *emptied)
{
  for (guint i = fray_value_length (actions); i > 0; i--) {
    FrayValue *action = fray_value_at (actions, i - 1);
    drop_emptied (fray_value_get (action, "sub_actions"), emptied);
    if (g_hash_table_contains (emptied, action) &&
        fray_value_length (fray_value_get (action, "sub_actions")) == 0)
      fray_value_remove_at (actions, i - 1);
  }
}

static void
write_rounds (const View *view, FrayValue *root)
{
  const FrayReplay *replay = view->replay;
  FrayValue *rounds = put_list (root, "rounds");
  g_autofree FrayValue **copies = g_new (FrayValue *, replay->actions->len + 1);
  g_autoptr (GHashTable) emptied = g_hash_table_new (NULL, NULL);

  FRAY_VALUE_EACH (round, fray_value_get (replay->root, "rounds"))
    put_list (fray_value_append (rounds, fray_value_copy (round)), "actions");
  for (guint i = 0; i < replay->actions->len; i++) {
    const FrayAction *action = fray_replay_action (replay, i);
    FrayValue *list = fray_value_get (fray_value_at (rounds, action->round), "actions");
    gboolean is_emptied =
      action->end > action->begin && view->shown[action->end] == view->shown[action->begin];

    if (action->parent >= 0)
      list = fray_value_get (copies[action->parent], "sub_actions");
    if (is_emptied) {
      copies[i] = fray_value_append (list, fray_value_new_map ());
      fray_value_add_string (copies[i], "kind", "hidden");
    } else {
      copies[i] = fray_value_append (list, fray_value_copy (action->value));
    }
    fray_value_put (copies[i], "after_seq", fray_value_new_number (view->kept[action->begin]));
    put_list (copies[i], "results");
    put_list (copies[i], "sub_actions");
    if (is_emptied && !view->aligned)
      g_hash_table_add (emptied, copies[i]);
  }
  for (guint seq = 1; seq <= replay->results->len; seq++)
    fray_value_append (fray_value_get (copies[fray_replay_result (replay, seq)->action], "results"),
                       view->results[seq]);
  FRAY_VALUE_EACH (round, rounds)
    drop_emptied (fray_value_get (round, "actions"), emptied);
}

static void
write_cards (const View *view, FrayValue *root)
{
  const GPtrArray *cards = fray_replay_entities (view->replay, FRAY_ENTITY_CARD);

  if (cards->len == 0)
    return;

  FrayValue *rows = put_list (root, "cards");
  for (guint i = 0; i < cards->len; i++)
    fray_value_append (rows, fray_value_ref (fray_redactor_get_card (view->redactor, cards->pdata[i])));
}

static void
write_faces (const View *view, FrayValue *root)
{
  FrayValue *faces = fray_value_get (view->replay->root, "faces");

  if (!faces)
    return;

  FrayValue *copies = put_list (root, "faces");
  FRAY_VALUE_EACH (face, faces) {
    guint seq = (guint) CLAMP (fray_value_get_number (face, "seq", 0), 0, view->replay->results->len);
    FrayValue *copy = fray_value_append (copies, fray_redactor_hide_face (view->redactor, face, seq));

    if (copy)
      fray_value_insert_at (copy, 0, "seq", fray_value_new_number (view->kept[seq]));
  }
}

/* The view, in which each card has its true id. */
static FrayValue *
make_view (const FrayReplay *replay, const char *side_id, gboolean aligned, GError **error)
{
  g_autoptr (FrayRedactor) redactor = fray_redactor_new (replay, side_id, error);
  if (!redactor)
    return NULL;

  g_autofree FrayValue **results = g_new0 (FrayValue *, replay->results->len + 1);
  g_autofree guint *kept = g_new0 (guint, replay->results->len + 1);
  g_autofree guint *shown = g_new0 (guint, replay->results->len + 1);
  View view = { replay, redactor, aligned, results, kept, shown };
  FrayValue *root = fray_redactor_hide_entry (redactor);
  FrayValue *outcome = fray_value_get (replay->root, "outcome");

  hide_results (&view);
  write_cards (&view, root);
  write_faces (&view, root);
  write_rounds (&view, root);
  if (outcome)
    fray_value_put (root, "outcome", fray_redactor_hide_outcome (redactor, outcome));
  return root;
}

FrayValue *
fray_replay_redact_numbered (const FrayReplay *replay, const char *side_id, FrayCardNumbers *numbers,
                             GError **error)
{
  g_autoptr (FrayValue) view = make_view (replay, side_id, FALSE, error);

  for (guint seq = 1; seq <= replay->results->len; seq++)
    fray_card_numbers_note (numbers, fray_replay_result (replay, seq)->value);
  return view ? fray_card_numbers_apply (numbers, view) : NULL;
}

FrayValue *
fray_replay_redact (const FrayReplay *replay, const char *side_id, gboolean aligned, GError **error)
{
  /* The window finds cards by their true ids, and shows none of them. */
  if (aligned)
    return make_view (replay, side_id, TRUE, error);

  g_autoptr (FrayCardNumbers) numbers = fray_card_numbers_new ();
  return fray_replay_redact_numbered (replay, side_id, numbers, error);
}
