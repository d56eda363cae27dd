/* Finds the rows that an encounter can reach, so that neither a program nor a battle grows with the pack. */
#include "check/fray-board-rows.h"
#include "check/fray-growth.h"
#include "check/fray-measures.h"
#include "check/fray-stat-parts.h"
#include "compile/fray-program.h"
#include "schema/fray-literal.h"

typedef struct {
  FrayProgram *program;
  GHashTable *seen;
  GQueue functions;
  guint rows_done;
} Reach;

static void
reach_kind (Reach *reach, const FrayKind *kind)
{
  FrayProgram *program = reach->program;
  if (!kind || g_hash_table_contains (program->row_of_kind, kind))
    return;
  FrayBoundRow *row = fray_program_alloc (program, sizeof (FrayBoundRow));
  *row = (FrayBoundRow){ kind, program->rows->len, kind->base };
  g_ptr_array_add (program->rows, row);
  g_hash_table_insert (program->row_of_kind, (gpointer) kind, row);
}

static void
reach_function (Reach *reach, const FrayFunction *function)
{
  if (function && g_hash_table_add (reach->seen, (gpointer) function))
    g_queue_push_tail (&reach->functions, (gpointer) function);
}

static void reach_node (Reach *reach, const FrayNode *node);

static void
reach_list (Reach *reach, const FrayNode *literal)
{
  FrayProgram *program = reach->program;
  g_autofree char *key = fray_list_literal_key (literal);

  if (g_hash_table_contains (program->list_of_text, key))
    return;

  FrayValue *members = fray_literal_members ((FrayValue *) literal->data);
  FrayBoundList *list = fray_program_alloc (program, sizeof (FrayBoundList));
  list->count = fray_value_length (members);
  list->members = fray_program_alloc (program, list->count * sizeof (FrayNode));
  FRAY_VALUE_EACH (member, members) {
    FrayNode *node = &list->members[member_index];
    g_free (fray_rules_read_literal (program->rules, member, fray_type_member (literal->type), node, NULL));
    reach_node (reach, node);
  }
  g_ptr_array_add (program->values, members);
  g_ptr_array_add (program->lists, list);
  g_hash_table_insert (program->list_of_text, g_steal_pointer (&key), list);
}

static void
reach_table (Reach *reach, const FrayLookUpTable *table)
{
  if (!g_hash_table_add (reach->seen, (gpointer) table))
    return;
  for (guint i = 0; i < table->results->len; i++)
    if (table->results->pdata[i])
      reach_node (reach, table->results->pdata[i]);
}

static void
reach_literal (Reach *reach, FrayValue *value, FrayType type)
{
  FrayNode literal;
  if (!value || (type.base < FRAY_BASE_TEMPLATE && type.depth == 0))
    return;
  g_autofree char *message = fray_rules_read_literal (reach->program->rules, value, type, &literal, NULL);
  if (!message)
    reach_node (reach, &literal);
}

static void
reach_family (Reach *reach, FrayBase base, const char *key)
{
  GPtrArray *kinds = reach->program->rules->kinds;
  for (guint i = 0; i < kinds->len; i++) {
    const FrayKind *kind = kinds->pdata[i];
    if (kind->base == base && fray_value_get (kind->value, key))
      reach_kind (reach, kind);
  }
}

static void
reach_node (Reach *reach, const FrayNode *node)
{
  const FrayConstant *constant = node->data;

  if (node->kind == FRAY_NODE_ROW)
    reach_kind (reach, node->data);
  if (node->kind == FRAY_NODE_LIST)
    reach_list (reach, node);
  if (node->kind == FRAY_NODE_OP && node->op == FRAY_OP_LOOK_UP)
    reach_table (reach, node->data);
  if (node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_INHERITED)
    reach_function (reach, node->data);
  if (node->kind == FRAY_NODE_FIELD && node->index == FRAY_BATTLE_TEMPLATES &&
      FRAY_IS (node->args[0]->type, BATTLE))
    reach_family (reach, FRAY_BASE_TEMPLATE, "id");
  if (node->kind == FRAY_NODE_CONSTANT) {
    reach_node (reach, constant->literal);
    reach_literal (
      reach, fray_value_get (fray_value_get (reach->program->encounter->whole, "constants"), constant->id),
      node->type);
  }
  for (guint i = 0; i < node->count; i++)
    reach_node (reach, node->args[i]);
}

