/* Follows a number back through the trace: from a step's formulas to the variables, arguments, fields and
 * results of calls that they read, and on to the formulas of those. The nearest come first. */
#include "debug/fray-explainer-private.h"

#include <glib/gi18n.h>

#define MAX_FORMULAS 16
#define MAX_DETAILS 24
#define MAX_MOMENTS 200000 /* How many are looked at for one answer. */

/* The whole formula in the middle of which the roll or the call at @moment is made, or NULL. */
static const FrayMoment *
find_whole_around (Explainer *self, const FrayMoment *moment)
{
  const FrayMoment *last = moment_at (self, self->timeline->run->trace->moments->len - 1);

  while (self->budget > 0) {
    self->budget--;
    if (opens (moment))
      moment = moment_at (self, moment->index);
    if (!moment || moment++ == last)
      return NULL;
    if (is_whole_formula (moment))
      return moment;
    if (!opens (moment) && moment->kind != FRAY_MOMENT_VALUE && moment->kind != FRAY_MOMENT_MODIFIER &&
        moment->kind != FRAY_MOMENT_ROLL)
      return NULL;
  }
  return NULL;
}

static const char *
show_plain (FrayValue *value, char *buffer)
{
  if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    return fray_value_bool (value) ? "yes" : "no";
  return fray_number_show (fray_value_number (value, 0), buffer);
}

char *
fray_why_name_step (const FrayTimeline *timeline, guint index)
{
  static const char *const subjects[] = { "name", "what", "effect", "event", "question" };
  static const char *const amounts[] = { "to", "by", "rounds" };
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const FrayMoment *line = fray_timeline_moment (timeline, index);
  const FrayMoment *call =
    line->kind == FRAY_MOMENT_LINE ? fray_timeline_moment (timeline, line->index) : line;
  FrayValue *step = line == call ? NULL : read_step (timeline, line->place);
  GString *text = g_string_new (NULL);

  if (call && call->name && call->owner)
    g_string_printf (text, "%s.%s", call->owner, call->name);
  else if (call && call->name)
    g_string_assign (text, call->name);
  if (!fray_value_get_string (step, "do"))
    return g_string_free (text, FALSE);
  /* People know "repeat-times" by its first word. */
  const char *verb = fray_value_get_string (step, "do");
  g_string_append_printf (text, " › %.*s", (int) strcspn (verb, "-"), verb);
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    if (fray_value_get_string (step, subjects[i])) {
      g_string_append_printf (text, " %s", fray_value_get_string (step, subjects[i]));
      break;
    }
  for (guint i = 0; i < G_N_ELEMENTS (amounts); i++)
    if (is_plain (fray_value_get (step, amounts[i])))
      g_string_append_printf (text, " %s %s", amounts[i],
                              show_plain (fray_value_get (step, amounts[i]), number));
  return g_string_free (text, FALSE);
}

static void enqueue_call (Explainer *self, const FrayMoment *end);

/* The formulas of one step, back from @last. With @calls, also those of the calls that it made. */
static void
enqueue_step (Explainer *self, const FrayMoment *last, gboolean calls)
{
  if (last && (opens (last) || last->kind == FRAY_MOMENT_LINE))
    return;
  for (; last; last = before_in_step (self, last))
    if (is_whole_formula (last) && !g_str_has_suffix (last->place, ".if"))
      enqueue (self, last);
    else if (calls && last->kind == FRAY_MOMENT_RETURN)
      enqueue_call (self, last);
}

/* What a call worked out: the value that it returns at @end or, as for one that answers a query, all. */
static void
enqueue_call (Explainer *self, const FrayMoment *end)
{
  const FrayMoment *last = just_before (self, end);

  if (last && end->text) {
    enqueue_step (self, last, !is_whole_formula (last));
    return;
  }
  for (; last; last = previous (self, last))
    if (is_whole_formula (last) && is_number_or_flag (last))
      enqueue (self, last);
}

static void
enqueue_argument (Explainer *self, const FrayMoment *param)
{
  const FrayMoment *call = find_call (self, param);

  if (!call)
    return;
  for (const FrayMoment *moment = just_before (self, call); moment && !opens (moment);
       moment = before_in_step (self, moment)) {
    if (is_whole_formula (moment) && is_argument (self, moment->place, param->name)) {
      enqueue (self, moment);
      return;
    }
    if (moment->kind == FRAY_MOMENT_LINE)
      break;
  }
  enqueue (self, find_whole_around (self, call));
}

