/* How the computer plays a fighter: its strategy, that strategy's lines as a table, and their chances in a
 * situation. The chances are the engine's, worked out on another thread after each check. */
#include "app/form/fray-form-levels.h"

#include "app/editing/fray-query.h"
#include "assist/fray-ai-lines.h"
#include "base/fray-task.h"
#include "drive/fray-situation.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_LINES 60  /* The rest are under Strategies. */
#define NEW_TABLE "\n" /* The ids of the picker's own options, which no strategy can have. */
#define SIDES_STRATEGY ""

/* The arguments of a query. The numbers of the situation come first. */
enum { ROUND, OWN, ALLIES, ENEMIES, N_NUMBERS, FIGHTER = N_NUMBERS, QUESTION, N_ARGUMENTS };

typedef struct {
  FrayBinding *binding;
  GtkWidget *strategy; /* A label. */
  GtkWidget *start, *add, *table, *lines, *remark, *chances;
  GtkWidget *numbers[N_NUMBERS];
  FrayAiColumns columns;
  FrayValue *seen; /* The pack that the chances are for, or are being worked out for. */
} Ai;

static Ai *
ai_of (gpointer widget)
{
  return g_object_get_data (widget, "ai");
}

static void
ai_free (gpointer data)
{
  Ai *self = data;

  for (guint i = 0; i < G_N_ELEMENTS (self->columns.groups); i++)
    g_object_unref (self->columns.groups[i]);
  fray_value_unref (self->seen);
  g_free (self);
}

static const char *
get_strategy_id (Ai *self)
{
  return fray_value_string (fray_binding_value (self->binding));
}

/* The position of the fighter's strategy in the pack's table, or -1. */
static int
find_position (Ai *self)
{
  return fray_value_index (fray_editor_get (self->binding->editor, "strategies"), get_strategy_id (self));
}

static FrayValue *
find_strategy (Ai *self)
{
  return fray_value_find (fray_editor_get (self->binding->editor, "strategies"), get_strategy_id (self));
}

/* Sides may be asked different questions, so a fighter with no lines yet goes by its side's. */
static const char *
find_question (Ai *self)
{
  FrayValue *root = fray_binding_root (self->binding), *strategy = find_strategy (self);

  if (fray_value_length (fray_value_get (strategy, "priorities")) == 0)
    strategy = fray_situation_find_side_strategy (root, fray_row_get_id (self->binding->row));
  return fray_row_value_id (fray_ai_find_question (root, strategy));
}

/* The chances. */

static char *
show_percentage (double chance)
{
  if (chance > 0 && chance < 0.005)
    return g_strdup ("<1%");
  return g_strdup_printf ("%.0f%%", floor (chance * 100 + 0.5));
}

static void
append_chance (GString *text, const char *name, double chance)
{
  g_autofree char *percentage = show_percentage (chance);

  if (chance > 0)
    g_string_append_printf (text, "%s%s\u00a0%s", text->len > 0 ? " · " : "", name, percentage);
}

/* "Bite 75% · Guard 25%" */
static char *
list_chances (const FrayReasons *reasons)
{
  const FrayReasonOption *options = (const FrayReasonOption *) reasons->options->data;
  GString *text = g_string_new (NULL);
  double chance = 0;

  for (guint i = 0; i < reasons->options->len; i++) {
    chance += options[i].chance;
    if (i + 1 < reasons->options->len && g_str_equal (options[i].name, options[i + 1].name))
      continue;
    append_chance (text, options[i].name, chance);
    chance = 0;
  }
  append_chance (text, _ ("Pass"), reasons->passing);
  return g_string_free (text, FALSE);
}

/* @reasons may be NULL. */
static void
show_line_chances (Ai *self, const FrayReasons *reasons)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->lines); row;
       row = gtk_widget_get_next_sibling (row)) {
    guint position = fray_row_get_position (fray_binding_of (row)->row);
    const FrayReasonLine *found = NULL;

    for (guint i = 0; reasons && i < reasons->lines->len; i++) {
      const FrayReasonLine *line = &g_array_index (reasons->lines, FrayReasonLine, i);
      if (line->index == position && g_strcmp0 (line->strategy, get_strategy_id (self)) == 0)
        found = line;
    }

    g_autofree char *chance = show_percentage (found ? found->chance : 0);
    fray_ai_line_show_chance (row, reasons ? chance : "",
                              found ? found->obstacle : _ ("A line above it decides"));
  }
}

