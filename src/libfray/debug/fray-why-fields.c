/* Finds the steps that gave a record's field its value.
 *
 * The trace does not say which record a formula read. So a record is known by its origin: the step that made
 * it, found by following its name back through variables and arguments. A write counts if it goes to a record
 * of the same origin, and if the writes add up to what was read. Otherwise nothing is said, since no
 * explanation is better than that of another record. */
#include "debug/fray-explainer-private.h"

#include <math.h>

#define SHOWN_ERROR 1e-4 /* The trace holds numbers as they are shown. */

/* A step that gives a field its value, or changes it. */
typedef struct {
  const FrayMoment *moment; /* Its whole formula, or its LINE if it has a plain value. */
  const char *target;       /* Such as "event.amount"; NULL if the step makes the record. */
  gboolean is_change;
  double value;
} Write;

static gboolean
has_verb (FrayValue *step, const char *verb)
{
  return g_strcmp0 (fray_value_get_string (step, "do"), verb) == 0;
}

static const FrayMoment *
find_variable (Explainer *self, const FrayMoment *moment, const char *name)
{
  while (moment && !(moment->kind == FRAY_MOMENT_LOCAL && g_str_equal (moment->name, name)))
    moment = previous (self, moment);
  return moment;
}

static const FrayMoment *find_origin (Explainer *self, const FrayMoment *moment, const char *path);

/* The one name, in the step that ends at @last, that was read as @value. NULL if there is none, or several.
 */
static char *
find_name_of (Explainer *self, const FrayMoment *last, const char *value)
{
  g_autofree char *found = NULL;

  for (const FrayMoment *moment = last; moment; moment = before_in_step (self, moment)) {
    if (moment->kind != FRAY_MOMENT_VALUE || moment->link == FRAY_NO_INDEX || !moment->name ||
        g_strcmp0 (moment->text, value) != 0)
      continue;
    g_autofree char *name = g_strndup (moment->name + moment->start, moment->end - moment->start);
    if (found && !g_str_equal (found, name))
      return NULL;
    if (!found)
      found = g_steal_pointer (&name);
  }
  return g_steal_pointer (&found);
}

/* The origin of the record that was given to @variable by the step that ends at @last. The name that it went
 * by there is looked up from @scope. */
static const FrayMoment *
find_given_origin (Explainer *self, const FrayMoment *variable, const FrayMoment *last,
                   const FrayMoment *scope)
{
  g_autofree char *name = find_name_of (self, last, variable->text);
  const FrayMoment *origin = name ? find_origin (self, scope, name) : NULL;

  return origin ? origin : variable;
}

static const FrayMoment *
find_parameter_origin (Explainer *self, const FrayMoment *parameter)
{
  const FrayMoment *call = find_call (self, parameter);

  if (!call)
    return parameter;

  const FrayMoment *last = just_before (self, call);
  const FrayMoment *step = find_step (self, last);
  gboolean is_event = call->place && strstr (call->place, ".triggers.");
  if (is_event)
    return step;
  /* A rule that is one formula has no step, and its parameters come after its CALL. */
  return step ? find_given_origin (self, parameter, last, last) : parameter;
}

static const FrayMoment *
find_variable_origin (Explainer *self, const FrayMoment *variable)
{
  if (!variable->place)
    return find_parameter_origin (self, variable);

  const FrayMoment *step = find_step (self, variable);
  if (has_verb (read_step (self->timeline, variable->place), "emit"))
    return step;
  return step ? find_given_origin (self, variable, variable, step) : variable;
}

/* The origin of the record that @path, such as "event" or "event.play", names at @moment. It is the LINE of
 * an `emit`, or else the earliest variable that is known to hold the record; NULL if there is neither. */
static const FrayMoment *
find_origin (Explainer *self, const FrayMoment *moment, const char *path)
{
  const char *dot = strrchr (path, '.');

  if (!dot) {
    const FrayMoment *variable = find_variable (self, moment, path);
    return variable ? find_variable_origin (self, variable) : NULL;
  }
  g_autofree char *outer_path = g_strndup (path, dot - path);
  const FrayMoment *outer = find_origin (self, moment, outer_path);
  if (!outer || outer->kind != FRAY_MOMENT_LINE)
    return NULL;
  const char *given = fray_value_string (read_argument (self, outer->place, dot + 1));
  return given ? find_origin (self, outer, given) : NULL;
}

/* The origin of the record whose field @target, such as "event.amount", names. */
static const FrayMoment *
find_owner (Explainer *self, const FrayMoment *moment, const char *target)
{
  g_autofree char *path = g_strndup (target, strrchr (target, '.') - target);
  return find_origin (self, moment, path);
}

