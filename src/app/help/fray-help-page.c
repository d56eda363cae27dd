/* Shows one page of the manual, with a widget for each of its blocks. */
#include "app/help/fray-help-page.h"

#include "app/widgets/fray-widgets.h"
#include "assist/fray-assist.h"

#include <glib/gi18n.h>

#define COLUMN_WIDTH 800
#define LIST_INDENT 24
#define ROOM_ABOVE 12
/* A table's cell up to this long keeps to one line. */
#define SHORT_CELL 24

struct _FrayHelpPage {
  AdwBin parent_instance;
  GtkWidget *scroller, *column, *marked;
  GPtrArray *widgets; /* One for each block; for a table's row, its first cell. */
  FrayManualPlace place;
  guint scrolling;
};

G_DEFINE_FINAL_TYPE (FrayHelpPage, fray_help_page, ADW_TYPE_BIN)

static gboolean
on_link (GtkWidget *label, const char *address, gpointer data)
{
  if (g_str_has_prefix (address, "https:"))
    return FALSE;
  return gtk_widget_activate_action (label, "help.follow", "s", address);
}

static GtkWidget *
prose_new (const char *markup, const char *classes, GtkAccessibleRole role)
{
  /* Tab stops only at links, and cannot reach those of a label that may be selected. */
  gboolean has_links = strstr (markup, "<a ") != NULL;
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "accessible-role", role, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                  "xalign", 0.0, "yalign", 0.0, "selectable", !has_links, NULL);
  g_autoptr (GString) styled = g_string_new (markup);

  /* A grey this faint suits a light page and a dark one. */
  g_string_replace (styled, "<tt>",
                    "<span face='monospace' bgcolor='#888888' bgalpha='16%' insert_hyphens='false'>", 0);
  g_string_replace (styled, "</tt>", "</span>", 0);
  gtk_label_set_markup (GTK_LABEL (label), styled->str);
  gtk_widget_set_can_focus (label, has_links);
  g_signal_connect (label, "activate-link", G_CALLBACK (on_link), NULL);
  return fray_widget_add_classes (label, classes);
}

/* Text that is being selected needs the focus, for Ctrl+C. */
static void
on_pressed (FrayHelpPage *self, int count, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  if (GTK_IS_LABEL (picked) && gtk_label_get_selectable (GTK_LABEL (picked)))
    gtk_widget_set_can_focus (picked, TRUE);
}

static GtkWidget *
text_new (FrayValue *block)
{
  GtkWidget *label = prose_new (fray_value_get_string (block, "markup"), NULL, GTK_ACCESSIBLE_ROLE_LABEL);
  int depth = (int) fray_value_get_number (block, "depth", 0);

  if (depth == 0)
    return label;
  GtkWidget *item = fray_widget_add_classes (fray_row_box_new (6), "item");
  fray_box_add (item,
                g_object_new (GTK_TYPE_LABEL, "label", fray_value_get_string (block, "bullet"), "xalign", 1.0,
                              "yalign", 0.0, "width-request", depth * LIST_INDENT, NULL));
  gtk_widget_set_hexpand (fray_box_add (item, label), TRUE);
  return item;
}

static void
on_copy (GtkWidget *button, GtkLabel *label)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (button), gtk_label_get_text (label));
}

/* Pango's attributes for a part of a step, or NULL. They use no colour, and so suit any theme. */
static const char *
attributes_of (FrayStyle style)
{
  if (style == FRAY_STYLE_VERB || style == FRAY_STYLE_CLAUSE)
    return "weight='bold'";
  return style == FRAY_STYLE_COMMENT ? "style='italic' alpha='70%'" : NULL;
}

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static char *
mark_up_steps (const char *steps)
{
  g_autoptr (GArray) highlights = fray_highlight (FRAY_SYNTAX_STEPS, steps);
  GString *markup = g_string_new (NULL);
  guint done = 0;

  for (guint i = 0; i < highlights->len; i++) {
    FrayHighlight part = g_array_index (highlights, FrayHighlight, i);
    const char *attributes = attributes_of (part.style);

    if (!attributes)
      continue;
    append_escaped (markup, steps + done, part.span.start - done);
    g_string_append_printf (markup, "<span %s>", attributes);
    append_escaped (markup, steps + part.span.start, part.span.end - part.span.start);
    g_string_append (markup, "</span>");
    done = part.span.end;
  }
  append_escaped (markup, steps + done, -1);
  return g_string_free (markup, FALSE);
}

