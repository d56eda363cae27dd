app_sources += files(
  'fray-canvas.c',
  'fray-foresight.c',
  'fray-pack-picture.c',
  'fray-scrolling-canvas.c',
  'fray-stage-camera.c',
  'fray-stage-choice.c',
  'fray-stage-input.c',
  'fray-stage.c',
)
