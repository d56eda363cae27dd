app_sources += files(
  'fray-draft.c',
  'fray-recent.c',
  'fray-restore.c',
  'fray-settings.c',
  'fray-window-state.c',
)