/* What a fighter, side, copy or encounter names outright. */
static void
reach_contents (Reach *reach, FrayValue *row)
{
  const FrayRules *rules = reach->program->rules;
  FrayValue *stats = fray_value_get (row, "stats"), *items = fray_value_get (row, "items");

  FRAY_VALUE_EACH (id, fray_value_get (row, "skills"))
    reach_kind (reach, fray_rules_find_kind (rules, fray_value_string (id), FRAY_BASE_SKILL));
  FRAY_VALUE_EACH (id, fray_value_get (row, "equipment"))
    reach_kind (reach, fray_rules_find_kind (rules, fray_value_string (id), FRAY_BASE_ITEM));
  for (guint i = 0; fray_value_key_at (items, i); i++)
    reach_kind (reach, fray_rules_find_kind (rules, fray_value_key_at (items, i), FRAY_BASE_ITEM));
  for (guint i = 0; fray_value_key_at (stats, i); i++) {
    const FrayStat *stat = fray_rules_find_definition (rules, fray_value_key_at (stats, i), FRAY_SYMBOL_STAT);
    for (guint k = 0; stat && k < fray_stat_count_parts (stat); k++)
      reach_literal (reach, fray_stat_given (fray_stat_get_part (stat, k), stats), stat->type);
  }
}

static void
reach_strategy (Reach *reach, const FrayBoundStrategy *bound)
{
  if (!bound || !g_hash_table_add (reach->seen, (gpointer) bound))
    return;
  for (const FrayStrategy *strategy = bound->row; strategy; strategy = strategy->parent) {
    reach_function (reach, strategy->locals);
    for (guint k = 0; k < strategy->priorities->len; k++)
      reach_function (reach, g_array_index (strategy->priorities, FrayPriority, k).function);
  }
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  return (int) (*(const FrayKind *const *) a)->index - (int) (*(const FrayKind *const *) b)->index;
}

static void
reach_template (Reach *reach, FrayBoundRow *row)
{
  const FrayKind *kind = row->kind;
  FrayValue *learns = fray_value_get (kind->value, "learns");
  g_autoptr (GPtrArray) skills = g_ptr_array_new ();

  /* The order of rows must not depend on that of a map's keys. */
  for (guint i = 0; fray_value_key_at (learns, i); i++) {
    FrayKind *skill =
      fray_rules_find_kind (reach->program->rules, fray_value_key_at (learns, i), FRAY_BASE_SKILL);
    if (skill)
      g_ptr_array_add (skills, skill);
  }
  g_ptr_array_sort (skills, compare_kinds);
  for (guint i = 0; i < skills->len; i++)
    reach_kind (reach, skills->pdata[i]);
  for (guint i = 0; kind->curves && i < kind->curves->len; i++)
    reach_function (reach, ((const FrayCurve *) kind->curves->pdata[i])->formula);
  row->strategy = fray_program_strategy (reach->program, fray_value_get_string (kind->value, "strategy"));
  reach_strategy (reach, row->strategy);
}

static void
reach_row (Reach *reach, FrayBoundRow *row)
{
  const FrayKind *kind = row->kind;

  for (const FrayKind *ancestor = kind; ancestor; ancestor = ancestor->parent)
    reach_contents (reach, ancestor->value);
  reach_kind (reach, kind->trait);
  if (kind->base == FRAY_BASE_TEMPLATE) {
    reach_template (reach, row);
    return;
  }
  FRAY_VALUE_EACH (copy, fray_value_get (kind->value, "copies"))
    reach_contents (reach, copy);
  for (guint i = 0; i < kind->members->len; i++)
    if (g_array_index (kind->members, FrayMemberValue, i).literal)
      reach_node (reach, g_array_index (kind->members, FrayMemberValue, i).literal);
  for (guint i = 0; i < kind->hooks->len; i++)
    reach_function (reach, g_array_index (kind->hooks, FrayHook, i).function);
  for (guint i = 0; i < kind->modifiers->len; i++)
    reach_function (reach, g_array_index (kind->modifiers, FrayModifier, i).function);
  reach_function (reach, fray_terrain_cost (kind));
  /* In the order of declaration, since the order of rows must not depend on addresses. */
  for (const FrayKind *ancestor = kind; ancestor; ancestor = ancestor->parent)
    for (guint i = 0; ancestor->own_methods && i < ancestor->own_methods->len; i++)
      reach_function (reach, ancestor->own_methods->pdata[i]);
}

