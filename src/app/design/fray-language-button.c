/* A pack's languages are those that its own name is in. */
#include "app/design/fray-language-button.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-widgets.h"
#include "model/fray-texts.h"

#include <glib/gi18n.h>

static FrayEditor *
editor_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "editor");
}

static void
update_label (GtkWidget *label)
{
  g_autofree char *language = fray_editor_dup_language (editor_of (label));
  const char *title = fray_language_title (language);

  if (!g_str_equal (title, gtk_label_get_text (GTK_LABEL (label))))
    gtk_label_set_text (GTK_LABEL (label), title);
}

static void
on_picked (GtkWidget *button, const char *language, gpointer data)
{
  FrayEditor *editor = editor_of (button);
  FrayValue *root = fray_editor_get_root (editor);
  g_auto (GStrv) known = fray_languages_list (root);

  if (!g_regex_match_simple ("^[a-z]{2,3}(_[A-Za-z0-9]+)?$", language, 0, 0)) {
    fray_dialogs_toast (button, _ ("A language goes by its code, such as it or pt_BR"));
    return;
  }
  if (!g_strv_contains ((const char *const *) known, language)) {
    g_autoptr (FrayValue) words = fray_value_new_string (fray_value_name (root));
    FrayValue *name = fray_value_get (root, "name");
    fray_editor_set (editor, "name",
                     fray_text_with (root, name ? name : words, language, fray_value_ref (words)));
  }
  fray_editor_set_language (editor, language);
}

static void
on_clicked (GtkWidget *button)
{
  fray_editor_flush (editor_of (button));

  g_auto (GStrv) known = fray_languages_list (fray_editor_get_root (editor_of (button)));
  GPtrArray *options = fray_options_new ();
  for (char **language = known; *language; language++)
    fray_options_add (options, *language, fray_language_title (*language), *language);
  for (guint i = 0; fray_language_common (i); i++)
    if (!g_strv_contains ((const char *const *) known, fray_language_common (i)))
      fray_options_add (options, fray_language_common (i), fray_language_title (fray_language_common (i)),
                        _ ("Add this language"));
  fray_picker_show (button, NULL, _ ("Language code"), options, FRAY_NEW_NAMES_LAST, on_picked, NULL);
}

GtkWidget *
fray_language_button_new (FrayEditor *editor)
{
  GtkWidget *label = fray_label_new (NULL, NULL);
  GtkWidget *button = fray_choice_button_new (label, _ ("Language of the Pack’s Texts"));

  g_object_set_data_full (G_OBJECT (button), "editor", g_object_ref (editor), g_object_unref);
  g_object_set_data_full (G_OBJECT (label), "editor", g_object_ref (editor), g_object_unref);
  gtk_widget_set_tooltip_text (button, _ ("Language of the Pack’s Texts"));
  gtk_widget_add_css_class (button, "flat");
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), NULL);
  fray_editor_follow (editor, "reset", label, G_CALLBACK (update_label));
  fray_editor_follow (editor, "changed", label, G_CALLBACK (update_label));
  fray_editor_follow (editor, "language", label, G_CALLBACK (update_label));
  return button;
}
