/* Checks the pack's measures. Each is a formula that only reads the battle, so none can change one. */
#include "check/fray-checker-private.h"
#include "check/fray-measures.h"

/* Gives @value as a number. */
static FrayNode *
check_result (FrayChecker *c, FrayMeasure *measure, FrayNode *value)
{
  if (FRAY_IS (value->type, NUMBER) || FRAY_IS (value->type, ERROR))
    return value;
  if (!FRAY_IS (value->type, FLAG)) {
    g_autofree char *type = fray_type_name (c->rules, value->type);
    return fray_error (c, _ ("a measure must give a number, or yes or no, but this gives: %s"), type);
  }
  if (measure->counts != FRAY_MEASURE_END)
    return fray_error (c, _ ("only a number can fall or rise, and this gives yes or no; remove “counts”"));
  measure->is_flag = TRUE;
  return FRAY_NODE (c, IF, FRAY_T (NUMBER), value, fray_number (c, 1), fray_number (c, 0));
}

static void
check_measure (FrayChecker *c, void *definition)
{
  FrayMeasure *measure = definition;
  FraySpot formula = fray_spot (c, FRAY_SPOT_OF (measure), "value");

  fray_define (c, measure->id, FRAY_SYMBOL_MEASURE, measure, measure->path, FRAY_T (VOID));
  measure->counts =
    fray_word_index ("end fall rise", fray_value_get_string (measure->value, "counts"), FRAY_MEASURE_END);
  measure->function = fray_function_new (c, measure->id, formula, FRAY_T (NUMBER), 0, NULL);
  fray_begin (c, measure->function);

  FrayNode *value = fray_demand (c, fray_check_formula (c, formula, FRAY_ANY), FRAY_PURE);
  measure->function->body = FRAY_DO (c, RETURN, check_result (c, measure, value));
}

void
fray_check_measures (FrayChecker *c)
{
  fray_declare_rows (c, "measures", sizeof (FrayMeasure), c->rules->measures, check_measure);
}
