/* Warnings about what is sound, but can have no effect because its other half is missing. */
#include "formula/fray-checker-private.h"

static void
warn (FrayChecker *c, FraySpot spot, const char *message)
{
  fray_problems_add (c->rules->problems, FALSE, spot.path, spot.line, g_strdup (message));
}

typedef struct {
  gboolean by_question, by_rule;
} Callers;

static Callers
find_callers (const FrayRules *rules, const FraySelector *selector)
{
  Callers callers = { 0 };

  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (g_ptr_array_find (function->callees, &selector->any, NULL))
      *(g_str_has_prefix (function->path, "questions.") ? &callers.by_question : &callers.by_rule) = TRUE;
  }
  return callers;
}

/* Whether some step in @value might shorten an effect. */
static gboolean
counts_down (FrayValue *value)
{
  const char *what = fray_value_get_string (value, "what");

  if (g_strcmp0 (fray_value_get_string (value, "do"), "count_down") == 0 || (what && strstr (what, "rounds")))
    return TRUE;
  FRAY_VALUE_EACH (child, value)
    if (fray_value_length (child) > 0 && counts_down (child))
      return TRUE;
  return FALSE;
}

/* Of those that give @key, only the first row is named, since one change mends them all. */
static void
warn_first (FrayChecker *c, const char *key, const char *message)
{
  for (guint i = 0; i < c->rules->kinds->len; i++) {
    const FrayKind *kind = c->rules->kinds->pdata[i];
    if (kind->base != FRAY_BASE_TEMPLATE && fray_value_get (kind->value, key)) {
      warn (c, fray_spot (c, FRAY_SPOT_OF (kind), key), message);
      return;
    }
  }
}

void
fray_advise (FrayChecker *c)
{
  const FrayRules *rules = c->rules;

  /* Until a pack can be played, much is missing on purpose. */
  if (rules->encounters->len == 0 || fray_problems_count_errors (rules->problems) > 0)
    return;
  Callers targets = find_callers (rules, rules->targets), usable = find_callers (rules, rules->requirements);
  if (!usable.by_question && !usable.by_rule)
    warn_first (c, "requires",
                _ ("nothing checks this; turn on “using” in the question that offers the row"));
  if (!targets.by_question && !targets.by_rule)
    warn_first (c, "targets", _ ("nothing reads this; turn on “using” in the question that offers the row"));
  for (guint i = 0; !targets.by_rule && i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    if (fray_value_get (kind->value, "targets") && !fray_kind_get (kind, "aim") &&
        !fray_value_get_bool (kind->value, "abstract"))
      warn (c, fray_spot (c, FRAY_SPOT_OF (kind), "targets"),
            _ ("nobody is asked to pick one of these until “aim” is turned on"));
  }
  if (!counts_down (c->pack.value))
    warn_first (c, "duration", _ ("no effect ever wears off, since no rule has a “count_down” step"));
}
