/* Choosing a fighter's portrait, and showing it in an avatar. */
#include "app/editing/fray-portrait.h"

#include "app/widgets/fray-dialogs.h"
#include "base/fray-task.h"
#include "draw/paint/fray-image.h"
#include "files/fray-portrait.h"

#include <glib/gi18n.h>

#define LOADED_SIZE 128
#define LARGEST_COMPARED (32 << 20)

typedef struct {
  FrayEditor *editor;
  FrayValue *root; /* The route is good only while this is the pack. */
  GtkWidget *parent;
  char *route, *name;
} Choice;

static void
choice_free (Choice *choice)
{
  g_object_unref (choice->editor);
  g_object_unref (choice->parent);
  fray_value_unref (choice->root);
  g_free (choice->route);
  g_free (choice->name);
  g_free (choice);
}

static GFile *
folder_of (FrayEditor *editor)
{
  FrayPack *pack = fray_editor_get_pack (editor);
  return pack && fray_pack_get_file (pack) ? g_file_get_parent (fray_pack_get_file (pack)) : NULL;
}

static void
finish (Choice *choice)
{
  if (choice->root == fray_editor_get_root (choice->editor) && g_utf8_validate (choice->name, -1, NULL))
    fray_editor_set (choice->editor, choice->route, fray_value_new_string (choice->name));
  else
    fray_dialogs_toast (choice->parent, _ ("The portrait was not set; choose it again"));
  choice_free (choice);
}

static void
on_copied (GObject *file, GAsyncResult *result, gpointer data)
{
  Choice *choice = data;
  g_autoptr (GError) error = NULL;

  if (g_file_copy_finish (G_FILE (file), result, &error)) {
    fray_dialogs_toast (choice->parent, _ ("Copied the image into the pack’s folder"));
    finish (choice);
  } else {
    fray_dialogs_error (choice->parent, _ ("Could Not Copy the Image Into the Pack’s Folder"),
                        error->message);
    choice_free (choice);
  }
}

/* A portal gives another path for an image that is already in the pack's folder. */
static gboolean
same_image (GFile *a, GFile *b)
{
  g_autoptr (GBytes) first = fray_file_read (a, "", LARGEST_COMPARED, NULL, NULL, NULL);
  g_autoptr (GBytes) second = fray_file_read (b, "", LARGEST_COMPARED, NULL, NULL, NULL);
  return first && second && g_bytes_equal (first, second);
}

static void
on_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Choice *choice = data;
  g_autoptr (GFile) folder = folder_of (choice->editor);

  if (!file || !folder) {
    choice_free (choice);
  } else if ((choice->name = g_file_get_relative_path (folder, file))) {
    finish (choice);
  } else {
    choice->name = g_file_get_basename (file);
    g_autoptr (GFile) copy = g_file_get_child (folder, choice->name);
    if (same_image (copy, file))
      finish (choice);
    else
      g_file_copy_async (file, copy, G_FILE_COPY_NONE, G_PRIORITY_DEFAULT, NULL, NULL, NULL, on_copied,
                         choice);
  }
}

void
fray_portrait_choose (FrayEditor *editor, GtkWidget *parent, const char *route)
{
  const FrayFileFilter filters[] = { { _ ("Images"), "*.png *.jpg *.jpeg *.PNG *.JPG" },
                                     { _ ("All Files"), "*" },
                                     { NULL } };
  g_autoptr (GFile) folder = folder_of (editor);
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (parent));

  if (!folder) {
    fray_dialogs_toast (parent, _ ("Save the pack first, since portraits live in its folder"));
    return;
  }
  if (fray_dialogs_folder_is_hidden (fray_pack_get_file (fray_editor_get_pack (editor)))) {
    gtk_widget_activate_action (parent, "win.ask-for-folder", NULL);
    return;
  }
  fray_editor_flush (editor);
  Choice *choice = g_new (Choice, 1);
  *choice = (Choice){ g_object_ref (editor), fray_value_ref (fray_editor_get_root (editor)),
                      g_object_ref (window), g_strdup (route) };
  fray_dialogs_open (window, _ ("Choose a Portrait"), filters, on_chosen, choice);
}

