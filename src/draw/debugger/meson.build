draw_sources += files(
  'fray-code-draw.c',
  'fray-comparison-draw.c',
  'fray-drawing.c',
  'fray-lookup-draw.c',
  'fray-objects-draw.c',
)
