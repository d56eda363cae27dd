#include "app/fray-window.h"

struct _FrayWindow {
  AdwApplicationWindow parent_instance;
  AdwViewStack *pages;
};

G_DEFINE_FINAL_TYPE (FrayWindow, fray_window, ADW_TYPE_APPLICATION_WINDOW)

static void
fray_window_class_init (FrayWindowClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass), "/fray/ui/fray-window.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), FrayWindow, pages);
}

static void
fray_window_init (FrayWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
fray_window_new (GtkApplication *app)
{
  return g_object_new (FRAY_TYPE_WINDOW, "application", app, NULL);
}
