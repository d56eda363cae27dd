library_sources += files(
  'fray-arithmetic.c',
  'fray-comments-read.c',
  'fray-comments.c',
  'fray-deep-stack.c',
  'fray-error.c',
  'fray-json-node.c',
  'fray-json-read.c',
  'fray-json-write.c',
  'fray-language.c',
  'fray-problem.c',
  'fray-task.c',
  'fray-value.c',
)
