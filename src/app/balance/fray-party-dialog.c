/* The party itself is that of an encounter, so its members, gear and bag are edited in the usual line-up. */
#include "app/balance/fray-party-dialog.h"

#include "app/widgets/fray-row-drop-down.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-batch.h"
#include "balance/fray-caveats.h"
#include "balance/fray-party.h"
#include "base/fray-task.h"

#include <glib/gi18n.h>

#define FRAY_TYPE_PARTY_DIALOG (fray_party_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FrayPartyDialog, fray_party_dialog, FRAY, PARTY_DIALOG, AdwWindow)

typedef struct {
  char *id;
  GtkWidget *tick, *finding;
} Line;

struct _FrayPartyDialog {
  AdwWindow parent_instance;
  FrayEditor *editor;
  GtkWidget *source, *members, *level, *list, *status, *use_button;
  GArray *lines;     /* Of Line. */
  FrayValue *levels; /* As last found, or NULL. */
};

G_DEFINE_FINAL_TYPE (FrayPartyDialog, fray_party_dialog, ADW_TYPE_WINDOW)

typedef struct {
  FrayValue *pack, *encounters;
} Search;

static Line *
line_at (FrayPartyDialog *self, guint index)
{
  return &g_array_index (self->lines, Line, index);
}

static void
say (FrayPartyDialog *self, const char *text)
{
  gtk_label_set_text (GTK_LABEL (self->status), text);
}

/* Says so if there is none. */
static FrayValue *
list_ticked (FrayPartyDialog *self)
{
  g_autoptr (FrayValue) ids = fray_value_new_list ();

  for (guint i = 0; i < self->lines->len; i++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (line_at (self, i)->tick)))
      fray_value_append (ids, fray_value_new_string (line_at (self, i)->id));
  if (fray_value_length (ids) > 0)
    return g_steal_pointer (&ids);
  say (self, _ ("Tick some encounters first."));
  return NULL;
}

static FrayValue *
read_party (FrayPartyDialog *self)
{
  return fray_party_read (fray_editor_get_root (self->editor),
                          fray_row_drop_down_get_id (FRAY_ROW_DROP_DOWN (self->source)));
}

static void
show_party (FrayPartyDialog *self)
{
  g_autoptr (FrayValue) party = read_party (self);
  FrayValue *fighters = fray_value_get (fray_editor_get_root (self->editor), "fighters");
  g_autoptr (GString) names = g_string_new (NULL);

  FRAY_VALUE_EACH (entrant, fray_value_get (party, "fighters")) {
    double level = fray_value_get_number (entrant, "level", fray_value_get_number (party, "level", 1));
    g_string_append (names, entrant_index > 0 ? " · " : "");
    g_string_append_printf (
      names, _ ("%s, level %.0f"),
      fray_value_name (fray_value_find (fighters, fray_value_get_string (entrant, "fighter"))), level);
  }
  gtk_label_set_text (GTK_LABEL (self->members), names->str);
}

static void
edit_party (FrayPartyDialog *self)
{
  const char *id = fray_row_drop_down_get_id (FRAY_ROW_DROP_DOWN (self->source));
  g_autofree char *path = g_strconcat ("encounters.", id, NULL);

  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))), "win.show-place",
                              "s", path);
  gtk_window_close (GTK_WINDOW (self));
}

static void
show_levels (FrayPartyDialog *self, FrayValue *levels)
{
  fray_value_unref (self->levels);
  self->levels = fray_value_ref (levels);
  gtk_widget_set_sensitive (self->use_button, levels != NULL);
  for (guint i = 0; i < self->lines->len; i++) {
    FrayValue *entry = fray_value_find (fray_value_get (levels, "encounters"), line_at (self, i)->id);
    g_autofree char *finding = entry ? fray_levels_describe (levels, entry) : g_strdup ("");
    g_autofree char *caveats = fray_caveats_summarize (entry);
    gtk_label_set_text (GTK_LABEL (line_at (self, i)->finding), finding);
    gtk_widget_set_tooltip_text (line_at (self, i)->finding,
                                 fray_value_get (entry, "error") ? finding : caveats);
  }
}

