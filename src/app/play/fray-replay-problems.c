/* The list of a replay's problems, and the button that shows it. */
#include "app/play/fray-replay-problems.h"

#include "app/editing/fray-place-list.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define MOST_ROWS 200
#define PANE_HEIGHT 130
#define DIALOG_LIST_WIDTH 420
#define DIALOG_LIST_HEIGHT 220

struct _FrayReplayProblems {
  GtkBox parent_instance;
  GtkWidget *toggle, *icon, *count, *list;
};

G_DEFINE_FINAL_TYPE (FrayReplayProblems, fray_replay_problems, GTK_TYPE_BOX)

static guint chosen_signal;

static void
show_severity (GtkWidget *icon, gboolean is_error)
{
  gtk_image_set_from_icon_name (GTK_IMAGE (icon),
                                is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  fray_widget_set_class (icon, "error", is_error);
  fray_widget_set_class (icon, "warning", !is_error);
}

static GtkWidget *
row_new (const FrayProblem *problem, gboolean is_activatable)
{
  GtkWidget *line = fray_row_box_new (8);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "activatable", is_activatable, NULL);
  g_autofree char *place = problem->line > 0
                             ? g_strdup_printf (_ ("%s, line %u"), problem->path, problem->line)
                             : g_strdup (problem->path);
  g_autofree char *name = fray_problem_describe (problem, NULL);

  show_severity (fray_box_add (line, gtk_image_new ()), problem->is_error);
  GtkWidget *texts = fray_box_add (line, fray_column_box_new (0));
  fray_box_add (texts, fray_wrapped_label_new (problem->message, NULL));
  fray_box_add (texts, fray_wrapped_label_new (place, "caption dim-label"));
  fray_widget_set_name (row, name);
  g_object_set_data_full (G_OBJECT (row), "path", g_strdup (problem->path), g_free);
  return row;
}

static void
fill (GtkWidget *list, const GPtrArray *problems, gboolean is_activatable)
{
  fray_container_clear (list);
  for (guint i = 0; i < MIN (problems->len, MOST_ROWS); i++)
    gtk_list_box_append (GTK_LIST_BOX (list), row_new (problems->pdata[i], is_activatable));
  if (problems->len <= MOST_ROWS)
    return;

  guint rest = problems->len - MOST_ROWS;
  g_autofree char *text = g_strdup_printf (
    ngettext ("And %u more, which “fray-cli check” lists", "And %u more, which “fray-cli check” lists", rest),
    rest);
  gtk_list_box_append (GTK_LIST_BOX (list),
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", fray_label_new (text, "dim-label"),
                                     "activatable", FALSE, NULL));
}

static GtkWidget *
scroller_new (GtkWidget *list, int width, int height)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "width-request", width, "height-request", height, NULL);
}

GtkWidget *
fray_replay_problems_list_new (const GPtrArray *problems)
{
  GtkWidget *list = fray_place_list_new (_ ("Problems"), _ ("No problems"));

  fill (list, problems, FALSE);
  return scroller_new (list, DIALOG_LIST_WIDTH, DIALOG_LIST_HEIGHT);
}

GtkWidget *
fray_replay_problems_get_toggle (FrayReplayProblems *self)
{
  return self->toggle;
}

void
fray_replay_problems_set (FrayReplayProblems *self, const GPtrArray *problems)
{
  guint count = problems ? problems->len : 0;
  g_autofree char *text = count > 0 ? g_strdup_printf (ngettext ("%u problem", "%u problems", count), count)
                                    : g_strdup (_ ("No problems"));

  gtk_label_set_text (GTK_LABEL (self->count), text);
  fray_widget_set_name (self->toggle, text);
  gtk_widget_set_visible (self->toggle, problems != NULL);
  gtk_widget_set_visible (self->icon, count > 0);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->toggle), count > 0);
  if (!problems)
    return;
  show_severity (self->icon, fray_problems_count_errors (problems) > 0);
  fill (self->list, problems, TRUE);
}

static void
on_row_activated (FrayReplayProblems *self, GObject *row)
{
  g_signal_emit (self, chosen_signal, 0, g_object_get_data (row, "path"));
}

static void
fray_replay_problems_finalize (GObject *object)
{
  g_object_unref (FRAY_REPLAY_PROBLEMS (object)->toggle);
  G_OBJECT_CLASS (fray_replay_problems_parent_class)->finalize (object);
}

static void
fray_replay_problems_class_init (FrayReplayProblemsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_replay_problems_finalize;
  chosen_signal = g_signal_new ("chosen", FRAY_TYPE_REPLAY_PROBLEMS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
fray_replay_problems_init (FrayReplayProblems *self)
{
  GtkWidget *face = fray_row_box_new (6);

  self->icon = fray_box_add (face, gtk_image_new ());
  self->count = fray_box_add (face, gtk_label_new (NULL));
  self->toggle = g_object_ref_sink (g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", face, "has-frame", FALSE,
                                                  "tooltip-text", _ ("Show Problems"), NULL));
  self->list = fray_place_list_new (_ ("Problems"), _ ("No problems"));
  g_signal_connect_object (self->list, "row-activated", G_CALLBACK (on_row_activated), self,
                           G_CONNECT_SWAPPED);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  fray_box_add (self, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  fray_box_add (self, scroller_new (self->list, -1, PANE_HEIGHT));
  g_object_bind_property (self->toggle, "active", self, "visible", G_BINDING_SYNC_CREATE);
}
