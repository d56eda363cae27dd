core_sources += files(
  'fray-diagram-draw.c',
  'fray-diagram.c',
  'fray-export-classes.c',
  'fray-export-picture.c',
  'fray-export-sequence.c',
  'fray-export-text.c',
  'fray-paint.c',
)
