/* Builds the program for one encounter. The steps are:
 *
 * 1. Find the rows that the encounter can reach (fray-reach.c), and number them.
 * 2. Make a prototype of each (fray-setup.c), so that a row's name can be compiled as a constant.
 * 3. Bind the stats, rows and strategies: read the keys that a battle needs from their JSON, and ask for
 * their code. Asking only queues a function; compiling one asks for those that it calls, until the queue is
 * empty.
 * 4. Set up the battle that all others start from (fray-setup.c).
 *
 * Where code cannot know a thing's row beforehand, it looks the answer up in a column: a table with an entry
 * for each row. There is one for each parameter, rule and class that the code asks about. */
#include "compile/fray-program.h"
#include "base/fray-deep-stack.h"
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "check/fray-held-secrets.h"
#include "check/fray-masked-reads.h"
#include "check/fray-stat-parts.h"
#include "check/fray-trail-plan.h"
#include "check/fray-wordings.h"
#include "compile/fray-campaign.h"
#include "schema/fray-schema.h"

#define MOST_LISTED 20 /* Rows of one table, in a message. */

void *
fray_program_alloc (FrayProgram *program, gsize size)
{
  void *memory = g_malloc0 (MAX (size, 1));
  g_ptr_array_add (program->memory, memory);
  return memory;
}

const FrayBoundRow *
fray_program_row (const FrayProgram *program, const FrayKind *kind)
{
  return g_hash_table_lookup (program->row_of_kind, kind);
}

char *
fray_list_literal_key (const FrayNode *literal)
{
  g_autofree char *text = fray_json_write_line (literal->data);
  return g_strdup_printf ("%d %d %d %s", literal->type.base, literal->type.depth, literal->type.of, text);
}

FrayCell
fray_program_literal (const FrayProgram *program, const FrayNode *literal)
{
  if (!literal)
    return FRAY_NONE;
  if (literal->kind == FRAY_NODE_LIST) {
    g_autofree char *key = fray_list_literal_key (literal);
    return ((const FrayBoundList *) g_hash_table_lookup (program->list_of_text, key))->cell;
  }
  if (literal->kind == FRAY_NODE_ROW)
    return fray_program_row (program, literal->data)->prototype;
  return literal->kind == FRAY_NODE_NUMBER ? FRAY_NUMBER (literal->number) : FRAY_WHOLE (literal->index);
}

static FrayCell
read_literal (const FrayProgram *program, FrayValue *value, FrayType type)
{
  FrayNode literal;
  g_autofree char *message = fray_rules_read_literal (program->rules, value, type, &literal, NULL);
  return message ? FRAY_NONE : fray_program_literal (program, &literal);
}

FrayCell
fray_program_constant (const FrayProgram *program, const FrayConstant *constant)
{
  FrayValue *own = fray_value_get (fray_value_get (program->encounter->whole, "constants"), constant->id);

  if (own)
    return read_literal (program, own, constant->literal->type);
  return fray_program_literal (program, constant->literal);
}

FrayStatValues
fray_program_read_stats (const FrayProgram *program, FrayValue *map)
{
  GArray *values = g_array_sized_new (FALSE, FALSE, sizeof (FrayStatValue), fray_value_length (map));

  for (guint i = 0; fray_value_key_at (map, i); i++) {
    const FrayStat *stat =
      fray_rules_find_definition (program->rules, fray_value_key_at (map, i), FRAY_SYMBOL_STAT);
    for (guint k = 0; stat && k < fray_stat_count_parts (stat); k++) {
      const FrayStat *part = fray_stat_get_part (stat, k);
      FrayValue *value = fray_stat_given (part, map);
      if (value)
        g_array_append_vals (values, &(FrayStatValue){ part, read_literal (program, value, part->type) }, 1);
    }
  }
  guint count = values->len;
  return (FrayStatValues){ (FrayStatValue *) g_array_free (values, FALSE), count };
}

static guint
hash_code (gconstpointer code)
{
  return g_direct_hash (((const FrayCode *) code)->function) * 31 +
         g_direct_hash (((const FrayCode *) code)->row);
}

static gboolean
same_code (gconstpointer a, gconstpointer b)
{
  return ((const FrayCode *) a)->function == ((const FrayCode *) b)->function &&
         ((const FrayCode *) a)->row == ((const FrayCode *) b)->row;
}

