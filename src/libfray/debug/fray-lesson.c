/* Makes a built-in lesson: plays the battle that its plan describes, and places the plan's bookmarks in it.
 */
#include "debug/fray-lesson.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "debug/fray-bookmarks.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

const char *const *
fray_lessons_list (void)
{
  static const char *const ids[] = { "duel-turn", "barbarians-chain", NULL };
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

static guint
find_beat (const FrayTimeline *timeline, guint index, const char *wanted)
{
  for (; index < timeline->beats->len; index++) {
    const FrayBeat *beat = fray_timeline_beat (timeline, index);
    g_autofree char *name = name_beat (timeline, beat);
    if (!beat->offered && g_strcmp0 (name, wanted) == 0)
      return index;
  }
  return FRAY_NO_INDEX;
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
  guint next = 0;

  if (!timeline)
    return NULL;
  FRAY_VALUE_EACH (stop, fray_value_get (plan, "bookmarks")) {
    guint beat = find_beat (timeline, next, fray_value_get_string (stop, "at"));
    if (beat == FRAY_NO_INDEX) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("bookmarks.%u: the battle never comes to “%s”"),
                   stop_index, fray_value_get_string (stop, "at"));
      return NULL;
    }
    fray_value_put (fray_value_append (bookmarks, fray_bookmark_new (timeline, beat)), "caption",
                    fray_value_ref (fray_value_get (stop, "caption")));
    next = beat + 1;
  }
  FrayValue *root = fray_value_copy (timeline->replay->root);
  fray_value_put (root, "name", fray_value_ref (fray_value_get (plan, "name")));
  fray_value_put (root, "bookmarks", g_steal_pointer (&bookmarks));
  return root;
}
