/* Levels in the inspector: a fighter's stats at any level, the curves of fighters and of stats, and a side's
 * level. The numbers are the engine's, worked out on another thread after each check. */
#include "app/form/fray-form-levels.h"

#include "app/editing/fray-query.h"
#include "base/fray-task.h"
#include "drive/fray-level-table.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define USUAL_TOP 50
#define HIGHEST_SHOWN 999
#define STAND_IN "fray_stand_in" /* The fighter that a stat's own curve is drawn for. */

/* The editor keeps these, so that fighters are compared at one level and in one stat. */
#define LEVEL_KEY "shown-level"
#define STAT_KEY "shown-curve"

typedef struct {
  FrayBinding *binding;
  GtkWidget *curve;
  FrayValue *table; /* See fray-level-table.h; or NULL. */
  FrayValue *seen;  /* The pack that it is for, or is being made for. */
  guint top;
  /* Only for a fighter. */
  GtkWidget *view, *values, *remark, *stat, *strays;
} Growth;

static Growth *
growth_of (gpointer widget)
{
  return g_object_get_data (widget, "growth");
}

static void
growth_free (gpointer data)
{
  Growth *self = data;

  fray_value_unref (self->table);
  fray_value_unref (self->seen);
  g_free (self);
}

static guint
get_level (Growth *self)
{
  return MAX (GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (self->binding->editor), LEVEL_KEY)), 1);
}

static gboolean
can_grow (FrayValue *stat)
{
  const char *kind = fray_schema_word (fray_value_get (stat, "kind"), "stats.kind");
  return fray_stat_is_given (stat, "fighter") && (g_str_equal (kind, "number") || g_str_equal (kind, "pool"));
}

/* The one that was picked last, or else the first that can grow; or NULL. */
static FrayValue *
find_shown_stat (Growth *self)
{
  FrayValue *stats = fray_value_get (fray_binding_root (self->binding), "stats");
  FrayValue *picked = fray_value_find (stats, g_object_get_data (G_OBJECT (self->binding->editor), STAT_KEY));

  if (!self->view)
    return fray_row_get_value (self->binding->row);
  if (picked && can_grow (picked))
    return picked;
  FRAY_VALUE_EACH (stat, stats)
    if (can_grow (stat))
      return stat;
  return NULL;
}

/* Showing the table. */

/* The number that @numbers has for @stat, or for the first of its parts. */
static FrayValue *
find_number (FrayValue *numbers, const char *stat)
{
  for (guint i = 0; stat && fray_value_key_at (numbers, i); i++) {
    const char *key = fray_value_key_at (numbers, i);
    if (g_str_has_prefix (key, stat) && (!key[strlen (stat)] || key[strlen (stat)] == '['))
      return fray_value_at (numbers, i);
  }
  return NULL;
}

static void
show_line (Growth *self)
{
  const char *stat = fray_row_value_id (find_shown_stat (self));
  g_autoptr (GArray) line = g_array_new (FALSE, FALSE, sizeof (double));

  FRAY_VALUE_EACH (level, self->table) {
    double value = fray_value_number (find_number (fray_value_get (level, "base"), stat), 0);
    g_array_append_val (line, value);
  }
  if (self->curve)
    fray_form_curve_show (self->curve, line, self->view ? get_level (self) : 0);
}

static void
add_value (Growth *self, const char *id, FrayValue *value, int position)
{
  g_autofree char *row_id = g_strndup (id, strcspn (id, "["));
  FrayValue *stat = fray_value_find (fray_value_get (fray_binding_root (self->binding), "stats"), row_id);
  g_autofree char *title = g_strconcat (fray_value_name (stat), id + strlen (row_id), NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *name =
    g_strdup_printf ("%s: %s", title, fray_number_show (fray_value_number (value, 0), number));
  GtkWidget *cell = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_GROUP, NULL);

  fray_box_add (cell, fray_label_new (number, "heading numeric"));
  fray_box_add (cell, fray_label_new (title, "caption dim-label"));
  fray_widget_set_name (cell, name);
  gtk_grid_attach (GTK_GRID (self->values), cell, position % 4, position / 4, 1, 1);
}

/* A counter that is 0 at every level tells nothing. */
static gboolean
is_worth_showing (Growth *self, const char *id)
{
  FRAY_VALUE_EACH (level, self->table)
    if (fray_value_get_number (fray_value_get (level, "stats"), id, 0) != 0)
      return TRUE;
  return FALSE;
}

