/* Puts a page together: page.html, with each {{slot}} in it filled. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-language.h"
#include "formats/web/fray-web-private.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHA256_BYTES 32

gboolean
fray_web_page_has_notes (const FrayWebPage *page)
{
  return page->timeline->detail == FRAY_DETAIL_CALLS && fray_timeline_shows_trace (page->timeline);
}

gboolean
fray_web_page_advance (const FrayWebPage *page)
{
  if (page->progress)
    g_atomic_int_inc (&page->progress->done);
  return !g_cancellable_is_cancelled (page->cancellable);
}

guint
fray_web_page_add_text (const FrayWebPage *page, const char *text)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  fray_web_append_text (markup, text);
  return fray_web_pieces_add (page->pieces, markup->str);
}

void
fray_web_append_picture (GString *markup, const char *class_, FrayBox view,
                         const guint pictures[FRAY_WEB_THEMES])
{
  g_string_append_printf (
    markup, "<svg class='%s' width='%ld' height='%ld' viewBox='%ld %ld %ld %ld' data-pictures='%u %u'></svg>",
    class_, lround (view.width), lround (view.height), lround (view.x), lround (view.y), lround (view.width),
    lround (view.height), pictures[0], pictures[1]);
}

guint
fray_web_page_count_steps (const FrayWebRequest *request)
{
  g_auto (FrayLessonDiagram) lesson = { 0 };

  if (!fray_lesson_diagram_init (&lesson, request->timeline, request->bookmarks, request->first_round,
                                 request->last_round, NULL))
    return 0;
  g_autoptr (GArray) positions = fray_web_list_positions (&lesson);
  return positions->len;
}

static void
add_steps (const FrayWebPage *page)
{
  for (guint step = 0; step < page->count; step++) {
    const FrayBeat *beat = fray_timeline_beat (page->timeline, fray_web_page_beat_of (page, step));
    guint next =
      fray_timeline_step (page->timeline, fray_web_page_beat_of (page, step), FRAY_STEP_ACTION, TRUE);
    guint next_step = fray_web_page_find_step (page, fray_position_at_beat (next));
    FrayValue *map = fray_value_append (page->steps, fray_value_new_map ());
    g_autofree char *round = fray_words_round (beat->round);
    g_autofree char *said = fray_diagram_describe (page->diagram, fray_web_page_row_of (page, step));

    fray_value_add_number (map, "round", fray_web_page_add_text (page, round));
    fray_value_add_number (map, "said", fray_web_page_add_text (page, said));
    fray_value_add_number (map, "actionEnd", MAX (next_step, MIN (step + 1, page->count - 1)));
  }
}

static void
write_title (const FrayWebPage *page, GString *markup)
{
  const FrayReplay *replay = page->timeline->replay;
  const char *name = fray_bookmarks_title (page->bookmarks);
  const FrayEntity *viewer = fray_replay_target (replay, fray_value_get_string (replay->root, "viewer"));

  if (!name)
    name = fray_value_text (fray_value_get (replay->root, "name"), NULL);
  if (!name)
    name = fray_value_get_string (replay->root, "encounter");
  if (!name)
    name = _ ("Battle");
  /* Translators: the name of a battle, and that of a side. */
  g_autofree char *title =
    viewer ? g_strdup_printf (_ ("%s, as %s sees it"), name, fray_value_name (viewer->value))
           : g_strdup (name);
  fray_web_append_text (markup, title);
}

static void
write_data (const FrayWebPage *page, guint definitions, GString *json)
{
  g_string_append_printf (json, "{\"definitions\":%u,\"steps\":[", definitions);
  FRAY_VALUE_EACH (step, page->steps) {
    g_autofree char *line = fray_json_write_line (step);

    g_string_append (json, step_index > 0 ? ",\n" : "\n");
    /* A step holds only numbers, so its spaces are all padding. */
    for (const char *at = line; *at; at++)
      if (*at != ' ')
        g_string_append_c (json, *at);
  }
  fray_web_pieces_write (page->pieces, g_string_append (json, "],\n\"pieces\":"));
  g_string_append_c (json, '}');
}

