/* A list of values, or of rows that each fold into one line.
 *
 * The widget of a row is bound to the row's object, and moves with it. A plain value has no identity, so its
 * widget is bound to a position, and such a list only grows or shrinks at its end. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-refactor.h"
#include "app/editing/fray-suggestions.h"
#include "model/fray-list-edit.h"
#include "model/fray-new-row.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define ITEMS_AT_A_TIME 100
#define MOST_UNFOLDED 4

/* What every item has */

static int
position_of (FrayBinding *item)
{
  return fray_route_index (fray_binding_route (item));
}

static void
on_remove (FrayBinding *item)
{
  g_autoptr (GPtrArray) routes = g_ptr_array_new ();

  fray_editor_flush (item->editor);
  if (item->shape && fray_shape_field (item->shape, "id")) {
    g_ptr_array_add (routes, (gpointer) fray_binding_route (item));
    fray_refactor_delete (item->editor, item->widget, routes,
                          fray_path_set (fray_binding_root (item), fray_binding_route (item), NULL, NULL));
  } else {
    fray_binding_set (item, NULL);
  }
}

static void
shift (FrayBinding *item, int direction)
{
  g_autofree char *landed = NULL;

  fray_editor_flush (item->editor);
  fray_editor_edit (
    item->editor,
    fray_list_edit_shift (fray_binding_root (item), fray_binding_route (item), 1, direction, &landed),
    _ ("Reorder"));
  if (landed)
    fray_editor_reveal (item->editor, landed);
}

static void
on_move_up (FrayBinding *item)
{
  shift (item, -1);
}

static gboolean
on_item_key (FrayBinding *item, guint key, guint code, GdkModifierType state)
{
  if (!(state & GDK_ALT_MASK) || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return FALSE;
  shift (item, key == GDK_KEY_Up ? -1 : 1);
  return TRUE;
}

static void
add_item_buttons (FrayBinding *item, GtkWidget *line)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *up = fray_form_add_button (item, line, "go-up-symbolic", _ ("Move Up"), G_CALLBACK (on_move_up));

  g_object_set (fray_widget_add_classes (up, "on-hover"), "valign", GTK_ALIGN_START, "focusable", FALSE,
                "sensitive", position_of (item) > 0, NULL);
  g_object_set_data (G_OBJECT (item->widget), "move-up", up);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_item_key), item);
  gtk_widget_add_controller (line, keys);

  GtkWidget *remove =
    fray_form_add_button (item, line, "list-remove-symbolic", _ ("Remove"), G_CALLBACK (on_remove));
  gtk_widget_set_valign (fray_widget_add_classes (remove, "on-hover"), GTK_ALIGN_START);
  gtk_widget_add_css_class (line, "item");
}

/* A row that folds into one line */

static void
add_to_summary (GString *text, FrayBinding *item, const FrayField *field)
{
  FrayValue *value = fray_row_lookup (item->row, field->key);
  FrayInputKind kind = fray_input_kind_of_field (field);
  gboolean needs_title = field != item->shape->fields && field->kind != FRAY_FIELD_STATS;

  if (!value || field->kind == FRAY_FIELD_STEPS || fray_input_kind_is_text (&kind))
    return;
  /* These say little, and would push what does out of sight. */
  if (g_str_equal (field->key, "holder_is") || g_str_equal (field->key, "anywhere"))
    return;
  if (text->len > 0)
    g_string_append (text, " · ");
  if (needs_title)
    g_string_append_printf (text, "%s ", fray_field_title (field));
  fray_input_kind_describe (&kind, fray_binding_root (item), value, text);
}

