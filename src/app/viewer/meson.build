app_sources += files(
  'fray-breakpoint-view.c',
  'fray-curves.c',
  'fray-diagram-dialog.c',
  'fray-diagram-pane.c',
  'fray-export.c',
  'fray-find-bar.c',
  'fray-lesson-bar.c',
  'fray-log-view.c',
  'fray-notes-view.c',
  'fray-panes.c',
  'fray-row-view.c',
  'fray-transport.c',
)