const FrayCode *
fray_program_code (FrayProgram *program, const FrayFunction *function, const FrayBoundRow *row)
{
  if (!function)
    return NULL;
  /* A fast program makes no text, so making it must cost an observed one nothing. */
  FrayCode wanted = { function, row, NULL, FRAY_IS (function->signature.result, TEXT) ? 0 : function->cost };
  FrayCode *code = g_hash_table_lookup (program->codes, &wanted);

  if (code)
    return code;
  code = fray_program_alloc (program, sizeof (FrayCode));
  *code = wanted;
  g_hash_table_add (program->codes, code);
  g_queue_push_tail (&program->pending, code);
  return code;
}

/* Gives TRUE if the column for @key is new, and so still to be filled. */
static gboolean
find_column (FrayProgram *program, const void *key, gsize entry_size, void *column)
{
  void *found = g_hash_table_lookup (program->columns, key);
  *(void **) column = found ? found : fray_program_alloc (program, entry_size * program->rows->len);
  return !found && g_hash_table_insert (program->columns, (gpointer) key, *(void **) column);
}

const FrayCode *const *
fray_program_methods (FrayProgram *program, const FraySelector *selector)
{
  const FrayCode **column = NULL;
  if (!find_column (program, selector, sizeof *column, &column))
    return column;
  for (guint i = 1; i < program->rows->len; i++) {
    const FrayBoundRow *row = program->rows->pdata[i];
    if (row->base != FRAY_BASE_TEMPLATE)
      column[i] = fray_program_code (program, fray_kind_method (row->kind, selector), row);
  }
  return column;
}

const FrayMemberEntry *
fray_program_members (FrayProgram *program, const FrayMember *member)
{
  FrayMemberEntry *column = NULL;
  if (!find_column (program, member, sizeof *column, &column))
    return column;
  for (guint i = 1; i < program->rows->len; i++) {
    const FrayBoundRow *row = program->rows->pdata[i];
    int index = fray_kind_member (row->kind, member);
    if (index < 0)
      column[i].position = -1;
    else if (row->base == FRAY_BASE_EFFECT)
      column[i].position = FRAY_THING_STATS + index;
    else
      column[i].value =
        fray_program_literal (program, g_array_index (row->kind->members, FrayMemberValue, index).literal);
  }
  return column;
}

const FrayCell *
fray_program_table (FrayProgram *program, const FrayLookUpTable *table)
{
  FrayCell *results = g_hash_table_lookup (program->columns, table);

  if (results)
    return results;
  results = fray_program_alloc (program, table->results->len * sizeof (FrayCell));
  for (guint i = 0; i < table->results->len; i++)
    results[i] = fray_program_literal (program, table->results->pdata[i]);
  g_hash_table_insert (program->columns, (gpointer) table, results);
  return results;
}

const guint8 *
fray_program_class (FrayProgram *program, const FrayClass *class_)
{
  guint8 *column = NULL;
  if (!find_column (program, class_, sizeof *column, &column))
    return column;
  column[0] = class_->base == FRAY_BASE_CARD;
  for (guint i = 1; i < program->rows->len; i++)
    column[i] = fray_kind_is (((FrayBoundRow *) program->rows->pdata[i])->kind, class_);
  return column;
}

static void
bind_thing (FrayProgram *program, FrayBoundRow *row, guint *bits)
{
  const FrayKind *kind = row->kind;
  const char *group = fray_value_string (fray_kind_get (kind, "group"));

  row->person_only = fray_value_bool (fray_kind_get (kind, "person_only"));
  program->has_person_only |= row->person_only;
  row->stacking = fray_word_index ("refresh replace stack independent",
                                   fray_schema_word (fray_kind_get (kind, "stacking"), "effects.stacking"),
                                   FRAY_STACK_REFRESH);
  row->duration = fray_value_number (fray_kind_get (kind, "duration"), 0);
  row->max_stacks = MAX (fray_value_number (fray_kind_get (kind, "max_stacks"), G_MAXINT), 1);
  row->priority = fray_value_number (fray_kind_get (kind, "priority"), -1);
  row->group = group ? (gconstpointer) g_intern_string (group) : row;
  row->n_hooks = kind->hooks->len;
  row->hooks = fray_program_alloc (program, row->n_hooks * sizeof (FrayBoundHook));
  for (guint i = 0; i < row->n_hooks; i++) {
    const FrayHook *hook = &g_array_index (kind->hooks, FrayHook, i);
    row->hooks[i] = (FrayBoundHook){ fray_program_code (program, hook->function, row), hook->priority,
                                     hook->holder_at, hook->anywhere };
    int *heard_by = &program->heard_by[hook->record->index];
    *heard_by =
      !program->hook_bits[hook->record->index] || *heard_by == hook->holder_at ? hook->holder_at : 0;
    if (!program->hook_bits[hook->record->index])
      program->hook_bits[hook->record->index] = ++*bits;
    row->hook_mask |= FRAY_MASK_BIT (program->hook_bits[hook->record->index]);
  }
  row->n_modifiers = kind->modifiers->len;
  row->modifiers = fray_program_alloc (program, row->n_modifiers * sizeof (FrayBoundModifier));
  for (guint i = 0; i < row->n_modifiers; i++) {
    const FrayModifier *modifier = &g_array_index (kind->modifiers, FrayModifier, i);
    row->modifiers[i] = (FrayBoundModifier){ modifier, fray_program_code (program, modifier->function, row) };
    row->modifier_mask |= FRAY_MASK_BIT (modifier->stat->index);
    program->stats[modifier->stat->index].modified = TRUE;
    row->modifies_pool |= modifier->stat->pool;
    if (modifier->stat->pool && fray_modifier_is_unsteady (modifier))
      program->unsteady_pools |= FRAY_MASK_BIT (modifier->stat->index);
  }
}

