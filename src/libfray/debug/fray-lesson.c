/* Makes a built-in lesson: plays the battle that its plan describes, and places the plan's bookmarks in it.
 */
#include "debug/fray-lesson.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "debug/fray-bookmarks.h"
#include "debug/fray-call-stack.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

const char *const *
fray_lessons_list (void)
{
  static const char *const ids[] = { "duel-turn", "inheritance", "events", "barbarians-chain", NULL };
  return ids;
}

FrayValue *
fray_lesson_load (const char *id)
{
  g_autofree char *path = g_strdup_printf ("/fray/lessons/%s.json", id);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return bytes ? fray_json_parse (bytes, id, NULL, NULL, NULL) : NULL;
}

/* What a beat is, in words that no language changes: "call pay", "result damage", "roll". */
static char *
name_beat (const FrayTimeline *timeline, const FrayBeat *beat)
{
  const FrayMoment *moment = fray_timeline_moment (timeline, beat->moment);

  switch (beat->kind) {
  case FRAY_BEAT_START:
    return g_strdup ("start");
  case FRAY_BEAT_CALL:
    return g_strconcat ("call ", moment->name, NULL);
  case FRAY_BEAT_CONSULT:
    return g_strconcat ("question ", moment->name, NULL);
  case FRAY_BEAT_ANSWER:
    return g_strconcat ("answer ", moment->name, NULL);
  case FRAY_BEAT_RESULT:
    return g_strconcat (
      "result ", fray_value_get_string (fray_replay_result (timeline->replay, beat->seq)->value, "type"),
      NULL);
  case FRAY_BEAT_ROLL:
    return g_strdup ("roll");
  default:
    return g_strdup (beat->kind == FRAY_BEAT_UPDATE ? "update" : "");
  }
}

/* @wanted names a beat as name_beat() does, or is "line " and the start of a line that is about to run. */
static gboolean
is_wanted (const FrayTimeline *timeline, FrayPosition position, const char *wanted)
{
  if (position.moment == FRAY_NO_INDEX) {
    g_autofree char *name = name_beat (timeline, fray_timeline_beat (timeline, position.beat));
    return g_str_equal (name, wanted);
  }
  if (!g_str_has_prefix (wanted, "line "))
    return FALSE;

  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, position, FRAY_NO_INDEX);
  return stack->current >= 0 &&
         g_str_has_prefix (g_array_index (stack->listing->lines, FrayListingLine, stack->current).text,
                           wanted + strlen ("line "));
}

/* Moves @position on to where @wanted is, and returns that place as a bookmark. */
static FrayValue *
find_next (const FrayTimeline *timeline, FrayPosition *position, const char *wanted, GError **error)
{
  while (!g_str_equal (wanted, "start")) {
    if (position->beat + 1 == timeline->beats->len) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the battle never comes to “%s”"), wanted);
      return NULL;
    }
    *position = fray_position_step (timeline, *position, FRAY_LINE_INTO, TRUE);
    if (is_wanted (timeline, *position, wanted))
      break;
  }
  return fray_bookmark_new (timeline, *position);
}

/* The bookmark for one @stop of a plan, which comes after @position. */
static FrayValue *
place_stop (const FrayTimeline *timeline, FrayPosition *position, FrayValue *stop, GError **error)
{
  g_autoptr (FrayValue) bookmark = find_next (timeline, position, fray_value_get_string (stop, "at"), error);
  FrayValue *question = fray_value_get (stop, "question");

  if (!bookmark)
    return NULL;
  fray_value_add (bookmark, "caption", fray_value_ref (fray_value_get (stop, "caption")));
  fray_value_add (bookmark, "panes", fray_value_ref (fray_value_get (stop, "panes")));
  if (question) {
    FrayValue *reveal = find_next (timeline, position, fray_value_get_string (question, "reveal"), error);
    if (!reveal)
      return NULL;
    fray_value_put (fray_value_add (bookmark, "question", fray_value_copy (question)), "reveal", reveal);
  }
  return g_steal_pointer (&bookmark);
}

static const char **
list_strings (FrayValue *list)
{
  const char **strings = g_new0 (const char *, fray_value_length (list) + 1);

  FRAY_VALUE_EACH (item, list)
    strings[item_index] = fray_value_string (item);
  return strings;
}

static FrayTimeline *
play (FrayValue *plan, GError **error)
{
  g_autoptr (FrayValue) pack = fray_samples_load (fray_value_get_string (plan, "sample"));
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autofree const char **choices = list_strings (fray_value_get (plan, "choices"));
  g_autofree const char **chances = list_strings (fray_value_get (plan, "chances"));
  FrayRunRequest request = { fray_value_get_string (plan, "encounter"),
                             .seed = 1,
                             .choices = choices,
                             .chances = chances,
                             .strict = TRUE,
                             .trace = TRUE };
  g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, error);

  if (!run)
    return NULL;
  if (run->failure) {
    g_propagate_error (error, g_error_copy (run->failure));
    return NULL;
  }

  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, error);
  return replay ? fray_timeline_new (replay, run, FRAY_DETAIL_CALLS) : NULL;
}

FrayValue *
fray_lesson_make (FrayValue *plan, GError **error)
{
  g_autoptr (FrayTimeline) timeline = play (plan, error);
  g_autoptr (FrayValue) bookmarks = fray_value_new_list ();
  FrayPosition position = fray_position_at_beat (0);

  if (!timeline)
    return NULL;
  FRAY_VALUE_EACH (stop, fray_value_get (plan, "bookmarks"))
    if (!fray_value_append (bookmarks, place_stop (timeline, &position, stop, error))) {
      g_prefix_error (error, "bookmarks.%u: ", stop_index);
      return NULL;
    }
  fray_value_add (fray_value_at (bookmarks, 0), "title", fray_value_ref (fray_value_get (plan, "name")));

  FrayValue *root = fray_value_copy (timeline->replay->root);
  fray_value_put (root, "name", fray_value_ref (fray_value_get (plan, "name")));
  fray_value_put (root, "bookmarks", g_steal_pointer (&bookmarks));
  return root;
}
