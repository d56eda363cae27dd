formats_sources += files(
  'fray-web-canvas.c',
  'fray-web-diagram.c',
  'fray-web-lesson.c',
  'fray-web-log.c',
  'fray-web-notes.c',
  'fray-web-page.c',
  'fray-web-pieces.c',
  'fray-web-stage.c',
  'fray-web-steps.c',
  'fray-web-svg.c',
)
formats_sources += gnome.compile_resources('fray-web', 'web.gresource.xml', c_name: 'fray_web')
