/* Folds each true result into a replay of its own, and asks a redactor what the side sees of it.
 *
 * An action is left out if all its results are hidden. So its event is held back until one of them is shown,
 * or until it ends. */
#include "replay/fray-event-view.h"

#include "replay/fray-redact.h"
#include "replay/fray-redactor.h"
#include "replay/fray-replay-private.h"

/* An action that is open, and has shown no result yet. */
typedef struct {
  guint position; /* Of its event among the held ones. */
  guint seq;      /* How many true results came before it. */
} HeldAction;

struct FrayEventView {
  char *side;
  FrayReplay *truth; /* The entry, and the results so far. */
  FrayRedactor *redactor;
  FrayCardNumbers *numbers;
  guint n_shown, n_cards; /* The results and the cards that have been given out. */
  GArray *held_actions;   /* Of HeldAction, outermost first. */
  GPtrArray *held;        /* The events of actions and rounds since the first of those. */
  GQueue ready;
  GHashTable *offered; /* From the id of each pick of the last question, as it was shown, to the true one. */
};

/* Takes @event. */
static void
give_out (FrayEventView *view, FrayValue *event)
{
  g_queue_push_tail (&view->ready, fray_card_numbers_apply (view->numbers, event));
  fray_value_unref (event);
}

static void
release_held (FrayEventView *view)
{
  for (guint i = 0; i < view->held->len; i++)
    give_out (view, fray_value_ref (view->held->pdata[i]));
  g_ptr_array_set_size (view->held, 0);
  g_array_set_size (view->held_actions, 0);
}

/* Takes @event, which waits behind any action that is held. */
static void
give_out_in_turn (FrayEventView *view, FrayValue *event)
{
  g_ptr_array_add (view->held, event);
  if (view->held_actions->len == 0)
    release_held (view);
}

/* Takes the map @row, and makes it an event. */
static FrayValue *
with_type (FrayValue *row, const char *type)
{
  fray_value_insert_at (row, 0, "type", fray_value_new_string (type));
  return row;
}

static void
show_start (FrayEventView *view)
{
  FrayValue *event = with_type (fray_value_new_map (), "start");
  FrayValue *entry = fray_value_add (event, "replay", fray_redactor_hide_entry (view->redactor));
  FrayValue *cards = fray_redactor_get_seen_cards (view->redactor);

  fray_value_put (entry, "rounds", fray_value_new_list ());
  if (fray_value_get (entry, "cards"))
    fray_value_put (entry, "cards", fray_value_copy (cards));
  view->n_cards = fray_value_length (cards);
  give_out (view, event);
}

static void
show_result (FrayEventView *view, FrayValue *result)
{
  fray_replay_append_result (view->truth, result);
  fray_card_numbers_note (view->numbers, result);

  FrayValue *shown = fray_redactor_hide_result (view->redactor, view->truth->results->len);
  FrayValue *cards = fray_redactor_get_seen_cards (view->redactor);
  if (!shown)
    return;
  release_held (view);
  for (; view->n_cards < fray_value_length (cards); view->n_cards++)
    give_out (view, with_type (fray_value_copy (fray_value_at (cards, view->n_cards)), "card"));
  fray_value_put (shown, "seq", fray_value_new_number (++view->n_shown));
  give_out (view, shown);
}

static void
show_face (FrayEventView *view, FrayValue *face)
{
  FrayValue *shown = fray_redactor_hide_face (view->redactor, face, view->truth->results->len);

  if (!shown)
    return;
  fray_value_insert_at (shown, 0, "seq", fray_value_new_number (view->n_shown));
  give_out (view, with_type (shown, "face"));
}

static void
begin_action (FrayEventView *view, FrayValue *event)
{
  HeldAction action = { view->held->len, view->truth->results->len };
  FrayValue *copy = fray_value_copy (event);

  fray_value_put (copy, "after_seq", fray_value_new_number (view->n_shown));
  g_array_append_val (view->held_actions, action);
  g_ptr_array_add (view->held, copy);
}

/* Ends the innermost held action. FALSE if it is left out. */
static gboolean
settle_held_action (FrayEventView *view)
{
  HeldAction action = g_array_index (view->held_actions, HeldAction, view->held_actions->len - 1);
  gboolean had_results = view->truth->results->len > action.seq;

  g_array_set_size (view->held_actions, view->held_actions->len - 1);
  if (!had_results)
    return TRUE;
  g_ptr_array_remove_index (view->held, action.position);
  if (view->held->len == action.position)
    return FALSE;

  /* Something within it is shown, so it stays, but says nothing. */
  FrayValue *blank = with_type (fray_value_new_map (), "action");
  fray_value_add_string (blank, "kind", "hidden");
  fray_value_add_number (blank, "after_seq", view->n_shown);
  g_ptr_array_insert (view->held, (int) action.position, blank);
  return TRUE;
}

static void
end_action (FrayEventView *view, FrayValue *event)
{
  if (view->held_actions->len == 0 || settle_held_action (view))
    give_out_in_turn (view, fray_value_ref (event));
}

