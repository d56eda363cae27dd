#include "check/fray-growth.h"

#include "check/fray-stat-parts.h"

#include <math.h>

/* Reading curves. */

static gboolean
is_whole (double number)
{
  return number == floor (number);
}

double
fray_curve_interpolate (const FrayCurve *curve, double level, double value)
{
  double scale = curve->multiplies ? value : 1;
  FrayCurvePoint from = { 1, value }, to = from;
  gboolean stays_whole = is_whole (value);

  /* The line runs between the two points on either side of @level, or else through the last two. */
  for (guint i = 0; i < curve->count; i++) {
    FrayCurvePoint point = { curve->points[i].level, curve->points[i].value * scale };

    stays_whole &= curve->multiplies || is_whole (point.value);
    if (point.level == 1) {
      from = to = point;
    } else if (to.level < level) {
      from = to;
      to = point;
    }
  }

  double result = to.value;
  if (level != to.level && to.level > from.level)
    result = from.value + (to.value - from.value) * (level - from.level) / (to.level - from.level);
  return stays_whole ? floor (result + 0.5) : result;
}

gboolean
fray_template_grows (const FrayRules *rules, const FrayKind *template)
{
  return rules->has_default_growth || template->curves ||
         fray_value_length (fray_value_get (template->value, "learns")) > 0;
}

double
fray_entrant_level (FrayValue *side, FrayValue *entrant)
{
  FrayValue *own = fray_value_get (entrant, "level");
  return fray_schema_number (own ? own : fray_value_get (side, "level"), "encounters.sides.level");
}

/* Checking them. */

static int
compare_points (const void *a, const void *b)
{
  double left = ((const FrayCurvePoint *) a)->level, right = ((const FrayCurvePoint *) b)->level;
  return (left > right) - (left < right);
}

static void
check_points (FrayChecker *c, FraySpot spot, FrayCurve *curve)
{
  curve->points = FRAY_NEW (c, FrayCurvePoint, fray_value_length (spot.value));
  FRAY_VALUE_EACH (value, spot.value) {
    const char *key = fray_value_key_at (spot.value, value_index);
    guint64 level = 0;

    if (fray_key_is_users (key))
      continue;
    /* With no leading zero, no two keys are the same level. */
    if (*key == '0' || !g_ascii_string_to_unsigned (key, 10, 1, FRAY_MAX_LEVEL, &level, NULL)) {
      fray_go (c, fray_spot_at (c, spot, value_index));
      fray_error (c,
                  _ ("“%s” is no level; give each point a whole number from 1 to %d, as in { \"50\": 300 }"),
                  key, FRAY_MAX_LEVEL);
      continue;
    }
    FrayCurvePoint *point = &curve->points[curve->count++];
    point->level = (double) level;
    fray_value_to_number (value, &point->value);
  }
  qsort (curve->points, curve->count, sizeof (FrayCurvePoint), compare_points);
}

static FrayCurve *
check_curve (FrayChecker *c, FraySpot spot, const FrayStat *stat)
{
  FrayCurve *curve = FRAY_NEW (c, FrayCurve, 1);

  curve->stat = stat;
  if (fray_value_kind (spot.value) == FRAY_VALUE_MAP) {
    check_points (c, spot, curve);
    return curve;
  }
  curve->formula =
    fray_function_new (c, stat->id, spot, FRAY_T (NUMBER),
                       FRAY_PARAMS ({ "level", FRAY_T (NUMBER) }, { "value", FRAY_T (NUMBER) }));
  curve->formula->always_costs = TRUE;
  fray_begin (c, curve->formula);
  fray_bind_part (c, stat);
  curve->formula->body = FRAY_DO (c, RETURN, fray_check_pure (c, spot, FRAY_T (NUMBER)));
  return curve;
}

/* Reports it if @stat cannot have the curve at @spot. */
static gboolean
can_grow (FrayChecker *c, FraySpot spot, const FrayStat *stat)
{
  if (FRAY_IS (stat->type, NUMBER) && stat->owner == FRAY_OWNER_FIGHTER && !fray_stat_is_derived (stat))
    return TRUE;
  fray_go (c, spot);
  fray_error (c, _ ("only a fighter’s number or pool can grow, and not one that has a “formula”; remove this "
                    "curve"));
  return FALSE;
}

void
fray_check_stat_growth (FrayChecker *c, FrayStat *stat)
{
  FraySpot spot = fray_spot (c, FRAY_SPOT_OF (stat), "growth");

  if (!spot.value || !can_grow (c, spot, stat))
    return;
  stat->growth = check_curve (c, spot, stat);
  stat->growth->multiplies = TRUE;
  c->rules->has_default_growth = TRUE;
}

/* Level 1 would then have two numbers, of which only the point counts. */
static void
warn_of_first_point (FrayChecker *c, const FrayKind *template, FraySpot spot, const FrayStat *stat)
{
  FrayValue *listed = fray_value_get (fray_value_get (template->value, "stats"), stat->id);
  FraySpot point = fray_spot (c, spot, "1");

  if (listed && point.value && !fray_value_equal (listed, point.value))
    fray_problems_add (
      c->rules->problems, FALSE, point.path, point.line,
      g_strdup_printf (_ ("this point takes the place of the fighter’s own “%s”, which is its "
                          "value at level 1; remove one of the two"),
                       stat->id));
}

void
fray_check_fighter_growth (FrayChecker *c, FrayKind *template)
{
  FrayValue *curves = fray_value_get (template->value, "growth");

  for (guint i = 0; fray_value_key_at (curves, i); i++) {
    FraySpot spot = fray_spot_at (c, fray_spot (c, FRAY_SPOT_OF (template), "growth"), i);
    const FrayStat *stat =
      fray_rules_find_definition (c->rules, fray_value_key_at (curves, i), FRAY_SYMBOL_STAT);

    /* The shape check reports a stat that is unknown, or has another owner. */
    if (!stat || stat->owner != FRAY_OWNER_FIGHTER || !can_grow (c, spot, stat))
      continue;
    warn_of_first_point (c, template, spot, stat);
    if (!template->curves)
      template->curves = fray_kept_pointers (c);
    for (guint k = 0; k < fray_stat_count_parts (stat); k++)
      g_ptr_array_add (template->curves, check_curve (c, spot, fray_stat_get_part (stat, k)));
  }
}
