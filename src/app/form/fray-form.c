#include "app/form/fray-form-private.h"

#include <glib/gi18n.h>

#define TITLE_WIDTH 92

/* The fields that show even when they are empty. The rest wait behind "More Fields". */
static const char *const usual_fields[][2] = {
  { "pack", "name description constants" },
  { "choice", "name values" },
  { "value", "name" },
  { "stat", "name description kind owner default min max health" },
  { "table", "description default" },
  { "fighter", "name description portrait color skills equipment stats" },
  { "skill", "name description extends targets aim params steps" },
  { "item", "name description extends params steps modifiers" },
  { "card", "name description extends params steps copies" },
  { "copy", "count stats" },
  { "effect", "name description duration nature stacking params modifiers triggers" },
  { "rule", "description params steps" },
  { "trigger", "holder_is if" },
  { "modifier", "add multiply" },
  { "answer", "if value refuse" },
  { "requirement", "else" },
  { "zone", "name owner visible capacity" },
  { "record", "description fields" },
  { "event", "description fields" },
  { "query", "description params returns" },
  { "question", "prompt using params" },
  { "strategy", "name description priorities" },
  { "priority", "if score" },
  { "encounter", "name description rule round_limit sides" },
  { "side", "name strategy items fighters" },
  { "entrant", "slot level stats" },
  { "test", "description encounter choices expect bounds" },
  { "bound", "min max" },
  { "return", "value" },
  { "apply", "rounds" },
  { "use", "target" },
  { "ask", "as" },
  { "say", "text" },
  { "finish", "winners" },
};

typedef struct {
  FrayField field;
  gboolean usual;
  GtkWidget *widget; /* NULL while it is hidden. */
} Slot;

static GArray *
slots_of (FrayBinding *binding)
{
  return g_object_get_data (G_OBJECT (binding->widget), "slots");
}

static gboolean
is_usual (const FrayShape *shape, const FrayField *field)
{
  for (guint i = 0; i < G_N_ELEMENTS (usual_fields); i++)
    if (g_str_equal (usual_fields[i][0], shape->name)) {
      g_auto (GStrv) keys = g_strsplit (usual_fields[i][1], " ", -1);
      return field->required || g_strv_contains ((const char *const *) keys, field->key);
    }
  return field->required;
}

static gboolean
is_lookup (const FrayField *field)
{
  return field->kind == FRAY_FIELD_ANY && field->required;
}

/* Single values come first, then lists, and last the stats, which the table shows too. */
static int
rank_of (const FrayField *field)
{
  if (field->kind == FRAY_FIELD_STATS)
    return g_str_equal (field->detail, "fighter") ? 2 : 1;
  return fray_field_is_list (field) || fray_field_item_kind (field->kind) != field->kind || is_lookup (field);
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  return rank_of (&((const Slot *) a)->field) - rank_of (&((const Slot *) b)->field);
}

static gboolean
belongs_elsewhere (const FrayShape *shape, const FrayField *field)
{
  if (shape == fray_schema_pack ())
    return field->kind == FRAY_FIELD_ROWS || g_str_equal (field->key, "format") ||
           g_str_equal (field->key, "version");
  return shape->pattern && field->kind == FRAY_FIELD_STEPS;
}

static void
add_slot (GArray *slots, FrayField field, gboolean usual)
{
  Slot slot = { field, usual, NULL };
  g_array_append_val (slots, slot);
}

static GArray *
plan (FrayBinding *binding, const FrayPlace *place)
{
  const FrayShape *shape = place->shape;
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  FrayValue *params =
    shape->open ? fray_form_step_params (fray_binding_root (binding), binding->route) : NULL;

  for (const FrayField *field = shape->fields; field->key; field++)
    if (!belongs_elsewhere (shape, field))
      add_slot (slots, *field, is_usual (shape, field));
  FRAY_VALUE_EACH (param, params) {
    const char *id = fray_value_get_string (param, "id"), *type = fray_value_get_string (param, "type");
    if (fray_id_is_valid (id) && !fray_shape_field (shape, id) && fray_value_find (params, id) == param)
      add_slot (slots, (FrayField){ g_intern_string (id), FRAY_FIELD_FORMULA, g_intern_string (type) }, TRUE);
  }
  /* Keys that nothing declares show too, so that they can be cleared. */
  for (guint i = 0; fray_value_key_at (place->value, i); i++) {
    const char *key = fray_value_key_at (place->value, i);
    if (*key && !fray_shape_field (shape, key) && !fray_value_find (params, key) && !fray_key_is_users (key))
      add_slot (
        slots, (FrayField){ g_intern_string (key), shape->open ? FRAY_FIELD_FORMULA : FRAY_FIELD_ANY }, TRUE);
  }
  g_array_sort (slots, compare_slots);
  return slots;
}

