core_sources += files(
  'fray-error.c',
  'fray-problem.c',
  'fray-schema.c',
  'fray-value.c',
  'fray-verbs.c',
)
