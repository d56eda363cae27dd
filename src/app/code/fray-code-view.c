/* The text view of the editor. Its buffer keeps no history, so its menu's Undo and Redo are the pack's. */
#include "app/code/fray-code-private.h"

#define FRAY_TYPE_CODE_VIEW (fray_code_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayCodeView, fray_code_view, FRAY, CODE_VIEW, GtkSourceView)

struct _FrayCodeView {
  GtkSourceView parent_instance;
  FrayEditor *editor; /* The FrayCodeEditor around it holds the reference. */
};

G_DEFINE_FINAL_TYPE (FrayCodeView, fray_code_view, GTK_SOURCE_TYPE_VIEW)

static void
undo_or_redo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, g_str_equal (action, "text.undo") ? "win.undo" : "win.redo", NULL);
}

static void
enable_actions (FrayCodeView *self)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "text.undo", pack && fray_pack_get_undo_label (pack));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "text.redo", pack && fray_pack_get_redo_label (pack));
}

static void
fray_code_view_class_init (FrayCodeViewClass *klass)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "text.undo", NULL, undo_or_redo);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "text.redo", NULL, undo_or_redo);
}

static void
fray_code_view_init (FrayCodeView *self)
{
}

/* A tab in the text is as wide as the parser takes it to be. */
GtkTextView *
fray_code_view_new (FrayEditor *editor, FrayCodeBuffer *buffer)
{
  FrayCodeView *self = g_object_new (
    FRAY_TYPE_CODE_VIEW, "buffer", buffer, "wrap-mode", GTK_WRAP_WORD_CHAR, "top-margin", 6, "bottom-margin",
    6, "left-margin", 6, "right-margin", 6, "pixels-below-lines", 2, "tab-width", 4, "indent-width",
    FRAY_CODE_INDENT, "insert-spaces-instead-of-tabs", TRUE, "smart-backspace", TRUE, "smart-home-end",
    GTK_SOURCE_SMART_HOME_END_BEFORE, "input-hints", GTK_INPUT_HINT_NO_SPELLCHECK, NULL);

  self->editor = editor;
  fray_editor_follow (editor, "refresh", self, G_CALLBACK (enable_actions));
  enable_actions (self);
  return GTK_TEXT_VIEW (self);
}
