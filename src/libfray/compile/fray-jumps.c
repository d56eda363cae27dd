/* Tidies the jumps of a fast program's finished code, and drops what they no longer reach. */
#include "compile/fray-compiler-private.h"

#define LONGEST_CHAIN 64

typedef struct {
  FrayInstruction *all;
  int count;
  guint rows;
} Code;

static gboolean
is_conditional (FrayOpcode op)
{
  return op >= FRAY_DO_IF_SET && op <= FRAY_DO_IF_FIELD_LE;
}

/* The distances that the instruction at @index may jump. */
static int *
distances (const Code *code, int index, guint *count)
{
  FrayInstruction *instruction = &code->all[index];

  switch (instruction->op) {
  case FRAY_DO_SWITCH:
    *count = code->rows;
    return (int *) instruction->data;
  case FRAY_DO_JUMP:
  case FRAY_DO_LOOP:
  case FRAY_DO_EACH_BEGIN:
  case FRAY_DO_EACH_NEXT:
  case FRAY_DO_NOTIFY:
  case FRAY_DO_UNLESS_VISIBLE:
  case FRAY_DO_UNLESS_OBSERVED:
  case FRAY_DO_GUARD:
  case FRAY_DO_RECALL_TARGET:
  case FRAY_DO_LOOK_UP_GRID:
    *count = 1;
    return &instruction->number;
  default:
    *count = is_conditional (instruction->op) ? 1 : 0;
    return &instruction->number;
  }
}

static gboolean
falls_through (FrayOpcode op)
{
  return op != FRAY_DO_JUMP && op != FRAY_DO_LOOP && op != FRAY_DO_SWITCH && op != FRAY_DO_RETURN &&
         op != FRAY_DO_FINISH && op != FRAY_DO_NO_RESULT;
}

/* A jump to a jump goes where that does, and a jump to a loop's turn or to a return becomes it. */
static void
follow_chains (const Code *code)
{
  for (int i = code->count; i-- > 0;) {
    guint count = 0;
    int *distance = distances (code, i, &count);
    for (guint k = 0; k < count; k++)
      for (guint hops = 0; hops < LONGEST_CHAIN && code->all[i + distance[k]].op == FRAY_DO_JUMP; hops++)
        distance[k] += code->all[i + distance[k]].number;
    if (code->all[i].op != FRAY_DO_JUMP)
      continue;
    int far = *distance;
    if (code->all[i + far].op == FRAY_DO_LOOP || code->all[i + far].op == FRAY_DO_RETURN) {
      code->all[i] = code->all[i + far];
      code->all[i].number += far;
    }
  }
}

enum { REACHED = 1, JUMPED_TO = 2 };

static void
mark_reached (const Code *code, guint8 *marks)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (int));
  int start = 0;

  g_array_append_val (waiting, start);
  for (guint next = 0; next < waiting->len; next++)
    for (int i = g_array_index (waiting, int, next); i < code->count && !(marks[i] & REACHED); i++) {
      guint count = 0;
      const int *distance = distances (code, i, &count);
      marks[i] |= REACHED;
      for (guint k = 0; k < count; k++) {
        int target = i + distance[k];
        marks[target] |= JUMPED_TO;
        g_array_append_val (waiting, target);
      }
      if (!falls_through (code->all[i].op))
        break;
    }
}

/* A jump to what comes next is dropped, and a test that only skips a jump is turned round to make it. */
static void
drop_needless (const Code *code, guint8 *marks)
{
  for (int i = code->count, next = code->count; i-- > 0;) {
    FrayInstruction *jump = &code->all[i];
    if (!(marks[i] & REACHED))
      continue;
    if (jump->op == FRAY_DO_JUMP && jump->number > 0 && i + jump->number <= next) {
      marks[i] = 0;
    } else if (jump->op == FRAY_DO_JUMP && marks[i] == REACHED && i > 0 && is_conditional (jump[-1].op) &&
               jump[-1].number > 1 && i - 1 + jump[-1].number <= next) {
      jump[-1].op = FRAY_DO_IF_SET + ((jump[-1].op - FRAY_DO_IF_SET) ^ 1U);
      jump[-1].number = jump->number + 1;
      marks[i] = 0;
    } else {
      next = i;
    }
  }
}

void
fray_shorten_jumps (const FrayProgram *program, GArray *out)
{
  Code code = { (FrayInstruction *) out->data, (int) out->len, program->rows->len };
  g_autofree guint8 *marks = g_new0 (guint8, out->len + 1);
  g_autofree int *moved_to = g_new0 (int, out->len + 1);

  follow_chains (&code);
  mark_reached (&code, marks);
  drop_needless (&code, marks);
  for (int i = 0; i < code.count; i++)
    moved_to[i + 1] = moved_to[i] + (marks[i] & REACHED);
  for (int i = 0; i < code.count; i++) {
    if (!(marks[i] & REACHED))
      continue;
    guint count = 0;
    int *distance = distances (&code, i, &count);
    for (guint k = 0; k < count; k++)
      distance[k] = moved_to[i + distance[k]] - moved_to[i];
    code.all[moved_to[i]] = code.all[i];
  }
  g_array_set_size (out, moved_to[code.count]);
}
