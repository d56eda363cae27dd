#include "app/design/fray-import-window-report.h"

#include "app/widgets/fray-widgets.h"
#include "text/fray-encoding.h"

#include <glib/gi18n.h>

/* A button that shows what the answer would give, with the answer's name beside it. */
static GtkWidget *
add_answer (GtkWidget *box, const char *result, const char *name, const char *action, const char *target)
{
  GtkWidget *button = fray_box_add (box, gtk_button_new ());
  GtkWidget *line = fray_row_box_new (12);
  g_autofree char *spoken = g_strdup_printf ("%s: %s", name, result);

  gtk_widget_set_hexpand (fray_box_add (line, fray_title_new (result, NULL)), TRUE);
  gtk_label_set_ellipsize (GTK_LABEL (fray_box_add (line, fray_title_new (name, "dim-label"))),
                           PANGO_ELLIPSIZE_NONE);
  gtk_button_set_child (GTK_BUTTON (button), line);
  fray_widget_set_name (button, spoken);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

GtkWidget *
fray_import_report_add_readings (GtkWidget *box, const GPtrArray *readings)
{
  GtkWidget *first = NULL;

  fray_box_add (box, fray_wrapped_label_new (_ ("Which of these reads right?"), "heading"));
  for (guint i = 0; i < readings->len; i++) {
    const FrayReading *reading = readings->pdata[i];
    g_autofree char *name = reading->script ? g_strdup_printf ("%s · %s", reading->script, reading->encoding)
                                            : g_strdup (reading->encoding);
    GtkWidget *button = add_answer (box, reading->sample, name, FRAY_IMPORT_SET_ENCODING, reading->encoding);
    first = first ? first : button;
  }
  return first;
}

char *
fray_import_describe_decimal (const char *number, FrayDecimal decimal)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double value = 0;

  fray_sheet_read_number (number, decimal, &value, NULL);
  /* Translators: a number as the sheet has it, and as it is then read. */
  return g_strdup_printf (_ ("“%s” is %s"), number, fray_number_format (value, buffer));
}
