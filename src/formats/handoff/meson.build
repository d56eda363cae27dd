# For teams that keep their own engine.
formats_sources += files(
  'fray-resolved-data.c',
  'fray-resolved-rules.c',
  'fray-rule-book.c',
  'fray-vectors.c',
)