GtkWidget *
fray_form_line_new (const char *title, const char *help, GtkWidget *control)
{
  GtkWidget *line = fray_row_box_new (8), *label = fray_box_add (line, fray_title_new (title, "field-title"));

  g_object_set (label, "width-request", TITLE_WIDTH, "valign", GTK_ALIGN_START, "tooltip-text",
                help ? help : title, NULL);
  gtk_widget_set_hexpand (fray_box_add (line, control), TRUE);
  return line;
}

static void
refresh_problem (FrayBinding *binding)
{
  const FrayProblem *problem = fray_editor_find_problem (binding->editor, binding->route);
  gboolean shown = problem && (binding->body || g_str_equal (problem->path, binding->route));

  gtk_widget_set_visible (binding->widget, shown);
  if (!shown || !fray_binding_is_stale (binding, problem->message))
    return;
  gtk_label_set_text (GTK_LABEL (binding->widget), problem->message);
  gtk_widget_set_css_classes (binding->widget,
                              (const char *[]){ "caption", problem->is_error ? "error" : "warning", NULL });
}

GtkWidget *
fray_form_problem_new (FrayEditor *editor, const char *route, gboolean below)
{
  FrayBinding *binding = fray_binding_new (fray_wrapped_label_new (NULL, NULL), editor, route, NULL, NULL);
  binding->body = below ? binding->widget : NULL;
  return fray_binding_start (binding, refresh_problem);
}

/* An empty list overrides what is inherited, and one that is left out does not. */
static void
refresh_leave_out (FrayBinding *button)
{
  FrayPlace place = fray_place_find (fray_binding_root (button), button->signature);
  gtk_widget_set_visible (button->widget,
                          place.value && fray_value_length (place.value) == 0 && place.field &&
                            !place.field->required &&
                            g_str_equal (place.field->key, fray_route_last (button->signature)));
}

static void
on_leave_out (FrayBinding *button)
{
  fray_editor_flush (button->editor);
  fray_editor_set (button->editor, button->signature, NULL);
}

/* It has a route of its own, so that revealing the list never lands on it; the list's is its signature. */
static GtkWidget *
leave_out_new (FrayBinding *list)
{
  g_autofree char *name = g_strdup_printf (_ ("Leave Out %s"), list->title);
  FrayBinding *button =
    fray_binding_new (fray_icon_button_new ("edit-undo-symbolic", name), list->editor, "button", NULL, NULL);

  button->signature = g_strdup (list->route);
  gtk_widget_add_css_class (button->widget, "aside");
  g_signal_connect_swapped (button->widget, "clicked", G_CALLBACK (on_leave_out), button);
  return fray_binding_start (button, refresh_leave_out);
}

void
fray_form_make_section (FrayBinding *binding, const char *help, GCallback add)
{
  GtkWidget *head = fray_box_add (fray_widget_add_classes (binding->widget, "section"), fray_row_box_new (0));
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), binding->title);

  g_object_set (fray_box_add (head, fray_title_new (binding->title, "heading")), "hexpand", TRUE, "valign",
                GTK_ALIGN_CENTER, "tooltip-text", help, NULL);
  if (add)
    fray_binding_add_button (binding, head, "list-add-symbolic", name, add);
  gtk_box_insert_child_after (GTK_BOX (head), leave_out_new (binding), gtk_widget_get_first_child (head));
  fray_box_add (binding->widget, fray_form_problem_new (binding->editor, binding->route, FALSE));
  binding->body = fray_box_add (binding->widget, fray_column_box_new (4));
}

static const char *
title_of (FrayBinding *binding, const FrayField *field)
{
  if (g_str_equal (binding->shape->name, "entrant") && field->kind == FRAY_FIELD_STATS)
    return _ ("Stat overrides");
  if (field->kind == FRAY_FIELD_COUNTS)
    return _ ("Inventory");
  if (g_str_equal (field->key, "if"))
    return _ ("Only if");
  return fray_shape_field (binding->shape, field->key) ? fray_key_title (field->key) : field->key;
}

