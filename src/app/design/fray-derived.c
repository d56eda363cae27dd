#include "app/design/fray-derived.h"

#include "formula/fray-parse.h"
#include "model/fray-problem.h"

#include <glib/gi18n.h>
#include <math.h>

/* Columns may build on each other, so the work for one cell could double with each. */
#define MOST_OPERATIONS 2000

typedef enum {
  NUMBER,
  COLUMN,
  NEGATE,
  NOT,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  POWER,
  EQUAL,
  UNEQUAL,
  BELOW,
  AT_MOST,
  ABOVE,
  AT_LEAST,
  AND,
  OR,
  FLOOR,
  CEIL,
  ROUND,
  ABSOLUTE,
  ROOT,
  LEAST,
  MOST,
  CLAMPED,
  CHOOSE
} Op;

static const struct {
  const char *name;
  guint arguments;
  Op op;
} operations[] = {
  { "-", 1, NEGATE },    { "not", 1, NOT },     { "+", 2, ADD },         { "-", 2, SUBTRACT },
  { "*", 2, MULTIPLY },  { "/", 2, DIVIDE },    { "^", 2, POWER },       { "=", 2, EQUAL },
  { "<>", 2, UNEQUAL },  { "<", 2, BELOW },     { "<=", 2, AT_MOST },    { ">", 2, ABOVE },
  { ">=", 2, AT_LEAST }, { "and", 2, AND },     { "or", 2, OR },         { "floor", 1, FLOOR },
  { "ceil", 1, CEIL },   { "round", 1, ROUND }, { "abs", 1, ABSOLUTE },  { "sqrt", 1, ROOT },
  { "min", 2, LEAST },   { "max", 2, MOST },    { "clamp", 3, CLAMPED }, { "if", 3, CHOOSE },
};

/* In postfix order. */
typedef struct {
  Op op;
  guint arguments, column;
  double number;
} Instruction;

struct FrayDerived {
  FrayTable *table;
  guint column, cost;
  GArray *code;
  char *error;
};

static void
emit (FrayDerived *self, Instruction instruction)
{
  g_array_append_val (self->code, instruction);
  self->cost++;
}

static void
compile_name (FrayDerived *self, const char *name)
{
  FraySuggestion suggestion = { name };
  double number = 0;

  for (guint i = 0; i < self->table->columns->len; i++) {
    const FrayTableColumn *column = fray_table_column (self->table, i);
    if (!fray_input_kind_is_numeric (&column->kind) ||
        (g_strcmp0 (column->group, FRAY_DERIVED_KEY) == 0 && i >= self->column))
      continue;
    if (g_str_equal (column->key, name)) {
      self->cost += column->derived ? column->derived->cost : 0;
      emit (self, (Instruction){ COLUMN, .column = i });
      return;
    }
    fray_suggestion_offer (&suggestion, column->key);
  }
  if (fray_value_to_number (fray_value_get (fray_value_get (self->table->root, "constants"), name), &number))
    emit (self, (Instruction){ NUMBER, .number = number });
  else
    self->error = fray_suggestion_finish (
      &suggestion, g_strdup_printf (_ ("“%s” is no column of numbers, and no constant"), name));
}

static void
compile (FrayDerived *self, const FrayAst *ast)
{
  gboolean is_call = ast->kind == FRAY_AST_CALL && !ast->left;

  if (self->error)
    return;
  if (ast->kind == FRAY_AST_NUMBER) {
    emit (self, (Instruction){ NUMBER, .number = ast->number });
    return;
  }
  if (ast->kind == FRAY_AST_NAME) {
    compile_name (self, ast->name);
    return;
  }

  guint count = is_call                        ? ast->args->len
                : ast->kind == FRAY_AST_UNARY  ? 1
                : ast->kind == FRAY_AST_BINARY ? 2
                                               : 0;
  for (guint i = 0; count && i < G_N_ELEMENTS (operations); i++) {
    if (operations[i].arguments != count || !g_str_equal (operations[i].name, ast->name))
      continue;
    for (guint k = 0; k < count; k++)
      compile (self, is_call ? ast->args->pdata[k] : k ? ast->right : ast->left);
    emit (self, (Instruction){ operations[i].op, count });
    return;
  }
  self->error = g_strdup (_ (
    "A column’s formula takes numbers, columns, constants, arithmetic, comparisons, and floor, ceil, round, abs, sqrt, min, max, clamp and if"));
}

