/* The forms for another answer to a question, and for another throw of the dice. */
#include "app/play/fray-experiment.h"
#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-widgets.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

/* @picked holds the check buttons in the order in which they were ticked. */
static void
on_toggled (GtkCheckButton *check, GPtrArray *picked)
{
  g_ptr_array_remove (picked, check);
  if (gtk_check_button_get_active (check))
    g_ptr_array_add (picked, check);
}

static char *
name_option (FrayState state, const FrayRunOption *option)
{
  const FrayEntity *entity = fray_replay_target (state.replay, option->subject);
  /* Cards of one kind differ by their marks, and fighters of one name by a number. */
  g_autofree char *name = entity && (entity->kind == FRAY_ENTITY_CARD || entity->kind == FRAY_ENTITY_FIGHTER)
                            ? fray_words_target (state, entity->id)
                            : g_strdup (option->label);
  g_autofree char *target = option->target ? fray_words_target (state, option->target) : NULL;

  return g_strjoin (" → ", name, target, NULL);
}

char *
fray_experiment_name_answer (FrayState state, const FrayRunQuestion *question, const char *answer,
                             guint round)
{
  g_auto (GStrv) parts = g_strsplit (answer, "+", -1);
  g_autofree char *who = fray_words_target (state, question->who);
  g_autofree char *when = fray_words_round (round);

  for (char **part = parts; *part; part++)
    for (guint i = 0; i < question->options->len; i++) {
      const FrayRunOption *option = &g_array_index (question->options, FrayRunOption, i);
      if (!option->refusal && g_str_equal (option->id, *part)) {
        g_free (*part);
        *part = name_option (state, option);
        break;
      }
    }
  g_autofree char *names = g_strjoinv (", ", parts);
  gboolean passes = g_str_equal (answer, "pass");
  if (passes && !question->pass_label)
    return g_strdup_printf (_ ("%s passes (%s)"), who, when);
  return g_strdup_printf (_ ("%s picks %s (%s)"), who, passes ? question->pass_label : names, when);
}

/* Takes @name. */
static GtkCheckButton *
add_option (GtkWidget *form, const char *id, char *name, gboolean was_played)
{
  g_autofree char *label = was_played ? g_strdup_printf (_ ("%s (as played)"), name) : g_strdup (name);
  GtkCheckButton *check = GTK_CHECK_BUTTON (fray_box_add (form, gtk_check_button_new_with_label (label)));

  g_object_set_data_full (G_OBJECT (check), "id", g_strdup (id), g_free);
  g_free (name);
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), g_object_get_data (G_OBJECT (form), "picks"));
  return check;
}

/* Groups the check buttons that @form ends with, and ticks @ticked or else the first. A button joins a group
 * in front of the one that is named, and the arrow keys follow that order. */
static void
make_exclusive (GtkWidget *form, GtkCheckButton *ticked)
{
  GtkWidget *next = gtk_widget_get_last_child (form);

  for (GtkWidget *check = gtk_widget_get_prev_sibling (next); GTK_IS_CHECK_BUTTON (check);
       next = check, check = gtk_widget_get_prev_sibling (check))
    gtk_check_button_set_group (GTK_CHECK_BUTTON (check), GTK_CHECK_BUTTON (next));
  gtk_check_button_set_active (ticked ? ticked : GTK_CHECK_BUTTON (next), TRUE);
}

static char *
instruct (const FrayRunQuestion *question)
{
  if (question->max <= 1)
    return g_strdup (_ ("Answer with:"));
  if (question->min == question->max) {
    if (question->ordered)
      return g_strdup_printf (_ ("Tick %u, in order:"), question->max);
    if (question->optional)
      return g_strdup_printf (_ ("Tick %u, or none to pass:"), question->max);
    return g_strdup_printf (_ ("Tick %u:"), question->max);
  }
  if (question->ordered)
    return g_strdup_printf (_ ("Tick from %u to %u, in order:"), question->min, question->max);
  if (question->optional)
    return g_strdup_printf (_ ("Tick from %u to %u, or none to pass:"), question->min, question->max);
  return g_strdup_printf (_ ("Tick from %u to %u:"), question->min, question->max);
}

