/* The form in which the stats of a fighter, a side, a card or the battle are edited. */
#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-widgets.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

typedef struct {
  const char *stat;
  GtkWidget *control;
  FrayValue *choices; /* Those of a drop-down. */
  char *first;        /* What the control said at first. */
} Field;

typedef struct {
  FrayState state;
  const FrayEntity *entity;
  GArray *fields;
} Form;

static void
clear_field (gpointer field)
{
  g_free (((Field *) field)->first);
}

static void
free_form (gpointer form)
{
  g_array_unref (((Form *) form)->fields);
  g_free (form);
}

/* Its value, if it can be set. */
static FrayValue *
read_settable (FrayState state, const FrayTrack *track, FrayValue *pack)
{
  FrayValue *value = fray_state_read (state, track, NULL);
  g_autofree char *id = g_strndup (track->id, strcspn (track->id, "["));
  FrayValue *row = fray_value_find (fray_value_get (pack, "stats"), id);

  return fray_value_kind (value) < FRAY_VALUE_LIST && !fray_value_get (row, "formula") ? value : NULL;
}

gboolean
fray_stat_form_has_fields (FrayState state, const FrayEntity *entity, FrayValue *pack)
{
  for (guint i = 0; entity->stats && i < entity->stats->len; i++)
    if (read_settable (state, entity->stats->pdata[i], pack))
      return TRUE;
  return FALSE;
}

/* As the command line would have it. */
static const char *
read_field (const Field *field)
{
  if (GTK_IS_CHECK_BUTTON (field->control))
    return gtk_check_button_get_active (GTK_CHECK_BUTTON (field->control)) ? "yes" : "no";
  if (!field->choices)
    return gtk_editable_get_text (GTK_EDITABLE (field->control));
  FrayValue *choice =
    fray_value_at (field->choices, gtk_drop_down_get_selected (GTK_DROP_DOWN (field->control)));
  return choice ? fray_value_get_string (choice, "id") : "none";
}

static GtkWidget *
new_control (FrayValue *value, FrayValue *choices)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = fray_value_string (value) ? fray_value_string (value) : "none";

  if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    return g_object_new (GTK_TYPE_CHECK_BUTTON, "active", fray_value_bool (value), NULL);
  if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
    text = fray_number_format (fray_value_number (value, 0), buffer);
  if (!choices)
    return g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", 8, "activates-default", TRUE, NULL);

  GtkStringList *names = gtk_string_list_new (NULL);
  int index = fray_value_index (choices, text);
  FRAY_VALUE_EACH (choice, choices)
    gtk_string_list_append (names, fray_value_name (choice));
  gtk_string_list_append (names, _ ("none"));
  GtkWidget *control = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (control),
                              index < 0 ? fray_value_length (choices) : (guint) index);
  return control;
}

GtkWidget *
fray_stat_form_new (FrayState state, const FrayEntity *entity, FrayValue *pack)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);
  Form *form = g_new0 (Form, 1);

  *form = (Form){ state, entity, g_array_new (FALSE, FALSE, sizeof (Field)) };
  g_array_set_clear_func (form->fields, clear_field);
  g_object_set_data_full (G_OBJECT (grid), "form", form, free_form);
  for (guint i = 0; i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    FrayValue *value = read_settable (state, track, pack);
    const char *choice =
      fray_value_get_string (fray_replay_look_up (state.replay, "stats", track->id), "choice");
    Field field = { track->id, .choices = fray_value_get (
                                 fray_replay_look_up (state.replay, "choices", choice), "values") };

    if (!value)
      continue;
    g_autofree char *name = fray_words_stat (state.replay, track->id);
    GtkWidget *label = fray_label_new (name, NULL);
    field.control = new_control (value, field.choices);
    field.first = g_strdup (read_field (&field));
    fray_widget_set_name (field.control, name);
    gtk_widget_set_hexpand (label, TRUE);
    gtk_grid_attach (grid, label, 0, (int) form->fields->len, 1, 1);
    gtk_grid_attach (grid, field.control, 1, (int) form->fields->len, 1, 1);
    g_array_append_val (form->fields, field);
  }
  return GTK_WIDGET (grid);
}

char *
fray_stat_form_read (GtkWidget *widget, FrayValue *edits)
{
  const Form *form = g_object_get_data (G_OBJECT (widget), "form");
  g_autofree char *who = fray_words_target (form->state, form->entity->id);
  g_autoptr (GString) changes = g_string_new (NULL);

  for (guint i = 0; i < form->fields->len; i++) {
    const Field *field = &g_array_index (form->fields, Field, i);
    if (g_str_equal (read_field (field), field->first))
      continue;
    FrayValue *edit = fray_fork_stat (form->entity->id, field->stat, read_field (field));
    g_autofree char *name = fray_words_stat (form->state.replay, field->stat);
    g_autofree char *value = fray_words_value (form->state, field->stat, fray_value_get (edit, "value"));
    g_string_append_printf (changes, "%s%s = %s", changes->len > 0 ? ", " : "", name, value);
    /* A maximum goes first, to make room for its pool. */
    fray_value_insert_at (edits, g_str_has_prefix (field->stat, "max_") ? 0 : fray_value_length (edits), NULL,
                          edit);
  }
  if (changes->len == 0)
    return NULL;
  return g_strjoin (*who ? " · " : "", who, changes->str, NULL);
}
