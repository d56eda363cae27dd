/* One row of a fighter's AI table. It edits an ordinary line of a strategy; see assist/fray-ai-lines.h. */
#include "app/form/fray-form-levels.h"

#include "assist/fray-ai-lines.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>
#include <math.h>

#define TYPED "\n" /* The id of the option that shows the formula. No formula is just that. */

/* The inspector is narrow, so the condition and the target stand under the rest. */
enum { SKILL, WEIGHT, CHANCE, MENU, CONDITION, TARGET };

typedef struct {
  FrayBinding *binding;
  FrayRow *fighter;
  GtkWidget *skill, *condition, *target, *chance; /* Labels. */
  GtkWidget *target_button;
  GtkWidget *typed_if, *typed_score; /* Each holds an entry, once that is needed. */
} Line;

static Line *
line_of (gpointer widget)
{
  return g_object_get_data (widget, "line");
}

static void
line_free (gpointer data)
{
  g_object_unref (((Line *) data)->fighter);
  g_free (data);
}

static gboolean
picks_target (Line *self, const char *skill)
{
  FrayValue *root = fray_binding_root (self->binding);
  const char *question = fray_value_get_string (fray_binding_value (self->binding), "question");

  return fray_ai_picks_target (root, fray_value_find (fray_value_get (root, "questions"), question), skill);
}

static void
set_key (Line *self, const char *key, FrayValue *value)
{
  g_autofree char *route = fray_route_key (fray_binding_route (self->binding), key);
  fray_editor_set (self->binding->editor, route, value);
}

/* Shows the formula @key of the line in @box, and returns its entry. */
static GtkWidget *
show_formula (Line *self, GtkWidget *box, const char *key)
{
  const FrayField *field = fray_shape_field (fray_row_get_shape (self->binding->row), key);
  g_autofree char *route = fray_route_key (fray_binding_route (self->binding), key);
  const char *title = fray_field_title (field);

  if (!gtk_widget_get_first_child (box))
    fray_box_add (
      box, fray_form_line_new (title, _ (field->help),
                               fray_form_entry_new (self->binding->editor, route, title,
                                                    &(FrayInputKind){ FRAY_FIELD_FORMULA }, NULL, FALSE)));
  gtk_widget_set_visible (box, TRUE);
  return fray_form_first_focusable (box);
}

/* The skill. */

void
fray_ai_pick_skill (GtkWidget *button, FrayRow *fighter, FrayPicked picked, gpointer data)
{
  FrayValue *root = fray_row_get_root (fighter), *skills = fray_value_get (root, "skills");
  g_autoptr (GPtrArray) own = fray_ai_list_skills (root, fray_row_get_value (fighter));
  GPtrArray *options = fray_options_new ();

  for (guint i = 0; i < own->len; i++)
    fray_options_add (options, own->pdata[i], fray_value_name (fray_value_find (skills, own->pdata[i])),
                      NULL);
  fray_options_add (options, "", _ ("Any skill"), _ ("Each of its options has the line’s weight"));
  FRAY_VALUE_EACH (skill, skills) {
    const char *id = fray_row_value_id (skill);
    if (id && !fray_value_get_bool (skill, "abstract") &&
        !g_ptr_array_find_with_equal_func (own, id, g_str_equal, NULL))
      fray_options_add (options, id, fray_value_name (skill), _ ("It is given this skill too"));
  }
  fray_picker_show (button, NULL, _ ("Find a skill"), options, FRAY_NEW_NAMES_NONE, picked, data);
}

FrayValue *
fray_ai_give_skill (FrayValue *root, FrayRow *fighter, const char *skill)
{
  FrayValue *row = fray_row_get_value (fighter);

  if (!root || !*skill || fray_value_has_string (fray_value_get (row, "skills"), skill) ||
      fray_value_get (fray_value_get (row, "learns"), skill))
    return root;

  g_autoptr (FrayValue) old = root, ids = fray_value_new_list ();
  g_autofree char *route = fray_row_dup_route (fighter);
  g_autofree char *list = fray_route_key (route, "skills");
  fray_value_append (ids, fray_value_new_string (skill));
  return fray_list_edit_insert (old, list, G_MAXUINT, ids);
}