static GtkWidget *
code_new (FrayValue *block)
{
  const char *text = fray_value_get_string (block, "text");
  gboolean is_steps = g_strcmp0 (fray_value_get_string (block, "language"), "fray") == 0;
  g_autofree char *markup = is_steps ? mark_up_steps (text) : g_markup_escape_text (text, -1);
  g_autofree char *unbroken = g_strdup_printf ("<span insert_hyphens='false'>%s</span>", markup);
  GtkWidget *box = fray_widget_add_classes (fray_row_box_new (0), "example");
  GtkWidget *label = fray_box_add (box, prose_new (unbroken, "code", GTK_ACCESSIBLE_ROLE_LABEL));
  GtkWidget *copy = fray_box_add (box, fray_icon_button_new ("edit-copy-symbolic", _ ("Copy the Example")));

  gtk_widget_set_hexpand (label, TRUE);
  gtk_widget_set_valign (copy, GTK_ALIGN_START);
  g_signal_connect (copy, "clicked", G_CALLBACK (on_copy), label);
  return box;
}

static GtkWidget *
image_new (FrayValue *block)
{
  gsize size = 0;
  guchar *data = g_base64_decode (fray_value_get_string (block, "png"), &size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  g_autoptr (GdkTexture) texture = gdk_texture_new_from_bytes (bytes, NULL);
  GtkWidget *picture = gtk_picture_new_for_paintable (GDK_PAINTABLE (texture));

  gtk_picture_set_alternative_text (GTK_PICTURE (picture), fray_value_get_string (block, "text"));
  /* A picture that may shrink asks for no height at all. */
  if (texture)
    gtk_widget_set_size_request (picture, -1,
                                 gdk_texture_get_height (texture) * COLUMN_WIDTH /
                                   MAX (COLUMN_WIDTH, gdk_texture_get_width (texture)));
  return picture;
}

/* Returns the row's first cell. */
static GtkWidget *
add_row (GtkWidget *table, FrayValue *block, int row)
{
  FrayValue *cells = fray_value_get (block, "cells");

  FRAY_VALUE_EACH (cell, cells) {
    GtkWidget *label =
      prose_new (fray_value_string (cell), row == 0 ? "heading" : "cell", GTK_ACCESSIBLE_ROLE_LABEL);
    int length = (int) g_utf8_strlen (gtk_label_get_text (GTK_LABEL (label)), -1);
    g_object_set (label, "width-chars", MIN (length, SHORT_CELL / 2), "hexpand",
                  length > SHORT_CELL || cell_index + 1 == fray_value_length (cells), NULL);
    gtk_grid_attach (GTK_GRID (table), label, (int) cell_index, row, 1, 1);
  }
  return gtk_grid_get_child_at (GTK_GRID (table), 0, row);
}

static const char *
heading_class (int level)
{
  if (level == 1)
    return "title-1";
  return level == 2 ? "title-2" : "title-4";
}

static GtkWidget *
block_new (FrayValue *block, const char *type)
{
  int level = (int) fray_value_get_number (block, "level", 0);

  if (level > 0)
    return prose_new (fray_value_get_string (block, "markup"), heading_class (level),
                      GTK_ACCESSIBLE_ROLE_HEADING);
  if (g_str_equal (type, "code"))
    return code_new (block);
  return g_str_equal (type, "image") ? image_new (block) : text_new (block);
}

static void
fill (FrayHelpPage *self, FrayValue *page)
{
  GtkWidget *table = NULL;
  int rows = 0;

  self->marked = NULL;
  g_ptr_array_set_size (self->widgets, 0);
  fray_container_clear (self->column);
  fray_widget_set_name (self->scroller, fray_value_get_string (page, "title"));
  FRAY_VALUE_EACH (block, fray_value_get (page, "blocks")) {
    const char *type = fray_value_get_string (block, "type");
    if (g_str_equal (type, "header")) {
      table = fray_box_add (self->column, fray_widget_add_classes (gtk_grid_new (), "table"));
      rows = 0;
    }
    g_ptr_array_add (self->widgets, fray_value_get (block, "cells")
                                      ? add_row (table, block, rows++)
                                      : fray_box_add (self->column, block_new (block, type)));
  }
}

/* From the top of the view. */
static double
top_of (FrayHelpPage *self, guint block)
{
  graphene_rect_t bounds;
  return gtk_widget_compute_bounds (self->widgets->pdata[block], self->scroller, &bounds) ? bounds.origin.y
                                                                                          : 0;
}

/* A new page has no places until it has been laid out. */
static gboolean
scroll_when_ready (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayHelpPage *self = FRAY_HELP_PAGE (widget);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  guint block = self->place.block;

  if (gtk_widget_get_width (self->widgets->pdata[block]) == 0)
    return G_SOURCE_CONTINUE;
  gtk_adjustment_set_value (
    adjustment, block == 0 ? 0 : gtk_adjustment_get_value (adjustment) + top_of (self, block) - ROOM_ABOVE);
  self->scrolling = 0;
  return G_SOURCE_REMOVE;
}

void
fray_help_page_show (FrayHelpPage *self, FrayManualPlace place, gboolean mark)
{
  /* The link that was followed is about to go, and would take the focus with it. */
  if (gtk_widget_get_focus_child (self->column))
    gtk_widget_grab_focus (self->scroller);
  if (place.page != self->place.page)
    fill (self, place.page);
  self->place = place;
  if (self->marked)
    gtk_widget_remove_css_class (self->marked, "found");
  self->marked = mark ? fray_widget_add_classes (self->widgets->pdata[place.block], "found") : NULL;
  if (!self->scrolling)
    self->scrolling = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_ready, NULL, NULL);
}