static void
show_no_chances (Ai *self, const char *reason)
{
  show_line_chances (self, NULL);
  gtk_label_set_text (GTK_LABEL (self->chances), reason);
}

static void
show_chances (GObject *widget, GAsyncResult *result, gpointer data)
{
  Ai *self = ai_of (widget);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayReasons) reasons = g_task_propagate_pointer (G_TASK (result), &error);
  FrayValue *root = fray_query_get_root (result);

  if (!fray_binding_is_in_pack (self->binding))
    return;
  if (!reasons) {
    g_autofree char *cause = fray_route_retell (root, error->message);
    show_no_chances (self, cause);
    return;
  }

  g_autofree char *list = list_chances (reasons);
  const char *encounter =
    fray_value_name (fray_situation_find_encounter (root, fray_row_get_id (self->binding->row)));
  g_autofree char *text = NULL;
  if (reasons->looks_ahead)
    text =
      g_strdup_printf (_ ("It looks ahead, and expects itself to play like this in %s: %s"), encounter, list);
  else if (reasons->no_line_applies)
    text = g_strdup_printf (_ ("No line applies, so in %s: %s"), encounter, list);
  else
    text = g_strdup_printf (_ ("In %s: %s"), encounter, list);
  gtk_label_set_text (GTK_LABEL (self->chances), text);
  show_line_chances (self, reasons);
}

static void
work_out_chances (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;
  GStrv arguments = query->arguments;
  FraySituation situation = { arguments[FIGHTER],
                              arguments[QUESTION],
                              (guint) g_ascii_strtod (arguments[ROUND], NULL),
                              g_ascii_strtod (arguments[OWN], NULL) / 100,
                              g_ascii_strtod (arguments[ALLIES], NULL) / 100,
                              g_ascii_strtod (arguments[ENEMIES], NULL) / 100 };
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;

  FrayReasons *reasons = fray_situation_explain (query->root, &situation, cancellable, &error);
  if (reasons)
    g_task_return_pointer (task, reasons, (GDestroyNotify) fray_reasons_free);
  else
    g_task_return_error (task, error);
}

static void
ask_for_chances (Ai *self)
{
  FrayEditor *editor = self->binding->editor;
  FrayRules *rules = fray_editor_get_rules (editor);
  FrayValue *pack = rules ? fray_rules_get_pack (rules) : NULL;
  const char *arguments[N_ARGUMENTS + 1] = {
    [FIGHTER] = fray_row_get_id (self->binding->row), [QUESTION] = find_question (self)
  };
  char numbers[N_NUMBERS][G_ASCII_DTOSTR_BUF_SIZE];

  if (!pack || pack == self->seen || fray_editor_is_typing (editor) || !arguments[FIGHTER] ||
      !arguments[QUESTION])
    return;
  fray_value_unref (self->seen);
  self->seen = fray_value_ref (pack);
  fray_task_cancel_latest (self->binding->widget);
  if (fray_editor_has_errors (editor)) {
    show_no_chances (self, _ ("It runs when the pack has no errors."));
    return;
  }
  for (guint i = 0; i < N_NUMBERS; i++)
    arguments[i] =
      fray_number_format (gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->numbers[i])), numbers[i]);

  g_autoptr (GTask) task = fray_task_new_latest (self->binding->widget, show_chances);
  fray_query_attach (task, pack, arguments);
  fray_task_run (task, work_out_chances);
}

static void
on_situation_changed (Ai *self)
{
  g_clear_pointer (&self->seen, fray_value_unref);
  if (fray_binding_is_in_pack (self->binding))
    ask_for_chances (self);
}

/* The table. */

