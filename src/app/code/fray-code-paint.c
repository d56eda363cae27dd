/* Colours the text by the classes of its tokens, in the window's palette, and indents what wraps. */
#include "app/code/fray-code-private.h"

#include "app/widgets/fray-theme.h"

/* How much further in than its line a wrapped part begins, in characters. */
#define HANG 4
#define DEEPEST_HANG 20

static FrayColor
color_of (FrayStyle style, const FrayPalette *palette)
{
  switch (style) {
  case FRAY_STYLE_VERB:
  case FRAY_STYLE_CLAUSE:
  case FRAY_STYLE_OPERATOR:
  case FRAY_STYLE_BRACE:
    return palette->accent;
  case FRAY_STYLE_LITERAL:
  case FRAY_STYLE_NUMBER:
  case FRAY_STYLE_TAG:
  case FRAY_STYLE_TYPE:
    return palette->gold;
  case FRAY_STYLE_STRING:
    return palette->good;
  case FRAY_STYLE_CALL:
    return fray_color_mix (palette->accent, palette->bad, 0.5);
  case FRAY_STYLE_COMMENT:
  case FRAY_STYLE_KEY:
  case FRAY_STYLE_LANGUAGE:
    return fray_color_mix (palette->paper, palette->ink, fray_palette_strength (palette, 0.68));
  default:
    return palette->ink;
  }
}

static void
set_colors (FrayCodeEditor *self)
{
  const FrayPalette *palette = fray_theme_palette ();
  GdkRGBA bad = fray_theme_rgba (palette->bad);
  GdkRGBA gold = fray_theme_rgba (palette->gold);

  for (FrayStyle style = 0; style < FRAY_N_STYLES; style++) {
    GdkRGBA color = fray_theme_rgba (color_of (style, palette));
    g_object_set (self->styles[style], "foreground-rgba", &color, NULL);
  }
  g_object_set (self->error_tag, "underline-rgba", &bad, NULL);
  g_object_set (self->warning_tag, "underline-rgba", &gold, NULL);
}

/* The tag that keeps the wrapped parts of a line to the right of its @indent. */
static GtkTextTag *
get_hanging_tag (FrayCodeEditor *self, guint indent)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  g_autofree char *spaces = g_strnfill (MIN (indent + HANG, DEEPEST_HANG), ' ');
  GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), spaces);

  if (tag)
    return tag;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self->view), spaces);
  int width = 0;
  pango_layout_get_pixel_size (layout, &width, NULL);
  return gtk_text_buffer_create_tag (buffer, spaces, "indent", -width, NULL);
}

static void
hang_lines (FrayCodeEditor *self, GtkTextIter line, const GtkTextIter *end)
{
  while (gtk_text_iter_compare (&line, end) < 0) {
    GtkTextIter start = line;
    guint first = 0;

    gtk_text_iter_forward_line (&line);

    g_autofree char *text = gtk_text_iter_get_text (&start, &line);
    gtk_text_buffer_apply_tag (GTK_TEXT_BUFFER (self->buffer),
                               get_hanging_tag (self, fray_text_indent (text, 0, &first)), &start, &line);
  }
}

/* @start is the start of a line. */
static void
color_tokens (FrayCodeEditor *self, const GtkTextIter *start, const GtkTextIter *end)
{
  const char *text = fray_code_buffer_get_text (self->buffer);
  g_autoptr (GArray) tokens = fray_highlight (self->syntax, text);
  guint at = fray_code_buffer_byte_at (self->buffer, start);
  guint limit = fray_code_buffer_byte_at (self->buffer, end);
  GtkTextIter iter = *start;

  for (guint i = 0; i < tokens->len; i++) {
    const FrayHighlight *token = &g_array_index (tokens, FrayHighlight, i);

    if (token->span.start < at || token->span.start >= limit || token->style == FRAY_STYLE_NAME)
      continue;
    gtk_text_iter_forward_chars (&iter, (int) g_utf8_strlen (text + at, token->span.start - at));

    GtkTextIter token_start = iter;
    gtk_text_iter_forward_chars (
      &iter, (int) g_utf8_strlen (text + token->span.start, token->span.end - token->span.start));
    gtk_text_buffer_apply_tag (GTK_TEXT_BUFFER (self->buffer), self->styles[token->style], &token_start,
                               &iter);
    at = token->span.end;
  }
}

static void
clear_paint (FrayCodeEditor *self, const GtkTextIter *start, const GtkTextIter *end)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);

  for (FrayStyle style = 0; style < FRAY_N_STYLES; style++)
    gtk_text_buffer_remove_tag (buffer, self->styles[style], start, end);
  for (guint indent = 0; indent + HANG <= DEEPEST_HANG; indent++)
    gtk_text_buffer_remove_tag (buffer, get_hanging_tag (self, indent), start, end);
}

static gboolean
is_indented (const GtkTextIter *line)
{
  return gtk_text_iter_get_char (line) == ' ' || gtk_text_iter_get_char (line) == '\t';
}

/* An edit can change how the indented lines that follow it read, since they may go on with its step. */
void
fray_code_paint (FrayCodeEditor *self, int first, int last)
{
  GtkTextIter start, end;

  /* Only in a window does the view have its font. */
  if (!gtk_widget_get_realized (GTK_WIDGET (self->view)))
    return;
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->buffer), &start, first);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->buffer), &end, last);
  gtk_text_iter_set_line_offset (&start, 0);
  while (gtk_text_iter_forward_line (&end) && is_indented (&end))
    continue;
  clear_paint (self, &start, &end);
  color_tokens (self, &start, &end);
  hang_lines (self, start, &end);
}

static void
paint_all (FrayCodeEditor *self)
{
  fray_code_paint (self, 0, gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (self->buffer)));
}

void
fray_code_init_paint (FrayCodeEditor *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);

  for (FrayStyle style = 0; style < FRAY_N_STYLES; style++)
    self->styles[style] = gtk_text_buffer_create_tag (buffer, NULL, NULL);
  g_object_set (self->styles[FRAY_STYLE_VERB], "weight", PANGO_WEIGHT_BOLD, NULL);
  g_object_set (self->styles[FRAY_STYLE_COMMENT], "style", PANGO_STYLE_ITALIC, NULL);
  /* The two differ in more than their colour. */
  self->warning_tag =
    gtk_text_buffer_create_tag (buffer, "warning", "underline", PANGO_UNDERLINE_DOUBLE, NULL);
  self->error_tag = gtk_text_buffer_create_tag (buffer, "error", "underline", PANGO_UNDERLINE_ERROR, NULL);
  set_colors (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (set_colors), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "realize", G_CALLBACK (paint_all), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
