/* Lays out the fields of a row. The usual ones and those with a value show, and the rest wait
 * behind "More Fields". */
#include "app/form/fray-form-private.h"

#include "schema/fray-vocabulary.h"
#include "syntax/fray-pack-tree.h"

#include <glib/gi18n.h>

/* A field's place in the form. */
typedef struct {
  FrayField field;
  gboolean usual;
  GtkWidget *widget; /* NULL while it is hidden. */
} Slot;

/* In the order in which they show. A fighter's stats come last, since the table shows them too. */
typedef enum { GROUP_SINGLE_VALUES, GROUP_COLLECTIONS, GROUP_FIGHTER_STATS } Group;

static GArray *
slots_of (FrayBinding *form)
{
  return g_object_get_data (G_OBJECT (form->widget), "slots");
}

static Group
group_of (const FrayField *field)
{
  gboolean is_lookup_table = field->kind == FRAY_FIELD_ANY && field->required;
  gboolean has_items = fray_field_is_list (field) || fray_field_item_kind (field->kind) != field->kind;

  if (field->kind == FRAY_FIELD_STATS && g_str_equal (field->detail, "fighter"))
    return GROUP_FIGHTER_STATS;
  return has_items || is_lookup_table ? GROUP_COLLECTIONS : GROUP_SINGLE_VALUES;
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  const Slot *one = a;
  const Slot *other = b;

  return (int) group_of (&one->field) - (int) group_of (&other->field);
}

/* The pack's tables have pages of their own, and a board and some of a fighter's fields have sections of the
 * inspector.
 */
static gboolean
belongs_elsewhere (const FrayShape *shape, const FrayField *field)
{
  if (field->kind == FRAY_FIELD_ROW)
    return TRUE;
  if (shape == fray_schema_table ("fighters"))
    return g_strv_contains ((const char *[]){ "growth", "learns", "strategy", NULL }, field->key);
  if (shape != fray_schema_pack ())
    return FALSE;
  return field->kind == FRAY_FIELD_ROWS || g_str_equal (field->key, "format") ||
         g_str_equal (field->key, "version");
}

static void
add_slot (GArray *slots, FrayField field, gboolean usual)
{
  Slot slot = { field, usual, NULL };

  g_array_append_val (slots, slot);
}

/* Keys that nothing declares show too, so that they can be cleared. */
static void
add_unknown_slots (GArray *slots, const FrayPlace *place)
{
  for (guint i = 0; fray_value_key_at (place->value, i); i++) {
    const char *key = fray_value_key_at (place->value, i);

    if (*key && !fray_shape_field (place->shape, key) && !fray_key_is_users (key))
      add_slot (slots, (FrayField){ g_intern_string (key), FRAY_FIELD_ANY }, TRUE);
  }
}

static GArray *
list_slots (const FrayPlace *place)
{
  const FrayShape *shape = place->shape;
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));

  for (const FrayField *field = shape->fields; field->key; field++)
    if (!belongs_elsewhere (shape, field))
      add_slot (slots, *field, fray_shape_field_is_usual (shape, field));
  add_unknown_slots (slots, place);
  g_array_sort (slots, compare_slots);
  return slots;
}

static GtkWidget *
field_new (FrayBinding *form, const FrayField *field)
{
  g_autofree char *route = fray_route_key (fray_binding_route (form), field->key);
  const char *title = fray_field_title (field);
  FrayInputKind kind = fray_input_kind_of_field (field);
  GtkWidget *own_editor = fray_form_own_editor_new (form->editor, route, form->shape, field);

  if (own_editor)
    return own_editor;
  if (group_of (field) == GROUP_SINGLE_VALUES)
    return fray_form_line_new (title, fray_field_help (field),
                               fray_form_control_new (form->editor, route, title, &kind));
  if (fray_field_is_written (field))
    return fray_form_code_new (form->editor, route, field);
  if (fray_field_is_list (field))
    return fray_form_list_new (form->editor, route, field);
  return fray_form_map_new (form->editor, route, title, field);
}

