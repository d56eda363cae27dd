/* What the inspector works out about a row: a preview of using it, a test's result, and where it is used.
 * Each follows the latest check, so a preview moves while a formula is still being typed. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-place-list.h"
#include "app/editing/fray-query.h"
#include "app/editing/fray-refactor.h"

#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "base/fray-task.h"
#include "drive/fray-preview.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define MOST_USES_LISTED 30

/* The arguments of a preview: an id for each role that has a button, and then the rest. The target's button
 * stands for the ally too. */
enum { USER, TARGET, ENCOUNTER, N_ROLES, ALLY = N_ROLES, TABLE, ROW_ID, N_ARGUMENTS };

typedef struct {
  const char *key, *title, *table;
} Role;

/* clang-format off */
static const Role roles[] = {
  { "preview-user", N_("User"), "fighters" },
  { "preview-target", N_("Target"), "fighters" },
  { "preview-encounter", N_("Encounter"), "encounters" },
  { "preview-ally", N_("Target"), "fighters" },
};
/* clang-format on */

/* The pack of the latest check, if the report has not seen it yet and nobody is typing. */
static FrayValue *
newly_checked (FrayBinding *report)
{
  FrayRules *rules = fray_editor_get_rules (report->editor);
  FrayValue *pack = rules ? fray_rules_get_pack (rules) : NULL;

  if (!pack || fray_editor_is_typing (report->editor) ||
      pack == g_object_get_data (G_OBJECT (report->widget), "seen"))
    return NULL;
  g_object_set_data_full (G_OBJECT (report->widget), "seen", fray_value_ref (pack),
                          (GDestroyNotify) fray_value_unref);
  return pack;
}

static void
start_query (FrayBinding *report, FrayValue *root, const char *const *arguments, GTaskThreadFunc work,
             GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = fray_task_new_latest (report->widget, done);

  fray_query_attach (task, root, arguments);
  fray_task_run (task, work);
}

static void
find_uses (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;

  if (g_task_return_error_if_cancelled (task))
    return;
  GPtrArray *places = fray_problems_new ();
  fray_refactor_find_uses (query->root, query->arguments[0], places);
  g_task_return_pointer (task, places, (GDestroyNotify) g_ptr_array_unref);
}

static void
show_uses (GObject *source, GAsyncResult *result, gpointer data)
{
  GtkWidget *widget = GTK_WIDGET (source);
  g_autoptr (GPtrArray) places = g_task_propagate_pointer (G_TASK (result), NULL);

  fray_place_list_fill (gtk_widget_get_first_child (fray_binding_of (widget)->body),
                        fray_query_get_root (result), places, MOST_USES_LISTED);
  gtk_widget_set_visible (widget, TRUE);
}

static void
refresh_uses (FrayBinding *report)
{
  if (newly_checked (report))
    start_query (report, fray_binding_root (report), (const char *[]){ fray_binding_route (report), NULL },
                 find_uses, show_uses);
}

static FrayBinding *
report_new (FrayEditor *editor, const char *route, const char *title)
{
  FrayBinding *report = fray_binding_new (fray_column_box_new (2), editor, route, title, NULL);

  report->is_aside = TRUE;
  report->shows_problems = TRUE;
  fray_form_add_heading (report, NULL);
  report->body = fray_box_add (report->widget, fray_column_box_new (4));
  return report;
}

GtkWidget *
fray_row_uses_new (FrayEditor *editor, const char *route)
{
  /* Nothing uses the pack itself. */
  if (!*route)
    return NULL;

  FrayBinding *report = report_new (editor, route, _ ("Used by"));
  fray_box_add (report->body, fray_place_list_new (_ ("Used by"), _ ("Nothing uses it")));
  gtk_widget_set_visible (report->widget, FALSE);
  return fray_binding_start (report, refresh_uses);
}

