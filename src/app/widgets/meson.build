app_sources += files(
  'fray-grid-draw.c',
  'fray-grid-input.c',
  'fray-grid.c',
  'fray-keys.c',
  'fray-picker.c',
  'fray-popover-guard.c',
  'fray-theme.c',
  'fray-tooltip-guard.c',
  'fray-widgets.c',
)