/* The id of an option may be made of several, as in "spell.4@enemy.1". */
static char *
renumber_option (FrayEventView *view, const char *id)
{
  GString *shown = g_string_new (NULL);

  while (*id) {
    g_autofree char *part = g_strndup (id, strcspn (id, "@/~+"));
    g_string_append (shown, fray_card_numbers_mention (view->numbers, part));
    id += strlen (part);
    if (*id)
      g_string_append_c (shown, *id++);
  }
  return g_string_free (shown, FALSE);
}

static FrayValue *
renumber_options (FrayEventView *view, FrayValue *options)
{
  FrayValue *copies = fray_value_new_list ();

  FRAY_VALUE_EACH (option, options) {
    const char *id = fray_value_get_string (option, "id");
    const char *subject = fray_value_get_string (option, "subject");
    FrayValue *copy = fray_value_append (copies, fray_value_copy (option));
    char *shown_id = renumber_option (view, id);

    fray_value_put (copy, "id", fray_value_new_string (shown_id));
    g_hash_table_insert (view->offered, shown_id, g_strdup (id));
    if (subject) {
      g_autofree char *shown_subject = renumber_option (view, subject);
      fray_value_put (copy, "subject", fray_value_new_string (shown_subject));
    }
  }
  return copies;
}

static void
show_question (FrayEventView *view, FrayValue *question)
{
  FrayValue *copy = fray_value_copy (question);

  g_hash_table_remove_all (view->offered);
  FRAY_VALUE_EACH (member, question)
    if (fray_value_kind (member) == FRAY_VALUE_LIST)
      fray_value_replace_at (copy, member_index, renumber_options (view, member));
  g_queue_push_tail (&view->ready, copy);
}

void
fray_event_view_push (FrayEventView *view, FrayValue *event)
{
  const char *type = fray_value_get_string (event, "type");

  if (g_str_equal (type, "action"))
    begin_action (view, event);
  else if (g_str_equal (type, "action_end"))
    end_action (view, event);
  else if (g_str_equal (type, "round"))
    give_out_in_turn (view, fray_value_ref (event));
  else if (g_str_equal (type, "face"))
    show_face (view, event);
  else if (g_str_equal (type, "question"))
    show_question (view, event);
  else if (g_str_equal (type, "resumed"))
    give_out (view, fray_value_ref (event));
  else if (fray_value_get (event, "seq"))
    show_result (view, event);
}

FrayValue *
fray_event_view_pop (FrayEventView *view)
{
  return g_queue_pop_head (&view->ready);
}

char *
fray_event_view_read_choice (const FrayEventView *view, const char *choice)
{
  g_auto (GStrv) picks = g_strsplit (choice, "+", -1);
  g_autoptr (GString) answer = g_string_new (NULL);

  for (guint i = 0; picks[i]; i++) {
    const char *id = g_hash_table_lookup (view->offered, picks[i]);
    if (!id)
      return NULL;
    g_string_append_printf (answer, "%s%s", i > 0 ? "+" : "", id);
  }
  return answer->len > 0 ? g_strdup (answer->str) : NULL;
}

FrayValue *
fray_event_view_redact (FrayEventView *view, FrayValue *replay, GError **error)
{
  g_autoptr (FrayReplay) whole = fray_replay_new (replay, NULL, error);

  return whole ? fray_replay_redact_numbered (whole, view->side, view->numbers, error) : NULL;
}

/* A replay of @entry, with one action for all the results to come. */
static FrayReplay *
begin_replay (FrayValue *entry, GError **error)
{
  g_autoptr (FrayValue) root = fray_value_copy (entry);
  FrayValue *rounds = fray_value_put (root, "rounds", fray_value_new_list ());
  FrayValue *round = fray_value_append (rounds, fray_value_new_map ());
  FrayValue *actions = fray_value_add (round, "actions", fray_value_new_list ());

  fray_value_add_string (fray_value_append (actions, fray_value_new_map ()), "kind", "rule");
  return fray_replay_new (root, NULL, error);
}

FrayEventView *
fray_event_view_new (FrayValue *start, const char *side, GError **error)
{
  g_autoptr (FrayReplay) truth = begin_replay (fray_value_get (start, "replay"), error);
  FrayRedactor *redactor = truth ? fray_redactor_new (truth, side, error) : NULL;
  if (!redactor)
    return NULL;

  FrayEventView *view = g_new (FrayEventView, 1);
  *view = (FrayEventView){
    .side = g_strdup (side),
    .truth = g_steal_pointer (&truth),
    .redactor = redactor,
    .numbers = fray_card_numbers_new (),
    .held_actions = g_array_new (FALSE, FALSE, sizeof (HeldAction)),
    .held = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref),
    .offered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  show_start (view);
  return view;
}

void
fray_event_view_free (FrayEventView *view)
{
  g_queue_clear_full (&view->ready, (GDestroyNotify) fray_value_unref);
  g_hash_table_unref (view->offered);
  g_ptr_array_unref (view->held);
  g_array_unref (view->held_actions);
  fray_card_numbers_free (view->numbers);
  fray_redactor_free (view->redactor);
  fray_replay_unref (view->truth);
  g_free (view->side);
  g_free (view);
}
