library_sources += files(
  'fray-complete.c',
  'fray-rename.c',
  'fray-uses-choices.c',
  'fray-uses-rename.c',
  'fray-uses-reorder.c',
  'fray-uses-unread.c',
  'fray-uses.c',
)
