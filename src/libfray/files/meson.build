library_sources += files(
  'fray-comments-carry.c',
  'fray-comments-read.c',
  'fray-comments.c',
  'fray-file.c',
  'fray-merge.c',
  'fray-pairing.c',
  'fray-portrait.c',
  'fray-save.c',
)