static double
read_number (const char *text)
{
  return g_str_equal (text, "yes") ? 1 : g_ascii_strtod (text, NULL);
}

/* A write with a plain value leaves only its LINE in the trace. */
static gboolean
read_plain_write (const Explainer *self, const FrayMoment *line, const char *field, Write *write)
{
  FrayValue *step = read_step (self->timeline, line->place);
  const char *key = field;

  *write = (Write){ line };
  if (!has_verb (step, "emit")) {
    write->target = fray_value_get_string (step, "what");
    write->is_change = has_verb (step, "change");
    key = write->is_change ? "by" : "to";
    if (!ends_with_key (write->target, field))
      return FALSE;
  }
  FrayValue *value = step ? read_argument (self, line->place, key) : NULL;
  write->value = fray_value_number (value, fray_value_bool (value));
  return is_plain (value);
}

static gboolean
read_formula_write (const Explainer *self, const FrayMoment *formula, const char *field, Write *write)
{
  *write = (Write){ formula, .value = read_number (formula->text) };
  if (is_argument (self, formula->place, field))
    return TRUE;
  if (!ends_with_key (formula->place, "by") && !ends_with_key (formula->place, "to"))
    return FALSE;

  g_autofree char *place = g_strndup (formula->place, strrchr (formula->place, '.') - formula->place);
  FrayValue *step = read_step (self->timeline, place);
  write->target = fray_value_get_string (step, "what");
  write->is_change = has_verb (step, "change");
  return ends_with_key (write->target, field);
}

/* Whether @moment writes a field named @field, of any record. */
static gboolean
read_write (const Explainer *self, const FrayMoment *moment, const char *field, Write *write)
{
  if (moment->kind == FRAY_MOMENT_LINE)
    return read_plain_write (self, moment, field, write);
  return is_whole_formula (moment) && is_number_or_flag (moment) &&
         read_formula_write (self, moment, field, write);
}

/* Whether the step that @moment is in is still running at @later. */
static gboolean
is_running_at (Explainer *self, const FrayMoment *moment, const FrayMoment *later)
{
  while (moment && moment < later && self->budget > 0) {
    self->budget--;
    moment++;
    if (moment->kind == FRAY_MOMENT_LINE || closes (moment))
      return FALSE;
    if (opens (moment))
      moment = moment_at (self, moment->index);
  }
  return self->budget > 0;
}

/* Whether @write goes to the record that @read reads. With no @origin, that is a question's parameter. */
static gboolean
is_to_same_record (Explainer *self, const Write *write, const FrayMoment *read, const FrayMoment *origin)
{
  if (!origin)
    return !write->target && is_running_at (self, write->moment, read);
  if (write->target)
    return find_owner (self, write->moment, write->target) == origin;
  return find_step (self, write->moment) == origin;
}

/* Whether @condition is the place of the “if” of the step that @moment begins. */
static gboolean
is_condition_of (const char *condition, const FrayMoment *moment)
{
  return condition && moment->kind == FRAY_MOMENT_LINE && g_str_has_prefix (condition, moment->place) &&
         g_str_equal (condition + strlen (moment->place), ".if");
}

void
fray_why_enqueue_field (Explainer *self, const FrayMoment *read)
{
  g_autofree char *source = g_strndup (read->name + read->start, read->end - read->start);
  const char *dot = strrchr (source, '.');
  const char *field = dot ? dot + 1 : source;
  const FrayMoment *origin = dot ? find_owner (self, read, source) : NULL;
  const FrayMoment *first = origin && origin->kind == FRAY_MOMENT_LINE ? origin : moment_at (self, 1);
  g_autoptr (GPtrArray) writes = g_ptr_array_new ();
  double unexplained = read_number (read->text);
  const char *failed_condition = NULL;
  Write write;

  if (dot && !origin)
    return;
  for (const FrayMoment *moment = read - 1; moment >= first && self->budget > 0; moment--) {
    self->budget--;
    if (is_whole_formula (moment) && ends_with_key (moment->place, "if") &&
        g_strcmp0 (moment->text, "no") == 0)
      failed_condition = moment->place;
    if (is_condition_of (failed_condition, moment)) {
      failed_condition = NULL;
      continue;
    }
    if (!read_write (self, moment, field, &write) || !is_to_same_record (self, &write, read, origin))
      continue;
    g_ptr_array_add (writes, (gpointer) moment);
    if (write.is_change) {
      unexplained -= write.value;
      continue;
    }
    if (fabs (write.value - unexplained) <= SHOWN_ERROR * writes->len * MAX (fabs (unexplained), 1))
      for (guint i = 0; i < writes->len; i++)
        enqueue (self, writes->pdata[i]);
    return;
  }
}
