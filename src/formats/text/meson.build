formats_sources += files(
  'fray-encoding.c',
)
