/* Steps as numbered lines. The line that is opened has its form below it. */
#include "app/form/fray-steps-private.h"

#include "syntax/fray-listing.h"

#include <glib/gi18n.h>

#define INDENT 16

G_DEFINE_FINAL_TYPE (FraySteps, fray_steps, GTK_TYPE_BOX)

typedef enum { LINE_STEP, LINE_ELSE, LINE_END } LineKind;

typedef struct {
  LineKind kind;
  guint depth;
  char *route;
} Line;

static void
clear_line (gpointer line)
{
  g_free (((Line *) line)->route);
}

static void
add_line (GArray *lines, LineKind kind, guint depth, char *route)
{
  Line line = { kind, depth, route };
  g_array_append_val (lines, line);
}

/* A list ends in a line for adding a step: at the top, when it is empty, and while a step in it is open. */
static void
flatten (FraySteps *self, GArray *lines, FrayValue *steps, const char *list, guint depth)
{
  if (fray_value_kind (steps) != FRAY_VALUE_LIST)
    steps = NULL;
  FRAY_VALUE_EACH (step, steps) {
    char *route = fray_route_item (list, step_index);
    add_line (lines, LINE_STEP, depth, route);
    for (const FrayField *field = fray_schema_verb (fray_value_get_string (step, "do"))->fields; field->key;
         field++) {
      FrayValue *body = fray_value_get (step, field->key);
      if (field->kind != FRAY_FIELD_STEPS ||
          !(field->required || fray_value_length (body) || g_strcmp0 (route, self->opened) == 0))
        continue;
      g_autofree char *inner = fray_route_key (route, field->key);
      if (!field->required)
        add_line (lines, LINE_ELSE, depth, g_strdup (inner));
      flatten (self, lines, body, inner, depth + 1);
    }
  }
  g_autofree char *open_list = self->opened ? fray_route_parent (self->opened) : NULL;
  if (depth == 0 || fray_value_length (steps) == 0 || g_strcmp0 (open_list, list) == 0)
    add_line (lines, LINE_END, depth, fray_route_item (list, fray_value_length (steps)));
}

static FraySteps *
steps_of (FrayBinding *line)
{
  return FRAY_STEPS (gtk_widget_get_ancestor (line->widget, FRAY_TYPE_STEPS));
}

static void
on_line_menu (FrayBinding *line)
{
  fray_steps_show_menu (steps_of (line), line->widget, gtk_widget_get_width (line->widget) - 16,
                        gtk_widget_get_height (line->widget));
}

static GtkWidget *
row_new (FraySteps *self, const Line *line, guint number)
{
  GtkWidget *box = fray_row_box_new (8), *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *digits = line->kind == LINE_STEP ? g_strdup_printf ("%u", number) : g_strdup ("");
  GtkWidget *text = fray_wrapped_label_new (line->kind == LINE_ELSE  ? _ ("else:")
                                            : line->kind == LINE_END ? _ ("Add a step…")
                                                                     : NULL,
                                            line->kind == LINE_END ? "adder" : "code");

  fray_box_add (box,
                fray_widget_add_classes (g_object_new (GTK_TYPE_LABEL, "label", digits, "width-chars", 2,
                                                       "xalign", 1.0, "valign", GTK_ALIGN_BASELINE, NULL),
                                         "dim-label caption numeric"));
  g_object_set (fray_box_add (box, text), "hexpand", TRUE, "margin-start",
                (int) MIN (line->depth, 12) * INDENT, "valign", GTK_ALIGN_BASELINE, NULL);
  if (line->kind == LINE_ELSE) {
    /* It takes the focus, or Tab would leave the list here. */
    g_object_set (row, "activatable", FALSE, NULL);
    fray_widget_set_name (row, _ ("else:"));
    return row;
  }

  FrayBinding *binding = fray_binding_new (row, self->binding->editor, line->route, NULL, NULL);
  if (line->kind == LINE_STEP) {
    binding->body = text;
    g_object_set (fray_widget_add_classes (fray_form_add_button (binding, box, "view-more-symbolic",
                                                                 _ ("Step Menu"), G_CALLBACK (on_line_menu)),
                                           "on-hover"),
                  "focusable", FALSE, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class (row, "item");
  } else {
    fray_widget_set_name (row, _ ("Add a step…"));
  }
  fray_steps_add_controllers (self, row, line->kind == LINE_STEP);
  return row;
}

static void
rebuild (FraySteps *self, const GArray *lines)
{
  guint number = 0;

  fray_steps_select (self, NULL, 0);
  fray_container_clear (self->list);
  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index (lines, Line, i);
    number += line->kind == LINE_STEP;
    GtkWidget *row = row_new (self, line, number);
    gtk_list_box_append (self->list, row);
    if (line->kind == LINE_STEP && g_strcmp0 (line->route, self->opened) == 0) {
      gtk_widget_add_css_class (row, "opened");
      gtk_list_box_append (
        self->list, fray_widget_add_classes (g_object_new (GTK_TYPE_LIST_BOX_ROW, "child",
                                                           fray_form_new (self->binding->editor, line->route),
                                                           "activatable", FALSE, "focusable", FALSE, NULL),
                                             "step-form"));
    }
  }
}