static void
enqueue_variable (Explainer *self, const FrayMoment *local)
{
  const char *name = local->name;

  /* Each “change” builds on the value before it. */
  for (; local && local->kind == FRAY_MOMENT_LOCAL && self->budget > 0;
       local = moment_at (self, local->link)) {
    self->budget--;
    if (!g_str_equal (local->name, name))
      continue;
    if (!local->place) {
      enqueue_argument (self, local);
      return;
    }
    const char *verb = fray_value_get_string (read_step (self->timeline, local->place), "do");
    /* A rule that is called as a step leaves its result in no formula. */
    enqueue_step (self, local, local[-1].kind == FRAY_MOMENT_RETURN && local[-1].text);
    if (g_strcmp0 (verb, "change") != 0)
      return;
  }
}

static gboolean
is_part_of (const FrayMoment *part, const FrayMoment *whole)
{
  return part->kind == FRAY_MOMENT_VALUE && g_strcmp0 (part->place, whole->place) == 0 &&
         g_strcmp0 (part->name, whole->name) == 0 && part->start < part->end &&
         part->end <= strlen (whole->name);
}

static gboolean
is_of_same_step (const FrayMoment *a, const FrayMoment *b)
{
  const char *dot = strrchr (a->place, '.');
  return !dot || strncmp (a->place, b->place, dot + 1 - a->place) == 0;
}

/* All that happened while @whole was worked out, in order, itself last. */
static GPtrArray *
list_parts (Explainer *self, const FrayMoment *whole)
{
  GPtrArray *parts = g_ptr_array_new ();
  const FrayMoment *part = whole;

  do {
    g_ptr_array_add (parts, (gpointer) part);
    part = before_in_step (self, part);
  } while (part && part->kind != FRAY_MOMENT_LOCAL && part->kind != FRAY_MOMENT_RESULT &&
           !(is_whole_formula (part) && is_of_same_step (whole, part)));
  for (guint i = 0; i < parts->len / 2; i++) {
    gpointer first = parts->pdata[i];
    parts->pdata[i] = parts->pdata[parts->len - 1 - i];
    parts->pdata[parts->len - 1 - i] = first;
  }
  return parts;
}

static void
enqueue_origins (Explainer *self, const FrayMoment *whole, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++) {
    const FrayMoment *part = parts->pdata[i];

    if (!is_number_or_flag (part))
      continue;
    if (part->kind == FRAY_MOMENT_RETURN)
      enqueue_call (self, part);
    else if (!is_part_of (part, whole))
      enqueue (self, is_whole_formula (part) ? part : NULL); /* A derived stat. */
    else if (part->link == FRAY_LINK_FIELD)
      fray_why_enqueue_field (self, part);
    else if (part->link != FRAY_NO_INDEX)
      enqueue_variable (self, moment_at (self, part->link));
  }
}

/* Whether a part is a name such as `to.defence`, as against a calculation. */
static gboolean
is_name (const FrayMoment *part)
{
  return strcspn (part->name + part->start, " ()[]+-*/^<>=,%") >= (gsize) (part->end - part->start);
}

/* The formula with each name replaced by its value. A name that had several, as in a filter, stays. */
static char *
fill_in (const FrayMoment *whole, const GPtrArray *parts)
{
  GString *text = g_string_new (NULL);

  for (guint at = 0; whole->name[at];) {
    const FrayMoment *longest = NULL;
    gboolean varies = FALSE;

    for (guint i = 0; i < parts->len; i++) {
      const FrayMoment *part = parts->pdata[i];
      if (!is_part_of (part, whole) || part->start != at || !is_name (part) ||
          (longest && part->end < longest->end))
        continue;
      varies = longest && part->end == longest->end && (varies || g_strcmp0 (part->text, longest->text) != 0);
      longest = part;
    }
    guint end = longest ? longest->end : at + 1;
    if (longest && !varies)
      g_string_append (text, longest->text);
    else
      g_string_append_len (text, whole->name + at, end - at);
    at = end;
  }
  return g_string_free (text, FALSE);
}

