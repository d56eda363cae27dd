c_tests += {
  'steps-text': files('test-steps-text.c'),
  'round-trip': files('test-round-trip.c'),
  'pack-text': files('test-pack-text.c'),
}
