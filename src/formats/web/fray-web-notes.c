/* The window's tabs at each step of a page with calls. Each is a list of pieces: lines of text, and for a
 * lesson also a picture of the stack and its objects, or of a call's look-up. */
#include "debug/fray-why.h"
#include "draw/debugger/fray-debugger-draw.h"
#include "formats/web/fray-web-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LINES 400
#define MAX_DEPTH 6 /* That page.css has an indent for. */
#define PICTURE_WIDTH 400
#define STACK_ROOM 220

/* What one tab has at one step. */
typedef struct {
  const FrayWebPage *page;
  const FrayCallStack *stack;
  GArray *parts; /* Of pieces. */
} Tab;

static void
add_markup (const Tab *tab, const char *markup)
{
  fray_web_pieces_append (tab->page->pieces, tab->parts, markup);
}

static void
add_line (const Tab *tab, const char *class_, guint depth, guint number, const char *text)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  g_string_printf (markup, "<li class='%s depth-%u'", class_, MIN (depth, MAX_DEPTH));
  if (number > 0)
    g_string_append_printf (markup, " data-number='%u'", number);
  fray_web_append_text (g_string_append_c (markup, '>'), text);
  add_markup (tab, g_string_append (markup, "</li>")->str);
}

/* Takes @notes. */
static void
add_notes (const Tab *tab, GArray *notes)
{
  static const char *const classes[] = { [FRAY_WHY_HEADING] = "heading",
                                         [FRAY_WHY_STEP] = "phase",
                                         [FRAY_WHY_FORMULA] = "code",
                                         [FRAY_WHY_DETAIL] = "result" };

  add_markup (tab, "<ol>");
  for (guint i = 0; i < MIN (notes->len, MAX_LINES); i++) {
    const FrayWhyNote *note = &g_array_index (notes, FrayWhyNote, i);
    if (note->kind < G_N_ELEMENTS (classes))
      add_line (tab, classes[note->kind], note->kind != FRAY_WHY_HEADING, 0, note->text);
  }
  add_markup (tab, "</ol>");
  g_array_unref (notes);
}

static void
fill_rule (const Tab *tab)
{
  const FrayListing *listing = tab->stack->listing;

  add_markup (tab, "<ol class='listing'>");
  add_line (tab, listing ? "heading" : "result", 0, 0,
            listing ? listing->title : _ ("No rule is running here"));
  if (listing && listing->overrides)
    add_line (tab, "phase", 0, 0, listing->overrides);
  for (guint i = 0; listing && i < MIN (listing->lines->len, MAX_LINES); i++) {
    const FrayListingLine *line = &g_array_index (listing->lines, FrayListingLine, i);
    add_line (tab, (int) i == tab->stack->current ? "code current" : "code", line->depth, line->number,
              line->text);
  }
  add_markup (tab, "</ol>");
}

typedef struct {
  const FrayCallStack *stack;
  gboolean is_lookup;
  FrayDrawing drawing;
  double height;
} Picture;

static void
draw_picture (cairo_t *cr, PangoLayout *layout, gpointer data)
{
  Picture *picture = data;

  picture->drawing.cr = cr;
  picture->drawing.layout = layout;
  picture->height = picture->is_lookup
                      ? fray_lookup_draw (&picture->drawing, picture->stack, PICTURE_WIDTH)
                      : fray_objects_draw (&picture->drawing, picture->stack, PICTURE_WIDTH, STACK_ROOM);
}

static void
add_picture (const Tab *tab, gboolean is_lookup)
{
  Picture picture = { tab->stack, is_lookup, { .palette = fray_palette_get (FALSE) } };
  g_autoptr (GString) markup = g_string_new (NULL);
  guint pictures[FRAY_WEB_THEMES];

  draw_picture (NULL, fray_web_canvas_get_layout (tab->page->canvas), &picture);
  if (picture.height <= 0)
    return;
  FrayBox box = { 0, 0, PICTURE_WIDTH, ceil (picture.height) + 1 };
  for (int dark = 0; dark < FRAY_WEB_THEMES; dark++) {
    picture.drawing.palette = fray_palette_get (dark);
    pictures[dark] = fray_web_canvas_draw (tab->page->canvas, box.width, box.height, draw_picture, &picture);
  }
  fray_web_append_picture (markup, "picture", box, pictures);
  add_markup (tab, markup->str);
}