void
fray_why_add_modifier (GArray *notes, const FrayTimeline *timeline, const FrayMoment *modifier)
{
  fray_notes_add (notes, FRAY_WHY_DETAIL, modifier->place,
                  modifier->owner
                    ? g_strdup_printf (_ ("%s %s, from %s"), modifier->name, modifier->text, modifier->owner)
                    : g_strdup_printf ("%s %s", modifier->name, modifier->text));
  if (modifier->index == 0)
    return;
  /* It stands among the details of another formula, so its own notes are details too. */
  g_autoptr (GArray) own = fray_notes_new ();
  fray_why_add_stat_trace (
    own, timeline,
    g_array_index (timeline->run->trace->stat_traces->moments, FrayMoment, modifier->index).index);
  for (guint i = 0; i < own->len; i++) {
    const FrayWhyNote *note = &g_array_index (own, FrayWhyNote, i);
    if (note->kind != FRAY_WHY_STEP)
      fray_notes_add (notes, FRAY_WHY_DETAIL, note->place,
                      g_strdelimit (g_strconcat ("↳ ", note->text, NULL), "\n", ' '));
  }
}

/* What @part did to @inner, the part before it, if it is a rounding of that. */
static char *
describe_rounding (const FrayMoment *part, const FrayMoment *inner)
{
  const char *source = part->name + part->start;

  if (!inner || inner->start != part->start + strcspn (source, "(") + 1 || inner->end + 1 != part->end ||
      g_strcmp0 (inner->text, part->text) == 0)
    return NULL;
  if (g_str_has_prefix (source, "floor("))
    return g_strdup_printf (_ ("%s is rounded down to %s"), inner->text, part->text);
  if (g_str_has_prefix (source, "ceil("))
    return g_strdup_printf (_ ("%s is rounded up to %s"), inner->text, part->text);
  if (g_str_has_prefix (source, "round("))
    return g_strdup_printf (_ ("%s is rounded to %s"), inner->text, part->text);
  return NULL;
}

static char *
describe_part (const FrayMoment *whole, const GPtrArray *parts, guint index)
{
  const FrayMoment *part = parts->pdata[index];
  const FrayMoment *inner = index > 0 ? parts->pdata[index - 1] : NULL;
  const FrayMoment *outer = index + 1 < parts->len ? parts->pdata[index + 1] : NULL;

  if (part->kind == FRAY_MOMENT_ROLL)
    return g_strdup_printf (part->flag ? _ ("roll %s: %s (forced)") : _ ("roll %s: %s"), part->name,
                            part->text);
  if (!is_part_of (part, whole))
    return NULL;
  char *rounding = describe_rounding (part, inner && is_part_of (inner, whole) ? inner : NULL);
  g_autofree char *rounded = outer && is_part_of (outer, whole) ? describe_rounding (outer, part) : NULL;
  if (rounding || rounded || part == whole || is_name (part) || (inner && inner->kind == FRAY_MOMENT_ROLL))
    return rounding;
  return g_strdup_printf ("%.*s = %s", part->end - part->start, part->name + part->start, part->text);
}

/* The formula as written, then with its values filled in if that says more, and then its result. */
static char *
describe_formula (const FrayMoment *whole, const GPtrArray *parts)
{
  g_autofree char *filled = fill_in (whole, parts);

  if (g_str_equal (filled, whole->name) || g_str_equal (filled, whole->text))
    return g_strdup_printf ("%s = %s", whole->name, whole->text);
  return g_strdup_printf ("%s\n= %s\n= %s", whole->name, filled, whole->text);
}

static void
add_formula (Explainer *self, const FrayMoment *whole, const GPtrArray *parts)
{
  const FrayMoment *step = find_step (self, whole);

  if (step && step != self->step && step->kind != FRAY_MOMENT_OFFER)
    fray_notes_add (self->notes, FRAY_WHY_STEP, whole->place,
                    fray_why_name_step (self->timeline, step - moment_at (self, 0)));
  self->step = step;
  fray_notes_add (self->notes, FRAY_WHY_FORMULA, whole->place, describe_formula (whole, parts));

  guint first = self->notes->len;
  for (guint i = 0; i < parts->len; i++) {
    const FrayMoment *part = parts->pdata[i];
    /* A filter can have any number of parts. The last two give its result, so they are always shown. */
    if (self->notes->len >= first + MAX_DETAILS && i + 2 < parts->len)
      continue;
    char *text = describe_part (whole, parts, i);
    if (text)
      fray_notes_add (self->notes, FRAY_WHY_DETAIL, whole->place, text);
    else if (part->kind == FRAY_MOMENT_MODIFIER && !part->flag)
      fray_why_add_modifier (self->notes, self->timeline, part);
  }
  self->n_explained++;
}

