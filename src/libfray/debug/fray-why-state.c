/* The state at a beat: what changed, the call stack and its variables, every stat and zone, and the totals.
 */
#include "debug/fray-call-stack.h"
#include "debug/fray-why-private.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

#define MAX_CHANGES 8

/* Adds " · " and @part, which it takes, to the last note. With a @target, the part is a span. */
static void
append_part (GArray *notes, char *part, const char *target, const char *id)
{
  FrayWhyNote *note = &g_array_index (notes, FrayWhyNote, notes->len - 1);
  char *text = *note->text ? g_strconcat (note->text, " · ", part, NULL) : g_strdup (part);
  FrayWhyNoteSpan span = { strlen (text) - strlen (part), strlen (text), target, id };

  g_free (note->text);
  g_free (part);
  note->text = text;
  if (!target || !id)
    return;
  if (!note->spans)
    note->spans = g_array_new (FALSE, FALSE, sizeof span);
  g_array_append_val (note->spans, span);
}

static void
add_change (GArray *notes, const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  FrayValue *result = fray_replay_result (timeline->replay, beat->seq)->value;
  const char *id = fray_value_get_string (result, fray_value_get (result, "stat") ? "stat" : "effect");
  guint moment = fray_why_find_result (timeline, beat->seq);
  guint line = moment == FRAY_NO_INDEX ? FRAY_NO_INDEX : fray_timeline_moment (timeline, moment)->link;
  g_autofree char *writer = NULL;

  fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, g_strdup (""));
  append_part (notes, fray_words_result (timeline->replay, beat->seq - beat->count + 1, beat->count),
               fray_value_get_string (result, "target"), id);
  if (fray_value_get_bool (result, "edited"))
    return;
  if (line != FRAY_NO_INDEX)
    writer = fray_why_name_step (timeline, line);
  else if (fray_log_heads (fray_replay_action (timeline->replay, beat->action)))
    writer = fray_words_action (timeline->replay, beat->action);
  if (writer)
    fray_notes_add (notes, FRAY_WHY_STEP,
                    line == FRAY_NO_INDEX ? NULL : fray_timeline_moment (timeline, line)->place,
                    g_strdup_printf (_ ("Written by %s"), writer));
}

GArray *
fray_why_changes (const FrayTimeline *timeline, guint since, guint index)
{
  GArray *notes = fray_notes_new ();
  guint changes[MAX_CHANGES], count = 0;

  for (guint i = index; i > 0 && count < MAX_CHANGES && (i > since || count == 0); i--)
    if (fray_timeline_beat (timeline, i)->kind == FRAY_BEAT_RESULT)
      changes[count++] = i;
  if (count > 0)
    fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                    g_strdup (count > 1 ? _ ("Last changes") : _ ("Last change")));
  while (count > 0)
    add_change (notes, timeline, changes[--count]);
  return notes;
}

static void
add_variables (GArray *notes, const FrayStackFrame *frame)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < frame->variables->len; i++) {
    const FrayVariable *variable = &g_array_index (frame->variables, FrayVariable, i);
    g_string_append_printf (text, "%s%s = %s", i > 0 ? " · " : "", variable->name, variable->text);
  }
  if (text->len > 0)
    fray_notes_add (notes, FRAY_WHY_FORMULA, NULL, g_strdup (text->str));
}

/* Without calls, the stack is that of the actions. */
static void
add_actions (GArray *notes, const FrayTimeline *timeline, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  guint action = fray_beat_opens (beat) ? index : beat->parent;

  for (; action != FRAY_NO_INDEX; action = fray_timeline_beat (timeline, action)->parent)
    fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, fray_timeline_label (timeline, action))->beat = action;
}

/* Comes before any other note. */
static void
add_stack (GArray *notes, const FrayTimeline *timeline, FrayPosition position)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, position, FRAY_NO_INDEX);

  fray_notes_add (notes, FRAY_WHY_HEADING, NULL, g_strdup (_ ("Call stack")));
  if (timeline->detail != FRAY_DETAIL_CALLS)
    add_actions (notes, timeline, position.beat);
  for (guint i = 0; i < stack->frames->len; i++) {
    const FrayStackFrame *frame = fray_call_stack_frame (stack, i);
    guint beat = fray_position_of_moment (timeline, frame->call).beat;
    gboolean has_row = fray_timeline_beat (timeline, beat)->moment == frame->call;

    fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, fray_timeline_label_call (timeline, frame->call))->beat =
      has_row ? beat : FRAY_NO_INDEX;
    add_variables (notes, frame);
  }
  if (notes->len == 1)
    g_array_set_size (notes, 0);
}

