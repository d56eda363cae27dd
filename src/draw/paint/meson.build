draw_sources += files(
  'fray-paint.c',
)
