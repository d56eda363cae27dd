draw_sources += files(
  'fray-card-draw.c',
  'fray-emblem.c',
  'fray-motion.c',
  'fray-piece-draw.c',
  'fray-scene-draw.c',
  'fray-scene-formations.c',
  'fray-scene-table.c',
  'fray-scene.c',
)