static FrayRow *
find_focused_line (Ai *self)
{
  GtkRoot *window = gtk_widget_get_root (self->lines);
  GtkWidget *row = window ? gtk_root_get_focus (window) : NULL;

  while (row && gtk_widget_get_parent (row) != self->lines)
    row = gtk_widget_get_parent (row);
  return row ? g_object_ref (fray_binding_of (row)->row) : NULL;
}

/* The rows are built again only when the lines are other ones, or have moved. Returns how many are left out.
 */
static guint
show_lines (Ai *self)
{
  FrayEditor *editor = self->binding->editor;
  FrayValue *lines = fray_value_get (find_strategy (self), "priorities");
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GString) signature = g_string_new (NULL);

  FRAY_VALUE_EACH (line, lines) {
    if (rows->len == MOST_LINES ||
        g_strcmp0 (fray_value_get_string (line, "question"), find_question (self)) != 0)
      continue;
    g_autofree char *route =
      g_strdup_printf ("strategies.#%d.priorities.#%u", find_position (self), line_index);
    g_ptr_array_add (rows, fray_pack_find_row (fray_editor_get_pack (editor), route, NULL));
    g_string_append_printf (signature, "%u %p ", line_index, rows->pdata[rows->len - 1]);
  }
  if (fray_binding_is_stale (self->binding, signature->str)) {
    g_autoptr (FrayRow) focused = find_focused_line (self);
    fray_container_clear (self->lines);
    if (focused)
      gtk_widget_grab_focus (self->add);
    for (guint i = 0; i < rows->len; i++) {
      g_autofree char *route = fray_row_dup_route (rows->pdata[i]);
      GtkWidget *row =
        fray_box_add (self->lines, fray_ai_line_new (editor, route, self->binding->row, &self->columns));
      if (rows->pdata[i] == focused)
        gtk_widget_grab_focus (fray_form_first_focusable (row));
    }
    g_clear_pointer (&self->seen, fray_value_unref);
  }
  return fray_value_length (lines) - rows->len;
}

static gboolean
is_shared (Ai *self)
{
  FrayValue *root = fray_binding_root (self->binding);
  const char *id = get_strategy_id (self);
  guint users = 0;

  FRAY_VALUE_EACH (fighter, fray_value_get (root, "fighters"))
    users += g_strcmp0 (fray_value_get_string (fighter, "strategy"), id) == 0;
  FRAY_VALUE_EACH (encounter, fray_value_get (root, "encounters"))
    FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
      users += g_strcmp0 (fray_value_get_string (side, "strategy"), id) == 0 ||
               g_strcmp0 (fray_value_get_string (side, "fallback"), id) == 0;
  return users > 1;
}

static void
show_remark (Ai *self, guint left_out)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  g_autofree char *more = g_strdup_printf (
    ngettext ("It has %u more line, under Strategies.", "It has %u more lines, under Strategies.", left_out),
    left_out);

  if (is_shared (self))
    g_strv_builder_add (sentences,
                        _ ("Others play by this strategy too, so a change here is a change for them."));
  if (left_out > 0)
    g_strv_builder_add (sentences, more);

  g_auto (GStrv) all = g_strv_builder_end (sentences);
  g_autofree char *text = g_strjoinv (" ", all);
  gtk_label_set_text (GTK_LABEL (self->remark), text);
  gtk_widget_set_visible (self->remark, *text);
}

static void
refresh (FrayBinding *binding)
{
  Ai *self = ai_of (binding->widget);
  FrayValue *strategy = find_strategy (self);
  const char *id = get_strategy_id (self);
  gboolean has_table = strategy && find_question (self);
  guint left_out = show_lines (self);

  gtk_widget_set_visible (binding->widget,
                          id || fray_value_length (fray_editor_get (binding->editor, "questions")) > 0);
  if (!id)
    gtk_label_set_text (GTK_LABEL (self->strategy), _ ("Its side’s strategy"));
  else
    gtk_label_set_text (GTK_LABEL (self->strategy),
                        strategy ? fray_value_name (strategy) : fray_vocabulary_show (id));
  gtk_widget_set_visible (self->start, !strategy && find_question (self));
  gtk_widget_set_visible (self->add, has_table);
  gtk_widget_set_visible (self->table, has_table);
  if (has_table) {
    show_remark (self, left_out);
    ask_for_chances (self);
  }
}

