draw_sources += files(
  'fray-glyph.c',
  'fray-image.c',
  'fray-paint.c',
)
