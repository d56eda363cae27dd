library_sources += files(
  'fray-closers.c',
  'fray-complete.c',
  'fray-explain.c',
  'fray-highlight.c',
  'fray-intents-search.c',
  'fray-intents.c',
  'fray-meaning.c',
  'fray-proposals.c',
  'fray-propose-arguments.c',
  'fray-propose-values.c',
  'fray-step-lines.c',
  'fray-typed-text.c',
)
