draw_sources += files(
  'fray-backdrop.c',
  'fray-card-draw.c',
  'fray-motion.c',
  'fray-piece-draw.c',
  'fray-poster.c',
  'fray-scene-draw.c',
  'fray-scene-formations.c',
  'fray-scene-table.c',
  'fray-scene.c',
  'fray-visual.c',
)
