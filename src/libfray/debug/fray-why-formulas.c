/* Follows a number back through the trace: from a step's formulas to the variables, arguments, fields and
 * results of calls that they read, and on to the formulas of those. The nearest come first. */
#include "debug/fray-why-private.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_FORMULAS 16
#define MAX_QUEUE 200
#define MAX_DETAILS 24
#define MAX_MOMENTS 200000 /* How many are looked at for one answer. */
#define SHOWN_ERROR 1e-4   /* The trace holds numbers as they are shown. */

typedef struct {
  const FrayTimeline *timeline;
  GArray *notes;
  GPtrArray *queue; /* The whole formulas, and the LINEs of plain values, told or still to be. */
  guint next, told, budget;
  gboolean in_caller;     /* The step that was asked about had no figures. */
  const FrayMoment *step; /* The LINE or CALL that was named last. */
} Teller;

static const FrayMoment *
at (const Teller *teller, guint index)
{
  return fray_timeline_moment (teller->timeline, index);
}

static gboolean
opens (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_CALL || moment->kind == FRAY_MOMENT_OFFER;
}

static gboolean
closes (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_RETURN || moment->kind == FRAY_MOMENT_OFFER_END;
}

static gboolean
is_whole (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_VALUE && moment->flag && moment->name;
}

/* The moment before, in the same rule: a call that it made is only its RETURN. The rule's own CALL comes
 * last, and then NULL. */
static const FrayMoment *
before (Teller *teller, const FrayMoment *moment)
{
  if (!moment || opens (moment) || teller->budget == 0)
    return NULL;
  teller->budget--;
  if (closes (moment) && moment->index != FRAY_NO_INDEX)
    moment = at (teller, moment->index);
  return moment > at (teller, 0) ? moment - 1 : NULL;
}

/* The same within one step, whose LINE or CALL ends it. */
static const FrayMoment *
before_in_step (Teller *teller, const FrayMoment *moment)
{
  moment = before (teller, moment);
  return moment && !opens (moment) && moment->kind != FRAY_MOMENT_LINE ? moment : NULL;
}

/* The last moment of a rule before the CALL that it made, or before its own RETURN. */
static const FrayMoment *
just_before (const Teller *teller, const FrayMoment *moment)
{
  return moment > at (teller, 0) ? moment - 1 : NULL;
}

/* The whole formula in the middle of which the roll or the call at @moment is made, or NULL. */
static const FrayMoment *
find_whole_around (Teller *teller, const FrayMoment *moment)
{
  const FrayMoment *last = at (teller, teller->timeline->run->trace->moments->len - 1);

  while (teller->budget > 0) {
    teller->budget--;
    if (opens (moment))
      moment = at (teller, moment->index);
    if (!moment || moment++ == last)
      return NULL;
    if (is_whole (moment))
      return moment;
    if (!opens (moment) && moment->kind != FRAY_MOMENT_VALUE && moment->kind != FRAY_MOMENT_MODIFIER &&
        moment->kind != FRAY_MOMENT_ROLL)
      return NULL;
  }
  return NULL;
}

/* The LINE of the step that @moment is in; in a rule that is one formula, its CALL. */
static const FrayMoment *
find_step (Teller *teller, const FrayMoment *moment)
{
  while (moment && moment->kind != FRAY_MOMENT_LINE && !opens (moment))
    moment = before (teller, moment);
  return moment;
}

static const FrayMoment *
find_call (Teller *teller, const FrayMoment *moment)
{
  const FrayMoment *step = find_step (teller, moment);
  return step && step->kind == FRAY_MOMENT_LINE ? at (teller, step->index) : step;
}

static FrayValue *
read_step (const FrayTimeline *timeline, const char *place)
{
  return place ? fray_path_get (fray_value_get (timeline->run->replay, "pack"), place) : NULL;
}

