/* Joins instructions that often follow each other, so that the interpreter goes from one to the next with no
 * indirect jump. Those jumps are most of its time, since the processor often guesses them wrong.
 * The two simplest loops are joined whole.
 *
 * Only the first instruction's opcode changes. The second stays as it is, so jumps may still land on it. This
 * is the last pass over a fast program, and the others need not know the joined opcodes. */
#include "compile/fray-program.h"

static FrayOpcode
join (FrayOpcode first, FrayOpcode second)
{
#define X(FIRST, SECOND)                                                                                     \
  if (first == FRAY_DO_##FIRST && second == FRAY_DO_##SECOND)                                                \
    return FRAY_DO_##FIRST##_THEN_##SECOND;
  FRAY_PAIRS (X)
#undef X
  return first;
}

/* Whether the loop that @each begins ends by pushing @reg, none or not, and nothing after. */
static gboolean
ends_by_pushing (const FrayInstruction *each, guint reg)
{
  const FrayInstruction *push = each + each->number - 2;

  return push->op == FRAY_DO_LIST_PUSH && push->in[1] == reg && !push->node->index &&
         push[1].op == FRAY_DO_EACH_NEXT && push[1].number == 2 - each->number;
}

/* As in `map(list, it.hp)` or the keys of `sort(list, -it.speed)`. */
static gboolean
maps_a_field (const FrayInstruction *each)
{
  const FrayInstruction *read = each + 1;
  gboolean reads = read->op == FRAY_DO_GET || (read->op == FRAY_DO_GET_MODIFIED && !read->in[1]);

  if (!reads || read->in[0] != each->result)
    return FALSE;
  if (each->number == 5 && read[1].op == FRAY_DO_NEGATE && read[1].in[0] == read->result)
    return ends_by_pushing (each, read[1].result);
  return each->number == 4 && ends_by_pushing (each, read->result);
}

/* As in `filter(list, it is spell)`. */
static gboolean
filters_by_class (const FrayInstruction *each)
{
  const FrayInstruction *test = each + 1;

  return each->number == 4 && test->op == FRAY_DO_IF_IS_NOT && test->in[0] == each->result &&
         test->number == 2 && ends_by_pushing (each, each->result);
}

/* Whether @recall begins a loop that only checks each target and offers it. */
static gboolean
only_offers (const FrayInstruction *recall)
{
  const FrayInstruction *test = recall + recall->number;

  return test[-1].op == FRAY_DO_REMEMBER_TARGET && test->op == FRAY_DO_IF_CLEAR && test->number == 2 &&
         test[1].op == FRAY_DO_OFFER && test[2].op == FRAY_DO_EACH_NEXT &&
         test + 2 + test[2].number == recall;
}

static void
join_in (const FrayCode *code)
{
  for (guint i = 0; i < code->length; i++) {
    FrayInstruction *each = &code->instructions[i];

    if (each->op == FRAY_DO_EACH_BEGIN && maps_a_field (each))
      each->op = FRAY_DO_EACH_MAP;
    else if (each->op == FRAY_DO_EACH_BEGIN && filters_by_class (each))
      each->op = FRAY_DO_EACH_FILTER;
    if (each->op == FRAY_DO_RECALL_TARGET && only_offers (each)) {
      each->op = FRAY_DO_RECALL_AND_OFFER;
      each[each->number - 1].op = FRAY_DO_REMEMBER_AND_OFFER;
    }
  }
  /* From the end, so that an instruction can join a pair. Failing that, it joins that pair's first. */
  FrayOpcode next = code->instructions[code->length - 1].op;
  for (guint i = code->length - 1; i-- > 0;) {
    FrayInstruction *first = &code->instructions[i];
    FrayOpcode own = first->op, longer = join (own, first[1].op);

    first->op = longer != own ? longer : join (own, next);
    next = own;
  }
}

void
fray_join_pairs (FrayProgram *program)
{
  GHashTableIter all;
  gpointer key = NULL;

  g_hash_table_iter_init (&all, program->codes);
  while (g_hash_table_iter_next (&all, &key, NULL))
    join_in (key);
}
