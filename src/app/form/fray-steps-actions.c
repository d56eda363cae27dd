/* Adding, moving, nesting, copying and deleting steps, by menu, key or drag. */
#include "app/form/fray-steps-private.h"

#include "app/widgets/fray-dialogs.h"
#include "base/fray-json.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

typedef void (*Command) (FraySteps *self);

static FrayValue *
root_of (FraySteps *self)
{
  return fray_binding_root (self->binding);
}

/* Commands work on the whole selection, if @route is in it. */
static void
set_current (FraySteps *self, const char *route)
{
  if (!fray_steps_is_selected (self, route))
    fray_steps_select (self, NULL, 0);
  char *copy = g_strdup (self->first ? self->first : route);
  g_free (self->current);
  self->current = copy;
}

static guint
count_of (FraySteps *self)
{
  return MAX (self->count, 1);
}

/* Takes @root, which may be NULL for no change, and @route, from which @count steps are then selected. */
static void
finish (FraySteps *self, FrayValue *root, const char *label, char *route, guint count, gboolean open)
{
  if (root) {
    fray_editor_edit (self->binding->editor, root, label);
    fray_steps_go (self, route, open);
    fray_steps_select (self, route, count);
  }
  g_free (route);
}

static void
insert_at (FraySteps *self, const char *route, FrayValue *steps, const char *label, gboolean open)
{
  g_autofree char *list = fray_route_parent (route);
  finish (self, fray_list_edit_insert (root_of (self), list, fray_route_index (route), steps), label,
          g_strdup (route), fray_value_length (steps), open);
}

/* After the current step, or at the current place if no step is there. */
static char *
next_place (FraySteps *self)
{
  g_autofree char *list = fray_route_parent (self->current);
  return fray_route_item (list, fray_route_index (self->current) +
                                  (fray_path_get (root_of (self), self->current) ? count_of (self) : 0));
}

static void
on_verb_picked (GtkWidget *row, const char *verb, gpointer data)
{
  FraySteps *self = data;
  g_autoptr (FrayValue) steps = fray_value_new_list ();
  FrayValue *step = fray_value_append (steps, fray_value_new_map ());

  fray_value_add_string (step, "do", verb);
  for (const FrayField *field = fray_schema_verb (verb)->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_STEPS && field->required)
      fray_value_add (step, field->key, fray_value_new_list ());
  insert_at (self, self->current, steps, _ ("Add a step"), TRUE);
}

void
fray_steps_show_palette (FraySteps *self, GtkWidget *row, const char *route)
{
  fray_steps_select (self, NULL, 0);
  set_current (self, route);
  fray_picker_show (row, NULL, _ ("Find a verb or a rule"), fray_form_verbs (root_of (self), route),
                    FRAY_NEW_NAMES_NONE, on_verb_picked, self);
}

static GtkWidget *
current_row (FraySteps *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list));
  while (row &&
         !(fray_binding_of (row) && g_str_equal (fray_binding_route (fray_binding_of (row)), self->current)))
    row = gtk_widget_get_next_sibling (row);
  return row ? row : GTK_WIDGET (self);
}

static void
add_after (FraySteps *self)
{
  g_autofree char *route = next_place (self);
  fray_steps_show_palette (self, current_row (self), route);
}

static void
add_before (FraySteps *self)
{
  g_autofree char *route = g_strdup (self->current);
  fray_steps_show_palette (self, current_row (self), route);
}

static void
shift (FraySteps *self, int direction)
{
  char *landed = NULL;
  FrayValue *root = fray_list_edit_shift (root_of (self), self->current, count_of (self), direction, &landed);
  finish (self, root, ngettext ("Move a step", "Move steps", count_of (self)), landed, count_of (self),
          FALSE);
}

static void
move_up (FraySteps *self)
{
  shift (self, -1);
}

static void
move_down (FraySteps *self)
{
  shift (self, 1);
}

static void
move_to (FraySteps *self, const char *route, guint count, const char *list, guint index)
{
  char *landed = NULL;
  FrayValue *root = fray_list_edit_move (root_of (self), route, count, list, index, &landed);
  finish (self, root, ngettext ("Move a step", "Move steps", count), landed, count, FALSE);
}

/* The first list of steps inside the step at @route, or with @last the last one that shows; NULL if it has
 * none. */
static char *
body_of (FraySteps *self, const char *route, gboolean last)
{
  FrayPlace place = fray_place_find (root_of (self), route);
  const char *key = NULL;

  for (const FrayField *field = place.value && place.shape ? place.shape->fields : NULL; field && field->key;
       field++)
    if (field->kind == FRAY_FIELD_STEPS &&
        (!key || (last && fray_value_length (fray_value_get (place.value, field->key)))))
      key = field->key;
  return key ? fray_route_key (route, key) : NULL;
}