static void
on_skill_picked (GtkWidget *button, const char *id, gpointer data)
{
  Line *self = data;
  FrayBinding *binding = self->binding;
  g_autofree char *skill = NULL, *condition = NULL;

  if (!fray_binding_is_in_pack (binding))
    return;
  fray_ai_split (fray_binding_root (binding), fray_binding_value (binding), &skill, &condition);

  g_autofree char *route = fray_route_key (fray_binding_route (binding), "if");
  FrayValue *root =
    fray_path_set (fray_binding_root (binding), route, fray_ai_join (*id ? id : NULL, condition), NULL);
  fray_editor_edit (binding->editor, fray_ai_give_skill (root, self->fighter, id),
                    _ ("Change a line’s skill"));
}

static void
on_skill_clicked (Line *self, GtkWidget *button)
{
  fray_editor_flush (self->binding->editor);
  fray_ai_pick_skill (button, self->fighter, on_skill_picked, self);
}

/* The condition. */

static gboolean
has_words (const char *title, GStrv words)
{
  g_autofree char *folded = g_utf8_casefold (title, -1);

  for (; *words; words++)
    if (!strstr (folded, *words))
      return FALSE;
  return TRUE;
}

/* A number among what is typed takes the place of the usual numbers. */
static GPtrArray *
search_conditions (const char *typed, gpointer data)
{
  Line *self = data;
  g_autofree char *plain = g_utf8_normalize (typed, -1, G_NORMALIZE_NFKC);
  g_autofree char *folded = g_utf8_casefold (plain, -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  const char *digits = strpbrk (folded, "0123456789");
  g_autofree char *skill = NULL, *condition = NULL;
  GPtrArray *options = fray_options_new ();

  if (!fray_binding_is_in_pack (self->binding))
    return options;

  FrayValue *root = fray_binding_root (self->binding);
  fray_ai_split (root, fray_binding_value (self->binding), &skill, &condition);

  g_autoptr (GArray) presets = fray_ai_list_conditions (
    root, picks_target (self, skill), digits ? (double) g_ascii_strtoull (digits, NULL, 10) : NAN);
  for (guint i = 0; i < presets->len; i++) {
    const FrayAiPreset *preset = &g_array_index (presets, FrayAiPreset, i);
    if (has_words (preset->title, words))
      fray_options_add (options, preset->formula, preset->title, NULL);
  }
  fray_options_add (options, TYPED, _ ("Formula…"), _ ("Type any condition"));
  return options;
}

static void
on_condition_picked (GtkWidget *button, const char *formula, gpointer data)
{
  Line *self = data;
  g_autofree char *skill = NULL, *condition = NULL;

  if (!fray_binding_is_in_pack (self->binding))
    return;
  if (g_str_equal (formula, TYPED)) {
    GtkWidget *entry = show_formula (self, self->typed_if, "if");
    gtk_widget_grab_focus (entry);
    gtk_editable_set_position (GTK_EDITABLE (entry), -1);
    return;
  }
  fray_ai_split (fray_binding_root (self->binding), fray_binding_value (self->binding), &skill, &condition);
  gtk_widget_set_visible (self->typed_if, FALSE);
  set_key (self, "if", fray_ai_join (skill, formula));
  fray_binding_invalidate (self->binding);
}

static void
on_condition_clicked (Line *self, GtkWidget *button)
{
  fray_editor_flush (self->binding->editor);
  fray_picker_show_search (button, NULL, _ ("Find a condition, or type its number"), search_conditions,
                           on_condition_picked, self);
}

/* The target. */

static void
on_target_picked (GtkWidget *button, const char *formula, gpointer data)
{
  Line *self = data;

  if (!fray_binding_is_in_pack (self->binding))
    return;
  if (g_str_equal (formula, TYPED)) {
    gtk_widget_grab_focus (show_formula (self, self->typed_score, "score"));
    return;
  }
  gtk_widget_set_visible (self->typed_score, FALSE);
  set_key (self, "score", *formula ? fray_value_new_string (formula) : NULL);
}

static void
on_target_clicked (Line *self, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (self->binding->editor);

  g_autoptr (GArray) presets = fray_ai_list_targets (fray_binding_root (self->binding));
  for (guint i = 0; i < presets->len; i++)
    fray_options_add (options, g_array_index (presets, FrayAiPreset, i).formula,
                      g_array_index (presets, FrayAiPreset, i).title, NULL);
  fray_options_add (options, TYPED, _ ("Formula…"),
                    _ ("Type a score; the “target” with the highest is picked"));
  fray_picker_show (button, NULL, _ ("Target"), options, FRAY_NEW_NAMES_NONE, on_target_picked, self);
}

/* The menu. */

/* Moves the line past the next one of the table, over any lines for other questions. */
static void
move_line (Line *self, int direction)
{
  GtkWidget *widget = self->binding->widget;
  GtkWidget *next =
    direction < 0 ? gtk_widget_get_prev_sibling (widget) : gtk_widget_get_next_sibling (widget);
  g_autofree char *route = g_strdup (fray_binding_route (self->binding));
  g_autoptr (FrayValue) root = fray_value_ref (fray_binding_root (self->binding));

  if (!next || !line_of (next))
    return;
  for (int end = fray_route_index (fray_binding_route (line_of (next)->binding));
       root && fray_route_index (route) != end;) {
    g_autofree char *from = g_steal_pointer (&route);
    g_autoptr (FrayValue) before = g_steal_pointer (&root);
    root = fray_list_edit_shift (before, from, 1, direction, &route);
  }
  fray_editor_edit (self->binding->editor, g_steal_pointer (&root), _ ("Move a line"));
}

static void
on_command_picked (GtkWidget *button, const char *command, gpointer data)
{
  Line *self = data;

  if (!fray_binding_is_in_pack (self->binding))
    return;
  if (g_str_equal (command, "remove")) {
    fray_binding_set (self->binding, NULL);
  } else if (g_str_equal (command, "show")) {
    g_autofree char *route = g_strdup (fray_binding_route (self->binding));
    fray_editor_show (self->binding->editor, route);
  } else {
    move_line (self, g_str_equal (command, "up") ? -1 : 1);
  }
}

static void
on_menu_clicked (FrayBinding *binding, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (binding->editor);
  fray_options_add (options, "remove", _ ("Remove"), NULL);
  fray_options_add (options, "up", _ ("Move Up"), NULL);
  fray_options_add (options, "down", _ ("Move Down"), NULL);
  fray_options_add (options, "show", _ ("Show in Strategies"), NULL);
  fray_picker_show (button, NULL, _ ("Line"), options, FRAY_NEW_NAMES_NONE, on_command_picked,
                    line_of (binding->widget));
}

/* The row. */

static void
set_label (GtkWidget *label, const char *text)
{
  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_widget_set_tooltip_text (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON), text);
}

