core_sources += files(
  'fray-diagram-draw.c',
  'fray-diagram.c',
  'fray-paint.c',
)
