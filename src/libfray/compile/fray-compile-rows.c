/* Where steps name a thing and then run one of its rules, a fast program compiles those steps once for each
 * row that it might be of. In each copy its parameters are constants and every test of its kind is decided.
 */
#include "compile/fray-compiler-private.h"

#define LARGEST_SEARCH 2000 /* Nodes. */
#define MOST_NAMES 32

/* What is known of the steps after a thing is named. */
typedef struct {
  int names[MOST_NAMES]; /* The locals that the copies define: each stands for the thing if `same` has its
                            bit. */
  guint count, same;
  const FrayNode *call; /* Of one of the thing's rules. */
  guint size;
  gboolean uses_name, calls_another;
} Usage;

static int
find_name (const Usage *usage, const FrayNode *node)
{
  for (guint i = 0; (node->kind == FRAY_NODE_LOCAL || node->kind == FRAY_NODE_ASSIGN) && i < usage->count;
       i++)
    if (usage->names[i] == node->index)
      return (int) i;
  return -1;
}

static gboolean
is_the_thing (const Usage *usage, const FrayNode *node)
{
  int found = find_name (usage, node);
  return found >= 0 && usage->same >> found & 1;
}

static void
find_usage (Usage *usage, const FrayNode *node, gboolean outermost)
{
  if (node->kind == FRAY_NODE_LINE || node->kind == FRAY_NODE_OBSERVED || ++usage->size > LARGEST_SEARCH)
    return;
  usage->uses_name |= find_name (usage, node) >= 0;
  if (node->kind == FRAY_NODE_METHOD && is_the_thing (usage, node->args[0]))
    usage->call = node;
  else if (node->kind == FRAY_NODE_METHOD)
    usage->calls_another = TRUE;
  for (guint i = 0; i < node->count; i++)
    find_usage (usage, node->args[i], FALSE);
  if (node->kind != FRAY_NODE_LET || !(outermost || is_the_thing (usage, node->args[0])))
    return;
  if (usage->count == MOST_NAMES) {
    usage->size += LARGEST_SEARCH;
    return;
  }
  usage->same |= (guint) is_the_thing (usage, node->args[0]) << usage->count;
  usage->names[usage->count++] = node->index;
}

/* Whether some row can inline the call, and all the copies together are not too large. */
static gboolean
is_worth_copies (const Compiler *c, const Usage *usage)
{
  guint size = 0;

  for (guint i = 0; i < c->program->rows->len && size <= 2 * LARGEST_SWITCH; i++) {
    const FrayFunction *method = fray_inlinable_method (c->program->rows->pdata[i], usage->call);
    size += method ? method->size + usage->size : 0;
  }
  return size > 0 && size <= 2 * LARGEST_SWITCH;
}

/* How many statements after @index to copy: as far as the last that uses the thing, or any name that the
 * copies give. */
static guint
count_statements_to_copy (const Compiler *c, const FrayNode *block, guint index, const FrayNode **call)
{
  Usage usage = { { block->args[index]->index }, 1, 1 }, copied = usage;
  guint length = 0;

  for (guint i = index + 1; i < block->count && usage.size <= LARGEST_SEARCH; i++) {
    usage.uses_name = FALSE;
    find_usage (&usage, block->args[i], TRUE);
    if (usage.uses_name) {
      length = i - index;
      copied = usage;
    }
  }
  if (usage.size > LARGEST_SEARCH || !copied.call || copied.calls_another ||
      (index + length + 1 == block->count && !FRAY_IS (block->type, VOID)))
    return 0;
  *call = copied.call;
  return is_worth_copies (c, &copied) ? length : 0;
}

/* Switches on the row of @thing, and compiles the @count @statements for each row that can inline @call. */
static void
compile_copies (Compiler *c, Operand *thing, const FrayNode *call, FrayNode *const *statements, guint count)
{
  GPtrArray *rows = c->program->rows;
  int *distances = fray_program_alloc (c->program, rows->len * sizeof (int));
  guint from = c->out->len, mark = c->next;
  Label end = { 0 };

  fray_emit_on (c, FRAY_DO_SWITCH, call, 0, thing->reg, 0)->data = distances;
  c->in_switch = TRUE;
  /* The first copy knows nothing, and serves for none and for every row that has no copy of its own. */
  for (guint i = 0; i < rows->len; i++) {
    gboolean own = fray_inlinable_method (rows->pdata[i], call) != NULL;
    distances[i] = own || i == 0 ? (int) (c->out->len - from) : distances[0];
    if (!own && i > 0)
      continue;
    c->live = TRUE;
    c->labelled = c->out->len;
    thing->row = own ? rows->pdata[i] : NULL;
    for (guint k = 0; k < count; k++)
      fray_compile_statement (c, statements[k]);
    fray_emit_jump (c, &end);
    c->next = mark;
  }
  thing->row = NULL;
  c->in_switch = FALSE;
  fray_emit_place (c, &end);
}

guint
fray_compile_by_row (Compiler *c, const FrayNode *block, guint index)
{
  const FrayNode *let = block->args[index], *call = NULL;
  Operand *thing = &c->body->locals[let->index];

  if (c->program->tells_results || c->in_switch || !c->live || !FRAY_IS_THING (let->args[0]->type) ||
      thing->known || thing->row || thing->may_change)
    return 0;
  guint length = count_statements_to_copy (c, block, index, &call);
  if (length == 0)
    return 0;
  compile_copies (c, thing, call, block->args + index + 1, length);
  return length;
}

gboolean
fray_compile_turn_by_row (Compiler *c, const FrayNode *each)
{
  Operand *thing = &c->body->locals[each->index];
  Usage usage = { { each->index }, 1, 1 };

  /* Only a question's own loop over its options is run often enough to be worth the code. */
  if (each != c->body->function->body || c->program->tells_results || c->program->masked_reads ||
      c->in_switch || !c->live)
    return FALSE;
  find_usage (&usage, each->args[1], FALSE);
  if (usage.size > LARGEST_SEARCH || !usage.call || usage.calls_another || !is_worth_copies (c, &usage))
    return FALSE;
  compile_copies (c, thing, usage.call, each->args + 1, 1);
  return TRUE;
}
