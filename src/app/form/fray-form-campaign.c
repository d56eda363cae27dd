/* A line stands for a position, and not for a stage. So the list only grows or shrinks at its end, and a
 * button keeps the focus through an edit. */
#include "app/form/fray-form-campaign.h"

#include "app/form/fray-form-private.h"
#include "check/fray-campaign-rows.h"
#include "model/fray-list-edit.h"
#include "schema/fray-campaign-stages.h"

#include <glib/gi18n.h>

#define NUMBER_WIDTH 18

/* It lives as long as its widget. */
typedef struct {
  FrayBinding *list;
  guint index;
  GtkWidget *encounter, *before, *up, *problem;
} Line;

static Line *
line_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "line");
}

static char *
dup_route (const Line *line)
{
  return fray_route_item (fray_binding_route (line->list), line->index);
}

static FrayValue *
get_stage (const Line *line)
{
  return fray_value_at (fray_binding_value (line->list), line->index);
}

/* An empty @id leaves the key out. */
static void
set_key (const Line *line, const char *key, const char *id)
{
  FrayValue *old = get_stage (line);
  g_autofree char *route = dup_route (line);
  g_autoptr (FrayValue) whole =
    fray_value_string (old) ? fray_map_with (NULL, "encounter", fray_value_ref (old)) : fray_value_ref (old);

  if (old)
    fray_editor_set (line->list->editor, route,
                     fray_map_with (whole, key, *id ? fray_value_new_string (id) : NULL));
}

static void
pick_encounter (FrayBinding *list, GtkWidget *button, FrayPicked picked, gpointer data)
{
  fray_editor_flush (list->editor);
  fray_picker_show_rows (button, NULL, _ ("Encounter"), NULL,
                         fray_pack_get_table (fray_editor_get_pack (list->editor), "encounters"), NULL,
                         picked, data);
}

static void
on_encounter_picked (GtkWidget *button, const char *id, gpointer line)
{
  set_key (line, "encounter", id);
}

static void
on_encounter_clicked (Line *line, GtkWidget *button)
{
  pick_encounter (line->list, button, on_encounter_picked, line);
}

/* The ids of the rules that run a battle, and of those that some stage already runs before it. */
static void
find_rules_in_use (FrayValue *pack, GHashTable *battles, GHashTable *befores)
{
  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters"))
    if (fray_value_get_string (encounter, "rule"))
      g_hash_table_add (battles, (gpointer) fray_value_get_string (encounter, "rule"));
  FRAY_VALUE_EACH (campaign, fray_value_get (pack, "campaigns"))
    FRAY_VALUE_EACH (stage, fray_value_get (campaign, "stages"))
      if (fray_value_get_string (stage, "before"))
        g_hash_table_add (befores, (gpointer) fray_value_get_string (stage, "before"));
}

static gboolean
takes_nothing (FrayValue *rule)
{
  FrayValue *params = fray_value_get (rule, "params");
  return fray_value_string (params) ? !*fray_value_string (params) : fray_value_length (params) == 0;
}

/* The rules that could run before a stage. The inner workings of the battle system come last. */
static GPtrArray *
list_befores (FrayValue *pack)
{
  g_autoptr (GHashTable) battles = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) befores = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *likely = fray_options_new (), *others = fray_options_new ();

  find_rules_in_use (pack, battles, befores);
  FRAY_VALUE_EACH (rule, fray_value_get (pack, "rules")) {
    const char *id = fray_value_get_string (rule, "id");
    if (!id || g_hash_table_contains (battles, id) || !takes_nothing (rule) ||
        !fray_value_get (rule, "steps") || fray_value_get (rule, "returns"))
      continue;
    gboolean is_likely = g_hash_table_contains (befores, id) || !fray_value_get_bool (rule, "system");
    fray_options_add (is_likely ? likely : others, id, fray_value_name (rule),
                      fray_value_text (fray_value_get (rule, "description"), NULL));
  }
  g_ptr_array_extend_and_steal (likely, others);
  return likely;
}

static void
on_before_picked (GtkWidget *button, const char *id, gpointer line)
{
  set_key (line, "before", id);
}

static void
on_before_clicked (Line *line, GtkWidget *button)
{
  fray_editor_flush (line->list->editor);

  GPtrArray *options = list_befores (fray_binding_root (line->list));
  fray_options_add (options, "", _ ("Nothing"), NULL);
  fray_picker_show (button, NULL, _ ("Rule before"), options, FRAY_NEW_NAMES_NONE, on_before_picked, line);
}

static void
shift (const Line *line, int direction)
{
  FrayEditor *editor = line->list->editor;
  g_autofree char *landed = NULL;

  fray_editor_flush (editor);
  g_autofree char *route = dup_route (line);
  fray_editor_edit (editor,
                    fray_list_edit_shift (fray_editor_get_root (editor), route, 1, direction, &landed),
                    _ ("Reorder"));
  if (landed)
    fray_editor_reveal (editor, landed);
}

static void
on_move_up (Line *line)
{
  shift (line, -1);
}

