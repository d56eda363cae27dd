/* What the Tests table has beyond the others: each test's result, and a bar that counts them. */
#include "app/table/fray-table-view-private.h"

#include <glib/gi18n.h>

void
fray_table_view_update_tests_bar (FrayTableView *self)
{
  gboolean shows = self->table && g_str_equal (self->table->field->key, "tests") &&
                   fray_value_length (self->table->rows) > 0;
  guint passed = 0;

  gtk_widget_set_visible (self->tests_bar, shows);
  if (!shows)
    return;
  FRAY_VALUE_EACH (result, self->results)
    passed += fray_value_bool (result);

  g_autofree char *count = g_strdup_printf (_ ("%u of %u pass"), passed, fray_value_length (self->results));
  const char *summary = self->tested == self->table->root ? count : _ ("Running…");
  if (fray_editor_has_errors (self->editor))
    summary = _ ("The pack cannot run");
  gtk_label_set_text (GTK_LABEL (self->tests_summary), summary);
}

void
fray_table_view_set_test_results (FrayTableView *self, FrayValue *tested, FrayValue *results)
{
  fray_value_unref (self->tested);
  self->tested = fray_value_ref (tested);
  fray_value_unref (self->results);
  self->results = fray_value_new_map ();
  FRAY_VALUE_EACH (result, results)
    fray_value_add (self->results, fray_value_get_string (result, "id"),
                    fray_value_ref (fray_value_get (result, "ok")));
  if (self->table)
    self->table->test_results = self->results;
  if (self->table && g_str_equal (self->table->field->key, "tests")) {
    /* A cell may be half typed. */
    fray_grid_hold_edit (self->grid, TRUE);
    fray_grid_set_size (self->grid, self->table->order->len, self->widths->len);
    fray_grid_hold_edit (self->grid, FALSE);
  }
  fray_table_view_update_tests_bar (self);
}
