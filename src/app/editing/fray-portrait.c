/* Choosing a fighter's portrait, and showing its emblem in an avatar. */
#include "app/editing/fray-portrait.h"

#include "app/widgets/fray-dialogs.h"
#include "base/fray-task.h"
#include "draw/paint/fray-emblem.h"
#include "files/fray-portrait.h"

#include <glib/gi18n.h>

#define DRAWN_SIZE 96 /* Twice that of the largest avatar, for dense screens. */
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

static GdkPaintable *
draw_emblem (const FrayEmblem *emblem)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, DRAWN_SIZE, DRAWN_SIZE);
  cairo_t *cr = cairo_create (surface);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);

  fray_emblem_draw (cr, NULL, emblem, (FrayBox){ 0, 0, DRAWN_SIZE, DRAWN_SIZE });
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  g_autoptr (GBytes) pixels = g_bytes_new (cairo_image_surface_get_data (surface), stride * DRAWN_SIZE);
  cairo_surface_destroy (surface);
  return GDK_PAINTABLE (gdk_memory_texture_new (DRAWN_SIZE, DRAWN_SIZE, GDK_MEMORY_DEFAULT, pixels, stride));
}

typedef struct {
  GFile *folder;
  char *name;
  FrayEmblem emblem; /* Without its glyph, which the pack may own. */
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
  FrayEmblem emblem = load->emblem;

  emblem.portrait = uri ? fray_portrait_surface_new (uri) : NULL;
  if (!emblem.portrait) {
    g_task_return_pointer (task, NULL, NULL);
    return;
  }
  g_task_return_pointer (task, draw_emblem (&emblem), g_object_unref);
  cairo_surface_destroy (emblem.portrait);
}

static void
on_loaded (GObject *avatar, GAsyncResult *result, gpointer data)
{
  g_autofree char *signature = data;
  g_autoptr (GdkPaintable) image = g_task_propagate_pointer (G_TASK (result), NULL);

  if (image && g_strcmp0 (g_object_get_data (avatar, "shown"), signature) == 0)
    adw_avatar_set_custom_image (ADW_AVATAR (avatar), image);
}

void
fray_portrait_show (FrayEditor *editor, AdwAvatar *avatar, FrayValue *fighter)
{
  const char *name = fray_value_get_string (fighter, "portrait");
  const char *color = fray_value_get_string (fighter, "color");
  g_autoptr (GFile) folder = name ? folder_of (editor) : NULL;
  g_autofree char *uri = folder ? g_file_get_uri (folder) : NULL;
  FrayEmblem emblem = fray_emblem_of_row (fighter);
  g_autofree char *signature =
    g_strjoin ("\n", emblem.glyph, color ? color : "", emblem.is_boss ? "boss" : "", uri, name, NULL);

  if (g_strcmp0 (g_object_get_data (G_OBJECT (avatar), "shown"), signature) == 0)
    return;
  g_object_set_data_full (G_OBJECT (avatar), "shown", g_strdup (signature), g_free);

  g_autoptr (GdkPaintable) image = draw_emblem (&emblem);
  adw_avatar_set_custom_image (avatar, image);
  if (folder) {
    g_autoptr (GTask) task = g_task_new (avatar, NULL, on_loaded, g_steal_pointer (&signature));
    Load *load = g_new (Load, 1);

    emblem.glyph = NULL;
    *load = (Load){ g_object_ref (folder), g_strdup (name), emblem };
    g_task_set_task_data (task, load, load_free);
    fray_task_run (task, load_in_thread);
  }
}
