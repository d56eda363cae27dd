app_sources += files(
  'fray-design-page.c',
  'fray-inspector.c',
  'fray-row-reports.c',
)
