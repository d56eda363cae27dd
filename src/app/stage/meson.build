app_sources += files(
  'fray-canvas.c',
  'fray-pack-picture.c',
  'fray-scrolling-canvas.c',
  'fray-stage.c',
)
