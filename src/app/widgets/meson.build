app_sources += files(
  'fray-command-key.c',
  'fray-curve-chart.c',
  'fray-dialogs.c',
  'fray-grid-draw.c',
  'fray-grid-input.c',
  'fray-grid.c',
  'fray-guards.c',
  'fray-keys.c',
  'fray-picker.c',
  'fray-row-drop-down.c',
  'fray-theme.c',
  'fray-widgets.c',
)