static void
nest (FraySteps *self)
{
  g_autofree char *list = fray_route_parent (self->current);
  g_autofree char *above = fray_route_index (self->current) > 0
                             ? fray_route_item (list, fray_route_index (self->current) - 1)
                             : NULL;
  g_autofree char *body = above ? body_of (self, above, TRUE) : NULL;

  if (body)
    move_to (self, self->current, count_of (self), body, G_MAXUINT);
  else
    fray_dialogs_toast (GTK_WIDGET (self), _ ("The step above holds no steps"));
}

static void
unnest (FraySteps *self)
{
  g_autofree char *list = fray_route_parent (self->current);
  g_autofree char *holder = fray_route_parent (list);
  g_autofree char *outer = fray_route_parent (holder);

  if (!g_str_equal (list, fray_binding_route (self->binding)))
    move_to (self, self->current, count_of (self), outer, fray_route_index (holder) + 1);
}

static void
copy (FraySteps *self)
{
  g_autoptr (FrayValue) steps = fray_list_edit_get (root_of (self), self->current, count_of (self));
  g_autofree char *text = fray_json_write_line (self->count ? steps : fray_value_at (steps, 0));
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static void
delete_step (FraySteps *self)
{
  g_autofree char *list = fray_route_parent (self->current);
  int index = fray_route_index (self->current);
  gboolean last = index + count_of (self) == fray_value_length (fray_path_get (root_of (self), list));

  finish (self, fray_list_edit_remove (root_of (self), self->current, count_of (self)),
          ngettext ("Delete a step", "Delete steps", count_of (self)),
          fray_route_item (list, MAX (index - last, 0)), 1, FALSE);
}

static void
cut (FraySteps *self)
{
  copy (self);
  delete_step (self);
}

static void
duplicate (FraySteps *self)
{
  g_autoptr (FrayValue) steps = fray_list_edit_get (root_of (self), self->current, count_of (self));
  g_autofree char *route = next_place (self);

  insert_at (self, route, steps, ngettext ("Duplicate a step", "Duplicate steps", count_of (self)), FALSE);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (FraySteps) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (FrayValue) value = text ? fray_json_parse_text (text, NULL) : NULL;
  g_autoptr (FrayValue) steps =
    fray_value_kind (value) == FRAY_VALUE_LIST ? fray_value_ref (value) : fray_value_new_list ();

  if (!gtk_widget_get_root (GTK_WIDGET (self)))
    return;
  if (steps != value)
    fray_value_append (steps, fray_value_ref (value));

  gboolean valid = fray_value_length (steps) > 0;
  FRAY_VALUE_EACH (step, steps)
    valid = valid && fray_value_get_string (step, "do");
  g_autofree char *route = next_place (self);
  if (valid)
    insert_at (self, route, steps, _ ("Paste steps"), FALSE);
  else
    fray_dialogs_toast (GTK_WIDGET (self), _ ("The clipboard holds no steps"));
}

static void
paste (FraySteps *self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_clipboard_read,
                                 g_object_ref (self));
}

static const struct {
  const char *action, *label, *keys;
  Command run;
  gboolean needs_step, starts_section;
} commands[] = {
  { "steps.add-after", N_ ("_Add a Step Below…"), "Insert", add_after, FALSE, TRUE },
  { "steps.add-before", N_ ("Add a Step A_bove…"), "<Shift>Insert", add_before },
  { "steps.up", N_ ("Move _Up"), "<Alt>Up", move_up, TRUE, TRUE },
  { "steps.down", N_ ("Move Do_wn"), "<Alt>Down", move_down, TRUE },
  { "steps.nest", N_ ("Move _Into the Step Above"), "<Alt>Right", nest, TRUE },
  { "steps.unnest", N_ ("Move _Out"), "<Alt>Left", unnest, TRUE },
  { "steps.cut", N_ ("Cu_t"), "<Control>x", cut, TRUE, TRUE },
  { "steps.copy", N_ ("_Copy"), "<Control>c", copy, TRUE },
  { "steps.paste", N_ ("_Paste"), "<Control>v", paste },
  { "steps.duplicate", N_ ("Dup_licate"), "<Control>d", duplicate, TRUE },
  { "steps.delete", N_ ("_Delete"), "Delete", delete_step, TRUE },
};

static void
run_command (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FraySteps *self = FRAY_STEPS (widget);

  fray_editor_flush (self->binding->editor);
  for (guint i = 0; self->current && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].action, action) &&
        (!commands[i].needs_step || fray_path_get (root_of (self), self->current)))
      commands[i].run (self);
}

void
fray_steps_install_actions (GtkWidgetClass *klass)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_install_action (klass, commands[i].action, NULL, run_command);
}