static char *
load_resource (const char *name)
{
  g_autofree char *path = g_strconcat ("/fray/web/", name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* Returns the slot's markup, which begins empty. */
static GString *
add_slot (GHashTable *slots, const char *name)
{
  GString *markup = g_string_new (NULL);

  g_hash_table_insert (slots, g_strdup (name), markup);
  return markup;
}

static void
free_markup (gpointer markup)
{
  g_string_free (markup, TRUE);
}

/* The page's policy lets the browser run only the script and the style sheet with these hashes. */
static void
add_code (GHashTable *slots, const char *name, const char *hash_slot)
{
  g_autofree char *code = load_resource (name);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[SHA256_BYTES];
  gsize length = sizeof digest;

  g_checksum_update (checksum, (const guchar *) code, -1);
  g_checksum_get_digest (checksum, digest, &length);
  g_autofree char *hash = g_base64_encode (digest, length);
  g_string_append (add_slot (slots, name), code);
  g_string_append (add_slot (slots, hash_slot), hash);
}

static void
add_labels (GHashTable *slots)
{
  const char *const labels[][2] = {
    { "language", fray_language_tag () },
    { "Dark Style", _ ("Dark Style") },
    { "Stage", _ ("Stage") },
    { "Log", _ ("Log") },
    { "Diagram", _ ("Diagram") },
    { "Go to the Start", _ ("Go to the Start") },
    { "Previous Action", _ ("Previous Action") },
    { "Previous Step", _ ("Previous Step") },
    { "Play", _ ("Play") },
    { "Next Step", _ ("Next Step") },
    { "Next Action", _ ("Next Action") },
    { "Go to the End", _ ("Go to the End") },
    { "Position", _ ("Position") },
    { "no script", _ ("This page needs JavaScript to show the stage and the diagram.") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    fray_web_append_text (add_slot (slots, labels[i][0]), labels[i][1]);
}

/* In one pass, so that nothing in a slot is ever taken for another. */
static GBytes *
fill_template (GHashTable *slots)
{
  g_autofree char *template = load_resource ("page.html");
  GString *html = g_string_new (NULL);
  const char *at = template;

  for (const char *open = strstr (at, "{{"); open; open = strstr (at, "{{")) {
    const char *close = strstr (open, "}}");
    g_autofree char *name = g_strndup (open + 2, close - open - 2);
    const GString *markup = g_hash_table_lookup (slots, name);

    g_string_append (g_string_append_len (html, at, open - at), markup->str);
    at = close + 2;
  }
  return g_string_free_to_bytes (g_string_append (html, at));
}

static GBytes *
write_page (const FrayWebPage *page, GError **error)
{
  g_autoptr (GHashTable) slots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_markup);
  guint definitions = 0;

  add_steps (page);
  write_title (page, add_slot (slots, "title"));
  fray_web_write_stage (page, add_slot (slots, "stage"));
  fray_web_write_log (page, add_slot (slots, "log"));
  fray_web_write_diagram (page, add_slot (slots, "diagram"));
  fray_web_write_stops (page, add_slot (slots, "stops"));
  fray_web_write_notes (page, add_slot (slots, "notes"));
  if (g_cancellable_set_error_if_cancelled (page->cancellable, error) ||
      !fray_web_canvas_finish (page->canvas, &definitions, error))
    return NULL;
  write_data (page, definitions, add_slot (slots, "data"));
  add_code (slots, "page.css", "style hash");
  add_code (slots, "page.js", "script hash");
  add_labels (slots);
  return fill_template (slots);
}

GBytes *
fray_web_page_new (const FrayWebRequest *request, GCancellable *cancellable, GError **error)
{
  g_auto (FrayLessonDiagram) lesson = { 0 };

  if (!fray_lesson_diagram_init (&lesson, request->timeline, request->bookmarks, request->first_round,
                                 request->last_round, error))
    return NULL;

  g_autoptr (GArray) positions = fray_web_list_positions (&lesson);
  g_autoptr (FrayWebPieces) pieces = fray_web_pieces_new ();
  g_autoptr (FrayWebCanvas) canvas = fray_web_canvas_new (pieces);
  g_autoptr (FrayValue) steps = fray_value_new_list ();
  FrayWebPage page = { .timeline = request->timeline,
                       .bookmarks = request->bookmarks,
                       .diagram = lesson.diagram,
                       .stops = lesson.stops,
                       .positions = positions,
                       .count = positions->len,
                       .pieces = pieces,
                       .canvas = canvas,
                       .steps = steps,
                       .progress = request->progress,
                       .cancellable = cancellable };

  if (page.count > FRAY_WEB_MAX_STEPS) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("a page can have %u steps, and this would have %u; export fewer rounds"),
                 FRAY_WEB_MAX_STEPS, page.count);
    return NULL;
  }
  if (page.progress)
    g_atomic_int_set (&page.progress->total, (int) page.count * (fray_web_page_has_notes (&page) ? 2 : 1));
  return write_page (&page, error);
}
