draw_sources += files(
  'fray-image.c',
  'fray-paint.c',
)