static void
show_text (FrayBinding *line, const char *text)
{
  const FrayProblem *problem = fray_editor_find_problem (line->editor, fray_binding_route (line));
  /* A problem in a step inside this one belongs to that step. */
  gboolean own = problem && !strchr (problem->path + strlen (fray_binding_route (line)), '#');

  fray_widget_set_class (line->body, "error", own && problem->is_error);
  fray_widget_set_class (line->body, "warning", own && !problem->is_error);
  if (g_strcmp0 (gtk_widget_get_tooltip_text (line->widget), own ? problem->message : NULL) != 0)
    gtk_widget_set_tooltip_text (line->widget, own ? problem->message : NULL);
  if (!fray_binding_is_stale (line, text))
    return;

  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *verb = fray_value_get_string (fray_binding_value (line), "do");
  const char *found = verb && *verb ? strstr (text, verb) : NULL;
  if (found) {
    PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);
    bold->start_index = found - text;
    bold->end_index = bold->start_index + strcspn (found, " :,");
    pango_attr_list_insert (attributes, bold);
  }
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (line->body, "label", text, "attributes", attributes, NULL);
  fray_widget_set_name (line->widget, text);
}

/* The nearest ancestor's steps, unless one on the way makes "steps" stand for a rule of its own. */
static char *
inherited_path (FrayBinding *binding, const char **name)
{
  const FrayLineage *lineage = fray_row_get_lineage (binding->row);
  g_auto (GStrv) parts = g_strsplit (fray_binding_route (binding), ".", 2);

  for (guint i = 1; i < lineage->length && !fray_binding_value (binding); i++) {
    FrayValue *row = lineage->rows[i];
    const char *rule = fray_value_get_string (row, "steps_define");
    *name = fray_value_name (row);
    if (rule || fray_value_get (row, "steps"))
      return g_strjoin (".", parts[0], fray_value_get_string (row, "id"), rule ? "rules" : "steps", rule,
                        NULL);
  }
  return NULL;
}

static void
show_inherited (FraySteps *self)
{
  const char *name = NULL;
  g_autofree char *path = inherited_path (self->binding, &name);

  gtk_widget_set_visible (self->inherited, path != NULL);
  if (!path)
    return;
  g_autofree char *text = g_strdup_printf (_ ("Does as %s does, until it has steps of its own"), name);
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->inherited))), text);
  fray_widget_set_name (self->inherited, text);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->inherited), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->inherited), "win.show-place");
}

/* The open step stays open when the row moves. */
static void
follow_row (FraySteps *self)
{
  const char *route = fray_binding_route (self->binding);

  if (self->opened) {
    g_autofree char *old = self->opened;
    self->opened = g_strconcat (route, old + strlen (self->route), NULL);
  }
  g_free (self->route);
  self->route = g_strdup (route);
}

static void
refresh (FrayBinding *binding)
{
  FraySteps *self = FRAY_STEPS (binding->widget);

  follow_row (self);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  g_autoptr (GString) signature = g_string_new (self->opened);

  g_array_set_clear_func (lines, clear_line);
  flatten (self, lines, fray_binding_value (binding), fray_binding_route (binding), 0);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (signature, " %d%s", g_array_index (lines, Line, i).kind,
                            g_array_index (lines, Line, i).route);
  if (fray_binding_is_stale (binding, signature->str))
    rebuild (self, lines);
  show_inherited (self);

  /* The listing has the steps in the same order, among lines of other kinds. */
  g_autoptr (FrayListing) listing =
    fray_listing_new (fray_binding_root (binding), fray_binding_route (binding));
  guint next = 0;
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list)); row;
       row = gtk_widget_get_next_sibling (row)) {
    FrayBinding *line = fray_binding_of (row);
    while (line && line->body && next < listing->lines->len) {
      const FrayListingLine *listed = &g_array_index (listing->lines, FrayListingLine, next++);
      if (listed->path && fray_route_within (listed->path, fray_binding_route (binding))) {
        show_text (line, listed->text);
        break;
      }
    }
  }
}

