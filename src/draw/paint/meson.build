draw_sources += files(
  'fray-caption.c',
  'fray-emblem.c',
  'fray-glyph-guess.c',
  'fray-glyph.c',
  'fray-image.c',
  'fray-paint.c',
)
