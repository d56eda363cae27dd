formats_sources += files(
  'fray-html-parts.c',
  'fray-html-report.c',
)