/* @wanted is a route that is being revealed, or NULL. */
static gboolean
should_show (FrayBinding *form, const Slot *slot, const char *wanted)
{
  FrayValue *row = fray_binding_value (form);
  const char *key = slot->field.key;

  if (slot->usual || fray_value_get (row, key))
    return TRUE;
  /* A stat that is a choice needs its values. */
  if (g_str_equal (key, "values") && g_strcmp0 (fray_value_get_string (row, "kind"), "choice") == 0)
    return TRUE;
  if (!wanted)
    return FALSE;

  g_autofree char *route = fray_route_key (fray_binding_route (form), key);
  return fray_route_within (wanted, route);
}

/* Once shown, a field stays. */
static void
show_slots (FrayBinding *form, const char *wanted)
{
  GArray *slots = slots_of (form);
  GtkWidget *more_button = gtk_widget_get_next_sibling (form->body);
  GtkWidget *previous = NULL;
  gboolean some_are_hidden = FALSE;

  for (guint i = 0; slots && i < slots->len; i++) {
    Slot *slot = &g_array_index (slots, Slot, i);

    if (!slot->widget && should_show (form, slot, wanted)) {
      slot->widget = field_new (form, &slot->field);
      gtk_box_insert_child_after (GTK_BOX (form->body), slot->widget, previous);
    }
    if (slot->widget)
      previous = slot->widget;
    else
      some_are_hidden = TRUE;
  }
  gtk_widget_set_visible (more_button, some_are_hidden);
}

static void
refresh_form (FrayBinding *form)
{
  FrayPlace place = fray_place_find (fray_binding_root (form), fray_binding_route (form));

  if (!place.shape || !place.value)
    return;
  form->shape = place.shape;

  g_autoptr (GArray) slots = list_slots (&place);
  g_autoptr (GString) signature = g_string_new (place.shape->name);
  for (guint i = 0; i < slots->len; i++)
    g_string_append_printf (signature, " %s", g_array_index (slots, Slot, i).field.key);
  if (fray_binding_is_stale (form, signature->str)) {
    fray_container_clear (form->body);
    g_object_set_data_full (G_OBJECT (form->widget), "slots", g_steal_pointer (&slots),
                            (GDestroyNotify) g_array_unref);
  }
  show_slots (form, NULL);
}

static GtkWidget *
open_form (FrayBinding *form, const char *route)
{
  show_slots (form, route);
  return NULL;
}

static void
on_field_picked (GtkWidget *button, const char *key, gpointer data)
{
  FrayBinding *form = data;
  g_autofree char *route = fray_route_key (fray_binding_route (form), key);

  fray_editor_reveal (form->editor, route);
}

static void
on_more (FrayBinding *form, GtkWidget *button)
{
  GArray *slots = slots_of (form);
  GPtrArray *options = fray_options_new ();

  for (guint i = 0; i < slots->len; i++) {
    const Slot *slot = &g_array_index (slots, Slot, i);
    if (!slot->widget)
      fray_options_add (options, slot->field.key, fray_field_title (&slot->field),
                        fray_field_help (&slot->field));
  }
  fray_picker_show (button, NULL, _ ("Find a field"), options, FRAY_NEW_NAMES_NONE, on_field_picked, form);
}

GtkWidget *
fray_form_new (FrayEditor *editor, const char *route)
{
  GtkWidget *widget = fray_widget_add_classes (fray_column_box_new (4), "form");
  FrayBinding *form = fray_binding_new (widget, editor, route, NULL, NULL);

  fray_box_add (widget, fray_form_problem_new (editor, route, FALSE));
  form->body = fray_box_add (widget, fray_column_box_new (4));
  fray_form_add_text_button (form, _ ("More Fields…"), G_CALLBACK (on_more));
  form->open = open_form;
  return fray_binding_start (form, refresh_form);
}