GtkWidget *
fray_choice_form_new (FrayState state, const FrayRunQuestion *question)
{
  if (fray_cell_form_suits (state, question))
    return fray_cell_form_new (state, question);

  GtkWidget *form = fray_column_box_new (2);
  g_auto (GStrv) played = g_strsplit (question->answer ? question->answer : "", "+", -1);
  g_autofree char *heading = instruct (question);
  GtkCheckButton *other = NULL;

  g_object_set_data_full (G_OBJECT (form), "picks", g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
  fray_box_add (form, fray_wrapped_label_new (heading, "heading"));
  for (guint i = 0; i < question->options->len + (question->optional && question->max <= 1); i++) {
    const FrayRunOption *option =
      i < question->options->len ? &g_array_index (question->options, FrayRunOption, i) : NULL;
    const char *id = option ? option->id : "pass";
    gboolean was_played = g_strv_contains ((const char **) played, id);

    if (option && option->refusal)
      continue;
    GtkCheckButton *check = add_option (
      form, id, option ? name_option (state, option) : g_strdup (fray_run_question_name_pass (question)),
      was_played);

    if (!other && !was_played)
      other = check;
  }
  if (question->max <= 1)
    make_exclusive (form, other);
  return form;
}

char *
fray_choice_form_read (GtkWidget *form)
{
  GtkEditable *cells = g_object_get_data (G_OBJECT (form), "cells");

  if (cells)
    return *gtk_editable_get_text (cells) ? g_ascii_strup (gtk_editable_get_text (cells), -1)
                                          : g_strdup ("pass");

  const GPtrArray *picked = g_object_get_data (G_OBJECT (form), "picks");
  GString *choice = g_string_new (picked->len > 0 ? "" : "pass");

  for (guint i = 0; i < picked->len; i++)
    g_string_append_printf (choice, "%s%s", i > 0 ? "+" : "",
                            (char *) g_object_get_data (picked->pdata[i], "id"));
  return g_string_free (choice, FALSE);
}

static void
on_roll_entered (GtkWidget *text)
{
  gtk_widget_activate_action (text, "fork.go", NULL);
}

GtkWidget *
fray_roll_form_new (const FrayPointMark *mark)
{
  GtkWidget *form = fray_column_box_new (4), *control = NULL;

  fray_box_add (form, fray_wrapped_label_new (_ ("Force the dice to give:"), "heading"));
  if (mark->kind == FRAY_POINT_CHANCE) {
    control = fray_box_add (form, gtk_check_button_new_with_label (_ ("Yes")));
    GtkWidget *no = fray_box_add (form, gtk_check_button_new_with_label (_ ("No")));
    make_exclusive (form, mark->value != 0 ? GTK_CHECK_BUTTON (no) : NULL);
  } else {
    control = fray_box_add (form, gtk_spin_button_new_with_range (mark->lowest, mark->highest, 1));
    g_signal_connect (gtk_editable_get_delegate (GTK_EDITABLE (control)), "activate",
                      G_CALLBACK (on_roll_entered), NULL);
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (control),
                               mark->value < mark->highest ? mark->highest : mark->lowest);
    gtk_widget_set_halign (control, GTK_ALIGN_START);
    fray_widget_set_name (control, _ ("Forced Roll"));
  }
  if (mark->place)
    gtk_widget_set_margin_top (fray_box_add (form, fray_wrapped_label_new (mark->place, "code dim-label")),
                               8);
  g_object_set_data (G_OBJECT (form), "control", control);
  return form;
}

char *
fray_roll_form_read (GtkWidget *form, FrayValue *edits)
{
  gpointer control = g_object_get_data (G_OBJECT (form), "control");
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (GTK_IS_CHECK_BUTTON (control)) {
    gboolean yes = gtk_check_button_get_active (control);
    fray_value_append (edits, fray_fork_roll (yes ? "yes" : "no"));
    return g_strdup (yes ? _ ("A chance gives yes") : _ ("A chance gives no"));
  }
  gtk_spin_button_update (control);
  const char *number = fray_number_format (gtk_spin_button_get_value (control), buffer);
  fray_value_append (edits, fray_fork_roll (number));
  return g_strdup_printf (_ ("A roll gives %s"), number);
}

GtkWidget *
fray_shuffle_form_new (const FrayResult *shuffle)
{
  GtkWidget *form = fray_column_box_new (4);
  FrayValue *cards = fray_value_get (shuffle->value, "cards");
  const char *last = fray_value_string (fray_value_at (cards, fray_value_length (cards) - 1));

  fray_box_add (form, fray_wrapped_label_new (_ ("Put these cards on top:"), "heading"));
  GtkWidget *entry = fray_box_add (
    form, g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "text", last ? last : "", NULL));
  fray_widget_set_name (entry, _ ("Top Cards"));
  fray_box_add (
    form,
    fray_wrapped_label_new (
      _ (
        "Give their ids from the top down, joined by +, as in ace+king. The other cards stay as they were shuffled."),
      "dim-label"));
  g_object_set_data (G_OBJECT (form), "control", entry);
  g_object_set_data (G_OBJECT (form), "shuffle", shuffle->value);
  return form;
}

char *
fray_shuffle_form_read (GtkWidget *form, FrayValue *edits)
{
  const char *cards = gtk_editable_get_text (g_object_get_data (G_OBJECT (form), "control"));
  const char *zone = fray_value_get_string (g_object_get_data (G_OBJECT (form), "shuffle"), "zone");
  g_autofree char *text = g_strdup_printf ("%s: %s", zone, cards);

  if (!*cards)
    return NULL;
  fray_value_append (edits, fray_fork_shuffle (text));
  return g_strdup_printf (_ ("A shuffle puts %s on top"), cards);
}
