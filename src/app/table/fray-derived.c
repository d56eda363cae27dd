/* A derived column is compiled by the engine's calculator, and fed the numbers of the columns that it reads.
 */
#include "app/table/fray-derived.h"

#include "drive/fray-calculator.h"

#include <glib/gi18n.h>
#include <math.h>

/* Columns may build on each other, so the work for one cell could double with each. */
#define MOST_COLUMNS_READ 2000

struct FrayDerived {
  FrayTable *table;
  GArray *inputs; /* Of guint: the columns that it reads. */
  guint cost;     /* Those, and all that they read. */
  FrayCalculator *calculator;
  char *error;
};

FrayDerived *
fray_derived_new (FrayTable *table, guint own_column, const char *formula)
{
  FrayDerived *self = g_new (FrayDerived, 1);
  g_autoptr (GPtrArray) read = g_ptr_array_new ();
  g_autoptr (GPtrArray) unread = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  *self = (FrayDerived){ table, g_array_new (FALSE, FALSE, sizeof (guint)) };
  for (guint i = 0; i < table->columns->len; i++) {
    const FrayTableColumn *column = fray_table_column (table, i);
    gboolean is_later = g_strcmp0 (column->group, FRAY_DERIVED_KEY) == 0 && i >= own_column;

    if (!fray_input_kind_is_numeric (&column->kind) || is_later || column->part ||
        g_ptr_array_find_with_equal_func (read, column->key, g_str_equal, NULL))
      continue;
    if (!fray_derived_reads (formula, column->key)) {
      g_ptr_array_add (unread, (gpointer) column->key);
      continue;
    }
    g_ptr_array_add (read, (gpointer) column->key);
    g_array_append_val (self->inputs, i);
    self->cost += 1 + (column->derived ? column->derived->cost : 0);
  }
  if (self->cost > MOST_COLUMNS_READ) {
    self->error = g_strdup (_ ("This formula, with the columns that it builds on, is too long"));
    self->cost = 0;
    return self;
  }
  /* A spreadsheet's habit. */
  if (*formula == '=')
    formula++;
  self->calculator = fray_calculator_new (table->root, formula, read, unread, &error);
  if (error)
    self->error = g_strdup (error->message);
  return self;
}

void
fray_derived_free (FrayDerived *self)
{
  g_array_unref (self->inputs);
  g_clear_pointer (&self->calculator, fray_calculator_free);
  g_free (self->error);
  g_free (self);
}

const char *
fray_derived_get_error (FrayDerived *self)
{
  return self->error;
}

gboolean
fray_derived_evaluate (FrayDerived *self, FrayValue *row, double *number)
{
  if (self->error)
    return FALSE;

  g_autofree double *inputs = g_new (double, self->inputs->len + 1);
  for (guint i = 0; i < self->inputs->len; i++) {
    const FrayTableColumn *column = fray_table_column (self->table, g_array_index (self->inputs, guint, i));
    if (!fray_table_number (self->table, row, column, &inputs[i]))
      inputs[i] = NAN;
  }
  return fray_calculator_run (self->calculator, inputs, number);
}