/* Edits. */

static FrayValue *
line_new (const char *question, const char *skill)
{
  FrayValue *line = fray_value_new_map ();

  fray_value_add_string (line, "question", question);
  fray_value_add (line, "if", fray_ai_join (*skill ? skill : NULL, ""));
  fray_value_add_number (line, "weight", 1);
  return line;
}

/* "Ghoul AI", in each language that the fighter's @name has; NULL if it has none. */
static FrayValue *
strategy_name_new (FrayValue *name)
{
  if (fray_value_string (name)) {
    g_autofree char *text = g_strconcat (fray_value_string (name), " AI", NULL);
    return fray_value_new_string (text);
  }

  FrayValue *names = fray_value_key_at (name, 0) ? fray_value_new_map () : NULL;
  for (guint i = 0; fray_value_key_at (name, i); i++)
    fray_value_add (names, fray_value_key_at (name, i), strategy_name_new (fray_value_at (name, i)));
  return names;
}

/* A new strategy, with a line for each of the fighter's skills. */
static void
make_table (FrayBinding *binding)
{
  Ai *self = ai_of (binding->widget);

  fray_editor_flush (binding->editor);

  FrayValue *root = fray_binding_root (binding), *fighter = fray_row_get_value (binding->row);
  g_autoptr (GPtrArray) skills = fray_ai_list_skills (root, fighter);
  g_autofree char *stem =
    g_strconcat (fray_row_value_id (fighter) ? fray_row_value_id (fighter) : "", " ai", NULL);
  g_autofree char *id = fray_id_from_name (stem, fray_value_get (root, "strategies"));
  g_autoptr (FrayValue) rows = fray_value_new_list ();
  FrayValue *strategy = fray_value_append (rows, fray_value_new_map ());

  fray_value_add_string (strategy, "id", id);
  fray_value_add (strategy, "name", strategy_name_new (fray_value_get (fighter, "name")));

  FrayValue *lines = fray_value_add (strategy, "priorities", fray_value_new_list ());
  for (guint i = 0; i < skills->len; i++)
    fray_value_append (lines, line_new (find_question (self), skills->pdata[i]));

  g_autoptr (FrayValue) with_row = fray_list_edit_insert (root, "strategies", G_MAXUINT, rows);
  if (!with_row)
    return;
  /* The button that has the focus is about to go. */
  gtk_widget_grab_focus (gtk_widget_get_ancestor (self->strategy, GTK_TYPE_BUTTON));
  fray_editor_edit (binding->editor,
                    fray_path_set (with_row, fray_binding_route (binding), fray_value_new_string (id), NULL),
                    _ ("Give a fighter its own AI"));
}

static void
on_skill_picked (GtkWidget *button, const char *skill, gpointer data)
{
  Ai *self = data;
  FrayBinding *binding = self->binding;

  if (!fray_binding_is_in_pack (binding) || find_position (self) < 0)
    return;

  g_autofree char *list = g_strdup_printf ("strategies.#%d.priorities", find_position (self));
  g_autoptr (FrayValue) lines = fray_value_new_list ();
  fray_value_append (lines, line_new (find_question (self), skill));

  FrayValue *root = fray_list_edit_insert (fray_binding_root (binding), list, G_MAXUINT, lines);
  fray_editor_edit (binding->editor, fray_ai_give_skill (root, binding->row, skill), _ ("Add a line"));
}

static void
on_add_clicked (FrayBinding *binding, GtkWidget *button)
{
  fray_editor_flush (binding->editor);
  fray_ai_pick_skill (button, binding->row, on_skill_picked, ai_of (binding->widget));
}