static void
fill_objects (const Tab *tab)
{
  fill_rule (tab);
  add_picture (tab, FALSE);
}

static void
fill_classes (const Tab *tab)
{
  fill_rule (tab);
  add_picture (tab, TRUE);
}

/* Why tells how a call comes out, which a question at that call may be asking. */
static gboolean
would_answer (const FrayWebPage *page, guint beat)
{
  for (guint i = 0; i < page->stops->len; i++) {
    const FrayStop *stop = &g_array_index (page->stops, FrayStop, i);
    if (stop->question && stop->position.beat == beat)
      return fray_beat_opens (fray_timeline_beat (page->timeline, beat));
  }
  return FALSE;
}

static void
fill_why (const Tab *tab)
{
  if (would_answer (tab->page, tab->stack->position.beat)) {
    add_markup (tab, "<ol>");
    add_line (tab, "result", 0, 0, _ ("This would give away the answer to the lesson’s question."));
    add_markup (tab, "</ol>");
    return;
  }
  add_notes (tab, fray_why_explain (tab->page->timeline, tab->stack->position.beat));
}

static void
fill_state (const Tab *tab)
{
  add_notes (tab, fray_why_state_exact (tab->page->timeline, tab->stack->position));
}

static const struct {
  FrayPane pane;
  const char *title;
  void (*fill) (const Tab *tab);
} tabs[] = { { FRAY_PANE_RULE, N_ ("Rule"), fill_rule },
             { FRAY_PANE_OBJECTS, N_ ("Objects"), fill_objects },
             { FRAY_PANE_CLASSES, N_ ("Classes"), fill_classes },
             { FRAY_PANE_WHY, N_ ("Why"), fill_why },
             { FRAY_PANE_STATE, N_ ("State"), fill_state } };

/* Pictures are large, so a page has a tab of them only if one of its stops brings that up. */
static FrayPaneSet
choose_tabs (const FrayWebPage *page)
{
  FrayPaneSet panes = FRAY_PANE_RULE | FRAY_PANE_WHY | FRAY_PANE_STATE;

  for (guint i = 0; i < page->stops->len; i++)
    panes |= g_array_index (page->stops, FrayStop, i).panes;
  return panes;
}

void
fray_web_write_notes (const FrayWebPage *page, GString *markup)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint));
  FrayPaneSet panes = choose_tabs (page);

  if (!fray_web_page_has_notes (page))
    return;
  for (guint step = 0; step < page->count && fray_web_page_advance (page); step++) {
    FrayValue *notes = fray_value_add (fray_value_at (page->steps, step), "notes", fray_value_new_list ());
    g_autoptr (FrayCallStack) stack =
      fray_call_stack_new (page->timeline, fray_web_page_position_of (page, step), FRAY_NO_INDEX);

    for (guint i = 0; i < G_N_ELEMENTS (tabs); i++) {
      if (!(panes & tabs[i].pane))
        continue;
      tabs[i].fill (&(Tab){ page, stack, g_array_set_size (parts, 0) });
      fray_value_append (notes, fray_value_new_number (fray_web_pieces_join (page->pieces, parts)));
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++) {
    if (!(panes & tabs[i].pane))
      continue;
    g_string_append_printf (markup, "<section id='%s' class='pane notes' tabindex='0' aria-label='",
                            fray_pane_get_word (tabs[i].pane));
    fray_web_append_text (markup, _ (tabs[i].title));
    g_string_append (markup, "'></section>\n");
  }
}