static void
bind_choices (FrayProgram *program)
{
  const GPtrArray *choices = program->rules->choices;

  program->choices = fray_program_alloc (program, choices->len * sizeof (FrayBoundChoice));
  for (guint i = 0; i < choices->len; i++) {
    FrayValue *values = ((const FrayChoice *) choices->pdata[i])->values;
    FrayBoundChoice *bound = &program->choices[i];

    bound->count = fray_value_length (values);
    bound->ids = fray_program_alloc (program, bound->count * sizeof (const char *));
    FRAY_VALUE_EACH (value, values)
      bound->ids[value_index] = fray_short_id (value, "id");
  }
}

static void
bind_all (FrayProgram *program, const FrayFunction *entry)
{
  const FrayRules *rules = program->rules;
  guint bits = 0;

  program->hook_bits = fray_program_alloc (program, rules->records->len * sizeof (guint));
  program->heard_by = fray_program_alloc (program, rules->records->len * sizeof (int));
  program->stats = fray_program_alloc (program, rules->stats->len * sizeof (FrayBoundStat));
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    program->stats[i] = (FrayBoundStat){ fray_program_code (program, stat->entry, NULL),
                                         fray_program_code (program, stat->start, NULL),
                                         fray_program_code (program, stat->formula, NULL),
                                         fray_program_literal (program, stat->fallback),
                                         .growth = fray_program_curve (program, stat->growth) };
  }
  bind_choices (program);
  for (guint i = 1; i < program->rows->len; i++) {
    FrayBoundRow *row = program->rows->pdata[i];
    if (row->base != FRAY_BASE_TEMPLATE)
      bind_thing (program, row, &bits);
  }
  fray_bind_fighters (program);
  if (program->board)
    fray_bind_board (program);
  program->main = fray_program_code (program, program->encounter->main, NULL);
  program->entry = fray_program_code (program, entry, NULL);
  program->expect = fray_program_code (program, program->encounter->expect, NULL);
  program->measures = fray_program_alloc (program, rules->measures->len * sizeof (FrayCode *));
  for (guint i = 0; i < rules->measures->len; i++)
    program->measures[i] = fray_program_code (program, fray_program_measure_function (program, i), NULL);
  if (program->observed) {
    program->badges = fray_program_methods (program, rules->badge);
    program->descriptions = fray_program_methods (program, rules->description);
  }
  while (program->pending.length > 0)
    fray_compile (program, g_queue_pop_head (&program->pending));
  if (!program->observed) {
    fray_make_line_tables (program);
    fray_join_pairs (program);
  }
}

const char *
fray_program_get_contender (const FrayProgram *program, guint index)
{
  const FrayStat *team = program->rules->team;
  if (team)
    return fray_short_id (
      fray_value_at (((FrayChoice *) program->rules->choices->pdata[team->type.of])->values, index), "id");
  return index < program->n_sides ? program->sides[index].id : NULL;
}

static void
add_name (FrayProgram *program, FrayBase base, const char *name)
{
  guint position = program->rules->sizes[FRAY_OWNER_BATTLE] + g_hash_table_size (program->named);
  if (name && !fray_program_named (program, base, name))
    g_hash_table_insert (program->named, g_strdup_printf ("%d %s", base, name), GUINT_TO_POINTER (position));
}

guint
fray_program_named (const FrayProgram *program, FrayBase base, const char *name)
{
  g_autofree char *key = g_strdup_printf ("%d %s", base, name ? name : "");
  return GPOINTER_TO_UINT (g_hash_table_lookup (program->named, key));
}

