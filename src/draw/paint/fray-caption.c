/* Turns the parts of a caption into one text and its attributes. */
#include "draw/paint/fray-caption.h"

#include "debug/fray-bookmarks.h"

#define GREY 0x8000
#define FAINT 0x3000

static void
add_attribute (PangoAttrList *attributes, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert (attributes, attribute);
}

char *
fray_caption_format (const char *caption, PangoAttrList **attributes)
{
  g_auto (GStrv) parts = fray_caption_split (caption);
  GString *text = g_string_new (NULL);

  *attributes = pango_attr_list_new ();
  for (guint i = 0; parts[i]; i++) {
    gsize start = text->len;

    g_string_append (text, parts[i]);
    if (i % 2 == 0)
      continue;
    add_attribute (*attributes, pango_attr_family_new ("Monospace"), start, text->len);
    add_attribute (*attributes, pango_attr_insert_hyphens_new (FALSE), start, text->len);
    add_attribute (*attributes, pango_attr_background_new (GREY, GREY, GREY), start, text->len);
    add_attribute (*attributes, pango_attr_background_alpha_new (FAINT), start, text->len);
  }
  return g_string_free (text, FALSE);
}
