app_sources += files(
  'fray-derived.c',
  'fray-import-window-report.c',
  'fray-import-window.c',
  'fray-sheet-dialogs.c',
  'fray-table-edit.c',
  'fray-table-view-actions.c',
  'fray-table-view-columns.c',
  'fray-table-view-tests.c',
  'fray-table-view.c',
  'fray-table.c',
)