static void
reach_sides (Reach *reach)
{
  FrayProgram *program = reach->program;

  for (guint i = 0; i < program->n_sides; i++) {
    reach_contents (reach, program->sides[i].value);
    FRAY_VALUE_EACH (entrant, fray_value_get (program->sides[i].value, "fighters")) {
      reach_kind (
        reach, fray_rules_find_kind (program->rules, fray_short_id (entrant, "fighter"), FRAY_BASE_TEMPLATE));
      reach_contents (reach, entrant);
      reach_strategy (reach, program->sides[i].entrants[entrant_index].strategy);
    }
    reach_strategy (reach, program->sides[i].strategy);
  }
}

/* In the order of the map, since that of the legend's keys must not count. */
static void
reach_board (Reach *reach)
{
  const FrayRules *rules = reach->program->rules;
  g_autofree FrayBoardMap *map =
    fray_board_map_new (rules, fray_value_get (reach->program->encounter->whole, "board"));

  if (!map)
    return;
  for (int i = 0; i < map->grid.width * map->grid.height; i++)
    reach_kind (reach, map->terrain[i]);
  reach_function (reach, rules->can_pass);
  reach_function (reach, rules->threat);
}

/* Follows all that has been reached so far. */
static void
reach_the_rest (Reach *reach)
{
  const GPtrArray *rows = reach->program->rows;

  while (reach->rows_done < rows->len || reach->functions.length > 0) {
    if (reach->functions.length > 0)
      reach_node (reach, ((FrayFunction *) g_queue_pop_head (&reach->functions))->body);
    else
      reach_row (reach, rows->pdata[reach->rows_done++]);
  }
}

/* Whether the encounter has each side and fighter that @node names. The rules that it calls go to @calls. */
static gboolean
has_all_names (const FrayProgram *program, const FrayNode *node, Reach *calls)
{
  const FraySymbol *symbol = node->data;

  if (node->kind == FRAY_NODE_NAMED && !fray_program_named (program, symbol->type.base, symbol->name))
    return FALSE;
  if (node->kind == FRAY_NODE_CALL)
    reach_function (calls, node->data);
  for (guint i = 0; i < node->count; i++)
    if (!has_all_names (program, node->args[i], calls))
      return FALSE;
  return TRUE;
}

const FrayFunction *
fray_program_measure_function (FrayProgram *program, guint index)
{
  const FrayMeasure *measure = program->rules->measures->pdata[index];
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Reach calls = { program, seen, G_QUEUE_INIT };
  gboolean applies = TRUE;

  reach_function (&calls, measure->function);
  while (calls.functions.length > 0)
    applies &= has_all_names (program, ((FrayFunction *) g_queue_pop_head (&calls.functions))->body, &calls);
  return applies ? measure->function : NULL;
}

void
fray_find_rows (FrayProgram *program, const FrayFunction *entry, const FrayProgram *previous)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Reach reach = { program, seen, G_QUEUE_INIT, 1 };
  const FrayRules *rules = program->rules;
  FrayBoundRow *unseen = fray_program_alloc (program, sizeof (FrayBoundRow));

  unseen->base = FRAY_BASE_CARD;
  g_ptr_array_add (program->rows, unseen);
  if (rules->zones->len > 0)
    reach_family (&reach, FRAY_BASE_CARD, "copies");
  reach_sides (&reach);
  reach_board (&reach);
  reach_contents (&reach, program->encounter->whole);
  reach_function (&reach, program->encounter->main);
  reach_function (&reach, program->encounter->expect);
  reach_function (&reach, entry);
  for (guint i = 1; previous && i < previous->rows->len; i++)
    reach_kind (&reach, ((const FrayBoundRow *) previous->rows->pdata[i])->kind);
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    reach_node (&reach, stat->fallback);
    reach_function (&reach, stat->growth ? stat->growth->formula : NULL);
    reach_function (&reach, stat->entry);
    reach_function (&reach, stat->start);
    reach_function (&reach, stat->formula);
  }
  reach_the_rest (&reach);
  /* Last, so that the rows of the battle itself are numbered the same with and without measures. */
  for (guint i = 0; i < rules->measures->len; i++)
    reach_function (&reach, fray_program_measure_function (program, i));
  reach_the_rest (&reach);
}