/* Takes @name and @value. */
static char *
join_pair (char *name, char *value)
{
  char *text = g_strconcat (name, "\u00a0", value, NULL);

  g_free (name);
  g_free (value);
  return text;
}

static void
add_entity (GArray *notes, FrayState state, const FrayEntity *entity)
{
  if (entity->born > state.seq)
    return;
  fray_notes_add (notes, FRAY_WHY_HEADING, NULL,
                  entity->kind == FRAY_ENTITY_ZONE ? fray_words_zone (state, entity->id)
                                                   : fray_words_target (state, entity->id));
  fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, g_strdup (""));
  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    FrayValue *value = fray_state_read (state, track, NULL);
    if (value)
      append_part (
        notes,
        join_pair (fray_words_stat (state.replay, track->id), fray_words_value (state, track->id, value)),
        entity->id, track->id);
  }
  for (guint i = 0; i < entity->items->len; i++) {
    const FrayTrack *track = entity->items->pdata[i];
    append_part (notes,
                 join_pair (g_strdup (fray_replay_name (state.replay, "items", track->id)),
                            fray_words_value (state, NULL, fray_state_read (state, track, NULL))),
                 entity->id, track->id);
  }
  FRAY_VALUE_EACH (effect, fray_state_get (state, entity, FRAY_ASPECT_EFFECTS))
    append_part (notes, join_pair (g_strdup ("+"), fray_words_effect (state, effect)), entity->id,
                 fray_value_get_string (effect, "effect"));
  FRAY_VALUE_EACH (card, fray_state_get (state, entity, FRAY_ASPECT_CARDS))
    append_part (notes, fray_words_target (state, fray_value_string (card)), NULL, NULL);
  /* One with nothing to show gets no heading either. */
  if (!*g_array_index (notes, FrayWhyNote, notes->len - 1).text)
    g_array_set_size (notes, notes->len - 2);
}

GArray *
fray_why_state (const FrayTimeline *timeline, guint index)
{
  return fray_why_state_exact (timeline, fray_position_at_beat (index));
}

GArray *
fray_why_state_exact (const FrayTimeline *timeline, FrayPosition position)
{
  static const FrayEntityKind kinds[] = { FRAY_ENTITY_FIGHTER, FRAY_ENTITY_SIDE, FRAY_ENTITY_BATTLE,
                                          FRAY_ENTITY_OTHER, FRAY_ENTITY_ZONE };
  FrayState state = fray_state_at (timeline->replay, fray_timeline_beat (timeline, position.beat)->seq);
  GArray *notes = fray_notes_new ();

  add_stack (notes, timeline, position);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    const GPtrArray *entities = fray_replay_entities (timeline->replay, kinds[i]);
    for (guint j = 0; j < entities->len; j++)
      add_entity (notes, state, entities->pdata[j]);
  }
  return notes;
}

static int
compare_dealt (gconstpointer a, gconstpointer b, gpointer data)
{
  const FrayState *state = data;
  double first =
    fray_value_number (fray_state_get (*state, *(const FrayEntity *const *) a, FRAY_ASPECT_DEALT), 0);
  double second =
    fray_value_number (fray_state_get (*state, *(const FrayEntity *const *) b, FRAY_ASPECT_DEALT), 0);

  return (first < second) - (first > second);
}

GArray *
fray_why_totals (const FrayTimeline *timeline, guint index)
{
  FrayState state = fray_state_at (timeline->replay, fray_timeline_beat (timeline, index)->seq);
  const GPtrArray *all = fray_replay_entities (timeline->replay, FRAY_ENTITY_FIGHTER);
  g_autoptr (GPtrArray) fighters = g_ptr_array_new ();
  GArray *notes = fray_notes_new ();

  for (guint i = 0; i < all->len; i++)
    if (((const FrayEntity *) all->pdata[i])->born <= state.seq)
      g_ptr_array_add (fighters, all->pdata[i]);
  g_ptr_array_sort_with_data (fighters, compare_dealt, &state);
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    g_autofree char *name = fray_words_target (state, fighter->id);
    char totals[3][G_ASCII_DTOSTR_BUF_SIZE];

    for (guint j = 0; j < G_N_ELEMENTS (totals); j++)
      fray_number_show (fray_value_number (fray_state_get (state, fighter, FRAY_ASPECT_DEALT + j), 0),
                        totals[j]);
    fray_notes_add (notes, FRAY_WHY_DETAIL, NULL, g_strdup (""));
    append_part (
      notes, g_strdup_printf (_ ("%s: dealt %s, took %s, healed %s"), name, totals[0], totals[1], totals[2]),
      fighter->id, fray_replay_health (state.replay));
  }
  return notes;
}
