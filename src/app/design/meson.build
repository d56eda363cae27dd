app_sources += files(
  'fray-design-page.c',
  'fray-design-status.c',
  'fray-inspector-sections.c',
  'fray-inspector.c',
  'fray-language-button.c',
  'fray-marking-window.c',
  'fray-row-reports.c',
  'fray-sidebar.c',
)