FrayDerived *
fray_derived_new (FrayTable *table, guint column, const char *formula)
{
  FrayDerived *self = g_new (FrayDerived, 1);
  FrayParseError error = { NULL };
  g_autoptr (FrayAst) ast = fray_parse (formula, *formula == '=', strlen (formula), &error);

  *self = (FrayDerived){ table, column, 0, g_array_new (FALSE, FALSE, sizeof (Instruction)), error.message };
  if (ast)
    compile (self, ast);
  if (!self->error && self->cost > MOST_OPERATIONS)
    self->error = g_strdup (_ ("This formula, with the columns that it builds on, is too long"));
  if (self->error)
    self->cost = 0;
  return self;
}

void
fray_derived_free (FrayDerived *self)
{
  g_array_unref (self->code);
  g_free (self->error);
  g_free (self);
}

const char *
fray_derived_get_error (FrayDerived *self)
{
  return self->error;
}

/* NaN stands for a missing number, and only the branch that an "if" leaves aside may hold one. */
static double
apply (Op op, double a, double b, double c)
{
  if (isnan (a) || (op != CHOOSE && (isnan (b) || isnan (c))))
    return NAN;
  /* clang-format off */
  switch (op) {
  case NEGATE: return -a;
  case NOT: return a == 0;
  case ADD: return a + b;
  case SUBTRACT: return a - b;
  case MULTIPLY: return a * b;
  case DIVIDE: return b == 0 ? NAN : a / b;
  case POWER: return pow (a, b);
  case EQUAL: return a == b;
  case UNEQUAL: return a != b;
  case BELOW: return a < b;
  case AT_MOST: return a <= b;
  case ABOVE: return a > b;
  case AT_LEAST: return a >= b;
  case AND: return a != 0 && b != 0;
  case OR: return a != 0 || b != 0;
  case FLOOR: return floor (a);
  case CEIL: return ceil (a);
  case ROUND: return round (a);
  case ABSOLUTE: return fabs (a);
  case ROOT: return sqrt (a);
  case LEAST: return MIN (a, b);
  case MOST: return MAX (a, b);
  case CLAMPED: return CLAMP (a, b, c);
  default: return a != 0 ? b : c;
  }
  /* clang-format on */
}

gboolean
fray_derived_evaluate (FrayDerived *self, FrayValue *row, double *number)
{
  if (self->error)
    return FALSE;

  g_autofree double *stack = g_new0 (double, self->code->len + 2);
  guint top = 0;
  for (guint i = 0; i < self->code->len; i++, top++) {
    const Instruction *step = &g_array_index (self->code, Instruction, i);
    top -= step->arguments;
    if (step->op == NUMBER)
      stack[top] = step->number;
    else if (step->op != COLUMN)
      stack[top] = apply (step->op, stack[top], step->arguments > 1 ? stack[top + 1] : 0,
                          step->arguments > 2 ? stack[top + 2] : 0);
    else if (!fray_table_number (self->table, row, fray_table_column (self->table, step->column),
                                 &stack[top]))
      stack[top] = NAN;
  }
  *number = stack[0];
  return isfinite (stack[0]);
}

char *
fray_derived_rename (const char *formula, const char *from, const char *to)
{
  g_autofree char *escaped = g_regex_escape_string (from, -1);
  g_autofree char *pattern = g_strdup_printf ("(?<![.#])\\b%s\\b(?!\\s*\\()", escaped);
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  return regex ? g_regex_replace_literal (regex, formula, -1, 0, to, 0, NULL) : g_strdup (formula);
}