static void
show_level (Growth *self)
{
  FrayValue *level = fray_value_at (self->table, get_level (self) - 1),
            *stats = fray_value_get (level, "stats");
  FrayValue *skills = fray_value_get (fray_binding_root (self->binding), "skills");
  g_autoptr (GString) names = g_string_new (NULL);
  int count = 0;

  if (!level)
    return;
  fray_container_clear (self->values);
  FRAY_VALUE_EACH (value, stats)
    if (is_worth_showing (self, fray_value_key_at (stats, value_index)))
      add_value (self, fray_value_key_at (stats, value_index), value, count++);
  FRAY_VALUE_EACH (id, fray_value_get (level, "skills"))
    g_string_append_printf (names, "%s%s", id_index > 0 ? ", " : "",
                            fray_value_name (fray_value_find (skills, fray_value_string (id))));

  g_autofree char *remark = names->len > 0 ? g_strdup_printf (_ ("Skills: %s"), names->str) : g_strdup ("");
  gboolean is_flat =
    fray_value_equal (fray_value_at (self->table, 0), fray_value_at (self->table, self->top - 1));
  gtk_label_set_text (GTK_LABEL (self->remark),
                      is_flat ? _ ("Its stats and skills are the same at every level.") : remark);
}

static void
show_table (Growth *self)
{
  show_line (self);
  if (self->view)
    show_level (self);
}

static void
show_failure (Growth *self, const char *message)
{
  g_clear_pointer (&self->table, fray_value_unref);
  show_line (self);
  if (!self->view)
    return;
  fray_container_clear (self->values);
  gtk_label_set_text (GTK_LABEL (self->remark), message);
}

/* Asking for it. The arguments are the highest level, and the id of a fighter or of a stat. */

