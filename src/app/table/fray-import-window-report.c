/* The widgets of the import window's report: a question with its answers, a summary, and problems. */
#include "app/table/fray-import-window-report.h"

#include "app/widgets/fray-widgets.h"
#include "formats/text/fray-encoding.h"

#include <glib/gi18n.h>

/* So many problems get a line of their own, and so many more share one label. */
#define MOST_LINES 50
#define MOST_PROBLEMS 1000

/* A button that shows what the answer would give, with the answer's name beside it. */
static GtkWidget *
add_answer (GtkWidget *box, const char *result, const char *name, const char *action, const char *target)
{
  GtkWidget *button = fray_box_add (box, gtk_button_new ());
  GtkWidget *line = fray_row_box_new (12);
  g_autofree char *spoken = g_strdup_printf ("%s: %s", name, result);

  g_object_set (fray_box_add (line, fray_title_new (result, NULL)), "hexpand", TRUE, "valign",
                GTK_ALIGN_CENTER, NULL);
  fray_box_add (line, fray_label_new (name, "dim-label"));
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

static GtkWidget *
ask_for_decimal (GtkWidget *box, const char *number)
{
  g_autofree char *with_point = fray_import_describe_decimal (number, FRAY_DECIMAL_POINT);
  g_autofree char *with_comma = fray_import_describe_decimal (number, FRAY_DECIMAL_COMMA);

  fray_box_add (box, fray_wrapped_label_new (_ ("Which is this sheet’s decimal mark?"), "heading"));
  GtkWidget *first = add_answer (box, with_point, _ ("Point"), FRAY_IMPORT_SET_DECIMAL, ".");
  gtk_widget_set_margin_bottom (add_answer (box, with_comma, _ ("Comma"), FRAY_IMPORT_SET_DECIMAL, ","), 12);
  return first;
}

static void
add_problem (GtkWidget *box, const FrayImportProblem *problem, const char *text)
{
  GtkWidget *label = fray_wrapped_label_new (text, problem->is_error ? "error" : "warning");

  if (!problem->can_keep_row) {
    fray_box_add (box, label);
    return;
  }
  g_autofree char *title = g_strdup_printf (_ ("Keep Row %d"), problem->row + 1);
  GtkWidget *line = fray_box_add (box, fray_row_box_new (8));
  gtk_widget_set_hexpand (fray_box_add (line, label), TRUE);
  GtkWidget *button = fray_box_add (line, gtk_button_new_with_label (title));
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", (guint) problem->row);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), FRAY_IMPORT_KEEP_ROW);
}

typedef enum { RANK_ERROR, RANK_SKIPPED_ROW, RANK_OTHER, N_RANKS } Rank;

static Rank
rank_of (const FrayImportProblem *problem)
{
  if (problem->is_error)
    return RANK_ERROR;
  return problem->can_keep_row ? RANK_SKIPPED_ROW : RANK_OTHER;
}

static void
add_problems (GtkWidget *box, const FrayImport *import, const GArray *problems)
{
  g_autoptr (GString) rest = g_string_new (NULL);
  guint shown = 0;

  for (Rank rank = 0; rank < N_RANKS; rank++)
    for (guint i = 0; i < problems->len && shown < MOST_PROBLEMS; i++) {
      const FrayImportProblem *problem = &g_array_index (problems, FrayImportProblem, i);
      if (rank_of (problem) != rank)
        continue;
      g_autofree char *text = fray_import_describe (import, problem);
      if (shown++ < MOST_LINES)
        add_problem (box, problem, text);
      else
        g_string_append_printf (rest, "%s%s", rest->len > 0 ? "\n" : "", text);
    }
  if (shown < problems->len) {
    g_string_append_c (rest, '\n');
    g_string_append_printf (rest, _ ("Further warnings: %u"), problems->len - shown);
  }
  if (rest->len > 0)
    fray_box_add (box, fray_wrapped_label_new (rest->str, "warning"));
}

GtkWidget *
fray_import_report_add_preview (GtkWidget *box, const FrayImport *import, const FrayImportPreview *preview)
{
  GtkWidget *answer = preview->ambiguous_number ? ask_for_decimal (box, preview->ambiguous_number) : NULL;
  g_autofree char *summary = NULL;

  if (preview->root)
    summary = g_strdup_printf (_ ("Rows: %u new, %u changed, %u unchanged"), preview->added, preview->changed,
                               preview->unchanged);
  else
    summary =
      g_strdup_printf (ngettext ("Nothing can be imported until %u error is mended",
                                 "Nothing can be imported until %u errors are mended", preview->errors),
                       preview->errors);
  fray_box_add (box, fray_wrapped_label_new (summary, "heading"));
  add_problems (box, import, preview->problems);
  return answer;
}