static void
on_strategy_picked (GtkWidget *button, const char *id, gpointer data)
{
  Ai *self = data;

  if (g_str_equal (id, NEW_TABLE) && fray_binding_is_in_pack (self->binding))
    make_table (self->binding);
  else
    fray_binding_set (self->binding, g_str_equal (id, SIDES_STRATEGY) ? NULL : fray_value_new_string (id));
}

static void
on_strategy_clicked (Ai *self, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (self->binding->editor);
  fray_options_add (options, SIDES_STRATEGY, _ ("Its side’s strategy"), NULL);
  if (find_question (self))
    fray_options_add (options, NEW_TABLE, _ ("A new table of its skills"), NULL);
  fray_options_add (options, "random", fray_vocabulary_show ("random"), NULL);
  fray_options_add (options, "look_ahead", fray_vocabulary_show ("look_ahead"), NULL);
  fray_picker_show_rows (button, NULL, _ ("Strategy"), options,
                         fray_pack_get_table (fray_editor_get_pack (self->binding->editor), "strategies"),
                         NULL, on_strategy_picked, self);
}

/* Building it. */

static GtkWidget *
situation_new (Ai *self)
{
  /* xgettext:no-c-format */
  const char *titles[N_NUMBERS] = { _ ("Round"), _ ("Own health, %"), _ ("Allies’ health, %"),
                                    _ ("Enemies’ health, %") };
  GtkWidget *card = fray_widget_add_classes (fray_column_box_new (6), "fold figures");
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 8, NULL);

  self->chances = fray_box_add (card, fray_wrapped_label_new (NULL, NULL));
  for (int i = 0; i < N_NUMBERS; i++) {
    GtkWidget *spin = gtk_spin_button_new_with_range (1, i == ROUND ? 999 : 100, i == ROUND ? 1 : 10);
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), i == ROUND ? 1 : 100);
    fray_widget_set_name (spin, titles[i]);
    g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (on_situation_changed), self);
    gtk_grid_attach (GTK_GRID (grid), fray_title_new (titles[i], "caption dim-label"), i % 2, i / 2 * 2, 1,
                     1);
    gtk_grid_attach (GTK_GRID (grid), spin, i % 2, i / 2 * 2 + 1, 1, 1);
    self->numbers[i] = spin;
  }
  fray_box_add (card, grid);
  return card;
}

GtkWidget *
fray_fighter_ai_new (FrayEditor *editor, const char *route)
{
  const FrayField *field = fray_shape_field (fray_schema_table ("fighters"), "strategy");
  g_autofree char *own = fray_route_key (route, field->key);
  GtkWidget *widget = fray_column_box_new (4);
  FrayBinding *binding = fray_binding_new (widget, editor, own, _ ("AI"), NULL);
  Ai *self = g_new0 (Ai, 1);

  self->binding = binding;
  g_object_set_data_full (G_OBJECT (widget), "ai", self, ai_free);
  for (guint i = 0; i < G_N_ELEMENTS (self->columns.groups); i++)
    self->columns.groups[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->add = fray_form_add_button (binding, fray_form_add_heading (binding, _ (field->help)),
                                    "list-add-symbolic", _ ("Add a Line"), G_CALLBACK (on_add_clicked));
  self->strategy = fray_label_new (NULL, NULL);

  GtkWidget *button = fray_choice_button_new (self->strategy, fray_field_title (field));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_strategy_clicked), self);
  fray_box_add (widget, fray_form_line_new (fray_field_title (field), _ (field->help), button));
  fray_box_add (widget, fray_form_problem_new (editor, own, FALSE));
  self->start =
    fray_form_add_text_button (binding, _ ("Make a Table of Its Skills"), G_CALLBACK (make_table));

  self->table = fray_box_add (widget, fray_column_box_new (4));
  fray_box_add (self->table, fray_ai_header_new (&self->columns));
  self->lines = fray_box_add (self->table, fray_column_box_new (12));
  self->remark = fray_box_add (self->table, fray_wrapped_label_new (NULL, "caption dim-label"));
  fray_box_add (self->table, situation_new (self));
  binding->shows_whole_pack = binding->shows_problems = TRUE;
  return fray_binding_start (binding, refresh);
}
