draw_sources += files(
  'fray-classes.c',
  'fray-diagram-draw.c',
  'fray-diagram.c',
  'fray-export-classes.c',
  'fray-export-picture.c',
  'fray-export-save.c',
  'fray-export-sequence.c',
  'fray-export-source.c',
  'fray-export-text.c',
  'fray-lesson-diagram.c',
)
