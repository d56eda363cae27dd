core_sources += files(
  'fray-asides.c',
  'fray-faults.c',
  'fray-format.c',
  'fray-history.c',
  'fray-log.c',
  'fray-normalize.c',
  'fray-record-entry.c',
  'fray-record-question.c',
  'fray-record-secrets.c',
  'fray-recorder.c',
  'fray-replay-check-entry.c',
  'fray-replay-check-results.c',
  'fray-replay-check-stats.c',
  'fray-replay-check.c',
  'fray-replay.c',
  'fray-run.c',
  'fray-tracer.c',
  'fray-verify.c',
  'fray-server-ids.c',
  'fray-stat-order.c',
  'fray-state.c',
  'fray-words-results.c',
  'fray-words.c',
)

# What the window shows of a replay or a run.
core_sources += files(
  'fray-answer.c',
  'fray-bookmarks.c',
  'fray-breakpoints.c',
  'fray-condition.c',
  'fray-cursor.c',
  'fray-find.c',
  'fray-lesson.c',
  'fray-match.c',
  'fray-segments.c',
  'fray-timeline-build.c',
  'fray-timeline.c',
  'fray-viewer.c',
  'fray-why-formulas.c',
  'fray-why-state.c',
  'fray-why.c',
)

# Forks, and what is done with them.
core_sources += files(
  'fray-capture.c',
  'fray-diff-states.c',
  'fray-diff.c',
  'fray-fork.c',
  'fray-marks.c',
)

subdir('showdown')
