app_sources += files(
  'fray-canvas.c',
  'fray-stage.c',
)