/* A formula that only names a fighter, or hands on a variable, explains nothing. */
static gboolean
explains_anything (const FrayMoment *whole)
{
  return whole->text && !g_str_equal (whole->name, whole->text) &&
         (!is_name (whole) || (is_number_or_flag (whole) && whole->link == FRAY_NO_INDEX));
}

static void
explain_queue (Explainer *self)
{
  while (self->next < self->queue->len && self->n_explained < MAX_FORMULAS) {
    const FrayMoment *whole = self->queue->pdata[self->next++];
    if (whole->kind == FRAY_MOMENT_LINE) {
      fray_notes_add (self->notes, FRAY_WHY_STEP, whole->place,
                      fray_why_name_step (self->timeline, whole - moment_at (self, 0)));
      self->step = whole;
      continue;
    }
    g_autoptr (GPtrArray) parts = list_parts (self, whole);

    if (explains_anything (whole) && (is_number_or_flag (whole) || (self->next == 1 && !self->in_caller)))
      add_formula (self, whole, parts);
    enqueue_origins (self, whole, parts);
  }
}

/* The tests of the “if” steps that hold the step at @line. */
static void
enqueue_conditions (Explainer *self, const FrayMoment *line)
{
  g_autofree char *place = g_strdup (line->place);

  for (const FrayMoment *moment = line;
       moment && place && (strstr (place, ".then.") || strstr (place, ".else."));
       moment = previous (self, moment)) {
    if (!is_whole_formula (moment) || !ends_with_key (moment->place, "test"))
      continue;
    gsize length = strlen (moment->place) - strlen ("test");
    if (strncmp (place, moment->place, length) == 0) {
      enqueue (self, moment);
      place[length] = '\0';
    }
  }
}

guint
fray_why_add_formulas (GArray *notes, const FrayTimeline *timeline, guint index)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Explainer self = { timeline, notes, queue, .budget = MAX_MOMENTS };
  const FrayMoment *moment = moment_at (&self, index);

  if (moment->kind == FRAY_MOMENT_ROLL || moment->kind == FRAY_MOMENT_CALL)
    enqueue (&self, find_whole_around (&self, moment));
  if (moment->kind == FRAY_MOMENT_RETURN)
    enqueue_call (&self, moment);
  if (queue->len > 0 || opens (moment) || closes (moment))
    moment = just_before (&self, moment);
  explain_queue (&self);
  /* A step with no numbers of its own is explained by its conditions, and then by those of its rule's caller.
   */
  while (moment && self.n_explained == 0) {
    const FrayMoment *step = find_step (&self, moment), *call = find_call (&self, moment);

    enqueue_step (&self, moment, FALSE);
    explain_queue (&self);
    for (; moment && moment != step; moment = before_in_step (&self, moment))
      if (is_whole_formula (moment))
        enqueue (&self, moment); /* Its own “if”. */
    if (step)
      enqueue_conditions (&self, step);
    explain_queue (&self);
    moment = call ? just_before (&self, call) : NULL;
    self.in_caller = TRUE;
  }
  return self.n_explained;
}

void
fray_why_add_refusal (GArray *notes, const FrayTimeline *timeline, guint index)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Explainer self = { timeline, notes, queue, .budget = MAX_MOMENTS };
  const FrayMoment *moment = just_before (&self, moment_at (&self, index));

  while (moment &&
         (moment->kind == FRAY_MOMENT_RETURN || (moment->kind == FRAY_MOMENT_VALUE && !moment->flag)))
    moment = just_before (&self, moment);
  if (moment && is_whole_formula (moment) && g_strcmp0 (moment->text, "no") == 0)
    enqueue (&self, moment);
  explain_queue (&self);
}

guint
fray_why_add_stat_trace (GArray *notes, const FrayTimeline *timeline, guint head)
{
  FrayRun run = { .replay = timeline->run->replay,
                  .trace = timeline->run->trace->stat_traces,
                  .rules = timeline->run->rules };
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Explainer self = { &(FrayTimeline){ .replay = timeline->replay, .run = &run }, notes, queue,
                     .budget = MAX_MOMENTS };
  guint end = moment_at (&self, head)->index;

  enqueue_call (&self, moment_at (&self, end));
  explain_queue (&self);
  if (self.n_explained > 0 && end + 1 < run.trace->moments->len &&
      moment_at (&self, end + 1)->kind == FRAY_MOMENT_MODIFIER)
    fray_why_add_modifier (notes, timeline, moment_at (&self, end + 1));
  return self.n_explained;
}