static gboolean
append_name (const GMatchInfo *match, GString *text, gpointer root)
{
  static const char *const tables[] = { "skills", "items", "effects" };
  g_autofree char *id = g_match_info_fetch (match, 0);
  FrayValue *row = NULL;

  for (guint i = 0; !row && i < G_N_ELEMENTS (tables); i++)
    row = fray_value_find (fray_value_get (root, tables[i]), id);
  FRAY_VALUE_EACH (choice, fray_value_get (root, "choices"))
    if (!row)
      row = fray_value_find (fray_value_get (choice, "values"), id);
  g_string_append (text, fray_value_get (row, "name") ? fray_value_name (row) : id);
  return FALSE;
}

/* An id such as “state_4” tells a reader nothing, so its row's name stands in its place. */
static char *
name_numbered_ids (FrayValue *root, const char *text)
{
  g_autoptr (GRegex) numbered = g_regex_new ("\\b\\w+_[0-9]+\\b", 0, 0, NULL);

  return g_regex_replace_eval (numbered, text, -1, 0, 0, append_name, root, NULL);
}

/* Its name, or else its single values, as "Knight · Level 3", or else its number. */
static char *
summarize (FrayBinding *item)
{
  FrayValue *row = fray_row_get_value (item->row);

  if (fray_value_get (row, "id"))
    return g_strdup (fray_value_name (row));

  g_autoptr (GString) text = g_string_new (NULL);
  for (const FrayField *field = item->shape->fields; field->key; field++)
    add_to_summary (text, item, field);
  if (text->len == 0)
    g_string_printf (text, "%d", position_of (item) + 1);
  return name_numbered_ids (fray_binding_root (item), text->str);
}

static GtkWidget *
toggle_of (FrayBinding *item)
{
  return gtk_widget_get_parent (gtk_widget_get_parent (item->body));
}

static void
refresh_card (FrayBinding *item)
{
  g_autofree char *summary = summarize (item);
  const FrayProblem *problem = fray_editor_find_problem (item->editor, fray_binding_route (item));

  gtk_widget_set_sensitive (g_object_get_data (G_OBJECT (item->widget), "move-up"), position_of (item) > 0);
  fray_widget_set_class (item->body, "error", problem && problem->is_error);
  if (!fray_binding_is_stale (item, summary))
    return;
  gtk_label_set_text (GTK_LABEL (item->body), summary);
  fray_widget_set_name (toggle_of (item), summary);
}

static gboolean
is_unfolded (FrayBinding *item)
{
  return gtk_widget_get_first_child (item->widget) != gtk_widget_get_last_child (item->widget);
}

static void
toggle_card (FrayBinding *item)
{
  gboolean unfold = !is_unfolded (item);

  if (unfold) {
    fray_box_add (item->widget, fray_form_new (item->editor, fray_binding_route (item)));
  } else {
    fray_editor_flush_forms (item->editor);
    gtk_box_remove (GTK_BOX (item->widget), gtk_widget_get_last_child (item->widget));
  }
  gtk_image_set_from_icon_name (GTK_IMAGE (gtk_widget_get_prev_sibling (item->body)),
                                unfold ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (toggle_of (item)), GTK_ACCESSIBLE_STATE_EXPANDED, unfold, -1);
}

static GtkWidget *
open_card (FrayBinding *item, const char *route)
{
  if (!is_unfolded (item) && !g_str_equal (route, fray_binding_route (item)))
    toggle_card (item);
  return NULL;
}

/* The summary of an entrant, a choice's value or a card's copies says all that most people want. */
static gboolean
starts_unfolded (FrayBinding *list)
{
  if (list->shape->shorthand || g_str_equal (list->shape->name, "copy"))
    return FALSE;
  return fray_value_length (fray_binding_value (list)) <= MOST_UNFOLDED;
}

