app_sources += files(
  'fray-canvas.c',
  'fray-pack-picture.c',
  'fray-stage.c',
)
