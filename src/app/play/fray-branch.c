/* One timeline of a battle, and the drop-down that lists timelines. */
#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-widgets.h"

FrayBranch *
fray_branch_new (char *name, FrayReplay *replay, FrayRun *run)
{
  FrayBranch *branch = g_new0 (FrayBranch, 1);

  branch->name = name;
  branch->replay = fray_replay_ref (replay);
  branch->run = run ? fray_run_ref (run) : NULL;
  return branch;
}

void
fray_branch_free (FrayBranch *branch)
{
  g_free (branch->name);
  fray_replay_unref (branch->replay);
  g_clear_pointer (&branch->run, fray_run_unref);
  fray_value_unref (branch->bookmarks);
  g_clear_object (&branch->draft);
  g_free (branch);
}

static void
set_up_name (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = fray_label_new ("", NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 60);
  gtk_list_item_set_child (item, label);
}

static void
bind_name (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

GtkWidget *
fray_branch_chooser_new (const char *name)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  GtkWidget *chooser = gtk_drop_down_new (NULL, NULL);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_name), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_name), NULL);
  gtk_drop_down_set_factory (GTK_DROP_DOWN (chooser), factory);
  fray_widget_set_name (chooser, name);
  return chooser;
}

void
fray_branch_chooser_fill (GtkDropDown *chooser, const GPtrArray *branches)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < branches->len; i++)
    gtk_string_list_append (names, ((FrayBranch *) branches->pdata[i])->name);
  gtk_drop_down_set_model (chooser, G_LIST_MODEL (names));
}
