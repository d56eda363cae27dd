draw_sources += files(
  'fray-chart.c',
  'fray-report-charts.c',
)