static void
make_table (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;
  GStrv arguments = query->arguments;
  g_autoptr (FrayValue) fighter = fray_value_new_map ();
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  fray_value_add_string (fighter, "id", arguments[1]);
  if (arguments[2])
    fray_value_add_number (fray_value_add (fighter, "stats", fray_value_new_map ()), arguments[2], 100);

  FrayValue *table =
    fray_level_table_new (query->root, fighter, (guint) g_ascii_strtoull (arguments[0], NULL, 10), &error);
  if (table)
    g_task_return_pointer (task, table, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

static void
on_table_made (GObject *widget, GAsyncResult *result, gpointer data)
{
  Growth *self = growth_of (widget);
  g_autoptr (GError) error = NULL;
  FrayValue *table = g_task_propagate_pointer (G_TASK (result), &error);

  if (!table) {
    g_autofree char *cause = fray_route_retell (fray_query_get_root (result), error->message);
    show_failure (self, cause);
    return;
  }
  fray_value_unref (self->table);
  self->table = table;
  if (fray_binding_is_in_pack (self->binding))
    show_table (self);
}

static guint
find_highest_point (FrayValue *curve)
{
  int highest = 0;

  for (guint i = 0; fray_value_key_at (curve, i); i++)
    highest = MAX (highest, fray_path_position (fray_value_key_at (curve, i)));
  return (guint) highest;
}

/* The chart reaches the level that is shown, and every point. */
static guint
find_top (Growth *self)
{
  FrayValue *curves = fray_binding_value (self->binding);
  guint top = MAX (USUAL_TOP, find_highest_point (fray_value_get (find_shown_stat (self), "growth")));

  if (!self->view)
    return MIN (top, HIGHEST_SHOWN);
  FRAY_VALUE_EACH (curve, curves)
    top = MAX (top, find_highest_point (curve));
  return MIN (MAX (top, get_level (self)), HIGHEST_SHOWN);
}

static void
ask_for_table (Growth *self)
{
  FrayEditor *editor = self->binding->editor;
  FrayRules *rules = fray_editor_get_rules (editor);
  FrayValue *pack = rules ? fray_rules_get_pack (rules) : NULL;
  const char *id = fray_row_value_id (fray_row_get_value (self->binding->row));

  if (!pack || !id || fray_editor_is_typing (editor) || (pack == self->seen && find_top (self) == self->top))
    return;
  fray_value_unref (self->seen);
  self->seen = fray_value_ref (pack);
  self->top = find_top (self);
  fray_task_cancel_latest (self->binding->widget);
  if (fray_editor_has_errors (editor)) {
    show_failure (self, _ ("It runs when the pack has no errors."));
    return;
  }

  g_autoptr (GTask) task = fray_task_new_latest (self->binding->widget, on_table_made);
  g_autofree char *top = g_strdup_printf ("%u", self->top);
  fray_query_attach (task, pack,
                     (const char *[]){ top, self->view ? id : STAND_IN, self->view ? NULL : id, NULL });
  fray_task_run (task, make_table);
}

static Growth *
growth_new (FrayEditor *editor, const char *route, const char *title, const char *help)
{
  Growth *self = g_new0 (Growth, 1);

  self->binding = fray_binding_new (fray_column_box_new (4), editor, route, title, NULL);
  self->binding->shows_whole_pack = self->binding->shows_problems = TRUE;
  g_object_set_data_full (G_OBJECT (self->binding->widget), "growth", self, growth_free);
  fray_form_add_heading (self->binding, help);
  return self;
}

/* A fighter. */

static gboolean
depends_on_level (Growth *self)
{
  FrayValue *fighter = fray_row_get_value (self->binding->row);

  FRAY_VALUE_EACH (stat, fray_value_get (fray_binding_root (self->binding), "stats"))
    if (fray_value_get (stat, "growth") || fray_value_get (stat, "entry"))
      return TRUE;
  return fray_value_get (fighter, "growth") || fray_value_get (fighter, "learns");
}

static void
on_remove_stray (FrayBinding *line)
{
  fray_editor_flush (line->editor);
  fray_binding_set (line, NULL);
}

/* A curve for what cannot grow has no chart, so it is listed with its problem and a button to remove it. */
static void
show_strays (Growth *self)
{
  FrayBinding *binding = self->binding;
  FrayValue *curves = fray_binding_value (binding),
            *stats = fray_value_get (fray_binding_root (binding), "stats");

  fray_container_clear (self->strays);
  for (guint i = 0; fray_value_key_at (curves, i); i++) {
    const char *id = fray_value_key_at (curves, i);
    if (!*id || fray_key_is_users (id) || can_grow (fray_value_find (stats, id)))
      continue;

    g_autofree char *route = fray_route_key (fray_binding_route (binding), id);
    GtkWidget *line = fray_box_add (self->strays, fray_row_box_new (4));
    gtk_widget_set_hexpand (fray_box_add (line, fray_form_problem_new (binding->editor, route, TRUE)), TRUE);
    fray_form_add_button (fray_binding_new (line, binding->editor, route, NULL, NULL), line,
                          "list-remove-symbolic", _ ("Remove"), G_CALLBACK (on_remove_stray));
  }
  gtk_widget_set_visible (self->strays, gtk_widget_get_first_child (self->strays) != NULL);
}

static void
refresh_fighter (FrayBinding *binding)
{
  Growth *self = growth_of (binding->widget);
  FrayValue *stat = find_shown_stat (self);
  gboolean is_needed = depends_on_level (self);

  gtk_widget_set_visible (binding->widget, stat || fray_binding_value (binding));
  gtk_widget_set_visible (self->view, is_needed);
  gtk_label_set_text (GTK_LABEL (self->stat), fray_value_name (stat));
  if (stat && fray_binding_is_stale (binding, fray_row_value_id (stat))) {
    g_autofree char *route = fray_route_key (fray_binding_route (binding), fray_row_value_id (stat));
    fray_container_clear (binding->body);
    self->curve = fray_box_add (binding->body, fray_form_curve_new (binding->editor, route));
    show_line (self);
  }
  show_strays (self);
  if (is_needed)
    ask_for_table (self);
}

static void
on_stat_picked (GtkWidget *button, const char *id, gpointer data)
{
  Growth *self = data;

  g_object_set_data_full (G_OBJECT (self->binding->editor), STAT_KEY, g_strdup (id), g_free);
  if (fray_binding_is_in_pack (self->binding))
    refresh_fighter (self->binding);
}

static GtkWidget *
open_fighter (FrayBinding *binding, const char *route)
{
  const char *own = fray_binding_route (binding);

  if (strlen (route) > strlen (own)) {
    g_autofree char *id = g_strndup (route + strlen (own) + 1, strcspn (route + strlen (own) + 1, "."));
    on_stat_picked (NULL, id, growth_of (binding->widget));
  }
  return NULL;
}

static void
on_stat_clicked (Growth *self, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (self->binding->editor);
  FRAY_VALUE_EACH (stat, fray_value_get (fray_binding_root (self->binding), "stats")) {
    const char *id = fray_row_value_id (stat),
               *how = fray_value_get (stat, "growth") ? _ ("The stat’s curve") : NULL;
    if (can_grow (stat))
      fray_options_add (options, id, fray_value_name (stat),
                        fray_value_get (fray_binding_value (self->binding), id) ? _ ("A curve of its own")
                                                                                : how);
  }
  fray_picker_show (button, NULL, _ ("Stat"), options, FRAY_NEW_NAMES_NONE, on_stat_picked, self);
}

static void
on_level_changed (Growth *self, GtkSpinButton *spin)
{
  g_object_set_data (G_OBJECT (self->binding->editor), LEVEL_KEY,
                     GUINT_TO_POINTER (gtk_spin_button_get_value_as_int (spin)));
  if (!fray_binding_is_in_pack (self->binding))
    return;
  show_table (self);
  ask_for_table (self);
}

static void
add_view (Growth *self)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (1, HIGHEST_SHOWN, 1);

  self->view = fray_box_add (self->binding->widget, fray_column_box_new (4));
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), get_level (self));
  gtk_widget_set_halign (spin, GTK_ALIGN_START);
  fray_widget_set_name (spin, _ ("Show at level"));
  g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (on_level_changed), self);
  fray_box_add (self->view, fray_form_line_new (_ ("Show at level"), NULL, spin));

  GtkWidget *card =
    fray_box_add (self->view, fray_widget_add_classes (fray_column_box_new (4), "fold figures"));
  self->values = fray_box_add (card, g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE,
                                                   "column-spacing", 8, "row-spacing", 4, NULL));
  self->remark = fray_box_add (card, fray_wrapped_label_new (NULL, "caption"));
}