/* The menu hangs on the editor and not on the line, which its command may rebuild. */
void
fray_steps_show_menu (FraySteps *self, GtkWidget *row, double x, double y)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) section = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autoptr (GMenuItem) item = g_menu_item_new (_ (commands[i].label), commands[i].action);
    if (commands[i].starts_section) {
      g_clear_object (&section);
      section = g_menu_new ();
      g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
    }
    g_menu_item_set_attribute (item, "accel", "s", commands[i].keys);
    g_menu_append_item (section, item);
  }
  gtk_widget_grab_focus (row);
  set_current (self, fray_binding_route (fray_binding_of (row)));
  gtk_widget_translate_coordinates (row, GTK_WIDGET (self), x, y, &x, &y);
  fray_widget_popup_menu (GTK_WIDGET (self), G_MENU_MODEL (menu), x, y);
}

static GtkWidget *
row_of (gpointer controller)
{
  return gtk_event_controller_get_widget (controller);
}

static gboolean
on_key (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType state, FraySteps *self)
{
  g_autoptr (GtkWidget) row = g_object_ref (row_of (controller));

  if (!gtk_widget_is_focus (row))
    return FALSE;
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK)) {
    fray_steps_show_menu (self, row, 40, gtk_widget_get_height (row));
    return TRUE;
  }
  /* Many keyboards have no Insert. */
  if (key == GDK_KEY_plus || key == GDK_KEY_KP_Add) {
    key = GDK_KEY_Insert;
    state = 0;
  }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    guint wanted = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse (commands[i].keys, &wanted, &modifiers);
    if (gdk_keyval_to_lower (key) == wanted &&
        (state & gtk_accelerator_get_default_mod_mask ()) == modifiers) {
      set_current (self, fray_binding_route (fray_binding_of (row)));
      run_command (GTK_WIDGET (self), commands[i].action, NULL);
      return TRUE;
    }
  }
  return FALSE;
}

static void
on_secondary (GtkGestureClick *gesture, int presses, double x, double y, FraySteps *self)
{
  fray_steps_show_menu (self, row_of (gesture), x, y);
}

/* A step travels as its line, which no entry or other program will take. */
static GdkContentProvider *
on_drag_prepare (GtkDragSource *source, double x, double y, FraySteps *self)
{

  g_autoptr (GdkPaintable) live = gtk_widget_paintable_new (row_of (source));
  g_autoptr (GdkPaintable) icon = gdk_paintable_get_current_image (live);

  gtk_drag_source_set_icon (source, icon, (int) x, (int) y);
  return gdk_content_provider_new_typed (GTK_TYPE_LIST_BOX_ROW, row_of (source));
}

static gboolean
is_below (GtkWidget *row, double y)
{
  return fray_binding_of (row)->body && y > gtk_widget_get_height (row) / 2.0;
}

static GdkDragAction
on_drop_motion (GtkDropTarget *target, double x, double y, FraySteps *self)
{
  fray_widget_set_class (row_of (target), "drop-below", is_below (row_of (target), y));
  return GDK_ACTION_MOVE;
}

/* Just below a step that holds steps is inside it. */
static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, FraySteps *self)
{
  g_autoptr (GtkWidget) row = g_object_ref (row_of (target));
  const char *route = fray_binding_route (fray_binding_of (row));
  gboolean below = is_below (row, y);
  g_autofree char *body = below ? body_of (self, route, FALSE) : NULL;
  g_autofree char *list = fray_route_parent (route);

  FrayBinding *dragged = fray_binding_of (g_value_get_object (value));

  /* A route means nothing in another window's pack. */
  if (!dragged || dragged->editor != self->binding->editor)
    return FALSE;
  fray_editor_flush (self->binding->editor);
  FraySteps *source = FRAY_STEPS (gtk_widget_get_ancestor (dragged->widget, FRAY_TYPE_STEPS));
  if (!source)
    return FALSE;
  set_current (source, fray_binding_route (dragged));
  move_to (self, source->current, count_of (source), body ? body : list,
           body ? 0 : fray_route_index (route) + below);
  return TRUE;
}

void
fray_steps_add_controllers (FraySteps *self, GtkWidget *row, gboolean is_step)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkDropTarget *drop = gtk_drop_target_new (GTK_TYPE_LIST_BOX_ROW, GDK_ACTION_MOVE);
  GtkGesture *secondary = gtk_gesture_click_new ();

  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (row, keys);

  g_signal_connect (drop, "motion", G_CALLBACK (on_drop_motion), self);
  g_signal_connect (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (drop));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect (secondary, "pressed", G_CALLBACK (on_secondary), self);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (secondary));
  if (is_step) {
    GtkDragSource *drag = gtk_drag_source_new ();
    fray_steps_add_selecting (self, row);
    gtk_drag_source_set_actions (drag, GDK_ACTION_MOVE);
    g_signal_connect (drag, "prepare", G_CALLBACK (on_drag_prepare), self);
    gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (drag));
  }
}