static gboolean
looks_ahead (const FrayBoundStrategy *strategy, const void *unused)
{
  return strategy->looks_ahead;
}

static void
read_encounter (FrayProgram *program)
{
  FrayValue *whole = program->encounter->whole, *sides = fray_value_get (whole, "sides");

  program->round_limit = (guint) fray_value_get_number (whole, "round_limit", 0);

  if (program->encounter->campaign)
    program->party = fray_value_index (sides, program->encounter->campaign->side);
  program->n_sides = fray_value_length (sides);
  program->sides = fray_program_alloc (program, program->n_sides * sizeof (FrayBoundSide));
  FRAY_VALUE_EACH (side, sides) {
    fray_read_side (program, side, &program->sides[side_index]);
    add_name (program, FRAY_BASE_SIDE, program->sides[side_index].id);
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
      add_name (program, FRAY_BASE_FIGHTER, fray_value_get_string (entrant, "as"));
  }
  while (fray_program_get_contender (program, program->n_contenders))
    program->n_contenders++;
  for (guint i = 0; i < program->n_contenders; i++)
    if (fray_value_has_string (fray_value_get (whole, "limit_winners"),
                               fray_program_get_contender (program, i)))
      program->limit_winners |= G_GUINT64_CONSTANT (1) << i;
}

static void
append_ids (GString *text, FrayValue *rows)
{
  FRAY_VALUE_EACH (row, rows)
    if (row_index < MOST_LISTED)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", fray_value_get_string (row, "id"));
}

/* For a campaign, or a test of one, this is its first stage. */
static const FrayEncounterRow *
find_encounter (const FrayRules *rules, const char *id, gboolean test, GError **error)
{
  const FrayEncounterRow *encounter =
    fray_rules_find_definition (rules, id, test ? FRAY_SYMBOL_TEST : FRAY_SYMBOL_ENCOUNTER);
  guint errors = fray_problems_count_errors (rules->problems);

  for (guint i = 0; i < rules->problems->len; i++) {
    if (!((FrayProblem *) rules->problems->pdata[i])->is_error)
      continue;
    g_autofree char *first = fray_problem_describe (rules->problems->pdata[i], NULL);
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK,
                 ngettext ("the pack has %u error:\n%s", "the pack has %u errors; the first is:\n%s", errors),
                 errors, first);
    return NULL;
  }
  if (encounter)
    return encounter->campaign ? fray_campaign_first_stage (encounter->campaign) : encounter;
  if (!test && fray_rules_find_campaign (rules, id))
    return fray_campaign_first_stage (fray_rules_find_campaign (rules, id));
  g_autoptr (GString) names = g_string_new (NULL);
  append_ids (names, fray_value_get (rules->pack, test ? "tests" : "encounters"));
  if (!test)
    append_ids (names, fray_value_get (rules->pack, "campaigns"));
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no “%s” to run; the pack has: %s"),
               id ? id : "", names->len > 0 ? names->str : _ ("nothing"));
  return NULL;
}

static FrayProgram *
new_empty_program (FrayRules *rules, const FrayEncounterRow *encounter, FrayProgramFlags flags)
{
  FrayProgram *program = g_new0 (FrayProgram, 1);
  program->rules = fray_rules_ref (rules);
  program->encounter = encounter;
  program->observed = (flags & FRAY_PROGRAM_OBSERVED) != 0;
  program->looking_ahead = flags & FRAY_PROGRAM_GUESSING ? G_MAXUINT64 : 0;
  program->rows = g_ptr_array_new ();
  program->row_of_kind = g_hash_table_new (NULL, NULL);
  program->named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  program->strategies = g_hash_table_new (g_str_hash, g_str_equal);
  program->codes = g_hash_table_new (hash_code, same_code);
  program->columns = g_hash_table_new (NULL, NULL);
  program->lists = g_ptr_array_new ();
  program->values = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  program->list_of_text = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  program->memory = g_ptr_array_new_with_free_func (g_free);
  program->frame_size = 2 + FRAY_CALL_REGISTERS;
  return program;
}

/* The requirements that the encounter has or inherits, or NULL. */
static const FrayFunction *
find_entry (const FrayEncounterRow *encounter)
{
  while (encounter && !encounter->entry)
    encounter = encounter->parent;
  return encounter ? encounter->entry : NULL;
}