FrayManualPlace
fray_help_page_get_place (FrayHelpPage *self)
{
  FrayManualPlace place = { self->place.page };

  if (self->scrolling)
    return self->place;
  while (place.block + 1 < self->widgets->len && top_of (self, place.block) < 0)
    place.block++;
  return place;
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (FRAY_HELP_PAGE (widget)->scroller);
}

/* A scrolled window leaves the plain arrow keys to move the focus. */
static gboolean
on_key (FrayHelpPage *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean handled = FALSE;
  gboolean in_menu = focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER);

  if (!in_menu && (key == GDK_KEY_Up || key == GDK_KEY_Down) &&
      !(state & gtk_accelerator_get_default_mod_mask ()))
    g_signal_emit_by_name (self->scroller, "scroll-child",
                           key == GDK_KEY_Up ? GTK_SCROLL_STEP_UP : GTK_SCROLL_STEP_DOWN, FALSE, &handled);
  return handled;
}

static void
finalize (GObject *object)
{
  g_ptr_array_unref (FRAY_HELP_PAGE (object)->widgets);
  G_OBJECT_CLASS (fray_help_page_parent_class)->finalize (object);
}

static void
fray_help_page_class_init (FrayHelpPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = fray_widget_focus_children;
}

static void
fray_help_page_init (FrayHelpPage *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->widgets = g_ptr_array_new ();
  self->column = fray_widget_add_classes (fray_column_box_new (12), "manual");
  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "maximum-size", COLUMN_WIDTH, "tightening-threshold",
                                   COLUMN_WIDTH, "child", self->column, NULL);
  self->scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, "hscrollbar-policy",
                  GTK_POLICY_NEVER, "child",
                  g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", clamp, NULL), NULL);
  adw_bin_set_child (ADW_BIN (self), fray_widget_add_classes (self->scroller, "view"));

  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
