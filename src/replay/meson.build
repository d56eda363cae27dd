core_sources += files(
  'fray-history.c',
  'fray-log.c',
  'fray-record-entry.c',
  'fray-record-question.c',
  'fray-recorder.c',
  'fray-replay.c',
  'fray-run.c',
  'fray-tracer.c',
  'fray-verify.c',
  'fray-state.c',
  'fray-words.c',
)
