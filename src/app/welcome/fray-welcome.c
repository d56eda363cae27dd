/* Fills the welcome page with drafts, samples, lessons and recent files. */
#include "app/welcome/fray-welcome.h"

#include "app/kit/fray-game-card.h"
#include "app/storage/fray-draft.h"
#include "app/storage/fray-recent.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "debug/fray-lesson.h"
#include "files/fray-file.h"
#include "files/fray-homework.h"

#include <glib/gi18n.h>

#define SAMPLES_IN_A_ROW 5

#define LESSONS_IN_A_ROW 3

struct _FrayWelcome {
  AdwBin parent_instance;
  GtkWidget *drafts_group, *drafts, *samples, *lessons, *recent_group, *recent;
  gboolean samples_asked;
};

G_DEFINE_FINAL_TYPE (FrayWelcome, fray_welcome, ADW_TYPE_BIN)

static void fill_lists (FrayWelcome *self);

static void
set_action (GtkWidget *widget, const char *action, const char *target)
{
  gtk_actionable_set_action_target (GTK_ACTIONABLE (widget), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), action);
}

static GtkWidget *
sample_card_new (const char *id, FrayValue *pack)
{
  guint fighters = fray_value_length (fray_value_get (pack, "fighters"));
  guint encounters = fray_value_length (fray_value_get (pack, "encounters"));
  g_autofree char *who = g_strdup_printf (ngettext ("%u fighter", "%u fighters", fighters), fighters);
  g_autofree char *where =
    g_strdup_printf (ngettext ("%u encounter", "%u encounters", encounters), encounters);
  g_autofree char *counts = g_strdup_printf ("%s · %s", who, where);
  GtkWidget *button = fray_game_card_new (pack, counts);

  set_action (button, "win.open-sample", id);
  return button;
}

/* Takes the plan of a lesson, or the pack of a homework. */
static GtkWidget *
lesson_card_new (const char *id, FrayValue *taken)
{
  g_autoptr (FrayValue) plan = taken;
  GtkWidget *button = fray_widget_add_classes (gtk_button_new (), "card sample");
  GtkWidget *row = fray_row_box_new (12);

  fray_box_add (row,
                g_object_new (GTK_TYPE_IMAGE, "icon-name", "x-office-presentation-symbolic", "pixel-size", 24,
                              "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  GtkWidget *lines = fray_box_add (row, fray_column_box_new (2));
  fray_box_add (lines, fray_label_new (fray_value_name (plan), "heading"));
  fray_box_add (lines, fray_wrapped_label_new (fray_value_text (fray_value_get (plan, "description"), NULL),
                                               "caption dim-label"));
  gtk_button_set_child (GTK_BUTTON (button), row);
  fray_widget_set_name (button, fray_value_name (plan));
  set_action (button, "win.open-sample", id);
  return button;
}

static void
add_lessons (FrayWelcome *self)
{
  const char *const *ids = fray_lessons_list ();
  int count = (int) g_strv_length ((GStrv) ids);

  for (int i = 0; i <= count; i++) {
    GtkWidget *card = i < count ? lesson_card_new (ids[i], fray_lesson_load (ids[i]))
                                : lesson_card_new (FRAY_HOMEWORK_ID, fray_homework_new ());
    gtk_grid_attach (GTK_GRID (self->lessons), card, i % LESSONS_IN_A_ROW, i / LESSONS_IN_A_ROW, 1, 1);
  }
}

static void
read_samples (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_auto (GStrv) ids = fray_samples_list ();
  FrayValue *samples = fray_value_new_map ();
  for (guint i = 0; ids[i]; i++)
    fray_value_add (samples, ids[i], fray_samples_load (ids[i]));
  g_task_return_pointer (task, samples, (GDestroyNotify) fray_value_unref);
}

static void
on_samples_read (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayWelcome *self = FRAY_WELCOME (source);
  g_autoptr (FrayValue) samples = g_task_propagate_pointer (G_TASK (result), NULL);

  if (!gtk_widget_get_root (GTK_WIDGET (self)))
    return;
  FRAY_VALUE_EACH (pack, samples)
    gtk_grid_attach (GTK_GRID (self->samples),
                     sample_card_new (fray_value_key_at (samples, pack_index), pack),
                     (int) pack_index % SAMPLES_IN_A_ROW, (int) pack_index / SAMPLES_IN_A_ROW, 1, 1);
}

/* A line with a name and a note; its buttons go into the box that is returned. */
static GtkWidget *
add_line (GtkWidget *list, const char *name, const char *note)
{
  GtkWidget *box = fray_widget_add_classes (fray_row_box_new (12), "file-line");
  fray_box_add (box, fray_label_new (name, NULL));
  gtk_widget_set_hexpand (fray_box_add (box, fray_label_new (note, "dim-label caption")), TRUE);
  gtk_list_box_append (GTK_LIST_BOX (list), box);
  fray_widget_set_name (gtk_widget_get_parent (box), name);
  return box;
}

static void
forget_recent (GtkWidget *widget, const char *action, GVariant *uri)
{
  fray_recent_remove (g_variant_get_string (uri, NULL));
  fill_lists (FRAY_WELCOME (widget));
}

static void
on_discard_answered (GtkWidget *widget, const char *response, gpointer data)
{
  g_autofree char *id = data;
  g_autoptr (FrayDraft) draft = g_str_equal (response, "discard") ? fray_draft_claim (id) : NULL;
  if (draft)
    fray_draft_discard (draft);
  fill_lists (FRAY_WELCOME (widget));
}

static void
discard_draft (GtkWidget *widget, const char *action, GVariant *id)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  fray_dialogs_ask (widget, _ ("Discard Unsaved Work?"), _ ("These changes will be lost for good."), NULL,
                    responses, on_discard_answered, g_variant_dup_string (id, NULL));
}

static void
add_draft (FrayWelcome *self, const char *id)
{
  g_autoptr (FrayDraft) draft = fray_draft_claim (id);
  g_autofree char *path = draft ? fray_draft_dup_path (draft) : NULL;
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;
  g_autoptr (GFileInfo) info =
    file ? g_file_query_info (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, G_FILE_QUERY_INFO_NONE, NULL, NULL)
         : NULL;
  if (!info)
    return;

  g_autofree char *origin = g_filename_display_basename (fray_draft_get_origin (draft));
  g_autofree char *name = fray_draft_get_kind (draft) == FRAY_FILE_PACK
                            ? g_strdup (origin)
                            : g_strdup_printf (_ ("Bookmarks in %s"), origin);
  guint64 modified = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local ((gint64) modified);
  g_autofree char *when = time ? g_date_time_format (time, "%x %R") : NULL;
  GtkWidget *line = add_line (self->drafts, name, when);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (gtk_widget_get_parent (line)), FALSE);
  set_action (fray_box_add (line, gtk_button_new_with_label (_ ("Discard"))), "welcome.discard", id);
  set_action (fray_box_add (line, fray_widget_add_classes (gtk_button_new_with_label (_ ("Restore")),
                                                           "suggested-action")),
              "win.restore-draft", id);
}

