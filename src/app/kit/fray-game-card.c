/* Lays out the card of a game. */
#include "app/kit/fray-game-card.h"

#include "app/stage/fray-pack-picture.h"
#include "app/widgets/fray-widgets.h"

GtkWidget *
fray_game_card_new (FrayValue *pack, const char *note)
{
  GtkWidget *button = fray_widget_add_classes (gtk_button_new (), "card sample");
  GtkWidget *box = fray_column_box_new (6);

  fray_box_add (box, fray_pack_picture_new (pack));
  fray_box_add (box, fray_label_new (fray_value_name (pack), "title-4"));
  GtkWidget *about = fray_box_add (
    box, fray_wrapped_label_new (fray_value_text (fray_value_get (pack, "description"), NULL), "body"));
  g_object_set (about, "vexpand", TRUE, "yalign", 0.0, "max-width-chars", 30, NULL);
  if (note)
    fray_box_add (box, fray_label_new (note, "caption dim-label"));
  gtk_button_set_child (GTK_BUTTON (button), box);
  gtk_widget_set_vexpand (button, FALSE);
  fray_widget_set_name (button, fray_value_name (pack));
  return button;
}
