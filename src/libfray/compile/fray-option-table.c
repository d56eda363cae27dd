/* Most options are offered always, never, or while there is enough of something, such as mana or an item's
 * count. This reads that off the finished code of a question's loop, row by row, so that a random choice need
 * not run the loop. */
#include "compile/fray-compiler-private.h"

#define LONGEST_PATH 16

typedef enum { UNCLEAR, SKIPPED, OFFERED, TESTED } Outcome;

/* Whether @next is what runs after @at, at once or by a jump. */
static gboolean
goes_on_to (const FrayInstruction *at, const FrayInstruction *next)
{
  at++;
  return at == next || (at->op == FRAY_DO_JUMP && at + at->number == next);
}

/* Follows the loop that @each begins from @at, for an option of @row, until that is settled or @at is a test
 * of a field. */
static Outcome
follow (const FrayInstruction *each, guint row, const FrayInstruction **at)
{
  const FrayInstruction *turn = each + each->number - 1;

  for (guint steps = 0; steps < LONGEST_PATH; steps++) {
    const FrayInstruction *here = *at;
    gboolean of_option = here->in[0] == each->result;
    if (here == turn)
      return SKIPPED;
    if (here->op == FRAY_DO_OFFER)
      return of_option && !here->in[1] && goes_on_to (here, turn) ? OFFERED : UNCLEAR;
    if (here->op == FRAY_DO_JUMP)
      *at += here->number;
    else if (here->op == FRAY_DO_SWITCH && of_option)
      *at += ((const int *) here->data)[row];
    else if ((here->op == FRAY_DO_IF_IS || here->op == FRAY_DO_IF_IS_NOT) && of_option)
      *at += ((const guint8 *) here->data)[row] == (here->op == FRAY_DO_IF_IS) ? here->number : 1;
    else
      return here->op >= FRAY_DO_IF_FIELD_LT && here->op <= FRAY_DO_IF_FIELD_LE ? TESTED : UNCLEAR;
  }
  return UNCLEAR;
}

static FrayOptionCondition
condition_for (const FrayInstruction *each, const FrayBoundRow *row)
{
  const FrayInstruction *test = each + 1;
  Outcome outcome = row->kind ? follow (each, row->index, &test) : UNCLEAR;
  FrayOptionCondition condition = { outcome == OFFERED ? -INFINITY : INFINITY, FRAY_FIGHTER_LEVEL,
                                    .unknown = outcome == UNCLEAR };

  if (outcome == TESTED) {
    gboolean jumps_if_more = test->op == FRAY_DO_IF_FIELD_GE || test->op == FRAY_DO_IF_FIELD_GT,
             strict = test->op == FRAY_DO_IF_FIELD_GT || test->op == FRAY_DO_IF_FIELD_LE;
    const FrayInstruction *more = test + (jumps_if_more ? test->number : 1),
                          *less = test + (jumps_if_more ? 1 : test->number);
    gboolean is_of_option = test->in[0] == each->result && row->base != FRAY_BASE_CARD;

    condition.unknown = (!is_of_option && test->in[0] != each[each->number].in[0]) ||
                        follow (each, row->index, &more) != OFFERED ||
                        follow (each, row->index, &less) != SKIPPED;
    condition.is_of_option = is_of_option && !condition.unknown;
    condition.position = condition.unknown ? condition.position : test->in[1];
    condition.least = strict ? nextafter (test->constant.number, INFINITY) : test->constant.number;
  }
  if (row->person_only)
    condition.least = INFINITY;
  return condition;
}

/* Whether @each begins all that gathers the options of a question that takes one thing and no pass. */
static gboolean
gathers_things (const FrayInstruction *each)
{
  if (each->op != FRAY_DO_EACH_BEGIN || each[each->number].op != FRAY_DO_ASK)
    return FALSE;
  const FrayInstruction *question = each + each->number;
  const FrayAsk *ask = question->data;
  return !ask->several && !question->in[2] && FRAY_IS_THING (ask->question->signature.result) &&
         question[-1].op == FRAY_DO_EACH_NEXT && question[-1].node == each->node &&
         each->node == ask->question->function->body;
}

static gboolean
has_lines (const FrayBoundStrategy *strategy, const void *question)
{
  return strategy->lines[((const FrayRecord *) question)->index] != NULL;
}

void
fray_make_option_tables (FrayProgram *program, GArray *out)
{
  for (guint i = 0; i < out->len; i++) {
    FrayInstruction *each = &g_array_index (out, FrayInstruction, i);
    if (!gathers_things (each))
      continue;
    FrayInstruction *question = each + each->number;
    gsize size = sizeof (FrayOptionTable) + program->rows->len * sizeof (FrayOptionCondition);
    g_autofree FrayOptionTable *table = g_malloc0 (size);
    gboolean worthwhile = TRUE;

    table->ask = *(const FrayAsk *) question->data;
    table->sides_with_lines = fray_program_find_sides (program, has_lines, table->ask.question);
    for (guint k = 0; k < program->rows->len; k++) {
      const FrayBoundRow *row = program->rows->pdata[k];
      table->by_row[k] = condition_for (each, row);
      table->reads_options |= table->by_row[k].is_of_option;
      worthwhile &= row->base != FRAY_BASE_SKILL || !table->by_row[k].unknown;
    }
    if (!worthwhile || table->ask.question->signature.result.base > FRAY_BASE_SKILL)
      continue;
    each->op = FRAY_DO_DRAW;
    question->data = table;
    g_ptr_array_add (program->memory, g_steal_pointer (&table));
  }
}