static void
refresh (FrayBinding *binding)
{
  Line *self = line_of (binding->widget);
  FrayValue *root = fray_binding_root (binding), *line = fray_binding_value (binding);
  g_autofree char *skill = NULL, *condition = NULL;

  fray_ai_split (root, line, &skill, &condition);

  const char *score = fray_value_get_string (line, "score");
  g_autofree char *condition_title = fray_ai_name_condition (root, condition);
  g_autofree char *target_title = fray_ai_name_target (root, score ? score : "");
  gboolean passes = fray_value_get_bool (line, "pass"), has_target = !passes && picks_target (self, skill);

  if (skill)
    set_label (self->skill, fray_value_name (fray_value_find (fray_value_get (root, "skills"), skill)));
  else
    set_label (self->skill, passes ? _ ("Pass") : _ ("Any skill"));
  gtk_widget_set_sensitive (gtk_widget_get_ancestor (self->skill, GTK_TYPE_BUTTON), !passes);
  set_label (self->condition, condition_title ? condition_title : _ ("Formula"));
  if (!target_title)
    set_label (self->target, _ ("Formula"));
  else
    set_label (self->target, has_target ? target_title : "—");
  gtk_widget_set_sensitive (self->target_button, has_target || !target_title);
  if (!condition_title)
    show_formula (self, self->typed_if, "if");
  if (!target_title)
    show_formula (self, self->typed_score, "score");
}

void
fray_ai_line_show_chance (GtkWidget *widget, const char *chance, const char *remark)
{
  GtkWidget *label = line_of (widget)->chance;

  gtk_label_set_text (GTK_LABEL (label), chance);
  gtk_widget_set_tooltip_text (label, remark);
  fray_widget_set_class (label, "dim-label", remark != NULL);
}

static GtkWidget *
grid_new (void)
{
  return g_object_new (GTK_TYPE_GRID, "column-spacing", 4, "row-spacing", 2, NULL);
}

static GtkWidget *
add_cell (GtkWidget *grid, FrayAiColumns *columns, int place, GtkWidget *cell)
{
  gtk_widget_set_hexpand (cell, place == SKILL || place == CONDITION);
  gtk_widget_set_valign (cell, GTK_ALIGN_START);
  if (place < CONDITION)
    gtk_size_group_add_widget (columns->groups[place], cell);
  gtk_grid_attach (GTK_GRID (grid), cell, place % CONDITION, place / CONDITION, place == TARGET ? 3 : 1, 1);
  return cell;
}

