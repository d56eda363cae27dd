/* Follows the trace's links from a line to its rule's variables, and from each call to the line that made it.
 */
#include "debug/fray-call-stack.h"

#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "syntax/fray-row-rules.h"

#include <glib/gi18n.h>
#include <stdlib.h>

static int
compare_references (const void *a, const void *b)
{
  guint one = ((const FrayReference *) a)->moment, other = ((const FrayReference *) b)->moment;

  return (one > other) - (one < other);
}

static const FrayReference *
find_reference (const FrayTimeline *timeline, guint moment)
{
  const GArray *all = timeline->run->trace->references;

  if (all->len == 0)
    return NULL;
  return bsearch (&(FrayReference){ moment }, all->data, all->len, sizeof (FrayReference),
                  compare_references);
}

/* A parameter's record is first noted just after its call begins, and that state holds at the call too. */
static const FrayRecordState *
find_state (const FrayCallStack *stack, const FrayReference *record)
{
  const FrayTrace *trace = stack->timeline->run->trace;
  guint passed = fray_position_count_moments (stack->timeline, stack->position);
  guint last = g_array_index (trace->records, guint32, record->record - 1);
  const FrayRecordState *state = &g_array_index (trace->states, FrayRecordState, last);

  while (state->since >= passed && state->previous != FRAY_NO_MOMENT)
    state = &g_array_index (trace->states, FrayRecordState, state->previous);
  return state;
}

const FrayReferencePart *
fray_call_stack_list_parts (const FrayCallStack *stack, const FrayReference *whole, guint *count)
{
  const FrayRecordState *state = whole->record ? find_state (stack, whole) : NULL;

  *count = state ? state->n_parts : whole->n_parts;
  if (*count == 0)
    return NULL;
  return &g_array_index (stack->timeline->run->trace->parts, FrayReferencePart,
                         state ? state->first_part : whole->first_part);
}

const char *
fray_call_stack_update_text (const FrayCallStack *stack, const FrayReference *object, const char *text)
{
  if (object && object->record)
    return find_state (stack, object)->text;
  if (!object || object->n_parts == 0)
    return text;

  /* A list's text has those of its members in order, so each is put in the place of its old one. */
  guint count = 0;
  const FrayReferencePart *members = fray_call_stack_list_parts (stack, object, &count);
  g_autoptr (GString) updated = g_string_new (NULL);
  for (guint i = 0; i < count; i++) {
    const char *old = strstr (text, members[i].text);
    if (!old)
      break;
    g_string_append_len (updated, text, old - text);
    g_string_append (updated, fray_call_stack_update_text (stack, &members[i].object, members[i].text));
    text = old + strlen (members[i].text);
  }
  return g_string_chunk_insert_const (stack->texts, g_string_append (updated, text)->str);
}

static gboolean
is_in_scope (const FrayMoment *local, const char *place)
{
  gsize length = strlen (local->owner);

  if (!g_str_has_prefix (place, local->owner))
    return FALSE;
  /* One that a later step defines is left from an earlier turn of a loop. */
  return !local->place || local->flag ||
         g_ascii_strtoull (local->place + length, NULL, 10) <= g_ascii_strtoull (place + length, NULL, 10);
}

/* The frame's latest LOCAL, or else its CALL. The parameters follow the CALL at once. */
static guint
find_last_local (const FrayTimeline *timeline, const FrayStackFrame *frame)
{
  guint last = frame->call;

  if (frame->line != FRAY_NO_INDEX)
    return fray_timeline_moment (timeline, frame->line)->link;
  while (last + 1 < timeline->run->trace->moments->len &&
         fray_timeline_moment (timeline, last + 1)->kind == FRAY_MOMENT_LOCAL)
    last++;
  return last;
}

/* Moves the variable @name, if it is there, to the front. */
static void
move_to_front (GArray *variables, const char *name)
{
  for (guint i = 0; i < variables->len; i++) {
    FrayVariable variable = g_array_index (variables, FrayVariable, i);
    if (g_str_equal (variable.name, name)) {
      g_array_remove_index (variables, i);
      g_array_prepend_val (variables, variable);
      return;
    }
  }
}

static GArray *
list_variables (const FrayCallStack *stack, const FrayStackFrame *frame)
{
  const FrayTimeline *timeline = stack->timeline;
  const FrayMoment *line = fray_timeline_moment (timeline, frame->line);
  const FrayReference *self = find_reference (timeline, frame->call);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FrayVariable));

  /* From the latest back: the first that is met has a variable's value, and the last its place in the order.
   */
  for (guint i = find_last_local (timeline, frame); i != frame->call;) {
    const FrayMoment *local = fray_timeline_moment (timeline, i);
    FrayVariable variable = { local->name, local->text, find_reference (timeline, i) };

    if (!g_hash_table_add (known, (gpointer) local->name))
      move_to_front (variables, local->name);
    else if (!line || is_in_scope (local, line->place))
      g_array_prepend_val (variables, variable);
    i = local->link;
  }
  for (guint i = 0; i < variables->len; i++) {
    FrayVariable *variable = &g_array_index (variables, FrayVariable, i);
    variable->text = fray_call_stack_update_text (stack, variable->object, variable->text);
  }
  if (self && !g_hash_table_contains (known, "self"))
    g_array_prepend_vals (variables, &(FrayVariable){ "self", self->name, self }, 1);
  return variables;
}

