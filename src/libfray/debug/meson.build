library_sources += files(
  'fray-bookmarks.c',
  'fray-breakpoints.c',
  'fray-condition.c',
  'fray-cursor.c',
  'fray-find.c',
  'fray-lesson.c',
  'fray-segments.c',
  'fray-timeline-build.c',
  'fray-timeline.c',
  'fray-why-formulas.c',
  'fray-why-state.c',
  'fray-why.c',
)