/* The innermost line that @route is in. */
static FrayBinding *
line_at (FraySteps *self, const char *route)
{
  FrayBinding *found = NULL;
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list)); row;
       row = gtk_widget_get_next_sibling (row))
    if (fray_binding_of (row) && fray_route_within (route, fray_binding_route (fray_binding_of (row))))
      found = fray_binding_of (row);
  return found;
}

static void
set_opened (FraySteps *self, const char *route)
{
  char *copy = g_strdup (route);
  g_free (self->opened);
  self->opened = copy;
  refresh (self->binding);
}

static GtkWidget *
open_steps (FrayBinding *binding, const char *route)
{
  FraySteps *self = FRAY_STEPS (binding->widget);
  FrayBinding *line = line_at (self, route);

  if (line && line->body && !g_str_equal (fray_binding_route (line), route))
    set_opened (self, fray_binding_route (line));
  return fray_form_first_focusable (GTK_WIDGET (self->list));
}

/* The first argument that is missing, or else the first of all. */
static char *
first_argument (FraySteps *self, const char *route)
{
  FrayValue *root = fray_binding_root (self->binding);
  FrayPlace place = fray_place_find (root, route);
  FrayValue *params = place.shape->open ? fray_form_step_params (root, route) : NULL;
  const char *first = NULL;

  for (const FrayField *field = place.shape->fields + 2; field->key; field++) {
    gboolean leads =
      field == place.shape->fields + 2 && field->kind == FRAY_FIELD_FORMULA && !place.shape->open;
    if (field->kind == FRAY_FIELD_STEPS ||
        !(leads || field->required || fray_value_get (place.value, field->key) ||
          field->kind == FRAY_FIELD_MESSAGE))
      continue;
    if (field->required && !fray_value_get (place.value, field->key))
      return fray_route_key (route, field->key);
    first = first ? first : field->key;
  }
  first = first ? first : fray_value_get_string (fray_value_at (params, 0), "id");
  return fray_route_key (route, first ? first : "do");
}

void
fray_steps_go (FraySteps *self, const char *borrowed, gboolean open)
{
  g_autofree char *route = g_strdup (borrowed);
  g_autofree char *argument = open ? first_argument (self, route) : NULL;

  set_opened (self, open ? route : NULL);
  fray_editor_reveal (self->binding->editor, argument ? argument : route);
}

static void
on_row_activated (FraySteps *self, GtkWidget *row)
{
  FrayBinding *line = fray_binding_of (row);

  fray_editor_flush (self->binding->editor);
  fray_steps_select (self, NULL, 0);
  if (line->body)
    fray_steps_go (self, fray_binding_route (line), g_strcmp0 (fray_binding_route (line), self->opened) != 0);
  else
    fray_steps_show_palette (self, row, fray_binding_route (line));
}

static gboolean
on_key (FraySteps *self, guint key)
{
  if (key != GDK_KEY_Escape || !self->opened)
    return FALSE;
  fray_steps_go (self, self->opened, FALSE);
  return TRUE;
}

static void
finalize (GObject *object)
{
  g_free (FRAY_STEPS (object)->route);
  g_free (FRAY_STEPS (object)->opened);
  g_free (FRAY_STEPS (object)->current);
  g_free (FRAY_STEPS (object)->first);
  G_OBJECT_CLASS (fray_steps_parent_class)->finalize (object);
}

static void
fray_steps_class_init (FrayStepsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  fray_steps_install_actions (GTK_WIDGET_CLASS (klass));
}

static void
fray_steps_init (FraySteps *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->list = GTK_LIST_BOX (fray_widget_add_classes (gtk_list_box_new (), "steps"));
  gtk_list_box_set_selection_mode (self->list, GTK_SELECTION_NONE);
  fray_widget_set_name (self->list, _ ("Steps"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

GtkWidget *
fray_steps_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  FraySteps *self =
    g_object_new (FRAY_TYPE_STEPS, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);

  self->binding = fray_binding_new (GTK_WIDGET (self), editor, route, _ ("Steps"), NULL);
  self->binding->open = open_steps;
  self->binding->shows_whole_pack = TRUE;
  self->binding->shows_problems = TRUE;
  self->route = g_strdup (route);
  fray_form_make_section (self->binding, _ (field->help), NULL);
  self->inherited =
    fray_box_add (self->binding->body, fray_widget_add_classes (g_object_new (GTK_TYPE_BUTTON, "child",
                                                                              fray_label_new (NULL, NULL),
                                                                              "has-frame", FALSE, NULL),
                                                                "quiet"));
  fray_box_add (self->binding->body, GTK_WIDGET (self->list));
  return fray_binding_start (self->binding, refresh);
}