static GtkWidget *
card_new (FrayBinding *list, const char *route)
{
  FrayBinding *item = fray_binding_new (fray_widget_add_classes (fray_column_box_new (0), "fold"),
                                        list->editor, route, NULL, NULL);
  GtkWidget *head = fray_box_add (item->widget, fray_row_box_new (0));
  GtkWidget *content = fray_row_box_new (6);
  GtkWidget *toggle = fray_box_add (
    head, g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "hexpand", TRUE, NULL));

  fray_box_add (content, gtk_image_new_from_icon_name ("pan-end-symbolic"));
  item->body = fray_box_add (content, fray_label_new (NULL, NULL));
  item->shape = list->shape;
  item->open = open_card;
  item->shows_problems = TRUE;
  g_signal_connect_swapped (toggle, "clicked", G_CALLBACK (toggle_card), item);
  add_item_buttons (item, head);
  if (starts_unfolded (list))
    toggle_card (item);
  return fray_binding_start (item, refresh_card);
}

/* The list */

static GtkWidget *
item_new (FrayBinding *list, guint index)
{
  g_autofree char *route = fray_route_item (fray_binding_route (list), index);
  if (list->shape)
    return card_new (list, route);

  g_autofree char *title = g_strdup_printf ("%s %u", list->title, index + 1);
  FrayBinding *item = fray_binding_new (fray_row_box_new (0), list->editor, route, title, NULL);
  gtk_widget_set_hexpand (
    fray_box_add (item->widget, fray_form_control_new (list->editor, route, title, &list->kind)), TRUE);
  add_item_buttons (item, item->widget);
  return item->widget;
}

static guint
count_shown (FrayBinding *list)
{
  guint count = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (list->body); child;
       child = gtk_widget_get_next_sibling (child))
    count++;
  return count;
}

/* The widget of the row at @position, looked for from @first on; or NULL. */
static GtkWidget *
find_row_widget (FrayBinding *list, guint position, GtkWidget *first)
{
  GListModel *rows = G_LIST_MODEL (fray_row_get_list (list->row, list->path));
  g_autoptr (FrayRow) row = g_list_model_get_item (rows, position);
  GtkWidget *widget = first;

  while (widget && fray_binding_of (widget)->row != row)
    widget = gtk_widget_get_next_sibling (widget);
  return widget;
}

/* Shows @wanted items, or as many as it does already, or as many as there are. */
static void
show_items (FrayBinding *list, guint wanted)
{
  FrayValue *value = fray_binding_value (list);
  guint length = fray_value_kind (value) == FRAY_VALUE_LIST ? fray_value_length (value) : 0;
  guint count = MIN (length, MAX (wanted, count_shown (list)));
  GtkWidget *more_button = gtk_widget_get_next_sibling (list->body);
  GtkWidget *previous = NULL;

  for (guint i = 0; i < count; i++) {
    GtkWidget *next =
      previous ? gtk_widget_get_next_sibling (previous) : gtk_widget_get_first_child (list->body);
    GtkWidget *item = list->shape ? find_row_widget (list, i, next) : next;

    if (!item) {
      item = item_new (list, i);
      gtk_box_insert_child_after (GTK_BOX (list->body), item, previous);
    } else if (item != next) {
      gtk_box_reorder_child_after (GTK_BOX (list->body), item, previous);
    }
    previous = item;
  }
  while (gtk_widget_get_last_child (list->body) != previous)
    gtk_box_remove (GTK_BOX (list->body), gtk_widget_get_last_child (list->body));
  gtk_widget_set_visible (list->body, count > 0);
  gtk_widget_set_visible (more_button, count < length);
}

static void
refresh_list (FrayBinding *list)
{
  show_items (list, ITEMS_AT_A_TIME);
}

static void
on_show_more (FrayBinding *list)
{
  show_items (list, count_shown (list) + ITEMS_AT_A_TIME);
}

static GtkWidget *
open_list (FrayBinding *list, const char *route)
{
  const char *rest = route + strlen (fray_binding_route (list));
  if (g_str_has_prefix (rest, ".#"))
    show_items (list, (guint) g_ascii_strtoull (rest + 2, NULL, 10) + 1);
  return NULL;
}

/* Adding an item */

/* Where an item that is added will be. */
static char *
dup_next_route (FrayBinding *list)
{
  return fray_route_item (fray_binding_route (list), fray_value_length (fray_binding_value (list)));
}