GtkWidget *
fray_ai_header_new (FrayAiColumns *columns)
{
  const char *titles[] = { _ ("Skill"), _ ("Weight"), _ ("Chance"), "", _ ("Condition"), _ ("Target") };
  GtkWidget *row = grid_new ();

  for (int i = 0; i < (int) G_N_ELEMENTS (titles); i++) {
    GtkWidget *title = add_cell (row, columns, i, fray_title_new (titles[i], "caption dim-label"));
    if (i == WEIGHT || i == CHANCE)
      gtk_label_set_ellipsize (GTK_LABEL (gtk_widget_get_first_child (title)), PANGO_ELLIPSIZE_NONE);
    if (i == WEIGHT)
      gtk_widget_set_tooltip_text (
        title,
        _ ("Lines with a weight are drawn in proportion. One with none is taken whenever it applies."));
  }
  return row;
}

/* Returns the button's label. Takes @name. */
static GtkWidget *
add_choice (Line *self, GtkWidget *row, FrayAiColumns *columns, int place, char *name, GCallback clicked)
{
  GtkWidget *label = fray_label_new (NULL, NULL);
  GtkWidget *button = add_cell (row, columns, place, fray_choice_button_new (label, name));

  /* The columns keep their widths, whatever they show. */
  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  g_free (name);
  return label;
}

static void
add_cells (Line *self, GtkWidget *row, FrayAiColumns *columns)
{
  FrayBinding *binding = self->binding;
  guint number = fray_row_get_position (binding->row) + 1;
  g_autofree char *route = fray_route_key (fray_binding_route (binding), "weight");
  g_autofree char *weight_name = g_strdup_printf (_ ("Weight of line %u"), number);
  g_autofree char *menu_name = g_strdup_printf (_ ("Remove or move line %u"), number);
  GtkWidget *weight = fray_form_entry_new (binding->editor, route, weight_name,
                                           &(FrayInputKind){ FRAY_FIELD_FORMULA }, NULL, FALSE);

  self->skill = add_choice (self, row, columns, SKILL, g_strdup_printf (_ ("Skill of line %u"), number),
                            G_CALLBACK (on_skill_clicked));
  self->condition =
    add_choice (self, row, columns, CONDITION, g_strdup_printf (_ ("Condition of line %u"), number),
                G_CALLBACK (on_condition_clicked));
  g_object_set (fray_form_first_focusable (weight), "width-chars", 4, "max-width-chars", 4, NULL);
  add_cell (row, columns, WEIGHT, weight);
  self->target = add_choice (self, row, columns, TARGET, g_strdup_printf (_ ("Target of line %u"), number),
                             G_CALLBACK (on_target_clicked));
  self->target_button = gtk_widget_get_ancestor (self->target, GTK_TYPE_BUTTON);
  self->chance = gtk_widget_get_first_child (
    add_cell (row, columns, CHANCE, fray_title_new (NULL, "numeric field-title")));
  g_object_set (self->chance, "width-chars", 5, "max-width-chars", 5, NULL);

  GtkWidget *menu = add_cell (row, columns, MENU, fray_icon_button_new ("view-more-symbolic", menu_name));
  g_signal_connect_swapped (menu, "clicked", G_CALLBACK (on_menu_clicked), binding);
}

GtkWidget *
fray_ai_line_new (FrayEditor *editor, const char *route, FrayRow *fighter, FrayAiColumns *columns)
{
  GtkWidget *widget = fray_column_box_new (2);
  Line *self = g_new0 (Line, 1);

  g_object_set_data_full (G_OBJECT (widget), "line", self, line_free);
  self->binding = fray_binding_new (widget, editor, route, NULL, NULL);
  self->binding->shows_whole_pack = TRUE;
  self->fighter = g_object_ref (fighter);
  add_cells (self, fray_box_add (widget, grid_new ()), columns);
  self->typed_if = fray_box_add (widget, g_object_new (GTK_TYPE_BOX, "visible", FALSE, NULL));
  self->typed_score = fray_box_add (widget, g_object_new (GTK_TYPE_BOX, "visible", FALSE, NULL));
  return fray_binding_start (self->binding, refresh);
}
