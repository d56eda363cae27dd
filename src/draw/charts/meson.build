draw_sources += files(
  'fray-audit-charts.c',
  'fray-board-charts.c',
  'fray-chart-draw.c',
  'fray-chart.c',
  'fray-funnel.c',
  'fray-overview.c',
  'fray-report-charts.c',
  'fray-simulation-charts.c',
)
