library_sources += files(
  'fray-canonical.c',
  'fray-comments-carry.c',
  'fray-file.c',
  'fray-homework.c',
  'fray-merge.c',
  'fray-pairing.c',
  'fray-portrait.c',
  'fray-save.c',
)