static void
give_party (FrayPartyDialog *self)
{
  g_autoptr (FrayValue) ids = list_ticked (self);
  g_autoptr (FrayValue) party = read_party (self);
  g_autoptr (FrayValue) parties = fray_value_new_map ();

  if (!ids || !party)
    return;
  gtk_spin_button_update (GTK_SPIN_BUTTON (self->level));
  int level = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->level));
  if (level > 0)
    fray_party_set_level (party, level);
  FRAY_VALUE_EACH (id, ids)
    fray_value_put (parties, fray_value_string (id), fray_value_ref (party));
  fray_editor_edit (self->editor, fray_parties_give (fray_editor_get_root (self->editor), parties),
                    _ ("Give the party"));
  fray_task_cancel_latest (self);
  show_levels (self, NULL);
  show_party (self);
  say (self, _ ("The ticked encounters now have this party."));
}

static void
free_search (gpointer data)
{
  Search *search = data;

  fray_value_unref (search->pack);
  fray_value_unref (search->encounters);
  g_free (search);
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Search *search = data;
  /* One core is left to the window. */
  FraySimulation simulation = { .battles = FRAY_USUAL_LEVEL_BATTLES,
                                .seed = 1,
                                .jobs = MAX (g_get_num_processors (), 2) - 1 };
  GError *error = NULL;
  g_autoptr (FrayRules) rules = fray_variant_check (search->pack, &error);
  FrayValue *levels = rules ? fray_find_levels (rules, &simulation, search->encounters, FRAY_USUAL_WIN_RATE,
                                                FRAY_USUAL_TOP_LEVEL, cancellable, &error)
                            : NULL;

  if (levels)
    g_task_return_pointer (task, levels, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) levels = g_task_propagate_pointer (G_TASK (result), &error);

  show_levels (FRAY_PARTY_DIALOG (source), levels);
  say (FRAY_PARTY_DIALOG (source),
       levels ? _ ("These are the lowest levels at which each party wins 9 battles in 10.") : error->message);
}

static void
find_levels (FrayPartyDialog *self)
{
  FrayValue *ids = list_ticked (self);

  if (!ids)
    return;
  g_autoptr (GTask) task = fray_task_new_latest (self, on_found);
  Search *search = g_new (Search, 1);
  *search = (Search){ fray_value_ref (fray_editor_get_root (self->editor)), ids };
  g_task_set_task_data (task, search, free_search);
  fray_task_run (task, search_in_thread);
  say (self, _ ("Finding the levels…"));
}

static void
use_levels (FrayPartyDialog *self)
{
  fray_editor_edit (self->editor, fray_levels_apply (self->levels, fray_editor_get_root (self->editor)),
                    _ ("Set the levels"));
  show_party (self);
  say (self, _ ("Each party now has the level that was found."));
}

static void
tick_all (GtkCheckButton *all, FrayPartyDialog *self)
{
  for (guint i = 0; i < self->lines->len; i++)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (line_at (self, i)->tick),
                                 gtk_check_button_get_active (all));
}

static GtkWidget *
add_button (FrayPartyDialog *self, GtkWidget *box, const char *label, void (*clicked) (FrayPartyDialog *self))
{
  GtkWidget *button = fray_box_add (box, gtk_button_new_with_mnemonic (label));

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), self);
  return button;
}

static void
add_party_controls (FrayPartyDialog *self, GtkWidget *column)
{
  GtkWidget *top = fray_box_add (column, fray_row_box_new (6));

  fray_box_add (top, gtk_label_new (_ ("The party of")));
  self->source = fray_box_add (top, g_object_new (FRAY_TYPE_ROW_DROP_DOWN, "hexpand", TRUE, NULL));
  fray_row_drop_down_set_name (FRAY_ROW_DROP_DOWN (self->source), _ ("The party of"));
  g_signal_connect_swapped (self->source, "chosen", G_CALLBACK (show_party), self);
  add_button (self, top, _ ("_Edit Members, Gear and Bag"), edit_party);
  self->members = fray_box_add (column, fray_wrapped_label_new ("", NULL));

  GtkWidget *giving = fray_box_add (column, fray_row_box_new (6));
  fray_box_add (giving, gtk_label_new (_ ("At level (0 keeps theirs)")));
  self->level = fray_box_add (giving, gtk_spin_button_new_with_range (0, 9999, 1));
  fray_widget_set_name (self->level, _ ("At level (0 keeps theirs)"));
  add_button (self, giving, _ ("_Give to the Ticked"), give_party);
}