/* Takes @item. The focus goes to its field @key, when that is given. */
static void
append (FrayBinding *list, FrayValue *item, const char *key)
{
  g_autoptr (FrayValue) items = fray_value_new_list ();
  g_autofree char *label = g_strdup_printf (_ ("Add to %s"), list->title);
  g_autofree char *route = dup_next_route (list);
  g_autofree char *field = key ? fray_route_key (route, key) : NULL;

  fray_value_append (items, item);
  fray_editor_edit (
    list->editor,
    fray_list_edit_insert (fray_binding_root (list), fray_binding_route (list), G_MAXUINT, items), label);
  fray_editor_reveal (list->editor, field ? field : route);
}

static FrayValue *
row_new (FrayBinding *list, const char *first)
{
  return fray_new_item (fray_binding_root (list), list->shape, first);
}

static void
on_picked (GtkWidget *button, const char *id, gpointer data)
{
  FrayBinding *list = data;

  if (!list->shape) {
    append (list, fray_value_new_string (id), NULL);
  } else if (list->shape->fields->kind == FRAY_FIELD_ID) {
    g_autofree char *unique = fray_id_from_name (id, fray_binding_value (list));
    FrayValue *row = row_new (list, unique);
    if (!g_str_equal (unique, id) && fray_shape_field (list->shape, "name"))
      fray_value_add_string (row, "name", id);
    append (list, row, NULL);
  } else {
    append (list, row_new (list, id), list->shape->shorthand ? NULL : list->shape->fields[1].key);
  }
}

/* A row that begins with a name is made by picking that name. */
static void
on_add (FrayBinding *list, GtkWidget *button)
{
  fray_editor_flush (list->editor);

  FrayValue *root = fray_binding_root (list);
  const FrayField *first = list->shape ? list->shape->fields : NULL;
  FrayInputKind kind = first ? fray_input_kind_of_field (first) : list->kind;
  g_autofree char *item = dup_next_route (list);
  g_autofree char *route = first ? fray_route_key (item, first->key) : g_strdup (item);

  if (kind.kind == FRAY_FIELD_REF) {
    FrayRowList *table = fray_pack_get_table (fray_editor_get_pack (list->editor), kind.detail);
    fray_picker_show_rows (button, NULL, list->title, NULL, table, NULL, on_picked, list);
    return;
  }

  GPtrArray *options = fray_input_kind_options (&kind, root);
  if (options)
    fray_picker_show (button, NULL, list->title, options, FRAY_NEW_NAMES_NONE, on_picked, list);
  else if (kind.kind == FRAY_FIELD_ID || kind.kind == FRAY_FIELD_NAME)
    fray_picker_show (button, NULL, list->title, fray_suggestions_list (root, route, &kind),
                      fray_suggestions_new_names (route, &kind), on_picked, list);
  else if (first)
    append (list, row_new (list, NULL), first->key);
  else if (kind.kind == FRAY_FIELD_FORMULA)
    append (list, fray_value_new_bool (TRUE), NULL);
  else
    append (list, fray_value_new_string (""), NULL);
}

GtkWidget *
fray_form_list_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  /* A look-up table's keys are types, to be picked. */
  gboolean holds_types = g_str_equal (field->key, "keys");
  FrayInputKind kind = { holds_types ? FRAY_FIELD_NAME : fray_field_item_kind (field->kind), field->detail };
  FrayBinding *list =
    fray_binding_new (fray_column_box_new (2), editor, route, fray_field_title (field), &kind);
  GtkWidget *more = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show More"), "has-frame", FALSE, NULL);

  list->shape = field->shape;
  list->open = open_list;
  fray_form_make_section (list, _ (field->help), G_CALLBACK (on_add));
  g_signal_connect_swapped (fray_box_add (list->widget, more), "clicked", G_CALLBACK (on_show_more), list);
  return fray_binding_start (list, refresh_list);
}
