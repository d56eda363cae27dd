/* What a page has for teaching: a lesson's stops with their captions, and the window's Rule, Why and State
 * tabs at each step. */
#include "debug/fray-bookmarks.h"
#include "debug/fray-running-rule.h"
#include "debug/fray-why.h"
#include "formats/web/fray-web-private.h"

#include <glib/gi18n.h>

#define MAX_LINES 400
#define MAX_DEPTH 6 /* That page.css has an indent for. */

/* The stops. page.js shows the last one that has been reached. */

static void
write_stop (const FrayValue *bookmark, guint step, GString *markup)
{
  g_string_append_printf (markup, "<li data-step='%u' hidden><p>", step);
  fray_web_append_text (markup, fray_bookmark_caption (bookmark));
  g_string_append (markup, "</p></li>\n");
}

static void
write_stop_button (const char *move, const char *label, GString *markup)
{
  g_string_append_printf (markup, "<button data-move='%s'>", move);
  fray_web_append_text (markup, label);
  g_string_append (markup, "</button>");
}

void
fray_web_write_stops (const FrayWebPage *page, GString *markup)
{
  g_autoptr (GString) stops = g_string_new (NULL);

  FRAY_VALUE_EACH (bookmark, page->bookmarks) {
    guint step = fray_web_page_step_of (page, fray_bookmark_find (page->timeline, bookmark));
    if (step != FRAY_NO_INDEX && bookmark_index < FRAY_MAX_BOOKMARKS)
      write_stop (bookmark, step, stops);
  }
  if (stops->len == 0)
    return;
  g_string_append_printf (markup, "<section id='lesson'><ol aria-live='polite'>\n%s</ol><nav>", stops->str);
  write_stop_button ("previousStop", _ ("Previous Stop"), markup);
  g_string_append (markup, "<span id='stop-count'></span>");
  write_stop_button ("nextStop", _ ("Next Stop"), markup);
  g_string_append (markup, "</nav></section>");
}

/* The tabs. Each is a list of lines, and each line is a piece. */

static void
add_line (const FrayWebPage *page, GArray *lines, const char *class_, guint depth, guint number,
          const char *text)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  g_string_printf (markup, "<li class='%s depth-%u'", class_, MIN (depth, MAX_DEPTH));
  if (number > 0)
    g_string_append_printf (markup, " data-number='%u'", number);
  fray_web_append_text (g_string_append_c (markup, '>'), text);
  fray_web_pieces_append (page->pieces, lines, g_string_append (markup, "</li>")->str);
}

/* Takes @notes. */
static void
add_notes (const FrayWebPage *page, GArray *lines, GArray *notes)
{
  static const char *const classes[] = { [FRAY_WHY_HEADING] = "heading",
                                         [FRAY_WHY_STEP] = "phase",
                                         [FRAY_WHY_FORMULA] = "code",
                                         [FRAY_WHY_DETAIL] = "result" };

  for (guint i = 0; i < MIN (notes->len, MAX_LINES); i++) {
    const FrayWhyNote *note = &g_array_index (notes, FrayWhyNote, i);
    if (note->kind < G_N_ELEMENTS (classes))
      add_line (page, lines, classes[note->kind], note->kind != FRAY_WHY_HEADING, 0, note->text);
  }
  g_array_unref (notes);
}

static void
list_rule (const FrayWebPage *page, guint beat, GArray *lines)
{
  int current = -1;
  g_autoptr (FrayListing) listing = fray_running_rule_list (page->timeline, beat, &current, NULL);

  if (!listing) {
    add_line (page, lines, "result", 0, 0, _ ("No rule is running here"));
    return;
  }
  add_line (page, lines, "heading", 0, 0, listing->title);
  for (guint i = 0; i < MIN (listing->lines->len, MAX_LINES); i++) {
    const FrayListingLine *line = &g_array_index (listing->lines, FrayListingLine, i);
    add_line (page, lines, (int) i == current ? "code current" : "code", line->depth, line->number,
              line->text);
  }
}

static void
list_why (const FrayWebPage *page, guint beat, GArray *lines)
{
  add_notes (page, lines, fray_why_explain (page->timeline, beat));
}

static void
list_state (const FrayWebPage *page, guint beat, GArray *lines)
{
  add_notes (page, lines, fray_why_state (page->timeline, beat));
}

void
fray_web_write_notes (const FrayWebPage *page, GString *markup)
{
  static const struct {
    const char *id, *title;
    void (*list) (const FrayWebPage *page, guint beat, GArray *lines);
  } tabs[] = { { "rule", N_ ("Rule"), list_rule },
               { "why", N_ ("Why"), list_why },
               { "state", N_ ("State"), list_state } };
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));

  if (page->timeline->detail != FRAY_DETAIL_CALLS || !fray_timeline_shows_trace (page->timeline))
    return;
  for (guint step = 0; step < page->count && !g_cancellable_is_cancelled (page->cancellable); step++) {
    FrayValue *notes = fray_value_add (fray_value_at (page->steps, step), "notes", fray_value_new_list ());

    for (guint i = 0; i < G_N_ELEMENTS (tabs); i++) {
      tabs[i].list (page, fray_web_page_beat_of (page, step), g_array_set_size (lines, 0));
      fray_value_append (notes, fray_value_new_number (fray_web_pieces_join (page->pieces, lines)));
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++) {
    g_string_append_printf (markup, "<section id='%s' class='pane notes' tabindex='0' aria-label='",
                            tabs[i].id);
    fray_web_append_text (markup, _ (tabs[i].title));
    g_string_append (markup, "'><ol></ol></section>\n");
  }
}