static void
add_recent (FrayWelcome *self, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *shown = g_file_get_parse_name (file);
  g_autofree char *name = g_path_get_basename (shown);
  g_autofree char *folder = g_path_get_dirname (shown);
  GtkWidget *line = add_line (self->recent, name, folder);

  set_action (gtk_widget_get_parent (line), "win.open-path", uri);
  set_action (
    fray_box_add (line, fray_icon_button_new ("window-close-symbolic", _ ("Remove From Recent Files"))),
    "welcome.forget", uri);
}

static void
fill_lists (FrayWelcome *self)
{
  g_auto (GStrv) drafts = fray_draft_list ();
  g_auto (GStrv) recent = fray_recent_list ();

  fray_container_clear (self->drafts);
  for (guint i = 0; drafts[i]; i++)
    add_draft (self, drafts[i]);
  gtk_widget_set_visible (self->drafts_group, drafts[0] != NULL);
  fray_container_clear (self->recent);
  for (guint i = 0; recent[i]; i++)
    add_recent (self, recent[i]);
  gtk_widget_set_visible (self->recent_group, recent[0] != NULL);
}

static void
map (GtkWidget *widget)
{
  FrayWelcome *self = FRAY_WELCOME (widget);

  fill_lists (self);
  if (!self->samples_asked) {
    g_autoptr (GTask) task = g_task_new (self, NULL, on_samples_read, NULL);
    self->samples_asked = TRUE;
    add_lessons (self);
    fray_task_run (task, read_samples);
  }
  GTK_WIDGET_CLASS (fray_welcome_parent_class)->map (widget);
}

static void
fray_welcome_class_init (FrayWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->map = map;
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayWelcome, drafts_group);
  gtk_widget_class_bind_template_child (widget_class, FrayWelcome, drafts);
  gtk_widget_class_bind_template_child (widget_class, FrayWelcome, samples);
  gtk_widget_class_bind_template_child (widget_class, FrayWelcome, lessons);
  gtk_widget_class_bind_template_child (widget_class, FrayWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, FrayWelcome, recent);
  gtk_widget_class_install_action (widget_class, "welcome.forget", "s", forget_recent);
  gtk_widget_class_install_action (widget_class, "welcome.discard", "s", discard_draft);
}

static void
fray_welcome_init (FrayWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
