library_sources += files(
  'fray-rename.c',
  'fray-uses-choices.c',
  'fray-uses-recipes.c',
  'fray-uses-rename.c',
  'fray-uses-unread.c',
  'fray-uses.c',
)