typedef struct {
  GFile *folder;
  char *name;
} Load;

static void
load_free (gpointer data)
{
  Load *load = data;

  g_object_unref (load->folder);
  g_free (load->name);
  g_free (load);
}

/* By the same way as a battle, so that the editor shows no more and no less than the stage will. */
static void
load_in_thread (GTask *task, gpointer avatar, gpointer data, GCancellable *cancellable)
{
  const Load *load = data;
  g_autofree char *uri = fray_portrait_read (load->folder, load->name, NULL);
  g_autoptr (GdkPixbuf) pixbuf = uri ? fray_portrait_decode (uri, LOADED_SIZE) : NULL;

  g_task_return_pointer (task, pixbuf ? gdk_texture_new_for_pixbuf (pixbuf) : NULL,
                         pixbuf ? g_object_unref : NULL);
}

static void
on_loaded (GObject *avatar, GAsyncResult *result, gpointer data)
{
  g_autoptr (GFile) file = data;
  g_autoptr (GdkPaintable) image = g_task_propagate_pointer (G_TASK (result), NULL);
  if (g_object_get_data (avatar, "file") == file)
    adw_avatar_set_custom_image (ADW_AVATAR (avatar), image);
}

/* An avatar picks a colour by itself, which only a style can overrule. */
static void
show_color (AdwAvatar *avatar, const char *text)
{
  GtkCssProvider *style = g_object_get_data (G_OBJECT (avatar), "style");
  GdkRGBA color;

  if (g_strcmp0 (text, g_object_get_data (G_OBJECT (avatar), "color")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (avatar), "color", g_strdup (text), g_free);
  if (!style) {
    g_object_set_data_full (G_OBJECT (avatar), "style", style = gtk_css_provider_new (), g_object_unref);
    gtk_style_context_add_provider (
      gtk_widget_get_style_context (gtk_widget_get_first_child (GTK_WIDGET (avatar))),
      GTK_STYLE_PROVIDER (style), GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
  if (!text || !gdk_rgba_parse (&color, text)) {
    gtk_css_provider_load_from_data (style, "", -1);
    return;
  }

  double brightness = 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue;
  g_autofree char *background = gdk_rgba_to_string (&color);
  g_autofree char *css =
    g_strdup_printf ("* { background: %s; color: %s; }", background, brightness > 0.6 ? "black" : "white");
  gtk_css_provider_load_from_data (style, css, -1);
}

void
fray_portrait_show (FrayEditor *editor, AdwAvatar *avatar, FrayValue *fighter)
{
  const char *name = fray_value_get_string (fighter, "portrait");
  const char *color = fray_value_get_string (fighter, "color");
  g_autoptr (GFile) folder = name ? folder_of (editor) : NULL;
  g_autoptr (GFile) file = folder ? g_file_resolve_relative_path (folder, name) : NULL;
  GFile *shown = g_object_get_data (G_OBJECT (avatar), "file");

  /* In battle, one with no colour gets that of its place, which is not known here. */
  show_color (avatar, color ? color : "#77767b");
  if (file && shown && g_file_equal (file, shown))
    return;
  g_object_set_data_full (G_OBJECT (avatar), "file", file ? g_object_ref (file) : NULL, g_object_unref);
  adw_avatar_set_custom_image (avatar, NULL);
  if (file) {
    g_autoptr (GTask) task = g_task_new (avatar, NULL, on_loaded, g_object_ref (file));
    Load *load = g_new (Load, 1);
    *load = (Load){ g_object_ref (folder), g_strdup (name) };
    g_task_set_task_data (task, load, load_free);
    fray_task_run (task, load_in_thread);
  }
}
