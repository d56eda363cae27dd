base_deps += [dependency('libarchive'), dependency('icu-i18n')]

core_sources += files(
  'fray-cells.c',
  'fray-columns.c',
  'fray-csv.c',
  '../text/fray-encoding.c',
  'fray-import-columns.c',
  'fray-import-preview.c',
  'fray-import.c',
  'fray-sheet-number.c',
  'fray-sheet.c',
  'fray-xlsx-read.c',
  'fray-xlsx-write.c',
)