static void
add_line (FrayPartyDialog *self, FrayValue *encounter)
{
  GtkWidget *box = fray_box_add (self->list, fray_row_box_new (12));
  g_autofree char *name =
    g_strdup_printf (_ ("%s (%s)"), fray_value_name (encounter), fray_value_get_string (encounter, "id"));
  Line line = { g_strdup (fray_value_get_string (encounter, "id")) };

  line.tick = fray_box_add (box, g_object_new (GTK_TYPE_CHECK_BUTTON, "child", fray_label_new (name, NULL),
                                               "active", TRUE, "hexpand", TRUE, NULL));
  fray_widget_set_name (line.tick, name);
  line.finding = fray_box_add (box, fray_label_new ("", "numeric"));
  g_array_append_val (self->lines, line);
}

static void
clear_line (gpointer line)
{
  g_free (((Line *) line)->id);
}

static void
fray_party_dialog_finalize (GObject *object)
{
  FrayPartyDialog *self = FRAY_PARTY_DIALOG (object);

  g_array_unref (self->lines);
  fray_value_unref (self->levels);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (fray_party_dialog_parent_class)->finalize (object);
}

static void
fray_party_dialog_class_init (FrayPartyDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_party_dialog_finalize;
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
fray_party_dialog_init (FrayPartyDialog *self)
{
  GtkWidget *whole = fray_column_box_new (0);

  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  g_array_set_clear_func (self->lines, clear_line);
  fray_box_add (whole, adw_header_bar_new ());
  GtkWidget *column = fray_box_add (whole, fray_column_box_new (12));
  g_object_set (column, "margin-start", 18, "margin-end", 18, "margin-top", 18, "margin-bottom", 18, NULL);
  add_party_controls (self, column);

  GtkWidget *all = fray_box_add (column, gtk_check_button_new_with_mnemonic (_ ("_All encounters")));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (all), TRUE);
  g_signal_connect (all, "toggled", G_CALLBACK (tick_all), self);
  self->list = fray_column_box_new (0);
  g_object_set (self->list, "margin-end", 12, NULL);
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", self->list, "scroll-to-focus", TRUE, NULL);
  fray_box_add (column, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "has-frame", TRUE,
                                      "vexpand", TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));

  self->status = fray_box_add (column, fray_wrapped_label_new ("", NULL));
  GtkWidget *buttons = fray_box_add (column, fray_row_box_new (6));
  add_button (self, buttons, _ ("_Find Levels"), find_levels);
  self->use_button = add_button (self, buttons, _ ("_Use These Levels"), use_levels);
  gtk_widget_set_sensitive (self->use_button, FALSE);
  adw_window_set_content (ADW_WINDOW (self), whole);
  g_signal_connect (self, "unmap", G_CALLBACK (fray_task_cancel_latest), NULL);
}

void
fray_party_dialog_show (GtkWindow *parent, FrayEditor *editor, const char *encounter)
{
  FrayPartyDialog *self =
    g_object_new (FRAY_TYPE_PARTY_DIALOG, "title", _ ("Party and Levels"), "transient-for", parent, "modal",
                  TRUE, "destroy-with-parent", TRUE, "default-width", 720, "default-height", 560, NULL);

  fray_editor_flush (editor);
  self->editor = g_object_ref (editor);
  fray_editor_follow (editor, "reset", self, G_CALLBACK (gtk_window_close));
  FRAY_VALUE_EACH (row, fray_value_get (fray_editor_get_root (editor), "encounters"))
    if (fray_value_get_string (row, "id"))
      add_line (self, row);
  fray_row_drop_down_set_rows (FRAY_ROW_DROP_DOWN (self->source),
                               fray_pack_get_table (fray_editor_get_pack (editor), "encounters"));
  fray_row_drop_down_choose (FRAY_ROW_DROP_DOWN (self->source), encounter);
  show_party (self);
  gtk_window_present (GTK_WINDOW (self));
}