/* Whether a step gives a number, yes or no as it is, which leaves nothing in the trace. */
static gboolean
is_plain (FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_NUMBER || fray_value_kind (value) == FRAY_VALUE_BOOL;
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

  if (call && call->name)
    g_string_printf (text, "%s%s%s", call->owner ? call->owner : "", call->owner ? "." : "", call->name);
  if (!fray_value_get_string (step, "do"))
    return g_string_free (text, FALSE);
  g_string_append_printf (text, " › %s", fray_value_get_string (step, "do"));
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

static void
enqueue (Teller *teller, const FrayMoment *whole)
{
  if (whole && teller->queue->len < MAX_QUEUE && !g_ptr_array_find (teller->queue, whole, NULL))
    g_ptr_array_add (teller->queue, (gpointer) whole);
}

static gboolean
is_figure (const FrayMoment *moment)
{
  const char *text = moment->text ? moment->text : "";
  return g_ascii_isdigit (text[text[0] == '-']) || g_str_equal (text, "yes") || g_str_equal (text, "no");
}

static void enqueue_call (Teller *teller, const FrayMoment *end);

/* The formulas of one step, back from @last. With @calls, also those of the calls that it made. */
static void
enqueue_step (Teller *teller, const FrayMoment *last, gboolean calls)
{
  if (last && (opens (last) || last->kind == FRAY_MOMENT_LINE))
    return;
  for (; last; last = before_in_step (teller, last))
    if (is_whole (last) && !g_str_has_suffix (last->place, ".if"))
      enqueue (teller, last);
    else if (calls && last->kind == FRAY_MOMENT_RETURN)
      enqueue_call (teller, last);
}

/* What a call worked out: the value that it returns at @end or, as for one that answers a query, all. */
static void
enqueue_call (Teller *teller, const FrayMoment *end)
{
  const FrayMoment *last = just_before (teller, end);

  if (last && end->text) {
    enqueue_step (teller, last, !is_whole (last));
    return;
  }
  for (; last; last = before (teller, last))
    if (is_whole (last) && is_figure (last))
      enqueue (teller, last);
}

/* Whether @text ends with a dot and @name. */
static gboolean
ends_with_key (const char *text, const char *name)
{
  const char *dot = text ? strrchr (text, '.') : NULL;
  return dot && g_str_equal (dot + 1, name);
}

static void
enqueue_argument (Teller *teller, const FrayMoment *param)
{
  const FrayMoment *call = find_call (teller, param);

  if (!call)
    return;
  for (const FrayMoment *moment = just_before (teller, call); moment && !opens (moment);
       moment = before_in_step (teller, moment)) {
    if (is_whole (moment) && ends_with_key (moment->place, param->name)) {
      enqueue (teller, moment);
      return;
    }
    if (moment->kind == FRAY_MOMENT_LINE)
      break;
  }
  enqueue (teller, find_whole_around (teller, call));
}

static void
enqueue_variable (Teller *teller, const FrayMoment *local)
{
  const char *name = local->name;

  /* Each “change” builds on the value before it. */
  for (; local && local->kind == FRAY_MOMENT_LOCAL && teller->budget > 0; local = at (teller, local->link)) {
    teller->budget--;
    if (!g_str_equal (local->name, name))
      continue;
    if (!local->place) {
      enqueue_argument (teller, local);
      return;
    }
    const char *verb = fray_value_get_string (read_step (teller->timeline, local->place), "do");
    /* A rule that is called as a step leaves its result in no formula. */
    enqueue_step (teller, local, local[-1].kind == FRAY_MOMENT_RETURN && local[-1].text);
    if (g_strcmp0 (verb, "change") != 0)
      return;
  }
}

/* A step that gives a field its value, or changes it. */
typedef struct {
  const FrayMoment *moment; /* Its whole formula, or its LINE where that is plain. */
  gboolean changes;
  double value;
} Write;

static double
read_figure (const char *text)
{
  return g_str_equal (text, "yes") ? 1 : g_ascii_strtod (text, NULL);
}

static gboolean
find_write (const Teller *teller, const FrayMoment *moment, const char *field, Write *write)
{
  gboolean is_line = moment->kind == FRAY_MOMENT_LINE;

  if (!is_line && !(is_whole (moment) && is_figure (moment)))
    return FALSE;
  if (!is_line && ends_with_key (moment->place, field)) {
    *write = (Write){ moment, FALSE, read_figure (moment->text) };
    return TRUE;
  }
  if (!is_line && !ends_with_key (moment->place, "by") && !ends_with_key (moment->place, "to"))
    return FALSE;
  g_autofree char *place = is_line ? g_strdup (moment->place)
                                   : g_strndup (moment->place, strrchr (moment->place, '.') - moment->place);
  FrayValue *step = read_step (teller->timeline, place);
  const char *verb = fray_value_get_string (step, "do");
  gboolean changes = g_strcmp0 (verb, "change") == 0, emits = g_strcmp0 (verb, "emit") == 0;
  FrayValue *plain = fray_value_get (step, emits ? field : changes ? "by" : "to");

  if (emits ? !is_line : !ends_with_key (fray_value_get_string (step, "what"), field))
    return FALSE;
  *write =
    (Write){ moment, changes,
             is_line ? fray_value_number (plain, fray_value_bool (plain)) : read_figure (moment->text) };
  return !is_line || is_plain (plain);
}

/* The first moment after the step that @moment is in, with all that it called. */
static const FrayMoment *
find_step_end (Teller *teller, const FrayMoment *moment)
{
  const FrayMoment *last = at (teller, teller->timeline->run->trace->moments->len - 1);

  while (moment && moment < last && teller->budget > 0) {
    teller->budget--;
    moment++;
    if (moment->kind == FRAY_MOMENT_LINE || closes (moment))
      return moment;
    if (opens (moment))
      moment = at (teller, moment->index);
  }
  return last;
}

/* A record is not followed, so its field is known by name and value: the latest step that gave a field of
 * that name a value which, with the changes since, comes to what was read. */
static void
enqueue_field (Teller *teller, const FrayMoment *read)
{
  g_autofree char *source = g_strndup (read->name + read->start, read->end - read->start);
  const char *dot = strrchr (source, '.'), *field = dot ? dot + 1 : source;
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Write));
  double left = read_figure (read->text);
  const char *stopped = NULL; /* The “if” of a step that did not run. */
  Write write;

  for (const FrayMoment *moment = read - 1; moment > at (teller, 0) && teller->budget > 0; moment--) {
    teller->budget--;
    if (is_whole (moment) && ends_with_key (moment->place, "if") && g_strcmp0 (moment->text, "no") == 0)
      stopped = moment->place;
    if (stopped && moment->kind == FRAY_MOMENT_LINE && g_str_has_prefix (stopped, moment->place) &&
        g_str_equal (stopped + strlen (moment->place), ".if")) {
      stopped = NULL;
      continue;
    }
    if (!find_write (teller, moment, field, &write))
      continue;
    if (write.changes) {
      g_array_append_val (changes, write);
      left -= write.value;
    } else if (fabs (write.value - left) <= SHOWN_ERROR * (changes->len + 1) * MAX (fabs (left), 1)) {
      for (guint i = 0; i < changes->len; i++)
        enqueue (teller, g_array_index (changes, Write, i).moment);
      enqueue (teller, moment);
      return;
    } else {
      /* Another record, and the changes made while it was emitted are its own. */
      const FrayMoment *end = find_step_end (teller, moment);
      while (changes->len > 0 && g_array_index (changes, Write, changes->len - 1).moment < end) {
        left += g_array_index (changes, Write, changes->len - 1).value;
        g_array_set_size (changes, changes->len - 1);
      }
    }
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
list_parts (Teller *teller, const FrayMoment *whole)
{
  GPtrArray *parts = g_ptr_array_new ();
  const FrayMoment *part = whole;

  do {
    g_ptr_array_add (parts, (gpointer) part);
    part = before_in_step (teller, part);
  } while (part && part->kind != FRAY_MOMENT_LOCAL && part->kind != FRAY_MOMENT_RESULT &&
           !(is_whole (part) && is_of_same_step (whole, part)));
  for (guint i = 0; i < parts->len / 2; i++) {
    gpointer first = parts->pdata[i];
    parts->pdata[i] = parts->pdata[parts->len - 1 - i];
    parts->pdata[parts->len - 1 - i] = first;
  }
  return parts;
}

static void
enqueue_origins (Teller *teller, const FrayMoment *whole, const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++) {
    const FrayMoment *part = parts->pdata[i];

    if (!is_figure (part))
      continue;
    if (part->kind == FRAY_MOMENT_RETURN)
      enqueue_call (teller, part);
    else if (!is_part_of (part, whole))
      enqueue (teller, is_whole (part) ? part : NULL); /* A derived stat. */
    else if (part->link == FRAY_LINK_FIELD)
      enqueue_field (teller, part);
    else if (part->link != FRAY_NO_INDEX)
      enqueue_variable (teller, at (teller, part->link));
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
  /* It stands among the details of another formula, so it is told as details too. */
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
tell_rounding (const FrayMoment *part, const FrayMoment *inner)
{
  const char *source = part->name + part->start;

  if (!inner || inner->start != part->start + strcspn (source, "(") + 1 || inner->end + 1 != part->end ||
      g_strcmp0 (inner->text, part->text) == 0)
    return NULL;
  if (g_str_has_prefix (source, "floor("))
    return g_strdup_printf (_ ("%s is rounded down to %s"), inner->text, part->text);
  if (g_str_has_prefix (source, "ceil("))
    return g_strdup_printf (_ ("%s is rounded up to %s"), inner->text, part->text);
  return g_str_has_prefix (source, "round(")
           ? g_strdup_printf (_ ("%s is rounded to %s"), inner->text, part->text)
           : NULL;
}

static char *
tell_part (const FrayMoment *whole, const GPtrArray *parts, guint index)
{
  const FrayMoment *part = parts->pdata[index];
  const FrayMoment *inner = index > 0 ? parts->pdata[index - 1] : NULL;
  const FrayMoment *outer = index + 1 < parts->len ? parts->pdata[index + 1] : NULL;

  if (part->kind == FRAY_MOMENT_ROLL)
    return g_strdup_printf (part->flag ? _ ("roll %s: %s (forced)") : _ ("roll %s: %s"), part->name,
                            part->text);
  if (!is_part_of (part, whole))
    return NULL;
  char *rounding = tell_rounding (part, inner && is_part_of (inner, whole) ? inner : NULL);
  g_autofree char *rounded = outer && is_part_of (outer, whole) ? tell_rounding (outer, part) : NULL;
  if (rounding || rounded || part == whole || is_name (part) || (inner && inner->kind == FRAY_MOMENT_ROLL))
    return rounding;
  return g_strdup_printf ("%.*s = %s", part->end - part->start, part->name + part->start, part->text);
}

static void
tell_formula (Teller *teller, const FrayMoment *whole, const GPtrArray *parts)
{
  const FrayMoment *step = find_step (teller, whole);
  g_autofree char *filled = fill_in (whole, parts);
  guint first = 0;

  if (step && step != teller->step && step->kind != FRAY_MOMENT_OFFER)
    fray_notes_add (teller->notes, FRAY_WHY_STEP, whole->place,
                    fray_why_name_step (teller->timeline, step - at (teller, 0)));
  teller->step = step;
  fray_notes_add (teller->notes, FRAY_WHY_FORMULA, whole->place,
                  g_str_equal (filled, whole->name) || g_str_equal (filled, whole->text)
                    ? g_strdup_printf ("%s = %s", whole->name, whole->text)
                    : g_strdup_printf ("%s\n= %s\n= %s", whole->name, filled, whole->text));
  first = teller->notes->len;
  for (guint i = 0; i < parts->len; i++) {
    const FrayMoment *part = parts->pdata[i];
    /* A filter has parts without end; what it comes to must still be told. */
    if (teller->notes->len >= first + MAX_DETAILS && i + 2 < parts->len)
      continue;
    char *text = tell_part (whole, parts, i);
    if (text)
      fray_notes_add (teller->notes, FRAY_WHY_DETAIL, whole->place, text);
    else if (part->kind == FRAY_MOMENT_MODIFIER && !part->flag)
      fray_why_add_modifier (teller->notes, teller->timeline, part);
  }
  teller->told++;
}

/* A formula that only names a fighter, or hands on a variable, explains nothing. */
static gboolean
is_telling (const FrayMoment *whole)
{
  return whole->text && !g_str_equal (whole->name, whole->text) &&
         (!is_name (whole) || (is_figure (whole) && whole->link == FRAY_NO_INDEX));
}

static void
tell_queue (Teller *teller)
{
  while (teller->next < teller->queue->len && teller->told < MAX_FORMULAS) {
    const FrayMoment *whole = teller->queue->pdata[teller->next++];
    if (whole->kind == FRAY_MOMENT_LINE) {
      fray_notes_add (teller->notes, FRAY_WHY_STEP, whole->place,
                      fray_why_name_step (teller->timeline, whole - at (teller, 0)));
      teller->step = whole;
      continue;
    }
    g_autoptr (GPtrArray) parts = list_parts (teller, whole);

    if (is_telling (whole) && (is_figure (whole) || (teller->next == 1 && !teller->in_caller)))
      tell_formula (teller, whole, parts);
    enqueue_origins (teller, whole, parts);
  }
}

/* The tests of the “if” steps that hold the step at @line. */
static void
enqueue_conditions (Teller *teller, const FrayMoment *line)
{
  g_autofree char *place = g_strdup (line->place);

  for (const FrayMoment *moment = line;
       moment && place && (strstr (place, ".then.") || strstr (place, ".else."));
       moment = before (teller, moment)) {
    gsize length = is_whole (moment) && ends_with_key (moment->place, "test")
                     ? strlen (moment->place) - strlen ("test")
                     : 0;
    if (length > 0 && strncmp (place, moment->place, length) == 0) {
      enqueue (teller, moment);
      place[length] = '\0';
    }
  }
}

guint
fray_why_add_formulas (GArray *notes, const FrayTimeline *timeline, guint index)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Teller teller = { timeline, notes, queue, .budget = MAX_MOMENTS };
  const FrayMoment *moment = at (&teller, index);

  if (moment->kind == FRAY_MOMENT_ROLL || moment->kind == FRAY_MOMENT_CALL)
    enqueue (&teller, find_whole_around (&teller, moment));
  if (moment->kind == FRAY_MOMENT_RETURN)
    enqueue_call (&teller, moment);
  if (queue->len > 0 || opens (moment) || closes (moment))
    moment = just_before (&teller, moment);
  tell_queue (&teller);
  /* A step with no figures of its own happens because its rule was called. */
  while (moment && teller.told == 0) {
    const FrayMoment *step = find_step (&teller, moment), *call = find_call (&teller, moment);

    enqueue_step (&teller, moment, FALSE);
    tell_queue (&teller);
    for (; moment && moment != step; moment = before_in_step (&teller, moment))
      if (is_whole (moment))
        enqueue (&teller, moment); /* Its own “if”. */
    if (step)
      enqueue_conditions (&teller, step);
    tell_queue (&teller);
    moment = call ? just_before (&teller, call) : NULL;
    teller.in_caller = TRUE;
  }
  return teller.told;
}

void
fray_why_add_refusal (GArray *notes, const FrayTimeline *timeline, guint index)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Teller teller = { timeline, notes, queue, .budget = MAX_MOMENTS };
  const FrayMoment *moment = just_before (&teller, at (&teller, index));

  while (moment &&
         (moment->kind == FRAY_MOMENT_RETURN || (moment->kind == FRAY_MOMENT_VALUE && !moment->flag)))
    moment = just_before (&teller, moment);
  if (moment && is_whole (moment) && g_strcmp0 (moment->text, "no") == 0)
    enqueue (&teller, moment);
  tell_queue (&teller);
}

guint
fray_why_add_stat_trace (GArray *notes, const FrayTimeline *timeline, guint head)
{
  FrayRun run = { .replay = timeline->run->replay, .trace = timeline->run->trace->stat_traces };
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Teller teller = { &(FrayTimeline){ .replay = timeline->replay, .run = &run }, notes, queue,
                    .budget = MAX_MOMENTS };
  guint end = at (&teller, head)->index;

  enqueue_call (&teller, at (&teller, end));
  tell_queue (&teller);
  if (teller.told > 0 && end + 1 < run.trace->moments->len &&
      at (&teller, end + 1)->kind == FRAY_MOMENT_MODIFIER)
    fray_why_add_modifier (notes, timeline, at (&teller, end + 1));
  return teller.told;
}