GtkWidget *
fray_fighter_growth_new (FrayEditor *editor, const char *route)
{
  const FrayField *field = fray_shape_field (fray_schema_table ("fighters"), "growth");
  g_autofree char *growth = fray_route_key (route, field->key);
  Growth *self = growth_new (editor, growth, fray_field_title (field), _ (field->help));
  FrayBinding *binding = self->binding;

  add_view (self);
  self->stat = fray_label_new (NULL, NULL);

  GtkWidget *button = fray_choice_button_new (self->stat, _ ("Stat that grows"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_stat_clicked), self);
  fray_box_add (binding->widget, fray_form_line_new (_ ("Stat"), NULL, button));
  binding->body = fray_box_add (binding->widget, fray_column_box_new (0));
  self->strays = fray_box_add (binding->widget, fray_column_box_new (4));
  binding->open = open_fighter;
  return fray_binding_start (binding, refresh_fighter);
}

GtkWidget *
fray_fighter_learns_new (FrayEditor *editor, const char *route)
{
  const FrayField *field = fray_shape_field (fray_schema_table ("fighters"), "learns");
  g_autofree char *learns = fray_route_key (route, field->key);

  return fray_form_map_new (editor, learns, _ ("Learns at level"), field);
}

/* A stat. */

static void
refresh_stat (FrayBinding *binding)
{
  if (fray_binding_value (binding))
    ask_for_table (growth_of (binding->widget));
}

GtkWidget *
fray_form_stat_growth_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  Growth *self = growth_new (editor, route, fray_field_title (field), _ (field->help));

  self->curve = fray_box_add (self->binding->widget, fray_form_curve_new (editor, route));
  return fray_binding_start (self->binding, refresh_stat);
}

/* A side. */

/* The level that the side has if it gives none. */
static FrayValue *
find_inherited_level (FrayEditor *editor, const char *route)
{
  g_autofree char *sides = fray_route_parent (route);
  g_autofree char *row = fray_route_parent (sides);
  FrayValue *encounters = fray_editor_get (editor, "encounters"), *own = fray_editor_get (editor, row);
  const char *parent =
    fray_value_get_string (own, fray_route_within (route, "tests") ? "encounter" : "extends");
  const char *id = fray_row_value_id (fray_editor_get (editor, route));
  FrayLineage lineage = fray_lineage_of (encounters, fray_value_find (encounters, parent));
  FrayValue *level = NULL;

  for (guint i = 0; i < lineage.length && !level; i++)
    level = fray_value_get (fray_value_find (fray_value_get (lineage.rows[i], "sides"), id), "level");
  return fray_value_new_number (fray_schema_number (level, "encounters.sides.level"));
}

GtkWidget *
fray_side_level_new (FrayEditor *editor, const char *route)
{
  g_autofree char *level = fray_route_key (route, "level");
  g_autofree char *name =
    g_strdup_printf (_ ("Level of %s"), fray_value_name (fray_editor_get (editor, route)));
  g_autoptr (FrayValue) like = fray_value_new_map ();

  /* An entry shows its stat's default where it has no value. */
  fray_value_add (like, "default", find_inherited_level (editor, route));

  GtkWidget *line = fray_row_box_new (8);
  GtkWidget *title = fray_box_add (line, fray_title_new (_ ("Level"), "field-title"));
  gtk_label_set_ellipsize (GTK_LABEL (gtk_widget_get_first_child (title)), PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_valign (title, GTK_ALIGN_START);

  GtkWidget *entry =
    fray_form_entry_new (editor, level, name, &(FrayInputKind){ FRAY_FIELD_WHOLE, NULL, like }, NULL, FALSE);
  gtk_widget_set_hexpand (fray_box_add (line, entry), TRUE);
  return line;
}
