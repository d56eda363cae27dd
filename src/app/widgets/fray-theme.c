/* Loads the style sheets, and picks the palette that matches the desktop's style. */
#include "app/widgets/fray-theme.h"

static void
follow_contrast (GtkCssProvider *provider)
{
  GtkStyleProvider *added = GTK_STYLE_PROVIDER (provider);

  if (fray_theme_palette ()->high_contrast)
    gtk_style_context_add_provider_for_display (gdk_display_get_default (), added,
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  else
    gtk_style_context_remove_provider_for_display (gdk_display_get_default (), added);
}

void
fray_theme_load_styles (void)
{
  static const char *const sheets[] = { "/fray/ui/style.css", "/fray/ui/battle.css", "/fray/ui/help.css" };
  GtkCssProvider *contrast = gtk_css_provider_new ();

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++) {
    g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
    gtk_css_provider_load_from_resource (provider, sheets[i]);
    gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider),
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
  gtk_css_provider_load_from_resource (contrast, "/fray/ui/high-contrast.css");
  g_object_set_data_full (G_OBJECT (adw_style_manager_get_default ()), "fray-contrast", contrast,
                          g_object_unref);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (follow_contrast), contrast, G_CONNECT_SWAPPED);
  follow_contrast (contrast);
}

const FrayPalette *
fray_theme_palette (void)
{
  AdwStyleManager *styles = adw_style_manager_get_default ();
  gboolean dark = adw_style_manager_get_dark (styles);

  return adw_style_manager_get_high_contrast (styles) ? fray_palette_get_high_contrast (dark)
                                                      : fray_palette_get (dark);
}

GdkRGBA
fray_theme_rgba (FrayColor color)
{
  return (GdkRGBA){ (float) color.red, (float) color.green, (float) color.blue, (float) color.alpha };
}

void
fray_theme_follow (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           widget, G_CONNECT_SWAPPED);
}
