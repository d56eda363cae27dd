/* Opens a diagram at a lesson's stops, and finds the rows and the stops of some rounds. */
#include "draw/diagram/fray-lesson-diagram.h"

#include "draw/diagram/fray-diagram-export.h"

static void
unfold_stops (FrayDiagram *diagram, FrayValue *bookmarks)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);
  g_autoptr (GArray) stops = fray_stops_list (timeline, bookmarks, 0, FRAY_NO_INDEX);

  for (guint i = 0; i < stops->len; i++) {
    const FrayStop *stop = &g_array_index (stops, FrayStop, i);

    fray_diagram_reveal (diagram, stop->position.beat);
    fray_diagram_reveal (diagram, stop->end.beat);
    if (stop->question && fray_timeline_beat (timeline, stop->position.beat)->kind == FRAY_BEAT_CALL)
      fray_diagram_set_folded (diagram, stop->position.beat, FALSE);
  }
}

gboolean
fray_lesson_diagram_init (FrayLessonDiagram *lesson, FrayTimeline *timeline, FrayValue *bookmarks,
                          guint first_round, guint last_round, GError **error)
{
  *lesson = (FrayLessonDiagram){ fray_diagram_new (timeline) };
  unfold_stops (lesson->diagram, bookmarks);
  if (!fray_export_find_rounds (lesson->diagram, first_round, last_round, &lesson->first_row,
                                &lesson->end_row, error))
    return FALSE;
  lesson->stops =
    fray_stops_list (timeline, bookmarks, fray_diagram_beat_at (lesson->diagram, lesson->first_row),
                     fray_diagram_beat_at (lesson->diagram, lesson->end_row - 1));
  return TRUE;
}

void
fray_lesson_diagram_clear (FrayLessonDiagram *lesson)
{
  g_clear_pointer (&lesson->diagram, fray_diagram_free);
  g_clear_pointer (&lesson->stops, g_array_unref);
}