static void
run_test (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  g_autoptr (FrayRules) rules = fray_rules_new (query->root);
  if (fray_test_run (rules, query->arguments[0], 0, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
show_words (FrayBinding *report, const char *words, const char *style)
{
  GtkWidget *label = gtk_widget_get_first_child (report->body);

  gtk_label_set_text (GTK_LABEL (label), words);
  gtk_widget_set_css_classes (label, (const char *[]){ style, NULL });
}

static void
show_result (GObject *widget, GAsyncResult *result, gpointer data)
{
  FrayBinding *report = fray_binding_of (GTK_WIDGET (widget));
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    show_words (report, _ ("It passes."), "success");
    return;
  }
  g_autofree char *cause = fray_route_retell (fray_query_get_root (result), error->message);
  g_autofree char *failed = g_strdup_printf (_ ("It fails: %s"), cause);
  show_words (report, failed, "error");
}

static void
refresh_result (FrayBinding *report)
{
  FrayValue *pack = newly_checked (report);
  const char *id = fray_value_get_string (fray_path_get (pack, fray_binding_route (report)), "id");

  if (!id)
    return;
  /* Bounds take many battles, and meanwhile the last result would pass for this one. */
  if (fray_value_get (fray_path_get (pack, fray_binding_route (report)), "bounds"))
    show_words (report, _ ("Running…"), NULL);
  start_query (report, pack, (const char *[]){ id, NULL }, run_test, show_result);
}

static void
on_debug (FrayBinding *report)
{
  fray_editor_flush (report->editor);
  if (fray_row_get_id (report->row))
    gtk_widget_activate_action (report->widget, "win.debug-test", "(ss)", fray_row_get_id (report->row), "");
}

GtkWidget *
fray_row_result_new (FrayEditor *editor, const char *route)
{
  FrayBinding *report = report_new (editor, route, _ ("Result"));
  fray_box_add (report->body, fray_wrapped_label_new (_ ("Running…"), NULL));

  GtkWidget *debug = fray_box_add (report->body, gtk_button_new_with_label (_ ("Open in Debugger")));
  gtk_widget_set_halign (debug, GTK_ALIGN_START);
  g_signal_connect_swapped (debug, "clicked", G_CALLBACK (on_debug), report);
  return fray_binding_start (report, refresh_result);
}

static void
run_preview (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;
  GStrv ids = query->arguments;
  g_autofree FrayPreview *preview = g_new0 (FrayPreview, 1);
  FrayPreviewRequest request = {
    *ids[ENCOUNTER] ? ids[ENCOUNTER] : NULL, ids[TABLE], ids[ROW_ID], ids[USER], ids[TARGET], ids[ALLY]
  };
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  if (fray_preview (query->root, &request, preview, cancellable, &error))
    g_task_return_pointer (task, g_steal_pointer (&preview), g_free);
  else
    g_task_return_error (task, error);
}

static char *
format_range (double least, double most)
{
  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  return least == most
           ? g_strdup (fray_number_show (least, low))
           : g_strdup_printf ("%s–%s", fray_number_show (least, low), fray_number_show (most, high));
}

/* Takes @value. */
static void
add_figure (GtkWidget *box, const char *title, char *value)
{
  GtkWidget *figure =
    fray_box_add (box, g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                     "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL));
  g_autofree char *name = g_strdup_printf ("%s: %s", title, value);

  fray_box_add (figure, fray_label_new (value, "title-3 numeric"));
  fray_box_add (figure, fray_label_new (title, "caption dim-label"));
  fray_widget_set_name (figure, name);
  g_free (value);
}

static GtkWidget *
clear_figures (FrayBinding *report)
{
  GtkWidget *figures = gtk_widget_get_first_child (report->body);
  fray_container_clear (figures);
  return figures;
}

static gboolean
has_health (FrayValue *root)
{
  FRAY_VALUE_EACH (stat, fray_value_get (root, "stats"))
    if (fray_value_get_bool (stat, "health"))
      return TRUE;
  return FALSE;
}

static void
show_role (FrayBinding *report, guint role, const char *text)
{
  g_autofree char *key = g_strconcat (roles[role].key, "-label", NULL);

  gtk_label_set_text (g_object_get_data (G_OBJECT (report->widget), key), text);
}

static void
show_target (FrayBinding *report, const FrayQuery *query, FrayAim aim)
{
  guint role = ALLY;

  if (aim == FRAY_AIM_ENEMY || aim == FRAY_AIM_USER)
    role = aim == FRAY_AIM_ENEMY ? TARGET : USER;

  const char *name =
    fray_value_name (fray_value_find (fray_value_get (query->root, "fighters"), query->arguments[role]));
  g_autofree char *text = NULL;
  if (aim == FRAY_AIM_HURT_ALLY)
    text = g_strdup_printf (_ ("%s, a hurt ally"), name);
  else if (aim == FRAY_AIM_FALLEN_ALLY)
    text = g_strdup_printf (_ ("%s, a fallen ally"), name);
  show_role (report, TARGET, text ? text : name);
  g_object_set_data (g_object_get_data (G_OBJECT (report->widget), "target-button"), "role",
                     GUINT_TO_POINTER (role));
}

static void
show_preview (GObject *widget, GAsyncResult *result, gpointer data)
{
  GtkWidget *figures = clear_figures (fray_binding_of (GTK_WIDGET (widget)));
  FrayValue *root = fray_query_get_root (result);
  g_autoptr (GError) error = NULL;
  g_autofree FrayPreview *preview = g_task_propagate_pointer (G_TASK (result), &error);

  show_target (fray_binding_of (GTK_WIDGET (widget)), g_task_get_task_data (G_TASK (result)),
               preview ? preview->aim : FRAY_AIM_ENEMY);
  if (!preview) {
    g_autofree char *cause = fray_route_retell (root, error->message);
    g_autofree char *text = g_error_matches (error, FRAY_ERROR, FRAY_ERROR_RULE)
                              ? g_strdup_printf (_ ("With just a user and a target, it fails: %s"), cause)
                              : g_strdup (cause);
    fray_box_add (figures, fray_wrapped_label_new (text, "dim-label"));
    return;
  }
  if (!has_health (root)) {
    fray_box_add (
      figures,
      fray_wrapped_label_new (
        _ ("Nothing counts as damage until Health is turned on for a pool, under Stats."), "dim-label"));
    return;
  }
  GtkWidget *lines = fray_box_add (figures, fray_column_box_new (6));
  GtkWidget *line = fray_box_add (lines, fray_row_box_new (12));
  add_figure (line, _ ("Hit chance"),
              g_strdup_printf (preview->exact ? "%.1f%%" : "≈%.0f%%", preview->hit_chance * 100));
  if (preview->most_damage > 0 || preview->most_healing == 0)
    add_figure (line, preview->exact ? _ ("Damage") : _ ("Damage, sampled"),
                format_range (preview->least_damage, preview->most_damage));
  if (preview->most_damage > 0)
    add_figure (line, _ ("Mean with misses"), g_strdup_printf ("%.1f", preview->mean_damage));
  if (preview->most_healing > 0)
    add_figure (line, _ ("Healing"), format_range (preview->least_healing, preview->most_healing));
  if (preview->least_damage == 0 && preview->most_damage > 0)
    fray_box_add (lines, fray_wrapped_label_new (
                           _ ("Some hits do no damage. Only a “miss” step makes a miss."), "dim-label"));
}

/* The editor keeps what was picked, so that skills are compared on one target. But each has its own user. */
static GObject *
keeper_of (FrayBinding *report, guint role)
{
  return role == USER ? G_OBJECT (report->widget) : G_OBJECT (report->editor);
}

static const char *
get_picked (FrayBinding *report, guint role)
{
  return g_object_get_data (keeper_of (report, role), roles[role].key);
}

/* Puts the id for each role in @arguments, and shows the user and the encounter. FALSE if there is no user.
 */
static gboolean
fill_roles (FrayBinding *report, FrayValue *pack, const char **arguments)
{
  FrayPreviewRequest request = {
    get_picked (report, ENCOUNTER), arguments[TABLE],         arguments[ROW_ID], get_picked (report, USER),
    get_picked (report, TARGET),    get_picked (report, ALLY)
  };

  fray_preview_cast (pack, &request);
  arguments[USER] = request.user;
  arguments[TARGET] = request.enemy;
  arguments[ALLY] = request.ally;
  arguments[ENCOUNTER] = request.encounter ? request.encounter : "";
  show_role (report, USER,
             fray_value_name (fray_value_find (fray_value_get (pack, "fighters"), request.user)));
  show_role (report, ENCOUNTER,
             fray_value_name (fray_value_find (fray_value_get (pack, "encounters"), request.encounter)));
  return request.user != NULL;
}

static void
refresh_preview (FrayBinding *report)
{
  FrayValue *pack = newly_checked (report);

  if (!pack)
    return;

  FrayValue *row = fray_path_get (pack, fray_binding_route (report));
  g_autofree char *table = fray_route_parent (fray_binding_route (report));
  const char *arguments[N_ARGUMENTS + 1] = { [TABLE] = table, [ROW_ID] = fray_value_get_string (row, "id") };
  gboolean is_usable = arguments[ROW_ID] && !fray_value_get_bool (row, "abstract");
  gboolean can_run = is_usable && fill_roles (report, pack, arguments);

  gtk_widget_set_visible (report->widget, can_run);
  fray_task_cancel_latest (report->widget);
  if (fray_editor_has_errors (report->editor))
    fray_box_add (clear_figures (report),
                  fray_wrapped_label_new (_ ("It runs when the pack has no errors."), "dim-label"));
  else if (can_run)
    start_query (report, pack, arguments, run_preview, show_preview);
}

static guint
role_of (GtkWidget *button)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "role"));
}

