/* Binds what a program needs of its fighters: their templates, their entrants, and the strategies that they
 * and their sides play by. */
#include "check/fray-growth.h"
#include "compile/fray-program.h"
#include "schema/fray-schema.h"

/* Strategies. */

/* The number that the nearest of @strategy and its ancestors gives for @key. */
static double
inherited_number (const FrayStrategy *strategy, const char *key, double fallback)
{
  while (strategy && !fray_value_get (strategy->value, key))
    strategy = strategy->parent;
  return strategy ? fray_value_get_number (strategy->value, key, fallback) : fallback;
}

const FrayBoundStrategy *
fray_program_strategy (FrayProgram *program, const char *id)
{
  FrayBoundStrategy *bound = id ? g_hash_table_lookup (program->strategies, id) : NULL;

  if (bound || !id)
    return bound;
  bound = fray_program_alloc (program, sizeof (FrayBoundStrategy));
  bound->row = fray_rules_find_definition (program->rules, id, FRAY_SYMBOL_STRATEGY);
  bound->lines = fray_program_alloc (program, program->rules->records->len * sizeof (GArray *));
  bound->playouts = (guint) inherited_number (bound->row, "playouts", 0);
  bound->horizon = inherited_number (bound->row, "horizon", fray_schema_number (NULL, "strategies.horizon"));
  bound->looks_ahead = bound->playouts > 0 || g_str_equal (id, "look_ahead");
  g_hash_table_insert (program->strategies, (gpointer) id, bound);
  return bound;
}

static void
bind_lines (FrayProgram *program, const FrayBoundStrategy *bound)
{
  for (const FrayStrategy *strategy = bound->row; strategy; strategy = strategy->parent)
    for (guint i = 0; i < strategy->priorities->len; i++) {
      const FrayPriority *priority = &g_array_index (strategy->priorities, FrayPriority, i);
      FrayBoundPriority line = { fray_program_code (program, priority->function, NULL), priority->pass,
                                 priority->is_weighted, fray_program_code (program, strategy->locals, NULL),
                                 strategy };
      GArray **lines = &bound->lines[priority->question->index];
      if (!*lines)
        *lines = g_array_new (FALSE, FALSE, sizeof line);
      g_array_append_val (*lines, line);
      program->questions_with_lines |= FRAY_MASK_BIT (priority->question->index);
    }
}

/* Whether @test holds for a strategy that a fighter of side @index may come to play by. Any template may be
 * created in any side. */
static gboolean
side_may_use (const FrayProgram *program, guint index, FrayStrategyTest *test, const void *data)
{
  const FrayBoundSide *side = &program->sides[index];

  for (guint i = 0; i < side->n_entrants; i++)
    if (side->entrants[i].strategy && test (side->entrants[i].strategy, data))
      return TRUE;
  return test (side->strategy, data);
}

guint64
fray_program_find_sides (const FrayProgram *program, FrayStrategyTest *test, const void *data)
{
  gboolean holds_for_a_template = FALSE;
  guint64 sides = 0;

  for (guint i = 0; i < program->rows->len && !holds_for_a_template; i++) {
    const FrayBoundRow *row = program->rows->pdata[i];
    holds_for_a_template = row->strategy && test (row->strategy, data);
  }
  for (guint i = 0; i < program->n_sides; i++)
    if (holds_for_a_template || side_may_use (program, i, test, data))
      sides |= G_GUINT64_CONSTANT (1) << i;
  return sides;
}

void
fray_program_free_strategies (FrayProgram *program)
{
  GHashTableIter all;
  gpointer bound = NULL;

  g_hash_table_iter_init (&all, program->strategies);
  while (g_hash_table_iter_next (&all, NULL, &bound))
    for (guint i = 0; i < program->rules->records->len; i++)
      g_clear_pointer (&((FrayBoundStrategy *) bound)->lines[i], g_array_unref);
  g_hash_table_unref (program->strategies);
}

/* Templates. */

FrayBoundCurve
fray_program_curve (FrayProgram *program, const FrayCurve *curve)
{
  return (FrayBoundCurve){ curve, curve ? fray_program_code (program, curve->formula, NULL) : NULL };
}

