/* Most lines of a strategy begin by asking what the option is, as in `option = heal and ...`, and so can take
 * no option of any other row. This reads that off a line's finished code, row by row, so that the line need
 * not be run for those. Only a fast program has such tables. */
#include "compile/fray-program.h"

#define OPTION 2 /* The register of a line's second parameter. */
#define LONGEST_PATH 32
#define TRACKED_REGISTERS 64

/* The registers that are known to hold a constant. */
typedef struct {
  guint64 known; /* A bit for each. */
  FrayCell values[TRACKED_REGISTERS];
} Constants;

static gboolean
is_known (const Constants *constants, guint reg)
{
  return reg < TRACKED_REGISTERS && constants->known >> reg & 1;
}

/* FALSE if that register cannot be tracked. */
static gboolean
set_constant (Constants *constants, guint reg, FrayCell value)
{
  if (reg >= TRACKED_REGISTERS)
    return FALSE;
  constants->known |= G_GUINT64_CONSTANT (1) << reg;
  constants->values[reg] = value;
  return TRUE;
}

static int
jump_if (const FrayInstruction *test, gboolean jumps)
{
  return jumps ? test->number : 1;
}

/* Carries out @at for an option of @row, and gives how far on the next instruction is. 0 if that depends on
 * anything else, or if the instruction may fail or cost a step. */
static int
follow (const FrayInstruction *at, guint row, Constants *constants)
{
  gboolean of_option = at->in[0] == OPTION;
  gboolean of_constant = is_known (constants, at->in[0]);

  switch (at->op) {
  case FRAY_DO_JUMP:
    return at->number;
  case FRAY_DO_LOAD:
    return set_constant (constants, at->result, at->constant);
  case FRAY_DO_MOVE_CELL:
    return of_constant && set_constant (constants, at->result, constants->values[at->in[0]]);
  case FRAY_DO_IF_SET:
  case FRAY_DO_IF_CLEAR:
    return of_constant ? jump_if (at, (constants->values[at->in[0]].bits != 0) == (at->op == FRAY_DO_IF_SET))
                       : 0;
  case FRAY_DO_IF_IS:
  case FRAY_DO_IF_IS_NOT:
    return of_option ? jump_if (at, ((const guint8 *) at->data)[row] == (at->op == FRAY_DO_IF_IS)) : 0;
  case FRAY_DO_IF_ROW:
  case FRAY_DO_IF_OTHER_ROW:
    return of_option ? jump_if (at, (at->constant.bits == row) == (at->op == FRAY_DO_IF_ROW)) : 0;
  case FRAY_DO_SWITCH:
    return of_option ? ((const int *) at->data)[row] : 0;
  default:
    return 0;
  }
}

static gboolean
never_takes (const FrayCode *line, guint row)
{
  const FrayInstruction *at = line->instructions;
  Constants constants;

  constants.known = 0;
  set_constant (&constants, 0, FRAY_NONE);
  for (guint steps = 0; steps < LONGEST_PATH && at->op != FRAY_DO_RETURN; steps++) {
    int distance = follow (at, row, &constants);
    if (distance == 0)
      return FALSE;
    at += distance;
  }
  return at->op == FRAY_DO_RETURN && is_known (&constants, at->in[0]) &&
         constants.values[at->in[0]].number == FRAY_NOT_APPLICABLE;
}

/* Row 0 stands for none too, and a row that is only for a person never reaches a line, so no line is ruled
 * out for those. */
static void
make_table (FrayProgram *program, GArray *lines)
{
  guint64 *takers = fray_program_alloc (program, program->rows->len * sizeof (guint64));

  for (guint i = 0; i < MIN (lines->len, 64); i++) {
    FrayBoundPriority *line = &g_array_index (lines, FrayBoundPriority, i);

    line->takers = takers;
    line->bit = G_GUINT64_CONSTANT (1) << i;
    for (guint row = 0; row < program->rows->len; row++)
      if (row == 0 || ((const FrayBoundRow *) program->rows->pdata[row])->person_only ||
          !never_takes (line->code, row))
        takers[row] |= line->bit;
  }
}

void
fray_make_line_tables (FrayProgram *program)
{
  const GPtrArray *records = program->rules->records;
  GHashTableIter all;
  gpointer strategy = NULL;

  g_hash_table_iter_init (&all, program->strategies);
  while (g_hash_table_iter_next (&all, NULL, &strategy))
    for (guint i = 0; i < records->len; i++) {
      const FrayRecord *question = records->pdata[i];
      GArray *lines = ((FrayBoundStrategy *) strategy)->lines[i];

      if (lines && FRAY_IS_THING (question->signature.result))
        make_table (program, lines);
    }
}