static void
clear_frame (gpointer data)
{
  g_array_unref (((FrayStackFrame *) data)->variables);
}

static void
add_frames (FrayCallStack *stack)
{
  const FrayTimeline *timeline = stack->timeline;
  guint running = fray_position_find_running (timeline, stack->position);

  while (running != FRAY_NO_MOMENT) {
    const FrayMoment *moment = fray_timeline_moment (timeline, running);
    FrayStackFrame frame = { running, FRAY_NO_INDEX };

    if (moment->kind == FRAY_MOMENT_LINE)
      frame = (FrayStackFrame){ moment->index, running };
    const FrayMoment *call = fray_timeline_moment (timeline, frame.call);
    if (!call)
      return;
    /* The check of a question's options is no frame of its own. */
    if (call->kind == FRAY_MOMENT_CALL) {
      frame.variables = list_variables (stack, &frame);
      g_array_append_val (stack->frames, frame);
    }
    running = call->link;
  }
}

static void
list_chosen (FrayCallStack *stack)
{
  const FrayTimeline *timeline = stack->timeline;
  const FrayBeat *beat = fray_timeline_beat (timeline, stack->position.beat);
  const FrayStackFrame *frame = fray_call_stack_frame (stack, stack->chosen);
  const char *place = fray_timeline_moment (timeline, frame->call)->place;
  const FrayMoment *line = fray_timeline_moment (timeline, frame->line);

  if (!place)
    return;
  if (beat->kind == FRAY_BEAT_FAILURE && beat->moment != FRAY_NO_INDEX && stack->chosen == 0)
    line = fray_timeline_moment (timeline, beat->moment);
  stack->listing = fray_listing_new (fray_rules_get_tree (timeline->run->rules), place);
  if (line && line->place)
    stack->current = fray_listing_find (stack->listing, line->place);
  /* A condition or a lone formula runs with no line of its own. */
  else if (stack->listing->lines->len > 0 &&
           g_array_index (stack->listing->lines, FrayListingLine, 0).number == 0)
    stack->current = 0;
}

FrayCallStack *
fray_call_stack_new (const FrayTimeline *timeline, FrayPosition position, guint call)
{
  FrayCallStack *stack = g_new (FrayCallStack, 1);

  *stack = (FrayCallStack){ timeline, position, g_array_new (FALSE, FALSE, sizeof (FrayStackFrame)),
                            .current = -1, .texts = g_string_chunk_new (256) };
  g_array_set_clear_func (stack->frames, clear_frame);
  add_frames (stack);
  if (stack->frames->len == 0)
    return stack;
  for (guint i = 0; i < stack->frames->len; i++)
    if (fray_call_stack_frame (stack, i)->call == call)
      stack->chosen = i;
  list_chosen (stack);

  guint index =
    position.moment != FRAY_NO_INDEX ? position.moment : fray_timeline_beat (timeline, position.beat)->moment;
  const FrayMoment *moment = fray_timeline_moment (timeline, index);
  if (moment && moment->kind == FRAY_MOMENT_RETURN)
    stack->result = moment->text;
  return stack;
}

void
fray_call_stack_free (FrayCallStack *stack)
{
  fray_listing_free (stack->listing);
  g_array_unref (stack->frames);
  g_string_chunk_free (stack->texts);
  g_free (stack);
}

FrayLineage
fray_reference_find_lineage (const FrayTimeline *timeline, const FrayReference *object)
{
  FrayValue *pack = fray_rules_get_pack (timeline->run->rules);

  if (!object || !object->place)
    return (FrayLineage){ 0 };
  g_autofree char *table = g_strndup (object->place, strcspn (object->place, "."));
  return fray_lineage_of (fray_value_get (pack, table), fray_path_get (pack, object->place));
}

gboolean
fray_call_stack_find_lookup (const FrayCallStack *stack, FrayLookup *lookup)
{
  if (stack->frames->len == 0)
    return FALSE;
  guint index = fray_call_stack_frame (stack, stack->chosen)->call;
  const FrayMoment *call = fray_timeline_moment (stack->timeline, index);

  if (!call->owner || !call->name)
    return FALSE;
  *lookup = (FrayLookup){ call->name, fray_reference_find_lineage (stack->timeline,
                                                                   find_reference (stack->timeline, index)) };
  for (;;) {
    lookup->found = fray_row_rules_find (&lookup->lineage, lookup->first, lookup->rule);
    if (lookup->found == lookup->lineage.length)
      return FALSE;
    if (g_strcmp0 (fray_row_value_id (lookup->lineage.rows[lookup->found]), call->owner) == 0)
      return TRUE;
    /* That row's rule said `inherited`, which looks on from its parent. */
    lookup->first = lookup->found + 1;
  }
}

char *
fray_lookup_describe (const FrayLookup *lookup)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = lookup->first; i <= lookup->found; i++)
    g_string_append_printf (rows, "%s%s", i > lookup->first ? " → " : "",
                            fray_row_value_id (lookup->lineage.rows[i]));
  return g_strdup_printf (_ ("Look-up of %s: %s"), lookup->rule, rows->str);
}
