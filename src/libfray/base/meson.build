library_sources += files(
  'fray-arithmetic.c',
  'fray-deep-stack.c',
  'fray-error.c',
  'fray-json-read.c',
  'fray-json-write.c',
  'fray-language.c',
  'fray-problem.c',
  'fray-task.c',
  'fray-value.c',
)
