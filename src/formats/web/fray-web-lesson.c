/* A lesson's stops, with their captions and questions. page.js shows the last one that has been reached. */
#include "formats/web/fray-web-private.h"

#include <glib/gi18n.h>

static void
write_caption (const char *caption, GString *markup)
{
  g_auto (GStrv) parts = fray_caption_split (caption);

  for (guint i = 0; parts[i]; i++) {
    gboolean is_code = i % 2 == 1;

    fray_web_append_text (g_string_append (markup, is_code ? "<code>" : ""), parts[i]);
    g_string_append (markup, is_code ? "</code>" : "");
  }
}

static void
write_paragraph (const char *class_, const char *caption, GString *markup)
{
  if (!*caption)
    return;
  g_string_append_printf (markup, "<p class='%s'>", class_);
  write_caption (caption, markup);
  g_string_append (markup, "</p>");
}

static void
write_button (const char *attributes, const char *label, GString *markup)
{
  g_string_append_printf (markup, "<button %s>", attributes);
  fray_web_append_text (markup, label);
  g_string_append (markup, "</button>");
}

static void
write_form (const FrayValue *question, GString *markup)
{
  char answer[G_ASCII_DTOSTR_BUF_SIZE], tolerance[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (markup, "<form data-answer='%s' data-tolerance='%s'>",
                          fray_number_format (fray_value_get_number (question, "answer", 0), answer),
                          fray_number_format (fray_question_tolerance (question), tolerance));
  for (guint number = 1; number <= fray_question_count_choices (question); number++) {
    g_string_append_printf (markup, "<button value='%u'>", number);
    write_caption (fray_question_choice (question, number), markup);
    g_string_append (markup, "</button>");
  }
  if (fray_question_count_choices (question) == 0) {
    g_string_append (markup, "<input type='number' step='any' required autocomplete='off' aria-label='");
    fray_web_append_text (markup, _ ("Your prediction"));
    fray_web_append_text (g_string_append (markup, "' placeholder='"), _ ("A number"));
    write_button ("class='suggested'", _ ("Check"), g_string_append (markup, "'>"));
  }
  write_button ("type='button' class='flat'", _ ("Show the Answer"), markup);
  g_string_append (markup, "</form>");
}

/* page.css shows the verdict that the script names. */
static void
write_answer (const FrayValue *question, GString *markup)
{
  static const char *const classes[] = { [FRAY_VERDICT_GIVEN_UP] = "verdict given-up",
                                         [FRAY_VERDICT_RIGHT] = "verdict right",
                                         [FRAY_VERDICT_WRONG] = "verdict wrong" };

  for (FrayVerdict verdict = 0; verdict < G_N_ELEMENTS (classes); verdict++) {
    g_autofree char *text = fray_question_tell (question, verdict);
    write_paragraph (classes[verdict], text, markup);
  }
  write_paragraph ("explanation", fray_question_explanation (question), markup);
}

/* The id of the pane that a stop brings up, or NULL. */
static const char *
choose_pane (FrayPaneSet panes)
{
  if (panes & FRAY_PANES_TABS)
    return fray_pane_get_word (panes & FRAY_PANES_TABS);
  return fray_pane_get_word (panes & FRAY_PANE_DIAGRAM ? FRAY_PANE_DIAGRAM : panes & FRAY_PANE_LOG);
}

static void
write_stop (const FrayWebPage *page, const FrayStop *stop, GString *markup)
{
  g_string_append_printf (markup, "<li data-step='%u' data-end='%u'",
                          fray_web_page_find_step (page, stop->position),
                          fray_web_page_find_step (page, stop->end));
  if (choose_pane (stop->panes))
    g_string_append_printf (markup, " data-pane='%s'", choose_pane (stop->panes));
  if (stop->panes)
    g_string_append_printf (markup, " data-hides='%s %s'",
                            stop->panes & (FRAY_PANE_STAGE | FRAY_PANE_BEFORE_AFTER) ? "" : "stage",
                            stop->panes & FRAY_PANE_DIAGRAM ? "" : "diagram");
  write_paragraph ("caption", fray_bookmark_caption (stop->bookmark), g_string_append (markup, " hidden>"));
  if (stop->question) {
    write_form (stop->question, markup);
    write_answer (stop->question, markup);
  }
  g_string_append (markup, "</li>\n");
}

void
fray_web_write_stops (const FrayWebPage *page, GString *markup)
{
  if (page->stops->len == 0)
    return;
  g_string_append (markup, "<section id='lesson'><ol aria-live='polite'>\n");
  for (guint i = 0; i < page->stops->len; i++)
    write_stop (page, &g_array_index (page->stops, FrayStop, i), markup);
  write_button ("id='previous-stop'", _ ("Previous Stop"), g_string_append (markup, "</ol><nav>"));
  g_string_append (markup, "<span id='stop-count'></span>");
  write_button ("id='next-stop' class='suggested'", _ ("Next Stop"), markup);
  g_string_append (markup, "</nav></section>");
}