/* By level, and then as the pack lists the skills, whatever the order of the map's keys. */
static int
compare_learnt (const void *a, const void *b)
{
  const FrayLearntSkill *one = a, *other = b;

  if (one->level != other->level)
    return one->level < other->level ? -1 : 1;
  return (int) one->skill->kind->index - (int) other->skill->kind->index;
}

static void
bind_learnt (FrayProgram *program, FrayBoundRow *row)
{
  FrayValue *learns = fray_value_get (row->kind->value, "learns");

  if (!learns)
    return;
  row->learnt = fray_program_alloc (program, fray_value_length (learns) * sizeof (FrayLearntSkill));
  FRAY_VALUE_EACH (level, learns) {
    const FrayKind *skill =
      fray_rules_find_kind (program->rules, fray_value_key_at (learns, level_index), FRAY_BASE_SKILL);
    if (skill)
      row->learnt[row->n_learnt++] =
        (FrayLearntSkill){ fray_program_row (program, skill), fray_value_number (level, 1) };
  }
  qsort (row->learnt, row->n_learnt, sizeof (FrayLearntSkill), compare_learnt);
}

static void
bind_template (FrayProgram *program, FrayBoundRow *row)
{
  FrayStatValues *listed = &row->listed_stats;

  *listed = fray_program_read_stats (program, fray_value_get (row->kind->value, "stats"));
  if (row->kind->curves) {
    row->n_curves = row->kind->curves->len;
    row->curves = fray_program_alloc (program, row->n_curves * sizeof (FrayBoundCurve));
    listed->values = g_renew (FrayStatValue, listed->values, listed->count + row->n_curves);
  }
  for (guint i = 0; i < row->n_curves; i++) {
    row->curves[i] = fray_program_curve (program, row->kind->curves->pdata[i]);
    /* A curve gives the stat as much as a number does. */
    const FrayStat *stat = row->curves[i].curve->stat;
    if (!fray_stat_is_listed (listed, stat))
      listed->values[listed->count++] = (FrayStatValue){ stat, program->stats[stat->index].fallback };
  }
  g_ptr_array_add (program->memory, listed->values);
  bind_learnt (program, row);
}

/* Sides. */

void
fray_read_side (FrayProgram *program, FrayValue *value, FrayBoundSide *side)
{
  const char *strategy = fray_value_get_string (value, "strategy");
  FrayValue *entrants = fray_value_get (value, "fighters");

  if (!strategy || g_str_equal (strategy, "person"))
    strategy = fray_schema_word (fray_value_get (value, "fallback"), "encounters.sides.fallback");
  side->value = value;
  side->id = fray_value_get_string (value, "id");
  side->strategy = fray_program_strategy (program, strategy);
  side->level = fray_entrant_level (value, NULL);
  side->n_entrants = fray_value_length (entrants);
  side->entrants = fray_program_alloc (program, side->n_entrants * sizeof (FrayBoundEntrant));
  FRAY_VALUE_EACH (entrant, entrants)
    side->entrants[entrant_index] = (FrayBoundEntrant){
      .template =
        fray_rules_find_kind (program->rules, fray_short_id (entrant, "fighter"), FRAY_BASE_TEMPLATE),
      .level = fray_entrant_level (value, entrant),
      .strategy = fray_program_strategy (program, fray_value_get_string (entrant, "strategy")),
    };
}

void
fray_bind_fighters (FrayProgram *program)
{
  GHashTableIter strategies;
  gpointer strategy = NULL;

  for (guint i = 1; i < program->rows->len; i++) {
    FrayBoundRow *row = program->rows->pdata[i];
    if (row->base == FRAY_BASE_TEMPLATE)
      bind_template (program, row);
  }
  for (const FrayBoundSide *side = program->sides; side < program->sides + program->n_sides; side++)
    FRAY_VALUE_EACH (entrant, fray_value_get (side->value, "fighters")) {
      FrayStatValues stats = fray_program_read_stats (program, fray_value_get (entrant, "stats"));
      side->entrants[entrant_index].stats = stats;
      g_ptr_array_add (program->memory, stats.values);
    }
  g_hash_table_iter_init (&strategies, program->strategies);
  while (g_hash_table_iter_next (&strategies, NULL, &strategy))
    bind_lines (program, strategy);
}