static gboolean
on_key (Line *line, guint key, guint code, GdkModifierType state)
{
  if (!(state & GDK_ALT_MASK) || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return FALSE;
  shift (line, key == GDK_KEY_Up ? -1 : 1);
  return TRUE;
}

static void
on_remove (Line *line)
{
  fray_editor_flush (line->list->editor);
  g_autofree char *route = dup_route (line);
  fray_editor_set (line->list->editor, route, NULL);
}

/* Takes @name. */
static GtkWidget *
add_picker (Line *line, GtkWidget *box, char *name, GCallback clicked)
{
  GtkWidget *label = fray_label_new (NULL, NULL);
  GtkWidget *button = fray_box_add (box, fray_choice_button_new (label, name));

  g_object_set_data (G_OBJECT (button), "label", label);
  g_signal_connect_swapped (button, "clicked", clicked, line);
  g_free (name);
  return button;
}

static GtkWidget *
add_icon_button (Line *line, GtkWidget *box, const char *icon, const char *name, GCallback clicked)
{
  GtkWidget *button = fray_box_add (box, fray_icon_button_new (icon, name));

  g_signal_connect_swapped (button, "clicked", clicked, line);
  return fray_widget_add_classes (button, "on-hover");
}

static GtkWidget *
line_new (FrayBinding *list, guint index)
{
  GtkWidget *widget = fray_column_box_new (2);
  GtkWidget *row = fray_box_add (widget, fray_widget_add_classes (fray_row_box_new (4), "item"));
  g_autofree char *number = g_strdup_printf ("%u", index + 1);
  GtkEventController *keys = gtk_event_controller_key_new ();
  Line *line = g_new0 (Line, 1);

  *line = (Line){ list, index };
  g_object_set_data_full (G_OBJECT (widget), "line", line, g_free);
  g_object_set (fray_box_add (row, fray_title_new (number, "dim-label numeric")), "width-request",
                NUMBER_WIDTH, "valign", GTK_ALIGN_CENTER, NULL);

  GtkWidget *pickers = fray_box_add (row, fray_row_box_new (4));
  g_object_set (pickers, "homogeneous", TRUE, "hexpand", TRUE, NULL);
  line->before = add_picker (line, pickers, g_strdup_printf (_ ("Before fight %u"), index + 1),
                             G_CALLBACK (on_before_clicked));
  line->encounter = add_picker (line, pickers, g_strdup_printf (_ ("Fight %u"), index + 1),
                                G_CALLBACK (on_encounter_clicked));
  line->up = add_icon_button (line, row, "go-up-symbolic", _ ("Move Up"), G_CALLBACK (on_move_up));
  g_object_set (line->up, "focusable", FALSE, "sensitive", index > 0, NULL);
  add_icon_button (line, row, "list-remove-symbolic", _ ("Remove"), G_CALLBACK (on_remove));
  line->problem = fray_box_add (widget, fray_wrapped_label_new (NULL, "caption error"));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), line);
  gtk_widget_add_controller (row, keys);
  return widget;
}

/* Shows the name of the row @id of @table, or with no @id, that there is @none. */
static void
show_row (const Line *line, GtkWidget *button, const char *table, const char *id, const char *none)
{
  FrayValue *row = fray_value_find (fray_value_get (fray_binding_root (line->list), table), id);
  GtkWidget *label = g_object_get_data (G_OBJECT (button), "label");
  const char *text = id ? id : none;

  gtk_label_set_text (GTK_LABEL (label), row ? fray_value_name (row) : text);
  fray_widget_set_class (label, "dim-label", id == NULL);
}

static void
refresh_line (const Line *line)
{
  g_autofree char *route = dup_route (line);
  const FrayProblem *problem = fray_editor_find_problem (line->list->editor, route);
  FrayValue *stage = get_stage (line);

  show_row (line, line->encounter, "encounters", fray_stage_encounter (stage), _ ("Nothing"));
  show_row (line, line->before, "rules", fray_value_get_string (stage, "before"), _ ("Nothing before"));
  gtk_label_set_text (GTK_LABEL (line->problem), problem ? problem->message : "");
  gtk_widget_set_visible (line->problem, problem != NULL);
}

static void
refresh_list (FrayBinding *list)
{
  FrayValue *stages = fray_binding_value (list);
  guint count = fray_value_kind (stages) == FRAY_VALUE_LIST ? fray_value_length (stages) : 0;
  GtkWidget *widget = gtk_widget_get_first_child (list->body);

  /* One line past the limit is enough to mend that. */
  for (guint i = 0; i < MIN (count, FRAY_MAX_STAGES + 1); i++) {
    if (!widget)
      widget = fray_box_add (list->body, line_new (list, i));
    refresh_line (line_of (widget));
    widget = gtk_widget_get_next_sibling (widget);
  }
  while (widget) {
    GtkWidget *next = gtk_widget_get_next_sibling (widget);
    gtk_box_remove (GTK_BOX (list->body), widget);
    widget = next;
  }
}

static GtkWidget *
find_button (FrayBinding *list, const char *route)
{
  for (GtkWidget *widget = gtk_widget_get_first_child (list->body); widget;
       widget = gtk_widget_get_next_sibling (widget)) {
    const Line *line = line_of (widget);
    g_autofree char *own = dup_route (line);
    if (fray_route_within (route, own))
      return g_str_has_suffix (route, ".before") ? line->before : line->encounter;
  }
  return NULL;
}

static void
on_added (GtkWidget *button, const char *id, gpointer data)
{
  FrayBinding *list = data;
  g_autoptr (FrayValue) added = fray_value_new_list ();
  g_autofree char *label = g_strdup_printf (_ ("Add to %s"), list->title);

  fray_value_append (added, fray_map_with (NULL, "encounter", fray_value_new_string (id)));
  fray_editor_edit (
    list->editor,
    fray_list_edit_insert (fray_binding_root (list), fray_binding_route (list), G_MAXUINT, added), label);
}

static void
on_add (FrayBinding *list, GtkWidget *button)
{
  pick_encounter (list, button, on_added, list);
}

GtkWidget *
fray_form_stages_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  FrayBinding *list =
    fray_binding_new (fray_column_box_new (2), editor, route, fray_field_title (field), NULL);

  list->open = find_button;
  list->shows_whole_pack = TRUE;
  list->shows_problems = TRUE;
  fray_form_make_section (list, _ (field->help), G_CALLBACK (on_add));
  return fray_binding_start (list, refresh_list);
}
