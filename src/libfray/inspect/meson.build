library_sources += files(
  'fray-inspect.c',
  'fray-tally-entries.c',
)