static GtkWidget *
field_new (FrayBinding *binding, const FrayField *field)
{
  g_autofree char *route = fray_route_key (binding->route, field->key);
  const char *title = title_of (binding, field);
  FrayInputKind kind = fray_input_kind_of_field (field);

  if (rank_of (field) == 0)
    return fray_form_line_new (title, field->help ? _ (field->help) : NULL,
                               fray_form_control_new (binding->editor, route, title, &kind));
  if (field->kind == FRAY_FIELD_STEPS)
    return fray_steps_new (binding->editor, route, field);
  if (fray_field_is_list (field))
    return fray_form_list_new (binding->editor, route, field);
  return fray_form_map_new (binding->editor, route, title, field);
}

/* Shows the fields that are usual or given, and the one that @wanted is in. Once shown, a field stays. */
static void
show_slots (FrayBinding *binding, const char *wanted)
{
  GArray *slots = slots_of (binding);
  FrayValue *value = fray_binding_value (binding);
  GtkWidget *previous = NULL;
  gboolean hidden = FALSE;

  for (guint i = 0; slots && i < slots->len; i++) {
    Slot *slot = &g_array_index (slots, Slot, i);
    g_autofree char *route = wanted ? fray_route_key (binding->route, slot->field.key) : NULL;
    gboolean needed = g_str_equal (slot->field.key, "values") &&
                      g_strcmp0 (fray_value_get_string (value, "kind"), "choice") == 0;
    if (!slot->widget && (slot->usual || needed || fray_value_get (value, slot->field.key) ||
                          (route && fray_route_within (wanted, route)))) {
      slot->widget = field_new (binding, &slot->field);
      gtk_box_insert_child_after (GTK_BOX (binding->body), slot->widget, previous);
    }
    hidden |= !slot->widget;
    previous = slot->widget ? slot->widget : previous;
  }
  gtk_widget_set_visible (gtk_widget_get_next_sibling (binding->body), hidden);
}

static void
refresh_form (FrayBinding *binding)
{
  FrayPlace place = fray_place_find (fray_binding_root (binding), binding->route);
  if (!place.shape || !place.value)
    return;

  g_autoptr (GArray) slots = plan (binding, &place);
  g_autoptr (GString) signature = g_string_new (place.shape->name);
  for (guint i = 0; i < slots->len; i++)
    g_string_append (g_string_append_c (signature, ' '), g_array_index (slots, Slot, i).field.key);
  if (fray_binding_is_stale (binding, signature->str)) {
    binding->shape = place.shape;
    fray_container_clear (binding->body);
    g_object_set_data_full (G_OBJECT (binding->widget), "slots", g_steal_pointer (&slots),
                            (GDestroyNotify) g_array_unref);
  }
  show_slots (binding, NULL);
}

static GtkWidget *
open_form (FrayBinding *binding, const char *route)
{
  show_slots (binding, route);
  return NULL;
}

static void
on_field_picked (GtkWidget *button, const char *key, gpointer data)
{
  FrayBinding *binding = data;
  g_autofree char *route = fray_route_key (binding->route, key);
  fray_editor_reveal (binding->editor, route);
}

static void
on_more (FrayBinding *binding, GtkWidget *button)
{
  GArray *slots = slots_of (binding);
  GPtrArray *options = fray_options_new ();

  for (guint i = 0; i < slots->len; i++) {
    const Slot *slot = &g_array_index (slots, Slot, i);
    if (!slot->widget)
      fray_options_add (options, slot->field.key, title_of (binding, &slot->field), _ (slot->field.help));
  }
  fray_picker_show (button, NULL, _ ("Find a field"), options, FRAY_NEW_NAMES_NONE, on_field_picked, binding);
}

GtkWidget *
fray_form_new (FrayEditor *editor, const char *route)
{
  FrayBinding *binding =
    fray_binding_new (fray_widget_add_classes (fray_column_box_new (4), "form"), editor, route, NULL, NULL);
  GtkWidget *more = g_object_new (GTK_TYPE_BUTTON, "label", _ ("More Fields…"), "has-frame", FALSE, "halign",
                                  GTK_ALIGN_START, NULL);

  fray_box_add (binding->widget, fray_form_problem_new (editor, route, FALSE));
  binding->body = fray_box_add (binding->widget, fray_column_box_new (4));
  binding->open = open_form;
  g_signal_connect_swapped (fray_box_add (binding->widget, fray_widget_add_classes (more, "quiet")),
                            "clicked", G_CALLBACK (on_more), binding);
  return fray_binding_start (binding, refresh_form);
}
