/* The diagram of a lesson, as a page or a handout has it. */
#pragma once

#include "debug/fray-lesson-stops.h"
#include "draw/diagram/fray-diagram.h"

typedef struct {
  FrayDiagram *diagram;
  guint first_row, end_row; /* Of the rounds that are wanted. */
  GArray *stops;            /* Of FrayStop, within those rows. */
} FrayLessonDiagram;

/* Unfolds whatever would hide a stop, or show a question's answer in its row. @bookmarks may be NULL. Fails
 * if the battle has none of those rounds. Clear @lesson either way. */
gboolean fray_lesson_diagram_init (FrayLessonDiagram *lesson, FrayTimeline *timeline, FrayValue *bookmarks,
                                   guint first_round, guint last_round, GError **error);
void fray_lesson_diagram_clear (FrayLessonDiagram *lesson);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayLessonDiagram, fray_lesson_diagram_clear)