/* Without the program of the @previous stage, this finds that stage's rows too. */
static void
find_rows (FrayProgram *program, const FrayProgram *previous)
{
  const FrayEncounterRow *encounter = program->encounter;
  g_autoptr (FrayProgram) stand_in = NULL;

  if (!previous && encounter->stage > 0) {
    previous = stand_in = new_empty_program (
      program->rules, encounter->campaign->stages->pdata[encounter->stage - 1], FRAY_PROGRAM_FAST);
    find_rows (stand_in, NULL);
  }
  read_encounter (program);
  fray_find_rows (program, find_entry (encounter), previous);
}

static gboolean
build (FrayProgram *program, const FrayProgram *previous, GError **error)
{
  find_rows (program, previous);
  fray_read_board (program);
  program->looking_ahead |= fray_program_find_sides (program, looks_ahead, NULL);
  program->has_secrets = fray_rules_have_secrets (program->rules);
  if (program->looking_ahead)
    program->held_secrets = fray_find_held_secrets (program->rules);
  if (program->held_secrets)
    program->wordings = fray_hash_wordings (program->rules, program->encounter);
  program->masked_reads = fray_find_masked_reads (program->rules);
  program->trail_plan = fray_trail_plan_new (program->rules, program->masked_reads);
  program->tells_results = program->observed || program->held_secrets;
  program->start = fray_battle_allocate (program);
  if (!program->start) {
    fray_set_no_memory_error (error);
    return FALSE;
  }
  if (fray_try (program->start, FALSE, fray_make_prototypes, NULL)) {
    bind_all (program, find_entry (program->encounter));
    if (program->too_large) {
      g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                           _ ("a rule names too many values; split it into several"));
      return FALSE;
    }
    if (fray_try (program->start, FALSE, fray_set_up, NULL))
      return TRUE;
  }
  g_propagate_error (error, fray_battle_get_failure (program->start, NULL));
  return FALSE;
}

typedef struct {
  FrayProgram *program;
  const FrayProgram *previous;
  GError **error;
  gboolean built;
} Building;

static void
build_program (void *data)
{
  Building *building = data;
  building->built = build (building->program, building->previous, building->error);
}

FrayProgram *
fray_program_new_stage (FrayRules *rules, const FrayEncounterRow *stage, const FrayProgram *previous,
                        FrayProgramFlags flags, GError **error)
{
  g_autoptr (FrayProgram) program = new_empty_program (rules, stage, flags);
  g_autoptr (GError) failure = NULL;
  Building building = { program, previous, &failure };

  if (!fray_call_on_deep_stack (build_program, &building))
    fray_set_no_memory_error (&failure);
  if (building.built)
    return g_steal_pointer (&program);
  /* Only an observed program has the words to say what went wrong in a rule. */
  if (!program->observed && failure->code != FRAY_ERROR_NO_MEMORY)
    return fray_program_new_stage (rules, stage, previous, flags | FRAY_PROGRAM_OBSERVED, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

FrayProgram *
fray_program_new (FrayRules *rules, const char *id, FrayProgramFlags flags, GError **error)
{
  const FrayEncounterRow *encounter = find_encounter (rules, id, flags & FRAY_PROGRAM_TEST, error);
  return encounter ? fray_program_new_stage (rules, encounter, NULL, flags, error) : NULL;
}

void
fray_program_free (FrayProgram *program)
{
  fray_program_free_strategies (program);
  g_clear_pointer (&program->start, fray_battle_free);
  g_clear_pointer (&program->unentered, fray_battle_free);
  g_clear_pointer (&program->carry, fray_carry_free);
  g_clear_pointer (&program->held_secrets, g_hash_table_unref);
  g_clear_pointer (&program->wordings, g_hash_table_unref);
  g_clear_pointer (&program->trail_plan, fray_trail_plan_free);
  g_clear_pointer (&program->masked_reads, g_hash_table_unref);
  g_ptr_array_unref (program->rows);
  g_hash_table_unref (program->row_of_kind);
  g_hash_table_unref (program->named);
  g_hash_table_unref (program->codes);
  g_hash_table_unref (program->columns);
  g_ptr_array_unref (program->lists);
  g_ptr_array_unref (program->values);
  g_hash_table_unref (program->list_of_text);
  g_ptr_array_unref (program->memory);
  fray_rules_unref (program->rules);
  g_free (program);
}

FrayValue *
fray_program_get_encounter (const FrayProgram *program)
{
  return program->encounter->whole;
}

guint64
fray_encounter_seed (FrayValue *encounter)
{
  double seed = fray_schema_number (fray_value_get (encounter, "seed"), "encounters.seed");
  return (guint64) CLAMP (seed, 0, 0x1p53);
}