static void
on_role_picked (GtkWidget *button, const char *id, gpointer data)
{
  FrayBinding *report = data;
  g_object_set_data_full (keeper_of (report, role_of (button)), roles[role_of (button)].key, g_strdup (id),
                          g_free);
  g_object_set_data (G_OBJECT (report->widget), "seen", NULL);
  refresh_preview (report);
}

static void
on_role_clicked (FrayBinding *report, GtkWidget *button)
{
  FrayRowList *table =
    fray_pack_get_table (fray_editor_get_pack (report->editor), roles[role_of (button)].table);

  fray_picker_show_rows (button, NULL, _ (roles[role_of (button)].title), NULL, table, NULL, on_role_picked,
                         report);
}

GtkWidget *
fray_row_preview_new (FrayEditor *editor, const char *route)
{
  FrayBinding *report = report_new (editor, route, _ ("Preview"));

  fray_box_add (report->body, fray_widget_add_classes (fray_row_box_new (12), "fold figures"));
  for (guint role = 0; role < N_ROLES; role++) {
    GtkWidget *label = fray_label_new (NULL, NULL);
    GtkWidget *button = fray_choice_button_new (label, _ (roles[role].title));
    g_autofree char *key = g_strconcat (roles[role].key, "-label", NULL);

    g_object_set_data (G_OBJECT (button), "role", GUINT_TO_POINTER (role));
    g_object_set_data (G_OBJECT (report->widget), key, label);
    if (role == TARGET)
      g_object_set_data (G_OBJECT (report->widget), "target-button", button);
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_role_clicked), report);
    fray_box_add (report->body, fray_form_line_new (_ (roles[role].title), NULL, button));
  }
  return fray_binding_start (report, refresh_preview);
}
