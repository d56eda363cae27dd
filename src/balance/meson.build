core_sources += files(
  'fray-simulate.c',
)
