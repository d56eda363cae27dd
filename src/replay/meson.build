core_sources += files(
  'fray-history.c',
  'fray-log.c',
  'fray-replay.c',
  'fray-state.c',
  'fray-words.c',
)
