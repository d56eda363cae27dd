library_sources += files(
  'fray-carry-read.c',
  'fray-carry-write.c',
  'fray-inspect-board.c',
  'fray-inspect.c',
  'fray-tally-entries.c',
)
