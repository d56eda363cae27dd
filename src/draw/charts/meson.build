draw_sources += files(
  'fray-chart.c',
  'fray-overview.c',
  'fray-report-charts.c',
)
