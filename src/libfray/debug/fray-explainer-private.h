/* The state of one answer to “why”, and the ways of walking back through the trace. Only fray-why-formulas.c
 * and fray-why-fields.c use it. */
#pragma once

#include "debug/fray-why-private.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#define MAX_QUEUE 200

typedef struct {
  const FrayTimeline *timeline;
  GArray *notes;
  GPtrArray *queue; /* What to explain: whole formulas, and the LINEs of steps that give a plain value. */
  guint next;       /* The first in the queue that has not been explained. */
  guint n_explained;
  guint budget;       /* How many more moments may be looked at. */
  gboolean in_caller; /* The step that was asked about had no numbers, so its caller is being explained. */
  const FrayMoment *step; /* The LINE or CALL that was named last. */
} Explainer;

static inline const FrayMoment *
moment_at (const Explainer *self, guint index)
{
  return fray_timeline_moment (self->timeline, index);
}

static inline gboolean
opens (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_CALL || moment->kind == FRAY_MOMENT_OFFER;
}

static inline gboolean
closes (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_RETURN || moment->kind == FRAY_MOMENT_OFFER_END;
}

static inline gboolean
is_whole_formula (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_VALUE && moment->flag && moment->name;
}

/* The previous moment of the same rule. Of a call that the rule made, only the RETURN is visited. The rule's
 * own CALL comes last, and then NULL. */
static inline const FrayMoment *
previous (Explainer *self, const FrayMoment *moment)
{
  if (!moment || opens (moment) || self->budget == 0)
    return NULL;
  self->budget--;
  if (closes (moment) && moment->index != FRAY_NO_INDEX)
    moment = moment_at (self, moment->index);
  return moment > moment_at (self, 0) ? moment - 1 : NULL;
}

/* The same within one step, whose LINE or CALL ends it. */
static inline const FrayMoment *
before_in_step (Explainer *self, const FrayMoment *moment)
{
  moment = previous (self, moment);
  return moment && !opens (moment) && moment->kind != FRAY_MOMENT_LINE ? moment : NULL;
}

/* The last moment of a rule before the CALL that it made, or before its own RETURN. */
static inline const FrayMoment *
just_before (const Explainer *self, const FrayMoment *moment)
{
  return moment > moment_at (self, 0) ? moment - 1 : NULL;
}

/* The LINE of the step that @moment is in; in a rule that is one formula, its CALL. */
static inline const FrayMoment *
find_step (Explainer *self, const FrayMoment *moment)
{
  while (moment && moment->kind != FRAY_MOMENT_LINE && !opens (moment))
    moment = previous (self, moment);
  return moment;
}

static inline const FrayMoment *
find_call (Explainer *self, const FrayMoment *moment)
{
  const FrayMoment *step = find_step (self, moment);
  return step && step->kind == FRAY_MOMENT_LINE ? moment_at (self, step->index) : step;
}

static inline FrayValue *
read_step (const FrayTimeline *timeline, const char *place)
{
  return place ? fray_path_get (fray_rules_get_tree (timeline->run->rules), place) : NULL;
}

/* Whether a step gives a number, yes or no as it is, which leaves nothing in the trace. */
static inline gboolean
is_plain (FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_NUMBER || fray_value_kind (value) == FRAY_VALUE_BOOL;
}

static inline gboolean
is_number_or_flag (const FrayMoment *moment)
{
  const char *text = moment->text ? moment->text : "";
  return g_ascii_isdigit (text[text[0] == '-']) || g_str_equal (text, "yes") || g_str_equal (text, "no");
}

/* Whether @text ends with a dot and @name. */
static inline gboolean
ends_with_key (const char *text, const char *name)
{
  const char *dot = text ? strrchr (text, '.') : NULL;
  return dot && g_str_equal (dot + 1, name);
}

/* The place of the argument @name of the step at @step, which may give it by name or by position. */
static inline char *
find_argument (const Explainer *self, const char *step, const char *name)
{
  g_autofree char *named = g_strjoin (".", step, name, NULL);
  return fray_path_find_argument (fray_rules_get_tree (self->timeline->run->rules), named);
}

static inline FrayValue *
read_argument (const Explainer *self, const char *step, const char *name)
{
  g_autofree char *place = find_argument (self, step, name);
  return read_step (self->timeline, place);
}

/* Whether the formula at @place is the argument @name of its step. */
static inline gboolean
is_argument (const Explainer *self, const char *place, const char *name)
{
  const char *dot = place ? strrchr (place, '.') : NULL;

  if (!dot || !g_ascii_isdigit (dot[1]))
    return ends_with_key (place, name);
  g_autofree char *step = g_strndup (place, dot - place);
  g_autofree char *found = find_argument (self, step, name);
  return g_str_equal (found, place);
}

static inline void
enqueue (Explainer *self, const FrayMoment *whole)
{
  if (whole && self->queue->len < MAX_QUEUE && !g_ptr_array_find (self->queue, whole, NULL))
    g_ptr_array_add (self->queue, (gpointer) whole);
}

/* Queues the steps that gave a record's field the value that @read found in it. */
void fray_why_enqueue_field (Explainer *self, const FrayMoment *read);
